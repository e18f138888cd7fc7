//! What reaches the sound card.

use std::f64::consts::TAU;

use super::rig::Rig;
use super::rig::speaker::{self, RATE};

const TONES: [f64; 2] = [400.0, 1000.0];

/// The amplitude of one frequency in one channel, from 0 to 1.
fn amplitude(frames: &[[i16; 2]], channel: usize, hertz: f64) -> f64 {
    let (sine, cosine) = frames.iter().enumerate().fold((0.0, 0.0), |(sine, cosine), (index, frame)| {
        let (angle, sample) = (TAU * hertz * index as f64 / RATE as f64, f64::from(frame[channel]) / 32768.0);
        (sine + sample * angle.sin(), cosine + sample * angle.cos())
    });
    2.0 * f64::hypot(sine, cosine) / frames.len() as f64
}

#[test]
fn each_channel_of_a_sound_reaches_its_side_of_the_speaker() {
    let cart = "function update() if sys.frame() % 60 == 1 then audio.play(audio.sound('tones.wav')) end end";
    let mut rig = Rig::new(&[("cart/main.lua", cart)]);
    speaker::write_sound(&rig.sandbox, "cart/tones.wav", |time| TONES.map(|hertz| (TAU * hertz * time).sin() / 2.0));
    let recording = speaker::plug_in(&rig.sandbox);
    rig.start(&["run", "cart"], &[]);

    // Stretches of 20 ms are judged one by one, so a gap on a loaded machine costs only time.
    let is_clean = |&frames: &&[[i16; 2]; RATE / 50]| {
        (0..2).all(|side| amplitude(frames, side, TONES[side]) > 0.2 && amplitude(frames, side, TONES[1 - side]) < 0.02)
    };
    let mut clean = 0;
    rig.wait_for("second of the two tones", || {
        let heard: Vec<_> = recording.lock().unwrap().drain(..).map(|(_, frame)| frame).collect();
        clean += heard.as_chunks().0.iter().filter(is_clean).count();
        (clean >= 50).then_some(())
    });
}

#[test]
fn a_cart_plays_with_one_notice_each_for_no_sound_and_no_gamepad() {
    let mut rig = Rig::new(&[("main.lua", "function update() if sys.frame() == 150 then print('played') end end")]);
    rig.start(&["run", "main.lua", "--frames", "150"], &[]);
    let outcome = rig.wait_for_exit();
    let notices = outcome.stderr.to_lowercase();
    assert_eq!(outcome.success(), "played\n");
    assert_eq!(notices.matches("no gamepad").count(), 1, "{notices}");
    assert_eq!(notices.matches("no sound").count(), 1, "{notices}");
    assert!(!notices.contains("alsa lib"), "{notices}");
}

#[test]
fn a_device_that_appears_goes_and_comes_back_is_followed() {
    let rig = Rig::playing("audio.music(audio.tune('track organ a4:1'))");
    for round in 1..=2 {
        rig.wait_for("notice of no sound", || (rig.stderr().matches("No sound device").count() == round).then_some(()));
        let recording = speaker::plug_in(&rig.sandbox);
        rig.wait_for("music", || recording.lock().unwrap().iter().any(|(_, [left, _])| *left > 1_000).then_some(()));
        rig.sandbox.write("alsa.conf", "");
        std::fs::remove_file(rig.sandbox.path("speaker")).unwrap();
    }
    assert!(!rig.stderr().contains("ALSA lib"), "{}", rig.stderr());
}
