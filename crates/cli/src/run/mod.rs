//! `hlslc run` and `hlslc test`: shaders on the CPU.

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
    ["--thread=", "x,y,z", "Trace the thread with this SV_DispatchThreadID"],
    ["--check-texture-reads", "", "Report a read outside a texture, which gives zeros"],
    ["--out=", "file", "Write a pixel shader's SV_Target as a .png or as bytes"],
    ["--viewport=", "640x360", "The picture's size; by default the first texture's, or 256x256"],
    ["--pixel=", "x,y", "Trace this pixel"],
    ["--vertex=", "[file:]entry", "The vertex shader; without one, a triangle covers the picture"],
    ["--vertices=", "N", "Corners to draw; by default as many as the attributes have, or 3"],
    ["--indices=", "0,1,2|@file", "The vertex at each corner"],
    ["--instances=", "N", "Instances to draw"],
    ["--depth-test", "", "Keep the nearest surface at each pixel"],
    ["--filter=", "TEXT", "Run only the tests whose names hold this"],
];

struct Session {
    arguments: Arguments,
    line: CommandLine,
    inputs: Inputs,
}

impl Session {
    fn open(words: &[String], tests: bool) -> Result<(Session, Lowered)> {
        let arguments = Arguments::split(words, OPTIONS)?;
        let line =
            crate::files::command_line(["-Tcs_6_8"].into_iter().chain(arguments.rest.iter().map(String::as_str)))?
                .with_native_paths();
        let input = line.input.clone().ok_or_else(|| failure("no input file"))?;
        let mut inputs = Inputs::new(&line);
        let data_files = arguments.all("--set").filter_map(|it| it.split_once('=')?.1.strip_prefix('@'));
        let indices = arguments.all("--indices").filter_map(|it| it.strip_prefix('@'));
        data_files.chain(indices).for_each(|path| inputs.add_file(path));
        let is_traced = ["--pixel", "--thread"].iter().any(|it| arguments.last(it).is_some());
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

    fn dispatch(&self) -> Result<Dispatch> {
        let (arguments, usual) = (&self.arguments, Dispatch::default());
        let wave_size: Option<u32> = arguments.number("--wave-size")?;
        if wave_size.is_some_and(|size| !size.is_power_of_two() || size > 128) {
            return Err(failure("--wave-size takes a power of two up to 128"));
        }
        let groups = arguments.last("--groups").map_or(Ok(usual.groups), numbers::extent)?;
        Ok(Dispatch {
            groups,
            wave_size,
            steps: arguments.number("--steps")?.unwrap_or(usual.steps),
            checks_texture_reads: arguments.last("--check-texture-reads").is_some(),
            traced: arguments.last("--thread").map(numbers::place).transpose()?,
            ..usual
        })
    }

    fn execute<'m>(&self, module: &'m Module, entry: &ir::Entry) -> Result<(Outcome, bind::Bound<'m>)> {
        let mut bound = bind::Bound::new(module, self.dispatch()?, &self.arguments, &|_| false)?;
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

pub fn run(words: &[String]) -> Result<bool> {
    let (mut session, lowered) = Session::open(words, false)?;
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
    if let Some(option) =
        ["--out", "--pixel", "--vertex", "--viewport"].iter().find(|it| session.arguments.last(it).is_some())
    {
        return Err(failure(format!("{option} is for a pixel shader; give its profile, such as -T ps_6_0")));
    }
    let (outcome, bound) = session.execute(module, entry)?;
    print(outcome.printed.clone() + &show::trace(&lowered, &outcome))?;
    session.inputs.save_all(&bound.products(&session.arguments, |_| false)?, &session.line)?;
    Ok(session.report(&lowered, &outcome))
}

pub fn test(words: &[String]) -> Result<bool> {
    let (session, lowered) = Session::open(words, true)?;
    let Some(module) = &lowered.module else { return Ok(false) };
    let tests: Vec<_> =
        module.entries.iter().filter(|it| it.name.contains(session.arguments.last("--filter").unwrap_or(""))).collect();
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
