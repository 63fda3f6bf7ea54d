use winresource::VersionInfo;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let link_with = |flags| println!("cargo::rustc-cdylib-link-arg=-Wl,{flags}");
    match &*std::env::var("CARGO_CFG_TARGET_OS").unwrap_or_default() {
        // The allocator hooks the end of each thread, so the code has to outlive `dlclose`.
        "linux" => link_with("-soname,libd3dcompiler_47.so,-z,nodelete"),
        "macos" => link_with("-install_name,@rpath/libd3dcompiler_47.dylib"),
        "windows" => {
            // The file's version is the release of FXC that it stands for, which installers compare.
            let mut resource = winresource::WindowsResource::new();
            resource
                .set_version_info(VersionInfo::FILEVERSION, 10 << 48 | 22621 << 16)
                .set("FileVersion", "10.0.22621.0");
            resource.set_version_info(VersionInfo::FILETYPE, 2).set("ProductName", "hlslc");
            resource.compile().expect("the resource compiler runs");
        }
        _ => {}
    }
}
