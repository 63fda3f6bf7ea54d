//! A module as text, in the syntax of the Khronos tools.

use std::collections::VecDeque;

use rspirv::binary::{Consumer, Disassemble, ParseAction, parse_words};
use rspirv::dr::{Block, Function, Instruction, Module, ModuleHeader, Operand};
use spirv::Op;

pub fn disassemble(words: &[u32]) -> Result<String, String> {
    let mut sorter = Sorter::default();
    let (mut known, mut rest) = words.split_at_checked(5).map_or((Vec::new(), words), |it| (it.0.to_vec(), it.1));
    while let Some((instruction, later)) =
        rest.first().and_then(|first| rest.split_at_checked((first >> 16).max(1) as usize))
    {
        match *instruction {
            [first, a, b, c, d, kind] if first & 0xffff == Op::HitObjectRecordFromQueryEXT as u32 => {
                known.extend([first - (1 << 16), a, b, c, d]);
                sorter.hit_kinds.push_back(kind);
            }
            _ => known.extend(instruction),
        }
        rest = later;
    }
    known.extend(rest);
    parse_words(known, &mut sorter).map_err(|why| why.to_string())?;
    sorter.module.functions.push(Function { blocks: vec![sorter.code], ..Function::new() });
    Ok(sorter.module.disassemble() + "\n")
}

/// Keeps instructions in their order. The library's own loader refuses the newer ones that stand outside functions.
#[derive(Default)]
struct Sorter {
    module: Module,
    code: Block,
    /// The library's grammar lacks the last operand of `OpHitObjectRecordFromQueryEXT`.
    hit_kinds: VecDeque<u32>,
}

impl Consumer for Sorter {
    fn initialize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn finalize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_header(&mut self, header: ModuleHeader) -> ParseAction {
        self.module.header = Some(header);
        ParseAction::Continue
    }

    fn consume_instruction(&mut self, mut instruction: Instruction) -> ParseAction {
        if instruction.class.opcode == Op::HitObjectRecordFromQueryEXT {
            instruction.operands.extend(self.hit_kinds.pop_front().map(Operand::IdRef));
        }
        let section = match instruction.class.opcode {
            Op::Capability => &mut self.module.capabilities,
            Op::Extension => &mut self.module.extensions,
            Op::ExtInstImport => &mut self.module.ext_inst_imports,
            op if op == Op::Function || !self.code.instructions.is_empty() => &mut self.code.instructions,
            _ => &mut self.module.types_global_values,
        };
        section.push(instruction);
        ParseAction::Continue
    }
}
