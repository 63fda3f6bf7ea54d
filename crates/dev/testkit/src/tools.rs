//! Finds and starts the outside programs and libraries.

use std::env;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use wait_timeout::ChildExt;

use crate::{Error, Result};

/// How long a compiler, validator or shader may take before it counts as hung. `HLSLC_PATIENCE` gives seconds.
pub fn patience() -> Duration {
    Duration::from_secs(env::var("HLSLC_PATIENCE").ok().and_then(|it| it.parse().ok()).unwrap_or(120))
}

/// Where `tools/install-test-tools` puts things.
pub fn home() -> PathBuf {
    let default = || env::home_dir().unwrap_or_default().join(".cache/hlslc-tools");
    env::var_os("HLSLC_TOOLS").map_or_else(default, PathBuf::from)
}

/// `first`, then the folders that an environment variable lists.
pub fn search_path(first: PathBuf, variable: &str) -> Vec<PathBuf> {
    let listed = env::var_os(variable).into_iter().flat_map(|list| env::split_paths(&list).collect::<Vec<_>>());
    std::iter::once(first).chain(listed).collect()
}

pub fn missing(name: impl std::fmt::Display) -> Error {
    Error::Missing(format!("{name}; run tools/install-test-tools"))
}

pub fn program(name: &str) -> Result<Command> {
    let file = format!("{name}{}", env::consts::EXE_SUFFIX);
    let mut places = search_path(home().join("bin"), "PATH").into_iter().map(|folder| folder.join(&file));
    places.find(|path| path.is_file()).map(Command::new).ok_or_else(|| missing(name))
}

/// A Python program of the repository's `tools` folder.
pub fn script(name: &str) -> Result<Command> {
    let has_python = env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|it| it.join("python3").is_file());
    if !has_python {
        return Err(Error::Missing("python3".into()));
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tools").join(name);
    if path.is_file() { Ok(Command::new(path)) } else { Err(Error::Missing(format!("tools/{name}"))) }
}

/// The manifest that leads Vulkan's loader to lavapipe, unless `HLSLC_DRIVER` names another. The system's own is not
/// taken, since Debian 12's reads the wrong element of some arrays of resources.
pub fn driver() -> Option<PathBuf> {
    let names = [format!("lvp_icd.{}.json", env::consts::ARCH), "lvp_icd.json".into()];
    let mut usual = names.iter().map(|name| home().join("share/vulkan/icd.d").join(name));
    env::var_os("HLSLC_DRIVER").map(PathBuf::from).or_else(|| usual.find(|path| path.is_file()))
}

pub struct Finished {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

pub fn run(command: &mut Command) -> Result<Finished> {
    // Files, because a full pipe would stall the program.
    let (mut stdout, mut stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let mut child = command.spawn().map_err(|error| failed!("cannot start {}: {error}", spell(command)))?;
    let Some(status) = child.wait_timeout(patience())? else {
        child.kill()?;
        child.wait()?;
        return Err(failed!("no answer in {:?} from {}", patience(), spell(command)));
    };
    Ok(Finished { status, stdout: drain(&mut stdout)?, stderr: drain(&mut stderr)? })
}

/// Takes all that a child process has written to a file.
pub fn drain(file: &mut File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    file.set_len(0)?;
    file.rewind()?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// A command as one would type it.
pub fn spell(command: &Command) -> String {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ")
}
