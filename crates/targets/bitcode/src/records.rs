//! Reads LLVM's bitstream into blocks of records.

use std::rc::Rc;

use base::HashMap;

const BLOCK_INFO: u32 = 0;
const MAX_DEPTH: u32 = 8;

pub struct Record {
    pub code: u32,
    pub fields: Vec<u64>,
}

#[derive(Default)]
pub struct Block {
    pub id: u32,
    pub records: Vec<Record>,
    pub blocks: Vec<Block>,
}

impl Block {
    pub fn children(&self, id: u32) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| block.id == id)
    }

    /// The records of all its children of one kind.
    pub fn records_in(&self, id: u32) -> impl Iterator<Item = &Record> {
        self.children(id).flat_map(|block| &block.records)
    }
}

#[derive(Clone, Copy)]
enum Field {
    Literal(u64),
    Fixed(u32),
    Vbr(u32),
    Array,
    Letter,
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
    /// The abbreviations that every block of a kind starts with.
    shared: HashMap<u32, Vec<Rc<[Field]>>>,
}

/// The module in a container's part.
pub fn read(part: &[u8]) -> Option<Block> {
    let bytes = part.get(8 + u32::from_le_bytes(*part.get(16..)?.first_chunk()?) as usize..)?;
    let mut reader = Reader { bytes: bytes.strip_prefix(b"BC\xC0\xDE")?, at: 0, shared: HashMap::default() };
    (reader.fixed(2)? == 1).then(|| reader.block(0))?
}

impl Reader<'_> {
    fn fixed(&mut self, bits: u32) -> Option<u64> {
        let (start, skipped) = (self.at / 8, self.at % 8);
        self.at += bits as usize;
        let bytes = self.bytes.get(start..self.at.div_ceil(8)).filter(|_| bits <= 32)?;
        Some(bytes.iter().rfold(0, |all, &byte| all << 8 | u64::from(byte)) >> skipped & ((1 << bits) - 1))
    }

    fn vbr(&mut self, bits: u32) -> Option<u64> {
        let (more, mut value) = (1u64.checked_shl(bits.checked_sub(1)?)?, 0);
        for shift in (0..64).step_by(bits.max(2) as usize - 1) {
            let chunk = self.fixed(bits)?;
            value |= (chunk & (more - 1)) << shift;
            if chunk & more == 0 {
                return Some(value);
            }
        }
        None
    }

    /// A number of items that follow, each of which takes a bit or more.
    fn count(&mut self, bits: u32) -> Option<u64> {
        self.vbr(bits).filter(|&count| count <= (8 * self.bytes.len()).saturating_sub(self.at) as u64)
    }

    fn block(&mut self, depth: u32) -> Option<Block> {
        let (id, id_bits) = (self.vbr(8)? as u32, self.vbr(4).filter(|bits| (2..32).contains(bits))? as u32);
        self.at = self.at.next_multiple_of(32) + 32;
        let mut block = Block { id, ..Block::default() };
        let mut abbreviations = self.shared.get(&id).cloned().unwrap_or_default();
        loop {
            let fields = match self.fixed(id_bits)? {
                0 => break,
                1 => {
                    block.blocks.push(self.block(Some(depth + 1).filter(|&depth| depth < MAX_DEPTH)?)?);
                    continue;
                }
                2 => {
                    let abbreviation = (0..self.count(5)?).map(|_| self.definition()).collect::<Option<_>>()?;
                    let described = block.records.last().filter(|_| id == BLOCK_INFO).and_then(|it| it.fields.first());
                    described
                        .map_or(&mut abbreviations, |&id| self.shared.entry(id as u32).or_default())
                        .push(abbreviation);
                    continue;
                }
                3 => {
                    let code = self.vbr(6);
                    [code].into_iter().chain((0..self.count(6)?).map(|_| self.vbr(6))).collect::<Option<_>>()?
                }
                id => self.abbreviated(abbreviations.get(id as usize - 4)?)?,
            };
            let (&code, fields) = fields.split_first()?;
            block.records.push(Record { code: code as u32, fields: fields.to_vec() });
        }
        self.at = self.at.next_multiple_of(32);
        Some(block)
    }

    fn definition(&mut self) -> Option<Field> {
        if self.fixed(1)? == 1 {
            return self.vbr(8).map(Field::Literal);
        }
        Some(match self.fixed(3)? {
            1 => Field::Fixed(self.vbr(5)? as u32),
            2 => Field::Vbr(self.vbr(5)? as u32),
            3 => Field::Array,
            4 => Field::Letter,
            _ => return None,
        })
    }

    fn abbreviated(&mut self, shape: &[Field]) -> Option<Vec<u64>> {
        let mut fields = Vec::new();
        for (at, &field) in shape.iter().enumerate().take(64) {
            if let Field::Array = field {
                let item = *shape.get(at + 1).filter(|item| !matches!(item, Field::Literal(_) | Field::Fixed(0)))?;
                for _ in 0..self.count(6)? {
                    fields.push(self.field(item)?);
                }
                break;
            }
            fields.push(self.field(field)?);
        }
        Some(fields)
    }

    fn field(&mut self, field: Field) -> Option<u64> {
        const LETTERS: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
        match field {
            Field::Literal(value) => Some(value),
            Field::Fixed(bits) => self.fixed(bits),
            Field::Vbr(bits) => self.vbr(bits),
            Field::Letter => Some(LETTERS[self.fixed(6)? as usize].into()),
            Field::Array => None,
        }
    }
}

/// A signed number, from a field that has its sign in the lowest bit.
pub fn unrotated(field: u64) -> i64 {
    if field == 1 { i64::MIN } else { (field >> 1) as i64 * if field & 1 == 0 { 1 } else { -1 } }
}
