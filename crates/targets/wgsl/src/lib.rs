//! IR to WGSL, for WebGPU.

mod arithmetic;
mod entry;
mod interface;
mod memory;
mod names;
mod resources;
mod stage;
mod textures;
mod types;

use std::collections::BTreeSet;

use base::{Diagnostics, HashSet};
use ir::{Atomic, Fence, Module, Op, Placements, Scalar, Space, Stage, Target, Ty, Value};
use legalise::Lacks;
use source::{Declared, Demands, Expr, Hints, Level, Speller, Syntax, Tree, Unit};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub shifts: Vec<bind::Shift>,
    /// For finding where lines come from. Such text is no longer WGSL.
    pub marks_lines: bool,
}

pub const LACKS: Lacks = Lacks::TEXTURES_1D.union(Lacks::DOUBLES).union(Lacks::HELPER_QUERY);

/// Stage variables are the entry point's parameters, and the uniformity of a barrier is worked out there.
pub fn needs_entry(module: &Module, value: Value) -> bool {
    let is_port =
        |&arg: &Value| module[arg].op == Op::Global && matches!(module[arg].space, Space::Input | Space::Output);
    module[value].op == Op::Barrier
        && (module[value].imm & Fence::GROUP_SYNC.bits() != 0 || module.args(value).len() > 1)
        || module.args(value).iter().any(is_port)
}

fn is_exchange_loop(module: &Module, value: Value) -> bool {
    module[value].op == Op::Atomic && Atomic::from_imm(module[value].imm) == Atomic::CompareExchange
}

const DEMANDS: Demands = Demands {
    repeats: |module, value, position| is_exchange_loop(module, value) || source::has_layer(module, value, position),
    needs_statement: |module, value| {
        is_exchange_loop(module, value) || module[value].op == Op::Load && module[value].imm == 1
    },
    has_lazy_choice: false,
};

/// Writes a module's entry point. The text means nothing if an error was added to `diagnostics`.
pub fn write(
    module: &mut Module,
    hints: &Hints,
    options: &Options,
    diagnostics: &mut Diagnostics,
    placements: &mut Placements,
) -> String {
    let wires = interface::connect(module, diagnostics, placements);
    let (module, no_tree, tree) = (&*module, Tree::default(), std::cell::OnceCell::new());
    let mut writer = Writer {
        unit: Unit::new(module, &no_tree, Target::Wgsl, [names::identifier, names::field], diagnostics),
        options,
        placements,
        stage: module.entries.first().map_or(Stage::Library, |entry| entry.stage),
        directives: BTreeSet::new(),
        resources: resources::Declared::default(),
        atomic_globals: HashSet::default(),
        ports: entry::Ports::default(),
    };
    writer.unit.marks_lines = options.marks_lines;
    let [entry] = &module.entries[..] else {
        return writer.unit.lacks("libraries; give one entry point").to_string();
    };
    if !writer.begin_entry(entry, wires) {
        return String::new();
    }
    // After the globals have their names, so that locals give way to those.
    writer.unit.tree = tree.get_or_init(|| Tree::build(module, hints, DEMANDS, &mut writer.unit.names));
    writer.finish_entry(entry)
}

struct Writer<'a> {
    unit: Unit<'a>,
    options: &'a Options,
    placements: &'a mut Placements,
    stage: Stage,
    /// `enable`, `requires` and `diagnostic`.
    directives: BTreeSet<&'static str>,
    resources: resources::Declared,
    atomic_globals: HashSet<ir::GlobalId>,
    ports: entry::Ports,
}

impl<'a> Speller<'a> for Writer<'a> {
    fn unit(&self) -> &Unit<'a> {
        &self.unit
    }

    fn unit_mut(&mut self) -> &mut Unit<'a> {
        &mut self.unit
    }

    fn grammar(&self) -> Syntax {
        Syntax::Wgsl
    }

    /// Between commas, `a < b, c > d` would be read as a template's arguments.
    fn call(&self, function: &str, arguments: Vec<Expr>) -> Expr {
        let count = arguments.len();
        let each = arguments.iter().enumerate();
        Expr::call(function, each.map(|(at, it)| it.within(if at + 1 < count { Level::Sum } else { Level::Choice })))
    }

    fn special_place(&mut self, _: Value) -> Option<Expr> {
        None
    }

    fn compounds(&self, value: Value) -> bool {
        !matches!(self.unit.module[value].op, Op::Shl | Op::Shr)
    }

    source::forward! {
        ty(ty: Ty) -> String = type_name;
        scalar_name(scalar: Scalar) -> &'static str = scalar_type;
        struct_text(name: &str, fields: &[(Ty, &str)]) -> String = structure;
        variable_text(declared: Declared) -> String = variable;
        number(scalar: Scalar, bits: u64) -> Expr = literal_of;
        zero(ty: Ty) -> Expr = zero_of;
        construct(ty: Ty, members: Vec<Expr>) -> Expr = constructor;
        root(pointer: Value) -> Expr = variable_at;
        pointer_argument(pointer: Value) -> Expr = address_of;
        spec_constant(index: usize) -> Expr = overridable;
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
