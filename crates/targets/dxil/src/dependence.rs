//! Which inputs each output may be computed from. Drivers use it to run a shader once for several views.
//!
//! The answer errs towards dependence: whatever merges or passes through memory depends on every branch so far.

use ir::Stage;

use crate::ops::Dx;
use crate::signature::{Element, Side, Signatures};
use bitcode::{Body, Module, Op, Value};

/// The scalars of the input signature and of the patch constants, and the view.
#[derive(Clone, Copy, Default, PartialEq)]
struct Sources {
    scalars: [u128; 2],
    view: bool,
}

impl std::ops::BitOrAssign for Sources {
    fn bitor_assign(&mut self, other: Self) {
        self.scalars = [0, 1].map(|at| self.scalars[at] | other.scalars[at]);
        self.view |= other.view;
    }
}

/// For one group of outputs, those that depend on the view, and those that depend on each input scalar.
pub struct Table {
    pub outputs: u32,
    pub by_view: u128,
    pub by_input: Vec<u128>,
}

impl Table {
    /// A set of outputs as the words that are stored.
    pub fn words(&self, set: u128) -> impl Iterator<Item = u32> + use<> {
        (0..self.outputs.div_ceil(32)).map(move |word| (set >> (32 * word)) as u32)
    }
}

#[derive(Default)]
pub struct Dependence {
    pub inputs: u32,
    /// One for each stream.
    pub outputs: Vec<Table>,
    /// From the inputs to the patch constants or primitives, or from the patch constants to the outputs.
    pub patch: Option<Table>,
}

/// The element that a call reads or writes, whether it writes, and its row and column operands.
fn access(module: &Module, op: Dx, args: &[Value]) -> Option<(Side, usize, bool, Option<u32>, u32)> {
    use Dx::*;
    let (side, writes) = match op {
        LoadInput | EvalSnapped | EvalSampleIndex | EvalCentroid | AttributeAtVertex => (Side::Input, false),
        LoadOutputControlPoint => (Side::Output, false),
        LoadPatchConstant => (Side::Patch, false),
        StoreOutput | StoreVertexOutput => (Side::Output, true),
        StorePatchConstant | StorePrimitiveOutput => (Side::Patch, true),
        _ => return None,
    };
    let number = |at: usize| module.bits_of(args[at]).map(|bits| bits as u32);
    Some((side, number(0)? as usize, writes, number(1), number(2)?))
}

fn scalars(element: &Element, row: Option<u32>, column: u32) -> impl Iterator<Item = usize> + use<> {
    let rows = row.map_or(0..element.indices.len() as u32, |row| row..row.saturating_add(1));
    let place = element.place;
    let scalar = move |row: u32| place.map(|place| (place.0 as usize + row as usize) * 4 + (place.1 + column) as usize);
    rows.filter_map(scalar).filter(|&scalar| scalar < 128)
}

/// Records which columns of each element the code touches.
pub fn mark_usage(module: &Module, body: &Body, signatures: &mut Signatures) {
    for (op, args) in body.insts.iter().filter_map(|inst| Dx::called_by(module, body, inst)) {
        if let Some((side, id, _, row, column)) = access(module, op, args) {
            let element = &mut signatures.sides[side as usize][id];
            element.used |= 1 << (column & 3);
            element.indexed |= u8::from(row.is_none()) << (column & 3);
        }
    }
}

