//! Compares two compilers' SPIR-V on real shaders. `tools/compare` describes the arguments.

fn main() -> std::process::ExitCode {
    hlslc_testkit::compare()
}
