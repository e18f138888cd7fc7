//! Coroutines. One runs on the stack, above the native that resumed it, and its frames are copied to the heap while
//! it is suspended. Frames hold only distances and no local is shared except through a box, so they can move.

use super::frames::walk;
use super::{Activation, Link, NO_ERROR, Return};
use crate::heap::{HEADER_WORDS, Root};
use crate::native::Action;
use crate::value::Tag;
use crate::{Context, Error, Flow, Heap, Result, Slot, Thread, Value};

/// From a resuming native's frame to the coroutine's first: the native and the coroutine lie between.
const BOTTOM: usize = 4;
/// How many coroutines may be resuming or closing each other.
const MAX_NESTING: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// Not started: its body is a function.
    Fresh,
    Suspended,
    /// On the stack.
    Active,
    Dead,
    /// Dead, with its frames and its error kept until it is closed.
    Failed,
}

// The members of a coroutine.
/// Its function, or the list that holds its frames followed by the offsets of its `<close>` variables.
const BODY: usize = 0;
/// A [`Saved`].
const SAVED: usize = 1;
const ERROR: usize = 2;

/// Where things are among the saved frames.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Saved {
    /// Makes the collector read this slot as an integer.
    tag: u8,
    unused: [u8; 3],
    pc: u32,
    words: u32,
    base: u32,
}

impl Heap {
    pub(crate) fn new_thread(&mut self, body: Value, status: Status) -> Result<Value> {
        let thread = self.new_members(Tag::THREAD, 3, status as u32)?;
        self.set_member(thread.address(), BODY, body);
        Ok(thread)
    }

    #[inline(always)]
    pub(crate) fn status(&self, thread: Thread) -> Status {
        use Status::*;
        [Fresh, Suspended, Active, Dead, Failed][self.header(thread.0 as usize).extra as usize]
    }

    #[inline(always)]
    pub(super) fn set_status(&mut self, thread: Value, status: Status) {
        self.header_mut(thread.address()).extra = status as u32;
    }

    #[inline(always)]
    fn saved(&mut self, thread: usize) -> &mut Saved {
        self.words.at_mut(thread + HEADER_WORDS + 2 * SAVED)
    }
}

