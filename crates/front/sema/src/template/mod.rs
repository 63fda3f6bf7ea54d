//! Templates. An instance is made by checking the template's syntax in a scope that holds its arguments.

mod instance;
mod specialization;

use base::{List, Result, Span, bail, limits};
use ir::fold;
use syntax::ast::{self, DeclKind, Name, Segment, TemplateArg, TemplateParam, TemplateParamKind};

pub use self::specialization::Specializations;
use crate::attribute::Subject;
use crate::scope::{Entity, Overload, ScopeId, Want};
use crate::{Arg, Checker, Elem, FunctionId, Progress, RecordId, Type, follow_on};

base::ids! {
    pub struct TemplateId;
}

/// A declaration with the parameters and the scope that it was written under.
#[derive(Clone, Copy)]
pub struct Pattern {
    pub params: List<TemplateParam>,
    pub decl: ast::DeclId,
    pub scope: ScopeId,
}

#[derive(Clone)]
pub struct Template {
    pub name: Name,
    pub pattern: Pattern,
    /// The parameters of its first declaration, which may hold the defaults.
    first_params: List<TemplateParam>,
    /// Each set of positions at which one of its specializations fixes the arguments.
    fixed_positions: Vec<u64>,
    /// Definitions of its static members that stand outside it.
    static_members: Vec<Pattern>,
}

/// A function's body under `template`, which may belong to a declaration elsewhere.
#[derive(Clone)]
pub struct LateDefinition {
    /// The parameters of each `template` before it, outermost first.
    headers: Vec<List<TemplateParam>>,
    function: ast::FunctionId,
    scope: ScopeId,
}

