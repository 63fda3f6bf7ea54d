//! The types that buffers store, and the accesses of those.
//!
//! Where a language chooses every offset itself, a buffer gets a stored type whose natural layout has Direct3D's bytes,
//! or else is an array of words. SPIR-V states its offsets, and Direct3D's own targets compute them.
//! Afterwards `Resource::stored` is the type that `Contents` points to, and `Size` counts its elements.

pub mod accessors;
pub mod bounds;
pub mod explicit;
mod explicit_shapes;
pub mod half_stores;
mod natural;
pub mod offsets;
pub mod raw;
pub mod raw_bounds;
pub mod registers;
mod shape;
mod typed;
mod words;

use base::{HashMap, HashSet};
use ir::{GlobalId, Module, Op, ResourceId, Scalar, Space, Ty, Value};
use layout::Rule;

use crate::{Lacks, Options};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    /// std140 and std430.
    Glsl,
    /// Strides and sizes are never rounded, and only variables of their own type take atomic operations.
    Wgsl,
    /// Vectors may be packed, and pointers cast.
    Metal,
}

/// The integers that a target has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Integers {
    /// So a half keeps every bit, and a raw buffer can also be viewed as 64-bit words.
    AllWidths,
    Words,
}

/// What a chain of pointers starts from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Root {
    Buffer(ResourceId),
    Global(GlobalId),
}

impl Root {
    pub fn of(module: &Module, pointer: Value) -> Option<Root> {
        let root = module.root(pointer);
        match module[root].op {
            Op::Contents => module.resource_of(module.args(root)[0]).map(Root::Buffer),
            _ => module.global_at(root).map(Root::Global),
        }
    }
}

pub fn store(module: &mut Module, language: Language, options: &Options) {
    let is_metal = language == Language::Metal;
    let mut as_words = if is_metal { HashSet::default() } else { needing_words(module, language) };
    let (mut shapes, mut typed) = (natural::Shapes::new(language, options.lacks), HashMap::default());
    for id in module.resources.keys() {
        let object = module.object_of(id);
        let is_contained = object.is_block() || object.is_structured();
        if !module.resources[id].is_used || !is_contained || as_words.contains(&Root::Buffer(id)) {
            continue;
        }
        let rule = if object.is_block() { Rule::Registers } else { Rule::Scalar };
        let rule = Some(rule).filter(|_| !options.lacks.contains(Lacks::UNIFORM_BLOCKS));
        match shapes.of_contents(&mut module.types, object, rule) {
            Some(shape) => {
                module.resources[id].stored = Some(shape.ty);
                typed.insert(Root::Buffer(id), shape);
            }
            None => _ = as_words.insert(Root::Buffer(id)),
        }
    }
    for id in module.globals.keys().filter(|_| is_metal) {
        let &ir::Global { ty, is_used: true, space: Space::Workgroup | Space::TaskPayload, .. } = &module.globals[id]
        else {
            continue;
        };
        if let Some(shape) = shapes.of_shared(&mut module.types, ty) {
            module.globals[id].ty = shape.ty;
            typed.insert(Root::Global(id), shape);
        }
    }
    typed::rewrite(module, &typed);
    words::rewrite(module, &as_words, if is_metal { Integers::AllWidths } else { Integers::Words });
    match language {
        Language::Metal => raw_bounds::rewrite(module, options.checks_bounds),
        _ => raw::rewrite(module, Integers::Words, options.checks_bounds),
    }
}

/// The memory whose atomic operations a language cannot do on the declared type.
fn needing_words(module: &Module, language: Language) -> HashSet<Root> {
    let (mut atomic, mut copied_whole, mut found) = (HashSet::default(), HashSet::default(), HashSet::default());
    module.walk_all(&mut |value| {
        let (op, pointer) = (module[value].op, module.args(value).first().copied().unwrap_or(Value::NONE));
        let Some(root) = matches!(op, Op::Atomic | Op::Load | Op::Store).then(|| Root::of(module, pointer)).flatten()
        else {
            return;
        };
        let pointee = module.ty(pointer).pointee();
        if op == Op::Atomic && matches!(module[pointer].space, Space::Workgroup | Space::WriteBuffer) {
            atomic.insert(root);
            let leaf = module.types.innermost(module.ty(module.root(pointer)).pointee()).0;
            let is_plain = [Ty::INT, Ty::UINT].contains(&leaf);
            let is_wide = pointee.component().bits() == 64;
            found.extend(
                (!is_wide && (pointee.component().is_float() || language == Language::Wgsl && !is_plain))
                    .then_some(root),
            );
        }
        // WGSL may write a whole vector for one component, and so undo another thread's write.
        let is_lane =
            |&[vector, index]: &[Value; 2]| module.ty(vector).pointee().is_vector() && !module.is_constant(index);
        let is_shared = matches!(module[pointer].space, Space::Workgroup | Space::WriteBuffer);
        let writes_lane = op == Op::Store && is_shared && module.args(pointer).as_array().is_some_and(is_lane);
        found.extend((writes_lane && language == Language::Wgsl && pointee.component().bits() == 32).then_some(root));
        copied_whole.extend((language == Language::Wgsl && !pointee.is_scalar()).then_some(root));
    });
    found.extend(atomic.intersection(&copied_whole));
    found
}

