//! The input, output and patch signatures of an entry point, in Direct3D's registers.

mod fxc;
mod packing;

use base::{HashMap, Result, Span, bail};

use ir::{
    Domain, Entry, GlobalId, Interpolation, Interpretation, Module, Point, Scalar, StageVariable, SystemValue, Ty,
};

const MAX_SEMANTIC_BYTES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Input,
    Output,
    /// Patch constants, or a mesh's primitives.
    Patch,
}

/// How elements share registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    /// In order of declaration, as DXC does.
    Stable,
    Tight,
    /// In order of declaration, as FXC does.
    Fxc,
}

#[derive(Clone, Debug)]
pub struct Element {
    pub name: String,
    /// The semantic index of each row.
    pub indices: Vec<u32>,
    pub system: SystemValue,
    pub role: Interpretation,
    pub scalar: Scalar,
    /// Whether it was declared `min10float`.
    pub is_coarse: bool,
    pub norm: ir::Norm,
    pub columns: u32,
    pub interpolation: u8,
    pub stream: u32,
    /// Whether it is an array, a tessellation factor or the first field of a struct, for which FXC begins a register.
    pub starts_row: bool,
    /// Whether its semantic is that of a struct around it.
    pub inherits: bool,
    /// The first row and column.
    pub place: Option<(u32, u32)>,
    /// The columns that the code reads or writes, and those where it computes the row.
    pub used: u8,
    pub indexed: u8,
    pub span: Span,
}

impl Element {
    pub fn scalars(&self) -> u32 {
        self.columns * self.indices.len() as u32
    }

    pub fn set_place(&mut self, place: Option<(usize, usize)>) {
        self.place = place.map(|(row, column)| (row as u32, column as u32));
    }
}

#[derive(Clone, Default)]
pub struct Signatures {
    pub sides: [Vec<Element>; 3],
    /// The first element of each stage variable that has any, and the variable's first row in it.
    pub of_global: HashMap<GlobalId, (Side, u32, u32)>,
}

impl Signatures {
    pub fn new(module: &Module, entry: &Entry, packing: Packing) -> Result<Self> {
        let mut it = Self::default();
        for &id in &entry.interface {
            let global = &module.globals[id];
            if let Some(io) = global.io.as_deref().filter(|io| !io.is_indices)
                && io.interpretation != Interpretation::NotInSignature
            {
                let ty = io.vertex_type(&module.types, global.ty);
                it.add(module, id, io, ty, packing)?;
            }
        }
        let is_vertex_input = |side: usize| side == 0 && entry.stage == ir::Stage::Vertex;
        for (side, elements) in it.sides.iter_mut().enumerate() {
            pack(elements, is_vertex_input(side), side == Side::Output as usize, packing)?;
        }
        Ok(it)
    }

