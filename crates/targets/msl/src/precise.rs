//! Operators that fast math may neither reorder nor fuse.

use ir::{Op, Value};
use source::{Expr, Language, Speller};

use crate::Writer;

/// Before the pragmas, only a call that is not optimised will do. A product or sum is then spelled as a fused
/// operation, which the GPU's own compiler cannot fuse further.
const HELPER: &str = "\
#if __METAL_VERSION__ >= 320
template <typename T>
static $R $($P) {
#pragma METAL fp math_mode(safe)
#pragma METAL fp contract(off)
    return $E;
}
#else
template <typename T>
[[clang::optnone]] static $R $($P) {
    return $F;
}
#endif
";

#[rustfmt::skip]
const FORMS: [(Op, &str, &str); 10] = [
    (Op::Add, "add", "fma(T(1), a, b)"), (Op::Sub, "subtract", "fma(T(-1), b, a)"),
    (Op::Mul, "multiply", "fma(a, b, T(-0.0))"), (Op::Div, "divide", "a / b"),
    (Op::Eq, "equal", "a == b"), (Op::Ne, "unequal", "a != b"), (Op::Lt, "less", "a < b"),
    (Op::Le, "at_most", "a <= b"), (Op::Gt, "greater", "a > b"), (Op::Ge, "at_least", "a >= b"),
];

/// Fast math takes no float for a NaN or an infinity. Its relaxed form is what Direct3D allows.
pub const KEEP_NANS: &str = "\
#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
";

impl Writer<'_> {
    pub(crate) fn precise_operation(&mut self, value: Value, symbol: &str) -> Expr {
        let op = self.module[value].op;
        let &(_, name, unoptimised) = FORMS.iter().find(|it| it.0 == op).expect("floats have no other operator");
        self.precise_call(value, name, "T a, T b", &format!("a {symbol} b"), unoptimised)
    }

    pub(crate) fn precise_bits(&mut self, value: Value) -> Expr {
        self.precise_call(value, "bits", "T a", "as_type<$R>(a)", "as_type<$R>(a)")
    }

    fn precise_call(&mut self, value: Value, name: &str, parameters: &str, exact: &str, unoptimised: &str) -> Expr {
        let ty = self.module.ty(value);
        let returns = if ty.component().is_float() { "T".to_owned() } else { self.ty(ty) };
        let text =
            HELPER.replace("$P", parameters).replace("$E", exact).replace("$F", unoptimised).replace("$R", &returns);
        Expr::call(&self.helper(&format!("precise_{name}"), &text), self.operands(self.module.args(value)))
    }
}
