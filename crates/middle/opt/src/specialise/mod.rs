//! Copies a function, inlining calls, promoting variables, unrolling loops and folding as it goes.
//!
//! Aggregates, handles and pointers are *floating*: they are instructions in no region, which stand for how to
//! make the value. Taking one apart costs nothing, and it is *placed* only where a real instruction needs it.
//! A promoted variable is a slot that holds its current, possibly floating, value.

mod chosen_stores;
mod control;
mod copies;
mod debug;
mod hoisting;
mod lazy_loads;
mod loops;
mod memory;
mod numbering;
mod ranges;
mod simplify;
mod store_back;
mod values;

use base::{HashMap, HashSet, Result, Span, bail, limits};
use ir::{Builder, Effect, FunctionId, Module, Op, Region, Space, Ty, Value, Values};
use smallvec::SmallVec;

pub use self::copies::Copies;
pub use self::loops::is_worth_a_trial;
use crate::edges::Aliases;
use crate::{Policy, writes};
use control::{Flow, Frame};
use numbering::Numbering;

pub struct Round {
    pub function: FunctionId,
    pub body: Region,
    pub is_entry: bool,
    pub is_first: bool,
    pub unroll_budget: usize,
}

/// A body that `dead::remove` has yet to put in order.
pub struct Copy {
    pub body: Region,
    /// No instruction of the body is older than this.
    pub first: Value,
    pub aliases: Aliases,
    /// Instructions that belong just before a terminator.
    pub preludes: HashMap<Value, Region>,
    /// Whether the operand of a `NonUniform` became a constant.
    pub has_folded_mark: bool,
}

/// What earlier attempts learnt.
#[derive(Default)]
struct Pins {
    /// For a variable or global of the source, the arrays in it that have to stay in memory.
    arrays: HashMap<Value, SmallVec<[Ty; 2]>>,
    /// Loads that must not wait for their uses.
    eager_loads: HashSet<Span>,
}

/// After this many attempts every array stays in memory, so that a chain of discoveries cannot take long.
const ATTEMPTS: usize = 6;

pub fn run(module: &mut Module, policy: &Policy, round: &Round, copies: &mut Copies) -> Result<Copy> {
    let is_kept = |function: &ir::Function| function.body.is_empty() || function.no_inline;
    let owns_privates = round.is_entry && !module.functions.values().any(is_kept);

    let (mut pins, mut writes) = (Pins::default(), writes::Analysis::default());
    let mut attempt = 0;
    loop {
        attempt += 1;
        copies.reset(module.insts.len());
        let mut it = Specialiser {
            policy,
            round,
            is_fast: !policy.strict_ieee && !module.has_precise,
            map: copies,
            b: Builder::new(module),
            state: Vec::with_capacity(64),
            origins: Vec::with_capacity(64),
            pins: &mut pins,
            pins_all: attempt >= ATTEMPTS,
            has_new_pins: false,
            frames: Vec::with_capacity(16),
            numbering: Numbering::new(),
            writes: &mut writes,
            aliases: Aliases::default(),
            preludes: HashMap::default(),
            load_epochs: HashMap::default(),
            failed_unrolls: HashMap::default(),
            ranges: HashMap::default(),
            sunk_loads: HashMap::default(),
            last_branch: Value::NONE,
            hoists_to: None,
            has_folded_mark: false,
            keeps_undefined: false,
            visited: 0,
            placed: 0,
            folded_branches: 0,
            depth: 0,
            call: None,
        };
        let first = it.next_value();
        let body = it.function(owns_privates)?;
        if !it.has_new_pins {
            let Specialiser { aliases, preludes, has_folded_mark, .. } = it;
            return Ok(Copy { body, first, aliases, preludes, has_folded_mark });
        }
    }
}

struct Specialiser<'a> {
    b: Builder<'a>,
    policy: &'a Policy,
    round: &'a Round,
    /// Whether float arithmetic may be treated as exact.
    is_fast: bool,
    /// The latest copy of each value of the source.
    map: &'a mut Copies,
    /// The value of each promoted variable in scope, and what it was in the source.
    state: Vec<Value>,
    origins: Vec<Value>,
    pins: &'a mut Pins,
    pins_all: bool,
    /// If so this attempt is wrong, and goes on only to find the other pins.
    has_new_pins: bool,
    frames: Vec<Frame>,
    numbering: Numbering,
    writes: &'a mut writes::Analysis,
    aliases: Aliases,
    preludes: HashMap<Value, Region>,
    /// When each array was read from writable memory.
    load_epochs: HashMap<Value, u32>,
    failed_unrolls: HashMap<Value, u32>,
    /// The bounds of some results.
    ranges: HashMap<Value, ranges::Range>,
    /// Loads that were made past a branch that they precede in the source, with their place there.
    sunk_loads: HashMap<Value, Span>,
    /// Values from here on come after the start of the latest branch or loop.
    last_branch: Value,
    /// If set, new instructions go before the construct of this frame.
    hoists_to: Option<usize>,
    has_folded_mark: bool,
    /// Whether an unset number is placed as it is, and not as zero.
    keeps_undefined: bool,
    visited: usize,
    placed: usize,
    folded_branches: usize,
    depth: u32,
    /// The inlined call that is being copied, if a debugger is to know.
    call: Option<u32>,
}

