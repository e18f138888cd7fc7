//! The bytes of a slot as a Lua value. They may come from a recording that someone has edited.

use prometeu_vm::{Error, Heap, Result, Value};

use super::{MAX_DEPTH, tag};

const VALUE_CYCLES: u64 = 8;

pub fn decode(heap: &mut Heap, bytes: &[u8]) -> Result<Value> {
    let mut decoder = Decoder { heap, rest: bytes };
    let value = decoder.value(0)?;
    value.filter(|_| decoder.rest.is_empty()).ok_or_else(damaged)
}

#[cold]
fn damaged() -> Error {
    Error::new("the slot does not hold a value that save.write made")
}

struct Decoder<'a> {
    heap: &'a mut Heap,
    rest: &'a [u8],
}

impl Decoder<'_> {
    /// The next value, or `None` at an end mark.
    fn value(&mut self, depth: usize) -> Result<Option<Value>> {
        let value: Value = match self.byte()? {
            tag::END => return Ok(None),
            tag::FALSE => false.into(),
            tag::TRUE => true.into(),
            small @ tag::SMALL.. => i64::from(small - tag::SMALL).into(),
            tag::INTEGER => self.number().map(|zigzag| (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))?.into(),
            tag::FLOAT => {
                let (bytes, rest) = self.rest.split_first_chunk().ok_or_else(damaged)?;
                self.rest = rest;
                f64::from_le_bytes(*bytes).into()
            }
            tag::STRING => {
                let length = self.number()? as usize;
                self.heap.new_string(self.rest.split_off(..length).ok_or_else(damaged)?)?.into()
            }
            tag::TABLE if depth < MAX_DEPTH => self.table(depth + 1)?,
            _ => return Err(damaged()),
        };
        self.heap.charge(VALUE_CYCLES);
        Ok(Some(value))
    }

    fn byte(&mut self) -> Result<u8> {
        self.rest.split_off_first().copied().ok_or_else(damaged)
    }

    fn number(&mut self) -> Result<u64> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(damaged())
    }

    fn table(&mut self, depth: usize) -> Result<Value> {
        let table = self.heap.new_table(0, 0)?;
        let mut index = 1;
        while let Some(value) = self.value(depth)? {
            self.heap.set_index(table, index, value)?;
            index += 1;
        }
        while let Some(key) = self.value(depth)? {
            let value = self.value(depth)?.ok_or_else(damaged)?;
            self.heap.set(table, key, value)?;
        }
        Ok(table.into())
    }
}
