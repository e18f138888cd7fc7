//! The host memory of the rewind buffer, as the allocator counts it.

use prometeu::session::{Mode, PlayArgs, Session, Setup};
use prometeu_machine::input::TickInput;

use crate::sandbox::{Sandbox, repo_path};

/// The budgets that the manual gives.
const PLAYING_MIB: u64 = 128;
const REWINDING_MIB: u64 = PLAYING_MIB + 64;
/// Room for the machine's own copy, and for the newest snapshot while it is weighed.
const SLACK_MIB: u64 = 16;

fn open(sandbox: &Sandbox) -> Session {
    let args = PlayArgs { cart: sandbox.path("cart"), data_dir: Some(sandbox.path("data")), ..PlayArgs::default() };
    let mut session = Session::new(Setup::load(args, Mode::Window).unwrap()).unwrap();
    play(&mut session, 1);
    session
}

fn play(session: &mut Session, until_frame: u64) {
    while session.machine().frame() < until_frame {
        session.tick(TickInput::default()).unwrap();
        assert_eq!(session.fault(), None);
    }
}

fn peak_mib(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).bytes_max >> 20
}

#[track_caller]
fn assert_keeps_to_the_budget(sandbox: &Sandbox, frames: u64) {
    let mut session = open(sandbox);
    let peak = peak_mib(|| play(&mut session, frames));
    assert!((PLAYING_MIB * 3 / 4..PLAYING_MIB + SLACK_MIB).contains(&peak), "{peak} MiB");
}

#[test]
fn edits_to_a_loaded_map_keep_to_the_budget() {
    let main = "local map = gfx.tilemap('level.tmx')
        function update()
          for i = sys.frame() % 15, 8191, 15 do gfx.set_tile(map, 1, i % 8 * 128, i // 8, sys.frame() % 2) end
        end";
    let cells = vec!["0"; 1024 * 1024].join(",");
    let level = format!(
        r#"<map version="1.10" orientation="orthogonal" width="1024" height="1024" tilewidth="8" tileheight="8">
             <tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8" tilecount="1" columns="1">
               <image source="tiles.png" width="8" height="8"/>
             </tileset>
             <layer id="1" name="ground" width="1024" height="1024"><data encoding="csv">{cells}</data></layer>
           </map>"#
    );
    let sandbox = Sandbox::with(&[("cart/main.lua", main), ("cart/level.tmx", &level)]);
    sandbox.write("cart/tiles.png", std::fs::read(repo_path("packaging/prometeu.png")).unwrap());
    assert_keeps_to_the_budget(&sandbox, 2700);
}

#[test]
fn edits_to_an_image_keep_to_the_budget_and_so_does_the_version_on_show() {
    let main = "local image = gfx.image(1024, 1024)
        function draw()
          if sys.frame() % 15 ~= 0 then return end
          gfx.sprite(image, 1, 0, 0)
          gfx.target(image)
          gfx.pixel(sys.frame() % 1024, 0, 0xFFFFFF)
        end";
    assert_keeps_to_the_budget(&Sandbox::with(&[("cart/main.lua", main)]), 2700);
}

#[test]
fn an_image_and_a_map_that_stay_as_they_are_take_nothing_from_the_reach() {
    let main = "local image = gfx.image(2048, 2048)
        local map = gfx.new_map(gfx.art('#', { ['#'] = 0xFFFFFF }), 2048, 2048)
        function draw() gfx.sprite(image, 1, 0, 0) end";
    let sandbox = Sandbox::with(&[("cart/main.lua", main)]);
    let mut session = open(&sandbox);
    play(&mut session, 1201);
    assert!(session.rewind(1200));
    assert_eq!(session.machine().frame(), 1);
}

#[test]
fn holding_the_key_keeps_to_the_budget_and_forgets_no_older_play() {
    let main = "local image = gfx.image(1024, 1024)
        function draw() gfx.target(image) gfx.pixel(sys.frame() % 1024, 0, 0xFFFFFF) end";
    let sandbox = Sandbox::with(&[("cart/main.lua", main)]);
    let mut session = open(&sandbox);
    let peak = peak_mib(|| {
        play(&mut session, 2200);
        let (reach, digest) = (session.stretch().first, session.machine().digest());
        assert!(reach > 1, "the buffer is full");
        (0..50).for_each(|_| assert!(session.rewind(2)));
        play(&mut session, 2200);
        assert_eq!((session.stretch().first, session.machine().digest()), (reach, digest));
    });
    assert!(peak < REWINDING_MIB + SLACK_MIB, "{peak} MiB");
}
