//! The rules that Direct3D applies when it creates a root signature.

use base::{OrderBy, Result, bail, error};

use crate::grammar::{
    APPEND, COMPARISON_FILTER, DATA_FLAGS, DATA_STATIC, DESCRIPTORS_VOLATILE, Field, Kind, REDUCTION_MASK,
};
use crate::{Class, Clause, RootSignature, UNBOUNDED};

const FIRST_RESERVED_SPACE: u32 = 0xffff_fff0;

impl RootSignature {
    pub(crate) fn check(&self) -> Result<()> {
        self.parameters.iter().try_for_each(table)?;
        self.ranges().try_for_each(|(clause, _)| values(clause))?;
        self.overlaps()
    }

    fn overlaps(&self) -> Result<()> {
        let group = |clause: &Clause| (clause.kind.class(), clause.get(Field::Space));
        let mut ranges: Vec<_> = self.ranges().enumerate().collect();
        ranges.order_by(|(_, (clause, _))| (group(clause), clause.registers()));
        for ranges in ranges.chunk_by(|a, b| group(a.1.0) == group(b.1.0)) {
            // For each visibility, the latest range: none overlap so far, so it reaches furthest.
            let mut latest: [Option<(usize, &Clause)>; 8] = [None; 8];
            for &(order, (clause, visibility)) in ranges {
                for (other, &other_visibility) in latest.iter().zip(&[0, 1, 2, 3, 4, 5, 6, 7]) {
                    let Some((other_order, other)) = *other else { continue };
                    let shared = visibility == other_visibility || visibility == 0 || other_visibility == 0;
                    if shared && other.registers().1 >= clause.registers().0 {
                        let (first, second) = if other_order < order { (other, clause) } else { (clause, other) };
                        let (span, name) = (second.span_of(Field::Register), describe(second));
                        let overlap = error!(RootSignatureOverlap, span, "{name} overlaps {}", describe(first));
                        return Err(overlap.label(first.span_of(Field::Register), "the other range is here"));
                    }
                }
                latest[visibility as usize] = Some((order, clause));
            }
        }
        Ok(())
    }
}

fn describe(clause: &Clause) -> String {
    format!("{} {}", clause.kind.name(), registers(clause.kind.class(), clause.get(Field::Space), clause.registers()))
}

pub(crate) fn registers(class: Class, space: u32, (first, last): (u32, u32)) -> String {
    let letter = class.letter();
    match last {
        _ if last == first => format!("{letter}{first} in space {space}"),
        u32::MAX => format!("{letter}{first} and up in space {space}"),
        _ => format!("{letter}{first} to {letter}{last} in space {space}"),
    }
}

fn table(table: &Clause) -> Result<()> {
    const END: u64 = 1 << 32;
    let is_sampler = |range: &Clause| range.kind.class() == Class::Sampler;
    let mut next = 0;
    for range in &table.ranges {
        if is_sampler(range) != is_sampler(&table.ranges[0]) {
            bail!(RootSignatureValue, range.span, "a descriptor table cannot hold both samplers and other resources");
        }
        let (count, count_span) = (range.get(Field::Count), range.span_of(Field::Count));
        let start = Some(range.get(Field::Offset)).filter(|&offset| offset != APPEND).map_or(next, u64::from);
        if count == 0 {
            bail!(RootSignatureValue, count_span, "a range needs at least one descriptor");
        }
        if start >= END {
            bail!(RootSignatureValue, range.span, "a range that follows an unbounded one needs an offset");
        }
        next = if count == UNBOUNDED { END } else { start + u64::from(count) };
        if next > END || (count != UNBOUNDED && u64::from(range.get(Field::Register)) + u64::from(count) > END) {
            bail!(RootSignatureValue, count_span, "this range ends past the last register or descriptor, 4294967295");
        }
    }
    Ok(())
}

fn values(clause: &Clause) -> Result<()> {
    let flags_field = if let Kind::Range(_) = clause.kind { Field::RangeFlags } else { Field::DescriptorFlags };
    let flags = clause.get(flags_field);
    let compares = clause.get(Field::Filter) & REDUCTION_MASK == COMPARISON_FILTER;
    let faults = [
        (clause.get(Field::Space) >= FIRST_RESERVED_SPACE, Field::Space, "spaces from 4294967280 up are reserved"),
        (
            clause.kind.class() == Class::Sampler && flags & DATA_FLAGS != 0,
            flags_field,
            "samplers have no data, so they take no DATA_ flag",
        ),
        ((flags & DATA_FLAGS).count_ones() > 1, flags_field, "only one DATA_ flag may be given"),
        (
            flags & DATA_STATIC != 0 && flags & DESCRIPTORS_VOLATILE != 0,
            flags_field,
            "DATA_STATIC does not go with DESCRIPTORS_VOLATILE",
        ),
        (
            !(-16.0..=15.99).contains(&f32::from_bits(clause.get(Field::Bias))),
            Field::Bias,
            "mipLODBias must be from -16 to 15.99",
        ),
        (clause.get(Field::Anisotropy) > 16, Field::Anisotropy, "maxAnisotropy must be at most 16"),
        (
            compares && clause.get(Field::Comparison) == 0,
            Field::Comparison,
            "a comparison filter needs a comparison function",
        ),
        (clause.get(Field::Visibility) > 7, Field::Visibility, "the visibility is unknown"),
    ];
    match faults.into_iter().find(|fault| fault.0) {
        Some((_, field, message)) => bail!(RootSignatureValue, clause.span_of(field), "{message}"),
        None => Ok(()),
    }
}
