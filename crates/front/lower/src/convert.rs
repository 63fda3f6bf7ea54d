//! Conversions, and building values scalar by scalar.

use ir::{Op, Ty, Value, Values};
use sema::{ExprId, Type, TypeKind};
use smallvec::SmallVec;

use crate::Lowerer;
use crate::place::BitField;
use crate::types::numeric;

/// Values that wait to be taken apart, the next one last.
type Feed = SmallVec<[(Value, Type); 8]>;

impl Lowerer<'_> {
    /// Applies `row` to scalars or vectors, or to each row of matrices. `ty` is the result's type.
    pub fn by_rows(&mut self, ty: Ty, args: &[Value], mut row: impl FnMut(&mut Self, Ty, &[Value]) -> Value) -> Value {
        if !ty.is_matrix() {
            return row(self, ty, args);
        }
        let mut rows = Values::new();
        for index in 0..ty.rows() {
            let operands: Values =
                args.iter().map(|&it| if self.b.ty(it).is_matrix() { self.b.extract(it, index) } else { it }).collect();
            rows.push(row(self, Ty::vector(ty.component(), ty.columns()), &operands));
        }
        self.b.construct(ty, &rows)
    }

    pub fn convert(&mut self, mut value: Value, from: Type, to: Type) -> Value {
        let types = &self.program.types;
        let (from, to) = (types.underlying(from).bare(), types.underlying(to).bare());
        match (types.kind(from), types.kind(to)) {
            _ if from == to => value,
            (_, TypeKind::Void) => Value::NONE,
            (TypeKind::Heap, _) => self.heap_handle(to, value),
            (TypeKind::Record(id), _) if types.records[id].is_opaque() => self.refuse_opaque(to),
            (TypeKind::Object(_), TypeKind::Object(_)) => value,
            (TypeKind::Array(..), TypeKind::Object(patch)) if patch.is_patch() => value,
            (TypeKind::Object(block), _) if block.is_block() => {
                let contents = self.contents(value);
                let contents = self.b.load(contents);
                self.convert(contents, block.element, to)
            }
            (TypeKind::Numeric, _) if from.count() == 1 => {
                if from.is_matrix() {
                    value = self.b.extract(value, 0);
                }
                self.splat(value, to)
            }
            (TypeKind::Numeric, TypeKind::Numeric) if from.is_matrix() == to.is_matrix() => {
                self.by_rows(numeric(to), &[value], |l, ty, row| {
                    let kept = match ty.columns() as usize {
                        len @ ..=4 => l.b.swizzle(row[0], &[0, 1, 2, 3][..len]),
                        _ if ty.columns() == from.columns() => row[0],
                        _ => l.b.build(ty.with_component(from.elem().scalar()), |b, index| b.extract(row[0], index)),
                    };
                    l.b.convert(kept, ty.component())
                })
            }
            // A cast of a struct to one number takes the whole integer that its first bit-fields share.
            (TypeKind::Record(id), TypeKind::Numeric)
                if to.count() == 1
                    && let Some(first) =
                        types.records[id].fields.first().filter(|it| types.summary(it.ty).leaves > 0) =>
            {
                let slot = self.b.extract(value, first.slot);
                if first.bits.is_some() { self.splat(slot, to) } else { self.convert(slot, first.ty, to) }
            }
            _ => self.take(&mut Feed::from_slice(&[(value, from)]), to),
        }
    }

    /// Fills every scalar of a type with one value.
    pub fn splat(&mut self, scalar: Value, ty: Type) -> Value {
        let (types, lowered) = (&self.program.types, self.ty(ty));
        match types.kind(types.underlying(ty)) {
            TypeKind::Numeric => {
                let scalar = self.b.convert(scalar, lowered.component());
                let row = self.b.splat(scalar, lowered.columns());
                if lowered.is_matrix() { self.b.build(lowered, |_, _| row) } else { row }
            }
            _ if self.b.is_zero(scalar) && !types.summary(ty).objects => self.b.zero(lowered),
            TypeKind::Array(element, _) => {
                let element = self.splat(scalar, element);
                self.b.build(lowered, |_, _| element)
            }
            // Bit-fields that share an integer share the value, which is how programs unpack one.
            TypeKind::Record(id) if types.records[id].fields.iter().any(|field| field.bits.is_some()) => {
                let fill = |field: &sema::Field| match field.bits {
                    Some(_) => {
                        let word = self.b.types.member(lowered, field.slot);
                        self.b.convert(scalar, word.component())
                    }
                    None => self.splat(scalar, field.ty),
                };
                let slots: Values = types.records[id].slots().map(fill).collect();
                self.b.construct(lowered, &slots)
            }
            TypeKind::Record(_) => self.record(ty, |l, field| l.splat(scalar, field)),
            _ => self.fresh_value(ty, false),
        }
    }

    /// Builds a struct from a value for each field.
    fn record(&mut self, ty: Type, mut field_value: impl FnMut(&mut Self, Type) -> Value) -> Value {
        let (types, lowered, mut slots) = (&self.program.types, self.ty(ty), Values::new());
        if self.b.types.as_struct(lowered).is_none() {
            return self.refuse_opaque(ty);
        }
        for field in types.as_record(ty).map_or(&[][..], |id| &types.records[id].fields) {
            let value = field_value(self, field.ty);
            let Some((first, width)) = field.bits else {
                slots.push(value);
                continue;
            };
            let word_ty = self.b.types.member(lowered, field.slot);
            let word = if first == 0 { None } else { slots.pop() }.unwrap_or_else(|| self.b.zero(word_ty));
            slots.push(self.write_bits(word, BitField { first, width, ty: field.ty }, value));
        }
        self.b.construct(lowered, &slots)
    }

    pub fn construct(&mut self, ty: Type, operands: &[ExprId]) -> Value {
        if operands.is_empty() {
            return self.fresh_value(ty, false);
        }
        let mut feed: Feed = operands.iter().map(|&operand| (self.value(operand), self.program.ty(operand))).collect();
        feed.reverse();
        self.take(&mut feed, ty)
    }

    /// A value with its first scalars replaced by those of another.
    pub fn overwrite(&mut self, whole: (Value, Type), part: (Value, Type)) -> Value {
        if whole.1.is_matrix() && part.1.is_matrix() {
            let row = |l: &mut Self, (value, ty): (Value, Type), at| {
                (l.b.extract(value, at), Type::vector(ty.elem(), ty.columns()))
            };
            let new_row = |at| match row(self, whole, at) {
                old if at >= part.1.rows() => old.0,
                old => {
                    let new = row(self, part, at);
                    self.overwrite(old, new)
                }
            };
            let rows: Values = (0..whole.1.rows()).map(new_row).collect();
            return self.b.construct(numeric(whole.1), &rows);
        }
        let mut feed = Feed::from_slice(&[whole]);
        self.take(&mut feed, part.1);
        feed.push(part);
        self.take(&mut feed, whole.1)
    }

    /// Builds a value from the next scalars and objects of a feed.
    pub fn take(&mut self, feed: &mut Feed, ty: Type) -> Value {
        let (types, lowered) = (&self.program.types, self.ty(ty));
        let is_leaf = |ty: Type| {
            types.underlying(ty).is_scalar()
                || matches!(types.kind(ty), TypeKind::Object(_) | TypeKind::Heap)
                || types.as_record(ty).is_some_and(|id| types.records[id].is_opaque())
        };
        while let Some(&(value, from)) = feed.last() {
            if from.bare() == ty.bare()
                || is_leaf(from) && is_leaf(ty)
                || self.b.ty(value) == lowered && ty.is_numeric()
            {
                feed.pop();
                return if is_leaf(ty) { self.convert(value, from, ty) } else { value };
            }
            if !is_leaf(ty) {
                break;
            }
            feed.pop();
            self.spread(feed, value, from);
        }
        let (member, count) = match types.kind(ty) {
            TypeKind::Record(_) => return self.record(ty, |l, field| l.take(feed, field)),
            TypeKind::Array(element, len) => (element, len),
            _ if ty.is_matrix() => (Type::vector(ty.elem(), ty.columns()), ty.rows()),
            _ if ty.is_vector() => (Type::scalar(ty.elem()), ty.columns()),
            _ => return self.b.undef(lowered),
        };
        let members: Values = (0..count).map(|_| self.take(feed, member)).collect();
        self.b.construct(lowered, &members)
    }

    /// Puts the members of a value at the front of a feed.
    fn spread(&mut self, feed: &mut Feed, value: Value, ty: Type) {
        let (types, start) = (&self.program.types, feed.len());
        let (member, count) = match types.kind(ty) {
            TypeKind::Record(id) => {
                for field in &types.records[id].fields {
                    let slot = self.b.extract(value, field.slot);
                    let bits = field.bits.map(|(first, width)| BitField { first, width, ty: field.ty });
                    feed.push((bits.map_or(slot, |bits| self.read_bits(slot, bits)), field.ty));
                }
                (ty, 0)
            }
            TypeKind::Array(element, len) => (element, len),
            _ if ty.is_matrix() => (Type::vector(ty.elem(), ty.columns()), ty.rows()),
            _ => (Type::scalar(ty.elem()), ty.columns()),
        };
        feed.extend((0..count).map(|index| (self.b.extract(value, index), member)));
        feed[start..].reverse();
    }

    /// A constant from the flat list of its scalars.
    pub fn constant(&mut self, ty: Type, scalars: &mut impl Iterator<Item = u64>) -> Value {
        let ty = self.ty(ty);
        self.constant_of(ty, scalars)
    }

    fn constant_of(&mut self, ty: Ty, scalars: &mut impl Iterator<Item = u64>) -> Value {
        if ty.is_scalar() {
            return self.b.constant(ty.component(), scalars.next().unwrap_or(0));
        }
        let members: Values = (0..self.b.types.member_count(ty))
            .map(|index| self.constant_of(self.b.types.member(ty, index), scalars))
            .collect();
        self.b.composite(ty, &members)
    }

    /// What a variable with no initializer holds: a new query for each `RayQuery`, and zeros if it is static.
    pub fn fresh_value(&mut self, ty: Type, is_static: bool) -> Value {
        let (types, lowered) = (&self.program.types, self.ty(ty));
        match types.kind(ty) {
            TypeKind::Object(object) if object.kind() == Some(ir::ObjectKind::RayQuery) => {
                self.b.push(Op::RayQuery, lowered, &[], 0)
            }
            TypeKind::Object(object) if object.is_hit_object() => self.b.push(Op::HitNop, lowered, &[], 0),
            _ if !types.summary(ty).objects && is_static => self.b.zero(lowered),
            TypeKind::Record(_) if types.summary(ty).objects => {
                self.record(ty, |l, field| l.fresh_value(field, is_static))
            }
            TypeKind::Array(element, len @ ..=1024) if types.summary(ty).objects => {
                let members: Values = (0..len).map(|_| self.fresh_value(element, is_static)).collect();
                self.b.construct(lowered, &members)
            }
            _ => self.b.undef(lowered),
        }
    }
}
