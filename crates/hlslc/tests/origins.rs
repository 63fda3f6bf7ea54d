//! Each target's listing leads back to the source.

use hlslc::{Compiler, Options, Target};

const MAIN: &str = "#include \"é.hlsli\"
float main(float a : A, nointerpolation int b : B) : SV_Target {
    float c = sqrt(a);
    switch (b) { case 1: c += 2; break; case 5: c *= a; break; case 9: discard; }
    if (b > 20) discard;
    return shade(c);
}";
const HEADER: &str = "float shade(float x) {\n    return frac(x);\n}";

#[test]
fn an_operation_comes_from_the_line_that_calls_it() {
    for target in [Target::Dxil, Target::Dxbc, Target::SpirV, Target::Metal, Target::Glsl, Target::Wgsl] {
        let mut options = Options::new(target, "ps_6_0");
        options.listing = true;
        let mut read = |path: &str| Ok(if path == "a.hlsl" { MAIN } else { HEADER }.into());
        let listing = Compiler::new().compile("a.hlsl", &options, &mut read).text.unwrap().to_lowercase();
        let origins = driver::origins("a.hlsl", &options, &mut read);
        assert_eq!(origins.len(), listing.lines().count(), "{target:?}");
        for (spellings, file, line) in [(["sqrt"; 2], "a.hlsl", 3), (["fract", "frc"], "é.hlsli", 2)] {
            let at = listing.lines().position(|text| spellings.iter().any(|it| text.contains(it))).unwrap();
            let found = origins[at].as_ref().map(|it| (it.0.trim_start_matches("./"), it.1));
            assert_eq!(found, Some((file, line)), "{target:?}");
        }
    }
}
