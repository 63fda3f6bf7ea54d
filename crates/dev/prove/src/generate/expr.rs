//! Expressions.

use super::types::{Base, Number, Ty};
use super::{Generator, Variable};

pub const UINT: Number = Number::vector(Base::Uint, 1);
pub const BOOL: Number = Number::vector(Base::Bool, 1);

/// For each base, expressions of it. `$` is another of the same type, and `%` and a letter is one of the same shape:
/// of floats, ints, uints or bools. Those after `""` take only scalars and vectors.
#[rustfmt::skip]
const FORMS: [&[&str]; 4] = [
    &["tame($ + $)", "tame($ - $)", "tame($ * $)", "(-$)", "min($, $)", "max($, $)", "abs($)", "floor($ * 0.25)", "ceil($ * 0.5)", "trunc($ * 0.25)",
      "tame(mad($, $, $))", "clamp($, -4, 9)", "saturate($)", "step($, $)", "(frac($ * 0.25) * 4)", "tame(lerp($, $, $))", "", "select(%b, $, $)"],
    &["(($ + $) %% 1021)", "(($ - $) %% 1021)", "($ * $ %% 1021)", "($ / ($ | 1))", "($ %% ($ | 1))", "(-$)", "($ >> ($ & 3))", "(($ ^ $) / 2)", "min($, $)",
      "max($, $)", "abs($)", "sign(%f)", "(~$ / 2)", "", "select(%b, $, $)"],
    &["($ + $)", "($ - $)", "($ * $)", "($ / ($ | 1))", "($ %% ($ | 1))", "($ / 4)", "($ & $)", "($ | $)", "($ ^ $)", "(~$)", "($ << $)", "($ >> $)", "min($, $)",
      "max($, $)", "mad($, $, $)", "asuint(%i)", "", "countbits($)", "reversebits($)", "firstbithigh($)", "firstbitlow($)", "select(%b, $, $)"],
    &["(%f < %f)", "(%f >= %f)", "(%i <= %i)", "(%i > %i)", "(%u < %u)", "(%u != %u)", "(%i == %i)", "(!$)", "($ != $)", "", "and($, $)", "or($, $)"],
];

/// Keeps a converted value within its type's bounds.
pub fn convert(text: &str, from: Number, to: Number) -> String {
    match (from.base, to.base) {
        _ if from == to => text.to_owned(),
        (Base::Uint, Base::Float | Base::Int) => format!("(({to})({text} & 31))"),
        (Base::Int, Base::Float) => format!("tame(({to}){text})"),
        (Base::Float, Base::Uint) => format!("(({to})({}){text})", to.with(Base::Int)),
        _ => format!("(({to}){text})"),
    }
}

impl Generator {
    /// An index that is inside `len` elements.
    fn index(&mut self, len: u32) -> String {
        let counters: Vec<_> = self
            .variables
            .iter()
            .filter(|it| !it.is_writable && it.ty == Ty::Number(UINT))
            .map(|it| it.name.clone())
            .collect();
        if self.chance(60) {
            self.random.u32(..len).to_string()
        } else {
            format!("({} + {}) % {len}", self.one_of(&counters), self.random.u32(..3))
        }
    }

    /// A random part of a variable that is a number.
    pub fn part(&mut self, variable: &Variable) -> (String, Number) {
        let (mut text, mut ty) = (variable.name.clone(), variable.ty.clone());
        let mut number = loop {
            (text, ty) = match ty {
                Ty::Number(number) => break number,
                Ty::Array(element, len) => (format!("{text}[{}]", self.index(len)), *element),
                Ty::Struct(index) => {
                    let field = self.random.usize(..self.structs[index].len());
                    (format!("{text}.m{field}"), self.structs[index][field].clone())
                }
            };
        };
        if number.rows > 0 && self.chance(15) {
            return (
                format!("{text}._m1{}_m0{}", self.random.u32(..number.columns), self.random.u32(..number.columns)),
                Number::vector(number.base, 2),
            );
        }
        if number.rows > 0 && self.chance(50) {
            (text, number.rows) = (format!("{text}[{}]", self.index(number.rows)), 0);
        }
        if number.rows == 0 && number.columns > 1 && self.chance(50) {
            let mut letters = b"xyzw"[..number.columns as usize].to_vec();
            self.random.shuffle(&mut letters);
            let count = self.random.u32(1..=number.columns);
            text += &if count == 1 {
                format!("[{}]", self.index(number.columns))
            } else {
                format!(".{}", String::from_utf8_lossy(&letters[..count as usize]))
            };
            number.columns = count;
        }
        (text, number)
    }

    fn literal(&mut self, base: Base) -> String {
        match base {
            Base::Float => format!("({}.0f)", self.random.i32(-9..10)),
            Base::Int => format!("((int){})", self.random.i32(-9..10)),
            Base::Uint => format!("{}u", self.one_of(&[0, 1, 2, 3, 7, 31, 32, 255, 0x8000_0000, u32::MAX])),
            Base::Bool => self.random.bool().to_string(),
        }
    }

