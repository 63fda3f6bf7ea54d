//! The ways to run a program.

use std::path::{Path, PathBuf};

use driver::Lowered;
use hlslc::{Compiler, Options};
use legalise::Pass;
use testkit::{Job, Lab, Resource, Shader, Stage, Target};
use wait_timeout::ChildExt;

use crate::blame::NO_OUTPUT;
use crate::buffers::{inputs, outputs};
use crate::generate::{Feature, THREADS, declarations};

/// The interpreter reads a buffer by its declared type, so only the targets' own runners check these.
/// `StoreVariables` takes every pointer that the first two have left.
const STORAGE_PASSES: [Pass; 4] =
    [Pass::AddressForDxil, Pass::SignaturesForDxil, Pass::StoreVariables, Pass::StoreForMetal];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Runner {
    /// The interpreter, on the IR as lowered. The others are compared with it.
    Lowered,
    Optimised,
    Spirv,
    Dxil,
    Metal,
    Glsl,
    Wgsl,
    Dxbc,
    /// DXC's library, or a program that takes DXC's flags, with the input last.
    Dxc(Option<String>, DxcMode),
}

/// Where DXC's own results differ between these, the fault is not ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DxcMode {
    Optimised,
    Unoptimised,
    Spirv,
}

/// What executes compiled code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    /// lavapipe, behind dxil-spirv for DXIL and DXBC and Dawn for WGSL; llvmpipe for GLSL; the stand-in for Metal.
    Driver,
    /// The Vulkan driver whose manifest `HLSLC_SECOND_DRIVER` names.
    SecondDriver,
    /// `tools/dxil-run` for DXIL, and the test kit's interpreter for DXBC.
    Listing,
}

impl Runner {
    /// Itself on the driver, and then the other ways to ask the same compiler.
    pub fn variants(self) -> Vec<(Runner, Host)> {
        use {DxcMode::*, Host::*};
        match self {
            Runner::Spirv => vec![(Runner::Spirv, Driver), (Runner::Spirv, SecondDriver)],
            Runner::Dxil | Runner::Dxbc => [Driver, Listing, SecondDriver].map(|host| (self.clone(), host)).into(),
            Runner::Dxc(program, _) => [
                (Optimised, Driver),
                (Optimised, Listing),
                (Unoptimised, Driver),
                (Unoptimised, Listing),
                (Spirv, Driver),
            ]
            .map(|(mode, host)| (Runner::Dxc(program.clone(), mode), host))
            .into(),
            other => vec![(other, Driver)],
        }
    }

    /// What a program must do without, to run on all of these.
    pub fn lacks(runners: &[Runner]) -> Vec<Feature> {
        let of_one = |runner: &Runner| match runner {
            // llvmpipe has no subgroups in OpenGL, and GLSL ES 3.10 has no `precise`.
            Runner::Glsl => &[Feature::Waves, Feature::Precise][..],
            Runner::Wgsl => &[Feature::Precise],
            Runner::Dxbc => &[Feature::Waves],
            _ => &[],
        };
        runners.iter().flat_map(of_one).copied().collect()
    }

    pub fn named(name: &str) -> Option<Runner> {
        let plain =
            [Runner::Optimised, Runner::Spirv, Runner::Dxil, Runner::Metal, Runner::Glsl, Runner::Wgsl, Runner::Dxbc]
                .into_iter()
                .find(|it| format!("{it:?}").eq_ignore_ascii_case(name));
        let program = name.strip_prefix("dxc=").map(String::from);
        plain.or((name == "dxc" || program.is_some()).then_some(Runner::Dxc(program, DxcMode::Optimised)))
    }
}

const LAYOUTS: [&str; 4] = ["", "-fvk-use-dx-layout", "-fvk-use-gl-layout", "-fvk-use-scalar-layout"];
const GLSL_VERSIONS: [&str; 4] = ["460", "310es", "430", "320es"];
const DXBC_PROFILES: [&str; 2] = ["-Tcs_5_0", "-Tcs_5_1"];
const LAYOUT_RULES: [&str; 2] = ["improper straddle", "overlaps previous member"];
/// Some programs make it loop for ever.
const DXC_PATIENCE: std::time::Duration = std::time::Duration::from_secs(3);

pub struct Bench {
    lab: Lab,
    second_lab: Option<Lab>,
    compiler: Compiler,
    /// A folder that gets the code that is run.
    pub keep: Option<PathBuf>,
}

impl Bench {
    /// Call this first in `main`.
    pub fn start() -> Bench {
        let lab = Lab::start();
        let second_lab = std::env::var_os("HLSLC_SECOND_DRIVER").map(|it| lab.with_driver(it.into()));
        Bench { lab, second_lab, compiler: Compiler::new(), keep: None }
    }

