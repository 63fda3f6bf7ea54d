//! `IDxcCompiler3`, and the older `IDxcCompiler` and `IDxcCompiler2`.

use std::collections::HashMap;
use std::ffi::c_void;
use std::io::ErrorKind;
use std::path::{MAIN_SEPARATOR_STR, Path};
use std::sync::LazyLock;

use driver::make_rule;
use hlslc::{CommandLine, Output, Request};

use crate::arguments::{self, Define};
use crate::blob::{self, Blob, Buffer};
use crate::com::{Class, Com, Guid, Lent, Out, Result, Several, Status, Table, This, guarded, guid, task_memory};
use crate::result::{Outcome, kind};
use crate::text::{self, Unit, Wide};
use crate::validator::{VERSION_INFO, VERSION_INFO_3, commit, flags, version, version_text};

/// Engines make an object for each shader, so the lexed headers are shared by all of them.
pub static SHARED: LazyLock<hlslc::Compiler> = LazyLock::new(hlslc::Compiler::new);

pub struct Compiler;

impl Class for Compiler {
    const FACES: &[(&[Guid], Table)] = &[
        (&[guid(0x228b4687_5a6a_4730_900c_9702b2203f54)], table![compile, disassemble]),
        (
            &[guid(0x8c210bf3_011f_4422_8d70_6f9acb8db617), guid(0xa005a9d9_b8bb_4594_b5c9_0e633bec4d37)],
            table![old_compile, old_preprocess, old_disassemble, old_compile_with_debug],
        ),
        (&VERSION_INFO, table![version, flags, commit]),
        (&[VERSION_INFO_3], table![version_text]),
    ];
}

extern "system" fn compile(
    _: This<Compiler>,
    source: Option<&Buffer>,
    arguments: Several<Wide>,
    count: u32,
    includes: Lent,
    interface: &Guid,
    out: Out<Option<Com>>,
) -> Status {
    out.give(guarded(|| {
        let source = source.ok_or(Status::INVALID_ARGUMENT)?;
        let source = text::to_utf8(source.bytes(), source.code_page);
        Com::new(run(&source, None, arguments::words(arguments, count), false, includes.as_deref())).query(interface)
    }))
}

extern "system" fn disassemble(
    _: This<Compiler>,
    code: Option<&Buffer>,
    interface: &Guid,
    out: Out<Option<Com>>,
) -> Status {
    out.give(guarded(|| {
        let outcome = match listing(code.ok_or(Status::INVALID_ARGUMENT)?.bytes()) {
            Ok(text) => Outcome::new(Status::OK, kind::DISASSEMBLY, "").with(Blob::utf8(text)),
            Err(why) => Outcome::new(Status::BAD_CONTAINER, kind::DISASSEMBLY, &format!("error: {why}\n")),
        };
        Com::new(outcome).query(interface)
    }))
}

extern "system" fn old_compile(
    this: This<Compiler>,
    source: Lent,
    name: Wide,
    entry: Wide,
    profile: Wide,
    arguments: Several<Wide>,
    count: u32,
    defines: Several<Define>,
    define_count: u32,
    includes: Lent,
    out: Out<Option<Com>>,
) -> Status {
    let (pdb_name, pdb) = (Out::NOWHERE, Out::NOWHERE);
    old_compile_with_debug(
        this,
        source,
        name,
        entry,
        profile,
        arguments,
        count,
        defines,
        define_count,
        includes,
        out,
        pdb_name,
        pdb,
    )
}

extern "system" fn old_compile_with_debug(
    _: This<Compiler>,
    source: Lent,
    name: Wide,
    entry: Wide,
    profile: Wide,
    arguments: Several<Wide>,
    count: u32,
    defines: Several<Define>,
    define_count: u32,
    includes: Lent,
    out: Out<Option<Com>>,
    pdb_name: Out<*mut c_void>,
    pdb: Out<Option<Com>>,
) -> Status {
    let words = [
        arguments::words(arguments, count),
        arguments::defines(defines, define_count),
        arguments::entry_and_profile(entry, profile),
    ];
    let outcome = run_on_blob(&source, name, words.concat(), pdb.is_nowhere(), &includes);
    let output = outcome.as_ref().ok().and_then(|outcome| outcome.find(kind::PDB));
    let name = output.and_then(|output| output.2.as_deref());
    pdb_name.set(name.map_or(std::ptr::null_mut(), |name| task_memory(&text::wide_bytes(name))));
    pdb.set(output.map(|output| output.1.clone()));
    out.give(outcome.map(Com::new))
}

extern "system" fn old_preprocess(
    _: This<Compiler>,
    source: Lent,
    name: Wide,
    arguments: Several<Wide>,
    count: u32,
    defines: Several<Define>,
    define_count: u32,
    includes: Lent,
    out: Out<Option<Com>>,
) -> Status {
    let words = [arguments::words(arguments, count), arguments::defines(defines, define_count), vec!["-P".into()]];
    out.give(run_on_blob(&source, name, words.concat(), false, &includes).map(Com::new))
}

extern "system" fn old_disassemble(_: This<Compiler>, code: Lent, out: Out<Option<Com>>) -> Status {
    out.give(guarded(|| {
        listing(blob::bytes_of(blob::required(&code)?)).map(Blob::utf8).map_err(|_| Status::BAD_CONTAINER)
    }))
}

