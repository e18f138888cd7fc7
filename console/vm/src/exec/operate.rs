//! Indexing and the operators, with their metamethods and errors.

use super::Return;
use super::blame::Origin;
use crate::arith::{self, Operator};
use crate::heap::FREE_HOPS;
use crate::opcode::{Operand, Reg, Relation, UnaryOperator};
use crate::value::Tag;
use crate::{Context, Error, Flow, Heap, Name, Number, Result, Role, Str, Value};

/// The longest chain of `__index`, `__newindex` or `__call` values.
pub const MAX_CHAIN: usize = 2000;

/// The result of an operation, or the call that will give it.
pub enum Lookup {
    Value(Value),
    Call { function: Value, arguments: [Value; 3], count: usize },
}

impl Lookup {
    fn call<const N: usize>(function: Value, given: [Value; N]) -> Self {
        Self::Call {
            function,
            arguments: std::array::from_fn(|at| given.get(at).copied().unwrap_or(Value::NIL)),
            count: N,
        }
    }
}

impl Relation {
    #[inline(always)]
    pub(super) fn holds<T: PartialOrd>(self, left: T, right: T) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Less => left < right,
            Self::LessEqual => left <= right,
        }
    }
}

impl Heap {
    /// The metamethod `name` of `left`, or else of `right`; nil if neither has one.
    #[inline(always)]
    pub(super) fn either_metamethod(&self, left: Value, right: Value, name: Str) -> Value {
        let first = self.metamethod(left, name);
        if first.is_nil() { self.metamethod(right, name) } else { first }
    }

    /// The outcome of a comparison; or the metamethod that decides it, which is nil if it is an error.
    #[inline(always)]
    pub(super) fn plain_order(&self, relation: Relation, left: Value, right: Value) -> Result<bool, Value> {
        let order = match (left.as_number().zip(right.as_number()), left.as_str().zip(right.as_str())) {
            (Some((left, right)), _) => arith::compare(left, right),
            (_, Some((left, right))) if relation == Relation::Equal => return Ok(self.same_bytes(left, right)),
            (_, Some((left, right))) => Some(self.order_of(left, right)),
            _ if relation == Relation::Equal && left.tag != right.tag => None,
            _ if relation == Relation::Equal && left.bits == right.bits => return Ok(true),
            _ if relation == Relation::Equal && !matches!(left.tag, Tag::TABLE | Tag::HANDLE) => None,
            _ => {
                let handler = self.either_metamethod(left, right, [Name::EQ, Name::LT, Name::LE][relation as usize]);
                return if relation == Relation::Equal && handler.is_nil() { Ok(false) } else { Err(handler) };
            }
        };
        Ok(order.is_some_and(|order| relation.holds(order as i8, 0)))
    }

    /// `left operator right`, with what a float remainder costs on top of its instruction.
    #[inline]
    pub(super) fn plain_arith(&mut self, operator: Operator, left: Number, right: Number) -> Option<Number> {
        let result = operator.apply(left, right)?;
        if operator == Operator::Mod && matches!(result, Number::Float(_)) {
            let exponent = |number: Number| number.to_float().to_bits() >> 52 & 0x7FF;
            self.charge(1 + exponent(left).saturating_sub(exponent(right)) / 32);
        }
        Some(result)
    }
}

