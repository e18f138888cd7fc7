//! The `pcam` module, its worlds and their actors.

use super::boot;

const CAST: &str = r#"
local world = pcam.world()
local function spawn(name, x, facing)
  return world:spawn{name = name, x = x, y = 150, facing = facing, hurtbox = {-8, -40, 16, 40}}
end
local hero, foe = spawn("hero", 80, 1), spawn("foe", 110, -1)
local function steps(count) for _ = 1, count do world:step() end end
"#;

fn play(more: &str, code: &str) -> String {
    boot(more, &format!("{CAST}{code}")).success().replace('\t', " ")
}

#[test]
fn the_reference_example_plays_to_the_tick() {
    let scene = |dodge_at: u8, third: bool| {
        let code = r#"
            foe.x = 126
            local third = spawn("third", 52, 1)
            for tick = 0, 16 do
              if tick == 0 then hero:perform("HEAVY_ARMOR_ATK") end
              if tick == 1 and with_third then third:perform("HEAVY_ARMOR_ATK") end
              if tick == dodge_at then foe:perform("DODGE_ROLL") end
              if tick == 11 then hero.x = hero.x + 4 end
              for _, e in ipairs(world:step()) do
                if e.kind == "contact" then
                  print(tick, e.attacker.name, e.defender.name, e.outcome, e.damage, e.attacker_phase, e.defender_phase)
                end
              end
              if tick > 11 then print(hero.phase) end
            end"#;
        play("", &format!("local dodge_at, with_third = {dodge_at}, {third}{code}"))
    };
    assert_eq!(scene(2, false), "11 hero foe VOID 0 11 9\n12\n13\n14\n15\n16\n");
    assert_eq!(scene(6, true), "11 third hero MITIGATE 0 10 11\n11 hero foe IMPACT 30 11 5\n11\n11\n11\n11\n12\n");
}

