//! `hassle-rs`, which was written for Microsoft's library, drives this one.

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use hassle_rs::{Dxc, DxcBlob, DxcIncludeHandler, Dxil};

/// Cargo builds no shared library for a package's tests. `$HLSLC_LIBRARY` names one, which saves minutes.
static LIBRARY: LazyLock<PathBuf> =
    LazyLock::new(|| std::env::var_os("HLSLC_LIBRARY").map_or_else(build_library, PathBuf::from));

fn build_library() -> PathBuf {
    let program = std::env::current_exe().unwrap();
    let folder = program.ancestors().nth(2).and_then(|it| it.file_name()?.to_str()).unwrap();
    let flags =
        ["build", "--lib", "--message-format=json", "--profile", if folder == "debug" { "dev" } else { folder }];
    let built = Command::new(env!("CARGO")).args(flags).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<serde_json::Value>();
    let library = messages.flatten().find(|message| message["target"]["kind"][0] == "cdylib").unwrap();
    library["filenames"][0].as_str().unwrap().into()
}

const SOURCE: &str = r#"
#include "sizes.hlsli"
RWStructuredBuffer<uint> Out;
[numthreads(WIDTH, HEIGHT, 1)] void fill(uint index : SV_GroupIndex) { Out[index] = index * 7; }
"#;

#[derive(Default)]
struct Includes(Vec<String>);

impl DxcIncludeHandler for Includes {
    fn load_source(&mut self, name: String) -> Option<String> {
        self.0.push(name.replace('\\', "/"));
        name.ends_with("sizes.hlsli").then(|| "#define WIDTH 8".into())
    }
}

fn compile(dxc: &Dxc, source: &str, flags: &[&str]) -> Result<DxcBlob, String> {
    let (library, mut includes) = (dxc.create_library().unwrap(), Includes::default());
    let source = library.create_blob_with_encoding_from_str(source).unwrap();
    let (compiler, defines) = (dxc.create_compiler().unwrap(), [("HEIGHT", Some("4"))]);
    let result = compiler.compile(&source, "fill.hlsl", "fill", "cs_6_0", flags, Some(&mut includes), &defines);
    assert_eq!(includes.0, ["./sizes.hlsli"]);
    let messages = |blob: hassle_rs::DxcBlobEncoding| library.get_blob_as_string(&blob.into()).unwrap();
    result.map(|it| it.get_result().unwrap()).map_err(|it| messages(it.0.get_error_buffer().unwrap()))
}

fn load() -> Dxc {
    Dxc::new(Some(LIBRARY.clone())).unwrap()
}

#[test]
fn dxil_is_compiled_reflected_and_listed() {
    let dxc = load();
    let code = compile(&dxc, SOURCE, &[]).unwrap();
    let listing = dxc.create_compiler().unwrap().disassemble(&code).unwrap();
    let listing = dxc.create_library().unwrap().get_blob_as_string(&listing.into()).unwrap();
    assert!(listing.contains("define void @fill()"), "{listing}");
    assert_eq!(dxc.create_reflector().unwrap().reflect(code).unwrap().thread_group_size(), [8, 4, 1]);
}

#[test]
fn spirv_is_compiled() {
    let dxc = load();
    assert_eq!(compile(&dxc, SOURCE, &["-spirv"]).unwrap().as_slice::<u32>()[0], 0x0723_0203);
}

#[test]
fn an_error_names_its_line() {
    let messages = compile(&load(), &SOURCE.replace("* 7", "* seven"), &[]).err().unwrap();
    assert!(messages.contains("fill.hlsl:4:") && messages.contains("error"), "{messages}");
}

#[test]
fn the_validator_restores_a_signature() {
    let (dxc, dxil) = (load(), Dxil::new(Some(LIBRARY.clone())).unwrap());
    let signed: Vec<u8> = compile(&dxc, SOURCE, &[]).unwrap().to_vec();
    let mut unsigned = signed.clone();
    unsigned[4..20].fill(0);
    let blob = dxc.create_library().unwrap().create_blob_with_encoding(&unsigned).unwrap();
    let validated = dxil.create_validator().unwrap().validate(blob.into()).ok().unwrap();
    assert_eq!(validated.to_vec::<u8>(), signed);
}

#[test]
fn the_thread_that_loads_the_library_may_end() {
    // A copy, so that no other test has loaded it.
    let copy = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(LIBRARY.file_name().unwrap());
    std::fs::copy(&*LIBRARY, &copy).unwrap();
    let run = || compile(&Dxc::new(Some(copy.clone())).unwrap(), SOURCE, &[]).unwrap().to_vec::<u8>();
    let results: Vec<_> = (0..8).map(|_| std::thread::scope(|threads| threads.spawn(run).join().unwrap())).collect();
    assert!(results.iter().all(|code| code.starts_with(b"DXBC") && *code == results[0]));
}

#[test]
fn a_source_name_among_the_flags_is_no_flag() {
    let dxc = load();
    let (library, compiler) = (dxc.create_library().unwrap(), dxc.create_compiler().unwrap());
    let source = library.create_blob_with_encoding_from_str("void main() { wrong; }").unwrap();
    for name in ["/Users/me/a.hlsl", "/Engine/Private/a.usf", "/Includes/a.hlsl"] {
        let failed = compiler.compile(&source, "", "main", "ps_6_0", &[name], None, &[]).err().unwrap();
        let messages = library.get_blob_as_string(&failed.0.get_error_buffer().unwrap().into()).unwrap();
        assert!(messages.starts_with(&format!("{name}:1:")), "{messages}");
    }
}
