//! Compiling and preprocessing.

use std::cell::RefCell;
use std::io::ErrorKind;
use std::sync::LazyLock;

use com::{Narrow, Result, Several, Status, Wide, guarded};
use hlslc::CommandLine;

use crate::blob::{self, Blob, Given};
use crate::includes::{Handled, Includes};

/// All calls share their work on headers.
static SHARED: LazyLock<hlslc::Compiler> = LazyLock::new(hlslc::Compiler::new);

/// The bits of `Flags1` that have an effect.
const FLAGS: [(u32, &str); 13] = [
    (0, "-Zi"),
    (2, "-Od"),
    (3, "-Zpr"),
    (4, "-Zpc"),
    (9, "-Gfa"),
    (10, "-Gfp"),
    (11, "-Ges"),
    (12, "-Gec"),
    (13, "-Gis"),
    (18, "-WX"),
    (19, "-res_may_alias"),
    (20, "-enable_unbounded_descriptor_tables"),
    (21, "-all_resources_bound"),
];
const ROOT_SIGNATURE_1_0: u32 = 1 << 4;

/// A list of `D3D_SHADER_MACRO`, which ends at one without a name.
#[repr(transparent)]
struct Macros(*const [Narrow; 2]);

impl Macros {
    fn flags(&self) -> Vec<String> {
        let flag = |at: usize| {
            // SAFETY: only a caller makes one, and the list has not ended.
            let [name, text] = unsafe { self.0.wrapping_add(at).as_ref() }?;
            Some(format!("-D{}={}", name.text()?, text.text().unwrap_or_default()))
        };
        (0..).map_while(flag).collect()
    }
}

fn flags(macros: &Macros, entry: &Narrow, profile: &Narrow, [first, second]: [u32; 2]) -> Result<Vec<String>> {
    let joined = |flag: &str, value: &Narrow| value.text().filter(|it| !it.is_empty()).map(|it| flag.to_owned() + &it);
    let mut words = macros.flags();
    words.push(joined("-T", profile).ok_or(Status::INVALID_ARGUMENT)?);
    words.extend(joined("-E", entry));
    words.extend(FLAGS.iter().filter(|it| first >> it.0 & 1 == 1).map(|it| it.1.to_owned()));
    if second & ROOT_SIGNATURE_1_0 != 0 {
        words.extend(["-force-rootsig-ver", "rootsig_1_0"].map(String::from));
    }
    Ok(words)
}

/// The output if there is one, and the messages.
fn run(name: &str, source: &[u8], words: &[String], includes: &Includes) -> (Option<com::Com>, String) {
    let mut line = match CommandLine::parse_fxc(words) {
        Ok(line) => line,
        Err(problem) => return (None, problem.render(hlslc::DiagnosticFormat::Fxc)),
    };
    line.set_called_as_library();
    let handled = RefCell::new(Handled::new(includes, name, source));
    let mut read = |path: &str| match handled.borrow().text(path) {
        None if includes.is_standard() => std::fs::read(path).map(Into::into),
        known => known.ok_or(ErrorKind::NotFound.into()),
    };
    let mut locate = |inclusion: driver::Inclusion| handled.borrow_mut().open(inclusion);
    let output = driver::compile_with_handler(&SHARED, name, &line.options, &mut read, &mut locate);
    let messages = line.warnings.iter().chain(&output.diagnostics).map(|it| it.render(line.diagnostic_format));
    let (messages, succeeded) = (messages.collect(), output.succeeded());
    (output.code.map(Blob::of).or_else(|| output.text.map(Blob::text)).filter(|_| succeeded), messages)
}

fn answer(out: Given, errors: Given, work: impl FnOnce() -> Result<(Option<com::Com>, String)>) -> Status {
    let (output, messages) = match guarded(work) {
        Ok((output, messages)) => (output.ok_or(Status::FAIL), messages),
        Err(status) => (Err(status), String::new()),
    };
    errors.set((!messages.is_empty()).then(|| Blob::text(messages)));
    // A caller may want only the messages.
    if out.is_nowhere() { Status::of(output.map(drop)) } else { out.give(output) }
}

fn name_or_default(name: &Narrow) -> String {
    name.text().filter(|it| !it.is_empty()).unwrap_or_else(|| "Shader".into())
}

#[unsafe(no_mangle)]
extern "system" fn D3DCompile(
    source: Several<u8>,
    len: usize,
    name: Narrow,
    macros: Macros,
    includes: Includes,
    entry: Narrow,
    profile: Narrow,
    first: u32,
    second: u32,
    out: Given,
    errors: Given,
) -> Status {
    answer(out, errors, || {
        let words = flags(&macros, &entry, &profile, [first, second])?;
        Ok(run(&name_or_default(&name), blob::lent(&source, len), &words, &includes))
    })
}

#[unsafe(no_mangle)]
extern "system" fn D3DCompile2(
    source: Several<u8>,
    len: usize,
    name: Narrow,
    macros: Macros,
    includes: Includes,
    entry: Narrow,
    profile: Narrow,
    first: u32,
    second: u32,
    secondary_flags: u32,
    _secondary: Several<u8>,
    _secondary_len: usize,
    out: Given,
    errors: Given,
) -> Status {
    if secondary_flags != 0 {
        return answer(out, errors, || Ok((None, "error X3999: secondary data is not implemented\n".into())));
    }
    D3DCompile(source, len, name, macros, includes, entry, profile, first, second, out, errors)
}

#[unsafe(no_mangle)]
extern "system" fn D3DCompileFromFile(
    path: Wide,
    macros: Macros,
    includes: Includes,
    entry: Narrow,
    profile: Narrow,
    first: u32,
    second: u32,
    out: Given,
    errors: Given,
) -> Status {
    answer(out, errors, || {
        let (name, source) = blob::read_file(&path)?;
        Ok(run(&name, &source, &flags(&macros, &entry, &profile, [first, second])?, &includes))
    })
}

#[unsafe(no_mangle)]
extern "system" fn D3DPreprocess(
    source: Several<u8>,
    len: usize,
    name: Narrow,
    macros: Macros,
    includes: Includes,
    out: Given,
    errors: Given,
) -> Status {
    answer(out, errors, || {
        let words = [macros.flags(), vec!["-P".into()]].concat();
        Ok(run(&name_or_default(&name), blob::lent(&source, len), &words, &includes))
    })
}
