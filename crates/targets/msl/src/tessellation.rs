//! Tessellation, which Metal runs as kernels that fill buffers and a vertex function that reads them.
//!
//! A record holds a signature's variables in the order of declaration, each aligned to 16 bytes. Direct3D links these
//! stages by position too, so stages that are compiled apart agree.

use ir::{
    Domain, Entry, GlobalId, Modes, Partitioning, Point, Scalar, Stage, StageVariable, SystemValue, Topology, Ty, Value,
};

use crate::needs::{Need, THREAD};
use crate::{Options, Writer, names};
use source::{Expr, Language, Level, Scope, Speller, Values};

/// The index buffer of a draw whose vertex shader runs as a kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Indices {
    None,
    Narrow,
    Wide,
}

impl Indices {
    pub const NAMED: &[(&str, Indices)] = &[("none", Self::None), ("uint16", Self::Narrow), ("uint32", Self::Wide)];
}

/// A variable with a value for each control point.
#[derive(Clone)]
pub struct Points {
    buffer: Expr,
    /// If another shader decides how far apart the records are: their type, and that stride.
    strided: Option<(String, String)>,
    field: String,
}

impl Points {
    pub fn at(&self, index: &Expr) -> Expr {
        let Some((record, stride)) = &self.strided else { return self.buffer.at(index).dot(&self.field) };
        let (buffer, index) = (&self.buffer, index.within(Level::Prefix));
        Expr::atom(format!("((const device {record}*)({buffer} + {index} * {stride}))->{}", self.field))
    }
}

/// Each variable of a record, with the name of its field.
type Fields = Vec<(GlobalId, String)>;

const GRID: Need = Need::BuiltIn("thread_position_in_grid");

/// Whether a variable passes between the stages through a buffer.
pub fn is_in_record(io: &StageVariable, options: &Options) -> bool {
    use Point::*;
    let is_generated =
        matches!(io.system, SystemValue::DomainLocation | SystemValue::PrimitiveId | SystemValue::ViewId);
    let is_passed =
        matches!(io.point, HullControlPointIn | HullControlPointOut | PatchOut | DomainControlPointIn | DomainIn)
            || io.point == VertexOut && options.tessellated.is_some();
    is_passed && (io.is_arrayed || !is_generated)
}

/// The type of an input that Metal gives in another form in these stages.
pub fn computed_type(io: &StageVariable, modes: &Modes, options: &Options) -> Option<Ty> {
    use SystemValue::*;
    let is_computed = match io.system {
        DomainLocation => return Some(Ty::vector(Scalar::F32, if modes.domain == Some(Domain::Quad) { 2 } else { 3 })),
        OutputControlPointId => true,
        PrimitiveId => matches!(io.point, Point::HullIn | Point::PatchIn | Point::DomainIn),
        ViewId if matches!(io.point, Point::HullIn | Point::PatchIn) => true,
        InstanceId | VertexId | ViewId | StartVertexLocation | StartInstanceLocation => {
            options.tessellated.is_some() && io.point == Point::VertexIn
        }
        _ => false,
    };
    is_computed.then_some(Ty::UINT)
}

