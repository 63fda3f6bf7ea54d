//! `hlslc fxc`, as a build script for Direct3D 11 meets it.

use crate::Folder;

#[test]
fn each_output_has_fxc_s_form() {
    let folder = Folder::new();
    let done = folder.run("fxc /nologo /T ps_4_0 /E main /Fo a.cso /Fc a.asm /Fh a.h /Vn red a.hlsl");
    assert_eq!(done, (0, String::new(), String::new()));
    let (code, listing, header) = (folder.read("a.cso"), folder.text("a.asm"), folder.text("a.h"));
    assert!(code.starts_with(b"DXBC") && code.windows(4).any(|it| it == b"SHDR"));
    assert!(listing.contains("ps_4_0\ndcl_output o0.xyzw\nmov o0.xyzw, l(1.000000,0,0,1.000000)\nret \n"), "{listing}");
    assert!(header.starts_with(&format!("#if 0\n{listing}#endif\n\nconst BYTE red[] =\n{{\n     68,  88,  66,  67,")));
    assert_eq!(folder.run("-dumpbin a.cso").1, listing);
}

#[test]
fn a_message_has_fxc_s_form() {
    let folder = Folder::with(&[("a.hlsl", "float4 main() : SV_Target {\n    return missing;\n}\n")]);
    let (status, _, messages) = folder.run("fxc /T ps_5_0 a.hlsl");
    assert!(status == 1 && messages.starts_with("a.hlsl(2,12): error X3004: "), "{messages}");
}

#[test]
fn the_language_is_fxc_s() {
    let source = "#ifdef __HLSL_VERSION\n#error\n#endif\n\
        int2 main() : SV_Target { for (int i = 0; i < 3; i++) {} return bool2(i, 0) ? i : 7; }";
    let folder = Folder::with(&[("a.hlsl", source)]);
    let (_, listing, messages) = folder.run("fxc /T ps_5_0 a.hlsl");
    assert!(listing.contains("mov o0.xy, l(3,7,0,0)"), "{messages}{listing}");
}

#[test]
fn uniform_parameters_have_a_buffer_of_their_own() {
    let folder = Folder::with(&[("a.hlsl", "float a; float main(uniform float b) : SV_Target { return b - a; }")]);
    let listing = folder.run("fxc /T ps_4_0 a.hlsl").1;
    assert!(listing.contains("cbuffer $Params") && listing.contains("add o0.x, cb1[0].x, -cb0[0].x"), "{listing}");
}

#[test]
fn registers_and_lengths_follow_fxc_s_rules() {
    let source = "float a : register(c1[2]); static const float list[2.5] = {1, 2};\n\
        [numthreads] float main(uniform float b : register(c1)) : SV_Target { return b * list[1] - a; }";
    let (_, listing, messages) = Folder::with(&[("a.hlsl", source)]).run("fxc /T ps_4_0 a.hlsl");
    assert!(listing.contains("cb1[0].x") && listing.contains("-cb0[3].x"), "{messages}{listing}");
}

#[test]
fn what_is_not_built_says_so() {
    let classes = "interface I { float f(); }; class C : I { float f() { return 1; } }; I chosen;\n\
        float main() : SV_Target { return chosen.f(); }";
    let folder = Folder::with(&[("classes.hlsl", classes)]);
    for arguments in ["/Tps_4_0_level_9_1 a.hlsl", "/Tps_3_0 a.hlsl", "/Tfx_5_0 a.hlsl", "/Tps_5_0 classes.hlsl"] {
        let (status, _, messages) = folder.run(&format!("fxc {arguments}"));
        assert!(status == 1 && messages.contains("not implemented"), "{arguments}: {messages}");
    }
}

#[test]
fn a_manifest_can_ask_for_dxbc() {
    let manifest = "targets = ['dxbc']\n[[shader]]\nsource = 'a.hlsl'\nprofile = 'ps_5_0'";
    let folder = Folder::with(&[("shaders.toml", manifest)]);
    assert_eq!((folder.run("build").0, folder.run("-dxbc -Tps_5_0 a.hlsl -Fo a.dxbc").0), (0, 0));
    assert_eq!(folder.read("build/a.main.dxbc"), folder.read("a.dxbc"));
}

#[test]
fn a_damaged_container_is_listed_or_refused() {
    let source = "cbuffer B { struct { float4 a[2]; } s; }; Texture2D t; SamplerState p;\n\
        float4 main(int i : I) : SV_Target { return t.Sample(p, s.a[i].xy); }";
    let options = hlslc::Options::new(hlslc::Target::Dxbc, "ps_5_0");
    let whole = hlslc::Compiler::new().compile_source("a.hlsl", source, &options).code.unwrap();
    let mut refused = 0;
    for (at, byte) in (0..whole.len()).flat_map(|at| [0, 0x7f, 0xff].map(|byte| (at, byte))) {
        let mut damaged = whole.clone();
        damaged[at] = byte;
        refused += usize::from(driver::dxbc_listing(&damaged).is_err());
    }
    assert!(refused > 0 && driver::dxbc_listing(&whole).is_ok());
}
