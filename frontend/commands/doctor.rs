//! `prometeu doctor`.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::input::{GamepadEvent, Gamepads};
use crate::session::printable;
use crate::{audio, video, window};

/// Reports the display, graphics, sound, gamepads and folders that the console finds.
#[derive(clap::Args)]
pub struct Args {}

/// Runs the command. What is missing is a finding, and no failure.
pub fn run(_: Args) -> anyhow::Result<ExitCode> {
    let report = |topic: &str, found: Vec<String>, otherwise: &str| {
        let text = if found.is_empty() { otherwise.into() } else { found.join("\n") };
        writeln!(io::stdout(), "{topic:10}{}", printable(&text).replace('\n', "\n          "))
    };
    report("PROMETEU", vec![env!("CARGO_PKG_VERSION").into()], "")?;
    let (display, handle) = window::describe_display();
    report("Display", vec![display], "")?;
    report("Graphics", video::adapters(handle), "none: install a Vulkan or OpenGL driver to play in a window")?;
    report("Sound", Vec::from_iter(audio::describe_device()), "none: carts play without sound")?;
    report("Gamepads", gamepads(), "none: the keyboard plays")?;
    for (topic, place) in window::describe_files() {
        report(topic, vec![place], "")?;
    }
    Ok(ExitCode::SUCCESS)
}

fn gamepads() -> Vec<String> {
    let mut gamepads = match Gamepads::open() {
        Ok(gamepads) => gamepads,
        Err(error) => return vec![format!("cannot be read: {error}")],
    };
    // macOS and Windows announce their pads a moment later.
    std::thread::sleep(std::time::Duration::from_millis(200));
    let name = |(id, event)| if let GamepadEvent::Connected(name) = event { Some((id, name)) } else { None };
    let names: std::collections::BTreeMap<_, _> =
        std::iter::from_fn(|| gamepads.next_event()).filter_map(name).collect();
    names.into_values().collect()
}
