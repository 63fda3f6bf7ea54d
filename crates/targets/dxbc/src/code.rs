//! Instructions before they are tokens.
//!
//! An operand is a list of 32-bit [`Word`]s, which at first may lie anywhere. `registers` later brings each operand's
//! words into one register.

use base::{Arena, HashMap, Span, Table};
use smallvec::SmallVec;

use crate::opcode::{File, Opcode, controls};

base::ids! {
    /// One component of a temporary register. Only the results and parameters of constructs are written more than once.
    pub struct Temp;
    pub struct PlaceId;
}

/// A number, plus what a temporary holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Index {
    pub offset: u32,
    pub plus: Option<Temp>,
}

impl Index {
    pub fn at(offset: u32) -> Index {
        Index { offset, plus: None }
    }
}

/// A register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub file: File,
    /// The `ResourceId`, or the number of an indexable array or of group-shared memory.
    pub id: u32,
    /// The vertex, or the element of an array of resources.
    pub outer: Option<Index>,
    pub row: Option<Index>,
    /// The code of a minimum precision, or 0.
    pub precision: u8,
    pub is_non_uniform: bool,
}

impl Place {
    pub fn of(file: File) -> Place {
        Place { file, id: 0, outer: None, row: None, precision: 0, is_non_uniform: false }
    }

    pub fn row(file: File, row: u32) -> Place {
        Place { row: Some(Index::at(row)), ..Place::of(file) }
    }

    pub fn temps(&self) -> impl Iterator<Item = Temp> + use<> {
        [self.outer, self.row].into_iter().filter_map(|index| index?.plus)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// Any value will do.
    Unset,
    Literal(u32),
    Temp(Temp),
    /// A component of a register.
    Fixed(PlaceId, u8),
}

/// The first three are for floats, and numbered as in tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Modifier {
    None,
    Negate,
    Abs,
    NegatedAbs,
    NegateInteger,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word {
    pub source: Source,
    pub modifier: Modifier,
}

pub type Words = SmallVec<[Word; 4]>;

/// What the words of one operand must have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Literal,
    Temp(Modifier),
    Fixed(PlaceId, Modifier),
}

impl Word {
    pub const UNSET: Word = Word::of(Source::Unset);
    pub const ZERO: Word = Word::literal(0);
    pub const TRUE: Word = Word::literal(u32::MAX);
    pub const ONE: Word = Word::literal(1f32.to_bits());

    pub const fn of(source: Source) -> Word {
        Word { source, modifier: Modifier::None }
    }

    pub const fn literal(bits: u32) -> Word {
        Word::of(Source::Literal(bits))
    }

    pub fn fixed(place: PlaceId, component: u32) -> Word {
        Word::of(Source::Fixed(place, component as u8))
    }

    pub fn bits(self) -> Option<u32> {
        if let Source::Literal(bits) = self.source { Some(bits) } else { None }
    }

    pub fn temp(self) -> Option<Temp> {
        if let Source::Temp(temp) = self.source { Some(temp) } else { None }
    }

    pub fn place(self) -> Option<PlaceId> {
        if let Source::Fixed(place, _) = self.source { Some(place) } else { None }
    }

    pub fn component(self) -> u32 {
        if let Source::Fixed(_, component) = self.source { component.into() } else { 0 }
    }

    pub fn shape(self) -> Shape {
        match self.source {
            Source::Unset | Source::Literal(_) => Shape::Literal,
            Source::Temp(_) => Shape::Temp(self.modifier),
            Source::Fixed(place, _) => Shape::Fixed(place, self.modifier),
        }
    }

    /// Of a float, which has no integer modifier.
    pub fn negated(self) -> Word {
        let modifier = match self.modifier {
            _ if let Some(bits) = self.bits() => return Word::literal(bits ^ 1 << 31),
            Modifier::Negate => Modifier::None,
            Modifier::Abs => Modifier::NegatedAbs,
            Modifier::NegatedAbs => Modifier::Abs,
            Modifier::None | Modifier::NegateInteger => Modifier::Negate,
        };
        Word { modifier, ..self }
    }

    pub fn absolute(self) -> Word {
        self.bits().map_or(Word { modifier: Modifier::Abs, ..self }, |bits| Word::literal(bits & u32::MAX >> 1))
    }

    /// Of an integer, which has no float modifier.
    pub fn negated_integer(self) -> Word {
        let modifier = if self.modifier == Modifier::None { Modifier::NegateInteger } else { Modifier::None };
        self.bits().map_or(Word { modifier, ..self }, |bits| Word::literal(bits.wrapping_neg()))
    }
}

