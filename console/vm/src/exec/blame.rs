//! Error messages that name the variable at fault, worked out from the code once something has gone wrong.

use super::{Activation, Return};
use crate::error::Cause;
use crate::heap::Unit;
use crate::opcode::{Count, Op, Operand, Reg, Text};
use crate::proto::Proto;
use crate::{Context, Error, Name, Str, Value};

/// How far back the instruction that filled a register is looked for.
const REACH: usize = 512;
/// What putting a message together costs.
const MESSAGE_COST: u64 = 80;

/// Where an operand came from.
#[derive(Clone, Copy)]
pub enum Origin {
    Reg(Reg),
    Upvalue(u8),
    Constant(Str),
}

impl From<Reg> for Origin {
    fn from(reg: Reg) -> Self {
        Self::Reg(reg)
    }
}

impl Origin {
    pub fn of(operand: Operand) -> Option<Self> {
        match operand {
            Operand::Reg(reg) => Some(reg.into()),
            Operand::Text(text) => Some(Self::Constant(Str(text.0))),
            Operand::Const(_) => None,
        }
    }
}

/// A kind of name, such as "local" or "field", and the name.
pub type Described = (&'static str, String);

/// One function's code, with instructions counted from its first.
struct Body<'u> {
    unit: &'u Unit,
    proto: &'u Proto,
}

impl Body<'_> {
    fn op(&self, at: usize) -> Op {
        self.unit.chunk.code_of(self.proto)[at].op
    }

    fn spell(&self, text: Text) -> String {
        let bytes = self.unit.chunk.text(text);
        String::from_utf8_lossy(&bytes[..bytes.len().min(200)]).into_owned()
    }

    fn local(&self, reg: Reg, at: usize) -> Option<Described> {
        let locals = &self.proto.locals[..self.proto.locals.partition_point(|local| local.scope.start as usize <= at)];
        let local = locals.iter().rev().take(REACH).find(|local| local.reg == reg && at < local.scope.end as usize)?;
        Some(("local", self.spell(local.name)))
    }

    fn upvalue(&self, index: u8) -> Option<Described> {
        Some(("upvalue", self.spell(self.proto.upvalues.get(usize::from(index))?.name)))
    }

    /// The instruction that filled `reg` on every way to instruction `at`.
    fn writer(&self, reg: Reg, at: usize) -> Option<usize> {
        let writer = (at.saturating_sub(REACH)..at).rev().find(|&earlier| writes(self.op(earlier), reg))?;
        let first = self.proto.code.start as usize;
        let skips =
            |earlier| self.op(earlier).target().is_some_and(|to| (writer + 1..=at).contains(&(to.0 as usize - first)));
        (!(writer.saturating_sub(REACH / 8)..writer).any(skips)).then_some(writer)
    }

    /// What `reg` holds at instruction `at`. `depth` bounds how many tables and keys are looked into.
    fn register(&self, reg: Reg, at: usize, depth: u8) -> Option<Described> {
        if let Some(local) = self.local(reg, at) {
            return Some(local);
        }
        let (at, depth) = (self.writer(reg, at)?, depth.checked_sub(1)?);
        match self.op(at) {
            Op::Move { from: Operand::Reg(from), .. } | Op::GetBox { cell: from, .. } => self.register(from, at, depth),
            Op::Move { from: Operand::Text(text), .. } => Some(("constant", self.spell(text))),
            Op::LoadText { index, .. } => Some(("constant", self.spell(self.unit.chunk.long_texts[index as usize]))),
            Op::GetUpvalue { index, .. } => self.upvalue(index),
            Op::GetGlobal { name, .. } => Some(("global", self.spell(name))),
            Op::Method { to, name, .. } if to == reg => Some(("method", self.spell(name))),
            Op::GetIndex { table, key, .. } => {
                let name = match key {
                    Operand::Text(name) => self.spell(name),
                    Operand::Const(key) => key.as_int().map_or("?".into(), |_| "integer index".into()),
                    Operand::Reg(key) => {
                        let constant = self.register(key, at, depth.min(1)).filter(|(kind, _)| *kind == "constant");
                        constant.map_or("?".into(), |(_, name)| name)
                    }
                };
                let in_env = self
                    .register(table, at, depth.min(1))
                    .is_some_and(|(kind, table)| table == "_ENV" && matches!(kind, "local" | "upvalue"));
                Some((if in_env { "global" } else { "field" }, name))
            }
            _ => None,
        }
    }
}

fn writes(op: Op, reg: Reg) -> bool {
    match op {
        Op::Call { base, .. } | Op::TailCall { base, .. } | Op::IterCall { base, .. } => reg >= base,
        Op::Vararg { to, count: Count::Fixed(1) } => reg == to,
        Op::Vararg { to, .. } => reg >= to,
        Op::Method { to, .. } => reg == to || reg.0 == to.0 + 1,
        _ => op.destination() == Some(reg),
    }
}

/// The metamethod that `op` calls.
fn event(op: Op) -> Option<Str> {
    Some(match op {
        Op::GetGlobal { .. } | Op::GetIndex { .. } | Op::Method { .. } => Name::INDEX,
        Op::SetGlobal { .. } | Op::SetIndex { .. } => Name::NEWINDEX,
        Op::Arith { operator, .. } => Name::of_operator(operator),
        Op::Unary { operator, .. } => [Some(Name::UNM), Some(Name::BNOT), None, Some(Name::LEN)][operator as usize]?,
        Op::Compare { relation, .. } => [Name::EQ, Name::LT, Name::LE][relation as usize],
        Op::Concat { .. } => Name::CONCAT,
        Op::Close { .. } => Name::CLOSE,
        _ => return None,
    })
}

