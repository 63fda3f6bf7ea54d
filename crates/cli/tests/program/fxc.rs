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

/// Compiles declarations, and the body of a pixel shader.
fn pixel(flags: &str, declarations: &str, body: &str) -> (i32, String, String) {
    let source = format!("{declarations}\nfloat4 main() : SV_Target {{ {body} }}");
    Folder::with(&[("a.hlsl", &source)]).run(&format!("fxc {flags} a.hlsl"))
}

#[test]
fn resources_get_fxc_s_registers() {
    let (read, sample) = ("return t.Load(0);", "return tex2D(one, 0) + tex2D(pair[1], 0) + t.Load(0);");
    let samplers = "Texture2D t; sampler2D one : register(s5); sampler2D pair[3];";
    for (flags, declarations, body, wanted) in [
        ("/Tps_5_0", "Texture2D t : register(ps_4_0, t2) : register(t4);", read, " t4 "),
        ("/Tps_4_0", "Texture2D t : register(ps_4_0, t2) : register(t4);", read, " t2 "),
        ("/Tps_5_1", "Texture2D t : register(vs, t2) : register(ps, t4);", read, " t2 "),
        ("/Tps_5_1", "Texture2D t : register(t3x, SPACE2);", read, " t3,space2 "),
        ("/Tps_5_0", "float a : register(c5[-2]), b : register(bx);", "return a;", "cb0[3].x"),
        ("/Tps_4_0 /Gec", samplers, sample, "t2.xyzw, s5"),
        ("/Tps_4_0 /Gec", samplers, sample, "t1.xyzw, s1"),
        ("/Tps_4_0 /Gec", samplers, sample, "t3.xyzw\n"),
    ] {
        let (_, listing, messages) = pixel(flags, declarations, body);
        assert!(listing.contains(wanted), "{flags} {declarations}: {messages}{listing}");
    }
}

#[test]
fn what_fxc_refuses_is_refused() {
    for (declarations, body, why) in [
        ("int n;", "switch (n) { case 0: discard; case 1: return 1; } return 0;", "a case without"),
        ("int n;", "for (;;) switch (n) { case 0: continue; default: return 1; }", "'continue' inside"),
        ("", "const int n; return 0;", "without a value"),
        ("void f(out int n = 1) { n = 2; }", "return 0;", "a default for an output"),
        ("void f(int all[]) {}", "return 0;", "without a length"),
        ("void f() {} void g() { return f(); }", "return 0;", "a void function"),
        ("float a, b = a * 2;", "return b;", "another uniform"),
        ("bool3 c; float4 v;", "return (c ? v : -v).x;", "another shape"),
        ("struct S { int i; float f; }; Buffer<S> b;", "return b[0].f;", "several scalar types"),
        ("", "[loop] [loop] for (;;) return 0;", "an attribute twice"),
        ("", "return 4294967296;", "32 bits"),
        ("float2 p;", "return noise(p);", "'noise'"),
    ] {
        let (status, _, messages) = pixel("/Tps_4_0", declarations, body);
        assert!(status == 1 && messages.contains(why), "{declarations} {body}: {messages}");
    }
}

#[test]
fn a_root_signature_is_checked_against_a_compiled_shader() {
    let source = "#define WHOLE \"CBV(b1), DescriptorTable(UAV(u2))\"\n#define SHORT \"CBV(b0), DescriptorTable(UAV(u2))\"\n\
        #define DIRECT \"CBV(b1), UAV(u2)\"\n\
        cbuffer B : register(b1) { uint n; }; AppendStructuredBuffer<uint> list : register(u2);\n\
        [numthreads(1, 1, 1)] void main() { list.Append(n); }";
    let folder = Folder::with(&[("a.hlsl", source)]);
    for name in ["WHOLE", "SHORT", "DIRECT"] {
        assert_eq!(folder.run(&format!("fxc /Trootsig_1_1 /E{name} /Fo {name}.rs a.hlsl")).0, 0);
    }
    for profile in ["cs_5_0", "cs_5_1"] {
        assert_eq!(folder.run(&format!("fxc /T{profile} /Qstrip_reflect /Fo a.cso a.hlsl")).0, 0);
        let verify = |name| folder.run(&format!("fxc /dumpbin /verifyrootsignature {name}.rs a.cso"));
        assert_eq!(verify("WHOLE").0, 0, "{}", verify("WHOLE").2);
        assert!(verify("SHORT").2.contains("b1 in space 0 is not covered"), "{}", verify("SHORT").2);
        assert!(verify("DIRECT").2.contains("needs a descriptor table"));
        assert_eq!(folder.run("fxc /dumpbin /setrootsignature SHORT.rs /Fo b.cso a.cso").0, 1);
        assert_eq!(folder.run("fxc /dumpbin /setrootsignature WHOLE.rs /Fo b.cso a.cso").0, 0);
        assert_eq!(folder.run("fxc /dumpbin /extractrootsignature /Fo back.rs b.cso").0, 0);
        assert_eq!(folder.read("back.rs"), folder.read("WHOLE.rs"));
    }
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
fn a_newer_profile_does_not_bring_long_vectors() {
    let source = "StructuredBuffer<vector<float, 6> > b;\nfloat main() : SV_Target { return dot(b[0], b[1]); }";
    let (status, _, messages) = Folder::with(&[("a.hlsl", source)]).run("-dxbc -T ps_6_9 a.hlsl");
    assert!(status == 1 && messages.contains("a vector of more than four components needs"), "{messages}");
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

#[test]
fn an_overloaded_entry_point_is_the_one_declared_last() {
    let source = "int shade(float2 at : AT) { return 3; }\n\
        int shade(float x : X) : SV_Target { return shade(x.xx) + 4; }\nint shade(float2 at : AT);";
    let folder = Folder::with(&[("a.hlsl", source)]);
    let (_, listing, messages) = folder.run("fxc /T ps_5_0 /E shade a.hlsl");
    assert!(listing.contains("mov o0.x, l(7)"), "{messages}{listing}");
    assert!(folder.run("-T ps_6_0 -E shade a.hlsl").2.contains("is overloaded"));
}
