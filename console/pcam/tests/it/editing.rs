//! Edits change what they name, and no other byte.

use prometeu_pcam::{yaml::Edit, *};

use crate::arena::library;

const FILE: &str = "\
# Golpes do herói
SLASH:
  wrap: terminate   # back to idle
  windows:
    # the blade
    - {property: IMPACT, phases: 10-13,   box: [8, -32,  28, 14]}  # tuned by hand
    - property: MITIGATE
      phases: '6-13'   # armour
  # more to come

ROLL: {wrap: terminate, windows: [{property: VOID, phases: 7-12}, {property: VOID, phases: 20}]}
TIGHT:
  windows:
  - phases: 3
    boxes:
    - - 1
      - 2
      - 3
      - 4
    property: hurtbox
  wrap: loop
EMPTY:
  windows:   # none yet
  wrap: loop
BARE: {wrap: loop}
LAST:
  wrap: clamp";

const RECT: Rect = Rect::new(5, -32, 100, 14);

fn phases(first: u8, last: u8) -> Phases {
    Phases::new(first, last).unwrap()
}

#[test]
fn an_edit_touches_only_its_own_text() {
    let add = Edit::Add(Property::Void, phases(1, 2), RECT);
    let cases = [
        ("SLASH", Edit::Phases(0, phases(9, 9)), "10-13,", "9,"),
        ("SLASH", Edit::Phases(1, phases(0, 23)), "'6-13'", "0-23"),
        ("SLASH", Edit::Box(0, 0, RECT), "[8, -32,  28,", "[5, -32,  100,"),
        ("SLASH", Edit::Number(0, "damage", 7), "14]}", "14], damage: 7}"),
        ("SLASH", Edit::Number(1, "hits", 2), "# armour\n", "# armour\n      hits: 2\n"),
        ("SLASH", add.clone(), "# armour\n", "# armour\n    - {property: VOID, phases: 1-2}\n"),
        ("SLASH", Edit::Remove(1), "    - property: MITIGATE\n      phases: '6-13'   # armour\n", ""),
        ("ROLL", add.clone(), "20}]", "20}, {property: VOID, phases: 1-2}]"),
        ("ROLL", Edit::Remove(0), "{property: VOID, phases: 7-12}, ", ""),
        ("ROLL", Edit::Remove(1), ", {property: VOID, phases: 20}", ""),
        ("TIGHT", add.clone(), "hurtbox\n", "hurtbox\n  - {property: VOID, phases: 1-2}\n"),
        ("EMPTY", add.clone(), "none yet\n", "none yet\n    - {property: VOID, phases: 1-2}\n"),
        ("BARE", add.clone(), "{wrap: loop}", "{wrap: loop, windows: [{property: VOID, phases: 1-2}]}"),
        ("LAST", add, "wrap: clamp", "wrap: clamp\n  windows:\n    - {property: VOID, phases: 1-2}"),
    ];
    for (action, edit, before, after) in cases {
        for saved in [|text: &str| text.to_string(), |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            let edited = yaml::edit("moves.yaml", &saved(FILE), action, &edit).unwrap();
            assert_eq!(edited, saved(&FILE.replace(before, after)), "{action} {edit:?}");
        }
    }
}

#[test]
fn a_window_that_borrows_from_an_anchor_gets_an_override_and_leaves_the_anchor_alone() {
    let first = "A: {wrap: loop, windows: [&cut {property: IMPACT, phases: 1, boxes: &both [&tip [1, 2, 3, 4], [5, 6, 7, 8]]}]}";
    let text = |window: &str| format!("{first}\nB: {{wrap: loop, windows: [{window}]}}");
    let (moved, boxed) = (Edit::Phases(0, phases(4, 5)), Edit::Box(0, 0, RECT));
    for (before, edit, after) in [
        ("*cut", &moved, "{<<: *cut, phases: 4-5}"),
        ("*cut", &Edit::Remove(0), ""),
        ("{<<: *cut}", &moved, "{<<: *cut, phases: 4-5}"),
        ("{<<: *cut}", &boxed, "{<<: *cut, boxes: [[5, -32, 100, 14], [5, 6, 7, 8]]}"),
        ("{<<: *cut, boxes: *both}", &boxed, "{<<: *cut, boxes: [[5, -32, 100, 14], [5, 6, 7, 8]]}"),
        ("{<<: *cut, boxes: [*tip]}", &boxed, "{<<: *cut, boxes: [[5, -32, 100, 14]]}"),
        ("{property: IMPACT, phases: 2, box: *tip}", &boxed, "{property: IMPACT, phases: 2, box: [5, -32, 100, 14]}"),
    ] {
        assert_eq!(yaml::edit("", &text(before), "B", edit).unwrap(), text(after));
        library(&text(after));
    }
}

#[test]
fn any_run_of_edits_leaves_a_file_that_says_what_was_asked() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..60 {
        let mut text = FILE.to_string();
        for _ in 0..25 {
            let outline = |text: &str| -> Vec<(String, Vec<_>)> {
                let sketch = |window: &Window| (window.property(), window.phases, window.boxes().first().copied());
                library(text).iter().map(|(_, a)| (a.name.clone(), a.windows.iter().map(sketch).collect())).collect()
            };
            let mut expected = outline(&text);
            let (name, windows) = &mut expected[random.usize(..6)];
            let (index, range) = (random.usize(..windows.len().max(1)), phases(random.u8(..9), random.u8(8..24)));
            let edit = match (random.u8(..4), windows.get_mut(index)) {
                (0, Some(_)) => {
                    windows.remove(index);
                    Edit::Remove(index)
                }
                (1, Some((_, phases, _))) => {
                    *phases = range;
                    Edit::Phases(index, range)
                }
                (2, Some((.., Some(rect)))) => {
                    rect.x = random.i16(-99..99);
                    Edit::Box(index, 0, *rect)
                }
                _ => {
                    let property = Property::ALL[random.usize(..6)];
                    windows.push((
                        property,
                        range,
                        matches!(property, Property::Impact | Property::Hurtbox).then_some(RECT),
                    ));
                    Edit::Add(property, range, RECT)
                }
            };
            text = yaml::edit("moves.yaml", &text, name, &edit).unwrap();
            assert_eq!(outline(&text), expected, "{edit:?}\n{text}");
        }
        assert!(
            ["# Golpes do herói", "# the blade", "# more to come", "# none yet"]
                .iter()
                .all(|comment| text.contains(comment))
        );
    }
}