    fn add(&mut self, module: &Module, id: GlobalId, io: &StageVariable, ty: Ty, packing: Packing) -> Result<()> {
        let span = module.globals[id].span;
        let (numeric, (rows, columns)) = (module.types.innermost(ty).0, shape(module, ty, io));
        let scalar = numeric.component();
        if !numeric.is_numeric() || scalar.bits() == 64 || columns > 4 || !(1..=32).contains(&rows) {
            bail!(Direct3D, span, "'{}' cannot have type '{}' in a signature", io.spelling, module.type_name(ty));
        }
        if io.semantic.len() > MAX_SEMANTIC_BYTES {
            bail!(Direct3D, span, "a semantic has at most {MAX_SEMANTIC_BYTES} characters");
        }
        let side = match io.point {
            Point::PatchOut | Point::DomainIn | Point::MeshPrimitiveOut => Side::Patch,
            _ if module.globals[id].space == ir::Space::Input => Side::Input,
            _ => Side::Output,
        };
        let system = if io.interpretation == Interpretation::Arbitrary { SystemValue::Arbitrary } else { io.system };
        let scalar = if system == SystemValue::IsFrontFace && scalar == Scalar::Bool { Scalar::U32 } else { scalar };
        let is_fxc = packing == Packing::Fxc;
        let keeps_name = system == SystemValue::Arbitrary || is_fxc && io.semantic.eq_ignore_ascii_case(system.name());
        let element = Element {
            name: if keeps_name { io.semantic.clone() } else { system.name().to_owned() },
            indices: (0..rows).map(|row| io.index.wrapping_add(row)).collect(),
            system,
            role: if is_fxc && system == SystemValue::SampleIndex {
                Interpretation::Generated
            } else {
                io.interpretation
            },
            scalar,
            norm: io.norm,
            columns,
            interpolation: interpolation(io, system, scalar),
            stream: io.stream,
            starts_row: io.is_first_field || numeric != ty || io.interpretation == Interpretation::TessFactor,
            inherits: io.inherits,
            is_coarse: io.is_coarse,
            place: None,
            used: 0,
            indexed: 0,
            span,
        };
        let elements = &mut self.sides[side as usize];
        let clashes = |other: &Element| {
            other.stream == element.stream
                && other.name.eq_ignore_ascii_case(&element.name)
                && other.indices.iter().any(|index| element.indices.contains(index))
        };
        let at = elements.iter().position(clashes);
        // To DXC, a field of an array of structs is one element, with rows for each struct.
        let first = module.globals[id].continues.and_then(|first| self.of_global.get(&first).copied());
        if let Some((_, first, _)) = first.filter(|_| system != SystemValue::Target && !is_fxc) {
            let indices = &mut elements[first as usize].indices;
            let row = indices.iter().position(|&index| index == io.index).unwrap_or(indices.len());
            if row == indices.len() && at.is_none() {
                indices.extend(&element.indices);
            }
            if row < indices.len() {
                self.of_global.insert(id, (side, first, row as u32));
                return Ok(());
            }
        }
        self.of_global.insert(id, (side, at.unwrap_or(elements.len()) as u32, 0));
        // A hull shader's two functions name the same control points.
        let is_shared = matches!(io.point, Point::HullControlPointIn | Point::HullControlPointOut);
        match at.map(|at| &elements[at]) {
            Some(other) if is_shared && other.indices.starts_with(&element.indices) && other.columns == columns => {}
            Some(other) => {
                let error = base::error!(DuplicateSemantic, span, "semantic '{}' is used twice", io.spelling);
                return Err(error.label(other.span, "also here"));
            }
            None if system == SystemValue::Target => elements
                .extend(element.indices.iter().map(|&index| Element { indices: vec![index], ..element.clone() })),
            None => elements.push(element),
        }
        Ok(())
    }

    /// How many scalars a side spans, up to its last one.
    pub fn scalars(&self, side: Side, stream: u32) -> u32 {
        let end =
            |it: &Element| it.place.map(|(row, column)| (row + it.indices.len() as u32 - 1) * 4 + column + it.columns);
        self.sides[side as usize].iter().filter(|it| it.stream == stream).filter_map(end).max().unwrap_or(0)
    }

    pub fn runs_per_sample(&self) -> bool {
        let inputs = &self.sides[Side::Input as usize];
        inputs.iter().any(|it| it.interpolation >= 6 || it.system == SystemValue::SampleIndex)
    }

    pub fn writes_depth(&self) -> bool {
        self.has(Side::Output, &[SystemValue::Depth, SystemValue::DepthLessEqual, SystemValue::DepthGreaterEqual])
    }

    /// Notes the first register of each variable.
    pub fn place(&self, placements: &mut ir::Placements) {
        for (&global, &(side, element, _)) in &self.of_global {
            placements.locations[global] = self.sides[side as usize][element as usize].place.map(|place| place.0);
        }
    }

    pub fn has(&self, side: Side, wanted: &[SystemValue]) -> bool {
        self.sides[side as usize].iter().any(|element| wanted.contains(&element.system))
    }
}

