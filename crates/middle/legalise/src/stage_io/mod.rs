//! Stage variables as the scalars and vectors that a target has for them.
//!
//! A target says which [`Form`] each variable takes. [`adapt`] makes a [`Port`] for each piece, and sends every access
//! through those.

mod access;

use base::{Diagnostics, OrderBy, Result};
use ir::{
    Global, GlobalId, Interpolation, Interpretation, Module, Space, StageVariable, SystemValue, Ty, Types, Value,
};

pub(crate) use self::access::path_to;

/// A stage variable, for a target to choose its form.
pub struct Variable<'a> {
    pub id: GlobalId,
    pub global: &'a Global,
    pub io: &'a StageVariable,
    /// For one vertex.
    pub ty: Ty,
    pub scalars: u32,
    /// The scalar or vector that each of its locations holds.
    pub row: Ty,
}

impl Variable<'_> {
    pub fn is_input(&self) -> bool {
        self.global.space == Space::Input
    }

    /// Whether it is an input that nothing reads. Some make a pixel shader run for each sample by their very
    /// declaration, and so are needed. Distances are too, since each one's place depends on the others.
    pub fn is_needless(&self) -> bool {
        let counts = self.io.system == SystemValue::SampleIndex
            || self.io.interpolation.contains(Interpolation::SAMPLE)
            || self.io.interpretation == Interpretation::ClipCull;
        self.is_input() && !self.global.is_used && !counts
    }

    /// What a message calls it, if it is a system value.
    pub fn system_name(&self) -> &str {
        self.io.builtin.as_deref().unwrap_or(self.io.system.name())
    }
}

/// The ports that stand for a variable. Each type is a port's, for one vertex.
#[derive(Clone, Copy)]
pub enum Form {
    /// The variable itself serves.
    Same,
    /// None: it reads as zero, and what is stored is lost.
    Absent,
    /// A varying for each row, with locations from this one on.
    Rows(Ty, Option<u32>),
    /// One scalar or vector. The adjustment names its input by semantic.
    Whole(Kind, Ty, Adjust<&'static str>),
    /// One for each scalar.
    Scalars(Kind, Ty),
    /// An array of so many scalars.
    Array(Ty, u32),
    /// A part of one array of floats, which holds all of a side's clip distances, or all of its cull distances.
    Distances,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// An attribute, a varying or a render target.
    Varying,
    /// With the target's name for it, if that is text.
    System(&'static str),
    /// The writer works it out from other inputs.
    Computed,
}

/// A port for a writer to declare. Its global has the variable's `io`, with the index and location of its own row.
pub struct Wire {
    pub variable: GlobalId,
    pub port: Port,
    pub kind: Kind,
}

impl Wire {
    pub fn built_in(&self) -> Option<&'static str> {
        if let Kind::System(name) = self.kind { Some(name) } else { None }
    }
}

/// An input or output of the target's.
#[derive(Clone, Copy)]
pub struct Port {
    /// A scalar or vector, inside an array if the variable counts vertices.
    pub global: GlobalId,
    /// How many of the variable's scalars it carries, as its first components.
    pub scalars: u32,
    /// If it is an array of scalars instead, and so the variable's only port: where the variable starts in it.
    start: Option<u32>,
    adjust: Adjust,
}

/// Where a target's value differs from Direct3D's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Adjust<Input = GlobalId> {
    None,
    /// It comes with 1/w. If it is the pixel's centre though a sample's place is wanted, this input is the sample's index.
    PixelPosition {
        sample: Option<Input>,
    },
    /// An output position, with y negated, or with z from -w to w.
    Position {
        flips_y: bool,
        widens_z: bool,
    },
    /// An index that counts from this input, and not from zero.
    Subtract(Input),
}

/// A target's choice of form. It may add warnings.
pub type Describe<'a> = &'a mut dyn FnMut(&Types, &Variable, &mut Diagnostics) -> Result<Form>;

/// An entry point's stage variables, with the distances last and in the order in which they are packed.
pub fn variables(module: &Module, entry: &ir::Entry) -> Vec<GlobalId> {
    let mut all: Vec<_> = entry.interface.iter().copied().filter(|&id| module.globals[id].io.is_some()).collect();
    all.order_by(|&id| {
        module.globals[id].io.as_ref().filter(|io| io.interpretation == Interpretation::ClipCull).map(|io| io.index)
    });
    all
}

/// Adapts some variables of one entry point. The wires come in their order.
pub fn adapt(
    module: &mut Module,
    variables: &[GlobalId],
    diagnostics: &mut Diagnostics,
    describe: Describe,
) -> Vec<Wire> {
    let mut it = Adapter { module, diagnostics, describe, wires: Vec::new() };
    let forms: Vec<_> = variables.iter().map(|&id| (id, it.form_of(id))).collect();
    let wiring = forms.iter().filter_map(|&(id, form)| Some((id, it.ports(id, form, &forms)?))).collect();
    access::connect(it.module, &wiring);
    it.wires
}

struct Adapter<'a> {
    module: &'a mut Module,
    diagnostics: &'a mut Diagnostics,
    describe: Describe<'a>,
    wires: Vec<Wire>,
}

