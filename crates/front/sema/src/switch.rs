//! `switch`, and its labels.

use base::{Result, Span, bail, error, warning};
use ir::Hint;
use syntax::Leniency;
use syntax::ast::{self, Condition, StmtKind as Syntax};

use crate::stmt::{Breakable, OuterBlock};
use crate::{Case, Checker, Elem, StmtKind, Storage, Switch, Type, TypeKind};

/// A piece of a switch's body. A block that holds labels is its pieces between `Open` and `Close`.
#[derive(Clone, Copy)]
enum Item {
    Label(ast::StmtId),
    Stmt(ast::StmtId),
    Open,
    Close,
}

/// What a switch has held so far.
#[derive(Default)]
struct Seen {
    /// `None` is `default`.
    labels: base::HashSet<Option<u64>>,
    /// A variable whose initializer any later label would jump over.
    initialized: Option<Span>,
    /// The open blocks that hold labels, each with what was initialized before it.
    blocks: Vec<(OuterBlock, Option<Span>)>,
}

impl Checker<'_> {
    pub fn switch(&mut self, selector: Condition, body: ast::StmtId, hint: Hint, span: Span) -> Result<()> {
        selector.declaration.inspect(|&decl| self.header(|c| c.declaration(decl)));
        let written = self.deciding(selector.value)?;
        let written = self.settle(written);
        let number = self.types.underlying(self.ty(written));
        if !number.is_numeric() || number.count() != 1 {
            bail!(Condition, self.exprs[written].span, "a switch needs an integer, not '{}'", self.show(number));
        }
        if self.ty(written).bare() == Type::BOOL {
            self.warn_once(warning!(SwitchOnBool, self.span(written), "this switch is on a bool"));
        }
        let ty = Type::scalar(if number.elem().is_float() { Elem::I32 } else { number.elem().combine(Elem::I32) });
        let selector = self.cast(written, ty, span)?;
        let mut switch = Switch { selector, cases: Vec::new(), variables: Vec::new(), hint, is_exhaustive: false };
        if self.has_nested_label(body, false) {
            self.switch_with_nested_labels(switch, body, span);
            return Ok(());
        }
        let mut items = Vec::new();
        match self.ast.stmts[body].kind {
            Syntax::Block(list) => self.ast.stmt_lists[list].iter().for_each(|&it| _ = self.flatten(it, &mut items)),
            _ => _ = self.flatten(body, &mut items),
        }
        self.body.breakables.push(Breakable::default());
        let is_label = |item: &Item| matches!(item, Item::Label(_));
        let mut seen = Seen::default();
        for part in items.chunk_by(|a, b| is_label(a) || !is_label(b)) {
            self.case(&mut switch, &mut seen, part, span);
        }
        self.body.breakables.pop();
        switch.is_exhaustive = seen.labels.contains(&None);
        if let (TypeKind::Enum(id), false) = (self.types.kind(self.ty(written)), switch.is_exhaustive) {
            let missing =
                self.types.enums[id].values.iter().filter(|&&value| !seen.labels.contains(&Some(value))).count();
            switch.is_exhaustive = missing == 0;
            if missing > 0 {
                self.report(warning!(
                    UnhandledEnum,
                    self.span(written),
                    "the switch leaves out {missing} of this enum's values"
                ));
            }
        }
        self.check_cases_for_fxc(&switch);
        self.switches.push(switch);
        self.emit(StmtKind::Switch(self.switches.len() - 1), span);
        Ok(())
    }

    /// Adds a statement, taken apart if it is a block with labels. Returns whether it has any.
    fn flatten(&self, id: ast::StmtId, items: &mut Vec<Item>) -> bool {
        let start = items.len();
        match self.ast.stmts[id].kind {
            Syntax::Case(_) => {
                items.push(Item::Label(id));
                return true;
            }
            Syntax::Block(list) => {
                items.push(Item::Open);
                if self.ast.stmt_lists[list].iter().fold(false, |any, &inner| self.flatten(inner, items) | any) {
                    items.push(Item::Close);
                    return true;
                }
                items.truncate(start);
            }
            _ => {}
        }
        items.push(Item::Stmt(id));
        false
    }

    /// Some labels, and the statements up to the next label.
    fn case(&mut self, switch: &mut Switch, seen: &mut Seen, part: &[Item], span: Span) {
        let (mut labels, mut is_default) = (Vec::new(), false);
        for label in part.iter().map_while(|it| if let Item::Label(label) = *it { Some(label) } else { None }) {
            let ast::Stmt { kind, span } = self.ast.stmts[label];
            let is_repeated = if let Syntax::Case(Some(value)) = kind {
                let value = self.label_value(value);
                let Some(value) = self.attempt(value) else { continue };
                let bits = ir::fold::truncate(self.ty(switch.selector).elem().scalar(), value);
                labels.push(bits);
                !seen.labels.insert(Some(bits))
            } else {
                is_default = true;
                !seen.labels.insert(None)
            };
            if is_repeated {
                self.report(error!(Jump, span, "this switch already has such a label"));
            }
            if let Some(variable) = seen.initialized.take().filter(|_| !self.allows(Leniency::JumpsOverInitialisers)) {
                self.report(self.jump_over(variable, span));
            }
        }
        let start = self.body.stmts.len();
        for &item in part {
            match item {
                Item::Label(_) => {}
                Item::Open => seen.blocks.push((self.open_block(), seen.initialized)),
                Item::Close => {
                    let (outer, initialized) = seen.blocks.pop().expect("each block was opened");
                    self.close_block(outer);
                    seen.initialized = initialized;
                }
                Item::Stmt(stmt) => self.case_statement(switch, seen, stmt),
            }
        }
        let body = self.gather_from(start, span);
        if matches!(part[0], Item::Label(_)) {
            switch.cases.push(Case { labels, is_default, body, falls_through: self.can_complete(body) });
        }
    }

    pub fn label_value(&mut self, value: ast::ExprId) -> Result<u64> {
        let value =
            if self.allows(Leniency::FloatsAsIntegers) { self.whole_number(value) } else { self.integer(value) };
        value.map(|value| value as u64)
    }

    /// The place of a variable that no label may follow in its block.
    pub fn initialized_at(&self, id: crate::VariableId) -> Option<Span> {
        let variable = &self.variables[id];
        let is_in_block = variable.storage == Storage::Local && !self.body.header_variables.contains(&id);
        variable.init.filter(|_| is_in_block).map(|_| variable.span)
    }

    pub fn jump_over(&self, variable: Span, label: Span) -> Box<base::Diagnostic> {
        error!(Jump, label, "this label jumps over a variable's initializer")
            .label(variable, "put the case that declares this in braces")
    }

    fn case_statement(&mut self, switch: &mut Switch, seen: &mut Seen, stmt: ast::StmtId) {
        let start = self.body.stmts.len();
        self.stmt(stmt);
        for &stmt in &self.body.stmts[start..] {
            if let StmtKind::Declare(id) = self.program.stmts[stmt].kind
                && self.program.variables[id].storage == Storage::Local
            {
                switch.variables.push(id);
                seen.initialized = self.initialized_at(id).or(seen.initialized);
            }
        }
    }
}
