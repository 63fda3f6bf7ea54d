//! Links the optimised program statically on Linux. Loading and relocating would take longer than a small compile.
//!
//! Cargo cannot ask for that for one target alone, so linker scripts stand in for the shared libraries.
//! `HLSLC_DYNAMIC=1` turns it off.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-env-changed=HLSLC_DYNAMIC");
    let variable = |name| env::var(name).unwrap_or_default();
    let is_harmless = |flag: &str| flag.is_empty() || flag.starts_with("-Cprofile-use");
    let is_plain =
        variable("TARGET") == variable("HOST") && variable("CARGO_ENCODED_RUSTFLAGS").split('\x1f').all(is_harmless);
    let is_wanted = variable("TARGET").ends_with("-linux-gnu")
        && variable("PROFILE") == "release"
        && variable("HLSLC_DYNAMIC").is_empty();
    // Some distributions package the static C library apart.
    let has_archive = || {
        let found = Command::new("cc").arg("-print-file-name=libc.a").output();
        found.is_ok_and(|it| Path::new(String::from_utf8_lossy(&it.stdout).trim()).is_absolute())
    };
    if !(is_plain && is_wanted && has_archive()) {
        return;
    }
    let folder = variable("OUT_DIR");
    for name in ["gcc_s", "util", "rt", "pthread", "m", "dl", "c"] {
        let own = if name == "gcc_s" { "gcc_eh" } else { name };
        let script = format!("GROUP(-l:lib{own}.a -l:libgcc.a -l:libgcc_eh.a -l:libc.a)");
        fs::write(format!("{folder}/lib{name}.so"), script).expect("OUT_DIR can be written");
    }
    for flag in ["-static", "-no-pie", &format!("-L{folder}")] {
        println!("cargo::rustc-link-arg-bins={flag}");
    }
}
