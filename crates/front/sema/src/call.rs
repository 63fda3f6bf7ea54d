//! Calls, and choosing among overloads.

use base::{Diagnostic, List, Result, Span, bail, error};
use smallvec::SmallVec;
use syntax::Leniency;
use syntax::ast::{self, ExprKind as Syntax, Name, Segment};

use crate::init::Args;
use crate::intrinsic;
use crate::scope::{Entity, Overload, ScopeId, Want};
use crate::survey::Item;
use crate::{Checker, ExprId, ExprKind, FunctionId, Mode, Qualifiers, Storage, Type, TypeKind, follow_on};

type Overloads = SmallVec<[Overload; 8]>;

/// A lower rank is a better fit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    cost: u64,
    is_template: bool,
    vagueness: u32,
    has_other_constness: bool,
}

impl Checker<'_> {
    pub fn call(&mut self, callee: ast::ExprId, args: List<ast::ExprId>, span: Span) -> Result<ExprId> {
        let ast::Expr { kind, span: name_span } = self.ast.exprs[callee];
        let (object, scope, segment) = match kind {
            Syntax::Name(symbol) => (None, None, Segment { name: Name { symbol, span: name_span }, args: None }),
            Syntax::Path(path) => self.split_path(path).map(|(scope, last)| (None, scope, last))?,
            Syntax::Member(object, name) => (Some(self.expr(object)?), None, Segment { name, args: None }),
            Syntax::MemberPath(object, path) => {
                let object = self.expr(object)?;
                self.member_path(object, path).map(|(scope, last)| (Some(object), scope, last))?
            }
            Syntax::Type(ty) => {
                let (ty, mut args) = (self.resolve(ty)?, self.arguments(args)?);
                return self.constructor(ty, &mut args, span);
            }
            _ => {
                let (callee, args) = (self.expr(callee)?, self.arguments(args)?);
                return self.call_value(callee, &args, span);
            }
        };
        let is_plain = object.is_none() && scope.is_none();
        let mut args =
            self.arguments(args).map_err(|it| if is_plain { self.with_callee(it, segment.name) } else { it })?;
        match object {
            Some(object) => self.call_method(object, scope, segment, &args, span),
            None => self.call_named(scope, segment, &mut args, span),
        }
    }

    fn arguments(&mut self, args: List<ast::ExprId>) -> Result<Args> {
        let mut checked = Args::new();
        for &arg in &self.ast.expr_lists[args] {
            checked.push(self.expr(arg)?);
        }
        Ok(checked)
    }

    /// Where an argument is not a value at all, points to the function that expects one.
    #[cold]
    fn with_callee(&mut self, problem: Box<Diagnostic>, name: Name) -> Box<Diagnostic> {
        let is_bare = problem.code == base::Code::NameKind && problem.labels.is_empty();
        let Some(Entity::Functions(found)) = self.find(name.symbol, Want::Anything).filter(|_| is_bare) else {
            return problem;
        };
        match self.scopes.overloads[found][..] {
            [Overload::Function(id)] => problem.label(self.functions[id].span, "in an argument of this function"),
            [Overload::Template(id)] => problem.label(self.templates[id].name.span, "in an argument of this function"),
            _ => problem,
        }
    }

    fn call_value(&mut self, callee: ExprId, args: &[ExprId], span: Span) -> Result<ExprId> {
        let call = self.overloaded("()", &[&[callee], args].concat(), span)?;
        call.ok_or_else(|| error!(NameKind, span, "a value of type '{}' cannot be called", self.show(self.ty(callee))))
    }

    fn call_named(
        &mut self,
        scope: Option<ScopeId>,
        mut segment: Segment,
        args: &mut [ExprId],
        span: Span,
    ) -> Result<ExprId> {
        if self.allows(Leniency::OverloadedIntrinsics)
            && let Some(usual) = crate::glslang::usual_name(self.text(segment.name.symbol))
            && self.find(segment.name.symbol, Want::Anything).is_none()
        {
            segment.name.symbol = self.context.names.intern(usual);
        }
        let name = segment.name;
        if scope == Some(ScopeId::VK)
            && self.text(name.symbol).ends_with("_pointer_cast")
            && self.scopes.own(ScopeId::VK, name.symbol).is_none()
        {
            return self.pointer_cast(segment, args, span);
        }
        let entity = match scope {
            Some(scope) => self.find_in(scope, name.symbol, Want::Anything),
            None => self.find(name.symbol, Want::Anything),
        };
        let mut overloads = match entity {
            Some(Entity::Builtin(crate::builtin::Builtin::Function)) => {
                let rows = intrinsic::named(intrinsic::DX, self.text(name.symbol));
                return self.call_intrinsic(rows, None, segment, args, span);
            }
            Some(entity @ (Entity::Type(_) | Entity::Builtin(_) | Entity::Template(_))) => {
                self.note_entity(name, entity, false);
                let ty = self.type_named(entity, segment)?;
                return self.constructor(ty, args, span);
            }
            Some(Entity::Functions(overloads)) => Overloads::from_slice(&self.scopes.overloads[overloads]),
            Some(Entity::Error) => return Err(follow_on()),
            Some(entity) if self.intrinsics(name.symbol).is_empty() => {
                self.note_entity(name, entity, false);
                let callee = self.entity_value(entity, segment)?;
                return self.call_value(callee, args, span);
            }
            _ => Overloads::new(),
        };
        let is_member = overloads.first().is_some_and(|&first| self.is_member(first));
        let intrinsics = match scope {
            None | Some(ScopeId::GLOBAL | ScopeId::HLSL) if !is_member => self.intrinsics(name.symbol),
            Some(ScopeId::VK) => intrinsic::named(intrinsic::VULKAN, self.text(name.symbol)),
            Some(ScopeId::HIT_OBJECT) => intrinsic::named(intrinsic::HIT_FUNCTIONS, self.text(name.symbol)),
            _ => &[],
        };
        if scope.is_none() && !is_member {
            self.add_associated(name, args, &mut overloads);
        }
        // As in DXC, an intrinsic that fits is preferred to any function of its name.
        let mut misuse = None;
        if !intrinsics.is_empty() && !self.user_function_wins(&overloads, segment, args) {
            let problem = match self.call_intrinsic(intrinsics, None, segment, args, span) {
                Ok(call) => return Ok(call),
                Err(problem) => problem,
            };
            if overloads.is_empty() {
                return Err(problem);
            }
            misuse = Some(problem).filter(|it| it.code != base::Code::NoOverload);
        }
        if overloads.is_empty() {
            let call = self.unreachable_call(name, args, span);
            return call.ok_or_else(|| self.undeclared(name, scope, Want::Anything));
        }
        self.call_overloads(&overloads, None, segment, args, span)
            .map_err(|problem| misuse.filter(|_| problem.code == base::Code::NoOverload).unwrap_or(problem))
    }

    /// In glslang, a function that takes exactly these arguments replaces the intrinsic. In FXC, any that fits does.
    fn user_function_wins(&mut self, overloads: &[Overload], segment: Segment, args: &[ExprId]) -> bool {
        let cost =
            |overload: &Overload| if let Overload::Function(it) = *overload { self.call_cost(it, args) } else { None };
        (segment.args.is_some() || self.text(segment.name.symbol) == "assert") && !overloads.is_empty()
            || self.allows(Leniency::OverloadedIntrinsics) && overloads.iter().any(|it| cost(it) == Some(0))
            || self.allows(Leniency::HiddenIntrinsics) && overloads.iter().any(|it| cost(it).is_some())
    }

    fn is_member(&self, overload: Overload) -> bool {
        let scope = match overload {
            Overload::Function(function) => self.functions[function].scope,
            Overload::Template(template) => self.templates[template].pattern.scope,
        };
        self.scopes.all[scope].record.is_some()
    }

    /// Adds the functions from the namespaces of the arguments' types.
    fn add_associated(&mut self, name: Name, args: &[ExprId], overloads: &mut Overloads) {
        for &arg in args {
            let own = match self.types.kind(self.ty(arg)) {
                TypeKind::Record(record) => self.types.records[record].scope,
                TypeKind::Enum(id) => self.types.enums[id].scope,
                _ => continue,
            };
            let is_namespace =
                |&scope: &ScopeId| self.scopes.all[scope].name.is_some() && self.scopes.all[scope].record.is_none();
            let namespace = self.scopes.outward(own).skip(1).find(is_namespace).unwrap_or(ScopeId::GLOBAL);
            if let Some(Entity::Functions(found)) = self.scopes.own(namespace, name.symbol) {
                let new: Overloads =
                    self.scopes.overloads[found].iter().copied().filter(|it| !overloads.contains(it)).collect();
                overloads.extend(new);
            }
        }
    }

    fn call_method(
        &mut self,
        object: ExprId,
        scope: Option<ScopeId>,
        segment: Segment,
        args: &[ExprId],
        span: Span,
    ) -> Result<ExprId> {
        let object = self.see_through(object);
        let (ty, name) = (self.ty(object), segment.name);
        if let Some(pointee) = self.dereference(object, name, args, span) {
            return pointee;
        }
        if self.types.as_record(ty).is_none() {
            if let Some(record) = self.get_record(object, name, args, span)? {
                return Ok(record);
            }
            let methods = intrinsic::named(intrinsic::methods_of(self.types.as_object(ty)), self.text(name.symbol));
            if !self.types.as_object(ty).is_some_and(|it| methods.iter().any(|method| method.applies_to(it))) {
                let (text, owner) = (self.text(name.symbol), self.types.as_object(ty));
                let others = intrinsic::METHODS
                    .iter()
                    .filter(|row| owner.is_some_and(|it| row.applies_to(it)))
                    .map(|row| row.name);
                return Err(error!(NoMember, name.span, "no method named '{text}' in '{}'", self.show(ty))
                    .suggest(base::closest(text, others)));
            }
            return self.call_intrinsic(methods, Some(object), segment, args, span);
        }
        match self.find_member(object, scope, name)? {
            Entity::Functions(overloads) => {
                let overloads = Overloads::from_slice(&self.scopes.overloads[overloads]);
                self.call_overloads(&overloads, Some(object), segment, args, span)
            }
            _ => {
                let callee = self.member(object, scope, name, span)?;
                self.call_value(callee, args, span)
            }
        }
    }

    /// The call of an overloaded operator, if an operand's type has one.
    pub fn overloaded(&mut self, mark: &str, operands: &[ExprId], span: Span) -> Result<Option<ExprId>> {
        if operands.iter().all(|&operand| self.ty(operand).is_numeric()) {
            return Ok(None);
        }
        let Some(symbol) = self.context.names.get(&format!("operator{mark}")) else { return Ok(None) };
        let segment = Segment { name: Name { symbol, span }, args: None };
        let object = self.see_through(operands[0]);
        if self.types.as_record(self.ty(object)).is_some() {
            let scope = self.scope_of(self.ty(object), span)?;
            if self.scopes.find(scope, symbol, Want::Anything).is_some() {
                return self.call_method(object, None, segment, &operands[1..], span).map(Some);
            }
        }
        let mut overloads = Overloads::new();
        for scope in self.scopes.outward(self.scope).collect::<Vec<_>>() {
            if let (None, Some(Entity::Functions(found))) =
                (self.scopes.all[scope].record, self.scopes.find(scope, symbol, Want::Anything))
            {
                overloads.extend_from_slice(&self.scopes.overloads[found]);
            }
        }
        self.add_associated(segment.name, operands, &mut overloads);
        match self.choose(&overloads, None, segment, operands, span) {
            Ok(function) => self.finish_call(function, None, operands, span).map(Some),
            Err(_) => Ok(None),
        }
    }

    fn call_overloads(
        &mut self,
        overloads: &[Overload],
        object: Option<ExprId>,
        segment: Segment,
        args: &[ExprId],
        span: Span,
    ) -> Result<ExprId> {
        if let Some(at) = args.iter().position(|&arg| matches!(self.exprs[arg].kind, ExprKind::String(_))) {
            let mut args = Args::from_slice(args);
            for arg in &mut args[at..] {
                *arg = self.as_characters(*arg)?;
            }
            return self.call_overloads(overloads, object, segment, &args, span);
        }
        let function = self.choose(overloads, object, segment, args, span)?;
        self.note(segment.name, Item::Function(function), false);
        self.finish_call(function, object, args, span)
    }

    fn choose(
        &mut self,
        overloads: &[Overload],
        object: Option<ExprId>,
        segment: Segment,
        args: &[ExprId],
        span: Span,
    ) -> Result<FunctionId> {
        let explicit = segment.args.map(|args| self.template_args(args)).transpose()?;
        let types: SmallVec<[Type; 8]> = args.iter().map(|&arg| self.ty(arg)).collect();
        let is_const = object.map(|it| self.ty(it)).or(self.this_type()).is_some_and(|ty| ty.has(Qualifiers::CONST));
        let (mut best, mut rival) = (None::<(Rank, FunctionId)>, None);
        for &overload in overloads {
            let (function, vagueness) = match overload {
                Overload::Function(_) if explicit.is_some() => continue,
                Overload::Function(function) => (function, 0),
                Overload::Template(template) => {
                    match self.deduce_call(template, explicit.as_deref().unwrap_or(&[]), &types, None) {
                        Ok(function) => {
                            (function, if overloads.len() > 1 { !self.specificity(template, &types) } else { 0 })
                        }
                        Err(problem) if problem.code == base::Code::Limit => return Err(problem),
                        Err(_) => continue,
                    }
                }
            };
            let Some(cost) = self.call_cost(function, args) else { continue };
            let has_other_constness = self.functions[function].is_const != is_const;
            let rank =
                Rank { cost, is_template: matches!(overload, Overload::Template(_)), vagueness, has_other_constness };
            match best {
                Some((least, _)) if least < rank => {}
                // A template's declaration and its definition are two candidates for one function.
                Some((least, other)) if least == rank => {
                    let is_same =
                        rank.is_template && self.has_same_params(&self.functions[other], &self.functions[function]);
                    rival = rival.or((other != function && !is_same).then_some(function));
                }
                _ => (best, rival) = (Some((rank, function)), None),
            }
        }
        match (best, rival) {
            (Some((_, function)), None) => Ok(function),
            (Some((_, function)), Some(rival)) => {
                let problem = error!(Ambiguous, span, "the call to '{}' is ambiguous", self.text(segment.name.symbol));
                Err(problem
                    .label(self.functions[function].span, "it may be this")
                    .label(self.functions[rival].span, "or this"))
            }
            (None, _) => {
                let mut problem = self.no_overload(segment.name, args, span);
                for &overload in overloads.iter().take(6) {
                    let (span, why) = match overload {
                        Overload::Function(function) if explicit.is_some() => {
                            (self.functions[function].span, "it is not a template".into())
                        }
                        Overload::Function(function) => (self.functions[function].span, self.misfit(function, args)),
                        Overload::Template(template) => {
                            let instance = self.deduce_call(template, explicit.as_deref().unwrap_or(&[]), &types, None);
                            (
                                self.templates[template].name.span,
                                instance.map_or_else(|why| why.message, |it| self.misfit(it, args)),
                            )
                        }
                    };
                    problem = problem.label(span, format!("this candidate does not fit: {why}"));
                }
                Err(problem)
            }
        }
    }

    #[cold]
    pub fn no_overload(&self, name: Name, args: &[ExprId], span: Span) -> Box<Diagnostic> {
        let types = args.iter().map(|&arg| self.show(self.ty(arg))).collect::<Vec<_>>().join(", ");
        error!(NoOverload, span, "no matching function for call to '{}({types})'", self.text(name.symbol))
    }

    /// Why a function cannot take these arguments.
    fn misfit(&self, function: FunctionId, args: &[ExprId]) -> String {
        let params = &self.functions[function].params;
        let required = params.iter().filter(|&&param| self.variables[param].init.is_none()).count();
        if !(required..=params.len()).contains(&args.len()) {
            return format!("it takes {} arguments, not {}", args.len().clamp(required, params.len()), args.len());
        }
        let types =
            params.iter().zip(args).map(|(&param, &arg)| (self.ty(arg), self.variables[param].ty, self.mode(param)));
        match (1..).zip(types).find(|&(_, (from, to, mode))| self.argument_cost(from, to, mode).is_none()) {
            Some((position, (from, to, _))) => {
                format!("argument {position} is a '{}', not a '{}'", self.show(from), self.show(to))
            }
            None => "a groupshared parameter needs a groupshared argument".into(),
        }
    }

    fn call_cost(&self, function: FunctionId, args: &[ExprId]) -> Option<u64> {
        let params = &self.functions[function].params;
        if params.get(args.len()..)?.iter().any(|&param| self.variables[param].init.is_none()) {
            return None;
        }
        params.iter().zip(args).try_fold(0u64, |total, (&param, &arg)| {
            let (variable, ty) = (&self.variables[param], self.ty(arg));
            if variable.modifiers.contains(ast::Modifiers::GROUPSHARED) && !self.is_group_shared(arg) {
                return None;
            }
            if self.allows(Leniency::NearestOverloads) {
                let cost = self.argument_cost(ty, variable.ty, self.mode(param))?;
                return Some(total.saturating_add(crate::glslang::distance(ty, variable.ty).unwrap_or(cost)));
            }
            let is_renamed = ty.bare() == variable.ty.bare() && ty.identity() != variable.ty.identity();
            Some(total.saturating_add(self.argument_cost(ty, variable.ty, self.mode(param))? + u64::from(is_renamed)))
        })
    }

    pub fn argument_cost(&self, arg: Type, param: Type, mode: Mode) -> Option<u64> {
        match mode {
            Mode::In => self.conversion_cost(arg, param),
            Mode::Reference => (arg.bare() == param.bare()).then_some(0),
            _ if self.types.derives_from(arg, param) => self.conversion_cost(arg, param),
            Mode::Out => self.conversion_cost(param, arg),
            Mode::InOut => Some(self.conversion_cost(arg, param)?.saturating_add(self.conversion_cost(param, arg)?)),
        }
    }

    /// An argument as its parameter takes it.
    pub fn pass(&mut self, mut arg: ExprId, ty: Type, mode: Mode) -> Result<ExprId> {
        if mode == Mode::In {
            return self.convert(arg, ty);
        }
        if self.types.derives_from(self.ty(arg), ty) {
            arg = self.converted(arg, ty);
        }
        let mut whole = arg;
        while let ExprKind::Convert(inner) = self.exprs[whole].kind
            && mode != Mode::Reference
            && self.allows(Leniency::CastsAsPlaces)
            && self.narrows_number(whole, inner)
        {
            whole = inner;
        }
        if whole != arg && self.ty(arg).count() <= ty.count() {
            self.write_to(whole)?;
            return Ok(self.add(ExprKind::Out(arg), ty, self.span(arg)));
        }
        // A cast does not hide the variable that is to be written.
        while let ExprKind::Convert(inner) = self.exprs[arg].kind
            && self.can_convert(ty, self.ty(inner), crate::convert::Cast::Explicit)
        {
            arg = inner;
        }
        let is_stream = self.types.as_object(ty).is_some_and(|it| it.kind().is_none());
        if mode == Mode::Reference && self.ty(arg).has(Qualifiers::CONST) || is_stream {
            return Ok(self.add(ExprKind::Out(arg), ty, self.span(arg)));
        }
        // Passing a resource as `inout` only lends it.
        if mode == Mode::InOut && self.is_uniform(arg) && self.types.as_object(ty).is_some() {
            return Ok(arg);
        }
        if self.ty(arg).is_numeric()
            && ty.is_numeric()
            && self.ty(arg).count() > ty.count()
            && !self.allows(Leniency::TruncatedArguments)
        {
            bail!(
                Conversion,
                self.span(arg),
                "an output cannot be truncated from '{}' to '{}'",
                self.show(self.ty(arg)),
                self.show(ty)
            );
        }
        if matches!(self.exprs[arg].kind, ExprKind::Construct(_)) && self.options.dialect.direct3d9 {
            bail!(NotImplemented, self.span(arg), "a constructor as an output argument is not implemented");
        }
        self.write_to(arg)?;
        Ok(self.add(ExprKind::Out(arg), ty, self.span(arg)))
    }

    fn finish_call(&mut self, id: FunctionId, object: Option<ExprId>, args: &[ExprId], span: Span) -> Result<ExprId> {
        let mut passed = Args::new();
        if let Some(record) = self.functions[id].this.and_then(|this| self.types.as_record(this)) {
            let object = match object {
                Some(object) => object,
                None if self.this_type().is_some() => self.this(span)?,
                None => bail!(NameKind, span, "the method '{}' needs an object", self.text(self.functions[id].name)),
            };
            if self.ty(object).has(Qualifiers::CONST) && self.may_write_object(id) {
                self.cast_away_const(object);
            }
            if matches!(self.exprs[self.root(object)].kind, ExprKind::This) {
                self.uses().own_methods.push(id);
            } else if !self.ty(object).has(Qualifiers::CONST) && !self.is_uniform(object) {
                self.may_change(object);
            }
            passed.push(self.as_base(object, record, span)?);
        }
        for index in 0..self.functions[id].params.len() {
            let param = self.functions[id].params[index];
            let crate::Variable { ty, init, is_atomic, .. } = self.variables[param];
            let mut arg = args.get(index).copied().or(init).ok_or_else(follow_on)?;
            if let ExprKind::Unchecked(default, scope) = self.exprs[arg].kind {
                arg = self.instantiating(scope, span, |c| c.initializer(default, ty))?;
                self.variables[param].init = Some(arg);
            }
            self.instantiate(ty, span)?;
            if self.variables[param].details.attributes.has(crate::AttributeKind::Literal)
                && self.constant(arg).is_none()
            {
                bail!(NotConstant, self.span(arg), "an argument for 'vk::ext_literal' must be a constant");
            }
            if is_atomic {
                self.mark_atomic(arg);
            }
            if matches!(self.mode(param), Mode::Out | Mode::InOut) && !self.allows(Leniency::LooseOutArguments) {
                self.check_output_argument(arg, ty)?;
                if self.is_member(Overload::Function(id)) {
                    self.cast_away_const(arg);
                }
            }
            passed.push(if self.body.is_unevaluated { arg } else { self.pass(arg, ty, self.mode(param))? });
        }
        let returns = self.functions[id].returns;
        if returns.bare() != Type::VOID {
            self.require_complete(returns, span)?;
        }
        if !self.body.is_unevaluated {
            self.request_body(id, span);
            self.uses().calls.push((id, span));
        }
        let list = self.expr_lists.add(&passed);
        let call = self.add(ExprKind::Call(id, list), returns.without(Qualifiers::CONST), span);
        // A static method ignores its object, but the object is still evaluated.
        Ok(match object.filter(|_| self.functions[id].this.is_none()) {
            Some(object) => self.add(ExprKind::Comma(object, call), self.ty(call), span),
            None => call,
        })
    }

    /// True too for a method whose body is still to be checked.
    fn may_write_object(&self, method: FunctionId) -> bool {
        let (mut open, mut seen) = (vec![method], base::HashSet::default());
        while let Some(function) = open.pop().map(|id| &self.functions[id]) {
            if function.writes_this || function.body.is_none() && !function.is_const {
                return true;
            }
            open.extend(function.uses.own_methods.iter().copied().filter(|&callee| seen.insert(callee)));
        }
        false
    }

    /// Unlike an intrinsic, a function writes to no converted copy, and to no shorter vector.
    fn check_output_argument(&self, arg: ExprId, param: Type) -> Result<()> {
        let (ty, span, mut part) = (self.ty(arg), self.span(arg), arg);
        while let ExprKind::Convert(inner) = self.exprs[part].kind
            && !self.allows(Leniency::CastsAsPlaces)
        {
            let (to, from) = (self.ty(part), self.ty(inner));
            if to.is_numeric() && from.is_numeric() && to.elem().scalar() != from.elem().scalar() {
                bail!(
                    NotAssignable,
                    span,
                    "a cast to another scalar type cannot be an output; pass the variable itself"
                );
            }
            part = inner;
        }
        if ty.is_vector() && param.is_vector() && (2..param.count()).contains(&ty.count()) {
            bail!(Conversion, span, "a '{}' is too short for an output of type '{}'", self.show(ty), self.show(param));
        }
        Ok(())
    }

    fn is_group_shared(&self, expr: ExprId) -> bool {
        let ExprKind::Variable(id) = self.exprs[self.root(expr)].kind else { return false };
        matches!(self.variables[id].storage, Storage::GroupShared | Storage::Param(Mode::Reference))
    }

    pub fn mark_atomic(&mut self, target: ExprId) {
        if let ExprKind::Variable(id) = self.exprs[self.root(target)].kind {
            self.variables[id].is_atomic = true;
        }
    }
}
