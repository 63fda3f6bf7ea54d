//! The memory outside buffers and signatures, as DXIL has it.
//!
//! A variable becomes a flat array for each of its numeric fields. Memory that the runtime or another library reads
//! whole stays a struct. Afterwards each load and store is of a scalar, an object or a whole vector.

mod access;
mod calls;
mod flat;
pub mod payloads;
mod records;

use base::{Diagnostic, HashMap, HashSet, Result, bail, error, limits};
use ir::{Builder, FunctionId, GlobalId, Model, Module, ObjectKind, Op, Space, Ty, TypeKind, Types, Value};

use self::access::{Memory, Place};
use self::records::Records;
use crate::Options;

pub fn store(module: &mut Module, options: &Options) -> Result<()> {
    let mut it = Storer {
        has_long_vectors: options.model >= Model(6, 9),
        is_library: options.is_library,
        places: HashMap::default(),
        parts: Vec::new(),
        records: Records::default(),
        dispatched: HashSet::default(),
    };
    it.restate_interfaces(module);
    let signatures = calls::declare(module)?;
    let mut error: Option<Box<Diagnostic>> = None;
    for id in module.functions.keys() {
        let body = module.functions[id].body;
        if module.any(body, &|value| touches_memory(module, value)) || signatures.is_changed(id) {
            let body = it.begin_function(module, id, &signatures);
            module.functions[id].body = module.rewrite(body, |b, value| {
                let replaced = match b[value].op {
                    Op::Call => it.call(b, value, &signatures),
                    Op::Return => Ok(it.leave(b, value, id, &signatures)),
                    _ => it.instruction(b, value, id),
                };
                replaced.map_err(|fault| error.get_or_insert(fault)).ok().flatten()
            });
        }
        if let Some(error) = error {
            return Err(error);
        }
    }
    Ok(())
}

struct Storer {
    has_long_vectors: bool,
    /// A library's structs keep their vectors and matrices, as DXC's do.
    is_library: bool,
    /// What each pointer of the source leads to.
    places: HashMap<Value, Place>,
    /// The flat arrays of all variables.
    parts: Vec<Value>,
    records: Records,
    /// The variables that an amplification shader passes on.
    dispatched: HashSet<Value>,
}

/// The position of an operand that points into such memory.
fn own_operand(module: &Module, value: Value) -> Option<usize> {
    let is_address = |it: Value| matches!(module[it].op, Op::RawAddress | Op::TexelAddress | Op::StageAddress);
    module.args(value).iter().position(|&arg| module.ty(arg).is_pointer() && !is_address(arg) && !is_address(value))
}

fn touches_memory(module: &Module, value: Value) -> bool {
    module[value].op == Op::Call || own_operand(module, value).is_some()
}

/// Whether a type holds an object that cannot lie in memory.
fn holds_resource(types: &Types, ty: Ty) -> bool {
    match types.kind(ty) {
        _ if !types.holds_object(ty) => false,
        TypeKind::Object(object) => {
            !matches!(object.kind, ObjectKind::HitObject | ObjectKind::RayQuery | ObjectKind::LinearMatrix)
        }
        TypeKind::Array(inner, _) | TypeKind::Pointer(inner) => holds_resource(types, inner),
        _ => (0..types.member_count(ty)).any(|index| holds_resource(types, types.member(ty, index))),
    }
}

fn check_size(b: &Builder, ty: Ty) -> Result<()> {
    if b.types.leaf_count(ty) > limits::VALUE_SCALARS {
        bail!(Limit, b.span, "this copies more than {} scalars at once", limits::VALUE_SCALARS);
    }
    Ok(())
}

impl Storer {
    /// Gives their stored types to the records and payloads that entry points declare, whether or not they are used.
    fn restate_interfaces(&mut self, module: &mut Module) {
        for entry in 0..module.entries.len() {
            let mut node = module.entries[entry].modes.node.take();
            for port in node.iter_mut().flat_map(|node| &mut node.ports) {
                let object = module.types.as_object(port.ty).expect("a port is an object");
                let element = self.records.of(module, object.element);
                port.ty = module.types.object(ir::Object { element, ..object });
            }
            module.entries[entry].modes.node = node;
            for id in module.entries[entry].interface.clone() {
                if module.globals[id].space == Space::TaskPayload {
                    let (pointer, place) = (module.global_pointer(id), self.whole_global(module, id));
                    self.places.insert(pointer, place);
                }
            }
            if module.entries[entry].stage == ir::Stage::Amplification {
                module.walk(module.functions[module.entries[entry].function].body, &mut |value| {
                    let is_dispatch = module[value].op == Op::DispatchMesh;
                    self.dispatched.extend(is_dispatch.then(|| module.root(module.args(value)[3])));
                });
            }
        }
    }

