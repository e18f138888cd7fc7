//! Raising and catching errors, and closing `<close>` variables.

use super::call::CALL_COST;
use super::{Activation, Link, Return, Status};
use crate::error::Cause;
use crate::native::Action;
use crate::opcode::Reg;
use crate::value::Tag;
use crate::{Context, Error, Flow, Name, Result, Value};

/// How many times a message handler may fail and be called for its own error.
const MAX_HANDLERS: usize = 200;

/// What is "caught" when a coroutine is closed without an error. It reads as nil.
pub const NO_ERROR: Value = Value { tag: Tag::NIL, bits: 1 };

fn catches(frame: &Activation) -> bool {
    use Return::*;
    matches!(frame.link.kind(), Protected | Handled | Guarded | Coroutine | Fatal | Host)
}

impl Context<'_> {
    /// The outermost call that an error raised now would end, and how many message handlers are running inside it.
    fn doomed_call(&mut self) -> (Activation, usize) {
        let mut handlers = 0;
        let passed = self
            .frames_from(self.core.thread.base)
            .inspect(|frame| handlers += usize::from(frame.link.is(Return::Handler)));
        let (depth, frame) = passed.enumerate().find(|(_, frame)| catches(frame)).expect("the host is the last caller");
        self.charge(2 + depth as u64);
        (frame, handlers)
    }

    #[cold]
    pub(super) fn raise(&mut self, error: Error) -> Result<Flow> {
        let handleable = !matches!(*error.0, Cause::Memory | Cause::Unhandleable);
        let mut value = self.error_value(error);
        let (doomed, handlers) = self.doomed_call();
        let pc = self.core.thread.pc;
        match doomed.link.kind() {
            Return::Handled if handleable && handlers <= MAX_HANDLERS => {
                if handlers == MAX_HANDLERS {
                    value = self.intern(b"C stack overflow").unwrap_or(Name::NO_MEMORY).into();
                }
                Ok(self.push_call(self.env.stack.get(doomed.caller() + 2), [value], Return::Handler, pc))
            }
            Return::Handled if handleable => Err(Cause::Unhandleable.into()),
            Return::Host if !self.metamethod(value, Name::TOSTRING).is_nil() => {
                Ok(self.push_call(self.metamethod(value, Name::TOSTRING), [value], Return::Fatal, pc))
            }
            Return::Host | Return::Fatal => {
                self.push(value);
                Ok(Action::Fail.into())
            }
            _ => self.catch(doomed, value),
        }
    }

    /// Goes on with an error whose message handler has returned `value`.
    pub(super) fn catch_handled(&mut self, value: Value) -> Result<Flow> {
        let (doomed, _) = self.doomed_call();
        self.catch(doomed, value)
    }

    /// Ends the call `doomed` and all inside it with `error`.
    fn catch(&mut self, doomed: Activation, error: Value) -> Result<Flow> {
        let thread = &mut self.core.thread;
        thread.overflow.take_if(|call| *call >= doomed.origin);
        // Running out of memory can end a native between its steps.
        thread.finalizer.take_if(|frame| *frame >= doomed.origin);
        while self.core.thread.resumers.last().is_some_and(|&frame| frame >= doomed.origin) {
            self.leave_coroutine(Status::Dead);
        }
        self.exit_frames(doomed.origin);
        if doomed.link.is(Return::Coroutine) {
            return self.fail_coroutine(error, doomed.link.pc() as u32 + 1);
        }
        self.unwind(doomed.origin, doomed.link, error)
    }

    /// Closes the next variable that the dead call at `origin` left open, or else gives `error` to its caller.
    pub(crate) fn unwind(&mut self, origin: usize, link: Link, error: Value) -> Result<Flow> {
        let (stack, catcher) = (&self.env.stack, origin - link.distance());
        let Some(variable) = self.core.thread.closing.pop_if(|variable| *variable > catcher) else {
            stack.set(origin, error);
            (self.core.thread.base, self.core.thread.top) = (catcher, origin + 2);
            return Ok(Flow::proceed(link.pc() as u32 + 1));
        };
        // A native frame above the variable stands in for the dead call. It catches what `__close` raises, and
        // comes back here.
        let (value, base) = (self.unboxed(stack.get(variable)), variable + 2);
        (self.core.thread.base, self.core.thread.top) = (base, base);
        for slot in [self.env.natives.unwind, stack.get(catcher + 2), error] {
            self.push(slot);
        }
        stack.set_link(base, Link::new(link.kind(), base - catcher, link.pc()));
        self.charge(CALL_COST + 1);
        let shown = if error.is_nil() { Value::NIL } else { error };
        Ok(self.push_call(self.metamethod(value, Name::CLOSE), [value, shown], link.kind(), 0))
    }

    fn unboxed(&self, value: Value) -> Value {
        if value.tag == Tag::BOX { self.boxed(value.address()) } else { value }
    }

    pub(super) fn mark_close(&mut self, reg: Reg) -> Result<()> {
        let value = self.unboxed(self.reg(reg));
        if !value.is_truthy() {
            return Ok(());
        }
        if self.metamethod(value, Name::CLOSE).is_nil() {
            return Err(Error::new(format!("variable '{}' got a non-closable value", self.local_name(reg))));
        }
        let address = self.address_of(reg);
        self.core.thread.closing.push(address);
        Ok(())
    }

    pub(super) fn close(&mut self, from: Reg) -> Result<Flow> {
        let from = self.address_of(from);
        let Some(variable) = self.core.thread.closing.pop_if(|variable| *variable >= from) else { return self.go_on() };
        let value = self.unboxed(self.env.stack.get(variable));
        self.charge(CALL_COST);
        Ok(self.push_call(self.metamethod(value, Name::CLOSE), [value, Value::NIL], Return::Retry, self.core.thread.pc))
    }
}
