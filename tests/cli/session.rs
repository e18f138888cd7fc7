//! Time travel and the CAP's history, through the session that a window drives.

use prometeu::session::{Command, Message, Mode, PlayArgs, Session, Setup};
use prometeu_machine::cap::Cap;
use prometeu_machine::input::{Button, TickInput};

use crate::sandbox::Sandbox;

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

fn open(sandbox: &Sandbox, cart: Option<&str>) -> Session {
    let args = PlayArgs {
        cart: cart.map_or_else(|| sandbox.path("cart"), Into::into),
        data_dir: Some(sandbox.path("data")),
        record: Some(sandbox.path("game.rec")),
        ..PlayArgs::default()
    };
    Session::new(Setup::load(args, Mode::Window).unwrap()).unwrap()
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
    while session.loading().is_some() {
        session.tick(TickInput::default()).unwrap();
    }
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
    let digest = session.machine().digest();
    session.finish().unwrap();
    let replay = sandbox.run(&["run", "cart", "--headless", "--input", "game.rec", "--digest"]).success();
    assert_eq!(replay, format!("digest {digest:016x}\n"));
    assert!(!sandbox.read("game.rec").contains("left"));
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
    let slots = session.states().into_iter().map(|info| (info.slot, info.frame, info.thumbnail.is_file()));
    assert_eq!(Vec::from_iter(slots), [(2, 250, true), (3, 300, true)]);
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
    assert!(matches!(&session.take_messages()[..], [Message::Notice(text)] if text.contains("diverged")));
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
    session.finish().unwrap();
    assert_eq!(saved(&sandbox), "50\n");

    let mut session = open(&sandbox, None);
    load(&mut session, 1);
    hold(&mut session, &[], 60);
    session.finish().unwrap();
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
