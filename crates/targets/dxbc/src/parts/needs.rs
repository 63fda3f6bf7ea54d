//! What a root signature must offer a compiled shader. The program says so itself, as reflection may be stripped.

use rootsig::{Binding, Class};

use crate::opcode::Opcode;

/// The opcodes that declare a resource, with its class and whether it is typed.
const DECLARATIONS: [(Opcode, Class, bool); 8] = [
    (Opcode::DclResource, Class::Srv, true),
    (Opcode::DclConstantBuffer, Class::Cbv, false),
    (Opcode::DclSampler, Class::Sampler, false),
    (Opcode::DclTypedView, Class::Uav, true),
    (Opcode::DclRawView, Class::Uav, false),
    (Opcode::DclStructuredView, Class::Uav, false),
    (Opcode::DclRawResource, Class::Srv, false),
    (Opcode::DclStructuredResource, Class::Srv, false),
];
const MODEL_5_1: u32 = 0x51;

/// `None` if the program is damaged.
pub fn of(program: &[u32]) -> Option<(ir::Stage, Vec<Binding>)> {
    let stage = *ir::Stage::ALL[..6].get(*program.first()? as usize >> 16)?;
    let has_ranges = program.first()? & 0xff >= MODEL_5_1;
    let (mut all, mut counted) = (Vec::new(), Vec::new());
    for words in crate::instructions(program) {
        let opcode = words[0] & 0x7ff;
        if [Opcode::Increment, Opcode::Decrement].iter().any(|&it| it as u32 == opcode) {
            // The view follows a result, which has a word for each index.
            counted.push(*words.get(3 + (words.get(1)? >> 20 & 3) as usize)?);
        }
        let Some(&(_, class, needs_table)) = DECLARATIONS.iter().find(|it| it.0 as u32 == opcode) else { continue };
        let (id, first, last, space) = match *words {
            [_, _, id, first, last, .., space] if has_ranges => (id, first, last, space),
            [_, _, register, ..] if !has_ranges => (register, register, register, 0),
            _ => return None,
        };
        all.push((id, Binding { name: String::new(), span: base::Span::NONE, class, space, first, last, needs_table }));
    }
    let with_counter = |(id, it): (u32, Binding)| Binding {
        needs_table: it.needs_table || it.class == Class::Uav && counted.contains(&id),
        ..it
    };
    Some((stage, all.into_iter().map(with_counter).collect()))
}
