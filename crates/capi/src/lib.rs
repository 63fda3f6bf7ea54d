//! The C interface. `include/hlslc.h` is generated from this file.

#![expect(non_camel_case_types, reason = "these are C's names")]

use std::ffi::{CStr, CString, c_char, c_void};
use std::{io, ptr, slice};

use hlslc::reflection::{Reflection, decode_printf};
use hlslc::{CommandLine, Compiler, DiagnosticFormat, Output, Pipeline};

/// Keeps what compiles can share. Any number of threads may use one at once.
pub struct hlslc_compiler(Compiler);

/// What one compile gave.
pub struct hlslc_result {
    succeeded: bool,
    /// Each with a NUL after it.
    parts: [Option<Vec<u8>>; 10],
}

/// A list of strings in UTF-8.
#[repr(C)]
pub struct hlslc_strings {
    pub items: *const *const c_char,
    pub count: usize,
}

/// A DXIL library that hlslc compiled. Its name, in UTF-8, is for messages.
#[repr(C)]
pub struct hlslc_library {
    pub name: *const c_char,
    pub bytes: *const c_void,
    pub size: usize,
}

/// The compiled shader.
pub const HLSLC_CODE: u32 = 0;
/// The listing (-Fc) or the preprocessed source (-P).
pub const HLSLC_TEXT: u32 = 1;
/// Errors and warnings, in the format that -fdiagnostics-format names.
pub const HLSLC_DIAGNOSTICS: u32 = 2;
/// The same, as one JSON object on each line.
pub const HLSLC_DIAGNOSTICS_JSON: u32 = 3;
/// The shader's interface, as JSON.
pub const HLSLC_REFLECTION_JSON: u32 = 4;
/// The files that were read, one on each line.
pub const HLSLC_DEPENDENCIES: u32 = 5;
/// A DXIL shader's root signature, in a container of its own.
pub const HLSLC_ROOT_SIGNATURE: u32 = 6;
/// For a stage of a pipeline, the bindings of the whole, as JSON.
pub const HLSLC_LAYOUT_JSON: u32 = 7;
/// A DXIL shader's PDB, with -Zi or -Zs, and the name under which debuggers look for it.
pub const HLSLC_PDB: u32 = 8;
pub const HLSLC_PDB_NAME: u32 = 9;

/// Gives the bytes of a file and stores their count, or gives NULL if there is no such file. The bytes are copied
/// before the next call.
pub type hlslc_reader =
    Option<unsafe extern "C" fn(user: *mut c_void, path: *const c_char, size: *mut usize) -> *const c_void>;

/// Such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[unsafe(no_mangle)]
pub extern "C" fn hlslc_compiler_new() -> Box<hlslc_compiler> {
    Box::new(hlslc_compiler(Compiler::new()))
}

/// NULL is allowed. Results outlive their compiler.
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_compiler_free(_compiler: Option<Box<hlslc_compiler>>) {
    // The library may be unloaded next, and its spare stacks would stay mapped.
    driver::reserve_stacks(0);
}

/// Compiles with the program's flags and input name, in UTF-8. Nothing is written to disk. Without a reader, files
/// come from disk. The result is never NULL.
///
/// # Safety
/// `arguments` points to `count` strings, and what the reader gives is as long as it says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlslc_compile(
    compiler: &hlslc_compiler,
    arguments: *const *const c_char,
    count: usize,
    reader: hlslc_reader,
    user: *mut c_void,
) -> Box<hlslc_result> {
    // SAFETY: the caller vouches for the array and for the reader.
    let (line, read) =
        unsafe { (command_line(&hlslc_strings { items: arguments, count }), &mut reading(reader, user)) };
    line.map_or_else(hlslc_result::failure, |line| {
        let output = compiler.0.compile(&line.input.unwrap_or_default(), &line.options.with_reflection(true), read);
        hlslc_result::new(output, line.diagnostic_format, None)
    })
}

