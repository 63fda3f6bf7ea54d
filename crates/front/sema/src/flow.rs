//! Whether control can reach the end of a statement.

use crate::{Checker, ExprId, StmtId, StmtKind, Switch};

bitflags::bitflags! {
    /// The ways in which control can leave a statement, other than by returning.
    #[derive(Clone, Copy)]
    struct Exits: u8 {
        const END = 1;
        const BREAK = 2;
        const CONTINUE = 4;
    }
}

impl Checker<'_> {
    pub fn can_complete(&self, stmt: StmtId) -> bool {
        let mut last = stmt;
        while let StmtKind::Block(list) = self.stmts[last].kind
            && let Some(&inner) = self.stmt_lists[list].last()
        {
            last = inner;
        }
        !matches!(self.stmts[last].kind, StmtKind::Break | StmtKind::Return(_)) && self.exits(stmt).contains(Exits::END)
    }

    fn exits(&self, stmt: StmtId) -> Exits {
        match self.stmts[stmt].kind {
            StmtKind::Expr(_) | StmtKind::Declare(_) | StmtKind::Discard => Exits::END,
            StmtKind::Break => Exits::BREAK,
            StmtKind::Continue => Exits::CONTINUE,
            StmtKind::Return(_) => Exits::empty(),
            StmtKind::Block(list) => self.stmt_lists[list].iter().fold(Exits::END, |exits, &next| {
                if exits.contains(Exits::END) { (exits - Exits::END) | self.exits(next) } else { exits }
            }),
            StmtKind::If(condition, then, otherwise, _) => {
                let otherwise = || otherwise.map_or(Exits::END, |otherwise| self.exits(otherwise));
                match self.known_truth(condition) {
                    Some(true) => self.exits(then),
                    Some(false) => otherwise(),
                    None => self.exits(then) | otherwise(),
                }
            }
            StmtKind::Loop(it) => {
                let body = self.exits(it.body);
                let is_tested = it.tests_first || body.intersects(Exits::END | Exits::CONTINUE);
                let can_fail = it.condition.is_some_and(|test| self.known_truth(test) != Some(true));
                if body.contains(Exits::BREAK) || is_tested && can_fail { Exits::END } else { Exits::empty() }
            }
            StmtKind::Switch(index) => {
                let it = &self.switches[index];
                let (is_entered, can_skip) = self.switch_entries(it);
                let (mut exits, mut last) = (Exits::empty(), Exits::empty());
                for (index, case) in it.cases.iter().enumerate() {
                    if is_entered(index) || last.contains(Exits::END) {
                        last = self.exits(case.body);
                        exits |= last;
                    }
                }
                exits.set(Exits::END, can_skip || last.contains(Exits::END) || exits.contains(Exits::BREAK));
                exits - Exits::BREAK
            }
        }
    }

    /// Which cases a switch can jump to, and whether it can jump past them all.
    pub fn switch_entries(&self, it: &Switch) -> (impl Fn(usize) -> bool + use<>, bool) {
        let chosen = self.constant(it.selector).map(|value| {
            let labelled = it.cases.iter().position(|case| case.labels.contains(&value[0]));
            labelled.or_else(|| it.cases.iter().position(|case| case.is_default))
        });
        let can_skip = chosen.map_or(!it.is_exhaustive || it.cases.is_empty(), |case| case.is_none());
        (move |index| chosen.is_none_or(|case| case == Some(index)), can_skip)
    }

    pub fn known_truth(&self, condition: ExprId) -> Option<bool> {
        Some(*self.constant(condition)?.first()? != 0)
    }
}
