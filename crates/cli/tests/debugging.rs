//! Reads debug information back, as a debugger does, and checks that it leads to the right source.

use std::collections::HashMap;
use std::process::Command;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/debug/variables.hlsl");
const SOURCE: &str = include_str!("../../../tests/debug/variables.hlsl");

// SPIR-V's opcodes, and then those of NonSemantic.Shader.DebugInfo.100.
const SOURCE_TEXT: u32 = 3;
const STRING: u32 = 7;
const LINE: u32 = 8;
const EXTENDED: u32 = 12;
const CONSTANT: u32 = 43;
const MULTIPLY: u32 = 133;
const DEBUG_GLOBAL: u32 = 18;
const DEBUG_BLOCK: u32 = 21;
const DEBUG_SCOPE: u32 = 23;
const DEBUG_VARIABLE: u32 = 26;
const DEBUG_DECLARE: u32 = 28;
const DEBUG_VALUE: u32 = 29;
const DEBUG_SOURCE: u32 = 35;
const DEBUG_LINE: u32 = 103;

fn compile(flags: &[&str]) -> Vec<u8> {
    let output = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let mut command = Command::new(env!("CARGO_BIN_EXE_hlslc"));
    assert!(command.args(flags).args(["-T", "cs_6_0", PATH, "-Fo"]).arg(&output).status().unwrap().success());
    std::fs::read(&output).unwrap()
}

fn line_of(text: &str) -> u32 {
    SOURCE.lines().position(|line| line.contains(text)).unwrap() as u32 + 1
}

struct Module {
    instructions: Vec<(u32, Vec<u32>)>,
    /// The operands after the result id of strings, constants and extended instructions.
    definitions: HashMap<u32, Vec<u32>>,
}

impl Module {
    fn new(flags: &[&str]) -> Self {
        let words: Vec<u32> = compile(flags).as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        let (mut it, mut rest) = (Module { instructions: Vec::new(), definitions: HashMap::new() }, &words[5..]);
        while let Some(&first) = rest.first() {
            let (opcode, operands) = (first & 0xffff, &rest[1..first as usize >> 16]);
            match opcode {
                STRING => it.definitions.insert(operands[0], operands[1..].to_vec()),
                CONSTANT => it.definitions.insert(operands[1], operands[2..].to_vec()),
                EXTENDED => it.definitions.insert(operands[1], operands[3..].to_vec()),
                _ => None,
            };
            it.instructions.push((opcode, operands.to_vec()));
            rest = &rest[operands.len() + 1..];
        }
        it
    }

    /// The operands of the notes of one kind, among the first `before` instructions.
    fn notes(&self, kind: u32, before: usize) -> Vec<&[u32]> {
        let all = self.instructions.iter().take(before);
        all.filter(|(opcode, operands)| *opcode == EXTENDED && operands[3] == kind).map(|it| &it.1[4..]).collect()
    }

    fn operand(&self, note: u32, index: usize) -> u32 {
        self.definitions[&note][index + 1]
    }

    fn number(&self, id: u32) -> u32 {
        self.definitions[&id][0]
    }

    fn text(&self, id: u32) -> String {
        text(&self.definitions[&id])
    }

    /// The position and the result of the one multiplication.
    fn product(&self) -> (usize, u32) {
        let at = self.instructions.iter().position(|it| it.0 == MULTIPLY).unwrap();
        (at, self.instructions[at].1[1])
    }
}

fn text(words: &[u32]) -> String {
    String::from_utf8(words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&it| it != 0).collect()).unwrap()
}

#[test]
fn spirv_lines_name_the_statement_and_hold_the_source() {
    let module = Module::new(&["-spirv", "-Zi"]);
    let line = module.instructions[..module.product().0].iter().rfind(|it| it.0 == LINE).unwrap();
    assert_eq!((module.text(line.1[0]).as_str(), line.1[1]), (PATH, line_of("given * 2")));
    assert_eq!(text(&module.instructions.iter().find(|it| it.0 == SOURCE_TEXT).unwrap().1[3..]), SOURCE);
}

#[test]
fn spirv_scopes_lead_through_the_inlined_call() {
    let module = Module::new(&["-spirv", "-fspv-debug=vulkan-with-source"]);
    let last = |kind| module.notes(kind, module.product().0).pop().unwrap();
    assert_eq!(module.number(last(DEBUG_LINE)[1]), line_of("given * 2"));
    let &[function, call] = last(DEBUG_SCOPE) else { panic!("the scope is not inlined") };
    assert_eq!(module.text(module.operand(function, 0)), "twice");
    assert_eq!(module.number(module.operand(call, 0)), line_of("= twice("));
    assert_eq!(module.text(module.operand(module.operand(call, 1), 0)), "main");
    assert_eq!(module.text(last(DEBUG_SOURCE)[1]), SOURCE);
}

#[test]
fn spirv_variables_have_their_lines_scopes_and_values() {
    let module = Module::new(&["-spirv", "-fspv-debug=vulkan"]);
    let all = |kind| module.notes(kind, usize::MAX);
    let variable = |kind, name| all(kind).into_iter().find(|it| module.text(it[0]) == name).unwrap();
    let inner = variable(DEBUG_VARIABLE, "inner");
    assert_eq!(module.number(inner[3]), line_of("float inner"));
    assert_eq!(module.definitions[&inner[5]][0], DEBUG_BLOCK);
    assert_eq!(module.number(variable(DEBUG_VARIABLE, "given")[7]), 1);
    assert_eq!(module.number(variable(DEBUG_GLOBAL, "shared_total")[3]), line_of("groupshared"));

    let name = |note: &[u32]| module.text(module.operand(note[0], 0));
    assert_eq!(all(DEBUG_DECLARE).into_iter().map(name).collect::<Vec<_>>(), ["table"]);
    let holders = all(DEBUG_VALUE).into_iter().filter(|it| it[1] == module.product().1);
    let holders: Vec<_> = holders.map(|it| (name(it), it[3..].iter().map(|&at| module.number(at)).collect())).collect();
    assert_eq!(holders, [("doubled".to_owned(), vec![]), ("pair".to_owned(), vec![1, 1])]);
}

#[test]
fn unoptimised_spirv_keeps_the_names_of_functions_and_variables() {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/control/labels-in-statements.hlsl");
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_hlslc"));
    let listing = command.args(["-spirv", "-Od", "-Tcs_6_0", source]).output().unwrap().stdout;
    let listing = String::from_utf8(listing).unwrap();
    for name in ["branches", "unrolled", "loops", "choice", "path", "trips", "lane"] {
        assert!(listing.contains(&format!(" \"{name}\"\n")), "{name} is not in {listing}");
    }
    assert_eq!(listing.matches("OpFunctionCall").count(), 3);
}

#[test]
fn metal_statements_follow_their_line_directives() {
    let metal = String::from_utf8(compile(&["-msl", "-Zi"])).unwrap();
    let lines: Vec<&str> = metal.lines().collect();
    for (written, source) in
        [("float twice(", "float twice("), ("Out[lane] =", "Out[lane] ="), ("shared_total = 1", "shared_total = 1")]
    {
        let at = lines.iter().position(|line| line.contains(written)).unwrap();
        assert!(lines[at - 1].starts_with(&format!("#line {} \"", line_of(source))), "{written} in:\n{metal}");
    }
}

#[test]
fn a_listing_holds_the_debug_information() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hlslc"));
    let listing = command.args(["-spirv", "-fspv-debug=vulkan", "-T", "cs_6_0", PATH]).output().unwrap().stdout;
    assert!(String::from_utf8(listing).unwrap().contains("\"doubled\""));
}
