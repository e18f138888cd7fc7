//! Buffers: growable bytes on the heap, so that a paused library function's work is in the snapshot.

use super::object::{HEADER_WORDS, Header};
use super::{Heap, MAX_STRING};
use crate::value::Tag;
use crate::{Buffer, Error, Result, Str};
use std::ops::Range;

fn first_byte(address: u32) -> usize {
    8 * (address as usize + HEADER_WORDS)
}

impl Heap {
    /// A buffer that holds `bytes`.
    pub fn new_buffer(&mut self, bytes: &[u8]) -> Result<Buffer> {
        let buffer = self.empty_buffer(bytes.len())?;
        self.append(buffer, bytes)
    }

    /// The bytes of `buffer`, aligned to 8.
    #[inline]
    pub fn buffer(&self, buffer: Buffer) -> &[u8] {
        let address = buffer.0 as usize;
        self.words.run(address + HEADER_WORDS, self.header(address).extra as usize)
    }

    /// The bytes of `buffer`, aligned to 8.
    #[inline]
    fn buffer_mut(&mut self, buffer: Buffer) -> &mut [u8] {
        let (address, len) = (buffer.0 as usize, self.buffer(buffer).len());
        self.words.run_mut(address + HEADER_WORDS, len)
    }

    /// Adds `bytes`. The buffer may move to grow: keep the one returned.
    #[inline]
    pub fn append(&mut self, buffer: Buffer, bytes: &[u8]) -> Result<Buffer> {
        let (buffer, start) = self.extend(buffer, bytes.len())?;
        self.buffer_mut(buffer)[start..].copy_from_slice(bytes);
        Ok(buffer)
    }

    /// Adds a part of `text`. The buffer may move to grow: keep the one returned.
    #[inline]
    pub fn append_str(&mut self, buffer: Buffer, text: Str, range: Range<usize>) -> Result<Buffer> {
        let (buffer, start) = self.extend(buffer, range.len())?;
        self.copy_bytes(first_byte(text.0) + range.start, first_byte(buffer.0) + start, range.len());
        Ok(buffer)
    }

    /// A string with the bytes of `buffer`.
    pub fn finish(&mut self, buffer: Buffer) -> Result<Str> {
        self.build_string(self.buffer(buffer).len(), |old, out| {
            out.copy_from_slice(&bytemuck::cast_slice(old.words())[first_byte(buffer.0)..][..out.len()]);
        })
    }

    fn empty_buffer(&mut self, room: usize) -> Result<Buffer> {
        let words = room.div_ceil(8);
        let address = self.allocate(HEADER_WORDS + words)?;
        *self.header_mut(address) = Header::new(Tag::BUFFER, 8 * words, 0);
        Ok(Buffer(address as u32))
    }

    /// Makes `buffer` longer by `more` bytes, and gives where those start.
    #[inline]
    fn extend(&mut self, mut buffer: Buffer, more: usize) -> Result<(Buffer, usize)> {
        let &Header { size: room, extra: len, .. } = self.header(buffer.0 as usize);
        let (start, end) = (len as usize, len as usize + more);
        if end > room as usize {
            if end > MAX_STRING {
                return Err(Error::memory());
            }
            let larger = self.empty_buffer(end.max(2 * room as usize).clamp(64, MAX_STRING))?;
            self.copy_bytes(first_byte(buffer.0), first_byte(larger.0), start);
            buffer = larger;
        }
        self.header_mut(buffer.0 as usize).extra = end as u32;
        Ok((buffer, start))
    }

    #[inline]
    fn copy_bytes(&mut self, from: usize, to: usize, len: usize) {
        bytemuck::cast_slice_mut::<_, u8>(self.words.all_mut()).copy_within(from..from + len, to);
    }
}
