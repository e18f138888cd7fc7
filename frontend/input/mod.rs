//! Keyboard, gamepads and mouse.
