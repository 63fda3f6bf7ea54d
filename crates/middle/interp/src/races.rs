//! Finding races on group-shared memory.

use base::{Code, Span};
use ir::{GlobalId, Space, Value};

use crate::Machine;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Atomic,
    Write,
    /// A write of the value that is already there.
    Rewrite,
}

/// For each kind of access: up to two of the threads that made one, with its place.
pub type Accesses = [[Option<(u32, Span)>; 2]; 4];

impl Access {
    /// The kinds that another thread must not have made.
    fn rivals(self) -> &'static [Access] {
        match self {
            Access::Read => &[Access::Write, Access::Atomic],
            Access::Atomic => &[Access::Write, Access::Rewrite, Access::Read],
            Access::Write => &[Access::Write, Access::Rewrite, Access::Atomic, Access::Read],
            Access::Rewrite => &[Access::Atomic],
        }
    }
}

impl Machine<'_> {
    pub fn note_access(&mut self, root: Value, path: &[u32], lane: u32, access: Access) {
        let (module, types) = (self.module, &self.module.types);
        if module[root].space != Space::Workgroup {
            return;
        }
        let (mut ty, mut first) = (module.ty(root).pointee(), 0);
        for &index in path {
            first += match types.as_struct(ty) {
                Some(_) => (0..index).map(|earlier| types.leaf_count(types.member(ty, earlier))).sum(),
                None => u64::from(index) * types.leaf_count(types.member(ty, 0)),
            };
            ty = types.member(ty, index);
        }
        for leaf in first..first + types.leaf_count(ty) {
            let seen = self.accesses.entry((root, leaf)).or_default();
            let rival = access
                .rivals()
                .iter()
                .find_map(|&kind| Some((kind, seen[kind as usize].into_iter().flatten().find(|it| it.0 != lane)?)));
            let own = &mut seen[access as usize];
            own[usize::from(own[0].is_some_and(|it| it.0 != lane))] = Some((lane, self.span));
            if let Some((kind, (other, place))) = rival {
                let (name, verb) = (
                    &module.globals[GlobalId(module[root].imm as u32)].name,
                    if kind == Access::Read { "reads" } else { "writes" },
                );
                let finding = self.problem(
                    Code::Race,
                    self.span,
                    lane,
                    format_args!("two threads use this part of '{name}' with no barrier between"),
                );
                self.report(*finding.label(place, format!("thread {:?} {verb} it here", self.thread_id(other))));
            }
        }
    }
}
