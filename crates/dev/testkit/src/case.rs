//! Checks one test on one target at one level of optimisation.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::test::{self, Entry, Message, Severity, Test};
use crate::{Class, Error, Lab, Resource, Result, Shader, Stage, Target, Work, tools};

/// GLSL is tested in the first at both levels of optimisation, and in the second once.
const GLSL_VERSIONS: [&str; 2] = ["460", "320es"];

/// A program that takes DXC's flags.
#[derive(Clone, Debug)]
pub struct Compiler {
    pub program: PathBuf,
    pub flags: Vec<String>,
    /// Whether diagnostics are hlslc's. Of another compiler's, only the lines are compared.
    pub prints_codes: bool,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub path: PathBuf,
    pub test: Test,
    pub target: Target,
    /// The `-O` flag, unless the test's own flags hold one.
    pub level: Option<&'static str>,
    /// For GLSL, unless the test's own flags hold one.
    pub version: Option<&'static str>,
    /// Whether its stages are built together, as a pipeline.
    pub is_linked: bool,
}

impl Case {
    pub fn all_of(path: &Path, targets: &[Target]) -> Result<Vec<Case>> {
        let text = String::from_utf8_lossy(&std::fs::read(path)?).into_owned();
        let mut cases = Vec::new();
        for &target in targets {
            let parsed = Test::parse(&text, target).map_err(|it| failed!("{}:{it}", path.display()))?;
            let Some(mut test) = parsed else { continue };
            if target == Target::Glsl {
                test.flags.extend(glsl_pipeline_flags(&text, &test.entries));
            }
            let levels = match test.flags.iter().any(|flag| flag.starts_with("-O")) {
                true => &[None][..],
                false if test.is_refused() => &[Some("-O3")],
                false => &[Some("-O3"), Some("-Od")],
            };
            let case = |level, version| {
                let test = if target == Target::Dxbc { for_model_5(&test, level) } else { test.clone() };
                Case { path: path.into(), test, target, level, version, is_linked: false }
            };
            let needs_version = target == Target::Glsl && !test.flags.iter().any(|it| it.starts_with("-glsl-version"));
            cases.extend(levels.iter().map(|&level| case(level, needs_version.then_some(GLSL_VERSIONS[0]))));
            if test.runs() && test.entries.len() > 1 && !test.is_refused() && !test.is_fxc {
                cases.push(Case { is_linked: true, ..case(levels[0], needs_version.then_some(GLSL_VERSIONS[0])) });
            }
            if needs_version && !test.is_refused() {
                cases.push(case(levels[0], Some(GLSL_VERSIONS[1])));
            }
        }
        Ok(cases)
    }

    pub fn name(&self) -> String {
        let version = self.version.map(|version| format!("-{version}")).unwrap_or_default();
        let linked = if self.is_linked { "-linked" } else { "" };
        format!("{}{version}{}{linked}", self.target.name(), self.level.unwrap_or_default())
    }

    /// All flags but the profile, the entry point and the files.
    pub fn flags(&self) -> Vec<String> {
        let mut flags: Vec<String> = self.target.flags().iter().chain(&self.level).map(|&it| it.into()).collect();
        flags.extend(self.version.iter().flat_map(|&version| ["-glsl-version".into(), version.into()]));
        if self.test.runs() {
            flags.extend(self.target.binding_flags());
            if self.target == Target::Spirv && !self.test.flags.iter().any(|it| it.starts_with("-fspv-target-env")) {
                flags.push("-fspv-target-env=vulkan1.3".into());
            }
        }
        flags.extend(self.test.flags.iter().cloned());
        flags
    }

    pub fn check(&self, lab: &Lab, compiler: &Compiler) -> Result<()> {
        let commands: Vec<_> = self.test.entries.iter().map(|entry| self.command(compiler, entry)).collect();
        let spelled: String = commands.iter().map(|command| format!("\n$ {}", tools::spell(command))).collect();
        self.check_commands(lab, commands, compiler)
            .map_err(|error| error.map_failure(|message| message.trim_end().to_owned() + &spelled))
    }

    pub(crate) fn command(&self, compiler: &Compiler, entry: &Entry) -> Command {
        let mut command = Command::new(&compiler.program);
        let mut flags = self.flags();
        // Only the last stage before the rasteriser may move the position.
        let is_later = |it: &Entry| entry.stage < it.stage && matches!(it.stage, Stage::Domain | Stage::Geometry);
        if self.target == Target::Glsl && self.test.entries.iter().any(is_later) {
            flags.retain(|flag| !self.target.binding_flags().contains(flag));
        }
        command.args(self.test.is_fxc.then_some("fxc")).args(&compiler.flags).args(flags).args(["-T", &entry.profile]);
        if entry.stage != Stage::Library {
            command.args(["-E", &entry.name]);
        }
        command.arg(&self.path);
        command
    }

