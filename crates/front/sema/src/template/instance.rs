//! Making the instances of class, alias, variable and function templates.

use super::*;

fn note_instance(problem: &mut base::Diagnostic, span: Span) {
    if problem.labels.len() < 8 {
        problem.labels.push(base::Label { span, message: "in the template instantiated here".into() });
    }
}

impl Checker<'_> {
    pub fn instantiating<T>(
        &mut self,
        scope: ScopeId,
        span: Span,
        run: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.template_depth >= limits::TEMPLATE_DEPTH {
            bail!(Limit, span, "templates are instantiated more than {} levels deep", limits::TEMPLATE_DEPTH);
        }
        if self.instances.len() >= limits::INSTANTIATIONS || self.scopes.all.len() >= limits::INSTANTIATIONS * 20 {
            bail!(Limit, span, "templates are instantiated more than {} times", limits::INSTANTIATIONS);
        }
        if self.context.diagnostics.is_full() {
            return Err(follow_on());
        }
        self.template_depth += 1;
        let first = self.context.diagnostics.as_slice().len();
        let mut result = self.within(scope, run);
        self.template_depth -= 1;
        let reported = self.context.diagnostics.as_mut_slice()[first..].iter_mut();
        reported.chain(result.as_mut().err().map(Box::as_mut)).for_each(|problem| note_instance(problem, span));
        result
    }

    /// What `name<args>` means, for a class, alias or variable template.
    pub fn instance(&mut self, id: TemplateId, segment: Segment) -> Result<Entity> {
        let span = segment.name.span;
        let written = self.template_args(segment.args.unwrap_or_default())?;
        self.instance_with(id, written, span)
    }

    pub(super) fn instance_with(&mut self, id: TemplateId, written: Vec<Arg>, span: Span) -> Result<Entity> {
        let key = (id, written);
        if let Some(&entity) = self.instances.get(&key) {
            return Ok(entity);
        }
        let Template { name, pattern, first_params, .. } = self.templates[id];
        let given: Vec<_> = key.1.iter().copied().map(Some).collect();
        let (scope, args) = self.bind(pattern, first_params, &given, span)?;
        let entity = match self.ast.decls[pattern.decl].kind {
            _ if args != key.1 => self.instance_with(id, args, span)?,
            DeclKind::Alias { attributes, ty, .. } => {
                Entity::Type(self.instantiating(scope, span, |c| c.aliased(attributes, ty))?)
            }
            _ if self.record_in(pattern.decl).is_some() => {
                let (record, ty) = self.new_record(name, scope);
                (self.types.records[record].template, self.types.records[record].args) = (Some(id), args);
                Entity::Type(ty)
            }
            _ => {
                let (decl, scope) = self.choose_pattern(id, &args, span)?;
                self.instantiating(scope, span, |c| c.variable_instance(decl))?
            }
        };
        self.instances.insert(key, entity);
        Ok(entity)
    }

    fn variable_instance(&mut self, decl: ast::DeclId) -> Result<Entity> {
        let DeclKind::Variables { attributes, ty, declarators } = self.ast.decls[decl].kind else {
            return Err(follow_on());
        };
        let [written] = self.ast.declarators[declarators] else {
            bail!(Template, self.ast.decls[decl].span, "only a variable can specialize a variable template");
        };
        let declarator = ast::Declarator { qualifier: List::EMPTY, ..written };
        let (modifiers, ty) = (self.ast.types[ty].modifiers, self.resolve(ty)?);
        let attributes = self.attributes(attributes, Subject::GLOBAL);
        // Its own scope keeps the instance from hiding the template in its initializer.
        let hidden = Name { symbol: self.context.names.intern(""), ..declarator.name };
        self.variable(Some(ty), modifiers, &attributes, &ast::Declarator { name: hidden, ..declarator })
            .map(Entity::Variable)
    }

    /// Gives an instance of a class template its members, if it has none yet.
    #[inline]
    pub fn instantiate(&mut self, ty: Type, span: Span) -> Result<()> {
        match self.types.as_record(ty).map(|id| (id, &self.types.records[id])) {
            Some((id, &crate::Record { template: Some(template), progress: Progress::Declared, .. })) => {
                self.instantiate_record(id, template, span)
            }
            _ => Ok(()),
        }
    }

    fn instantiate_record(&mut self, id: RecordId, template: TemplateId, span: Span) -> Result<()> {
        let (decl, scope) = self.choose_pattern(template, &self.types.records[id].args.clone(), span)?;
        let Some(source) = self.record_in(decl).filter(|_| self.defines_record(decl)) else { return Ok(()) };
        self.scopes.all[self.program.types.records[id].scope].parent = Some(scope);
        self.instantiating(scope, span, |c| c.define_record(id, source))?;
        let given: Vec<_> = self.types.records[id].args.iter().copied().map(Some).collect();
        for member in self.templates[template].static_members.clone() {
            let inside = Pattern { scope: self.types.records[id].scope, ..member };
            if let Ok((scope, _)) = self.bind(inside, member.params, &given, span)
                && decl == self.templates[template].pattern.decl
            {
                self.within(scope, |c| c.declaration(member.decl));
            }
        }
        Ok(())
    }

    /// The declaration of a function template's instance.
    pub fn function_instance(&mut self, id: TemplateId, given: &[Option<Arg>]) -> Result<FunctionId> {
        let Template { pattern, name, .. } = self.templates[id];
        let DeclKind::Function(source) = self.ast.decls[pattern.decl].kind else { return Err(follow_on()) };
        let known = |c: &Self, args: Vec<Arg>| match c.instances.get(&(id, args)) {
            Some(&Entity::Functions(only)) if let [Overload::Function(function)] = c.scopes.overloads[only][..] => {
                Some(function)
            }
            _ => None,
        };
        if let Some(function) = given.iter().copied().collect::<Option<_>>().and_then(|args| known(self, args)) {
            return Ok(function);
        }
        let (scope, args) = self.bind(pattern, pattern.params, given, name.span)?;
        if let Some(function) = known(self, args.clone()) {
            return Ok(function);
        }
        let mut function = self.instantiating(scope, name.span, |c| c.prototype(source))?;
        (function.is_waiting, function.args) = (true, args.clone());
        let function = self.functions.push(function);
        let only = self.scopes.overloads.push([Overload::Function(function)].into_iter().collect());
        self.instances.insert((id, args), Entity::Functions(only));
        Ok(function)
    }

    #[inline]
    pub fn request_body(&mut self, function: FunctionId, span: Span) {
        if self.functions[function].is_waiting {
            self.functions[function].is_waiting = false;
            self.unchecked.push((function, span, self.template_depth));
        }
    }

    /// Checks the instances that were used. By now every name that they need is declared.
    pub fn check_instances(&mut self) {
        // For each instance that another one asked for, that one's place in the queue.
        let (mut next, mut requesters) = (0, base::HashMap::default());
        while let Some(&(function, span, depth)) = self.unchecked.get(next) {
            next += 1;
            self.template_depth = depth;
            let (first_problem, first_request) = (self.context.diagnostics.as_slice().len(), self.unchecked.len());
            let checked = self.instantiating(self.scope, span, |c| {
                if c.ast.functions[c.functions[function].source].body.is_none() {
                    c.find_definition(function, span);
                }
                c.check_body(function);
                Ok(())
            });
            let is_fatal = self.attempt(checked).is_none();
            requesters.extend((first_request..self.unchecked.len()).map(|request| (request, next - 1)));
            for problem in &mut self.context.diagnostics.as_mut_slice()[first_problem..] {
                let outward = std::iter::successors(requesters.get(&(next - 1)), |at| requesters.get(at));
                outward.for_each(|&at| note_instance(problem, self.unchecked[at].1));
            }
            if is_fatal {
                break;
            }
        }
        self.template_depth = 0;
    }

    /// Looks for the body of an instance among those written apart from their declarations.
    fn find_definition(&mut self, id: FunctionId, span: Span) {
        let declared = self.functions[id].clone();
        let owner = self.scopes.outward(declared.scope).find(|&it| self.scopes.all[it].name.is_some());
        let owner = owner.unwrap_or(ScopeId::GLOBAL);
        let records = self.scopes.outward(owner).filter_map(|scope| self.scopes.all[scope].record);
        let mut lists: Vec<_> = records.map(|record| self.types.records[record].args.clone()).collect();
        lists.reverse();
        lists.push(declared.args.clone());
        lists.retain(|args| !args.is_empty());
        let may_fit = |late: &&LateDefinition| {
            self.ast.functions[late.function].name.name.symbol == declared.name && late.headers.len() == lists.len()
        };
        for late in self.late_definitions.iter().filter(may_fit).cloned().collect::<Vec<_>>() {
            let source = &self.ast.functions[late.function];
            let mut attempt = || {
                let mut scope = owner;
                for (&params, args) in late.headers.iter().zip(&lists) {
                    let given: Vec<_> = args.iter().copied().map(Some).collect();
                    scope = self.bind(Pattern { params, decl: ast::DeclId(0), scope }, params, &given, span)?.0;
                }
                self.within(scope, |c| {
                    let home = c.qualifier(false, &c.ast.segments[source.qualifier])?.unwrap_or(late.scope);
                    if home == owner { c.prototype(late.function) } else { Err(follow_on()) }
                })
            };
            if let Ok(function) = attempt()
                && self.has_same_params(&declared, &function)
                && self.redeclare(id, function).is_ok()
            {
                return;
            }
        }
    }
}
