//! Names the shared library, so that programs find it wherever it is installed.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    match &*std::env::var("CARGO_CFG_TARGET_OS").unwrap_or_default() {
        "linux" => println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libhlslc_c.so"),
        "macos" => println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libhlslc_c.dylib"),
        _ => {}
    }
}
