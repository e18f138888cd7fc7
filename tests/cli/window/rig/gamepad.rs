//! An Xbox 360 pad, played by umockdev to an unmodified gilrs.

use crate::sandbox::Sandbox;

/// An evdev event's type and code.
pub type Control = (u16, u16);

pub const WATCH_FILES: (&str, &str) = ("GILRS_DISABLE_UDEV", "1");
pub const SOUTH: Control = (1, 0x130);
pub const NORTH: Control = (1, 0x134);
pub const SELECT: Control = (1, 0x13a);
pub const START: Control = (1, 0x13b);
pub const STICK_X: Control = (3, 0x00);
pub const LEFT_TRIGGER: Control = (3, 0x02);
pub const DPAD_Y: Control = (3, 0x11);

/// Plugs in a pad that makes these moves, ten a second, over and over: a slow start cannot miss them.
pub fn plug_in(sandbox: &Sandbox, moves: &[(Control, i32)]) {
    let mut events = String::from("E: 0.000000 0000 0000 0\n");
    for (tenth, ((kind, code), value)) in (1..900).zip(moves.iter().cycle()) {
        let time = format!("{}.{}00000", tenth / 10, tenth % 10);
        events += &format!("E: {time} {kind:04x} {code:04x} {value}\nE: {time} 0000 0000 0\n");
    }
    sandbox.write("pad.events", events);
    sandbox.write("pad.umockdev", include_str!("pad.umockdev"));
    sandbox.write("pad.ioctl", include_str!("pad.ioctl"));
}

/// Pulls the pad's cable out, or puts it back. gilrs notices if it runs with [`WATCH_FILES`].
pub fn set_connected(sandbox: &Sandbox, connected: bool) {
    let mut folders = sandbox.path("").read_dir().unwrap().map(|entry| entry.unwrap().path().join("dev"));
    let devices = folders.find(|folder| folder.exists()).expect("umockdev has made its folder");
    let [node, away] = ["input/event9", "unplugged"].map(|name| devices.join(name));
    if connected { std::fs::rename(away, node) } else { std::fs::rename(node, away) }.unwrap();
}

/// What `umockdev-run` needs to show the pad, if one is plugged in.
pub fn arguments(sandbox: &Sandbox) -> &'static [&'static str] {
    if sandbox.path("pad.events").exists() {
        &["-d", "pad.umockdev", "-i", "/dev/input/event9=pad.ioctl", "-e", "/dev/input/event9=pad.events"]
    } else {
        &[]
    }
}
