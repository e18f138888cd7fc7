//! What long-running library functions share: the size of a step, and text that is built across steps.

use crate::{Context, Error, MAX_STRING, Result, Str, Value};

/// The cycles that a resumable function spends before it lets the VM pause or collect.
pub(super) const QUANTUM: u64 = 10_000;

/// Scratch space above this size is given back to the host after use.
const KEPT_SCRATCH: usize = 64 << 10;

/// The part of a string that the current step has built. Earlier steps leave theirs in a buffer on the heap.
pub(super) struct Text {
    pub bytes: Vec<u8>,
}

impl Text {
    /// Runs `work` with an empty text, on memory that the VM keeps between calls.
    #[inline]
    pub fn compose<T>(cx: &mut Context, work: impl FnOnce(&mut Context, &mut Text) -> Result<T>) -> Result<T> {
        let mut text = Text { bytes: std::mem::take(&mut cx.scratch) };
        text.bytes.clear();
        let result = work(cx, &mut text);
        if result.is_err() {
            // Text is paid for when it reaches the heap, and this never will.
            cx.charge(text.bytes.len() as u64 / 8);
        }
        if text.bytes.capacity() <= KEPT_SCRATCH {
            cx.scratch = text.bytes;
        }
        result
    }

    /// Appends bytes whose length the cart controls.
    #[inline]
    pub fn push(&mut self, bytes: &[u8]) -> Result<()> {
        self.make_room(bytes.len())?;
        match bytes {
            [] => {}
            [byte] => self.bytes.push(*byte),
            _ => self.bytes.extend_from_slice(bytes),
        }
        Ok(())
    }

    /// Appends a string or a number, or says that the value is neither.
    #[inline]
    pub fn push_value(&mut self, cx: &mut Context, value: Value) -> Result<bool> {
        match (value.as_str(), value.as_number()) {
            (Some(string), _) => self.push(cx.bytes(string))?,
            (_, Some(number)) => cx.write_number(number, &mut self.bytes),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Appends `count` copies of a byte.
    pub fn fill(&mut self, byte: u8, count: usize) -> Result<()> {
        self.make_room(count)?;
        self.bytes.resize(self.bytes.len() + count, byte);
        Ok(())
    }

    #[inline]
    fn make_room(&self, more: usize) -> Result<()> {
        if self.bytes.len() + more > MAX_STRING { Err(Error::memory()) } else { Ok(()) }
    }

    /// Whether this step has done enough, given the cycles that it spent on other things than copying.
    #[inline]
    pub fn fills_step(&self, spent: u64) -> bool {
        spent + self.bytes.len() as u64 / 16 >= QUANTUM
    }

    /// Moves this step's text to the heap, after `earlier` (nil or a buffer), and gives the next step's `earlier`.
    pub fn park(&mut self, cx: &mut Context, earlier: Value) -> Result<Value> {
        let parked = match earlier.as_buffer() {
            _ if self.bytes.is_empty() => earlier,
            Some(buffer) => cx.append(buffer, &self.bytes)?.into(),
            None => cx.new_buffer(&self.bytes)?.into(),
        };
        self.bytes.clear();
        Ok(parked)
    }

    /// Makes the string of `earlier` and this step's text.
    #[inline]
    pub fn finish(&mut self, cx: &mut Context, earlier: Value) -> Result<Str> {
        let Some(buffer) = earlier.as_buffer() else { return cx.new_string(&self.bytes) };
        let buffer = cx.append(buffer, &self.bytes)?;
        cx.finish(buffer)
    }
}

/// Reads back an integer that an earlier step left in a slot.
#[inline]
pub(super) fn kept_integer(value: Value) -> i64 {
    value.as_int().expect("an earlier step stored an integer")
}

/// Reads back a position or count that an earlier step left in a slot.
#[inline]
pub(super) fn kept_size(value: Value) -> usize {
    kept_integer(value) as usize
}

/// Reads back a string that an earlier step left in a slot.
#[inline]
pub(super) fn kept_string(value: Value) -> Str {
    value.as_str().expect("an earlier step stored a string")
}

/// A position or count as a Lua integer.
#[inline]
pub(super) fn size_value(size: usize) -> Value {
    Value::from(size as i64)
}
