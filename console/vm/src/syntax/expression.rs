//! Parses expressions, and folds arithmetic on numerals.

use super::Parsed;
use super::ast::{Binary, Entry, Expr, Link, Literal, Suffix};
use super::parser::Parser;
use super::token::Kind;
use crate::arith::{self, Operator};
use crate::opcode::{Relation, UnaryOperator};
use crate::{Number, Value};

const UNARY_PRECEDENCE: u8 = 12;

/// A binary operator, and how tightly it holds its left and right operands.
fn binary(kind: Kind) -> Option<(Binary, u8, u8)> {
    let arith = |operator, precedence| (Binary::Arith(operator), precedence, precedence);
    let compare = |relation, swapped, when| (Binary::Compare { relation, swapped, when }, 3, 3);
    Some(match kind {
        Kind::Or => (Binary::Or, 1, 1),
        Kind::And => (Binary::And, 2, 2),
        Kind::Equal => compare(Relation::Equal, false, true),
        Kind::NotEqual => compare(Relation::Equal, false, false),
        Kind::Less => compare(Relation::Less, false, true),
        Kind::Greater => compare(Relation::Less, true, true),
        Kind::LessEqual => compare(Relation::LessEqual, false, true),
        Kind::GreaterEqual => compare(Relation::LessEqual, true, true),
        Kind::Bar => arith(Operator::Or, 4),
        Kind::Tilde => arith(Operator::Xor, 5),
        Kind::Ampersand => arith(Operator::And, 6),
        Kind::ShiftLeft => arith(Operator::ShiftLeft, 7),
        Kind::ShiftRight => arith(Operator::ShiftRight, 7),
        Kind::Concat => (Binary::Concat, 9, 8),
        Kind::Plus => arith(Operator::Add, 10),
        Kind::Minus => arith(Operator::Sub, 10),
        Kind::Star => arith(Operator::Mul, 11),
        Kind::Slash => arith(Operator::Div, 11),
        Kind::SlashSlash => arith(Operator::FloorDiv, 11),
        Kind::Percent => arith(Operator::Mod, 11),
        Kind::Caret => (Binary::Arith(Operator::Pow), 14, 13),
        _ => return None,
    })
}

fn unary(kind: Kind) -> Option<UnaryOperator> {
    match kind {
        Kind::Minus => Some(UnaryOperator::Minus),
        Kind::Tilde => Some(UnaryOperator::BitNot),
        Kind::Not => Some(UnaryOperator::Not),
        Kind::Hash => Some(UnaryOperator::Length),
        _ => None,
    }
}

fn numeral(expr: Expr) -> Option<Number> {
    match expr {
        Expr::Literal(Literal::Const(value)) => value.as_number(),
        Expr::Paren(inner) => numeral(*inner),
        _ => None,
    }
}

fn fold_unary(operator: UnaryOperator, operand: Expr) -> Option<Number> {
    match operator {
        UnaryOperator::Minus => numeral(operand).map(arith::negate),
        UnaryOperator::BitNot => Some(Number::Int(!numeral(operand)?.to_int()?)),
        _ => None,
    }
}

fn fold_binary(operator: Binary, left: Expr, right: Expr) -> Option<Number> {
    let Binary::Arith(operator) = operator else { return None };
    operator.apply(numeral(left)?, numeral(right)?)
}

