//! Walks the calls in progress, on the stack or in a suspended coroutine.

use super::{Link, Return};
use crate::value::Tag;
use crate::{Context, Slot, Value};

/// One call in progress.
#[derive(Clone, Copy)]
pub struct Activation {
    /// Not a function if the call failed before it began.
    pub function: Value,
    /// The instruction that it has reached, if it is a Lua function.
    pub pc: Option<usize>,
    /// The address of the frame that holds its registers.
    pub base: usize,
    /// The address of its first frame.
    pub origin: usize,
    pub link: Link,
}

impl Activation {
    /// The address of its caller's frame.
    pub fn caller(&self) -> usize {
        self.origin - self.link.distance()
    }
}

/// The calls from the one at `base`, which has reached `pc`, outwards. `word` reads the stack that they are in.
pub fn walk(word: impl Fn(usize) -> u64, base: usize, pc: usize) -> impl Iterator<Item = Activation> {
    let mut place = Some((base, pc));
    std::iter::from_fn(move || {
        let (base, pc) = place?;
        let function = Slot([word(base), word(base + 1)]).get();
        let first = Link(word(base));
        let origin = if first.is(Return::Vararg) { base - first.distance() } else { base };
        let link = Link(word(origin));
        place = origin.checked_sub(link.distance()).filter(|_| !link.is(Return::Host)).map(|base| (base, link.pc()));
        Some(Activation { function, pc: (function.tag == Tag::CLOSURE).then_some(pc), base, origin, link })
    })
}

impl<'v> Context<'v> {
    /// The calls on the stack from the one at `base` outwards, through every coroutine.
    pub(crate) fn frames_from(&self, base: usize) -> impl Iterator<Item = Activation> + use<'v> {
        let words = self.env.stack.words();
        walk(|address| words[address].get(), base, self.core.thread.pc)
    }

    /// The calls in progress, innermost first.
    pub(crate) fn frames(&self) -> impl Iterator<Item = Activation> + use<'v> {
        self.frames_from(self.core.thread.base).take(if self.core.thread.next == super::Next::Idle {
            0
        } else {
            usize::MAX
        })
    }
}
