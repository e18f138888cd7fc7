//! Handlers that run two instructions without a dispatch between them, and hand the first's result to the second in
//! the host's registers. The second keeps its own handler, for jumps to it.

use super::{Cpu, Dispatch, Exit, Form, Handler, Input, Then};
use crate::Value;
use crate::exec::Env;
use std::marker::PhantomData;

/// The body of a [`Form`]'s handler.
pub trait Step {
    fn run(cpu: Cpu<impl Then>) -> Exit;
}

// An `Option<Input>` cannot be a generic argument, but its place in `INPUTS` can.
pub const A: u8 = 0;
pub const B: u8 = 1;
pub const C: u8 = 2;
pub const NONE: u8 = 3;
const INPUTS: [Option<Input>; 4] = [Some(Input::A), Some(Input::B), Some(Input::C), None];

/// Goes straight on with `S`, whose `INPUT` takes the result.
pub struct Follow<S, const INPUT: u8>(PhantomData<S>);

impl<S: Step, const INPUT: u8> Then for Follow<S, INPUT> {
    const LOOKS_AHEAD: usize = 1;

    #[inline(always)]
    fn go_on(cpu: Cpu<Self>, result: Value) -> Exit {
        enter!(cpu.core, cpu.env, cpu.regs, &cpu.code[1..], S::run, Dispatch, const { INPUTS[INPUT as usize] }, result)
    }
}

/// If the instruction at `pc` has a form, gives it the handler that suits the next one's.
pub fn fuse(env: &Env, pc: usize) {
    let Some(first) = env.sites[pc].form.get() else { return };
    let fused = env.sites[pc + 1].form.get().and_then(|second| {
        let takes_result = |input: Input| env.code[pc + 1].field(input) == env.code[pc].a;
        let mut inputs = (A..=NONE).filter(|&input| INPUTS[usize::from(input)].is_none_or(takes_result));
        inputs.find_map(|input| first.after_result(second, input)).or_else(|| first.after_action(second, NONE))
    });
    env.code[pc].run.set(fused.unwrap_or_else(|| first.alone()));
}

impl Cpu<'_, '_> {
    /// Gives the running instruction another handler, which is that of `form` if it has one.
    #[inline(always)]
    pub(super) fn adopt(&self, handler: Handler, form: Option<Form>) {
        let (env, pc) = (self.env, self.pc());
        if form.is_none() {
            self.ins.run.set(handler);
        }
        if env.sites[pc].form.replace(form) != form {
            fuse(env, pc);
            fuse(env, pc.saturating_sub(1));
        }
    }
}
