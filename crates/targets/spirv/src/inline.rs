//! What the source spells in SPIR-V's own terms: instructions, types and decorations.

use base::Code;
use ir::{Opaque, SpirvOperand, Ty, Value};
use spirv::{Decoration, Op as Spv, StorageClass};

use crate::constants::literal;
use crate::features::NEVER;
use crate::instruction::NOTHING;
use crate::{Id, Ids, Writer};

impl Writer<'_> {
    pub(crate) fn inline_instruction(&mut self, value: Value) -> Id {
        let module = self.module;
        let (ty, instruction) = (module.ty(value), &module.spirv.instructions[module[value].imm as usize]);
        let is_core = |op: Spv| instruction.set.is_empty() && instruction.opcode == op as u32;
        let mut operands = Ids::new();
        for (index, &arg) in module.args(value).iter().enumerate() {
            let of = module.ty(arg);
            match module.bits(arg).filter(|_| index < 64 && instruction.literals >> index & 1 != 0) {
                Some(bits) => operands.extend(literal(of.component(), bits)),
                None if is_core(Spv::CooperativeMatrixLengthKHR) => operands.push(self.ty(of)),
                None => operands.push(self.value(arg)),
            }
        }
        let stored = self.ty(ty);
        let id = if !instruction.set.is_empty() {
            if instruction.set.starts_with("SPV_") {
                self.require_extension(&instruction.set, NEVER);
            }
            operands.insert_many(0, [self.out.import(&instruction.set), instruction.opcode]);
            self.op_as(Spv::ExtInst, stored, &operands)
        } else {
            if let Some(grammar) = rspirv::grammar::INSTRUCTION_TABLE.lookup_opcode(instruction.opcode) {
                self.require_any(grammar.capabilities);
            }
            let head = if ty == Ty::VOID { Ids::new() } else { Ids::from_slice(&[stored, self.out.id()]) };
            self.check_length(operands.len());
            self.out.code.push_parts(instruction.opcode & 0xffff, &head, &operands);
            head.last().copied().unwrap_or(NOTHING)
        };
        if ty == Ty::VOID {
            return NOTHING;
        }
        self.apply_decorations(id, &instruction.decorations);
        id
    }

    pub(crate) fn opaque_type(&mut self, opaque: Opaque) -> Id {
        let module = self.module;
        let definition = &module.spirv.types[opaque.index as usize];
        let Some(op) = Spv::from_u32(definition.opcode).filter(|&op| op != Spv::Nop) else {
            return self.fail(Code::InvalidType, format_args!("this SPIR-V type is undefined, or its opcode unknown"));
        };
        let mut operands = Ids::new();
        for &operand in &definition.operands {
            match operand {
                SpirvOperand::Type(ty) if let Some(object) = module.types.as_object(ty) => {
                    operands.push(self.handle_type(ty, object))
                }
                SpirvOperand::Type(ty) => operands.push(self.ty(ty)),
                SpirvOperand::Id(constant) => operands.push(self.value(constant)),
                SpirvOperand::Literal(it) => {
                    operands.extend(literal(module.ty(it).component(), module.bits(it).unwrap_or(0)))
                }
            }
        }
        if let Some(grammar) = rspirv::grammar::INSTRUCTION_TABLE.lookup_opcode(definition.opcode) {
            self.require_any(grammar.capabilities);
        }
        match (op, &operands[..]) {
            (Spv::TypeInt, [8, _]) => self.require(spirv::Capability::Int8),
            (Spv::TypeInt, [16, _]) => self.require(spirv::Capability::Int16),
            (Spv::TypeInt, [64, _]) => self.require(spirv::Capability::Int64),
            (Spv::TypePointer, &[class, _]) if class == StorageClass::PhysicalStorageBuffer as u32 => {
                self.require(spirv::Capability::PhysicalStorageBufferAddresses)
            }
            _ => {}
        }
        self.check_length(operands.len());
        self.out.type_of(op, &operands)
    }

    pub(crate) fn allow_strings(&mut self, decoration: &ir::Decoration) {
        if decoration.is_string && self.version() < 4 {
            self.out.extension("SPV_GOOGLE_hlsl_functionality1");
        }
    }

    pub(crate) fn apply_decorations(&mut self, id: Id, decorations: &[ir::Decoration]) {
        for decoration in decorations {
            let built_in = decoration.words.first().filter(|_| decoration.decoration == Decoration::BuiltIn as u32);
            if let Some(built_in) = built_in.and_then(|&number| spirv::BuiltIn::from_u32(number)) {
                self.require_any(&rspirv::dr::Operand::BuiltIn(built_in).required_capabilities());
            }
            self.allow_strings(decoration);
            let op = if decoration.is_string {
                Spv::DecorateString
            } else if decoration.are_ids {
                Spv::DecorateId
            } else {
                Spv::Decorate
            };
            let words: Ids =
                decoration.words.iter().map(|&it| if decoration.are_ids { self.uint(it) } else { it }).collect();
            self.out.decorations.push_parts(op as u32, &[id, decoration.decoration], &words);
        }
    }
}
