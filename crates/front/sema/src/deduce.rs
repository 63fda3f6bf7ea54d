//! Deducing a template's arguments, by matching the syntax of its parameters against types.

use base::{List, Result, Symbol, bail};
use syntax::ast::{self, DeclKind, Modifiers, Segment, TemplateArg, TemplateParam};

use crate::builtin::Builtin;
use crate::scope::{Entity, ScopeId, Want};
use crate::template::{Pattern, TemplateId};
use crate::{Arg, Checker, FunctionId, Qualifiers, Type, follow_on};

struct Deduction<'a> {
    params: &'a [TemplateParam],
    found: Vec<Option<Arg>>,
    /// How many were given, and so are not deduced.
    explicit: usize,
    /// How much of the pattern is more than a bare parameter. The heavier of two patterns is the more specific.
    weight: u32,
    is_consistent: bool,
}

impl Deduction<'_> {
    fn position(&self, name: Symbol) -> Option<usize> {
        self.params.iter().position(|param| param.name.symbol == name)
    }

    fn learn(&mut self, index: usize, arg: Arg) {
        if index < self.explicit {
            return;
        }
        self.weight += u32::from(self.found[index].is_some());
        self.found[index] = match (self.found[index], arg) {
            // A literal takes the type of any other argument.
            (Some(Arg::Type(old)), Arg::Type(new)) if old.is_literal() && new.is_numeric() && !new.is_literal() => {
                Some(arg)
            }
            (Some(Arg::Type(old)), Arg::Type(new)) if new.is_literal() && old.is_numeric() => Some(Arg::Type(old)),
            (Some(Arg::Type(old)), Arg::Type(new)) if old.bare() == new.bare() => Some(Arg::Type(old)),
            (Some(old), _) => {
                self.is_consistent &= old == arg;
                Some(old)
            }
            (None, _) => Some(arg),
        };
    }
}

