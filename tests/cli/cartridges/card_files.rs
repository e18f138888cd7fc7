//! The card's files, through the store that sessions use.

use std::fs;

use prometeu::storage::CardStore;
use prometeu_cart::CartId;
use prometeu_machine::SlotWrite;

use crate::sandbox::Sandbox;

const NEWEST: &str = "cards/card-game/slot-03.sav";
const PREVIOUS: &str = "cards/card-game/slot-03.prev";

/// The store, what slot 3 holds, and the notices.
fn open(sandbox: &Sandbox) -> (CardStore, Option<Vec<u8>>, String) {
    let (mut store, card) = CardStore::open(Some(&sandbox.path("")), &CartId::parse("game").unwrap());
    let notices = store.take_notices().join("\n");
    (store, card.read(3).map(|bytes| bytes.to_vec()), notices)
}

fn write(store: &mut CardStore, bytes: Option<&[u8]>) {
    store.write(SlotWrite { slot: 3, bytes: bytes.map(Into::into) });
}

fn save(sandbox: &Sandbox, bytes: Option<&[u8]>) {
    let (mut store, ..) = open(sandbox);
    write(&mut store, bytes);
    assert!(store.close());
}

#[test]
fn any_truncation_or_flipped_byte_falls_back_to_the_previous_generation_with_a_notice() {
    let sandbox = Sandbox::default();
    save(&sandbox, Some(b"old"));
    save(&sandbox, Some(b"new"));
    let (_, bytes, notices) = open(&sandbox);
    assert_eq!((bytes.unwrap(), notices), (b"new".into(), String::new()));
    let whole = fs::read(sandbox.path(NEWEST)).unwrap();
    for place in 0..whole.len() {
        let mut flipped = whole.clone();
        flipped[place] ^= 1;
        for damaged in [&flipped[..], &whole[..place]] {
            sandbox.write(NEWEST, damaged);
            let (_, bytes, notices) = open(&sandbox);
            assert_eq!(bytes.unwrap(), b"old");
            assert!(notices.starts_with("Slot 3 of the memory card is damaged, so the previous save is used"));
        }
    }
}

#[test]
fn saving_over_damage_keeps_the_good_generation_and_the_evidence() {
    let sandbox = Sandbox::default();
    save(&sandbox, Some(b"first"));
    let good = fs::read(sandbox.path(PREVIOUS)).unwrap();
    sandbox.write(NEWEST, "damaged");
    save(&sandbox, Some(b"second"));
    assert_eq!(fs::read(sandbox.path(PREVIOUS)).unwrap(), good);
    assert_eq!(sandbox.read("cards/card-game/slot-03.damaged"), "damaged");
    assert_eq!(open(&sandbox).1.unwrap(), b"second");
}

#[test]
fn an_erased_slot_stays_erased() {
    let sandbox = Sandbox::default();
    save(&sandbox, Some(b"old"));
    save(&sandbox, None);
    let (_, bytes, notices) = open(&sandbox);
    assert_eq!((bytes, notices), (None, String::new()));
}

#[test]
fn a_card_from_a_newer_release_is_never_overwritten() {
    let sandbox = Sandbox::default();
    let mut newer = b"PROMCARD\x02\0\0\0unknown".to_vec();
    newer.extend(xxhash_rust::xxh3::xxh3_64(&newer).to_le_bytes());
    sandbox.write(NEWEST, &newer);
    assert!(open(&sandbox).2.contains("saved by a newer PROMETEU"));
    save(&sandbox, Some(b"mine"));
    assert_eq!(fs::read(sandbox.path(NEWEST)).unwrap(), newer);
}

#[test]
fn a_failed_write_is_shown_and_tried_again() {
    let sandbox = Sandbox::default();
    let (mut store, ..) = open(&sandbox);
    let next_notice = |store: &mut CardStore| {
        let poll = |_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            store.take_notices().pop()
        };
        (0..3_000).find_map(poll).expect("a notice")
    };
    fs::create_dir(sandbox.path(NEWEST)).unwrap();
    write(&mut store, Some(b"patient"));
    assert!(next_notice(&mut store).starts_with("Could not write slot 3"));
    fs::remove_dir(sandbox.path(NEWEST)).unwrap();
    assert_eq!(next_notice(&mut store), "The memory card is saved.");
    drop(store);
    assert_eq!(open(&sandbox).1.unwrap(), b"patient");
}
