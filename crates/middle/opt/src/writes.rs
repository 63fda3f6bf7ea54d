//! What a loop or function may write, found before it is copied.

use std::rc::Rc;

use base::HashMap;
use ir::{Effect, FunctionId, Module, Op, Region, Value};

#[derive(Default)]
pub struct Writes {
    /// Pointers made outside it: variables, parameters and globals.
    pub roots: Vec<Value>,
    /// Whether it has a barrier, or a call that could do anything.
    pub is_opaque: bool,
    pub has_barrier: bool,
    /// Whether it calls `pow`, whose meaning depends on whether the exponent is a constant.
    pub has_power: bool,
}

/// Remembers the answer for each region that was asked about.
#[derive(Default)]
pub struct Analysis(HashMap<Value, Rc<Writes>>);

impl Analysis {
    /// `depth` is how many calls may still be followed.
    pub fn of(&mut self, module: &Module, region: Region, depth: u32) -> Rc<Writes> {
        let Some(&key) = module.lists[region].first().filter(|_| depth > 0) else {
            return Rc::new(Writes { is_opaque: true, ..Writes::default() });
        };
        if let Some(known) = self.0.get(&key) {
            return known.clone();
        }
        let (mut writes, mut locals) = (Writes::default(), Vec::new());
        module.walk(region, &mut |value| {
            let (inst, args) = (&module[value], module.args(value));
            match inst.op.effect() {
                Effect::Pure => writes.has_power |= inst.op == Op::Pow,
                Effect::Read if inst.op == Op::Var => locals.push(value),
                Effect::Write | Effect::Barrier => {
                    writes.is_opaque |=
                        !matches!(inst.op, Op::Store | Op::StoreBack | Op::RawStore | Op::TexelStore | Op::Discard);
                    writes.has_barrier |= inst.op == Op::Barrier;
                    args.iter().for_each(|&arg| add_roots(module, arg, &mut writes.roots));
                }
                Effect::Nested if inst.op == Op::Call => {
                    let callee = &module.functions[FunctionId(inst.imm as u32)];
                    let inner = self.of(module, callee.body, depth - 1);
                    writes.is_opaque |= inner.is_opaque;
                    writes.has_power |= inner.has_power;
                    writes.has_barrier |= inner.has_barrier;
                    writes.roots.extend(inner.roots.iter().filter(|&&root| module[root].op == Op::Global));
                    for (param, &arg) in callee.params.iter().zip(args) {
                        if callee.body.is_empty() || callee.no_inline || inner.roots.binary_search(param).is_ok() {
                            add_roots(module, arg, &mut writes.roots);
                        }
                    }
                }
                _ => {}
            }
        });
        locals.sort_unstable();
        writes.roots.sort_unstable();
        writes.roots.dedup();
        writes.roots.retain(|root| locals.binary_search(root).is_err());
        self.0.entry(key).insert_entry(Rc::new(writes)).get().clone()
    }
}

fn add_roots(module: &Module, pointer: Value, roots: &mut Vec<Value>) {
    if !module.ty(pointer).is_pointer() {
        return;
    }
    let root = module.root(pointer);
    match module[root].op {
        Op::Bundle => module.args(root).iter().for_each(|&part| add_roots(module, part, roots)),
        Op::Var | Op::Param | Op::Global => roots.push(root),
        _ => {}
    }
}
