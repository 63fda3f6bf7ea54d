//! The `hlslc` program on an operating system.

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    if hlslc_cli::main(std::env::args_os()) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
