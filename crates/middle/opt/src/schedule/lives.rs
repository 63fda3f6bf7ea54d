//! Where each value is made and used, and how many vector registers it takes meanwhile.

use ir::{Effect, Inst, Module, Op, Region, Scalar, Space, Ty, Value};

/// A position in the text of a function. 0 stands for all that is made outside it, such as constants.
pub type Place = u32;

#[derive(Clone, Copy)]
pub struct Life {
    pub value: Value,
    pub op: Op,
    pub block: u32,
    /// The place of its latest operand.
    pub ready: Place,
    pub users: u32,
    pub first_use: Place,
    pub last_use: Place,
    /// Until here all of its components are needed. A use in a loop needs them to the loop's end.
    pub whole_until: Place,
    /// In registers. A bool has none, nor has what a GPU's scalar unit can make.
    pub width: u8,
    /// Other lanes of the quad read it, so those that take another way must make it too.
    pub is_pinned: bool,
}

impl Life {
    #[inline]
    fn new(value: Value, op: Op, block: u32, width: u8) -> Self {
        Self {
            value,
            op,
            block,
            ready: 0,
            users: 0,
            first_use: 0,
            last_use: 0,
            whole_until: 0,
            width,
            is_pinned: false,
        }
    }
}

/// A region.
#[derive(Clone, Copy)]
pub struct Block {
    /// The place of its construct.
    pub owner: Place,
    pub start: Place,
    pub end: Place,
    pub is_loop: bool,
}

pub struct Lives {
    first: Value,
    places: Vec<Place>,
    /// By place.
    pub all: Vec<Life>,
    pub blocks: Vec<Block>,
    /// Each open loop, with the values from outside that it is the outermost to use.
    loops: Vec<(Place, Vec<Place>)>,
    pub has_debug_values: bool,
}

impl Lives {
    /// No instruction of the body is older than `first`. It has about `size`.
    pub fn of(module: &Module, body: Region, first: Value, size: usize) -> Self {
        let (places, all) = (vec![0; module.insts.len() - first.0 as usize], Vec::with_capacity(size + size / 4));
        let mut it = Self { first, places, all, blocks: Vec::new(), loops: Vec::new(), has_debug_values: false };
        it.all.push(Life::new(Value::NONE, Op::None, 0, 0));
        it.region(module, body, 0);
        it
    }

    #[inline]
    pub fn place(&self, value: Value) -> Place {
        self.places.get(value.0.wrapping_sub(self.first.0) as usize).copied().unwrap_or(0)
    }

    #[inline]
    pub fn get(&self, value: Value) -> &Life {
        &self.all[self.place(value) as usize]
    }

    #[inline]
    pub fn get_mut(&mut self, value: Value) -> &mut Life {
        let place = self.place(value);
        &mut self.all[place as usize]
    }

    /// The registers in use after each place.
    pub fn pressure(&self) -> Vec<i32> {
        let (mut pressure, mut total) = (vec![0; self.all.len()], 0);
        for (at, life) in self.all.iter().enumerate() {
            let width = if life.users == 0 { 0 } else { i32::from(life.width) };
            pressure[(life.last_use.max(life.whole_until) as usize).max(at)] -= width;
            total += width + pressure[at];
            pressure[at] = total;
        }
        pressure
    }

    fn now(&self) -> Place {
        self.all.len() as Place
    }

    #[inline(always)]
    fn define(&mut self, life: Life) {
        self.places[(life.value.0 - self.first.0) as usize] = self.now();
        self.all.push(life);
    }

    fn define_all(&mut self, module: &Module, list: Region, block: u32) {
        module.lists[list].iter().for_each(|&it| self.define(Life::new(it, Op::None, block, width(module.ty(it)))));
    }