/// The rows and columns that a variable takes.
pub fn shape(module: &Module, ty: Ty, io: &StageVariable) -> (u32, u32) {
    let (numeric, count) = module.types.innermost(ty);
    let (rows, columns) = match (numeric.rows(), numeric.columns()) {
        (0, columns) => (1, columns),
        (rows, columns) if io.row_major => (rows, columns),
        (rows, columns) => (columns, rows),
    };
    (rows.saturating_mul(count), columns)
}

fn pack(elements: &mut [Element], is_vertex_input: bool, is_output: bool, packing: Packing) -> Result<()> {
    let is_packed = |it: &Element| !matches!(it.role, Interpretation::NotPacked | Interpretation::Shadow);
    let mut next_row = 0;
    for stream in 0..4 {
        let mut rest = Vec::new();
        for element in elements.iter_mut().filter(|it| it.stream == stream && is_packed(it)) {
            if element.role == Interpretation::Target {
                element.place = Some((element.indices[0], 0)).filter(|place| place.0 < 8);
            } else if is_vertex_input {
                element.place = Some((next_row, 0));
                next_row += element.indices.len() as u32;
                element.place.take_if(|_| next_row > 32);
            } else {
                rest.push(element);
            }
        }
        match packing {
            Packing::Tight => packing::tight(&mut rest),
            Packing::Stable => packing::stable(&mut rest),
            Packing::Fxc => fxc::pack(&mut rest, is_output),
        }
    }
    match elements.iter().find(|it| is_packed(it) && it.place.is_none()) {
        Some(it) => bail!(Direct3D, it.span, "there is no room for '{}{}' in the signature", it.name, it.indices[0]),
        None => Ok(()),
    }
}

pub const CONSTANT: u8 = 1;

/// DXIL's interpolation mode.
fn interpolation(io: &StageVariable, system: SystemValue, scalar: Scalar) -> u8 {
    use Point::*;
    let modes = io.interpolation;
    match io.point {
        VertexIn | PatchIn | HullIn | PatchOut | DomainIn | GeometryIn | PixelOut => 0,
        MeshPrimitiveOut => CONSTANT,
        _ if modes.contains(Interpolation::FLAT) || !scalar.is_float() => CONSTANT,
        _ => {
            let is_affine = modes.contains(Interpolation::NO_PERSPECTIVE) || system == SystemValue::Position;
            let [plain, centroid, sample] = if is_affine { [4, 5, 7] } else { [2, 3, 6] };
            match (modes.contains(Interpolation::SAMPLE), modes.contains(Interpolation::CENTROID)) {
                (true, _) => sample,
                (_, true) => centroid,
                _ => plain,
            }
        }
    }
}

/// The `D3D_NAME` of a row.
pub fn system_name(system: SystemValue, domain: Option<Domain>, row: u32) -> u32 {
    use SystemValue::*;
    const NAMES: [(SystemValue, u32); 20] = [
        (Position, 1),
        (ClipDistance, 2),
        (CullDistance, 3),
        (RenderTargetArrayIndex, 4),
        (ViewportArrayIndex, 5),
        (VertexId, 6),
        (PrimitiveId, 7),
        (InstanceId, 8),
        (IsFrontFace, 9),
        (SampleIndex, 10),
        (Barycentrics, 23),
        (ShadingRate, 24),
        (CullPrimitive, 25),
        (Target, 64),
        (Depth, 65),
        (Coverage, 66),
        (DepthGreaterEqual, 67),
        (DepthLessEqual, 68),
        (StencilRef, 69),
        (InnerCoverage, 70),
    ];
    match (system, domain) {
        (TessFactor, Some(Domain::Quad)) => 11,
        (InsideTessFactor, Some(Domain::Quad)) => 12,
        (TessFactor, Some(Domain::Triangle)) => 13,
        (InsideTessFactor, Some(Domain::Triangle)) => 14,
        (TessFactor, _) => 16 - row.min(1),
        _ => NAMES.iter().find(|name| name.0 == system).map_or(0, |name| name.1),
    }
}