fn listing(code: &[u8]) -> std::result::Result<String, String> {
    if code.starts_with(&spirv::MAGIC_NUMBER.to_le_bytes()) {
        let words: Vec<u32> = code.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        return spirv_writer::disassemble(&words).map_err(|why| why.to_string());
    }
    dxil::listing(dxil::container::pdb::read(code).as_deref().unwrap_or(code)).map_err(|it| it.message.to_string())
}

fn run_on_blob(source: &Lent, name: Wide, words: Vec<String>, keeps_debug: bool, includes: &Lent) -> Result<Outcome> {
    let name = name.text().filter(|name| !name.is_empty());
    guarded(|| Ok(run(&blob::text_of(blob::required(source)?), name, words, keeps_debug, includes.as_deref())))
}

/// `keeps_debug` is for a caller that cannot be given a PDB, whose debug information would otherwise be lost.
fn run(source: &[u8], name: Option<String>, words: Vec<String>, keeps_debug: bool, includes: Option<&Com>) -> Outcome {
    let mut line = match CommandLine::parse(&words) {
        Ok(line) => line,
        Err(problem) => return Outcome::new(Status::INVALID_ARGUMENT, kind::OBJECT, &problem.to_string()),
    };
    match line.request {
        Request::Compile => line.set_called_as_library(),
        Request::Help => return Outcome::new(Status::OK, kind::TEXT, "").with(Blob::utf8(CommandLine::help())),
        _ => return Outcome::new(Status::OK, kind::TEXT, "").with(Blob::utf8(crate::validator::VERSION_TEXT)),
    }
    if keeps_debug {
        line.embed_debug_unless_stripped();
    }
    let name = name.or(line.input.take()).unwrap_or_else(|| "hlsl.hlsl".into());
    let binaries = [&line.options.direct3d.private_file, &line.options.direct3d.version_file].map(Option::as_deref);
    // Some handlers answer a second request for a file with a blank.
    let mut loaded = HashMap::<String, Option<Com>>::new();
    let mut read = |path: &str| match path == name {
        true => Ok(source.to_vec()),
        false => {
            let file = loaded.entry(handler_path(path)).or_insert_with_key(|path| load(includes?, path));
            let contents =
                |file| if binaries.contains(&Some(path)) { blob::bytes_of(file).to_vec() } else { blob::text_of(file) };
            file.as_ref().map(contents).ok_or(ErrorKind::NotFound.into())
        }
    };
    let output = SHARED.compile(&name, &line.options, &mut read);
    let opened = output.dependencies.iter().skip(1).map(|path| format!("Opening file [{}]\n", handler_path(path)));
    let remarks = line.print_includes.then(|| Blob::utf8(opened.collect::<String>()));
    let mut outcome = outcome(output, &name, line);
    remarks.into_iter().for_each(|remarks| outcome.add(kind::REMARKS, remarks, None));
    outcome
}

/// As DXC spells a path for a handler.
pub fn handler_path(path: &str) -> String {
    let path = path.replace(['/', '\\'], MAIN_SEPARATOR_STR);
    let is_anchored = Path::new(&path).has_root() || Path::new(&path).starts_with(".");
    if is_anchored { path } else { format!(".{MAIN_SEPARATOR_STR}{path}") }
}

fn load(handler: &Com, path: &str) -> Option<Com> {
    let (path, mut file) = (text::wide(path), None);
    let mut status = Status::FAIL;
    // SAFETY: IDxcIncludeHandler::LoadSource.
    let mut ask = || unsafe {
        status = call!(handler, 3, (path.as_ptr() => *const Unit, &mut file => &mut Option<Com>) -> Status)
    };
    #[cfg(windows)]
    crate::windows::catch_exceptions(&mut ask);
    #[cfg(not(windows))]
    ask();
    if status.failed() {
        std::mem::forget(file);
        return None;
    }
    file
}

pub fn outcome(output: Output, input: &str, line: CommandLine) -> Outcome {
    let messages: String =
        line.warnings.iter().chain(&output.diagnostics).map(|it| it.render(line.diagnostic_format)).collect();
    if !output.succeeded() {
        // DXC gives an empty object, so some callers take its size without looking at the status.
        return Outcome::new(Status::FAIL, kind::OBJECT, &messages).with(Blob::of(Vec::new(), 0));
    }
    if line.print_dependencies {
        let rule = make_rule(line.code_file.as_deref().unwrap_or(input), &output.dependencies);
        return Outcome::new(Status::OK, kind::TEXT, &messages).with(Blob::utf8(rule));
    }
    if let (Some(text), None) = (&output.text, &output.code) {
        let mut outcome = Outcome::new(Status::OK, kind::HLSL, &messages);
        outcome.add(kind::HLSL, Blob::utf8(text.as_str()), line.text_file);
        return outcome;
    }
    let mut outcome = Outcome::new(Status::OK, kind::OBJECT, &messages);
    let (pdb_name, pdb) = output.pdb.unzip();
    let outputs = [
        (kind::OBJECT, output.code, line.code_file),
        (kind::PDB, pdb, pdb_name),
        (kind::SHADER_HASH, output.shader_hash, line.hash_file),
        (kind::REFLECTION, output.reflection_part, line.reflection_part_file),
        (kind::ROOT_SIGNATURE, output.root_signature, line.root_signature_file),
    ];
    for (kind, bytes, name) in outputs {
        bytes.into_iter().for_each(|bytes| outcome.add(kind, Blob::of(bytes, 0), name.clone()));
    }
    outcome
}
