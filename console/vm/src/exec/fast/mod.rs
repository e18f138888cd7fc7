//! The fast handlers: one function for each common form of an instruction, each ending in a call to the next.
//!
//! A handler has up to three tiers: a few machine instructions for the usual case; a function out of line for a cache
//! miss or a rarer case; and [`Cpu::slow`], which leaves the instruction to the generic step with nothing changed.
//!
//! While they run, the heap's fuel is too high by the `before` of the instruction that is running.

// These are macros because they must call a handler's body by name: one that is passed as a value may not be
// inlined, and then its call to the next handler is no jump.

/// Runs `$body` on the first instruction of `$code`.
macro_rules! enter {
    ($core:expr, $env:expr, $regs:expr, $code:expr, $body:path $(, $argument:expr)?) => {{
        let (core, env, regs, code) = ($core, $env, $regs, $code);
        match code {
            [ins, following, ..] => $body($crate::exec::fast::Cpu { core, env, regs, code, ins, following } $(, $argument)?),
            _ => $crate::exec::fast::stop(core, env, regs, env.code.len() - code.len(), $crate::exec::fast::Exit::Slow),
        }
    }};
}

/// The [`Handler`] that runs `$body`, a function of a [`Cpu`].
macro_rules! handler {
    ($body:path) => {
        (|core, env, regs, code| enter!(core, env, regs, code, $body)) as $crate::exec::fast::Handler
    };
}

/// Goes on in `$tier`, out of line, which keeps the registers that it needs out of the fast path.
macro_rules! defer {
    ($cpu:expr, $tier:path) => {
        $cpu.pass_to(
            #[inline(never)]
            |core, env, regs, code| enter!(core, env, regs, code, $tier),
        )
    };
}

/// Runs `$body` on the next instruction, without a dispatch.
macro_rules! then {
    ($cpu:expr, $body:path $(, $argument:expr)?) => {
        enter!($cpu.core, $cpu.env, $cpu.regs, &$cpu.code[1..], $body $(, $argument)?)
    };
}

mod arith;
mod call;
mod data;
mod field;
mod fuse;
mod index;
mod jump;
mod lower;

pub use lower::lower;

use super::stack::Window;
use super::{Core, Env};
use crate::opcode::{Op, Operand};
use crate::value::Tag;
use crate::{Heap, Value};
use std::cell::Cell;

/// Its arguments all travel in registers. `code` is the rest of the program, and serves as the program counter.
pub type Handler = for<'a> fn(&mut Core, &'a Env, &'a Window, &'a [Instr]) -> Exit;

/// Why the handlers stopped. The thread's `base` and `pc` say where.
pub enum Exit {
    Fuel,
    /// The instruction needs the generic step.
    Slow,
    /// A native wants more than to return; `pc` is past its call.
    Pending,
}

/// An instruction as its handler sees it. Registers are word offsets; what else the fields hold is up to `lower`.
#[repr(C, align(32))]
pub struct Instr {
    run: Cell<Handler>,
    a: u16,
    b: u16,
    c: Cell<u16>,
    d: Cell<u16>,
    k: u64,
    x: Cell<u32>,
    y: Cell<u32>,
}

impl Default for Instr {
    fn default() -> Self {
        let (c, d, x, y) = Default::default();
        Self { run: Cell::new(handler!(Cpu::slow)), a: 0, b: 0, c, d, k: 0, x, y }
    }
}

impl Instr {
    /// Empties the inline cache, if `op` has one.
    pub fn empty_cache(&self, op: &Op) {
        match op {
            Op::GetGlobal { .. }
            | Op::SetGlobal { .. }
            | Op::Method { .. }
            | Op::GetIndex { key: Operand::Text(_), .. }
            | Op::SetIndex { key: Operand::Text(_), .. } => self.y.set(0),
            Op::Call { .. } => self.x.set(0),
            _ => {}
        }
    }
}

/// Runs handlers from the thread's `pc`.
#[inline(always)]
pub fn run(core: &mut Core, env: &Env) -> Exit {
    let code = &env.code[core.thread.pc..];
    match env.stack.window(core.thread.base) {
        Some(regs) => code[0].run.get()(core, env, regs, code),
        None => Exit::Slow,
    }
}

/// A handler's arguments, with the operations that make it read as its instruction's meaning.
pub struct Cpu<'c, 'a> {
    core: &'c mut Core,
    env: &'a Env,
    regs: &'a Window,
    code: &'a [Instr],
    ins: &'a Instr,
    following: &'a Instr,
}

