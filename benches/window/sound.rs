//! What a sound card with a drifting clock hears: gaps in a steady level, and how late a click is after its tick.

use std::thread::sleep;
use std::time::Duration;

use crate::rig::{Rig, speaker};

const DRIFT: f64 = 0.003;
const LOUD: i16 = 4_000;
const CART: &str = "
audio.play(audio.sound('level.wav'), { loop = true })
local click = audio.sound('click.wav')
function update()
  if sys.frame() % 60 == 0 then audio.play(click) print('click') end
end";

pub fn listen(minutes: u32) {
    let mut rig = Rig::new(&[("cart/main.lua", CART)]);
    speaker::write_sound(&rig.sandbox, "cart/level.wav", |_| [0.5, 0.0]);
    speaker::write_sound(&rig.sandbox, "cart/click.wav", |time| [0.0, if time < 0.05 { 0.5 } else { 0.0 }]);
    let recording = speaker::plug_in_drifting(&rig.sandbox, DRIFT);
    rig.start(&["run", "cart"], &[]);
    rig.shrink_window();
    rig.wait_for_print(&"click\n".repeat(4));
    recording.lock().unwrap().clear();

    println!("\n| Minute | Gaps | Latency, median ms | Longest |\n|---|---|---|---|");
    for minute in 1..=minutes {
        sleep(Duration::from_secs(60));
        let (heard, ticks) = (std::mem::take(&mut *recording.lock().unwrap()), rig.print_times());
        let edges = |side: usize, rising: bool| {
            let is_edge = move |pair: &&[(_, [i16; 2])]| [0, 1].map(|at| pair[at].1[side] > LOUD) == [!rising, rising];
            heard.windows(2).filter(is_edge).map(|pair| pair[1].0)
        };
        let mut latencies: Vec<_> =
            edges(1, true).map(|click| click - ticks[ticks.partition_point(|&tick| tick < click) - 1]).collect();
        latencies.sort();
        let [median, longest] = [latencies.len() / 2, latencies.len() - 1].map(|at| 1e3 * latencies[at].as_secs_f64());
        println!("| {minute} | {} | {median:.1} | {longest:.1} |", edges(0, false).count());
    }
}
