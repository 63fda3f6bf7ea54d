//! Branches, switches and loops. The legaliser has made every exit a plain `break`.

use base::{HashSet, OrderBy, Result};
use ir::{Effect, Op, Region, Value};

use super::Selector;
use crate::code::{Instruction, Operand, Word, Words};
use crate::opcode::{Opcode, Reads, controls};

impl Selector<'_> {
    /// `owner` is the construct that the region is part of.
    pub fn region(&mut self, region: Region, owner: Option<Value>) -> Result<()> {
        let (ir, mark) = (self.ir, self.numbering.mark());
        for &value in &ir.lists[region] {
            self.enter(value);
            if ir[value].op.effect() == Effect::Terminator {
                self.terminator(value, owner)?;
            } else if let words = self.instruction(value)?
                && !words.is_empty()
            {
                self.values.insert(value, words);
            }
        }
        self.numbering.forget_since(mark);
        Ok(())
    }

    fn terminator(&mut self, value: Value, owner: Option<Value>) -> Result<()> {
        let (ir, args) = (self.ir, self.ir.args(value));
        let (op, owner_op) = (ir[value].op, owner.map(|it| ir[it].op));
        match (op, owner.map(|it| &ir.constructs[ir[it].construct()])) {
            (Op::Yield, Some(owner)) => {
                self.assign(if owner_op == Some(Op::Loop) { owner.params } else { owner.results }, args)
            }
            (Op::Exit, _) => self.assign(ir.constructs[ir[value].construct()].results, args),
            (Op::Return, _) => _ = self.push(Opcode::Return, Vec::new()),
            (Op::Unreachable, _) => {}
            _ => return self.needs_dxil("ray tracing"),
        }
        if op == Op::Exit || op != Op::Return && matches!(owner_op, Some(Op::Switch | Op::Scope)) {
            self.push(Opcode::Break, Vec::new());
        }
        Ok(())
    }

    /// Copies values to the results or parameters of a construct, all at once.
    fn assign(&mut self, variables: Region, values: &[Value]) {
        let (mut to, mut from) = (Words::new(), Words::new());
        for (&variable, &value) in self.ir.lists[variables].iter().zip(values) {
            let (own, is_unset) = (self.words(variable), self.ir[value].op == Op::Undef);
            from.extend(if is_unset {
                Words::from_elem(Word::UNSET, own.len())
            } else {
                self.accept(&self.words(value), Reads::Any)
            });
            to.extend(own);
        }
        for (to, &from) in to.iter().zip(&from) {
            to.temp()
                .and_then(|it| self.merged.get_mut(&it).or(self.carried.get_mut(&it)))
                .into_iter()
                .for_each(|arms| arms.push(from));
        }
        let mut overwritten = HashSet::default();
        let mut copies = Vec::with_capacity(to.len());
        for (to, mut from) in to.into_iter().zip(from).filter(|(to, from)| to != from) {
            if self.code.places.temps_in(from).any(|temp| overwritten.contains(&temp)) {
                let saved = self.code.temp().into();
                self.code.instructions.push(Instruction::copy(saved, std::mem::replace(&mut from, saved), self.span));
            }
            overwritten.extend(to.temp());
            copies.push(Instruction::copy(to, from, self.span));
        }
        self.code.instructions.extend(copies);
    }

    pub fn construct(&mut self, value: Value) -> Result<()> {
        let (ir, args) = (self.ir, self.ir.args(value));
        let construct = &ir.constructs[ir[value].construct()];
        for &variable in ir.lists[construct.params].iter().chain(&ir.lists[construct.results]) {
            self.check_type(ir.ty(variable))?;
            let words = self.temps(self.word_count(ir.ty(variable)));
            // A loop's body reads its parameters before all that they get is known.
            let unknown = Words::from_elem(Word::UNSET, usize::from(ir[value].op == Op::Loop));
            if unknown.is_empty() || ir.ty(variable).component() == ir::Scalar::Bool {
                self.merged.extend(words.iter().filter_map(|it| Some((it.temp()?, unknown.clone()))));
            } else {
                self.carried.extend(words.iter().filter_map(|it| Some((it.temp()?, Words::new()))));
            }
            self.values.insert(variable, words);
        }
        if ir[value].op == Op::If
            && let Some(bits) = self.words(args[0])[0].bits()
        {
            return self.region(construct.regions[usize::from(bits == 0)], Some(value));
        }
        let end = match ir[value].op {
            Op::If => {
                let (word, truth) = self.condition(self.words(args[0])[0]);
                self.push(Opcode::If, vec![Operand::scalar(word)]).controls =
                    if truth { controls::IF_NOT_ZERO } else { 0 };
                self.region(construct.regions[0], Some(value))?;
                self.push(Opcode::Else, Vec::new());
                self.region(construct.regions[1], Some(value))?;
                Opcode::EndIf
            }
            Op::Switch => {
                self.switch(value)?;
                Opcode::EndSwitch
            }
            // A scope is a loop that ends with a `break`.
            _ => {
                self.assign(construct.params, args);
                self.push(Opcode::Loop, Vec::new());
                self.region(construct.regions[0], Some(value))?;
                Opcode::EndLoop
            }
        };
        self.push(end, Vec::new());
        ir.lists[construct.params].iter().chain(&ir.lists[construct.results]).for_each(|&it| self.finish_carrying(it));
        Ok(())
    }

    /// After its loop, a variable that was only given choices between constants is one too.
    fn finish_carrying(&mut self, variable: Value) {
        for temp in self.words(variable).iter().filter_map(|it| it.temp()) {
            if let Some(arms) = self.carried.remove(&temp).filter(|arms| arms.iter().all(|&it| self.is_choice(it))) {
                self.merged.insert(temp, arms);
            }
        }
    }

    fn switch(&mut self, value: Value) -> Result<()> {
        let (construct, selector) =
            (&self.ir.constructs[self.ir[value].construct()], self.plain(self.ir.args(value)[0]));
        self.push(Opcode::Switch, vec![Operand::scalar(selector[0])]);
        let mut cases = construct.cases.clone();
        cases.order_by(|case| case.1);
        let mut cases = cases.into_iter().peekable();
        for (index, &region) in (0..).zip(&construct.regions) {
            let start = self.code.instructions.len();
            while let Some((label, _)) = cases.next_if(|case| case.1 == index) {
                self.push(Opcode::Case, vec![Operand::scalar(Word::literal(label as u32))]);
            }
            if index as usize + 1 == construct.regions.len() {
                self.push(Opcode::Default, Vec::new());
            }
            if self.code.instructions.len() > start {
                self.region(region, Some(value))?;
            }
        }
        Ok(())
    }
}
