//! Parses statements, blocks and function bodies.

use super::ast::{Block, Expr, Function, LocalId, LocalKind, Stat, Statement, Suffix};
use super::parser::Parser;
use super::scope::BlockStart;
use super::token::{Kind, Token};
use super::{Parsed, Problem};
use crate::opcode::Text;
use std::hash::BuildHasher;

const MAX_TARGETS: usize = 200;

fn ends_block(kind: Kind) -> bool {
    matches!(kind, Kind::End | Kind::Else | Kind::Elseif | Kind::Until | Kind::Eof)
}

impl<'a> Parser<'a> {
    /// The chunk: a vararg function whose one upvalue, `_ENV`, is a local of an imaginary function around it.
    pub fn main_function(&mut self) -> Parsed<&'a Function<'a>> {
        self.scopes.open_function(0);
        let env = self.scopes.declare(self.env_name, LocalKind::Plain);
        self.activate(&[env])?;
        self.scopes.open_function(0);
        self.scopes.function().vararg = true;
        self.resolve(self.env_name, 0)?;
        let body = self.block()?;
        if self.token.kind != Kind::Eof {
            return Err(self.unexpected("<eof> expected"));
        }
        self.finish_function(&[], body, 0, 0)
    }

    pub fn function_body(&mut self, keyword: Token, method: bool) -> Parsed<&'a Function<'a>> {
        self.scopes.open_function(keyword.line);
        let mut params = Vec::new();
        if method {
            params.push(self.scopes.declare(self.lexer.intern(b"self"), LocalKind::Plain));
        }
        let parameters_start = self.expect(Kind::OpenParen)?.start;
        let mut more = self.token.kind != Kind::CloseParen;
        while more {
            if self.accept(Kind::Dots)? {
                self.scopes.function().vararg = true;
                break;
            }
            params.push(self.plain_local()?);
            more = self.accept(Kind::Comma)?;
        }
        self.activate(&params)?;
        self.expect(Kind::CloseParen)?;
        let body = self.block()?;
        self.expect_closing(Kind::End, keyword)?;
        self.finish_function(&params, body, keyword.line, parameters_start)
    }

    fn finish_function(
        &mut self,
        params: &[LocalId],
        body: Block<'a>,
        line: u32,
        start: u32,
    ) -> Parsed<&'a Function<'a>> {
        let source = self.lexer.source.get(start as usize..self.previous.end as usize);
        let fingerprint = foldhash::quality::FixedState::default().hash_one(source);
        let scope = self.close_function()?;
        let (params, upvalues) = (self.arena.alloc_slice_copy(params), self.arena.alloc_slice_copy(&scope.upvalues));
        let last_line = self.previous.line;
        Ok(self.arena.alloc(Function { params, vararg: scope.vararg, upvalues, fingerprint, body, line, last_line }))
    }

    fn plain_local(&mut self) -> Parsed<LocalId> {
        let name = self.name()?;
        Ok(self.scopes.declare(name, LocalKind::Plain))
    }

