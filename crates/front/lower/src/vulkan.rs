//! Vulkan's additions: buffer pointers, and instructions, types and variables spelled in SPIR-V's own terms.

use base::{HashMap, error};
use ir::{Decoration, Op, Scalar, Space, SpirvInstruction, SpirvOperand, SpirvType, Ty, Value};
use sema::{Arg, Attribute, AttributeKind, ExprId, Function, RecordId, Type, VariableId, VulkanTemplate};

use crate::Lowerer;

/// SPIR-V's numbers for decorations.
const BUILT_IN: u32 = 11;
const BINDING: u32 = 33;
const DESCRIPTOR_SET: u32 = 34;
/// The opcodes of the types of ray queries and hit objects, whose values cannot be loaded.
const IMMOVABLE: [u32; 3] = [4472, 5281, 5313];

#[derive(Default)]
pub struct State {
    /// A pointee may hold its own pointer, so it is lowered last.
    pointers: Vec<(Ty, Type)>,
    /// For each `vk::ext_type`, its index among the module's SPIR-V types.
    numbered: HashMap<u32, usize>,
    types: HashMap<RecordId, Ty>,
}

impl Lowerer<'_> {
    pub fn vulkan_type(&mut self, id: RecordId) -> Ty {
        if let Some(&known) = self.vulkan.types.get(&id) {
            return known;
        }
        let record = &self.program.types.records[id];
        self.note_requirements(&record.attributes);
        let named = |fields| ir::Struct { name: self.names[record.name].into(), fields };
        let ty = match (record.vulkan, &record.args[..]) {
            (Some(VulkanTemplate::BufferPointer), &[Arg::Type(pointee), _]) => {
                let ty = self.b.types.add_struct(named(vec![ir::Field::new("address", Ty::scalar(Scalar::U64))]));
                self.vulkan.pointers.push((ty, pointee));
                self.b.types.addresses.push(ty);
                ty
            }
            (Some(VulkanTemplate::ExtType), &[Arg::Value(number)]) => {
                let index = self.numbered_type(number as u32) as u32;
                self.b.types.opaque(ir::Opaque { index, size: 0, align: 1, is_immovable: true })
            }
            (_, &[Arg::Value(opcode), ref operands @ ..]) => {
                let types = operands.iter().filter_map(|arg| if let Arg::Type(ty) = *arg { Some(ty) } else { None });
                let (opcode, operands) = (opcode as u32, types.map(|ty| self.type_operand(ty)).collect());
                let (size, align) = record.spirv_layout().map_or((0, 1), |(size, align)| (size as u32, align as u32));
                let index = self.b.spirv.types.len() as u32;
                self.b.spirv.types.push(SpirvType { opcode, operands });
                self.b.types.opaque(ir::Opaque { index, size, align, is_immovable: IMMOVABLE.contains(&opcode) })
            }
            _ => self.b.types.add_struct(named(Vec::new())),
        };
        self.vulkan.types.insert(id, ty);
        ty
    }

    fn type_operand(&mut self, ty: Type) -> SpirvOperand {
        let types = &self.program.types;
        match types.as_record(ty).map(|id| (types.records[id].vulkan, &types.records[id].args[..])) {
            Some((Some(VulkanTemplate::IntegralConstant), &[Arg::Type(of), Arg::Value(number)])) => {
                let scalar = types.underlying(of).elem().scalar();
                SpirvOperand::Id(self.b.constant(scalar, ir::fold::convert(Scalar::I64, scalar, number as u64)))
            }
            Some((Some(VulkanTemplate::Literal), &[Arg::Type(constant)])) => match self.type_operand(constant) {
                SpirvOperand::Id(value) => SpirvOperand::Literal(value),
                other => other,
            },
            _ => SpirvOperand::Type(self.ty(ty)),
        }
    }

    fn numbered_type(&mut self, number: u32) -> usize {
        *self.vulkan.numbered.entry(number).or_insert_with(|| {
            self.b.spirv.types.push(SpirvType::default());
            self.b.spirv.types.len() - 1
        })
    }

    fn is_literal(&self, param: VariableId) -> bool {
        self.program.variables[param].details.attributes.has(AttributeKind::Literal)
    }

    /// The call of a `vk::ext_type_def` function.
    pub fn define_spirv_type(&mut self, source: &Function, attribute: &Attribute, args: &[Value]) -> Value {
        if !args.iter().all(|&arg| self.b.is_constant(arg)) {
            self.diagnostics.push(error!(NotConstant, self.b.span, "the operands of a type must be constants"));
        }
        self.note_requirements(&source.details.attributes);
        let operand =
            |(&param, &arg)| if self.is_literal(param) { SpirvOperand::Literal(arg) } else { SpirvOperand::Id(arg) };
        let operands = source.params.iter().zip(args).map(operand).collect();
        let index = self.numbered_type(attribute.numbers[0]);
        self.b.spirv.types[index] = SpirvType { opcode: attribute.numbers[1], operands };
        Value::NONE
    }

    /// The call of a `vk::ext_instruction` function.
    pub fn spirv_instruction(
        &mut self,
        source: &Function,
        attribute: &Attribute,
        returns: Ty,
        args: &[Value],
    ) -> Value {
        let literals = source.params.iter().take(63).rfold(0, |bits, &it| bits << 1 | u64::from(self.is_literal(it)));
        self.note_requirements(&source.details.attributes);
        source.params.iter().for_each(|&it| self.note_requirements(&self.program.variables[it].details.attributes));
        self.b.spirv.instructions.push(SpirvInstruction {
            opcode: attribute.numbers[0],
            set: attribute.text().into(),
            literals: literals << u32::from(source.this.is_some()),
            decorations: crate::types::decorations(&source.details.attributes),
        });
        let index = self.b.spirv.instructions.len() as u64 - 1;
        self.b.push(Op::InlineSpirv, returns, args, index)
    }

    /// A built-in, or a variable with a storage class of its own.
    pub fn declare_spirv_variable(&mut self, id: VariableId) {
        let attributes = &self.program.variables[id].details.attributes;
        let (input, output) =
            (attributes.number(AttributeKind::BuiltinInput), attributes.number(AttributeKind::BuiltinOutput));
        let class = attributes.number(AttributeKind::StorageClass);
        let space = match () {
            // Like a payload, it is memory that any instruction may change.
            _ if class.is_some() => Space::RayPayload,
            _ if input.is_some() => Space::Input,
            _ => Space::Output,
        };
        let global = self.add_global(id, space);
        self.b.spirv.storage_classes.extend(class.map(|class| (global, class)));
        let binding =
            attributes.get(AttributeKind::Binding).map(|it| (it.numbers[0], it.numbers.get(1).copied().unwrap_or(0)));
        for (decoration, word) in
            [(BUILT_IN, input.or(output)), (BINDING, binding.map(|it| it.0)), (DESCRIPTOR_SET, binding.map(|it| it.1))]
        {
            let made = word.map(|word| Decoration { decoration, words: vec![word], is_string: false, are_ids: false });
            self.b.globals[global].decorations.extend(made);
        }
    }

    pub fn declare_spirv_local(&mut self, id: VariableId) {
        let place = self.variable(id);
        if let Some(value) = self.program.variables[id].init.map(|init| self.value(init)) {
            self.store(&place, value);
        }
    }

    /// `pointer.Get()`
    pub fn pointee(&mut self, pointer: ExprId, record: RecordId, ty: Type) -> Value {
        let alignment =
            if let [_, Arg::Value(bytes)] = self.program.types.records[record].args[..] { bytes } else { 0 };
        let (pointer, ty) = (self.value(pointer), self.ty(ty));
        let address = self.b.extract(pointer, 0);
        self.b.push(Op::Pointee, ty.pointer(), &[address], alignment as u64)
    }

    pub fn refuse_opaque(&mut self, to: Type) -> Value {
        self.diagnostics.push(error!(Conversion, self.b.span, "a SPIR-V type converts to and from nothing else"));
        let ty = self.ty(to);
        self.b.undef(ty)
    }

    pub fn finish_vulkan(&mut self) {
        self.note_requirements(&sema::Attributes(self.program.requirements.clone()));
        while let Some((pointer, pointee)) = self.vulkan.pointers.pop() {
            let pointee = self.ty(pointee);
            self.b.spirv.pointers.insert(pointer, pointee);
        }
    }
}
