//! Runs one row of threads of a DXBC compute shader that uses only buffers, without the translator and the driver.
//!
//! It decodes operands by itself, so that it shares no more than the opcodes' names with the compiler.

use std::collections::HashMap;

use crate::{Class, Resource, Result};

const MOST_STEPS: u64 = 50_000_000;
const MASK: u32 = 0;
const SWIZZLE: u32 = 1;

/// The kinds of operand.
mod file {
    pub const LITERAL: u32 = 4;
    pub const RESOURCE: u32 = 7;
    pub const CONSTANTS: u32 = 8;
    pub const TABLE: u32 = 9;
    pub const VIEW: u32 = 30;
    /// In the dispatch, in the group, and flattened.
    pub const THREAD_IDS: [u32; 3] = [32, 34, 36];
}

type Vector = [u32; 4];

struct Operand {
    token: u32,
    modifier: u32,
    indices: Vec<(u32, Option<Operand>)>,
    literal: Vector,
}

impl Operand {
    fn read(words: &mut impl Iterator<Item = u32>) -> Option<Operand> {
        let token = words.next()?;
        let modifier = if token >> 31 == 1 { words.next()? >> 6 & 3 } else { 0 };
        let mut it = Operand { token, modifier, indices: Vec::new(), literal: [0; 4] };
        for at in 0..token >> 20 & 3 {
            let form = token >> (22 + 3 * at) & 7;
            let base = if form == 2 { 0 } else { words.next()? };
            it.indices.push((base, if form < 2 { None } else { Some(Operand::read(words)?) }));
        }
        if it.file() == file::LITERAL {
            it.literal = [words.next()?; 4];
            (1..if token & 3 == 2 { 4 } else { 1 })
                .try_for_each(|at| words.next().map(|word| it.literal[at] = word))?;
        }
        Some(it)
    }

    fn file(&self) -> u32 {
        self.token >> 12 & 255
    }

    fn swizzled(&self, vector: Vector) -> Vector {
        std::array::from_fn(|at| match self.token >> 2 & 3 {
            MASK => vector[at],
            SWIZZLE => vector[self.token as usize >> (4 + 2 * at) & 3],
            _ => vector[self.token as usize >> 4 & 3],
        })
    }

    fn written(&self) -> impl Iterator<Item = usize> {
        (0..4).filter(|at| self.token >> (4 + at) & 1 == 1)
    }
}

struct Instruction {
    name: &'static str,
    token: u32,
    operands: Vec<Operand>,
}

#[derive(Default)]
struct Thread {
    id: u32,
    next: usize,
    registers: HashMap<(u32, Vec<u32>), Vector>,
}

#[derive(Default)]
struct Machine {
    table: Vec<u32>,
    /// By the kind of operand and the number of its declaration.
    strides: HashMap<(u32, u32), u32>,
    /// By the kind of operand and the register.
    memory: HashMap<(u32, u32), Vec<u8>>,
    steps: u64,
}

pub fn run(tokens: &[u32], resources: &[Resource]) -> Result<Vec<Resource>> {
    let (mut machine, mut code, mut threads) = (Machine::default(), Vec::new(), Vec::new());
    for words in dxbc::instructions(tokens) {
        let opcode = dxbc::Opcode::from_number(words[0] & 0x7ff).ok_or_else(|| failed!("an unknown opcode"))?;
        let extensions = words.iter().take_while(|&&word| word >> 31 == 1).count();
        let mut rest = words.iter().copied().skip(1 + extensions);
        match opcode.name() {
            "dcl_immediateConstantBuffer" => machine.table = words[2..].to_vec(),
            "dcl_thread_group" => threads.extend((0..words[1]).map(|id| Thread { id, ..Thread::default() })),
            name if name.starts_with("dcl_") => machine.declare(name, &mut rest).unwrap_or_default(),
            name => {
                let operands = std::iter::from_fn(|| Operand::read(&mut rest)).collect();
                code.push(Instruction { name, token: words[0], operands });
            }
        }
    }
    let key = |resource: &Resource, element: usize| {
        let files = [file::CONSTANTS, file::RESOURCE, file::VIEW];
        (files[(resource.register.class as usize).min(Class::Uav as usize)], resource.register.index + element as u32)
    };
    for it in resources {
        machine.memory.extend(it.elements.iter().enumerate().map(|(at, element)| (key(it, at), element.bytes.clone())));
    }
    while threads.iter().any(|thread| thread.next < code.len()) {
        threads.iter_mut().try_for_each(|thread| machine.run_to_barrier(thread, &code))?;
    }
    let read_back = |mut resource: Resource| {
        resource.elements[0].bytes = machine.memory[&key(&resource, 0)].clone();
        resource
    };
    Ok(resources.iter().filter(|it| it.is_writable()).cloned().map(read_back).collect())
}

