//! Makes a libtest run out of a folder of tests.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, Mutex};

use libtest_mimic::{Arguments, Completion, Failed, Trial};

use crate::skips::Skips;
use crate::{Case, Compiler, Error, Lab, Result, Target};

/// The whole `main` of a test program with `harness = false`. `targets` are those that the compiler can write.
pub fn main(hlslc: impl AsRef<Path>, folder: impl AsRef<Path>, targets: &[Target]) -> ExitCode {
    let lab = Lab::start();
    let compiler = Compiler { program: hlslc.as_ref().into(), flags: Vec::new(), prints_codes: true };
    run_folder(lab, compiler, folder.as_ref(), targets, &Arguments::from_args())
}

pub fn run_folder(lab: Lab, compiler: Compiler, folder: &Path, targets: &[Target], arguments: &Arguments) -> ExitCode {
    let run = Arc::new(Run { lab, compiler, missing: Mutex::default(), skips: Skips::read(folder) });
    let mut trials = Vec::new();
    for (name, cases) in collect(folder, targets) {
        match cases {
            Err(error) => trials.push(Trial::test(name, || Err(error.into()))),
            Ok(cases) => trials.extend(cases.into_iter().flat_map(|case| run.trials(&name, case))),
        }
    }
    let names: Vec<_> = trials.iter().map(|trial| trial.name().to_owned()).collect();
    let conclusion = libtest_mimic::run(arguments, trials);
    eprint!("{}", run.skips.summary().expect("no trial panics with the lock"));
    if is_set("UPDATE") {
        run.skips.write(|case| names.iter().any(|name| name == case)).expect("the folder can be written");
    }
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
                let name = path.strip_prefix(folder).unwrap_or(path).display().to_string().replace('\\', "/");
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
    skips: Skips,
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some()
}

impl Run {
    fn trials(self: &Arc<Self>, file: &str, case: Case) -> Vec<Trial> {
        let mut trials = Vec::new();
        if case.has_snapshot() && self.compiler.prints_codes {
            let (run, case) = (Arc::clone(self), case.clone());
            let name = format!("{file}::snapshot-{}", case.target.name());
            trials.push(Trial::test(name, move || Ok(case.check_snapshot(&run.compiler, is_set("UPDATE"))?)));
        }
        let (run, name) = (Arc::clone(self), format!("{file}::{}", case.name()));
        trials.push(Trial::ignorable_test(name.clone(), move || run.judge(&name, &case)));
        trials
    }

    fn judge(&self, name: &str, case: &Case) -> Result<Completion, Failed> {
        let Err(error) = case.check(&self.lab, &self.compiler) else {
            self.skips.record(name, None)?;
            return Ok(Completion::Completed);
        };
        match &error {
            Error::Missing(tool) if !is_set("CI") => {
                *self.missing.lock()?.entry(tool.clone()).or_default() += 1;
            }
            Error::Unsupported(_) if is_set("CI") && !is_set("UPDATE") && !self.skips.allows(name) => {
                return Err(format!("{error}\nThis skip is not in skipped.txt").into());
            }
            Error::Unsupported(reason) => self.skips.record(name, Some(reason))?,
            _ => return Err(error.into()),
        }
        Ok(Completion::ignored_with(error.to_string()))
    }
}
