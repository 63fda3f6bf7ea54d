//! Parts whose records refer to each other, and to strings, by offsets.

use base::HashMap;
use container::PutWords;
pub use container::word;

/// What FXC pads with.
const PADDING: u8 = 0xab;

pub fn words(part: &[u8]) -> Vec<u32> {
    part.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

/// `count` records of so many words.
pub fn records(part: &[u8], start: u32, count: u32, len: usize) -> Option<impl Iterator<Item = Vec<u32>>> {
    Some(part.get(start as usize..)?.get(..(count as usize).checked_mul(4 * len)?)?.chunks(4 * len).map(words))
}

pub fn string(part: &[u8], at: u32) -> Option<String> {
    // Each record may name the same string, so a damaged part could otherwise fill the memory.
    const LONGEST: usize = 4096;
    let rest = part.get(at as usize..)?;
    Some(std::ffi::CStr::from_bytes_until_nul(&rest[..rest.len().min(LONGEST)]).ok()?.to_string_lossy().into_owned())
}

#[derive(Default)]
pub struct PartWriter<'a> {
    bytes: Vec<u8>,
    strings: HashMap<&'a str, u32>,
}

impl<'a> PartWriter<'a> {
    fn align(&mut self) -> u32 {
        self.bytes.resize(self.bytes.len().next_multiple_of(4), PADDING);
        self.bytes.len() as u32
    }

    pub fn add(&mut self, words: &[u32]) -> u32 {
        let start = self.align();
        self.bytes.put_words(words);
        start
    }

    /// Makes room for words that `fill` writes later.
    pub fn reserve(&mut self, words: usize) -> u32 {
        let start = self.align();
        self.bytes.resize(self.bytes.len() + 4 * words, 0);
        start
    }

    /// Writes record `index` of a table.
    pub fn fill(&mut self, table: u32, index: usize, words: &[u32]) {
        let slots = self.bytes[table as usize + 4 * index * words.len()..].as_chunks_mut().0;
        slots.iter_mut().zip(words).for_each(|(slot, word)| *slot = word.to_le_bytes());
    }

    pub fn string(&mut self, text: &'a str) -> u32 {
        *self.strings.entry(text).or_insert_with(|| {
            let start = self.bytes.len() as u32;
            self.bytes.extend(text.bytes().chain([0]));
            start
        })
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.align();
        self.bytes
    }
}
