//! Statements and variables.

use base::{Arena, HashMap, Span};
use ir::{FunctionId, Module, Ty, Value};

use crate::placement::{Demands, Placement, Placements};
use crate::{Hints, Names, calls, statements};

base::ids! {
    pub struct VariableId;
}

#[derive(Default)]
pub struct Tree {
    /// Each comes after those that it calls.
    pub functions: Vec<Function>,
    pub(crate) variables: Arena<VariableId, Variable>,
    /// The variable that holds a value. Values whose lives do not overlap may share one.
    pub(crate) homes: HashMap<Value, VariableId>,
    pub(crate) placements: Placements,
}

pub struct Function {
    pub id: FunctionId,
    pub(crate) body: Block,
}

impl Function {
    pub fn ends_with_return(&self) -> bool {
        matches!(self.body.last(), Some((_, Statement::Return(_))))
    }
}

pub struct Variable {
    pub name: String,
    pub ty: Ty,
    pub is_mutable: bool,
    pub is_precise: bool,
}

pub type Block = Vec<(Span, Statement)>;

pub enum Statement {
    Declare(VariableId, Option<Operand>),
    Assign(VariableId, Operand),
    /// Adds one to a counter that a loop's test bounds, or takes one from it.
    Count {
        counter: VariableId,
        is_up: bool,
    },
    /// Sets the member that an `Insert` or `InsertAt` names.
    Update(VariableId, Value),
    /// An instruction that runs for its effect.
    Perform(Value),
    /// An arm for `if` and for each `else if`, and the last `else`.
    If(Vec<(Span, Condition, Block)>, Block),
    Switch(Value, Vec<Case>),
    Loop(Box<Loop>),
    /// Runs once, and can be left by `break`.
    Once(Block),
    Break,
    Return(Option<Value>),
}

#[derive(Clone, Copy)]
pub enum Operand {
    /// A value, from its variable if it has one.
    Use(Value),
    /// What an instruction computes.
    Definition(Value),
    Copy(VariableId),
}

#[derive(Clone, Copy)]
pub struct Condition {
    pub value: Value,
    pub is_negated: bool,
}

pub struct Case {
    pub labels: Vec<u64>,
    pub is_default: bool,
    pub body: Block,
}

pub struct Loop {
    pub source: Value,
    pub start: Option<Statement>,
    pub condition: Option<Condition>,
    pub step: Option<Statement>,
    pub body: Block,
}

impl Tree {
    /// Takes a module in which each exit leaves only the innermost loop, switch or scope.
    pub fn build(module: &Module, hints: &Hints, demands: Demands, names: &mut Names) -> Tree {
        let (mut order, effects) = calls::callees_first(module);
        let mut tree = Tree { placements: Placements::of(module, &order, &effects, hints, demands), ..Tree::default() };
        calls::keep_called(module, &mut order, &tree.placements);
        statements::build(module, &order, hints, names, &mut tree);
        for (&value, &variable) in &tree.homes {
            tree.variables[variable].is_mutable |= module[value].op == ir::Op::Var;
            tree.variables[variable].is_precise |= module[value].flags.contains(ir::Flags::PRECISE);
        }
        tree
    }

    /// Whether a parameter's variable is assigned.
    pub fn is_mutable(&self, param: Value) -> bool {
        self.homes.get(&param).is_some_and(|&variable| self.variables[variable].is_mutable)
    }

    /// Whether a value is spelled out where it is used, so that a language may look into it.
    pub fn is_inline(&self, value: Value) -> bool {
        self.placements.of_value(value) == Placement::Inline
    }

    /// The name of the variable that holds a value, or that a `Var` or a pointer parameter is.
    pub fn name(&self, value: Value) -> Option<&str> {
        self.homes.get(&value).map(|&variable| self.variables[variable].name.as_str())
    }
}
