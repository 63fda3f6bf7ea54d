use crate::{Compiler, Options, Target};

#[test]
fn a_shared_start_gives_what_a_lone_compile_gives() {
    let padding: String = (0..400).map(|n| format!("float pad{n}(float x) {{ return x * {n} + SCALE; }}\n")).collect();
    let header = |bias: u32| {
        format!("#pragma once\n#define JOIN(a, b) a##b\n{padding}static const float bias = {bias} + JOIN(HID, DEN);\n")
    };
    let shared = Compiler::new();
    for round in 0..96u32 {
        let bit = |index: u32| (round / 3) >> index & 1;
        let main = format!(
            "#include \"h\"\n{}float4 main() : {} {{ return pad7(bias) + outer + LATE + __LINE__ + {round}; }}",
            "\n".repeat(round as usize % 3),
            ["SV_Target", "SV_Position"][bit(0) as usize]
        );
        let options = Options::new(Target::SpirV, ["ps_6_0", "vs_6_0"][bit(0) as usize])
            .with_define("LATE", &round.to_string())
            .with_define("SCALE", "INNER")
            .with_define("SOON", &(round % 2).to_string())
            .with_define("INNER", &bit(1).to_string())
            .with_define("HIDDEN", &bit(2).to_string());
        // The inner header can be shared by compiles that differ in what the outer one names later.
        let outer = "#ifndef OUTER\n#include \"inner\"\nstatic const float outer = SOON;\n#endif\n";
        let mut read = |path: &str| {
            Ok(match path {
                "inner" => header(bit(3)),
                "h" => outer.into(),
                _ => main.clone(),
            }
            .into_bytes())
        };
        let [together, alone] =
            [&shared, &Compiler::new()].map(|it| it.compile(&format!("{round}.hlsl"), &options, &mut read));
        assert!(alone.code.is_some(), "{:?}", alone.diagnostics);
        assert_eq!((together.code, together.dependencies), (alone.code, alone.dependencies), "round {round}");
    }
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
