//! What a handler works with.

use super::{Exit, Handler, Input, Instr, Register, Source, stop};
use crate::exec::stack::Window;
use crate::exec::{Core, Env};
use crate::value::Tag;
use crate::{Heap, Value};
use std::marker::PhantomData;

/// How a handler goes on to the instruction after its own.
pub trait Then: Sized {
    /// The instructions that it needs beyond that one.
    const LOOKS_AHEAD: usize;

    /// `result` is what the handler has stored in its register `a`, if anything.
    fn go_on(cpu: Cpu<Self>, result: Value) -> Exit;
}

/// Through that instruction's own handler.
pub struct Dispatch;

impl Then for Dispatch {
    const LOOKS_AHEAD: usize = 0;

    #[inline(always)]
    fn go_on(cpu: Cpu<Self>, _: Value) -> Exit {
        cpu.following.run.get()(cpu.core, cpu.env, cpu.regs, &cpu.code[1..])
    }
}

/// A handler's arguments, with the operations that make it read as its instruction's meaning.
pub struct Cpu<'c, 'a, T = Dispatch> {
    pub core: &'c mut Core,
    pub env: &'a Env,
    pub regs: &'a Window,
    pub code: &'a [Instr],
    pub ins: &'a Instr,
    pub following: &'a Instr,
    /// The field whose register has just been given `previous`, so that it need not be read. It is a constant once the
    /// handler is inlined.
    pub forwarded: Option<Input>,
    pub previous: Value,
    pub then: PhantomData<T>,
}

impl<'a, T: Then> Cpu<'_, 'a, T> {
    #[inline(always)]
    pub fn heap(&mut self) -> &mut Heap {
        &mut self.core.heap
    }

    #[inline(always)]
    pub fn tag(&self, offset: impl Into<usize>) -> Tag {
        Tag(self.regs[offset.into()].get() as u8)
    }

    #[inline(always)]
    pub fn bits(&self, offset: impl Into<usize>) -> u64 {
        self.regs[offset.into() + 1].get()
    }

    #[inline(always)]
    pub fn get(&self, offset: impl Into<usize> + Copy) -> Value {
        Value { tag: self.tag(offset), bits: self.bits(offset) }
    }

    #[inline(always)]
    pub fn is_forwarded(&self, input: Input) -> bool {
        matches!(self.forwarded, Some(forwarded) if forwarded as u8 == input as u8)
    }

    /// The value of the register in a field of the instruction.
    #[inline(always)]
    pub fn input(&self, input: Input) -> Value {
        Register::read(self, input)
    }

    #[inline(always)]
    pub fn set(&self, offset: impl Into<usize> + Copy, value: Value) {
        value.store([&self.regs[offset.into()], &self.regs[offset.into() + 1]]);
    }

    /// The offset of the register `count` after register `a`.
    #[inline(always)]
    pub fn after_a(&self, count: u8) -> usize {
        usize::from(self.ins.a) + 2 * usize::from(count)
    }

    #[inline(always)]
    pub fn pc(&self) -> usize {
        self.env.code.len() - self.code.len()
    }

    #[inline(always)]
    pub fn base(&self) -> usize {
        self.env.stack.base_of(self.regs)
    }

    /// The box of an upvalue of the running function.
    #[inline(always)]
    pub fn upvalue(&self, index: u16) -> usize {
        self.core.heap.upvalue(self.bits(0u16) as usize, index.into())
    }

    /// Goes on with the next instruction.
    #[inline(always)]
    pub fn next(self) -> Exit {
        T::go_on(self, Value::NIL)
    }

    /// Stores the result in register `a`, and goes on.
    #[inline(always)]
    pub fn result(self, value: impl Into<Value>) -> Exit {
        let value = value.into();
        self.set(self.ins.a, value);
        T::go_on(self, value)
    }

    /// Leaves this instruction to the generic step.
    #[inline(always)]
    pub fn slow(self) -> Exit {
        let pc = self.pc();
        stop(self.core, self.env, self.regs, pc, Exit::Slow)
    }

    #[inline(always)]
    pub fn pass_to(self, tier: Handler) -> Exit {
        std::hint::cold_path();
        tier(self.core, self.env, self.regs, self.code)
    }

    /// Runs `work`, which may charge cycles on top of the instruction's own, and tells the profile of those.
    #[inline(always)]
    pub fn metered<R>(&mut self, work: impl FnOnce(&mut Heap) -> R) -> R {
        self.metered_core(|core| work(&mut core.heap))
    }

    #[inline(always)]
    pub fn metered_core<R>(&mut self, work: impl FnOnce(&mut Core) -> R) -> R {
        if !self.core.profiling {
            return work(self.core);
        }
        let (before, pc) = (self.core.heap.cycles(), self.pc());
        let outcome = work(self.core);
        self.core.profile.add_extra(pc, self.core.heap.cycles() - before);
        outcome
    }

    /// Goes on after [`metered`](Self::metered) work, unless that used up the fuel or made a collection due.
    #[inline(always)]
    pub fn next_if_fuel(self) -> Exit {
        if self.core.heap.fuel < 0 {
            let pc = self.pc() + 1;
            return stop(self.core, self.env, self.regs, pc, Exit::Fuel);
        }
        self.next()
    }

    /// Pays `cycles` and goes on at `pc`, with the registers `regs`.
    #[inline(always)]
    pub fn go(self, regs: &'a Window, pc: usize, cycles: i64) -> Exit {
        self.core.heap.fuel -= cycles;
        match self.env.code.get(pc..) {
            Some(code @ [ins, ..]) if self.core.heap.fuel >= 0 => ins.run.get()(self.core, self.env, regs, code),
            _ => stop(self.core, self.env, regs, pc, Exit::Fuel),
        }
    }

    /// Tells the profile that control goes from this instruction to `pc`.
    #[inline(always)]
    pub fn count_edge(&mut self, pc: usize) {
        let from = self.pc() + 1;
        self.core.profile.depart(from);
        self.core.profile.arrive(pc);
    }

    /// Takes this instruction's jump: to `x`, for `y` cycles.
    #[inline(always)]
    pub fn jump(self) -> Exit {
        #[inline(always)]
        fn take(cpu: Cpu<impl Then>) -> Exit {
            let (regs, ins) = (cpu.regs, cpu.ins);
            cpu.go(regs, ins.x.get() as usize, (ins.y.get() as i32).into())
        }
        #[inline(always)]
        fn count_and_take(mut cpu: Cpu) -> Exit {
            cpu.count_edge(cpu.ins.x.get() as usize);
            take(cpu)
        }
        if self.core.profiling {
            return defer!(self, count_and_take);
        }
        take(self)
    }

    #[inline(always)]
    pub fn jump_if(self, condition: bool) -> Exit {
        if condition { self.jump() } else { self.next() }
    }
}
