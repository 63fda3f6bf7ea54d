//! Gives SPIR-V's buffers, records and device addresses their stored types, and its stage variables uints for bools.

use std::rc::Rc;

use base::HashMap;
use ir::{Builder, GlobalId, Module, Object, ObjectKind, Op, Origin, SpirvOperand, Ty, TypeKind, Value, Values};
use layout::{Family, Rule};

use super::explicit_shapes::{Order, Shapes};
pub use super::explicit_shapes::{Placement, Stored};
use super::shape::{Form, Shape};
use super::typed::Rewriter;

/// SPIR-V's opcodes.
pub const TYPE_POINTER: u32 = 32;
const LOAD: u32 = 61;
const STORE: u32 = 62;
/// Its storage classes: that of constant buffers, and the others that have a layout.
const UNIFORM: u64 = 2;
const STORAGE: [u64; 4] = [9, 12, 5343, 5349];

#[derive(Clone, Copy)]
pub struct Options {
    pub layout: Family,
    /// Whether the version has `OpCopyLogical`.
    pub recasts: bool,
    /// Whether unused resources are declared too.
    pub keeps_unused: bool,
}

/// Each of `variables` that holds bools is replaced, and `stand_ins` gets the global that stands for it.
pub fn store(
    module: &mut Module,
    options: Options,
    variables: &[GlobalId],
    stand_ins: &mut HashMap<GlobalId, GlobalId>,
) -> Stored {
    let mut it = Storer {
        layout: options.layout,
        shapes: Shapes::new(options.layout.storage(), options.recasts),
        rewriter: Rewriter::default(),
        variables: HashMap::default(),
    };
    it.rewriter.inlines = true;
    it.declare(module, options.keeps_unused);
    for &id in variables {
        let shape = it.shapes.shape(module, module.globals[id].ty, None, Order::Rows);
        if !matches!(shape.form, Form::Same) {
            let stored = module.globals.push(ir::Global { ty: shape.ty, ..module.globals[id].clone() });
            stand_ins.insert(id, stored);
            it.variables.insert(id, (stored, shape));
        }
    }
    crate::each_body(module, |module, body| module.rewrite(body, |b, value| it.instruction(b, value)));
    it.shapes.finish(module)
}

struct Storer {
    layout: Family,
    shapes: Shapes,
    rewriter: Rewriter,
    variables: HashMap<GlobalId, (GlobalId, Rc<Shape>)>,
}

impl Storer {
    fn declare(&mut self, module: &mut Module, keeps_unused: bool) {
        for index in 0..module.spirv.types.len() {
            let mut operands = module.spirv.types[index].operands.clone();
            for &operand in &operands {
                let SpirvOperand::Type(ty) = operand else { continue };
                let shape = module.types.as_object(ty).and_then(|it| self.contents(module, it, Origin::Variable));
                self.shapes.stored.contents.extend(shape.map(|shape| (ty, shape.ty)));
            }
            if let Some(rule) = self.rule_behind(module, index as u32) {
                self.shapes.store_operands(module, &mut operands, rule, Order::Columns);
                module.spirv.types[index].operands = operands;
            }
        }
        for id in module.resources.keys() {
            let (object, &ir::Resource { origin, is_used, .. }) = (module.object_of(id), &module.resources[id]);
            if let Some(shape) = (is_used || keeps_unused).then(|| self.contents(module, object, origin)).flatten() {
                module.resources[id].stored = Some(shape.ty);
            }
        }
        let ports = module.entries.iter().flat_map(|entry| &entry.modes.node).flat_map(|node| &node.ports);
        for port in ports.map(|port| port.ty).collect::<Vec<_>>() {
            let record = module.types.as_object(port).map_or(Ty::VOID, |it| it.element);
            let stored = self.shapes.shape(module, record, Some(self.shapes.physical), Order::Columns).ty;
            self.shapes.stored.contents.insert(port, stored);
        }
    }

    /// `None` for an object that holds no type of the shader's own.
    fn contents(&mut self, module: &mut Module, object: Object, origin: Origin) -> Option<Rc<Shape>> {
        let is_array = object.is_structured() || matches!(object.kind, ObjectKind::Node(_));
        let ty = if is_array {
            module.types.array(object.element, 0)
        } else {
            object.is_block().then_some(object.element)?
        };
        Some(self.shapes.root(module, ty, self.layout.of(origin, object.kind), Order::of(object.row_major)))
    }

