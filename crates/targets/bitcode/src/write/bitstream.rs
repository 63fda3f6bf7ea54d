//! LLVM's bitstream: nested blocks of records, packed to the bit.

/// How an abbreviation stores one field of a record.
#[derive(Clone, Copy)]
pub enum Field {
    Literal(u64),
    Fixed(u32),
    Vbr(u32),
    /// All the remaining fields, each stored as the next entry says.
    Array,
}

/// A record shape that the current block has defined. The first field is the record's code.
#[derive(Clone, Copy)]
pub struct Abbreviation<const N: usize> {
    id: u32,
    fields: [Field; N],
}

const END_BLOCK: u32 = 0;
const ENTER_BLOCK: u32 = 1;
const DEFINE_ABBREVIATION: u32 = 2;
const UNABBREVIATED: u32 = 3;
/// Bits in the id that starts each record: room for twelve abbreviations.
const ID_BITS: u32 = 4;

struct OpenBlock {
    length_at: usize,
    abbreviations: u32,
}

#[derive(Default)]
pub struct Bitstream {
    words: Vec<[u8; 4]>,
    pending: u64,
    pending_bits: u32,
    open: Vec<OpenBlock>,
}

impl Bitstream {
    pub fn with_capacity(words: usize) -> Self {
        Self { words: Vec::with_capacity(words), ..Self::default() }
    }

    #[inline(always)]
    pub fn fixed(&mut self, value: u32, bits: u32) {
        self.pending |= u64::from(value) << self.pending_bits;
        self.pending_bits += bits;
        if self.pending_bits >= 32 {
            self.words.push((self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.pending_bits -= 32;
        }
    }

    /// Pieces of `bits`, whose top bit says that another follows.
    #[inline(always)]
    fn vbr(&mut self, value: u64, bits: u32) {
        let more = 1 << (bits - 1);
        if value >= more * more {
            return self.long_vbr(value, bits);
        }
        let is_two = value >= more;
        let both = value & (more - 1) | u64::from(is_two) << (bits - 1) | value >> (bits - 1) << bits;
        self.fixed(both as u32, bits << u32::from(is_two));
    }

    #[inline(never)]
    fn long_vbr(&mut self, mut value: u64, bits: u32) {
        let more = 1 << (bits - 1);
        while value >= more {
            self.fixed((value & (more - 1) | more) as u32, bits);
            value >>= bits - 1;
        }
        self.fixed(value as u32, bits);
    }

    fn align(&mut self) {
        self.fixed(0, (32 - self.pending_bits) % 32);
    }

    fn id(&mut self, id: u32) {
        self.fixed(id, if self.open.is_empty() { 2 } else { ID_BITS });
    }

    pub fn enter(&mut self, block: u32) {
        self.id(ENTER_BLOCK);
        self.vbr(block.into(), 8);
        self.vbr(ID_BITS.into(), 4);
        self.align();
        self.open.push(OpenBlock { length_at: self.words.len(), abbreviations: 0 });
        self.fixed(0, 32);
    }

    pub fn leave(&mut self) {
        self.id(END_BLOCK);
        self.align();
        let at = self.open.pop().expect("a block is open").length_at;
        self.words[at] = ((self.words.len() - at - 1) as u32).to_le_bytes();
    }

    #[inline(always)]
    pub fn define<const N: usize>(&mut self, fields: [Field; N]) -> Abbreviation<N> {
        Abbreviation { id: self.describe(&fields), fields }
    }

    fn describe(&mut self, fields: &[Field]) -> u32 {
        self.id(DEFINE_ABBREVIATION);
        self.vbr(fields.len() as u64, 5);
        for field in fields {
            let (kind, kind_bits, argument) = match *field {
                Field::Literal(value) => (1, 1, Some((value, 8))),
                Field::Fixed(bits) => (1 << 1, 4, Some((bits.into(), 5))),
                Field::Vbr(bits) => (2 << 1, 4, Some((bits.into(), 5))),
                Field::Array => (3 << 1, 4, None),
            };
            self.fixed(kind, kind_bits);
            if let Some((value, bits)) = argument {
                self.vbr(value, bits);
            }
        }
        let block = self.open.last_mut().expect("a block is open");
        block.abbreviations += 1;
        UNABBREVIATED + block.abbreviations
    }

    pub fn record(&mut self, code: u32, values: &[u64]) {
        self.fixed(UNABBREVIATED, ID_BITS);
        self.vbr(code.into(), 6);
        self.vbr(values.len() as u64, 6);
        values.iter().for_each(|&value| self.vbr(value, 6));
    }

    /// A record whose fields after the code, up to any array, are `values`. Inlining turns the shape into code.
    #[inline(always)]
    pub fn short<const N: usize, const M: usize>(&mut self, abbreviation: Abbreviation<N>, values: [u64; M]) {
        self.fixed(abbreviation.id, ID_BITS);
        for (at, &value) in values.iter().enumerate() {
            self.field(abbreviation.fields[1 + at], value);
        }
    }

    /// The array that ends a short record.
    #[inline(always)]
    pub fn array<const N: usize>(&mut self, abbreviation: Abbreviation<N>, items: impl ExactSizeIterator<Item = u64>) {
        self.vbr(items.len() as u64, 6);
        for item in items {
            self.field(abbreviation.fields[N - 1], item);
        }
    }

    /// The same for an array of bytes.
    pub fn text(&mut self, text: &str) {
        self.vbr(text.len() as u64, 6);
        let (words, rest) = text.as_bytes().as_chunks();
        words.iter().for_each(|&word| self.fixed(u32::from_le_bytes(word), 32));
        rest.iter().for_each(|&byte| self.fixed(byte.into(), 8));
    }

    #[inline(always)]
    fn field(&mut self, field: Field, value: u64) {
        match field {
            Field::Fixed(bits) => self.fixed(value as u32, bits),
            Field::Vbr(bits) => self.vbr(value, bits),
            Field::Literal(_) | Field::Array => {}
        }
    }

    pub fn finish(self) -> Vec<u8> {
        self.words.into_flattened()
    }
}
