//! The types of a SPIR-V module, as far as inputs are made from them.

use std::collections::HashMap;

use spirv::{Decoration, Op};

use crate::Scalar;
use crate::vulkan::reflect::instructions;

#[derive(Default)]
pub struct Module<'a> {
    /// The declarations and the instructions that lead to a sampler, without their result ids.
    definitions: HashMap<u32, (Op, &'a [u32])>,
    /// By target, member and decoration. A target that is no member has `u32::MAX`.
    decorations: HashMap<(u32, u32, u32), u32>,
    /// Each with its storage class and its type.
    pub variables: Vec<(u32, u32, u32)>,
    /// The samplers that are compared with.
    pub comparing: Vec<u32>,
}

impl<'a> Module<'a> {
    pub fn read(words: &'a [u32]) -> Self {
        let mut it = Self::default();
        for (op, operands) in instructions(words) {
            match (op, operands) {
                (Op::Decorate, &[id, kind, value, ..]) => _ = it.decorations.insert((id, u32::MAX, kind), value),
                (Op::MemberDecorate, &[id, member, kind, value, ..]) => {
                    _ = it.decorations.insert((id, member, kind), value)
                }
                (Op::Variable, &[pointer, id, class, ..]) => it.variables.push((id, class, it.operand(pointer, 1))),
                (
                    Op::Constant | Op::Load | Op::AccessChain | Op::SampledImage | Op::CopyObject,
                    &[_, id, ref rest @ ..],
                ) => {
                    it.definitions.insert(id, (op, rest));
                }
                (
                    Op::ImageSampleDrefImplicitLod | Op::ImageSampleDrefExplicitLod | Op::ImageDrefGather,
                    &[_, _, mut id, ..],
                ) => {
                    while let Some(&(op, operands)) = it.definitions.get(&id) {
                        id = operands[usize::from(op == Op::SampledImage)];
                    }
                    it.comparing.push(id);
                }
                (_, &[id, ref rest @ ..]) if (Op::TypeBool as u32..=Op::TypePointer as u32).contains(&(op as u32)) => {
                    it.definitions.insert(id, (op, rest));
                }
                _ => {}
            }
        }
        it
    }

    pub fn definition(&self, id: u32) -> (Op, &'a [u32]) {
        self.definitions.get(&id).copied().unwrap_or((Op::Nop, &[]))
    }

    pub fn operand(&self, id: u32, index: usize) -> u32 {
        self.definition(id).1.get(index).copied().unwrap_or(0)
    }

    pub fn decoration(&self, id: u32, decoration: Decoration) -> Option<u32> {
        self.decorations.get(&(id, u32::MAX, decoration as u32)).copied()
    }

    /// The element of an array of arrays; any other type itself.
    pub fn innermost(&self, ty: u32) -> u32 {
        match self.definition(ty) {
            (Op::TypeArray | Op::TypeRuntimeArray, &[element, ..]) => self.innermost(element),
            _ => ty,
        }
    }

    pub fn scalar(&self, ty: u32) -> Option<Scalar> {
        use Scalar::*;
        match self.definition(ty) {
            (Op::TypeInt, &[bits @ (16 | 32 | 64), signed]) => {
                Some([[U16, I16], [U32, I32], [U64, I64]][bits as usize / 32][signed as usize & 1])
            }
            (Op::TypeFloat, &[bits @ (16 | 32 | 64), ..]) => Some([F16, F32, F64][bits as usize / 32]),
            (Op::TypeVector | Op::TypeMatrix | Op::TypeImage | Op::TypeSampledImage, &[of, ..]) => self.scalar(of),
            _ => None,
        }
    }

    /// The scalar and the number of components in each location of a stage variable.
    pub fn rows(&self, ty: u32) -> Vec<(Option<Scalar>, u32)> {
        match self.definition(ty) {
            (Op::TypeArray, &[element, len]) => self.rows(element).repeat(self.operand(len, 0).min(64) as usize),
            (Op::TypeMatrix, &[column, count]) => self.rows(column).repeat(count as usize),
            (Op::TypeVector, &[_, len]) => vec![(self.scalar(ty), len)],
            _ => vec![(self.scalar(ty), 1)],
        }
    }

    /// Adds each scalar of a type that lies at `start` and before `end`. A matrix fills all of its room.
    pub fn scalars(&self, ty: u32, start: usize, end: usize, found: &mut Vec<(usize, Scalar)>) {
        let run = |count: u32| {
            self.scalar(ty)
                .into_iter()
                .flat_map(move |it| (0..count as usize).map(move |at| (start + at * it.size(), it)))
        };
        let fits = |&(at, scalar): &(usize, Scalar)| at + scalar.size() <= end;
        match self.definition(ty) {
            (Op::TypeStruct, members) => {
                for (index, &member) in (0..).zip(members) {
                    let offset = self.decorations.get(&(ty, index, Decoration::Offset as u32));
                    self.scalars(member, start + offset.map_or(0, |&it| it as usize), end, found);
                }
            }
            (Op::TypeArray | Op::TypeRuntimeArray, &[element, ref len @ ..]) => {
                let stride = self.decoration(ty, Decoration::ArrayStride).map_or(end, |it| it.max(1) as usize);
                let count = len.first().map_or(usize::MAX, |&len| self.operand(len, 0) as usize);
                (start..end).step_by(stride).take(count).for_each(|at| self.scalars(element, at, end, found));
            }
            (Op::TypeMatrix, _) => found.extend(run(16).filter(fits)),
            (Op::TypeVector, &[_, len]) => found.extend(run(len).filter(fits)),
            _ => found.extend(run(1).filter(fits)),
        }
    }
}
