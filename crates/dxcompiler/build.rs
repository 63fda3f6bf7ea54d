use std::env;
use std::process::Command;

use winresource::VersionInfo;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name| env::var(name).unwrap_or_default();
    let link_with = |flags| println!("cargo::rustc-cdylib-link-arg=-Wl,{flags}");
    match &*variable("CARGO_CFG_TARGET_OS") {
        // The allocator hooks the end of each thread, so the code has to outlive `dlclose`.
        "linux" => link_with("-soname,libdxcompiler.so,-z,nodelete"),
        "macos" => link_with("-install_name,@rpath/libdxcompiler.dylib"),
        "windows" => prepare_dll(variable("CARGO_CFG_TARGET_ENV") == "gnu"),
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

fn prepare_dll(is_mingw: bool) {
    println!("cargo::rerun-if-changed=src/catch.cpp");
    cc::Build::new().cpp(true).cpp_link_stdlib(None).flag_if_supported("/EHs").file("src/catch.cpp").compile("catch");
    if is_mingw {
        println!("cargo::rustc-link-lib=static:-bundle=stdc++");
    }
    // The file's version is the release of DXC that it stands for, which engines check.
    let mut resource = winresource::WindowsResource::new();
    resource
        .set_version_info(VersionInfo::FILEVERSION, 1 << 48 | 9 << 32 | 2602 << 16)
        .set("FileVersion", "1.9.2602.0");
    resource.set_version_info(VersionInfo::FILETYPE, 2).set("ProductName", "hlslc");
    resource.compile().expect("the resource compiler runs");
}

fn glibc_minor_version() -> Option<u32> {
    let answer = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?.stdout;
    str::from_utf8(&answer).ok()?.trim().split('.').nth(1)?.parse().ok()
}
