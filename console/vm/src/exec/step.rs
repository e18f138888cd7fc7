//! What each instruction does, in every case.

use super::blame::Origin;
use super::{Lookup, Next, Return};
use crate::heap::{Heap, TABLE_WORDS, TableHeader};
use crate::opcode::{Count, Op, Operand, Reg, Target, Text};
use crate::proto::Capture;
use crate::value::Tag;
use crate::{Context, Flow, Result, Table, Value};

impl From<Text> for Value {
    /// Only for linked code, in which a text is a symbol.
    #[inline(always)]
    fn from(text: Text) -> Self {
        Value::symbol(text.0)
    }
}

impl Context<'_> {
    #[inline(always)]
    pub(super) fn address_of(&self, reg: Reg) -> usize {
        self.core.thread.base + reg.offset()
    }

    #[inline(always)]
    pub(super) fn reg(&self, reg: Reg) -> Value {
        self.env.stack.get(self.address_of(reg))
    }

    #[inline(always)]
    pub(super) fn set_reg(&self, reg: Reg, value: Value) {
        self.env.stack.set(self.address_of(reg), value);
    }

    #[inline(always)]
    pub(super) fn operand(&self, operand: Operand) -> Value {
        match operand {
            Operand::Reg(reg) => self.reg(reg),
            Operand::Const(value) => value,
            Operand::Text(text) => text.into(),
        }
    }

    fn upvalue_box(&self, index: u8) -> usize {
        self.upvalue(self.reg(Reg(0)).address(), index.into())
    }

    /// The number of values from the address `first` on.
    #[inline(always)]
    pub(super) fn counted(&self, first: usize, count: Count) -> usize {
        if let Count::Fixed(count) = count { count.into() } else { (self.core.thread.top - first) / 2 }
    }

    #[inline(always)]
    pub(super) fn go_to(&mut self, pc: usize) -> Result<Flow> {
        (self.core.thread.pc, self.core.thread.next) = (pc, Next::Instruction);
        Ok(Flow::DONE)
    }

    #[inline(always)]
    pub(super) fn go_on(&mut self) -> Result<Flow> {
        self.go_to(self.core.thread.pc + 1)
    }

    #[inline(always)]
    pub(super) fn jump_if(&mut self, condition: bool, target: Target) -> Result<Flow> {
        if condition { self.go_to(target.0 as usize) } else { self.go_on() }
    }

    /// Runs the instruction at the thread's `pc`. The thread's `top` is the end of its live registers.
    pub(super) fn step(&mut self) -> Result<Flow> {
        let site = &self.env.sites[self.core.thread.pc];
        self.charge(site.cost.into());
        let lookup = match site.op {
            Op::Move { from, .. } => Lookup::Value(self.operand(from)),
            Op::LoadText { index, .. } => {
                Lookup::Value(self.member(self.closure(self.reg(Reg(0)).address()).unit as usize, index as usize))
            }
            Op::NewBox { reg, file_local } => Lookup::Value(self.new_box(reg, file_local)?),
            Op::GetBox { cell, .. } => Lookup::Value(self.boxed(self.reg(cell).address())),
            Op::SetBox { cell, from } => return self.fill_box(self.reg(cell).address(), from),
            Op::GetUpvalue { index, .. } => Lookup::Value(self.boxed(self.upvalue_box(index))),
            Op::SetUpvalue { index, from } => return self.fill_box(self.upvalue_box(index), from),
            Op::GetGlobal { env, name, .. } => {
                self.look_up(self.boxed(self.upvalue_box(env)), name.into(), Some(Origin::Upvalue(env)))?
            }
            Op::SetGlobal { env, name, from } => {
                let globals = self.boxed(self.upvalue_box(env));
                self.store(globals, name.into(), self.operand(from), true, Some(Origin::Upvalue(env)))?
            }
            Op::GetIndex { table, key, .. } => self.look_up(self.reg(table), self.operand(key), Some(table.into()))?,
            Op::SetIndex { table, key, from } => {
                let named = matches!(key, Operand::Text(_));
                self.store(self.reg(table), self.operand(key), self.operand(from), named, Some(table.into()))?
            }
            Op::Method { object, name, .. } => self.look_up(self.reg(object), name.into(), Some(object.into()))?,
            Op::NewTable { first, layout, fields, items, field_room, item_room, .. } => {
                let room = (field_room.into(), item_room as usize);
                Lookup::Value(self.construct(first, layout, (fields.into(), items.into()), room)?.into())
            }
            Op::SetList { table, count, start } => return self.set_list(table, count, start as usize),
            Op::Arith { operator, left, right, .. } => self.arith(operator, left, right)?,
            Op::Unary { operator, from, .. } => self.unary(operator, from)?,
            Op::Concat { to, first, .. } => return self.concat(to, first),
            Op::Jump { target } => return self.jump_if(true, target),
            Op::Test { reg, when, target } => return self.jump_if(self.reg(reg).is_truthy() == when, target),
            Op::Compare { relation, left, right, .. } => {
                self.compare(relation, self.operand(left), self.operand(right))?
            }
            Op::Call { base, results, .. } => return Ok(self.call_register(base, results)),
            Op::TailCall { base, .. } => return self.tail_call(base),
            Op::Return { first, count } => {
                return self.leave(self.address_of(first), self.counted(self.address_of(first), count));
            }
            Op::Vararg { to, count } => return self.vararg(to, count),
            Op::Closure { proto, .. } => Lookup::Value(self.new_closure(proto as usize)?),
            Op::ForPrepare { base, target } => return self.for_prepare(base, target),
            Op::ForLoop { base, target } => return self.for_loop(base, target),
            Op::IterPrepare { base, target } => return self.iter_prepare(base, target),
            Op::IterCall { base, count } => return self.iter_call(base, count),
            Op::IterLoop { base, target } => return self.iter_loop(base, target),
            Op::MarkClose { reg } => return self.mark_close(reg).and_then(|()| self.go_on()),
            Op::Close { from } => return self.close(from),
        };
        match lookup {
            Lookup::Value(value) => self.finish(value),
            Lookup::Call { function, arguments, count } => {
                let slot = self.core.thread.top;
                self.push(function);
                arguments[..count].iter().for_each(|&argument| self.push(argument));
                let stores =
                    matches!(site.op, Op::GetGlobal { .. } | Op::GetIndex { .. } | Op::Arith { .. } | Op::Unary { .. });
                Ok(self.call_at(slot, if stores { Return::Store } else { Return::Finish }, self.core.thread.pc))
            }
        }
    }

    /// Completes the instruction at the thread's `pc` with its result, which a metamethod may have given.
    #[inline(always)]
    pub(super) fn finish(&mut self, result: Value) -> Result<Flow> {
        match self.env.sites[self.core.thread.pc].op {
            Op::Compare { when, target, .. } => return self.jump_if(result.is_truthy() == when, target),
            Op::Concat { to, first, .. } => {
                self.push(result);
                return self.concat(to, first);
            }
            Op::Method { to, object, .. } => {
                self.set_reg(Reg(to.0 + 1), self.reg(object));
                self.set_reg(to, result);
            }
            op => op.destination().into_iter().for_each(|to| self.set_reg(to, result)),
        }
        self.go_on()
    }

    fn fill_box(&mut self, cell: usize, from: Operand) -> Result<Flow> {
        let value = self.operand(from);
        self.set_boxed(cell, value);
        self.go_on()
    }

    /// A table of `(fields, items)` values from the registers at `first`, with `room` for so many of each.
    fn construct(
        &mut self,
        first: Reg,
        layout: u32,
        (fields, items): (usize, usize),
        room: (usize, usize),
    ) -> Result<Table> {
        let shape = self.state.units.at(self.core.thread.pc).shapes[layout as usize];
        let address = self.allocate_prepaid(TABLE_WORDS + 2 * (room.0 + room.1))?;
        let (table, header) = (Table(address as u32), TableHeader::new(address, shape, room.0, room.1, 0));
        *self.table_mut(table) = header;
        let mut values = self.env.stack.values(self.address_of(first), fields + items);
        for (index, value) in values.by_ref().take(fields).enumerate() {
            self.words.set_value(header.fields as usize + 2 * index, value);
        }
        self.set_items(table, 0, values).map(|()| table)
    }

    fn set_list(&mut self, table: Reg, count: Count, start: usize) -> Result<Flow> {
        let first = self.address_of(table) + 2;
        let (table, count) = (Table(self.reg(table).bits as u32), self.counted(first, count));
        self.charge(count as u64 / 4);
        self.core.heap.set_items(table, start, self.env.stack.values(first, count))?;
        self.go_on()
    }

    fn vararg(&mut self, to: Reg, count: Count) -> Result<Flow> {
        let (to, (from, available)) = (self.address_of(to), self.env.stack.varargs(self.core.thread.base));
        let wanted =
            if let Count::Fixed(count) = count { count.into() } else { self.reserve(available).map(|()| available)? };
        self.charge(wanted as u64 / 8);
        self.env.stack.copy(from, to, wanted.min(available));
        self.env.stack.clear(to + 2 * available, to + 2 * wanted);
        self.core.thread.top = to + 2 * wanted;
        self.go_on()
    }

    fn new_box(&mut self, reg: Reg, file_local: u32) -> Result<Value> {
        let (address, value) = (self.allocate_prepaid(Heap::BOX_WORDS)?, self.reg(reg));
        if let Some(index) = (file_local as usize).checked_sub(1) {
            let chunk = self.state.units.at(self.core.thread.pc).chunk.clone();
            self.watch_file_local(&chunk.file, &chunk.file_locals[index], address);
        }
        Ok(self.init_box(address, value))
    }

    fn new_closure(&mut self, proto: usize) -> Result<Value> {
        let (unit, running) = (self.state.units.at(self.core.thread.pc).clone(), self.reg(Reg(0)).address());
        let address = self.sibling_closure(running, proto)?;
        let proto = &unit.chunk.protos[proto];
        for (index, upvalue) in proto.upvalues.iter().enumerate() {
            let cell = match upvalue.capture {
                Capture::Local(reg) => self.reg(reg).address(),
                Capture::Upvalue(outer) => self.upvalue_box(outer),
            };
            self.set_upvalue(address, index, cell);
        }
        Ok(Value::object(Tag::CLOSURE, address))
    }
}
