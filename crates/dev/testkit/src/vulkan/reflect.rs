//! Finds the descriptors that a SPIR-V module declares.

use std::collections::{BTreeMap, HashMap};

use ash::vk::DescriptorType as Type;
use spirv::{Decoration, Dim, Op, StorageClass};

use crate::{Result, Shape};

pub struct Variable {
    pub id: u32,
    pub name: String,
    /// Which words of the module hold its set and its binding.
    pub set_at: usize,
    pub binding_at: usize,
    pub descriptor: Descriptor,
}

#[derive(Clone, Copy)]
pub struct Descriptor {
    pub kind: Type,
    pub shape: Option<Shape>,
    /// Nothing for an unbounded array.
    pub count: Option<u32>,
}

pub fn variables(words: &[u32]) -> Result<Vec<Variable>> {
    const BINDING: u32 = Decoration::Binding as u32;
    const SET: u32 = Decoration::DescriptorSet as u32;
    const BUFFER_BLOCK: u32 = Decoration::BufferBlock as u32;
    let (mut names, mut sets, mut bindings) = (HashMap::new(), HashMap::new(), BTreeMap::new());
    let (mut constants, mut descriptors) = (HashMap::new(), HashMap::<u32, Descriptor>::new());
    let single = |kind| Descriptor { kind, shape: None, count: Some(1) };
    let mut at = 5;
    while let Some(&first) = words.get(at) {
        let end = at + (first >> 16) as usize;
        let operands = words.get(at + 1..end).ok_or_else(|| failed!("the SPIR-V is malformed at word {at}"))?;
        let described = |id: u32| descriptors.get(&id).copied();
        let found = match (Op::from_u32(first & 0xffff).unwrap_or(Op::Nop), operands) {
            (Op::Name, &[id, ref name @ ..]) => names.insert(id, text(name)).and(None),
            (Op::Decorate, &[id, SET, _]) => sets.insert(id, at + 3).and(None),
            (Op::Decorate, &[id, BINDING, _]) => bindings.insert(id, at + 3).and(None),
            (Op::Constant, &[_, id, value, ..]) => constants.insert(id, value).and(None),
            (Op::Decorate, &[id, BUFFER_BLOCK]) => Some((id, single(Type::STORAGE_BUFFER))),
            (Op::TypeStruct, &[id, ..]) => Some((id, described(id).unwrap_or(single(Type::UNIFORM_BUFFER)))),
            (Op::TypeSampler, &[id]) => Some((id, single(Type::SAMPLER))),
            (Op::TypeAccelerationStructureKHR, &[id]) => Some((id, single(Type::ACCELERATION_STRUCTURE_KHR))),
            (Op::TypeImage, &[id, _, dim, _, arrayed, 0, sampled, ..]) => {
                image(dim, arrayed == 1, sampled == 2).map(|it| (id, it))
            }
            (Op::TypeSampledImage, &[id, of]) => {
                described(of).map(|it| (id, Descriptor { kind: Type::COMBINED_IMAGE_SAMPLER, ..it }))
            }
            (Op::TypeArray, &[id, of, length]) => described(of).map(|it| {
                let count = it.count.zip(constants.get(&length)).map(|(inner, outer)| inner.saturating_mul(*outer));
                (id, Descriptor { count, ..it })
            }),
            (Op::TypeRuntimeArray, &[id, of]) => described(of).map(|it| (id, Descriptor { count: None, ..it })),
            (Op::TypePointer, &[id, class, to]) if class == StorageClass::StorageBuffer as u32 => {
                described(to).map(|it| (id, Descriptor { kind: Type::STORAGE_BUFFER, ..it }))
            }
            (Op::TypePointer, &[id, _, of]) | (Op::Variable, &[of, id, ..]) => described(of).map(|it| (id, it)),
            _ => None,
        };
        descriptors.extend(found);
        at = end;
    }
    let variable = |(id, binding_at)| {
        let name = names.remove(&id).unwrap_or_default();
        let (Some(&set_at), Some(&descriptor)) = (sets.get(&id), descriptors.get(&id)) else {
            return Err(failed!("the resource '{name}' has no set, or a type that tests cannot bind"));
        };
        Ok(Variable { id, name, set_at, binding_at, descriptor })
    };
    bindings.into_iter().map(variable).collect()
}

/// The execution model and name of each entry point.
pub fn entry_points(words: &[u32]) -> Vec<(spirv::ExecutionModel, String)> {
    let entry = |(op, operands): (Op, &[u32])| match (op, operands) {
        (Op::EntryPoint, &[model, _, ref name @ ..]) => Some((spirv::ExecutionModel::from_u32(model)?, text(name))),
        _ => None,
    };
    instructions(words).filter_map(entry).collect()
}

pub fn instructions(words: &[u32]) -> impl Iterator<Item = (Op, &[u32])> {
    let mut rest = words.get(5..).unwrap_or_default();
    std::iter::from_fn(move || {
        let first = *rest.first()?;
        let operands = rest.split_off(..(first >> 16) as usize)?.get(1..)?;
        Some((Op::from_u32(first & 0xffff).unwrap_or(Op::Nop), operands))
    })
}

/// The words of a module without one kind of instruction.
pub fn without(words: &[u32], unwanted: Op) -> impl Iterator<Item = u32> {
    let mut at = 5;
    let kept = instructions(words).filter_map(move |(op, operands)| {
        at += operands.len() + 1;
        (op != unwanted).then(|| &words[at - operands.len() - 1..at])
    });
    words.iter().take(5).chain(kept.flatten()).copied()
}

pub fn text(words: &[u32]) -> String {
    let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&it| it != 0).collect();
    String::from_utf8_lossy(&bytes).into_owned()
}

fn image(dim: u32, arrayed: bool, storage: bool) -> Option<Descriptor> {
    let shape = match Dim::from_u32(dim)? {
        Dim::Dim1D => Some(if arrayed { Shape::D1Array } else { Shape::D1 }),
        Dim::Dim2D => Some(if arrayed { Shape::D2Array } else { Shape::D2 }),
        Dim::Dim3D => Some(Shape::D3),
        Dim::DimCube => Some(if arrayed { Shape::CubeArray } else { Shape::Cube }),
        Dim::DimBuffer => None,
        _ => return None,
    };
    let kind = match (shape, storage) {
        (Some(_), false) => Type::SAMPLED_IMAGE,
        (Some(_), true) => Type::STORAGE_IMAGE,
        (None, false) => Type::UNIFORM_TEXEL_BUFFER,
        (None, true) => Type::STORAGE_TEXEL_BUFFER,
    };
    Some(Descriptor { kind, shape, count: Some(1) })
}
