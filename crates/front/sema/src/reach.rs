//! Checks that follow the calls from the entry points and exports.

use base::{Span, Table, error};
use ir::Stage;

use crate::Rules;
use crate::{AttributeKind, Checker, FunctionId};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Visit {
    #[default]
    NotYet,
    Open,
    Done,
}

impl Checker<'_> {
    pub fn check_reachable(&mut self) {
        for id in self.types.records.keys().filter(|_| self.options.profile.stage == Stage::Library) {
            let outer = self.scopes.outward(self.types.records[id].scope).skip(1);
            self.types.records[id].path = outer.filter_map(|it| self.scopes.all[it].name).collect();
        }
        let signatures = self.entries.iter().flat_map(|entry| std::iter::once(&entry.main).chain(&entry.patch));
        let roots = signatures.map(|signature| signature.function).chain(self.exports.iter().copied());
        // An entry point with a fault in its signature is not listed.
        let marked = self.functions.iter().filter(|_| self.options.profile.stage == Stage::Library);
        let marked = marked.filter(|it| it.1.body.is_some() && it.1.details.attributes.has(AttributeKind::Shader));
        let roots = roots
            .chain(marked.map(|it| it.0))
            .map(|root| (root, self.functions[root].span))
            .chain(self.global_uses.calls.iter().copied());
        let mut visits = Table::new();
        for (root, span) in roots.collect::<Vec<_>>() {
            self.visit_calls(root, span, &mut visits);
        }
        if self.follows(Rules::LINKED_LIBRARIES)
            && self.options.profile.stage == Stage::Library
            && let Some(&(callee, span)) = self.static_calls.iter().find(|it| self.functions[it.0].body.is_none())
        {
            let name = self.text(self.functions[callee].name);
            self.report(error!(
                Undefined,
                span, "a static's initializer cannot call '{name}', which another library defines"
            ));
        }
        let entries = self.entries.iter().map(|entry| (entry.main.function, Some(entry.stage)));
        for (root, stage) in entries.chain(self.exports.iter().map(|&export| (export, None))).collect::<Vec<_>>() {
            self.check_needs(root, stage);
        }
        if self.options.strict_availability {
            let stage = Some(self.options.profile.stage).filter(|&stage| stage != Stage::Library);
            for id in self.functions.keys().filter(|&id| visits[id] == Visit::NotYet).collect::<Vec<_>>() {
                self.check_needs(id, stage);
            }
        }
    }

    fn visit_calls(&mut self, root: FunctionId, span: Span, visits: &mut Table<FunctionId, Visit>) {
        // Each open function, and how many of its calls have been followed.
        let mut stack = Vec::new();
        let mut next = Some((root, span));
        loop {
            match next.map(|(callee, span)| (callee, span, visits[callee])) {
                Some((callee, span, Visit::NotYet)) => {
                    visits[callee] = Visit::Open;
                    self.enter(callee, span);
                    stack.push((callee, 0));
                }
                Some((callee, span, Visit::Open)) => {
                    let function = &self.functions[callee];
                    let problem = error!(
                        Recursion,
                        function.span,
                        "'{}' calls itself, and HLSL has no recursion",
                        self.text(function.name)
                    );
                    self.report(problem.label(span, "through this call"));
                }
                Some(_) => {}
                None => {
                    if let Some((done, _)) = stack.pop() {
                        visits[done] = Visit::Done;
                        let writes_this =
                            self.functions[done].uses.own_methods.iter().any(|&it| self.functions[it].writes_this);
                        if writes_this {
                            self.functions[done].writes_this = true;
                        }
                    }
                }
            }
            let Some((function, followed)) = stack.last_mut() else { return };
            next = self.functions[*function].uses.calls.get(*followed).copied();
            *followed += 1;
        }
    }

    fn enter(&mut self, id: FunctionId, call: Span) {
        self.reached.push(id);
        if let Some(&(call, why)) = self.functions[id].uses.refused_calls.first() {
            self.report(error!(LanguageVersion, call, "{why}"));
        }
        let function = &self.functions[id];
        let is_library = self.options.profile.stage == Stage::Library;
        let is_external = is_library && self.follows(Rules::LINKED_LIBRARIES)
            || [AttributeKind::Instruction, AttributeKind::TypeDef]
                .iter()
                .any(|&it| function.details.attributes.has(it));
        if function.body.is_none() && !is_external {
            let problem = error!(Undefined, call, "'{}' is called but never defined", self.text(function.name));
            return self.report(problem.label(function.span, "declared here"));
        }
        if is_library || self.options.runs_tests {
            let names = self.scopes.outward(function.scope).filter_map(|scope| self.scopes.all[scope].name);
            self.functions[id].path = names.collect();
        }
    }

    /// Reports each feature that a function reaches and that its stage or the shader model lacks.
    fn check_needs(&mut self, root: FunctionId, stage: Option<Stage>) {
        // Each function with the index of the one that called it, and the call.
        let (mut reached, mut seen, mut next) = (vec![(root, 0, Span::NONE)], base::HashSet::default(), 0);
        while let Some(&(function, ..)) = reached.get(next) {
            let uses = &self.program.functions[function].uses;
            reached.extend(uses.calls.iter().filter(|call| seen.insert(call.0)).map(|call| (call.0, next, call.1)));
            for need in uses.needs.clone() {
                let problem = match stage.filter(|stage| !need.stages.is_empty() && !need.stages.contains(stage)) {
                    _ if self.follows(Rules::SHADER_MODELS)
                        && self.options.profile.model < ir::Model(6, need.minor) =>
                    {
                        error!(Availability, need.span, "'{}' needs shader model 6.{}", need.name, need.minor)
                    }
                    Some(stage) => error!(
                        Availability,
                        need.span,
                        "this use of '{}' is not available in a {} shader",
                        need.name,
                        stage.name()
                    ),
                    None => continue,
                };
                let chain = std::iter::successors(Some(reached[next]), |link| Some(reached[link.1]))
                    .take_while(|link| link.0 != root);
                self.report(
                    chain.take(8).fold(problem, |problem, link| problem.label(link.2, "reached through this call")),
                );
            }
            next += 1;
        }
    }
}

impl crate::Program {
    /// The calls that lead from an entry point or export to a place, the nearest first.
    /// `outermost` gives the text of a file that a span stands for.
    pub fn call_chain(&self, place: Span, outermost: impl Fn(Span) -> Span) -> Vec<Span> {
        let at = outermost(place).start.0;
        let holds = |function: FunctionId| {
            let extent = outermost(self.functions[function].extent);
            (extent.start.0..extent.end.0).contains(&at)
        };
        let signatures = self.entries.iter().flat_map(|entry| std::iter::once(&entry.main).chain(&entry.patch));
        let roots = signatures.map(|signature| signature.function).chain(self.exports.iter().copied());
        let mut reached: Vec<(FunctionId, Option<(usize, Span)>)> = roots.map(|root| (root, None)).collect();
        let (mut seen, mut next) = (base::HashSet::default(), 0);
        while let Some(&(function, call)) = reached.get(next) {
            if holds(function) {
                return std::iter::successors(call, |call| reached[call.0].1).map(|call| call.1).collect();
            }
            let calls = self.functions[function].uses.calls.iter().filter(|call| seen.insert(call.0));
            reached.extend(calls.map(|call| (call.0, Some((next, call.1)))));
            next += 1;
        }
        Vec::new()
    }
}
