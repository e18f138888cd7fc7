//! Handlers for calls and returns.
//!
//! A call has its function in `a`, `b` arguments and `c` results, and its frame's link in `k`. A return has its `b`
//! values at `a`. In both, `y` is the `before` of the next instruction.

use super::Input::A;
use super::{Cpu, Exit, Source, Then, builtin, stop};
use crate::exec::call::{CALL_COST, FREE_VALUES};
use crate::exec::stack::LIMIT;
use crate::exec::{Core, Env, Link, Return};
use crate::native::Action;
use crate::opcode::Op;
use crate::value::Tag;
use crate::{Context, Flow, Name, Reach, Value};
use std::sync::atomic::{Ordering, compiler_fence};

/// A number of values that is known only when the instruction runs.
pub const OPEN: u16 = u16::MAX;

/// Frames from here on are left to the generic step, which says exactly which call overflows.
const SAFE_BASE: usize = LIMIT - 1024;

#[inline(always)]
pub fn count_or(count: u16, open: usize) -> usize {
    if count == OPEN { open } else { count.into() }
}

/// The number of values in `b`, or else of those from `first` to the thread's `top`.
#[inline(always)]
pub fn count_from(cpu: &Cpu<impl Then>, first: usize) -> usize {
    count_or(cpu.ins.b, cpu.core.thread.top.wrapping_sub(cpu.base() + first) / 2)
}

/// A call with a fixed number of arguments. `x` is one more than the entry of a function that they satisfy.
#[inline(always)]
pub fn call<const PROFILED: bool>(mut cpu: Cpu<impl Then>) -> Exit {
    let (ins, callee) = (cpu.ins, cpu.input(A));
    if callee.tag != Tag::CLOSURE {
        return defer!(cpu, call_native);
    }
    if !PROFILED && cpu.core.profiling {
        return defer!(cpu, call::<true>);
    }
    // Going on at the cached entry, not at the one just read, spares the callee's first instructions the wait for
    // that read.
    let (entry, base) = (ins.x.get(), cpu.base() + usize::from(ins.a));
    if cpu.core.heap.closure(callee.address()).entry.wrapping_add(1) == entry
        && base < SAFE_BASE
        && let Some(regs) = cpu.env.stack.window(base)
    {
        compiler_fence(Ordering::SeqCst);
        let entry = ins.x.get().wrapping_sub(1);
        if PROFILED {
            if !cpu.core.profile.enter_recent(entry, 1, cpu.core.heap.cycles() + u64::from(ins.y.get())) {
                return defer!(cpu, call_missed);
            }
            cpu.count_edge(entry as usize);
        }
        regs[0].set(ins.k);
        return cpu.go(regs, entry as usize, ins.y.get().into());
    }
    defer!(cpu, call_missed)
}

#[inline(always)]
fn call_missed(cpu: Cpu) -> Exit {
    let (ins, closure) = (cpu.ins, cpu.core.heap.closure(cpu.bits(cpu.ins.a) as usize));
    if closure.is_satisfied_by(ins.b) {
        ins.x.set(closure.entry + 1);
    }
    lua(cpu, ins.a.into(), ins.b.into(), Link(ins.k), 0)
}

#[inline(always)]
pub fn call_any(cpu: Cpu) -> Exit {
    if builtin::is_untried(&cpu) {
        return defer!(cpu, builtin::try_out);
    }
    let (callee, arguments, link) = (cpu.after_a(0), count_from(&cpu, cpu.after_a(1)), Link(cpu.ins.k));
    any(cpu, callee, arguments, link, 0)
}

#[inline(always)]
fn call_native(cpu: Cpu) -> Exit {
    if builtin::is_untried(&cpu) {
        return defer!(cpu, builtin::try_out);
    }
    let (callee, arguments, link) = (cpu.after_a(0), cpu.ins.b.into(), Link(cpu.ins.k));
    native(cpu, callee, arguments, link, 0)
}

/// Calls the function in register `callee`, for `extra` cycles on top of the instruction's own.
#[inline(always)]
pub fn any(cpu: Cpu, callee: usize, arguments: usize, link: Link, extra: u64) -> Exit {
    if cpu.tag(callee) == Tag::CLOSURE {
        lua(cpu, callee, arguments, link, extra)
    } else {
        native(cpu, callee, arguments, link, extra)
    }
}

#[inline(always)]
fn lua(mut cpu: Cpu, callee: usize, arguments: usize, link: Link, extra: u64) -> Exit {
    let slot = cpu.base() + callee;
    if !can_start(&cpu, cpu.get(callee), slot, arguments) {
        return cpu.slow();
    }
    cpu.regs[callee].set(link.0);
    cpu.metered(|heap| heap.charge(extra));
    let paid = cpu.ins.y.get();
    start(cpu, slot, arguments, paid)
}

/// Whether the Lua `function` starts at the stack address `slot` with no overflow and no extra cost.
#[inline(always)]
fn can_start(cpu: &Cpu, function: Value, slot: usize, arguments: usize) -> bool {
    slot + 2 * arguments < SAFE_BASE && cpu.core.heap.closure(function.address()).adjustment_cost(arguments) == 0
}

