//! Strings: a header, then the bytes.

use super::object::{HEADER_WORDS, Header};
use super::{Heap, MAX_STRING, MAX_SYMBOL, Name};
use crate::value::Tag;
use crate::{Error, Number, Result, Str, Value, View, number};
use std::cmp::Ordering;
use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

/// The strings that exist already, readable while a new one is being filled.
pub struct Strings<'a>(&'a [u64]);

impl<'a> Strings<'a> {
    /// The bytes of `text`.
    #[inline(always)]
    pub fn bytes(&self, text: Str) -> &'a [u8] {
        let (header, rest) = self.0[text.0 as usize..].split_at(HEADER_WORDS);
        &bytemuck::cast_slice(rest)[..bytemuck::cast_slice::<_, Header>(header)[0].size as usize]
    }

    /// Any earlier object's words, to read a table's items while filling a string.
    #[inline(always)]
    pub(crate) fn words(&self) -> &'a [u64] {
        self.0
    }
}

impl Heap {
    /// The bytes of `text`.
    #[inline(always)]
    pub fn bytes(&self, text: Str) -> &[u8] {
        Strings(self.words.all()).bytes(text)
    }

    /// Byte number `index` of `text`, from 0.
    #[inline(always)]
    pub(crate) fn byte_of(&self, text: Str, index: u64) -> Option<u8> {
        let word = || self.words.at::<[u8; 8]>(text.0 as usize + HEADER_WORDS + index as usize / 8);
        (index < self.header(text.0 as usize).size.into()).then(|| word()[index as usize % 8])
    }

    /// The first place, a word at a time, at which two strings differ within the shorter: each one's bytes there, the
    /// first in the highest bits. Short strings are the usual ones, and a call of `memcmp` would take longer than this.
    #[inline(always)]
    fn first_difference(&self, left: Str, right: Str) -> Option<(u64, u64)> {
        let len = self.header(left.0 as usize).size.min(self.header(right.0 as usize).size) as usize;
        (0..len.div_ceil(8)).find_map(|index| {
            let padding = 8 * (8 * (index + 1)).saturating_sub(len);
            let word =
                |text: Str| u64::from_be_bytes(*self.words.at(text.0 as usize + HEADER_WORDS + index)) >> padding;
            Some((word(left), word(right))).filter(|(left, right)| left != right)
        })
    }

    /// The order of two strings' bytes.
    #[inline(always)]
    pub(crate) fn order_of(&self, left: Str, right: Str) -> Ordering {
        let [ours, theirs] = [left, right].map(|text| u64::from(self.header(text.0 as usize).size));
        if ours.min(theirs) > 64 {
            return self.bytes(left).cmp(self.bytes(right));
        }
        let (ours, theirs) = self.first_difference(left, right).unwrap_or((ours, theirs));
        ours.cmp(&theirs)
    }

    /// Whether two strings hold the same bytes.
    #[inline(always)]
    pub(crate) fn same_bytes(&self, left: Str, right: Str) -> bool {
        let size = |text: Str| self.header(text.0 as usize).size;
        left == right || size(left) == size(right) && self.order_of(left, right).is_eq()
    }

    /// A string that holds `bytes`.
    #[inline]
    pub fn new_string(&mut self, bytes: &[u8]) -> Result<Str> {
        self.build_string(bytes.len(), |_, out| out.copy_from_slice(bytes))
    }

    /// A part of `text`.
    #[inline]
    pub fn substring(&mut self, text: Str, range: Range<usize>) -> Result<Str> {
        if range.len() == self.bytes(text).len() {
            return Ok(text);
        }
        self.build_string(range.len(), |old, out| out.copy_from_slice(&old.bytes(text)[range]))
    }

    /// A string of `len` bytes that `fill` writes in place. Strings of up to one byte take no memory.
    #[inline(always)]
    pub fn build_string(&mut self, len: usize, fill: impl FnOnce(&Strings, &mut [u8])) -> Result<Str> {
        if len > MAX_STRING {
            return Err(Error::memory());
        }
        let address = if len > 1 { self.allocate(HEADER_WORDS + len.div_ceil(8))? } else { self.state.top };
        *self.header_mut(address) = Header::new(Tag::STRING, len, 0);
        let (old, new) = self.words.all_mut().split_at_mut(address + HEADER_WORDS);
        let out = &mut bytemuck::cast_slice_mut(new)[..len];
        fill(&Strings(old), out);
        Ok(match *out {
            [] => Name::EMPTY,
            [byte] => Name::byte(byte),
            _ => Str(address as u32),
        })
    }

    /// Two strings end to end, if that is at most a word and there is room for it.
    #[inline(always)]
    pub(crate) fn join_short(&mut self, left: Str, right: Str) -> Option<Str> {
        let [first, second] = [left, right].map(|text| self.header(text.0 as usize).size as usize);
        if first == 0 || second == 0 || first + second > 8 || !self.has_room(HEADER_WORDS + 1) {
            return None;
        }
        let [head, tail] = [left, right].map(|text| u64::from_le_bytes(*self.words.at(text.0 as usize + HEADER_WORDS)));
        let address = self.allocate(HEADER_WORDS + 1).ok()?;
        *self.header_mut(address) = Header::new(Tag::STRING, first + second, 0);
        *self.words.at_mut(address + HEADER_WORDS) =
            (head & !(u64::MAX << (8 * first)) | tail << (8 * first)).to_le_bytes();
        Some(Str(address as u32))
    }