/// Links libraries in memory, as -link does files. The flags give the profile and the entry point. The result is never
/// NULL.
///
/// # Safety
/// The arrays and each library's bytes are as long as the counts say.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlslc_link(
    compiler: &hlslc_compiler,
    arguments: hlslc_strings,
    libraries: *const hlslc_library,
    library_count: usize,
) -> Box<hlslc_result> {
    // SAFETY: the caller vouches for the arrays and for what they point to.
    let (line, libraries) = unsafe {
        let library = |it: &hlslc_library| (CStr::from_ptr(it.name).to_string_lossy(), bytes(it.bytes, it.size));
        (command_line(&arguments), Vec::from_iter((0..library_count).map(|at| library(&*libraries.add(at)))))
    };
    line.map_or_else(hlslc_result::failure, |line| {
        let libraries = Vec::from_iter(libraries.iter().map(|(name, bytes)| (&**name, *bytes)));
        hlslc_result::new(
            compiler.0.link(&libraries, &line.options.with_reflection(true)),
            line.diagnostic_format,
            None,
        )
    })
}

/// Compiles stages that run together, each given as for hlslc_compile. Each permutation lists macros for all the stages,
/// as "NAME" or "NAME=text"; with none, there is one without macros. `results` gets one for each stage of each
/// permutation in turn, to be freed one by one. Says whether all succeeded.
///
/// # Safety
/// The arrays are as long as the counts say, and the reader is as for hlslc_compile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlslc_compile_pipeline(
    compiler: &hlslc_compiler,
    stages: *const hlslc_strings,
    stage_count: usize,
    permutations: *const hlslc_strings,
    permutation_count: usize,
    reader: hlslc_reader,
    user: *mut c_void,
    results: *mut *mut hlslc_result,
) -> bool {
    // SAFETY: the caller vouches for the arrays and for the reader.
    let (lines, permutations, read) = unsafe {
        let lines: Result<Vec<_>, _> = (0..stage_count).map(|at| command_line(&*stages.add(at))).collect();
        (
            lines,
            Vec::from_iter((0..permutation_count).map(|at| strings(&*permutations.add(at)))),
            &mut reading(reader, user),
        )
    };
    let all: Vec<Box<hlslc_result>> = match lines {
        Ok(lines) => {
            let stage = |it: Pipeline, line: &CommandLine| {
                it.with_stage(line.input.as_deref().unwrap_or(""), line.options.clone())
            };
            let permutation = |it: Pipeline, defines: &Vec<String>| {
                it.with_permutation(&Vec::from_iter(defines.iter().map(|it| it.split_once('=').unwrap_or((it, "1")))))
            };
            let pipeline = permutations.iter().fold(lines.iter().fold(Pipeline::new(), stage), permutation);
            let output = compiler.0.compile_pipeline(&pipeline, read);
            let layout = output.layout.map(|it| it.to_json());
            let outputs = output.permutations.into_iter().flat_map(|stages| stages.into_iter().zip(&lines));
            let finish = |mut result: Box<hlslc_result>| {
                result.succeeded = layout.is_some();
                result
            };
            outputs.map(|(it, line)| finish(hlslc_result::new(it, line.diagnostic_format, layout.clone()))).collect()
        }
        Err(problem) => {
            (0..stage_count * permutation_count.max(1)).map(|_| hlslc_result::failure(problem.clone())).collect()
        }
    };
    let succeeded = all.iter().all(|result| result.succeeded);
    // SAFETY: the caller vouches for the room.
    all.into_iter().enumerate().for_each(|(at, result)| unsafe { results.add(at).write(Box::into_raw(result)) });
    succeeded
}

/// Reads a buffer that shaders compiled with -printf have written. Each shader is the text of its HLSLC_REFLECTION_JSON.
/// The lines are the result's HLSLC_TEXT.
///
/// # Safety
/// The strings and the buffer are as long as the counts say.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlslc_decode_printf(
    shaders: hlslc_strings,
    buffer: *const c_void,
    size: usize,
) -> Box<hlslc_result> {
    // SAFETY: the caller vouches for both.
    let (shaders, bytes) = unsafe { (strings(&shaders), bytes(buffer, size)) };
    let shaders: Result<Vec<_>, _> = shaders.iter().map(|json| Reflection::from_json(json.as_bytes())).collect();
    shaders.map_or_else(hlslc_result::failure, |shaders| {
        let mut output = Output::default();
        output.text = Some(decode_printf(&Vec::from_iter(&shaders), bytes));
        hlslc_result::new(output, DiagnosticFormat::Human, None)
    })
}

