use prometeu_audio::{Audio, Controls, Decoders, Effect, SoundId, TICK_SAMPLES, Tune, VOICES, VoiceId};

use crate::signal::*;

/// A sound that is all edges: any sudden change of gain shows as a jump.
fn steady(audio: &mut Audio) -> SoundId {
    load(audio, "steady.wav", &wav(48_000, [16_000; 4_000])).unwrap()
}

fn ranked(priority: f32) -> Controls {
    Controls { priority, ..looping() }
}

#[test]
fn a_sound_at_the_consoles_rate_comes_out_sample_for_sample() {
    let samples = Vec::from_iter(sine(500.0, 48_000, 961));
    let [left, right] = hear_file("a.wav", &wav(48_000, samples.clone()), Controls::default(), 2);
    assert_eq!(left[..961], samples);
    assert_eq!((peak(&left[961..]), &right), (0, &left));
}

#[test]
fn volume_pan_and_pitch_do_what_they_say() {
    let controls = Controls { volume: 0.5, pan: 0.5, pitch: 1.5, ..looping() };
    let [left, right] = hear_file("a.wav", &wav(48_000, sine(1000.0, 48_000, 480)), controls, 6);
    assert!((strength(&right, 1500.0) - 0.25).abs() < 0.002);
    assert!((strength(&left, 1500.0) - 0.125).abs() < 0.002);
}

#[test]
fn nothing_clicks() {
    let mut audio = Audio::default();
    let sound = steady(&mut audio);
    let voice = audio.play(sound, looping()).unwrap();
    let mut heard = listen(&mut audio, 2)[0].clone();
    let changes = [
        Controls { volume: 0.1, ..looping() },
        Controls { pan: 1.0, ..looping() },
        looping(),
        Controls { paused: true, ..looping() },
        looping(),
    ];
    for controls in changes {
        audio.set_controls(voice, controls);
        heard.extend(&listen(&mut audio, 2)[0]);
    }
    audio.stop(voice, 0.0);
    heard.extend(&listen(&mut audio, 2)[0]);
    audio.play(sound, Controls { start: 0.01, pitch: 1.3, ..Controls::default() });
    heard.extend(&listen(&mut audio, 6)[0]);
    audio.play(sound, looping());
    heard.extend(&listen(&mut audio, 2)[0]);
    (0..VOICES).for_each(|_| _ = audio.play(sound, Controls { volume: 0.0, ..looping() }));
    heard.extend(&listen(&mut audio, 2)[0]);
    assert!(peak(&heard) >= 16_000 && heard.last() == Some(&0));
    assert!(steepest(&heard) < 500, "a jump of {}", steepest(&heard));
}

#[test]
fn a_fade_takes_the_time_asked_and_a_stop_ends_with_it() {
    let mut audio = Audio::default();
    let sound = steady(&mut audio);
    let voice = audio.play(sound, Controls { fade: 0.5, ..looping() }).unwrap();
    let [rise, _] = listen(&mut audio, 31);
    assert!(rise[12_000].abs_diff(8_000) < 4 && rise[24_000] == 16_000);
    audio.stop(voice, 0.25);
    let [fall, _] = listen(&mut audio, 16);
    assert!(fall[6_000].abs_diff(8_000) < 4 && peak(&fall[12_000..]) == 0);
    assert_eq!(audio.position(voice), None);
}

#[test]
fn a_new_sound_steals_the_fading_then_the_lowest_then_the_oldest_and_never_the_music() {
    let mut audio = Audio::default();
    let sound = steady(&mut audio);
    let music = audio.play_music(sound, ranked(-9.0)).unwrap();
    let priorities = [5.0, 2.0, 1.0, 1.0, 9.0].into_iter().chain([5.0; 10]);
    let voices = Vec::from_iter(priorities.map(|priority| audio.play(sound, ranked(priority)).unwrap()));
    assert_eq!(audio.play(sound, ranked(0.0)), None);
    audio.stop(voices[4], 10.0);
    for victim in [4, 2, 3, 1, 0] {
        assert!(audio.position(voices[victim]).is_some());
        audio.play(sound, ranked(5.0)).unwrap();
        assert_eq!(audio.position(voices[victim]), None, "voice {victim}");
    }
    assert!(audio.controls(music).is_some());
}