    fn instruction(&mut self, b: &mut Builder, value: Value, function: FunctionId) -> Result<Option<Value>> {
        let inst = b[value];
        if inst.op == Op::Var {
            let place = self.local(b, value);
            self.places.insert(value, place);
            return Ok(Some(value));
        } else if inst.op == Op::Contents {
            let place = self.node_records(b, value);
            self.places.insert(value, place);
            return Ok(Some(value));
        }
        let Some(at) = own_operand(b, value) else { return Ok(None) };
        // Each entry point makes its own copy of a static resource.
        if inst.op == Op::Store && b.constructor == Some(function) && holds_resource(&b.types, b.ty(b.args(value)[1])) {
            return Ok(Some(Value::NONE));
        }
        let place = self.place(b, b.args(value)[at])?;
        Ok(Some(match inst.op {
            Op::Field | Op::Element => {
                let index = if inst.op == Op::Field { b.uint(inst.imm as u32) } else { b.args(value)[1] };
                let member = self.step(b, &place, index);
                self.places.insert(value, member);
                value
            }
            Op::Load => check_size(b, place.ty).map(|()| self.load(b, &place))?,
            Op::Store => {
                check_size(b, place.ty)?;
                self.store(b, &place, b.args(value)[1]);
                Value::NONE
            }
            _ => match self.operand(b, inst.op, &place)? {
                Some(pointer) => {
                    b.lists[inst.args][at] = pointer;
                    return Ok(None);
                }
                None => b.undef(inst.ty),
            },
        }))
    }

    /// The pointer that an operation takes. `None` if a constant index is out of bounds, which the validator refuses.
    fn operand(&mut self, b: &mut Builder, op: Op, place: &Place) -> Result<Option<Value>> {
        match (op, place.memory) {
            (Op::Atomic, _) => Ok(self.address(b, place)),
            (Op::LinearAlgebra, memory) => {
                let zero = b.uint(0);
                let first = self.step(b, place, zero);
                let is_plain = matches!(memory, Memory::Flat { .. }) && first.ty.is_scalar();
                match is_plain.then(|| self.address(b, &first)).flatten() {
                    Some(pointer) if b[pointer].space == Space::Workgroup => Ok(Some(pointer)),
                    _ => {
                        bail!(NotImplemented, b.span, "a matrix in anything but an array of scalars is not implemented")
                    }
                }
            }
            (Op::InlineSpirv, _) => bail!(Direct3D, b.span, "only Vulkan has this operation"),
            (_, Memory::Struct(pointer)) => Ok(Some(pointer)),
            _ => bail!(NotImplemented, b.span, "a pointer as an operand of {op:?} is not implemented for DXIL"),
        }
    }

    fn place(&mut self, b: &mut Builder, pointer: Value) -> Result<Place> {
        if let Some(&known) = self.places.get(&pointer) {
            return Ok(known);
        }
        let Some(id) = b.global_at(pointer) else {
            if b[pointer].op == Op::Pointee {
                bail!(Direct3D, b[pointer].span, "only Vulkan has this operation");
            }
            bail!(NotImplemented, b.span, "a pointer from {:?} is not implemented for DXIL", b[pointer].op)
        };
        if holds_resource(&b.types, b.globals[id].ty) {
            return Err(static_resource(b, id));
        }
        let place = if self.is_flat(b, pointer) { self.flat_global(b, id) } else { self.whole_global(b, id) };
        Ok(*self.places.entry(pointer).or_insert(place))
    }

    fn is_flat(&self, module: &Module, root: Value) -> bool {
        matches!(module[root].space, Space::Function | Space::Private | Space::Constant | Space::Workgroup)
            && !self.dispatched.contains(&root)
            && !module.types.holds_object(module.ty(root).pointee())
    }

    fn local(&mut self, b: &mut Builder, variable: Value) -> Place {
        let ty = b.ty(variable).pointee();
        if self.is_flat(b, variable) { self.flat_local(b, variable) } else { self.whole_local(b, ty, false) }
    }
}

fn static_resource(b: &Builder, id: GlobalId) -> Box<Diagnostic> {
    let ir::Global { name, span, .. } = &b.globals[id];
    let why = "holds a resource, which functions of different libraries cannot share";
    let error = error!(ResourceChoice, *span, "the static '{name}' {why}").label(b.span, "it is used here");
    let others = b.globals.values().filter(|it| it.span != *span && holds_resource(&b.types, it.ty));
    let error = others.take(4).fold(error, |error, it| error.label(it.span, "this static holds one too"));
    error.note("use the global resource itself, or a local variable")
}