    fn check_commands(&self, lab: &Lab, commands: Vec<Command>, compiler: &Compiler) -> Result<()> {
        let (test, target) = (&self.test, self.target);
        let mut shaders = self.compile(commands, compiler.prints_codes)?;
        if self.is_linked && compiler.prints_codes {
            shaders = self.link(compiler)?;
        }
        let has_validator = self.has_validator();
        // The assembler's output is checked and run in place of the compiler's, which saves a case of its own.
        if target == Target::Dxil && self.level == Some("-Od") && compiler.prints_codes {
            for shader in &mut shaders {
                shader.code =
                    if has_validator { crate::assembled::again } else { crate::assembled::relisted }(&shader.code)?;
            }
        }
        for shader in shaders.iter().filter(|_| has_validator) {
            let entry = test.entries.iter().find(|it| it.name == shader.entry && it.stage == shader.stage);
            let flags: Vec<_> = self.flags().into_iter().chain(entry.map(|it| format!("-T{}", it.profile))).collect();
            match lab.validate(target, &shader.code, &flags) {
                // The driver may know an extension that the validator does not.
                Err(Error::Unsupported(_)) if test.runs() => {}
                verdict => verdict?,
            }
        }
        if !test.needles.is_empty() && self.level != Some("-Od") && !self.is_linked {
            let listing = |it: &Shader| match has_validator {
                true => lab.disassemble(target, &it.code),
                false => Ok(String::from_utf8(it.code.clone())?),
            };
            let text: String = shaders.iter().map(listing).collect::<Result<_>>()?;
            test.needles.iter().try_for_each(|needle| needle.check(&text))?;
        }
        if let Some(reason) = &test.cannot_run {
            return Err(Error::Unsupported(reason.clone()));
        }
        if !has_validator && !shaders.is_empty() && !test.runs() {
            return Err(Error::Unsupported("DXC 1.8 cannot validate a shader model after 6.8".into()));
        }
        if test.runs() && !test.is_refused() {
            let results = match has_validator {
                true => lab.run(target, &shaders, &test.job)?,
                false => crate::listing::run(str::from_utf8(&shaders[0].code)?, &test.job.resources)?,
            };
            test.check_results(&results)?;
            self.check_prints(compiler, &results)?;
        }
        Ok(())
    }

    /// Checks the diagnostics, and returns the shaders that compiled.
    fn compile(&self, commands: Vec<Command>, codes: bool) -> Result<Vec<Shader>> {
        let scratch = tempfile::tempdir()?;
        let (mut shaders, mut messages, mut printed) = (Vec::new(), Vec::<Message>::new(), String::new());
        for (index, (entry, mut command)) in self.test.entries.iter().zip(commands).enumerate() {
            let output = scratch.path().join(index.to_string());
            let finished = tools::run(command.arg(if self.has_validator() { "-Fo" } else { "-Fc" }).arg(&output))?;
            let mut found = test::read_messages(&finished.stderr, &self.path);
            if let Some(lack) = found.iter().find(|message| self.is_unannounced_lack(message)) {
                return Err(Error::Unsupported(lack.text.clone()));
            }
            let has_error = found.iter().any(|message| message.severity == Severity::Error);
            // DXC exits with the low byte of an HRESULT.
            let refused = finished.status.code().is_some_and(|code| if codes { code == 1 } else { code != 0 });
            let orderly = if has_error { refused && self.test.is_refused() } else { finished.status.success() };
            ensure!(orderly, "the compiler ended with {}\n{}", finished.status, finished.stderr);
            if !has_error {
                let code = std::fs::read(output).map_err(|error| failed!("the compiler left no output: {error}"))?;
                shaders.push(Shader { stage: entry.stage, entry: entry.name.clone(), code });
            }
            // Each entry point repeats what the front end says of the whole file.
            found.retain(|message| !messages.contains(message));
            messages.extend(found);
            printed += &finished.stderr;
        }
        if let Some(expected) = &self.test.messages {
            test::compare_messages(expected, messages, codes).map_err(|error| failed!("{error}\n{printed}"))?;
        }
        Ok(shaders)
    }

    /// DXC 1.8 can neither validate nor list newer DXIL, so the compiler's own listing stands in for the code.
    fn has_validator(&self) -> bool {
        let is_too_new = |entry: &Entry| entry.profile.ends_with("_6_9") || entry.profile.ends_with("_6_10");
        self.target != Target::Dxil || !self.test.entries.iter().any(is_too_new)
    }

    fn is_unannounced_lack(&self, message: &Message) -> bool {
        let is_lack = |code| message.code == code || message.text.contains("not implemented");
        message.severity == Severity::Error
            && self.target.lack_code().is_some_and(is_lack)
            && !self.test.messages.iter().flatten().any(|announced| announced.code == message.code)
    }
}

/// Model 6 becomes 5.0 for a run of optimised code whose registers 5.0 has, and otherwise 5.1.
fn for_model_5(test: &Test, level: Option<&str>) -> Test {
    let draws = matches!(test.job.work, Work::Draw { .. });
    let fits =
        |it: &Resource| it.register.space == 0 && it.elements.len() == 1 && !(draws && it.register.class == Class::Uav);
    let is_plain = test.runs() && level != Some("-Od") && test.job.resources.iter().all(fits);
    let mut test = test.clone();
    for entry in &mut test.entries {
        if let Some((stage, _)) = entry.profile.split_once("_6_") {
            entry.profile = format!("{stage}_5_{}", u8::from(!is_plain));
        }
    }
    test
}

/// What each stage must be told of the others.
fn glsl_pipeline_flags(text: &str, entries: &[Entry]) -> Vec<String> {
    let has = |stage| entries.iter().any(|entry| entry.stage == stage);
    let attribute = |name: &str| Some(text.split_once(&format!("{name}(\""))?.1.split_once('"')?.0.to_owned());
    let mut flags = Vec::new();
    if has(Stage::Geometry) || has(Stage::Hull) || has(Stage::Domain) {
        flags.push("-glsl-io-blocks".into());
    }
    if let (true, Some(cuts), Some(topology)) =
        (has(Stage::Domain), attribute("partitioning"), attribute("outputtopology"))
    {
        flags.extend(["-glsl-tessellation".into(), cuts, topology]);
    }
    flags
}