#[test]
fn fields_read_back_as_written_and_fractions_are_floored_only_for_boxes() {
    let printed = play(
        "",
        r#"hero.x, hero.y, hero.facing, hero.team, hero.data.life = -0.5, 7, "left", "red", 3
           print(hero.x, hero.y, hero.facing, foe.facing, hero.team, foe.team, hero.data.life, hero.name)
           hero.hurtbox = {2, 0, 4.9, 1}
           print(table.concat(hero.hurtbox, " "), table.concat(hero:boxes("HURTBOX")[1], " "))
           print(#world:query{-7, 7, 1, 1}, #world:query{-3, 7, 1, 1}, world:query{100, 120, 9, 9}[1] == foe)
           hero.hurtbox, hero.idle = nil, "DODGE_ROLL"
           print(hero.hurtbox, hero.idle, hero.action, hero.phase, hero.stage, hero.ticks_left, hero.free)"#,
    );
    assert_eq!(
        printed,
        "-0.5 7 left -1 red nil 3 hero\n2 0 4 1 -7 7 4 1\n1 0 true\nnil DODGE_ROLL nil nil nil nil true\n"
    );
}

#[test]
fn every_verb_reaches_the_engine() {
    let printed = play(
        "SPIN: {wrap: {nest: DODGE_ROLL}, ticks: 2, frames: {0: 4, 12: 9}, data: {speed: 3, path: [1, up]}}",
        r#"hero:perform("HEAVY_ARMOR_ATK")
           print(hero.request, hero.action)
           steps(1)
           print(hero.action, hero.phase, hero.stage, hero.ticks_left, hero:can("DODGE_ROLL"), hero:ticks_until("IMPACT"))
           print(hero:skip(14), hero:skip(3), hero.stage, hero.tick, hero:can("DODGE_ROLL"), hero:frame(11, 14), hero:frame(4, 1))
           hero:stall(2)
           steps(1)
           print(hero.stalled, hero.stall_left, hero.phase)
           hero:force("SPIN")
           steps(1)
           print(hero:frame(), hero:value("speed"), hero:value("path")[2], hero:value("other"))
           steps(8)
           print(hero.root, hero.action, hero:has("VOID"), hero:has("IMPACT"))
           hero:stop()
           foe:remove()
           foe:perform("SPIN")
           print(hero.action, foe.removed, foe.name, foe.x, #world:actors())"#,
    );
    let expected = "HEAVY_ARMOR_ATK nil\nHEAVY_ARMOR_ATK 0 ANTICIPATION 24 true 10\ntrue false RECOVERY 14 false 13 2\n\
                    true 1 14\n9 3 up nil\nSPIN DODGE_ROLL true false\nnil true foe 110 1\n";
    assert_eq!(printed, expected);
}

#[test]
fn events_carry_the_windows_name_tags_and_free_fields() {
    let printed = play(
        "KICK: {wrap: terminate, ticks: 2, windows: [
           {property: IMPACT, name: toe, phases: 12, box: [8, -10, 28, 10], damage: 4, tags: low, data: {push: 3}}]}",
        r#"hero:perform("KICK")
           foe:force("DODGE_ROLL")
           foe:perform("KICK", 0)
           for _ = 1, 3 do
             for _, e in ipairs(world:step()) do
               if e.kind == "contact" then
                 print(e.name, e.tags.low, e.data.push, e.victim.name, e.blocked, e.x, e.y, e.attacker_action,
                   e.defender_action, e.defender_stage, hero.connected)
               else
                 print(e.actor.name, e.kind, e.action, e.reason or e.name)
               end
             end
           end
           hero:perform("KICK")
           print(#world:step("contact", "ended"), #world:step("contact"))"#,
    );
    let expected = "foe started DODGE_ROLL nil\nhero started KICK nil\n\
                    foe refused KICK DODGE_ROLL at phase 1 has no cancel into it\nhero entered KICK toe\n\
                    toe true 3 foe false 109 145 KICK DODGE_ROLL ANTICIPATION hit\nfoe ended DODGE_ROLL interrupted\n\
                    hero left KICK toe\nhero ended KICK finished\n0 1\n";
    assert_eq!(printed, expected);
}

#[test]
fn only_actors_of_one_team_spare_each_other() {
    for (teams, contacts) in
        [("1, 1", 0), ("'a', 'a'", 0), ("'a', 'b'", 1), ("0, 'a'", 1), ("-1, nil", 1), ("nil, nil", 1)]
    {
        let code = format!(
            "hero.team, foe.team = {teams} hero:force('HEAVY_ARMOR_ATK') steps(9) print(#world:step('contact'))"
        );
        assert_eq!(play("", &code), format!("{contacts}\n"), "{teams}");
    }
}

#[test]
fn a_cart_can_read_frame_data() {
    let code = "local a = pcam.action(pcam.actions()[2]) local w = a.windows[1]
                print(a.name, a.wrap, a.startup, a.active, a.recovery, a.on_block, w.property, w.first, w.last, w.boxes[1][3])";
    assert_eq!(play("", code), "HEAVY_ARMOR_ATK terminate 10 4 10 nil IMPACT 10 13 28\n");
}

#[test]
fn a_mistake_is_a_lua_error_that_says_what_to_do() {
    for (code, message) in [
        ("hero:perform('DODGE_ROL')", "there is no action \"DODGE_ROL\"; did you mean \"DODGE_ROLL\"?"),
        ("world:spawn{hurtbx = {}}", "did you mean \"hurtbox\"?"),
        ("world:spawn{life = 3}", "the cart's own fields go in `data`"),
        ("world:spawn{hurtbox = {1, 2, 3}}", "a box is four numbers"),
        ("world:step('contacts')", "did you mean \"contact\"?"),
        ("hero.facing = 0", "a facing is 1, -1"),
        ("hero.x = 0/0", "cannot be NaN"),
        ("hero.phase = 3", "phase"),
        ("hero:skip(24)", "a phase is from 0 to 23, not 24"),
        ("world:remove() world:step()", "this world was removed"),
        ("hero:remove() for _ = 1, 300 do world:spawn():remove() end print(hero.x)", "removed long ago"),
        ("while true do world:spawn() end", "at most 16384 actors"),
        ("while true do pcam.world() end", "at most 1024 worlds"),
        ("while true do hero:force('DODGE_ROLL') end", "call world:step() every frame"),
        (
            "for _ = 1, 5000 do spawn('x', 0, 1):force('HEAVY_ARMOR_ATK') spawn('y', 20, 1) end steps(11)",
            "too many attacks",
        ),
    ] {
        let error = boot("", &format!("{CAST}{code}")).failure();
        assert!(error.contains("main.lua:") && error.contains(message), "{code}: {error}");
    }
}

#[test]
fn removed_actors_and_worlds_leave_room_for_ever_more() {
    let code = "for _ = 1, 2000 do local w = pcam.world() for _ = 1, 20 do w:spawn() end w:remove() end
                print(hero.name, hero.removed, #world:actors())";
    assert_eq!(play("", code), "hero false 2\n");
}

#[test]
fn a_wrong_action_file_stops_the_cart_with_its_place() {
    let error = boot("\nJAB: {wrap: lop}", "").failure();
    assert!(error.contains("actions/more.yml:2") && error.contains("did you mean `loop`?"), "{error}");
}
