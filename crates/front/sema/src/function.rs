//! Declaring functions, and checking their bodies.

use base::{Result, Span, Symbol, bail, error};
use syntax::Leniency;
use syntax::Version;
use syntax::ast::{self, Modifiers, Name};

use crate::attribute::Subject;
use crate::scope::{Entity, Overload, OverloadsId, ScopeId, Want};
use crate::stmt::Breakable;
use crate::tree::Uses;
use crate::variable::PARAM_MODIFIERS;
use crate::{
    AttributeKind, Checker, Function, FunctionId, Mode, Qualifiers, StmtId, Storage, Type, TypeKind, Variable,
    VariableId,
};

/// The state of the function or struct that is being checked.
#[derive(Clone, Default)]
pub struct Body {
    pub function: Option<FunctionId>,
    /// Where its names start in `Checker::locals`, and where those of its innermost block do.
    pub floor: usize,
    pub block_start: usize,
    /// Whether the code from here on may never run, as after a constant condition.
    pub may_be_dead: bool,
    /// Inside `decltype`, where a call needs no body.
    pub is_unevaluated: bool,
    /// Before HLSL 2021 these outlive their `for`, and may be declared again.
    pub loop_variables: base::HashSet<Entity>,
    /// Those declared in the parentheses of a statement.
    pub header_variables: base::HashSet<crate::VariableId>,
    /// The statements of the open blocks.
    pub stmts: Vec<StmtId>,
    pub breakables: Vec<Breakable>,
    /// Those found so far, in a switch that has one inside a branch or loop.
    pub labels: Vec<crate::nested_labels::Label>,
    pub initializing: Option<VariableId>,
    /// Whether a local may be read before it is set.
    pub has_unset: bool,
    /// How many `++`, `--` and assignments the current statement holds.
    pub writes: u32,
    pub uses: Uses,
    /// Methods whose bodies wait for the end of their struct.
    pub methods: Vec<FunctionId>,
}

