use std::env;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name| env::var(name).unwrap_or_default();
    let link_with = |flags| println!("cargo::rustc-cdylib-link-arg=-Wl,{flags}");
    match &*variable("CARGO_CFG_TARGET_OS") {
        // The allocator hooks the end of each thread, so the code has to outlive `dlclose`.
        "linux" => link_with("-soname,libdxcompiler.so,-z,nodelete"),
        "macos" => link_with("-install_name,@rpath/libdxcompiler.dylib"),
        _ => {}
    }
    // Unpacked, relocations are a twentieth of the file. Another linker or other flags may aim at an older glibc.
    let is_for_this_system = variable("TARGET") == variable("HOST")
        && variable("RUSTC_LINKER").is_empty()
        && variable("CARGO_ENCODED_RUSTFLAGS").is_empty();
    if is_for_this_system && glibc_minor_version() >= Some(36) {
        link_with("-z,pack-relative-relocs");
    }
}

fn glibc_minor_version() -> Option<u32> {
    let answer = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?.stdout;
    str::from_utf8(&answer).ok()?.trim().split('.').nth(1)?.parse().ok()
}
