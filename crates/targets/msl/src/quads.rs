//! Derivatives, and the quads of stages that have thread groups.
//!
//! Metal's quad is four threads in a row. In a group of two dimensions, Direct3D's is a square, so there each thread
//! takes the ids of its corner of that square.

use ir::{Entry, Op, Scalar, Stage, SystemValue, Ty, Value};

use crate::Writer;
use crate::needs::Need;
use source::{Expr, Language};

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
        let corner = Expr::atom(format!("{}({index}, {x}, {y})", self.helper("position_in_quads", SQUARE)));
        Some(match system {
            SystemValue::GroupIndex => {
                let at = self.variable("corner", UINT3, Some(&corner));
                (Expr::atom(format!("(({at}.z * {y} + {at}.y) * {x} + {at}.x)")), Ty::UINT)
            }
            SystemValue::GroupThreadId => (corner, UINT3),
            _ => {
                let group = self.need(Need::BuiltIn("threadgroup_position_in_grid"));
                (Expr::atom(format!("({group} * uint3({x}, {y}, {z}) + {corner})")), UINT3)
            }
        })
    }

    /// Elsewhere than in a fragment function, the legaliser has made it a difference between lanes if it could.
    pub(crate) fn derivative(&mut self, value: Value) -> Expr {
        let name = match self.module[value].op {
            _ if self.ports.stage != Some(Stage::Pixel) => return self.lacks("derivatives in this stage"),
            Op::Fwidth => "fwidth",
            Op::Ddx | Op::DdxCoarse | Op::DdxFine => "dfdx",
            _ => "dfdy",
        };
        Expr::call(name, self.operands(self.module.args(value)))
    }
}
