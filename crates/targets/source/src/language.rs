//! Spells the tree in a language of C's family.

use std::fmt::{Display, Write};

use base::Span;
use ir::{Effect, Module, Op, Scalar, Ty, Value};

use crate::placement::choice_operands;
use crate::tree::{Block, Condition, Function, Loop, Operand, Statement, Tree, Variable, VariableId};
use crate::{Expr, letters};

/// Deeper blocks are indented no further, so that the text stays in proportion to the program.
const MOST_INDENTS: usize = 16;

/// Starts a line that gives the location of the next, as a number.
pub const LOCATION_MARK: &str = "#location ";

/// The statements of one function.
#[derive(Default)]
pub struct Lines {
    pub text: String,
    /// Blocks around the next line, not counting the function's.
    pub depth: usize,
}

impl Lines {
    pub fn push(&mut self, line: impl Display) {
        _ = writeln!(self.text, "{:1$}{line}", "", 4 * (self.depth.min(MOST_INDENTS) + 1));
    }
}

/// A variable where it is declared.
pub struct Declared<'a> {
    pub ty: Ty,
    pub name: &'a str,
    pub initial: Option<Expr>,
    /// Whether it is assigned later.
    pub is_mutable: bool,
    /// Whether it holds the result of a `precise` operation.
    pub is_precise: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    C,
    /// WebGL 1 takes no loop but `for`.
    OnlyFor,
    Wgsl,
}

/// A language implements the methods without a body.
pub trait Language<'a>: Sized {
    fn module(&self) -> &'a Module;
    fn tree(&self) -> &'a Tree;
    fn lines<'s>(&'s mut self) -> &'s mut Lines
    where
        'a: 's;
    /// Says where in the source the next line comes from.
    fn locate(&mut self, span: Span);
    fn line(&mut self, text: impl Display);

    fn syntax(&self) -> Syntax {
        Syntax::C
    }

    /// Without the semicolon.
    fn declare_variable(&mut self, declared: Declared) -> String;
    fn literal(&mut self, scalar: Scalar, bits: u64) -> Expr;
    /// Member `index` of a value or variable.
    fn member(&mut self, whole: &Expr, ty: Ty, index: u32) -> Expr;
    /// What an instruction computes, or a constant. It spells each operand once, unless the demands say otherwise.
    fn definition(&mut self, value: Value) -> Expr;
    /// Writes an instruction whose value, if it has one, is not used.
    fn perform(&mut self, value: Value);
    /// The operator of an instruction, if `a = a op b` can be spelled `a op= b`.
    fn compound_operator(&mut self, value: Value) -> Option<&'static str>;
    /// The second operand of such an instruction.
    fn compound_operand(&mut self, value: Value, operand: Value) -> Expr;
    /// Writes what the body of a `Loop` must start with.
    fn begin_loop(&mut self, value: Value);

    fn operand(&mut self, value: Value) -> Expr {
        match self.tree().name(value) {
            Some(name) => Expr::atom(name),
            None => self.spell(value),
        }
    }

    fn operands(&mut self, values: &[Value]) -> Vec<Expr> {
        values.iter().map(|&value| self.operand(value)).collect()
    }

    /// As `definition`, but also for the result of a branch that is an expression.
    fn spell(&mut self, value: Value) -> Expr {
        let module = self.module();
        let Some(&branch) = self.tree().placements.choices.get(&value) else { return self.definition(value) };
        let [condition, yes, no] = choice_operands(module, branch);
        let is = |arm: Value, truth: u64| module.ty(arm) == Ty::BOOL && module.bits(arm) == Some(truth);
        match () {
            _ if is(no, 0) => Expr::binary(&self.operand(condition), "&&", &self.operand(yes)),
            _ if is(yes, 1) => Expr::binary(&self.operand(condition), "||", &self.operand(no)),
            // Nothing that only reads can fault in WGSL, so both arms may run.
            _ if self.syntax() == Syntax::Wgsl => {
                let [no, yes] = [no, yes].map(|arm| self.operand(arm).within(crate::Level::Sum).to_string());
                Expr::call("select", [no, yes, self.operand(condition).to_string()])
            }
            _ => Expr::choice(&self.operand(condition), &self.operand(yes), &self.operand(no)),
        }
    }

    fn negated(&mut self, value: Value) -> Expr {
        let module = self.module();
        if self.tree().is_inline(value) && module[value].op == Op::Not {
            return self.operand(module.args(value)[0]);
        }
        Expr::prefix("!", &self.operand(value))
    }

    /// The arguments of a vector's constructor. `v.x, v.y, 1.0` becomes `v.xy, 1.0`, or `v, 1.0` if that is all of `v`.
    fn components(&mut self, members: &[Value]) -> Vec<Expr> {
        let (module, tree) = (self.module(), self.tree());
        let source = |member: Value| {
            let is_part = tree.is_inline(member) && module[member].op == Op::Extract;
            module.args(member).first().copied().filter(|&whole| is_part && module.ty(whole).is_vector())
        };
        let mut parts = Vec::new();
        for run in members.chunk_by(|&a, &b| source(a).is_some() && source(a) == source(b)) {
            let Some(whole) = source(run[0]).filter(|_| run.len() > 1) else {
                parts.push(self.operand(run[0]));
                continue;
            };
            let picks: String = run.iter().map(|&member| letters(module[member].imm as u32, 1)).collect();
            let vector = self.operand(whole);
            parts.push(if picks == letters(0, module.ty(whole).columns()) { vector } else { vector.dot(&picks) });
        }
        parts
    }

    fn write_body(&mut self, function: &Function) {
        block(self, &function.body);
    }
}

