//! Splits source into tokens.

use super::token::{Kind, Token};
use super::{Parsed, Problem};
use crate::opcode::Text;
use crate::proto::Texts;
use crate::{Number, number};
use hashbrown::HashTable;
use std::hash::BuildHasher;

/// Bounds the memory of the syntax tree.
const MAX_TOKENS: u32 = 1 << 21;

pub struct Lexer<'s> {
    pub source: &'s [u8],
    pub at: usize,
    pub line: u32,
    /// Where the token being read starts.
    pub start: usize,
    pub texts: Texts,
    /// The string being read, with its escapes undone.
    pub unescaped: Vec<u8>,
    index: HashTable<Text>,
    tokens: u32,
    hasher: foldhash::fast::RandomState,
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

impl<'s> Lexer<'s> {
    pub fn new(source: &'s [u8]) -> Self {
        let (texts, unescaped, index, hasher) = Default::default();
        Self { source, at: 0, line: 1, start: 0, texts, unescaped, index, tokens: 0, hasher }
    }

    pub fn intern(&mut self, bytes: &[u8]) -> Text {
        let Self { texts, index, hasher, .. } = self;
        let hash = hasher.hash_one(bytes);
        if let Some(&text) = index.find(hash, |&text| texts.get(text) == bytes) {
            return text;
        }
        let text = texts.push(bytes);
        index.insert_unique(hash, text, |&text| hasher.hash_one(texts.get(text)));
        text
    }

    #[inline]
    pub fn peek(&self) -> Option<u8> {
        self.source.get(self.at).copied()
    }

    #[inline]
    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    #[inline]
    pub fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        self.at += self.source[self.at..].iter().take_while(|&&byte| wanted(byte)).count();
    }

    /// Passes the line break that starts here: LF, CR, or one of each.
    pub fn newline(&mut self) {
        let first = self.source[self.at];
        self.at += 1;
        self.eat(if first == b'\n' { b'\r' } else { b'\n' });
        self.line += 1;
    }

    /// An error in the token read so far.
    #[cold]
    pub fn malformed(&self, message: &str) -> Box<Problem> {
        let text = &self.source[self.start..self.at.min(self.source.len())];
        Problem::new(self.line, format!("{message} near {}", quoted(text)))
    }

    pub fn token(&mut self) -> Parsed<Token> {
        self.skip_blanks()?;
        self.start = self.at;
        self.tokens += 1;
        if self.tokens > MAX_TOKENS {
            return Err(Problem::new(self.line, format!("too many tokens (limit is {MAX_TOKENS})")));
        }
        let (kind, bits) = match self.peek() {
            None => (Kind::Eof, 0),
            Some(b'0'..=b'9') => self.numeral()?,
            Some(b'.') if self.source.get(self.at + 1).is_some_and(u8::is_ascii_digit) => self.numeral()?,
            Some(byte) if is_name_byte(byte) => {
                self.skip_while(is_name_byte);
                let name = &self.source[self.start..self.at];
                Kind::keyword(name).map_or_else(|| (Kind::Name, self.intern(name).0.into()), |keyword| (keyword, 0))
            }
            Some(quote @ (b'"' | b'\'')) => (Kind::Text, self.short_string(quote)?.0.into()),
            Some(b'[') if matches!(self.source.get(self.at + 1), Some(b'[' | b'=')) => {
                let level = self.long_bracket().ok_or_else(|| self.malformed("invalid long string delimiter"))?;
                self.long_string(level, "string")?;
                (Kind::Text, self.intern_unescaped().0.into())
            }
            Some(byte) => (self.mark(byte), 0),
        };
        Ok(Token { kind, line: self.line, start: self.start as u32, end: self.at as u32, bits })
    }

    fn skip_blanks(&mut self) -> Parsed<()> {
        loop {
            match self.peek() {
                Some(b' ' | b'\t' | 0x0b | 0x0c) => self.at += 1,
                Some(b'\n' | b'\r') => self.newline(),
                Some(b'-') if self.source.get(self.at + 1) == Some(&b'-') => {
                    self.at += 2;
                    match self.long_bracket() {
                        Some(level) => self.long_string(level, "comment")?,
                        None => self.skip_while(|byte| byte != b'\n' && byte != b'\r'),
                    }
                }
                _ => return Ok(()),
            }
        }
    }

    fn mark(&mut self, byte: u8) -> Kind {
        self.at += 1;
        match byte {
            b'+' => Kind::Plus,
            b'-' => Kind::Minus,
            b'*' => Kind::Star,
            b'/' if self.eat(b'/') => Kind::SlashSlash,
            b'/' => Kind::Slash,
            b'%' => Kind::Percent,
            b'^' => Kind::Caret,
            b'#' => Kind::Hash,
            b'&' => Kind::Ampersand,
            b'~' if self.eat(b'=') => Kind::NotEqual,
            b'~' => Kind::Tilde,
            b'|' => Kind::Bar,
            b'<' if self.eat(b'<') => Kind::ShiftLeft,
            b'<' if self.eat(b'=') => Kind::LessEqual,
            b'<' => Kind::Less,
            b'>' if self.eat(b'>') => Kind::ShiftRight,
            b'>' if self.eat(b'=') => Kind::GreaterEqual,
            b'>' => Kind::Greater,
            b'=' if self.eat(b'=') => Kind::Equal,
            b'=' => Kind::Assign,
            b'(' => Kind::OpenParen,
            b')' => Kind::CloseParen,
            b'{' => Kind::OpenBrace,
            b'}' => Kind::CloseBrace,
            b'[' => Kind::OpenBracket,
            b']' => Kind::CloseBracket,
            b':' if self.eat(b':') => Kind::DoubleColon,
            b':' => Kind::Colon,
            b';' => Kind::Semicolon,
            b',' => Kind::Comma,
            b'.' if !self.eat(b'.') => Kind::Dot,
            b'.' if self.eat(b'.') => Kind::Dots,
            b'.' => Kind::Concat,
            _ => Kind::Stray,
        }
    }

    fn numeral(&mut self) -> Parsed<(Kind, u64)> {
        let hexadecimal = matches!(self.source[self.at..], [b'0', b'x' | b'X', ..]);
        let exponent = if hexadecimal { b'p' } else { b'e' };
        while let Some(byte) = self.peek().filter(|&byte| is_name_byte(byte) || byte == b'.') {
            self.at += 1;
            if byte.to_ascii_lowercase() == exponent && !self.eat(b'+') {
                self.eat(b'-');
            }
        }
        match number::parse(&self.source[self.start..self.at]) {
            Some(Number::Int(int)) => Ok((Kind::Int, int as u64)),
            Some(Number::Float(float)) => Ok((Kind::Float, float.to_bits())),
            None => Err(self.malformed("malformed number")),
        }
    }
}

/// Source text as a message shows it. Of a long token only the end is kept, since that is where it went wrong.
pub fn quoted(text: &[u8]) -> String {
    const SHOWN: usize = 80;
    match text {
        [byte] if !byte.is_ascii_graphic() => format!("'<\\{byte}>'"),
        _ if text.len() > SHOWN => format!("'...{}'", String::from_utf8_lossy(&text[text.len() - SHOWN..])),
        _ => format!("'{}'", String::from_utf8_lossy(text)),
    }
}
