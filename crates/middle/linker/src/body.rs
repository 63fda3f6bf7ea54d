//! Stores and decodes a function's instructions.

use base::{Loc, Span, limits};
use ir::{Construct, ConstructId, Flags, FunctionId, Module, Op, Region, ResourceId, Space, Ty, Value, Values};

use crate::Writer;
use crate::items::Reader;
use crate::wire::{Wire, put_number};

fn is_construct(op: Op) -> bool {
    matches!(op, Op::If | Op::Switch | Op::Loop | Op::Scope)
}

impl Writer {
    /// Only what other libraries or the runtime see keeps its name.
    pub(crate) fn put_function(&mut self, module: &Module, id: FunctionId) {
        let function = &module.functions[id];
        let is_patch_function = || module.entries.iter().any(|entry| entry.patch_function == Some(id));
        let is_seen = function.is_exported || function.body.is_empty() || is_patch_function();
        is_seen.then(|| (function.name.clone(), function.mangled.clone())).put(self, module);
        (!function.body.is_empty(), function.returns).put(self, module);
        if is_seen { function.passing.clone() } else { Vec::new() }.put(self, module);
        Vec::from_iter(function.params.iter().map(|&param| module.ty(param))).put(self, module);
        self.local_count = 0;
        function.params.iter().for_each(|&param| self.define(param));
        self.put_region(module, function.body);
    }

    fn define(&mut self, value: Value) {
        self.local_count += 1;
        self.locals[value] = self.local_count;
    }

    fn put_region(&mut self, module: &Module, region: Region) {
        put_number(&mut self.out, region.len() as u64);
        module.lists[region].iter().for_each(|&value| self.put_instruction(module, value));
    }

    /// The low bits of the first number say whether flags and an immediate follow, and count up to three operands.
    fn put_instruction(&mut self, module: &Module, value: Value) {
        let (inst, args) = (module[value], module.args(value));
        let is_flagged = !inst.flags.is_empty() || inst.space != Space::Function;
        // A variable's immediate is its name.
        let has_imm = inst.imm != 0 && inst.op != Op::Var;
        let shape = (args.len().min(3) as u64) << 2 | u64::from(has_imm) << 1 | u64::from(is_flagged);
        put_number(&mut self.out, (inst.op as u64) << 4 | shape);
        inst.ty.put(self, module);
        if is_flagged {
            (inst.flags, inst.space).put(self, module);
        }
        if args.len() >= 3 {
            put_number(&mut self.out, args.len() as u64);
        }
        args.iter().for_each(|arg| arg.put(self, module));
        match inst.op {
            op if is_construct(op) => self.put_construct(module, inst.construct()),
            Op::Call => FunctionId(inst.imm as u32).put(self, module),
            Op::Handle => ResourceId(inst.imm as u32).put(self, module),
            Op::Exit => (self.open.iter().rposition(|&it| it == inst.imm).unwrap_or(0) as u64).put(self, module),
            Op::Printf | Op::DebugBreak if has_imm => module.names[inst.imm as usize].put(self, module),
            Op::InlineSpirv => self.is_foreign = true,
            _ if has_imm => put_number(&mut self.out, inst.imm),
            _ => {}
        }
        self.define(value);
    }

    fn put_construct(&mut self, module: &Module, id: ConstructId) {
        let Construct { regions, params, results, cases, hint } = &module.constructs[id];
        hint.put(self, module);
        cases.put(self, module);
        self.put_region(module, *params);
        self.open.push(id.0.into());
        put_number(&mut self.out, regions.len() as u64);
        regions.iter().for_each(|&region| self.put_region(module, region));
        self.open.pop();
        self.put_region(module, *results);
    }
}

impl Reader<'_, '_> {
    /// The input is just past the function's signature.
    pub fn body(&mut self, id: FunctionId) -> Option<()> {
        self.linker.locals.clone_from(&self.linker.module.functions[id].params);
        self.linker.module.functions[id].body = self.region(id)?;
        self.linker.locals.clear();
        Some(())
    }

    fn region(&mut self, function: FunctionId) -> Option<Region> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth <= limits::INLINED_DEPTH)?;
        let start = self.linker.placed.len();
        for _ in 0..self.input.count()? {
            let value = self.instruction(function)?;
            self.linker.placed.push(value);
            self.linker.locals.push(value);
        }
        let region = self.linker.module.lists.add(&self.linker.placed[start..]);
        self.linker.placed.truncate(start);
        self.depth -= 1;
        Some(region)
    }

    fn instruction(&mut self, function: FunctionId) -> Option<Value> {
        let head = self.input.number()?;
        let (op, ty): (Op, Ty) = (*Op::ALL.get((head >> 4) as usize)?, self.take()?);
        let (flags, space) = if head & 1 != 0 { self.take()? } else { (Flags::empty(), Space::Function) };
        let count = if head >> 2 & 3 == 3 { self.input.count()? } else { (head >> 2 & 3) as usize };
        let (mut args, has_imm) = (Values::new(), head & 2 != 0);
        for _ in 0..count {
            args.push(self.take()?);
        }
        let imm = match op {
            op if is_construct(op) => self.construct(function)?.0.into(),
            Op::Call => self.call(function, &mut args)?.0.into(),
            Op::Handle => self.used_resource()?.0.into(),
            Op::Exit => self.take().and_then(|depth: u32| self.linker.open.get(depth as usize))?.0.into(),
            Op::Printf | Op::DebugBreak if has_imm => {
                self.take().map(|text| self.linker.module.names.push(text))?;
                self.linker.module.names.len() as u64 - 1
            }
            Op::Field if Some(self.linker.module.ty(*args.first()?).pointee()) == self.linker.loose_uniforms => {
                let own = if has_imm { self.input.number()? } else { 0 };
                *self.linker.loose_fields[self.library].get(own as usize)? as u64
            }
            _ if has_imm => self.input.number()?,
            _ => 0,
        };
        let value = self.linker.module.add(op, ty, &args, imm);
        let inst = &mut self.linker.module[value];
        // The optimiser tells loads apart by their places.
        (inst.flags, inst.space, inst.span) = (flags, space, Span::new(Loc(value.0), 0));
        Some(value)
    }

    fn construct(&mut self, function: FunctionId) -> Option<ConstructId> {
        let (hint, cases) = self.take()?;
        let params = self.region(function)?;
        let id = self.linker.module.constructs.push(Construct { params, cases, hint, ..Construct::default() });
        self.linker.open.push(id);
        let regions = (0..self.input.count()?).map(|_| self.region(function)).collect::<Option<_>>()?;
        self.linker.open.pop();
        let results = self.region(function)?;
        let construct = &mut self.linker.module.constructs[id];
        (construct.regions, construct.results) = (regions, results);
        Some(id)
    }

    /// A caller that saw only a prototype lends an array that the definition may want a copy of.
    fn call(&mut self, caller: FunctionId, args: &mut [Value]) -> Option<FunctionId> {
        let callee: FunctionId = self.take()?;
        self.linker.calls.add(caller, callee);
        let module = &mut self.linker.module;
        for (at, arg) in args.iter_mut().enumerate() {
            let ty = module.ty(*module.functions[callee].params.get(at)?);
            if !ty.is_pointer() && module.ty(*arg) == ty.pointer() {
                *arg = module.add(Op::Load, ty, &[*arg], 0);
                module[*arg].span = Span::new(Loc(arg.0), 0);
                self.linker.placed.push(*arg);
            }
        }
        Some(callee)
    }
}
