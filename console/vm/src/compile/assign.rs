//! Compiles assignments, and names functions after what they are assigned to.

use super::function::Compiler;
use crate::opcode::{Op, Operand, Reg, Text};
use crate::syntax::Parsed;
use crate::syntax::ast::{Expr, Function, Literal, Suffix, Variable};

/// Something that can be assigned to, with its table and key already evaluated.
#[derive(Clone, Copy)]
enum Place {
    Register(Reg),
    Box(Reg),
    Upvalue(u8),
    Global { env: u8, name: Text },
    Index { table: Reg, key: Operand },
}

impl<'a> Compiler<'a> {
    pub fn assign(&mut self, targets: &'a [Expr<'a>], values: &'a [Expr<'a>], line: u32) -> Parsed<()> {
        let name = |this: &mut Self, at: usize| {
            this.offer_name(values[at], |this| this.path(*targets.get(at)?));
        };
        let mut places = targets.iter().map(|&target| self.place_of(target, targets)).collect::<Parsed<Vec<_>>>()?;
        let first = self.free();
        if targets.len() == values.len() {
            // The last value is stored first, so it need not wait in a register.
            let last = values.len() - 1;
            for (at, &value) in values[..last].iter().enumerate() {
                name(self, at);
                self.push(value)?;
            }
            name(self, last);
            self.assign_value(places[last], values[last], line)?;
            places.pop();
        } else {
            self.push_exactly(values, targets.len(), name)?;
        }
        self.line = line;
        for (at, &place) in places.iter().enumerate().rev() {
            self.write(place, Operand::Reg(Reg(first.0 + at as u8)));
        }
        Ok(())
    }

    /// `function target() end`, or `local function target() end` once the local is in scope.
    pub fn define(&mut self, target: Expr<'a>, method: bool, function: &'a Function<'a>) -> Parsed<()> {
        let place = self.place_of(target, &[])?;
        self.naming = self.path(target).map(|path| match path.rsplit_once('.') {
            Some((class, name)) if method => format!("{class}:{name}"),
            _ => path,
        });
        self.assign_value(place, Expr::Function(function), function.line)
    }

    /// Evaluates the table and key of `target`, one of `all` the targets of its statement.
    fn place_of(&mut self, target: Expr<'a>, all: &[Expr<'a>]) -> Parsed<Place> {
        let assigns = |variable: Variable| {
            all.iter().any(|other| matches!(other, Expr::Variable(assigned, _) if *assigned == variable))
        };
        let (table, key) = match target {
            Expr::Variable(Variable::Upvalue(index), _) => return Ok(Place::Upvalue(index)),
            Expr::Variable(Variable::Local(id), _) => {
                let reg = self.register_of(id);
                return Ok(if self.local(id).captured { Place::Box(reg) } else { Place::Register(reg) });
            }
            Expr::Global { env: &Expr::Variable(Variable::Upvalue(env), _), name, .. }
                if self.is_short(name) && !assigns(Variable::Upvalue(env)) =>
            {
                return Ok(Place::Global { env, name });
            }
            Expr::Global { env, name, .. } => (*env, Expr::text(name)),
            Expr::Suffixed(primary, [before @ .., Suffix::Index { key, .. }]) => {
                (Expr::suffixed(primary, before), *key)
            }
            _ => unreachable!("the parser lets nothing else be assigned to"),
        };
        // In `t[i], i = a, b` the place is that of the old `i`.
        let mut evaluate = |mut expr: Expr<'a>| {
            while let Expr::Paren(inner) = expr {
                expr = *inner;
            }
            match expr {
                Expr::Variable(variable, _) if assigns(variable) => self.push(expr).map(Operand::Reg),
                _ => self.operand(expr),
            }
        };
        let (table, key) = (evaluate(table)?, evaluate(key)?);
        Ok(Place::Index { table: self.in_register(table)?, key })
    }

    fn assign_value(&mut self, place: Place, value: Expr<'a>, line: u32) -> Parsed<()> {
        if let Place::Register(reg) = place {
            return self.store(value, reg);
        }
        let from = self.operand(value)?;
        self.line = line;
        self.write(place, from);
        Ok(())
    }

    fn write(&mut self, place: Place, from: Operand) {
        self.emit(match place {
            Place::Register(to) => Op::Move { to, from },
            Place::Box(cell) => Op::SetBox { cell, from },
            Place::Upvalue(index) => Op::SetUpvalue { index, from },
            Place::Global { env, name } => Op::SetGlobal { env, name, from },
            Place::Index { table, key } => Op::SetIndex { table, key, from },
        });
    }

    /// Gives `value` a name if it is a function, or a table that may hold one.
    pub fn offer_name(&mut self, value: Expr<'a>, name: impl FnOnce(&Self) -> Option<String>) {
        let takes_name = match value {
            Expr::Function(_) => true,
            Expr::Table(entries, _) => {
                entries.iter().any(|entry| matches!(entry.value, Expr::Function(_) | Expr::Table(..)))
            }
            _ => false,
        };
        if takes_name {
            self.naming = name(self);
        }
    }

    /// `a.b.c` as text, if `expr` is no more than that.
    fn path(&self, expr: Expr<'a>) -> Option<String> {
        let spell = |name| self.tree.texts.string(name);
        match expr {
            Expr::Variable(Variable::Local(id), _) => Some(spell(self.local(id).name)),
            Expr::Variable(Variable::Upvalue(index), _) => Some(spell(self.function.upvalue_names[usize::from(index)])),
            Expr::Global { name, .. } => Some(spell(name)),
            Expr::Suffixed(primary, suffixes) => {
                suffixes.iter().try_fold(self.path(*primary)?, |path, suffix| match *suffix {
                    Suffix::Index { key: Expr::Literal(Literal::Text(name)), .. } => Some(path + "." + &spell(name)),
                    _ => None,
                })
            }
            _ => None,
        }
    }
}
