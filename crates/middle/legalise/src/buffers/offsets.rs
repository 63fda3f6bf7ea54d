//! Turns loads and stores through pointers into accesses of scalars and vectors at byte offsets.

use base::HashMap;
use ir::{Builder, Module, Op, Scalar, Ty, TypeKind, Value};
use layout::{Layouts, Rule};

const REGISTER: u32 = 16;

/// Where a pointer leads.
#[derive(Clone, Copy)]
pub struct Place {
    /// The `Contents`, `Global` or `Var` that it starts from.
    pub root: Value,
    /// A uint: the element of a structured buffer, or the registers that computed indices add in a block.
    pub element: Option<Value>,
    /// The bytes after that: a known number, and a uint.
    pub known: u32,
    pub computed: Option<Value>,
    /// The most that `computed` is while its indices are in bounds.
    pub reach: u32,
    /// Whether a constant index is past the end of a vector.
    pub is_outside: bool,
    pub ty: Ty,
    pub rule: Rule,
    row_major: bool,
    /// For a row of a matrix that lies by columns: how far apart its components are. Otherwise 0.
    gap: u32,
}

/// Each place given to these holds a scalar, or a vector whose components lie side by side.
pub trait Memory {
    /// Whether a matrix whose scalars lie side by side goes as one vector of them all.
    fn takes_matrices(&self, _: &Place) -> bool {
        false
    }

    /// Whether a root that is an array is addressed by its elements, as a structured buffer is.
    fn has_elements(&self, _module: &Module, _root: Value) -> bool {
        false
    }

    /// The layout of what a `Contents`, `Global` or `Var` points to. `None` leaves it alone.
    fn rule(&self, module: &Module, root: Value) -> Option<Rule>;
    fn load(&mut self, b: &mut Builder, place: &Place) -> Value;
    fn store(&mut self, b: &mut Builder, place: &Place, value: Value);
    /// A pointer for an `Atomic`.
    fn address(&mut self, b: &mut Builder, place: &Place) -> Value;
}

pub fn lower(module: &mut Module, memory: &mut impl Memory) {
    let mut it = Walker { memory, layouts: Layouts::default(), places: HashMap::default() };
    crate::each_body(module, |module, body| module.rewrite(body, |b, value| it.instruction(b, value)));
}

/// `a + b`, where either may be absent.
pub fn sum(b: &mut Builder, a: Option<Value>, other: Option<Value>) -> Option<Value> {
    match (a.filter(|&it| !b.is_zero(it)), other.filter(|&it| !b.is_zero(it))) {
        (Some(a), Some(other)) => Some(b.same(Op::Add, &[a, other])),
        (a, other) => a.or(other),
    }
}

/// `value + number`, or the number alone.
pub fn plus(b: &mut Builder, value: Option<Value>, number: u32) -> Value {
    let number = b.uint(number);
    sum(b, value, Some(number)).unwrap_or(number)
}

pub fn times(b: &mut Builder, value: Value, factor: u32) -> Value {
    let factor_value = b.uint(factor);
    if factor == 1 { value } else { b.same(Op::Mul, &[value, factor_value]) }
}

struct Walker<'a, M> {
    memory: &'a mut M,
    layouts: Layouts,
    places: HashMap<Value, Place>,
}

