//! The other ways into a compile: for a build's cache, for depfiles and for the interpreter.

use std::io;

use base::Context;

use crate::files::Loader;
use crate::{Bytes, Compiler, Diagnostic, Goal, Hash, Job, Options, Output, Read};

/// Takes a fingerprint, and says whether the caller has the output that goes with it.
pub type IsKnown<'a> = &'a mut dyn FnMut(crate::Query, &str) -> bool;

/// A compiler that takes fingerprints.
pub fn hashing_compiler(hash: Hash) -> Compiler {
    Compiler { hash: Some(hash), ..Compiler::default() }
}

/// Like [`Compiler::compile`], but with no code if `is_known` says so.
pub fn compile_unless(
    compiler: &Compiler,
    name: &str,
    options: &Options,
    read: &mut dyn FnMut(&str) -> io::Result<Bytes>,
    is_known: IsKnown,
) -> Output {
    if options.direct3d.recompiles {
        return crate::recompile::run(compiler, name, options, read);
    }
    Job::new(options).guarded(|job| job.run(name, &mut Loader::new(compiler, read), is_known)).finish(compiler)
}

/// Like [`Compiler::compile`], but `locate` may say which path an `#include` names.
pub fn compile_with_handler(
    compiler: &Compiler,
    name: &str,
    options: &Options,
    read: &mut dyn FnMut(&str) -> io::Result<Bytes>,
    locate: &mut dyn FnMut(syntax::Inclusion) -> Option<String>,
) -> Output {
    let mut loader = Loader { locate: Some(locate), ..Loader::new(compiler, read) };
    Job::new(options).guarded(|job| job.run(name, &mut loader, &mut |_, _| false)).finish(compiler)
}

/// The files that a compile reads.
pub fn dependencies(compiler: &Compiler, name: &str, options: &Options, read: Read) -> Vec<String> {
    compiler.compile(name, &options.with_goal(Goal::Dependencies), read).dependencies
}

/// A rule that Make and Ninja both read.
pub fn make_rule(product: &str, sources: &[String]) -> String {
    let escape = |path: &str| path.replace('$', "$$").replace(' ', "\\ ").replace('#', "\\#").replace('\n', "\\n");
    format!("{}: {}\n", escape(product), sources.iter().map(|path| escape(path)).collect::<Vec<_>>().join(" \\\n "))
}

/// A shader as the interpreter runs it.
pub struct Lowered {
    /// `None` after an error.
    pub module: Option<ir::Module>,
    pub diagnostics: Vec<Diagnostic>,
    context: Context,
}

impl Lowered {
    /// With `tests`, the entry points are the functions marked `[test]`.
    pub fn new(compiler: &Compiler, name: &str, options: &Options, tests: bool, read: Read) -> Lowered {
        let mut options = options.with_goal(Goal::Module);
        options.runs_tests = tests;
        let read = &mut |path: &str| read(path).map(Bytes::new);
        let mut job =
            Job::new(&options).guarded(|job| job.run(name, &mut Loader::new(compiler, read), &mut |_, _| false));
        let (module, context) = (job.module.take(), job.context.clone());
        let output = job.finish(compiler);
        Lowered { module: module.filter(|_| output.succeeded()), diagnostics: output.diagnostics, context }
    }

    /// As `file:line`.
    pub fn line_of(&self, span: base::Span) -> String {
        let sources = &self.context.sources;
        sources.position(sources.outermost(span).start).map(|it| format!("{}:{}", it.name, it.line)).unwrap_or_default()
    }

    pub fn resolve(&self, diagnostic: &base::Diagnostic) -> Diagnostic {
        Diagnostic::resolve(diagnostic, &self.context.sources, &self.context.names)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_stay_text_in_a_rule() {
        assert_eq!(make_rule("a b.spv", &["#$.hlsl".into(), "c".into()]), "a\\ b.spv: \\#$$.hlsl \\\n c\n");
    }
}