    pub fn compare(&self, source: &str, seed: u64, runners: &[Runner]) -> Result<(), (Runner, String)> {
        self.compare_on(source, seed, runners, Host::Driver)
    }

    pub fn compare_on(&self, source: &str, seed: u64, runners: &[Runner], host: Host) -> Result<(), (Runner, String)> {
        let wanted = self.run(source, seed, &Runner::Lowered, None).map_err(|why| (Runner::Lowered, why))?;
        for runner in runners {
            let found = self.run_on(source, seed, runner, None, host).map_err(|why| (runner.clone(), why))?;
            // The two zeros are equal.
            if let Some(at) = (0..wanted.len()).find(|&at| wanted[at] != found[at] && wanted[at] | found[at] != 1 << 31)
            {
                return Err((
                    runner.clone(),
                    format!("results differ: word {at} is {:#x}, not {:#x}", found[at], wanted[at]),
                ));
            }
        }
        Ok(())
    }

    /// The scalars of the writable buffers. `first` replaces the first resource's bytes.
    pub fn run(&self, source: &str, seed: u64, runner: &Runner, first: Option<&[u8]>) -> Result<Vec<u32>, String> {
        self.run_on(source, seed, runner, first, Host::Driver)
    }

    fn run_on(
        &self,
        source: &str,
        seed: u64,
        runner: &Runner,
        first: Option<&[u8]>,
        host: Host,
    ) -> Result<Vec<u32>, String> {
        let target = match runner {
            Runner::Spirv | Runner::Dxc(_, DxcMode::Spirv) => Target::Spirv,
            Runner::Metal => Target::Metal,
            Runner::Glsl => Target::Glsl,
            Runner::Wgsl => Target::Wgsl,
            Runner::Dxbc => Target::Dxbc,
            _ => Target::Dxil,
        };
        let profile = if target == Target::Dxbc { DXBC_PROFILES[seed as usize % 2] } else { "-Tcs_6_2" };
        let mut flags: Vec<String> = target
            .flags()
            .iter()
            .chain(&[profile, "-no-warnings"])
            .map(|&it| it.into())
            .chain(target.binding_flags())
            .collect();
        if target == Target::Spirv {
            flags.extend(["-Vd".into(), "-fspv-target-env=vulkan1.3".into(), LAYOUTS[seed as usize % 4].into()]);
        }
        if target == Target::Glsl {
            flags.extend(["-glsl-version".into(), GLSL_VERSIONS[seed as usize % 4].into()]);
        }
        let is_unoptimised =
            if let Runner::Dxc(_, mode) = runner { *mode == DxcMode::Unoptimised } else { seed % 7 == 6 };
        flags.extend(is_unoptimised.then(|| "-Od".into()));
        let options = Options::default().with_flags(&flags).map_err(|it| it.message)?.with_reflection(true);
        let output = self.compiler.compile_source("a.hlsl", source, &options);
        let (Some(code), Some(reflection)) = (output.code, output.reflection) else {
            return Err(format!("refused: {}", output.diagnostics[0]));
        };
        if reflection.resources.is_empty() || reflection.resources.iter().any(|it| it.register.is_none()) {
            return Err("refused: every resource needs a register".into());
        }
        let mut resources = inputs(&reflection, seed);
        resources[0].elements[0].bytes = first.map_or(resources[0].elements[0].bytes.clone(), <[u8]>::to_vec);
        let written = match runner {
            Runner::Lowered | Runner::Optimised => {
                self.interpret(source, &options, (*runner == Runner::Optimised).then_some(seed), resources)?
            }
            _ => {
                let code = match runner {
                    Runner::Dxc(program, _) => self.compile_with_dxc(program.as_deref(), &flags, source)?,
                    Runner::Metal => code,
                    // Only the translator could validate it, and that sometimes crashes.
                    Runner::Dxbc => code,
                    _ => self.validate(target, &code, &flags, source).map(|()| code).map_err(in_words)?,
                };
                let shader = Shader { stage: Stage::Compute, entry: "main".into(), code };
                if let Some(folder) = &self.keep {
                    self.keep_code(folder, runner, target, &shader).map_err(in_words)?;
                }
                let job = Job { resources, ..Job::default() };
                match host {
                    Host::Driver => self.lab.run(target, &[shader], &job),
                    Host::SecondDriver => {
                        self.second_lab.as_ref().ok_or("missing a second driver")?.run(target, &[shader], &job)
                    }
                    Host::Listing => self.lab.run_listing(&shader.code, &job.resources),
                }
                .map_err(in_words)?
            }
        };
        Ok(outputs(&reflection, &written))
    }

