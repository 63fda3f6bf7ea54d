use crate::Folder;

fn run(body: &str, options: &str) -> (i32, String, String) {
    let source = format!(
        "RWStructuredBuffer<int> result;\ngroupshared int shared_value;\n[numthreads(4, 1, 1)] void main(uint i : SV_DispatchThreadID) {{\n{body}\n}}"
    );
    Folder::with(&[("a.hlsl", &source)]).run(format!("run a.hlsl {options}").trim())
}

#[test]
fn results_are_printed_by_their_types() {
    let source = "struct Item { float2 at; bool on; };
        StructuredBuffer<float> input; RWStructuredBuffer<Item> items; float scale;
        [numthreads(2, 1, 1)] void main(uint i : SV_DispatchThreadID) {
            Item item = { input[i] * scale, i, i == 1 }; items[i] = item; printf(\"%u: %.1f\\n\", i, input[i]);
        }";
    let (status, printed, messages) =
        Folder::with(&[("a.hlsl", source)]).run("run a.hlsl --set input=1.5,2 --set scale=3");
    assert_eq!((status, &*messages), (0, ""));
    assert_eq!(
        printed,
        "0: 1.5\n1: 2.0\nitems[0] = { at: (4.5, 0.0), on: false }\nitems[1] = { at: (6.0, 1.0), on: true }\n"
    );
}

#[test]
fn each_fault_is_reported_at_its_line() {
    for (body, code) in [
        ("result[i + 1] = 1;", "H0800"),
        ("int x; if (i > 0) x = 1; result[i] = x;", "H0801"),
        ("shared_value = i; result[i] = shared_value;", "H0802"),
        (
            "shared_value = 0; GroupMemoryBarrierWithGroupSync(); if (i == 0) shared_value = 0; if (i == 1) shared_value = 1;",
            "H0802",
        ),
        (
            "Texture2D t = ResourceDescriptorHeap[0]; SamplerState s = SamplerDescriptorHeap[0]; result[i] = t.SampleLevel(s, 0, 0).x;",
            "H0800",
        ),
        ("printf(\"%s %c\", 1);", "is unknown"),
        ("if (i > 1) GroupMemoryBarrierWithGroupSync();", "H0803"),
        ("while (result[i] == 0) {}", "H0004"),
    ] {
        let (status, _, messages) = run(body, "--steps 10000");
        assert!(status == 1 && messages.starts_with("a.hlsl:4:") && messages.contains(code), "{body}: {messages}");
    }
}

#[test]
fn waves_have_the_size_asked_for() {
    let sums = |size| run("result[i] = WaveActiveSum(i);", &format!("--wave-size {size}")).1;
    assert_eq!(sums(2), "result[0] = 1\nresult[1] = 1\nresult[2] = 5\nresult[3] = 5\n");
    assert_eq!(sums(4), "result[0] = 6\nresult[1] = 6\nresult[2] = 6\nresult[3] = 6\n");
}

#[test]
fn each_sample_of_a_texel_is_its_own() {
    let source = "Texture2DMS<int> from; RWTexture2DMS<int, 2> to;
        [numthreads(2, 1, 1)] void main(uint x : SV_GroupIndex) {
            uint width, height, samples; from.GetDimensions(width, height, samples);
            to.sample[1][uint2(x, 0)] = from.Load(int2(x, 0), 2) * 10 + samples;
        }";
    let (status, printed, _) = Folder::with(&[("a.hlsl", source)])
        .run("run a.hlsl --size from=2x1 --samples from=4 --set from=0,1,2,3,4,5,6,7");
    let wanted = "to.sample[0][0, 0] = 0\nto.sample[0][1, 0] = 0\nto.sample[1][0, 0] = 44\nto.sample[1][1, 0] = 54\n";
    assert_eq!((status, &*printed), (0, wanted));
}

#[test]
fn options_and_flags_mix_in_any_order() {
    let body = "result[i] += A * B;";
    let line = "--groups 2 -D A=2 --size=result=4 -HV 2021 --check-texture-reads -DB=3 --set result=-1,1 --groups=1";
    let (status, printed, messages) = run(body, line);
    assert_eq!((status, &*messages), (0, ""));
    assert_eq!(printed, "result[0] = 5\nresult[1] = 7\nresult[2] = 6\nresult[3] = 6\n");
    assert!(run(body, "-DA=1 --groups").2.contains("a value is required for '--groups"));
}

#[test]
fn help_lists_the_options() {
    for command in ["run", "test"] {
        let (status, printed, _) = Folder::with(&[]).run(&format!("{command} --help"));
        assert!(status == 0 && printed.contains("--wave-size <N>"), "{printed}");
    }
}

#[test]
fn what_cannot_be_run_is_named() {
    for (body, name) in [
        ("result[i] = vk::RawBufferLoad<int>(i);", "vk::RawBufferLoad"),
        ("vk::RawBufferStore<int>(i, 1);", "vk::RawBufferStore"),
        ("RayQuery<0> query; result[i] = query.Proceed();", "RayQuery"),
    ] {
        let (status, _, messages) = run(body, "-spirv");
        assert!(
            status == 1 && messages.contains(&format!("running {name} on the CPU is not implemented")),
            "{messages}"
        );
    }
}

#[test]
fn a_picture_survives_a_round_trip() {
    let write = "RWTexture2D<float4> image; [numthreads(2, 2, 1)] void main(uint2 i : SV_DispatchThreadID) { image[i] = float4(i, 0.2, 1); }";
    let read = "Texture2D image; [test] void pixel() { assert(all(image[uint2(1, 0)] == float4(1, 0, 0.2, 1))); }";
    let folder = Folder::with(&[("write.hlsl", write), ("read.hlsl", read)]);
    assert_eq!(folder.run("run write.hlsl --save image=a.png").0, 0);
    let (status, printed, _) = folder.run("test read.hlsl --set image=@a.png");
    assert!(status == 0 && printed.contains("1 passed"), "{printed}");
}

#[test]
fn a_picture_of_six_squares_is_a_cube() {
    let write = "RWTexture2D<float4> image; [numthreads(1, FACES, 1)] void main(uint2 i : SV_DispatchThreadID) { image[i] = i.y == 3; }";
    let read = "TextureCube image; SamplerState plain;
        float face(float y) { return image.SampleLevel(plain, float3(0, y, 0), 0).x; }
        [test] void faces() { assert(face(-1) == 1 && face(1) == 0); }";
    let folder = Folder::with(&[("write.hlsl", write), ("read.hlsl", read)]);
    for (faces, answer) in [(6, "1 passed"), (5, "a cube takes six squares")] {
        assert_eq!(folder.run(&format!("run write.hlsl -D FACES={faces} --save image=a.png")).0, 0);
        let (_, printed, messages) = folder.run("test read.hlsl --set image=@a.png");
        assert!(printed.contains(answer) || messages.contains(answer), "{printed}{messages}");
    }
}

#[test]
fn a_picture_holds_layers_one_below_another() {
    let write = "RWTexture2DArray<uint> image; [numthreads(1, 2, 3)] void main(uint3 i : SV_DispatchThreadID) { image[i] = i.z * 10 + i.y; }";
    let read = "Texture2DArray<uint> image; [test] void pixel() { assert(image[uint3(0, 1, 2)] == 21); }";
    let folder = Folder::with(&[("write.hlsl", write), ("read.hlsl", read)]);
    assert_eq!(folder.run("run write.hlsl --save image=a.png").0, 0);
    let (status, printed, _) = folder.run("test read.hlsl --size image=1x2x3 --set image=@a.png");
    assert!(status == 0 && printed.contains("1 passed"), "{printed}");
    let (status, _, messages) = folder.run("test read.hlsl --size image=1x2x2 --set image=@a.png");
    assert!(status == 1 && messages.contains("the picture is 1x6"), "{messages}");
}

#[test]
fn a_misplaced_option_is_refused() {
    let source = "Texture2D image; SamplerState state; RWStructuredBuffer<float> result; float scale;
        [numthreads(1, 1, 1)] void main() { result[0] = image.SampleLevel(state, 0, 0).x * scale; }";
    for (option, message) in [
        ("--sampler image=linear", "not a sampler"),
        ("--set state=1", "not a buffer or a texture"),
        ("--levels result=2", "not a texture"),
        ("--counter image=2", "not a structured buffer"),
        ("--save result=a.png", "has no texels for a picture"),
        ("--set scael=2", "did you mean 'scale'?"),
    ] {
        let (status, _, messages) = Folder::with(&[("a.hlsl", source)]).run(&format!("run a.hlsl {option}"));
        assert!(status == 1 && messages.contains(message), "{option}: {messages}");
    }
}

#[test]
fn tests_are_named_with_their_namespaces() {
    let source =
        "namespace a { [test] void same() {} } namespace b { namespace c { [test] void same() { assert(0); } } }";
    let (_, printed, _) = Folder::with(&[("a.hlsl", source)]).run("test a.hlsl");
    assert!(printed.contains("test a::same ... ok\ntest b::c::same ... FAILED\n"), "{printed}");
}

#[test]
fn tests_report_as_cargo_does() {
    let source = "int twice(int x) { return x + x; }\n[test] void good() { assert(twice(2) == 4); }\n[test] void bad() { assert(twice(2) == 5); }";
    let (status, printed, _) = Folder::with(&[("a.hlsl", source)]).run("test a.hlsl");
    assert_eq!(status, 1);
    for part in
        ["running 2 tests\ntest good ... ok\ntest bad ... FAILED\n", "a.hlsl:3:21: error", "FAILED. 1 passed; 1 failed"]
    {
        assert!(printed.contains(part), "{printed}");
    }
}

/// What a buffer holds after `--set`, or the message.
fn values_from(file: &str, text: &str) -> String {
    let source = "RWStructuredBuffer<int> x; [numthreads(1, 1, 1)] void main() {}";
    let value = if file.is_empty() { text.into() } else { format!("@{file}") };
    let folder = Folder::with(&[("a.hlsl", source), (if file.is_empty() { "unused" } else { file }, text)]);
    let (_, printed, messages) = folder.run(&format!("run a.hlsl --set x={value}"));
    printed.lines().filter_map(|line| line.split(" = ").nth(1)).collect::<Vec<_>>().join(" ") + &messages
}

#[test]
fn a_table_is_read_as_spreadsheets_save_it() {
    for (file, text) in [
        ("a.csv", "1,2\n3,4\n"),
        ("a.csv", "\u{feff}\"1\",\"2\"\r\n\"3\",\" 4\"\r\n"),
        ("a.csv", "1, 2,,\r\r3, 4,,\r,,,\r"),
        ("a.csv", "1,2,3\n4,,"),
        ("a.csv", "1,2\n  \n3,4"),
        ("a.CSV", "1\r\n2\r\n3\r\n4\r\n\r\n"),
        ("a.txt", "1  2\n\n\t3,\t4,\n"),
        ("a.txt", "1\t2\r3\t4"),
        ("", "1,2,3,4"),
    ] {
        assert_eq!(values_from(file, text), "1 2 3 4", "{text:?}");
    }
}

#[test]
fn no_value_moves_into_an_empty_cell() {
    for (file, text, words) in [
        ("a.csv", "1,,3", "line 1, cell 2 is empty"),
        ("a.csv", "1,2,\n4,5,6", "line 1, cell 3 is empty"),
        ("a.csv", "1,2\r\n\r\n\"\",4", "line 3, cell 1 is empty"),
        ("a.csv", "1,2\n,\n5,6", "line 2, cell 1 is empty"),
        ("a.csv", "1\r\n\r\n3", "line 2, cell 1 is empty"),
        ("a.txt", "1, ,3", "line 1, cell 2 is empty"),
        ("a.txt", "1\t\t3", "line 1, cell 2 is empty"),
        ("", "1,,3", "cell 2 is empty"),
        ("a.csv", "1;2\n3;4", "commas stand between cells"),
        ("a.csv", "1,\"2,5\"", "line 1, cell 2: '2,5' is not a value of type int; a number has a decimal point"),
        ("a.csv", "x,y\n1,2", "no headings"),
        ("a.csv", ",\n", "holds no values"),
    ] {
        let message = values_from(file, text);
        assert!(message.contains(words), "{text:?}: {message}");
    }
}

#[test]
fn no_value_moves_into_the_element_before() {
    let source = "RWStructuredBuffer<int3> x; [numthreads(1, 1, 1)] void main() {}";
    let run =
        |file, text| Folder::with(&[("a.hlsl", source), (file, text)]).run(&format!("run a.hlsl --set x=@{file}"));
    for (file, text) in [("a.csv", "1,2,\n4,5,"), ("a.csv", "1,2\n4,5,6"), ("a.txt", "1\t2\t\n4\t5\t6")] {
        assert!(run(file, text).2.contains("line 1, cell 3 is empty"), "{text:?}");
    }
    for (file, text) in [("a.csv", "1,2,3,,,\n4,5,6,,,"), ("a.csv", "1,2\n3,4\n5,6"), ("a.txt", "1,2,3,\n4,5,6,")] {
        assert_eq!(run(file, text).1, "x[0] = (1, 2, 3)\nx[1] = (4, 5, 6)\n", "{text:?}");
    }
}

#[test]
fn a_part_of_a_buffer_is_set_by_its_path() {
    let source = "struct Lamp { int2 at; int power; }; cbuffer Scene { Lamp lamps[3]; int weights[2]; };\n\
        StructuredBuffer<Lamp> more; StructuredBuffer<Lamp> banks[2]; Texture2D maps[2]; RWStructuredBuffer<int4> x;\n\
        [numthreads(1, 1, 1)] void main() {\n\
            x[0] = int4(lamps[1].at, lamps[2].power, weights[1]);\n\
            x[1] = int4(more[0].power, more[2].at.y, banks[1][1].power, maps[1][int2(0, 0)].x); }";
    let folder = Folder::with(&[("a.hlsl", source), ("w.csv", "0,4\r\n")]);
    let (_, printed, messages) = folder.run(
        "run a.hlsl --size x=2 --set lamps[1].at=1,2 --set Scene.lamps[2].power=3 --set weights=@w.csv \
         --set more[0].power=5 --set more[2]=0,6 --set banks[1][1].power=7 --set maps[1]=8",
    );
    assert_eq!(printed, "x[0] = (1, 2, 3, 4)\nx[1] = (5, 6, 7, 8)\n", "{messages}");
    for (option, words) in [
        ("lamps[3].power=1", "has no 'lamps[3].power'"),
        ("more[0].at=1,2,3", "it holds 2 values, not 3"),
        ("more[4000000000].power=1", "at most 1024 MiB"),
        ("maps[2]=1", "'maps' has no resource at index 2"),
    ] {
        let messages = folder.run(&format!("run a.hlsl --set {option}")).2;
        assert!(messages.contains(words), "{option}: {messages}");
    }
}
