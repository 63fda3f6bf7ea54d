//! Builds the shaders, and with them `shaders.rs`, into `OUT_DIR`. `HLSLC` names the program if it is not on the path.

use std::env;
use std::process::Command;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=shaders\ncargo::rerun-if-changed=shaders.toml");
    let (program, out) = (env::var_os("HLSLC").unwrap_or("hlslc".into()), env::var("OUT_DIR")?);
    let status = Command::new(program).args(["build", "--out", &out, "--cache", &format!("{out}/cache")]).status()?;
    if status.success() { Ok(()) } else { Err("the shaders have errors".into()) }
}
