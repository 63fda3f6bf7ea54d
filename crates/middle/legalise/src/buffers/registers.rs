//! All memory but stage variables as DXBC addresses it: by an element or a register, and a byte offset.
//!
//! In what lies in registers (constant buffers, tables and local arrays) that offset is always a constant.

use ir::view::{RawAccess, View};
use ir::{Builder, Module, Op, Scalar, Space, Ty, Value};
use layout::Rule;

use super::offsets::{self, Memory, Place, plus};

pub fn address(module: &mut Module) {
    offsets::lower(module, &mut Registers);
}

struct Registers;

impl Memory for Registers {
    const HAS_VARIABLES: bool = true;

    fn rule(&self, module: &Module, root: Value) -> Option<Rule> {
        if module[root].op != Op::Contents {
            return match module[root].space {
                Space::Workgroup => Some(Rule::Scalar),
                Space::Function | Space::Private | Space::Constant => Some(Rule::Registers),
                _ => None,
            };
        }
        Some(if module.object(module.args(root)[0]).is_block() { Rule::Fxc } else { Rule::Scalar })
    }

    fn has_elements(&self, module: &Module, root: Value) -> bool {
        module[root].space == Space::Workgroup
    }

    fn load(&mut self, b: &mut Builder, place: &Place) -> Value {
        // Any bits but zero are true in a buffer. The shader's own bools are all ones.
        let is_foreign = place.ty.component() == Scalar::Bool && b[place.root].op == Op::Contents;
        let ty = if is_foreign { place.ty.with_component(Scalar::U32) } else { place.ty };
        let mut loaded = None;
        for (condition, place) in self.candidates(b, place) {
            let value = access(b, Op::RawLoad, ty, &place, None);
            loaded = Some(condition.zip(loaded).map_or(value, |(is_it, other)| b.select(is_it, value, other)));
        }
        b.convert(loaded.expect("a place is its own first candidate"), place.ty.component())
    }

    fn store(&mut self, b: &mut Builder, place: &Place, value: Value) {
        for (condition, place) in self.candidates(b, place) {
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
    /// A register's component cannot be computed. So this is each one that it may be, with whether it is.
    fn candidates(&self, b: &mut Builder, place: &Place) -> Vec<(Option<Value>, Place)> {
        let Some(computed) = place.computed.filter(|_| self.rule(b, place.root) != Some(Rule::Scalar)) else {
            return vec![(None, *place)];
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
}

fn access(b: &mut Builder, op: Op, ty: Ty, place: &Place, stored: Option<Value>) -> Value {
    let buffer = if b[place.root].op == Op::Contents { b.args(place.root)[0] } else { place.root };
    let offset = plus(b, place.computed, place.known);
    b.push(op, ty, &RawAccess { buffer, offset, stored, element: place.element }.operands(), 0)
}
