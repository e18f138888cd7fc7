//! Reads string literals and long comments.

use super::lexer::Lexer;
use super::{Parsed, Problem};
use crate::number::is_space;
use crate::opcode::Text;
use crate::utf8;

impl Lexer<'_> {
    pub fn intern_unescaped(&mut self) -> Text {
        let bytes = std::mem::take(&mut self.unescaped);
        let text = self.intern(&bytes);
        self.unescaped = bytes;
        text
    }

    /// Passes `[`, any number of `=` and `[`, and gives that number.
    pub fn long_bracket(&mut self) -> Option<usize> {
        self.eat(b'[').then_some(())?;
        let start = self.at;
        self.skip_while(|byte| byte == b'=');
        let level = self.at - start;
        self.eat(b'[').then_some(level)
    }

    pub fn long_string(&mut self, level: usize, what: &str) -> Parsed<()> {
        let first_line = self.line;
        self.unescaped.clear();
        if matches!(self.peek(), Some(b'\n' | b'\r')) {
            self.newline();
        }
        loop {
            self.keep_while(|byte| !matches!(byte, b']' | b'\n' | b'\r'));
            match self.peek() {
                Some(b']') => {
                    let start = self.at;
                    self.at += 1;
                    self.skip_while(|byte| byte == b'=');
                    if self.at - start - 1 == level && self.eat(b']') {
                        return Ok(());
                    }
                    self.unescaped.extend_from_slice(&self.source[start..self.at]);
                }
                Some(_) => {
                    self.newline();
                    self.unescaped.push(b'\n');
                }
                None => {
                    let message = format!("unfinished long {what} (starting at line {first_line}) near <eof>");
                    return Err(Problem::new(self.line, message));
                }
            }
        }
    }

    pub fn short_string(&mut self, quote: u8) -> Parsed<Text> {
        self.at += 1;
        self.unescaped.clear();
        loop {
            self.keep_while(|byte| byte != quote && !matches!(byte, b'\\' | b'\n' | b'\r'));
            if self.eat(quote) {
                return Ok(self.intern_unescaped());
            }
            match self.peek() {
                Some(b'\\') => self.escape()?,
                Some(_) => return Err(self.malformed("unfinished string")),
                None => return Err(Problem::new(self.line, "unfinished string near <eof>".into())),
            }
        }
    }

    fn keep_while(&mut self, wanted: impl Fn(u8) -> bool) {
        let start = self.at;
        self.skip_while(wanted);
        self.unescaped.extend_from_slice(&self.source[start..self.at]);
    }

    fn escape(&mut self) -> Parsed<()> {
        self.at += 1;
        let Some(letter) = self.peek() else { return Ok(()) };
        let byte = match letter {
            b'\n' | b'\r' => {
                self.newline();
                b'\n'
            }
            b'0'..=b'9' => self.decimal_escape()?,
            _ if self.eat(b'x') => (self.hex_digit()? << 4 | self.hex_digit()?) as u8,
            _ if self.eat(b'u') => return self.unicode_escape(),
            _ if self.eat(b'z') => {
                while let Some(blank) = self.peek().filter(|&byte| is_space(byte)) {
                    if matches!(blank, b'\n' | b'\r') { self.newline() } else { self.at += 1 }
                }
                return Ok(());
            }
            _ => {
                let known = b"abfnrtv\\\"'".iter().position(|&known| known == letter);
                let known = known.ok_or_else(|| self.bad_escape("invalid escape sequence"))?;
                self.at += 1;
                b"\x07\x08\x0c\n\r\t\x0b\\\"'"[known]
            }
        };
        self.unescaped.push(byte);
        Ok(())
    }

    /// An error that shows the string up to and with the byte at fault.
    fn bad_escape(&mut self, message: &str) -> Box<Problem> {
        self.at += 1;
        self.malformed(message)
    }

    fn digit(&mut self, radix: u32) -> Option<u32> {
        let digit = char::from(self.peek()?).to_digit(radix)?;
        self.at += 1;
        Some(digit)
    }

    fn hex_digit(&mut self) -> Parsed<u32> {
        self.digit(16).ok_or_else(|| self.bad_escape("hexadecimal digit expected"))
    }

    fn decimal_escape(&mut self) -> Parsed<u8> {
        let value = (0..3).map_while(|_| self.digit(10)).fold(0, |value, digit| value * 10 + digit);
        u8::try_from(value).map_err(|_| self.bad_escape("decimal escape too large"))
    }

    fn unicode_escape(&mut self) -> Parsed<()> {
        if !self.eat(b'{') {
            return Err(self.bad_escape("missing '{' in \\u{xxxx}"));
        }
        let mut code = self.hex_digit()?;
        while let Some(digit) = self.digit(16) {
            if code > utf8::MAX_CODE >> 4 {
                return Err(self.malformed("UTF-8 value too large"));
            }
            code = code << 4 | digit;
        }
        if !self.eat(b'}') {
            return Err(self.bad_escape("missing '}' in \\u{xxxx}"));
        }
        utf8::encode(code, &mut self.unescaped);
        Ok(())
    }
}
