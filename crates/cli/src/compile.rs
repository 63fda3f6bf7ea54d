//! One compile, and the files that its command line asks for.

use std::io::{self, Read, Write};

use hlslc::internal::make_rule;
use hlslc::{CommandLine, Compiler, Output, Request};

use crate::output::{print, report, save};
use crate::{Result, failure, formats, manual};

pub fn run(line: &CommandLine) -> Result<bool> {
    match (line.request, &line.input) {
        (Request::Help, _) => print(manual::help())?,
        (Request::Version, _) => print(concat!("hlslc ", env!("CARGO_PKG_VERSION"), "\n"))?,
        (_, Some(input)) => return compile(input, line),
        (_, None) => return Err(failure("no input file; --help shows the usage")),
    }
    Ok(true)
}

fn compile(input: &str, line: &CommandLine) -> Result<bool> {
    let mut read = |path: &str| match path {
        "-" => io::stdin().lock().bytes().collect(),
        _ => std::fs::read(path),
    };
    // The program is about to end, so freeing its tables would be wasted time.
    let output = std::mem::ManuallyDrop::new(Compiler::new()).compile(input, &line.options, &mut read);
    match &line.diagnostics_file {
        Some(path) => {
            save(path, output.diagnostics.iter().map(|it| it.render(line.diagnostic_format)).collect::<String>())?
        }
        None => report(&output.diagnostics, line),
    }
    if line.print_timings {
        _ = io::stderr().write_all(formats::timings(&output.timings).as_bytes());
    }
    if let Some(text) = &output.text {
        save(line.text_file.as_deref().unwrap_or("-"), text)?;
    }
    if output.succeeded() {
        save_results(input, line, &output, &mut |path, bytes| save(path, bytes))?;
    }
    Ok(output.succeeded())
}

/// Hands each file that a command line asks for to `save`.
pub fn save_results(
    input: &str,
    line: &CommandLine,
    output: &Output,
    save: &mut dyn FnMut(&str, &[u8]) -> Result<()>,
) -> Result<()> {
    let variable = || {
        line.header_variable.clone().unwrap_or_else(|| format!("g_{}", line.options.entry.as_deref().unwrap_or("main")))
    };
    if let (Some(code), Some(path)) = (&output.code, &line.code_file) {
        match formats::words(line.code_format, &variable(), code) {
            Some(text) => save(path, text.as_bytes())?,
            None => save(path, code)?,
        }
    }
    if let Some(path) = &line.root_signature_file {
        let missing = || failure(format!("there is no root signature to write to '{path}'"));
        save(path, output.root_signature.as_ref().ok_or_else(missing)?)?;
    }
    for (path, bytes) in [(&line.reflection_part_file, &output.reflection_part), (&line.hash_file, &output.shader_hash)]
    {
        if let Some(path) = path {
            save(path, bytes.as_ref().ok_or_else(|| failure(format!("only DXIL has what belongs in '{path}'")))?)?;
        }
    }
    if let (Some(path), Some((name, pdb))) = (&line.pdb_file, &output.pdb) {
        save(&if path == name { name.clone() } else { format!("{path}{name}") }, pdb)?;
    }
    if let (Some(code), Some(path)) = (&output.code, &line.header_file) {
        save(path, formats::c_array(&variable(), code).as_bytes())?;
    }
    if let (Some(reflection), Some(path)) = (&output.reflection, &line.reflection_file) {
        save(path, reflection.to_json().as_bytes())?;
    }
    let product =
        [&line.dependency_target, &line.code_file, &line.header_file].into_iter().find_map(|it| it.as_deref());
    for path in line.dependency_file.as_deref().into_iter().chain(line.print_dependencies.then_some("-")) {
        save(path, make_rule(product.unwrap_or(input), &output.dependencies).as_bytes())?;
    }
    if line.print_includes {
        print(output.dependencies.iter().skip(1).map(|path| format!("; Opening file [{path}]\n")).collect::<String>())?;
    }
    Ok(())
}
