//! Lowers the most vector registers that a function needs at once.
//!
//! Drivers mostly keep the order that they are given. So an instruction moves only if that frees registers where
//! nearly the most are in use. Any other move would be as likely to cost a register as to save one.

mod lives;

use ir::{Effect, Flags, Module, Op, Region, Scalar, Space, Value};
use lives::{Life, Lives, Place, rearranges, takes_part};

/// No instruction moves fewer places than this.
const FAR: Place = 8;
/// A place is crowded with this percentage of the highest pressure.
const CROWDED: i32 = 80;
/// How many levels of operands may follow an instruction down.
const DEPTH: u32 = 6;

/// No instruction of the body is older than `first`. It has about `size`.
pub fn shorten_lives(module: &mut Module, body: Region, first: Value, size: usize) -> Region {
    let lives = Lives::of(module, body, first, size);
    // A debugger steps in the order of the source.
    if lives.has_debug_values {
        return body;
    }
    let mut crowds = lives.pressure();
    let (peak, mut count) = (crowds.iter().copied().max().unwrap_or(0), 0);
    for place in &mut crowds {
        *place = count + i32::from(*place * 100 >= peak * CROWDED);
        count = *place;
    }
    let end = lives.all.len() as Place;
    let mut it = Scheduler { module, lives, crowds, targets: vec![STAYS; end as usize], moves: Vec::new() };
    for at in (1..end).rev() {
        let Life { op, first_use, width, .. } = it.lives.all[at as usize];
        if matches!(op, Op::Add | Op::Sub) {
            it.fuse(at);
        }
        if first_use >= at + FAR && width > 0 {
            it.sink(at);
        }
    }
    for at in 1..end {
        let ready = it.lives.all[at as usize].ready;
        if ready > 0 && (ready + FAR < at || it.targets[ready as usize] != STAYS) {
            it.raise(at);
        }
    }
    if it.moves.is_empty() && !it.targets.contains(&DROPPED) {
        return body;
    }
    it.moves.sort_unstable_by(|a, b| b.cmp(a));
    it.rebuild(body, &mut Vec::with_capacity(size))
}

const STAYS: Place = 0;
const DROPPED: Place = Place::MAX;

struct Scheduler<'a> {
    module: &'a mut Module,
    lives: Lives,
    /// How many places are crowded, up to each.
    crowds: Vec<i32>,
    /// The place before which each instruction goes.
    targets: Vec<Place>,
    /// Each target, and the place that goes there.
    moves: Vec<(Place, Place)>,
}

