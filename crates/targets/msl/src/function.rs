//! Functions, and what the source tree asks of the language.

use std::collections::BTreeSet;
use std::fmt::Display;

use base::{HashMap, Span};
use ir::{Effect, Fence, Module, Op, Scalar, Ty, Value};
use source::{Declared, Expr, Language, Lines, Tree, list};

use crate::Writer;
use crate::needs::Need;

pub struct Written {
    name: String,
    needs: Vec<Need>,
}

/// The function being written.
#[derive(Default)]
pub struct Body {
    pub lines: Lines,
    /// Whether each sparse read found its texels.
    pub statuses: HashMap<Value, Expr>,
    pub needs: BTreeSet<Need>,
}

impl<'a> Language<'a> for Writer<'a> {
    fn module(&self) -> &'a Module {
        self.module
    }

    fn tree(&self) -> &'a Tree {
        self.tree
    }

    fn lines<'s>(&'s mut self) -> &'s mut Lines
    where
        'a: 's,
    {
        &mut self.body.lines
    }

    fn locate(&mut self, span: Span) {
        self.span = span;
    }

    fn line(&mut self, text: impl Display) {
        let directive = self.directive(self.span);
        self.body.lines.text += &directive;
        self.body.lines.push(text);
    }

    fn declare_variable(&mut self, Declared { ty, name, initial, .. }: Declared) -> String {
        self.declaration(ty, name) + &initial.map(|initial| format!(" = {initial}")).unwrap_or_default()
    }

    fn literal(&mut self, scalar: Scalar, bits: u64) -> Expr {
        self.number(scalar, bits)
    }

    fn member(&mut self, whole: &Expr, ty: Ty, index: u32) -> Expr {
        self.member_of(whole, ty, index)
    }

    fn definition(&mut self, value: Value) -> Expr {
        let outer = self.span;
        self.span = Some(self.module[value].span).filter(|span| !span.is_none()).unwrap_or(outer);
        let expr = self.instruction(value);
        self.span = outer;
        expr.unwrap_or_else(|| Expr::atom("error"))
    }

    fn perform(&mut self, value: Value) {
        let expr =
            if self.module[value].op == Op::Atomic { Some(self.atomic(value, false)) } else { self.instruction(value) };
        if let Some(expr) = expr {
            self.line(format_args!("{expr};"));
        }
    }

    fn compound_operator(&mut self, value: Value) -> Option<&'static str> {
        crate::arithmetic::plain_operator(self.module, value)
    }

    fn compound_operand(&mut self, _: Value, operand: Value) -> Expr {
        self.scalar_if_splat(operand)
    }

    /// C++ lets a compiler assume that a loop which changes nothing ends, and read memory just once for all its trips.
    fn begin_loop(&mut self, value: Value) {
        let (module, body) = (self.module, self.module.regions(value)[0]);
        if module.any(body, &|it| matches!(module[it].op.effect(), Effect::Write | Effect::Barrier)) {
            return;
        }
        let is_coherent = |it: Value| {
            let root = module.args(it).first().map_or(Value::NONE, |&first| module.root(first));
            let handle = if module[root].op == Op::Contents { module.args(root)[0] } else { root };
            module.resource_of(handle).is_some_and(|id| module.resources[id].is_coherent)
        };
        if module.any(body, &is_coherent) {
            self.barrier(Fence::UAV | Fence::DEVICE_SCOPE);
        } else if module.args(value).is_empty() {
            let name = self.names.global("may_not_end");
            self.line(format_args!("volatile bool {name} = true;"));
        }
    }
}

impl Writer<'_> {
    pub(crate) fn declaration(&mut self, ty: Ty, name: &str) -> String {
        format!("{} {name}", self.ty(ty))
    }

    /// Writes a statement, for an instruction that has no value.
    pub(crate) fn statement(&mut self, text: impl Display) -> Option<Expr> {
        self.line(text);
        None
    }

    pub(crate) fn call(&mut self, value: Value) -> Expr {
        let callee = &self.functions[&self.module.callee(value)];
        let (name, needs) = (callee.name.clone(), callee.needs.clone());
        let mut arguments = self.operands(self.module.args(value));
        arguments.extend(needs.into_iter().map(|need| self.need(need)));
        Expr::call(&name, arguments)
    }

    /// Its callees must be written first.
    pub(crate) fn write_function(&mut self, written: &source::Function) {
        let (module, tree) = (self.module, self.tree);
        let function = &module.functions[written.id];
        self.span = function.span;
        if function.body.is_empty() {
            self.fail(base::Code::Undefined, format_args!("'{}' is called but has no body", function.name));
        }
        let caller = std::mem::take(&mut self.body);
        self.write_body(written);
        let Body { lines, needs, .. } = std::mem::replace(&mut self.body, caller);

        self.span = function.span;
        let own = |&param: &Value| self.declaration(module.ty(param), tree.name(param).unwrap_or_default());
        let mut parameters: Vec<String> = function.params.iter().map(own).collect();
        parameters.extend(needs.iter().map(|&need| self.parameter(need)));
        let (returns, name) = (self.ty(function.returns), self.names.global(&function.name));
        self.definitions += &self.directive(function.span);
        self.definitions += &format!("static {returns} {name}({}) {{\n{}}}\n\n", list(parameters), lines.text);
        self.functions.insert(written.id, Written { name, needs: needs.into_iter().collect() });
    }
}
