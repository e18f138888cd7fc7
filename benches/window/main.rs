//! The console in a window: start-up, processor use and memory beside Pyxel, then the sound's latency and gaps.
//!
//! `cargo bench --bench window [-- PART]` needs what `scripts/test` installs, and `PYTHON` names a Python that has
//! Pyxel. The parts are `scene`, `sound` and `soak`; the last takes an hour, and runs only when it is named.

#[cfg(target_os = "linux")]
#[allow(dead_code)]
#[path = "../../tests/cli/window/rig/mod.rs"]
mod rig;
#[cfg(target_os = "linux")]
#[allow(dead_code)]
#[path = "../../tests/cli/sandbox.rs"]
mod sandbox;
#[cfg(target_os = "linux")]
mod scene;
#[cfg(target_os = "linux")]
mod sound;

fn main() {
    #[cfg(target_os = "linux")]
    match std::env::args().skip(1).find(|argument| !argument.starts_with('-')).as_deref() {
        Some("scene") => scene::compare(),
        Some("soak") => scene::soak(),
        Some("sound") => sound::listen(10),
        _ => {
            scene::compare();
            sound::listen(1);
        }
    }
}