impl Writer<'_> {
    fn patch_index(&mut self) -> Expr {
        match self.stage {
            Stage::Domain => self.need(Need::BuiltIn("patch_id")),
            _ => self.need(Need::BuiltIn("threadgroup_position_in_grid")).dot("x"),
        }
    }

    fn stage_buffer(&mut self, ty: &str, wish: &str, what: String) -> String {
        let name = self.unit.names.global(wish);
        self.ports.buffers.push((format!("{ty} {name}"), what));
        name
    }

    /// Declares the struct of the variables at a point, and returns its name, its size and each one's field.
    fn tessellation_record(&mut self, entry: &Entry, point: Point, suffix: &str) -> Option<(String, u64, Fields)> {
        let module = self.module;
        let is_held = |io: &StageVariable| io.point == point && is_in_record(io, self.options);
        let (mut scope, mut fields, mut members, mut size) = (Scope::default(), Vec::new(), Vec::new(), 0);
        for &id in &entry.interface {
            let Some(io) = module.globals[id].io.as_deref().filter(|io| is_held(io)) else { continue };
            let ty = io.vertex_type(&module.types, module.globals[id].ty);
            let name = scope.add(names::field(&self.port_name(id)), |_| false);
            fields.push(format!("alignas(16) {} {name};", self.ty(ty)));
            members.push((id, name));
            size += layout::metal_size(&module.types, ty).next_multiple_of(16);
        }
        (!fields.is_empty()).then(|| (self.declare_struct(suffix, &fields), size, members))
    }

    /// Adds a buffer of the records at a point, and returns their type, the buffer, and each variable's field.
    fn record_buffer(&mut self, entry: &Entry, point: Point) -> Option<(String, Expr, Fields)> {
        let (suffix, wish, what) = match point {
            Point::VertexOut => ("vertex", "vertices", "vertices"),
            Point::PatchOut | Point::DomainIn => ("patch", "patches", "patch constants"),
            _ => ("point", "points", "control points"),
        };
        let (record, size, members) = self.tessellation_record(entry, point, suffix)?;
        let ty = format!("{} {record}*", if entry.stage == Stage::Domain { "const device" } else { "device" });
        Some((record, Expr::atom(self.stage_buffer(&ty, wish, format!("{what}, {size} bytes each"))), members))
    }

    /// Gives a place in a buffer to each variable that passes between the stages of tessellation.
    pub(crate) fn begin_tessellation(&mut self, entry: &Entry) {
        let modes = &entry.modes;
        let (points, constants, count) = match entry.stage {
            Stage::Vertex if self.options.tessellated.is_some() => return self.capture_vertices(entry),
            Stage::Hull => (Point::HullControlPointOut, Point::PatchOut, modes.output_control_points.max(1)),
            Stage::Domain => (Point::DomainControlPointIn, Point::DomainIn, modes.input_control_points),
            _ => return,
        };
        self.describe_patches(entry, count);
        let patch = self.patch_index();
        if let Some((record, size, members)) = self.tessellation_record(entry, Point::HullControlPointIn, "vertex") {
            let what = format!("vertices, of which {size} bytes are read");
            let all = Expr::atom(self.stage_buffer("const device char*", "vertices", what));
            let stride = self.stage_buffer("constant uint&", "vertex_stride", "vertex stride".to_owned());
            self.line(format_args!("{all} += {patch} * {} * {stride};", modes.input_control_points));
            self.keep_points(&all, Some((record, stride)), members);
        }
        if let Some((_, all, members)) = self.record_buffer(entry, points) {
            self.line(format_args!("{all} += {patch} * {count};"));
            self.keep_points(&all, None, members);
        }
        if let Some((_, all, members)) = self.record_buffer(entry, constants) {
            self.keep_in(&all.at(&patch), members);
        }
    }

    fn capture_vertices(&mut self, entry: &Entry) {
        let Some((record, all, members)) = self.record_buffer(entry, Point::VertexOut) else { return };
        let (at, grid, own) =
            (self.need(GRID), self.need(Need::BuiltIn("threads_per_grid")), self.unit.names.global("output"));
        self.line(format_args!("device {record}& {own} = {all}[{at}.y * {grid}.x + {at}.x];"));
        self.keep_in(&Expr::atom(own), members);
    }

    fn keep_in(&mut self, record: &Expr, members: Fields) {
        self.unit.globals.extend(members.into_iter().map(|(id, name)| (id, record.dot(&name))));
    }

    fn keep_points(&mut self, buffer: &Expr, strided: Option<(String, String)>, members: Fields) {
        let points = |(id, field)| (id, Points { buffer: buffer.clone(), strided: strided.clone(), field });
        self.ports.points.extend(members.into_iter().map(points));
    }

    /// Notes what the application must put in its pipeline's descriptor.
    fn describe_patches(&mut self, entry: &Entry, points: u32) {
        let modes = &entry.modes;
        let shape = if modes.domain == Some(Domain::Quad) { "quad" } else { "triangle" };
        if entry.stage == Stage::Domain {
            self.ports.attribute = Some(format!("patch({shape}, {points})"));
            return self.ports.notes.push(format!("patch: {shape}, {points} control points"));
        }
        let partitioning = match modes.partitioning {
            Some(Partitioning::Pow2) => "pow2",
            Some(Partitioning::FractionalOdd) => "fractionalOdd",
            Some(Partitioning::FractionalEven) => "fractionalEven",
            _ => "integer",
        };
        let winding =
            if modes.output_topology == Some(Topology::TriangleCw) { "clockwise" } else { "counterClockwise" };
        let (inputs, most) = (modes.input_control_points, modes.max_tess_factor.map_or(64.0, f32::from_bits));
        self.ports.notes.push(format!("patch: {shape}, {inputs} vertices to {points} control points"));
        self.ports.notes.push(format!("tessellator: {partitioning}, {winding}, factors up to {most}"));
    }

    /// The value of an input that has a [`computed_type`].
    pub(crate) fn tessellation_input(&mut self, io: &StageVariable, ty: Ty) -> Expr {
        match (io.system, self.options.tessellated) {
            (SystemValue::OutputControlPointId, _) => self.need(THREAD),
            (SystemValue::PrimitiveId, _) => self.patch_index(),
            (SystemValue::DomainLocation, _) => {
                let (declared, name) = (self.ty(ty), self.unit.names.global("location"));
                self.ports.parameters.push(format!("{declared} {name} [[position_in_patch]]"));
                Expr::atom(name)
            }
            (SystemValue::InstanceId, _) => self.need(GRID).dot("y"),
            (SystemValue::VertexId, Some(Indices::None)) => self.need(GRID).dot("x"),
            (SystemValue::VertexId, Some(indices)) => {
                let ty = if indices == Indices::Wide { "const device uint*" } else { "const device ushort*" };
                let all = Expr::atom(self.stage_buffer(ty, "indices", "indices".to_owned()));
                Expr::call("uint", [all.at(self.need(GRID).dot("x"))])
            }
            _ => self.unit.lacks(format_args!("{} in a kernel", io.system.name())),
        }
    }

    fn scalars(&mut self, whole: &Expr, ty: Ty) -> Vec<Expr> {
        let types = &self.module.types;
        let of_member = |index| {
            let member = self.member_of(whole, ty, index);
            self.scalars(&member, types.member(ty, index))
        };
        if ty.is_scalar() { vec![whole.clone()] } else { (0..types.member_count(ty)).flat_map(of_member).collect() }
    }

    /// What a pointer leads to, if it is a variable with a value for each control point.
    pub(crate) fn points_at(&self, pointer: Value) -> Option<Points> {
        self.ports.points.get(&self.module.global_at(pointer)?).cloned()
    }

    /// Lets the first thread run the patch-constant function, and gives its factors to the tessellator.
    pub(crate) fn end_hull(&mut self, entry: &Entry, function: &source::Function) {
        let (module, thread) = (self.module, self.need(THREAD));
        self.line("threadgroup_barrier(mem_flags::mem_device);");
        self.line(format_args!("if ({thread} == 0) {{"));
        self.unit.lines.depth += 1;
        self.write_body(function);
        let is_quad = entry.modes.domain == Some(Domain::Quad);
        let ty = format!("device MTL{}TessellationFactorsHalf*", if is_quad { "Quad" } else { "Triangle" });
        let factors =
            Expr::atom(self.stage_buffer(&ty, "factors", "tessellation factors".to_owned())).at(self.patch_index());
        for &id in &entry.interface {
            let Some(io) = module.globals[id].io.as_deref().filter(|io| io.point == Point::PatchOut) else { continue };
            let (field, count) = match io.system {
                SystemValue::TessFactor => ("edge", 3 + u32::from(is_quad)),
                SystemValue::InsideTessFactor => ("inside", 1 + u32::from(is_quad)),
                _ => continue,
            };
            let held = self.global(id);
            for (at, factor) in (io.index..count).zip(self.scalars(&held, module.globals[id].ty)) {
                let subscript = if count > 1 { format!("[{at}]") } else { String::new() };
                self.line(format_args!("{factors}.{field}TessellationFactor{subscript} = half({factor});"));
            }
        }
        self.unit.lines.depth -= 1;
        self.unit.lines.push("}");
    }
}
