//! A root signature against the shaders that run under it.

use base::{OrderBy, Result, Span, error};

use crate::grammar::{DENY, Field, INPUT_LAYOUT, Kind, RESOURCE_HEAP, SAMPLER_HEAP};
use crate::{Class, Clause, RootSignature, UNBOUNDED, Version, Visibility, check};

/// The registers of one resource that a shader uses.
#[derive(Clone, Debug)]
pub struct Binding {
    /// Empty when it is not known.
    pub name: String,
    pub span: Span,
    pub class: Class,
    pub space: u32,
    pub first: u32,
    /// `u32::MAX` for an unbounded array.
    pub last: u32,
    /// A texture, a typed buffer or a buffer with a counter, which no root descriptor can be.
    pub needs_table: bool,
}

#[derive(Clone, Debug)]
pub struct Shader {
    pub visibility: Visibility,
    pub bindings: Vec<Binding>,
    pub uses_resource_heap: bool,
    pub uses_sampler_heap: bool,
}

impl RootSignature {
    /// Checks that the shader can reach every resource it uses. `span` is where the signature is named.
    pub fn check_covers(&self, shader: &Shader, span: Span) -> Result<()> {
        let stage = shader.visibility as u32;
        for binding in &shader.bindings {
            let last = if binding.last == u32::MAX { binding.first } else { binding.last };
            let holds = |clause: &Clause| {
                (clause.kind.class(), clause.get(Field::Space)) == (binding.class, binding.space)
                    && clause.registers().0 <= binding.first
                    && clause.registers().1 >= last
            };
            let holders = || self.ranges().filter(|(clause, _)| holds(clause));
            let (problem, place) = match holders().find(|&(_, visibility)| visibility == 0 || visibility == stage) {
                _ if self.flags & DENY[stage as usize] != 0 => ("is denied to this stage by", self.flags_span),
                Some((clause, _)) if binding.needs_table && matches!(clause.kind, Kind::Descriptor(_)) => {
                    ("needs a descriptor table, but is a root descriptor in", clause.span)
                }
                Some(_) => continue,
                None => match holders().next() {
                    Some((clause, _)) => ("is visible only to another stage in", clause.span),
                    None => ("is not covered by", span),
                },
            };
            let registers = check::registers(binding.class, binding.space, (binding.first, binding.last));
            let what = if binding.name.is_empty() { registers } else { format!("'{}' ({registers})", binding.name) };
            let error = error!(RootSignatureCoverage, binding.span, "{what} {problem} the root signature");
            return Err(if place.is_none() { error } else { error.label(place, "in this root signature") });
        }
        Ok(())
    }

    /// A small signature that covers all the shaders: one table for each visibility, and one for its samplers.
    pub fn propose(shaders: &[Shader], version: Version) -> Self {
        let mut signature = Self::empty(version);
        let mut wanted = vec![];
        for shader in shaders {
            let flags = [
                (shader.visibility == Visibility::Vertex, INPUT_LAYOUT),
                (shader.uses_resource_heap, RESOURCE_HEAP),
                (shader.uses_sampler_heap, SAMPLER_HEAP),
            ];
            signature.flags |= flags.iter().filter(|flag| flag.0).map(|flag| flag.1).sum::<u32>();
            wanted.extend(shader.bindings.iter().map(|it| (it, shader.visibility)));
        }
        share(&mut wanted);
        let mut wanted: Vec<_> =
            wanted.into_iter().map(|(it, visibility)| (it.class, it.space, it.first, it.last, visibility)).collect();
        wanted.order_by(|it| (it.4, it.0, it.1, it.2));

        // Ranges of one visibility that overlap or touch become one.
        wanted.dedup_by(|next, kept| {
            let merges = (next.0, next.1, next.4) == (kept.0, kept.1, kept.4) && next.2 <= kept.3.saturating_add(1);
            if merges {
                kept.3 = kept.3.max(next.3);
            }
            merges
        });
        // Nothing can follow an unbounded range in its table.
        let table_of = |it: &(Class, u32, u32, u32, Visibility)| (it.4, it.0 == Class::Sampler);
        wanted.order_by(|it| (table_of(it), it.3 == u32::MAX));
        for ranges in wanted.chunk_by(|a, b| table_of(a) == table_of(b) && a.3 != u32::MAX) {
            let mut table = Clause::new(Kind::Table, [(Field::Visibility, ranges[0].4 as u32)]);
            table.ranges.extend(ranges.iter().map(|&(class, space, first, last, _)| {
                let count = if last == u32::MAX { UNBOUNDED } else { last.saturating_sub(first) + 1 };
                Clause::new(
                    Kind::Range(class),
                    [(Field::Register, first), (Field::Space, space), (Field::Count, count)],
                )
            }));
            signature.parameters.push(table);
        }
        signature
    }
}

/// Makes what several stages share visible to all. Each stage has registers of its own, so two that use one register
/// share it only if they are known to mean one resource, or if one of them has no visibility of its own.
fn share(mut wanted: &mut [(&Binding, Visibility)]) {
    wanted.order_by(|(it, _)| (it.class, it.space, it.first));
    while let Some(&(first, visibility)) = wanted.first() {
        let mut end = first.last;
        let overlaps = |(it, _): &&(&Binding, Visibility)| {
            let is_within = (it.class, it.space) == (first.class, first.space) && it.first <= end;
            end = end.max(it.last);
            is_within
        };
        let count = 1 + wanted[1..].iter().take_while(overlaps).count();
        let (group, rest) = wanted.split_at_mut(count);
        let is_one_resource = !first.name.is_empty() && group.iter().all(|it| it.0.name == first.name);
        if is_one_resource && group.iter().any(|it| it.1 != visibility)
            || group.iter().any(|it| it.1 == Visibility::All)
        {
            group.iter_mut().for_each(|it| it.1 = Visibility::All);
        }
        wanted = rest;
    }
}
