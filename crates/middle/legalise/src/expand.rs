//! Replaces the operations that a target lacks, or leaves undefined, by formulas of those that it has.

use base::HashMap;
use ir::{Builder, Flags, FunctionId, Inst, Module, Op, Scalar, Ty, Value, Values};

use crate::Options;

/// Takes the instruction, for its type and immediate, and the operands.
pub type Formula = fn(&mut Expander, &Inst, &[Value]) -> Value;

pub enum Rule {
    Inline(Formula),
    /// For text that people read: a function with this name and these names of parameters.
    Function(&'static str, &'static [&'static str], Formula),
}

impl Rule {
    pub fn formula(&self) -> Formula {
        match *self {
            Rule::Inline(formula) | Rule::Function(_, _, formula) => formula,
        }
    }
}

/// A target's rule for an instruction, if it cannot have it as it is.
pub type Rules<'a> = &'a dyn Fn(&Module, Value) -> Option<Rule>;

type Functions = HashMap<((Op, u64), Ty, Flags, smallvec::SmallVec<[Ty; 3]>), FunctionId>;

pub fn run(module: &mut Module, options: &Options, rules: Rules) {
    let mut functions = Functions::default();
    crate::each_body(module, |module, body| {
        if !module.any(body, &|value| rules(module, value).is_some()) {
            return body;
        }
        module.rewrite(body, |b, value| {
            let rule = rules(b, value)?;
            Some(Expander { b, options, rules, functions: &mut functions, flags: Flags::empty() }.apply(rule, value))
        })
    });
}

/// Builds a formula. Its arithmetic is `precise` if the operation was.
pub struct Expander<'a, 'm> {
    pub b: &'a mut Builder<'m>,
    pub options: &'a Options,
    rules: Rules<'a>,
    functions: &'a mut Functions,
    flags: Flags,
}

impl Expander<'_, '_> {
    fn apply(&mut self, rule: Rule, value: Value) -> Value {
        let (inst, args) = (self.b[value], Values::from_slice(self.b.args(value)));
        let outer = std::mem::replace(&mut self.flags, inst.flags & Flags::PRECISE);
        let result = match rule {
            Rule::Inline(formula) => formula(self, &inst, &args),
            Rule::Function(name, params, formula) => {
                let key = ((inst.op, inst.imm), inst.ty, self.flags, args.iter().map(|&arg| self.b.ty(arg)).collect());
                let known = self.functions.get(&key).copied();
                let function = known.unwrap_or_else(|| self.outline(name, params, formula, &inst, &key.3));
                self.functions.insert(key, function);
                self.b.push(Op::Call, inst.ty, &args, function.0.into())
            }
        };
        self.flags = outer;
        result
    }

    fn outline(&mut self, name: &str, names: &[&str], formula: Formula, inst: &Inst, types: &[Ty]) -> FunctionId {
        let prefix = if self.flags.is_empty() { "" } else { "precise_" };
        let typical = if inst.op == Op::Convert { inst.ty } else { types[0] };
        let name = format!("{prefix}{name}_{}", self.b.type_name(typical));
        let parameters: Vec<_> = names.iter().copied().zip(types.iter().copied()).collect();
        let Expander { b, options, rules, functions, flags } = self;
        crate::define(b, name, &parameters, |b, params| {
            Some(formula(&mut Expander { b, options, rules: *rules, functions, flags: *flags }, inst, params))
        })
    }

    /// An operation, to which the rules apply in turn.
    pub fn emit(&mut self, op: Op, ty: Ty, args: &[Value]) -> Value {
        if let Some(constant) = op.is_componentwise().then(|| self.b.fold_components(op, ty, args)).flatten() {
            return constant;
        }
        let value = self.unplaced(op, ty, args);
        self.by_rules(value)
    }

    /// An instruction like the given one, with other operands. The rules apply to it in turn.
    pub fn again(&mut self, like: &Inst, args: &[Value]) -> Value {
        let value = self.b.add(like.op, like.ty, args, like.imm);
        (self.b[value].span, self.b[value].flags) = (self.b.span, like.flags & Flags::PRECISE);
        self.by_rules(value)
    }

    fn by_rules(&mut self, value: Value) -> Value {
        match (self.rules)(self.b, value) {
            Some(rule) => self.apply(rule, value),
            None => self.place(value),
        }
    }

    /// An operation whose operands the formula has made safe for the target.
    pub fn native(&mut self, op: Op, ty: Ty, args: &[Value]) -> Value {
        let value = self.unplaced(op, ty, args);
        self.place(value)
    }

    fn unplaced(&mut self, op: Op, ty: Ty, args: &[Value]) -> Value {
        let value = self.b.add(op, ty, args, 0);
        self.b[value].span = self.b.span;
        if op != Op::Select && self.b.ty(args[0]).component().is_float() {
            self.b[value].flags = self.flags;
        }
        value
    }

    fn place(&mut self, value: Value) -> Value {
        self.b.adopt(value);
        value
    }

    /// An operation whose result has the type of its first operand.
    pub fn same(&mut self, op: Op, args: &[Value]) -> Value {
        self.emit(op, self.b.ty(args[0]), args)
    }

    /// The same, with a number as the second operand.
    pub fn with(&mut self, op: Op, value: Value, number: f64) -> Value {
        let number = self.number(value, number);
        self.same(op, &[value, number])
    }

    /// Combines a vector's components, from the first to the last.
    pub fn reduce(&mut self, op: Op, vector: Value) -> Value {
        (1..self.b.ty(vector).columns()).fold(self.b.extract(vector, 0), |total, index| {
            let next = self.b.extract(vector, index);
            self.same(op, &[total, next])
        })
    }

    /// Makes a value from a function of each member's index.
    pub fn each(&mut self, ty: Ty, mut member: impl FnMut(&mut Self, u32) -> Value) -> Value {
        let members: Values = (0..self.b.types.member_count(ty).max(1)).map(|index| member(self, index)).collect();
        self.b.construct(ty, &members)
    }

    pub fn test(&mut self, op: Op, args: &[Value]) -> Value {
        self.emit(op, self.b.ty(args[0]).with_component(Scalar::Bool), args)
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        let ty = self.b.ty(then);
        if !self.b.ty(condition).is_vector() {
            return self.b.select(condition, then, otherwise);
        }
        self.emit(Op::Select, ty, &[condition, then, otherwise])
    }

    /// A constant of the same type as a value.
    pub fn number(&mut self, like: Value, number: f64) -> Value {
        let ty = self.b.ty(like);
        self.b.number(ty, number)
    }

    /// An integer constant, or vector of them, from its bits.
    pub fn bits(&mut self, ty: Ty, bits: u64) -> Value {
        let scalar = self.b.constant(ty.component(), bits);
        self.b.splat(scalar, ty.columns())
    }

    /// A vector times a scalar.
    pub fn scale(&mut self, vector: Value, factor: Value) -> Value {
        let factor = self.b.splat(factor, self.b.ty(vector).columns());
        self.same(Op::Mul, &[vector, factor])
    }

    pub fn dot(&mut self, a: Value, b: Value) -> Value {
        self.emit(Op::Dot, Ty::scalar(self.b.ty(a).component()), &[a, b])
    }

    pub fn sum(&mut self, count: u32, mut term: impl FnMut(&mut Self, u32) -> Value) -> Value {
        let first = term(self, 0);
        (1..count).fold(first, |sum, index| {
            let next = term(self, index);
            self.same(Op::Add, &[sum, next])
        })
    }
}
