//! Operators, and the functions that work on values alone.

use ir::{Op, Scalar, Ty, Value};
use source::{Expr, Language, Values, symbol};

use crate::Writer;
use crate::versions::Feature;

#[rustfmt::skip]
const VECTOR_TESTS: [(Op, &str); 7] = [
    (Op::Eq, "equal"), (Op::Ne, "notEqual"), (Op::Xor, "notEqual"), (Op::Lt, "lessThan"), (Op::Le, "lessThanEqual"),
    (Op::Gt, "greaterThan"), (Op::Ge, "greaterThanEqual"),
];

/// The functions whose names are not their operations' in lower case.
#[rustfmt::skip]
const RENAMED: [(Op, &str); 9] = [
    (Op::Round, "roundEven"), (Op::Frac, "fract"), (Op::Rsqrt, "inversesqrt"), (Op::Atan2, "atan"), (Op::Lerp, "mix"),
    (Op::CountBits, "bitCount"), (Op::FirstBitLow, "findLSB"), (Op::FirstBitHigh, "findMSB"), (Op::ReverseBits, "bitfieldReverse"),
];

impl Writer<'_> {
    pub(crate) fn operate(&mut self, value: Value) -> Expr {
        let module = self.unit.module;
        let (inst, args) = (&module[value], module.args(value));
        let (from, gives_bools) = (module.ty(args[0]).component(), inst.ty.component() == Scalar::Bool);
        if !gives_bools && matches!(inst.op, Op::And | Op::Or | Op::Xor | Op::Not | Op::Shl | Op::Shr) {
            self.require(Feature::Integers);
        }
        match (inst.op, symbol(inst.op, from)) {
            (Op::Select, _) => self.select(inst.ty, args),
            (Op::Not, _) if gives_bools && inst.ty.is_vector() => Expr::call("not", self.operands(args)),
            (Op::Not, _) if gives_bools => self.negated(args[0]),
            (op, None) => Expr::prefix(if op == Op::Not { "~" } else { "-" }, &self.operand(args[0])),
            (op, _)
                if gives_bools
                    && inst.ty.is_vector()
                    && let Some(test) = VECTOR_TESTS.iter().find(|it| it.0 == op) =>
            {
                Expr::call(test.1, self.operands(args))
            }
            (Op::Shl | Op::Shr, Some(symbol)) => {
                let count = self.splat(args[1]).unwrap_or(args[1]);
                let (ty, count) = (module.ty(count), self.operand(count));
                // Mesa refuses a count of 64 bits.
                let count = if ty.component().bits() == 64 { self.convert(count, ty, Scalar::U32) } else { count };
                Expr::binary(&self.operand(args[0]), symbol, &count)
            }
            (_, Some(symbol)) => self.arithmetic(args[0], symbol, args[1]),
        }
    }

    fn select(&mut self, ty: Ty, args: &[Value]) -> Expr {
        let condition = match self.splat(args[0]) {
            Some(one) => self.operand(one),
            None if !ty.is_vector() => self.operand(args[0]),
            None if self.unit.module.splat_of(args[0]).is_some() => self.operand(args[0]).dot("x"),
            None => return Expr::call("mix", self.operands(&[args[2], args[1], args[0]])),
        };
        Expr::choice(&condition, &self.operand(args[1]), &self.operand(args[2]))
    }

    pub(crate) fn library_call(&mut self, value: Value) -> Expr {
        let module = self.unit.module;
        let (inst, args) = (&module[value], module.args(value));
        let (from, mut operands) = (module.ty(args[0]), self.operands(args));
        let (one, feature) = match inst.op {
            Op::Bitcast => return self.bitcast(operands.remove(0), from, inst.ty.component()),
            Op::F16ToF32 => (format!("unpackHalf2x16({}).x", operands[0]), Feature::HalfPacking),
            Op::F32ToF16 => (format!("packHalf2x16(vec2({}, 0.0))", operands[0]), Feature::HalfPacking),
            Op::MakeDouble => (format!("packDouble2x32(uvec2({}, {}))", operands[0], operands[1]), Feature::Doubles),
            Op::DoubleLow => (format!("unpackDouble2x32({}).x", operands[0]), Feature::Doubles),
            Op::DoubleHigh => (format!("unpackDouble2x32({}).y", operands[0]), Feature::Doubles),
            op => {
                let name = RENAMED
                    .iter()
                    .find(|it| it.0 == op)
                    .map_or_else(|| format!("{op:?}").to_lowercase(), |it| it.1.into());
                if matches!(op, Op::IsNan | Op::IsInf) {
                    self.require(Feature::Integers);
                }
                let call = Expr::call(&name, operands);
                return match op {
                    Op::CountBits => self.convert(call, from.with_component(Scalar::I32), inst.ty.component()),
                    Op::FirstBitLow | Op::FirstBitHigh => self.bit_number(call, inst.ty),
                    _ => call,
                };
            }
        };
        self.require(feature);
        Expr::atom(one)
    }

    /// `findMSB` and `findLSB` give a `lowp int`, whose -1 would have only its low bits set as a `uint`.
    fn bit_number(&mut self, found: Expr, ty: Ty) -> Expr {
        let [given, wanted] = [ty.with_component(Scalar::I32), ty].map(|it| self.type_name(it));
        let name = format!("widen_{wanted}");
        let name = self.declare(name.clone(), &name, |_, name| {
            format!("{wanted} {name}({given} x) {{\n    return {wanted}(x);\n}}\n\n")
        });
        Expr::call(&name, [found])
    }

    fn bitcast(&mut self, expr: Expr, from: Ty, to: Scalar) -> Expr {
        let name = match (self.scalar_names(from.component()).0, self.scalar_names(to).0) {
            ("float", "int") => "floatBitsToInt",
            ("float", "uint") => "floatBitsToUint",
            ("int", "float") => "intBitsToFloat",
            ("uint", "float") => "uintBitsToFloat",
            ("double", "int64_t") => "doubleBitsToInt64",
            ("double", "uint64_t") => "doubleBitsToUint64",
            ("int64_t", "double") => "int64BitsToDouble",
            ("uint64_t", "double") => "uint64BitsToDouble",
            _ => return self.convert(expr, from, to),
        };
        self.require(Feature::BitCasts);
        Expr::call(name, [expr])
    }
}
