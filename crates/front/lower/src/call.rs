//! Calls. Arguments are copied in and out, except where no one could tell, or where other threads would.

use std::ops::Range;

use ir::{Op, Ty, Value, Values};
use sema::{AttributeKind, ExprId, ExprKind, FunctionId, Mode, Qualifiers, Storage, Type, VariableId};
use smallvec::SmallVec;

use crate::place::Place;
use crate::{Lowerer, aliases};

/// An argument that gets its value from a temporary after the call.
struct CopyOut {
    target: ExprId,
    place: Place,
    temporary: Value,
    ty: Type,
    /// What the temporary started with, if that was the argument's own value.
    old: Option<Value>,
}

impl Lowerer<'_> {
    pub fn call(&mut self, id: FunctionId, args: &[ExprId]) -> Value {
        let source = &self.program.functions[id];
        let (mut values, mut copies, span) = (Values::new(), SmallVec::<[CopyOut; 2]>::new(), self.b.span);
        let skipped = usize::from(source.this.is_some());
        if skipped > 0 {
            values.push(self.object_argument(args[0], source.writes_this, &mut copies));
        }
        let objects = copies.len();
        let (is_function, mut references) = (!source.details.attributes.has(AttributeKind::Instruction), Vec::new());
        for index in self.evaluation_order(skipped..skipped + source.params.len()) {
            let param = source.params[index - skipped];
            let value = self.argument(param, (args, index), is_function, &mut copies);
            let is_output = matches!(self.mode(param), Mode::Out | Mode::InOut) && !self.needs_original(param);
            references.extend((is_output && aliases::is_shared(&self.b, value)).then_some(index));
            values.push(value);
        }
        if self.evaluates_backwards() {
            values[skipped..].reverse();
            copies[objects..].reverse();
        }
        self.b.span = span;
        let returns = self.ty(source.returns);
        let result = match source.details.attributes.get(AttributeKind::Instruction) {
            Some(attribute) => self.spirv_instruction(source, attribute, returns, &values),
            None if let Some(attribute) = source.details.attributes.get(AttributeKind::TypeDef) => {
                self.define_spirv_type(source, attribute, &values)
            }
            None => {
                let function = self.function(id);
                self.b.push(Op::Call, returns, &values, function.0.into())
            }
        };
        if !references.is_empty() {
            self.references.insert(result, references);
        }
        for copy in copies {
            let value = self.b.load(copy.temporary);
            match copy.old {
                Some(old) => {
                    let value = self.precise_if(self.is_precise(copy.target), value);
                    self.store_changes(&copy.place, value, old);
                }
                None => self.write_back(copy.target, &copy.place, value, copy.ty),
            }
        }
        result
    }

    /// The language leaves the order of arguments open. DXC goes from right to left for DXIL, and a program that
    /// draws two random numbers in one call shows it.
    pub fn evaluates_backwards(&self) -> bool {
        self.b.quirks.contains(ir::Quirks::ARGUMENTS_BACKWARDS)
    }

    pub fn evaluation_order(&self, positions: Range<usize>) -> impl Iterator<Item = usize> + use<> {
        let (is_backwards, Range { start, end }) = (self.evaluates_backwards(), positions);
        (start..end).map(move |at| if is_backwards { start + end - 1 - at } else { at })
    }

    /// Stores an output, of the parameter's type, to its argument.
    pub fn write_back(&mut self, target: ExprId, place: &Place, value: Value, ty: Type) {
        let value = self.convert(value, ty, self.argument_type(target));
        let value = self.precise_if(self.is_precise(target), value);
        self.store(place, value);
    }

    /// Stores only the parts that differ from `old`, if the place may be one that other threads write too.
    fn store_changes(&mut self, place: &Place, new: Value, old: Value) {
        let (whole, picks) =
            if let Place::Swizzle(inner, picks) = place { (&**inner, Some(picks)) } else { (place, None) };
        let may_be_shared = |b: &ir::Module, it: Value| aliases::is_shared(b, it) || b[b.root(it)].op == Op::Param;
        let Some(pointer) = self.pointer_to(whole).filter(|&it| may_be_shared(&self.b, it)) else {
            return self.store(place, new);
        };
        let Some(picks) = picks else {
            self.b.push(Op::StoreBack, Ty::VOID, &[pointer, new, old], 0);
            return;
        };
        for (index, &pick) in (0..).zip(picks.as_slice()) {
            let args = [self.component_pointer(pointer, pick), self.b.extract(new, index), self.b.extract(old, index)];
            self.b.push(Op::StoreBack, Ty::VOID, &args, 0);
        }
    }

    /// Whether no copy could stand for a parameter's argument.
    fn needs_original(&self, param: VariableId) -> bool {
        let variable = &self.program.variables[param];
        matches!(self.program.types.as_array(variable.ty), Some((_, 0)))
            || variable.is_atomic && self.mode(param) == Mode::InOut
    }

    fn argument_type(&self, arg: ExprId) -> Type {
        self.program.ty(if let ExprKind::Out(inner) = self.program.exprs[arg].kind { inner } else { arg })
    }

    fn object_argument(&mut self, object: ExprId, is_written: bool, copies: &mut SmallVec<[CopyOut; 2]>) -> Value {
        let (place, ty) = (self.place(object), self.program.ty(object));
        let is_uniform =
            self.root_variable(object).is_some_and(|it| self.program.variables[it].storage == Storage::Uniform);
        let is_constant = ty.has(Qualifiers::CONST) || is_uniform;
        if let Some(pointer) = self.pointer_to(&place).filter(|_| !(is_written && is_constant)) {
            return pointer;
        }
        let value = self.load(&place);
        let temporary = self.temporary(value);
        if is_written && !is_constant && !matches!(place, Place::Value(_)) {
            copies.push(CopyOut { target: object, place, temporary, ty, old: Some(value) });
        }
        temporary
    }

    fn root_variable(&self, expr: ExprId) -> Option<VariableId> {
        if let ExprKind::Variable(id) = self.program.exprs[self.program.root(expr)].kind { Some(id) } else { None }
    }

    /// Whether the callee can reach an argument only through its own parameter.
    fn is_unaliased(&self, args: &[ExprId], index: usize) -> bool {
        let Some(root) = self.root_variable(args[index]) else { return false };
        let is_private = match self.program.variables[root].storage {
            Storage::Local => true,
            Storage::Param(mode) => mode != Mode::Reference,
            _ => false,
        };
        let is_shared = |(other, &arg): (usize, &ExprId)| {
            other != index && !self.is_copied(arg) && self.root_variable(arg) == Some(root)
        };
        is_private && !args.iter().enumerate().any(is_shared)
    }

    fn is_copied(&self, arg: ExprId) -> bool {
        self.program.ty(arg).is_numeric() && !matches!(self.program.exprs[arg].kind, ExprKind::Out(_))
    }

    /// Whether evaluating an expression surely leaves alone a local variable or parameter.
    fn spares(&self, expr: ExprId, variable: Option<VariableId>) -> bool {
        let spares = |expr| self.spares(expr, variable);
        match self.program.exprs[expr].kind {
            ExprKind::Const(_) | ExprKind::Variable(_) | ExprKind::This => true,
            ExprKind::Field(a, _) | ExprKind::Swizzle(a, _) | ExprKind::Convert(a) | ExprKind::Out(a) => spares(a),
            ExprKind::Unary(_, a) | ExprKind::Contents(a) | ExprKind::Texel(_, a, None) => spares(a),
            ExprKind::Index(a, b) | ExprKind::Binary(_, a, b) => spares(a) && spares(b),
            ExprKind::Conditional(a, b, c) | ExprKind::Select(a, b, c) => [a, b, c].into_iter().all(spares),
            ExprKind::Assign(target, a) | ExprKind::Update { target, operand: a, .. } => {
                self.root_variable(target).is_some_and(|it| Some(it) != variable) && spares(target) && spares(a)
            }
            ExprKind::Construct(args) | ExprKind::Call(_, args) | ExprKind::Intrinsic(_, args) => {
                let is_apart = |&arg: &ExprId| self.is_copied(arg) || self.root_variable(arg) != variable;
                self.program.expr_lists[args].iter().all(|arg| is_apart(arg) && spares(*arg))
            }
            _ => false,
        }
    }

    /// `is_function` is false for an instruction of inline SPIR-V.
    fn argument(
        &mut self,
        param: VariableId,
        (args, index): (&[ExprId], usize),
        is_function: bool,
        copies: &mut SmallVec<[CopyOut; 2]>,
    ) -> Value {
        let (arg, mode, variable) = (args[index], self.mode(param), &self.program.variables[param]);
        if !self.is_by_pointer(param) {
            return self.value_for(arg, variable.ty);
        }
        let (place, ty) = (self.place(arg), self.argument_type(arg));
        let root = self.root_variable(arg).map(|root| &self.program.variables[root]);
        let is_unsized = [ty, variable.ty].iter().any(|&ty| matches!(self.program.types.as_array(ty), Some((_, 0))));
        let pointer = self.pointer_to(&place);
        let needs_no_copy = match mode {
            Mode::Reference => true,
            _ if is_unsized || self.needs_original(param) => true,
            // A copy would hide other threads' writes, and then undo them.
            Mode::Out | Mode::InOut if is_function && pointer.is_some_and(|it| aliases::is_shared(&self.b, it)) => true,
            // A mesh shader's outputs cannot be read.
            _ if root.is_some_and(|it| it.storage == Storage::Param(Mode::Reference)) => true,
            Mode::In
                if ty.has(Qualifiers::CONST)
                    || root.is_some_and(|it| {
                        !it.is_written && it.storage != Storage::GroupShared && it.storage != Storage::Static
                    }) =>
            {
                true
            }
            _ => {
                let later = if self.evaluates_backwards() { &args[..index] } else { &args[index + 1..] };
                let is_spared = |&later: &ExprId| mode == Mode::Out || self.spares(later, self.root_variable(arg));
                self.is_unaliased(args, index) && later.iter().all(is_spared)
            }
        };
        let is_same_type = ty.bare() == variable.ty.bare() || is_unsized;
        if let Some(pointer) = pointer.filter(|_| needs_no_copy && is_same_type && !self.is_precise(arg)) {
            return pointer;
        }
        let mut old = None;
        let temporary = if mode == Mode::Out {
            let ty = self.ty(variable.ty);
            self.b.var(ty)
        } else {
            let value = self.load(&place);
            old = is_same_type.then_some(value);
            let value = if is_same_type { value } else { self.convert(value, ty, variable.ty) };
            if mode == Mode::In && self.b.is_constant(value) {
                self.constant_table(value)
            } else {
                self.temporary(value)
            }
        };
        if matches!(self.program.exprs[arg].kind, ExprKind::Out(_)) && !matches!(place, Place::Value(_)) {
            copies.push(CopyOut { target: arg, place, temporary, ty: variable.ty, old });
        }
        temporary
    }
}
