//! Static and group-shared variables, which are made when first used, and their initializers.

use base::{HashMap, OrderBy, Span};
use ir::{Global, GlobalId, Hint, Op, Region, Space, Ty, Value};
use sema::{Qualifiers, Storage, VariableId};

use crate::Lowerer;
use crate::place::{Home, Place};
use crate::types::decorations;

/// Initializers inside one another, past which the next waits its turn instead.
const MOST_NESTED: u32 = 8;

#[derive(Default)]
pub struct Statics {
    /// The code of each initializer that is not a constant.
    initializers: Vec<(VariableId, Region)>,
    deferred: Vec<(VariableId, GlobalId)>,
    depth: u32,
    /// Constants that need a place, to be indexed.
    tables: HashMap<Value, GlobalId>,
}

impl Lowerer<'_> {
    /// Lowers into a region that is in no function yet.
    pub fn detached(&mut self, run: impl FnOnce(&mut Self) -> Value) -> (Value, Region) {
        let (mark, span) = (self.b.open(), self.b.span);
        let value = run(self);
        self.b.span = span;
        (value, self.b.close(mark))
    }

    fn splice(&mut self, region: Region) {
        for cursor in region.indices() {
            let value = self.b.lists.at(cursor);
            self.b.adopt(value);
        }
    }

    pub fn constant_table(&mut self, constant: Value) -> Value {
        let global = *self.statics.tables.entry(constant).or_insert_with(|| {
            let global =
                Global { init: constant, ..Global::new("table", self.b.ty(constant), Space::Constant, self.b.span) };
            self.b.globals.push(global)
        });
        self.b.global_pointer(global)
    }

    pub fn add_global(&mut self, id: VariableId, space: Space) -> GlobalId {
        let variable = &self.program.variables[id];
        let (ty, attributes) = (self.ty(variable.ty), &variable.details.attributes);
        self.note_requirements(attributes);
        let global = Global::new(&self.names[variable.name], ty, space, variable.span);
        let global = self.b.globals.push(Global { decorations: decorations(attributes), ..global });
        self.homes[id] = Home::Pointer(self.b.global_pointer(global));
        global
    }

    /// Gives a global variable its home.
    pub fn declare_global(&mut self, id: VariableId) {
        let variable = &self.program.variables[id];
        match variable.storage {
            Storage::GroupShared => {
                let global = self.add_global(id, Space::Workgroup);
                let is_static = variable.modifiers.contains(syntax::ast::Modifiers::STATIC);
                let symbol = self.variable_symbol(id).filter(|_| !is_static);
                self.b.symbols.globals.extend(symbol.map(|symbol| (global, symbol)));
            }
            Storage::Builtin => self.declare_spirv_variable(id),
            _ if let Some(scalars) = &variable.value => {
                self.homes[id] = Home::Value(self.constant(variable.ty, &mut scalars.iter().copied()))
            }
            _ => {
                let global = self.add_global(id, Space::Private);
                if self.statics.depth < MOST_NESTED {
                    self.lower_static(id, global);
                } else {
                    self.statics.deferred.push((id, global));
                }
            }
        }
    }

    /// A uniform that is written is a static variable that starts as a copy.
    pub fn copy_uniform(&mut self, id: VariableId, home: crate::uniform::UniformHome) {
        let global = self.add_global(id, Space::Private);
        let (_, region) = self.detached(|l| {
            let place = l.uniform_place(home, l.program.variables[id].ty);
            let (value, pointer) = (l.load(&place), l.b.global_pointer(global));
            l.b.store(pointer, value);
            value
        });
        self.statics.initializers.push((id, region));
    }

    pub fn lower_deferred_static(&mut self) -> bool {
        self.statics.deferred.pop().map(|(id, global)| self.lower_static(id, global)).is_some()
    }

    fn lower_static(&mut self, id: VariableId, global: GlobalId) {
        self.statics.depth += 1;
        let region = self.initial_value(id, global);
        self.statics.initializers.extend(region.map(|region| (id, region)));
        self.statics.depth -= 1;
    }

    /// The code that initializes a static variable, unless a constant does.
    fn initial_value(&mut self, id: VariableId, global: GlobalId) -> Option<Region> {
        let variable = &self.program.variables[id];
        let (value, region) = self.detached(|l| {
            let value = match variable.init {
                Some(init) => l.value(init),
                None if l.program.types.summary(variable.ty).objects => l.fresh_value(variable.ty, true),
                None => {
                    let ty = l.b.globals[global].ty;
                    l.b.zero(ty)
                }
            };
            let pointer = l.b.global_pointer(global);
            l.store(&Place::Pointer(pointer), value);
            value
        });
        if !self.b.is_constant(value) || region.len() > 1 {
            return Some(region);
        }
        self.b.globals[global].init = value;
        if variable.ty.has(Qualifiers::CONST) || !variable.is_written {
            self.homes[id] = Home::Value(value);
        }
        None
    }

    /// A function's static variable is initialized when control first passes it.
    pub fn declare_local_static(&mut self, id: VariableId) {
        if self.program.variables[id].value.is_some() {
            return self.declare_global(id);
        }
        let global = self.add_global(id, Space::Private);
        let Some(region) = self.initial_value(id, global) else { return };
        let (no, yes) = (self.b.bool(false), self.b.bool(true));
        let name = format!("{}_is_set", self.b.globals[global].name);
        let flag = self.b.globals.push(Global { init: no, ..Global::new(name, Ty::BOOL, Space::Private, Span::NONE) });
        let flag = self.b.global_pointer(flag);
        let (is_set, construct) = (self.b.load(flag), self.b.begin(Hint::None));
        let mark = self.b.open();
        let skip = self.b.close_with(mark, &[]);
        let mark = self.b.open();
        self.splice(region);
        self.b.store(flag, yes);
        let run = self.b.close_with(mark, &[]);
        self.b.finish(Op::If, construct, &[is_set], &[skip, run], &[]);
    }

    /// Fills the function that each entry point calls first.
    pub fn finish_statics(&mut self, function: ir::FunctionId) {
        let mut initializers = std::mem::take(&mut self.statics.initializers);
        initializers.order_by(|it| it.0);
        if !initializers.is_empty()
            && !self.program.exports.is_empty()
            && self.options.rules.contains(sema::Rules::LINKED_LIBRARIES)
        {
            self.b.constructor = Some(function);
            self.b.functions[function].is_exported = true;
        } else if let Some(&(id, _)) = initializers.first().filter(|_| self.program.entries.is_empty()) {
            self.b.span = self.program.variables[id].span;
            if !self.program.exports.is_empty() {
                self.not_implemented("in a library with no entry point, a static whose initializer is not constant");
            }
        }
        let mark = self.b.open();
        initializers.iter().for_each(|&(_, region)| self.splice(region));
        self.b.push(Op::Return, Ty::VOID, &[], 0);
        self.b.functions[function].body = self.b.close(mark);
    }
}
