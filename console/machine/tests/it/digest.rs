//! What is in the digest, and what is not.

use std::collections::BTreeSet;

use crate::rig::Rig;

fn digest(update: &str) -> u64 {
    Rig::new(&format!("function update() {update} end")).run(2).machine.digest()
}

#[test]
fn every_call_argument_order_and_frame_counts() {
    let updates = [
        "",
        "print(1)",
        "print(2)",
        "print(1) print(2)",
        "print(2) print(1)",
        "if sys.frame() == 1 then print(1) end",
        "if sys.frame() == 2 then print(1) end",
        "gfx.pixel(1, 2, 3)",
        "gfx.pixel(2, 1, 3)",
        "gfx.pixel(1.5, 2, 3)",
        "gfx.text('a', 1, 2, 3)",
        "gfx.text('b', 1, 2, 3)",
        "gfx.polygon({0, 0, 9, 0, 9, 9}, 3)",
        "gfx.polygon({0, 0, 9, 0, 9, 8}, 3)",
        "audio.play(audio.tune('track lead c4'))",
        "audio.play(audio.tune('track lead d4'))",
        "save.write(1, {a = {b = 1}})",
        "save.write(1, {a = {b = 2}})",
        "save.write(2, {a = {b = 2}})",
        "pcam.world():spawn{x = 1}",
        "pcam.world():spawn{x = 2}",
        "pcam.world():spawn{x = 2}.y = 5",
        "pcam.world():spawn{x = 2}.y = 6",
    ];
    assert_eq!(updates.map(digest).into_iter().collect::<BTreeSet<_>>().len(), updates.len());
}

#[test]
fn cycles_garbage_and_reads_do_not_count() {
    let plain = digest("gfx.polygon({0, 0, 9, 0, 9, 9}, 3) pcam.world():spawn{x = 1}");
    let wasteful = "local junk = {} for i = 1, 400000 do junk[i % 9] = {i} end collectgarbage() input.down('a')
        gfx.polygon({0, 0, 9, 0, 9, 9}, 3) local _ = pcam.world():spawn{x = 1}.x";
    assert_eq!(digest(wasteful), plain);
}
