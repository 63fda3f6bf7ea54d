//! Operands as text.

use std::fmt::Write;

use super::pick;
use crate::opcode::{File, Reads, controls};

pub const PRECISIONS: [&str; 6] = ["def32", "min16f", "min2_8f", "?", "min16i", "min16u"];
const COMPONENTS: [char; 4] = ['x', 'y', 'z', 'w'];
/// An index may be computed from a register, whose own index may be too.
const DEEPEST: u32 = 4;

/// The words of one instruction that are still to be read.
pub struct Tokens<'a> {
    pub words: std::slice::Iter<'a, u32>,
    /// Whether resources lie in ranges, as in model 5.1.
    pub has_ranges: bool,
    pub reads: Reads,
    /// The minimum precision of the instruction's result, once that has been read.
    pub precision: Option<u32>,
    /// Whether operands are brought to that precision.
    pub converts: bool,
}

/// An operand that is a register.
pub struct Register {
    pub file: File,
    pub indices: Vec<String>,
    /// With the dot.
    pub components: String,
    pub extension: u32,
}

impl Tokens<'_> {
    pub fn word(&mut self) -> Option<u32> {
        self.words.next().copied()
    }

    pub fn operand(&mut self) -> Option<String> {
        self.nested_operand(0)
    }

    fn nested_operand(&mut self, depth: u32) -> Option<String> {
        let token = *self.words.as_slice().first().filter(|_| depth < DEEPEST)?;
        let register = self.register(depth)?;
        let text = match register.file {
            File::Literal => self.literals(token & 3 == 1)?,
            File::DoubleLiteral => {
                let doubles = (0..token & 3)
                    .map(|_| Some(f64::from_bits(u64::from(self.word()?) | u64::from(self.word()?) << 32)));
                format!("d({})", doubles.map(|it| Some(format!("{:.6}l", it?))).collect::<Option<Vec<_>>>()?.join(", "))
            }
            _ => self.spell(&register),
        };
        let mut text = match register.extension >> 6 & 255 {
            1 => format!("-{text}"),
            2 => format!("|{text}|"),
            3 => format!("-|{text}|"),
            _ => text,
        };
        let own = register.extension >> 14 & 7;
        let is_number = self.converts
            && depth == 0
            && !matches!(register.file, File::Null | File::Resource | File::View | File::Sampler);
        match if is_number { *self.precision.get_or_insert(own) } else { own } {
            wanted if wanted != own => {
                _ = write!(text, " {{{} as {}}}", pick(&PRECISIONS, own), pick(&PRECISIONS, wanted))
            }
            0 => {}
            _ => _ = write!(text, " {{{}}}", pick(&PRECISIONS, own)),
        }
        Some(text + if register.extension >> 17 & 1 == 1 { " { nonuniform }" } else { "" })
    }

    pub fn register(&mut self, depth: u32) -> Option<Register> {
        let token = self.word()?;
        let extension = if token & controls::EXTENDED == 0 { 0 } else { self.word()? };
        let mut index = |at: u32| match token >> (22 + 3 * at) & 7 {
            0 => self.word().map(|number| number.to_string()),
            form @ (2 | 3) => {
                let offset = if form == 3 { self.word()? } else { 0 };
                Some(format!("{} + {offset}", self.nested_operand(depth + 1)?))
            }
            _ => None,
        };
        let indices = (0..token >> 20 & 3).map(&mut index).collect::<Option<_>>()?;
        let components: String = match (token & 3, token >> 2 & 3) {
            (2, 0) => mask(token >> 4),
            (2, 1) => (0..4).map(|at| COMPONENTS[token as usize >> (4 + 2 * at) & 3]).collect(),
            (2, _) => COMPONENTS[token as usize >> 4 & 3].into(),
            _ => String::new(),
        };
        let components = if components.is_empty() { components } else { format!(".{components}") };
        Some(Register { file: File::from_number(token >> 12 & 255)?, indices, components, extension })
    }

    fn spell(&self, Register { file, indices, components, .. }: &Register) -> String {
        let mut text = if self.has_ranges && file.is_bound() { file.name().to_uppercase() } else { file.name().into() };
        let counts_vertices = matches!(file, File::Input | File::InputPoint | File::OutputPoint) && indices.len() > 1;
        for (at, index) in indices.iter().enumerate() {
            let is_bare = at == 0 && !counts_vertices && *file != File::Table && !index.contains('+');
            _ = if is_bare { write!(text, "{index}") } else { write!(text, "[{index}]") };
        }
        text + components
    }

    fn literals(&mut self, is_single: bool) -> Option<String> {
        let reads = self.reads;
        let all = (0..if is_single { 1 } else { 4 })
            .map(|_| Some(literal(self.word()?, reads)))
            .collect::<Option<Vec<_>>>()?;
        Some(format!("l({})", all.join(if reads == Reads::Any { "," } else { ", " })))
    }
}

pub fn mask(bits: u32) -> String {
    (0..4).filter(|at| bits >> at & 1 == 1).map(|at| COMPONENTS[at]).collect()
}

/// An instruction without a type shows what looks like a float as one.
pub fn literal(bits: u32, reads: Reads) -> String {
    const LARGEST_DECIMAL: u32 = 10_000;
    let number = f32::from_bits(bits);
    match reads {
        Reads::Float if number.is_finite() => format!("{number:.6}"),
        Reads::Any if number.is_normal() || bits == 1 << 31 => format!("{number:.6}"),
        _ if (bits as i32).unsigned_abs() <= LARGEST_DECIMAL => (bits as i32).to_string(),
        _ => format!("{bits:#010x}"),
    }
}
