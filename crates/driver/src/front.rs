//! From source files to the checked program.

use base::{Context, HashSet, Result, Span, error, warning};
use ir::Profile;
use syntax::ast::{Ast, DeclId};
use syntax::{Dialect, Files, Parser, PreprocessOptions, Preprocessor, Token};

use crate::Goal;
use crate::IsKnown;
use crate::files::Loader;
use crate::predefined::{self, BuiltIn};
use crate::sharing::Settings;
use crate::{Job, Target, targets};

/// The declarations read so far.
pub(crate) struct Front {
    pub parser: Parser,
    pub ast: Ast,
    pub checked: sema::Checked,
}

impl Front {
    pub fn new(dialect: Dialect) -> Front {
        Front { parser: Parser::new(dialect, sema::name_kind), ast: Ast::default(), checked: sema::Checked::default() }
    }

    /// `between` is called between parsing and checking. Also gives the top-level declarations.
    pub fn read(
        mut self,
        tokens: &[Token],
        options: &sema::Options,
        context: &mut Context,
        between: impl FnOnce(),
    ) -> (Front, Vec<DeclId>) {
        let decls = self.parser.parse(tokens, &mut self.ast, context);
        between();
        self.checked.make_room(&self.ast, context);
        self.checked = self.checked.extend(&self.ast, &decls, options, context);
        (self, decls)
    }
}

