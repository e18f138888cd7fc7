//! Compiles statements and control flow.

use super::function::{Compiler, Loop};
use crate::Value;
use crate::opcode::{Count, Op, Operand, Target};
use crate::syntax::Parsed;
use crate::syntax::ast::{Block, Expr, Function, LabelId, LocalId, LocalKind, Stat, Statement, Variable};

impl<'a> Compiler<'a> {
    fn depth(&self) -> usize {
        self.function.active.len()
    }

    pub fn statements(&mut self, block: Block<'a>) -> Parsed<()> {
        block.iter().try_for_each(|statement| self.statement(statement))
    }

    fn block(&mut self, block: Block<'a>) -> Parsed<()> {
        let depth = self.depth();
        self.statements(block)?;
        self.leave_scope(depth);
        Ok(())
    }

    fn statement(&mut self, &Statement { kind, line }: &Statement<'a>) -> Parsed<()> {
        self.line = line;
        let base = self.free();
        match kind {
            Stat::Local { locals, values } => return self.declare(locals, values),
            Stat::LocalFunction(local, function) => return self.local_function(local, function),
            Stat::Label(label) => {
                self.leave_scope(self.tree.labels[label.0 as usize].depth);
                let target = self.target_of(label);
                self.place(target);
                return Ok(());
            }
            Stat::Call(call) => self.push_results(call, Some(Count::Fixed(0)))?,
            Stat::Function { target, method, function } => self.define(*target, method, function)?,
            Stat::Assign { targets, values } => self.assign(targets, values, line)?,
            Stat::Do(block) => self.block(block)?,
            Stat::If { arms, otherwise } => self.if_statement(arms, otherwise)?,
            Stat::While(condition, body) => self.in_loop(|this, _| this.while_loop(*condition, body))?,
            Stat::Repeat(body, condition) => self.in_loop(|this, exit| this.repeat_loop(body, *condition, exit))?,
            Stat::NumericFor { locals, range, body } => self.numeric_for(locals, range, body, line)?,
            Stat::GenericFor { locals, values, values_line, body } => {
                self.generic_for(locals, values, body, values_line)?
            }
            Stat::Return(values) => self.return_statement(values)?,
            Stat::Break | Stat::Goto(_) => {
                let (target, depth) = self.destination(kind).expect("the parser checked every jump");
                self.close_above(depth);
                self.emit(Op::Jump { target });
            }
        }
        self.release(base);
        Ok(())
    }

    fn target_of(&mut self, label: LabelId) -> Target {
        let target = self.label_targets[label.0 as usize].unwrap_or_else(|| self.label());
        *self.label_targets[label.0 as usize].insert(target)
    }

    /// Where a `break` or `goto` goes, and how many locals are in scope there.
    fn destination(&mut self, statement: Stat) -> Option<(Target, usize)> {
        match statement {
            Stat::Break => self.function.loops.last().map(|inner| (inner.exit, inner.depth)),
            Stat::Goto(goto) => {
                let label = self.tree.gotos[goto as usize];
                Some((self.target_of(label), self.tree.labels[label.0 as usize].depth))
            }
            _ => None,
        }
    }

