//! The files in tests/files hold 0.25 s of 440 Hz on the left and 660 Hz on the right; make.sh there writes them.

use prometeu_audio::{Audio, Controls, Decoders};

use crate::signal::*;

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn error(bytes: &[u8]) -> String {
    load(&mut Audio::default(), "a.wav", bytes).unwrap_err().to_string()
}

#[test]
fn every_encoding_gives_the_same_tones_on_the_same_sides() {
    for name in [
        "u8.wav",
        "s24.wav",
        "s32.wav",
        "f32.wav",
        "f64.wav",
        "alaw.wav",
        "ulaw.wav",
        "ima.wav",
        "ms.wav",
        "vorbis.ogg",
    ] {
        let [left, right] = hear_file(name, &sample(name), Controls::default(), 15);
        assert!((strength(&left, 440.0) - 0.5).abs() < 0.02 && strength(&left, 660.0) < 0.01, "{name}");
        assert!((strength(&right, 660.0) - 0.5).abs() < 0.02 && strength(&right, 440.0) < 0.01, "{name}");
    }
}

#[test]
fn any_rate_keeps_its_pitch_and_adds_no_images() {
    for rate in [8_000, 11_025, 22_050, 32_000, 44_100, 88_200, 96_000, 192_000] {
        let [left, _] = hear_file("a.wav", &wav(rate, sine(1000.0, rate, rate / 4)), Controls::default(), 15);
        assert!((strength(&left, 1000.0) - 0.5).abs() < 0.005, "{rate} Hz");
        assert!(strength(&left, f64::from(rate - 1000)) < 0.0005 || rate.is_multiple_of(48_000), "{rate} Hz");
    }
    let [left, _] = hear_file("a.wav", &wav(96_000, sine(40_000.0, 96_000, 24_000)), Controls::default(), 15);
    assert!(strength(&left, 8_000.0) < 0.0005, "ultrasound folded down");
}

#[test]
fn surround_is_folded_into_stereo() {
    // Front left, front right, centre, bass, rear left, rear right.
    let frame = [0, 0, 4_000_i16, 30_000, 8_000, 0].map(i16::to_le_bytes);
    let wav = wav_of(1, 16, 6, 48_000, &frame.as_flattened().repeat(2_000), &[]);
    let [left, right] = hear_file("a.wav", &wav, Controls::default(), 1);
    assert_eq!((left[400], right[400]), (4_000, 1_045));
}

#[test]
fn a_wavs_sampler_loop_repeats_exactly() {
    let sampler = [0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 100, 199, 0, 0].map(u32::to_le_bytes);
    let data = Vec::from_iter((0..300).flat_map(i16::to_le_bytes));
    let wav = wav_of(1, 16, 1, 48_000, &data, &chunk(b"smpl", sampler.as_flattened()));
    let [left, _] = hear_file("a.wav", &wav, looping(), 3);
    assert!(left.into_iter().eq((0..100).chain((100..200).cycle()).take(2_400)));
}

#[test]
fn an_ogg_has_its_exact_length_and_its_tagged_loop() {
    let mut audio = Audio::default();
    let sound = load(&mut audio, "a.ogg", &sample("vorbis.ogg")).unwrap();
    assert_eq!(audio.sound(sound).unwrap().seconds(), 0.25);
    let [left, _] = hear_file("a.ogg", &sample("vorbis.ogg"), looping(), 30);
    let period = 4_800;
    assert!(left[6_000..18_000].iter().zip(&left[6_000 + period..]).all(|(a, b)| a.abs_diff(*b) < 20));
    let voice = audio.play(sound, looping()).unwrap();
    listen(&mut audio, 15);
    assert!((audio.position(voice).unwrap() - 0.15).abs() < 1e-4);
}

#[test]
fn a_wav_with_a_careless_header_plays_what_it_has() {
    let clean = wav(48_000, sine(500.0, 48_000, 4_800));
    let hear = |wav: &[u8]| hear_file("a.wav", wav, Controls::default(), 7);
    // The file's length as a pipe leaves it and too small, the data's length twice too large, and 12 bits in 16.
    for (offset, value) in [(4, &[0xff; 4][..]), (4, &[36, 0]), (40, &[0xff; 4]), (42, &[1]), (34, &[12])] {
        let mut careless = clean.clone();
        careless[offset..][..value.len()].copy_from_slice(value);
        assert!(hear(&careless) == hear(&clean), "at byte {offset}");
    }
}

