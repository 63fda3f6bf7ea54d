//! A second process that holds the driver, the translator and DXC's library.
//!
//! They crash on some wrong shaders, which must fail one test and not the whole run. They also need libraries and
//! settings that only the environment of a new process can give.

use std::env;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::dxc::Dxc;
use crate::vulkan::{Gpu, Module};
use crate::{Error, Job, Result, Shader, Target, tools};

const MARK: &str = "HLSLC_TESTKIT_WORKER";

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// A source and its flags, answered with a `Vec<u8>`.
    CompileWithDxc(String, Vec<String>),
    /// Answered with `()`.
    ValidateDxil(Vec<u8>),
    /// Answered with a `String`.
    DisassembleDxil(Vec<u8>),
    /// Answered with the SPIR-V, as a `Vec<u32>`.
    Translate(Shader),
    /// Answered with a `Vec<Resource>`.
    Run(Target, Vec<Shader>, Job),
    /// Answered with a `Cost`.
    Cost(Vec<Shader>, Job),
    /// Answered with a `String`.
    Listing(Vec<Shader>, Job),
}

pub struct Worker {
    child: Child,
    answers: Receiver<Vec<u8>>,
    log: File,
}

impl Worker {
    pub fn spawn(driver: Option<PathBuf>) -> Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.env(MARK, "1");
        let libraries = tools::search_path(tools::home().join("lib"), "LD_LIBRARY_PATH");
        command.env("LD_LIBRARY_PATH", env::join_paths(libraries)?);
        if let Some(manifest) = driver.or_else(tools::driver) {
            command.env("VK_DRIVER_FILES", manifest);
        }
        // 256 bits make waves of 8 lanes on any processor.
        command.env("LP_NATIVE_VECTOR_WIDTH", "256");
        command.env("MESA_SHADER_CACHE_DISABLE", env::var_os("MESA_SHADER_CACHE_DIR").is_none().to_string());
        Self::start(&mut command)
    }

    /// Any program that answers each message with one.
    pub fn start(command: &mut Command) -> Result<Self> {
        let log = tempfile::tempfile()?;
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log.try_clone()?).spawn()?;
        let mut pipe = child.stdout.take().expect("stdout is piped");
        let (sender, answers) = mpsc::channel();
        std::thread::spawn(move || while receive(&mut pipe).is_ok_and(|answer| sender.send(answer).is_ok()) {});
        Ok(Self { child, answers, log })
    }

    /// The outer error means that the process is gone.
    pub fn ask<T: DeserializeOwned>(&mut self, request: &Request, patience: Duration) -> Result<Result<T>> {
        let (bytes, log) = self.exchange(&postcard::to_stdvec(request)?, patience)?;
        Ok(postcard::from_bytes::<Result<T>>(&bytes)?.map_err(|it| it.map_failure(|it| format!("{it}\n{log}"))))
    }

    /// The answer, and what the process printed meanwhile. An error means that the process is gone.
    pub fn exchange(&mut self, message: &[u8], patience: Duration) -> Result<(Vec<u8>, String)> {
        // A failed write shows below, with the cause.
        let _ = send(self.child.stdin.as_mut().expect("stdin is piped"), message);
        let answer = self.answers.recv_timeout(patience);
        let log = tools::drain(&mut self.log)?;
        match answer {
            Ok(bytes) => Ok((bytes, log)),
            Err(RecvTimeoutError::Timeout) => Err(failed!("no answer in {patience:?}\n{log}")),
            Err(RecvTimeoutError::Disconnected) => {
                Err(failed!("the driver, translator or validator crashed ({})\n{log}", self.child.wait()?))
            }
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// In a process that `Worker::spawn` started, answers requests and never returns.
pub fn serve_if_asked() {
    if env::var_os(MARK).is_none() {
        return;
    }
    let (gpu, dxc) = (std::cell::LazyCell::new(Gpu::open), std::cell::LazyCell::new(Dxc::load));
    let dxc = || dxc.as_ref().map_err(Error::clone);
    while let Ok(request) = receive(&mut io::stdin()) {
        let answer = match postcard::from_bytes(&request).expect("the same program wrote the request") {
            Request::CompileWithDxc(source, flags) => {
                postcard::to_stdvec(&dxc().and_then(|dxc| dxc.compile(&source, &flags)))
            }
            Request::ValidateDxil(code) => postcard::to_stdvec(&dxc().and_then(|dxc| dxc.validate(&code))),
            Request::DisassembleDxil(code) => postcard::to_stdvec(&dxc().and_then(|dxc| dxc.disassemble(&code))),
            Request::Translate(shader) => {
                postcard::to_stdvec(&modules(Target::Dxil, &[shader]).map(|mut it| it.remove(0).words))
            }
            Request::Cost(shaders, job) => {
                let gpu = gpu.as_ref().map_err(Error::clone);
                postcard::to_stdvec(&gpu.and_then(|gpu| gpu.cost(crate::vulkan::modules(&shaders)?, &job)))
            }
            Request::Listing(shaders, job) => {
                let gpu = gpu.as_ref().map_err(Error::clone);
                postcard::to_stdvec(&gpu.and_then(|gpu| gpu.listing(crate::vulkan::modules(&shaders)?, &job)))
            }
            Request::Run(target, shaders, job) => {
                let gpu = gpu.as_ref().map_err(Error::clone);
                postcard::to_stdvec(&gpu.and_then(|gpu| gpu.run(modules(target, &shaders)?, job)))
            }
        };
        if send(&mut io::stdout(), &answer.expect("answers are plain data")).is_err() {
            break;
        }
    }
    std::process::exit(0)
}

fn modules(target: Target, shaders: &[Shader]) -> Result<Vec<Module>> {
    match target {
        Target::Spirv => crate::vulkan::modules(shaders),
        #[cfg(feature = "dxil-spirv")]
        _ => crate::translate::modules(shaders),
        #[cfg(not(feature = "dxil-spirv"))]
        _ => Err(Error::Missing("dxil-spirv; test with --features hlslc-testkit/dxil-spirv".into())),
    }
}

fn send(pipe: &mut impl Write, message: &[u8]) -> io::Result<()> {
    pipe.write_all(&(message.len() as u64).to_le_bytes())?;
    pipe.write_all(message)?;
    pipe.flush()
}

fn receive(pipe: &mut impl Read) -> io::Result<Vec<u8>> {
    let (mut length, mut message) = ([0; 8], Vec::new());
    pipe.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length);
    let complete = pipe.take(length).read_to_end(&mut message)? as u64 == length;
    if complete { Ok(message) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}
