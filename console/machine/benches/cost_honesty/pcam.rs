//! PCAM's calls, on ordinary actions and on the largest that a file may hold.

use crate::{Case, case};

const SETUP: &str = "
local world = pcam.world()
local function spawn(x, y, action, team)
  local actor = world:spawn{name = 'n', x = x, y = y, hurtbox = {-8, -40, 16, 40}, idle = action, team = team}
  if action then actor:force(action) end
  return actor
end";

/// `HUGE0` nests eight levels, each with every window, cancel and free field that it may have.
fn actions() -> Vec<u8> {
    let list = |count: usize, item: &dyn Fn(usize) -> String| (0..count).map(item).collect::<Vec<_>>().join(", ");
    let data = format!("data: {{{}}}", list(64, &|n| format!("field{n}: text{n}")));
    let boxes = format!("boxes: [{}]", list(64, &|n| format!("[{n}, -9, 9, 9]")));
    let windows = list(64, &|n| match n % 4 {
        0 => format!("{{property: IMPACT, phases: 0-23, tags: [{}], {boxes}, {data}}}", list(60, &|n| format!("t{n}"))),
        1 => format!("{{property: HURTBOX, phases: 0-23, {boxes}}}"),
        2 => "{property: MITIGATE, phases: 0-23, hits: 1}".into(),
        _ => format!("{{property: MARKER, name: marker{n}, phases: 0-23, {data}}}"),
    });
    let cancels = list(32, &|_| format!("{{phases: 0-23, into: [{}]}}", list(64, &|n| format!("FILLER{n}"))));
    let mut text: String = (0..4_000).map(|n| format!("FILLER{n}: {{wrap: loop}}\n")).collect();
    for level in 0..8 {
        let wrap = if level < 7 { format!("{{nest: HUGE{}}}", level + 1) } else { "loop".into() };
        text +=
            &format!("HUGE{level}: {{wrap: {wrap}, ticks: 1, windows: [{windows}], cancels: [{cancels}], {data}}}\n");
    }
    text += "
JAB:
  wrap: loop
  data: {speed: 1}
  windows: [{property: IMPACT, phases: 10-13, damage: 1, box: [8, -32, 28, 14]}, {property: MITIGATE, phases: 6-13}]
AURA: {wrap: loop, ticks: 1, windows: [{property: IMPACT, phases: 0-23, box: [-30, -30, 60, 60]}, {property: MITIGATE, phases: 0-23}]}
HELD: {wrap: clamp, ticks: 1, windows: [{property: IMPACT, phases: 0-23, box: [-30, -30, 60, 60]}, {property: MITIGATE, phases: 0-23}]}";
    text.into_bytes()
}

pub fn cases() -> Vec<Case> {
    let with = |setup: &str, case: Case| case.setup(SETUP).setup(setup).assets(&[("actions/a.yaml", actions)]);
    let crowd = |count: u32, spacing: u32, action: &str, team: &str| {
        format!("for n = 1, {count} do spawn(n % 50 * {spacing}, n // 50 * {spacing}, {action}, {team}) end")
    };
    let mut cases = Vec::new();
    for (what, setup) in [
        ("two actors", crowd(2, 30, "'JAB'", "nil")),
        ("5,000 idle actors", crowd(5_000, 30, "nil", "nil")),
        ("2,000 actors fighting", crowd(2_000, 30, "'JAB'", "nil")),
        ("a pile in which all hit all", crowd(100, 0, "'AURA'", "nil")),
        ("a pile that has already hit", crowd(120, 0, "'HELD'", "nil")),
        ("a pile of one team", crowd(900, 0, "'AURA'", "1")),
        ("the largest actions", crowd(2, 900, "'HUGE0'", "nil").replace("'HUGE0'", "n == 1 and 'HUGE0' or nil")),
    ] {
        let setup = format!("{setup} for _ = 1, 9 do pcall(world.step, world, 'ended') end");
        cases.push(with(&setup, case("world.step", what, "pcall(world.step, world)")));
        cases.push(with(&setup, case("world.step", format!("{what}, no events"), "pcall(world.step, world, 'ended')")));
        cases.push(with(&setup, case("world.query", what, "world:query{0, -9, 9, 9}")));
    }
    for (what, action) in [("an ordinary action", "JAB"), ("the largest action", "HUGE0")] {
        let setup = format!(
            "local a, name = spawn(0, 0, '{action}'), '{action}' for _ = 1, 11 do pcall(world.step, world) end"
        );
        let drain = "if i % 16 == 0 then pcall(world.step, world, 'refused') end";
        let verbs = [
            ("pcam.action", "pcam.action(name)".into()),
            ("actor.can", "a:can('FILLER999')".into()),
            ("actor.has", "a:has('marker99')".into()),
            ("actor.ticks_until", "a:ticks_until('marker99')".into()),
            ("actor.value", "a:value('field63')".into()),
            ("actor.boxes", "a:boxes('IMPACT') a:boxes('HURTBOX')".into()),
            ("actor.stage actor.ticks_left", "local _, _ = a.stage, a.ticks_left".into()),
            ("actor.force actor.skip actor.stop", format!("a:force(name) a:skip(23) a:stop() {drain}")),
        ];
        cases.extend(verbs.map(|(calls, body): (_, String)| with(&setup, case(calls, what, body))));
    }
    let one = "local a = spawn(0, 0, 'JAB', 'red') a:perform('JAB')";
    let rest = [
        ("pcam.actions", "4,000 actions", "pcam.actions()"),
        ("pcam.world world.remove", "made and removed", "pcam.world():remove()"),
        ("world.spawn actor.remove", "every field", "spawn(1, 2, nil, 'red'):remove()"),
        ("world.spawn", "a bare actor, kept", "pcall(world.spawn, world)"),
        ("world.actors", "one actor", "world:actors()"),
        ("actor.perform", "among 4,000 actions", "a:perform('FILLER1234')"),
        ("actor.perform", "an unknown action", "pcall(a.perform, a, 'FILLER123X')"),
        ("actor.stall actor.frame", "plain", "a:stall(1) a:frame(1, 9)"),
        ("actor.x actor.y actor.facing", "written", "a.x, a.y, a.facing = 1.5, 2.5, 'down'"),
        ("actor.x actor.y actor.facing", "read", "local _, _, _ = a.x, a.y, a.facing"),
        ("actor.name actor.team actor.data", "written", "a.name, a.team, a.data = 'hero', 'red', i"),
        ("actor.name actor.team actor.data", "read", "local _, _, _ = a.name, a.team, a.data"),
        ("actor.hurtbox actor.idle", "copied", "a.hurtbox, a.idle = a.hurtbox, a.idle"),
        ("actor.action actor.root actor.request", "read", "local _, _, _ = a.action, a.root, a.request"),
        (
            "actor.phase actor.free actor.tick actor.stalled",
            "read",
            "local _, _, _, _ = a.phase, a.free, a.tick, a.stalled",
        ),
        (
            "actor.stall_left actor.connected actor.removed",
            "read",
            "local _, _, _ = a.stall_left, a.connected, a.removed",
        ),
    ];
    cases.extend(rest.map(|(calls, what, body)| with(one, case(calls, what, body))));
    cases
}
