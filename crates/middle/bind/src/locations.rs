//! Vulkan's locations for the stage variables that are not built in.

use base::{Diagnostics, OrderBy, Result, Span, bail};
use ir::{GlobalId, Module, Point, Space, Stage, StageVariable, SystemValue};

/// Far more locations than any device has, which bounds the search for room.
const MOST_PACKED: u32 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Declaration,
    Alphabetical,
}

/// The first location of each of an entry point's inputs, or of each of its outputs.
pub fn locations(module: &Module, variables: &[(GlobalId, &StageVariable)], order: Order) -> Result<Vec<u32>> {
    if variables.iter().any(|(_, io)| io.location.is_some())
        && let Some(&(id, io)) = variables.iter().find(|(_, io)| io.location.is_none())
    {
        bail!(Vulkan, module.globals[id].span, "'{}' needs a vk::location, because others have one", io.spelling);
    }
    let fixed = |io: &StageVariable| io.location.or((io.system == SystemValue::Target).then_some(io.index));
    let mut sequence: Vec<usize> = (0..variables.len()).collect();
    if order == Order::Alphabetical {
        sequence.order_by(|&at| &variables[at].1.spelling);
    }
    sequence.order_by(|&at| fixed(variables[at].1).is_none());

    let mut firsts = vec![0; variables.len()];
    let mut taken: Vec<(std::ops::Range<u32>, &StageVariable, Span)> = Vec::new();
    let mut next = 0u32;
    for at in sequence {
        let (id, io) = variables[at];
        let (first, span) = (fixed(io).unwrap_or(next), module.globals[id].span);
        let range = first..first.saturating_add(extent(module, id, io).0);
        let shares = |other: &StageVariable| other.blend_index.unwrap_or(0) == io.blend_index.unwrap_or(0);
        let overlaps = |other: &std::ops::Range<u32>| other.start < range.end && range.start < other.end;
        if let Some((_, other, first_span)) = taken.iter().find(|(other, io, _)| overlaps(other) && shares(io)) {
            let error = base::error!(DuplicateSemantic, span, "location {first} is taken by '{}'", other.spelling);
            return Err(error.label(*first_span, "declared here"));
        }
        (firsts[at], next) = (first, next.max(range.end));
        if fixed(io).is_some() {
            taken.push((range, io, span));
        }
    }
    Ok(firsts)
}

/// The first location of each input and output that passes a test, in the order of their declarations.
pub fn stage_locations(
    module: &Module,
    variables: &[GlobalId],
    has_location: impl Fn(&StageVariable) -> bool,
) -> Result<base::Table<GlobalId, Option<u32>>> {
    let mut table = base::Table::new();
    for space in [ir::Space::Input, ir::Space::Output] {
        let own = variables.iter().filter(|&&id| module.globals[id].space == space);
        let own: Vec<_> =
            own.filter_map(|&id| Some((id, module.globals[id].io.as_deref().filter(|io| has_location(io))?))).collect();
        own.iter().zip(locations(module, &own, Order::Declaration)?).for_each(|(it, first)| table[it.0] = Some(first));
    }
    Ok(table)
}

/// Locations and first components under `-pack-optimized`: each variable takes the first place with room.
pub fn packed_locations(module: &Module, variables: &[(GlobalId, &StageVariable)]) -> Vec<(u32, u32)> {
    // The components taken in each location.
    let mut used: Vec<u32> = Vec::new();
    let mut last = (0, 0);
    let mut place = |&(id, io): &(GlobalId, &StageVariable)| {
        let (count, components, align) = extent(module, id, io);
        // The first piece makes room for all.
        let (position, pieces) = io.piece.unwrap_or((0, 1));
        if position > 0 {
            return (last.0 + position * count, last.1);
        }
        let count = count.saturating_mul(pieces).min(MOST_PACKED) as usize;
        let start = |run: &[u32]| run.iter().max().map_or(0, |taken| taken.next_multiple_of(align));
        let first = used.windows(count.max(1)).position(|run| start(run) + components <= 4).unwrap_or(used.len());
        used.resize(used.len().max(first + count), 0);
        let component = start(&used[first..first + count]);
        used[first..first + count].fill(component + components);
        last = (first as u32, component);
        last
    };
    variables.iter().map(&mut place).collect()
}

/// For one vertex: how many locations a variable takes, how many components of each, and their alignment.
fn extent(module: &Module, id: GlobalId, io: &StageVariable) -> (u32, u32, u32) {
    let ty = module.globals[id].ty;
    let (leaf, count) = module.types.innermost(io.vertex_type(&module.types, ty));
    let (rows, columns) = (leaf.rows().max(1), leaf.columns());
    let (vectors, len) = if columns == 1 { (1, rows) } else { (rows, columns) };
    let align = leaf.component().bytes().div_ceil(4);
    // A matrix cannot start inside a location.
    (
        count.saturating_mul(vectors * (len * align).div_ceil(4)),
        (len * align).min(4),
        if vectors > 1 { 4 } else { align },
    )
}

/// The location and first component of each variable, as DXC gives them for Vulkan.
pub fn vulkan_locations(
    module: &Module,
    stage: Stage,
    variables: &[GlobalId],
    sorts: bool,
    packs: bool,
    diagnostics: &mut Diagnostics,
) -> Vec<(GlobalId, (u32, u32))> {
    let (mut all, packs) = (Vec::new(), packs && !sorts);
    for space in [Space::Input, Space::Output] {
        let in_space = variables.iter().filter(|&&id| module.globals[id].space == space);
        let mut located: Vec<_> = in_space.filter_map(|&id| Some((id, module.globals[id].io.as_deref()?))).collect();
        if packs {
            located.order_by(|(_, io)| !matches!(io.point, Point::PatchOut | Point::DomainIn));
        }
        // A hull shader's two kinds of output meet the domain shader's inputs only if both sort them.
        let sorts = sorts || matches!((stage, space), (Stage::Hull, Space::Output) | (Stage::Domain, Space::Input));
        let order = if sorts { Order::Alphabetical } else { Order::Declaration };
        let Some(locations) = diagnostics.take(locations(module, &located, order)) else { continue };
        let is_loose =
            |io: &StageVariable| io.location.is_none() && !matches!(io.point, Point::VertexIn | Point::PixelOut);
        let places = match packs && located.iter().all(|(_, io)| is_loose(io)) {
            true => packed_locations(module, &located),
            false => locations.into_iter().map(|location| (location, 0)).collect(),
        };
        all.extend(located.iter().map(|it| it.0).zip(places));
    }
    all
}
