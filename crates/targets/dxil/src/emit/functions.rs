//! Definitions and calls. In a library, functions pass numbers by value and everything else by pointer, as DXC's do.

use base::{Result, bail};
use ir::{Entry, FunctionId, Passing, Space, Ty};
use smallvec::smallvec;

use super::code::Scalars;
use super::memory::Place;
use super::{Emitter, Fact, scalar_type};
use bitcode::{Access, Constant, Global, Linkage, Type, TypeKind, Value};

/// A function whose code is made.
pub struct Defined {
    pub function: u32,
    pub source: FunctionId,
    pub stage: ir::Stage,
    pub shared_bytes: u64,
    /// What its live instructions say.
    pub facts: Vec<Fact>,
}

fn is_by_value(ty: Ty) -> bool {
    ty.is_numeric() || ty == Ty::VOID
}

impl Emitter<'_> {
    /// An entry point, or a hull shader's other half. Returns the sizes of its parameters too.
    pub fn entry(&mut self, entry: &Entry, id: FunctionId, name: &str) -> Result<(Defined, Vec<u32>)> {
        (self.stage, self.span, self.domain) = (entry.stage, entry.span, entry.modes.domain);
        let node = entry.modes.node.as_deref();
        self.has_group = entry.has_group();
        self.ports = node.iter().flat_map(|node| &node.ports).map(|port| self.describe_port(port)).collect();
        let (mut incoming, mut types, mut sizes) = (Vec::new(), Vec::new(), Vec::new());
        for &id in &entry.interface {
            let global = &self.ir.globals[id];
            match global.space {
                Space::TaskPayload => {
                    let ty = self.payload_type(global.ty);
                    self.set_payload(ty)?;
                }
                Space::IncomingRayPayload | Space::IncomingCallableData | Space::HitAttribute => {
                    let ty = self.payload_type(global.ty);
                    incoming.push(id);
                    types.push(self.c.module.pointer(ty, 0));
                    sizes.push(self.c.module.size(ty) as u32);
                }
                _ => {}
            }
        }
        let function = self.c.module.add_function(name.to_owned(), Type::VOID, &types, None);
        let attributes = &mut self.c.module.functions[function as usize].attributes;
        attributes.extend(entry.modes.wave_ops_include_helper_lanes.then_some(("waveops-include-helper-lanes", "")));
        let parameters = self.begin(&types);
        self.incoming = incoming.into_iter().zip(parameters).collect();
        Ok((self.finish(function, id)?, sizes))
    }

    pub fn export(&mut self, id: FunctionId) -> Result<Defined> {
        let source = &self.ir.functions[id];
        (self.stage, self.span, self.has_group) = (ir::Stage::Library, source.span, true);
        let function = self.declare(id)?;
        if self.ir.constructor == Some(id) {
            self.make_constructor(function);
        }
        let TypeKind::Function(_, types) = self.c.module.kind(self.c.module.functions[function as usize].ty).clone()
        else {
            unreachable!("a function has a function's type")
        };
        let mut parameters = self.begin(&types).into_iter();
        self.returned = (!is_by_value(source.returns)).then(|| parameters.next()).flatten();
        for ((&param, parameter), passing) in source.params.iter().zip(parameters).zip(&source.passing) {
            let ty = self.ir.ty(param);
            if ty.is_pointer() {
                let place = self.payload_at(parameter, ty.pointee(), passing.row_major);
                self.places.insert(param, place);
            } else {
                let scalars = self.received(parameter, ty, passing);
                self.define(param, &scalars);
            }
        }
        self.finish(function, id)
    }

    /// Has the runtime call a function before any export.
    fn make_constructor(&mut self, function: u32) {
        const LAST_PRIORITY: u32 = 65535;
        let (priority, module) = (self.c.int(LAST_PRIORITY), &mut self.c.module);
        module.functions[function as usize].linkage = Linkage::Internal;
        let data = module.pointer(Type::I8, 0);
        let fields = [priority, Value::Function(function), module.constant(data, Constant::Zero)];
        let record = module.structure("", &fields.map(|field| module.type_of_constant(field)));
        let (only, ty) =
            (module.constant(record, Constant::Aggregate(fields.into())), module.ty(TypeKind::Array(record, 1)));
        let (pointer, initial) = (module.pointer(ty, 0), Some(module.constant(ty, Constant::Aggregate([only].into()))));
        let name = "llvm.global_ctors".into();
        module.add_global(Global { name, pointer, constant: false, linkage: Linkage::Appending, initial });
    }

    fn declare(&mut self, id: FunctionId) -> Result<u32> {
        if let Some(&known) = self.declared.get(&id) {
            return Ok(known);
        }
        let source = &self.ir.functions[id];
        let all = || source.params.iter().map(|&param| self.ir.ty(param)).chain([source.returns]);
        if all().any(|ty| self.holds_resource(ty)) {
            bail!(
                Export,
                source.span,
                "'{}' cannot take or return a resource, since other libraries see it",
                source.name
            );
        }
        let mut types: Vec<Type> = all().collect::<Vec<_>>().into_iter().map(|ty| self.passed_type(ty)).collect();
        let mut result = types.pop().unwrap_or(Type::VOID);
        if !is_by_value(source.returns) {
            types.insert(0, std::mem::replace(&mut result, Type::VOID));
        }
        let name = if source.mangled.is_empty() { &source.name } else { &source.mangled };
        let function = self.c.module.add_function(name.clone(), result, &types, Some(Access::Writes));
        Ok(*self.declared.entry(id).or_insert(function))
    }

    fn passed_type(&mut self, ty: Ty) -> Type {
        match ty {
            Ty::VOID => Type::VOID,
            _ if ty.is_scalar() => scalar_type(ty.component()),
            _ if ty.is_matrix() => self.payload_type(ty),
            _ if ty.is_vector() => self.c.module.ty(TypeKind::Vector(scalar_type(ty.component()), ty.columns())),
            _ => {
                let pointee = self.payload_type(ty.pointee());
                self.c.module.pointer(pointee, 0)
            }
        }
    }

    fn begin(&mut self, parameters: &[Type]) -> Scalars {
        self.c.known.forget_since(0);
        // A lone shader's code is about half as long as all the IR that led to it.
        let count = if self.options.profile.stage == ir::Stage::Library {
            256
        } else {
            (self.ir.insts.len() / 2).next_power_of_two().max(64)
        };
        self.c.body.insts.reserve(count);
        self.c.body.operands.reserve(4 * count);
        self.storage.forget_locals();
        (self.incoming, self.returned) = (Vec::new(), None);
        let entry = self.c.new_block();
        self.c.start(entry);
        parameters.iter().map(|&ty| self.c.push(bitcode::Op::Parameter, ty, &[])).collect()
    }

    fn finish(&mut self, function: u32, id: FunctionId) -> Result<Defined> {
        self.function = id;
        self.find_payloads(self.ir.functions[id].body);
        self.region(self.ir.functions[id].body)?;
        let mut body = std::mem::take(&mut self.c.body);
        let live = self.c.module.clean(&mut body);
        let shared_bytes = self.c.module.shared_bytes(&body);
        let defined = &mut self.c.module.functions[function as usize];
        defined.body = Some(body);
        defined.attributes.extend(self.options.denormals.map(|mode| ("fp32-denorm-mode", mode)));
        let is_live = |fact: &(Value, Fact)| matches!(fact.0, Value::Inst(id) if live[id as usize]);
        Ok(Defined {
            function,
            source: id,
            stage: self.stage,
            shared_bytes,
            facts: self.facts.drain(..).filter(is_live).map(|fact| fact.1).collect(),
        })
    }

    /// The scalars of a value that came from another function.
    fn received(&mut self, mut passed: Value, ty: Ty, passing: &Passing) -> Scalars {
        let mut scalars = Scalars::new();
        if ty.is_vector() || ty.is_scalar() || ty == Ty::VOID {
            scalars = self.c.spread(passed);
        } else {
            if ty.is_matrix() {
                let memory = self.temporary(ty);
                self.c.push(bitcode::Op::Store, Type::VOID, &[memory, std::mem::replace(&mut passed, memory)]);
            }
            let place = self.payload_at(passed, ty, passing.row_major || ty.is_matrix());
            self.load(&place, &mut scalars);
        }
        scalars
    }

    fn temporary(&mut self, ty: Ty) -> Value {
        let ty = self.payload_type(ty);
        let pointer = self.c.module.pointer(ty, 0);
        self.c.alloca(pointer)
    }

    /// A value in the form that another function takes. One that goes by pointer is put at `memory`, or anywhere.
    /// A matrix that goes by value lies by rows, whatever it is declared as.
    fn passed(&mut self, value: ir::Value, memory: Option<Value>, passing: &Passing) -> Value {
        let (ty, scalars) = (self.ir.ty(value), self.scalars(value));
        let passed = self.passed_type(ty);
        if ty.is_scalar() {
            return scalars[0];
        }
        if ty.is_vector() {
            return self.c.gather(&scalars);
        }
        let memory = memory.unwrap_or_else(|| self.temporary(ty));
        let place = self.payload_at(memory, ty, passing.row_major || ty.is_matrix());
        self.store(&place, &scalars);
        if ty.is_matrix() { self.c.push(bitcode::Op::Load, passed, &[memory]) } else { memory }
    }

    pub(super) fn leave(&mut self, terminator: ir::Value) {
        let passing = self.ir.functions[self.function].passing.last().copied().unwrap_or_default();
        let value = self.ir.args(terminator).first().map(|&value| self.passed(value, self.returned, &passing));
        self.c.end(bitcode::Op::Return, value.filter(|_| self.returned.is_none()).as_slice());
    }

    pub(super) fn call_function(&mut self, value: ir::Value) -> Result<Scalars> {
        let (inst, id) = (self.ir[value], FunctionId(self.ir[value].imm as u32));
        let (function, result, passing) =
            (self.declare(id)?, self.passed_type(inst.ty), &self.ir.functions[id].passing);
        let memory = (!is_by_value(inst.ty)).then(|| self.c.alloca(result));
        let (mut args, mut lent): (Scalars, _) = (smallvec![Value::Function(function)], Vec::new());
        args.extend(memory);
        for (&arg, passing) in self.ir.args(value).iter().zip(passing) {
            if !self.ir.ty(arg).is_pointer() {
                args.push(self.passed(arg, None, passing));
                continue;
            }
            // The callee gets a copy, laid out as it declares, which it may overwrite even if it is an input.
            let (own, memory) = (self.place(arg)?, self.temporary(self.ir.ty(arg).pointee()));
            let copy = self.payload_at(memory, own.ty, passing.row_major);
            if passing.is_read {
                self.copy(&own, &copy);
            }
            args.push(memory);
            lent.extend(passing.is_written.then_some((copy, own)));
        }
        let call = self.c.push(bitcode::Op::Call, if memory.is_some() { Type::VOID } else { result }, &args);
        self.note(call, Fact::Imports(function));
        lent.iter().for_each(|(copy, own)| self.copy(copy, own));
        Ok(self.received(memory.unwrap_or(call), inst.ty, &passing.last().copied().unwrap_or_default()))
    }

    fn copy(&mut self, from: &Place, to: &Place) {
        let mut scalars = Scalars::new();
        self.load(from, &mut scalars);
        self.store(to, &scalars);
    }
}
