//! A function's body in LLVM's text form.

use std::fmt::Write;

use super::{Printer, Value};
use crate::codes::{block, code};
use crate::records::{Block, Record, unrotated};

const INTEGER_OPS: [&str; 13] =
    ["add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor"];
const FLOAT_OPS: [&str; 7] = ["fadd", "fsub", "fmul", "", "fdiv", "", "frem"];
const CASTS: [&str; 13] = [
    "trunc",
    "zext",
    "sext",
    "fptoui",
    "fptosi",
    "uitofp",
    "sitofp",
    "fptrunc",
    "fpext",
    "ptrtoint",
    "inttoptr",
    "bitcast",
    "addrspacecast",
];
const FLOAT_TESTS: [&str; 16] =
    ["false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true"];
const INTEGER_TESTS: [&str; 10] = ["eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"];
const ATOMICS: [&str; 11] = ["xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin"];

/// The fields of one instruction, and what they refer to.
struct Operands<'a> {
    printer: &'a mut Printer,
    fields: std::slice::Iter<'a, u64>,
    /// The number of the value that it defines.
    here: u64,
    labels: &'a [u64],
}

impl Printer {
    pub fn function(&mut self, body: &Block, parameters: &[usize]) -> Option<()> {
        let outer = self.values.len();
        self.values.extend(parameters.iter().enumerate().map(|(at, &ty)| Value { ty, text: format!("%{at}") }));
        self.read_constants(body)?;
        let is_instruction =
            |it: &&Record| !matches!(it.code, code::BLOCK_COUNT | code::LOCATION | code::SAME_LOCATION);
        let (first, mut labels, mut text) = (self.values.len() as u64, Vec::new(), String::new());
        // The first time round finds the names of later values and blocks.
        for _ in 0..2 {
            let known = std::mem::take(&mut labels);
            let (mut here, mut name, mut is_open) = (first, parameters.len() as u64, false);
            let mut attachments = body.records_in(block::ATTACHMENTS).filter(|it| it.fields.len() % 2 == 1).peekable();
            text.clear();
            for (record, position) in body.records.iter().filter(is_instruction).zip(0..) {
                if !is_open {
                    _ = (!labels.is_empty()).then(|| writeln!(text, "\n; <label>:{name}"));
                    labels.push(name);
                    name += 1;
                }
                let mut operands = Operands { printer: self, fields: record.fields.iter(), here, labels: &known };
                let (line, ty) = operands.instruction(record.code)?;
                text += "  ";
                if let Some(ty) = ty.filter(|&ty| self.types.get(ty).is_some_and(|it| it.code != code::TYPE_VOID)) {
                    self.values.extend(known.is_empty().then(|| Value { ty, text: format!("%{name}") }));
                    _ = write!(text, "%{name} = ");
                    (here, name) = (here + 1, name + 1);
                }
                let (line, comment) = line.split_at(line.find("  ; ").unwrap_or(line.len()));
                text += line;
                let own = std::iter::from_fn(|| attachments.next_if(|it| it.fields[0] == position));
                for pair in own.flat_map(|it| it.fields[1..].chunks(2)) {
                    let node = self.metadata.get(pair[1] as usize).map_or("!{}", |it| it);
                    _ = write!(text, ", !{} {node}", self.kinds.get(&pair[0])?);
                }
                _ = writeln!(text, "{comment}");
                is_open = !matches!(record.code, code::RETURN | code::BRANCH | code::SWITCH | code::UNREACHABLE);
            }
        }
        _ = write!(self.out, " {{\n{text}}}");
        self.values.truncate(outer);
        Some(())
    }
}