fn block<'a>(it: &mut impl Language<'a>, statements: &Block) {
    for (span, one) in statements {
        it.locate(*span);
        statement(it, one);
    }
}

fn indented<'a>(it: &mut impl Language<'a>, statements: &Block) {
    it.lines().depth += 1;
    block(it, statements);
    it.lines().depth -= 1;
}

fn statement<'a>(it: &mut impl Language<'a>, statement: &Statement) {
    match statement {
        Statement::Declare(..) | Statement::Assign(..) | Statement::Count { .. } => {
            let text = clause(it, statement);
            it.line(format_args!("{text};"));
        }
        &Statement::Update(variable, value) => update(it, variable, value),
        &Statement::Perform(value) => it.perform(value),
        Statement::If(arms, otherwise) => {
            for (index, (span, test, body)) in arms.iter().enumerate() {
                it.locate(*span);
                let test = condition(it, *test);
                it.line(format_args!("{}if ({test}) {{", if index > 0 { "} else " } else { "" }));
                indented(it, body);
            }
            if !otherwise.is_empty() {
                it.lines().push("} else {");
                indented(it, otherwise);
            }
            it.lines().push("}");
        }
        Statement::Switch(selector, cases) => {
            let (scalar, chosen) = (it.module().ty(*selector).component(), it.operand(*selector));
            it.line(format_args!("switch ({chosen}) {{"));
            for case in cases {
                let mut labels: Vec<String> =
                    case.labels.iter().map(|&bits| it.literal(scalar, bits).to_string()).collect();
                let head = match it.syntax() {
                    _ if case.is_default => "default: ".to_owned(),
                    Syntax::Wgsl => format!("case {}: ", labels.join(", ")),
                    _ => labels.drain(..).map(|label| format!("case {label}: ")).collect(),
                };
                it.lines().push(format_args!("{head}{{"));
                indented(it, &case.body);
                it.lines().push("}");
            }
            it.lines().push("}");
        }
        Statement::Loop(head) => write_loop(it, head),
        Statement::Once(body) => {
            let [head, tail] = match it.syntax() {
                Syntax::C => ["do {", "} while (false);"],
                Syntax::OnlyFor => ["for (int once_ = 0; once_ < 1; once_++) {", "}"],
                Syntax::Wgsl => ["switch (0) { default: {", "} }"],
            };
            it.lines().push(head);
            indented(it, body);
            it.lines().push(tail);
        }
        Statement::Break => it.line("break;"),
        Statement::Return(None) => it.line("return;"),
        &Statement::Return(Some(value)) => {
            let value = it.operand(value);
            it.line(format_args!("return {value};"));
        }
    }
}

