//! An engine whose manifest lists only some of its shaders.

use super::*;

const LISTING: &str = "include = ['../common']
defines = ['ENGINE']
targets = ['dxil', 'spirv']
target-flags.spirv = ['-fvk-use-dx-layout', '-fvk-b-shift', '256', '0']
[[shader]]
source = 'listed.hlsl'
entries = { first = 'ps_6_0', second = 'ps_6_0' }
matrix = { FOG = [false, true] }";
const FILES: [(&str, &str); 7] = [
    ("shaders/shaders.toml", LISTING),
    (
        "common/base.hlsli",
        "#ifdef ENGINE\ntypedef float Real;\n#endif\ncbuffer Frame : register(b0) { Real pair[2]; Real gain; };",
    ),
    ("common/late.hlsli", "Real late() { return gain; }"),
    ("common/orphan.hlsli", "#include \"base.hlsli\"\nReal orphan() { return gain; }"),
    ("shaders/listed.hlsl", LISTED),
    ("shaders/unlisted.hlsl", UNLISTED),
    ("shaders/apart.hlsl", "static float gain; float main() : SV_Target { return gain; }"),
];
const LISTED: &str = "#include \"base.hlsli\"
float first() : SV_Target { return gain; }
float second() : SV_Target {
#ifdef FOG
    return gain * fog;
#endif
    return 2;
}";
const UNLISTED: &str = "#include \"base.hlsli\"
#include \"late.hlsli\"
#if NEVER
float never() { return gain; }
#endif
float4 shade() : SV_Target { return late(); }";

fn open(name: &str, settings: Value) -> Editor {
    let folder = Folder::new();
    ["shaders", "common"].iter().for_each(|it| std::fs::create_dir(folder.path(it)).unwrap());
    FILES.iter().for_each(|(name, text)| folder.write(name, text));
    Editor::open_in(folder, name, FILES.iter().find(|it| it.0 == name).map_or("", |it| it.1), settings)
}

/// Runs the code action with a title, and gives its result.
fn act(editor: &mut Editor, title: &str) -> Value {
    let actions = editor.ask("codeAction", "");
    let action = actions.as_array().unwrap().iter().find(|it| it["title"] == title);
    editor.request("workspace/executeCommand", action.unwrap_or_else(|| panic!("{actions}"))["command"].clone())
}

fn output(editor: &mut Editor, target: &str) -> std::path::PathBuf {
    let uri = act(editor, &format!("Show the {target} output"));
    uri.as_str().unwrap().trim_start_matches(if cfg!(windows) { "file:///" } else { "file://" }).into()
}

#[test]
fn no_file_shows_a_false_error() {
    for (name, _) in &FILES[1..] {
        assert_eq!(open(name, json!(null)).notices, [json!([])], "{name}");
    }
}

#[test]
fn a_header_that_nothing_includes_may_count_on_the_usual_one() {
    assert_eq!(open("common/new.hlsli", json!(null)).edit("Real twice() { return 2 * gain; }"), json!([]));
}

#[test]
fn a_rename_reaches_every_file_and_inactive_branches() {
    let mut editor = open("common/base.hlsli", json!(null));
    let changes = editor.ask("rename", "gain")["changes"].clone();
    let count = |(uri, edits): (&String, &Value)| {
        format!("{} {}", uri.rsplit('/').next().unwrap(), edits.as_array().unwrap().len())
    };
    let mut counts: Vec<_> = changes.as_object().unwrap().iter().map(count).collect();
    counts.sort();
    assert_eq!(counts, ["base.hlsli 1", "late.hlsli 1", "listed.hlsl 2", "orphan.hlsli 1", "unlisted.hlsl 1"]);
    assert_eq!(editor.notices, [json!([])]);
}

#[test]
fn a_rename_names_the_places_that_it_cannot_judge() {
    let mut editor = open("common/base.hlsli", json!(null));
    editor.folder.write("common/late.hlsli", "Real late(Real gain = 1) { return gain; }");
    let changes = editor.ask("rename", "gain")["changes"].clone();
    assert!(!changes.to_string().contains("late.hlsli") && !changes.to_string().contains("unlisted.hlsl"));
    assert!(editor.notices[1]["message"].as_str().unwrap().ends_with("unlisted.hlsl:4"), "{:?}", editor.notices);
}

#[test]
fn hover_follows_each_targets_flags() {
    for name in ["shaders/listed.hlsl", "common/late.hlsli"] {
        let shown = open(name, json!(null)).ask("hover", "gain")["contents"]["value"].clone();
        let row = shown.as_str().unwrap().lines().find(|it| it.starts_with("- SPIR-V")).unwrap();
        assert!(row.contains("offset 20,") && row.ends_with("binding 256"), "{row}");
    }
}

#[test]
fn a_choice_changes_the_diagnostics_and_the_output() {
    let mut editor = open("shaders/listed.hlsl", json!(null));
    act(&mut editor, "Use the entry point second (ps_6_0)");
    editor.published();
    act(&mut editor, "Use the target spirv");
    editor.published();
    let file = output(&mut editor, "SPIR-V");
    assert!(std::fs::read_to_string(&file).unwrap().contains("\"second\""));
    act(&mut editor, "Use the permutation FOG=1");
    assert!(editor.published()[0]["message"].as_str().unwrap().contains("'fog'"));
    assert!(std::fs::read_to_string(&file).unwrap().contains("'fog'"));
}

#[test]
fn an_unlisted_shader_has_any_target_and_its_first_entry_point() {
    let mut editor = open("shaders/unlisted.hlsl", json!(null));
    act(&mut editor, "Use the target wgsl");
    editor.published();
    assert!(std::fs::read_to_string(output(&mut editor, "WGSL")).unwrap().contains("@fragment"));
}

#[test]
fn settings_give_folders_and_defines() {
    let mut editor = open("new.hlsl", json!({ "includeFolders": ["common"], "defines": ["COUNT=2"] }));
    assert_eq!(editor.edit("#include \"base.hlsli\"\nstatic int list[COUNT];"), json!([]));
    editor
        .tell("workspace/didChangeConfiguration", json!({ "settings": { "hlslc": { "includeFolders": ["common"] } } }));
    assert!(editor.published()[0]["message"].as_str().unwrap().contains("'COUNT'"));
}

#[test]
fn symbols_come_from_files_that_are_not_open() {
    let found = open("shaders/listed.hlsl", json!(null)).request("workspace/symbol", json!({ "query": "ORPH" }));
    assert_eq!((&found[0]["name"], places(&found[0]["location"])), (&json!("orphan"), vec!["orph:1:5".to_owned()]));
}

#[test]
fn an_unlisted_shader_gets_the_macro_that_declares_what_it_uses() {
    let mut editor = open("shaders/new.hlsl", json!(null));
    assert_eq!(editor.edit("#ifdef RAYS\nBuffer<float> hits;\n#endif\nfloat f() { return hits[0]; }"), json!([]));
    let hiding = editor.edit("#ifdef RAYS\nBuffer<float> hits;\n#else\nfloat f() { return hits[0]; }\n#endif");
    assert_eq!(hiding.as_array().unwrap().len(), 1);
}