impl Dependence {
    /// A hull shader's control points come before its patch constants in `bodies`.
    pub fn of(module: &Module, bodies: &[&Body], signatures: &Signatures, stage: Stage) -> Self {
        // For each stream, and then for the patch side, the sources of each scalar.
        let mut written = Vec::new();
        if signatures.sides[1..].iter().any(|side| !side.is_empty()) {
            let has_groups = matches!(stage, Stage::Geometry | Stage::Hull | Stage::Domain | Stage::Mesh);
            written.resize(if has_groups { 5 } else { 1 }, [Sources::default(); 128]);
            bodies.iter().for_each(|body| trace(module, body, signatures, &mut written));
        }
        let table = |group: usize, outputs: u32, from: usize, inputs: u32| {
            let mut table = Table { outputs, by_view: 0, by_input: vec![0; inputs as usize] };
            for (at, sources) in (0..outputs as usize).map(|at| (at, written[group][at])) {
                table.by_view |= u128::from(sources.view) << at;
                let mut rest = sources.scalars[from];
                while let Some(set) = table.by_input.get_mut(rest.trailing_zeros() as usize) {
                    (*set, rest) = (*set | 1 << at, rest & (rest - 1));
                }
            }
            table
        };
        let (inputs, patch) = (signatures.scalars(Side::Input, 0), signatures.scalars(Side::Patch, 0));
        let streams = if stage == Stage::Geometry { 0..4 } else { 0..1 };
        let outputs: Vec<Table> =
            streams.map(|at| table(at as usize, signatures.scalars(Side::Output, at), 0, inputs)).collect();
        let patch = match stage {
            Stage::Hull | Stage::Mesh => Some(table(4, patch, 0, inputs)),
            Stage::Domain => Some(table(0, outputs[0].outputs, 1, patch)),
            _ => None,
        };
        Self { inputs, outputs, patch }
    }

    /// As `dx.viewIdState` has it.
    pub fn words(&self, stage: Stage, uses_view: bool) -> Vec<u32> {
        let mut words = vec![self.inputs];
        for (at, table) in self.outputs.iter().chain(&self.patch).enumerate() {
            let is_from_patch = stage == Stage::Domain && at > 0;
            words.push(if is_from_patch { table.by_input.len() as u32 } else { table.outputs });
            let view = (uses_view && !is_from_patch).then_some(&table.by_view);
            words.extend(view.into_iter().chain(&table.by_input).flat_map(|&set| table.words(set)));
        }
        words
    }

    /// Takes its sets from such words. `None` if they are for other signatures.
    pub fn fill(&mut self, words: &[u64], stage: Stage, uses_view: bool) -> Option<()> {
        let mut rest = words.get(1..)?;
        for (at, table) in self.outputs.iter_mut().chain(&mut self.patch).enumerate() {
            rest = rest.get(1..)?;
            let view = (uses_view && (stage != Stage::Domain || at == 0)).then_some(&mut table.by_view);
            for set in view.into_iter().chain(&mut table.by_input) {
                let own = rest.split_off(..table.outputs.div_ceil(32) as usize)?;
                *set = own.iter().rfold(0, |set, &word| set << 32 | u128::from(word));
            }
        }
        rest.is_empty().then_some(())
    }
}

fn trace(module: &Module, body: &Body, signatures: &Signatures, written: &mut [[Sources; 128]]) {
    let mut sources = vec![Sources::default(); body.insts.len()];
    let (mut control, mut memory) = (Sources::default(), Sources::default());
    let last_block = body.insts.iter().rposition(|inst| inst.op == Op::Label).unwrap_or(0);
    // Only a loop carries anything back to an earlier instruction.
    let (has_loops, mut is_stable) = (body.has_loops, false);
    while !std::mem::replace(&mut is_stable, true) {
        for (at, inst) in body.insts.iter().enumerate() {
            let mut own = sources[at];
            for &arg in &body.operands[inst.args] {
                if let Value::Inst(id) = arg {
                    own |= sources[id as usize];
                }
            }
            let call = Dx::called_by(module, body, inst);
            match inst.op {
                Op::Branch | Op::Switch => control |= own,
                Op::Phi => own |= control,
                Op::Store | Op::Load | Op::Atomic(_) | Op::CompareExchange => {
                    own |= control;
                    own |= memory;
                    memory |= if inst.op == Op::Load { memory } else { own };
                }
                _ => own.view |= matches!(call, Some((Dx::ViewId, _))),
            }
            if let Some((side, id, writes, row, column)) = call.and_then(|(op, args)| access(module, op, args)) {
                let element = &signatures.sides[side as usize][id];
                let group = if side == Side::Patch { 4 } else { element.stream as usize };
                own |= if writes && at < last_block { control } else { own };
                for scalar in scalars(element, row, column) {
                    match side {
                        _ if writes => written[group][scalar] |= own,
                        Side::Output => own |= written[group][scalar],
                        _ => own.scalars[usize::from(side == Side::Patch)] |= 1 << scalar,
                    }
                }
            }
            is_stable &= std::mem::replace(&mut sources[at], own) == own || !has_loops;
        }
    }
}