    /// The layout of what an inline type points to, if it is a pointer into memory that has one.
    fn rule_behind(&self, module: &Module, index: u32) -> Option<Rule> {
        let definition = Some(&module.spirv.types[index as usize]).filter(|it| it.opcode == TYPE_POINTER)?;
        let &SpirvOperand::Literal(class) = definition.operands.first()? else { return None };
        match module.bits(class)? {
            UNIFORM => Some(self.layout.constants()),
            class => STORAGE.contains(&class).then_some(self.shapes.physical),
        }
    }

    fn instruction(&mut self, b: &mut Builder, value: Value) -> Option<Value> {
        let (inst, first) = (b[value], b.args(value).first().copied().unwrap_or(Value::NONE));
        match inst.op {
            Op::Contents => {
                let origin = b.resource_of(first).map_or(Origin::Variable, |id| b.resources[id].origin);
                let shape = self.contents(b.module, b.module.object(first), origin)?;
                Some(self.rewriter.start(b, value, &shape))
            }
            Op::Pointee => Some(self.start_at_address(b, value)),
            Op::AddressLoad | Op::AddressStore => {
                let ty = b.args(value).get(1).map_or(inst.ty, |&stored| b.ty(stored));
                let pointee = b.add(Op::Pointee, ty.pointer(), &[first], inst.imm);
                b.lists[inst.args][0] = self.start_at_address(b, pointee);
                b[value].op = if inst.op == Op::AddressLoad { Op::Load } else { Op::Store };
                self.rewriter.instruction(b, value)
            }
            Op::InlineSpirv => self.inline_instruction(b, value),
            _ if !b.ty(first).is_pointer() => None,
            _ => {
                if let Some((stored, shape)) = b.global_at(first).and_then(|id| self.variables.get(&id)) {
                    self.rewriter.start_global(b, first, *stored, shape);
                }
                self.rewriter.instruction(b, value)
            }
        }
    }

    fn start_at_address(&mut self, b: &mut Builder, pointee: Value) -> Value {
        let ty = b.ty(pointee).pointee();
        let shape = self.shapes.root(b, ty, self.shapes.physical, Order::Columns);
        self.rewriter.start(b, pointee, &shape)
    }

    /// It sees a `vk::BufferPointer` as a pointer, and what it loads or stores has the layout of the memory there.
    fn inline_instruction(&mut self, b: &mut Builder, value: Value) -> Option<Value> {
        let (inst, mut args) = (b[value], Values::from_slice(b.args(value)));
        let instruction = &b.spirv.instructions[inst.imm as usize];
        let (core, first) = (instruction.set.is_empty().then_some(instruction.opcode), args.first().copied());
        for (at, arg) in args.iter_mut().enumerate() {
            let (ty, pointer) = (b.ty(*arg), first.filter(|_| at == 1 && core == Some(STORE)));
            let shape = self.shape_in(b, ty, pointer);
            *arg = self.rewriter.stored(*arg).map_or_else(|| self.rewriter.pack(b, *arg, &shape), |pointer| pointer.0);
        }
        let shape = self.shape_in(b, inst.ty, first.filter(|_| core == Some(LOAD)));
        let result = b.push(inst.op, shape.ty, &args, inst.imm);
        b[result].flags = inst.flags;
        Some(self.rewriter.unpack(b, result, &shape, inst.ty))
    }

    /// How a value is held in the memory that an inline instruction's operand leads to, or without one, as an operand.
    fn shape_in(&mut self, module: &mut Module, ty: Ty, pointer: Option<Value>) -> Rc<Shape> {
        if let Some((_, shape)) = pointer.and_then(|pointer| self.rewriter.stored(pointer)) {
            return shape;
        }
        let decider = pointer.map_or(ty, |pointer| module.ty(pointer));
        let rule = match module.types.kind(decider) {
            TypeKind::Opaque(opaque) if pointer.is_some() => self.rule_behind(module, opaque.index),
            _ => module.spirv.pointers.contains_key(&decider).then_some(self.shapes.physical),
        };
        match rule {
            Some(_) => self.shapes.shape(module, ty, rule, Order::Columns),
            None => Rc::new(Shape::new(ty, Form::Same)),
        }
    }
}
