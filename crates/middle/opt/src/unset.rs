//! Drops the zeros that a variable in memory starts with, where all of it is written before any of it is read.

use base::HashSet;
use ir::{Module, Op, Region, Value};

/// Instructions looked at after a variable, which keeps many variables in a long function linear.
const HORIZON: usize = 4096;

pub fn drop_needless_zeros(module: &mut Module, body: Region) -> Region {
    let mut needless = HashSet::default();
    find(module, body, &mut needless);
    if needless.is_empty() {
        return body;
    }
    module.rewrite(body, |_, value| needless.contains(&value).then_some(Value::NONE))
}

fn find(module: &Module, region: Region, needless: &mut HashSet<Value>) {
    let values = &module.lists[region];
    for (at, &value) in values.iter().enumerate() {
        module.regions(value).iter().for_each(|&inner| find(module, inner, needless));
        if let (Op::Store, &[variable, zero]) = (module[value].op, module.args(value))
            && module[variable].op == Op::Var
            && module.is_zero(zero)
            && (Filling { module, fuel: HORIZON }).fills(&values[at + 1..], variable, &[])
        {
            needless.insert(value);
        }
    }
}

struct Filling<'a> {
    module: &'a Module,
    fuel: usize,
}

impl Filling<'_> {
    /// Whether a pointer leads to the element of a variable at some indices.
    fn is_at(&self, pointer: Value, root: Value, path: &[Value]) -> bool {
        let Some((&last, outer)) = path.split_last() else { return pointer == root };
        let args = self.module.args(pointer);
        self.module[pointer].op == Op::Element && args[1] == last && self.is_at(args[0], root, outer)
    }

    /// Whether some instructions write all of that element, before anything reads its variable.
    fn fills(&mut self, values: &[Value], root: Value, path: &[Value]) -> bool {
        let module = self.module;
        let ty = path.iter().fold(module.ty(root).pointee(), |ty, _| module.types.member(ty, 0));
        let (count, mut written) = (module.types.member_count(ty), HashSet::default());
        for &value in values {
            if self.may_read(value, root) {
                return false;
            }
            match (module[value].op, module.args(value)) {
                (Op::Store, &[to, _]) if self.is_at(to, root, path) => return true,
                (Op::Store, &[to, _]) if module[to].op == Op::Element && self.is_at(module.args(to)[0], root, path) => {
                    written.extend(module.bits(module.args(to)[1]).filter(|&index| index < count.into()));
                    if written.len() == count as usize {
                        return true;
                    }
                }
                (Op::Loop, _) if module.types.as_struct(ty).is_none() && self.loop_fills(value, root, path, count) => {
                    return true;
                }
                _ => {}
            }
        }
        false
    }

    fn may_read(&mut self, value: Value, root: Value) -> bool {
        let module = self.module;
        self.fuel = self.fuel.saturating_sub(1);
        let reads = !matches!(module[value].op, Op::Store | Op::Field | Op::Element)
            && module.args(value).iter().any(|&arg| module.root(arg) == root);
        let mut inner = module.regions(value).iter().flat_map(|&region| &module.lists[region]);
        self.fuel == 0 || reads || inner.any(|&it| self.may_read(it, root))
    }

    /// Recognises `for (i = 0; i < count; ++i) array[i] = …`, with no other way out.
    fn loop_fills(&mut self, value: Value, root: Value, path: &[Value], count: u32) -> bool {
        let module = self.module;
        let (construct, body) = (&module.constructs[module[value].construct()], module.regions(value)[0]);
        let is = |value: Value, op: Op, counter: Value, constant: u32| {
            module[value].op == op
                && matches!(*module.args(value), [a, b] if a == counter && module.bits(b) == Some(constant.into()))
        };
        let Some(next) = module.final_yield(body) else { return false };
        let (mut inside, mut ways_out) = (Vec::new(), 0);
        module.walk(body, &mut |it| match module[it].op {
            Op::Switch | Op::Loop | Op::Scope => inside.push(module[it].imm),
            Op::Exit if !inside.contains(&module[it].imm) => ways_out += 1,
            _ => {}
        });
        let body = &module.lists[body];
        let mut counters = module.lists[construct.params].iter().zip(module.args(value)).zip(module.args(next));
        counters.any(|((&counter, &first), &next)| {
            let is_test = |&it: &Value| {
                module[it].op == Op::If
                    && is(module.args(it)[0], Op::Lt, counter, count)
                    && module.final_yield(module.regions(it)[1]).is_none()
            };

            ways_out == 1
                && module.is_zero(first)
                && is(next, Op::Add, counter, 1)
                && body.iter().any(is_test)
                && self.fills(body, root, &[path, &[counter]].concat())
        })
    }
}
