//! Chooses what passes between two stages. Both work it out from the later one's inputs, and so agree.

use base::OrderBy;
use ir::{Interpolation, Scalar, Ty};

use crate::varyings::{POINT_SIZE, Varying};

/// A component of an input, by their positions.
pub type Component = (usize, u32);

/// What the components of one vector have in common.
type Kind = (Scalar, Interpolation);

/// A vector of components from several inputs, or from a part of one.
#[derive(Clone)]
pub struct Pack {
    pub ty: Ty,
    pub interpolation: Interpolation,
    pub components: Vec<Component>,
}

/// The user's inputs that are in neither list are removed.
#[derive(Default)]
pub struct Plan {
    /// The positions of those that stay as they are.
    pub whole: Vec<usize>,
    pub packs: Vec<Pack>,
}

pub fn plan(inputs: &[Varying], may_pack: bool) -> Plan {
    let mut plan = Plan::default();
    let mut groups: Vec<(Kind, Vec<Vec<Component>>)> = Vec::new();
    for (at, input) in inputs.iter().enumerate().filter(|(_, it)| it.system.is_none() && it.read != 0) {
        let (leaf, scalar) = (input.leaf, input.leaf.component());
        let is_plain = !input.is_evaluated && scalar != Scalar::Bool && scalar.bits() <= 32;
        if !may_pack || !input.is_row() || !is_plain || input.semantic == POINT_SIZE {
            plan.whole.push(at);
            continue;
        }
        let is_flat = !scalar.is_float() || input.interpolation.contains(Interpolation::FLAT);
        let key = (scalar, if is_flat { Interpolation::FLAT } else { input.interpolation - Interpolation::LINEAR });
        let run = (0..leaf.columns()).filter(|bit| input.read >> bit & 1 != 0).map(|bit| (at, bit)).collect();
        match groups.iter_mut().find(|group| group.0 == key) {
            Some(group) => group.1.push(run),
            None => groups.push((key, vec![run])),
        }
    }
    for ((scalar, interpolation), runs) in groups {
        for components in fill(runs) {
            let (first, count) = (components[0].0, components.len() as u32);
            if count == inputs[first].leaf.columns() && components.iter().all(|it| it.0 == first) {
                plan.whole.push(first);
            } else {
                plan.packs.push(Pack { ty: Ty::vector(scalar, count), interpolation, components });
            }
        }
    }
    plan.whole.order_by(|&at| at);
    plan
}

/// As few vectors as hold the runs. A run is split only where that saves one.
fn fill(mut runs: Vec<Vec<Component>>) -> Vec<Vec<Component>> {
    runs.order_by(|run| 4 - run.len());
    let mut vectors: Vec<Vec<Component>> = Vec::new();
    for run in runs {
        match vectors.iter_mut().find(|vector| vector.len() + run.len() <= 4) {
            Some(vector) => vector.extend(run),
            None => vectors.push(run),
        }
    }
    vectors.order_by(|vector| 4 - vector.len());
    let all = vectors.concat();
    if vectors.len() > all.len().div_ceil(4) { all.chunks(4).map(<[_]>::to_vec).collect() } else { vectors }
}

#[cfg(test)]
mod tests {
    use super::fill;

    #[test]
    fn a_run_is_split_only_to_save_a_vector() {
        let lengths = |runs: &[u32]| {
            let runs = runs.iter().enumerate().map(|(at, &len)| (0..len).map(|bit| (at, bit)).collect());
            fill(runs.collect()).iter().map(Vec::len).collect::<Vec<_>>()
        };
        assert_eq!(lengths(&[1, 2, 3, 2]), [4, 4]);
        assert_eq!(lengths(&[3, 3, 3]), [3, 3, 3]);
        assert_eq!(lengths(&[3, 3, 3, 3]), [4, 4, 4]);
    }
}