impl Scheduler<'_> {
    #[inline]
    fn is_worth_crossing(&self, from: Place, to: Place) -> bool {
        from + FAR <= to && self.crowds[from as usize - 1] < self.crowds[to as usize - 1]
    }

    /// Whether it gives the same anywhere, and does no harm in a lane that would not have reached it.
    fn is_arithmetic(&self, life: &Life) -> bool {
        let inst = &self.module[life.value];
        let is_total = match inst.op {
            Op::Div | Op::Rem => inst.ty.component().is_float(),
            Op::Dot | Op::Cross | Op::Length | Op::Distance | Op::Normalize | Op::Reflect | Op::MatMul => true,
            op => rearranges(op) || op.is_componentwise() && op.effect() == Effect::Pure,
        };
        is_total && inst.ty.is_numeric() && !life.is_pinned
    }

    fn can_sink(&self, life: &Life) -> bool {
        let (inst, args) = (&self.module[life.value], self.module.args(life.value));
        let reads_constant = match inst.op {
            Op::Load => self.module[args[0]].space == Space::Input,
            Op::SampleAt | Op::Gather | Op::TexelLoad => !self.module.object(args[0]).is_writable(),
            _ => return self.is_arithmetic(life),
        };
        reads_constant && !life.is_pinned && !inst.flags.contains(Flags::SPARSE)
    }

    /// A splat names its one operand several times.
    fn operands(&self, value: Value) -> impl Iterator<Item = Value> {
        self.module.args(value).chunk_by(|a, b| a == b).map(|run| run[0])
    }

    /// The registers that have to wait for an instruction, if it is put off until a place.
    fn held(&self, value: Value, until: Place, depth: u32) -> u32 {
        let is_part = takes_part(self.module[value].op);
        let held = |arg: Value| {
            let life = self.lives.get(arg);
            let follows = || life.users == 1 && self.can_sink(life) || self.module[arg].op == Op::Construct;
            match u32::from(life.width) {
                width if width == 0 || life.whole_until >= until && !is_part => 0,
                width if depth > 0 && self.module.ty(arg).is_numeric() && follows() => {
                    self.held(arg, until, depth - 1).min(width)
                }
                width => width,
            }
        };
        self.operands(value).map(held).sum()
    }

    /// Makes a sum take in its product, where the factors cost no register and the product would. A driver shares a
    /// uniform one with far sums, regroups one that has a constant factor, and another may wait through a loop. A `Mad`
    /// is no dearer than an `Add`.
    fn fuse(&mut self, at: Place) {
        let sum = self.lives.all[at as usize].value;
        let is_loose = |value: Value, op: Op| {
            let inst = &self.module[value];
            inst.op == op && inst.ty.component() == Scalar::F32 && !inst.flags.contains(Flags::PRECISE)
        };
        let subtracts = is_loose(sum, Op::Sub);
        if !subtracts && !is_loose(sum, Op::Add) {
            return;
        }
        let &[a, b] = self.module.args(sum) else { return };
        let gains = |&(product, addend): &(Value, Value)| {
            let life = self.lives.get(product);
            let is_uniform = || self.operands(product).all(|it| self.lives.get(it).width == 0);
            let waits = life.whole_until > life.last_use;
            let is_scaled = || life.users == 1 && self.module[self.module.args(product)[1]].op == Op::Const;
            let is_cheap = || life.users == 1 && is_uniform() || waits && self.held(product, at, 0) == 0;
            product != addend
                && is_loose(product, Op::Mul)
                && if subtracts { product == b && is_scaled() } else { is_scaled() || is_cheap() }
        };
        let Some((product, addend)) = [(a, b), (b, a)].into_iter().find(gains) else { return };
        let &[x, mut y] = self.module.args(product) else { return };
        if subtracts {
            y = self.module.constant(Scalar::F32, self.module[y].imm ^ 1 << 31);
        }
        self.module[sum].op = Op::Mad;
        self.module[sum].args = self.module.lists.add(&[x, y, addend]);
        for factor in [x, y] {
            let life = self.lives.get_mut(factor);
            (life.users, life.last_use) = (life.users + 1, life.last_use.max(at));
        }
        self.lives.get_mut(product).users -= 1;
        if self.lives.get(product).users == 0 {
            self.targets[self.lives.place(product) as usize] = DROPPED;
        }
    }

    /// The last place that comes before all uses of a value, in no further loop.
    fn latest(&self, life: &Life) -> Place {
        let (mut at, mut inner) = (life.first_use, None);
        while self.lives.all[at as usize].block != life.block {
            let block = self.lives.blocks[self.lives.all[at as usize].block as usize];
            inner = inner.or((life.last_use < block.end).then_some(at)).filter(|_| !block.is_loop);
            at = block.owner;
        }
        inner.unwrap_or(at)
    }

    /// Moves an instruction down to its uses, if its operands take fewer registers than it does.
    fn sink(&mut self, at: Place) {
        let life = self.lives.all[at as usize];
        if life.users == 0 || !self.is_worth_crossing(at, life.first_use) || !self.can_sink(&life) {
            return;
        }
        let to = self.latest(&life);
        if !self.is_worth_crossing(at, to) || self.held(life.value, to, DEPTH) >= life.width.into() {
            return;
        }
        self.send(at, to);
        for cursor in self.module[life.value].args.indices() {
            let operand = self.lives.get_mut(self.module.lists.at(cursor));
            if operand.users == 1 {
                operand.first_use = to;
            }
            operand.last_use = operand.last_use.max(to);
        }
    }

    /// Moves an instruction up to its operands, if it is the end of more registers than it takes.
    fn raise(&mut self, at: Place) {
        let life = &self.lives.all[at as usize];
        if self.targets[at as usize] != STAYS {
            return;
        }
        let (mut to, mut freed) = (0, 0);
        for arg in self.operands(life.value) {
            let place = self.lives.place(arg);
            let (operand, target) = (&self.lives.all[place as usize], self.targets[place as usize]);
            to = to.max(if target == STAYS { place + 1 } else { target });
            if to + FAR > at {
                return;
            }
            freed += if operand.users == 1 && operand.block == life.block { u32::from(operand.width) } else { 0 };
        }
        // A mere copy frees nothing, but lets its user follow.
        let gains = freed > 0 && freed + u32::from(rearranges(self.module[life.value].op)) > life.width.into();
        let to = to.max(self.lives.blocks[life.block as usize].start);
        if gains && self.is_worth_crossing(to, at) && self.is_arithmetic(life) {
            self.send(at, to);
        }
    }

    fn send(&mut self, from: Place, to: Place) {
        self.targets[from as usize] = to;
        self.moves.push((to, from));
    }

    /// `order` holds the regions being rebuilt.
    fn rebuild(&mut self, region: Region, order: &mut Vec<Value>) -> Region {
        let start = order.len();
        for cursor in region.indices() {
            let value = self.module.lists.at(cursor);
            let place = self.lives.place(value);
            while let Some(&(_, from)) = self.moves.last().filter(|it| it.0 <= place) {
                self.moves.pop();
                order.push(self.lives.all[from as usize].value);
            }
            if self.lives.all[place as usize].op.effect() == Effect::Nested {
                for at in 0..self.module.regions(value).len() {
                    let id = self.module[value].construct();
                    self.module.constructs[id].regions[at] = self.rebuild(self.module.regions(value)[at], order);
                }
            }
            if self.targets[place as usize] == STAYS {
                order.push(value);
            }
        }
        let region = self.module.lists.add(&order[start..]);
        order.truncate(start);
        region
    }
}
