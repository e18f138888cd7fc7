//! Time travel and the CAP's history, through the session that a window drives.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use prometeu::netplay::{BadLine, Code, Plan};
use prometeu::session::{Command, Message, Mode, PlayArgs, Session, Setup};
use prometeu_machine::cap::Cap;
use prometeu_machine::input::{Button, TickInput};

use crate::sandbox::{Sandbox, repo_path};

const GAME: &str = "local x = 0
function update()
  x = x + input.axis() * math.random(2)
  assert(input.held('y') < 3, 'the cart breaks')
  if input.pressed('a') then save.write(1, sys.frame()) end
  for _ = 1, input.pressed('b') and 1500000 or 0 do end
end
function draw() gfx.rect(x % 320, 0, 4, 4, 0xFFFFFF) end";

fn game() -> Sandbox {
    Sandbox::with(&[("cart/main.lua", GAME), ("cart/cart.toml", "id = 'game'")])
}

fn setup(sandbox: &Sandbox, cart: Option<&str>) -> Setup {
    let args = PlayArgs {
        cart: cart.map_or_else(|| sandbox.path("cart"), Into::into),
        data_dir: Some(sandbox.path("data")),
        record: Some(sandbox.path("game.rec")),
        ..PlayArgs::default()
    };
    Setup::load(args, Mode::Window).unwrap()
}

fn open(sandbox: &Sandbox, cart: Option<&str>) -> Session {
    Session::new(setup(sandbox, cart)).unwrap()
}

fn develop(sandbox: &Sandbox) -> Session {
    Session::new(setup(sandbox, None).developing()).unwrap()
}

fn hold(session: &mut Session, buttons: &[Button], until_frame: u64) {
    let mut input = TickInput::default();
    input.pads[0].set_held(buttons.iter().copied().collect());
    while session.machine().frame() < until_frame && session.fault().is_none() {
        session.tick(input.take()).unwrap();
    }
}

fn seen(session: &mut Session) -> (u64, u64, Vec<u16>) {
    (session.machine().frame(), session.machine().digest(), session.picture().to_vec())
}

fn load(session: &mut Session, slot: u8) {
    session.load_state(slot).unwrap();
    arrive(session);
}

fn arrive(session: &mut Session) {
    while session.loading().is_some() {
        session.tick(TickInput::default()).unwrap();
    }
}

/// Whether the state that was just loaded came from a snapshot. A replay would have left earlier frames to go back to.
fn was_not_replayed(session: &mut Session) -> bool {
    session.loading().is_none() && !session.rewind(1)
}

/// Waits until the cart's files have been reloaded.
fn await_reload(session: &mut Session) {
    let (before, began) = (session.cart().hash(), Instant::now());
    while session.cart().hash() == before {
        assert!(began.elapsed().as_secs() < 60, "no reload: {:?}", session.dev().unwrap().refusal);
        std::thread::sleep(Duration::from_millis(5));
        session.poll_files().unwrap();
    }
}

#[track_caller]
fn assert_recording_leads_here(sandbox: &Sandbox, session: Session) {
    let digest = session.machine().digest();
    assert_eq!(session.finish().unwrap(), ExitCode::SUCCESS);
    let replay = sandbox.run(&["run", "cart", "--headless", "--input", "game.rec", "--digest"]).success();
    assert_eq!(replay, format!("digest {digest:016x}\n"));
}

/// What slot 1 of the card on disk holds.
fn saved(sandbox: &Sandbox) -> String {
    sandbox.write("reader/main.lua", "print(save.read(1))");
    sandbox.write("reader/cart.toml", "id = 'game'");
    sandbox.run(&["run", "reader", "--headless", "--frames", "0", "--data-dir", "data"]).success()
}

#[test]
fn a_rewind_passes_back_through_every_frame_as_it_was() {
    let sandbox = game();
    let mut session = open(&sandbox, None);
    let mut frames = Vec::new();
    for frame in 1..=70 {
        let button = if frame == 40 {
            Button::B
        } else {
            [Button::Left, Button::Right, Button::A][(frame * frame / 7 % 3) as usize]
        };
        hold(&mut session, &[button], frame);
        frames.push(seen(&mut session));
    }
    for earlier in frames.iter().rev().skip(1) {
        assert!(session.rewind(1));
        assert!(seen(&mut session) == *earlier, "frame {}", earlier.0);
    }
    assert!(!session.rewind(1));
    assert_eq!(session.evidence().history.len(), 1);
}

#[test]
fn rewinding_in_steps_of_any_length_and_playing_on_between_them_finds_each_frame_as_it_was() {
    let sandbox = game();
    let mut session = open(&sandbox, None);
    let (mut random, mut digests) = (fastrand::Rng::with_seed(1), vec![0]);
    for _ in 0..40 {
        for _ in 0..random.u8(..60) {
            let button = random.choice([Button::Left, Button::Right, Button::A]).unwrap();
            hold(&mut session, &[button], digests.len() as u64);
            digests.push(session.machine().digest());
        }
        let step = random.usize(1..6);
        for _ in 0..random.usize(..10).min(digests.len().saturating_sub(2) / step) {
            assert!(session.rewind(step as u64));
            digests.truncate(digests.len() - step);
            assert_eq!(digests[session.machine().frame() as usize..], [session.machine().digest()]);
        }
    }
    assert_recording_leads_here(&sandbox, session);
}

