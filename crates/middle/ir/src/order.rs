//! What may run after what.

use base::HashSet;

use crate::{FunctionId, Module, Op, Region, Value};

impl Module {
    /// The instructions that may run after one that passes a test, in the same run of an entry point.
    pub fn after(&self, is_cause: &dyn Fn(Value) -> bool) -> HashSet<Value> {
        let mut it =
            Order { module: self, is_cause, found: HashSet::default(), calls: base::HashMap::default(), depth: 0 };
        for entry in &self.entries {
            let is_after = it.region(self.functions[entry.function].body, false);
            if let Some(patch) = entry.patch_function {
                it.region(self.functions[patch].body, is_after);
            }
        }
        it.found
    }

    /// The function that a `Call` calls.
    pub fn callee(&self, call: Value) -> FunctionId {
        FunctionId(self[call].imm as u32)
    }

    /// Visits the instructions of every function.
    pub fn walk_all(&self, visit: &mut impl FnMut(Value)) {
        self.functions.values().for_each(|function| self.walk(function.body, visit));
    }
}

struct Order<'a> {
    module: &'a Module,
    is_cause: &'a dyn Fn(Value) -> bool,
    found: HashSet<Value>,
    /// What `region` gave for each function, entered before or after a cause.
    calls: base::HashMap<(FunctionId, bool), bool>,
    /// Open regions.
    depth: u32,
}

impl Order<'_> {
    /// Returns whether a cause may have run by the end.
    fn region(&mut self, region: Region, mut is_after: bool) -> bool {
        let module = self.module;
        // Too deep to follow, so anything may.
        if self.depth > base::limits::INLINED_DEPTH {
            if self.found.len() < module.insts.len() {
                self.found.extend(module.insts.keys());
            }
            return true;
        }
        self.depth += 1;
        for &value in &module.lists[region] {
            self.found.extend(is_after.then_some(value));
            let was_after = is_after;
            for &inner in module.regions(value) {
                is_after |= self.region(inner, was_after);
            }
            match module[value].op {
                Op::Loop if is_after != was_after => _ = self.region(module.regions(value)[0], true),
                Op::Call => is_after = self.call(module.callee(value), is_after),
                _ => is_after |= (self.is_cause)(value),
            }
        }
        self.depth -= 1;
        is_after
    }

    fn call(&mut self, callee: FunctionId, is_after: bool) -> bool {
        if let Some(&known) = self.calls.get(&(callee, is_after)) {
            return known;
        }
        let leaves_after = self.region(self.module.functions[callee].body, is_after);
        self.calls.insert((callee, is_after), leaves_after);
        leaves_after
    }
}