impl<'a> Checker<'a> {
    fn deduction(&self, pattern: Pattern, explicit: &[Arg]) -> Deduction<'a> {
        let params = &self.ast.template_params[pattern.params];
        let mut found: Vec<_> = explicit.iter().copied().map(Some).collect();
        found.resize(params.len().max(explicit.len()), None);
        Deduction { params, found, explicit: explicit.len(), weight: 0, is_consistent: true }
    }

    /// The instance of a function template that arguments of these types call.
    pub fn deduce_call(
        &mut self,
        id: TemplateId,
        explicit: &[Arg],
        types: &[Type],
        returns: Option<Type>,
    ) -> Result<FunctionId> {
        let (deduction, name) = (self.match_call(id, explicit, types, returns)?, self.templates[id].name);
        if !deduction.is_consistent {
            bail!(Template, name.span, "the arguments give a template parameter conflicting types");
        }
        let settle = |arg| if let Arg::Type(ty) = arg { Arg::Type(ty.settled()) } else { arg };
        let found: Vec<_> = deduction.found.iter().map(|arg| arg.map(settle)).collect();
        self.function_instance(id, &found)
    }

    /// How specific a function template's parameters are.
    pub fn specificity(&mut self, id: TemplateId, types: &[Type]) -> u32 {
        self.match_call(id, &[], types, None).map_or(0, |deduction| deduction.weight)
    }

    fn match_call(
        &mut self,
        id: TemplateId,
        explicit: &[Arg],
        types: &[Type],
        returns: Option<Type>,
    ) -> Result<Deduction<'a>> {
        let pattern = self.templates[id].pattern;
        let DeclKind::Function(source) = self.ast.decls[pattern.decl].kind else { return Err(follow_on()) };
        let (source, mut deduction) = (&self.ast.functions[source], self.deduction(pattern, explicit));
        self.within(pattern.scope, |c| {
            for (param, &ty) in c.ast.params[source.params].iter().zip(types) {
                if let Some(element) = c.match_dimensions(&mut deduction, param.declarator.dimensions, ty.bare()) {
                    c.match_type(&mut deduction, param.ty, element);
                }
            }
            if let Some(returns) = returns {
                c.match_type(&mut deduction, source.returns, returns.bare());
            }
        });
        Ok(deduction)
    }

    /// The arguments under which a specialization may be the given instance, and its weight.
    pub fn deduce_args(
        &mut self,
        pattern: Pattern,
        written: List<TemplateArg>,
        args: &[Arg],
    ) -> Option<(Vec<Option<Arg>>, u32)> {
        let mut deduction = self.deduction(pattern, &[]);
        self.within(pattern.scope, |c| c.match_args(&mut deduction, written, args));
        deduction.is_consistent.then_some((deduction.found, deduction.weight))
    }

    fn match_args(&mut self, deduction: &mut Deduction, written: List<TemplateArg>, args: &[Arg]) {
        for (&written, &arg) in self.ast.template_args[written].iter().zip(args) {
            match (written, arg) {
                (TemplateArg::Type(written), Arg::Type(ty)) => self.match_type(deduction, written, ty),
                (TemplateArg::Expr(written), _) => self.match_value(deduction, written, arg),
                (TemplateArg::Type(written), _) => {
                    if let ast::TypeKind::Name(name) = self.ast.types[written].kind
                        && let Some(index) = deduction.position(name)
                    {
                        deduction.learn(index, arg);
                    }
                }
            }
        }
    }

    fn match_value(&self, deduction: &mut Deduction, written: ast::ExprId, arg: Arg) {
        match self.ast.exprs[written].kind {
            ast::ExprKind::Name(name) if let Some(index) = deduction.position(name) => deduction.learn(index, arg),
            _ => deduction.weight += 1,
        }
    }

    /// Matches the lengths of an array, and returns its element.
    fn match_dimensions(
        &self,
        deduction: &mut Deduction,
        written: List<Option<ast::ExprId>>,
        mut ty: Type,
    ) -> Option<Type> {
        for &written in &self.ast.dimensions[written] {
            let (element, len) = self.types.as_array(ty)?;
            written.inspect(|&written| self.match_value(deduction, written, Arg::Value(len.into())));
            deduction.weight += 1;
            ty = element;
        }
        Some(ty)
    }

    fn match_type(&mut self, deduction: &mut Deduction, written: ast::TypeId, mut ty: Type) {
        let ast::Type { kind, modifiers, .. } = self.ast.types[written];
        if modifiers.contains(Modifiers::CONST) {
            deduction.weight += u32::from(ty.has(Qualifiers::CONST));
            ty = ty.without(Qualifiers::CONST);
        }
        match kind {
            ast::TypeKind::Name(name) if let Some(index) = deduction.position(name) => {
                return deduction.learn(index, Arg::Type(ty));
            }
            ast::TypeKind::Array(element, dimensions) => {
                if let Some(ty) = self.match_dimensions(deduction, dimensions, ty) {
                    self.match_type(deduction, element, ty);
                }
            }
            ast::TypeKind::Path(path) => {
                let segments = &self.ast.segments[path.segments];
                let is_dependent = |it: &Segment| it.args.is_some() || deduction.position(it.name.symbol).is_some();
                if !segments[..segments.len() - 1].iter().any(is_dependent)
                    && let Ok((scope, last)) = self.split_path(path)
                {
                    self.match_instance(deduction, scope, last, ty);
                }
            }
            _ => {}
        }
        deduction.weight += 1;
    }

    fn match_instance(
        &mut self,
        deduction: &mut Deduction,
        scope: Option<ScopeId>,
        segment: Segment,
        ty: Type,
    ) -> Option<()> {
        let written = segment.args?;
        let entity = match deduction.position(segment.name.symbol) {
            Some(index) => {
                let template = self.types.records[self.types.as_record(ty)?].template?;
                deduction.learn(index, Arg::Template(template));
                Entity::Template(template)
            }
            None => self.lookup(segment.name, scope, Want::Type).ok()?,
        };
        let (element, size) = (Arg::Type(Type::scalar(ty.elem())), |size: u32| Arg::Value(size.into()));
        let args = match entity {
            Entity::Builtin(Builtin::Vector) if ty.is_vector() => vec![element, size(ty.columns())],
            Entity::Builtin(Builtin::Matrix) if ty.is_matrix() => vec![element, size(ty.rows()), size(ty.columns())],
            Entity::Builtin(Builtin::Object(class)) => match self.types.as_object(ty).filter(|it| it.class == class)? {
                object if object.element == Type::VOID => vec![size(object.count & 0xffff), size(object.count >> 16)],
                object => vec![Arg::Type(object.element), size(object.count)],
            },
            Entity::Builtin(Builtin::Vulkan(template)) => self.vulkan_args(ty, template)?.to_vec(),
            _ => self.args_of(self.template_of(entity)?, ty)?,
        };
        self.match_args(deduction, written, &args);
        Some(())
    }

    /// The arguments with which a class or alias template gives the type, or one of its bases.
    fn args_of(&mut self, template: TemplateId, ty: Type) -> Option<Vec<Arg>> {
        let pattern = self.templates[template].pattern;
        if let DeclKind::Alias { ty: target, .. } = self.ast.decls[pattern.decl].kind {
            let mut inner = self.deduction(pattern, &[]);
            let matched = |c: &mut Self| {
                c.within(pattern.scope, |c| c.match_type(&mut inner, target, ty));
                Ok(())
            };
            self.nested(base::Span::NONE, matched).ok()?;
            return Some(inner.found.into_iter().map_while(|arg| arg).collect());
        }
        let ancestors = std::iter::successors(Some(ty), |&ty| self.types.base(ty));
        let mut records = ancestors.filter_map(|ty| self.types.as_record(ty)).map(|id| &self.types.records[id]);
        records.find(|record| record.template == Some(template)).map(|record| record.args.clone())
    }
}