impl Context<'_> {
    /// `object[key]`.
    pub(crate) fn look_up(&mut self, mut object: Value, key: Value, mut origin: Option<Origin>) -> Result<Lookup> {
        let receiver = object;
        for hops in 0..MAX_CHAIN {
            self.charge(if hops > FREE_HOPS { 2 } else { 0 });
            if let Some(table) = object.as_table() {
                self.prepare_key(key);
                let value = self.get(table, key);
                if receiver.tag == Tag::HANDLE
                    && self.env.natives.of(value, self).is_some_and(|native| native.role == Role::Getter)
                {
                    return Ok(Lookup::call(value, [receiver]));
                }
                if !value.is_nil() {
                    return Ok(Lookup::Value(value));
                }
            }
            let handler = self.metamethod(object, Name::INDEX);
            match handler.tag {
                Tag::NIL if object.tag == Tag::TABLE => return Ok(Lookup::Value(Value::NIL)),
                Tag::NIL => return Err(self.type_error("index", object, origin)),
                _ if handler.is_function() => return Ok(self.handler_call(handler, [object, key])),
                _ => (object, origin) = (handler, None),
            }
        }
        Err(Error::new("'__index' chain too long; possibly a loop"))
    }

    /// `object[key] = value`. `named` says that the key is spelled out in the code.
    pub(crate) fn store(
        &mut self,
        mut object: Value,
        key: Value,
        value: Value,
        named: bool,
        mut origin: Option<Origin>,
    ) -> Result<Lookup> {
        if object.as_handle().is_some_and(|handle| handle.class != 0) {
            return self.store_member(object, key, value);
        }
        for _ in 0..MAX_CHAIN {
            self.prepare_key(key);
            let handler = self.metamethod(object, Name::NEWINDEX);
            match object.as_table() {
                Some(table) if handler.is_nil() || !self.get(table, key).is_nil() => {
                    if named {
                        self.set_keyed(table, key, value, true)?
                    } else {
                        self.set(table, key, value)?
                    }
                    return Ok(Lookup::Value(Value::NIL));
                }
                _ if handler.is_nil() => return Err(self.type_error("index", object, origin)),
                _ if handler.is_function() => return Ok(self.handler_call(handler, [object, key, value])),
                _ => (object, origin) = (handler, None),
            }
            self.charge(2);
        }
        Err(Error::new("'__newindex' chain too long; possibly a loop"))
    }

    fn store_member(&mut self, handle: Value, key: Value, value: Value) -> Result<Lookup> {
        self.prepare_key(key);
        let member = |table| self.metamethod(handle, table).as_table().map_or(Value::NIL, |table| self.get(table, key));
        if !member(Name::NEWINDEX).is_nil() {
            return Ok(Lookup::call(member(Name::NEWINDEX), [handle, value]));
        }
        let (class, name) =
            (self.kind_name(handle), key.as_str().map_or_else(|| self.describe(key), |key| self.excerpt(key)));
        Err(Error::new(match member(Name::INDEX).is_nil() {
            true => format!("attempt to set unknown field '{name}' of {class}"),
            false => format!("attempt to set read-only field '{name}' of {class}"),
        }))
    }

    /// A metamethod costs what a call instruction does.
    fn handler_call<const N: usize>(&mut self, handler: Value, arguments: [Value; N]) -> Lookup {
        self.charge(super::call::CALL_COST);
        Lookup::call(handler, arguments)
    }

    pub(super) fn arith(&mut self, operator: Operator, left: Operand, right: Operand) -> Result<Lookup> {
        let (origins, values) = ([left, right].map(Origin::of), [left, right].map(|operand| self.operand(operand)));
        let plain = values[0].as_number().zip(values[1].as_number());
        if let Some(result) = plain.and_then(|(left, right)| self.plain_arith(operator, left, right)) {
            return Ok(Lookup::Value(result.into()));
        }
        let handler = self.either_metamethod(values[0], values[1], Name::of_operator(operator));
        if !handler.is_nil() {
            return Ok(self.handler_call(handler, values));
        }
        if operator.is_bitwise() {
            return Err(self.bitwise_error(values, origins));
        }
        match values.map(|value| self.coerce(value)) {
            [Some(left), Some(right)] => match self.plain_arith(operator, left, right) {
                Some(result) => Ok(Lookup::Value(result.into())),
                None if operator == Operator::Mod => Err(Error::new("attempt to perform 'n%0'")),
                None => Err(Error::new("attempt to divide by zero")),
            },
            _ => Err(self.arith_error(Name::of_operator(operator), values, origins)),
        }
    }

    /// The number that an operand is or spells.
    pub(super) fn coerce(&mut self, value: Value) -> Option<Number> {
        let cycles = value.as_str().map_or(0, |text| 4 + self.bytes(text).len() as u64 / 4);
        self.charge(cycles);
        self.to_number(value)
    }

    pub(super) fn unary(&mut self, operator: UnaryOperator, from: Reg) -> Result<Lookup> {
        let (value, origin) = (self.reg(from), Some(from.into()));
        let (plain, name) = match operator {
            UnaryOperator::Not => return Ok(Lookup::Value((!value.is_truthy()).into())),
            UnaryOperator::Length => return self.length_of(value, origin),
            UnaryOperator::Minus => (value.as_number().map(arith::negate), Name::UNM),
            UnaryOperator::BitNot => {
                (value.as_number().and_then(Number::to_int).map(|int| Number::Int(!int)), Name::BNOT)
            }
        };
        match (plain, self.metamethod(value, name)) {
            (Some(result), _) => Ok(Lookup::Value(result.into())),
            (None, handler) if !handler.is_nil() => Ok(self.handler_call(handler, [value, value])),
            _ if operator == UnaryOperator::BitNot => Err(self.bitwise_error([value; 2], [origin; 2])),
            _ => match self.coerce(value) {
                Some(number) => Ok(Lookup::Value(arith::negate(number).into())),
                None => Err(self.arith_error(name, [value; 2], [origin; 2])),
            },
        }
    }

    /// `#value`.
    pub(crate) fn length_of(&mut self, value: Value, origin: Option<Origin>) -> Result<Lookup> {
        match (value.as_str(), self.metamethod(value, Name::LEN), value.as_table()) {
            (Some(text), ..) => Ok(Lookup::Value((self.bytes(text).len() as i64).into())),
            (_, handler, _) if !handler.is_nil() => Ok(self.handler_call(handler, [value, value])),
            (.., Some(table)) => Ok(Lookup::Value((self.len(table) as i64).into())),
            _ => Err(self.type_error("get length of", value, origin)),
        }
    }

    /// A value that is true if `left relation right`.
    pub(crate) fn compare(&mut self, relation: Relation, left: Value, right: Value) -> Result<Lookup> {
        self.core.heap.charge(self.comparison_cost(left, right));
        match self.plain_order(relation, left, right) {
            Ok(outcome) => Ok(Lookup::Value(outcome.into())),
            Err(handler) if !handler.is_nil() => Ok(self.handler_call(handler, [left, right])),
            Err(_) => Err(Error::new(match (self.kind_name(left), self.kind_name(right)) {
                (left, right) if left == right => format!("attempt to compare two {left} values"),
                (left, right) => format!("attempt to compare {left} with {right}"),
            })),
        }
    }

    /// Joins the values from `first` up to the thread's `top`, from the right. A metamethod's frame takes the place
    /// of its two operands, so the top alone records how far this has come.
    pub(super) fn concat(&mut self, to: Reg, first: Reg) -> Result<Flow> {
        let (stack, first) = (&self.env.stack, self.address_of(first));
        loop {
            let top = self.core.thread.top;
            let plain = (first..top).step_by(2).rev().take_while(|&address| is_joinable(stack.get(address))).count();
            if top == first + 2 {
                self.set_reg(to, stack.get(first));
                return self.go_on();
            }
            if plain < 2 {
                break;
            }
            let joined = self.join(stack.values(top - 2 * plain, plain))?;
            self.core.thread.top -= 2 * plain;
            self.push(joined.into());
        }
        let slot = self.core.thread.top - 4;
        let operands = [stack.get(slot), stack.get(slot + 2)];
        let handler = self.either_metamethod(operands[0], operands[1], Name::CONCAT);
        if handler.is_nil() {
            let culprit = usize::from(is_joinable(operands[0]));
            let reg = Reg(((slot - self.core.thread.base) / 2 + culprit) as u8);
            return Err(self.type_error("concatenate", operands[culprit], Some(reg.into())));
        }
        self.core.thread.top = slot;
        self.charge(super::call::CALL_COST);
        Ok(self.push_call(handler, operands, Return::Finish, self.core.thread.pc))
    }
}

/// Whether `..` takes `value` without a metamethod.
#[inline(always)]
pub fn is_joinable(value: Value) -> bool {
    matches!(value.tag, Tag::INT | Tag::FLOAT | Tag::SYMBOL | Tag::STRING)
}
