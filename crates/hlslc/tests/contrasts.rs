//! Each block of a file in `contrasts` shows where a rule begins to hold, with variants of one shader on either side.
//!
//! `docs/testing.md` describes the files.

use hlslc::{Compiler, Options};

const PRELUDE: &str = include_str!("contrasts/prelude.hlsli");
const ARROW: &str = " =>";

/// How many lines hold the pieces of a pattern, in order.
fn count(text: &str, pattern: &str) -> usize {
    let holds = |line: &&str| {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        pattern.split("...").try_fold(line.as_str(), |rest, piece| Some(rest.split_once(piece)?.1)).is_some()
    };
    text.lines().filter(holds).count()
}

fn check(flags: &str, source: &str, claims: &str) -> Result<(), String> {
    let mut options = Options::default().with_flags(flags.split_whitespace()).map_err(|why| format!("{why:?}"))?;
    options.listing = true;
    let output = Compiler::new().compile_source("a.hlsl", &format!("{PRELUDE}{source}"), &options);
    let messages: String = output.diagnostics.iter().map(|it| format!("{}\n", it.message)).collect();
    let text = format!("{messages}{}", output.text.as_deref().unwrap_or_default());
    let holds = |claim: &str| match claim.split_once(' ') {
        None => claim == "compiles" && output.succeeded(),
        Some(("refused", words)) => !output.succeeded() && count(&messages, words) > 0,
        _ if !output.succeeded() => false,
        Some(("has", pattern)) => count(&text, pattern) > 0,
        Some(("lacks", pattern)) => count(&text, pattern) == 0,
        Some((lines, pattern)) => lines.parse() == Ok(count(&text, pattern)),
    };
    claims.trim().split(" | ").find(|claim| !holds(claim)).map_or(Ok(()), |claim| Err(format!("not '{claim}'\n{text}")))
}

fn check_file(target: &str, flag: &str) {
    let path = format!("{}/tests/contrasts/{target}.txt", env!("CARGO_MANIFEST_DIR"));
    let (text, mut faults) = (std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n"), Vec::new());
    for block in text.split("\n\n") {
        let lines = block.lines().filter(|line| !line.starts_with("# "));
        let (variants, shared): (Vec<_>, Vec<_>) = lines.partition(|line| line.contains(ARROW));
        assert!(!variants.is_empty(), "{path}: this block claims nothing:\n{block}");
        for (values, claims) in variants.iter().filter_map(|line| line.split_once(ARROW)) {
            let fill = |text: String, (at, value): (u32, &str)| text.replace(&format!("${at}"), value.trim());
            let filled = (1..).zip(values.split(" | ")).fold(shared.join("\n"), fill);
            let (flags, source) = filled.split_once('\n').unwrap();
            let verdict = check(&format!("{flag} {flags}"), source, claims);
            faults.extend(verdict.err().map(|why| format!("{filled}\n{why}")));
        }
    }
    assert!(faults.is_empty(), "{} wrong in {path}:\n\n{}", faults.len(), faults.join("\n"));
}

macro_rules! targets {
    ($($name:ident $flag:literal)*) => {
        $(#[test]
        fn $name() {
            check_file(stringify!($name), $flag);
        })*
    };
}

targets!(dxil "" dxbc "-dxbc" spirv "-spirv" metal "-msl" glsl "-glsl" wgsl "-wgsl");
