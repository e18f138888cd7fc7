//! Symbols: the short strings that code names. They are interned and never move, so instructions and shapes can hold
//! their addresses. Strings made at run time are not interned, which makes them cheap to create.

use super::object::{HEADER_WORDS, Header};
use super::{HEAP_START, Heap};
use crate::value::{TYPE_NAMES, Tag};
use crate::{Error, Result, Str, Value};
use hashbrown::HashTable;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The longest symbol, in bytes.
pub const MAX_SYMBOL: usize = 40;
const SYMBOL_WORDS: usize = HEADER_WORDS + MAX_SYMBOL / 8;
/// The words before it stay zero, so address 0 reads as nil.
const FIRST: usize = 8;

/// A copy of the symbols' part of the arena, with its index.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Symbols {
    slots: Vec<[u64; SYMBOL_WORDS]>,
    index: HashTable<Str>,
    free: Vec<u32>,
}

/// The slots and the free ones, from which the index follows.
type Stored = (Vec<[u64; SYMBOL_WORDS]>, Vec<u32>);

impl From<Symbols> for Stored {
    fn from(symbols: Symbols) -> Self {
        (symbols.slots, symbols.free)
    }
}

impl From<Stored> for Symbols {
    fn from((slots, free): Stored) -> Self {
        let (mut index, unused) = (HashTable::new(), free.iter().copied().collect::<hashbrown::HashSet<_>>());
        let hash = |symbol: &Str| {
            widen(bytemuck::cast_slice::<_, Header>(&slots[Self::slot_of(*symbol)][..HEADER_WORDS])[0].extra)
        };
        for symbol in (0..slots.len()).filter(|&slot| !unused.contains(&(slot as u32))).map(symbol_at) {
            index.insert_unique(hash(&symbol), symbol, hash);
        }
        Self { slots, index, free }
    }
}

const fn symbol_at(slot: usize) -> Str {
    Str((FIRST + slot * SYMBOL_WORDS) as u32)
}

/// The hash table takes its tags from the top bits.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Symbols {
    pub fn slot_of(symbol: Str) -> usize {
        (symbol.0 as usize - FIRST) / SYMBOL_WORDS
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub fn bytes(&self) -> usize {
        self.index.len() * SYMBOL_WORDS * 8
    }

    /// Frees the symbols whose slot is not marked in `used`.
    pub fn retain(&mut self, used: &[bool]) {
        let kept = |slot: usize| slot < PERMANENT || used[slot];
        self.index.retain(|symbol| kept(Self::slot_of(*symbol)));
        self.free = (0..self.slots.len()).rev().filter(|&slot| !kept(slot)).map(|slot| slot as u32).collect();
    }
}

/// The strings that the VM itself uses.
pub struct Name;

macro_rules! names {
    ($($name:ident $text:literal)*) => {
        const NAMES: &[&str] = &[$($text),*];

        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($name),* }

        impl Name {
            $(
                #[doc = concat!("`\"", $text, "\"`")]
                pub const $name: Str = symbol_at(256 + Position::$name as usize);
            )*
        }
    };
}

names! {
    ADD "__add" SUB "__sub" MUL "__mul" MOD "__mod" POW "__pow" DIV "__div" IDIV "__idiv" BAND "__band" BOR "__bor"
    BXOR "__bxor" SHL "__shl" SHR "__shr" UNM "__unm" BNOT "__bnot" INDEX "__index" NEWINDEX "__newindex" LEN "__len"
    EQ "__eq" LT "__lt" LE "__le" CONCAT "__concat" CALL "__call" CLOSE "__close" GC "__gc" MODE "__mode"
    NAME "__name" TOSTRING "__tostring" METATABLE "__metatable" PAIRS "__pairs" EMPTY "" TRUE "true" FALSE "false"
    NO_MEMORY "not enough memory" SUSPENDED "suspended" RUNNING "running" NORMAL "normal" DEAD "dead"
    INTEGER "integer" FLOAT "float"
}

const PERMANENT: usize = 256 + NAMES.len() + TYPE_NAMES.len();

impl Name {
    /// The string of one byte.
    #[inline]
    pub fn byte(byte: u8) -> Str {
        symbol_at(byte.into())
    }

    /// The name of the type of `value`.
    #[inline]
    pub fn of_type(value: Value) -> Str {
        symbol_at(256 + NAMES.len() + value.type_index())
    }

    pub(crate) fn of_operator(operator: crate::arith::Operator) -> Str {
        symbol_at(256 + Position::ADD as usize + operator as usize)
    }
}

impl Heap {
    pub(super) fn intern_names(&mut self) -> Result<()> {
        (0..=u8::MAX).try_for_each(|byte| self.intern(&[byte]).map(drop))?;
        NAMES.iter().chain(&TYPE_NAMES).try_for_each(|name| self.intern(name.as_bytes()).map(drop))
    }

    #[inline]
    pub(crate) fn find_symbol(&self, bytes: &[u8], hash: u32) -> Option<Str> {
        self.state.symbols.index.find(widen(hash), |&symbol| self.bytes(symbol) == bytes).copied()
    }

    /// The symbol that holds the same bytes as `key`, if `key` is a string and there is one.
    #[inline]
    pub(crate) fn symbol_for(&self, key: Value) -> Option<Str> {
        let text = key.as_str()?;
        match key.tag {
            Tag::SYMBOL => Some(text),
            _ => Some(self.bytes(text))
                .filter(|bytes| bytes.len() <= MAX_SYMBOL)
                .and_then(|bytes| self.find_symbol(bytes, self.string_hash(text))),
        }
    }

    /// The symbol for `bytes`, or a plain string if it is too long for one.
    pub(crate) fn intern(&mut self, bytes: &[u8]) -> Result<Str> {
        if bytes.len() > MAX_SYMBOL {
            return self.new_string(bytes);
        }
        let hash = self.hash_bytes(bytes);
        if let Some(symbol) = self.find_symbol(bytes, hash) {
            return Ok(symbol);
        }
        let symbols = Arc::make_mut(&mut self.state.symbols);
        let slot = symbols.free.pop().map_or(symbols.slots.len(), |slot| slot as usize);
        let symbol = symbol_at(slot);
        let address = symbol.0 as usize;
        if address + SYMBOL_WORDS > HEAP_START {
            return Err(Error::memory());
        }
        *self.words.at_mut(address) = Header::new(Tag::SYMBOL, bytes.len(), hash);
        self.words.run_mut(address + HEADER_WORDS, bytes.len()).copy_from_slice(bytes);
        symbols.slots.resize(symbols.slots.len().max(slot + 1), [0; SYMBOL_WORDS]);
        symbols.slots[slot] = *self.words.at(address);
        let words = &self.words;
        symbols.index.insert_unique(widen(hash), symbol, |other| widen(words.at::<Header>(other.0 as usize).extra));
        self.count_program_growth(SYMBOL_WORDS * 8);
        Ok(symbol)
    }

    /// Writes the symbols into the arena again, after a restore changed them.
    pub(super) fn reload_symbols(&mut self) {
        let slots = &self.state.symbols.slots;
        self.words.run_mut(FIRST, slots.len()).copy_from_slice(slots);
    }
}
