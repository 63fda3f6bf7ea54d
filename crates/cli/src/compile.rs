//! One compile, and the files that its command line asks for.

use std::borrow::Cow;

use driver::make_rule;
use hlslc::{CommandLine, Compiler, Output, Request};

use crate::files::{Inputs, Product};
use crate::output::{print, report};
use crate::{Result, failure, formats};

pub fn run(line: CommandLine, help: fn() -> String) -> Result<bool> {
    let line = &line.with_native_paths();
    match (line.request, &line.input) {
        (Request::Help, _) => print(help())?,
        (Request::Version, _) => print(concat!("hlslc ", env!("CARGO_PKG_VERSION"), "\n"))?,
        (_, Some(input)) => return compile(input, line),
        (_, None) => return Err(failure("no input file; --help shows the usage")),
    }
    Ok(true)
}

fn compile(input: &str, line: &CommandLine) -> Result<bool> {
    let mut inputs = Inputs::new(line);
    // The program is about to end, so freeing its tables would be wasted time.
    let compiler = std::mem::ManuallyDrop::new(Compiler::new());
    let output = compiler.compile(input, &line.options, &mut |path| inputs.read(path));
    let (diagnostics, mut all) = ([&line.warnings[..], &output.diagnostics].concat(), Vec::new());
    match &line.diagnostics_file {
        Some(path) => all.push(text(path, diagnostics.iter().map(|it| it.render(line.diagnostic_format)).collect())),
        None => report(&diagnostics, line),
    }
    if line.print_timings {
        crate::host::host().print_error(&formats::timings(&output.timings));
    }
    all.extend(products(input, line, &output)?);
    inputs.save_all(&all, line)?;
    Ok(output.succeeded())
}

pub fn text(path: &str, text: String) -> Product<'static> {
    (path.into(), text.into_bytes().into())
}

/// Each file that a command line asks for, but for its diagnostics.
pub fn products<'a>(input: &str, line: &CommandLine, output: &'a Output) -> Result<Vec<Product<'a>>> {
    let bytes = |path: &str, bytes: &'a [u8]| (path.to_owned(), Cow::Borrowed(bytes));
    let text_file = line.text_file.as_deref().unwrap_or("-");
    let mut all: Vec<_> = output.text.iter().map(|text| bytes(text_file, text.as_bytes())).collect();
    if !output.succeeded() {
        return Ok(all);
    }
    let variable = || {
        line.header_variable.clone().unwrap_or_else(|| format!("g_{}", line.options.entry.as_deref().unwrap_or("main")))
    };
    if let (Some(code), Some(path)) = (&output.code, &line.code_file) {
        let words = formats::words(line.code_format, &variable(), code);
        all.push(words.map_or_else(|| bytes(path, code), |words| text(path, words)));
    }
    if let Some(path) = &line.root_signature_file {
        let missing = || failure(format!("there is no root signature to write to '{path}'"));
        all.push(bytes(path, output.root_signature.as_ref().ok_or_else(missing)?));
    }
    for (path, part) in [(&line.reflection_part_file, &output.reflection_part), (&line.hash_file, &output.shader_hash)]
    {
        if let Some(path) = path {
            let missing = || failure(format!("only DXIL has what belongs in '{path}'"));
            all.push(bytes(path, part.as_ref().ok_or_else(missing)?));
        }
    }
    if let (Some(path), Some((name, pdb))) = (&line.pdb_file, &output.pdb) {
        all.push(bytes(&if path == name { name.clone() } else { format!("{path}{name}") }, pdb));
    }
    if let (Some(code), Some(path)) = (&output.code, &line.header_file) {
        let listing = (line.options.target == hlslc::Target::Dxbc).then(|| driver::dxbc_listing(code).ok()).flatten();
        all.push(text(
            path,
            listing
                .map_or_else(|| formats::c_array(&variable(), code), |it| formats::fxc_array(&variable(), code, &it)),
        ));
    }
    if let (Some(reflection), Some(path)) = (&output.reflection, &line.reflection_file) {
        all.push(text(path, reflection.to_json()));
    }
    all.extend(
        output
            .reflection
            .iter()
            .filter(|_| line.prints_reflection)
            .map(|it| text("-", crate::glslang_reflection::text(it))),
    );
    let target = [&line.dependency_target, &line.code_file, &line.header_file].into_iter().find_map(|it| it.as_deref());
    for path in line.dependency_file.as_deref().into_iter().chain(line.print_dependencies.then_some("-")) {
        all.push(text(path, make_rule(target.unwrap_or(input), &output.dependencies)));
    }
    all.extend(line.trace_file.iter().map(|path| text(path, formats::trace(&output.timings))));
    if line.print_includes {
        let opened = output.dependencies.iter().skip(1).map(|path| format!("; Opening file [{path}]\n"));
        all.push(text("-", opened.collect()));
    }
    Ok(all)
}
