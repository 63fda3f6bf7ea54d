//! `hlslc run` for pixel shaders, and traces.

use crate::Folder;

fn floats(folder: &Folder, name: &str) -> Vec<f32> {
    folder.read(name).as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
}

#[test]
fn a_pixel_shader_draws_with_derivatives() {
    let source = "float4 main(float4 at : SV_Position, float2 uv : TEXCOORD0) : SV_Target {
        if (at.x < 1 && at.y < 1) discard;
        return float4(uv, ddx(uv.x), ddy(at.y * at.y)); }";
    let folder = Folder::with(&[("a.hlsl", source)]);
    assert_eq!(
        folder.run("run -T ps_6_0 a.hlsl --viewport 4x1 --out a.bin --out a.png"),
        (0, String::new(), String::new())
    );
    let wanted = [[0.0; 4], [0.375, 0.5, 0.25, 2.0], [0.625, 0.5, 0.25, 2.0], [0.875, 0.5, 0.25, 2.0]];
    assert_eq!(floats(&folder, "a.bin"), wanted.concat());
    assert!(folder.read("a.png").starts_with(b"\x89PNG"));
    assert!(folder.run("run -T ps_6_0 a.hlsl").2.contains("needs --out"));
    assert!(folder.run("run -T ps_6_0 a.hlsl --out a.hlsl").2.contains("would replace the input"));
}

#[test]
fn a_vertex_shader_places_triangles() {
    let source = "cbuffer Near { float scale; };
        float4 vs(float4 at : POSITION, float shade : SHADE, out float smooth : A, out noperspective float flat : B) : SV_Position {
            smooth = flat = shade * scale; return at; }
        float4 ps(float smooth : A, noperspective float flat : B, bool front : SV_IsFrontFace, uint id : SV_PrimitiveID) : SV_Target {
            return float4(smooth, flat, front, id); }";
    let folder = Folder::with(&[("a.hlsl", source)]);
    // The second corner is three times as far away. The second triangle faces away, and is behind the first.
    let corners = "-1,1,0.5,1,9,3,1.5,3,-1,-3,0.5,1,-1,1,1,1,-1,-3,1,1,3,1,1,1";
    let line = format!(
        "run -T ps_6_0 -E ps a.hlsl --vertex vs --viewport 1x1 --out a.bin --set POSITION={corners} --set shade=0,1,0,7,7,7 --set scale=10"
    );
    assert_eq!(folder.run(&format!("{line} --depth-test")).0, 0);
    assert_eq!(floats(&folder, "a.bin"), [1.0, 2.5, 1.0, 0.0]);
    assert_eq!(folder.run(&line).0, 0);
    assert_eq!(floats(&folder, "a.bin"), [70.0, 70.0, 0.0, 1.0]);
    assert_eq!(folder.run(&format!("{line} --indices 0,1,2")).0, 0);
    assert_eq!(floats(&folder, "a.bin")[3], 0.0);
}

#[test]
fn a_pixel_is_traced_and_its_first_nan_is_found() {
    let source = "float root(float x) {
        return sqrt(x);
    }
    float4 main(float4 at : SV_Position) : SV_Target {
        float2 p = at.xy - 2;
        p.y += 1;
        float r = root(p.x);
        return r;
    }";
    let folder = Folder::with(&[("a.hlsl", source)]);
    let (status, trace, messages) = folder.run("run -T ps_6_0 a.hlsl --viewport 8x8 --pixel 1,3");
    for step in [
        "a.hlsl:5: p = (-0.5, 1.5)",
        "a.hlsl:6: p.y = 2.5",
        "a.hlsl:1: x = -0.5",
        "a.hlsl:7: r = NaN",
        "SV_Target0[1, 3] = (NaN,",
    ] {
        assert!(trace.contains(step), "{step} in {trace}");
    }
    assert!(status == 0 && messages.starts_with("a.hlsl:2:") && messages.contains("from sqrt(-0.5)"), "{messages}");
    assert!(folder.run("run -T ps_6_0 a.hlsl --viewport 8x8 --out a.png").2.contains("in pixel [0, 0]"));
    assert_eq!(folder.run("run -T ps_6_0 a.hlsl --viewport 8x8 --pixel 2,3").2, "");
}

#[test]
fn a_thread_is_traced_and_an_assertion_shows_its_operands() {
    let source = "[numthreads(2, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {\nuint twice = id.x * 2;\nassert(twice < 9 && twice != 6);\n}";
    let (status, trace, messages) = Folder::with(&[("a.hlsl", source)]).run("run a.hlsl --groups 2 --thread 2");
    assert_eq!((status, &*trace), (1, "a.hlsl:1: id = (2, 0, 0)\na.hlsl:2: twice = 4\n"));
    assert!(messages.starts_with("a.hlsl:3:") && messages.contains("is false: 6 != 6"), "{messages}");
}

#[test]
fn a_read_outside_a_texture_is_a_fault_only_on_request() {
    let source =
        "Texture2D<float> In; RWBuffer<float> Out; [numthreads(1, 1, 1)] void main() { Out[0] = In[int2(-1, 0)] + 1; }";
    let folder = Folder::with(&[("a.hlsl", source)]);
    assert_eq!(folder.run("run a.hlsl --set In=5"), (0, "Out[0] = 1.0\n".into(), String::new()));
    assert!(folder.run("run a.hlsl --set In=5 --check-texture-reads").2.contains("H0800"));
}

#[test]
fn the_paths_of_a_draw_may_have_backslashes() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("in")).unwrap();
    folder.write("in/v.hlsl", "float4 main(float2 at : AT) : SV_Position { return float4(at, 0, 1); }");
    folder.write("in/at.csv", "-1,-1\r\n-1,3\r\n3,-1\r\n");
    let (status, _, messages) =
        folder.run(r"run -T ps_6_0 a.hlsl --vertex in\v.hlsl --set AT=@in\at.csv --viewport 2x2 --out in\a.png");
    assert_eq!(status, 0, "{messages}");
    assert!(folder.read("in/a.png").starts_with(b"\x89PNG"));
}
