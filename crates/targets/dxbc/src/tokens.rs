//! Instructions and operands as the words of a program.

use ir::Model;
use smallvec::SmallVec;

use crate::bindings::Bindings;
use crate::code::{Code, Index, Instruction, Modifier, Operand, Place, Role, Word};
use crate::opcode::{File, Opcode, controls};

/// Which components of a register an operand names.
#[derive(Clone, Copy)]
pub enum Components {
    None,
    One,
    Mask(u32),
    Swizzle([u32; 4]),
    Select(u32),
}

impl Components {
    pub const ALL: Components = Components::Swizzle([0, 1, 2, 3]);

    fn bits(self) -> u32 {
        match self {
            Components::None => 0,
            Components::One => 1,
            Components::Mask(mask) => 2 | mask << 4,
            Components::Swizzle(picks) => 2 | 1 << 2 | picks.iter().rfold(0, |bits, pick| bits << 2 | pick) << 4,
            Components::Select(pick) => 2 | 2 << 2 | pick << 4,
        }
    }
}

/// An operand's first token, without its indices' forms.
pub fn operand_token(file: File, components: Components, indices: usize) -> u32 {
    components.bits() | (file as u32) << 12 | (indices as u32) << 20
}

/// The token that follows it if the operand has more to say.
pub fn extension(modifier: Modifier, precision: u8, is_non_uniform: bool) -> Option<u32> {
    let modifier = if modifier == Modifier::NegateInteger { Modifier::Negate } else { modifier };
    Some((modifier as u32) << 6 | u32::from(precision) << 14 | u32::from(is_non_uniform) << 17)
        .filter(|&it| it != 0)
        .map(|it| it | 1)
}

/// Appends an instruction whose other words `fill` writes.
pub fn append(words: &mut Vec<u32>, opcode: Opcode, controls: u32, fill: impl FnOnce(&mut Vec<u32>)) {
    let start = words.len();
    words.push(opcode as u32 | controls);
    fill(words);
    words[start] |= ((words.len() - start) as u32) << 24;
}

pub struct Encoder<'a> {
    pub code: &'a Code,
    pub bindings: &'a Bindings,
    pub model: Model,
}

impl Encoder<'_> {
    pub fn instruction(&self, words: &mut Vec<u32>, instruction: &Instruction) {
        let lanes: SmallVec<[u32; 4]> = instruction.result().iter().map(|word| word.component()).collect();
        let precise = if instruction.is_precise { mask(instruction.result()) << controls::PRECISE_SHIFT } else { 0 };
        append(words, instruction.opcode, instruction.controls | precise, |words| {
            for extension in self.extensions(instruction) {
                words.last_mut().into_iter().for_each(|last| *last |= controls::EXTENDED);
                words.push(extension);
            }
            let null = instruction.opcode.has_two_results().then_some(usize::from(!instruction.is_second));
            for (at, operand) in instruction.operands.iter().enumerate() {
                words.extend((null == Some(at)).then(|| operand_token(File::Null, Components::None, 0)));
                self.operand(words, operand, &lanes);
            }
        });
    }

    fn extensions(&self, instruction: &Instruction) -> SmallVec<[u32; 3]> {
        let mut tokens = SmallVec::new();
        if instruction.offsets != [0; 3] {
            tokens.push(1 | instruction.offsets.iter().rfold(0, |bits, &offset| bits << 4 | offset as u32 & 15) << 9);
        }
        if self.model == Model(5, 0) && instruction.opcode.describes_resource() {
            let mut places = instruction.operands.iter().filter_map(|it| self.code.places.of(*it.words.first()?));
            if let Some(place) = places.find(|it| matches!(it.file, File::Resource | File::View)) {
                let binding = self.bindings.get(place.id);
                let stride = if binding.object.is_structured() { binding.bytes } else { 0 };
                tokens.extend([2 | binding.dimension() << 6 | stride << 11, 3 | binding.return_types() << 6]);
            }
        }
        tokens
    }

    /// `lanes` are the components that the instruction writes.
    fn operand(&self, words: &mut Vec<u32>, operand: &Operand, lanes: &[u32]) {
        let Some(&first) = operand.words.iter().find(|&&word| word != Word::UNSET) else {
            return words.push(operand_token(File::Null, Components::None, 0));
        };
        let mut spread = [Word::UNSET; 4];
        for (at, &word) in operand.words.iter().enumerate() {
            spread[if operand.role == Role::Parallel { lanes[at] as usize } else { at }] = word;
        }
        let is_single = operand.role == Role::Scalar || operand.role == Role::Parallel && lanes.len() == 1;
        let Some(place) = self.code.places.of(first) else {
            let (components, literals) =
                if is_single { (Components::One, &[first][..]) } else { (Components::Mask(0), &spread[..]) };
            words.push(operand_token(File::Literal, components, 0));
            return words.extend(literals.iter().map(|word| word.bits().unwrap_or(0)));
        };
        let is_memory = matches!(place.file, File::Resource | File::View | File::Shared);
        let components = match operand.role {
            Role::Whole => Components::None,
            _ if place.file.is_scalar() => Components::One,
            Role::Result | Role::Status => Components::Mask(mask(&operand.words)),
            _ if is_single && !is_memory || operand.role == Role::Scalar => Components::Select(first.component()),
            _ => Components::Swizzle(spread.map(|word| if word == Word::UNSET { first } else { word }.component())),
        };
        self.register(words, place, components, first.modifier);
    }

    fn register(&self, words: &mut Vec<u32>, place: &Place, components: Components, modifier: Modifier) {
        let mut indices = SmallVec::<[Index; 3]>::new();
        match place.outer {
            Some(element) if place.file.is_bound() => {
                let binding = self.bindings.get(place.id);
                indices.extend((self.model >= Model(5, 1)).then(|| Index::at(binding.id)));
                indices.push(Index { offset: binding.first.wrapping_add(element.offset), ..element });
            }
            _ if matches!(place.file, File::Array | File::Shared) => indices.push(Index::at(place.id)),
            outer => indices.extend(outer),
        }
        indices.extend(place.row);
        let form = |index: &Index| if index.plus.is_some() { 2 + u32::from(index.offset != 0) } else { 0 };
        let forms = indices.iter().rfold(0, |bits, index| bits << 3 | form(index)) << 22;
        let extension = extension(modifier, place.precision, place.is_non_uniform);
        words.push(
            operand_token(place.file, components, indices.len()) | forms | extension.map_or(0, |_| controls::EXTENDED),
        );
        words.extend(extension);
        for index in indices {
            words.extend((form(&index) != 2).then_some(index.offset));
            if let Some((register, component)) = index.plus.map(|temp| self.code.homes[temp]) {
                words.extend([operand_token(File::Temp, Components::Select(component.into()), 1), register]);
            }
        }
    }
}

fn mask(words: &[Word]) -> u32 {
    words.iter().fold(0, |mask, word| mask | 1 << word.component())
}
