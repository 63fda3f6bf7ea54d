//! `-recompile`: a compile whose sources and flags come from debug information.

use std::io;

use base::{Result, Span, bail, error};
use dxil::container::{self, Container};
use dxil::sources::Sources;
use options::CommandLine;

use crate::{Bytes, Compiler, Diagnostic, Options, Output, compile_unless, tidy};

pub fn run(
    compiler: &Compiler,
    name: &str,
    asked: &Options,
    read: &mut dyn FnMut(&str) -> io::Result<Bytes>,
) -> Output {
    let file = read(name).map_err(|why| error!(File, Span::NONE, "cannot read '{name}': {why}"));
    let output = file.and_then(|file| {
        let sources = sources_in(name, &file)?;
        // Nothing comes from disk, so that a file from elsewhere cannot name one to be put in the output.
        let same = |path: &str| tidy(&path.replace('\\', "/"));
        let files: base::HashMap<_, _> = sources.files.iter().map(|(name, text)| (same(name), text)).collect();
        let mut read =
            |path: &str| Ok(files.get(&same(path)).ok_or(io::ErrorKind::NotFound)?.as_bytes().to_vec().into());
        Ok(compile_unless(compiler, &sources.main_file, &options_of(&sources, asked)?, &mut read, &mut |_, _| false))
    });
    let failure = |it: Box<base::Diagnostic>| Output {
        diagnostics: vec![Diagnostic::unplaced(it.code, it.message)],
        ..Output::default()
    };
    Output { dependencies: vec![name.to_owned()], ..output.unwrap_or_else(failure) }
}

fn sources_in(name: &str, file: &[u8]) -> Result<Sources> {
    if !crate::libraries::CAN_LINK {
        bail!(NotImplemented, Span::NONE, "-recompile is not implemented in this build of hlslc");
    }
    let sources = Sources::read(&Container::read(container::pdb::read(file).as_deref().unwrap_or(file))?)?;
    if sources.files.is_empty() {
        bail!(
            Container,
            Span::NONE,
            "'{name}' holds no source; -recompile takes a PDB, or a container with debug information"
        );
    }
    Ok(sources)
}

fn options_of(sources: &Sources, asked: &Options) -> Result<Options> {
    let line = CommandLine::parse_with(&sources.arguments, &mut |_| Err(io::ErrorKind::NotFound.into()));
    let mut options =
        line.map_err(|why| error!(CommandLine, Span::NONE, "in the stored flags: {}", why.message))?.options;
    // An interface may have set these without a flag.
    if !sources.profile.is_empty() {
        let pair = |it: &String| it.split_once('=').map_or((it.clone(), "1".into()), |it| (it.0.into(), it.1.into()));
        options.defines = sources.defines.iter().map(pair).collect();
        options.entry = options.entry.or((!sources.entry.is_empty()).then(|| sources.entry.clone()));
        options.profile.clone_from(&sources.profile);
    }
    (options.goal, options.listing, options.reflection) = (asked.goal, asked.listing, asked.reflection);
    options.direct3d.recompiles = false;
    Ok(options)
}
