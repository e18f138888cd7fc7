//! Compiles comparisons, `and`, `or` and `not` into jumps.

use super::function::Compiler;
use crate::opcode::{Op, Operand, Reg, Target, UnaryOperator};
use crate::syntax::Parsed;
use crate::syntax::ast::{Binary, Expr, Link, Literal};

/// The operands of the run of `operator` that ends `expr`: all but the last, and the last.
fn operands<'a>(expr: Expr<'a>, operator: Binary) -> (impl Iterator<Item = Expr<'a>>, Expr<'a>) {
    let (head, run) = match expr {
        Expr::Chain(first, links) => {
            let length = links.iter().rev().take_while(|link| link.operator == operator).count();
            let (before, run) = links.split_at(links.len() - length);
            (Expr::chain(first, before), run)
        }
        _ => (expr, &[][..]),
    };
    let all = std::iter::once(head).chain(run.iter().map(|link| link.right));
    (all.take(run.len()), run.last().map_or(head, |link| link.right))
}

/// The truth of a literal.
fn known_truth(expr: Expr) -> Option<bool> {
    match expr {
        Expr::Literal(Literal::Const(value)) => Some(value.is_truthy()),
        Expr::Literal(Literal::Text(_)) => Some(true),
        _ => None,
    }
}

impl<'a> Compiler<'a> {
    /// Jumps to `target` if the truth of `expr` is `when`.
    pub fn jump_if(&mut self, expr: Expr<'a>, when: bool, target: Target) -> Parsed<()> {
        let base = self.free();
        match expr {
            Expr::Literal(_) if known_truth(expr) == Some(when) => self.emit(Op::Jump { target }),
            Expr::Literal(_) => {}
            Expr::Paren(inner) => self.jump_if(*inner, when, target)?,
            Expr::Unary(UnaryOperator::Not, operand, _) => self.jump_if(*operand, !when, target)?,
            Expr::Chain(_, &[.., Link { operator: operator @ (Binary::And | Binary::Or), .. }]) => {
                // One true operand decides an `or`, and one false operand an `and`.
                let (deciding, after) = (operator == Binary::Or, self.label());
                let (leading, last) = operands(expr, operator);
                for operand in leading {
                    self.jump_if(operand, deciding, if deciding == when { target } else { after })?;
                }
                self.jump_if(last, when, target)?;
                self.place(after);
            }
            Expr::Chain(first, [links @ .., link @ Link { operator: Binary::Compare { .. }, .. }]) => {
                let left = self.operand(Expr::chain(first, links))?;
                self.compare(left, link, when, target)?;
            }
            _ => {
                let reg = self.register(expr)?;
                self.emit(Op::Test { reg, when, target });
            }
        }
        self.release(base);
        Ok(())
    }

    fn compare(&mut self, left: Operand, link: &Link<'a>, truth: bool, target: Target) -> Parsed<()> {
        let Binary::Compare { relation, swapped, when } = link.operator else {
            unreachable!("`and` and `or` end their chain, which `logical_value` splits")
        };
        let (left, right) = self.operand_pair(left, link.right)?;
        let (left, right) = if swapped { (right, left) } else { (left, right) };
        self.line = link.line;
        self.emit(Op::Compare { relation, left, right, when: when == truth, target });
        Ok(())
    }

    /// Leaves `true` or `false` in `to`. The registers from `base` on are the comparison's own.
    pub fn comparison_value(&mut self, to: Reg, base: Reg, left: Operand, link: &Link<'a>) -> Parsed<()> {
        let (holds, after) = (self.label(), self.label());
        self.compare(left, link, true, holds)?;
        self.release(base);
        self.copy(to, Operand::Const(false.into()));
        self.hold(base, usize::from(to == base))?;
        self.emit(Op::Jump { target: after });
        self.release(base);
        self.place(holds);
        self.copy(to, Operand::Const(true.into()));
        self.place(after);
        Ok(())
    }

    /// Pushes the value of an `and` or `or`.
    pub fn logical_value(&mut self, expr: Expr<'a>) -> Parsed<()> {
        let after = self.label();
        let (alternatives, last_alternative) = operands(expr, Binary::Or);
        for alternative in alternatives {
            // A false value is not kept here, so the conditions of `a and b or c` need no register.
            let next = self.label();
            let (conditions, value) = operands(alternative, Binary::And);
            for condition in conditions {
                self.jump_if(condition, false, next)?;
            }
            self.keep_if(value, true, after)?;
            self.place(next);
        }
        let (conditions, value) = operands(last_alternative, Binary::And);
        for condition in conditions {
            self.keep_if(condition, false, after)?;
        }
        self.push(value)?;
        self.place(after);
        Ok(())
    }

    /// Jumps to `target` with the value of `expr` pushed if its truth is `when`, and drops it otherwise.
    fn keep_if(&mut self, expr: Expr<'a>, when: bool, target: Target) -> Parsed<()> {
        let reg = self.push(expr)?;
        self.emit(if known_truth(expr) == Some(when) { Op::Jump { target } } else { Op::Test { reg, when, target } });
        self.release(reg);
        Ok(())
    }
}
