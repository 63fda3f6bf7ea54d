//! A compile that goes on past errors and keeps its tables, for the language server.

use base::{Context, Loc};
use sema::survey::Survey;
use syntax::Preprocessor;
use syntax::ast::DeclKind;

use crate::Goal;
use crate::Read;
use crate::files::Loader;
use crate::front::Front;
use crate::{Compiler, Job, Options, profile};

#[derive(Default)]
pub struct Analysis {
    pub context: Context,
    /// `None` if the main file cannot be read.
    pub preprocessor: Option<Preprocessor>,
    pub program: sema::Program,
    pub survey: Survey,
    pub diagnostics: Vec<base::Diagnostic>,
}

pub enum Depth<'a> {
    /// As a build does.
    Write,
    Check,
    /// Also find the names that could end an expression, if it stood at an offset in a file.
    Complete {
        is_file: &'a dyn Fn(&str) -> bool,
        offset: u32,
        expression: &'a str,
    },
}

impl Analysis {
    pub fn new(compiler: &Compiler, name: &str, options: &Options, depth: &Depth, read: Read) -> Analysis {
        let (mut options, mut analysis) = (options.with_goal(Goal::Survey), Analysis::default());
        options.listing = false;
        let read = &mut |path: &str| read(path).map(Into::into);
        let mut job = Job::new(&options).guarded(|job| {
            let (profile, loader) = (profile::parse(&options)?, &mut Loader::new(compiler, read));
            let (language, mut preprocessor) = (job.language(profile), job.preprocess(name, Some(profile), loader)?);
            job.declare_direct3d9(loader);
            let (context, mut cursor, mut question) = (&mut job.context, Loc::NONE, Vec::new());
            if let Depth::Complete { is_file, offset, expression } = depth {
                let file = context.sources.files().find(|&file| is_file(context.sources.name(file)));
                cursor = file.map_or(Loc::NONE, |file| context.sources.start(file).plus(*offset));
                question = preprocessor.run_text("<question>", format!("int _ = {expression};"), loader, context);
            }
            let front = Front { checked: sema::Checked::for_editor(cursor), ..Front::new(language.dialect) };
            let (Front { mut parser, mut ast, checked }, decls) = front.read(&job.tokens, &language, context, || {});
            let question = (!question.is_empty()).then(|| parser.parse(&question, &mut ast, context));
            let question = question.and_then(|decls| match ast.decls[*decls.first()?].kind {
                DeclKind::Variables { declarators, .. } => ast.declarators[declarators].first()?.init,
                _ => None,
            });
            // A missing header leaves no tokens, and so no entry point to miss.
            if job.tokens.len() > 1 || !context.diagnostics.has_errors() {
                (analysis.program, analysis.survey) = checked.survey(question, &ast, &language, context);
            }
            analysis.preprocessor = Some(preprocessor);
            match depth {
                // Code needs the samplers' shapes, and the survey belongs to the program without them.
                Depth::Write if language.dialect.direct3d9 && !context.diagnostics.has_errors() => {
                    let warnings = context.diagnostics.clone();
                    let checked = sema::Checked::default().extend(&ast, &decls, &language, context);
                    let checked = checked.finish(&ast, &language, context);
                    context.diagnostics = warnings;
                    let checked = checked.shape_samplers(&ast, &decls, &language, context);
                    job.generate(&ast, &checked.program, &language, loader, &mut |_, _| false)
                }
                Depth::Write => job.generate(&ast, &analysis.program, &language, loader, &mut |_, _| false),
                _ => Ok(()),
            }
        });
        let found = std::mem::take(&mut job.context.diagnostics).into_vec();
        let diagnostics = options.warnings.apply(found, &job.warning_pragmas, &job.context.sources);
        Analysis { context: job.context, diagnostics, ..analysis }
    }
}
