use prometeu_audio::{Audio, Controls, Effect, MAX_SOUNDS};

use crate::signal::*;

fn effect(settings: &[(&str, &str)]) -> Effect {
    let mut effect = Effect::default();
    settings.iter().for_each(|(name, value)| effect.set_text(name, value).unwrap());
    effect
}

fn hear(effect: &Effect) -> Vec<i16> {
    let mut audio = Audio::default();
    let sound = audio.add_effect(effect).unwrap();
    audio.play(sound, Controls::default());
    listen(&mut audio, effect.frames() / 800 + 1)[0][..effect.frames()].to_vec()
}

#[test]
fn every_preset_is_audible_documented_and_dies_away() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/audio.md")).unwrap();
    for name in Effect::preset_names() {
        let samples = hear(&Effect::preset(name).unwrap());
        assert!(peak(&samples) > 5_000 && peak(&samples[samples.len() - 8..]) < 50, "{name}");
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn slides_and_jumps_reach_their_pitch() {
    let slide = hear(&effect(&[("wave", "sine"), ("to", "880"), ("slide", "0.1"), ("hold", "0.25")]));
    assert!(strength(&slide[5_000..11_000], 880.0) > 0.49);
    let jump = hear(&effect(&[("wave", "sine"), ("jump", "-12"), ("jump_at", "0.1"), ("hold", "0.25")]));
    assert!(strength(&jump[..4_700], 440.0) > 0.49 && strength(&jump[5_000..11_000], 220.0) > 0.49);
}

#[test]
fn a_high_saw_does_not_alias() {
    let samples = hear(&effect(&[("wave", "saw"), ("frequency", "5100"), ("hold", "0.25")]));
    // Where harmonics 7, 8 and 9 would fold to.
    assert!([12_300.0, 7_200.0, 2_100.0].iter().all(|&hertz| strength(&samples, hertz) < 1e-3));
    assert!(strength(&samples, 10_200.0) > 0.1);
}

#[test]
fn filters_take_away_their_side_of_noise() {
    let band =
        |samples: &[i16], from: f64| (0..20).map(|step| strength(samples, from + 10.0 * f64::from(step))).sum::<f64>();
    let low = hear(&effect(&[("noise", "1"), ("lowpass", "800")]));
    let high = hear(&effect(&[("noise", "1"), ("highpass", "6000")]));
    assert!(band(&low, 300.0) > 30.0 * band(&low, 10_000.0));
    assert!(band(&high, 10_000.0) > 30.0 * band(&high, 300.0));
}

#[test]
fn wrong_settings_are_named() {
    let error = |name, value| Effect::default().set_text(name, value).unwrap_err().to_string();
    assert_eq!(error("lenght", "1"), "unknown setting \"lenght\"\n  help: did you mean \"length\"?");
    assert_eq!(error("length", "60"), "length must be from 0.005 to 4, not 60");
    assert_eq!(error("volume", "nan"), "volume must be from 0 to 1, not NaN");
    assert!(error("wave", "noise").contains("noise = 1"));
}

#[test]
fn the_same_settings_are_one_sound_and_sounds_are_limited() {
    let mut audio = Audio::default();
    let numbered = |number: usize| effect(&[("length", "0.005"), ("frequency", &(number + 1).to_string())]);
    let ids = Vec::from_iter((0..MAX_SOUNDS).map(|number| audio.add_effect(&numbered(number)).unwrap()));
    assert_eq!(audio.find_effect(&numbered(9)), Some(ids[9]));
    assert!(audio.add_effect(&numbered(MAX_SOUNDS)).unwrap_err().cause.contains("2048 different sounds"));
}