impl Specialiser<'_> {
    fn next_value(&self) -> Value {
        Value(self.b.insts.len() as u32)
    }

    fn function(&mut self, owns_privates: bool) -> Result<Region> {
        let mark = self.b.open();
        self.b.span = self.b.functions[self.round.function].span;
        if owns_privates && self.round.is_first {
            self.promote_privates();
        }
        if let Flow::Yield(values) = self.scope(Frame::CALL, self.round.body)? {
            let values: Values = values.iter().map(|&value| self.place(value)).collect();
            self.b.push(Op::Return, Ty::VOID, &values, 0);
        }
        Ok(self.b.close(mark))
    }

    fn promote_privates(&mut self) {
        for index in 0..self.map.len() {
            let (pointer, inst) = (Value(index as u32), &self.b[Value(index as u32)]);
            if inst.op == Op::Global && inst.space == Space::Private {
                let global = &self.b.globals[ir::GlobalId(inst.imm as u32)];
                let (ty, init) = (global.ty, global.init);
                if global.decorations.is_empty() {
                    self.map[index] = self.declare(pointer, ty, 0);
                    if init.is_some() {
                        self.store(self.map[index], init);
                    }
                }
            }
        }
    }

    /// Copies a region into the open one, up to but without its terminator.
    fn region(&mut self, region: Region) -> Result<Flow> {
        self.depth += 1;
        self.visited += region.len();
        if self.depth > limits::INLINED_DEPTH {
            bail!(Limit, self.b.span, "calls, branches and loops nest more than {} deep", limits::INLINED_DEPTH);
        }
        if self.visited.max(self.b.insts.len()) > limits::INSTRUCTIONS {
            bail!(Limit, self.b.span, "inlining and unrolling make more than {} instructions", limits::INSTRUCTIONS);
        }
        let slots = self.state.len();
        let mut flow = Flow::Yield(Values::new());
        for cursor in region.indices() {
            let source = self.b.lists.at(cursor);
            if matches!(self.b[source].op.effect(), Effect::Nested | Effect::Terminator) {
                if let Some(end) = self.control(source)? {
                    flow = end;
                    break;
                }
            } else {
                self.map[source.0 as usize] = self.instruction(source);
            }
        }
        self.state.truncate(slots);
        self.origins.truncate(slots);
        self.depth -= 1;
        Ok(flow)
    }

    #[inline(always)]
    fn operands(&mut self, source: Value) -> Values {
        self.b.span = self.b[source].span;
        self.follow(source);
        // The common lengths are spelled out, which saves a call of `memcpy`.
        let (copy, none) = (|arg: Value| self.map[arg.0 as usize], Value::NONE);
        let short = |len, a, b| Values::from_buf_and_len([a, b, none, none, none, none, none, none], len);
        match *self.b.args(source) {
            [] => Values::new(),
            [a] => short(1, copy(a), none),
            [a, b] => short(2, copy(a), copy(b)),
            ref args => args.iter().map(|&arg| copy(arg)).collect(),
        }
    }

    #[inline(never)]
    fn instruction(&mut self, source: Value) -> Value {
        let (inst, args) = (self.b[source], self.operands(source));
        match inst.op {
            Op::Var => self.declare(source, inst.ty.pointee(), inst.imm),
            // Its status is that of the whole.
            Op::Load if inst.flags.contains(ir::Flags::SPARSE) => {
                self.emit_flagged(inst.op, inst.ty, &args, 0, inst.flags)
            }
            Op::Load => self.load(args[0]),
            Op::Store => {
                self.store(args[0], args[1]);
                Value::NONE
            }
            Op::StoreBack => {
                self.store_back(args[0], args[1], args[2]);
                Value::NONE
            }
            Op::DebugValue => {
                self.describe(inst.imm, None, args[0]);
                Value::NONE
            }
            Op::Field => self.member_pointer(args[0], inst.imm as u32),
            Op::Element => self.element(args[0], args[1]),
            Op::Bundle | Op::Contents | Op::Pointee => self.float(inst.op, inst.ty, &args, inst.imm),
            Op::Handle => self.handle(inst.ty, inst.imm, args[0], inst.flags),
            Op::Precise => self.precise(args[0]),
            Op::Not
                if self.inverts_comparisons()
                    && let Some(opposite) = self.invert_comparison(inst.ty, args[0]) =>
            {
                opposite
            }
            _ if args.iter().any(|&arg| self.is_promoted(arg)) => self.with_spills(inst, &args),
            _ => self.emit_flagged(inst.op, inst.ty, &args, inst.imm, inst.flags),
        }
    }
}
