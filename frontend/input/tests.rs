use gilrs::Button::{East, South};
use prometeu_machine::input::Button::{A, B, Down, Left, Right, Up};

use super::GamepadEvent::{Assigned, Connected, Disconnected, Stick};
use super::*;

fn set(buttons: &[Button]) -> Buttons {
    buttons.iter().copied().collect()
}

fn held(controls: &mut Controls) -> [Buttons; PADS] {
    controls.take().pads.map(|pad| pad.held)
}

fn with_gamepads(count: usize) -> Controls {
    let mut controls = Controls::default();
    (0..count).for_each(|id| controls.handle(Event::Gamepad(id, Connected(format!("pad {id}")))));
    controls
}

fn players(controls: &Controls) -> Vec<(usize, usize)> {
    controls.gamepads().map(|gamepad| (gamepad.id, gamepad.player)).collect()
}

#[test]
fn a_tap_between_two_ticks_reaches_exactly_one() {
    let mut controls = Controls::default();
    controls.handle(Event::Key(KeyCode::KeyZ, true));
    controls.handle(Event::Key(KeyCode::KeyZ, false));
    let pad = controls.take().pads[0];
    assert_eq!((pad.held, pad.tapped), (Buttons::NONE, set(&[A])));
    assert_eq!(controls.take(), TickInput::default());
}

#[test]
fn a_button_stays_down_while_any_device_holds_it() {
    let mut controls = with_gamepads(1);
    controls.handle(Event::Key(KeyCode::KeyZ, true));
    controls.handle(Event::Gamepad(0, GamepadEvent::Button(South, true)));
    controls.handle(Event::Key(KeyCode::KeyZ, false));
    assert_eq!(held(&mut controls)[0], set(&[A]));
}

#[test]
fn a_gamepad_that_is_plugged_in_again_gets_its_player_back() {
    let mut controls = with_gamepads(3);
    controls.handle(Event::Gamepad(0, Disconnected));
    controls.handle(Event::Gamepad(1, Disconnected));
    assert_eq!(players(&controls), [(2, 2)]);
    controls.handle(Event::Gamepad(1, Connected("pad 1".into())));
    controls.handle(Event::Gamepad(7, Connected("new".into())));
    controls.handle(Event::Gamepad(0, Connected("pad 0".into())));
    assert_eq!(players(&controls), [(0, 3), (1, 1), (2, 2), (7, 0)]);
}

#[test]
fn a_reassigned_gamepad_takes_its_held_buttons_along() {
    let mut controls = with_gamepads(1);
    controls.handle(Event::Gamepad(0, GamepadEvent::Button(East, true)));
    controls.handle(Event::Gamepad(0, Assigned(3)));
    assert_eq!(held(&mut controls), [Buttons::NONE, Buttons::NONE, Buttons::NONE, set(&[B])]);
}

#[test]
fn unplugging_and_losing_focus_release_everything() {
    let mut controls = with_gamepads(2);
    for id in 0..2 {
        controls.handle(Event::Gamepad(id, GamepadEvent::Button(South, true)));
        controls.handle(Event::Gamepad(id, Stick(1.0, 0.0)));
    }
    controls.handle(Event::Key(KeyCode::KeyX, true));
    controls.handle(Event::PointerButton(PointerButton::Left, true));
    controls.handle(Event::Gamepad(1, Disconnected));
    assert_eq!(held(&mut controls)[..2], [set(&[A, B, Right]), Buttons::NONE]);
    controls.handle(Event::Focused(false));
    assert_eq!(controls.take(), TickInput::default());
}

#[test]
fn a_gamepad_does_not_play_once_the_focus_has_gone_elsewhere() {
    let mut controls = with_gamepads(1);
    let (playing, idle) = (set(&[A, Right]), Buttons::NONE);
    for (focused, expected) in [(false, playing), (true, playing), (false, idle), (true, playing)] {
        controls.handle(Event::Focused(focused));
        controls.handle(Event::Gamepad(0, GamepadEvent::Button(South, true)));
        controls.handle(Event::Gamepad(0, Stick(1.0, 0.0)));
        assert_eq!(held(&mut controls)[0], expected);
    }
}

#[test]
fn a_stick_has_eight_directions_and_a_dead_zone() {
    let around: [&[Button]; 8] =
        [&[Right], &[Right, Up], &[Up], &[Up, Left], &[Left], &[Left, Down], &[Down], &[Down, Right]];
    for (sector, buttons) in around.iter().enumerate() {
        for off in [-21.0, 0.0, 21.0] {
            let (y, x) = (sector as f32 * 45.0 + off).to_radians().sin_cos();
            assert_eq!(directions(x * 0.4, y * 0.4, 35, Buttons::NONE), set(buttons));
            assert_eq!(directions(x * 0.33, y * 0.33, 35, Buttons::NONE), Buttons::NONE);
            assert_eq!(directions(x * 0.33, y * 0.33, 35, set(buttons)), set(buttons));
        }
    }
}

#[test]
fn binding_a_key_that_is_taken_swaps_the_two() {
    let mut controls = Controls::default();
    controls.bindings.bind_key(0, A, KeyCode::KeyI);
    controls.handle(Event::Key(KeyCode::KeyI, true));
    assert_eq!(held(&mut controls)[..2], [set(&[A]), Buttons::NONE]);
    assert_eq!(controls.bindings.key(1, Up), KeyCode::KeyZ);
}