    fn region(&mut self, module: &Module, region: Region, owner: Place) {
        let (block, is_loop) = (self.blocks.len() as u32, self.all[owner as usize].op == Op::Loop);
        self.blocks.push(Block { owner, start: self.now(), end: 0, is_loop });
        let loop_start = self.loops.last().map_or(0, |it| it.0);
        for &value in &module.lists[region] {
            let inst = &module[value];
            let (args, is_part, now) = (&module.lists[inst.args], takes_part(inst.op), self.now());
            let (mut ready, mut read) = (0, 0);
            for &arg in args {
                let place = self.place(arg);
                let life = &mut self.all[place as usize];
                if place == 0 || life.last_use == now {
                    continue;
                }
                if life.users == 0 {
                    life.first_use = now;
                }
                (life.users, life.last_use) = (life.users + 1, now);
                (ready, read) = (ready.max(place), read + u32::from(life.width));
                if !is_part {
                    let before = std::mem::replace(&mut life.whole_until, now);
                    if place < loop_start && before <= loop_start {
                        self.note_use_in_loop(place);
                    }
                }
            }
            self.define(Life { ready, ..Life::new(value, inst.op, block, registers(module, inst, read)) });
            match inst.op.effect() {
                Effect::Nested if inst.op != Op::Call => self.construct(module, inst, block),
                Effect::Derivative | Effect::Convergent if inst.op.needs_quad() => self.pin(module, args),
                _ => self.has_debug_values |= inst.op == Op::DebugValue,
            }
        }
        self.blocks[block as usize].end = self.now();
    }

    #[inline(never)]
    fn note_use_in_loop(&mut self, place: Place) {
        let outermost = self.loops.partition_point(|it| it.0 < place);
        self.loops[outermost].1.push(place);
    }

    fn construct(&mut self, module: &Module, inst: &Inst, block: u32) {
        let (construct, place) = (&module.constructs[inst.construct()], self.now() - 1);
        self.loops.extend((inst.op == Op::Loop).then_some((place, Vec::new())));
        self.define_all(module, construct.params, block);
        construct.regions.iter().for_each(|&region| self.region(module, region, place));
        if let Some((_, used)) = self.loops.pop_if(|it| it.0 == place) {
            let end = self.now() - 1;
            used.into_iter().for_each(|place| self.all[place as usize].whole_until = end);
        }
        self.define_all(module, construct.results, block);
    }

    /// Pins operands, and the values that they are put together from.
    fn pin(&mut self, module: &Module, args: &[Value]) {
        let mut pending = ir::Values::from_slice(args);
        while let Some(value) = pending.pop() {
            if !std::mem::replace(&mut self.get_mut(value).is_pinned, true) && rearranges(module[value].op) {
                pending.extend_from_slice(module.args(value));
            }
        }
    }
}

pub fn takes_part(op: Op) -> bool {
    matches!(op, Op::Extract | Op::Shuffle)
}

/// Whether it costs a GPU no instruction.
pub fn rearranges(op: Op) -> bool {
    takes_part(op) || matches!(op, Op::Construct | Op::Insert | Op::Bitcast | Op::Transpose)
}

#[inline]
fn width(ty: Ty) -> u8 {
    match ty.is_numeric() {
        true if ty.with_component(Scalar::Bool) == ty => 0,
        true => (ty.columns() * ty.rows().max(1)).min(u8::MAX.into()) as u8,
        false => 1,
    }
}

/// `read` is the width of all the operands.
#[inline]
fn registers(module: &Module, inst: &Inst, read: u32) -> u8 {
    // A scalar unit loads from buffers, and does arithmetic on all but floats.
    let is_scalar = || match inst.op {
        Op::Load => matches!(module[module.lists[inst.args][0]].space, Space::ReadBuffer | Space::Constant),
        Op::RawLoad => true,
        op => op.effect() == Effect::Pure && !(inst.ty.is_numeric() && inst.ty.component().is_float()),
    };
    match inst.op {
        op if rearranges(op) => read.min(width(inst.ty).into()) as u8,
        _ if read == 0 && is_scalar() => 0,
        _ => width(inst.ty),
    }
}
