//! Entering and leaving functions. Nothing here recurses: a call is a frame, and a return says what runs next.

use super::operate::MAX_CHAIN;
use super::{Core, Link, Next, Return, Status};
use crate::error::Cause;
use crate::native::{Action, Native};
use crate::opcode::{Count, Op, Reg};
use crate::value::Tag;
use crate::{Context, Error, Flow, Host, Name, Reach, Result, Value};

/// What a call costs that an instruction makes on the side, such as to a metamethod.
pub const CALL_COST: u64 = 4;
/// Fewer values than this move at no extra cost.
pub const FREE_VALUES: usize = 8;

impl Return {
    /// For a call instruction that wants `results`.
    pub(super) fn wanting(results: Count) -> Self {
        if matches!(results, Count::Fixed(0 | 1)) { Self::One } else { Self::Many }
    }
}

impl Context<'_> {
    /// Calls the function at the stack address `slot` with the values above it.
    #[inline(always)]
    pub(crate) fn call_at(&mut self, slot: usize, kind: Return, pc: usize) -> Flow {
        self.env.stack.set_link(slot, Link::new(kind, slot - self.core.thread.base, pc));
        Action::Call(slot).into()
    }

    #[inline(always)]
    pub(crate) fn push_call<const N: usize>(
        &mut self,
        function: Value,
        arguments: [Value; N],
        kind: Return,
        pc: usize,
    ) -> Flow {
        let slot = self.core.thread.top;
        self.push(function);
        arguments.into_iter().for_each(|argument| self.push(argument));
        self.call_at(slot, kind, pc)
    }

    /// The arguments of a call instruction are its last live registers.
    pub(super) fn call_register(&mut self, base: Reg, results: Count) -> Flow {
        self.call_at(self.address_of(base), Return::wanting(results), self.core.thread.pc)
    }

    /// A native runs as in a plain call, so that its errors name the line; the Return that follows passes on its results.
    pub(super) fn tail_call(&mut self, callee: Reg) -> Result<Flow> {
        let (stack, slot) = (&self.env.stack, self.address_of(callee));
        let origin = stack.origin(self.core.thread.base);
        let plain_call = self.call_register(callee, Count::Open);
        self.core.thread.base = slot;
        if self.callable()?.tag != Tag::CLOSURE {
            return Ok(plain_call);
        }
        let (link, count) = (stack.link(origin), self.count());
        self.charge(count as u64 / 8);
        if self.core.profiling {
            self.core.profile.leave(self.core.heap.cycles());
        }
        stack.copy(slot, origin, 1 + count);
        stack.set_link(origin, link.after_tail_call());
        self.core.thread.top = origin + 2 + 2 * count;
        Ok(Action::Call(origin).into())
    }

    /// The function of the frame being entered, after following any `__call`.
    #[inline(always)]
    fn callable(&mut self) -> Result<Value> {
        let function = self.env.stack.get(self.core.thread.base);
        if function.is_function() { Ok(function) } else { self.follow_call_chain(function) }
    }

    #[inline(never)]
    fn follow_call_chain(&mut self, mut callee: Value) -> Result<Value> {
        let (stack, base) = (&self.env.stack, self.core.thread.base);
        for _ in 0..MAX_CHAIN {
            let handler = self.metamethod(callee, Name::CALL);
            if handler.is_nil() {
                return Err(self.call_error(callee));
            }
            let count = self.count();
            self.charge(CALL_COST + count as u64 / 8);
            stack.copy(base, base + 2, 1 + count);
            stack.replace_function(base, handler);
            self.core.thread.top += 2;
            if handler.is_function() {
                return Ok(handler);
            }
            callee = handler;
        }
        Err(Error::new("'__call' chain too long; possibly a loop"))
    }

    /// Enters the function at `slot`. Its link is set, and its arguments reach up to the thread's `top`.
    #[inline(always)]
    pub(super) fn enter(&mut self, slot: usize, host: &mut dyn Host) -> Result<Flow> {
        self.core.thread.base = slot;
        if self.core.thread.top > self.core.thread.stack_limit() {
            return Err(self.overflow());
        }
        let function = self.callable()?;
        if let Some(native) = self.env.natives.of(function, self) {
            let is_peripheral = native.reach == Reach::Peripheral;
            return Ok(if is_peripheral { self.call_peripheral(native, host) } else { native.start(self, host) });
        }
        let (closure, arguments) = (*self.closure(function.address()), self.count());
        self.charge(closure.adjustment_cost(arguments));
        self.core.thread.base = self.env.stack.open_frame(slot, arguments, closure.params(), closure.is_vararg());
        if self.core.profiling {
            let Core { heap, profile, .. } = &mut *self.core;
            profile.enter_lua(closure.entry, 1, heap.cycles(), &heap.state.units);
        }
        self.go_to(closure.entry as usize)
    }

    #[cold]
    fn overflow(&mut self) -> Error {
        // The call never began, so it is no frame of any function.
        self.env.stack.replace_function(self.core.thread.base, Value::NIL);
        self.set_count(0);
        let thread = &mut self.core.thread;
        if thread.overflow.is_some() {
            return Cause::Unhandleable.into();
        }
        thread.overflow = Some(thread.base);
        Error::new("stack overflow")
    }

    #[inline(always)]
    fn call_peripheral(&mut self, native: &'static Native, host: &mut dyn Host) -> Flow {
        host.before_call(native, self);
        if !self.core.profiling {
            return native.start(self, host);
        }
        let number = self.env.natives.number(self.env.stack.get(self.core.thread.base), self);
        self.core.profile.enter_native(number.unwrap_or(0), native, self.core.heap.cycles());
        let flow = native.start(self, host);
        self.core.profile.leave(self.core.heap.cycles());
        flow
    }

    pub(super) fn resume_native(&mut self, stage: u32) -> Result<Flow> {
        let native = self.env.natives.of(self.env.stack.get(self.core.thread.base), self);
        let resume = native.and_then(|native| native.resume);
        resume.ok_or_else(|| Error::new("this function cannot be resumed"))?(self, stage)
    }

    /// Returns the top `count` values from the running native. Most go to a call that takes one value as it is.
    #[inline(always)]
    pub(super) fn leave_native(&mut self, count: usize) -> Flow {
        let (stack, thread) = (&self.env.stack, &mut self.core.thread);
        let (base, first) = (thread.base, thread.top - 2 * count);
        let link = stack.link(base);
        if !link.is(Return::One) || count >= FREE_VALUES {
            return self.attempt(|cx| cx.leave(first, count));
        }
        stack.set(base, if count == 0 { Value::NIL } else { stack.get(first) });
        (thread.base, thread.top) = (base - link.distance(), base + 2 * count);
        (thread.pc, thread.next) = (link.pc() + 1, Next::Instruction);
        Flow::DONE
    }

    /// Returns the `count` values at the stack address `first` from the running function.
    pub(super) fn leave(&mut self, first: usize, count: usize) -> Result<Flow> {
        let (stack, base) = (&self.env.stack, self.core.thread.base);
        self.charge(count as u64 / 8);
        let is_lua = stack.get(base).tag == Tag::CLOSURE;
        if self.core.profiling && is_lua {
            self.core.profile.leave(self.core.heap.cycles());
        }
        let origin = stack.origin(base);
        let (link, thread) = (stack.link(origin), &mut self.core.thread);
        stack.set(origin, Value::NIL);
        stack.copy(first, origin, count);
        (thread.base, thread.top, thread.pc) = (origin - link.distance(), origin + 2 * count, link.pc());
        match link.kind() {
            Return::One => return self.go_on(),
            Return::Many => {
                if let Op::Call { results: Count::Fixed(wanted), .. } | Op::IterCall { count: wanted, .. } =
                    self.env.sites[link.pc()].op
                {
                    stack.clear(thread.top, origin + 2 * usize::from(wanted));
                }
                return self.go_on();
            }
            Return::Store | Return::Finish => {
                thread.top = origin;
                return self.finish(stack.get(origin));
            }
            Return::Retry | Return::Vararg => {
                thread.top = origin;
                return self.go_to(link.pc());
            }
            Return::Handler => return self.catch_handled(stack.get(origin)),
            Return::Fatal => {
                thread.top = origin + 2;
                return Ok(Action::Fail.into());
            }
            Return::Host => {
                thread.next = Next::Idle;
                return Ok(Flow::DONE);
            }
            Return::NativeOne => thread.top = origin + 2,
            Return::Coroutine => self.leave_coroutine(Status::Dead),
            Return::Yieldable | Return::Protected | Return::Handled | Return::Guarded => {}
        }
        Ok((if is_lua { Action::Resume } else { Action::Proceed })(link.pc() as u32).into())
    }
}