impl Job<'_> {
    pub(crate) fn language(&self, profile: Profile) -> sema::Options {
        let target = self.options.target.into();
        let mut rules = targets::rules(target);
        rules.set(sema::Rules::MEDIUM_HALF, target == ir::Target::Glsl && self.options.glsl.version.is_es);
        let packs = self.options.pack_optimised && !self.options.spirv.alphabetical_locations;
        rules.set(sema::Rules::SPLIT_VARYINGS, target == ir::Target::Spirv && packs);
        sema::Options {
            dialect: self.options.dialect,
            rules,
            destination: targets::destination(target),
            quirks: ir::Quirks::of(target),
            profile,
            older_model: crate::profile::older_model(self.options).filter(|_| self.options.dialect.fxc),
            entry: self.options.entry_name().into(),
            native_16_bit: self.options.has_16_bit_types(),
            row_major: self.options.row_major,
            raw_row_major: self.options.raw_row_major && self.options.target == Target::SpirV,
            payload_qualifiers: self.options.target == Target::Dxil
                && self.options.direct3d.payload_qualifiers.unwrap_or(profile.model >= ir::Model(6, 7)),
            strict_availability: self.options.strict_availability,
            combines_samplers: self.options.combines_samplers,
            named_exports: linker::exports::mentioned(&self.options.direct3d.exports),
            debug_variables: match self.options.target {
                _ if self.options.goal == Goal::Module => self.options.debug_info,
                Target::Dxil => self.options.wants_pdb(),
                Target::SpirV => self.options.spirv.debug.variables || self.options.mirrors_source(),
                _ => false,
            },
            checks_assertions: self.options.goal == Goal::Module || self.options.printf.is_some(),
            precise_outputs: self.options.precise_outputs.clone(),
            runs_tests: self.options.runs_tests,
            external_linkage: self.options.direct3d.external_linkage.unwrap_or(profile.model.1 == 15),
        }
    }

    /// Takes what earlier compiles left, if this one can use it.
    pub(crate) fn take_shared(&mut self, loader: &Loader) {
        let options = self.options;
        if options.goal == Goal::Code && !options.dialect.direct3d9 {
            // Names of locals and debug information follow places, so a first compile counts them as later ones do.
            let has_names = targets::rules(options.target.into()).contains(sema::Rules::SOURCE_NAMES);
            let own = || (has_names || options.mirrors_source() || options.records_sources()).then(Default::default);
            self.shared = loader.compiler.pool.borrow().or_else(own);
            self.swap_with_shared();
            self.tokens.clear();
        }
    }

    pub(crate) fn swap_with_shared(&mut self) {
        if let Some(shared) = &mut self.shared {
            std::mem::swap(&mut shared.names, &mut self.context.names);
            std::mem::swap(&mut shared.tokens, &mut self.tokens);
        }
    }

    /// From the tokens to the code, unless `is_known` already has it.
    pub(crate) fn translate(&mut self, profile: Profile, loader: &mut Loader, is_known: IsKnown) -> Result<()> {
        let language = self.language(profile);
        let settings = || Settings { language: language.clone(), muted: self.context.diagnostics.muted().into() };
        let Some(mut history) = self.shared.as_mut().and_then(|it| it.history_for(&self.tokens, settings())) else {
            if self.is_known(&mut Default::default(), loader, is_known) {
                return Ok(());
            }
            self.declare_direct3d9(loader);
            let (Front { ast, checked, .. }, decls) =
                Front::new(language.dialect)
                    .read(&self.tokens, &language, &mut self.context, || self.clock.end_phase("parse"));
            let checked = checked.finish(&ast, &language, &mut self.context);
            let checked = checked.shape_samplers(&ast, &decls, &language, &mut self.context);
            return self.generate(&ast, &checked.program, &language, loader, is_known);
        };
        let mut generated = Ok(());
        if !self.is_known(&mut history.digests, loader, is_known) {
            let first = history.parse(&mut self.context);
            self.clock.end_phase("parse");
            history = history.check(first, &language, &mut self.context);
            generated = self.generate(&history.front.ast, &history.front.checked.program, &language, loader, is_known);
        }
        if let Some(shared) = &mut self.shared {
            shared.keep(history);
        }
        generated
    }

    /// Fills `self.tokens`.
    pub(crate) fn preprocess(
        &mut self,
        name: &str,
        profile: Option<Profile>,
        loader: &mut Loader,
    ) -> Result<Preprocessor> {
        let absent = |other: Option<String>| {
            let hint = other.map(|other| format!("; '{other}' differs only in case")).unwrap_or_default();
            format!("there is no such file{hint}")
        };
        let main = loader.load(name).and_then(|main| main.ok_or_else(|| absent(loader.in_other_case(name))));
        let main = main.map_err(|why| error!(File, Span::NONE, "cannot read '{name}': {why}"))?;
        let (options, context) = (self.options, &mut self.context);
        let settings = PreprocessOptions {
            include_folders: options.include_folders.clone(),
            legacy_pasting: options.legacy_pasting,
            dialect: options.dialect,
            keep_pragmas: options.goal == Goal::Preprocessed,
        };
        let vocabulary = self.shared.as_mut().map(|it| std::mem::take(&mut it.vocabulary)).unwrap_or_default();
        let mut preprocessor = Preprocessor::new(settings, vocabulary, context);
        let built_in = loader.compiler.cache.built_in(BuiltIn::new(options, profile));
        preprocessor.run("<built-in>", built_in, &mut self.tokens, loader, context);
        let asked = loader
            .compiler
            .cache
            .lex("<command line>", predefined::from_command_line(options, profile).into_bytes().into());
        preprocessor.run("<command line>", asked, &mut self.tokens, loader, context);
        preprocessor.run(name, main, &mut self.tokens, loader, context);
        self.read_root_signature_macro(&mut preprocessor, loader)?;
        self.read_binding_table(&mut preprocessor, loader)?;
        if let Some(shared) = &mut self.shared {
            shared.vocabulary = std::mem::take(&mut preprocessor.vocabulary);
        }
        let mut seen = HashSet::default();
        let paths = std::iter::once(name).chain(preprocessor.includes.iter().map(|(_, path)| &**path));
        self.output.dependencies =
            paths.filter(|path| !path.starts_with("<built-in>/") && seen.insert(*path)).map(str::to_owned).collect();
        self.output.dependencies.extend(options.direct3d.binding_table_file.clone());
        self.warning_pragmas = std::mem::take(&mut preprocessor.warning_pragmas);
        self.context.diagnostics.mute(self.options.warnings.muted(&self.warning_pragmas));
        options.warnings.check_names(&self.warning_pragmas).for_each(|problem| self.context.diagnostics.push(problem));
        let is_changed = crate::profile::older_model(options).is_some() != (options.target == Target::Dxbc);
        if let (Some(profile), true, None) = (profile, is_changed, &options.glslang) {
            let profile = crate::profile::written(options, profile);
            let problem = warning!(PromotedProfile, Span::NONE, "'{}' is compiled as '{profile}'", options.profile);
            self.context.diagnostics.push(problem);
        }
        self.clock.end_phase("preprocess");
        Ok(preprocessor)
    }
}