/// Starts the Lua function at the stack address `slot`, whose link is set, and pays for the code so far.
#[inline(always)]
fn start(mut cpu: Cpu, slot: usize, arguments: usize, paid: u32) -> Exit {
    let stack = &cpu.env.stack;
    let closure = *cpu.core.heap.closure(stack.get(slot).address());
    let base = stack.open_frame(slot, arguments, closure.params(), closure.is_vararg());
    if cpu.core.profiling {
        cpu.count_edge(closure.entry as usize);
        let Core { heap, profile, .. } = &mut *cpu.core;
        profile.enter_lua(closure.entry, 1, heap.cycles() + u64::from(paid), &heap.state.units);
    }
    let regs = stack.window(base).expect("the frame is below the limit");
    cpu.go(regs, closure.entry as usize, paid.into())
}

/// Calls `handler`, if it is a Lua function, on behalf of the running instruction.
#[inline(always)]
pub fn metamethod<const COUNT: usize>(mut cpu: Cpu, handler: Value, arguments: [Value; COUNT], kind: Return) -> Exit {
    let site = &cpu.env.sites[cpu.pc()];
    let (Tag::CLOSURE, Some(callee)) = (handler.tag, site.live_words()) else { return cpu.slow() };
    let slot = cpu.base() + callee;
    if !can_start(&cpu, handler, slot, COUNT) {
        return cpu.slow();
    }
    push_frame(&cpu, callee, handler, arguments, kind);
    cpu.metered(|heap| heap.charge(CALL_COST));
    start(cpu, slot, COUNT, site.before + site.cost)
}

/// Calls the native that gives a member of `handle`, for the value of register `a`.
#[inline(always)]
pub fn getter(cpu: Cpu, getter: Value, handle: Value) -> Exit {
    let Some(callee) = cpu.env.sites[cpu.pc()].live_words() else { return cpu.slow() };
    push_frame(&cpu, callee, getter, [handle], Return::Store);
    let slot = cpu.base() + callee;
    cpu.core.thread.top = slot + 4;
    hand_over(cpu, Action::Call(slot).into())
}

#[inline(always)]
fn push_frame<const COUNT: usize>(cpu: &Cpu, callee: usize, function: Value, arguments: [Value; COUNT], kind: Return) {
    cpu.set(callee, function);
    (0..COUNT).for_each(|index| cpu.set(callee + 2 + 2 * index, arguments[index]));
    cpu.regs[callee].set(Link::new(kind, callee, cpu.pc()).for_function(function.tag).0);
}

/// Leaves the rest of this instruction to the driver.
#[inline(always)]
fn hand_over(cpu: Cpu, flow: Flow) -> Exit {
    (cpu.core.thread.pc, cpu.core.pending) = (cpu.pc() + 1, flow);
    Exit::Pending
}

/// A call instruction's call of a table whose `__call` is a Lua function.
#[inline(always)]
fn call_object(cpu: Cpu) -> Exit {
    let (callee, arguments) = (cpu.after_a(0), count_from(&cpu, cpu.after_a(1)));
    let (handler, slot) = (cpu.core.heap.metamethod(cpu.get(callee), Name::CALL), cpu.base() + callee);
    let is_plain = matches!(cpu.env.sites[cpu.pc()].op, Op::Call { .. }) && arguments < FREE_VALUES;
    if !(is_plain && handler.tag == Tag::CLOSURE && can_start(&cpu, handler, slot, arguments + 1)) {
        return cpu.slow();
    }
    cpu.env.stack.copy(slot, slot + 2, 1 + arguments);
    cpu.set(callee, handler);
    let link = Link(cpu.ins.k);
    lua(cpu, callee, arguments + 1, link, CALL_COST)
}

#[inline(always)]
fn native(mut cpu: Cpu, callee: usize, arguments: usize, link: Link, extra: u64) -> Exit {
    let (function, base, env) = (cpu.get(callee), cpu.base() + callee, cpu.env);
    let top = base + 2 + 2 * arguments;
    let Some(native) = env.natives.of(function, &cpu.core.heap).filter(|_| top <= LIMIT) else {
        return defer!(cpu, call_object);
    };
    cpu.regs[callee].set(link.for_function(function.tag).0);
    (cpu.core.thread.base, cpu.core.thread.top) = (base, top);
    if native.reach != Reach::Vm {
        cpu.metered(|heap| heap.charge(extra));
        return hand_over(cpu, Action::Call(base).into());
    }
    // A native sees the true count of cycles.
    let paid = i64::from(cpu.ins.y.get());
    cpu.core.heap.fuel -= paid;
    let flow = cpu.metered_core(|core| {
        core.heap.charge(extra);
        (native.call)(Context { core, env }, &mut ())
    });
    cpu.core.heap.fuel += paid;
    let wanted = cpu.ins.c.get();
    match flow.action() {
        Action::ReturnOne(value) if wanted <= 1 => cpu.set(callee, value),
        Action::ReturnOne(value) => {
            cpu.set(callee, value);
            cpu.core.thread.top = base + 2 * count_or(wanted, 1);
            env.stack.clear(base + 2, cpu.core.thread.top);
        }
        Action::Return(count) if count < FREE_VALUES && cpu.core.thread.base == base => {
            cpu.core.thread.top = place(env, cpu.core.thread.top - 2 * count, count, base, wanted);
        }
        _ => return hand_over(cpu, flow),
    }
    cpu.next_if_fuel()
}

