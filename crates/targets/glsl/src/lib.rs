//! IR to GLSL, for OpenGL, OpenGL ES and WebGL.

mod arithmetic;
mod entry;
mod interface;
mod memory;
mod names;
mod resources;
mod slots;
mod stage;
mod textures;
mod types;
mod versions;

use std::collections::BTreeSet;

use base::{Diagnostics, HashMap};
use ir::{Flags, Module, Op, Partitioning, Placements, Scalar, Stage, Target, Topology, Ty, Value};
use source::{Declared, Demands, Expr, Hints, Speller, Syntax, Tree, Unit};

use crate::versions::Feature;
pub use crate::versions::{Version, feature_rows};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub version: Version,
    /// Moves z from Direct3D's range, 0 to w, to OpenGL's.
    pub fixes_clip_range: bool,
    pub flips_y: bool,
    /// Numbers and names the resources of every stage alike.
    pub shares_slots: bool,
    /// Puts each varying in a block, as geometry and tessellation shaders need of their neighbours.
    pub io_blocks: bool,
    /// The hull shader's attributes, which OpenGL wants in the domain shader.
    pub tessellation: Option<(Partitioning, Topology)>,
    /// For finding where lines come from. Such text is no longer GLSL.
    pub marks_lines: bool,
}

/// Writes a module's entry point. The text means nothing if an error was added to `diagnostics`.
pub fn write(
    module: &mut Module,
    hints: &Hints,
    options: &Options,
    diagnostics: &mut Diagnostics,
    placements: &mut Placements,
) -> String {
    let ports = interface::connect(module, options, diagnostics, placements);
    let (module, no_tree, tree) = (&*module, Tree::default(), std::cell::OnceCell::new());
    let mut writer = Writer {
        unit: Unit::new(module, &no_tree, Target::Glsl, [names::identifier, names::field], diagnostics),
        options,
        placements,
        stage: module.entries.first().map_or(Stage::Library, |entry| entry.stage),
        extensions: BTreeSet::new(),
        resources: resources::Declared::default(),
        vertex_members: HashMap::default(),
        notes: String::new(),
        is_storing: false,
    };
    writer.unit.marks_lines = options.marks_lines;
    let [entry] = &module.entries[..] else {
        return writer.unit.lacks("libraries; give one entry point").to_string();
    };
    if !writer.begin_entry(entry, ports) {
        return String::new();
    }
    let needs_statement = if options.version.is_es { needs_precision } else { is_precise };
    let demands = Demands { repeats: textures::repeats, needs_statement, has_lazy_choice: true };
    // After the globals have their names, so that locals give way to those.
    writer.unit.tree = tree.get_or_init(|| Tree::build(module, hints, demands, &mut writer.unit.names));
    writer.finish_entry(entry)
}

/// `precise` belongs to a variable.
fn is_precise(module: &Module, value: Value) -> bool {
    module[value].flags.contains(Flags::PRECISE) && matches!(module[value].op, Op::Add | Op::Sub | Op::Mul | Op::Div)
}

/// So does a precision: an operation is only as precise as its operands' variables.
fn needs_precision(module: &Module, value: Value) -> bool {
    let is_medium = |it: Value| types::is_medium(module.ty(it).component());
    match module[value].op {
        Op::Convert => is_medium(module.args(value)[0]) && !is_medium(value),
        // GLSL ES declares these functions' results `mediump` or `lowp`.
        Op::F16ToF32 | Op::CountBits => true,
        _ => is_precise(module, value),
    }
}

struct Writer<'a> {
    unit: Unit<'a>,
    options: &'a Options,
    placements: &'a mut Placements,
    stage: Stage,
    extensions: BTreeSet<&'static str>,
    resources: resources::Declared,
    /// What follows the index of a vertex, for a port that is a member of an array of blocks.
    vertex_members: HashMap<ir::GlobalId, String>,
    /// Lines of the opening comment.
    notes: String,
    /// Whether the place being spelled is written.
    is_storing: bool,
}

impl<'a> Speller<'a> for Writer<'a> {
    fn unit(&self) -> &Unit<'a> {
        &self.unit
    }

    fn unit_mut(&mut self) -> &mut Unit<'a> {
        &mut self.unit
    }

    fn grammar(&self) -> Syntax {
        if self.has(Feature::Integers) { Syntax::C } else { Syntax::OnlyFor }
    }

    fn scalar_name(&mut self, scalar: Scalar) -> &'static str {
        self.scalar_names(scalar).0
    }

    fn struct_text(&mut self, name: &str, fields: &[(Ty, &str)]) -> String {
        format!("struct {name} {{\n{}}};\n\n", self.members(fields))
    }

    fn subscript(&mut self, whole: &Expr, ty: Ty, index: Expr) -> Expr {
        if self.wraps_elements(ty) { whole.at(index).dot(types::WRAPPED) } else { whole.at(index) }
    }

    fn compounds(&self, value: Value) -> bool {
        self.has(Feature::Integers) || matches!(self.unit.module[value].op, Op::Add | Op::Sub | Op::Mul | Op::Div)
    }

    source::forward! {
        ty(ty: Ty) -> String = type_name;
        variable_text(declared: Declared) -> String = variable;
        number(scalar: Scalar, bits: u64) -> Expr = literal_of;
        zero(ty: Ty) -> Expr = zero_of;
        construct(ty: Ty, members: Vec<Expr>) -> Expr = constructor;
        root(pointer: Value) -> Expr = variable_at;
        special_place(pointer: Value) -> Option<Expr> = unnested_place;
        spec_constant(index: usize) -> Expr = macro_constant;
        load(value: Value) -> Expr = load_from;
        store(pointer: Value, value: Expr) -> Expr = store_to;
        operator(value: Value) -> Expr = operate;
        function(value: Value) -> Expr = library_call;
        buffer_operation(value: Value, is_read: bool) -> Option<Expr> = on_buffer;
        texture_operation(value: Value) -> Expr = on_texture;
        wave_operation(value: Value) -> Expr = on_subgroup;
        stage_operation(value: Value) -> Option<Expr> = in_stage;
    }
}
