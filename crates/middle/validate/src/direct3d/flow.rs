//! Rules about what must, or must not, have happened before an operation.

use base::{HashMap, Result, bail, error};
use ir::{Effect, Entry, Module, Op, Region, Space, Stage, SystemValue, Value};

pub fn flow(module: &Module, entry: &Entry) -> Result<()> {
    let body = module.functions[entry.function].body;
    match entry.stage {
        Stage::Mesh => check_mesh(module, body),
        Stage::Amplification => check_dispatch(module, entry, body),
        Stage::Node => check_completion(module, body),
        Stage::Pixel => check_coverage(module, entry),
        _ => Ok(()),
    }
}

/// Visits each instruction, saying whether every path to it has passed `event`.
struct After<'a, F> {
    module: &'a Module,
    event: Option<Value>,
    /// Whether every path to the end of each construct has.
    ends: HashMap<u64, bool>,
    visit: F,
}

impl<F: FnMut(Value, bool) -> Result<()>> After<'_, F> {
    fn run(module: &Module, body: Region, event: Option<Value>, visit: F) -> Result<()> {
        After { module, event, ends: HashMap::default(), visit }.region(body, None, false)
    }

    /// `owner` is the construct whose end a `Yield` reaches.
    fn region(&mut self, region: Region, owner: Option<u64>, mut has_passed: bool) -> Result<()> {
        for &value in &self.module.lists[region] {
            let inst = &self.module[value];
            (self.visit)(value, has_passed)?;
            has_passed |= Some(value) == self.event;
            for &inner in self.module.regions(value) {
                self.region(inner, (inst.op != Op::Loop).then_some(inst.imm), has_passed)?;
            }
            match inst.op {
                Op::If | Op::Switch | Op::Loop | Op::Scope => has_passed = self.ends.remove(&inst.imm).unwrap_or(true),
                Op::Exit => *self.ends.entry(inst.imm).or_insert(true) &= has_passed,
                Op::Yield if let Some(owner) = owner => *self.ends.entry(owner).or_insert(true) &= has_passed,
                _ => {}
            }
        }
        Ok(())
    }
}

fn all(module: &Module, body: Region, op: Op) -> Vec<Value> {
    let mut found = Vec::new();
    module.walk(body, &mut |value| found.extend((module[value].op == op).then_some(value)));
    found
}

fn only(module: &Module, body: Region, op: Op, name: &str) -> Result<Option<Value>> {
    match all(module, body, op)[..] {
        [first, second, ..] => {
            let error = error!(Direct3D, module[second].span, "a shader can call '{name}' in only one place");
            Err(error.label(module[first].span, "it is also called here"))
        }
        ref found => Ok(found.first().copied()),
    }
}

fn check_mesh(module: &Module, body: Region) -> Result<()> {
    let call = only(module, body, Op::SetMeshCounts, "SetMeshOutputCounts")?;
    // The validator lets the call come later in the same block.
    let mut early = None;
    After::run(module, body, call, |value, is_counted| {
        let (inst, args) = (&module[value], module.args(value));
        if !is_counted && inst.op == Op::Store && module[args[0]].space == Space::Output {
            early = early.or(Some(inst.span));
        }
        match early.take_if(|_| Some(value) == call || inst.op.effect() >= Effect::Nested) {
            Some(span) if Some(value) != call => {
                bail!(Direct3D, span, "every path must call 'SetMeshOutputCounts' before it writes an output")
            }
            _ => Ok(()),
        }
    })
}

fn check_dispatch(module: &Module, entry: &Entry, body: Region) -> Result<()> {
    let call = only(module, body, Op::DispatchMesh, "DispatchMesh")?;
    After::run(module, body, call, |value, is_dispatched| {
        if !is_dispatched && module[value].op == Op::Return {
            let span = call.map_or(entry.span, |call| module[call].span);
            bail!(Direct3D, span, "every path through an amplification shader must call 'DispatchMesh'");
        }
        Ok(())
    })
}

fn check_completion(module: &Module, body: Region) -> Result<()> {
    for complete in all(module, body, Op::NodeComplete) {
        let is_records = |&arg: &Value| {
            let root = module.root(arg);
            (if module[root].op == Op::Contents { module.args(root)[0] } else { root }) == module.args(complete)[0]
        };
        After::run(module, body, Some(complete), |value, is_complete| {
            if is_complete && module[value].op.effect() > Effect::Pure && module.args(value).iter().any(is_records) {
                let error = error!(Direct3D, module[value].span, "these records are used after they are complete");
                return Err(error.label(module[complete].span, "they are completed here"));
            }
            Ok(())
        })?;
    }
    Ok(())
}

fn check_coverage(module: &Module, entry: &Entry) -> Result<()> {
    let read = |system| {
        let mut inputs = entry.interface.iter().map(|&id| &module.globals[id]).filter(|it| it.space == Space::Input);
        inputs.find(|it| it.is_used && it.io.as_ref().is_some_and(|io| io.system == system))
    };
    match read(SystemValue::InnerCoverage).zip(read(SystemValue::Coverage)) {
        Some((inner, _)) => {
            bail!(Direct3D, inner.span, "a pixel shader cannot read both SV_Coverage and SV_InnerCoverage")
        }
        None => Ok(()),
    }
}