    /// The strings and numbers `values`, end to end.
    #[inline]
    pub(crate) fn join(&mut self, values: impl Iterator<Item = Value> + Clone) -> Result<Str> {
        // Each number is spelled first, after a byte that holds its length.
        let (mut numerals, mut len) = (std::mem::take(&mut self.scratch), 0);
        numerals.clear();
        for value in values.clone() {
            len += match value.as_number() {
                Some(number) => {
                    numerals.push(0);
                    let start = numerals.len();
                    self.write_number(number, &mut numerals);
                    numerals[start - 1] = (numerals.len() - start) as u8;
                    numerals.len() - start
                }
                None => self.header(value.address()).size as usize,
            };
        }
        let joined = self.build_string(len, |old, mut out| {
            let mut numerals = &numerals[..];
            for value in values {
                let part = value.as_str().map(|text| old.bytes(text)).unwrap_or_else(|| {
                    let part;
                    (part, numerals) = numerals[1..].split_at(numerals[0].into());
                    part
                });
                let filled;
                (filled, out) = out.split_at_mut(part.len());
                filled.copy_from_slice(part);
            }
        });
        self.scratch = numerals;
        joined
    }

    /// Never 0, which stands for a hash that is not known yet.
    #[inline]
    pub(super) fn hash_bytes(&self, bytes: &[u8]) -> u32 {
        let mut hasher = foldhash::fast::FixedState::with_seed(self.state.hash_seed).build_hasher();
        hasher.write(bytes);
        let hash = hasher.finish();
        (hash >> 32 ^ hash) as u32 | 1 << 24
    }

    #[inline]
    pub(super) fn string_hash(&self, text: Str) -> u32 {
        match self.header(text.0 as usize).extra {
            0 => self.hash_bytes(self.bytes(text)),
            known => known,
        }
    }

    /// Readies `key` for a table: a string remembers its hash, and a long one pays for being compared.
    #[inline(always)]
    pub(crate) fn prepare_key(&mut self, key: Value) {
        if key.tag == Tag::STRING {
            let hash = self.string_hash(Str(key.bits as u32));
            let header = self.header_mut(key.address());
            header.extra = hash;
            let cycles = header.size / 64;
            self.charge(cycles.into());
        }
    }

    /// Whether two values are the same, without `__eq`.
    #[inline]
    pub fn raw_equal(&self, left: Value, right: Value) -> bool {
        if let (Some(left), Some(right)) = (left.as_str(), right.as_str()) {
            return self.same_bytes(left, right);
        }
        match (left.as_number(), right.as_number()) {
            (Some(left), Some(right)) => crate::arith::compare(left, right).is_some_and(|order| order.is_eq()),
            _ => left.tag == right.tag && left.bits == right.bits,
        }
    }

    /// What comparing `left` with `right` costs on top of its instruction.
    #[inline]
    pub(crate) fn comparison_cost(&self, left: Value, right: Value) -> u64 {
        let (Some(left), Some(right)) = (left.as_str(), right.as_str()) else { return 0 };
        u64::from(self.header(left.0 as usize).size.min(self.header(right.0 as usize).size)) / 64
    }

    /// The number that `value` is, or that it spells.
    #[inline]
    pub fn to_number(&self, value: Value) -> Option<Number> {
        value.as_number().or_else(|| number::parse(self.bytes(value.as_str()?)))
    }

    /// Appends `number` as text, and charges for that.
    #[inline]
    pub(crate) fn write_number(&mut self, number: Number, out: &mut Vec<u8>) {
        match number {
            Number::Int(int) => {
                number::write_int(int, out);
                self.charge(1);
            }
            Number::Float(float) => self.charge(number::write_float(float, out)),
        }
    }

    /// What `tostring` gives for a value without `__tostring`.
    pub fn plain_string(&mut self, value: Value) -> Result<Str> {
        match value.view() {
            View::Str(text) => Ok(text),
            View::Nil => Ok(Name::of_type(value)),
            View::Bool(truth) => Ok(if truth { Name::TRUE } else { Name::FALSE }),
            _ => {
                let mut text = std::mem::take(&mut self.scratch);
                text.clear();
                if let Some(number) = value.as_number() {
                    self.write_number(number, &mut text);
                } else {
                    let identity = self.identity(value).unwrap_or(0);
                    text.extend(format!("{}: {identity:#010x}", self.kind_name(value)).bytes());
                    self.charge(12);
                }
                let string = self.new_string(&text);
                self.scratch = text;
                string
            }
        }
    }

    /// `value` in words, for the host to show. It calls no metamethod and changes nothing.
    pub fn describe(&self, value: Value) -> String {
        let mut text = Vec::new();
        match value.view() {
            View::Bool(truth) => return truth.to_string(),
            View::Int(int) => number::write_int(int, &mut text),
            View::Float(float) => _ = number::write_float(float, &mut text),
            View::Str(string) => text.extend(self.bytes(string)),
            _ => return self.kind_name(value),
        }
        String::from_utf8_lossy_owned(text)
    }

    /// The number that `%p` shows in place of an address.
    pub fn identity(&mut self, value: Value) -> Option<u64> {
        match (value.tag, value.as_str().map(|text| self.bytes(text))) {
            // In Lua, equal short strings are one object.
            (_, Some(bytes)) if bytes.len() <= MAX_SYMBOL => {
                Some(bytes.iter().fold(1u64, |sum, &byte| sum.wrapping_mul(257).wrapping_add(byte.into())) | 1 << 63)
            }
            (Tag::NATIVE | Tag::HANDLE, _) => Some(u64::from(value.tag.0) << 48 | value.bits),
            _ => value.is_object().then(|| self.serial(value.address()).into()),
        }
    }
}