#[test]
fn a_minute_of_the_duel_can_be_rewound() {
    let sandbox = Sandbox::default();
    let mut session = open(&sandbox, Some("duel"));
    hold(&mut session, &[], 607);
    let then = seen(&mut session);
    hold(&mut session, &[], 607 + 3600);
    assert!(session.rewind(3600) && seen(&mut session) == then);
}

#[test]
fn a_rewind_undoes_a_fault_and_the_recording_follows_the_new_course() {
    let sandbox = game();
    let mut session = open(&sandbox, None);
    hold(&mut session, &[Button::Right], 100);
    hold(&mut session, &[Button::Left], 190);
    hold(&mut session, &[Button::Y], 200);
    assert_eq!(session.fault().unwrap().frame, 193);
    assert!(session.rewind(1) && session.fault().is_none() && session.machine().frame() == 192);
    assert!(session.rewind(110));
    hold(&mut session, &[Button::Up], 150);
    assert_recording_leads_here(&sandbox, session);
    assert!(!sandbox.read("game.rec").contains("left"));
}

#[test]
fn a_recording_follows_a_developer_back_and_forth() {
    let sandbox = game();
    let mut session = develop(&sandbox);
    for (button, until_frame) in [(Button::Right, 50), (Button::Left, 100), (Button::Right, 130)] {
        hold(&mut session, &[button], until_frame);
    }
    session.go_to(20);
    hold(&mut session, &[], 21);
    session.go_to(125);
    arrive(&mut session);
    assert_eq!(session.machine().frame(), 125);
    hold(&mut session, &[Button::Left], 140);
    assert_recording_leads_here(&sandbox, session);
}

#[test]
fn a_state_loads_at_once_from_its_snapshot_and_by_replay_if_that_cannot_be_trusted() {
    let sandbox = game();
    let mut session = open(&sandbox, None);
    hold(&mut session, &[Button::Right, Button::B], 250);
    session.save_state(2).unwrap();
    let state = seen(&mut session);
    hold(&mut session, &[Button::Left], 300);
    session.save_state(3).unwrap();
    let sequel = seen(&mut session);
    let slots = session.states().into_iter().map(|info| (info.slot, info.thumbnail.is_file()));
    assert_eq!(Vec::from_iter(slots), [(2, true), (3, true)]);
    assert!(session.load_state(1).unwrap_err().to_string().contains("slot 1 is empty"));
    drop(session);

    // A replay passes through the earlier frames, so only then can they be rewound to.
    let is_replayed = || {
        let mut session = open(&sandbox, None);
        load(&mut session, 2);
        assert!(seen(&mut session) == state);
        hold(&mut session, &[Button::Left], 300);
        assert!(seen(&mut session) == sequel);
        assert!(session.rewind(60));
        session.machine().frame() == 240
    };
    assert!(!is_replayed());
    let path = "data/states/cart-game/2.snapshot";
    let mut flipped = std::fs::read(sandbox.path(path)).unwrap();
    flipped[100] ^= 1;
    let other_slot = std::fs::read(sandbox.path("data/states/cart-game/3.snapshot")).unwrap();
    for (path, bytes) in [(path, flipped), (path, vec![]), (path, other_slot), ("data/states/key", vec![7; 32])] {
        sandbox.write(path, bytes);
        assert!(is_replayed());
        assert!(!is_replayed(), "the replay stores a new snapshot");
    }
}

#[test]
fn a_state_that_is_saved_inside_a_frame_has_a_snapshot_too() {
    let sandbox = game();
    let mut session = open(&sandbox, None);
    hold(&mut session, &[Button::Right], 40);
    let state = seen(&mut session);
    let mut dear = TickInput::default();
    dear.pads[0].set(Button::B, true);
    session.tick(dear).unwrap();
    assert!(session.machine().unfinished().is_some());
    session.save_state(1).unwrap();
    for mut session in [session, open(&sandbox, None)] {
        session.load_state(1).unwrap();
        assert!(was_not_replayed(&mut session) && seen(&mut session) == state);
    }
}

#[test]
fn a_state_that_a_developer_loads_takes_the_next_edit() {
    let sandbox = game();
    let mut saver = develop(&sandbox);
    hold(&mut saver, &[Button::Right], 90);
    saver.save_state(1).unwrap();
    let (state, x) = (seen(&mut saver), saver.evaluate("x", 0).unwrap());
    hold(&mut saver, &[Button::Left], 120);
    saver.load_state(1).unwrap();
    assert!(was_not_replayed(&mut saver));

    let mut later = develop(&sandbox);
    load(&mut later, 1);
    later.load_state(1).unwrap();
    assert!(was_not_replayed(&mut later));

    sandbox.write("cart/main.lua", GAME.replace("0xFFFFFF", "0xFF0000"));
    for mut session in [saver, later] {
        assert!(seen(&mut session) == state);
        await_reload(&mut session);
        hold(&mut session, &[], 91);
        assert_eq!(session.evaluate("x", 0).unwrap(), x);
        assert!(session.picture().contains(&0xF800));
    }
}

