//! The calls between the linked functions.

use base::{HashSet, Table};
use ir::FunctionId;

#[derive(Default)]
pub struct Calls {
    callees: Table<FunctionId, Vec<FunctionId>>,
}

impl Calls {
    pub fn add(&mut self, caller: FunctionId, callee: FunctionId) {
        self.callees[caller].push(callee);
    }

    /// A function, and all that it calls.
    pub fn reached(&self, root: FunctionId) -> Vec<FunctionId> {
        let (mut reached, mut seen, mut next) = (vec![root], HashSet::from_iter([root]), 0);
        while let Some(&function) = reached.get(next) {
            reached.extend(self.callees[function].iter().filter(|&&callee| seen.insert(callee)));
            next += 1;
        }
        reached
    }

    /// The functions of some cycle. Each library is free of them, but two together need not be.
    pub fn cycle(&self) -> Option<Vec<FunctionId>> {
        #[derive(Clone, Copy, Default, PartialEq)]
        enum Visit {
            #[default]
            NotYet,
            Open,
            Done,
        }
        let mut visits = Table::<FunctionId, Visit>::new();
        for (root, callees) in self.callees.iter() {
            let mut path = vec![(root, callees.iter())];
            while let Some((function, rest)) = path.last_mut() {
                visits[*function] = Visit::Open;
                match rest.find(|&&callee| visits[callee] != Visit::Done) {
                    Some(&callee) if visits[callee] == Visit::Open => {
                        return Some(path.iter().map(|it| it.0).skip_while(|&it| it != callee).collect());
                    }
                    Some(&callee) => path.push((callee, self.callees[callee].iter())),
                    None => {
                        visits[*function] = Visit::Done;
                        path.pop();
                    }
                }
            }
        }
        None
    }
}
