use crate::Folder;

const SOURCE: &str = "struct Light { float3 at; float2 type; float3x3 turn; };
cbuffer Scene { float weights[3]; float after; Light lights[2]; double wide; };
StructuredBuffer<Light> more;
float4 main() : SV_Target { return weights[1] + after + lights[1].type.x + more[0].at.x + (float)wide; }";

/// The structs assert their own offsets, so compiling them is the check.
#[test]
fn the_structs_compile_with_the_offsets_of_each_target() {
    let folder = Folder::with(&[("a.hlsl", SOURCE)]);
    for (flags, offset) in [("-Tps_6_0", 36), ("-Tps_6_0 -spirv", 48), ("-Tps_6_0 -spirv -fvk-use-scalar-layout", 12)] {
        assert_eq!(folder.run(&format!("{flags} a.hlsl --reflect a.json")).0, 0);
        let (rust, c) = (folder.run("bindgen rust a.json").1, folder.run(&format!("bindgen c {flags} a.hlsl")).1);
        assert!(
            rust.contains(&format!("Scene, after) == {offset})")) && c.contains(&format!("Scene, after) == {offset},")),
            "{rust}"
        );
        folder.write("a.rs", rust);
        folder.write("a.h", c);
        folder.tool("rustc", &["--crate-type=lib", "--emit=metadata", "-Dwarnings", "a.rs"]);
        folder.tool("cc", &["-std=c11", "-fsyntax-only", "a.h"]);
    }
}

#[test]
fn bit_fields_have_the_bits_that_the_shader_gives_them() {
    let source = "struct Bits { uint low : 3; uint : 2; uint type : 7; int left : 5; float after; int down : 4; int up : 9; uint64_t wide : 40; };
        RWStructuredBuffer<Bits> all;
        [numthreads(1, 1, 1)] void main() {
            all[0].low = 5; all[0].type = 100; all[0].left = 9; all[0].after = 1; all[0].down = -3; all[0].up = 200;
            all[0].wide = 1ull << 39;
        }";
    let folder = Folder::with(&[("a.hlsl", source)]);
    assert_eq!(folder.run("run a.hlsl --save all=bytes").0, 0);
    assert_eq!(folder.run("-Tcs_6_0 a.hlsl --reflect a.JSON").0, 0);
    let bytes = format!("{:?}", folder.read("bytes"));
    let rust = "fn main() {
        let mut it: Bits = unsafe { std::mem::zeroed() };
        it.set_up(-1); it.set_up(200); it.set_down(-3); it.set_type(100); it.set_low(5 + 8); it.set_left(9);
        it.after = 1.0; it.set_wide(1 << 39);
        assert_eq!((it.low(), it.type_(), it.down(), it.up(), it.wide()), (5, 100, -3, 200, 1 << 39));
        assert_eq!(unsafe { std::mem::transmute::<Bits, [u8; 24]>(it) }, $);
    }";
    let c = "#include <string.h>\nint main(void) {
        static const Bits it = { .low = 5, .type_ = 100, .left = 9, .after = 1, .down = -3, .up = 200, .wide = 1ull << 39 };
        const unsigned char bytes[] = {$};
        return it.down != -3 || sizeof it != sizeof bytes || memcmp(&it, bytes, sizeof it);
    }";
    folder.write("a.rs", folder.run("bindgen rust a.JSON").1 + &rust.replace('$', &bytes));
    folder.write("a.c", folder.run("bindgen c a.JSON").1 + &c.replace('$', bytes.trim_matches(['[', ']'])));
    for (compiler, file) in [("rustc", "a.rs"), ("cc", "a.c")] {
        let program = folder.path("program.exe");
        if folder.tool(compiler, &[file, "-o", "program.exe"]) {
            assert!(folder.command(program.to_str().unwrap()).status().unwrap().success(), "{file}");
        }
    }
}

#[test]
fn any_name_that_hlsl_allows_compiles() {
    let names = "NULL linux unix concept requires co_await bitand nullptr_t uint8_t INT32_MAX SIZE_MAX INT_FAST8_MIN \
        __linux__ __FILE_NAME__ near u32 f32 core Self self _ _padding_4 Inner Inner_ type type_ assert offsetof";
    let names: Vec<_> = names.split(' ').collect();
    let members: String = names.iter().map(|name| format!("float {name}; Inner2 inner{name}[2];")).collect();
    let structs = names
        .iter()
        .map(|name| format!("namespace n{name} {{ struct {name} {{ float x; uint y; }}; ConstantBuffer<{name}> b; }}"));
    let source = format!(
        "struct Inner2 {{ float x; }};
        struct Mixed {{ float _padding_4; Inner2 list[2]; float list_last; Inner2 Inner2; uint NULL : 1, x : 1, set_x : 1; }};
        cbuffer All {{ Mixed mixed; {members} }}; {} void main() {{}}",
        structs.collect::<String>()
    );
    let folder = Folder::with(&[("a.hlsl", &source)]);
    for (language, file) in [("rust", "a.rs"), ("c", "a.h")] {
        let (status, text, messages) = folder.run(&format!("bindgen {language} -Tps_6_0 a.hlsl"));
        assert!(status == 0 && text.contains(if file == "a.h" { " linux_;" } else { " linux:" }), "{messages}");
        folder.write(file, text);
    }
    folder.tool("rustc", &["--crate-type=lib", "--emit=metadata", "-Dwarnings", "a.rs"]);
    folder.tool("cc", &["-std=gnu11", "-fsyntax-only", "a.h"]);
    folder.tool("c++", &["-std=gnu++20", "-fsyntax-only", "-xc++", "a.h"]);
}
