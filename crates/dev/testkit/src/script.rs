//! Checks and runs the text targets with the programs in `tools/`.

use std::ffi::OsString;
use std::sync::Mutex;

use crate::worker::Worker;
use crate::{Error, Job, Resource, Result, Shader, Target, pipeline, tools};

/// Keeps the runners that load a driver alive between tests.
#[derive(Default)]
pub struct Scripts {
    idle: Mutex<Vec<(&'static str, Worker)>>,
}

impl Scripts {
    /// Asks the stand-in for Metal, glslang or Tint. GLSL's extension is its stage.
    pub fn check(&self, target: Target, code: &[u8], extension: &str) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        let source = scratch.path().join("shader").with_extension(extension);
        std::fs::write(&source, code)?;
        match target {
            Target::Metal => run_once("msl-check", &[source.into()]).map(drop),
            Target::Glsl => self.ask("glsl-run", &["--check".into(), source.into()]).map(drop),
            _ => self.ask("wgsl-run", &["--check".into(), source.into()]).map(drop),
        }
    }

    pub fn run(&self, target: Target, shaders: &[Shader], job: &Job, in_browser: bool) -> Result<Vec<Resource>> {
        let scratch = tempfile::tempdir()?;
        let mut files = vec![scratch.path().join("pipeline.yaml").into_os_string()];
        std::fs::write(&files[0], pipeline::describe(shaders, job)?)?;
        for shader in shaders {
            let source = scratch.path().join(&shader.entry).with_extension(target.name());
            std::fs::write(&source, &shader.code)?;
            files.push(source.into());
        }
        let report = match target {
            _ if in_browser => run_once("browser-run", &files)?,
            Target::Glsl => self.ask("glsl-run", &files)?,
            Target::Wgsl => self.ask("wgsl-run", &files)?,
            _ => run_once("msl-run", &files)?,
        };
        job.resources.iter().filter(|it| it.is_writable()).map(|it| pipeline::read_back(it, &report)).collect()
    }

    /// `tools/pipeline/command.py` describes the messages.
    fn ask(&self, name: &'static str, arguments: &[OsString]) -> Result<String> {
        let idle = self.idle.lock()?.extract_if(.., |it| it.0 == name).next();
        let mut worker = match idle {
            Some((_, worker)) => worker,
            None => Worker::start(tools::script(name)?.arg("--serve"))?,
        };
        let (answer, _) = worker.exchange(arguments.join("\n".as_ref()).as_encoded_bytes(), tools::patience())?;
        self.idle.lock()?.push((name, worker));
        let (&status, text) = answer.split_first().ok_or_else(|| failed!("{name} gave an empty answer"))?;
        outcome(name, status.into(), String::from_utf8_lossy(text).into_owned())
    }
}

fn run_once(name: &str, arguments: &[OsString]) -> Result<String> {
    let finished = tools::run(tools::script(name)?.args(arguments))?;
    let status = finished.status.code().ok_or_else(|| failed!("{name} ended with {}", finished.status))?;
    outcome(name, status, if status == 0 { finished.stdout } else { finished.stderr })
}

fn outcome(name: &str, status: i32, text: String) -> Result<String> {
    match status {
        0 => Ok(text),
        2 => Err(Error::Missing(text.trim().replace(" is missing", ""))),
        3 => Err(Error::Unsupported(text.trim().into())),
        _ => Err(failed!("{name}: {text}")),
    }
}
