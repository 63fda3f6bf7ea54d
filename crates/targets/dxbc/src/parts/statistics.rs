//! The `STAT` part: counts of instructions, and how the stage runs.

use bind::signature::Side;
use container::Container;
use ir::{Model, Stage, SystemValue};

use crate::opcode::{File, Kind, Opcode};
use crate::{Shader, declarations};

/// The part's words.
#[derive(Clone, Copy)]
pub enum Count {
    Instructions,
    Temps,
    Definitions,
    Declarations,
    Float,
    Int,
    Uint,
    StaticFlow,
    DynamicFlow,
    Macros,
    ArrayRows,
    ArrayInstructions,
    Cuts,
    Emits,
    Samples,
    Loads,
    Comparisons,
    Biased,
    Gradients,
    Moves,
    Choices,
    Conversions,
    Bitwise,
    InputPrimitive,
    OutputTopology,
    MaxVertices,
    IsPerSample = 28,
    /// Model 4 has none from here on.
    Instances,
    ControlPoints,
    TessellatedPrimitive,
    Partitioning,
    Domain,
    Barriers,
    Atomics,
    Stores,
}

const WORDS: usize = Count::Stores as usize + 1;

#[derive(Clone, Copy)]
pub struct Statistics(pub [u32; WORDS]);

impl Statistics {
    /// Zeros where the container says nothing.
    pub fn read(container: &Container) -> Statistics {
        let part = container.get(super::STATISTICS).unwrap_or_default();
        Statistics(std::array::from_fn(|at| super::bytes::word(part, 4 * at).unwrap_or(0)))
    }
}

impl std::ops::Index<Count> for Statistics {
    type Output = u32;

    fn index(&self, count: Count) -> &u32 {
        &self.0[count as usize]
    }
}

pub(crate) fn count(shader: &Shader, variables: u32) -> Vec<u32> {
    let (mut words, modes) = (vec![0; WORDS], &shader.entry.modes);
    let mut add = |count: Count, number: u32| words[count as usize] += number;
    for code in &shader.phases {
        add(Count::ArrayRows, code.arrays.iter().sum());
        for instruction in &code.instructions {
            let mut places = instruction.operands.iter().filter_map(|it| code.places.of(*it.words.first()?));
            let uses_array = instruction.opcode == Opcode::Move && places.any(|it| it.file == File::Array);
            add(Count::Instructions, 1);
            let class = if uses_array { Some(Count::ArrayInstructions) } else { class_of(instruction.opcode) };
            class.into_iter().for_each(|class| add(class, 1));
        }
    }
    add(Count::Temps, shader.phases.iter().map(|code| code.registers).max().unwrap_or(0));
    add(Count::Declarations, variables);
    let [primitive, partitioning, domain] = declarations::tessellator(modes);
    match shader.entry.stage {
        Stage::Geometry => {
            add(Count::InputPrimitive, declarations::input_primitive(shader));
            add(Count::OutputTopology, declarations::output_topology(modes));
            add(Count::MaxVertices, modes.max_vertices);
            add(Count::Instances, if modes.instances > 1 { modes.instances } else { 0 });
        }
        Stage::Hull => {
            add(Count::InputPrimitive, declarations::input_primitive(shader));
            add(Count::ControlPoints, modes.output_control_points);
            add(Count::TessellatedPrimitive, primitive);
            add(Count::Partitioning, partitioning);
            add(Count::Domain, domain);
        }
        Stage::Domain => {
            add(Count::ControlPoints, modes.input_control_points);
            add(Count::Domain, domain);
        }
        Stage::Pixel => {
            const AT_SAMPLE: u8 = 6;
            let mut inputs = shader.signatures.sides[Side::Input as usize].iter();
            add(
                Count::IsPerSample,
                inputs.any(|it| it.interpolation >= AT_SAMPLE || it.system == SystemValue::SampleIndex).into(),
            );
        }
        _ => {}
    }
    words.truncate(if shader.options.model < Model(5, 0) { Count::Instances as usize } else { WORDS });
    words
}

fn class_of(opcode: Opcode) -> Option<Count> {
    Some(match opcode.kind() {
        Kind::Float | Kind::Derivative => Count::Float,
        Kind::Int => Count::Int,
        Kind::Uint => Count::Uint,
        Kind::Move => Count::Moves,
        Kind::Choice => Count::Choices,
        Kind::Conversion => Count::Conversions,
        Kind::Flow if matches!(opcode, Opcode::If | Opcode::Loop | Opcode::Switch | Opcode::ReturnIf) => {
            Count::DynamicFlow
        }
        Kind::Flow if matches!(opcode, Opcode::Return | Opcode::Else | Opcode::Case | Opcode::Default) => {
            Count::StaticFlow
        }
        Kind::Sample => Count::Samples,
        Kind::SampleCompare => Count::Comparisons,
        Kind::SampleBias => Count::Biased,
        Kind::SampleGradient => Count::Gradients,
        Kind::Load => Count::Loads,
        Kind::Store => Count::Stores,
        Kind::Atomic => Count::Atomics,
        Kind::Barrier => Count::Barriers,
        Kind::Emit => Count::Emits,
        Kind::Cut => Count::Cuts,
        Kind::Flow | Kind::Double | Kind::Discard | Kind::Query | Kind::Declaration => return None,
    })
}