impl<'a> Cpu<'_, 'a> {
    #[inline(always)]
    fn heap(&mut self) -> &mut Heap {
        &mut self.core.heap
    }

    #[inline(always)]
    fn tag(&self, offset: impl Into<usize>) -> Tag {
        Tag(self.regs[offset.into()].get() as u8)
    }

    #[inline(always)]
    fn bits(&self, offset: impl Into<usize>) -> u64 {
        self.regs[offset.into() + 1].get()
    }

    #[inline(always)]
    fn get(&self, offset: impl Into<usize> + Copy) -> Value {
        Value { tag: self.tag(offset), bits: self.bits(offset) }
    }

    #[inline(always)]
    fn set(&self, offset: impl Into<usize> + Copy, value: Value) {
        value.store([&self.regs[offset.into()], &self.regs[offset.into() + 1]]);
    }

    /// The offset of the register `count` after register `a`.
    #[inline(always)]
    fn after_a(&self, count: u8) -> usize {
        usize::from(self.ins.a) + 2 * usize::from(count)
    }

    #[inline(always)]
    fn pc(&self) -> usize {
        self.env.code.len() - self.code.len()
    }

    #[inline(always)]
    fn base(&self) -> usize {
        self.env.stack.base_of(self.regs)
    }

    /// The box of an upvalue of the running function.
    #[inline(always)]
    fn upvalue(&self, index: u16) -> usize {
        self.core.heap.upvalue(self.bits(0u16) as usize, index.into())
    }

    /// Goes on with the next instruction.
    #[inline(always)]
    fn next(self) -> Exit {
        self.following.run.get()(self.core, self.env, self.regs, &self.code[1..])
    }

    /// Runs this instruction with its own handler.
    #[inline(always)]
    fn dispatch(self) -> Exit {
        self.ins.run.get()(self.core, self.env, self.regs, self.code)
    }

    /// Stores the result in register `a`, and goes on.
    #[inline(always)]
    fn result(self, value: impl Into<Value>) -> Exit {
        self.set(self.ins.a, value.into());
        self.next()
    }

    /// Leaves this instruction to the generic step.
    #[inline(always)]
    fn slow(self) -> Exit {
        let pc = self.pc();
        stop(self.core, self.env, self.regs, pc, Exit::Slow)
    }

    #[inline(always)]
    fn pass_to(self, tier: Handler) -> Exit {
        std::hint::cold_path();
        tier(self.core, self.env, self.regs, self.code)
    }

    /// Runs `work`, which may charge cycles on top of the instruction's own, and tells the profile of those.
    #[inline(always)]
    fn metered<T>(&mut self, work: impl FnOnce(&mut Heap) -> T) -> T {
        self.metered_core(|core| work(&mut core.heap))
    }

    #[inline(always)]
    fn metered_core<T>(&mut self, work: impl FnOnce(&mut Core) -> T) -> T {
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
    fn next_if_fuel(self) -> Exit {
        if self.core.heap.fuel < 0 {
            let pc = self.pc() + 1;
            return stop(self.core, self.env, self.regs, pc, Exit::Fuel);
        }
        self.next()
    }

    /// Pays `cycles` and goes on at `pc`, with the registers `regs`.
    #[inline(always)]
    fn go(self, regs: &'a Window, pc: usize, cycles: i64) -> Exit {
        self.core.heap.fuel -= cycles;
        match self.env.code.get(pc..) {
            Some(code @ [ins, ..]) if self.core.heap.fuel >= 0 => ins.run.get()(self.core, self.env, regs, code),
            _ => stop(self.core, self.env, regs, pc, Exit::Fuel),
        }
    }

    /// Tells the profile that control goes from this instruction to `pc`.
    #[inline(always)]
    fn count_edge(&mut self, pc: usize) {
        let from = self.pc() + 1;
        self.core.profile.depart(from);
        self.core.profile.arrive(pc);
    }

    /// Takes this instruction's jump: to `x`, for `y` cycles.
    #[inline(always)]
    fn jump(self) -> Exit {
        #[inline(always)]
        fn take(cpu: Cpu) -> Exit {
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
    fn jump_if(self, condition: bool) -> Exit {
        if condition { self.jump() } else { self.next() }
    }
}

#[cold]
#[inline(never)]
fn stop(core: &mut Core, env: &Env, regs: &Window, pc: usize, exit: Exit) -> Exit {
    (core.thread.base, core.thread.pc) = (env.stack.base_of(regs), pc);
    // Opaque, or LLVM would return the constant from each handler, and the call here would be no tail call.
    std::hint::black_box(exit)
}

/// Where a handler finds an operand. The field that it is given is a register, or else the tag of the constant in `k`.
trait Source {
    fn tag(cpu: &Cpu, field: u16) -> Tag;

    #[inline(always)]
    fn bits(cpu: &Cpu, _field: u16) -> u64 {
        cpu.ins.k
    }

    #[inline(always)]
    fn read(cpu: &Cpu, field: u16) -> Value {
        Value { tag: Self::tag(cpu, field), bits: Self::bits(cpu, field) }
    }
}

struct Register;
struct Constant;
/// A constant whose tag is known when the handler is compiled.
struct Tagged<const TAG: u8>;
type Int = Tagged<{ Tag::INT.0 }>;
type Float = Tagged<{ Tag::FLOAT.0 }>;

impl Source for Register {
    #[inline(always)]
    fn tag(cpu: &Cpu, field: u16) -> Tag {
        cpu.tag(field)
    }

    #[inline(always)]
    fn bits(cpu: &Cpu, field: u16) -> u64 {
        cpu.bits(field)
    }
}

impl Source for Constant {
    #[inline(always)]
    fn tag(_: &Cpu, field: u16) -> Tag {
        Tag(field as u8)
    }
}

impl<const TAG: u8> Source for Tagged<TAG> {
    #[inline(always)]
    fn tag(_: &Cpu, _: u16) -> Tag {
        Tag(TAG)
    }
}
