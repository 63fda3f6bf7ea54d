//! What to call a variable: as the source did, or after what it is made from.

use ir::{Op, Value};

use super::Builder;
use crate::hints::place_name;
use crate::placement::choice_operands;

const ANONYMOUS: &str = "t";
/// Operations looked through.
const DEPTH: u32 = 3;

impl Builder<'_> {
    pub(super) fn wish(&self, value: Value) -> String {
        self.wish_among([value])
    }

    /// For values that meet in one variable.
    pub(super) fn wish_among(&self, values: impl IntoIterator<Item = Value>) -> String {
        let values: Vec<Value> = values.into_iter().collect();
        let given = values.iter().find_map(|&value| self.given_name(value)).map(str::to_owned);
        given.or_else(|| values.iter().find_map(|&value| self.derived_name(value, DEPTH))).unwrap_or(ANONYMOUS.into())
    }

    fn given_name(&self, value: Value) -> Option<&str> {
        let held = || self.home(value).map(|it| self.wishes[&it].as_str()).filter(|&name| name != ANONYMOUS);
        let chosen = || self.given_name(choice_operands(self.module, *self.tree.placements.choices.get(&value)?)[1]);
        self.hints.name(self.module, value).or_else(held).or_else(chosen)
    }

    fn derived_name(&self, value: Value, depth: u32) -> Option<String> {
        let (module, depth) = (self.module, depth.checked_sub(1)?);
        let (inst, args) = (&module[value], module.args(value));
        let of =
            |operand: Value| self.given_name(operand).map(str::to_owned).or_else(|| self.derived_name(operand, depth));
        if let Some(&branch) = self.tree.placements.choices.get(&value) {
            return choice_operands(module, branch)[1..].iter().find_map(|&arm| of(arm));
        }
        match inst.op {
            Op::Var => place_name(module, value).map(str::to_owned),
            Op::RayQuery => Some("query".into()),
            Op::Load | Op::RawLoad | Op::Atomic => place_name(module, args[0]).map(|name| format!("{name}_value")),
            Op::Sample | Op::SampleAt | Op::Gather | Op::TexelLoad => {
                place_name(module, args[0]).map(|it| format!("{it}_texel"))
            }
            Op::Size => place_name(module, args[0]).map(|name| format!("{name}_extent")),
            Op::Increment | Op::Decrement => place_name(module, args[0]).map(|name| format!("{name}_index")),
            Op::Call => {
                // The legaliser's own functions, which have no location, read a resource, or convert what was read.
                let callee = &module.functions[module.callee(value)];
                let origin = match (module.lists[callee.body].first(), args) {
                    (Some(&first), _) if !module[first].span.is_none() => None,
                    (Some(&first), _) if module[first].op == Op::Handle => {
                        place_name(module, first).map(|name| format!("{name}_value"))
                    }
                    (_, &[stored]) if !module.ty(stored).is_numeric() => of(stored),
                    _ => None,
                };
                origin.or_else(|| Some(format!("{}_result", callee.name)))
            }
            Op::Lt if module[args[1]].op == Op::Size => {
                place_name(module, module.args(args[1])[0]).map(|it| format!("is_in_{it}"))
            }
            Op::Extract if let Some(definition) = module.types.as_struct(module.ty(args[0])) => {
                Some(definition.fields[inst.imm as usize].name.clone())
            }
            Op::Select => args[1..].iter().find_map(|&arm| of(arm)),
            // These give much the same thing in another form.
            Op::Extract | Op::Shuffle | Op::Insert | Op::InsertAt | Op::Construct | Op::Convert | Op::Bitcast => {
                of(args[0])
            }
            Op::NonUniform | Op::Saturate | Op::Clamp | Op::Normalize | Op::Transpose | Op::WaveReadFirst => {
                of(args[0])
            }
            _ => None,
        }
    }
}
