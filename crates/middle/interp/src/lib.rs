//! Runs the IR of a compute, vertex or pixel shader on the CPU, before or after the optimiser.
//!
//! All threads of a group take each instruction together, so a wave is a run of lanes and a barrier has nothing to
//! wait for. Buffers have Direct3D's layouts.

mod arithmetic;
mod buffers;
mod control;
mod draw;
mod host;
mod memory;
mod printf;
mod races;
mod raster;
mod sampling;
mod textures;
mod trace;
mod value;
mod vertices;
mod waves;

use base::{Code, Diagnostic, HashMap, Result, Severity, Span};
pub use buffers::{Leaf, leaves, rule_of};
pub use draw::{Draw, Drawn, Shader, Target, draw};
pub use host::*;
use ir::{ConstructId, Entry, GlobalId, Module, Op, Value};
use value::Val;

/// Distinct findings kept from one run.
const MOST_FINDINGS: usize = 50;

/// Runs every group of a dispatch, one after another.
pub fn run(module: &Module, entry: &Entry, dispatch: &Dispatch, resources: &mut Resources) -> Outcome {
    let given = |id: Option<u32>| dispatch.constants.iter().rfind(|it| Some(it.0) == id).map(|it| it.1 as u32);
    let threads = [0, 1, 2].map(|axis| given(entry.modes.thread_constants[axis]).unwrap_or(entry.modes.threads[axis]));
    let mut machine = Machine::new(module, entry, dispatch, resources, threads);
    let [width, height, depth] = dispatch.groups;
    let mut groups = (0..depth).flat_map(|z| (0..height).flat_map(move |y| (0..width).map(move |x| [x, y, z])));
    if let Err(fatal) = groups.try_for_each(|group| machine.run_group(group)) {
        machine.outcome.findings.push(*fatal);
    }
    machine.outcome
}

/// The threads that are running, by their index in the group, in order.
type Lanes = Vec<u32>;

/// What the lanes stand for.
enum Place {
    Group([u32; 3]),
    /// Their ids, and the instance.
    Vertices(Vec<u32>, u32),
    Pixels(Vec<[u32; 2]>),
}

struct Machine<'a> {
    module: &'a Module,
    entry: &'a Entry,
    dispatch: &'a Dispatch,
    resources: &'a mut Resources,
    threads: [u32; 3],
    lanes: u32,
    wave_size: u32,
    place: Place,
    /// For each lane of a pixel shader, whether it only runs for its neighbours' derivatives.
    helpers: Vec<bool>,
    traced: Option<u32>,
    /// For each lane. Empty where nobody asks.
    first_nans: Vec<Option<Diagnostic>>,
    global_pointers: HashMap<GlobalId, Value>,
    /// For each value, what each lane has. A constant has one for all. Without recursion, one set is enough.
    registers: Vec<Vec<Val>>,
    /// By the `Var` or `Global` that names them: a copy for each lane, or one if they share it.
    variables: HashMap<Value, Vec<Val>>,
    /// The lanes that have left each open construct.
    left: HashMap<ConstructId, Lanes>,
    /// Each open call, and the lanes that have returned from it.
    calls: Vec<(Value, Lanes)>,
    /// Of each group-shared scalar, since the last barrier.
    accesses: HashMap<(Value, u64), races::Accesses>,
    layouts: layout::Layouts,
    steps: u64,
    span: Span,
    outcome: Outcome,
}

impl<'a> Machine<'a> {
    fn new(
        module: &'a Module,
        entry: &'a Entry,
        dispatch: &'a Dispatch,
        resources: &'a mut Resources,
        threads: [u32; 3],
    ) -> Self {
        let globals = module.insts.iter().filter(|(_, inst)| inst.op == Op::Global);
        Machine {
            module,
            entry,
            dispatch,
            resources,
            threads,
            lanes: threads.iter().fold(1, |all: u32, &it| all.saturating_mul(it)),
            wave_size: dispatch.wave_size.or(Some(entry.modes.wave_size[0]).filter(|&it| it > 0)).unwrap_or(32),
            place: Place::Group([0; 3]),
            helpers: Vec::new(),
            traced: None,
            first_nans: Vec::new(),
            global_pointers: globals.map(|(pointer, inst)| (GlobalId(inst.imm as u32), pointer)).collect(),
            registers: vec![Vec::new(); module.insts.len()],
            variables: HashMap::default(),
            left: HashMap::default(),
            calls: Vec::new(),
            accesses: HashMap::default(),
            layouts: layout::Layouts::default(),
            steps: 0,
            span: Span::NONE,
            outcome: Outcome::default(),
        }
    }

    fn is_helper(&self, lane: u32) -> bool {
        self.helpers.get(lane as usize) == Some(&true)
    }

    fn dispatch_thread_id(&self, group: [u32; 3], lane: u32) -> [u32; 3] {
        let id = self.thread_id(lane);
        [0, 1, 2].map(|axis| group[axis].wrapping_mul(self.threads[axis]).wrapping_add(id[axis]))
    }

    fn report_nan(&mut self, lane: u32) {
        self.first_nans[lane as usize].take().into_iter().for_each(|finding| self.report(finding));
    }

    fn thread_id(&self, lane: u32) -> [u32; 3] {
        let [width, height, _] = self.threads;
        [lane % width, lane / width % height, lane / width / height]
    }

    #[cold]
    fn problem(&self, code: Code, span: Span, lane: u32, message: std::fmt::Arguments) -> Box<Diagnostic> {
        Diagnostic::new(code, Severity::Error, span, message).note(match &self.place {
            Place::Group(group) => format!("in thread {:?} of group {group:?}", self.thread_id(lane)),
            Place::Vertices(ids, instance) => format!("in vertex {} of instance {instance}", ids[lane as usize]),
            Place::Pixels(pixels) => format!("in pixel {:?}", pixels[lane as usize]),
        })
    }

    /// Keeps the first finding of its kind at each place. The shader goes on.
    #[cold]
    fn report(&mut self, finding: Diagnostic) {
        let findings = &mut self.outcome.findings;
        if findings.len() < MOST_FINDINGS
            && !findings.iter().any(|it| (it.code, it.span) == (finding.code, finding.span))
        {
            findings.push(finding);
        }
    }

    fn out_of_bounds(&mut self, lane: u32, message: std::fmt::Arguments) {
        if !self.is_helper(lane) {
            self.report(*self.problem(Code::OutOfBounds, self.span, lane, message));
        }
    }

    fn not_implemented<T>(&self, what: impl std::fmt::Display) -> Result<T> {
        base::bail!(NotImplemented, self.span, "running {what} on the CPU is not implemented")
    }
}
