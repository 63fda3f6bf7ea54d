//! The assembler refuses a listing that has been edited wrongly. The shader tests show that it takes right ones.

use hlslc::{Compiler, Options, Target};

const SOURCE: &str = "RWBuffer<float> Out : register(u1); static const float Table[5] = { 1, 3, 5, 7, 2 };
    float4 main(float2 at : AT, nointerpolation uint n : N) : SV_Target {
        [loop] for (uint i = 0; i < n; i++) Out[i] = at.x > 0 ? Table[i] : at.y;
        return 1;
    }";

/// The input `AT`, from its type on.
const INPUT: &str = "i8 2, i32 1, i8 2, i32 0, i8 0";

/// Text of the listing, what replaces it, and words of the message.
#[rustfmt::skip]
const EDITS: &[[&str; 3]] = &[
    [INPUT, "i8 2, i32 0, i8 2, i32 0, i8 0", "signature"],
    [INPUT, "i8 2, i32 2, i8 2, i32 0, i8 0", "signature"],
    [INPUT, "i8 2, i32 1, i8 0, i32 0, i8 0", "signature"],
    [INPUT, "i8 2, i32 1, i8 2, i32 32, i8 0", "signature"],
    [INPUT, "i8 2, i32 1, i8 2, i32 0, i8 3", "signature"],
    [INPUT, "i8 256, i32 1, i8 2, i32 0, i8 0", ""],
    [INPUT, "i8 -129, i32 1, i8 2, i32 0, i8 0", ""],
    ["!\"ps\"", "!\"\"", ""],
    ["ret void", "ret i32 0", ""],
    ["br label %", "br label %missing", "missing"],
    ["[5 x float] [float", "[5 x float] [float 0.0, float", ""],
    ["!dx.version = !{!", "!dx.version = !{!99", ""],
    ["ret void", "%bad = select i1 true, i32 1, float 0.0\n ret void", ""],
    ["ret void", "br i32 1, label %0, label %0", ""],
    ["ret void", "%bad = add i32 1, 1\n %bad = add i32 1, 1\n ret void", "bad"],
    ["target triple", "@twice = global i32 0\n@twice = global i32 0\ntarget triple", "twice"],
    ["target triple", "@wide = global [65536 x [65536 x [65536 x [65536 x i32]]]] zeroinitializer\ntarget triple", ""],
];

fn listing() -> String {
    let code = Compiler::new().compile_source("a.hlsl", SOURCE, &Options::new(Target::Dxil, "ps_6_0")).code;
    dxil::listing(&code.unwrap()).unwrap()
}

#[test]
fn each_wrong_edit_is_refused() {
    let listing = listing();
    dxil::assemble(listing.as_bytes()).unwrap();
    for [old, new, words] in EDITS {
        assert!(listing.contains(old), "'{old}' is not in {listing}");
        let refusal = dxil::assemble(listing.replacen(old, new, 1).as_bytes()).expect_err(new);
        assert!(refusal.message.contains(words), "{new}: {}", refusal.message);
    }
}

#[test]
fn numbers_and_names_keep_their_bits() {
    let added = "@numbers = internal constant [3 x float] [float 0xFFF8000020000000, float -0.000000e+00, float 1.500000e+00]\n\
        @\"a\\22b\\5C\" = internal constant [2 x i8] [i8 -128, i8 127]\n";
    let used = "%first = getelementptr [3 x float], [3 x float]* @numbers, i32 0, i32 0\n\
        %second = getelementptr [2 x i8], [2 x i8]* @\"a\\22b\\5C\", i32 0, i32 0\n ret void";
    let edited = listing().replacen("define", &format!("{added}define"), 1).replacen("ret void", used, 1);
    let again = dxil::listing(&dxil::assemble(edited.as_bytes()).unwrap()).unwrap();
    for kept in ["float 0xFFF8000020000000, float -0.000000e+00, float 1.500000e+00", "@\"a\\22b\\5C\" = "] {
        assert!(again.contains(kept), "'{kept}' is not in {again}");
    }
}