impl<'a> Parser<'a> {
    pub fn expression(&mut self) -> Parsed<Expr<'a>> {
        self.operand_above(0)
    }

    pub fn expression_list(&mut self) -> Parsed<&'a [Expr<'a>]> {
        let list = self.expressions.open();
        loop {
            let expr = self.expression()?;
            self.expressions.0.push(expr);
            if !self.accept(Kind::Comma)? {
                return Ok(self.expressions.close(list, self.arena));
            }
        }
    }

    /// An expression whose operators all bind tighter than `limit`.
    fn operand_above(&mut self, limit: u8) -> Parsed<Expr<'a>> {
        self.nested(|this| {
            let mut first = this.unary_expression()?;
            let list = this.links.open();
            while let Some((operator, _, right)) = binary(this.token.kind).filter(|&(_, left, _)| left > limit) {
                let line = this.advance()?.line;
                let right = this.operand_above(right)?;
                match (this.links.open() == list).then(|| fold_binary(operator, first, right)).flatten() {
                    Some(folded) => first = Expr::constant(folded),
                    None => this.links.0.push(Link { operator, right, line }),
                }
            }
            if this.links.open() == list {
                return Ok(first);
            }
            Ok(Expr::Chain(this.arena.alloc(first), this.links.close(list, this.arena)))
        })
    }

    fn unary_expression(&mut self) -> Parsed<Expr<'a>> {
        let Some(operator) = unary(self.token.kind) else { return self.simple_expression() };
        let line = self.advance()?.line;
        let operand = self.operand_above(UNARY_PRECEDENCE)?;
        let folded = fold_unary(operator, operand);
        Ok(folded.map_or_else(|| Expr::Unary(operator, self.arena.alloc(operand), line), Expr::constant))
    }

    fn simple_expression(&mut self) -> Parsed<Expr<'a>> {
        let token = self.token;
        let expr = match token.kind {
            Kind::Nil => Expr::constant(Value::NIL),
            Kind::True | Kind::False => Expr::constant(token.kind == Kind::True),
            Kind::Int => Expr::constant(token.bits as i64),
            Kind::Float => Expr::constant(f64::from_bits(token.bits)),
            Kind::Text => Expr::text(token.text()),
            Kind::Dots if self.scopes.function().vararg => Expr::Vararg,
            Kind::Dots => return Err(self.unexpected("cannot use '...' outside a vararg function")),
            Kind::OpenBrace => return self.table(),
            Kind::Function => {
                self.advance()?;
                return Ok(Expr::Function(self.function_body(token, false)?));
            }
            _ => return self.suffixed_expression(),
        };
        self.advance()?;
        Ok(expr)
    }

    fn primary_expression(&mut self) -> Parsed<Expr<'a>> {
        let token = self.token;
        match token.kind {
            Kind::Name => {
                self.advance()?;
                self.resolve(token.text(), token.line)
            }
            Kind::OpenParen => {
                self.advance()?;
                let inner = self.expression()?;
                self.expect_closing(Kind::CloseParen, token)?;
                Ok(Expr::Paren(self.arena.alloc(inner)))
            }
            _ => Err(self.unexpected("unexpected symbol")),
        }
    }

    pub fn suffixed_expression(&mut self) -> Parsed<Expr<'a>> {
        let primary = self.primary_expression()?;
        let list = self.suffixes.open();
        while let Some(suffix) = self.suffix()? {
            self.suffixes.0.push(suffix);
        }
        if self.suffixes.open() == list {
            return Ok(primary);
        }
        Ok(Expr::Suffixed(self.arena.alloc(primary), self.suffixes.close(list, self.arena)))
    }

    fn suffix(&mut self) -> Parsed<Option<Suffix<'a>>> {
        let key = match self.token.kind {
            Kind::Dot => {
                self.advance()?;
                Expr::text(self.name()?)
            }
            Kind::OpenBracket => self.bracketed_key()?,
            Kind::Colon | Kind::OpenParen | Kind::OpenBrace | Kind::Text => {
                let method = if self.accept(Kind::Colon)? { Some(self.name()?) } else { None };
                let line = self.token.line;
                return Ok(Some(Suffix::Call { method, arguments: self.arguments()?, line }));
            }
            _ => return Ok(None),
        };
        Ok(Some(Suffix::Index { key, line: self.previous.line }))
    }

    fn bracketed_key(&mut self) -> Parsed<Expr<'a>> {
        self.advance()?;
        let key = self.expression()?;
        self.expect(Kind::CloseBracket)?;
        Ok(key)
    }

    fn arguments(&mut self) -> Parsed<&'a [Expr<'a>]> {
        match self.token.kind {
            Kind::Text | Kind::OpenBrace => Ok(self.arena.alloc([self.simple_expression()?])),
            Kind::OpenParen => {
                let opener = self.advance()?;
                let list = if self.token.kind == Kind::CloseParen { &[] } else { self.expression_list()? };
                self.expect_closing(Kind::CloseParen, opener)?;
                Ok(list)
            }
            _ => Err(self.unexpected("function arguments expected")),
        }
    }

    fn table(&mut self) -> Parsed<Expr<'a>> {
        let opener = self.advance()?;
        let list = self.entries.open();
        while self.token.kind != Kind::CloseBrace {
            let kind = self.token.kind;
            let key = match kind {
                Kind::Name if self.kind_ahead()? == Kind::Assign => Some(Expr::text(self.name()?)),
                Kind::OpenBracket => Some(self.bracketed_key()?),
                _ => None,
            };
            if key.is_some() {
                self.expect(Kind::Assign)?;
            }
            let value = self.expression()?;
            self.entries.0.push(Entry { key, value });
            if !self.accept(Kind::Comma)? && !self.accept(Kind::Semicolon)? {
                break;
            }
        }
        self.expect_closing(Kind::CloseBrace, opener)?;
        Ok(Expr::Table(self.entries.close(list, self.arena), opener.line))
    }
}
