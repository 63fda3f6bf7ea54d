//! An effect's technique as the entry point: the function that a pass compiles, with the arguments that it gives.

use base::{Result, Span, bail};
use syntax::ast::{self, Compiled, Modifiers};

use crate::{Checker, FunctionId, Storage, Variable, VariableId};

impl Checker<'_> {
    /// What `Technique` or `Technique.Pass` compiles for the profile's stage, if there is such a technique.
    pub(crate) fn compiled_by(&self, name: &str) -> Result<Option<Compiled>> {
        let (technique, pass) = name.split_once('.').map_or((name, None), |(technique, pass)| (technique, Some(pass)));
        let Some(technique) = self.ast.effects.iter().find(|it| it.is_technique && it.name == technique) else {
            return Ok(None);
        };
        let stage = self.options.profile.stage;
        let passes = technique.passes.iter().filter(|it| pass.is_none_or(|pass| it.name == pass));
        let mut found = passes.flat_map(|pass| &pass.shaders).filter(|it| it.profile.starts_with(stage.prefix()));
        match (found.next(), found.next()) {
            (Some(only), None) => Ok(Some(only.clone())),
            (Some(_), Some(second)) => {
                bail!(
                    EntryPoint,
                    second.span,
                    "'{name}' compiles several {} shaders; name a pass, as in '{name}.P0'",
                    stage.name()
                )
            }
            (None, _) => bail!(EntryPoint, Span::NONE, "'{name}' has no 'compile' of a {} shader", stage.name()),
        }
    }

    /// A constant for each `uniform` parameter, in order.
    pub(crate) fn technique_arguments(&mut self, function: FunctionId, compiled: &Compiled) -> Result<Vec<VariableId>> {
        let mut params = self.functions[function].params.clone();
        params.retain(|param| self.variables[*param].modifiers.contains(Modifiers::UNIFORM));
        let given: &[ast::ExprId] = &self.ast.expr_lists[compiled.arguments];
        if given.len() > params.len() || params[given.len()..].iter().any(|&it| self.variables[it].init.is_none()) {
            let (name, count) = (&compiled.function, params.len());
            bail!(EntryPoint, compiled.span, "'{name}' has {count} uniform parameters, and is given {}", given.len());
        }
        let mut constants = Vec::new();
        for (at, &param) in params.iter().enumerate() {
            let constant = Variable { storage: Storage::Static, is_written: false, ..self.variables[param].clone() };
            constants.push(self.variables.push(constant));
            given.get(at).map_or(Ok(()), |&value| self.initialize(constants[at], value))?;
        }
        Ok(constants)
    }
}