#[test]
fn what_is_not_supported_is_named() {
    assert!(error(b"ID3\x04\0\0").starts_with("a.wav: MP3 is not supported"));
    assert!(error(b"OggS\0\x02..........OpusHead").starts_with("a.wav: Ogg Opus is not supported"));
    assert!(error(&wav_of(0x31, 0, 1, 8_000, &[0; 65], &[])).starts_with("a.wav: WAV with GSM 6.10 compression"));
    assert!(error(&wav(500, [0; 9])).starts_with("a.wav: the sample rate of 500 Hz"));
    assert!(error(&wav_of(1, 16, 9, 8_000, &[0; 18], &[])).starts_with("a.wav: WAV with 9 channels"));
    assert!(error(&wav(8_000, [])).starts_with("a.wav: the file holds no samples"));
    assert!(error(&sample("vorbis.ogg").repeat(2)).starts_with("a.wav: chained Ogg streams"));
    assert!(error(b"version https://git-lfs").starts_with("a.wav: this is not a WAV"));
}

#[test]
fn a_sound_over_the_limit_is_refused_before_any_of_it_is_decoded() {
    let cart = cart_with("a.wav", &wav_of(1, 8, 1, 8_000, &vec![0; 65 << 20], &[]));
    let (_, outcome) = Decoders::default().step(cart.file("a.wav").unwrap(), 0);
    assert_eq!(outcome.unwrap_err().cause, "the sound takes more than 128 MiB when decoded");
}

#[test]
fn an_ogg_whose_header_would_unpack_to_too_much_is_refused() {
    let mut ogg = sample("vorbis.ogg");
    let find = |mark: &[u8], nth| ogg.windows(mark.len()).enumerate().filter(|(_, at)| *at == mark).nth(nth).unwrap().0;
    let (page, book) = (find(b"OggS", 1)..find(b"OggS", 2), find(b"BCV", 0));
    ogg[book + 3..book + 8].copy_from_slice(&[32, 0, 0, 0, 2]);
    ogg[page.start + 22..][..4].fill(0);
    let divide = |crc: u32, _| (crc << 1) ^ ((crc >> 31) * 0x04c1_1db7);
    let checksum = ogg[page.clone()].iter().fold(0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte) << 24, divide));
    ogg[page.start + 22..][..4].copy_from_slice(&checksum.to_le_bytes());
    assert!(error(&ogg).contains("codebooks far larger"), "{}", error(&ogg));
}

#[test]
fn loading_costs_the_same_steps_whatever_the_cache_holds() {
    let cart = cart_with("a.wav", &wav(48_000, sine(500.0, 48_000, 100_000)));
    let file = cart.file("a.wav").unwrap();
    let trace =
        |step: &mut dyn FnMut(u32) -> (u64, bool)| Vec::from_iter((0..).map(step).take_while(|&(_, done)| !done));
    let step = |decoders: &mut Decoders, number| {
        let (cycles, outcome) = decoders.step(file, number);
        (cycles, outcome.unwrap().is_some())
    };
    let mut decoders = Decoders::default();
    let cold = trace(&mut |number| step(&mut decoders, number));
    let _kept = decoders.load(file).unwrap();
    assert!(cold.len() > 3);
    assert_eq!(trace(&mut |number| step(&mut decoders, number)), cold);
    assert_eq!(trace(&mut |number| step(&mut Decoders::default(), number)), cold);
}

#[test]
fn no_damage_to_a_file_panics() {
    let mut random = fastrand::Rng::with_seed(3);
    for name in ["u8.wav", "s24.wav", "f32.wav", "alaw.wav", "ima.wav", "ms.wav", "vorbis.ogg"] {
        let (whole, mut refused) = (sample(name), 0);
        for _ in 0..400 {
            let mut bytes = whole[..random.usize(120..2 * whole.len()).min(whole.len())].to_vec();
            (0..2).for_each(|_| bytes[random.usize(..120)] = [0, 1, 0xff, random.u8(..)][random.usize(..4)]);
            refused += u32::from(load(&mut Audio::default(), name, &bytes).is_err());
        }
        assert!(refused > 0, "{name}");
    }
}