    fn read(&mut self, ty: Number) -> String {
        for _ in 0..if self.depth == 0 { 0 } else { 6 } {
            // Later variables are likelier, so that results build on each other.
            let index = self.random.usize(..self.variables.len()).max(self.random.usize(..self.variables.len()));
            let variable = self.variables[index].clone();
            let (text, from) = self.part(&variable);
            let fits = from.count() == 1
                || from.columns >= ty.columns && from.rows >= ty.rows && (from.rows == 0) == (ty.rows == 0);
            if fits || from.count() == ty.count() && (from.rows == 0) != (ty.rows == 0) {
                return convert(
                    &if variable.is_wild && from.base == Base::Int { format!("({text} % 1021)") } else { text },
                    from,
                    ty,
                );
            }
        }
        format!("{ty}({})", (0..ty.count()).map(|_| self.literal(ty.base)).collect::<Vec<_>>().join(", "))
    }

    pub fn expr(&mut self, ty: Number, depth: u32) -> String {
        let Some(below) = depth.checked_sub(1) else {
            return if self.chance(20) { format!("(({ty}){})", self.literal(ty.base)) } else { self.read(ty) };
        };
        let (inner, is_float) = (self.random.u32(2..=3), ty.base == Base::Float);
        match self.random.u32(..20) {
            0..3 => self.read(ty),
            3 => format!("({} ? {} : {})", self.expr(BOOL, below), self.expr(ty, below), self.expr(ty, below)),
            4 => format!("pick<{ty}>({}, {}, {})", self.expr(BOOL, below), self.expr(ty, below), self.expr(ty, 0)),
            5 | 6 => {
                let from = ty.with(self.number().base);
                convert(&self.expr(from, below), from, ty)
            }
            7 if ty.rows > 0 => {
                format!("transpose({})", self.expr(Number { rows: ty.columns, columns: ty.rows, ..ty }, below))
            }
            7 | 8 if ty.columns > 1 => {
                let pieces = if ty.rows > 0 { vec![ty.columns; ty.rows as usize] } else { vec![1, ty.columns - 1] };
                format!(
                    "{ty}({})",
                    pieces
                        .into_iter()
                        .map(|len| self.expr(Number::vector(ty.base, len), below))
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            }
            9 | 10 if is_float => {
                let (row, matrix) = (Number { columns: inner, ..ty }, Number { rows: inner, ..ty });
                let (left, right) = match ty.count() {
                    1 => (row, row),
                    _ if ty.rows == 0 && self.chance(50) => (Number { rows: ty.columns, ..row }, row),
                    _ => (row, matrix),
                };
                format!("tame(mul({}, {}))", self.expr(left, below), self.expr(right, below))
            }
            9 if ty == BOOL => {
                format!("({} {} {})", self.expr(ty, below), self.one_of(&["&&", "||"]), self.expr(ty, below))
            }
            10 if ty == BOOL => {
                format!("{}({})", self.one_of(&["any", "all"]), self.expr(Number::vector(Base::Bool, inner), below))
            }
            11 | 12 if let Some(call) = self.pure_call(ty) => call,
            _ => self.form(ty, below),
        }
    }

    fn form(&mut self, ty: Number, depth: u32) -> String {
        let forms: Vec<_> = FORMS[ty.base as usize]
            .iter()
            .take_while(|it| !it.is_empty() || ty.rows == 0)
            .filter(|it| !it.is_empty())
            .collect();
        let (mut letters, mut text) = (self.one_of(&forms).chars(), String::new());
        while let Some(letter) = letters.next() {
            text += &match letter {
                '$' => self.expr(ty, depth),
                '%' if let Some(base) = letters.next().and_then(|it| "fiub".find(it)) => {
                    self.expr(ty.with([Base::Float, Base::Int, Base::Uint, Base::Bool][base]), depth)
                }
                other => other.into(),
            };
        }
        text
    }

    fn pure_call(&mut self, ty: Number) -> Option<String> {
        let index = self.random.choice(0..self.functions.len()).filter(|&index| self.functions[index].is_pure)?;
        let function = self.functions[index].clone();
        let args: Vec<_> = function.params.iter().map(|it| self.value(&it.1, 0)).collect::<Option<_>>()?;
        let (text, from) = self.part(&Variable {
            name: format!("f{index}({})", args.join(", ")),
            ty: function.returns,
            is_writable: false,
            is_wild: false,
        });
        Some(convert(&format!("(({}){text})", Number::vector(from.base, 1)), Number::vector(from.base, 1), ty))
    }

    /// An expression of any type, if there is one.
    pub fn value(&mut self, ty: &Ty, depth: u32) -> Option<String> {
        let whole: Vec<_> =
            self.variables.iter().filter(|it| it.ty == *ty && !it.is_wild).map(|it| it.name.clone()).collect();
        match ty {
            Ty::Number(number) => Some(self.expr(*number, depth)),
            Ty::Struct(index) if whole.is_empty() || self.chance(20) => {
                Some(format!("((S{index})({} & 3))", self.expr(UINT, 0)))
            }
            _ => self.random.choice(whole),
        }
    }

    pub fn initializer(&mut self, ty: &Ty, depth: u32) -> String {
        let parts = match ty {
            Ty::Number(number) => return self.expr(*number, depth),
            _ if self.chance(50)
                && let Some(value) = self.value(ty, depth) =>
            {
                return value;
            }
            Ty::Struct(index) => self.structs[*index].clone(),
            Ty::Array(element, len) => vec![(**element).clone(); *len as usize],
        };
        format!("{{ {} }}", parts.iter().map(|part| self.initializer(part, 0)).collect::<Vec<_>>().join(", "))
    }
}
