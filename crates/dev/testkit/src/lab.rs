//! Validates, disassembles and runs compiled shaders of any target.

use std::io::Write;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use serde::de::DeserializeOwned;

use crate::script::Scripts;
use crate::worker::{self, Request, Worker};
use crate::{Error, Job, Resource, Result, Shader, Stage, Target, Work, tools};

/// Keeps one device open for each thread that uses it at once.
pub struct Lab {
    idle: Mutex<Vec<Worker>>,
    driver: Option<PathBuf>,
    scripts: Scripts,
}

impl Lab {
    /// Call this first in `main`: the devices live in further copies of the program, where it never returns.
    pub fn start() -> Self {
        worker::serve_if_asked();
        Self { idle: Mutex::default(), driver: None, scripts: Scripts::default() }
    }

    /// Another lab, on the Vulkan driver that a manifest names.
    pub fn with_driver(&self, manifest: PathBuf) -> Self {
        Self { idle: Mutex::default(), driver: Some(manifest), scripts: Scripts::default() }
    }

    /// Runs shaders that were compiled with [`Target::binding_flags`], and returns the writable resources as they
    /// left them. It does not validate, and drivers accept much that is invalid.
    pub fn run(&self, target: Target, shaders: &[Shader], job: &Job) -> Result<Vec<Resource>> {
        match target {
            Target::Metal | Target::Glsl | Target::Wgsl => self.scripts.run(target, shaders, job, false),
            _ => self.ask(&Request::Run(target, shaders.to_vec(), job.clone())),
        }
    }

    /// The same for WGSL or GLSL ES 3.00, in Chromium.
    pub fn run_in_browser(&self, target: Target, shaders: &[Shader], job: &Job) -> Result<Vec<Resource>> {
        self.scripts.run(target, shaders, job, true)
    }

    /// Draws triangles without vertex buffers, and returns the pixels of `SV_Target0` row by row.
    pub fn draw(
        &self,
        target: Target,
        shaders: &[Shader],
        vertices: u32,
        [width, height]: [u32; 2],
        mut resources: Vec<Resource>,
    ) -> Result<Vec<[f32; 4]>> {
        resources.insert(0, Resource::target(0, width, height));
        let job = Job { work: Work::Draw { vertices, instances: 1 }, resources, ..Job::default() };
        let results = self.run(target, shaders, &job)?;
        let floats: Vec<_> =
            results[0].elements[0].bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        Ok(floats.as_chunks().0.to_vec())
    }

    /// What the driver makes of the last SPIR-V shader of a pipeline.
    pub fn cost(&self, shaders: &[Shader], job: &Job) -> Result<crate::Cost> {
        self.ask(&Request::Cost(shaders.to_vec(), job.clone()))
    }

    /// That shader in the driver's own forms.
    pub fn driver_listing(&self, shaders: &[Shader], job: &Job) -> Result<String> {
        self.ask(&Request::Listing(shaders.to_vec(), job.clone()))
    }

    /// `flags` are those that the compiler got, which choose SPIR-V's environment and layout rules, and GLSL's stage.
    pub fn validate(&self, target: Target, code: &[u8], flags: &[String]) -> Result<()> {
        match target {
            Target::Spirv => on_file(tools::program("spirv-val")?.args(spirv_rules(flags)), code).map(drop),
            Target::Dxil => self.ask(&Request::ValidateDxil(code.to_vec())),
            // DXBC has no validator outside Direct3D. The translator reads every token.
            Target::Dxbc => {
                let shader = Shader { stage: Stage::Compute, entry: String::new(), code: code.to_vec() };
                self.translate(&shader).map(drop)
            }
            Target::Metal => self.scripts.check(target, code, "metal"),
            Target::Glsl => self.scripts.check(target, code, glslang_stage(flags)?),
            Target::Wgsl => {
                self.scripts.check(target, code, "wgsl")?;
                // naga does not know this extension yet.
                if str::from_utf8(code)?.contains("enable subgroups;") {
                    return Ok(());
                }
                on_file(tools::program("naga")?.args(["--input-kind", "wgsl"]), code).map(drop)
            }
        }
    }

