//! Lua's tokens.

use crate::opcode::Text;

macro_rules! tokens {
    (keywords: $($keyword:ident $word:literal)*; marks: $($mark:ident $spelling:literal)*;) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind {
            $($keyword,)*
            $($mark,)*
        }

        impl Kind {
            pub fn keyword(name: &[u8]) -> Option<Self> {
                match name {
                    $($word => Some(Self::$keyword),)*
                    _ => None,
                }
            }

            /// How messages spell it.
            pub fn spelling(self) -> String {
                let text: &[u8] = match self {
                    $(Self::$keyword => $word,)*
                    $(Self::$mark => $spelling,)*
                };
                let text = String::from_utf8_lossy(text);
                if matches!(self, Self::Name | Self::Eof) { text.into() } else { format!("'{text}'") }
            }
        }
    };
}

tokens! {
    keywords: And b"and" Break b"break" Do b"do" Else b"else" Elseif b"elseif" End b"end" False b"false" For b"for"
        Function b"function" Goto b"goto" If b"if" In b"in" Local b"local" Nil b"nil" Not b"not" Or b"or"
        Repeat b"repeat" Return b"return" Then b"then" True b"true" Until b"until" While b"while";
    marks: Plus b"+" Minus b"-" Star b"*" Slash b"/" SlashSlash b"//" Percent b"%" Caret b"^" Hash b"#"
        Ampersand b"&" Tilde b"~" Bar b"|" ShiftLeft b"<<" ShiftRight b">>" Equal b"==" NotEqual b"~=" Less b"<"
        LessEqual b"<=" Greater b">" GreaterEqual b">=" Assign b"=" OpenParen b"(" CloseParen b")" OpenBrace b"{"
        CloseBrace b"}" OpenBracket b"[" CloseBracket b"]" DoubleColon b"::" Semicolon b";" Colon b":" Comma b","
        Dot b"." Concat b".." Dots b"..." Name b"<name>" Text b"<string>" Int b"<integer>" Float b"<number>"
        Stray b"<character>" Eof b"<eof>";
}

#[derive(Clone, Copy)]
pub struct Token {
    pub kind: Kind,
    /// The line on which it ends.
    pub line: u32,
    pub start: u32,
    pub end: u32,
    /// A number's bits, or the index of a name or string.
    pub bits: u64,
}

impl Token {
    pub fn text(&self) -> Text {
        Text(self.bits as u32)
    }
}