fn aside(described: Option<Described>) -> String {
    described.map_or(String::new(), |(kind, name)| format!(" ({kind} '{name}')"))
}

impl Context<'_> {
    /// The function that holds instruction `pc`, and that instruction's place in it.
    fn body(&self, pc: usize) -> (Body<'_>, usize) {
        let unit = self.state.units.at(pc);
        let proto = unit.proto_at(pc);
        (Body { unit, proto }, pc - unit.start - proto.code.start as usize)
    }

    fn describe_origin(&self, origin: Option<Origin>) -> Option<Described> {
        let origin = origin?;
        let (body, at) = self.body(self.core.thread.pc);
        match origin {
            Origin::Reg(reg) => body.register(reg, at, 3),
            Origin::Upvalue(index) => body.upvalue(index),
            Origin::Constant(text) => Some(("constant", self.excerpt(text))),
        }
    }

    pub(super) fn local_name(&self, reg: Reg) -> String {
        self.describe_origin(Some(reg.into())).map_or("?".into(), |(_, name)| name)
    }

    /// What `caller` calls the function that it has called, `callee`.
    pub(crate) fn name_of_call(&self, callee: &Activation, caller: &Activation) -> Option<Described> {
        if let Some(native) = self.env.natives.of(caller.function, self) {
            return (native.hidden && native.name == "finalize").then(|| ("metamethod", "__gc".into()));
        }
        if callee.link.is_tail_call() || matches!(callee.link.kind(), Return::Handler | Return::Fatal) {
            return None;
        }
        let (body, at) = self.body(caller.pc?);
        match body.op(at) {
            Op::Call { base, .. } | Op::TailCall { base, .. } => body.register(base, at, 3),
            Op::IterCall { .. } => Some(("for iterator", "for iterator".into())),
            op => Some(("metamethod", self.excerpt(event(op)?).split_off(2))),
        }
    }

    fn name_of_running(&self) -> Option<Described> {
        let mut frames = self.frames();
        self.name_of_call(&frames.next()?, &frames.next()?)
    }

    #[cold]
    pub(super) fn type_error(&self, verb: &str, value: Value, origin: Option<Origin>) -> Error {
        Error::new(format!(
            "attempt to {verb} a {} value{}",
            self.kind_name(value),
            aside(self.describe_origin(origin))
        ))
    }

    #[cold]
    pub(super) fn call_error(&self, callee: Value) -> Error {
        Error::new(format!("attempt to call a {} value{}", self.kind_name(callee), aside(self.name_of_running())))
    }

    #[cold]
    pub(super) fn arith_error(&self, event: Str, values: [Value; 2], origins: [Option<Origin>; 2]) -> Error {
        if values.iter().any(|value| value.as_str().is_some()) {
            let (verb, [left, right]) = (self.excerpt(event).split_off(2), values.map(Value::type_name));
            return Error::new(format!("attempt to {verb} a '{left}' with a '{right}'"));
        }
        let culprit = usize::from(values[0].as_number().is_some());
        self.type_error("perform arithmetic on", values[culprit], origins[culprit])
    }

    #[cold]
    pub(super) fn bitwise_error(&self, values: [Value; 2], origins: [Option<Origin>; 2]) -> Error {
        if let Some(culprit) = values.iter().position(|value| value.as_number().is_none()) {
            return self.type_error("perform bitwise operation on", values[culprit], origins[culprit]);
        }
        let culprit = usize::from(values[0].as_number().is_some_and(|number| number.to_int().is_some()));
        Error::new(format!("number{} has no integer representation", aside(self.describe_origin(origins[culprit]))))
    }

    fn argument_message(&self, number: usize, problem: &str) -> String {
        let native = self.env.natives.of(self.env.stack.get(self.core.thread.base), self);
        match (native, self.name_of_running()) {
            (Some(setter), _) if setter.role == crate::Role::Setter => {
                format!("bad value for '{}' ({problem})", setter.qualified_name())
            }
            (_, Some(("method", name))) if number == 1 => format!("calling '{name}' on bad self ({problem})"),
            (_, Some(("method", name))) => format!("bad argument #{} to '{name}' ({problem})", number - 1),
            (_, Some((_, name))) => format!("bad argument #{number} to '{name}' ({problem})"),
            _ => format!(
                "bad argument #{number} to '{}' ({problem})",
                native.map_or("?".into(), |native| native.qualified_name())
            ),
        }
    }

    /// `file:line: ` for a Lua function, and nothing for a native.
    pub(crate) fn place_of(&self, frame: Option<Activation>) -> String {
        frame.and_then(|frame| frame.pc).map_or(String::new(), |pc| {
            let unit = self.state.units.at(pc);
            format!("{}:{}: ", unit.chunk.file, unit.line_at(pc))
        })
    }

    /// The Lua value of `error`.
    pub(super) fn error_value(&mut self, error: Error) -> Value {
        let place = |this: &Self| this.place_of(this.frames().take(2).find(|frame| frame.pc.is_some()));
        let message = match *error.0 {
            Cause::Value(value) => return value,
            Cause::Memory => return Name::NO_MEMORY.into(),
            Cause::Plain(_) | Cause::Unhandleable => error.to_string(),
            Cause::Message(message) => place(self) + &message,
            Cause::Argument { number, problem } => place(self) + &self.argument_message(number, &problem),
        };
        self.charge(MESSAGE_COST);
        self.new_string(message.as_bytes()).unwrap_or(Name::NO_MEMORY).into()
    }
}
