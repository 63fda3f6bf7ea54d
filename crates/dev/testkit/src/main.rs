//! Runs a folder of tests with any program that takes DXC's flags.

use std::process::ExitCode;

use hlslc_testkit::{Compiler, Lab, Target, run_folder};
use libtest_mimic::Arguments;

const USAGE: &str = "usage: hlslc-testkit [--codes] COMMAND TARGETS FOLDER [test options and filter]
  COMMAND  the compiler, quoted with any flags of its own
  TARGETS  some of spirv,dxil,dxbc,metal,glsl,wgsl
  --codes  the compiler prints hlslc's diagnostics, so compare their codes and words as well as their lines";

fn main() -> ExitCode {
    let lab = Lab::start();
    let mut words: Vec<String> = std::env::args().collect();
    let prints_codes = words.extract_if(.., |word| word == "--codes").count() > 0;
    let read = || {
        let [program, command, targets, folder, rest @ ..] = &words[..] else { return None };
        let command = shlex::split(command)?;
        let (path, flags) = command.split_first()?;
        let compiler = Compiler { program: path.into(), flags: flags.to_vec(), prints_codes };
        let targets: Vec<_> = targets.split(',').map(Target::named).collect::<Option<_>>()?;
        Some((compiler, targets, folder, Arguments::from_iter([program].into_iter().chain(rest))))
    };
    let Some((compiler, targets, folder, arguments)) = read() else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };
    run_folder(lab, compiler, folder.as_ref(), &targets, &arguments)
}
