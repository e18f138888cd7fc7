//! Hot reload: what an edit changes in a running program, and what it leaves.

use std::collections::BTreeMap;

use prometeu_vm::{Carried, Context, Handle, Host, Options, Outcome, Patch, Source, Value, Vm, compile, library};

#[derive(Clone, Default)]
struct Files {
    sources: BTreeMap<String, String>,
    handles: u32,
}

impl Host for Files {
    fn print(&mut self, _: &[u8]) {}

    fn module(&mut self, name: &str) -> Result<Source, String> {
        let path = format!("{name}.lua");
        let text = self.sources.get(&path).ok_or("no such file")?.as_bytes().into();
        Ok(Source { path, text })
    }
}

/// Things that the host owns.
#[library("")]
mod things {
    use super::*;

    /// A new one.
    #[cost(1)]
    fn thing(files: &mut Files, _cx: &Context) -> Handle {
        files.handles += 1;
        Handle { class: 1, id: files.handles }
    }
}

struct Game {
    vm: Vm,
    files: Files,
}

impl Game {
    fn boot(sources: BTreeMap<String, String>) -> Self {
        let mut vm = Vm::new(&[&things::LIBRARY], Options::default());
        let main = vm.load(&compile("main.lua", sources["main.lua"].as_bytes()).unwrap()).unwrap();
        let mut game = Self { vm, files: Files { sources, handles: 0 } };
        game.call(main);
        game.vm.keep_base();
        game
    }

    fn with(files: &[(&str, &str)]) -> Self {
        Self::boot(files.iter().map(|&(name, text)| (name.into(), text.into())).collect())
    }

    fn new(main: &str) -> Self {
        Self::with(&[("main.lua", main)])
    }

    #[track_caller]
    fn call(&mut self, function: Value) -> String {
        self.vm.start(function, &[]);
        assert_eq!(self.vm.run(&mut self.files, u64::MAX), Outcome::Finished);
        self.vm.results().into_iter().map(|value| self.vm.heap().preview(value)).collect::<Vec<_>>().join(", ")
    }

    #[track_caller]
    fn eval(&mut self, source: &str) -> String {
        let snippet = self.vm.load_snippet(source, None).unwrap();
        self.call(snippet)
    }

    fn try_edit(&mut self, file: &str, edits: &[(&str, &str)]) -> prometeu_vm::Result<Patch> {
        let text = self.files.sources.get_mut(file).unwrap();
        for (old, new) in edits {
            assert!(text.contains(old), "no {old} in {file}");
            *text = text.replacen(old, new, 1);
        }
        let mut scratch = Self::boot(self.files.sources.clone());
        for module in self.vm.late_modules() {
            scratch.eval(&format!("pcall(require, {module:?})"));
        }
        let handles = &mut self.files.handles;
        self.vm.patch(&mut scratch.vm, &mut |Carried { new, previous }| {
            *handles += u32::from(previous.is_none());
            Ok(previous.unwrap_or(Handle { id: *handles, ..new }))
        })
    }

    fn edit(&mut self, edits: &[(&str, &str)]) -> Patch {
        self.try_edit("main.lua", edits).unwrap()
    }
}

#[test]
fn a_tuning_value_applies_and_the_score_stays() {
    let mut game = Game::new(
        "local SPEED, score = 2, 0
         local tuning = {jump = 4, gravity = {y = 1}}
         function update() score = score + SPEED * tuning.gravity.y return score end",
    );
    game.eval("update() update() tuning.jump = 9");
    let patch = game.edit(&[("= 2, 0", "= 3, 0"), ("y = 1", "y = 10")]);
    assert_eq!(patch.values, ["SPEED", "tuning.gravity.y"]);
    assert_eq!((patch.functions.len(), patch.conflicts.len(), patch.stale.len()), (0, 0, 0));
    assert_eq!(game.eval("update(), tuning.jump"), "34, 9");
}

#[test]
fn a_value_that_both_changed_stays_live_and_is_reported_once() {
    let mut game = Game::new("lives = 3");
    game.eval("lives = 1");
    assert!(game.edit(&[("3", "5")]).conflicts[0].starts_with("lives keeps its running value"));
    assert_eq!(game.edit(&[("5", "5 other = 1")]).conflicts, [""; 0]);
    assert_eq!(game.eval("lives, other"), "1, 1");
}

