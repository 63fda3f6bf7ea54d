//! Following one lane's values, and finding where NaNs come from.

use base::{Code, Diagnostic, Severity};
use ir::{GlobalId, Op, Scalar, Space, Ty, Types, Value, fold};

use crate::memory::Pointer;
use crate::value::Val;
use crate::{Machine, Step};

/// Of one trace, and of one step's value.
const MOST_STEPS: usize = 100_000;
const MOST_SCALARS: u64 = 256;

/// The scalars of a value, in the order of an initializer list.
pub fn flatten(types: &Types, ty: Ty, value: &Val, scalars: &mut Vec<(Scalar, u64)>) {
    scalars.extend(ty.is_scalar().then(|| (ty.component(), value.bits())));
    (0..types.member_count(ty)).for_each(|at| flatten(types, types.member(ty, at), value.member(at), scalars));
}

pub fn has_nan(types: &Types, ty: Ty, value: &Val) -> bool {
    match value {
        _ if ty.is_numeric() && !ty.component().is_float() => false,
        _ if ty.is_scalar() => fold::to_float(ty.component(), value.bits()).is_nan(),
        Val::Parts(_) => (0..types.member_count(ty)).any(|at| has_nan(types, types.member(ty, at), value.member(at))),
        _ => false,
    }
}

impl Machine<'_> {
    /// Called after each instruction of a lane that is watched.
    pub fn watch(&mut self, value: Value, result: &Val, lane: u32) {
        let inst = &self.module[value];
        if self.first_nans[lane as usize].is_none() && has_nan(&self.module.types, inst.ty, result) {
            self.first_nans[lane as usize] = Some(self.nan_made_by(value, lane));
        }
        if self.traced == Some(lane) {
            self.trace(value, lane);
        }
    }

    pub fn trace(&mut self, value: Value, lane: u32) {
        let (module, inst, args) = (self.module, &self.module[value], self.module.args(value));
        let (span, name, given) = match (inst.op, args) {
            (Op::Store, &[pointer, stored]) => (self.span, self.name_of(pointer, lane), stored),
            (Op::Return, &[result]) => (self.span, "return".into(), result),
            (Op::DebugValue, &[given]) => {
                let variable = module.debug.as_ref().and_then(|it| it.variables.get(&(inst.imm as u32)));
                (variable.map_or(self.span, |it| it.span), module.names[inst.imm as u32 as usize].clone(), given)
            }
            _ => return,
        };
        let ty = module.ty(given);
        let is_shown =
            !module.types.holds_object(ty) && !ty.is_pointer() && module.types.leaf_count(ty) <= MOST_SCALARS;
        if name.is_empty() || !is_shown {
            return;
        }
        self.outcome.is_trace_cut = self.outcome.trace.len() == MOST_STEPS;
        if !self.outcome.is_trace_cut {
            let mut scalars = Vec::new();
            flatten(&module.types, ty, &self.get(given, lane), &mut scalars);
            self.outcome.trace.push(Step { span, name, ty, scalars });
        }
    }

    /// Empty for what the source does not name.
    fn name_of(&mut self, pointer: Value, lane: u32) -> String {
        let (module, Val::Pointer(pointer)) = (self.module, self.get(pointer, lane)) else { return String::new() };
        let Pointer::Variable(root, path) = &*pointer else { return String::new() };
        let (root, types) = (&module[*root], &module.types);
        let mut name = match root.op {
            Op::Var => module.names[root.imm as usize].clone(),
            _ if root.space == Space::Output => String::new(),
            _ => module.globals[GlobalId(root.imm as u32)].name.clone(),
        };
        let mut ty = root.ty.pointee();
        for &index in path.iter().take(if name.is_empty() { 0 } else { path.len() }) {
            name += &match (types.as_struct(ty), "xyzw".get(index as usize..=index as usize)) {
                (Some(definition), _) => format!(".{}", definition.fields[index as usize].name),
                (None, Some(letter)) if ty.is_vector() => format!(".{letter}"),
                _ => format!("[{index}]"),
            };
            ty = types.member(ty, index);
        }
        name
    }

    fn nan_made_by(&mut self, value: Value, lane: u32) -> Diagnostic {
        const OPERATORS: [(Op, &str); 5] =
            [(Op::Add, "+"), (Op::Sub, "-"), (Op::Mul, "*"), (Op::Div, "/"), (Op::Rem, "%")];
        let (module, op) = (self.module, self.module[value].op);
        let mut show = |&arg: &Value| {
            let mut scalars = Vec::new();
            flatten(&module.types, module.ty(arg), &self.get(arg, lane), &mut scalars);
            let all: Vec<_> = scalars.into_iter().map(|(scalar, bits)| printf::number(scalar, bits)).collect();
            if all.len() == 1 { all.concat() } else { format!("({})", all.join(", ")) }
        };
        let operands: Vec<_> =
            module.args(value).iter().filter(|&&arg| module.ty(arg).is_numeric()).map(&mut show).collect();
        let cause = match OPERATORS.iter().find(|it| it.0 == op) {
            Some((_, sign)) => operands.join(&format!(" {sign} ")),
            None if matches!(op, Op::Load | Op::RawLoad | Op::TexelLoad) => "a value that is read".into(),
            None => format!("{}({})", format!("{op:?}").to_lowercase(), operands.join(", ")),
        };
        let message = format_args!("the first NaN arises here, from {cause}");
        Diagnostic { severity: Severity::Warning, ..*self.problem(Code::NotANumber, self.span, lane, message) }
    }
}
