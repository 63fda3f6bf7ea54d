use crate::{Compiler, Options, Output, Target};

/// Long enough for several checkpoints. Each declaration after the padding is one that a later one can change or use first.
fn header() -> String {
    let padding: String = (0..60).map(|n| format!("float pad{n}(float x) {{ return x * {n} + SCALE; }}\n")).collect();
    let shared = "
        #define JOIN(a, b) a##b
        struct Later;
        struct Pair { float a; float sum(); };
        template <typename T> T twice(T x) { return x + x; }
        template <typename T> struct Box { T x; static const int size = sizeof(T); };
        namespace n { float over(float x) { return 1; } }
        float defined_later(float x);
        static float counter = JOIN(1, 0);
        static const float2 narrowed = float3(1, 2, 3);
        Texture2D<float> staged : register(ps, t3) : register(vs, t5);
        float4x4 turn;
        #define BOTH(x) float first = x; float second = x;
        float both(float a) { BOTH(sin(a += 1)) return first * first + second * second; }
        #ifdef OPEN
        float open(float x) { if (x > 0) return 1; }
        #endif
        float unrolled(int n) { float x = 0; [unroll] for (int i = 0; i < n; i++) x += 1; return x; }
    ";
    format!("#pragma once\n{padding}{shared}{}", padding.replace("pad", "more"))
}

/// What comes before the header, the declarations after it, the result, and flags.
const SHADERS: &[[&str; 4]] = &[
    ["", "", "pad7(counter)", ""],
    ["\n\n#define UNUSED 1\n", "", "__LINE__ + more3(1)", ""],
    ["#undef SCALE\n#define SCALE 3\n", "", "pad1(1)", ""],
    ["#pragma pack_matrix(row_major)\n", "", "turn[0][1]", ""],
    ["", "", "turn[0][1]", "-Zpr"],
    ["", "", "turn[0][1] + staged.Load(0)", ""],
    ["", "", "twice(1.5) + Box<double>::size", ""],
    ["", "template <> float twice<float>(float x) { return 7; }", "twice(1.5f)", ""],
    ["", "struct Later { float x; }; float Pair::sum() { return a; }", "((Pair)2).sum() + ((Later)3).x", ""],
    ["", "", "((Pair)2).sum()", ""],
    ["", "float defined_later(float x) { return counter += x; }", "defined_later(2)", ""],
    ["", "", "defined_later(2)", ""],
    ["", "namespace n { float over(int x) { return 2; } } using namespace n;", "over(1)", ""],
    ["", "", "n::over(1) + over(1)", ""],
    ["", "float counter;", "JOIN(mis, sing)", ""],
    ["", "int trips;", "unrolled(trips)", ""],
    ["", "", "narrowed.y", "-Wno-conversion"],
    ["#pragma clang diagnostic error \"-Wconversion\"\n", "", "narrowed.y", ""],
    ["", "", "1", "-HV 2018"],
    ["", "", "both(turn[0][0])", ""],
    ["", "", "1", "-DOPEN"],
    ["", "", "+ two words", "-DOPEN"],
    ["struct Open {\n", "", "1", ""],
];

fn compile(compiler: &Compiler, [before, after, result, flags]: [&str; 4], target: Target, stage: usize) -> Output {
    let (profile, semantic) = [("ps_6_0", "SV_Target"), ("vs_6_0", "SV_Position")][stage];
    let main = format!("{before}#include \"h\"\n{after}\nfloat4 main() : {semantic} {{ return {result}; }}");
    let options = Options::new(target, profile).with_define("SCALE", "2").with_flags(flags.split_whitespace()).unwrap();
    compiler.compile("main", &options, &mut |path| Ok(if path == "h" { header() } else { main.clone() }.into()))
}

#[test]
fn any_compile_after_any_other_gives_what_it_gives_alone() {
    let gist = |output: Output| (output.code, output.diagnostics, output.dependencies);
    for target in [Target::Dxil, Target::SpirV, Target::Metal] {
        let alone = |stage| SHADERS.iter().map(|&it| gist(compile(&Compiler::new(), it, target, stage))).collect();
        let (shared, alone): (_, [Vec<_>; 2]) = (Compiler::new(), [0, 1].map(alone));
        let failures = alone[0].iter().filter(|it| it.0.is_none()).count();
        assert_eq!(failures, if target == Target::Dxil { 10 } else { 9 });
        for (first, second) in (0..SHADERS.len()).flat_map(|first| (0..SHADERS.len()).map(move |it| (first, it))) {
            for (at, stage) in [(first, second % 2), (second, second / 2 % 2)] {
                let together = gist(compile(&shared, SHADERS[at], target, stage));
                assert_eq!(together, alone[stage][at], "{:?} then {:?}", SHADERS[first], SHADERS[second]);
            }
        }
    }
}

#[test]
fn a_check_for_one_target_serves_another_only_where_it_would_be_the_same() {
    let gist = |output: Output| (output.code, output.diagnostics);
    let targets = [Target::Dxil, Target::SpirV, Target::Metal, Target::Glsl, Target::Wgsl, Target::Dxbc];
    let declarations = [
        "",
        "[[vk::binding(7)]] Texture2D<float> bound;",
        "[WaveSize(32)] [numthreads(1, 1, 1)] void sized() {}",
        "struct Twice { float x : A : B; };",
        "StructuredBuffer<row_major float2x2> oriented;",
        "float given = 2;",
        "double rest(double a) { return a % a; }",
        "float named() { return vk::RawBufferLoad<float>(0); }",
    ];
    let (shared, padding) = (Compiler::new(), header().replace("#pragma once", ""));
    for declaration in declarations {
        let before = format!("{declaration}\nnamespace first {{\n{padding}\n}}\n");
        let shader = [&before, "", "pad7(counter)", ""];
        let alone = targets.map(|target| gist(compile(&Compiler::new(), shader, target, 0)));
        for at in (0..targets.len()).flat_map(|first| (0..targets.len()).flat_map(move |second| [first, second])) {
            assert_eq!(
                gist(compile(&shared, shader, targets[at], 0)),
                alone[at],
                "{declaration} for {:?}",
                targets[at]
            );
        }
    }
}

#[test]
fn shaders_that_define_other_macros_before_a_header_share_it() {
    let compiler = Compiler::new();
    (0..4).for_each(|at| _ = compile(&compiler, SHADERS[at % 2], Target::SpirV, 0));
    assert_eq!(compiler.pool.borrow().unwrap().histories.len(), 1);
}

#[test]
fn a_header_may_end_inside_a_declaration() {
    let header = format!("static const int table[] = {{ {}", "1, ".repeat(3000));
    let compiler = Compiler::new();
    for _ in 0..4 {
        let main = "#include \"h\"\n2 };\nint main() : SV_Target { return table[3000]; }";
        let mut read = |path: &str| Ok(if path == "h" { &header } else { main }.into());
        assert_eq!(compiler.compile("a", &Options::new(Target::SpirV, "ps_6_0"), &mut read).diagnostics, []);
    }
}
