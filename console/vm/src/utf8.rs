//! UTF-8 as Lua writes it: the original form, which reaches 31 bits.

pub const MAX_CODE: u32 = 0x7FFF_FFFF;

pub fn encode(code: u32, out: &mut Vec<u8>) {
    if code < 0x80 {
        return out.push(code as u8);
    }
    // A sequence with n continuation bytes holds 5n + 6 bits.
    let continuations = (code.ilog2() - 1) / 5;
    out.push(!(0x7F >> continuations) | (code >> (6 * continuations)) as u8);
    out.extend((0..continuations).rev().map(|group| 0x80 | (code >> (6 * group)) as u8 & 0x3F));
}
