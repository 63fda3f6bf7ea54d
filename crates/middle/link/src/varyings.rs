//! A stage's inputs and outputs as its neighbour sees them.

use base::HashMap;
use ir::{GlobalId, Interpolation, Interpretation, Module, Op, Point, Space, StageVariable, SystemValue, Ty, Value};

/// It holds nothing that only one module can read, but for `id`.
#[derive(Clone, Debug)]
pub struct Varying {
    pub id: GlobalId,
    pub(crate) semantic: String,
    pub(crate) index: u32,
    pub(crate) spelling: String,
    /// `None` for one of the user's.
    pub(crate) system: Option<SystemValue>,
    pub(crate) location: Option<u32>,
    pub(crate) interpolation: Interpolation,
    pub(crate) is_per_patch: bool,
    /// For one vertex: the scalar, vector or matrix, and how many an array has.
    pub(crate) leaf: Ty,
    pub(crate) length: Option<u32>,
    /// A bit for each component that is read. Only a scalar or vector has some bits and not all.
    pub(crate) read: u8,
    /// Whether the shader interpolates it at places of its own choice.
    pub(crate) is_evaluated: bool,
}

const ALL: u8 = 15;
/// The rasteriser reads this output, whatever the pixel shader does.
pub(crate) const POINT_SIZE: &str = "PSIZE";

impl Varying {
    pub(crate) fn new(module: &Module, id: GlobalId, io: &StageVariable) -> Varying {
        let whole = module.globals[id].ty;
        let ty = io.vertex_type(&module.types, whole);
        let (leaf, count) = module.types.innermost(ty);
        let is_own = io.interpretation == Interpretation::Arbitrary && io.builtin.is_none() && !io.is_indices;
        Varying {
            id,
            semantic: io.semantic.to_ascii_uppercase(),
            index: io.index,
            spelling: io.spelling.clone(),
            system: (!is_own).then_some(io.system),
            location: io.location,
            interpolation: io.interpolation,
            is_per_patch: matches!(io.point, Point::PatchOut | Point::DomainIn),
            leaf,
            length: (leaf != ty).then_some(count),
            read: ALL,
            is_evaluated: false,
        }
    }

    /// A scalar or a vector.
    pub(crate) fn is_row(&self) -> bool {
        self.length.is_none() && !self.leaf.is_matrix() && self.leaf.columns() <= 4
    }

    pub(crate) fn type_name(&self, module: &Module) -> String {
        module.type_name(self.leaf) + &self.length.map(|count| format!("[{count}]")).unwrap_or_default()
    }
}

/// Those of the entry point that a neighbour sees. A geometry shader's later streams go elsewhere.
pub(crate) fn declared(module: &Module, space: Space) -> Vec<Varying> {
    let describe = |&id: &GlobalId| {
        let io = module.globals[id].io.as_deref().filter(|_| module.globals[id].space == space)?;
        let is_own_output = space == Space::Input && io.point == Point::HullControlPointOut;
        (!is_own_output && io.stream == 0).then(|| Varying::new(module, id, io))
    };
    module.entries.iter().take(1).flat_map(|entry| &entry.interface).filter_map(describe).collect()
}

/// The inputs of an optimised module, with what it reads of each.
pub fn inputs(module: &Module) -> Vec<Varying> {
    let mut all = declared(module, Space::Input);
    // Such an input makes the shader run for each sample, read or not.
    all.iter_mut().for_each(|it| it.read = u8::from(it.interpolation.contains(Interpolation::SAMPLE)));
    let positions: HashMap<u64, usize> = all.iter().enumerate().map(|(at, it)| (it.id.0.into(), at)).collect();
    let input_at = |pointer: Value| {
        let root = module[module.root(pointer)];
        positions.get(&root.imm).copied().filter(|_| root.op == Op::Global)
    };
    let vector_behind = |value: Value| match (module[value].op, module.args(value)) {
        (Op::Load, &[pointer]) if module[pointer].op == Op::Global && module.ty(value).is_vector() => input_at(pointer),
        _ => None,
    };
    let mut note = |user: Value| {
        let inst = &module[user];
        for &arg in module.args(user).iter().filter(|_| inst.op != Op::DebugValue) {
            if let Some(at) = vector_behind(arg) {
                all[at].read |= match inst.op {
                    Op::Extract | Op::Shuffle => {
                        (0..inst.ty.columns()).fold(0, |bits, at| bits | 1 << (inst.imm >> (8 * at) & 3))
                    }
                    _ => ALL,
                };
            } else if let Some(at) = input_at(arg).filter(|_| vector_behind(user).is_none()) {
                all[at].read = ALL;
                all[at].is_evaluated |= !matches!(inst.op, Op::Load | Op::Element);
            }
        }
    };
    module.functions.values().for_each(|function| module.walk(function.body, &mut note));
    all
}
