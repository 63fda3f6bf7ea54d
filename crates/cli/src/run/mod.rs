//! `hlslc run` and `hlslc test`: compute shaders on the CPU.

mod bind;
mod numbers;
mod picture;
mod show;
mod values;

use driver::Lowered;
use hlslc::{CommandLine, Compiler};
use interp::{Dispatch, Outcome};
use ir::{Module, Stage};

use crate::arguments::{Arguments, OptionRow};
use crate::files::Inputs;
use crate::output::{print, report};
use crate::{Result, failure};

pub const OPTIONS: &[OptionRow] = &[
    ["--groups=", "4x2x1", "Thread groups to run"],
    ["--wave-size=", "N", "Lanes in a wave"],
    ["--set=", "name=1,2|@file", "Scalars of a resource or constant, or a .png, .txt, .csv or binary file"],
    ["--size=", "name=64x64", "Elements or texels"],
    ["--levels=", "name=N", "Mip levels"],
    ["--samples=", "name=N", "Samples of a multisampled texture"],
    ["--counter=", "name=N", "A structured buffer's counter"],
    ["--sampler=", "name=linear,repeat,less", "A filter, an address mode and a comparison"],
    ["--save=", "name=file", "Write a resource as a .png or as bytes, instead of printing it"],
    ["--steps=", "N", "Instructions after which a thread group is stopped"],
    ["--filter=", "TEXT", "Run only the tests whose names hold this"],
];

struct Session {
    arguments: Arguments,
    line: CommandLine,
    lowered: Lowered,
    inputs: Inputs,
}

impl Session {
    fn open(words: &[String], tests: bool) -> Result<Session> {
        let arguments = Arguments::split(words, OPTIONS)?;
        let line =
            crate::files::command_line(["-Tcs_6_8"].into_iter().chain(arguments.rest.iter().map(String::as_str)))?
                .with_native_paths();
        let input = line.input.as_ref().ok_or_else(|| failure("no input file"))?;
        let mut inputs = Inputs::new(&line);
        let data_files = arguments.all("--set").filter_map(|it| it.split_once('=')?.1.strip_prefix('@'));
        data_files.for_each(|path| inputs.add_file(path));
        let lowered = Lowered::new(&Compiler::new(), input, &line.options, tests, &mut |path| inputs.read(path));
        report(&lowered.diagnostics, &line);
        Ok(Session { arguments, line, lowered, inputs })
    }

    fn dispatch(&self) -> Result<Dispatch> {
        let (arguments, usual) = (&self.arguments, Dispatch::default());
        let wave_size: Option<u32> = arguments.number("--wave-size")?;
        if wave_size.is_some_and(|size| !size.is_power_of_two() || size > 128) {
            return Err(failure("--wave-size takes a power of two up to 128"));
        }
        let groups = arguments.last("--groups").map_or(Ok(usual.groups), numbers::extent)?;
        Ok(Dispatch { groups, wave_size, steps: arguments.number("--steps")?.unwrap_or(usual.steps), ..usual })
    }

    fn execute<'m>(&self, module: &'m Module, entry: &ir::Entry) -> Result<(Outcome, bind::Bound<'m>)> {
        let mut bound = bind::Bound::new(module, self.dispatch()?, &self.arguments)?;
        Ok((interp::run(module, entry, &bound.dispatch, &mut bound.resources), bound))
    }

    fn findings(&self, outcome: &Outcome) -> Vec<hlslc::Diagnostic> {
        outcome.findings.iter().map(|it| self.lowered.resolve(it)).collect()
    }
}

pub fn run(words: &[String]) -> Result<bool> {
    let session = Session::open(words, false)?;
    let Some(module) = &session.lowered.module else { return Ok(false) };
    let [entry @ ir::Entry { stage: Stage::Compute, .. }] = &module.entries[..] else {
        return Err(failure("only a compute shader can be run"));
    };
    let (outcome, bound) = session.execute(module, entry)?;
    print(&outcome.printed)?;
    session.inputs.save_all(&bound.products(&session.arguments)?, &session.line)?;
    report(&session.findings(&outcome), &session.line);
    Ok(outcome.findings.is_empty())
}

pub fn test(words: &[String]) -> Result<bool> {
    let session = Session::open(words, true)?;
    let Some(module) = &session.lowered.module else { return Ok(false) };
    let tests: Vec<_> =
        module.entries.iter().filter(|it| it.name.contains(session.arguments.last("--filter").unwrap_or(""))).collect();
    print(format!("\nrunning {} test{}\n", tests.len(), if tests.len() == 1 { "" } else { "s" }))?;
    let mut failures = Vec::new();
    for &test in &tests {
        let outcome = session.execute(module, test)?.0;
        print(format!("test {} ... {}\n", test.name, if outcome.findings.is_empty() { "ok" } else { "FAILED" }))?;
        let findings: String =
            session.findings(&outcome).iter().map(|it| it.render(session.line.diagnostic_format)).collect();
        failures.extend(
            (!findings.is_empty()).then(|| format!("\n---- {} stdout ----\n{}{findings}", test.name, outcome.printed)),
        );
    }
    let (heading, verdict) = if failures.is_empty() { ("", "ok") } else { ("\nfailures:\n", "FAILED") };
    let (failed, passed, left) = (failures.len(), tests.len() - failures.len(), module.entries.len() - tests.len());
    print(format!(
        "{heading}{}\ntest result: {verdict}. {passed} passed; {failed} failed; {left} filtered out\n\n",
        failures.concat()
    ))?;
    Ok(failures.is_empty())
}