    fn block(&mut self) -> Parsed<Block<'a>> {
        let start = self.scopes.open_block();
        let block = self.statement_list(start)?;
        self.scopes.close_block(start);
        Ok(block)
    }

    fn statement_list(&mut self, block: BlockStart) -> Parsed<Block<'a>> {
        let list = self.statements.open();
        while !ends_block(self.token.kind) {
            if matches!(self.token.kind, Kind::Semicolon | Kind::DoubleColon) {
                self.labels(block)?;
                continue;
            }
            let line = self.token.line;
            let kind = self.nested(Self::statement)?;
            self.statements.0.push(Statement { kind, line });
            if matches!(kind, Stat::Return(_)) {
                break;
            }
        }
        Ok(self.statements.close(list, self.arena))
    }

    /// A run of labels and empty statements.
    fn labels(&mut self, block: BlockStart) -> Parsed<()> {
        let mut names = Vec::new();
        loop {
            if self.accept(Kind::DoubleColon)? {
                names.push((self.name()?, self.expect(Kind::DoubleColon)?.line));
            } else if !self.accept(Kind::Semicolon)? {
                break;
            }
        }
        // The condition of a `repeat` still sees the block's locals.
        let at_end = ends_block(self.token.kind) && self.token.kind != Kind::Until;
        for (name, line) in names {
            let kind = Stat::Label(self.add_label(name, line, block, at_end)?);
            self.statements.0.push(Statement { kind, line });
        }
        Ok(())
    }

    fn statement(&mut self) -> Parsed<Stat<'a>> {
        let read: fn(&mut Self, Token) -> Parsed<Stat<'a>> = match self.token.kind {
            Kind::If => Self::if_statement,
            Kind::While => Self::while_statement,
            Kind::Repeat => Self::repeat_statement,
            Kind::For => Self::for_statement,
            Kind::Function => Self::function_statement,
            Kind::Local => Self::local_statement,
            Kind::Return => Self::return_statement,
            Kind::Break => Self::break_statement,
            Kind::Do => |this, keyword| this.block_to_end(keyword).map(Stat::Do),
            Kind::Goto => {
                |this, keyword| this.name().and_then(|name| this.add_goto(name, keyword.line)).map(Stat::Goto)
            }
            _ => return self.call_or_assignment(),
        };
        let keyword = self.advance()?;
        read(self, keyword)
    }

    fn block_to_end(&mut self, keyword: Token) -> Parsed<Block<'a>> {
        let block = self.block()?;
        self.expect_closing(Kind::End, keyword)?;
        Ok(block)
    }

    /// `do block end`, with `locals` in scope.
    fn loop_body(&mut self, keyword: Token, locals: &[LocalId]) -> Parsed<Block<'a>> {
        self.expect(Kind::Do)?;
        let start = self.scopes.open_block();
        self.activate(locals)?;
        self.scopes.function().loops += 1;
        let body = self.block_to_end(keyword)?;
        self.scopes.function().loops -= 1;
        self.scopes.close_block(start);
        Ok(body)
    }

    fn if_statement(&mut self, keyword: Token) -> Parsed<Stat<'a>> {
        let mut arms = Vec::new();
        while arms.is_empty() || self.accept(Kind::Elseif)? {
            let condition = self.expression()?;
            self.expect(Kind::Then)?;
            arms.push((condition, self.block()?));
        }
        let otherwise = if self.accept(Kind::Else)? { self.block()? } else { &[] };
        self.expect_closing(Kind::End, keyword)?;
        Ok(Stat::If { arms: self.arena.alloc_slice_copy(&arms), otherwise })
    }

    fn while_statement(&mut self, keyword: Token) -> Parsed<Stat<'a>> {
        Ok(Stat::While(self.arena.alloc(self.expression()?), self.loop_body(keyword, &[])?))
    }

    fn repeat_statement(&mut self, keyword: Token) -> Parsed<Stat<'a>> {
        let start = self.scopes.open_block();
        self.scopes.function().loops += 1;
        let body = self.statement_list(start)?;
        self.scopes.function().loops -= 1;
        self.expect_closing(Kind::Until, keyword)?;
        let condition = self.expression()?;
        self.scopes.close_block(start);
        Ok(Stat::Repeat(body, self.arena.alloc(condition)))
    }

    fn for_statement(&mut self, keyword: Token) -> Parsed<Stat<'a>> {
        let first = self.plain_local()?;
        let numeric = self.accept(Kind::Assign)?;
        let hidden = [LocalKind::Plain, LocalKind::Plain, LocalKind::Plain, LocalKind::Close];
        let hidden = hidden[..if numeric { 3 } else { 4 }].iter();
        let mut locals: Vec<_> = hidden.map(|&kind| self.scopes.declare(self.hidden_name, kind)).collect();
        locals.push(first);
        if numeric {
            let start = self.expression()?;
            self.expect(Kind::Comma)?;
            let limit = self.expression()?;
            let step = if self.accept(Kind::Comma)? { self.expression()? } else { Expr::constant(1) };
            let (locals, range) = (&*self.arena.alloc_slice_copy(&locals), self.arena.alloc([start, limit, step]));
            return Ok(Stat::NumericFor { locals, range, body: self.loop_body(keyword, locals)? });
        }
        if !matches!(self.token.kind, Kind::Comma | Kind::In) {
            return Err(self.unexpected("'=' or 'in' expected"));
        }
        while self.accept(Kind::Comma)? {
            locals.push(self.plain_local()?);
        }
        self.expect(Kind::In)?;
        let values_line = self.token.line;
        let (locals, values) = (&*self.arena.alloc_slice_copy(&locals), self.expression_list()?);
        Ok(Stat::GenericFor { locals, values, values_line, body: self.loop_body(keyword, locals)? })
    }

    fn function_statement(&mut self, keyword: Token) -> Parsed<Stat<'a>> {
        let (name, line) = (self.name()?, keyword.line);
        let (list, mut method) = (self.suffixes.open(), false);
        while !method && matches!(self.token.kind, Kind::Dot | Kind::Colon) {
            method = self.advance()?.kind == Kind::Colon;
            let key = Expr::text(self.name()?);
            self.suffixes.0.push(Suffix::Index { key, line });
        }
        let suffixes = self.suffixes.close(list, self.arena);
        if suffixes.is_empty() {
            self.check_writable(name)?;
        }
        let target = self.arena.alloc(Expr::suffixed(self.arena.alloc(self.resolve(name, line)?), suffixes));
        Ok(Stat::Function { target, method, function: self.function_body(keyword, method)? })
    }

    fn local_statement(&mut self, _: Token) -> Parsed<Stat<'a>> {
        if self.token.kind == Kind::Function {
            let (keyword, local) = (self.advance()?, self.plain_local()?);
            self.activate(&[local])?;
            return Ok(Stat::LocalFunction(local, self.function_body(keyword, false)?));
        }
        let (mut locals, mut closing) = (Vec::new(), false);
        while locals.is_empty() || self.accept(Kind::Comma)? {
            let (name, kind) = (self.name()?, self.attribute()?);
            if matches!(kind, LocalKind::Close) && std::mem::replace(&mut closing, true) {
                return Err(Problem::new(self.previous.line, "multiple to-be-closed variables in local list".into()));
            }
            locals.push(self.scopes.declare(name, kind));
        }
        let values = if self.accept(Kind::Assign)? { self.expression_list()? } else { &[] };
        if let (Some(last), Some(&Expr::Literal(literal))) = (locals.last(), values.last()) {
            let kind = &mut self.scopes.locals[last.0 as usize].kind;
            if matches!(kind, LocalKind::ReadOnly) && locals.len() == values.len() {
                *kind = LocalKind::Constant(literal);
            }
        }
        self.activate(&locals)?;
        Ok(Stat::Local { locals: self.arena.alloc_slice_copy(&locals), values })
    }

    fn attribute(&mut self) -> Parsed<LocalKind> {
        if !self.accept(Kind::Less)? {
            return Ok(LocalKind::Plain);
        }
        let name = self.name()?;
        self.expect(Kind::Greater)?;
        match self.lexer.texts.get(name) {
            b"const" => Ok(LocalKind::ReadOnly),
            b"close" => Ok(LocalKind::Close),
            _ => Err(Problem::new(self.previous.line, format!("unknown attribute '{}'", self.spell(name)))),
        }
    }

    fn return_statement(&mut self, _: Token) -> Parsed<Stat<'a>> {
        let empty = ends_block(self.token.kind) || self.token.kind == Kind::Semicolon;
        let values = if empty { &[] } else { self.expression_list()? };
        self.accept(Kind::Semicolon)?;
        Ok(Stat::Return(values))
    }

    fn break_statement(&mut self, keyword: Token) -> Parsed<Stat<'a>> {
        match self.scopes.function().loops {
            0 => Err(Problem::new(keyword.line, format!("break outside a loop at line {}", keyword.line))),
            _ => Ok(Stat::Break),
        }
    }

    fn check_writable(&self, name: Text) -> Parsed<()> {
        match self.find_local(name).map(|(_, id)| self.scopes.locals[id.0 as usize].kind) {
            None | Some(LocalKind::Plain) => Ok(()),
            _ => {
                let message = format!("attempt to assign to const variable '{}'", self.spell(name));
                Err(Problem::new(self.previous.line, message))
            }
        }
    }

    fn call_or_assignment(&mut self) -> Parsed<Stat<'a>> {
        let list = self.expressions.open();
        loop {
            let target = self.suffixed_expression()?;
            let first = self.expressions.open() == list;
            match target {
                _ if first && !matches!(self.token.kind, Kind::Assign | Kind::Comma) => {
                    return if target.is_call() {
                        Ok(Stat::Call(target))
                    } else {
                        Err(self.unexpected("syntax error"))
                    };
                }
                Expr::Suffixed(_, [.., Suffix::Index { .. }]) => {}
                Expr::Suffixed(..) | Expr::Paren(_) => return Err(self.unexpected("syntax error")),
                _ => self.check_writable(self.previous.text())?,
            }
            if self.expressions.open() - list == MAX_TARGETS {
                return Err(self.unexpected(&format!("too many variables in an assignment (limit is {MAX_TARGETS})")));
            }
            self.expressions.0.push(target);
            if !self.accept(Kind::Comma)? {
                break;
            }
        }
        self.expect(Kind::Assign)?;
        Ok(Stat::Assign { targets: self.expressions.close(list, self.arena), values: self.expression_list()? })
    }
}