/// Moves `count` results to `to`, as `wanted` values, and gives the end of those.
#[inline(always)]
fn place(env: &Env, first: usize, count: usize, to: usize, wanted: u16) -> usize {
    let end = to + 2 * count_or(wanted, count);
    if count == 1 {
        env.stack.set(to, env.stack.get(first))
    } else {
        env.stack.copy(first, to, count)
    }
    env.stack.clear(to + 2 * count, end);
    end
}

/// Replaces the running function with a Lua function; anything else is called as usual.
#[inline(always)]
pub fn tail_call(mut cpu: Cpu) -> Exit {
    let (stack, arguments, callee) = (&cpu.env.stack, count_from(&cpu, cpu.after_a(1)), cpu.after_a(0));
    if cpu.tag(callee) != Tag::CLOSURE {
        return defer!(cpu, call_any);
    }
    if arguments >= FREE_VALUES || !can_start(&cpu, cpu.get(callee), cpu.base(), arguments) {
        return cpu.slow();
    }
    let origin = stack.origin(cpu.base());
    let link = stack.link(origin).after_tail_call();
    stack.copy(cpu.base() + callee, origin, 1 + arguments);
    stack.words()[origin].set(link.0);
    leave_profile(&mut cpu);
    let paid = cpu.ins.y.get();
    start(cpu, origin, arguments, paid)
}

#[inline(always)]
fn leave_profile(cpu: &mut Cpu<impl Then>) {
    if cpu.core.profiling {
        cpu.core.profile.leave(cpu.core.heap.cycles() + u64::from(cpu.ins.y.get()));
    }
}

/// Returns `a`, or the constant nil for a return with no value.
#[inline(always)]
pub fn return_one<S: Source, const PROFILED: bool>(mut cpu: Cpu<impl Then>) -> Exit {
    if !PROFILED && cpu.core.profiling {
        return defer!(cpu, return_one::<S, true>);
    }
    let link = Link(cpu.regs[0].get());
    if link.is(Return::One)
        && let Some(code @ [call, next, ..]) = cpu.env.code.get(link.pc()..)
        && let Some(regs) = cpu.env.stack.window(cpu.base().wrapping_sub(link.distance()))
    {
        cpu.set(0u16, S::read(&cpu, A));
        if PROFILED {
            leave_profile(&mut cpu);
            cpu.count_edge(link.pc() + 1);
        }
        cpu.core.heap.fuel += i64::from(call.y.get()) - i64::from(cpu.ins.y.get());
        if cpu.core.heap.fuel < 0 {
            return stop(cpu.core, cpu.env, regs, link.pc() + 1, Exit::Fuel);
        }
        return next.run.get()(cpu.core, cpu.env, regs, &code[1..]);
    }
    defer!(cpu, return_any)
}

#[inline(always)]
pub fn return_any(mut cpu: Cpu) -> Exit {
    let (env, first, count) = (cpu.env, cpu.base() + cpu.after_a(0), count_from(&cpu, cpu.after_a(0)));
    let origin = env.stack.origin(cpu.base());
    let link = env.stack.link(origin);
    let (caller, mut resumed) = (origin - link.distance(), link.pc() + 1);
    let (to, wanted) = match (link.kind(), env.code.get(link.pc())) {
        _ if count >= FREE_VALUES => return cpu.slow(),
        (Return::One, _) => (origin, 1),
        (Return::Many, Some(call)) => (origin, call.c.get()),
        (Return::Store, Some(call)) => (caller + usize::from(call.a), 1),
        (Return::Finish, _) => match env.sites[link.pc()].op {
            Op::Compare { when, target, .. } => {
                if (count > 0 && env.stack.get(first).is_truthy()) == when {
                    resumed = target.0 as usize;
                }
                (origin, 1)
            }
            Op::SetIndex { .. } | Op::SetGlobal { .. } => (origin, 1),
            _ => return cpu.slow(),
        },
        _ => return cpu.slow(),
    };
    cpu.core.thread.top = place(env, first, count.min(wanted.into()), to, wanted);
    if cpu.core.profiling {
        leave_profile(&mut cpu);
        cpu.count_edge(resumed);
    }
    let (regs, paid) = (env.stack.window(caller).expect("the caller has a frame"), cpu.ins.y.get());
    cpu.go(regs, resumed, i64::from(paid) - i64::from(env.sites[resumed].before))
}
