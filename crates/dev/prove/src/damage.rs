//! Seeded damage to real shaders, none of which may crash the compiler.

use std::path::Path;

use base::Source;
use hlslc::{Compiler, Options};
use syntax::Lexed;

const ROUNDS: usize = 10;

/// A text cut short, and with two of its tokens swapped.
fn variants(text: &str, random: &mut fastrand::Rng) -> Vec<String> {
    let lexed = Lexed::new(Source::new(text));
    let starts: Vec<_> = lexed.tokens().iter().map(|token| token.loc.0 as usize).collect();
    let pieces: Vec<_> = starts.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect();
    let mut all: Vec<_> =
        (0..ROUNDS).map(|_| text[..text.floor_char_boundary(random.usize(..=text.len()))].to_owned()).collect();
    for _ in (0..ROUNDS).filter(|_| !pieces.is_empty()) {
        let mut swapped = pieces.clone();
        swapped.swap(random.usize(..pieces.len()), random.usize(..pieces.len()));
        all.push(swapped.concat());
    }
    all
}

/// Each variant of a file that gives an internal error, with the message.
pub fn crashes(compiler: &Compiler, path: &Path, options: &Options, seed: u64) -> Vec<(String, String)> {
    let (name, source) = (path.to_string_lossy(), Source::decode(&std::fs::read(path).expect("the file is there")));
    let crash = |text: String| {
        let found = compiler.compile_source(&name, &text, options).diagnostics;
        found.into_iter().find(|it| it.code == "H0006").map(|it| (text, it.message))
    };
    variants(source.text(), &mut fastrand::Rng::with_seed(seed)).into_iter().filter_map(crash).collect()
}

/// Tries every case that a folder's `cases.jsonl` lists, and returns how many variants crashed.
pub fn suite(folder: &str) -> usize {
    let (compiler, out) = (Compiler::new(), std::env::current_dir().expect("there is a working folder"));
    std::env::set_current_dir(folder).expect("the folder is there");
    let (cases, mut faults, mut tried) = (std::fs::read_to_string("cases.jsonl").expect("it has cases"), 0, 0);
    for (seed, line) in (0..).zip(cases.lines()) {
        let case: serde_json::Value = serde_json::from_str(line).expect("a case is JSON");
        let words: Vec<String> = serde_json::from_value(case["args"].clone()).unwrap_or_default();
        let file = case["file"].as_str().expect("a case has a file");
        let for_glslang =
            || hlslc::CommandLine::parse_glslang([&words[1..], &[file.into()]].concat()).map(|it| it.options).ok();
        let options = if words.first().is_some_and(|it| it == "glslang") {
            for_glslang()
        } else {
            Options::default().with_flags(&words).ok()
        };
        let Some(options) = options else { continue };
        tried += 2 * ROUNDS;
        for (text, message) in crashes(&compiler, file.as_ref(), &options, seed) {
            faults += 1;
            println!("damaged-{faults}.hlsl, from {file} {}: {message}", words.join(" "));
            std::fs::write(out.join(format!("damaged-{faults}.hlsl")), text)
                .expect("the working folder can be written");
        }
    }
    println!("{faults} of {tried} damaged files crash");
    faults
}
