//! Scopes, and finding what a name means.

use base::{Diagnostic, Journal, JournalMap, Marks, Result, Rewind, Span, Symbol, bail, closest, error};
use smallvec::SmallVec;
use syntax::ast::{Name, Path, Segment};

use crate::builtin::Builtin;
use crate::intrinsic::{self, Intrinsic};
use crate::template::TemplateId;
use crate::{Checker, FunctionId, RecordId, Type, TypeKind, VariableId, follow_on};

base::ids! {
    pub struct ScopeId;
    pub struct OverloadsId;
}

impl ScopeId {
    pub const GLOBAL: ScopeId = ScopeId(0);
    pub const HLSL: ScopeId = ScopeId(1);
    pub const VK: ScopeId = ScopeId(2);
    pub const DX: ScopeId = ScopeId(3);
    /// Where `dx::HitObject::` leads.
    pub const HIT_OBJECT: ScopeId = ScopeId(4);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entity {
    Variable(VariableId),
    Constant(Type, u64),
    Field(RecordId, u32),
    Functions(OverloadsId),
    Type(Type),
    /// Of a class, an alias or a variable.
    Template(TemplateId),
    Namespace(ScopeId),
    Builtin(Builtin),
    /// Variables of several namespaces that are all in use.
    Ambiguous,
    /// A declaration that had an error.
    Error,
}

impl Entity {
    fn is_value(self) -> bool {
        matches!(self, Entity::Variable(_) | Entity::Constant(..) | Entity::Field(..) | Entity::Functions(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overload {
    Function(FunctionId),
    Template(TemplateId),
}

#[derive(Clone, Default)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    pub name: Option<Symbol>,
    pub record: Option<RecordId>,
    /// Whether it holds a template's arguments, or lies inside such a scope.
    pub in_template: bool,
    /// Namespaces whose names it shows, or a struct's bases.
    pub includes: Vec<ScopeId>,
}

/// What a name means with no declaration. It is worked out when first asked for.
#[derive(Clone, Copy, Default)]
struct Known {
    entity: Option<Option<Entity>>,
    intrinsics: Option<&'static [Intrinsic]>,
}

#[derive(Default)]
struct Builtins {
    by_symbol: Vec<Known>,
    /// Those whose entity has been worked out. It depends on the options, and may be a type in the program's table.
    found: Vec<Symbol>,
}

impl Rewind for Builtins {
    fn mark(&mut self, marks: &mut Vec<u32>) {
        self.found.mark(marks);
    }

    fn rewind(&mut self, marks: &mut Marks) {
        self.found.drain(marks.take()..).for_each(|name| self.by_symbol[name.0 as usize].entity = None);
    }
}

pub struct Scopes {
    pub all: Journal<ScopeId, Scope>,
    pub overloads: Journal<OverloadsId, SmallVec<[Overload; 2]>>,
    names: JournalMap<(ScopeId, Symbol), (Entity, Span)>,
    /// Types that a variable or function of the same name hides.
    hidden_types: JournalMap<(ScopeId, Symbol), Entity>,
    builtins: Builtins,
}

base::rewind_fields!(Scopes: all overloads names hidden_types builtins);

impl Default for Scopes {
    fn default() -> Self {
        Self {
            all: std::iter::repeat_n(Scope::default(), 5).collect(),
            overloads: Journal::default(),
            names: JournalMap::default(),
            hidden_types: JournalMap::default(),
            builtins: Builtins::default(),
        }
    }
}

impl Scopes {
    pub fn make_room(&mut self, names: usize, symbols: usize) {
        let known = &mut self.builtins.by_symbol;
        known.resize(known.len().max(symbols + 64), Known::default());
        self.names.reserve(names.saturating_sub(self.names.len()));
    }

    pub fn add(&mut self, parent: ScopeId, name: Option<Symbol>) -> ScopeId {
        let in_template = self.all[parent].in_template;
        self.all.push(Scope { parent: Some(parent), name, in_template, ..Scope::default() })
    }

    #[inline]
    pub fn own(&self, scope: ScopeId, name: Symbol) -> Option<Entity> {
        self.names.get(&(scope, name)).map(|entry| entry.0)
    }

    pub fn set(&mut self, scope: ScopeId, name: Name, entity: Entity) {
        self.names.insert((scope, name.symbol), (entity, name.span));
    }

    /// Every name that a scope declares, with the place where it does.
    pub fn declarations(&self) -> impl Iterator<Item = (ScopeId, Symbol, Entity, Span)> {
        self.names.iter().map(|(&(scope, name), &(entity, span))| (scope, name, entity, span))
    }

    pub fn outward(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.all[scope].parent)
    }

    fn known(&mut self, name: Symbol) -> &mut Known {
        let known = &mut self.builtins.by_symbol;
        if known.len() <= name.0 as usize {
            known.resize(name.0 as usize * 2 + 1, Known::default());
        }
        &mut known[name.0 as usize]
    }

    fn own_wanted(&self, scope: ScopeId, name: Symbol, want: Want) -> Option<Entity> {
        match self.own(scope, name)? {
            entity if want == Want::Type && entity.is_value() => self.hidden_types.get(&(scope, name)).copied(),
            entity => Some(entity),
        }
    }

    /// A name in one scope or in those it includes.
    #[inline]
    pub fn find(&mut self, scope: ScopeId, name: Symbol, want: Want) -> Option<Entity> {
        let own = self.own_wanted(scope, name, want);
        let it = &self.all[scope];
        if it.includes.is_empty() || own.is_some_and(|own| it.record.is_some() || !matches!(own, Entity::Functions(_)))
        {
            return own;
        }
        self.find_included(scope, name, want, own)
    }

    fn find_included(&mut self, scope: ScopeId, name: Symbol, want: Want, mut found: Option<Entity>) -> Option<Entity> {
        let (mut reached, mut next) = (SmallVec::<[ScopeId; 8]>::from_slice(&[scope]), 0);
        while let Some(&current) = reached.get(next) {
            next += 1;
            match (found, self.own_wanted(current, name, want).filter(|_| current != scope)) {
                (None, Some(entity)) if self.all[scope].record.is_some() => return Some(entity),
                (None, entity) => found = entity,
                (Some(Entity::Functions(a)), Some(Entity::Functions(b))) => {
                    found = Some(Entity::Functions(self.merge(a, b)))
                }
                (Some(a @ Entity::Variable(_)), Some(b @ Entity::Variable(_)))
                    if a != b && self.own(scope, name).is_none() =>
                {
                    return Some(Entity::Ambiguous);
                }
                _ => {}
            }
            for &included in &self.all[current].includes {
                if !reached.contains(&included) {
                    reached.push(included);
                }
            }
        }
        found
    }

    pub fn merge(&mut self, a: OverloadsId, b: OverloadsId) -> OverloadsId {
        let mut all = self.overloads[a].clone();
        all.extend(self.overloads[b].iter().copied().filter(|overload| !self.overloads[a].contains(overload)));
        self.overloads.push(all)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Want {
    Anything,
    /// Variables and functions are passed over.
    Type,
}

impl Checker<'_> {
    /// Runs with names looked up in another scope, and no function open.
    pub fn within<T>(&mut self, scope: ScopeId, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (std::mem::replace(&mut self.scope, scope), std::mem::take(&mut self.body), self.block.take());
        let floor = self.locals.len();
        (self.body.floor, self.body.block_start) = (floor, floor);
        let result = run(self);
        self.locals.truncate(floor);
        (self.scope, self.body, self.block) = outer;
        result
    }

    /// Declares a name in the innermost block or scope.
    pub fn declare(&mut self, name: Name, entity: Entity) {
        if self.text(name.symbol).is_empty() {
            return;
        }
        self.note_entity(name, entity, true);
        let earlier = if self.body.function.is_some() {
            let earlier = self.locals.named(name.symbol, self.body.block_start).next().map(|it| (it.entity, it.span));
            self.locals.push(name.symbol, entity, name.span);
            earlier
        } else {
            self.scopes.names.insert((self.scope, name.symbol), (entity, name.span))
        };
        let Some((earlier, span)) = earlier.filter(|it| it.0 != entity && ![it.0, entity].contains(&Entity::Error))
        else {
            return;
        };
        let is_tag = |it| matches!(it, Entity::Type(ty) if matches!(self.types.kind(ty), TypeKind::Record(_) | TypeKind::Enum(_)));
        if is_tag(earlier) && entity.is_value() {
            self.scopes.hidden_types.insert((self.scope, name.symbol), earlier);
        } else if is_tag(entity) && earlier.is_value() && self.body.function.is_none() {
            self.scopes.hidden_types.insert((self.scope, name.symbol), entity);
            self.scopes.names.insert((self.scope, name.symbol), (earlier, span));
        } else if self.body.loop_variables.contains(&earlier) {
            self.warn_of_loop_variable(name, span);
        } else {
            self.report(self.redefinition(name, span));
        }
    }

    pub fn redefinition(&self, name: Name, earlier: Span) -> Box<Diagnostic> {
        error!(Redefinition, name.span, "redefinition of '{}'", self.text(name.symbol))
            .label(earlier, "first defined here")
    }

    /// What the innermost block or scope itself declares.
    pub fn declared_here(&self, name: Symbol, want: Want) -> Option<Entity> {
        if self.body.function.is_none() {
            return self.scopes.own_wanted(self.scope, name, want);
        }
        self.locals.named(name, self.body.block_start).next().map(|local| local.entity)
    }

    #[inline]
    pub fn find(&mut self, name: Symbol, want: Want) -> Option<Entity> {
        let is_wanted = |entity: &Entity| want == Want::Anything || !entity.is_value();
        if let Some(entity) = self.locals.named(name, self.body.floor).map(|local| local.entity).find(is_wanted) {
            return Some(entity);
        }
        let mut scope = Some(self.scope);
        while let Some(current) = scope {
            if let Some(entity) = self.scopes.find(current, name, want) {
                return Some(entity);
            }
            let sees_vulkan = current == ScopeId::VK || self.scopes.all[current].includes.contains(&ScopeId::VK);
            if sees_vulkan && let Some(entity) = self.vulkan_builtin(name) {
                return Some(entity);
            }
            scope = self.scopes.all[current].parent;
        }
        self.find_builtin(name)
    }

    #[inline]
    fn find_builtin(&mut self, name: Symbol) -> Option<Entity> {
        if let Some(entity) = self.scopes.known(name).entity {
            return entity;
        }
        let entity = self.builtin(name);
        self.scopes.known(name).entity = Some(entity);
        self.scopes.builtins.found.push(name);
        entity
    }

    /// The intrinsic functions of a name.
    #[inline]
    pub fn intrinsics(&mut self, name: Symbol) -> &'static [Intrinsic] {
        let text = &self.context.names[name];
        self.scopes.known(name).intrinsics.get_or_insert_with(|| intrinsic::named(intrinsic::FUNCTIONS, text))
    }

    pub fn find_in(&mut self, scope: ScopeId, name: Symbol, want: Want) -> Option<Entity> {
        self.scopes.find(scope, name, want).or_else(|| match scope {
            ScopeId::GLOBAL | ScopeId::HLSL => self.find_builtin(name),
            ScopeId::VK => self.vulkan_builtin(name),
            _ => None,
        })
    }

    /// A template is checked late, when a namespace that it names may have been hidden by a nearer one.
    fn find_in_hidden(&mut self, namespace: ScopeId, name: Symbol, want: Want) -> Option<Entity> {
        let own = self.scopes.all[namespace].name.filter(|_| self.template_depth > 0)?;
        let outer: Vec<_> = self.scopes.outward(namespace).skip(2).collect();
        outer.into_iter().find_map(|scope| match self.scopes.own(scope, own) {
            Some(Entity::Namespace(hidden)) => self.scopes.find(hidden, name, want),
            _ => None,
        })
    }

    pub fn lookup(&mut self, name: Name, scope: Option<ScopeId>, want: Want) -> Result<Entity> {
        let found = match scope {
            Some(scope) => {
                self.find_in(scope, name.symbol, want).or_else(|| self.find_in_hidden(scope, name.symbol, want))
            }
            None => self.find(name.symbol, want),
        };
        match found {
            Some(Entity::Error) => Err(follow_on()),
            Some(Entity::Ambiguous) => {
                bail!(Ambiguous, name.span, "more than one namespace in use has a '{}'", self.text(name.symbol))
            }
            Some(entity) => {
                self.note_entity(name, entity, false);
                Ok(entity)
            }
            None => Err(self.undeclared(name, scope, want)),
        }
    }

    #[cold]
    pub fn undeclared(&self, name: Name, scope: Option<ScopeId>, want: Want) -> Box<Diagnostic> {
        let text = self.text(name.symbol);
        if self.ast.unparsed_words.contains(&name.symbol) || text.is_empty() {
            return follow_on();
        }
        if text == "linalg" && self.options.profile.model < ir::Model(6, 10) {
            return self.linear_algebra(name.span);
        }
        if ["MatrixRef", "RWMatrixRef", "RWVectorRef"].contains(&text) && scope.is_some() {
            let instead = "use shader model 6.10's dx::linalg::Matrix";
            return error!(
                NotImplemented,
                name.span, "the cooperative vectors' '{text}' is not implemented; {instead}"
            );
        }
        let visible: Vec<_> = scope.map_or_else(|| self.scopes.outward(self.scope).collect(), |scope| vec![scope]);
        let declared = self.scopes.names.keys().filter(|key| visible.contains(&key.0)).map(|key| key.1);
        let locals = self.locals.since(self.body.floor).iter().map(|it| it.name).filter(|_| scope.is_none());
        let intrinsics = intrinsic::FUNCTIONS.iter().map(|row| row.name).filter(|_| scope.is_none());
        let problem = match (scope.and_then(|scope| self.scopes.all[scope].name), want) {
            (Some(owner), _) => error!(NoMember, name.span, "no member named '{text}' in '{}'", self.text(owner)),
            (None, Want::Type) => error!(Undeclared, name.span, "unknown type name '{text}'"),
            (None, Want::Anything) => error!(Undeclared, name.span, "use of undeclared identifier '{text}'"),
        };
        let older = ["sampler", "texture", "tex"].iter().find_map(|start| text.strip_prefix(start));
        let has_shape = |rest: &str| ["1D", "2D", "3D", "CUBE"].iter().any(|shape| rest.starts_with(shape));
        if !self.options.dialect.direct3d9 && older.is_some_and(has_shape) {
            return problem.note("this is Direct3D 9's, which -Gec accepts");
        }
        problem.suggest(closest(text, declared.chain(locals).map(|name| self.text(name)).chain(intrinsics)))
    }

    /// The scope that `a::b::` names, if there is a qualifier.
    pub fn qualifier(&mut self, global: bool, segments: &[Segment]) -> Result<Option<ScopeId>> {
        let mut scope = global.then_some(ScopeId::GLOBAL);
        for &segment in segments {
            let entity = self.lookup(segment.name, scope, Want::Type)?;
            scope = Some(match entity {
                Entity::Namespace(scope) => scope,
                _ => {
                    let ty = self.type_named(entity, segment)?;
                    self.scope_of(ty, segment.name.span)?
                }
            });
        }
        Ok(scope)
    }

    pub fn scope_of(&mut self, ty: Type, span: Span) -> Result<ScopeId> {
        self.instantiate(ty, span)?;
        match self.types.kind(ty) {
            TypeKind::Record(record) => Ok(self.types.records[record].scope),
            TypeKind::Enum(id) => Ok(self.types.enums[id].scope),
            TypeKind::Object(object) if object.is_hit_object() => Ok(ScopeId::HIT_OBJECT),
            _ => bail!(NameKind, span, "'{}' is not a struct, an enum or a namespace", self.show(ty)),
        }
    }

    /// The scope of a path, and its last segment.
    pub fn split_path(&mut self, path: Path) -> Result<(Option<ScopeId>, Segment)> {
        let segments = &self.ast.segments[path.segments];
        let (&last, qualifier) = segments.split_last().ok_or_else(follow_on)?;
        Ok((self.qualifier(path.global, qualifier)?, last))
    }

    /// The struct whose members are being declared or used.
    pub fn enclosing_record(&self) -> Option<RecordId> {
        let mut scopes = self.scopes.outward(self.scope).map(|scope| &self.scopes.all[scope]);
        scopes.find(|scope| scope.name.is_some())?.record
    }
}
