//! What the declarations so far have asked of the options, so that their check can serve another stage or target.

use std::cell::Cell;

use crate::{AttributeKind, Checker, Destination, Options, Rules};

#[derive(Clone, Copy, Default)]
pub struct Reliance {
    on_stage: bool,
    on_destination: bool,
    rules: Rules,
    /// A bit for each kind that was met, which a destination may drop.
    attributes: u128,
}

const _: () = assert!(AttributeKind::ALL.len() <= u128::BITS as usize);

impl Reliance {
    /// Whether a check under `old` would have gone the same way under `new`, if those are [`Options::are_akin`].
    pub fn holds(&self, old: &Options, new: &Options) -> bool {
        let is_dropped =
            |&kind: &AttributeKind| self.attributes >> kind as u32 & 1 != 0 && (new.destination.drops)(kind);
        let is_same_target = (old.destination, old.payload_qualifiers) == (new.destination, new.payload_qualifiers);
        (!self.on_stage || old.profile.stage == new.profile.stage)
            && !self.rules.intersects(old.rules ^ new.rules)
            && (is_same_target || !self.on_destination && !AttributeKind::ALL.iter().any(is_dropped))
    }
}

impl Options {
    /// Whether they differ only in what [`Reliance`] tracks, and in what only the end of a check or lowering reads.
    pub fn are_akin(&self, other: &Options) -> bool {
        let Options { rules, destination, quirks, raw_row_major, payload_qualifiers, debug_variables, .. } = *other;
        let (profile, entry) = (ir::Profile { stage: other.profile.stage, ..self.profile }, other.entry.clone());
        *other
            == Options {
                rules,
                destination,
                quirks,
                raw_row_major,
                payload_qualifiers,
                debug_variables,
                profile,
                entry,
                ..self.clone()
            }
    }
}

impl Checker<'_> {
    #[inline]
    fn rely(&self, note: impl FnOnce(&mut Reliance)) {
        Cell::update(&self.reliance, |mut reliance| {
            note(&mut reliance);
            reliance
        });
    }

    /// Ask last, and only where the answer matters.
    #[inline]
    pub(crate) fn follows(&self, rules: Rules) -> bool {
        self.rely(|it| it.rules |= rules);
        self.options.rules.contains(rules)
    }

    pub(crate) fn stage(&self) -> ir::Stage {
        self.rely(|it| it.on_stage = true);
        self.options.profile.stage
    }

    pub(crate) fn destination(&self) -> Destination {
        self.rely(|it| it.on_destination = true);
        self.options.destination
    }

    pub(crate) fn has_payload_qualifiers(&self) -> bool {
        self.rely(|it| it.on_destination = true);
        self.options.payload_qualifiers
    }

    pub(crate) fn drops(&self, kind: AttributeKind) -> bool {
        self.rely(|it| it.attributes |= 1 << kind as u32);
        (self.options.destination.drops)(kind)
    }
}
