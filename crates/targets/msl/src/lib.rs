//! IR to Metal Shading Language that a person can read.
//!
//! As in SPIR-V, a matrix of R rows is R of
//! Metal's columns, so `m[i]` means the same in both languages. Buffers keep Direct3D's byte layout.

mod arguments;
mod arithmetic;
mod atomics;
mod buffers;
mod entry;
mod function;
mod interface;
mod memory;
mod meshes;
mod names;
mod needs;
mod precise;
mod rays;
mod stage;
mod survey;
mod tessellation;
mod textures;
mod types;
mod varyings;
mod waves;

use base::{Diagnostics, HashMap, SourceMap};
use ir::{FunctionId, Module, Scalar, Stage, Target, Ty, Value};
use legalise::Lacks;
use source::{Declared, Expr, Hints, Speller, Tree, Unit, Values};
use validate::metal::{Feature, Versions};

pub use crate::tessellation::Indices;
pub use validate::metal::{FEATURES, Version};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The newest allowed.
    pub version: Version,
    pub is_ios: bool,
    pub slots: bind::MetalOptions,
    /// If a vertex shader is to be a kernel that feeds a hull shader.
    pub tessellated: Option<Indices>,
    pub entry_name: Option<String>,
    pub skips_bounds_checks: bool,
    /// No float is a NaN or an infinity.
    pub finite_math: bool,
}

impl Options {
    /// SDL gives an application no way to bind the sizes of buffers.
    pub fn checks_bounds(&self) -> bool {
        !self.skips_bounds_checks && !self.slots.sdl_order
    }

    pub fn lacks(&self) -> Lacks {
        let always = Lacks::TEXTURES_1D | Lacks::GROUP_DISPATCH;
        if Versions::up_to(self.version, self.is_ios).allow(Feature::Helpers) {
            always
        } else {
            always | Lacks::HELPER_LANES | Lacks::HELPER_QUERY
        }
    }
}

/// Writes a module's entry point, with `#line` directives if it has `sources`. The text means nothing if an error was
/// added to `diagnostics`.
pub fn write(
    module: &mut Module,
    hints: &Hints,
    options: &Options,
    sources: Option<&SourceMap>,
    diagnostics: &mut Diagnostics,
    placements: &mut ir::Placements,
) -> String {
    let mut versions = Versions::up_to(options.version, options.is_ios);
    if !validate::metal::entry_point(module, &mut versions, diagnostics) {
        return String::new();
    }
    let wires = interface::connect(module, options, diagnostics, placements);
    let (module, entry) = (&*module, &module.entries[0]);
    let (no_tree, tree) = (Tree::default(), std::cell::OnceCell::new());
    let mut writer = Writer {
        unit: Unit::new(module, &no_tree, Target::Metal, [names::identifier, names::field], diagnostics),
        module,
        placements,
        options,
        versions,
        stage: entry.stage,
        survey: survey::Survey::of(module),
        definitions: String::new(),
        needs: needs::Needs::default(),
        ports: stage::Ports::default(),
        statuses: HashMap::default(),
    };
    writer.unit.sources = sources;
    writer.begin_entry(entry, &wires);
    // After the interface has its names, so that locals give way to those.
    writer.unit.tree = tree.get_or_init(|| Tree::build(module, hints, textures::DEMANDS, &mut writer.unit.names));
    writer.finish_entry(entry)
}

struct Writer<'a> {
    unit: Unit<'a>,
    module: &'a Module,
    options: &'a Options,
    placements: &'a mut ir::Placements,
    versions: Versions,
    stage: Stage,
    survey: survey::Survey,
    /// The shader's own functions, callees first.
    definitions: String,
    needs: needs::Needs,
    ports: stage::Ports,
    /// Whether each sparse read found its texels.
    statuses: HashMap<Value, Expr>,
}

impl Writer<'_> {
    fn require(&mut self, feature: Feature) {
        self.unit.check(self.versions.require(feature, self.unit.span));
    }

    /// Declares a helper whose text calls it `$`.
    fn helper(&mut self, wish: &str, text: &str) -> String {
        self.declare(text.to_owned(), wish, |_, name| text.replace('$', name) + "\n")
    }
}

impl<'a> Speller<'a> for Writer<'a> {
    fn unit(&self) -> &Unit<'a> {
        &self.unit
    }

    fn unit_mut(&mut self) -> &mut Unit<'a> {
        &mut self.unit
    }

    fn compounds(&self, value: Value) -> bool {
        arithmetic::is_plain_operator(self.module, value)
    }

    fn load(&mut self, value: Value) -> Expr {
        self.load_from(self.module.args(value)[0])
    }

    fn status(&mut self, read: Value) -> Expr {
        self.statuses.get(&read).cloned().unwrap_or(Expr::atom("1u"))
    }

    fn refuse(&mut self, what: &str) -> Expr {
        self.unit.not_implemented(what)
    }

    source::forward! {
        ty(ty: Ty) -> String = type_name;
        scalar_name(scalar: Scalar) -> &'static str = name_of_scalar;
        struct_text(name: &str, fields: &[(Ty, &str)]) -> String = struct_declaration;
        variable_text(declared: Declared) -> String = variable;
        number(scalar: Scalar, bits: u64) -> Expr = literal_of;
        zero(ty: Ty) -> Expr = zero_of;
        construct(ty: Ty, members: Vec<Expr>) -> Expr = constructor;
        root(pointer: Value) -> Expr = variable_at;
        special_place(pointer: Value) -> Option<Expr> = unnested_place;
        spec_constant(index: usize) -> Expr = function_constant;
        store(pointer: Value, value: Expr) -> Expr = store_to;
        operator(value: Value) -> Expr = operate;
        function(value: Value) -> Expr = compute;
        conversion(value: Value) -> Expr = compute;
        buffer_operation(value: Value, is_read: bool) -> Option<Expr> = on_buffer;
        raw_operation(value: Value) -> Expr = on_bytes;
        texture_operation(value: Value) -> Expr = on_texture;
        wave_operation(value: Value) -> Expr = on_wave;
        stage_operation(value: Value) -> Option<Expr> = in_stage;
        sample_position(sample: Value) -> Expr = sample_offset;
        mesh_operation(value: Value) -> Option<Expr> = on_mesh;
        query_operation(value: Value) -> Expr = on_query;
        hidden_arguments(callee: FunctionId) -> Vec<Expr> = pass_needs;
        loop_prologue(value: Value) -> () = keep_loop;
    }
}
