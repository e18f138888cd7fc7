//! The parser's state, and its handling of tokens, lists and errors.

use super::ast::{Entry, Expr, Link, Statement, Suffix, Tree};
use super::lexer::{Lexer, quoted};
use super::scope::Scopes;
use super::token::{Kind, Token};
use super::{Parsed, Problem, hint};
use crate::opcode::Text;
use bumpalo::Bump;

/// How deep blocks and expressions may nest. It bounds the recursion of the parser and of the compiler.
const MAX_NESTING: u32 = 200;

pub struct Parser<'a> {
    pub arena: &'a Bump,
    pub lexer: Lexer<'a>,
    pub token: Token,
    pub previous: Token,
    ahead: Option<Token>,
    nesting: u32,
    pub scopes: Scopes,
    pub env_name: Text,
    pub hidden_name: Text,
    pub expressions: Lists<Expr<'a>>,
    pub links: Lists<Link<'a>>,
    pub suffixes: Lists<Suffix<'a>>,
    pub entries: Lists<Entry<'a>>,
    pub statements: Lists<Statement<'a>>,
}

/// The lists of one kind that are being read, stacked in one vector so that none needs an allocation.
pub struct Lists<T>(pub Vec<T>);

impl<T: Copy> Lists<T> {
    pub fn open(&self) -> usize {
        self.0.len()
    }

    pub fn close<'a>(&mut self, start: usize, arena: &'a Bump) -> &'a [T] {
        let list = arena.alloc_slice_copy(&self.0[start..]);
        self.0.truncate(start);
        list
    }
}

pub fn parse<'a>(source: &'a [u8], arena: &'a Bump) -> Parsed<Tree<'a>> {
    let mut lexer = Lexer::new(source);
    let (env_name, hidden_name) = (lexer.intern(b"_ENV"), lexer.intern(b"(for state)"));
    let token = lexer.token()?;
    let mut parser = Parser {
        arena,
        lexer,
        token,
        previous: token,
        ahead: None,
        nesting: 0,
        scopes: Scopes::default(),
        env_name,
        hidden_name,
        expressions: Lists(Vec::new()),
        links: Lists(Vec::new()),
        suffixes: Lists(Vec::new()),
        entries: Lists(Vec::new()),
        statements: Lists(Vec::new()),
    };
    let main = parser.main_function()?;
    let Scopes { locals, labels, gotos, .. } = parser.scopes;
    Ok(Tree { main, locals, labels, gotos, texts: parser.lexer.texts })
}

impl Parser<'_> {
    /// Moves on, and gives the token passed.
    pub fn advance(&mut self) -> Parsed<Token> {
        self.previous = self.token;
        self.token = self.ahead.take().map_or_else(|| self.lexer.token(), Ok)?;
        Ok(self.previous)
    }

    pub fn kind_ahead(&mut self) -> Parsed<Kind> {
        let ahead = self.ahead.map_or_else(|| self.lexer.token(), Ok)?;
        Ok(self.ahead.insert(ahead).kind)
    }

    #[inline]
    pub fn accept(&mut self, kind: Kind) -> Parsed<bool> {
        let found = self.token.kind == kind;
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    pub fn expect(&mut self, kind: Kind) -> Parsed<Token> {
        if self.token.kind == kind {
            return self.advance();
        }
        let mut problem = self.unexpected(&format!("{} expected", kind.spelling()));
        if kind == Kind::Then {
            problem.hint.get_or_insert_with(|| hint::for_missing_then(self.token).into());
        }
        Err(problem)
    }

    /// Expects the token that closes `opener`.
    pub fn expect_closing(&mut self, kind: Kind, opener: Token) -> Parsed<Token> {
        if self.token.kind == kind || opener.line == self.token.line {
            return self.expect(kind);
        }
        let (closing, opening) = (kind.spelling(), opener.kind.spelling());
        Err(self.unexpected(&format!("{closing} expected (to close {opening} at line {})", opener.line)))
    }

    pub fn name(&mut self) -> Parsed<Text> {
        Ok(self.expect(Kind::Name)?.text())
    }

    pub fn spell(&self, name: Text) -> String {
        self.lexer.texts.string(name)
    }

    /// An error at the current token.
    #[cold]
    pub fn unexpected(&self, message: &str) -> Box<Problem> {
        let Token { kind, line, start, end, .. } = self.token;
        let near = match kind {
            Kind::Eof => kind.spelling(),
            _ => quoted(&self.lexer.source[start as usize..end as usize]),
        };
        let hint = hint::for_token(self.lexer.source, self.previous, self.token);
        Box::new(Problem { line, message: format!("{message} near {near}"), hint })
    }

    /// Runs `read` one level deeper.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            return Err(self.unexpected(&format!("chunk has too many syntax levels (limit is {MAX_NESTING})")));
        }
        self.nesting += 1;
        let result = read(self);
        self.nesting -= 1;
        result
    }
}
