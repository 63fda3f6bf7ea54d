//! Operators, conversions and the intrinsics that work on values alone.

use ir::{Flags, Module, Op, Scalar, Ty, Value, fold};
use source::{Expr, Language, Speller, Values, symbol as operator};

use crate::Writer;

/// When a function of floats is taken from `precise::`, whose results fast math leaves alone.
#[derive(Clone, Copy, PartialEq)]
enum Care {
    /// It has no such form.
    Never,
    IfPrecise,
    /// Direct3D says what it makes of a NaN.
    UnlessFinite,
    /// The fast form gives a NaN for some ordinary operands.
    Always,
}

/// The functions of Metal's library that take an operation's operands.
#[rustfmt::skip]
const LIBRARY: &[(Op, &str, Care)] = {
    use Care::*;
    &[
        (Op::Min, "min", UnlessFinite), (Op::Max, "max", UnlessFinite), (Op::Clamp, "clamp", UnlessFinite),
        (Op::Saturate, "saturate", UnlessFinite), (Op::Tanh, "tanh", Always), (Op::Atan2, "atan2", Always),
        (Op::Rem, "fmod", IfPrecise), (Op::Sqrt, "sqrt", IfPrecise), (Op::Rsqrt, "rsqrt", IfPrecise),
        (Op::Exp, "exp", IfPrecise), (Op::Exp2, "exp2", IfPrecise), (Op::Log, "log", IfPrecise),
        (Op::Log2, "log2", IfPrecise), (Op::Pow, "powr", IfPrecise), (Op::Sin, "sin", IfPrecise),
        (Op::Cos, "cos", IfPrecise), (Op::Tan, "tan", IfPrecise), (Op::Asin, "asin", IfPrecise),
        (Op::Acos, "acos", IfPrecise), (Op::Atan, "atan", IfPrecise), (Op::Sinh, "sinh", IfPrecise),
        (Op::Cosh, "cosh", IfPrecise), (Op::Floor, "floor", IfPrecise), (Op::Ceil, "ceil", IfPrecise),
        (Op::Trunc, "trunc", IfPrecise), (Op::Round, "rint", IfPrecise), (Op::Frac, "fract", IfPrecise),
        (Op::Abs, "abs", Never), (Op::Sign, "sign", Never), (Op::Fma, "fma", Never), (Op::Step, "step", Never),
        (Op::Smoothstep, "smoothstep", Never), (Op::ReverseBits, "reverse_bits", Never), (Op::Any, "any", Never),
        (Op::All, "all", Never), (Op::Dot, "dot", Never), (Op::Cross, "cross", Never), (Op::Length, "length", Never),
        (Op::Distance, "distance", Never), (Op::Normalize, "normalize", Never), (Op::Reflect, "reflect", Never),
        (Op::Refract, "refract", Never), (Op::Determinant, "determinant", Never), (Op::Transpose, "transpose", Never),
    ]
};

/// Whether an instruction's operator needs nothing around it, and gives the type that it takes.
pub fn is_plain_operator(module: &Module, value: Value) -> bool {
    let (inst, scalar) = (&module[value], module.ty(value).component());
    match scalar {
        Scalar::Bool | Scalar::F64 => false,
        _ if scalar.is_float() => !inst.flags.contains(Flags::PRECISE) && inst.op != Op::Rem,
        _ => scalar.bits() > 16 && (!scalar.is_signed() || !wraps(inst.op)),
    }
}

/// Signed overflow is undefined in Metal and wraps in HLSL, so these work on unsigned integers.
fn wraps(op: Op) -> bool {
    matches!(op, Op::Add | Op::Sub | Op::Mul | Op::Shl | Op::Neg)
}

/// The unsigned type in which integers of this type wrap without being promoted to `int`.
fn wrapping(scalar: Scalar) -> Scalar {
    if scalar.bits() == 64 { Scalar::U64 } else { Scalar::U32 }
}

