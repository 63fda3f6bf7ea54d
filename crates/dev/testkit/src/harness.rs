//! Makes a libtest run out of a folder of tests.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, Mutex};

use libtest_mimic::{Arguments, Completion, Failed, Trial};

use crate::{Case, Compiler, Error, Lab, Result, Target};

/// The whole `main` of a test program with `harness = false`. `targets` are those that the compiler can write.
pub fn main(hlslc: impl AsRef<Path>, folder: impl AsRef<Path>, targets: &[Target]) -> ExitCode {
    let lab = Lab::start();
    let compiler = Compiler { program: hlslc.as_ref().into(), flags: Vec::new(), prints_codes: true };
    run_folder(lab, compiler, folder.as_ref(), targets, &Arguments::from_args())
}

pub fn run_folder(lab: Lab, compiler: Compiler, folder: &Path, targets: &[Target], arguments: &Arguments) -> ExitCode {
    let run = Arc::new(Run { lab, compiler, missing: Mutex::default() });
    let mut trials = Vec::new();
    for (name, cases) in collect(folder, targets) {
        match cases {
            Err(error) => trials.push(Trial::test(name, || Err(error.into()))),
            Ok(cases) => trials.extend(cases.into_iter().map(|case| {
                let run = Arc::clone(&run);
                Trial::ignorable_test(format!("{name}::{}", case.name()), move || run.judge(&case))
            })),
        }
    }
    let conclusion = libtest_mimic::run(arguments, trials);
    for (tool, count) in run.missing.lock().expect("no trial panics with the lock").iter() {
        eprintln!("WARNING: {count} TESTS DID NOT RUN. Missing: {tool}");
    }
    conclusion.exit_code()
}

/// Each test file's name, with its cases.
fn collect(folder: &Path, targets: &[Target]) -> Vec<(String, Result<Vec<Case>>)> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        match entry {
            Err(error) => files.push((folder.display().to_string(), Err(error.into()))),
            Ok(entry) if entry.path().extension().is_some_and(|it| it == "hlsl") => {
                let path = entry.path();
                let name = path.strip_prefix(folder).unwrap_or(path).display().to_string();
                files.push((name, Case::all_of(path, targets)));
            }
            Ok(_) => {}
        }
    }
    if files.is_empty() {
        files.push((folder.display().to_string(), Err(failed!("the folder holds no .hlsl file"))));
    }
    files
}

struct Run {
    lab: Lab,
    compiler: Compiler,
    /// How many cases each absent tool has stopped.
    missing: Mutex<BTreeMap<String, usize>>,
}

impl Run {
    fn judge(&self, case: &Case) -> Result<Completion, Failed> {
        let Err(error) = case.check(&self.lab, &self.compiler) else { return Ok(Completion::Completed) };
        match &error {
            Error::Missing(tool) if std::env::var_os("CI").is_none() => {
                *self.missing.lock()?.entry(tool.clone()).or_default() += 1;
            }
            Error::Unsupported(_) => {}
            _ => return Err(error.into()),
        }
        Ok(Completion::ignored_with(error.to_string()))
    }
}
