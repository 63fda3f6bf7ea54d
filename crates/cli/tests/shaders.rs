//! Runs the shaders under `tests/`, which its README describes.

use std::process::ExitCode;

use testkit::Target;

fn main() -> ExitCode {
    testkit::main(env!("CARGO_BIN_EXE_hlslc"), concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests"), &Target::ALL)
}
