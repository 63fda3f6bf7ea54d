//! Derivatives, and the quads of stages that have thread groups.
//!
//! Metal's quad is four threads in a row. In a group of two dimensions, Direct3D's is a square, so there each thread
//! takes the ids of its corner of that square.

use ir::{Entry, Op, Scalar, Stage, SystemValue, Ty};

use crate::Writer;
use crate::expr::Expr;
use crate::needs::Need;

const SQUARE: &str = "\
static uint3 $(uint index, uint width, uint height) {
    uint quad = index / 4;
    return uint3(quad % (width / 2) * 2 + index % 2, quad / (width / 2) % (height / 2) * 2 + index / 2 % 2, index / (width * height));
}
";

const UINT3: Ty = Ty::vector(Scalar::U32, 3);

impl Writer<'_> {
    /// The value and type of a thread's id, if it is not Metal's.
    pub(crate) fn thread_id(&mut self, entry: &Entry, system: SystemValue) -> Option<(Expr, Ty)> {
        let [x, y, z] = entry.modes.threads;
        let is_id =
            matches!(system, SystemValue::GroupThreadId | SystemValue::GroupIndex | SystemValue::DispatchThreadId);
        if !is_id || !self.survey.has_quads || x % 2 != 0 || y % 2 != 0 {
            return None;
        }
        if entry.modes.thread_constants != [None; 3] {
            self.fail(base::Code::NotImplemented, format_args!("quads in a specialized group are not implemented"));
        }
        let index = self.need(Need::BuiltIn("thread_index_in_threadgroup"));
        let corner = Expr::postfix(format!("{}({index}, {x}, {y})", self.helper("position_in_quads", SQUARE)));
        Some(match system {
            SystemValue::GroupIndex => {
                let at = self.variable("corner", UINT3, Some(&corner));
                (Expr::postfix(format!("(({at}.z * {y} + {at}.y) * {x} + {at}.x)")), Ty::UINT)
            }
            SystemValue::GroupThreadId => (corner, UINT3),
            _ => {
                let group = self.need(Need::BuiltIn("threadgroup_position_in_grid"));
                (Expr::postfix(format!("({group} * uint3({x}, {y}, {z}) + {corner})")), UINT3)
            }
        })
    }

    pub(crate) fn derivative(&mut self, op: Op, value: Expr, ty: Ty) -> Expr {
        let is_across = matches!(op, Op::Ddx | Op::DdxCoarse | Op::DdxFine);
        match self.ports.stage {
            Some(Stage::Pixel) if op == Op::Fwidth => return Expr::call("fwidth", [value]),
            Some(Stage::Pixel) => return Expr::call(if is_across { "dfdx" } else { "dfdy" }, [value]),
            Some(stage) if stage.has_thread_groups() => {}
            _ => return self.lacks("derivatives in this stage"),
        }
        let value = self.simplified(value, ty);
        if op == Op::Fwidth {
            let [across, down] =
                [Op::Ddx, Op::Ddy].map(|op| Expr::call("abs", [self.derivative(op, value.clone(), ty)]));
            return Expr::binary(&across, "+", &down);
        }
        let step = if is_across { 1 } else { 2 };
        let lanes = match op {
            Op::DdxFine | Op::DdyFine => {
                let thread = self.need(Need::BuiltIn("thread_index_in_threadgroup"));
                [format!("{thread} & 3 | {step}"), format!("{thread} & {}", 3 - step)]
            }
            _ => [step.to_string(), "0".to_owned()],
        };
        let [far, near] = lanes.map(|lane| Expr::postfix(format!("quad_shuffle({value}, ushort({lane}))")));
        Expr::binary(&far, "-", &near)
    }
}