impl<M: Memory> Walker<'_, M> {
    fn instruction(&mut self, b: &mut Builder, value: Value) -> Option<Value> {
        let inst = b[value];
        if inst.op == Op::Contents {
            return self.memory.rule(b, value).map(|_| value);
        }
        if !matches!(inst.op, Op::Field | Op::Element | Op::Load | Op::Store | Op::Atomic) {
            return None;
        }
        let whole = self.place(b, b.args(value)[0])?;
        match inst.op {
            Op::Load => Some(self.load(b, &whole)),
            Op::Store => {
                self.store(b, &whole, b.args(value)[1]);
                Some(Value::NONE)
            }
            Op::Atomic => {
                b.lists[inst.args][0] = self.memory.address(b, &whole);
                None
            }
            _ => {
                let index = if inst.op == Op::Field { b.uint(inst.imm as u32) } else { b.args(value)[1] };
                let place = self.step(b, &whole, index);
                self.places.insert(value, place);
                Some(value)
            }
        }
    }

    fn place(&self, module: &Module, pointer: Value) -> Option<Place> {
        let op = module[pointer].op;
        if !matches!(op, Op::Contents | Op::Global | Op::Var) {
            return self.places.get(&pointer).copied();
        }
        let row_major = module.args(pointer).first().is_none_or(|&handle| module.object(handle).row_major);
        let (rule, ty) = (self.memory.rule(module, pointer)?, module.ty(pointer).pointee());
        let (element, known, computed, reach, is_outside, gap) = Default::default();
        Some(Place { root: pointer, element, known, computed, reach, is_outside, ty, rule, row_major, gap })
    }

    fn step(&mut self, b: &mut Builder, whole: &Place, index: Value) -> Place {
        let (index, rule) = (b.convert(index, Scalar::U32), whole.rule);
        let known = b.bits(index).map(|bits| bits as u32);
        let mut place = Place { ty: b.types.member(whole.ty, known.unwrap_or(0)), gap: 0, ..*whole };
        // Only the members of a `cbuffer` itself have that rule.
        place.rule = if rule == Rule::DxilBlock { Rule::Dxil } else { rule };
        place.is_outside |= whole.ty.is_vector() && known >= Some(whole.ty.columns());
        let bytes = whole.ty.component().bytes();
        let stride = match b.types.kind(whole.ty) {
            TypeKind::Array(_, 0) if rule == Rule::Scalar => return Place { element: Some(index), ..place },
            TypeKind::Array(..)
                if whole.ty.pointer() == b.ty(whole.root) && self.memory.has_elements(b, whole.root) =>
            {
                return Place { element: Some(index), ..place };
            }
            TypeKind::Array(element, _) => self.layouts.stride(&b.types, element, whole.row_major, place.rule),
            TypeKind::Struct(definition) => {
                let field = known.unwrap_or(0) as usize;
                let known = place.known.wrapping_add(self.layouts.offsets(&b.types, whole.ty, rule)[field]);
                return Place { known, row_major: definition.fields[field].row_major, ..place };
            }
            TypeKind::Matrix(_, rows, columns) => {
                let tight = bytes * if whole.row_major { columns } else { rows };
                let line = rule.vectors(whole.ty, whole.row_major).map_or(tight, |it| it.stride);
                place.gap = if whole.row_major || line == bytes { 0 } else { line };
                if whole.row_major { line } else { bytes }
            }
            _ => whole.gap.max(bytes),
        };
        match known {
            Some(known) => place.known = place.known.wrapping_add(known.wrapping_mul(stride)),
            None if rule != Rule::Scalar && stride % REGISTER == 0 => {
                let registers = times(b, index, stride / REGISTER);
                place.element = sum(b, place.element, Some(registers));
            }
            None => {
                let offset = times(b, index, stride);
                place.computed = sum(b, place.computed, Some(offset));
                place.reach =
                    place.reach.saturating_add(stride.saturating_mul(b.types.member_count(whole.ty).saturating_sub(1)));
            }
        }
        place
    }

    fn member(&mut self, b: &mut Builder, whole: &Place, index: u32) -> Place {
        let index = b.uint(index);
        self.step(b, whole, index)
    }

    /// Column `index` of a matrix that lies by columns.
    fn column(&mut self, b: &mut Builder, matrix: &Place, index: u32) -> Place {
        self.member(b, &Place { ty: matrix.ty.transposed(), row_major: true, ..*matrix }, index)
    }

    fn load(&mut self, b: &mut Builder, place: &Place) -> Value {
        match place.ty {
            ty if ty.is_scalar() || ty.is_vector() && place.gap == 0 => self.memory.load(b, place),
            ty if ty.is_matrix() && self.memory.takes_matrices(place) => {
                let all = self.memory.load(b, &flat(place));
                b.build(ty, |b, row| {
                    b.build(b.types.member(ty, 0), |b, column| b.extract(all, turn(place, row, column)))
                })
            }
            ty if ty.is_proper_matrix() && !place.row_major => {
                let columns = b.build(ty.transposed(), |b, index| {
                    let column = self.column(b, place, index);
                    self.load(b, &column)
                });
                b.push(Op::Transpose, ty, &[columns], 0)
            }
            ty => b.build(ty, |b, index| {
                let member = self.member(b, place, index);
                self.load(b, &member)
            }),
        }
    }

    fn store(&mut self, b: &mut Builder, place: &Place, value: Value) {
        if place.ty.is_scalar() || place.ty.is_vector() && place.gap == 0 {
            return self.memory.store(b, place, value);
        } else if place.ty.is_matrix() && self.memory.takes_matrices(place) {
            let mut scalars = vec![Value::NONE; flat(place).ty.columns() as usize];
            for row in 0..place.ty.rows() {
                let vector = b.extract(value, row);
                (0..place.ty.columns()).for_each(|at| scalars[turn(place, row, at) as usize] = b.extract(vector, at));
            }
            let all = b.construct(flat(place).ty, &scalars);
            return self.memory.store(b, &flat(place), all);
        } else if place.ty.is_proper_matrix() && !place.row_major {
            let columns = b.push(Op::Transpose, place.ty.transposed(), &[value], 0);
            return self.store(b, &Place { ty: place.ty.transposed(), row_major: true, ..*place }, columns);
        }
        for index in 0..b.types.member_count(place.ty) {
            let (member, part) = (self.member(b, place, index), b.extract(value, index));
            self.store(b, &member, part);
        }
    }
}

/// A matrix as one vector.
fn flat(matrix: &Place) -> Place {
    Place { ty: Ty::vector(matrix.ty.component(), matrix.ty.rows() * matrix.ty.columns()), ..*matrix }
}

/// How many of a matrix's scalars lie before one.
fn turn(matrix: &Place, row: u32, column: u32) -> u32 {
    if matrix.row_major { row * matrix.ty.columns() + column } else { column * matrix.ty.rows() + row }
}
