//! What the console does for a test.

use prometeu_vm::Value;

use super::{MAX_FRAMES, Trial};
use crate::input::{Button, Buttons, PADS, PointerButton};
use crate::{HEIGHT, WIDTH};

impl Trial<'_> {
    /// Carries out a request of library.lua. Its arguments are valid only until a frame runs.
    pub(super) fn serve(&mut self, kind: &str, arguments: &[Value]) -> Result<Vec<i64>, String> {
        let argument = |index: usize| *arguments.get(index).unwrap_or(&Value::NIL);
        match kind {
            "hold" => {
                let (buttons, pad) = self.buttons_of_pad(argument(0), argument(1))?;
                self.input.pads[pad].held = buttons;
            }
            "press" => {
                let (buttons, pad) = self.buttons_of_pad(argument(0), argument(1))?;
                // A button that is down must be seen up for a frame before it can be pressed again.
                if self.machine.board.state.input.latched.pads[pad] & buttons != Buttons::NONE {
                    let held = self.input.pads[pad].held;
                    self.input.pads[pad].held = held & !buttons;
                    self.advance(1)?;
                    self.input.pads[pad].held = held;
                }
                self.input.pads[pad].tapped = buttons;
                self.advance(1)?;
            }
            "point" => {
                let range = i16::MIN.into()..=i16::MAX.into();
                let (x, y) = (self.integer("x", argument(0), range.clone())?, self.integer("y", argument(1), range)?);
                let held = self.names(argument(2), |name| {
                    let unknown = || format!("\"{name:.40}\" is not a button of the pointer: left, right or middle");
                    PointerButton::named(name.as_bytes()).map(PointerButton::line).ok_or_else(unknown)
                })?;
                let pointer = &mut self.input.pointer;
                (pointer.x, pointer.y, pointer.buttons.held) = (x as i16, y as i16, held);
            }
            "advance" => self.advance(self.integer("frames", argument(0), 0..=MAX_FRAMES as i64)?)?,
            "cycles" => return Ok(vec![self.last_cycles as i64, self.peak_cycles as i64]),
            "pixel" | "screenshot" if self.machine.frame() == 0 => {
                return Err("nothing is drawn before the first frame; call test.advance() first".into());
            }
            "pixel" => {
                let x = self.integer("x", argument(0), 0..=WIDTH as i64 - 1)?;
                let y = self.integer("y", argument(1), 0..=HEIGHT as i64 - 1)?;
                return Ok(vec![self.machine.picture().get(x as usize, y as usize).to_rgb().into()]);
            }
            "screenshot" => {
                let name = self.text("the name", argument(0))?;
                self.examiner.screenshot(&name, self.machine.picture())?;
            }
            _ => return Err("attempt to yield from outside a coroutine".into()),
        }
        Ok(Vec::new())
    }

    fn advance(&mut self, frames: i64) -> Result<(), String> {
        for _ in 0..frames {
            if self.machine.frame() == MAX_FRAMES {
                return Err(format!("the test has run for {MAX_FRAMES} frames, which is the limit"));
            }
            self.finish_frame().map_err(|fault| format!("the cart stopped: {}", fault.message))?;
        }
        Ok(())
    }

    fn buttons_of_pad(&self, buttons: Value, pad: Value) -> Result<(Buttons, usize), String> {
        let pad = if pad.is_nil() { 1 } else { self.integer("the pad", pad, 1..=PADS as i64)? };
        let button = |name: &str| name.parse::<Button>().map_err(|unknown| unknown.to_string());
        Ok((self.names(buttons, button)?, pad as usize - 1))
    }

    /// Reads buttons that are joined as in an input script.
    fn names(&self, names: Value, button: impl Fn(&str) -> Result<Button, String>) -> Result<Buttons, String> {
        self.text("the buttons", names)?
            .split(['+', ' '])
            .filter(|name| !["", "-"].contains(name))
            .map(button)
            .collect()
    }

    fn text(&self, what: &str, value: Value) -> Result<String, String> {
        let text = value.as_str().map(|_| self.machine.vm.heap().describe(value));
        text.ok_or_else(|| format!("{what} must be a string, not {}", value.type_name()))
    }

    fn integer(&self, what: &str, value: Value, range: std::ops::RangeInclusive<i64>) -> Result<i64, String> {
        value.as_number().and_then(|number| number.to_int()).filter(|int| range.contains(int)).ok_or_else(|| {
            let got = self.machine.vm.heap().describe(value);
            format!("{what} must be an integer from {} to {}, not {got:.40}", range.start(), range.end())
        })
    }
}