/// The first instruction after `from` that is wanted, outside any construct that begins on the way.
fn ahead(code: &[Instruction], from: usize, is_wanted: impl Fn(&Instruction) -> bool) -> Option<usize> {
    let mut depth = 0u32;
    (from + 1..code.len()).find(|&at| {
        let is_found = depth == 0 && is_wanted(&code[at]);
        depth += u32::from(matches!(code[at].name, "if" | "loop" | "switch"));
        depth = depth.saturating_sub(code[at].name.starts_with("end").into());
        is_found
    })
}

impl Machine {
    fn declare(&mut self, name: &str, words: &mut impl Iterator<Item = u32>) -> Option<()> {
        let operand = Operand::read(words)?;
        let (key, size) = ((operand.file(), operand.indices.first()?.0), words.next()?);
        if name.ends_with("_structured") {
            self.strides.insert(key, size);
        }
        if name.starts_with("dcl_tgsm") {
            self.memory.insert(key, vec![0; (size * words.next().unwrap_or(1)) as usize]);
        }
        Some(())
    }

    fn indices(&self, thread: &Thread, operand: &Operand) -> Vec<u32> {
        let offset = |it: &Option<Operand>| it.as_ref().map_or(0, |it| self.value(thread, it, true)[0]);
        operand.indices.iter().map(|(base, more)| base.wrapping_add(offset(more))).collect()
    }

    /// Zeros outside the buffer.
    fn load(&self, key: (u32, u32), start: usize) -> Vector {
        let word = |at: usize| self.memory.get(&key)?.get(start + 4 * at..)?.first_chunk().copied();
        std::array::from_fn(|at| word(at).map_or(0, u32::from_le_bytes))
    }

    fn store(&mut self, key: (u32, u32), start: usize, word: u32) {
        if let Some(bytes) = self.memory.get_mut(&key).and_then(|it| it.get_mut(start..start + 4)) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
    }

    fn value(&self, thread: &Thread, operand: &Operand, is_integer: bool) -> Vector {
        let indices = self.indices(thread, operand);
        let vector = match (operand.file(), &indices[..]) {
            (file::LITERAL, _) => operand.literal,
            (file::CONSTANTS, &[.., register, row]) => self.load((file::CONSTANTS, register), 16 * row as usize),
            (file::TABLE, &[row]) => self.table.as_chunks().0.get(row as usize).copied().unwrap_or_default(),
            (file, _) if file::THREAD_IDS.contains(&file) => [thread.id, 0, 0, 0],
            (file, _) => thread.registers.get(&(file, indices)).copied().unwrap_or([0xcdcd_cdcd; 4]),
        };
        operand.swizzled(vector).map(|word| match operand.modifier {
            1 if is_integer => word.wrapping_neg(),
            modifier => word & !(modifier >> 1 << 31) ^ modifier << 31,
        })
    }

    fn assign(&self, thread: &mut Thread, operand: &Operand, vector: Vector) {
        let key = (operand.file(), self.indices(thread, operand));
        let register = thread.registers.entry(key).or_insert([0xcdcd_cdcd; 4]);
        operand.written().for_each(|at| register[at] = vector[at]);
    }

