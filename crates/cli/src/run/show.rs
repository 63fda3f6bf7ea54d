//! Saving and printing what a shader wrote.

use std::fmt::Write;

use interp::Contents;
use ir::{Ty, Types};

use super::arguments::Arguments;
use super::bind::{Bound, Shape, has_extension};
use super::{numbers, picture};
use crate::files::Product;
use crate::{Result, failure};

/// As a file holds them.
fn bytes_of(shape: &Shape, contents: &Contents) -> Vec<u8> {
    let channels = contents.image.texels.iter().flat_map(|texel| texel.iter().zip(&shape.leaves));
    let texels = channels.flat_map(|(bits, leaf)| bits.to_le_bytes().into_iter().take(leaf.scalar.bytes() as usize));
    contents.bytes.iter().copied().chain(texels).collect()
}

/// A line for each step.
pub fn trace(shader: &driver::Lowered, outcome: &interp::Outcome) -> String {
    let Some(module) = &shader.module else { return String::new() };
    let line = |step: &interp::Step| {
        let mut scalars = step.scalars.iter().map(|&(scalar, bits)| ::printf::number(scalar, bits));
        let sign = if step.name == "return" { "" } else { " =" };
        format!("{}: {}{sign} {}\n", shader.line_of(step.span), step.name, value(&module.types, step.ty, &mut scalars))
    };
    outcome.trace.iter().map(line).chain(outcome.is_trace_cut.then(|| "(the trace is cut here)\n".into())).collect()
}

pub fn value(types: &Types, ty: Ty, scalars: &mut impl Iterator<Item = String>) -> String {
    let fields = types.as_struct(ty).map_or(&[][..], |it| &it.fields);
    let label = |index: u32| {
        fields.get(index as usize).filter(|it| !it.is_base).map(|it| format!("{}: ", it.name)).unwrap_or_default()
    };
    let members: Vec<_> = (0..types.member_count(ty))
        .map(|index| label(index) + &value(types, types.member(ty, index), scalars))
        .collect();
    match members.join(", ") {
        _ if ty.is_scalar() => scalars.next().unwrap_or_default(),
        members if ty.is_numeric() => format!("({members})"),
        members => format!("{{ {members} }}"),
    }
}

impl Bound<'_> {
    /// The files that `--save` names, and the other writable resources as text for standard output. A name that
    /// `is_foreign` is saved by the caller.
    pub fn products(mut self, arguments: &Arguments, is_foreign: fn(&str) -> bool) -> Result<Vec<Product<'static>>> {
        let (mut saved, mut products) = (Vec::new(), Vec::new());
        for (name, path) in arguments.save.iter().filter(|it| !is_foreign(&it.0)) {
            let shape = self.named(name)?;
            let contents = self.resources.entry(shape.descriptor).or_default();
            let bytes = match has_extension(path, "png") {
                true if !shape.has_texels() => return Err(failure(format!("'{name}' has no texels for a picture"))),
                true => picture::encode(&contents.image, shape.element)
                    .map_err(|why| failure(format!("'{name}' is not a picture: {why}")))?,
                false => bytes_of(&shape, contents),
            };
            products.push((path.into(), bytes.into()));
            saved.push(shape.descriptor);
        }
        let (types, mut all, mut text) = (&self.module.types, self.resources.iter().collect::<Vec<_>>(), String::new());
        all.sort_by_key(|it| it.0);
        for (&descriptor, contents) in all {
            let (shape, resource) = (self.shape(descriptor)?, &self.module.resources[descriptor.0]);
            let name = resource.name.clone()
                + &types.as_array(resource.ty).map(|_| format!("[{}]", descriptor.1)).unwrap_or_default();
            let is_shown = shape.object.is_writable() && !saved.contains(&descriptor);
            for (index, element) in
                (0u32..).zip(bytes_of(&shape, contents).chunks_exact(shape.stride)).filter(|_| is_shown)
            {
                let scalar = |it: &interp::Leaf| {
                    ::printf::number(
                        it.scalar,
                        numbers::from_bytes(&element[it.offset..][..it.scalar.bytes() as usize]),
                    )
                };
                let ([width, height, depth], axes) = (
                    contents.image.size.map(|it| it.max(1)),
                    shape.object.dim().map_or(1, ir::Dim::coordinates).min(3),
                );
                let at = if axes == 1 {
                    vec![index]
                } else {
                    [index % width, index / width % height, index / width / height % depth][..axes as usize].to_vec()
                };
                let is_multisampled = shape.object.dim().is_some_and(ir::Dim::is_multisampled);
                let sample = is_multisampled.then(|| format!(".sample[{}]", index / width / height / depth));
                _ = writeln!(
                    text,
                    "{name}{}{at:?} = {}",
                    sample.unwrap_or_default(),
                    value(types, shape.element, &mut shape.leaves.iter().map(scalar))
                );
            }
            if contents.counter != 0 {
                _ = writeln!(text, "{name}.counter = {}", contents.counter);
            }
        }
        products.push(crate::compile::text("-", text));
        Ok(products)
    }
}
