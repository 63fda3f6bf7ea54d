//! `hlslc run` and `hlslc test`: shaders on the CPU.

mod arguments;
mod bind;
mod draw;
mod member;
mod numbers;
mod picture;
mod show;
mod values;

use driver::Lowered;
use hlslc::{CommandLine, Compiler};
use interp::{Dispatch, Outcome};
use ir::{Module, Stage};

use self::arguments::Arguments;
use crate::files::Inputs;
use crate::output::{print, report};
use crate::{Result, failure};

struct Session {
    arguments: Arguments,
    line: CommandLine,
    inputs: Inputs,
}

impl Session {
    fn open(arguments: Arguments, tests: bool) -> Result<(Session, Lowered)> {
        let line =
            crate::files::command_line(["-Tcs_6_8"].into_iter().chain(arguments.flags.iter().map(String::as_str)))?
                .with_native_paths();
        let input = line.input.clone().ok_or_else(|| failure("no input file"))?;
        let mut inputs = Inputs::new(&line);
        let data = arguments.set.iter().map(|it| &it.1).chain(&arguments.indices);
        data.filter_map(|it| it.strip_prefix('@')).for_each(|path| inputs.add_file(path));
        let is_traced = arguments.pixel.or(arguments.thread).is_some();
        let options = line.options.clone().with_debug_info(is_traced);
        let mut session = Session { arguments, line, inputs };
        let lowered = session.lower(&input, &options, tests);
        Ok((session, lowered))
    }

    fn lower(&mut self, file: &str, options: &hlslc::Options, tests: bool) -> Lowered {
        let lowered = Lowered::new(&Compiler::new(), file, options, tests, &mut |path| self.inputs.read(path));
        report(&lowered.diagnostics, &self.line);
        lowered
    }

    /// `named` is an entry point, after its file and a colon if that is not the pixel shader's.
    fn lower_vertex(&mut self, named: &str) -> Lowered {
        let own = self.line.input.clone().unwrap_or_default();
        let (file, entry) = match named.rsplit_once(':').filter(|it| !it.1.contains(['/', '\\'])) {
            Some(both) => both,
            None if named.contains('.') => (named, "main"),
            None => (&*own, named),
        };
        let mut options = self.line.options.clone().with_entry(entry);
        options.profile = options.profile.replacen("ps", "vs", 1);
        self.lower(&options::paths::native(file), &options, false)
    }

    fn dispatch(&self) -> Dispatch {
        let (arguments, usual) = (&self.arguments, Dispatch::default());
        Dispatch {
            groups: arguments.groups.unwrap_or(usual.groups),
            wave_size: arguments.wave_size,
            steps: arguments.steps.unwrap_or(usual.steps),
            checks_texture_reads: arguments.check_texture_reads,
            traced: arguments.thread,
            ..usual
        }
    }

    fn execute<'m>(&self, module: &'m Module, entry: &ir::Entry) -> Result<(Outcome, bind::Bound<'m>)> {
        let mut bound = bind::Bound::new(module, self.dispatch(), &self.arguments, &|_| false)?;
        Ok((interp::run(module, entry, &bound.dispatch, &mut bound.resources), bound))
    }

    /// Says whether there was no error.
    fn report(&self, shader: &Lowered, outcome: &Outcome) -> bool {
        report(&findings(shader, outcome), &self.line);
        is_sound(outcome)
    }
}

fn findings(shader: &Lowered, outcome: &Outcome) -> Vec<hlslc::Diagnostic> {
    outcome.findings.iter().map(|it| shader.resolve(it)).collect()
}

fn is_sound(outcome: &Outcome) -> bool {
    outcome.findings.iter().all(|it| it.severity != base::Severity::Error)
}

pub fn run(arguments: Arguments) -> Result<bool> {
    let (mut session, lowered) = Session::open(arguments, false)?;
    let Some(module) = &lowered.module else { return Ok(false) };
    let entry = match &module.entries[..] {
        [entry] if entry.stage == Stage::Compute => entry,
        [entry] if entry.stage == Stage::Pixel => return draw::run(&mut session, &lowered),
        _ => {
            return Err(failure(
                "only a compute or a pixel shader can be run; --vertex names a pixel shader's vertex shader",
            ));
        }
    };
    let Arguments { out, pixel, vertex, viewport, .. } = &session.arguments;
    let given = [!out.is_empty(), pixel.is_some(), vertex.is_some(), viewport.is_some()];
    if let Some((option, _)) = ["--out", "--pixel", "--vertex", "--viewport"].into_iter().zip(given).find(|it| it.1) {
        return Err(failure(format!("{option} is for a pixel shader; give its profile, such as -T ps_6_0")));
    }
    let (outcome, bound) = session.execute(module, entry)?;
    print(outcome.printed.clone() + &show::trace(&lowered, &outcome))?;
    session.inputs.save_all(&bound.products(&session.arguments, |_| false)?, &session.line)?;
    Ok(session.report(&lowered, &outcome))
}

pub fn test(arguments: Arguments) -> Result<bool> {
    let (session, lowered) = Session::open(arguments, true)?;
    let Some(module) = &lowered.module else { return Ok(false) };
    let tests: Vec<_> = module
        .entries
        .iter()
        .filter(|it| it.name.contains(session.arguments.filter.as_deref().unwrap_or("")))
        .collect();
    print(format!("\nrunning {} test{}\n", tests.len(), if tests.len() == 1 { "" } else { "s" }))?;
    let mut failures = Vec::new();
    for &test in &tests {
        let outcome = session.execute(module, test)?.0;
        print(show::trace(&lowered, &outcome))?;
        print(format!("test {} ... {}\n", test.name, if is_sound(&outcome) { "ok" } else { "FAILED" }))?;
        let findings: String =
            findings(&lowered, &outcome).iter().map(|it| it.render(session.line.diagnostic_format)).collect();
        failures.extend(
            (!is_sound(&outcome)).then(|| format!("\n---- {} stdout ----\n{}{findings}", test.name, outcome.printed)),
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