impl From<Temp> for Word {
    fn from(temp: Temp) -> Word {
        Word::of(Source::Temp(temp))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The components that are written. It comes first.
    Result,
    /// A second result, of one word or none.
    Status,
    /// One word for each of the result's.
    Parallel,
    /// The words are x, y, z and w, whatever is written.
    Vector,
    Scalar,
    /// A register without components, such as a sampler.
    Whole,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operand {
    pub role: Role,
    pub words: Words,
}

impl Operand {
    pub fn new(role: Role, words: &[Word]) -> Operand {
        Operand { role, words: words.into() }
    }

    pub fn scalar(word: Word) -> Operand {
        Operand::new(Role::Scalar, &[word])
    }

    pub fn whole(place: PlaceId) -> Operand {
        Operand::new(Role::Whole, &[Word::fixed(place, 0)])
    }

    pub fn is_written(&self) -> bool {
        matches!(self.role, Role::Result | Role::Status)
    }

    /// Whether it has a word for each of the result's.
    pub fn has_lanes(&self) -> bool {
        matches!(self.role, Role::Result | Role::Parallel)
    }

    pub fn temps(&self) -> impl Iterator<Item = Temp> {
        self.words.iter().filter_map(|word| word.temp())
    }
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub opcode: Opcode,
    /// Bits of its first token.
    pub controls: u32,
    pub is_precise: bool,
    /// Where the opcode has two results, whether this is the second. The other is null.
    pub is_second: bool,
    /// In texels.
    pub offsets: [i8; 3],
    pub operands: Vec<Operand>,
    pub span: Span,
}

impl Instruction {
    pub fn new(opcode: Opcode, operands: Vec<Operand>, span: Span) -> Instruction {
        Instruction { opcode, controls: 0, is_precise: false, is_second: false, offsets: [0; 3], operands, span }
    }

    pub fn copy(to: Word, from: Word, span: Span) -> Instruction {
        Instruction::new(
            Opcode::Move,
            vec![Operand::new(Role::Result, &[to]), Operand::new(Role::Parallel, &[from])],
            span,
        )
    }

    pub fn result(&self) -> &[Word] {
        self.operands.first().filter(|it| it.role == Role::Result).map_or(&[], |it| &it.words)
    }

    pub fn saturates(&self) -> bool {
        self.controls & controls::SATURATE != 0
    }

    /// Whether the two differ only in their operands.
    pub fn is_like(&self, other: &Instruction) -> bool {
        let form = |it: &Instruction| (it.opcode, it.controls, it.is_precise, it.is_second, it.offsets);
        form(self) == form(other)
    }

    pub fn written(&self) -> impl Iterator<Item = Temp> {
        self.operands.iter().filter(|it| it.is_written()).flat_map(Operand::temps)
    }

    /// Keeps these lanes, in this order.
    pub fn pick_lanes(&mut self, lanes: &[usize]) {
        for operand in self.operands.iter_mut().filter(|it| it.has_lanes()) {
            operand.words = lanes.iter().map(|&lane| operand.words[lane]).collect();
        }
    }

    /// Adds the lanes of a like instruction.
    pub fn append_lanes(&mut self, other: &Instruction) {
        for (own, other) in self.operands.iter_mut().zip(&other.operands).filter(|it| it.0.has_lanes()) {
            own.words.extend_from_slice(&other.words);
        }
    }

    /// Marks it for [`Code::sweep`].
    pub fn remove(&mut self) {
        self.opcode = Opcode::Nop;
        self.operands.clear();
    }
}

#[derive(Default)]
pub struct Places {
    all: Arena<PlaceId, Place>,
    known: HashMap<Place, PlaceId>,
}

impl Places {
    pub fn intern(&mut self, place: Place) -> PlaceId {
        *self.known.entry(place).or_insert_with(|| self.all.push(place))
    }

    pub fn of(&self, word: Word) -> Option<&Place> {
        word.place().map(|id| &self.all[id])
    }

    /// The temporary that a word is, or those that its address adds.
    pub fn temps_in(&self, word: Word) -> impl Iterator<Item = Temp> + use<> {
        word.temp().into_iter().chain(self.of(word).map(Place::temps).into_iter().flatten())
    }

    /// Visits the temporaries that an instruction reads.
    pub fn visit_reads(&self, instruction: &Instruction, mut visit: impl FnMut(Temp)) {
        for operand in &instruction.operands {
            for word in &operand.words {
                match word.source {
                    Source::Temp(temp) if !operand.is_written() => visit(temp),
                    Source::Fixed(place, _) => self.all[place].temps().for_each(&mut visit),
                    _ => {}
                }
            }
        }
    }
}

impl std::ops::Index<PlaceId> for Places {
    type Output = Place;

    fn index(&self, id: PlaceId) -> &Place {
        &self.all[id]
    }
}

/// A shader's code, or that of one phase of a hull shader.
#[derive(Default)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    pub places: Places,
    /// For each temporary, the component that it must be. The halves of a double are x and y.
    pub pins: Arena<Temp, Option<u8>>,
    /// The rows of each indexable array.
    pub arrays: Vec<u32>,
    /// Once registers are allocated: where each temporary is, and how many registers they take.
    pub homes: Table<Temp, (u32, u8)>,
    pub registers: u32,
}

/// The positions of the instructions that write and that read each temporary, in order.
pub struct Uses {
    pub writers: Table<Temp, SmallVec<[u32; 4]>>,
    pub readers: Table<Temp, SmallVec<[u32; 4]>>,
}

impl Code {
    pub fn temp(&mut self) -> Temp {
        self.pins.push(None)
    }

    pub fn sweep(&mut self) {
        self.instructions.retain(|it| it.opcode != Opcode::Nop);
    }

    pub fn uses(&self) -> Uses {
        let mut uses = Uses { writers: Table::new(), readers: Table::new() };
        uses.writers.resize(self.pins.len());
        uses.readers.resize(self.pins.len());
        for (at, instruction) in (0..).zip(&self.instructions) {
            instruction.written().for_each(|temp| uses.writers[temp].push(at));
            self.places.visit_reads(instruction, |temp| {
                if uses.readers[temp].last() != Some(&at) {
                    uses.readers[temp].push(at);
                }
            });
        }
        uses
    }

    /// Each word that names a register, with its instruction.
    pub fn fixed_words(&self) -> impl Iterator<Item = (&Instruction, &Place, u32)> {
        self.instructions.iter().flat_map(move |instruction| {
            let words = instruction.operands.iter().flat_map(|operand| &operand.words);
            words.filter_map(move |&word| Some((instruction, self.places.of(word)?, word.component())))
        })
    }
}
