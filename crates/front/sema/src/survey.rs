//! What an editor asks: what each name means, and which names could stand at the cursor.

use base::{Context, HashMap, Loc, Span, Symbol};
use syntax::ast::{self, Ast, Name};

pub use crate::describe::{Description, Kind};
use crate::intrinsic::{self, Intrinsic};
use crate::locals::Local;
use crate::scope::{Entity, Overload, ScopeId};
use crate::{Checked, Checker, FunctionId, Object, Options, Program, RecordId, Type, TypeKind, VariableId};

#[derive(Clone, Copy, Debug)]
pub enum Item {
    Variable(VariableId),
    Function(FunctionId),
    Field(RecordId, u32),
    Constant(Type, u64),
    Type(Type),
    BuiltInType,
    Template,
    Namespace,
    Intrinsic(&'static Intrinsic, Option<Object>),
    Swizzle(Type),
}

/// A name in the source.
#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub name: Name,
    pub item: Item,
    /// The name in the item's definition. Mentions of one item have the same. None for what is built in.
    pub definition: Span,
    pub is_declaration: bool,
}

#[derive(Default)]
pub struct Survey {
    pub mentions: Vec<Mention>,
    pub candidates: Vec<(String, Item)>,
}

#[derive(Clone, Default)]
pub(crate) struct Notes {
    mentions: Vec<(Mention, Option<Entity>)>,
    cursor: Loc,
    /// What is in sight at the cursor, if that is in a function.
    place: Option<(FunctionId, ScopeId, Vec<Local>)>,
}

impl Checked {
    pub fn for_editor(cursor: Loc) -> Checked {
        Checked { notes: Some(Box::new(Notes { cursor, ..Notes::default() })), ..Checked::default() }
    }

    /// Like `finish`. The candidates are the names that could take the place of the last one in `question`.
    pub fn survey(
        self,
        question: Option<ast::ExprId>,
        ast: &Ast,
        options: &Options,
        context: &mut Context,
    ) -> (Program, Survey) {
        let mut checker = self.resume(ast, options, context);
        checker.finish();
        let notes = checker.notes.take().unwrap_or_default();
        let candidates = question.and_then(|question| checker.candidates(question, &notes)).unwrap_or_default();
        let mentions = checker.mentions(notes.mentions);
        (checker.program, Survey { mentions, candidates })
    }
}

fn item_of(entity: Entity) -> Option<Item> {
    Some(match entity {
        Entity::Variable(id) => Item::Variable(id),
        Entity::Constant(ty, bits) => Item::Constant(ty, bits),
        Entity::Field(record, index) => Item::Field(record, index),
        Entity::Type(ty) => Item::Type(ty),
        Entity::Template(_) => Item::Template,
        Entity::Namespace(_) => Item::Namespace,
        Entity::Builtin(_) => Item::BuiltInType,
        Entity::Functions(_) | Entity::Ambiguous | Entity::Error => return None,
    })
}

