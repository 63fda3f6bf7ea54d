//! Fills and reads buffers through each compile's own reflection.

use hlslc::reflection::{self, Reflection, Type};
use testkit::{Class, Element, Kind, Register, Resource};

use crate::generate::THREADS;

/// Words in each raw buffer.
const RAW_WORDS: usize = 256;

/// The offset of each scalar, in the order of an initializer list, and whether it is a bool.
fn scalars(reflection: &Reflection, ty: &Type, start: u32, all: &mut Vec<(usize, bool)>) {
    let starts = ty.dimensions.iter().fold(vec![start], |starts, it| {
        starts.iter().flat_map(|start| (0..it.length).map(move |index| start + index * it.stride)).collect()
    });
    for start in starts {
        for member in ty.struct_index.iter().flat_map(|&index| &reflection.structs[index].members) {
            scalars(reflection, &member.ty, start + member.offset, all);
        }
        let [down, across] = match ty.matrix_stride {
            Some(stride) if !ty.is_row_major => [4, stride],
            stride => [stride.unwrap_or(4 * ty.columns), 4],
        };
        let offsets =
            (0..ty.rows.max(1)).flat_map(|row| (0..ty.columns).map(move |column| start + row * down + column * across));
        all.extend(offsets.map(|offset| (offset as usize, ty.scalar.as_deref() == Some("bool"))));
    }
}

fn layout(reflection: &Reflection, resource: &reflection::Resource) -> Vec<(usize, bool)> {
    let Some(ty) = &resource.contents else { return (0..RAW_WORDS).map(|word| (word * 4, false)).collect() };
    let mut all = Vec::new();
    (0..resource.stride.map_or(1, |_| THREADS))
        .for_each(|index| scalars(reflection, ty, index * resource.stride.unwrap_or(0), &mut all));
    all
}

/// Each word is a small whole float, whatever type the program reads it as.
pub fn inputs(reflection: &Reflection, seed: u64) -> Vec<Resource> {
    let mut random = fastrand::Rng::with_seed(seed);
    let fill = |resource: &reflection::Resource| {
        let places = layout(reflection, resource);
        let least = resource.stride.map_or(0, |stride| (stride * THREADS) as usize);
        let size = places.iter().map(|it| it.0 + 4).max().unwrap_or(4).max(least).next_multiple_of(16);
        let element = |_| {
            let mut bytes = vec![0; size];
            for &(at, is_bool) in &places {
                let word = if is_bool { random.bool().into() } else { (random.i32(-32..32) as f32).to_bits() };
                bytes[at..at + 4].copy_from_slice(&word.to_le_bytes());
            }
            Element { bytes, ..Element::default() }
        };
        let elements = (0..resource.count).map(element).collect();
        let (letter, index) = resource.register.as_ref().expect("the generator gives registers").split_at(1);
        let class = Class::REGISTERS.into_iter().find(|it| letter.starts_with(it.letter())).expect("it is a register");
        let buffer =
            Resource::buffer(Register { class, index: index.parse().expect("it is a register"), space: 0 }, Vec::new());
        Resource { kind: if resource.contents.is_none() { Kind::Raw } else { buffer.kind }, elements, ..buffer }
    };
    reflection.resources.iter().map(fill).collect()
}

/// The scalars of the writable resources.
pub fn outputs(reflection: &Reflection, written: &[Resource]) -> Vec<u32> {
    let words = |(resource, written): (&reflection::Resource, &Resource)| {
        let word = |(at, is_bool)| match u32::from_le_bytes(std::array::from_fn(|byte| {
            written.elements[0].bytes[at + byte]
        })) {
            // DXBC's true.
            u32::MAX if is_bool && reflection.target == "dxbc" => 1,
            word => word,
        };
        layout(reflection, resource).into_iter().map(word).collect::<Vec<_>>()
    };
    reflection.resources.iter().filter(|it| it.is_writable).zip(written).flat_map(words).collect()
}
