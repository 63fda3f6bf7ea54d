//! A raw buffer as an array of words. Each word that lies outside it reads as zero, and is not written.

use base::HashMap;
use ir::view::{self, View};
use ir::{Builder, FunctionId, Module, ObjectKind, Op, Scalar, Ty, Value};

use super::offsets::{plus, times};
use super::typed::stored_contents;
use super::{Integers, load_words, store_half, words_of};
use crate::discards::only_if;

struct Raw {
    integers: Integers,
    checks_bounds: bool,
    /// By resource, its index in an array, and the kind of access.
    accessors: HashMap<(u64, Value, Access), FunctionId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Access {
    Load,
    Store,
    StoreHalf,
}

/// An atomic operation of 64 bits keeps its `RawAddress`, since it needs another view of the buffer.
pub fn rewrite(module: &mut Module, integers: Integers, checks_bounds: bool) {
    let mut is_any_used = false;
    for id in module.resources.keys() {
        if module.object_of(id).kind == ObjectKind::RawBuffer {
            module.resources[id].stored = Some(module.types.array(Ty::UINT, 0));
            is_any_used |= module.resources[id].is_used;
        }
    }
    if !is_any_used {
        return;
    }
    let mut it = Raw { integers, checks_bounds, accessors: HashMap::default() };
    crate::each_body(module, |module, body| module.rewrite(body, |b, value| it.instruction(b, value)));
}

/// The word that holds a byte, and for a type of halves, the bits below that byte.
pub fn word_and_shift(b: &mut Builder, bytes: Value, ty: Ty) -> (Value, Value) {
    let (bytes, two) = (b.convert(bytes, Scalar::U32), b.uint(2));
    let shift = if ty.component().bits() == 16 {
        let odd = b.same(Op::And, &[bytes, two]);
        times(b, odd, 8)
    } else {
        b.uint(0)
    };
    (b.same(Op::Shr, &[bytes, two]), shift)
}

impl Raw {
    fn instruction(&mut self, b: &mut Builder, value: Value) -> Option<Value> {
        let (inst, buffer) = (b[value], *b.args(value).first()?);
        b.resource_of(buffer).filter(|_| b.object(buffer).kind == ObjectKind::RawBuffer)?;
        if inst.op == Op::Size {
            b.adopt(value);
            return Some(times(b, value, 4));
        }
        let is_wide_atomic = inst.op == Op::RawAddress && inst.ty.pointee().component().bits() == 64;
        let is_kept = is_wide_atomic && self.integers == Integers::AllWidths;
        let it = (view::RawAccess::OPS.contains(&inst.op) && !is_kept).then(|| b.view::<view::RawAccess>(value))?;
        let (ty, offset) = (b.ty(it.stored.unwrap_or(value)).pointee(), b.convert(it.offset, Scalar::U32));
        let first = (ty.component().bits() > 16).then(|| word_and_shift(b, offset, ty));
        let locate = |b: &mut Builder, skipped: u32| {
            if let Some((index, shift)) = first {
                return (plus(b, Some(index), skipped / 4), shift);
            }
            let bytes = plus(b, Some(offset), skipped);
            word_and_shift(b, bytes, ty)
        };
        Some(match it.stored {
            None if inst.op == Op::RawAddress => {
                let index = locate(b, 0).0;
                word(b, buffer, index)
            }
            None => load_words(b, ty, self.integers, |b, skipped| {
                let (index, shift) = locate(b, skipped);
                (self.access(b, buffer, Access::Load, &[index]), shift)
            }),
            Some(stored) => {
                for (skipped, word) in words_of(b, stored, self.integers) {
                    match locate(b, skipped) {
                        (index, shift) if ty.component().bits() == 16 => {
                            self.access(b, buffer, Access::StoreHalf, &[index, word, shift])
                        }
                        (index, _) => self.access(b, buffer, Access::Store, &[index, word]),
                    };
                }
                Value::NONE
            }
        })
    }

    fn access(&mut self, b: &mut Builder, buffer: Value, access: Access, operands: &[Value]) -> Value {
        let (handle, element) = (b[buffer], b.args(buffer)[0]);
        // The writer refuses a resource that is chosen at run time.
        if !self.checks_bounds || element.is_some() && !b.is_constant(element) {
            return perform(b, buffer, access, operands).unwrap_or(Value::NONE);
        }
        let function = *self.accessors.entry((handle.imm, element, access)).or_insert_with(|| {
            let verb = ["load", "store", "store_half"][access as usize];
            let name = format!("{verb}_{}", b.resources[ir::ResourceId(handle.imm as u32)].name);
            let parameters = ["index", "word", "shift"].map(|name| (name, Ty::UINT));
            crate::define(b, name, &parameters[..operands.len()], |b, operands| {
                let buffer = b.push(Op::Handle, handle.ty, &[element], handle.imm);
                let count = b.push(Op::Size, Ty::UINT, &[buffer], 1);
                let is_inside = b.compare(Op::Lt, operands[0], count);
                if access != Access::Load {
                    b.when(is_inside, |b| _ = perform(b, buffer, access, operands));
                    return None;
                }
                let pointer = word(b, buffer, operands[0]);
                let load = b.add(Op::Load, Ty::UINT, &[pointer], 0);
                Some(only_if(b, is_inside, load))
            })
        });
        crate::call(b, function, operands)
    }
}

fn word(b: &mut Builder, buffer: Value, index: Value) -> Value {
    let words = stored_contents(b, buffer);
    b.element(words, index)
}

fn perform(b: &mut Builder, buffer: Value, access: Access, operands: &[Value]) -> Option<Value> {
    let pointer = word(b, buffer, operands[0]);
    match access {
        Access::Load => return Some(b.load(pointer)),
        Access::Store => b.store(pointer, operands[1]),
        Access::StoreHalf => store_half(b, pointer, operands[1], operands[2]),
    }
    None
}
