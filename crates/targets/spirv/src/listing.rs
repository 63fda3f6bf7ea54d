//! A module as text, in the syntax of the Khronos tools.

use rspirv::binary::{Consumer, Disassemble, ParseAction, parse_words};
use rspirv::dr::{Block, Function, Instruction, Module, ModuleHeader};
use spirv::Op;

pub fn disassemble(words: &[u32]) -> Result<String, String> {
    let mut sorter = Sorter::default();
    parse_words(words, &mut sorter).map_err(|why| why.to_string())?;
    sorter.module.functions.push(Function { blocks: vec![sorter.code], ..Function::new() });
    Ok(sorter.module.disassemble() + "\n")
}

/// Keeps instructions in their order. The library's own loader refuses the newer ones that stand outside functions.
#[derive(Default)]
struct Sorter {
    module: Module,
    code: Block,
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

    fn consume_instruction(&mut self, instruction: Instruction) -> ParseAction {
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