/// A scalar or vector from what [`to_words`] gives. `shift` counts the bits below a half.
pub fn from_words(b: &mut ir::Builder, scalar: Scalar, words: &[Value], shift: Value, integers: Integers) -> Value {
    let ty = b.ty(words[0]).with_component(scalar);
    match (scalar, words) {
        (Scalar::F64, _) => b.push(Op::MakeDouble, ty, words, 0),
        (_, &[low, high]) => {
            let [low, high] = [low, high].map(|word| b.convert(word, Scalar::U64));
            let up = b.number(ty.with_component(Scalar::U64), 32.0);
            let high = b.same(Op::Shl, &[high, up]);
            let whole = b.same(Op::Or, &[high, low]);
            b.convert(whole, scalar)
        }
        _ => {
            let low = if b.is_zero(shift) { words[0] } else { b.same(Op::Shr, &[words[0], shift]) };
            let number = match (scalar, integers) {
                (Scalar::F16, Integers::Words) => b.push(Op::F16ToF32, Ty::FLOAT, &[low], 0),
                (Scalar::F16, Integers::AllWidths) => {
                    let bits = b.convert(low, Scalar::U16);
                    b.bitcast(bits, scalar)
                }
                _ => low,
            };
            b.convert(number, scalar)
        }
    }
}

/// A scalar or vector from a function that reads the word at so many bytes on, and gives the shift of a half there.
pub fn load_words(
    b: &mut ir::Builder,
    ty: Ty,
    integers: Integers,
    mut word: impl FnMut(&mut ir::Builder, u32) -> (Value, Value),
) -> Value {
    let (scalar, bytes) = (ty.component(), ty.component().bytes());
    if bytes == 4 {
        let words = b.build(ty.with_component(Scalar::U32), |b, index| word(b, 4 * index).0);
        let stored = b.bitcast(words, scalar.stored());
        return b.convert(stored, scalar);
    }
    b.build(ty, |b, index| {
        let (low, shift) = word(b, bytes * index);
        let words: Vec<Value> = [low].into_iter().chain((bytes == 8).then(|| word(b, 8 * index + 4).0)).collect();
        from_words(b, scalar, &words, shift, integers)
    })
}

/// The words of a scalar or vector, each with the bytes before it.
pub fn words_of(b: &mut ir::Builder, value: Value, integers: Integers) -> Vec<(u32, Value)> {
    let (ty, parts) = (b.ty(value), to_words(b, value, integers));
    let places = (0..ty.columns()).flat_map(|index| (0..).zip(&parts).map(move |(at, &part)| (index, at, part)));
    places.map(|(index, at, part)| (index * ty.component().bytes() + 4 * at, b.extract(part, index))).collect()
}

/// The low word of each component, and for 64 bits then the high one. A half takes the low bits of a word.
pub fn to_words(b: &mut ir::Builder, value: Value, integers: Integers) -> Vec<Value> {
    let (ty, scalar) = (b.ty(value), b.ty(value).component());
    let words = ty.with_component(Scalar::U32);
    match scalar {
        Scalar::F64 => vec![b.push(Op::DoubleLow, words, &[value], 0), b.push(Op::DoubleHigh, words, &[value], 0)],
        Scalar::I64 | Scalar::U64 => {
            let (bits, down) = (b.convert(value, Scalar::U64), b.number(ty.with_component(Scalar::U64), 32.0));
            [bits, b.same(Op::Shr, &[bits, down])].map(|part| b.convert(part, Scalar::U32)).into()
        }
        Scalar::F16 if integers == Integers::Words => {
            let single = b.convert(value, Scalar::F32);
            vec![b.push(Op::F32ToF16, words, &[single], 0)]
        }
        Scalar::I16 | Scalar::U16 | Scalar::F16 => {
            let bits = b.bitcast(value, Scalar::U16);
            vec![b.convert(bits, Scalar::U32)]
        }
        _ => {
            let stored = b.convert(value, scalar.stored());
            vec![b.bitcast(stored, Scalar::U32)]
        }
    }
}

/// Changes half of a word, which another thread may share.
fn store_half(b: &mut ir::Builder, pointer: Value, bits: Value, shift: Value) {
    let ones = b.uint(0xffff);
    let [mask, placed] = [ones, bits].map(|it| b.same(Op::Shl, &[it, shift]));
    for (kind, operand) in [(ir::Atomic::And, b.same(Op::Not, &[mask])), (ir::Atomic::Or, placed)] {
        b.push(Op::Atomic, Ty::UINT, &[pointer, operand], kind as u64);
    }
}
