//! Declarations in general, namespaces, aliases and buffers.

use base::{List, Result, Span, bail};
use syntax::Leniency;
use syntax::ast::{self, DeclKind, Modifiers, Name};

use crate::attribute::Subject;
use crate::scope::{Entity, ScopeId, Want};
use crate::{Block, Checker, Qualifiers, Type, Uniform};

impl Checker<'_> {
    pub fn declaration(&mut self, id: ast::DeclId) {
        if !self.context.diagnostics.is_full() {
            let checked = self.nested(self.ast.decls[id].span, |c| c.try_declaration(id));
            self.attempt(checked);
        }
    }

    fn try_declaration(&mut self, id: ast::DeclId) -> Result<()> {
        let ast::Decl { kind, span } = self.ast.decls[id];
        match kind {
            DeclKind::Variables { attributes, ty, declarators } => self.variables(attributes, ty, declarators),
            DeclKind::Function(function) => self.function(function)?,
            DeclKind::Alias { attributes, name, ty } => {
                let ty = self.aliased(attributes, ty);
                let entity = self.attempt(ty).map_or(Entity::Error, Entity::Type);
                self.declare(name, entity);
            }
            DeclKind::Using(path) => self.using(path)?,
            DeclKind::UsingNamespace(path) => {
                let namespace = self.namespace_named(path)?;
                if self.body.function.is_some() {
                    // The block restores the scope when it ends.
                    self.scope = self.scopes.add(self.scope, None);
                }
                self.scopes.all[self.scope].includes.push(namespace);
            }
            DeclKind::Namespace { name, members } => self.namespace(name, members, span)?,
            DeclKind::NamespaceAlias { name, target } => {
                let namespace = self.namespace_named(target)?;
                self.declare(name, Entity::Namespace(namespace));
            }
            DeclKind::Buffer { attributes, is_texture, name, annotations, members } => {
                self.require_namespace_scope("a buffer", span)?;
                let attributes = self.attributes(attributes, Subject::BLOCK);
                let details = self.details(&attributes, annotations, Subject::BLOCK);
                self.check_register_class(&details, if is_texture { b't' } else { b'b' });
                let block = self.blocks.push(Block { name, is_texture, members: Vec::new(), details });
                self.uniforms.push(Uniform::Block(block));
                let outer = self.block.replace(block);
                self.ast.decl_lists[members].iter().for_each(|&member| self.declaration(member));
                self.block = outer;
                self.check_packing(block);
            }
            DeclKind::Template { params, decl, free_names } => {
                self.template(params, decl, span)?;
                self.look_up_free_names(free_names);
            }

            DeclKind::Instantiation(decl) => self.explicit_instance(decl)?,
            DeclKind::Empty => {}
            DeclKind::StaticAssert { condition, message } => {
                if self.constant_as(condition, Type::BOOL)? == 0 {
                    let message = match message.map(|message| self.ast.exprs[message].kind) {
                        Some(ast::ExprKind::String(tokens)) => format!(": {}", self.joined_string(tokens).text),
                        _ => String::new(),
                    };
                    bail!(Declaration, span, "static assertion failed{message}");
                }
            }
        }
        Ok(())
    }

    fn require_namespace_scope(&self, what: &str, span: Span) -> Result<()> {
        if self.body.function.is_some() || self.enclosing_record().is_some() {
            bail!(Declaration, span, "{what} cannot be declared inside a function or a struct");
        }
        Ok(())
    }

    fn using(&mut self, path: ast::Path) -> Result<()> {
        let (scope, last) = self.split_path(path)?;
        if matches!(scope, Some(ScopeId::GLOBAL | ScopeId::HLSL)) && !self.intrinsics(last.name.symbol).is_empty() {
            return Ok(());
        }
        match (self.lookup(last.name, scope, Want::Anything)?, self.declared_here(last.name.symbol, Want::Anything)) {
            (Entity::Functions(added), Some(Entity::Functions(own))) => {
                let merged = self.scopes.merge(own, added);
                self.scopes.overloads[own] = self.scopes.overloads[merged].clone();
            }
            (Entity::Functions(added), _) => {
                let copy = self.scopes.merge(added, added);
                self.declare(last.name, Entity::Functions(copy));
            }
            (entity, _) => self.declare(last.name, entity),
        }
        Ok(())
    }

    fn namespace_named(&mut self, path: ast::Path) -> Result<ScopeId> {
        let (scope, last) = self.split_path(path)?;
        match self.lookup(last.name, scope, Want::Type)? {
            Entity::Namespace(namespace) => Ok(namespace),
            _ => bail!(NameKind, last.name.span, "'{}' is not a namespace", self.text(last.name.symbol)),
        }
    }

    fn namespace(&mut self, name: Option<Name>, members: List<ast::DeclId>, span: Span) -> Result<()> {
        self.require_namespace_scope("a namespace", span)?;
        let outer = self.scope;
        if let Some(name) = name {
            self.scope = match (self.scopes.own(outer, name.symbol), self.text(name.symbol)) {
                (Some(Entity::Namespace(namespace)), _) => namespace,
                (_, text) => {
                    let built_in = [("vk", ScopeId::VK), ("hlsl", ScopeId::HLSL), ("dx", ScopeId::DX)];
                    let built_in = built_in.into_iter().find(|it| it.0 == text);
                    let built_in = built_in.filter(|_| outer == ScopeId::GLOBAL).map(|it| it.1);
                    if built_in == Some(ScopeId::DX) {
                        self.dx_namespace();
                    }
                    let namespace = built_in.unwrap_or_else(|| self.scopes.add(outer, None));
                    (self.scopes.all[namespace].parent, self.scopes.all[namespace].name) =
                        (Some(outer), Some(name.symbol));
                    self.declare(name, Entity::Namespace(namespace));
                    namespace
                }
            };
        }
        self.ast.decl_lists[members].iter().for_each(|&member| self.declaration(member));
        self.scope = outer;
        Ok(())
    }

    pub fn typedef(&mut self, ty: Type, declarator: &ast::Declarator) -> Result<()> {
        let ty = self.with_dimensions(ty, declarator.dimensions, declarator.name.span)?;
        let is_open = ty.is_matrix() && !ty.has(Qualifiers::ROW_MAJOR | Qualifiers::COLUMN_MAJOR);
        let takes_default = is_open && self.options.row_major && self.allows(Leniency::TypedefOrientation);
        let ty = if takes_default { ty.with(Qualifiers::ROW_MAJOR) } else { ty };
        self.details(&Default::default(), declarator.annotations, Subject::TYPEDEF);
        if self.body.function.is_none() && !self.allows(Leniency::TypedefsAnywhere) {
            if self.block.is_some() {
                self.direct3d_refuses(base::error!(
                    Declaration,
                    declarator.name.span,
                    "a buffer cannot hold a typedef"
                ));
            }
            if self.enclosing_record().is_some() && !self.since(syntax::Version::V2021) {
                bail!(LanguageVersion, declarator.name.span, "a typedef inside a struct needs HLSL 2021");
            }
        }
        let is_global = self.body.function.is_none() && self.scope == crate::ScopeId::GLOBAL;
        if is_global
            && self.text(declarator.name.symbol) == "string"
            && ty != Type::STRING
            && !self.allows(Leniency::StringAsName)
        {
            bail!(Redefinition, declarator.name.span, "'string' is already a type");
        }
        if declarator.init.is_some() {
            bail!(Declaration, declarator.name.span, "a typedef cannot have an initializer");
        }
        if let Some(record) = self.types.as_record(ty)
            && self.text(self.types.records[record].name).is_empty()
        {
            self.types.records[record].name = declarator.name.symbol;
        }
        self.declare(declarator.name, Entity::Type(ty));
        Ok(())
    }

    pub fn check_interpolation(&self, written: Modifiers, span: Span) -> Result<()> {
        let others = written & (Modifiers::INTERPOLATION - Modifiers::NOINTERPOLATION);
        if written.contains(Modifiers::NOINTERPOLATION) && !others.is_empty() && !self.allows(Leniency::LooseModifiers)
        {
            bail!(Interpolation, span, "'nointerpolation' cannot be used together with '{}'", others.keyword());
        }
        Ok(())
    }

    /// Refuses the modifiers that `place` cannot have.
    #[inline]
    pub fn refuse_modifiers(&self, written: Modifiers, refused: Modifiers, place: &str, span: Span) -> Result<()> {
        if written.intersects(refused) && !self.allows(Leniency::LooseModifiers) {
            bail!(Modifier, span, "'{}' is not a valid modifier for {place}", (written & refused).keyword());
        }
        Ok(())
    }
}
