//! Checks a function: every operand is in scope and of the right type, and every terminator fits its target.

mod types;

use base::{HashSet, Result, bail};

use crate::{Effect, FunctionId, Module, Op, Region, Value};

impl Module {
    pub fn verify_all(&self) -> Result<()> {
        self.functions.iter().try_for_each(|(id, function)| self.verify(id, function.body))
    }

    pub fn verify(&self, function: FunctionId, body: Region) -> Result<()> {
        let visible = self.functions[function].params.iter().copied().collect();
        Verifier { module: self, visible, constructs: Vec::new() }.region(body)
    }
}

struct Verifier<'a> {
    module: &'a Module,
    visible: HashSet<Value>,
    constructs: Vec<Value>,
}

impl Verifier<'_> {
    fn region(&mut self, region: Region) -> Result<()> {
        let (module, mut defined) = (self.module, Vec::new());
        for (at, &value) in module.lists[region].iter().enumerate() {
            let inst = &module[value];
            if let Some(fault) = self.fault(value, at + 1 == region.len()) {
                bail!(Internal, inst.span, "internal error: {:?} %{} {fault}", inst.op, value.0);
            }
            defined.push(value);
            if !module.regions(value).is_empty() {
                let construct = &module.constructs[inst.construct()];
                self.constructs.push(value);
                self.visible.extend(&module.lists[construct.params]);
                construct.regions.iter().try_for_each(|&region| self.region(region))?;
                module.lists[construct.params].iter().for_each(|param| _ = self.visible.remove(param));
                self.constructs.pop();
                self.visible.extend(&module.lists[construct.results]);
                defined.extend(&module.lists[construct.results]);
            }
            self.visible.insert(value);
        }
        defined.iter().for_each(|value| _ = self.visible.remove(value));
        Ok(())
    }

    fn fault(&self, value: Value, is_last: bool) -> Option<String> {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        if is_last != (inst.op.effect() == Effect::Terminator) {
            return Some("breaks the rule that a region ends with its one terminator".into());
        }
        let is_local = |op: Op| op.effect() != Effect::Free || matches!(op, Op::Param | Op::Result);
        if let Some(arg) = args.iter().find(|&&arg| is_local(module[arg].op) && !self.visible.contains(&arg)) {
            return Some(format!("uses {:?} %{}, which is not in scope", module[*arg].op, arg.0));
        }
        if let Some(wanted) = types::fault(module, value) {
            let given: Vec<String> = args.iter().map(|&arg| module.type_name(module.ty(arg))).collect();
            return Some(format!("needs {wanted}, but makes {} from {given:?}", module.type_name(inst.ty)));
        }
        let target = match inst.op {
            Op::Loop => Some(&value),
            Op::Yield => self.constructs.last(),
            Op::Exit => self.constructs.iter().find(|&&it| module[it].imm == inst.imm && module[it].op != Op::If),
            _ => return None,
        };
        let Some(&target) = target else { return Some("has no target".into()) };
        let construct = &module.constructs[module[target].construct()];
        let wanted =
            if module[target].op == Op::Loop && inst.op != Op::Exit { construct.params } else { construct.results };
        let types = |values: &[Value]| values.iter().map(|&value| module.ty(value)).collect::<Vec<_>>();
        (types(args) != types(&module.lists[wanted])).then(|| "gives the wrong values".into())
    }
}
