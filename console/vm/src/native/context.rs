//! A native's view of the VM: its frame of stack slots, the heap, and calls back into Lua.

use super::Flow;
use crate::exec::{Core, Env, Lookup, Return};
use crate::opcode::Relation;
use crate::value::Tag;
use crate::{Error, Heap, Name, Result, Value};
use std::ops::{Deref, DerefMut};

/// The running VM. It derefs to the [`Heap`].
///
/// A native keeps all that it needs between its steps in its slots. That is what lets it pause, and be cloned with a
/// snapshot, and it lets the collector, which runs only between steps, update every address.
pub struct Context<'v> {
    pub(crate) core: &'v mut Core,
    pub(crate) env: &'v Env,
}

impl Deref for Context<'_> {
    type Target = Heap;

    #[inline(always)]
    fn deref(&self) -> &Heap {
        &self.core.heap
    }
}

impl DerefMut for Context<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Heap {
        &mut self.core.heap
    }
}

impl Context<'_> {
    #[inline(always)]
    pub(crate) fn slot_address(&self, index: usize) -> usize {
        self.core.thread.base + 2 + 2 * index
    }

    /// The number of slots. On the first step, those are the arguments.
    #[inline(always)]
    pub fn count(&self) -> usize {
        (self.core.thread.top - self.core.thread.base) / 2 - 1
    }

    /// Slot number `index`, from 0; nil past the last.
    #[inline(always)]
    pub fn slot(&self, index: usize) -> Value {
        let address = self.slot_address(index);
        if address < self.core.thread.top { self.env.stack.get(address) } else { Value::NIL }
    }

    /// All the slots.
    #[inline]
    pub fn arguments(&self) -> impl ExactSizeIterator<Item = Value> {
        self.env.stack.values(self.slot_address(0), self.count())
    }

    /// Changes a slot that exists.
    #[inline(always)]
    pub fn set_slot(&mut self, index: usize, value: Value) {
        self.env.stack.set(self.slot_address(index), value);
    }

    /// Drops slots, or adds nils, until there are `count`.
    #[inline]
    pub fn set_count(&mut self, count: usize) {
        let top = self.slot_address(count);
        self.env.stack.clear(self.core.thread.top, top);
        self.core.thread.top = top;
    }

    /// Adds a slot. More than 250 need [`reserve`](Self::reserve) first.
    #[inline(always)]
    pub fn push(&mut self, value: Value) {
        self.env.stack.set(self.core.thread.top, value);
        self.core.thread.top += 2;
    }

    /// Takes the last slot.
    #[inline(always)]
    pub fn pop(&mut self) -> Value {
        self.core.thread.top -= 2;
        self.env.stack.get(self.core.thread.top)
    }

    /// Checks that the stack has room for `count` more slots.
    #[inline]
    pub fn reserve(&mut self, count: usize) -> Result<()> {
        let fits = count <= self.core.thread.stack_limit().saturating_sub(self.core.thread.top) / 2;
        if fits { Ok(()) } else { Err(Error::new("stack overflow")) }
    }

    /// Calls the function under the top `arguments` slots. One result replaces them all, and the native goes on at
    /// `stage`.
    #[inline]
    pub fn call(&mut self, arguments: usize, stage: u32) -> Result<Flow> {
        self.call_with(Return::NativeOne, arguments, stage)
    }

    #[inline]
    pub(crate) fn call_with(&mut self, kind: Return, arguments: usize, stage: u32) -> Result<Flow> {
        Ok(self.call_at(self.core.thread.top - 2 - 2 * arguments, kind, stage as usize))
    }

    /// Calls `function` for one result, and goes on at `stage`.
    #[inline]
    pub fn call_on<const N: usize>(&mut self, function: Value, arguments: [Value; N], stage: u32) -> Result<Flow> {
        Ok(self.push_call(function, arguments, Return::NativeOne, stage as usize))
    }

    fn go_on_with(&mut self, result: Value, stage: u32) -> Result<Flow> {
        self.push(result);
        Ok(Flow::proceed(stage))
    }

    fn go_on_after(&mut self, lookup: Lookup, stage: u32) -> Result<Flow> {
        match lookup {
            Lookup::Value(value) => self.go_on_with(value, stage),
            Lookup::Call { function, arguments, count } => {
                self.push(function);
                arguments[..count].iter().for_each(|&argument| self.push(argument));
                self.call(count, stage)
            }
        }
    }

    /// Pushes `object[key]`, and goes on at `stage`.
    pub fn index(&mut self, object: Value, key: Value, stage: u32) -> Result<Flow> {
        let lookup = self.look_up(object, key, None)?;
        self.go_on_after(lookup, stage)
    }

    /// Does `object[key] = value`, pushes a value of no meaning, and goes on at `stage`.
    pub fn assign(&mut self, object: Value, key: Value, value: Value, stage: u32) -> Result<Flow> {
        let lookup = self.store(object, key, value, false, None)?;
        self.go_on_after(lookup, stage)
    }

    /// Pushes `#value`, and goes on at `stage`.
    pub fn length(&mut self, value: Value, stage: u32) -> Result<Flow> {
        let lookup = self.length_of(value, None)?;
        self.go_on_after(lookup, stage)
    }

    /// Pushes a value that is true if `left < right`, and goes on at `stage`.
    pub fn less(&mut self, left: Value, right: Value, stage: u32) -> Result<Flow> {
        let lookup = self.compare(Relation::Less, left, right)?;
        self.go_on_after(lookup, stage)
    }

    /// Pushes `tostring(value)`, which is a string, and goes on at `stage`.
    pub fn tostring(&mut self, value: Value, stage: u32) -> Result<Flow> {
        if self.metamethod(value, Name::TOSTRING).is_nil() {
            let text = self.plain_string(value)?;
            return self.go_on_with(text.into(), stage);
        }
        self.call_on(self.native("tostring"), [value], stage)
    }

    /// The native whose qualified name is `name`, hidden or not; nil if there is none.
    pub fn native(&self, name: &str) -> Value {
        self.env.natives.find(name)
    }

    /// A new function that runs the native `name` with `values` of its own.
    pub fn bind(&mut self, name: &str, values: &[Value]) -> Result<Value> {
        let native = self.native(name).bits as u32;
        let bound = self.new_members(Tag::BOUND, values.len(), native)?;
        values.iter().enumerate().for_each(|(index, &value)| self.set_member(bound.address(), index, value));
        Ok(bound)
    }

    /// Value number `index` of the running function, which [`bind`](Self::bind) made.
    #[inline]
    pub fn bound(&self, index: usize) -> Value {
        self.member(self.env.stack.get(self.core.thread.base).address(), index)
    }

    /// Changes a value of the running function, which [`bind`](Self::bind) made.
    #[inline]
    pub fn set_bound(&mut self, index: usize, value: Value) {
        let bound = self.env.stack.get(self.core.thread.base).address();
        self.set_member(bound, index, value);
    }
}