    /// Validates SPIR-V but for the offsets in its buffers.
    pub fn validate_without_layouts(&self, code: &[u8], flags: &[String]) -> Result<()> {
        on_file(tools::program("spirv-val")?.args(spirv_rules(flags)).arg("--skip-block-layout"), code).map(drop)
    }

    pub fn disassemble(&self, target: Target, code: &[u8]) -> Result<String> {
        match target {
            Target::Spirv => on_file(&mut tools::program("spirv-dis")?, code),
            Target::Dxil => self.ask(&Request::DisassembleDxil(code.to_vec())),
            Target::Dxbc => dxbc::listing(code).map_err(|it| failed!("{}", it.message)),
            Target::Metal | Target::Glsl | Target::Wgsl => Ok(String::from_utf8(code.to_vec())?),
        }
    }

    /// Runs one wave of a DXIL or DXBC compute shader that uses only buffers, without the translator and the driver.
    pub fn run_listing(&self, code: &[u8], resources: &[Resource]) -> Result<Vec<Resource>> {
        match container::Container::read(code).ok().as_ref().and_then(dxbc::parts::program) {
            Some(tokens) => crate::dxbc_run::run(&tokens, resources),
            None => crate::listing::run(&self.disassemble(Target::Dxil, code)?, resources),
        }
    }

    /// The SPIR-V that the driver gets for a DXIL or DXBC shader.
    pub fn translate(&self, shader: &Shader) -> Result<Vec<u8>> {
        let words: Vec<u32> = self.ask(&Request::Translate(shader.clone()))?;
        Ok(words.into_iter().flat_map(u32::to_le_bytes).collect())
    }

    /// Compiles with DXC's library, which is stopped after `patience`.
    pub fn compile_with_dxc(&self, source: &str, flags: &[String], patience: Duration) -> Result<Vec<u8>> {
        self.ask_within(&Request::CompileWithDxc(source.into(), flags.to_vec()), patience)
    }

    fn ask<T: DeserializeOwned>(&self, request: &Request) -> Result<T> {
        self.ask_within(request, tools::patience())
    }

    fn ask_within<T: DeserializeOwned>(&self, request: &Request, patience: Duration) -> Result<T> {
        let idle = self.idle.lock()?.pop();
        let mut worker = idle.map_or_else(|| Worker::spawn(self.driver.clone()), Ok)?;
        let answer = worker.ask(request, patience)?;
        // A run that fails may have lost the device.
        if !matches!((request, &answer), (Request::Run(..), Err(Error::Failed(_)))) {
            self.idle.lock()?.push(worker);
        }
        answer
    }
}

fn spirv_rules(flags: &[String]) -> [&str; 3] {
    let environment = match flags.iter().rev().find_map(|flag| flag.strip_prefix("-fspv-target-env=")) {
        None => "vulkan1.0",
        Some("vulkan1.1spirv1.4") => "vulkan1.1spv1.4",
        Some("universal1.5") => "spv1.5",
        Some(name) => name,
    };
    let packed = flags.iter().any(|flag| matches!(flag.as_str(), "-fvk-use-dx-layout" | "-fvk-use-scalar-layout"));
    ["--target-env", environment, if packed { "--scalar-block-layout" } else { "--relax-block-layout" }]
}

fn glslang_stage(flags: &[String]) -> Result<&'static str> {
    match flags.iter().rev().find_map(|flag| Stage::of_profile(flag.strip_prefix("-T")?)) {
        Some(Stage::Compute) => Ok("comp"),
        Some(Stage::Vertex) => Ok("vert"),
        Some(Stage::Hull) => Ok("tesc"),
        Some(Stage::Domain) => Ok("tese"),
        Some(Stage::Geometry) => Ok("geom"),
        Some(Stage::Pixel) => Ok("frag"),
        _ => Err(failed!("the flags name no stage that GLSL has")),
    }
}

fn on_file(command: &mut Command, code: &[u8]) -> Result<String> {
    let mut file = tempfile::NamedTempFile::new()?;
    file.write_all(code)?;
    let finished = tools::run(command.arg(file.path()))?;
    ensure!(finished.status.success(), "{}: {}{}", tools::spell(command), finished.stderr, finished.stdout);
    Ok(finished.stdout)
}
