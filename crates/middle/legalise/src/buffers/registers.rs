//! Memory as Direct3D addresses it: by an element or a register, and a byte offset. For DXIL that is buffers, and for
//! DXBC all memory but stage variables.
//!
//! In what lies in registers (constant buffers, tables and local arrays) that offset is always a constant.

use ir::view::{RawAccess, View};
use ir::{Builder, Module, ObjectKind, Op, Origin, Scalar, Space, Target, Ty, Value};
use layout::Rule;
use smallvec::{SmallVec, smallvec};

use super::offsets::{self, Memory, Place, plus};
use super::{Integers, load_words};

/// Past the end of any constant buffer.
const OUTSIDE: u32 = 1 << 31;

pub fn address(module: &mut Module, target: Target) {
    offsets::lower(module, &mut Registers { is_dxil: target == Target::Dxil });
}

struct Registers {
    is_dxil: bool,
}

impl Memory for Registers {
    fn rule(&self, module: &Module, root: Value) -> Option<Rule> {
        if module[root].op != Op::Contents {
            return match module[root].space {
                _ if self.is_dxil => None,
                Space::Workgroup => Some(Rule::Scalar),
                Space::Function | Space::Private | Space::Constant => Some(Rule::Registers),
                _ => None,
            };
        }
        let handle = module.args(root)[0];
        match module.object(handle) {
            object if !object.is_block() => object.is_structured().then_some(Rule::Scalar),
            _ if !self.is_dxil => Some(Rule::Fxc),
            _ => {
                Some(Rule::dxil(module.resource_of(handle).map_or(Origin::Variable, |id| module.resources[id].origin)))
            }
        }
    }

    fn has_elements(&self, module: &Module, root: Value) -> bool {
        module[root].space == Space::Workgroup
    }

    fn takes_matrices(&self, place: &Place) -> bool {
        self.is_dxil && place.rule == Rule::Scalar
    }

    fn load(&mut self, b: &mut Builder, place: &Place) -> Value {
        // Any bits but zero are true in a buffer. DXBC's own bools are all ones.
        let is_foreign = place.ty.component() == Scalar::Bool && b[place.root].op == Op::Contents;
        let ty = if is_foreign { place.ty.with_component(Scalar::U32) } else { place.ty };
        let mut loaded = None;
        for (condition, place) in candidates(b, place) {
            let value = self.load_one(b, ty, place);
            loaded = Some(condition.zip(loaded).map_or(value, |(is_it, other)| b.select(is_it, value, other)));
        }
        b.convert(loaded.expect("a place is its own first candidate"), place.ty.component())
    }

    fn store(&mut self, b: &mut Builder, place: &Place, value: Value) {
        for (condition, place) in candidates(b, place) {
            let kept = condition.map(|is_it| (is_it, access(b, Op::RawLoad, place.ty, &place, None)));
            let value = kept.map_or(value, |(is_it, old)| b.select(is_it, value, old));
            access(b, Op::RawStore, Ty::VOID, &place, Some(value));
        }
    }

    fn address(&mut self, b: &mut Builder, place: &Place) -> Value {
        access(b, Op::RawAddress, place.ty.pointer(), place, None)
    }
}

impl Registers {
    fn load_one(&self, b: &mut Builder, ty: Ty, mut place: Place) -> Value {
        if !self.is_dxil || place.rule == Rule::Scalar {
            return access(b, Op::RawLoad, ty, &place, None);
        } else if b.object(b.args(place.root)[0]).kind != ObjectKind::TextureBuffer {
            place.known = if place.is_outside { OUTSIDE } else { place.known };
            return access(b, Op::RawLoad, ty, &place, None);
        }
        let start = place.known;
        load_words(b, ty, Integers::AllWidths, |b, skipped| {
            let byte = start.wrapping_add(skipped);
            place.known = byte & !3;
            (access(b, Op::RawLoad, Ty::UINT, &place, None), b.uint(byte % 4 * 8))
        })
    }
}

/// A register's component cannot be computed. So this is each one that it may be, with whether it is.
fn candidates(b: &mut Builder, place: &Place) -> SmallVec<[(Option<Value>, Place); 1]> {
    let Some(computed) = place.computed.filter(|_| place.rule != Rule::Scalar) else {
        return smallvec![(None, *place)];
    };
    let bytes = place.ty.component().bytes();
    let (index, step) = match *b.args(computed) {
        [index, factor] if b[computed].op == Op::Mul && b.bits(factor) == Some(bytes.into()) => (index, 1),
        _ => (computed, bytes),
    };
    let candidate = |at: u32| {
        let (own, mut place) = (b.uint(at * step), *place);
        (place.known, place.computed) = (place.known.wrapping_add(at * bytes), None);
        (Some(b.compare(Op::Eq, index, own)), place)
    };
    (0..=place.reach / bytes).map(candidate).collect()
}

fn access(b: &mut Builder, op: Op, ty: Ty, place: &Place, stored: Option<Value>) -> Value {
    let buffer = if b[place.root].op == Op::Contents { b.args(place.root)[0] } else { place.root };
    let offset = plus(b, place.computed, place.known);
    b.push(op, ty, &RawAccess { buffer, offset, stored, element: place.element }.operands(), 0)
}
