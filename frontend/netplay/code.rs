//! The secret that lets a player in, and authenticates every packet.

use std::fmt;
use std::str::FromStr;

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

const TAG_BYTES: usize = 16;

/// A shared secret. Letter case, spaces and dashes do not count, since it is often read aloud.
#[derive(Clone)]
pub struct Code {
    text: String,
    key: Hmac<Sha256>,
}

impl Code {
    /// Sixty random bits, written without the letters that look like digits.
    pub fn invent() -> anyhow::Result<Self> {
        const LETTERS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
        let bits = getrandom::u64()?;
        let letter = |index: u32| char::from(LETTERS[(bits >> (5 * index)) as usize % LETTERS.len()]);
        [0..4, 4..8, 8..12].map(|group| String::from_iter(group.map(letter))).join("-").parse()
    }

    /// Appends the tag that shows that `body` comes from someone with this code.
    pub fn seal(&self, mut body: Vec<u8>) -> Vec<u8> {
        let tag = self.key.clone().chain_update(&body).finalize().into_bytes();
        body.extend(&tag[..TAG_BYTES]);
        body
    }

    /// The body of a datagram, if it was sealed with this code.
    pub fn open<'a>(&self, datagram: &'a [u8]) -> Option<&'a [u8]> {
        let (body, tag) = datagram.split_last_chunk::<TAG_BYTES>()?;
        self.key.clone().chain_update(body).verify_truncated_left(tag).ok().map(|()| body)
    }
}

impl FromStr for Code {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let plain = text.to_uppercase().replace(|c: char| c == '-' || c.is_whitespace(), "");
        anyhow::ensure!(!plain.is_empty(), "the code is empty");
        let secret = format!("PROMETEU netplay {}", plain.replace('O', "0").replace(['I', 'L'], "1"));
        Ok(Self { text: text.trim().into(), key: Hmac::new_from_slice(secret.as_bytes())? })
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
