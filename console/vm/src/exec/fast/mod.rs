//! The fast handlers: one function for each common form of an instruction, each ending in a call to the next.
//!
//! A handler has up to three tiers: a few machine instructions for the usual case; a function out of line for a cache
//! miss or a rarer case; and [`Cpu::slow`], which leaves the instruction to the generic step with nothing changed.
//!
//! While they run, the heap's fuel is too high by the `before` of the instruction that is running.

// These are macros because they must call a handler's body by name: one that is passed as a value may not be
// inlined, and then its call to the next handler is no jump.

/// Runs `$body` on the first instruction of `$code`, and then does `$then`. The register in the field `$forwarded` is
/// known to hold `$previous`.
macro_rules! enter {
    ($core:expr, $env:expr, $regs:expr, $code:expr, $body:path) => {
        enter!($core, $env, $regs, $code, $body, $crate::exec::fast::Dispatch, None, $crate::Value::NIL)
    };
    ($core:expr, $env:expr, $regs:expr, $code:expr, $body:path, $then:ty, $forwarded:expr, $previous:expr) => {{
        let (core, env, regs, code, forwarded, previous) = ($core, $env, $regs, $code, $forwarded, $previous);
        let then = std::marker::PhantomData::<$then>;
        match code {
            [ins, following, rest @ ..] if rest.len() >= <$then as $crate::exec::fast::Then>::LOOKS_AHEAD => {
                $body($crate::exec::fast::Cpu { core, env, regs, code, ins, following, forwarded, previous, then })
            }
            _ => $crate::exec::fast::stop(core, env, regs, env.code.len() - code.len(), $crate::exec::fast::Exit::Slow),
        }
    }};
}

/// The [`Handler`] that runs `$body`, a function of a [`Cpu`].
macro_rules! handler {
    ($body:path $(, $then:ty)?) => {
        (|core, env, regs, code| enter!(core, env, regs, code, $body $(, $then, None, $crate::Value::NIL)?))
            as $crate::exec::fast::Handler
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
    ($cpu:expr, $body:path) => {
        enter!($cpu.core, $cpu.env, $cpu.regs, &$cpu.code[1..], $body)
    };
}

mod arith;
mod builtin;
mod call;
mod cpu;
mod data;
mod field;
mod form;
mod fuse;
mod index;
mod jump;
mod lower;
mod source;

pub use builtin::Builtin;
pub use form::Form;
pub use fuse::fuse;
pub use lower::lower;

use super::stack::Window;
use super::{Core, Env};
use crate::opcode::{Op, Operand};
use cpu::{Cpu, Dispatch, Then};
use source::{Constant, Float, Input, Int, Nil, Register, Source, Symbol};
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

#[cold]
#[inline(never)]
fn stop(core: &mut Core, env: &Env, regs: &Window, pc: usize, exit: Exit) -> Exit {
    (core.thread.base, core.thread.pc) = (env.stack.base_of(regs), pc);
    // Opaque, or LLVM would return the constant from each handler, and the call here would be no tail call.
    std::hint::black_box(exit)
}

/// Keeps the code that leads to `condition` out of the way of the usual case.
#[inline(always)]
fn rarely(condition: bool) -> bool {
    std::hint::cold_path();
    condition
}