impl Checker<'_> {
    #[inline]
    pub(crate) fn note(&mut self, name: Name, item: Item, is_declaration: bool) {
        if let Some(notes) = &mut self.notes {
            notes.mentions.push((Mention { name, item, definition: Span::NONE, is_declaration }, None));
        }
    }

    #[inline]
    pub(crate) fn note_entity(&mut self, name: Name, entity: Entity, is_declaration: bool) {
        if let Some(notes) = &mut self.notes
            && let Some(item) = item_of(entity)
        {
            notes.mentions.push((Mention { name, item, definition: Span::NONE, is_declaration }, Some(entity)));
        }
    }

    /// Remembers what is in sight before or after a statement. The last such place before the cursor is the cursor's.
    #[inline]
    pub(crate) fn note_place(&mut self, stmt: ast::StmtId, is_after: bool) {
        let (Some(notes), Some(function)) = (&mut self.notes, self.body.function) else { return };
        let sources = &self.context.sources;
        let (extent, span) = (self.program.functions[function].extent, self.ast.stmts[stmt].span);
        let (extent, span) = (sources.outermost(extent), sources.outermost(span));
        if (if is_after { span.end.0 } else { span.start.0 }..=extent.end.0).contains(&notes.cursor.0) {
            notes.place = Some((function, self.scope, self.locals.since(self.body.floor).to_vec()));
        }
    }

    fn mentions(&self, noted: Vec<(Mention, Option<Entity>)>) -> Vec<Mention> {
        // A template's parameters are declared only in its scopes. Of the others, the last declaration counts.
        let bound = self.scopes.declarations().map(|(_, name, entity, span)| ((name, entity), span));
        let mut declared: HashMap<(Symbol, Entity), Span> = bound.collect();
        for (mention, entity) in noted.iter().filter(|it| it.0.is_declaration) {
            declared.extend(entity.map(|entity| ((mention.name.symbol, entity), mention.name.span)));
        }
        let resolve = |(mention, entity): (Mention, Option<Entity>)| {
            let own = entity.and_then(|entity| declared.get(&(mention.name.symbol, entity)).copied());
            let template = entity.and_then(|it| self.template_of(it)).map(|id| self.templates[id].name);
            let definition = match mention.item {
                Item::Function(id) => self.functions[id].span,
                Item::Variable(id) => self.variables[id].span,
                _ if let Some(name) = template.filter(|it| it.symbol == mention.name.symbol) => name.span,
                _ => own.unwrap_or_default(),
            };
            Mention { definition, ..mention }
        };
        noted.into_iter().filter(|it| !self.text(it.0.name.symbol).is_empty()).map(resolve).collect()
    }

    fn candidates(&mut self, question: ast::ExprId, notes: &Notes) -> Option<Vec<(String, Item)>> {
        if let Some((function, scope, locals)) = &notes.place {
            (self.body.function, self.scope) = (Some(*function), *scope);
            locals.iter().for_each(|local| self.locals.push(local.name, local.entity, local.span));
        }
        match self.ast.exprs[question].kind {
            ast::ExprKind::Member(object, _) => {
                let object = self.expr(object).ok()?;
                let object = self.see_through(object);
                self.members(self.ty(object))
            }
            ast::ExprKind::Path(path) => {
                let scope = self.split_path(path).ok()?.0?;
                let mut found = self.declared_in(vec![scope]);
                found.extend(intrinsics(match scope {
                    ScopeId::VK => intrinsic::VULKAN,
                    ScopeId::HLSL | ScopeId::GLOBAL => intrinsic::FUNCTIONS,
                    ScopeId::HIT_OBJECT => intrinsic::HIT_FUNCTIONS,
                    _ => &[],
                }));
                Some(found)
            }
            _ => {
                let locals = self.locals.since(0).iter().rev();
                let locals = locals.filter_map(|it| Some((self.text(it.name).into(), item_of(it.entity)?)));
                let built_in = crate::builtin::names().map(|(name, value)| {
                    (name, value.map_or(Item::BuiltInType, |value| Item::Constant(Type::UINT, value.into())))
                });
                let declared = self.declared_in(self.scopes.outward(self.scope).collect());
                Some(locals.chain(declared).chain(intrinsics(intrinsic::FUNCTIONS)).chain(built_in).collect())
            }
        }
    }

    fn members(&mut self, ty: Type) -> Option<Vec<(String, Item)>> {
        Some(match self.types.kind(ty) {
            TypeKind::Numeric => swizzles(ty),
            TypeKind::Object(object) => {
                let methods = intrinsic::methods_of(Some(object)).iter().filter(|row| row.applies_to(object));
                methods.map(|row| (row.name.into(), Item::Intrinsic(row, Some(object)))).collect()
            }
            _ => {
                let scope = self.scope_of(ty, Span::NONE).ok()?;
                self.declared_in(vec![scope]).into_iter().filter(|it| !matches!(it.1, Item::Type(_))).collect()
            }
        })
    }

    /// The names of some scopes, and of those that they include.
    fn declared_in(&self, mut scopes: Vec<ScopeId>) -> Vec<(String, Item)> {
        let mut next = 0;
        while let Some(&scope) = scopes.get(next) {
            let new: Vec<_> = self.scopes.all[scope].includes.iter().filter(|it| !scopes.contains(it)).collect();
            scopes.extend(new);
            next += 1;
        }
        let mut found = Vec::new();
        for (_, name, entity, _) in self.scopes.declarations().filter(|it| scopes.contains(&it.0)) {
            let overloads = if let Entity::Functions(id) = entity { &self.scopes.overloads[id][..] } else { &[] };
            let functions = overloads.iter().map(|overload| match *overload {
                Overload::Function(id) => Item::Function(id),
                Overload::Template(_) => Item::Template,
            });
            found.extend(functions.chain(item_of(entity)).map(|item| (self.text(name).to_owned(), item)));
        }
        found.sort_by(|a, b| a.0.cmp(&b.0));
        found
    }
}

fn intrinsics(table: &'static [Intrinsic]) -> impl Iterator<Item = (String, Item)> {
    table.iter().filter(|row| !row.name.starts_with("__")).map(|row| (row.name.into(), Item::Intrinsic(row, None)))
}

/// Each component, and each run of them from the first.
fn swizzles(ty: Type) -> Vec<(String, Item)> {
    let (columns, elem) = (ty.columns().min(4) as usize, ty.elem());
    let names: Vec<String> = if ty.is_matrix() {
        (0..ty.rows()).flat_map(|row| (0..columns).map(move |column| format!("_m{row}{column}"))).collect()
    } else {
        let ranges = (0..columns).map(|at| at..at + 1).chain((2..=columns).map(|len| 0..len));
        ["xyzw", "rgba"].iter().flat_map(|letters| ranges.clone().map(|range| letters[range].into())).collect()
    };
    let item =
        |name: &str| Item::Swizzle(Type::scalar_or_vector(elem, if ty.is_matrix() { 1 } else { name.len() as u32 }));
    names.into_iter().map(|name| (name.clone(), item(&name))).collect()
}