/// A statement that may also stand in the head of a `for`, without its semicolon.
fn clause<'a>(it: &mut impl Language<'a>, statement: &Statement) -> String {
    let variables = &it.tree().variables;
    match *statement {
        Statement::Declare(variable, initial) => {
            let (&Variable { ref name, ty, is_mutable, is_precise }, initial) =
                (&variables[variable], initial.map(|initial| operand(it, initial)));
            it.declare_variable(Declared { ty, name, is_mutable: is_mutable || initial.is_none(), initial, is_precise })
        }
        Statement::Assign(variable, value) => match compound(it, variable, value) {
            Some((operator, by)) => format!("{} {operator}= {by}", variables[variable].name),
            None => format!("{} = {}", variables[variable].name, operand(it, value)),
        },
        Statement::Count { counter, is_up } => {
            format!("{}{}", variables[counter].name, if is_up { "++" } else { "--" })
        }
        _ => unreachable!("only these stand in the head of a loop"),
    }
}

fn compound<'a>(it: &mut impl Language<'a>, variable: VariableId, assigned: Operand) -> Option<(&'static str, Expr)> {
    let (module, tree) = (it.module(), it.tree());
    let Operand::Use(value) = assigned else { return None };
    let &[left, right] = module.args(value) else { return None };
    let is_old = |operand: Value| tree.homes.get(&operand) == Some(&variable);
    let commutes = matches!(module[value].op, Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor);
    let other = if is_old(left) { right } else { Some(left).filter(|_| commutes && is_old(right))? };
    let is_open = tree.is_inline(value) && module[value].op.effect() == Effect::Pure;
    let operator = it.compound_operator(value).filter(|_| is_open)?;
    Some((operator, it.compound_operand(value, other)))
}

fn operand<'a>(it: &mut impl Language<'a>, operand: Operand) -> Expr {
    match operand {
        Operand::Use(value) => it.operand(value),
        Operand::Definition(value) => it.spell(value),
        Operand::Copy(variable) => Expr::atom(&it.tree().variables[variable].name),
    }
}

fn condition<'a>(it: &mut impl Language<'a>, Condition { value, is_negated }: Condition) -> Expr {
    if is_negated { it.negated(value) } else { it.operand(value) }
}

fn update<'a>(it: &mut impl Language<'a>, variable: VariableId, value: Value) {
    let (module, whole) = (it.module(), Expr::atom(&it.tree().variables[variable].name));
    let (inst, args) = (&module[value], module.args(value));
    let member =
        if inst.op == Op::Insert { it.member(&whole, inst.ty, inst.imm as u32) } else { whole.at(it.operand(args[1])) };
    let new = it.operand(args[args.len() - 1]);
    it.line(format_args!("{member} = {new};"));
}

fn write_loop<'a>(it: &mut impl Language<'a>, head: &Loop) {
    let test = head.condition.map(|test| condition(it, test).to_string());
    let [start, step] = [&head.start, &head.step].map(|part| part.as_ref().map(|part| clause(it, part)));
    match step {
        Some(step) => {
            it.line(format_args!("for ({}; {}; {step}) {{", start.unwrap_or_default(), test.unwrap_or_default()))
        }
        None => it.line(format_args!("while ({}) {{", test.as_deref().unwrap_or("true"))),
    }
    it.lines().depth += 1;
    it.begin_loop(head.source);
    it.lines().depth -= 1;
    indented(it, &head.body);
    it.lines().push("}");
}
