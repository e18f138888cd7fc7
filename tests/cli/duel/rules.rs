//! The rules of a fight, as claims in rules.lua.

use super::{duel_driven_by, play};

#[test]
fn every_claim_about_the_rules_holds() {
    let claims = include_str!("rules.lua");
    let held = play(&duel_driven_by(claims), 1, "");
    assert_eq!(held.lines().count(), claims.matches("\nclaim(").count(), "{held}");
}