impl Adapter<'_> {
    fn form_of(&mut self, id: GlobalId) -> Form {
        let form = (self.describe)(&self.module.types, &variable(self.module, id), self.diagnostics);
        self.diagnostics.take(form).unwrap_or(Form::Absent)
    }

    /// `None` if it needs none.
    fn ports(&mut self, id: GlobalId, form: Form, all: &[(GlobalId, Form)]) -> Option<Vec<Port>> {
        let Variable { ty: own, scalars, row, .. } = variable(self.module, id);
        let plain = Port { global: id, scalars, start: None, adjust: Adjust::None };
        let (start, element, len) = match form {
            Form::Same => return None,
            Form::Absent => return Some(Vec::new()),
            Form::Rows(ty, first) => {
                let each = Port { scalars: row.columns(), ..plain };
                let rows = 0..(scalars / row.columns()).min(base::limits::VALUE_SCALARS as u32);
                return Some(rows.map(|at| self.add(each, Kind::Varying, ty, Some((at, first)))).collect());
            }
            Form::Whole(kind, ty, adjust) => {
                let port = Port { scalars: scalars.min(ty.columns()), adjust: self.with_inputs(id, adjust), ..plain };
                return Some(vec![self.add(port, kind, ty, None)]);
            }
            Form::Scalars(kind, ty) => {
                return Some((0..scalars).map(|_| self.add(Port { scalars: 1, ..plain }, kind, ty, None)).collect());
            }
            Form::Array(element, len) => (0, element, len),
            Form::Distances => {
                let (start, len) = place_among_distances(self.module, id, all);
                (start, Ty::FLOAT, len)
            }
        };
        let array = self.module.types.array(element, len);
        (array != own).then(|| vec![self.add(Port { start: Some(start), ..plain }, Kind::System(""), array, None)])
    }

    /// `port.global` is the variable. A `row` is the port's position among its rows, and the location of the first.
    fn add(&mut self, port: Port, kind: Kind, ty: Ty, row: Option<(u32, Option<u32>)>) -> Port {
        let Variable { global, io, .. } = variable(self.module, port.global);
        let (mut io, mut global) = (StageVariable { is_arrayed: counts_vertices(io), ..io.clone() }, global.clone());
        if let Some((at, first)) = row {
            (io.index, io.location) = (io.index.saturating_add(at), first.map(|first| first.saturating_add(at)));
        }
        let vertices = self.module.types.member_count(global.ty);
        global.ty = if io.is_arrayed { self.module.types.array(ty, vertices) } else { ty };
        global.io = Some(Box::new(io));
        let made = Port { global: self.module.globals.push(global), ..port };
        self.wires.push(Wire { variable: port.global, port: made, kind });
        made
    }

    fn with_inputs(&mut self, id: GlobalId, adjust: Adjust<&str>) -> Adjust {
        match adjust {
            Adjust::None => Adjust::None,
            Adjust::PixelPosition { sample } => Adjust::PixelPosition { sample: sample.map(|it| self.input(id, it)) },
            Adjust::Position { flips_y, widens_z } => Adjust::Position { flips_y, widens_z },
            Adjust::Subtract(semantic) => Adjust::Subtract(self.input(id, semantic)),
        }
    }

    /// A uint that the value of a variable is worked out from.
    fn input(&mut self, beside: GlobalId, semantic: &str) -> GlobalId {
        let Variable { global, io, .. } = variable(self.module, beside);
        let io = Some(Box::new(StageVariable::new(semantic, 0, io.point)));
        let plain = Global::new(&*global.name, Ty::UINT, Space::Input, global.span);
        let id = self.module.globals.push(Global { io, is_used: true, ..plain });
        if let Form::Whole(kind @ Kind::System(name), ..) = self.form_of(id) {
            self.module.globals[id].name = name.into();
            let port = Port { global: id, scalars: 1, start: None, adjust: Adjust::None };
            self.wires.push(Wire { variable: id, port, kind });
        }
        id
    }
}

/// A mesh's indices have a port only as one flat array.
fn counts_vertices(io: &StageVariable) -> bool {
    io.is_arrayed && !io.is_indices
}

fn variable(module: &Module, id: GlobalId) -> Variable<'_> {
    let (global, types) = (&module.globals[id], &module.types);
    let io = global.io.as_deref().expect("a stage variable has a semantic");
    let ty = if counts_vertices(io) { types.member(global.ty, 0) } else { global.ty };
    let leaf = types.innermost(ty).0;
    // A matrix of one column is one vector.
    let row = Ty::vector(leaf.component(), if leaf.columns() == 1 { leaf.rows().max(1) } else { leaf.columns() });
    Variable { id, global, io, ty, scalars: types.leaf_count(ty).try_into().unwrap_or(u32::MAX), row }
}

/// Where a distance starts in the array of its kind, and that array's length.
fn place_among_distances(module: &Module, id: GlobalId, all: &[(GlobalId, Form)]) -> (u32, u32) {
    let kind = |it: &Variable| (it.is_input(), it.io.system);
    let distances = all.iter().filter(|it| matches!(it.1, Form::Distances)).map(|it| variable(module, it.0));
    let merged = distances.filter(|it| kind(it) == kind(&variable(module, id)));
    (merged.clone().take_while(|it| it.id != id).map(|it| it.scalars).sum(), merged.map(|it| it.scalars).sum())
}

/// A pointer to a system value that a pass needs, as a further input of an entry point.
pub(crate) fn system_input(module: &mut Module, entry: usize, semantic: &str, ty: Ty) -> Value {
    let point = match module.entries[entry].stage {
        ir::Stage::Vertex => ir::Point::VertexIn,
        ir::Stage::Pixel => ir::Point::PixelIn,
        ir::Stage::Hull => ir::Point::HullIn,
        _ => ir::Point::ComputeIn,
    };
    let plain = Global::new(semantic[3..].to_lowercase(), ty, Space::Input, module.entries[entry].span);
    let io = Some(Box::new(StageVariable::new(semantic, 0, point)));
    let id = module.globals.push(Global { io, is_used: true, ..plain });
    module.entries[entry].interface.push(id);
    module.global_pointer(id)
}