#[test]
fn methods_and_stored_callbacks_get_their_new_bodies_and_keep_their_upvalues() {
    let mut game = Game::new(
        "local Player = {} Player.__index = Player
         function Player:jump() return 'hop' end
         function init()
           hero = setmetatable({}, Player)
           local count = 0
           tick = function() count = count + 1 return count end
           saved, keyed = {hero.jump, function() return 'anonymous' end}, {[tick] = 'found'}
         end",
    );
    game.eval("init() tick() hero:jump()");
    let patch = game.edit(&[("'hop'", "'leap'"), ("count + 1", "count + 100"), ("'anonymous'", "'nameless'")]);
    assert_eq!(patch.functions, ["Player:jump", "init", "main.lua:7", "tick"]);
    let all = "hero:jump(), saved[1](), saved[2](), tick(), keyed[tick], saved[1] == hero.jump";
    assert_eq!(game.eval(all), r#""leap", "leap", "nameless", 101, "found", true"#);
}

#[test]
fn a_callback_added_before_others_does_not_shift_their_bodies() {
    let mut game = Game::new(
        "function init()
           on = {}
           table.insert(on, function(hero) return hero.name .. ' jumps high' end)
           table.insert(on, function(door) return door.label .. ' opens' end)
         end",
    );
    game.eval("init()");
    game.edit(&[
        ("on = {}", "on = {} table.insert(on, function(coin) return coin.worth end)"),
        ("' opens'", "' opens', 2"),
    ]);
    assert_eq!(game.eval("on[1]{name = 'Ada'}, on[2]{label = 'gate'}"), r#""Ada jumps high", "gate opens", 2"#);
}

#[test]
fn new_functions_locals_fields_and_modules_are_there_at_once() {
    let mut game = Game::with(&[
        ("main.lua", "local score = 0 function update() score = score + 1 return score end"),
        ("bonus.lua", "return {of = function(score) return score * 10 end}"),
    ]);
    game.eval("update()");
    game.edit(&[
        ("function update()", "local bonus, calls = require 'bonus', 0 function peek() return score, calls end function update() calls = calls + 1"),
        ("return score end", "return bonus.of(score) end"),
    ]);
    assert_eq!(game.eval("update(), package.loaded.bonus == bonus, peek()"), "20, true, 2, 1");
}

#[test]
fn a_module_that_init_required_reloads_like_any_other() {
    let mut game = Game::with(&[
        ("main.lua", "function init() enemy = require 'enemy' end"),
        ("enemy.lua", "local SPEED, x = 1, 0 RANGE = 5 return {hp = 3, move = function() x = x + SPEED return x end}"),
    ]);
    game.eval("init() enemy.move()");
    for (speed, x) in [(2, 3), (3, 6)] {
        game.try_edit("enemy.lua", &[(&format!("= {}, 0", speed - 1), &format!("= {speed}, 0"))]).unwrap();
        assert_eq!(game.eval("enemy.move()"), x.to_string());
    }
    assert_eq!(game.try_edit("enemy.lua", &[("hp = 3", "hp = 4"), ("= 5", "= 6")]).unwrap().conflicts, [""; 0]);
    assert_eq!(game.eval("enemy.hp, RANGE"), "4, 6");
    assert!(game.try_edit("enemy.lua", &[("return {", "local cut = {")]).unwrap_err().to_string().contains("'enemy'"));
}

#[test]
fn aliases_stay_aliases_and_tables_keep_their_identity() {
    let mut game =
        Game::new("scene = 0 menu, play = {name = 'menu'}, {name = 'play', speed = 1} scene, also = menu, play");
    game.eval("held = play");
    game.edit(&[("= menu, play", "= play, play"), ("speed = 1", "speed = 2")]);
    assert_eq!(
        game.eval("scene == held, also == held, menu, held"),
        r#"true, true, {name = "menu"}, {name = "play", speed = 2}"#
    );
}

#[test]
fn an_edit_reaches_a_table_that_the_game_has_moved() {
    let mut game = Game::new("scene = {name = 'menu'}");
    game.eval("previous, scene = scene, {name = 'play'}");
    game.edit(&[("'menu'", "'title'")]);
    assert_eq!(game.eval("scene.name, previous.name"), r#""play", "title""#);
}

#[test]
fn a_sequence_changes_whole_or_not_at_all() {
    let mut game = Game::new("waves, queue, guns = {1, 2, 3}, {7, 8}, {{damage = 1}, {damage = 2}}");
    game.eval("table.remove(queue) gun = guns[2]");
    let patch = game.edit(&[("1, 2, 3", "4, 5"), ("7, 8", "6, 8"), ("{{damage = 1}", "{{damage = 0}, {damage = 1}")]);
    assert_eq!(patch.conflicts.len(), 1);
    game.edit(&[("damage = 2", "damage = 20")]);
    assert_eq!(game.eval("waves, queue, #guns, guns[3] == gun, gun"), "{4, 5}, {7}, 3, true, {damage = 20}");
}

#[test]
fn state_under_keys_that_are_objects_survives() {
    let mut game = Game::new(
        "hero, door = {}, thing()
         stats, crowd = {[hero] = {hp = 10, speed = 1}, [door] = {hp = 5}}, {[{x = 1}] = {hp = 3}}",
    );
    game.eval("stats[hero].hp, stats[door].hp, next(crowd).x, select(2, next(crowd)).hp = 7, 4, 2, 1");
    let patch = game.edit(&[("hero, door", "extra = thing() hero, door"), ("speed = 1", "speed = 2")]);
    assert_eq!((patch.values.len(), patch.conflicts.len()), (2, 0));
    assert_eq!(game.eval("stats[hero], stats[door], next(crowd)"), "{hp = 7, speed = 2}, {hp = 4}, {x = 2}, {hp = 1}");
}

#[test]
fn handles_of_an_untouched_top_level_are_kept() {
    let mut game = Game::new("world = thing() fighters = {thing(), thing()}");
    game.eval("kept = {world, fighters[1], fighters[2]}");
    game.edit(&[("world =", "extra = thing() world =")]);
    assert_eq!(
        game.eval("world == kept[1], fighters[1] == kept[2], fighters[2] == kept[3], extra == world"),
        "true, true, true, false"
    );
    assert_eq!(game.files.handles, 4);
}

#[test]
fn what_keeps_old_code_is_listed() {
    let mut game = Game::new(
        "function step() return 'old step' end
         function script() while true do coroutine.yield('old script', step()) end end
         function gone() return 'still here' end
         function make(a, b) return function() return a end end",
    );
    game.eval("resume, kept, made = coroutine.wrap(script), gone, make(1, 2) resume()");
    let edits = [
        ("old step", "new step"),
        ("old script", "new script"),
        ("function gone() return 'still here' end", ""),
        ("return a end", "return b end"),
    ];
    let stale = game.edit(&edits).stale.join("\n");
    for expected in ["a suspended coroutine is inside script", "gone is gone", "it did not capture 'b'"] {
        assert!(stale.contains(expected), "{stale}");
    }
    assert_eq!(
        game.eval("gone, kept(), made(), make(1, 2)(), resume()"),
        r#"nil, "still here", 1, 2, "old script", "new step""#
    );
}

#[test]
fn keeping_the_base_and_reloading_cost_no_cycles() {
    let mut game = Game::new("t = {} function update() t[#t + 1] = tostring({}) end");
    let cycles = game.vm.cycles();
    game.vm.keep_base();
    game.edit(&[("{})", "{1})")]);
    assert_eq!(game.vm.cycles(), cycles);
}

#[test]
fn many_reloads_leak_nothing() {
    let mut game = Game::new("local n = 0 function update() n = n + 1 return 'version 0' end");
    let mut sizes = Vec::new();
    for version in 0..600 {
        game.edit(&[(&format!("version {version}'"), &format!("version {}'", version + 1))]);
        game.eval("update()");
        sizes.push(game.vm.live_bytes());
    }
    assert_eq!(game.eval("update(), n"), r#""version 600", 601"#);
    assert_eq!(sizes[10], sizes[599]);
}