impl Checker<'_> {
    pub fn template(&mut self, params: List<TemplateParam>, mut decl: ast::DeclId, span: Span) -> Result<()> {
        if self.body.function.is_some() {
            bail!(Template, span, "a template cannot be declared inside a function");
        }
        let mut headers = vec![params];
        while let DeclKind::Template { params, decl: inner, .. } = self.ast.decls[decl].kind {
            headers.push(params);
            decl = inner;
        }
        self.check_template_params(params, decl)?;
        let pattern = Pattern { params, decl, scope: self.scope };
        match self.ast.decls[decl].kind {
            DeclKind::Function(function) => self.function_template(pattern, headers, function),
            DeclKind::Alias { name, .. } => self.declare_template(name, pattern),
            DeclKind::Variables { declarators, .. } if let [variable] = self.ast.declarators[declarators] => match self
                .ast
                .segments[variable.qualifier]
            {
                [] => self.declare_template(variable.name, pattern),
                [own] if own.name.symbol == variable.name.symbol => self.specialize(None, own, pattern),
                _ if params.is_empty() => {
                    self.declaration(decl);
                    Ok(())
                }
                [.., owner] => {
                    let entity = self.lookup(owner.name, None, Want::Type)?;
                    self.template_of(entity).into_iter().for_each(|id| self.templates[id].static_members.push(pattern));
                    Ok(())
                }
            },
            _ if let Some(path) = self.record_in(decl).and_then(|record| self.ast.records[record].name) => {
                match self.split_path(path)? {
                    (None, Segment { name, args: None }) => self.declare_template(name, pattern),
                    (scope, last) => self.specialize(scope, last, pattern),
                }
            }
            _ => bail!(Template, span, "only a struct, a function, an alias or a variable can be a template"),
        }
    }

    /// What depends on no parameter must be declared before the template, even if nothing instantiates that.
    pub fn look_up_free_names(&mut self, names: List<ast::FreeName>) {
        // A member template also sees the members that follow it.
        if self.enclosing_record().is_some() {
            return;
        }
        for &ast::FreeName { name, is_type } in &self.ast.free_names[names] {
            if self.find(name.symbol, Want::Anything).is_none() && self.intrinsics(name.symbol).is_empty() {
                self.undeclared.push((name, is_type));
            }
        }
    }

    pub fn report_undeclared_in_templates(&mut self) {
        for (name, is_type) in self.undeclared.clone() {
            let want = if is_type { Want::Type } else { Want::Anything };
            self.report(self.undeclared(name, None, want));
        }
    }

    fn check_template_params(&mut self, params: List<TemplateParam>, decl: ast::DeclId) -> Result<()> {
        let params = &self.ast.template_params[params];
        for (index, param) in params.iter().enumerate().take(256) {
            if let Some(earlier) = params[..index].iter().find(|it| it.name.symbol == param.name.symbol)
                && !self.text(param.name.symbol).is_empty()
            {
                return Err(self.redefinition(param.name, earlier.name.span));
            }
            if param.default.is_none() && index > 0 && params[index - 1].default.is_some() && self.defines_record(decl)
            {
                bail!(Template, param.name.span, "a parameter after one with a default needs a default too");
            }
            if let TemplateParamKind::Value(ty) = param.kind
                && let ast::TypeKind::Name(name) = self.ast.types[ty].kind
                && params.iter().all(|it| it.name.symbol != name)
                && matches!(self.find(name, Want::Type), Some(Entity::Type(ty)) if ty.is_numeric() && ty.elem().is_float())
            {
                bail!(Template, param.name.span, "a template's value cannot be a float");
            }
        }
        Ok(())
    }

    /// `template void f<int>();` checks that instance. A struct's members are still made when they are used.
    pub fn explicit_instance(&mut self, decl: ast::DeclId) -> Result<()> {
        match self.ast.decls[decl].kind {
            DeclKind::Function(id)
                if self.ast.functions[id].qualifier.is_empty() && self.ast.functions[id].name.args.is_some() =>
            {
                let source = &self.ast.functions[id];
                let explicit = self.template_args(source.name.args.unwrap_or_default())?;
                let function = self.prototype(id)?;
                let types: Vec<_> = function.params.iter().map(|&param| self.variables[param].ty).collect();
                let Entity::Functions(overloads) = self.lookup(source.name.name, None, Want::Anything)? else {
                    return Ok(());
                };
                for overload in self.scopes.overloads[overloads].clone() {
                    if let Overload::Template(template) = overload
                        && let Ok(instance) = self.deduce_call(template, &explicit, &types, Some(function.returns))
                        && self.has_same_params(&self.functions[instance], &function)
                    {
                        self.request_body(instance, function.span);
                    }
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn record_in(&self, decl: ast::DeclId) -> Option<ast::RecordId> {
        let DeclKind::Variables { ty, declarators, .. } = self.ast.decls[decl].kind else { return None };
        let ast::TypeKind::Record(record) = self.ast.types[ty].kind else { return None };
        declarators.is_empty().then_some(record)
    }

    fn defines_record(&self, decl: ast::DeclId) -> bool {
        self.record_in(decl).is_some_and(|record| self.ast.records[record].members.is_some())
    }

    fn add_template(&mut self, name: Name, pattern: Pattern) -> TemplateId {
        self.templates.push(Template {
            name,
            pattern,
            first_params: pattern.params,
            fixed_positions: Vec::new(),
            static_members: Vec::new(),
        })
    }

    fn declare_template(&mut self, name: Name, pattern: Pattern) -> Result<()> {
        match self.scopes.own(self.scope, name.symbol) {
            Some(Entity::Template(id)) if self.record_in(pattern.decl).is_some() => {
                let earlier = &self.templates[id];
                let is_definition = self.defines_record(pattern.decl);
                if is_definition && self.defines_record(earlier.pattern.decl)
                    || earlier.first_params.len() != pattern.params.len()
                {
                    return Err(self.redefinition(name, earlier.name.span));
                }
                if is_definition {
                    self.templates[id].pattern = pattern;
                }
            }
            _ => {
                let id = self.add_template(name, pattern);
                self.declare(name, Entity::Template(id));
            }
        }
        Ok(())
    }

    fn function_template(
        &mut self,
        pattern: Pattern,
        headers: Vec<List<TemplateParam>>,
        id: ast::FunctionId,
    ) -> Result<()> {
        let source = &self.ast.functions[id];
        if headers.iter().all(|params| params.is_empty()) {
            return self.specialize_function(id);
        }
        if source.qualifier.is_empty() {
            let (template, overloads) =
                (self.add_template(source.name.name, pattern), self.overloads_in(self.scope, source.name.name));
            self.scopes.overloads[overloads].push(Overload::Template(template));
            self.note_entity(source.name.name, Entity::Template(template), true);
        }
        if source.body.is_some() {
            self.late_definitions.push(LateDefinition { headers, function: id, scope: self.scope });
        }
        Ok(())
    }

    /// `template<> float f<float>(float x) { … }`
    fn specialize_function(&mut self, id: ast::FunctionId) -> Result<()> {
        let source = &self.ast.functions[id];
        let name = source.name.name;
        let scope = self.qualifier(false, &self.ast.segments[source.qualifier])?;
        let function = self.within(scope.unwrap_or(self.scope), |c| c.prototype(id))?;
        let explicit = self.template_args(source.name.args.unwrap_or_default())?;
        let types: Vec<_> = function.params.iter().map(|&param| self.variables[param].ty).collect();
        let overloads = match self.lookup(name, scope, Want::Anything)? {
            Entity::Functions(overloads) => self.scopes.overloads[overloads].clone(),
            _ => Default::default(),
        };
        let mut is_found = false;
        for overload in overloads {
            let candidate = match overload {
                Overload::Template(template) => {
                    self.deduce_call(template, &explicit, &types, Some(function.returns)).ok()
                }
                Overload::Function(candidate) => Some(candidate).filter(|&it| self.functions[it].is_waiting),
            };
            if let Some(candidate) = candidate.filter(|&it| self.has_same_params(&self.functions[it], &function))
                && self.functions[candidate].returns.bare() == function.returns.bare()
            {
                is_found = true;
                self.redeclare(candidate, function.clone())?;
                if source.body.is_some() {
                    self.request_body(candidate, name.span);
                }
            }
        }
        if !is_found {
            bail!(Template, name.span, "no template matches this specialization of '{}'", self.text(name.symbol));
        }
        Ok(())
    }

    /// Inside a class template, its name means both the instance and the template.
    pub fn template_of(&self, entity: Entity) -> Option<TemplateId> {
        match entity {
            Entity::Template(template) => Some(template),
            Entity::Type(ty) => self.types.records[self.types.as_record(ty)?].template,
            _ => None,
        }
    }

    pub fn template_args(&mut self, args: List<TemplateArg>) -> Result<Vec<Arg>> {
        self.ast.template_args[args].iter().map(|&arg| self.template_arg(arg)).collect()
    }

    /// The name that an argument consists of, if that is all it is.
    pub fn arg_name(&mut self, arg: TemplateArg) -> Result<Option<(Option<ScopeId>, Segment)>> {
        let plain = |symbol, span| Ok(Some((None, Segment { name: Name { symbol, span }, args: None })));
        match arg {
            TemplateArg::Type(ty) => match self.ast.types[ty] {
                ast::Type { modifiers, .. } if !(modifiers - ast::Modifiers::PRAGMAS).is_empty() => Ok(None),
                ast::Type { kind: ast::TypeKind::Name(symbol), span, .. } => plain(symbol, span),
                ast::Type { kind: ast::TypeKind::Path(path), .. } => self.split_path(path).map(Some),
                _ => Ok(None),
            },
            TemplateArg::Expr(expr) => match self.ast.exprs[expr] {
                ast::Expr { kind: ast::ExprKind::Name(symbol), span } => plain(symbol, span),
                ast::Expr { kind: ast::ExprKind::Path(path), .. } => self.split_path(path).map(Some),
                _ => Ok(None),
            },
        }
    }

    fn template_arg(&mut self, arg: TemplateArg) -> Result<Arg> {
        let Some((scope, segment)) = self.arg_name(arg)? else {
            return match arg {
                TemplateArg::Type(ty) => self.resolve(ty).map(Arg::Type),
                TemplateArg::Expr(expr) => self.integer(expr).map(Arg::Value),
            };
        };
        let entity = match self.lookup(segment.name, scope, Want::Anything)? {
            Entity::Template(template) if segment.args.is_none() => return Ok(Arg::Template(template)),
            Entity::Template(template) => self.instance(template, segment)?,
            Entity::Field(..) | Entity::Functions(_) => self.lookup(segment.name, scope, Want::Type)?,
            entity @ (Entity::Type(_) | Entity::Builtin(_)) => Entity::Type(self.type_named(entity, segment)?),
            entity => entity,
        };
        match (entity, arg) {
            (Entity::Type(ty), TemplateArg::Type(written)) => {
                self.qualify(ty, self.ast.types[written].modifiers, segment.name.span).map(Arg::Type)
            }
            (Entity::Type(ty), _) => Ok(Arg::Type(ty)),
            _ => {
                let value = self.entity_value(entity, segment)?;
                self.integer_value(value).map(Arg::Value)
            }
        }
    }

    /// Makes the scope in which a pattern's parameters are its arguments, and lists those with defaults filled in.
    pub fn bind(
        &mut self,
        pattern: Pattern,
        defaults: List<TemplateParam>,
        given: &[Option<Arg>],
        span: Span,
    ) -> Result<(ScopeId, Vec<Arg>)> {
        if given.len() > pattern.params.len() {
            bail!(Template, span, "too many template arguments");
        }
        let scope = self.scopes.add(pattern.scope, None);
        self.scopes.all[scope].in_template = true;
        let params = self.ast.template_params[pattern.params].iter().zip(&self.ast.template_params[defaults]);
        let args = self.instantiating(scope, span, |c| {
            let bind = |(index, (param, first)): (usize, (&TemplateParam, &TemplateParam))| {
                let arg = match (given.get(index).copied().flatten(), param.default.or(first.default)) {
                    (Some(arg), _) => arg,
                    (None, Some(default)) => c.template_arg(default)?,
                    (None, None) => {
                        bail!(Template, span, "no argument for the template parameter '{}'", c.text(param.name.symbol))
                    }
                };
                let (arg, entity) = c.bind_one(param, arg, span)?;
                c.scopes.set(scope, first.name, entity);
                c.scopes.set(scope, param.name, entity);
                Ok(arg)
            };
            params.enumerate().map(bind).collect()
        })?;
        Ok((scope, args))
    }

    fn bind_one(&mut self, param: &TemplateParam, arg: Arg, span: Span) -> Result<(Arg, Entity)> {
        Ok(match (param.kind, arg) {
            (TemplateParamKind::Type, Arg::Type(ty)) => (arg, Entity::Type(self.as_template_argument(ty))),
            (TemplateParamKind::Type, Arg::Template(template))
                if let Entity::Type(ty) = self.instance_with(template, Vec::new(), span)? =>
            {
                (Arg::Type(ty), Entity::Type(ty))
            }
            (TemplateParamKind::Template, Arg::Template(template)) => (arg, Entity::Template(template)),
            (TemplateParamKind::Value(ty), Arg::Value(value)) => {
                let ty = self.resolve(ty)?.bare();
                let number = self.types.underlying(ty);
                if !number.is_scalar() || number.elem().is_float() {
                    bail!(Template, param.name.span, "a template's value cannot have the type '{}'", self.show(ty));
                }
                let scalar = number.elem().scalar();
                let bits = fold::convert(Elem::I64.scalar(), scalar, value as u64);
                (Arg::Value(fold::to_integer(scalar, bits) as i64), Entity::Constant(ty, bits))
            }
            _ => bail!(Template, span, "the argument for '{}' is of the wrong kind", self.text(param.name.symbol)),
        })
    }
}
