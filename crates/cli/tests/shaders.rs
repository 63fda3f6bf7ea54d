//! Runs the shaders under `tests/`, which its README describes.

use std::process::ExitCode;

use testkit::Target;

fn main() -> ExitCode {
    let targets: Vec<_> = Target::ALL.into_iter().filter(|it| !matches!(it, Target::Glsl | Target::Wgsl)).collect();
    testkit::main(env!("CARGO_BIN_EXE_hlslc"), concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests"), &targets)
}
