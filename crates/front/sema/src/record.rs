//! Structs and enumerations.

use base::{Result, Span, Symbol, bail};
use ir::fold;
use syntax::Leniency;
use syntax::Version;
use syntax::ast::{self, Declarator, Modifiers, Name};

use crate::attribute::Subject;
use crate::locals::Local;
use crate::scope::{Entity, ScopeId, Want};
use crate::variable::PARAM_MODIFIERS;
use crate::{
    Attributes, Checker, Details, Elem, Enum, Field, Progress, Record, RecordId, Storage, Summary, Type, TypeKind,
};

impl Checker<'_> {
    pub fn new_record(&mut self, name: Name, parent: ScopeId) -> (RecordId, Type) {
        let scope = self.scopes.add(parent, Some(name.symbol));
        let is_named = !self.text(name.symbol).is_empty();
        let id = self.types.records.push(Record {
            is_named,
            is_word_closed: false,
            name: name.symbol,
            span: name.span,
            fields: Vec::new(),
            args: Vec::new(),
            attributes: Attributes::default(),
            path: Vec::new(),
            template: None,
            vulkan: None,
            scope,
            progress: Progress::Declared,
            is_class: false,
            is_interface: false,
            is_final: false,
            summary: Summary::default(),
        });
        self.scopes.all[scope].record = Some(id);
        (id, self.types.intern(TypeKind::Record(id)))
    }

    /// A struct that the language provides.
    pub fn plain_struct(&mut self, name: Symbol, fields: &[(&str, Type)]) -> Type {
        let (id, ty) = self.new_record(Name { symbol: name, span: Span::NONE }, ScopeId::GLOBAL);
        for &(name, ty) in fields {
            let name = Name { symbol: self.context.names.intern(name), span: Span::NONE };
            let index = self.add_field(id, name, ty, None);
            self.scopes.set(self.types.records[id].scope, name, Entity::Field(id, index));
        }
        self.types.records[id].progress = Progress::Complete;
        ty
    }

    /// `struct S` as a type: an earlier struct if there is one, unless it has members here.
    pub fn record(&mut self, id: ast::RecordId) -> Result<Type> {
        if let ast::Record { name: Some(path), members: None, .. } = self.ast.records[id] {
            let (scope, last) = self.split_path(path)?;
            if scope.is_some() || self.find(last.name.symbol, Want::Type).is_some() {
                let entity = self.lookup(last.name, scope, Want::Type)?;
                let ty = self.type_named(entity, last)?;
                let record = self.types.as_record(ty).map(|it| &self.types.records[it]);
                let is_own = record.is_some_and(|it| it.is_named && it.name == last.name.symbol);
                if !is_own && !self.allows(Leniency::QualifiedMembers) && !self.scopes.all[self.scope].in_template {
                    bail!(
                        NameKind,
                        last.name.span,
                        "'{}' is a typedef; drop the 'struct'",
                        self.text(last.name.symbol)
                    );
                }
                return Ok(ty);
            }
        }
        self.lone_record(id)
    }

    /// Declares or defines a struct in the current scope.
    pub fn lone_record(&mut self, id: ast::RecordId) -> Result<Type> {
        let source = self.ast.records[id];
        let (scope, name) = match source.name {
            Some(path) => self.split_path(path).map(|(scope, last)| (scope, last.name))?,
            None => (None, Name { symbol: self.context.names.intern(""), span: source.span }),
        };
        let earlier = match scope {
            Some(_) => Some(self.lookup(name, scope, Want::Type)?),
            None => self.declared_here(name.symbol, Want::Type),
        };
        let (record, ty) = match earlier {
            Some(Entity::Type(ty)) if let Some(record) = self.types.as_record(ty) => (record, ty),
            _ => {
                let parent = self.scope_with_locals();
                let (record, ty) = self.new_record(name, parent);
                self.declare(name, Entity::Type(ty));
                if self.allows(Leniency::OuterStructNames) && self.body.function.is_none() {
                    let outer = self.scopes.outward(self.scope).find(|&it| self.scopes.all[it].record.is_none());
                    if let Some(outer) = outer.filter(|&it| self.scopes.own(it, name.symbol).is_none()) {
                        self.within(outer, |c| c.declare(name, Entity::Type(ty)));
                    }
                }
                (record, ty)
            }
        };
        self.note_entity(name, Entity::Type(ty), true);
        if source.members.is_some() {
            if self.types.records[record].progress != Progress::Declared {
                return Err(self.redefinition(name, self.types.records[record].span));
            }
            self.define_record(record, id)?;
        }
        Ok(ty)
    }

    /// The current scope, with the types and constants of the open blocks.
    fn scope_with_locals(&mut self) -> ScopeId {
        if self.body.function.is_none() {
            return self.scope;
        }
        let scope = self.scopes.add(self.scope, None);
        for &Local { name: symbol, entity, span, .. } in self.locals.since(self.body.floor) {
            let entity = match entity {
                Entity::Variable(id) if self.variables[id].storage != Storage::Static => {
                    let Some(&[bits]) = self.variables[id].value.as_deref() else { continue };
                    Entity::Constant(self.variables[id].ty, bits)
                }
                _ => entity,
            };
            self.scopes.set(scope, Name { symbol, span }, entity);
        }
        scope
    }

    pub fn define_record(&mut self, id: RecordId, source: ast::RecordId) -> Result<()> {
        let source = self.ast.records[source];
        let attributes = self.attributes(source.attributes, Subject::RECORD);
        let ty = self.types.intern(TypeKind::Record(id));
        let own_name = source.name.and_then(|path| self.ast.segments[path.segments].last()).map(|it| it.name.span);
        let record = &mut self.program.types.records[id];
        (record.progress, record.span, record.attributes) =
            (Progress::Open, own_name.unwrap_or(source.span), attributes);
        record.is_class = source.is_class;
        (record.is_interface, record.is_final) = (source.is_interface, source.is_final);
        let (scope, name) = (record.scope, Name { symbol: record.name, span: source.span });
        let in_record = self.body.function.is_none() && self.scopes.all[self.scope].record.is_some();
        let methods = self.within(scope, |c| {
            if !c.text(name.symbol).is_empty() {
                c.scopes.set(scope, name, Entity::Type(ty));
            }
            for &base in &c.ast.type_lists[source.bases] {
                let added = c.base_class(id, base);
                c.attempt(added);
            }
            c.ast.decl_lists[source.members.unwrap_or_default()].iter().for_each(|&member| c.declaration(member));
            std::mem::take(&mut c.body.methods)
        });
        self.types.records[id].progress = Progress::Complete;
        self.check_payload_fields(id);
        // A method sees every member of its struct, and of the structs around that.
        if in_record {
            self.body.methods.extend(methods);
        } else {
            methods.into_iter().for_each(|method| self.check_body(method));
        }
        self.check_size(ty, source.span)
    }

    fn base_class(&mut self, id: RecordId, source: ast::TypeId) -> Result<()> {
        let (ty, span) = (self.resolve_complete(source)?, self.ast.types[source].span);
        let Some(base) = self.types.as_record(ty).map(|base| &self.program.types.records[base]) else {
            bail!(InvalidType, span, "a base must be a struct, not '{}'", self.show(ty));
        };
        if self.program.types.records[id].is_interface {
            bail!(InvalidType, span, "an interface cannot have a base");
        }
        if base.is_final {
            bail!(InvalidType, span, "'{}' is final, so it cannot be a base", self.show(ty));
        }
        self.scopes.all[self.program.types.records[id].scope].includes.push(base.scope);
        if !base.is_interface {
            if !self.types.records[id].fields.is_empty() {
                bail!(InvalidType, span, "a struct can have only one base that is not an interface");
            }
            let name = Name { symbol: self.context.names.intern(""), span };
            self.add_field(id, name, ty.bare(), None);
            self.types.records[id].fields[0].is_base = true;
        }
        Ok(())
    }

    pub fn field(
        &mut self,
        record: RecordId,
        ty: Type,
        modifiers: Modifiers,
        attributes: &Attributes,
        declarator: &Declarator,
    ) -> Result<()> {
        let span = declarator.name.span;
        let refused = Modifiers::GROUPSHARED | Modifiers::UNIFORM | Modifiers::EXTERN | Modifiers::SHARED;
        let refused = refused | PARAM_MODIFIERS | Modifiers::VOLATILE | Modifiers::INLINE | Modifiers::CONST;
        self.refuse_modifiers(modifiers, refused, "a field", span)?;
        self.check_interpolation(modifiers, span)?;
        let ty = self.with_dimensions(ty, declarator.dimensions, span)?;
        self.require_complete(ty, span)?;
        if declarator.init.is_some() && !self.allows(Leniency::FieldInitialisers) {
            bail!(Declaration, span, "a field cannot have an initializer");
        }
        if ty.bare() == Type::STRING || self.types.records[record].is_interface {
            bail!(Declaration, span, "a field cannot be a string, or belong to an interface");
        }
        let width = declarator.bit_width.map(|width| self.bit_width(width, ty, span)).transpose()?;
        if width == Some(0) {
            if !self.text(declarator.name.symbol).is_empty() {
                bail!(InvalidType, span, "a bit-field with a name needs a width");
            }
            self.types.records[record].is_word_closed = true;
            return Ok(());
        }
        let details = self.details(attributes, declarator.annotations, Subject::FIELD);
        let index = self.add_field(record, declarator.name, ty, width);
        let field = &mut self.types.records[record].fields[index as usize];
        (field.modifiers, field.details) = (modifiers, details);
        self.declare(declarator.name, Entity::Field(record, index));
        Ok(())
    }

    /// `struct { … };` inside another struct.
    pub fn anonymous_field(&mut self, record: RecordId, ty: Type, span: Span) {
        let symbol = self.context.names.intern(&format!("anon{}", self.program.types.records[record].fields.len()));
        let index = self.add_field(record, Name { symbol, span }, ty, None);
        self.types.records[record].fields[index as usize].is_anonymous = true;
        let mut open = Vec::from_iter(self.types.as_record(ty));
        while let Some(inner) = open.pop() {
            for (index, field) in (0..).zip(self.types.records[inner].fields.clone()) {
                match field.is_anonymous {
                    true => open.extend(self.types.as_record(field.ty)),
                    false => self.declare(Name { symbol: field.name, span: field.span }, Entity::Field(inner, index)),
                }
            }
        }
    }

    fn bit_width(&mut self, width: ast::ExprId, ty: Type, span: Span) -> Result<u8> {
        if !self.since(Version::V2021) {
            bail!(LanguageVersion, span, "bit-fields need HLSL 2021");
        }
        let number = self.types.underlying(ty);
        if !number.is_scalar() || number.elem().is_float() {
            bail!(InvalidType, span, "a bit-field must be an integer, not '{}'", self.show(ty));
        }
        match (self.integer(width)?, number.elem().scalar().bits()) {
            (width, bits) if (0..=bits.into()).contains(&width) => Ok(width as u8),
            (_, bits) => bail!(InvalidType, span, "the width of this bit-field must be between 1 and {bits}"),
        }
    }

    fn add_field(&mut self, id: RecordId, name: Name, ty: Type, width: Option<u8>) -> u32 {
        let bits_of = |ty| self.types.underlying(ty).elem().scalar().bits() as u8;
        let last = self.types.records[id].fields.last();
        let mut place = (last.map_or(0, |last| last.slot + 1), width.map(|width| (0, width)));
        if let (Some(last), Some(width)) = (last, width)
            && let Some((first, used)) = last.bits
            && bits_of(last.ty) == bits_of(ty)
            && !self.types.records[id].is_word_closed
            && first + used + width <= bits_of(ty)
        {
            place = (last.slot, Some((first + used, width)));
        }
        let (added, record) = (self.types.summary(ty), &mut self.program.types.records[id]);
        let summary = record.summary;
        record.is_word_closed = false;
        record.summary = Summary {
            leaves: summary.leaves.saturating_add(added.leaves),
            objects: summary.objects || added.objects,
            data: summary.data || added.data,
            arrays: summary.arrays || added.arrays,
            depth: summary.depth.max(added.depth + 1),
        };
        let (modifiers, details, (slot, bits)) = (Modifiers::empty(), Details(None), place);
        record.fields.push(Field {
            name: name.symbol,
            span: name.span,
            ty,
            is_base: false,
            is_anonymous: false,
            slot,
            bits,
            modifiers,
            details,
        });
        record.fields.len() as u32 - 1
    }

    pub fn enumeration(&mut self, source: ast::EnumId, span: Span) -> Result<Type> {
        let source = self.ast.enums[source];
        let name = source.name.unwrap_or_else(|| Name { symbol: self.context.names.intern(""), span });
        let underlying = match source.underlying.map(|ty| self.resolve(ty)).transpose()? {
            Some(ty) if ty.is_scalar() && !ty.elem().is_float() => ty.elem(),
            Some(ty) => bail!(InvalidType, span, "an enum must be based on an integer, not on '{}'", self.show(ty)),
            None => Elem::I32,
        };
        let earlier = match source.enumerators {
            Some(_) => self.declared_here(name.symbol, Want::Type),
            None => self.find(name.symbol, Want::Type),
        };
        let (id, ty) = match earlier {
            Some(Entity::Type(ty))
                if let TypeKind::Enum(id) = self.types.kind(ty)
                    && (source.enumerators.is_none() || self.types.enums[id].values.is_empty()) =>
            {
                (id, ty)
            }
            _ if source.enumerators.is_none() => {
                bail!(Incomplete, name.span, "an enum cannot be named before it is defined")
            }
            _ => {
                let scope = self.scopes.add(self.scope, Some(name.symbol));
                let it = Enum {
                    name: name.symbol,
                    underlying,
                    is_scoped: source.scoped,
                    scope,
                    values: Vec::new(),
                    names: Vec::new(),
                };
                let id = self.types.enums.push(it);
                let ty = self.types.intern(TypeKind::Enum(id));
                self.declare(name, Entity::Type(ty));
                (id, ty)
            }
        };
        let (scope, outer, mut next) = (self.types.enums[id].scope, self.scope, 0i64);
        let enumerators = &self.ast.enumerators[source.enumerators.unwrap_or_default()];
        for enumerator in enumerators {
            self.scope = scope;
            let value = enumerator.value.map(|value| self.integer(value)).transpose();
            self.scope = outer;
            let value = self.attempt(value).flatten().unwrap_or(next);
            let bits = fold::truncate(underlying.scalar(), value as u64);
            if enumerator.value.is_none()
                && source.underlying.is_some()
                && underlying.rank() < 64
                && fold::to_integer(underlying.scalar(), bits) != value.into()
                && value > 0
            {
                self.report(base::error!(
                    InvalidType,
                    enumerator.name.span,
                    "{value} does not fit in a '{}'",
                    underlying.name()
                ));
            }
            self.types.enums[id].values.push(bits);
            self.types.enums[id].names.push(enumerator.name.symbol);
            // Until the list ends, its names are plain integers.
            self.scopes.set(scope, enumerator.name, Entity::Constant(Type::scalar(underlying), bits));
            next = value.wrapping_add(1);
        }
        for (index, enumerator) in enumerators.iter().enumerate() {
            let entity = Entity::Constant(ty, self.types.enums[id].values[index]);
            self.scopes.set(scope, enumerator.name, entity);
            self.note_entity(enumerator.name, entity, true);
            if !source.scoped {
                self.declare(enumerator.name, entity);
            }
        }
        Ok(ty)
    }
}
