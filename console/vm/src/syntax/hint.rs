//! Hints for habits from other consoles and languages.

use super::token::{Kind, Token};

/// What the author probably meant, given the token that the parser could not take and the one before it.
pub fn for_token(source: &[u8], previous: Token, token: Token) -> Option<String> {
    let (rest, with_previous) = (&source[token.start as usize..], &source[previous.start as usize..]);
    let at_either = |text: &str| rest.starts_with(text.as_bytes()) || with_previous.starts_with(text.as_bytes());
    let compound = ["+", "-", "*", "//", "/", "%", "^", "..", "|", "&", "<<", ">>"];
    if let Some(operator) = compound.into_iter().find(|operator| at_either(&format!("{operator}="))) {
        return Some(format!("Lua 5.4 has no '{operator}='; write 'x = x {operator} y'"));
    }
    let habits = [
        ("!=", "Lua writes \"not equal\" as '~='"),
        ("===", "Lua compares with '=='"),
        ("&&", "Lua writes 'and' for '&&'"),
        ("||", "Lua writes 'or' for '||'"),
        ("++", "Lua has no '++'; write 'x = x + 1'"),
        ("!", "Lua writes 'not' for '!'"),
        ("/*", "a long comment is written '--[[ like this ]]'"),
        ("//", "a comment starts with '--'"),
    ];
    let hint = match habits.into_iter().find(|(habit, _)| at_either(habit)) {
        Some((_, hint)) => hint,
        None if &source[previous.start as usize..previous.end as usize] == b"continue" => {
            "Lua has no 'continue'; write 'goto continue', and '::continue::' before the loop's 'end'"
        }
        None if token.kind == Kind::Stray && (rest.starts_with(b"\xff\xfe") || rest.starts_with(b"\xfe\xff")) => {
            "this file is saved as UTF-16; save it as UTF-8"
        }
        None if token.kind == Kind::Stray && !rest[0].is_ascii() => {
            "outside strings and comments, Lua takes only ASCII: check for accents, curly quotes and no-break spaces"
        }
        None => return None,
    };
    Some(hint.into())
}

/// What a missing `then` suggests.
pub fn for_missing_then(token: Token) -> &'static str {
    match token.kind {
        Kind::Assign => "'=' assigns; compare with '=='",
        _ => "every 'if' needs 'then' and 'end', also on one line",
    }
}