    fn declare(&mut self, locals: &'a [LocalId], values: &'a [Expr<'a>]) -> Parsed<()> {
        let first = self.free();
        let constants = usize::from(matches!(self.local(locals[locals.len() - 1]).kind, LocalKind::Constant(_)));
        self.push_exactly(&values[..values.len() - constants], locals.len() - constants, |this, at| {
            this.offer_name(values[at], |this| Some(this.tree.texts.string(this.local(*locals.get(at)?).name)));
        })?;
        self.activate(locals, first);
        if let Some(&closing) = locals.iter().find(|&&local| matches!(self.local(local).kind, LocalKind::Close)) {
            self.emit(Op::MarkClose { reg: self.register_of(closing) });
        }
        Ok(())
    }

    fn local_function(&mut self, local: LocalId, function: &'a Function<'a>) -> Parsed<()> {
        let reg = self.push_operand(Operand::Const(Value::NIL))?;
        self.activate(&[local], reg);
        self.define(Expr::Variable(Variable::Local(local), function.line), false, function)?;
        self.hold(reg, 1)
    }

    fn if_statement(&mut self, arms: &'a [(Expr<'a>, Block<'a>)], otherwise: Block<'a>) -> Parsed<()> {
        let after = self.label();
        for (at, &(condition, body)) in arms.iter().enumerate() {
            // `if x then break end` is one jump, unless there is something to close on the way.
            if let [only] = body
                && let Some((target, depth)) = self.destination(only.kind)
                && self.closing_above(depth).is_none()
            {
                self.jump_if(condition, true, target)?;
                continue;
            }
            let next = self.label();
            self.jump_if(condition, false, next)?;
            self.block(body)?;
            if at + 1 < arms.len() || !otherwise.is_empty() {
                self.emit(Op::Jump { target: after });
            }
            self.place(next);
        }
        self.block(otherwise)?;
        self.place(after);
        Ok(())
    }

    /// Compiles a loop with `build`, which is given where `break` goes.
    fn in_loop(&mut self, build: impl FnOnce(&mut Self, Target) -> Parsed<()>) -> Parsed<()> {
        let (exit, depth) = (self.label(), self.depth());
        self.function.loops.push(Loop { exit, depth });
        build(self, exit)?;
        self.function.loops.pop();
        self.place(exit);
        Ok(())
    }

    /// The test comes after the body, so that a turn takes one jump.
    fn while_loop(&mut self, condition: Expr<'a>, body: Block<'a>) -> Parsed<()> {
        let (start, test, line) = (self.label(), self.label(), self.line);
        self.emit(Op::Jump { target: test });
        self.place(start);
        self.block(body)?;
        self.place(test);
        self.line = line;
        self.jump_if(condition, true, start)
    }

    fn repeat_loop(&mut self, body: Block<'a>, condition: Expr<'a>, exit: Target) -> Parsed<()> {
        let (start, depth) = (self.label(), self.depth());
        self.place(start);
        self.statements(body)?;
        if self.closing_above(depth).is_some() {
            let again = self.label();
            self.jump_if(condition, false, again)?;
            self.close_above(depth);
            self.emit(Op::Jump { target: exit });
            self.place(again);
            self.leave_scope(depth);
            self.emit(Op::Jump { target: start });
        } else {
            self.jump_if(condition, false, start)?;
            self.leave_scope(depth);
        }
        Ok(())
    }

    /// A loop's body, with its visible `locals` in the next free registers.
    fn for_body(&mut self, locals: &[LocalId], body: Block<'a>) -> Parsed<Target> {
        let (start, first, depth) = (self.label(), self.free(), self.depth());
        self.place(start);
        self.hold(first, locals.len())?;
        self.activate(locals, first);
        self.statements(body)?;
        self.leave_scope(depth);
        Ok(start)
    }

    fn numeric_for(&mut self, locals: &[LocalId], range: &'a [Expr<'a>; 3], body: Block<'a>, line: u32) -> Parsed<()> {
        let (base, depth, (hidden, visible)) = (self.free(), self.depth(), locals.split_at(3));
        range.iter().try_for_each(|&expr| self.push(expr).map(drop))?;
        self.in_loop(|this, exit| {
            this.activate(hidden, base);
            this.line = line;
            this.emit(Op::ForPrepare { base, target: exit });
            let target = this.for_body(visible, body)?;
            this.line = line;
            this.emit(Op::ForLoop { base, target });
            this.leave_scope(depth);
            Ok(())
        })
    }

    fn generic_for(&mut self, locals: &[LocalId], values: &'a [Expr<'a>], body: Block<'a>, line: u32) -> Parsed<()> {
        let (base, depth, (hidden, visible)) = (self.free(), self.depth(), locals.split_at(4));
        self.push_exactly(values, hidden.len(), |_, _| {})?;
        self.activate(hidden, base);
        self.in_loop(|this, _| {
            let call = this.label();
            this.emit(Op::IterPrepare { base, target: call });
            let target = this.for_body(visible, body)?;
            this.place(call);
            this.line = line;
            this.emit(Op::IterCall { base, count: visible.len() as u8 });
            this.hold(base, locals.len())?;
            this.emit(Op::IterLoop { base, target });
            this.hold(base, hidden.len())
        })?;
        self.leave_scope(depth);
        Ok(())
    }

    fn return_statement(&mut self, values: &'a [Expr<'a>]) -> Parsed<()> {
        let first = self.free();
        let (first, count) = match *values {
            [call] if call.is_call() && self.closing_above(0).is_none() => {
                self.push_results(call, None)?;
                (first, Count::Open)
            }
            [value] if !value.is_open() => (self.register(value)?, Count::Fixed(1)),
            _ => (first, self.push_list(values, first)?),
        };
        self.close_above(0);
        self.emit(Op::Return { first, count });
        Ok(())
    }
}