impl Operands<'_> {
    fn number(&mut self) -> Option<u64> {
        self.fields.next().copied()
    }

    fn pick(&mut self, names: &[&'static str]) -> Option<&'static str> {
        names.get(self.number()? as usize).copied()
    }

    fn ty(&mut self) -> Option<(usize, String)> {
        let ty = self.number()? as usize;
        Some((ty, self.printer.types.get(ty)?.text.clone()))
    }

    fn text_of(&self, id: u64) -> String {
        self.printer.values.get(id as usize).map_or(String::new(), |value| value.text.clone())
    }

    fn bare(&mut self) -> Option<String> {
        let id = (self.here as u32).wrapping_sub(self.number()? as u32);
        Some(self.text_of(id.into()))
    }

    /// An operand with its type, which is stored only for a later value.
    fn typed(&mut self) -> Option<(usize, String)> {
        let id = u64::from((self.here as u32).wrapping_sub(self.number()? as u32));
        let ty = if id < self.here { self.printer.values.get(id as usize)?.ty } else { self.ty()?.0 };
        Some((ty, format!("{} {}", self.printer.types[ty].text, self.text_of(id))))
    }

    /// An operand whose type is known from the others.
    fn with_type(&mut self, ty: usize) -> Option<String> {
        let text = self.bare()?;
        Some(format!("{} {text}", self.printer.types.get(ty)?.text))
    }

    fn label(&mut self) -> Option<String> {
        let block = self.number()? as usize;
        Some(format!("%{}", self.labels.get(block).unwrap_or(&0)))
    }

    fn alignment(&mut self) -> Option<u64> {
        Some(1 << (self.number()? & 31) >> 1)
    }

    fn part(&self, ty: usize, index: usize) -> Option<usize> {
        let ty = &self.printer.types[ty];
        let is_struct = matches!(ty.code, code::TYPE_NAMED_STRUCT | code::TYPE_LITERAL_STRUCT);
        ty.parts.get(if is_struct { index } else { 0 }).copied()
    }

    fn is_float(&self, ty: usize) -> bool {
        match self.printer.types[ty].code {
            code::TYPE_VECTOR => self.part(ty, 0).is_some_and(|lane| self.is_float(lane)),
            code => matches!(code, code::TYPE_HALF | code::TYPE_FLOAT | code::TYPE_DOUBLE),
        }
    }

    /// A scalar type, or a vector of it if `shape` is a vector.
    fn like(&mut self, scalar: usize, shape: usize) -> usize {
        let (types, len) = (&self.printer.types, self.printer.types[shape].number);
        if types[shape].code != code::TYPE_VECTOR {
            return scalar;
        }
        let text = format!("<{len} x {}>", types[scalar].text);
        let known = types.iter().position(|ty| ty.text == text);
        known.unwrap_or_else(|| self.printer.add_type(text, code::TYPE_VECTOR, vec![scalar], len))
    }

    fn fast(&mut self, ty: usize) -> &'static str {
        if self.number().is_some_and(|flags| flags & 1 != 0) && self.is_float(ty) { " fast" } else { "" }
    }

    fn boolean(&mut self) -> usize {
        let known = self.printer.types.iter().position(|ty| ty.text == "i1");
        known.unwrap_or_else(|| self.printer.add_type("i1".into(), code::TYPE_INTEGER, vec![], 1))
    }

    /// Its text, and the type of its result.
    fn instruction(&mut self, code: u32) -> Option<(String, Option<usize>)> {
        let (text, ty) = match code {
            code::BINARY => {
                let ((ty, a), b) = (self.typed()?, self.bare()?);
                let name = self.pick(if self.is_float(ty) { &FLOAT_OPS } else { &INTEGER_OPS })?;
                (format!("{name}{} {a}, {b}", self.fast(ty)), ty)
            }
            code::COMPARE => {
                let ((ty, a), b, test) = (self.typed()?, self.bare()?, self.number()? as usize);
                let (name, test) =
                    if test < 32 { ("fcmp", FLOAT_TESTS.get(test)?) } else { ("icmp", INTEGER_TESTS.get(test - 32)?) };
                let boolean = self.boolean();
                (format!("{name}{} {test} {a}, {b}", self.fast(ty)), self.like(boolean, ty))
            }
            code::CAST => {
                let ((_, value), (ty, to)) = (self.typed()?, self.ty()?);
                (format!("{} {value} to {to}", self.pick(&CASTS)?), ty)
            }
            code::SELECT => {
                let (ty, yes) = self.typed()?;
                let no = self.with_type(ty)?;
                (format!("select {}, {yes}, {no}", self.typed()?.1), ty)
            }
            code::EXTRACT_VALUE => {
                let ((ty, value), index) = (self.typed()?, self.number()?);
                (format!("extractvalue {value}, {index}"), self.part(ty, index as usize)?)
            }
            code::EXTRACT_ELEMENT => {
                let (ty, vector) = self.typed()?;
                (format!("extractelement {vector}, {}", self.typed()?.1), self.part(ty, 0)?)
            }
            code::INSERT_ELEMENT => {
                let (ty, vector) = self.typed()?;
                (format!("insertelement {vector}, {}, {}", self.with_type(self.part(ty, 0)?)?, self.typed()?.1), ty)
            }
            code::SHUFFLE => {
                let (ty, first) = self.typed()?;
                let (second, (shape, mask)) = (self.with_type(ty)?, self.typed()?);
                (format!("shufflevector {first}, {second}, {mask}"), self.like(self.part(ty, 0)?, shape))
            }
            code::ALLOCA => {
                let (ty, text) = self.ty()?;
                self.fields.nth(1);
                (format!("alloca {text}, align {}", self.alignment()?), self.printer.pointer(ty, 0)?)
            }
            code::ELEMENT => self.element()?,
            code::LOAD => {
                let ((_, pointer), (ty, text)) = (self.typed()?, self.ty()?);
                (format!("load {text}, {pointer}, align {}", self.alignment()?), ty)
            }
            code::ATOMIC => {
                let (ty, pointer) = self.typed()?;
                let value = self.with_type(self.part(ty, 0)?)?;
                (format!("atomicrmw {} {pointer}, {value} seq_cst", self.pick(&ATOMICS)?), self.part(ty, 0)?)
            }
            code::COMPARE_EXCHANGE => {
                let ((_, pointer), (ty, expected), flag) = (self.typed()?, self.typed()?, self.boolean());
                let pair = format!("{{ {}, i1 }}", self.printer.types[ty].text);
                let pair = self.printer.add_type(pair, code::TYPE_LITERAL_STRUCT, vec![ty, flag], 0);
                (format!("cmpxchg {pointer}, {expected}, {} seq_cst seq_cst", self.with_type(ty)?), pair)
            }
            code::PHI => {
                let ((ty, text), mut pairs) = (self.ty()?, Vec::new());
                while let Some(distance) = self.number() {
                    let value = self.text_of(self.here.wrapping_sub(unrotated(distance) as u64));
                    pairs.push(format!("[ {value}, {} ]", self.label()?));
                }
                (format!("phi {text} {}", pairs.join(", ")), ty)
            }
            code::CALL => self.call()?,
            _ => return Some((self.statement(code)?, None)),
        };
        Some((text, Some(ty)))
    }

    fn statement(&mut self, code: u32) -> Option<String> {
        Some(match code {
            code::STORE => {
                let pointer = self.typed()?.1;
                format!("store {}, {pointer}, align {}", self.typed()?.1, self.alignment()?)
            }
            code::BRANCH if self.fields.len() == 1 => format!("br label {}", self.label()?),
            code::BRANCH => {
                let (yes, no) = (self.label()?, self.label()?);
                format!("br i1 {}, label {yes}, label {no}", self.bare()?)
            }
            code::SWITCH => {
                let ty = self.ty()?.0;
                let mut text = format!("switch {}, label {} [\n", self.with_type(ty)?, self.label()?);
                while let Some(case) = self.number() {
                    _ = writeln!(text, "    {}, label {}", self.printer.typed(case)?, self.label()?);
                }
                text + "  ]"
            }
            code::RETURN if self.fields.len() == 0 => "ret void".into(),
            code::RETURN => format!("ret {}", self.typed()?.1),
            code::UNREACHABLE => "unreachable".into(),
            _ => return None,
        })
    }

    fn element(&mut self) -> Option<(String, usize)> {
        let (word, (mut ty, base), (pointer, first)) = (self.pick(&["", " inbounds"])?, self.ty()?, self.typed()?);
        let mut text = format!("getelementptr{word} {base}, {first}, {}", self.typed()?.1);
        while let Some((_, index)) = self.typed() {
            ty = self.part(ty, index.rsplit(' ').next()?.parse().unwrap_or(0))?;
            _ = write!(text, ", {index}");
        }
        Some((text, self.printer.pointer(ty, self.printer.types[pointer].number)?))
    }

    fn call(&mut self) -> Option<(String, usize)> {
        self.fields.nth(1);
        let (ty, callee) = (self.ty()?.0, self.bare()?);
        let parts = self.printer.types[ty].parts.clone();
        let args: Vec<String> = parts.iter().skip(1).map(|&ty| self.with_type(ty)).collect::<Option<_>>()?;
        let number =
            args.first().filter(|_| callee.starts_with("@dx.op.")).and_then(|it| it.strip_prefix("i32 ")?.parse().ok());
        let comment = number.and_then(self.printer.operation?).map_or(String::new(), |name| format!("  ; {name}"));
        let result = *parts.first()?;
        Some((format!("call {} {callee}({}){comment}", self.printer.types[result].text, args.join(", ")), result))
    }
}
