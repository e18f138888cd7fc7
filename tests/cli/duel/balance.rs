//! Matches of the CPU against itself, and against a player with one trick.

use super::{duel_driven_by, play};

const BRASA: u8 = 1;
const TALOS: u8 = 2;

struct Tournament(String);

impl Tournament {
    fn of(characters: [u8; 2], levels: [u8; 2], matches: u32) -> Self {
        let sandbox = duel_driven_by(include_str!("tournament.lua"));
        let ([first, second], [left, right]) = (characters, levels);
        let card = format!("return {{characters = {{{first}, {second}}}, levels = {{{left}, {right}}}}}");
        sandbox.write("cart/card.lua", card);
        Self(play(&sandbox, matches, ""))
    }

    fn lines(&self, prefix: &'static str) -> impl Iterator<Item = &str> {
        self.0.lines().filter_map(move |line| line.strip_prefix(prefix))
    }

    /// The left side's percentage of the matches that had a winner.
    fn left_share(&self) -> usize {
        let wins = |side| self.lines("won ").filter(|winner| *winner == side).count();
        100 * wins("1") / (wins("1") + wins("2"))
    }
}

#[test]
fn no_fighter_wins_more_than_65_percent_at_any_level() {
    for level in 1..=3 {
        let share = Tournament::of([BRASA, TALOS], [level; 2], 100).left_share();
        assert!((35..=65).contains(&share), "Brasa won {share}% at level {level}");
    }
}

#[test]
fn a_mirror_match_favours_neither_side() {
    for character in [BRASA, TALOS] {
        let share = Tournament::of([character; 2], [3; 2], 100).left_share();
        assert!((38..=62).contains(&share), "the left side won {share}% as character {character}");
    }
}

#[test]
fn each_level_beats_the_one_below() {
    for levels in [[2, 1], [3, 2]] {
        let share = Tournament::of([BRASA; 2], levels, 40).left_share();
        assert!(share >= 65, "levels {levels:?}: the higher won {share}%");
    }
}

#[test]
fn projectiles_alone_do_not_beat_the_hard_cpu() {
    for characters in [[BRASA, BRASA], [BRASA, TALOS], [TALOS, BRASA], [TALOS, TALOS]] {
        let share = Tournament::of(characters, [0, 3], 20).left_share();
        assert!(share <= 20, "characters {characters:?}: the thrower won {share}%");
    }
}

#[test]
fn the_cpu_uses_every_move_and_every_kind_of_defence() {
    let tournament = Tournament::of([BRASA, TALOS], [3; 2], 40);
    let used: Vec<_> = tournament.lines("did ").collect();
    // LOSE is the pose after a time-out, which these fights are too fierce for.
    let moves = tournament.lines("has ").filter(|name| *name != "LOSE");
    let outcomes = ["block", "armour", "parry", "dodge", "break"];
    let unused: Vec<_> = moves.chain(outcomes).filter(|name| !used.contains(name)).collect();
    assert!(used.len() > 50 && unused.is_empty(), "never seen: {unused:?}");
}
