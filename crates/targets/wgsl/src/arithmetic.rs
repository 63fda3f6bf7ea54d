//! Operators, and the functions that work on values alone.

use ir::{Op, Scalar, Value};
use source::{Expr, Language, Speller, Values, symbol};

use crate::Writer;

/// The functions whose names are not their operations' in lower case.
#[rustfmt::skip]
const RENAMED: [(Op, &str); 7] = [
    (Op::Frac, "fract"), (Op::Rsqrt, "inverseSqrt"), (Op::Lerp, "mix"), (Op::CountBits, "countOneBits"),
    (Op::FirstBitLow, "firstTrailingBit"), (Op::FirstBitHigh, "firstLeadingBit"), (Op::ReverseBits, "reverseBits"),
];

impl Writer<'_> {
    /// WGSL refuses a constant expression whose result is undefined or overflows, so one of them goes through a call.
    fn runtime_operands(&mut self, args: &[Value]) -> Vec<Expr> {
        let (module, mut operands) = (self.unit.module, self.operands(args));
        if args.iter().all(|&arg| self.is_constant_expression(arg)) {
            let ty = self.type_name(module.ty(args[0]));
            let identity = self.declare(format!("identity {ty}"), "at_run_time", |_, name| {
                format!("fn {name}(x: {ty}) -> {ty} {{\n    return x;\n}}\n\n")
            });
            operands[0] = Expr::call(&identity, [&operands[0]]);
        }
        operands
    }

    fn is_constant_expression(&self, value: Value) -> bool {
        let module = self.unit.module;
        let is_part = matches!(module[value].op, Op::Construct | Op::Extract | Op::Shuffle | Op::Convert | Op::Insert)
            && self.unit.tree.is_inline(value);
        module.is_constant(value)
            || module[value].op == Op::Undef
            || is_part && module.args(value).iter().all(|&arg| self.is_constant_expression(arg))
    }

    pub(crate) fn operate(&mut self, value: Value) -> Expr {
        let module = self.unit.module;
        let (inst, args) = (&module[value], module.args(value));
        let (from, is_constant) = (module.ty(args[0]), args.iter().all(|&arg| self.is_constant_expression(arg)));
        self.scalar_type(from.component());
        // Only scalars have the operators that stop early.
        let logic = if from == ir::Ty::BOOL || inst.op == Op::Xor { from.component() } else { Scalar::U32 };
        match (inst.op, symbol(inst.op, logic)) {
            (Op::Select, _) => {
                let operands = vec![self.operand(args[2]), self.operand(args[1]), self.scalar_if_splat(args[0])];
                self.call("select", operands)
            }
            (Op::Not, _) if from.component() == Scalar::Bool => self.negated(args[0]),
            (op, None) => Expr::prefix(if op == Op::Not { "~" } else { "-" }, &self.runtime_operands(args)[0]),
            (Op::Shl | Op::Shr, Some(symbol)) => {
                let left =
                    if is_constant { self.runtime_operands(&args[..1]).remove(0) } else { self.operand(args[0]) };
                Expr::binary(&left, symbol, &self.operand_as(args[1], Scalar::U32))
            }
            (Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Rem, Some(symbol)) if !is_constant => {
                self.arithmetic(args[0], symbol, args[1])
            }
            (_, Some(symbol)) => {
                let operands = self.runtime_operands(args);
                Expr::binary(&operands[0], symbol, &operands[1])
            }
        }
    }

    pub(crate) fn library_call(&mut self, value: Value) -> Expr {
        let module = self.unit.module;
        let (inst, args) = (&module[value], module.args(value));
        let (from, to, mut operands) = (module.ty(args[0]), self.type_name(inst.ty), self.runtime_operands(args));
        match inst.op {
            Op::Bitcast if self.type_name(from) == to => operands.remove(0),
            Op::Bitcast => Expr::call(&format!("bitcast<{to}>"), operands),
            Op::F16ToF32 => Expr::call("unpack2x16float", operands).dot("x"),
            // Its result is indeterminate beyond the largest half. Towards zero, only an infinity gets past that.
            Op::F32ToF16 => {
                Expr::call(&self.declare("half".into(), "pack_half", |_, name| PACK_HALF.replace('$', name)), operands)
            }
            Op::MakeDouble | Op::DoubleLow | Op::DoubleHigh => self.unit.lacks("doubles"),
            op => {
                let name = RENAMED
                    .iter()
                    .find(|it| it.0 == op)
                    .map_or_else(|| format!("{op:?}").to_lowercase(), |it| it.1.into());
                let (call, counts) =
                    (self.call(&name, operands), matches!(op, Op::CountBits | Op::FirstBitLow | Op::FirstBitHigh));
                if counts { self.convert(call, from, inst.ty.component()) } else { call }
            }
        }
    }
}

const PACK_HALF: &str = "\
fn $(x: f32) -> u32 {
    let bits = bitcast<u32>(x);
    let special = ((bits >> 16u) & 0x8000u) | select(0x7c00u, 0x7e00u, (bits << 9u) != 0u);
    return select(pack2x16float(vec2f(clamp(x, -65504.0, 65504.0), 0.0)), special, (bits << 1u) >= 0xff000000u);
}

";