impl Context<'_> {
    /// The coroutine that is running.
    #[inline(always)]
    pub(crate) fn running(&self) -> Value {
        self.core.thread.resumers.last().map_or(self.root(Root::MainThread), |&frame| self.env.stack.get(frame + 2))
    }

    /// Why `thread` cannot be resumed now.
    #[inline(always)]
    pub(crate) fn refusal(&self, thread: Thread) -> Option<&'static str> {
        match self.status(thread) {
            Status::Active => Some("cannot resume non-suspended coroutine"),
            Status::Dead | Status::Failed => Some("cannot resume dead coroutine"),
            _ => (self.core.thread.resumers.len() >= MAX_NESTING).then_some("C stack overflow"),
        }
    }

    #[inline]
    pub(crate) fn is_yieldable(&self) -> bool {
        use Return::*;
        let mut base = self.core.thread.base;
        loop {
            let link = self.env.stack.link(base);
            match link.kind() {
                Coroutine => return true,
                NativeOne | Guarded | Handler | Fatal | Host => return false,
                _ => base -= link.distance(),
            }
        }
    }

    /// Runs `thread`, which is fresh or suspended, with the slots from `first` on. The native goes on at `stage` with
    /// the coroutine in its first slot, followed by what it yielded or returned; or at `stage + 1` with its error.
    pub(crate) fn resume(&mut self, thread: Thread, first: usize, stage: u32) -> Result<Flow> {
        let (stack, base, address) = (&self.env.stack, self.core.thread.base, thread.0 as usize);
        let (bottom, count, fresh) = (base + BOTTOM, self.count() - first, self.status(thread) == Status::Fresh);
        let words = if fresh { 2 } else { self.saved(address).words as usize };
        self.reserve(words / 2 + 1)?;
        stack.copy(self.slot_address(first), bottom + words, count);
        self.core.thread.top = bottom + words + 2 * count;
        self.enter_coroutine(thread);
        if fresh {
            stack.set(bottom, self.member(address, BODY));
            self.set_member(address, BODY, Value::NIL);
            return Ok(self.call_at(bottom, Return::Coroutine, stage as usize));
        }
        self.core.thread.base = bottom + self.restore_frames(address, bottom);
        stack.set_link(bottom, Link::new(Return::Coroutine, BOTTOM, stage as usize));
        if self.core.profiling {
            self.reenter_frames(bottom);
        }
        // The innermost frame is that of `yield`, which now returns.
        Ok(Flow::results(count))
    }

    /// Suspends the running coroutine, and gives the running native's slots to its resumer.
    pub(crate) fn suspend(&mut self) -> Result<Flow> {
        let resumer = *self
            .core
            .thread
            .resumers
            .last()
            .ok_or_else(|| Error::plain("attempt to yield from outside a coroutine"))?;
        if !self.is_yieldable() {
            return Err(Error::plain("attempt to yield across a C-call boundary"));
        }
        let (stack, bottom, first, count) = (&self.env.stack, resumer + BOTTOM, self.slot_address(0), self.count());
        let stage = stack.link(bottom).pc() as u32;
        let is_called_from_lua = matches!(stack.link(self.core.thread.base).kind(), Return::One | Return::Many);
        self.save_frames(resumer, first)?;
        self.exit_frames(bottom);
        self.charge(count as u64 / 8);
        stack.copy(first, bottom, count);
        (self.core.thread.base, self.core.thread.top) = (resumer, bottom + 2 * count);
        self.leave_coroutine(Status::Suspended);
        // A coroutine that yields straight away may have run no instruction.
        Ok((if is_called_from_lua { Action::Resume } else { Action::Proceed })(stage).into())
    }

    /// Ends the running coroutine with `error`. Its frames are kept for `debug.traceback` and `coroutine.close`.
    pub(super) fn fail_coroutine(&mut self, error: Value, stage: u32) -> Result<Flow> {
        let (resumer, thread) = (self.core.thread.resumers.last().copied().unwrap_or(0), self.running());
        let status = self.save_frames(resumer, self.core.thread.top).map_or(Status::Dead, |()| Status::Failed);
        self.set_member(thread.address(), ERROR, error);
        self.core.thread.closing.retain(|&variable| variable < resumer);
        (self.core.thread.base, self.core.thread.top) = (resumer, resumer + BOTTOM);
        self.push(error);
        self.leave_coroutine(status);
        Ok(Flow::proceed(stage))
    }

    /// Closes the variables of `thread`, which is suspended or failed. The native goes on at `stage + 1`, where it
    /// must call [`finish_closing`](Self::finish_closing).
    pub(crate) fn close_coroutine(&mut self, thread: Thread, stage: u32) -> Result<Flow> {
        let (address, bottom) = (thread.0 as usize, self.core.thread.base + BOTTOM);
        let error = if self.status(thread) == Status::Failed { self.member(address, ERROR) } else { NO_ERROR };
        let words = self.saved(address).words as usize;
        self.reserve(words / 2)?;
        if self.core.thread.resumers.len() > MAX_NESTING {
            return Err(Error::plain("C stack overflow"));
        }
        self.enter_coroutine(thread);
        self.restore_frames(address, bottom);
        self.set_member(address, BODY, Value::NIL);
        self.set_member(address, ERROR, Value::NIL);
        self.unwind(bottom, Link::new(Return::Guarded, BOTTOM, stage as usize), error)
    }

    /// The error that the coroutine just closed had, or that closing it raised.
    pub(crate) fn finish_closing(&mut self) -> Option<Value> {
        self.leave_coroutine(Status::Dead);
        Some(self.pop()).filter(|error| !(error.is_nil() && error.bits == NO_ERROR.bits))
    }

    /// Makes a coroutine that never ran dead.
    pub(crate) fn discard(&mut self, thread: Thread) {
        self.set_status(thread.into(), Status::Dead);
    }

    #[inline(always)]
    fn enter_coroutine(&mut self, thread: Thread) {
        self.set_slot(0, thread.into());
        self.set_status(thread.into(), Status::Active);
        self.core.thread.resumers.push(self.core.thread.base);
    }

    #[inline(always)]
    pub(super) fn leave_coroutine(&mut self, status: Status) {
        let thread = self.running();
        self.set_status(thread, status);
        self.core.thread.resumers.pop();
    }

    /// Copies the running coroutine's frames, up to `top`, to the heap.
    #[inline(always)]
    fn save_frames(&mut self, resumer: usize, top: usize) -> Result<()> {
        let (thread, bottom) = (self.running().address(), resumer + BOTTOM);
        let outer_variables = self.core.thread.closing.partition_point(|&variable| variable < bottom);
        let (words, variables) = (top - bottom, self.core.thread.closing.len() - outer_variables);
        let (mut list, needed) = (self.member(thread, BODY), words / 2 + variables + 1);
        if list.tag != Tag::LIST || (self.header(list.address()).size as usize) < needed {
            list = self.new_members(Tag::LIST, needed + needed / 4, 0)?;
            self.set_member(thread, BODY, list);
        }
        let super::Core { heap, thread: registers, .. } = &mut *self.core;
        let saved = heap.words.run_mut::<u64>(list.address() + HEADER_WORDS, words);
        saved.iter_mut().zip(&self.env.stack.words()[bottom..top]).for_each(|(saved, word)| *saved = word.get());
        for (index, variable) in registers.closing.drain(outer_variables..).enumerate() {
            heap.set_member(list.address(), words / 2 + index, ((variable - bottom) as i64).into());
        }
        let (pc, base) = (registers.pc as u32, (registers.base - bottom) as u32);
        *heap.saved(thread) = Saved { tag: Tag::INT.0, unused: [0; 3], pc, words: words as u32, base };
        heap.charge(words as u64 / 8);
        Ok(())
    }

    /// Moves the saved frames of `thread` to `bottom`, and gives the offset of the innermost.
    #[inline(always)]
    fn restore_frames(&mut self, thread: usize, bottom: usize) -> usize {
        let (Saved { words, base, .. }, list) = (*self.saved(thread), self.member(thread, BODY).address());
        let super::Core { heap, thread: registers, .. } = &mut *self.core;
        let saved = heap.words.run_mut::<u64>(list + HEADER_WORDS, words as usize);
        saved
            .iter_mut()
            .zip(&self.env.stack.words()[bottom..])
            .for_each(|(saved, word)| word.set(std::mem::take(saved)));
        for index in words as usize / 2.. {
            let slot = heap.words.at_mut::<Slot>(list + HEADER_WORDS + 2 * index);
            let Some(offset) = std::mem::replace(slot, Value::NIL.into()).get().as_int() else { break };
            registers.closing.push(bottom + offset as usize);
        }
        heap.charge(u64::from(words) / 8);
        base as usize
    }

    /// The calls in progress in `thread` alone, innermost first.
    pub(crate) fn frames_of(&self, thread: Thread) -> impl Iterator<Item = Activation> {
        let unwind = self.env.natives.unwind;
        self.all_frames_of(thread).filter(move |frame| !self.raw_equal(frame.function, unwind))
    }

    fn all_frames_of(&self, thread: Thread) -> Box<dyn Iterator<Item = Activation> + '_> {
        let address = thread.0 as usize;
        match self.status(thread) {
            Status::Fresh | Status::Dead => Box::new(std::iter::empty()),
            Status::Suspended | Status::Failed => {
                let saved = self.words.at::<Saved>(address + HEADER_WORDS + 2 * SAVED);
                let words =
                    self.words.run::<u64>(self.member(address, BODY).address() + HEADER_WORDS, saved.words as usize);
                Box::new(walk(|offset| words[offset], saved.base as usize, saved.pc as usize))
            }
            Status::Active => {
                let resumers = &self.core.thread.resumers;
                let own = resumers.iter().rposition(|&frame| self.env.stack.get(frame + 2).address() == address);
                let floor = own.map_or(0, |own| resumers[own] + BOTTOM);
                let inner = resumers.get(own.map_or(0, |own| own + 1)).copied();
                Box::new(
                    self.frames_from(inner.unwrap_or(self.core.thread.base))
                        .take_while(move |frame| frame.origin >= floor),
                )
            }
        }
    }
}
