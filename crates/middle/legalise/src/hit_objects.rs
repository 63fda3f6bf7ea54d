//! In SPIR-V a hit object is a variable that cannot be copied.
//!
//! Each instruction that makes one gets its own variable, a `RayQuery` of that type, as its last operand. Setting the
//! table index changes that variable. Choices between variables are left to `ray_queries`.

use base::{HashMap, HashSet, Result, bail};
use ir::{ConstructId, Module, ObjectKind, Op, Region, Ty, Value, Values};

fn makes_one(op: Op) -> bool {
    matches!(op, Op::HitNop | Op::HitMiss | Op::HitFromQuery | Op::HitTrace)
}

pub fn store(module: &mut Module) -> Result<()> {
    for id in module.functions.keys() {
        let body = module.functions[id].body;
        if !module.any(body, &|value| makes_one(module[value].op)) {
            continue;
        }
        Overwrites::check(module, body)?;
        module.functions[id].body = module.rewrite(body, |b, value| {
            let (inst, mut args) = (b[value], Values::from_slice(b.args(value)));
            let variable = match inst.op {
                Op::HitWithTableIndex => args[0],
                op if makes_one(op) => b.push(Op::RayQuery, inst.ty, &[], 0),
                _ => return None,
            };
            args.extend(makes_one(inst.op).then_some(variable));
            b.push(inst.op, Ty::VOID, &args, 0);
            Some(variable)
        });
    }
    Ok(())
}

type Set = HashSet<Value>;

/// Finds an object that is used after its variable has come to hold another.
#[derive(Default)]
struct Overwrites {
    /// For each object, the instructions whose variables it may be in.
    homes: HashMap<Value, Set>,
    /// The objects that are lost on some way to the end of a construct, or if the flag is set, to a loop's next trip.
    lost: HashMap<(ConstructId, bool), Set>,
}

impl Overwrites {
    fn check(module: &Module, body: Region) -> Result<()> {
        let mut it = Self::default();
        let size = |it: &Self| it.homes.values().chain(it.lost.values()).map(Set::len).sum::<usize>();
        loop {
            let before = size(&it);
            it.region(module, body, None, Set::default())?;
            if size(&it) == before {
                return Ok(());
            }
        }
    }

    fn share(&mut self, from: &[Value], to: &[Value]) {
        for (from, &to) in from.iter().zip(to) {
            if let Some(homes) = self.homes.get(from).cloned() {
                self.homes.entry(to).or_default().extend(homes);
            }
        }
    }

    /// `next` is where a `Yield` leads.
    fn region(
        &mut self,
        module: &Module,
        region: Region,
        next: Option<(ConstructId, bool)>,
        mut lost: Set,
    ) -> Result<()> {
        let given = |(id, is_trip): (ConstructId, bool)| {
            let construct = &module.constructs[id];
            &module.lists[if is_trip { construct.params } else { construct.results }]
        };
        for &value in &module.lists[region] {
            let (inst, args) = (&module[value], module.args(value));
            if args.iter().any(|arg| lost.contains(arg)) {
                bail!(
                    NotImplemented,
                    inst.span,
                    "keeping a copy of a hit object that changes is not implemented for SPIR-V"
                );
            }
            let follow = |it: &Self, way, lost: &mut Set| {
                lost.extend(it.lost.get(&way).into_iter().flatten());
                lost.retain(|object| !given(way).contains(object));
            };
            match inst.op {
                Op::Yield | Op::Exit => {
                    let Some(way) = (if inst.op == Op::Exit { Some((inst.construct(), false)) } else { next }) else {
                        break;
                    };
                    self.share(args, given(way));
                    self.lost.entry(way).or_default().extend(&lost);
                }
                Op::If | Op::Switch | Op::Scope | Op::Loop => {
                    let way = (inst.construct(), inst.op == Op::Loop);
                    if inst.op == Op::Loop {
                        self.share(args, given(way));
                        follow(self, way, &mut lost);
                    }
                    module
                        .regions(value)
                        .iter()
                        .try_for_each(|&inner| self.region(module, inner, Some(way), lost.clone()))?;
                    lost.clear();
                    follow(self, (way.0, false), &mut lost);
                }
                op if module.types.as_object(inst.ty).is_some_and(|it| it.kind == ObjectKind::HitObject) => {
                    args.iter().for_each(|&arg| self.share(&[arg], &[value]));
                    self.homes.entry(value).or_default().extend(makes_one(op).then_some(value));
                    let overwrites = |homes: &Set| op != Op::Select && !homes.is_disjoint(&self.homes[&value]);
                    lost.extend(self.homes.iter().filter(|it| overwrites(it.1)).map(|it| it.0));
                    lost.remove(&value);
                }
                _ => {}
            }
        }
        Ok(())
    }
}
