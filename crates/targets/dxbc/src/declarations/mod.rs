//! The whole program: its declarations, in FXC's order, and its code.

mod resources;
mod variables;

use bind::signature::Side;
use ir::{Model, Modes, Stage, Topology};

pub use self::variables::Inputs;
use crate::Shader;
use crate::code::Code;
use crate::opcode::{File, Opcode, controls};
use crate::tokens::{self, Components, Encoder};

/// Marks custom data as the immediate constant buffer.
const TABLE_DATA: u32 = 3 << controls::SHIFT;

pub struct Writer<'a> {
    shader: &'a Shader<'a>,
    pub words: Vec<u32>,
    /// How many inputs and outputs have been declared.
    pub variables: u32,
}

pub fn program<'a>(shader: &'a Shader, flags: u32) -> Writer<'a> {
    let (Model(major, minor), stage) = (shader.options.model, shader.entry.stage);
    let mut words = Vec::with_capacity(64 + 8 * shader.instructions().count());
    words.extend([(stage as u32) << 16 | u32::from(major << 4 | minor), 0]);
    let mut it = Writer { shader, words, variables: 0 };
    if matches!(stage, Stage::Hull | Stage::Domain) {
        it.tessellation(&shader.entry.modes);
    }
    if flags != 0 {
        it.setting(Opcode::DclFlags, flags);
    }
    if shader.phases.iter().flat_map(Code::fixed_words).any(|it| it.1.file == File::Table) {
        it.words.extend([Opcode::CustomData as u32 | TABLE_DATA, 2 + shader.storage.table.len() as u32]);
        it.words.extend(&shader.storage.table);
    }
    it.resources();
    for (code, phase) in shader.phases.iter().zip([Opcode::ControlPointPhase, Opcode::ForkPhase]) {
        if stage == Stage::Hull {
            it.setting(phase, 0);
        }
        it.phase(code, if phase == Opcode::ForkPhase { Side::Patch } else { Side::Output });
    }
    it.words[1] = it.words.len() as u32;
    it
}

impl Writer<'_> {
    /// A declaration whose value lies in its token.
    fn setting(&mut self, opcode: Opcode, value: u32) {
        tokens::append(&mut self.words, opcode, value << controls::SHIFT, |_| {});
    }

    fn numbers(&mut self, opcode: Opcode, numbers: &[u32]) {
        tokens::append(&mut self.words, opcode, 0, |words| words.extend(numbers));
    }

    /// A declaration of a register, and the numbers that follow it.
    fn register(
        &mut self,
        opcode: Opcode,
        controls: u32,
        (file, components): (File, Components),
        indices: &[u32],
        rest: &[u32],
    ) {
        tokens::append(&mut self.words, opcode, controls, |words| {
            words.push(tokens::operand_token(file, components, indices.len()));
            words.extend(indices.iter().chain(rest));
        });
    }

    fn tessellation(&mut self, modes: &Modes) {
        let (is_hull, [primitive, partitioning, domain]) = (self.shader.entry.stage == Stage::Hull, tessellator(modes));
        if is_hull {
            self.setting(Opcode::HullDeclarations, 0);
        }
        self.setting(Opcode::DclInputPoints, input_points(self.shader));
        if is_hull {
            self.setting(Opcode::DclOutputPoints, modes.output_control_points);
        }
        self.setting(Opcode::DclDomain, domain);
        if is_hull {
            self.setting(Opcode::DclPartitioning, partitioning);
            self.setting(Opcode::DclTessellated, primitive);
            modes.max_tess_factor.into_iter().for_each(|most| self.numbers(Opcode::DclMaxFactor, &[most]));
        }
    }

    fn phase(&mut self, code: &Code, written: Side) {
        let (shader, inputs) = (self.shader, Inputs::of(code, &self.shader.signatures));
        self.inputs(&inputs);
        if shader.entry.stage != Stage::Geometry {
            self.outputs(written, 0);
        }
        if code.registers > 0 {
            self.numbers(Opcode::DclTemps, &[code.registers]);
        }
        (0..).zip(&code.arrays).for_each(|(id, &rows)| self.numbers(Opcode::DclArray, &[id, rows, 4]));
        self.index_ranges(&inputs);
        match shader.entry.stage {
            Stage::Geometry => self.geometry(&shader.entry.modes),
            Stage::Compute => {
                self.shared_memory();
                self.numbers(Opcode::DclThreads, &shader.entry.modes.threads);
            }
            _ => {}
        }
        let encoder = Encoder { code, bindings: &shader.bindings, model: shader.options.model };
        code.instructions.iter().for_each(|instruction| encoder.instruction(&mut self.words, instruction));
    }

    fn geometry(&mut self, modes: &Modes) {
        if modes.instances > 1 {
            self.numbers(Opcode::DclInstances, &[modes.instances]);
        }
        self.setting(Opcode::DclPrimitive, input_primitive(self.shader));
        for stream in 0..modes.streams.max(1) {
            if self.shader.options.model >= Model(5, 0) {
                self.register(Opcode::DclStream, 0, (File::Stream, Components::None), &[stream], &[]);
            }
            self.setting(Opcode::DclTopology, output_topology(modes));
            self.outputs(Side::Output, stream);
        }
        self.numbers(Opcode::DclMaxVertices, &[modes.max_vertices]);
    }
}

/// The vertices or control points that come in.
pub fn input_points(shader: &Shader) -> u32 {
    match shader.entry.modes.input_primitive {
        Some(Topology::Point) => 1,
        Some(Topology::Line) => 2,
        Some(Topology::LineAdjacency) => 4,
        Some(Topology::TriangleAdjacency) => 6,
        Some(_) => 3,
        None => shader.entry.modes.input_control_points.max(u32::from(shader.entry.stage == Stage::Hull)),
    }
}

/// A `D3D_PRIMITIVE`.
pub fn input_primitive(shader: &Shader) -> u32 {
    const BEFORE_PATCHES: u32 = 7;
    match shader.entry.modes.input_primitive {
        Some(Topology::LineAdjacency) => 6,
        Some(Topology::TriangleAdjacency) => 7,
        Some(_) => input_points(shader),
        None => BEFORE_PATCHES + input_points(shader),
    }
}

/// A geometry shader's `D3D_PRIMITIVE_TOPOLOGY`.
pub fn output_topology(modes: &Modes) -> u32 {
    match modes.output_topology {
        Some(Topology::Point) | None => 1,
        Some(Topology::Line) => 3,
        Some(_) => 5,
    }
}

/// Direct3D's numbers for the output primitive, the partitioning and the domain.
pub fn tessellator(modes: &Modes) -> [u32; 3] {
    let primitive = match modes.output_topology {
        None => 0,
        Some(Topology::Point) => 1,
        Some(Topology::Line) => 2,
        Some(Topology::TriangleCcw) => 4,
        Some(_) => 3,
    };
    [primitive, modes.partitioning.map_or(0, |it| it as u32 + 1), modes.domain.map_or(0, |it| it as u32 + 1)]
}
