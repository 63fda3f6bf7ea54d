//! The declarations of inputs and outputs.

use std::collections::{BTreeMap, BTreeSet};

use base::OrderBy;
use bind::signature::{Element, Side, Signatures, system_name};
use ir::{Domain, Interpretation, Stage, SystemValue};

use super::{Writer, input_points};
use crate::code::{Code, Modifier};
use crate::opcode::{File, Opcode, controls};
use crate::select::{precision, special_file};
use crate::tokens::{self, Components};

/// The inputs that one phase reads.
#[derive(Default)]
pub struct Inputs {
    /// The components of each register. One without a number is register 0.
    pub masks: BTreeMap<(File, u32), u32>,
    /// The first register, the count and the components of each element that has a computed index.
    ranges: BTreeSet<(u32, u32, u32)>,
}

impl Inputs {
    pub fn of(code: &Code, signatures: &Signatures) -> Inputs {
        let mut it = Inputs::default();
        for (_, place, component) in code.fixed_words().filter(|it| it.1.file.name().starts_with('v')) {
            let row = place.row.unwrap_or_default();
            *it.masks.entry((place.file, row.offset)).or_default() |= 1 << component;
            let holds = |element: &&Element| rows(element).any(|it| it.1 == row.offset && it.2 >> component & 1 == 1);
            if let Some(element) = row.plus.and_then(|_| signatures.sides[Side::Input as usize].iter().find(holds)) {
                rows(element).for_each(|(_, row, mask)| *it.masks.entry((place.file, row)).or_default() |= mask);
                it.ranges
                    .extend(rows(element).next().map(|(_, first, mask)| (first, element.indices.len() as u32, mask)));
            }
        }
        it
    }
}

/// Each row of an element that has registers: its position in the element, its register and its components.
pub fn rows(element: &Element) -> impl Iterator<Item = (u32, u32, u32)> + use<> {
    let (count, mask) = (element.indices.len() as u32, (1 << element.columns) - 1);
    element.place.into_iter().flat_map(move |(row, column)| (0..count).map(move |at| (at, row + at, mask << column)))
}

/// The rows of a side, in the order of their registers.
fn sorted_rows(elements: &[Element], stream: u32) -> Vec<(&Element, (u32, u32, u32))> {
    let own = elements.iter().filter(|it| it.stream == stream);
    let mut all: Vec<_> = own.flat_map(|element| rows(element).map(move |row| (element, row))).collect();
    all.order_by(|&(_, (_, row, mask))| (row, mask));
    all
}

impl Writer<'_> {
    pub fn inputs(&mut self, inputs: &Inputs) {
        let (shader, stage) = (self.shader, self.shader.entry.stage);
        for (file, side, vertices) in [
            (File::Input, Side::Input, matches!(stage, Stage::Hull | Stage::Geometry).then(|| input_points(shader))),
            (File::PatchConstant, Side::Patch, None),
            (File::InputPoint, Side::Input, Some(input_points(shader))),
            (File::OutputPoint, Side::Output, Some(shader.entry.modes.output_control_points)),
        ] {
            if inputs.masks.keys().all(|key| key.0 != file) {
                continue;
            }
            for (element, (at, row, mask)) in sorted_rows(&shader.signatures.sides[side as usize], 0) {
                if let Some(mask) = inputs.masks.get(&(file, row)).map(|used| used & mask).filter(|&it| it != 0) {
                    let opcode = input_opcode(stage, element);
                    let mode =
                        if stage == Stage::Pixel { u32::from(element.interpolation) << controls::SHIFT } else { 0 };
                    let indices: Vec<u32> = vertices.into_iter().chain([row]).collect();
                    self.variable((opcode, mode), (file, mask), &indices, (element, at));
                }
            }
        }
        for (&(file, _), &mask) in &inputs.masks {
            let components = match file {
                File::Input | File::PatchConstant | File::InputPoint | File::OutputPoint => continue,
                File::ThreadId | File::GroupId | File::GroupThreadId | File::DomainLocation => Components::Mask(mask),
                File::Coverage | File::InnerCoverage => Components::One,
                _ => Components::None,
            };
            self.variables += 1;
            self.register(Opcode::DclInput, 0, (file, components), &[], &[]);
        }
    }

    pub fn index_ranges(&mut self, inputs: &Inputs) {
        for &(first, count, mask) in &inputs.ranges {
            self.register(Opcode::DclIndexRange, 0, (File::Input, Components::Mask(mask)), &[first], &[count]);
        }
    }

    pub fn outputs(&mut self, side: Side, stream: u32) {
        let (elements, stage) = (&self.shader.signatures.sides[side as usize], self.shader.entry.stage);
        for (element, (at, row, mask)) in sorted_rows(elements, stream) {
            let opcode = match element.role {
                Interpretation::TessFactor => Opcode::DclOutputSystem,
                Interpretation::System | Interpretation::ClipCull if stage != Stage::Hull => Opcode::DclOutputSystem,
                Interpretation::Generated => Opcode::DclOutputGenerated,
                _ => Opcode::DclOutput,
            };
            self.variable((opcode, 0), (File::Output, mask), &[row], (element, at));
        }
        for file in elements.iter().filter(|it| it.place.is_none()).filter_map(|it| special_file(it.system, true)) {
            self.variables += 1;
            self.register(
                Opcode::DclOutput,
                0,
                (file, if file == File::Mask { Components::None } else { Components::One }),
                &[],
                &[],
            );
        }
    }

    /// Declares row `at` of an element.
    fn variable(
        &mut self,
        (opcode, mode): (Opcode, u32),
        (file, mask): (File, u32),
        indices: &[u32],
        (element, at): (&Element, u32),
    ) {
        let is_named = !matches!(opcode, Opcode::DclInput | Opcode::DclPixelInput | Opcode::DclOutput);
        let name = is_named.then(|| token_name(element.system, self.shader.entry.modes.domain, at));
        let extension = tokens::extension(Modifier::None, precision(element), false);
        self.variables += 1;
        tokens::append(&mut self.words, opcode, mode, |words| {
            words.push(
                tokens::operand_token(file, Components::Mask(mask), indices.len())
                    | extension.map_or(0, |_| controls::EXTENDED),
            );
            words.extend(extension.iter().chain(indices).chain(&name));
        });
    }
}

fn input_opcode(stage: Stage, element: &Element) -> Opcode {
    match (stage, element.role) {
        (Stage::Pixel, Interpretation::Arbitrary) => Opcode::DclPixelInput,
        (Stage::Pixel, Interpretation::Generated) => Opcode::DclPixelInputGenerated,
        (Stage::Pixel, _) => Opcode::DclPixelInputSystem,
        (Stage::Vertex, Interpretation::System) => Opcode::DclInputGenerated,
        (_, Interpretation::TessFactor) => Opcode::DclInputSystem,
        (Stage::Geometry, _) if element.system == SystemValue::Position => Opcode::DclInputSystem,
        _ => Opcode::DclInput,
    }
}

/// Tokens, unlike signatures, have a name for each tessellation factor.
fn token_name(system: SystemValue, domain: Option<Domain>, row: u32) -> u32 {
    match (system, domain) {
        (SystemValue::TessFactor, Some(Domain::Quad)) => 11 + row,
        (SystemValue::InsideTessFactor, Some(Domain::Quad)) => 15 + row,
        (SystemValue::TessFactor, Some(Domain::Triangle)) => 17 + row,
        (SystemValue::InsideTessFactor, _) => 20,
        (SystemValue::TessFactor, _) => 22 - row.min(1),
        _ => system_name(system, domain, row),
    }
}
