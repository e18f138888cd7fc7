//! What a window does with a session: frames, states, rewinding, reloading and going back.

use std::fs;
use std::hint::black_box;
use std::time::Duration;

use prometeu::session::{Mode, PlayArgs, Session, Setup};
use prometeu::window::write_gif;
use prometeu_machine::input::TickInput;

use crate::meter::{self, Meter};

/// A session of `prometeu run` or `prometeu dev` that has played `frames` frames.
pub fn open(developing: bool, frames: u64) -> Session {
    let args = PlayArgs {
        cart: "cart".into(),
        seed: Some(0),
        input: Some("input.txt".into()),
        record: Some("window.rec".into()),
        data_dir: Some("data".into()),
        ..PlayArgs::default()
    };
    let setup = Setup::load(args, Mode::Window).unwrap();
    let mut session = Session::new(if developing { setup.developing() } else { setup }).unwrap();
    while session.machine().frame() < frames {
        tick(&mut session);
    }
    session
}

pub fn tick(session: &mut Session) {
    session.tick(TickInput::default()).unwrap();
    assert_eq!(session.fault(), None);
}

fn show(session: &mut Session) {
    black_box(session.picture());
}

fn frame(session: &mut Session) {
    tick(session);
    show(session);
}

fn load(session: &mut Session, frame: u64) {
    session.load_state(1).unwrap();
    while session.loading().is_some() {
        tick(session);
    }
    assert_eq!(session.machine().frame(), frame);
    show(session);
}

pub fn play(frames: u64) {
    let mut session = open(false, frames);
    meter::mean("A frame in a window, with its picture", 120, || frame(&mut session));
    meter::mean("A step of rewinding", 120, || {
        assert!(session.rewind(2));
        show(&mut session);
    });
    meter::once("The next frame, while recording", || frame(&mut session));
    meter::once("Gathering the report of F2", || black_box(session.certificate()));

    let saved_at = session.machine().frame();
    meter::mean("Saving a state", 3, || session.save_state(1).unwrap());
    meter::mean("Listing the states", 3, || assert_eq!(session.states().len(), 1));
    meter::mean("Loading that state", 3, || load(&mut session, saved_at));
    drop(session);
    let mut session = open(false, 1);
    meter::once("Loading it in a new run", || load(&mut session, saved_at));
    drop(session);
    fs::remove_file("data/states/cart-scale/1.snapshot").unwrap();
    let mut session = open(false, 1);
    meter::once("Rebuilding it without its snapshot", || load(&mut session, saved_at));

    if frames == crate::SHORT_PLAY {
        let film = |_| {
            (0..2).for_each(|_| tick(&mut session));
            session.picture().into()
        };
        let shots: Vec<_> = (0..300).map(film).collect();
        meter::once("A GIF of 10 s", || write_gif(Vec::new(), &shots).unwrap());
    }
}

pub fn develop(frames: u64) {
    let mut session = open(true, frames);
    meter::mean("A frame in `dev`", 120, || frame(&mut session));
    meter::mean("A step back", 60, || {
        session.step_back();
        show(&mut session);
    });
    let saved_at = session.machine().frame();
    session.save_state(1).unwrap();
    meter::once("Loading a state that `dev` has saved", || load(&mut session, saved_at));
    meter::mean("A line at the prompt", 5, || assert!(session.evaluate("#creatures", 0).unwrap().is_some()));

    let path = "cart/kinds/kind_1.lua";
    let source = fs::read_to_string(path).unwrap();
    for (row, versions) in [("A reload, from the save to its frame", 1..11), ("The same, after ten reloads", 11..21)] {
        let mut meter = Meter::new();
        for version in versions {
            let before = session.cart().hash();
            meter.time(|| {
                fs::write(path, source.replace("0xFF4040", &version.to_string())).unwrap();
                while session.cart().hash() == before {
                    std::thread::sleep(Duration::from_millis(5));
                    session.poll_files().unwrap();
                    assert_eq!(session.dev().unwrap().refusal, None);
                }
                frame(&mut session);
            });
        }
        meter.report(row);
    }
    fs::write(path, source).unwrap();
}