    /// The buffer, and the byte in it. An index counts only in a structured one.
    fn address(&self, thread: &Thread, buffer: &Operand, [first, second]: [u32; 2]) -> ((u32, u32), usize) {
        let indices = self.indices(thread, buffer);
        let stride = self.strides.get(&(buffer.file(), indices[0]));
        let byte = stride.map_or(first as usize, |&stride| first as usize * stride as usize + second as usize);
        ((buffer.file(), indices[indices.len() - 1]), byte)
    }

    fn run_to_barrier(&mut self, thread: &mut Thread, code: &[Instruction]) -> Result<()> {
        while let Some(instruction) = code.get(thread.next) {
            self.steps += 1;
            ensure!(self.steps < MOST_STEPS, "the shader does not end");
            let last = match self.jump(thread, code) {
                Some(last) => last,
                None => self.execute(thread, instruction).map(|()| thread.next)?,
            };
            thread.next = last + 1;
            if instruction.name.starts_with("sync") {
                break;
            }
        }
        Ok(())
    }

    /// For control flow, the instruction before the next.
    fn jump(&self, thread: &Thread, code: &[Instruction]) -> Option<usize> {
        let (at, instruction) = (thread.next, &code[thread.next]);
        let value = || instruction.operands.first().map(|it| self.value(thread, it, true)[0]);
        let holds = || value().is_none_or(|it| (it != 0) == (instruction.token >> 18 & 1 == 1));
        let until = |names: &[&str]| ahead(code, at, |it| names.contains(&it.name));
        match instruction.name {
            "if" if !holds() => until(&["else", "endif"]),
            "else" => until(&["endif"]),
            "break" | "breakc" if holds() => until(&["endloop", "endswitch"]),
            "continue" | "continuec" if holds() => until(&["endloop"]).map(|end| end - 1),
            "ret" | "retc" if holds() => Some(code.len()),
            "endloop" => {
                (0..at).rfind(|&it| code[it].name == "loop" && ahead(code, it, |it| it.name == "endloop") == Some(at))
            }
            "switch" => {
                let is_case = |it: &Instruction| it.name == "case" && Some(it.operands[0].literal[0]) == value();
                let found = ahead(code, at, |it| is_case(it) || it.name == "endswitch")?;
                if code[found].name == "case" { Some(found) } else { until(&["default", "endswitch"]) }
            }
            "if" | "endif" | "loop" | "case" | "default" | "endswitch" | "breakc" | "continuec" | "retc" => Some(at),
            name => name.starts_with("sync").then_some(at),
        }
    }

    fn execute(&mut self, thread: &mut Thread, instruction: &Instruction) -> Result<()> {
        let Instruction { name, token, ref operands } = *instruction;
        let is_integer = name.starts_with(['i', 'u']) || name.starts_with("atomic");
        let mut values = [[0; 4]; 5];
        operands.iter().zip(&mut values).for_each(|(it, value)| *value = self.value(thread, it, is_integer));
        let ([_, a, b, c, _], last) = (values, operands.len() - 1);
        let lanes = |name: &str, [a, b, c]: [Vector; 3]| {
            let words = [0, 1, 2, 3].map(|at| component(name, a[at], b[at], c[at]));
            words[0].map(|_| words.map(Option::unwrap_or_default)).ok_or_else(|| failed!("'{name}' is not implemented"))
        };
        let result = match name {
            "ld_raw" | "ld_structured" => {
                let (key, byte) = self.address(thread, &operands[last], [a[0], b[0]]);
                operands[last].swizzled(self.load(key, byte))
            }
            "store_raw" | "store_structured" => {
                let (key, byte) = self.address(thread, &operands[0], [a[0], b[0]]);
                operands[0].written().for_each(|at| self.store(key, byte + 4 * at, values[last][at]));
                return Ok(());
            }
            _ if let Some((prefix, operation)) = name.split_once("atomic_") => {
                let (buffer, [first, second, ..]) = (&operands[last - 2], values[last - 1]);
                let (key, byte) = self.address(thread, buffer, [first, second]);
                let old = self.load(key, byte);
                self.store(key, byte, lanes(operation, [old, values[last], c])?[0]);
                if prefix.is_empty() {
                    return Ok(());
                }
                [old[0]; 4]
            }
            "imul" | "udiv" => {
                let [first, second] = if name == "imul" { ["high", "low"] } else { ["quotient", "remainder"] };
                self.assign(thread, &operands[1], lanes(second, [b, c, c])?);
                lanes(first, [b, c, c])?
            }
            "dp2" | "dp3" | "dp4" => {
                let count = usize::from(name.as_bytes()[2] - b'0');
                [(0..count).map(|at| f32::from_bits(a[at]) * f32::from_bits(b[at])).sum::<f32>().to_bits(); 4]
            }
            _ => lanes(name, [a, b, c])?,
        };
        let saturate = |word| if f32::from_bits(word) > 0.0 { f32::from_bits(word).min(1.0).to_bits() } else { 0 };
        self.assign(thread, &operands[0], if token >> 13 & 1 == 1 { result.map(saturate) } else { result });
        Ok(())
    }
}

