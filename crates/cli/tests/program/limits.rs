use hlslc::{Compiler, Options, Target};

use crate::Folder;

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(line).collect()
}

/// For each limit, declarations and a body that are past it.
fn oversized() -> Vec<(String, String)> {
    let deep = |open: &str, inside: &str, close: &str| [&open.repeat(100_000), inside, &close.repeat(100_000)].concat();
    let (top, body) = (|text: String| (text, String::new()), |text: String| (String::new(), text));
    let chain = |count, calls: &str| {
        "void f0() { o[0] += 1; }\n".to_owned()
            + &numbered(count, |n| format!("void f{n}() {{ {} }}\n", calls.replace('$', &format!("f{}", n - 1))))
    };
    vec![
        top(" ".repeat((64 << 20) + 1)),
        top("#include \"a\"\n".into()),
        top("#include \"empty\"\n".repeat(100_001)),
        top(format!("#define F(x) x\n{}", deep("F(", "", ")"))),
        top(numbered(40, |n| format!("#define M{n} M{0} M{0}\n", n - 1)) + "M40"),
        top(format!("#if {}\n#endif", deep("(", "1", ")"))),
        top(deep("namespace a {", "", "}")),
        top(deep("struct a {", "", "};")),
        top(format!("{} x;", deep("vector<", "int", ", 1> "))),
        top("struct S0 { int x; };".to_owned() + &numbered(300, |n| format!("struct S{n} {{ S{} x; }};", n - 1))),
        top(format!("static int x{};", "[1]".repeat(100_000))),
        top("template <int N> struct S { static const int x = S<N + 1>::x; }; static int x = S<0>::x;".into()),
        top("template <int N, int M> struct S { S<N - 1, M * 2> a; S<N - 1, M * 2 + 1> b; }; template <int M> struct S<0, M> {}; static S<24, 0> s;".into()),
        top("static float4 x[1 << 14][1 << 14];".into()),
        body("int x[1 << 21] = { 1 };".into()),
        body(deep("{", "", "}")),
        body(deep("if (o[0]) ", ";", "")),
        body(deep("if (o[0]) ; else ", ";", "")),
        body(format!("o[0] = {};", deep("(", "1", ")"))),
        body(format!("o[0] = {};", deep("- ", "1", ""))),
        body(format!("o[0] = {};", deep("o[0] + ", "1", ""))),
        body(format!("o[0] = {};", deep("o[0] ? 1 : ", "1", ""))),
        body(format!("o[0] = o[1]{};", ".x".repeat(100_000))),
        body("[unroll] for (int i = 0; i < 70000; i++) o[i] = i;".into()),
        body(numbered(4, |n| format!("[unroll] for (int i{n} = 0; i{n} < 1000; i{n}++) ")) + "o[i1] += i4;"),
        body("missing;".repeat(1000)),
        (chain(40, "$(); $();"), "f40();".into()),
        (chain(20_000, "$();"), "f20000();".into()),
    ]
}

#[test]
fn input_past_each_limit_is_refused_on_a_small_stack() {
    let check = || {
        for (declarations, body) in oversized() {
            let source = format!("RWBuffer<int> o;\n{declarations}\n[numthreads(1, 1, 1)] void main() {{ {body} }}");
            let mut read = |path: &str| Ok(if path == "a" { source.clone().into() } else { Vec::new() });
            let found = Compiler::new().compile("a", &Options::new(Target::Dxil, "cs_6_0"), &mut read).diagnostics;
            let states_limit =
                |it: &hlslc::Diagnostic| ["H0004", "H0601"].contains(&&*it.code) || it.message.contains("larger than");
            assert!(found.iter().any(states_limit), "{:.200}: {:?}", source, found.first().map(|it| &it.message));
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn thousands_of_specializations_are_within_the_limits() {
    let full = numbered(3000, |n| format!("template <> struct S<{n}> {{ static const int x = {n}; }};\n"));
    let uses = numbered(3000, |n| format!("_Static_assert(S<{n}>::x == {n}, \"\");\n"));
    let source = format!("template <int N> struct S;\n{full}{uses}void main() {{}}");
    assert_eq!(Folder::with(&[("a.hlsl", &source)]).run("-Tps_6_0 a.hlsl -Fo a"), (0, String::new(), String::new()));
}

#[test]
fn many_harmless_warnings_do_not_hide_a_fatal_one() {
    let narrowing = "a = v;\n".repeat(10_001);
    let source = format!("float main(float a : A, float2 v : V) : SV_Target {{ {narrowing} if (a > 0) return 1; }}");
    let (status, _, messages) = Folder::with(&[("a.hlsl", &source)]).run("-Tps_6_0 a.hlsl -Fo a");
    assert!(status == 1 && messages.contains("control may reach the end"));
}