#[test]
fn new_music_cross_fades_and_the_same_music_plays_on() {
    let mut audio = Audio::default();
    let [low, high] =
        [300.0, 900.0].map(|hz| load(&mut audio, &format!("{hz}.wav"), &wav(48_000, sine(hz, 48_000, 48_000))));
    let (low, high) = (low.unwrap(), high.unwrap());
    let first = audio.play_music(low, looping());
    listen(&mut audio, 30);
    assert_eq!(audio.play_music(low, looping()), first);
    assert_eq!(audio.position(first.unwrap()), Some(0.5));
    audio.play_music(high, Controls { fade: 0.5, ..looping() });
    let [during, _] = listen(&mut audio, 30);
    assert!([300.0, 900.0].iter().all(|&hertz| (strength(&during, hertz) - 0.25).abs() < 0.01));
    audio.set_volumes(Some(0.0), Some(0.5));
    let [after, _] = listen(&mut audio, 10);
    assert!(strength(&after, 300.0) < 1e-4 && (strength(&after[800..], 900.0) - 0.25).abs() < 0.01);
}

#[test]
fn commands_wait_for_the_commit_while_the_last_frames_sound_plays_on() {
    let mut audio = Audio::default();
    let sound = steady(&mut audio);
    let voice = audio.play(sound, looping()).unwrap();
    let mut samples = [1; TICK_SAMPLES];
    audio.tick(Some(&mut samples));
    assert_eq!(peak(&samples), 0);
    listen(&mut audio, 1);
    audio.stop(voice, 0.0);
    (0..3).for_each(|_| audio.tick(Some(&mut samples)));
    assert_eq!(samples, [16_000; TICK_SAMPLES]);
}

#[test]
fn a_loud_mix_is_rounded_off_and_never_wraps() {
    let mut audio = Audio::default();
    let sound = steady(&mut audio);
    (0..VOICES).for_each(|_| _ = audio.play(sound, Controls { volume: 4.0, ..looping() }));
    assert!(listen(&mut audio, 1)[0].is_sorted_by(|a, b| a <= b && *b < i16::MAX));
}

#[test]
fn a_reloaded_file_keeps_its_handle_and_its_voice() {
    let carts = [wav(48_000, [8_000; 48_000]), wav(22_050, [-8_000; 100]), b"junk".into()]
        .map(|bytes| cart_with("a.wav", &bytes));
    let (mut audio, mut decoders) = (Audio::default(), Decoders::default());
    let sound = load(&mut audio, "a.wav", carts[0].file("a.wav").unwrap().bytes()).unwrap();
    let music = audio.play_music(sound, looping()).unwrap();
    listen(&mut audio, 20);
    audio.reload(&carts[0], &carts[1], &mut decoders).unwrap();
    assert_eq!(audio.reload(&carts[1], &carts[2], &mut decoders).unwrap_err().file.unwrap(), "a.wav");
    assert!(listen(&mut audio, 1)[0].iter().all(|sample| sample.abs_diff(-8_000) < 4));
    assert!(audio.controls(music).is_some());
}

/// Any commands at all: a peripheral that is only listened to now and then, and is saved and loaded, must match one that is
/// always heard.
#[test]
fn skipping_the_mix_and_loading_a_saved_state_change_nothing() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut heard = Audio::default();
    let tune = "tempo 300\nloop 2\ntrack bell echo=0.5 c4:8 e g ~c5 kick+g snare r:4 | c:16";
    let files = [
        ("a.wav", wav(44_100, sine(440.0, 44_100, 3_000))),
        ("b.wav", wav(384_000, [9_000])),
        ("main.lua", Vec::new()),
    ];
    let cart = prometeu_cart::Cart::new("test", files.clone()).unwrap();
    let sounds = [
        load(&mut heard, "a.wav", &files[0].1).unwrap(),
        load(&mut heard, "b.wav", &files[1].1).unwrap(),
        heard.add_effect(&Effect::preset("punch").unwrap()).unwrap(),
        heard.add_tune(tune, Tune::parse(tune).unwrap()).unwrap(),
    ];
    let mut skipped = heard.clone();
    for frame in 0..1_500_u32 {
        let mut controls = Controls { looping: random.bool(), paused: random.u8(..8) == 0, ..Controls::default() };
        for (name, scale) in [("volume", 1.0), ("pitch", 17.0), ("fade", 0.3), ("start", 2.0), ("priority", 3.0)] {
            controls.set(name, random.f32().powi(3) * scale).unwrap();
        }
        let (sound, voice, command) = (sounds[random.usize(..4)], VoiceId(random.u32(..=frame / 2)), random.u8(..8));
        for audio in [&mut heard, &mut skipped] {
            match command {
                0..4 => drop(audio.play(sound, controls)),
                4 => drop(audio.play_music(sound, controls)),
                5 => audio.stop(voice, controls.fade),
                _ => audio.set_controls(voice, controls),
            }
        }
        let expected = listen(&mut heard, 1);
        if frame.is_multiple_of(5) {
            assert_eq!(
                listen(&mut Audio::load(skipped.save(), &cart, &mut Decoders::default()).unwrap(), 1),
                expected,
                "frame {frame}"
            );
        }
        skipped.commit();
        skipped.tick(None);
        assert!(skipped.views().eq(heard.views()), "frame {frame}");
    }
}