impl Writer<'_> {
    pub(crate) fn operate(&mut self, value: Value) -> Expr {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let (ty, scalar) = (module.ty(args[0]), module.ty(args[0]).component());
        if scalar.is_integer() && wraps(inst.op) {
            let result = self.unsigned_definition(value);
            return self.convert(result, ty.with_component(wrapping(scalar)), scalar);
        }
        let Some(symbol) = operator(inst.op, scalar) else { return self.compute(value) };
        if scalar.is_float() && inst.op == Op::Rem {
            return self.library_call(value);
        } else if inst.flags.contains(Flags::PRECISE) && scalar.is_float() {
            return self.precise_operation(value, symbol);
        }
        let result = match scalar {
            _ if scalar.is_float() => self.arithmetic(args[0], symbol, args[1]),
            Scalar::Bool => Expr::binary(&self.operand(args[0]), symbol, &self.operand(args[1])),
            _ => Expr::binary(&self.operand(args[0]), symbol, &self.scalar_if_splat(args[1])),
        };
        self.narrowed(result, inst.ty)
    }

    /// An operation that wraps, in the unsigned type.
    fn unsigned_definition(&mut self, value: Value) -> Expr {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let (left, scalar) = (self.unsigned(args[0]), inst.ty.component());
        let Some(symbol) = operator(inst.op, scalar) else { return Expr::prefix("-", &left) };
        let right = self.splat(args[1]).unwrap_or(args[1]);
        match module.bits(right).map(|bits| fold::to_integer(scalar, bits)) {
            Some(step @ ..0) if inst.op == Op::Add => {
                Expr::binary(&left, "-", &self.number(wrapping(scalar), -step as u64))
            }
            _ => Expr::binary(&left, symbol, &self.unsigned(right)),
        }
    }

    /// An integer operand, as the unsigned type in which it wraps. Only its own bits count.
    fn unsigned(&mut self, value: Value) -> Expr {
        let (inst, scalar) = (&self.module[value], self.module.ty(value).component());
        if self.unit.tree.is_inline(value) && wraps(inst.op) && scalar.bits() > 16 {
            return self.unsigned_definition(value);
        } else if inst.op == Op::Const && fold::to_integer(scalar, inst.imm) >= 0 {
            return self.number(wrapping(scalar), inst.imm);
        }
        let operand = self.operand(value);
        self.convert(operand, inst.ty, wrapping(scalar))
    }

    /// C++ promotes a short scalar to `int`.
    fn narrowed(&mut self, result: Expr, ty: Ty) -> Expr {
        let is_promoted = ty.is_scalar() && ty.component().is_integer() && ty.component().bits() == 16;
        if is_promoted { Expr::call(&self.ty(ty), [result]) } else { result }
    }

    fn library_call(&mut self, value: Value) -> Expr {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let &(_, name, care) = LIBRARY.iter().find(|it| it.0 == inst.op).expect("the dispatch sends only these here");
        let (is_precise, operands) = (inst.flags.contains(Flags::PRECISE), self.operands(args));
        let takes_care = match care {
            Care::Never => false,
            Care::IfPrecise => is_precise,
            Care::UnlessFinite => is_precise || !self.options.finite_math,
            Care::Always => true,
        };
        match inst.ty.component() {
            Scalar::F32 if takes_care => Expr::call(&format!("precise::{name}"), operands),
            // Halves have one form of each function, which heeds NaNs.
            half @ (Scalar::F16 | Scalar::MinF16) if care == Care::Always => {
                let singles: Vec<Expr> =
                    operands.into_iter().map(|it| self.convert(it, inst.ty, Scalar::F32)).collect();
                let single = Expr::call(&format!("precise::{name}"), singles);
                self.convert(single, inst.ty.with_component(Scalar::F32), half)
            }
            _ => Expr::call(name, operands),
        }
    }

    pub(crate) fn compute(&mut self, value: Value) -> Expr {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let (ty, to, from) = (inst.ty, inst.ty.component(), module.ty(args[0]));
        match inst.op {
            Op::Neg => Expr::prefix("-", &self.operand(args[0])),
            Op::Not if to == Scalar::Bool => self.negated(args[0]),
            Op::Not => {
                let inverted = Expr::prefix("~", &self.operand(args[0]));
                self.narrowed(inverted, ty)
            }
            Op::Select => {
                let [condition, yes, no] = [0, 1, 2].map(|at| self.operand(args[at]));
                if ty.is_scalar() {
                    Expr::choice(&condition, &yes, &no)
                } else {
                    Expr::call("select", [no, yes, condition])
                }
            }
            Op::Convert | Op::Bitcast if from.component().is_signed() && to == wrapping(from.component()) => {
                self.unsigned(args[0])
            }
            Op::Convert => self.operand_as(args[0], to),
            Op::Bitcast if inst.flags.contains(Flags::PRECISE) => self.precise_bits(value),
            Op::Bitcast => {
                let operand = self.operand(args[0]);
                self.bitcast(operand, from, ty)
            }
            // The legaliser has dealt with a zero for `FirstBitLow`, and with a sign for `FirstBitHigh`.
            Op::CountBits => self.count("popcount", args[0]),
            Op::FirstBitLow => self.count("ctz", args[0]),
            Op::FirstBitHigh => {
                let last = self.number(to, (from.component().bits() - 1).into());
                Expr::binary(&last, "-", &self.count("clz", args[0]))
            }
            Op::F16ToF32 => self.through(args[0], [Scalar::U16, Scalar::F16, Scalar::F32]),
            Op::F32ToF16 => self.through(args[0], [Scalar::F16, Scalar::U16, Scalar::U32]),
            Op::MakeDouble => {
                let [low, high] = [0, 1].map(|at| self.operand_as(args[at], Scalar::U64));
                Expr::binary(&low, "|", &Expr::binary(&high, "<<", &Expr::atom("32")))
            }
            Op::DoubleLow => Expr::call(&self.ty(ty), self.operands(args)),
            Op::DoubleHigh => Expr::call(&self.ty(ty), [Expr::binary(&self.operand(args[0]), ">>", &Expr::atom("32"))]),
            _ => self.library_call(value),
        }
    }

    /// Metal gives a count of bits in the operand's own type.
    fn count(&mut self, function: &str, value: Value) -> Expr {
        let count = Expr::call(function, [self.operand(value)]);
        self.convert(count, self.module.ty(value), Scalar::U32)
    }

    /// Converts, reinterprets, and converts again.
    fn through(&mut self, value: Value, [narrow, same_width, wide]: [Scalar; 3]) -> Expr {
        let (narrowed, ty) = (self.operand_as(value, narrow), self.module.ty(value));
        let cast = self.bitcast(narrowed, ty.with_component(narrow), ty.with_component(same_width));
        self.convert(cast, ty.with_component(same_width), wide)
    }

    /// The bits of a `min16float` are those of a float.
    pub(crate) fn bitcast(&mut self, expr: Expr, from: Ty, to: Ty) -> Expr {
        let whole = |ty: Ty| if ty.component() == Scalar::MinF16 { ty.with_component(Scalar::F32) } else { ty };
        let (given, name) = (self.convert(expr, from, whole(from).component()), self.ty(whole(to)));
        let cast = if name == self.ty(whole(from)) { given } else { Expr::call(&format!("as_type<{name}>"), [given]) };
        self.convert(cast, whole(to), to.component())
    }
}
