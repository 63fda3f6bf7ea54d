//! The C interface. `include/hlslc.h` is generated from this file.

#![expect(non_camel_case_types, reason = "these are C's names")]

use std::ffi::{CStr, CString, c_char, c_void};
use std::{io, ptr, slice};

use hlslc::{CommandLine, Compiler, DiagnosticFormat, Output};

/// Keeps what compiles can share. Any number of threads may use one at once.
pub struct hlslc_compiler(Compiler);

/// What one compile gave.
pub struct hlslc_result {
    succeeded: bool,
    /// Each with a NUL after it.
    parts: [Option<Vec<u8>>; 7],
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
    // SAFETY: the caller vouches for the array and its strings.
    let arguments = (0..count).map(|index| unsafe { CStr::from_ptr(*arguments.add(index)) }.to_string_lossy());
    let mut read = |path: &str| {
        let Some(reader) = reader else { return std::fs::read(path) };
        let (path, mut size) = (CString::new(path)?, 0);
        // SAFETY: the caller vouches for the reader and for its answer.
        let bytes = unsafe {
            ptr::NonNull::new(reader(user, path.as_ptr(), &mut size).cast_mut())
                .map(|it| slice::from_raw_parts(it.as_ptr().cast::<u8>(), size))
        };
        bytes.map(<[u8]>::to_vec).ok_or(io::ErrorKind::NotFound.into())
    };
    // An output's name keeps the command line from asking for a listing.
    let (output, format) = match CommandLine::parse(["-Fo-".into()].into_iter().chain(arguments)) {
        Ok(line) => {
            let input = line.input.unwrap_or_default();
            (compiler.0.compile(&input, &line.options.with_reflection(true), &mut read), line.diagnostic_format)
        }
        Err(problem) => {
            let mut output = Output::default();
            output.diagnostics.push(problem);
            (output, DiagnosticFormat::Human)
        }
    };
    let rendered = |format| Some(output.diagnostics.iter().map(|it| it.render(format)).collect::<String>().into());
    let (succeeded, plain, json) = (output.succeeded(), rendered(format), rendered(DiagnosticFormat::Json));
    let dependencies = Some(output.dependencies.iter().flat_map(|path| [path, "\n"]).collect::<String>().into());
    let reflection = output.reflection.map(|it| it.to_json().into());
    let mut parts =
        [output.code, output.text.map(Vec::from), plain, json, reflection, dependencies, output.root_signature];
    parts.iter_mut().flatten().for_each(|part: &mut Vec<u8>| part.push(0));
    Box::new(hlslc_result { succeeded, parts })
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