const REFUSED_OPERATORS: [&str; 15] =
    ["=", "++", "--", "->", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", ","];

impl Checker<'_> {
    pub fn function(&mut self, id: ast::FunctionId) -> Result<()> {
        let source = &self.ast.functions[id];
        let name = source.name.name;
        if self.body.function.is_some() && source.body.is_some() {
            bail!(Declaration, name.span, "a function cannot be defined inside another");
        }
        let qualified = self.qualifier(false, &self.ast.segments[source.qualifier])?;
        let scope = qualified.unwrap_or(self.scope);
        let function = if scope == self.scope { self.prototype(id) } else { self.within(scope, |c| c.prototype(id)) };
        let function = function.inspect_err(|_| {
            if self.scopes.own(scope, name.symbol).is_none() {
                self.scopes.set(scope, name, Entity::Error);
            }
        })?;
        let overloads = self.overloads_in(scope, name);
        let earlier = self.scopes.overloads[overloads].iter().find_map(|&overload| match overload {
            Overload::Function(earlier) if self.functions[earlier].scope == scope => {
                self.has_same_params(&self.functions[earlier], &function).then_some(earlier)
            }
            _ => None,
        });
        let function = match earlier {
            Some(earlier)
                if qualified.is_none()
                    && self.scopes.all[scope].record.is_some()
                    && !self.scopes.all[scope].in_template =>
            {
                return Err(self.redefinition(name, self.functions[earlier].span));
            }
            Some(earlier) => {
                let has_default = |&param: &VariableId| self.variables[param].init.is_some();
                let mut pairs = self.functions[earlier].params.iter().zip(&function.params);
                if let Some((_, &again)) = pairs.find(|(old, new)| has_default(old) && has_default(new))
                    && !self.allows(Leniency::LooseDefaults)
                {
                    bail!(
                        Redefinition,
                        self.variables[again].span,
                        "an earlier declaration already gives this parameter a default"
                    );
                }
                self.redeclare(earlier, function).map(|()| earlier)?
            }
            None if qualified.is_some() => {
                bail!(Declaration, name.span, "this definition of '{}' matches no declaration", self.text(name.symbol))
            }
            None => {
                let function = self.functions.push(function);
                self.scopes.overloads[overloads].push(Overload::Function(function));
                function
            }
        };
        self.note(name, crate::survey::Item::Function(function), true);
        let params = self.functions[function].params.iter().map(|&param| &self.variables[param]);
        if let Some(param) = params.skip_while(|it| it.init.is_none()).find(|it| it.init.is_none())
            && !self.allows(Leniency::LooseDefaults)
        {
            self.report(error!(Declaration, param.span, "a parameter after one with a default needs a default too"));
        }
        if self.scopes.all[self.scope].in_template {
            self.functions[function].is_waiting = true;
        } else if source.body.is_some() && self.scopes.all[self.scope].record.is_some() {
            self.body.methods.push(function);
        } else if source.body.is_some() {
            self.check_body(function);
        }
        Ok(())
    }

    /// The functions of a name in one scope, which may be none yet.
    pub fn overloads_in(&mut self, scope: ScopeId, name: Name) -> OverloadsId {
        if let Some(Entity::Functions(overloads)) = self.scopes.own(scope, name.symbol) {
            return overloads;
        }
        let overloads = self.scopes.overloads.push(Default::default());
        self.within(scope, |c| c.declare(name, Entity::Functions(overloads)));
        overloads
    }

    /// A function as its declaration describes it, in the current scope.
    pub fn prototype(&mut self, id: ast::FunctionId) -> Result<Function> {
        let source = &self.ast.functions[id];
        let (Name { symbol, span }, modifiers) = (source.name.name, self.ast.types[source.returns].modifiers);
        let refused = PARAM_MODIFIERS | Modifiers::GROUPSHARED | Modifiers::UNIFORM | Modifiers::SHARED;
        self.refuse_modifiers(modifiers, refused | Modifiers::VOLATILE | Modifiers::EXTERN, "a function", span)?;
        if modifiers.contains(Modifiers::EXPORT | Modifiers::STATIC) {
            bail!(Export, span, "a function cannot be both static and exported");
        }
        let returns = self.resolve(source.returns).map(|ty| self.with_inferred_shape(ty, span))?;
        let returns = self.with_dimensions(returns, source.dimensions, span)?;
        if returns.bare() == Type::STRING {
            bail!(InvalidType, span, "a function cannot return a string");
        }
        let record = self.enclosing_record();
        if let Some(operator) =
            self.text(symbol).strip_prefix("operator").filter(|it| !it.starts_with(char::is_alphanumeric))
        {
            if REFUSED_OPERATORS.contains(&operator) {
                bail!(NotHlsl, span, "overloading 'operator{operator}' is not allowed");
            }
            if record.is_none() && !self.since(Version::V202x) && !operator.starts_with('_') {
                bail!(LanguageVersion, span, "before HLSL 202x, only a struct's member can overload an operator");
            }
            let operands = source.params.len() + usize::from(record.is_some());
            let counts = match operator {
                "()" => 1..=usize::MAX,
                "!" | "~" => 1..=1,
                "+" | "-" | "*" | "&" => 1..=2,
                _ => 2..=2,
            };
            if !operator.starts_with('_')
                && (!counts.contains(&operands) || record.is_some() && modifiers.contains(Modifiers::STATIC))
            {
                bail!(Declaration, span, "'operator{operator}' cannot be static, or have {operands} operands");
            }
        }
        let mut params = Vec::with_capacity(source.params.len());
        for param in &self.ast.params[source.params] {
            params.push(self.param(param)?);
        }
        let attributes = self.attributes(source.attributes, Subject::FUNCTION);
        let is_linked = modifiers.contains(Modifiers::EXPORT) || attributes.has(AttributeKind::NoInline);
        if is_linked && params.iter().any(|&it| self.variables[it].modifiers.contains(Modifiers::GROUPSHARED)) {
            bail!(Export, span, "a function with a groupshared parameter cannot be exported or 'noinline'");
        }
        let this = record.filter(|_| !modifiers.contains(Modifiers::STATIC));
        if source.is_const && this.is_none() {
            bail!(Modifier, span, "only a method that is not static can be const");
        }
        Ok(Function {
            name: symbol,
            span,
            this: this.map(|record| self.types.intern(TypeKind::Record(record))),
            returns,
            params,
            modifiers,
            details: self.details(&attributes, source.annotations, Subject::FUNCTION),
            body: None,
            writes_this: false,
            extent: source.body.map_or(Span::NONE, |body| self.ast.stmts[body].span),
            args: Vec::new(),
            path: Vec::new(),
            is_const: source.is_const,
            scope: self.scope,
            source: id,
            is_waiting: false,
            uses: Uses::default(),
        })
    }

    fn param(&mut self, param: &ast::Param) -> Result<VariableId> {
        let ast::Declarator { name, dimensions, annotations, init, .. } = param.declarator;
        let ast::Type { modifiers, span, .. } = self.ast.types[param.ty];
        let span = if self.text(name.symbol).is_empty() { span } else { name.span };
        let refused = Modifiers::STATIC | Modifiers::EXTERN | Modifiers::SHARED | Modifiers::VOLATILE;
        self.refuse_modifiers(modifiers, refused | Modifiers::INLINE | Modifiers::TYPEDEF, "a parameter", span)?;
        self.check_interpolation(modifiers, span)?;
        let ty = self.resolve(param.ty).map(|ty| self.with_inferred_shape(ty, span))?;
        let ty = self.with_dimensions(ty, dimensions, span)?;
        if ty.bare() == Type::VOID || ty.bare() == Type::STRING {
            bail!(InvalidType, span, "a parameter cannot have the type '{}'", self.show(ty));
        }
        let attributes = self.attributes(param.attributes, Subject::PARAM);
        let is_stream =
            matches!(self.types.as_object(ty), Some(crate::Object { class: crate::ObjectClass::Stream(_), .. }));
        let is_mesh_output = modifiers.intersects(Modifiers::MESH - Modifiers::PAYLOAD);
        let mode = match (modifiers.contains(Modifiers::IN), modifiers.contains(Modifiers::OUT)) {
            _ if modifiers.contains(Modifiers::GROUPSHARED) => {
                self.refuse_modifiers(modifiers, Modifiers::IN | Modifiers::OUT, "a groupshared parameter", span)?;
                Mode::Reference
            }
            _ if attributes.has(AttributeKind::Reference) => Mode::Reference,
            (false, true) if is_mesh_output => Mode::Reference,
            _ if is_stream && self.allows(Leniency::StreamsByValue) => Mode::InOut,
            (_, false) => Mode::In,
            (false, true) => Mode::Out,
            (true, true) => Mode::InOut,
        };
        if matches!(mode, Mode::Out | Mode::InOut) {
            self.refuse_modifiers(modifiers, Modifiers::CONST | Modifiers::UNIFORM, "an output parameter", span)?;
        }
        if is_stream && mode != Mode::InOut {
            bail!(Modifier, span, "a stream must be an 'inout' parameter");
        }
        let scope = &self.scopes.all[self.scope];
        let init = match init {
            Some(init) if scope.in_template || scope.record.is_some() => {
                Some(self.add(crate::ExprKind::Unchecked(init, self.scope), ty, self.ast.exprs[init].span))
            }
            _ => init.map(|init| self.initializer(init, ty)).transpose()?,
        };
        let details = self.details(&attributes, annotations, Subject::PARAM);
        let (name, storage) = (name.symbol, Storage::Param(mode));
        let id = self.variables.push(Variable {
            name,
            span,
            ty,
            storage,
            modifiers,
            init,
            value: None,
            is_written: false,
            is_atomic: false,
            path: Box::default(),
            details,
        });
        self.check_for_fxc(id, init.is_some());
        Ok(id)
    }

    pub fn mode(&self, param: VariableId) -> Mode {
        if let Storage::Param(mode) = self.variables[param].storage { mode } else { Mode::In }
    }

    pub fn has_same_params(&self, a: &Function, b: &Function) -> bool {
        let key = |&param: &VariableId| {
            (self.variables[param].ty.identity(), self.mode(param) == Mode::In, self.mode(param) == Mode::Reference)
        };
        a.is_const == b.is_const && a.params.iter().map(key).eq(b.params.iter().map(key))
    }

    /// Merges a later declaration into an earlier one.
    pub fn redeclare(&mut self, id: FunctionId, mut later: Function) -> Result<()> {
        let earlier = &self.program.functions[id];
        let name = Name { symbol: later.name, span: later.span };
        let is_defined = |function: &Function| self.ast.functions[function.source].body.is_some();
        if earlier.returns.bare() != later.returns.bare() {
            let problem = error!(Redefinition, name.span, "functions cannot differ in their return type alone");
            return Err(problem.label(earlier.span, "first declared here"));
        }
        if is_defined(earlier) && is_defined(&later) && !earlier.is_waiting {
            return Err(self.redefinition(name, earlier.span));
        }
        if self.options.dialect.direct3d9 {
            let (variables, params) = (&self.program.variables, earlier.params.iter().zip(&later.params));
            let params = params.map(|(&old, &new)| [variables[old].span, variables[new].span]);
            self.program.redeclarations.extend(params.chain([[earlier.span, later.span]]));
        }
        for (&old, &new) in earlier.params.iter().zip(&later.params) {
            let variables = &mut self.program.variables;
            let default = variables[old].init.or(variables[new].init);
            (variables[old].init, variables[new].init) = (default, default);
        }
        let first_attributes = self.allows(Leniency::FirstAttributes).then(|| earlier.details.attributes.clone());
        let (mut kept, other) = if is_defined(&later) {
            (later.this, later.is_waiting, later.args) = (earlier.this, earlier.is_waiting, earlier.args.clone());
            (later, earlier.clone())
        } else {
            (earlier.clone(), later)
        };
        kept.modifiers |= other.modifiers;
        if let Some(inherited) = other.details.0 {
            let details = kept.details.0.get_or_insert_default();
            details.attributes.0.extend(inherited.attributes.0);
            details.semantic = details.semantic.or(inherited.semantic);
        }
        if let (Some(attributes), Some(details)) = (first_attributes, &mut kept.details.0) {
            details.attributes = attributes;
        }
        self.functions[id] = kept;
        Ok(())
    }

    pub fn check_body(&mut self, id: FunctionId) {
        let Function { scope, source, returns, span, .. } = self.functions[id];
        let Some(body) = self.ast.functions[source].body.filter(|_| !self.skips_body(source)) else { return };
        let errors = self.context.diagnostics.error_count();
        self.within(scope, |c| {
            c.body.function = Some(id);
            if returns.bare() != Type::VOID {
                let complete = c.require_complete(returns, span);
                c.attempt(complete);
            }
            for index in 0..c.functions[id].params.len() {
                c.declare_param(c.functions[id].params[index]);
            }
            let checked = c.function_body(body);
            c.functions[id].body = Some(checked);
            c.functions[id].uses = std::mem::take(&mut c.body.uses);
            let is_sound = c.context.diagnostics.error_count() == errors;
            if is_sound {
                c.warn_of_unset(id, checked);
            }
            if returns.bare() != Type::VOID
                && is_sound
                && c.can_complete(checked)
                && !c.allows(Leniency::MissingReturns)
            {
                let end = c.ast.stmts[body].span.end;
                let brace = Span { start: base::Loc(end.0.saturating_sub(1)), end };
                c.report(base::warning!(
                    MissingReturn,
                    brace,
                    "control may reach the end of a function that returns a value"
                ));
            }
        });
    }

    fn declare_param(&mut self, id: VariableId) {
        let Variable { name, span, ty, .. } = self.variables[id];
        let is_unbounded = self.types.as_array(ty).is_some();
        let complete = if is_unbounded { Ok(()) } else { self.require_complete(ty, span) };
        let entity = self.attempt(complete).map_or(Entity::Error, |()| Entity::Variable(id));
        self.declare(Name { symbol: name, span }, entity);
    }

    /// The type of `this`, where there is one.
    pub fn this_type(&self) -> Option<Type> {
        let function = &self.functions[self.body.function?];
        function.this.map(|ty| if function.is_const { ty.with(Qualifiers::CONST) } else { ty })
    }

    pub fn uses(&mut self) -> &mut Uses {
        if self.body.function.is_some() { &mut self.body.uses } else { &mut self.program.global_uses }
    }

    /// The plain functions that a name means in a scope.
    pub fn functions_named(&mut self, scope: ScopeId, name: Symbol) -> Vec<FunctionId> {
        let Some(Entity::Functions(overloads)) = self.scopes.find(scope, name, Want::Anything) else {
            return Vec::new();
        };
        let plain = |overload: &Overload| if let Overload::Function(id) = *overload { Some(id) } else { None };
        self.scopes.overloads[overloads].iter().filter_map(plain).collect()
    }
}