fn component(name: &str, a: u32, b: u32, c: u32) -> Option<u32> {
    let ([x, y, z], [i, j]) = ([a, b, c].map(f32::from_bits), [a as i32, b as i32]);
    let (truth, float) = (|it: bool| u32::from(it).wrapping_neg(), f32::to_bits);
    let found = |bits: u32, place: u32| if bits == 0 { u32::MAX } else { place };
    let field = |word: u32| word.unbounded_shl(32u32.saturating_sub((a & 31) + (b & 31)));
    let spare = (32 - (a & 31)).max(b & 31);
    Some(match name {
        "mov" => a,
        "movc" => [c, b][usize::from(a != 0)],
        "add" => float(x + y),
        "mul" => float(x * y),
        "mad" => float(x * y + z),
        "div" => float(x / y),
        "min" => float(x.min(y)),
        "max" => float(x.max(y)),
        "frc" => float(x - x.floor()),
        "sqrt" => float(x.sqrt()),
        "round_ne" => float(x.round_ties_even()),
        "round_ni" => float(x.floor()),
        "round_pi" => float(x.ceil()),
        "round_z" => float(x.trunc()),
        "eq" => truth(x == y),
        "ne" => truth(x != y),
        "lt" => truth(x < y),
        "ge" => truth(x >= y),
        "ftoi" => x as i32 as u32,
        "ftou" => x as u32,
        "itof" => float(i as f32),
        "utof" => float(a as f32),
        "iadd" => a.wrapping_add(b),
        "imad" => a.wrapping_mul(b).wrapping_add(c),
        "high" => ((i64::from(i) * i64::from(j)) >> 32) as u32,
        "low" => a.wrapping_mul(b),
        "quotient" => a.checked_div(b).unwrap_or(u32::MAX),
        "remainder" => a.checked_rem(b).unwrap_or(u32::MAX),
        "ineg" => a.wrapping_neg(),
        "imin" => i.min(j) as u32,
        "imax" => i.max(j) as u32,
        "umin" => a.min(b),
        "umax" => a.max(b),
        "ieq" => truth(a == b),
        "ine" => truth(a != b),
        "ilt" => truth(i < j),
        "ige" => truth(i >= j),
        "ult" => truth(a < b),
        "uge" => truth(a >= b),
        "and" => a & b,
        "or" => a | b,
        "xor" => a ^ b,
        "not" => !a,
        "ishl" => a.wrapping_shl(b),
        "ushr" => a.wrapping_shr(b),
        "ishr" => i.wrapping_shr(b) as u32,
        "ubfe" => field(c).unbounded_shr(spare),
        "countbits" => a.count_ones(),
        "bfrev" => a.reverse_bits(),
        "firstbit_lo" => found(a, a.trailing_zeros()),
        "firstbit_hi" => found(a, a.leading_zeros()),
        "firstbit_shi" => found(a ^ truth(i < 0), (a ^ truth(i < 0)).leading_zeros()),
        _ => return None,
    })
}
