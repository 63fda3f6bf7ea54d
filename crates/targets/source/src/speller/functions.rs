//! The shader's own functions, and calls of them.

use ir::{Op, Ty, Value};

use super::Speller;
use crate::{Expr, Function, Language};

/// A function whose body has been written.
pub struct Signature<'a> {
    pub name: String,
    pub returns: Ty,
    /// Each with its name.
    pub params: Vec<(Value, &'a str)>,
    pub body: String,
}

pub trait Functions<'a>: Speller<'a> {
    /// The lines of a body, after any that are waiting. One that gives a value ends by returning one.
    fn body_text(&mut self, function: &Function) -> String {
        let source = &self.module().functions[function.id];
        self.locate(source.span);
        if source.body.is_empty() {
            self.unit_mut().fail(base::Code::Undefined, format_args!("'{}' is called but has no body", source.name));
        }
        self.write_body(function);
        if source.returns != Ty::VOID && !function.ends_with_return() {
            let zero = self.zero(source.returns);
            self.line(format_args!("return {zero};"));
        }
        std::mem::take(self.lines()).text
    }

    /// Its callees must be written first.
    fn write_function(&mut self, function: &Function) -> Signature<'a> {
        let (source, tree, body) = (&self.module().functions[function.id], self.tree(), self.body_text(function));
        self.locate(source.span);
        let name = self.unit_mut().names.global(&source.name);
        self.unit_mut().functions.insert(function.id, name.clone());
        let params = source.params.iter().map(|&param| (param, tree.name(param).unwrap_or_default())).collect();
        Signature { name, returns: source.returns, params, body }
    }

    fn call_function(&mut self, value: Value) -> Expr {
        let module = self.module();
        let argument =
            |&arg: &Value| if module.ty(arg).is_pointer() { self.pointer_argument(arg) } else { self.operand(arg) };
        let mut arguments: Vec<Expr> = module.args(value).iter().map(argument).collect();
        arguments.extend(self.hidden_arguments(module.callee(value)));
        self.call(&self.unit().functions[&module.callee(value)], arguments)
    }

    /// Whether a function may write through one of its pointers.
    fn is_written(&self, function: &Function, param: Value) -> bool {
        let module = self.module();
        module.any(module.functions[function.id].body, &|value| {
            matches!(module[value].op, Op::Store | Op::Call)
                && module.args(value).iter().any(|&arg| module.root(arg) == param)
        })
    }
}

impl<'a, T: Speller<'a>> Functions<'a> for T {}
