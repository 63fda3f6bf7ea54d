//! Instructions as text.

use std::fmt::Write;

use ir::Stage;

use super::declarations::{self, SHAPES};
use super::operands::{self, Tokens};
use super::pick;
use crate::opcode::{Kind, Opcode, Reads, controls};

const OPCODE_MASK: u32 = (1 << controls::SHIFT) - 1;
const DEEPEST_INDENT: usize = 64;

/// The words of each instruction. It ends early at one that is damaged.
pub fn instructions(tokens: &[u32]) -> impl Iterator<Item = &[u32]> {
    let mut rest = tokens.get(2..).unwrap_or_default();
    std::iter::from_fn(move || {
        let len =
            if rest.first()? & OPCODE_MASK == Opcode::CustomData as u32 { *rest.get(1)? } else { rest[0] >> 24 & 127 };
        rest.split_off(..len as usize).filter(|words| !words.is_empty())
    })
}

pub fn forces_early_depth(tokens: &[u32]) -> bool {
    instructions(tokens).any(|it| it[0] & OPCODE_MASK == Opcode::DclFlags as u32 && it[0] >> 13 & 1 == 1)
}

pub fn write(out: &mut String, tokens: &[u32], stage: Stage) -> Option<()> {
    _ = writeln!(out, "{}_{}_{}", stage.prefix(), tokens[0] >> 4 & 15, tokens[0] & 15);
    let (mut depth, mut count) = (0usize, 2);
    for words in instructions(tokens) {
        let opcode = Opcode::from_number(words[0] & OPCODE_MASK)?;
        let mut rest = Tokens {
            words: words[1..].iter(),
            has_ranges: tokens[0] & 255 > 0x50,
            reads: opcode.reads(),
            precision: None,
            converts: opcode.can_saturate()
                || opcode.kind() == Kind::Int
                    && !matches!(opcode, Opcode::IEq | Opcode::INe | Opcode::ILt | Opcode::IGe),
        };
        let text = match opcode.kind() {
            Kind::Declaration => declarations::text(opcode, words[0], &mut rest)?,
            _ => instruction(opcode, words[0], &mut rest)?,
        };
        depth = depth.saturating_sub(
            matches!(opcode, Opcode::Else | Opcode::EndIf | Opcode::EndLoop | Opcode::EndSwitch).into(),
        );
        _ = writeln!(out, "{}{text}", "  ".repeat(depth.min(DEEPEST_INDENT)));
        depth += usize::from(matches!(opcode, Opcode::If | Opcode::Else | Opcode::Loop | Opcode::Switch));
        count += words.len();
    }
    (count == tokens.len()).then_some(())
}

fn instruction(opcode: Opcode, token: u32, rest: &mut Tokens) -> Option<String> {
    let (mut text, mut details, mut last) = (opcode.name().to_owned(), String::new(), token);
    let has = |bit: u32| token & bit != 0;
    while last & controls::EXTENDED != 0 {
        last = rest.word()?;
        match last & 63 {
            1 => {
                let [u, v, w] = [9, 13, 17].map(|shift| (last << (28 - shift)) as i32 >> 28);
                text += "_aoffimmi";
                _ = write!(details, "({u},{v},{w})");
            }
            2 => {
                let stride = Some(last >> 11 & 0xfff).filter(|&it| it != 0).map(|it| format!(", stride={it}"));
                text += "_indexable";
                _ = write!(details, "({}{})", pick(&SHAPES, last >> 6 & 31), stride.unwrap_or_default());
            }
            _ => details += &declarations::return_types(last >> 6),
        }
    }
    match opcode {
        Opcode::Sync => {
            let parts = [
                (controls::SYNC_ALL_VIEWS, "_uglobal"),
                (controls::SYNC_GROUP_VIEWS, "_ugroup"),
                (controls::SYNC_SHARED, "_g"),
                (controls::SYNC_THREADS, "_t"),
            ];
            return Some(text + &parts.iter().filter(|it| has(it.0)).map(|it| it.1).collect::<String>());
        }
        Opcode::TextureSize => details += pick(&["", "_rcpFloat", "_uint"], token >> controls::SHIFT & 3),
        Opcode::SampleCount if has(controls::COUNT_AS_UINT) => text += "_uint",
        _ if opcode.has_test() => text += if has(controls::IF_NOT_ZERO) { "_nz" } else { "_z" },
        _ if has(controls::SATURATE) => text += "_sat",
        _ => {}
    }
    match token >> controls::PRECISE_SHIFT & 15 {
        0 => {}
        15 => text += " [precise]",
        mask => _ = write!(text, " [precise({})]", operands::mask(mask)),
    }
    let mut operands = Vec::new();
    while rest.words.len() > 0 {
        // The offsets of a gather are integers among floats.
        let is_offset = matches!(opcode.without_status(), Opcode::GatherMoved | Opcode::GatherMovedCompare)
            && operands.len() == 2 + usize::from(opcode.has_status());
        rest.reads = if is_offset { Reads::Signed } else { opcode.reads() };
        operands.push(rest.operand()?);
    }
    Some(format!("{text}{details} {}", operands.join(", ")))
}
