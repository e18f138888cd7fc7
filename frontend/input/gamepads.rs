//! Reads gamepads through gilrs.

use anyhow::anyhow;
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, EventType, Gilrs, GilrsBuilder};

use super::GamepadEvent;

/// The host's gamepads.
pub struct Gamepads {
    gilrs: Gilrs,
    /// Not every platform announces the pads that were there from the start.
    unannounced: Vec<gilrs::GamepadId>,
}

impl Gamepads {
    /// Starts listening.
    pub fn open() -> anyhow::Result<Self> {
        // The default filters have a dead zone of their own, which would add to the user's.
        let builder =
            GilrsBuilder::new().with_force_feedback(false).with_default_filters(false).set_update_state(false);
        let gilrs = builder.build().map_err(|error| anyhow!("{error}"))?;
        let unannounced = gilrs.gamepads().map(|(id, _)| id).collect::<Vec<_>>().into_iter().rev().collect();
        Ok(Self { gilrs, unannounced })
    }

    /// The next thing that happened, and the gamepad's id. It never waits.
    pub fn next_event(&mut self) -> Option<(usize, GamepadEvent)> {
        loop {
            let (id, event) = match self.unannounced.pop() {
                Some(id) => (id, EventType::Connected),
                None => {
                    let event = self.gilrs.next_event().filter_ev(&axis_dpad_to_button, &mut self.gilrs)?;
                    self.gilrs.update(&event);
                    (event.id, event.event)
                }
            };
            let gamepad = self.gilrs.gamepad(id);
            let event = match event {
                EventType::Connected => GamepadEvent::Connected(gamepad.name().into()),
                EventType::Disconnected => GamepadEvent::Disconnected,
                EventType::ButtonPressed(gilrs::Button::Unknown, _) => continue,
                EventType::ButtonPressed(button, _) => GamepadEvent::Button(button, true),
                EventType::ButtonReleased(button, _) => GamepadEvent::Button(button, false),
                EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                    GamepadEvent::Stick(gamepad.value(Axis::LeftStickX), gamepad.value(Axis::LeftStickY))
                }
                _ => continue,
            };
            return Some((id.into(), event));
        }
    }
}