#[test]
fn the_state_of_the_first_release_still_loads() {
    let sandbox = game();
    sandbox.write("cart/main.lua", std::fs::read(repo_path("tests/samples/recorded.lua")).unwrap());
    sandbox.write("data/states/cart-game/1.rec", std::fs::read(repo_path("tests/samples/recorded-v1.rec")).unwrap());
    let mut session = open(&sandbox, None);
    load(&mut session, 1);
    assert_eq!((session.machine().frame(), session.machine().digest()), (100, 0xccd8_434c_297b_765f));
}

#[test]
fn an_edit_waits_until_the_developer_is_no_longer_online() {
    let sandbox = game();
    let mut session = develop(&sandbox);
    let (bind, code) = (Some("127.0.0.1:0".into()), Code::invent().unwrap());
    session.go_online(Some(Plan { host: None, bind, code, delay: 2, bad_line: BadLine::default() })).unwrap();
    // A session that is not online shows when the edit has been noticed.
    let mut witness = develop(&sandbox);
    sandbox.write("cart/main.lua", format!("{GAME} edited = true"));
    await_reload(&mut witness);
    assert!(!session.poll_files().unwrap() && session.cart().hash() != witness.cart().hash());
    assert!(session.load_state(1).unwrap_err().to_string().contains("online"));

    session.go_online(None).unwrap();
    await_reload(&mut session);
    hold(&mut session, &[], 1);
    assert_eq!(session.evaluate("edited", 0).unwrap().unwrap(), "true");
}

#[test]
fn a_state_that_is_damaged_or_for_a_changed_cart_is_refused_and_kept() {
    let (sandbox, path) = (game(), "data/states/cart-game/1.rec");
    let mut session = open(&sandbox, None);
    hold(&mut session, &[Button::Right], 90);
    session.save_state(1).unwrap();
    hold(&mut session, &[], 95);
    let (state, now) = (sandbox.read(path), seen(&mut session));

    sandbox.write(path, state.replace("right", "left"));
    load(&mut session, 1);
    assert!(seen(&mut session) == now);
    std::assert_matches!(&session.take_messages()[..], [Message::Notice(text)] if text.contains("diverged"));
    drop(session);

    sandbox.write(path, &state);
    sandbox.write("cart/main.lua", format!("{GAME} -- changed"));
    assert!(open(&sandbox, None).load_state(1).unwrap_err().to_string().contains("the cart has changed"));
    assert_eq!(sandbox.read(path), state);
}

#[test]
fn rewinding_and_loading_write_nothing_to_the_card() {
    let sandbox = game();
    let mut session = open(&sandbox, None);
    hold(&mut session, &[], 19);
    hold(&mut session, &[Button::A], 25);
    session.save_state(1).unwrap();
    hold(&mut session, &[], 49);
    hold(&mut session, &[Button::A], 55);
    assert!(session.rewind(33));
    assert_eq!(session.finish().unwrap(), ExitCode::SUCCESS);
    assert_eq!(saved(&sandbox), "50\n");

    let mut session = open(&sandbox, None);
    load(&mut session, 1);
    hold(&mut session, &[], 60);
    assert_eq!(session.finish().unwrap(), ExitCode::SUCCESS);
    assert_eq!(saved(&sandbox), "50\n");
}

#[test]
fn a_restart_boots_with_the_card_as_it_is_now() {
    let sandbox =
        Sandbox::with(&[("cart/main.lua", "save.write(1, (save.read(1) or 0) + 1) assert(save.read(1) < 2, 'again')")]);
    let mut session = open(&sandbox, None);
    hold(&mut session, &[], 5);
    session.command(Command::Restart);
    hold(&mut session, &[], 5);
    assert_eq!(session.fault().unwrap().message, "again");
}

#[test]
fn switching_the_cap_judges_the_history_again_and_leaves_the_game_alone() {
    let sandbox =
        Sandbox::with(&[("cart/main.lua", "function update() for _ = 1, sys.frame() == 9 and 7000 or 0 do end end")]);
    let mut session = open(&sandbox, None);
    hold(&mut session, &[], 20);
    let before = seen(&mut session);
    for (cap, problems) in [("lite", &[9][..]), ("standard", &[])] {
        session.command(Command::SetCap(Cap::builtin(cap).unwrap()));
        assert_eq!(Vec::from_iter(session.evidence().problems.iter().map(|ledger| ledger.frame)), problems);
        let report = session.certificate().report;
        assert_eq!((report.frames, report.problem_frames), (20, problems.len() as u64));
    }
    assert!(seen(&mut session) == before);
}
