//! The part of a buffer that a name such as `lights[1].colour` means.

use std::ops::Range;

use ir::{Ty, Types};

use super::bind::{Bound, Shape};

pub struct Member {
    pub shape: Shape,
    /// Which of the buffer's elements has it. A block is one.
    pub element: u32,
    /// Which of that element's scalars it is.
    pub leaves: Range<usize>,
}

impl Member {
    /// The name leads through structs and arrays, and may leave out a block's own.
    pub fn find(bound: &Bound, name: &str) -> Option<Member> {
        let types = &bound.module.types;
        bound.module.resources.iter().find_map(|(id, resource)| {
            let shape = bound.shape((id, 0)).ok().filter(|it| !it.has_texels() && it.takes("--set").is_ok())?;
            if shape.is_block()
                && let Some(leaves) = follow(types, shape.element, name.split(['.', '[']))
            {
                return Some(Member { shape, element: 0, leaves });
            }
            let mut steps = name.strip_prefix(&resource.name)?.strip_prefix(['.', '['])?.split(['.', '[']).peekable();
            let mut next_index = || index_in(steps.next_if(|it| it.ends_with(']'))?);
            let descriptor = types.as_array(resource.ty).and_then(|_| next_index()).unwrap_or(0);
            let element = if shape.is_block() { 0 } else { next_index()? };
            let shape = bound.named(&format!("{}[{descriptor}]", resource.name)).ok()?;
            let leaves = follow(types, shape.element, steps).filter(|it| it.end <= shape.leaves.len())?;
            Some(Member { shape, element, leaves })
        })
    }
}

/// Of a step such as `2]`.
fn index_in(step: &str) -> Option<u32> {
    step.strip_suffix(']')?.parse().ok()
}

fn follow<'a>(types: &Types, whole: Ty, mut steps: impl Iterator<Item = &'a str>) -> Option<Range<usize>> {
    let (ty, first) = steps.try_fold((whole, 0), |(ty, first), step| match types.as_struct(ty) {
        Some(it) => {
            let index = it.fields.iter().position(|it| it.name == step)?;
            let before: u64 = it.fields[..index].iter().map(|it| types.leaf_count(it.ty)).sum();
            Some((it.fields[index].ty, first + before))
        }
        None => {
            let index = index_in(step).filter(|&it| it < types.member_count(ty))?;
            let member = types.member(ty, index);
            Some((member, first + u64::from(index) * types.leaf_count(member)))
        }
    })?;
    Some(first as usize..(first + types.leaf_count(ty)) as usize)
}
