//! Which names are types or templates, which is all that the grammar needs to know of them.

use base::{Interner, Marks, Rewind, Symbol};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NameKind {
    #[default]
    Value,
    Type,
    TypeTemplate,
    /// A function or variable template.
    ValueTemplate,
}

impl NameKind {
    pub(super) fn is_type(self) -> bool {
        matches!(self, NameKind::Type | NameKind::TypeTemplate)
    }

    pub(super) fn is_template(self) -> bool {
        matches!(self, NameKind::TypeTemplate | NameKind::ValueTemplate)
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// Its meaning in the scopes that are open.
    visible: Option<NameKind>,
    /// Its meaning as a member of any namespace or struct, or as a built-in name.
    anywhere: Option<NameKind>,
}

pub(super) struct Names {
    entries: Vec<Entry>,
    /// What each declaration in an open scope hid.
    hidden: Vec<(Symbol, Option<NameKind>)>,
    /// Each former value of an [`Entry::anywhere`] that a declaration changed.
    replaced: Vec<(Symbol, NameKind)>,
    built_in: fn(&str) -> NameKind,
    /// The template parameters and function bodies that are open, whose names nothing else can reach.
    pub local_depth: u32,
    /// Inside a template, all that it has declared in any scope.
    pub declared: Option<Vec<Symbol>>,
}

impl Names {
    pub fn new(built_in: fn(&str) -> NameKind) -> Self {
        Self { entries: Vec::new(), hidden: Vec::new(), replaced: Vec::new(), built_in, local_depth: 0, declared: None }
    }

    #[inline]
    fn entry(&mut self, name: Symbol) -> &mut Entry {
        if self.entries.len() <= name.0 as usize {
            self.entries.resize(name.0 as usize * 2 + 1, Entry::default());
        }
        &mut self.entries[name.0 as usize]
    }

    #[inline]
    pub fn unqualified(&mut self, name: Symbol, text: &Interner) -> NameKind {
        self.entry(name).visible.unwrap_or_else(|| self.qualified(name, text))
    }

    /// The best guess for a name after `::` or `.`.
    #[inline]
    pub fn qualified(&mut self, name: Symbol, text: &Interner) -> NameKind {
        let built_in = self.built_in;
        *self.entry(name).anywhere.get_or_insert_with(|| built_in(&text[name]))
    }

    pub fn is_unknown(&mut self, name: Symbol) -> bool {
        self.entry(name).visible.is_none()
    }

    pub fn declare(&mut self, name: Symbol, kind: NameKind, text: &Interner) {
        let hidden = self.entry(name).visible.replace(kind);
        self.hidden.push((name, hidden));
        self.declared.iter_mut().for_each(|declared| declared.push(name));
        if self.local_depth == 0 && kind != NameKind::Value {
            let former = self.qualified(name, text);
            if (former, kind) != (NameKind::TypeTemplate, NameKind::Type) {
                self.entry(name).anywhere = Some(kind);
                self.replaced.push((name, former));
            }
        }
    }

    /// Declares a function, which does not hide a template that it overloads.
    pub fn declare_function(&mut self, name: Symbol, is_template: bool, text: &Interner) {
        if is_template || self.qualified(name, text) != NameKind::ValueTemplate {
            self.declare(name, if is_template { NameKind::ValueTemplate } else { NameKind::Value }, text);
        }
    }

    pub fn open_scope(&self) -> usize {
        self.hidden.len()
    }

    pub fn close_scope(&mut self, mark: usize) {
        for (name, hidden) in self.hidden.drain(mark..).rev() {
            self.entries[name.0 as usize].visible = hidden;
        }
    }
}

impl Rewind for Names {
    fn mark(&mut self, marks: &mut Vec<u32>) {
        self.hidden.mark(marks);
        self.replaced.mark(marks);
    }

    fn rewind(&mut self, marks: &mut Marks) {
        self.close_scope(marks.take());
        for (name, former) in self.replaced.drain(marks.take()..).rev() {
            self.entries[name.0 as usize].anywhere = Some(former);
        }
        self.local_depth = 0;
    }
}
