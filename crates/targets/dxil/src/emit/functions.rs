//! Definitions and calls.

use base::Result;
use ir::{Entry, FunctionId, Space, Ty};
use smallvec::smallvec;

use super::code::Scalars;
use super::{Emitter, Fact};
use crate::ops::Dx;
use bitcode::{Access, Constant, Linkage, Type, TypeKind, Value};

/// A function whose code is made.
pub struct Defined {
    pub function: u32,
    pub source: FunctionId,
    pub stage: ir::Stage,
    pub shared_bytes: u64,
    /// What its live instructions say.
    pub facts: Vec<Fact>,
}

impl Emitter<'_> {
    /// An entry point, or a hull shader's other half. Returns the sizes of its parameters too.
    pub fn entry(&mut self, entry: &Entry, id: FunctionId, name: &str) -> Result<(Defined, Vec<u32>)> {
        (self.stage, self.span, self.domain) = (entry.stage, entry.span, entry.modes.domain);
        let node = entry.modes.node.as_deref();
        self.has_group = entry.has_group();
        self.ports = node.iter().flat_map(|node| &node.ports).map(|port| self.describe_port(port)).collect();
        let (mut incoming, mut types, mut sizes) = (Vec::new(), Vec::new(), Vec::new());
        let mut payload = None;
        for &id in &entry.interface {
            let global = &self.ir.globals[id];
            match global.space {
                Space::TaskPayload => {
                    let ty = self.memory_type(global.ty);
                    self.set_payload(ty)?;
                    payload = Some((id, self.c.module.pointer(ty, 0)));
                }
                Space::IncomingRayPayload | Space::IncomingCallableData | Space::HitAttribute => {
                    let ty = self.memory_type(global.ty);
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
        self.globals.extend(incoming.into_iter().zip(parameters));
        // The validator allows one such call, so it comes before every branch.
        self.globals.extend(payload.map(|(id, ty)| (id, self.c.call(Dx::GetMeshPayload, ty, ty, &[]))));
        Ok((self.finish(function, id)?, sizes))
    }

    pub fn export(&mut self, id: FunctionId) -> Result<Defined> {
        let source = &self.ir.functions[id];
        (self.stage, self.span, self.has_group) = (ir::Stage::Library, source.span, true);
        let function = self.declare(id);
        if self.ir.constructor == Some(id) {
            self.make_constructor(function);
        }
        let types: Vec<Type> = source.params.iter().map(|&param| self.passed_type(self.ir.ty(param))).collect();
        for (&param, parameter) in source.params.iter().zip(self.begin(&types)) {
            let scalars = self.received(parameter, self.ir.ty(param));
            self.define(param, &scalars);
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
        let all = module.constant(ty, Constant::Aggregate([only].into()));
        module.define("llvm.global_ctors", all, 0, false, Linkage::Appending);
    }

    fn declare(&mut self, id: FunctionId) -> u32 {
        if let Some(&known) = self.declared.get(&id) {
            return known;
        }
        let source = &self.ir.functions[id];
        let types: Vec<Type> = source.params.iter().map(|&param| self.passed_type(self.ir.ty(param))).collect();
        let result = self.passed_type(source.returns);
        let name = if source.mangled.is_empty() { &source.name } else { &source.mangled };
        let function = self.c.module.add_function(name.clone(), result, &types, Some(Access::Writes));
        *self.declared.entry(id).or_insert(function)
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
        self.globals.retain(|_, pointer| !matches!(pointer, Value::Inst(_)));
        let entry = self.c.new_block();
        self.c.start(entry);
        parameters.iter().map(|&ty| self.c.push(bitcode::Op::Parameter, ty, &[])).collect()
    }

    fn finish(&mut self, function: u32, id: FunctionId) -> Result<Defined> {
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
    fn received(&mut self, passed: Value, ty: Ty) -> Scalars {
        if !ty.is_matrix() {
            return self.c.spread(passed);
        }
        let (memory, rows) = self.matrix_in_memory(ty);
        self.c.push(bitcode::Op::Store, Type::VOID, &[memory, passed]);
        rows.into_iter().flat_map(|row| self.load_at(row, self.ir.types.member(ty, 0))).collect()
    }

    /// A value in the form that another function, or an operation on whole vectors, takes.
    pub(super) fn passed(&mut self, value: ir::Value) -> Result<Value> {
        let ty = self.ir.ty(value);
        if ty.is_pointer() && self.ir[value].op == ir::Op::Field {
            // A struct holds only this array of arrays, which no `getelementptr` may point at.
            let (holder, passed) = (self.payload(self.ir.args(value)[0])?, self.passed_type(ty));
            return Ok(self.c.pure(bitcode::Op::Cast(bitcode::Cast::Bitcast), passed, &[holder]));
        } else if ty.is_pointer() {
            return self.payload(value);
        }
        let scalars = self.scalars(value);
        if !ty.is_matrix() {
            return Ok(if ty.is_vector() { self.c.gather(&scalars) } else { scalars[0] });
        }
        let ((memory, rows), whole) = (self.matrix_in_memory(ty), self.memory_type(ty));
        for (row, scalars) in rows.into_iter().zip(scalars.chunks(ty.columns() as usize)) {
            self.store_at(row, self.ir.types.member(ty, 0), scalars);
        }
        Ok(self.c.push(bitcode::Op::Load, whole, &[memory]))
    }

    /// A local, and a pointer to each row. A matrix that goes by value lies by rows, whatever it is declared as.
    fn matrix_in_memory(&mut self, ty: Ty) -> (Value, Scalars) {
        let whole = self.memory_type(ty);
        let (memory, zero) = (self.c.alloca(whole), self.c.int(0));
        let row = |at| {
            let at = self.c.int(at);
            self.c.element(&[memory, zero, zero, at])
        };
        (memory, (0..ty.rows()).map(row).collect())
    }

    pub(super) fn leave(&mut self, terminator: ir::Value) -> Result<()> {
        let result = self.ir.args(terminator).first().map(|&result| self.passed(result)).transpose()?;
        self.c.end(bitcode::Op::Return, result.as_slice());
        Ok(())
    }

    pub(super) fn call_function(&mut self, value: ir::Value) -> Result<Scalars> {
        let (ty, function) = (self.ir.ty(value), self.declare(self.ir.callee(value)));
        let (mut args, result): (Scalars, _) = (smallvec![Value::Function(function)], self.passed_type(ty));
        for &arg in self.ir.args(value) {
            args.push(self.passed(arg)?);
        }
        let call = self.c.push(bitcode::Op::Call, result, &args);
        self.note(call, Fact::Imports(function));
        Ok(self.received(call, ty))
    }
}