unsafe fn bytes<'a>(first: *const c_void, size: usize) -> &'a [u8] {
    // SAFETY: the caller vouches for that many.
    if size == 0 { &[] } else { unsafe { slice::from_raw_parts(first.cast(), size) } }
}

unsafe fn strings(list: &hlslc_strings) -> Vec<String> {
    // SAFETY: the caller vouches for the array and its strings.
    (0..list.count).map(|at| unsafe { CStr::from_ptr(*list.items.add(at)) }.to_string_lossy().into_owned()).collect()
}

unsafe fn command_line(arguments: &hlslc_strings) -> Result<CommandLine, Box<hlslc::Diagnostic>> {
    // An output's name keeps the command line from asking for a listing.
    // SAFETY: as for `strings`.
    Ok(CommandLine::parse(["-Fo-".into()].into_iter().chain(unsafe { strings(arguments) }))?)
}

unsafe fn reading(reader: hlslc_reader, user: *mut c_void) -> impl FnMut(&str) -> io::Result<Vec<u8>> {
    move |path| {
        let Some(reader) = reader else { return std::fs::read(path) };
        let (path, mut size) = (CString::new(path)?, 0);
        // SAFETY: the caller vouches for the reader and for its answer.
        let bytes = unsafe {
            ptr::NonNull::new(reader(user, path.as_ptr(), &mut size).cast_mut())
                .map(|it| slice::from_raw_parts(it.as_ptr().cast::<u8>(), size))
        };
        bytes.map(<[u8]>::to_vec).ok_or(io::ErrorKind::NotFound.into())
    }
}

impl hlslc_result {
    fn new(output: Output, format: DiagnosticFormat, layout: Option<String>) -> Box<Self> {
        let rendered = |format| Some(output.diagnostics.iter().map(|it| it.render(format)).collect::<String>().into());
        let (succeeded, plain, json) = (output.succeeded(), rendered(format), rendered(DiagnosticFormat::Json));
        let files = Some(output.dependencies.iter().flat_map(|path| [path, "\n"]).collect::<String>().into());
        let (text, reflection) = (output.text.map(Vec::from), output.reflection.map(|it| it.to_json().into()));
        let ((pdb_name, pdb), layout) = (output.pdb.map(|it| (it.0.into(), it.1)).unzip(), layout.map(Vec::from));
        let mut parts =
            [output.code, text, plain, json, reflection, files, output.root_signature, layout, pdb, pdb_name];
        parts.iter_mut().flatten().for_each(|part: &mut Vec<u8>| part.push(0));
        Box::new(hlslc_result { succeeded, parts })
    }

    fn failure(problem: Box<hlslc::Diagnostic>) -> Box<Self> {
        let mut output = Output::default();
        output.diagnostics.push(*problem);
        Self::new(output, DiagnosticFormat::Human, None)
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn hlslc_result_succeeded(result: &hlslc_result) -> bool {
    result.succeeded
}

/// One of the HLSLC_ parts, or NULL if the result lacks it. It lives as long as the result, and a NUL that `size`
/// does not count follows it. `size` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_result_part(result: &hlslc_result, part: u32, size: Option<&mut usize>) -> *const c_char {
    let bytes = result.parts.get(part as usize).and_then(Option::as_ref);
    if let Some(size) = size {
        *size = bytes.map_or(0, |it| it.len() - 1);
    }
    bytes.map_or(ptr::null(), |it| it.as_ptr().cast())
}

/// NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_result_free(_result: Option<Box<hlslc_result>>) {}

#[cfg(test)]
mod tests {
    /// `UPDATE=1 cargo test` rewrites the file.
    #[test]
    fn the_header_declares_these_functions() {
        let (folder, mut header) = (env!("CARGO_MANIFEST_DIR"), Vec::new());
        let config = cbindgen::Config::from_root_or_default(folder);
        cbindgen::Builder::new()
            .with_config(config)
            .with_src(format!("{folder}/src/lib.rs"))
            .generate()
            .unwrap()
            .write(&mut header);
        let path = format!("{folder}/include/hlslc.h");
        if std::env::var_os("UPDATE").is_some() {
            std::fs::write(&path, &header).unwrap();
        }
        assert!(std::fs::read_to_string(path).unwrap().lines().eq(String::from_utf8(header).unwrap().lines()));
    }
}
