//! The specializations of class and variable templates, and choosing among them.

use base::JournalMap;

use super::*;

/// The arguments that a specialization fixes. An instance is compared only with those that agree with it.
type Key = (TemplateId, Vec<Option<Arg>>);

#[derive(Default)]
pub struct Specializations {
    all: Vec<Specialization>,
    latest: JournalMap<Key, usize>,
}

base::rewind_fields!(Specializations: all latest);

#[derive(Clone, Copy)]
struct Specialization {
    pattern: Pattern,
    written: List<TemplateArg>,
    span: Span,
    /// The one before it with the same key.
    earlier: Option<usize>,
}

/// An argument as written, without what its parameter's type may yet change.
fn key_of(arg: Arg) -> Option<Arg> {
    match arg {
        Arg::Type(ty) => Some(Arg::Type(ty.bare())),
        Arg::Value(value) => Some(Arg::Value(value & 0xffff_ffff)),
        Arg::Template(_) => None,
    }
}

fn key(id: TemplateId, positions: u64, args: &[Option<Arg>]) -> Key {
    let len = (u64::BITS - positions.leading_zeros()) as usize;
    (id, args.iter().take(len).enumerate().map(|(at, arg)| arg.filter(|_| positions >> at & 1 == 1)).collect())
}

impl Checker<'_> {
    pub(super) fn specialize(&mut self, scope: Option<ScopeId>, segment: Segment, pattern: Pattern) -> Result<()> {
        let (entity, span) = (self.lookup(segment.name, scope, Want::Anything)?, segment.name.span);
        let (Some(id), Some(written)) = (self.template_of(entity), segment.args) else {
            bail!(Template, span, "'{}' is not a template to specialize", self.text(segment.name.symbol));
        };
        if self.record_in(pattern.decl).is_some() && !self.defines_record(pattern.decl) {
            return Ok(());
        }
        let args = if pattern.params.is_empty() {
            let args = self.complete_args(id, written, span)?;
            if let Some((earlier, _)) = self.best_specialization(id, &args, span)?
                && earlier.pattern.params.is_empty()
            {
                return Err(self.redefinition(segment.name, earlier.span));
            }
            args.into_iter().map(key_of).collect()
        } else {
            let ast = self.ast;
            let fixed = |&arg: &TemplateArg| self.is_fixed(arg, pattern).then(|| self.template_arg(arg).ok()).flatten();
            ast.template_args[written].iter().map(fixed).map(|arg| arg.and_then(key_of)).collect::<Vec<_>>()
        };
        let positions = args.iter().take(64).enumerate().map(|(at, arg)| u64::from(arg.is_some()) << at).sum();
        if !self.templates[id].fixed_positions.contains(&positions) {
            self.templates[id].fixed_positions.push(positions);
        }
        let Specializations { all, latest } = &mut self.specializations;
        let earlier = latest.insert(key(id, positions, &args), all.len());
        all.push(Specialization { pattern, written, span, earlier });
        Ok(())
    }

    /// Whether an argument is a number, or a name that is none of the pattern's parameters.
    fn is_fixed(&self, arg: TemplateArg, pattern: Pattern) -> bool {
        let is_free = |name| self.ast.template_params[pattern.params].iter().all(|it| it.name.symbol != name);
        let is_plain = |path: ast::Path| {
            self.ast.segments[path.segments].iter().all(|it| it.args.is_none() && is_free(it.name.symbol))
        };
        match arg {
            TemplateArg::Type(ty) => match self.ast.types[ty].kind {
                ast::TypeKind::Name(name) => is_free(name),
                ast::TypeKind::Path(path) => is_plain(path),
                _ => false,
            },
            TemplateArg::Expr(expr) => match self.ast.exprs[expr].kind {
                ast::ExprKind::Name(name) => is_free(name),
                ast::ExprKind::Path(path) => is_plain(path),
                kind => matches!(kind, ast::ExprKind::Number(_) | ast::ExprKind::Bool(_)),
            },
        }
    }

    /// The arguments as the template takes them, with its defaults.
    fn complete_args(&mut self, id: TemplateId, written: List<TemplateArg>, span: Span) -> Result<Vec<Arg>> {
        let Template { pattern, first_params, .. } = self.templates[id];
        let given: Vec<_> = self.template_args(written)?.into_iter().map(Some).collect();
        Ok(self.bind(pattern, first_params, &given, span)?.1)
    }

    /// The most specific declaration that fits the arguments, and a scope that binds its parameters.
    pub(super) fn choose_pattern(
        &mut self,
        id: TemplateId,
        args: &[Arg],
        span: Span,
    ) -> Result<(ast::DeclId, ScopeId)> {
        if let Some((chosen, scope)) = self.best_specialization(id, args, span)? {
            return Ok((chosen.pattern.decl, scope));
        }
        let Template { pattern, first_params, .. } = self.templates[id];
        let given: Vec<_> = args.iter().copied().map(Some).collect();
        Ok((pattern.decl, self.bind(pattern, first_params, &given, span)?.0))
    }

    fn best_specialization(
        &mut self,
        id: TemplateId,
        args: &[Arg],
        span: Span,
    ) -> Result<Option<(Specialization, ScopeId)>> {
        let (Specializations { all, latest }, mut candidates) = (&self.specializations, Vec::new());
        let keys: Vec<_> = args.iter().copied().map(key_of).collect();
        for &positions in &self.templates[id].fixed_positions {
            let last = latest.get(&key(id, positions, &keys)).copied();
            candidates.extend(std::iter::successors(last, |&at| all[at].earlier));
        }
        candidates.sort_unstable();
        let mut best = None;
        for at in candidates {
            let it @ Specialization { pattern, written, .. } = self.specializations.all[at];
            let Some((deduced, weight)) = self.deduce_args(pattern, written, args) else { continue };
            let substituted = self.bind(pattern, pattern.params, &deduced, span).and_then(|(scope, _)| {
                Ok((scope, self.instantiating(scope, span, |c| c.complete_args(id, written, span))?))
            });
            let rank = (pattern.params.is_empty(), weight);
            match substituted {
                Ok((scope, full)) if full == args && best.is_none_or(|(best, _)| rank > best) => {
                    best = Some((rank, (it, scope)));
                }
                Err(problem) if problem.code == base::Code::Limit => return Err(problem),
                _ => {}
            }
        }
        Ok(best.map(|it| it.1))
    }
}