    /// DXC's layouts, which ours must equal, break spirv-val's rules in rare cases. Then DXC's module must too.
    fn validate(&self, target: Target, code: &[u8], flags: &[String], source: &str) -> testkit::Result<()> {
        let breach = |code: &[u8]| {
            let why = self.lab.validate(target, code, flags).err()?;
            Some((LAYOUT_RULES.into_iter().find(|rule| why.to_string().contains(rule)), why))
        };
        match breach(code) {
            None => Ok(()),
            Some((rule @ Some(_), why)) => {
                // Without its passes, DXC keeps buffers that nothing uses.
                let flags = &[flags, &["-fcgl".into()]].concat();
                let theirs = self.lab.compile_with_dxc(&declarations(source), flags, DXC_PATIENCE)?;
                let is_shared = breach(&theirs).is_some_and(|it| it.0 == rule);
                if is_shared { self.lab.validate_without_layouts(code, flags) } else { Err(why) }
            }
            Some((None, why)) => Err(why),
        }
    }

    fn compile_with_dxc(&self, program: Option<&str>, flags: &[String], source: &str) -> Result<Vec<u8>, String> {
        let outcome = match program {
            Some(program) => compile_with(program, flags, source).map_err(|why| why.to_string()),
            None => self.lab.compile_with_dxc(source, flags, DXC_PATIENCE).map_err(in_words),
        };
        outcome.map_err(|why| format!("{NO_OUTPUT}: {why}"))
    }

    fn keep_code(&self, folder: &Path, runner: &Runner, target: Target, shader: &Shader) -> testkit::Result<()> {
        let name = match runner {
            Runner::Dxc(_, mode) => format!("Dxc{mode:?}"),
            other => format!("{other:?}"),
        };
        let keep = |extension, bytes: &[u8]| std::fs::write(folder.join(&name).with_extension(extension), bytes);
        keep("bin", &shader.code)?;
        keep("txt", self.lab.disassemble(target, &shader.code)?.as_bytes())?;
        if matches!(target, Target::Dxil | Target::Dxbc)
            && let Ok(translated) = self.lab.translate(shader)
        {
            keep("spv", &translated)?;
        }
        Ok(())
    }

    /// `optimised` chooses which target's policy the optimiser follows.
    fn interpret(
        &self,
        source: &str,
        options: &Options,
        optimised: Option<u64>,
        mut resources: Vec<Resource>,
    ) -> Result<Vec<Resource>, String> {
        let mut module = Lowered::new(&self.compiler, "a.hlsl", options, false, &mut |_| Ok(source.into()))
            .module
            .ok_or("refused")?;
        if let Some(seed) = optimised {
            let target = [ir::Target::Dxil, ir::Target::Spirv, ir::Target::Metal][seed as usize % 3];
            opt::optimise(&mut module, &opt::Policy::new(target, true, false), &mut base::Diagnostics::default());
            let (lacks, layout) = Default::default();
            let options =
                legalise::Options { model: ir::Model(6, 6), is_library: false, checks_bounds: true, lacks, layout };
            for pass in legalise::passes(target, options.model).iter().filter(|it| !STORAGE_PASSES.contains(it)) {
                pass.run(&mut module, &options).map_err(|it| it.message.to_string())?;
            }
        }
        let mut memory = interp::Resources::default();
        for (id, resource) in module.resources.keys().zip(&resources) {
            for (index, element) in (0..).zip(&resource.elements) {
                memory.insert((id, index), interp::Contents { bytes: element.bytes.clone(), ..Default::default() });
            }
        }
        let dispatch = interp::Dispatch { wave_size: Some(THREADS), steps: 10_000_000, ..Default::default() };
        if let Some(finding) = interp::run(&module, &module.entries[0], &dispatch, &mut memory).findings.first() {
            return Err(format!("{}: {}", finding.code, finding.message));
        }
        module
            .resources
            .keys()
            .zip(&mut resources)
            .for_each(|(id, it)| it.elements[0].bytes.clone_from(&memory[&(id, 0)].bytes));
        Ok(resources.into_iter().filter(Resource::is_writable).collect())
    }
}

fn in_words(error: testkit::Error) -> String {
    match error {
        testkit::Error::Missing(tool) => format!("missing {tool}"),
        other => other.to_string(),
    }
}

fn compile_with(program: &str, flags: &[String], source: &str) -> std::io::Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let [input, output] = ["a.hlsl", "a.dxil"].map(|name| folder.path().join(name));
    std::fs::write(&input, source)?;
    let mut command = std::process::Command::new(program);
    let mut child =
        command.args(flags).arg("-Fo").arg(&output).arg(input).stderr(std::process::Stdio::null()).spawn()?;
    if child.wait_timeout(DXC_PATIENCE)?.is_none() {
        child.kill().and_then(|()| child.wait())?;
    }
    std::fs::read(output)
}
