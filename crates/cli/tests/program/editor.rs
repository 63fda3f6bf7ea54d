mod protocol;
mod workspace;

use std::io::BufReader;
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::Folder;

const HEADER: &str = "#define TWICE(x) ((x) * factor)
static const int factor = 1 + 1;
struct Light { float3 colour; float2 range; Quality quality; };
cbuffer Scene : register(b3) { float weights[2]; float exposure; Light sun; };
float dim(float value, out float rest) { rest = 0; return value; }
";
const MAIN: &str = r#"typedef int Quality;
#include "light.hlsli"
Texture2D picture; SamplerState filter;
namespace tone { enum Mode { Flat, Film }; template <typename T> T map(T x) { return x; } }
#ifndef FAST
float unused;
#endif
[RootSignature("CBV(b3), DescriptorTable(SRV(t0)), StaticSampler(s0)")]
float4 main(float2 at : TEXCOORD) : SV_Target {
    /* é😀 */ float rest, level = dim(TWICE(exposure), rest);
    for (int step = 0; step < tone::Film; step++) { level += tone::map(sun.range.x); }
    return picture.Sample(filter, at) * level;
}
"#;
const MANIFEST: &str = "include = ['inc']\ndefines = ['FAST']\n[[shader]]\nsource = 'main é.hlsl'\nprofile = 'ps_6_0'\n[[shader]]\nsource = 'other.hlsl'\nprofile = 'ps_6_0'";
const OTHER: &str = "#define Quality int\n#include \"light.hlsli\"\nfloat main() : SV_Target { return exposure; }";

struct Editor {
    folder: Folder,
    server: Child,
    answers: BufReader<ChildStdout>,
    /// The document being edited.
    uri: String,
    text: String,
    /// What came while an answer was awaited.
    notices: Vec<Value>,
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

impl Editor {
    fn open(name: &str, text: &str) -> Editor {
        let folder = Folder::with(&[
            ("main é.hlsl", MAIN),
            ("inc/light.hlsli", HEADER),
            ("other.hlsl", OTHER),
            ("shaders.toml", MANIFEST),
        ]);
        Editor::open_in(folder, name, text, json!(null))
    }

    fn start(folder: Folder) -> Editor {
        let mut command = folder.command(env!("CARGO_BIN_EXE_hlslc"));
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(server.stdout.take().unwrap());
        Editor { folder, answers, server, uri: String::new(), text: String::new(), notices: Vec::new() }
    }

    /// The folder is the workspace. Gives an editor whose first diagnostics are among its notices.
    fn open_in(folder: Folder, name: &str, text: &str, settings: Value) -> Editor {
        let mut editor = Editor::start(folder);
        let root = editor.uri_of("");
        editor.request("initialize", json!({ "capabilities": {}, "rootUri": root, "initializationOptions": settings }));
        editor.tell("initialized", json!({}));
        (editor.uri, editor.text) = (editor.uri_of(name), text.into());
        let document = json!({ "uri": editor.uri, "languageId": "hlsl", "version": 0, "text": text });
        editor.tell("textDocument/didOpen", json!({ "textDocument": document }));
        let first = editor.published();
        editor.notices.push(first);
        editor
    }

    fn uri_of(&self, name: &str) -> String {
        let root = self.folder.0.path().to_str().unwrap().replace('\\', "/");
        format!("file:///{}/{}", root.trim_start_matches('/'), name.replace(" é", "%20%C3%A9"))
    }

    fn tell(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params).into());
    }

    fn published(&mut self) -> Value {
        let Some(Message::Notification(it)) = Message::read(&mut self.answers).unwrap() else {
            panic!("{}", self.text)
        };
        assert_eq!(it.params["uri"], self.uri);
        it.params["diagnostics"].clone()
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    /// Gives the diagnostics.
    fn edit(&mut self, text: &str) -> Value {
        self.text = text.into();
        let params = json!({ "textDocument": { "uri": self.uri, "version": 1 }, "contentChanges": [{ "text": text }] });
        self.tell("textDocument/didChange", params);
        self.published()
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.into(), params).into());
        loop {
            match Message::read(&mut self.answers).unwrap() {
                Some(Message::Response(it)) => {
                    return it.result.unwrap_or_else(|| it.error.map(|it| it.message).into());
                }
                Some(Message::Notification(it)) => self.notices.push(it.params),
                _ => panic!("{method}: {}", self.text),
            }
        }
    }

    fn ask_at(&mut self, method: &str, offset: usize) -> Value {
        let line = self.text[..offset].rsplit('\n').next().unwrap();
        let at = json!({ "line": self.text[..offset].matches('\n').count(), "character": line.encode_utf16().count() });
        let start = if method == "inlayHint" { json!({ "line": 0, "character": 0 }) } else { at.clone() };
        let params = json!({
            "textDocument": { "uri": self.uri },
            "position": at,
            "range": { "start": start, "end": at },
            "newName": "renamed",
            "context": { "includeDeclaration": true, "diagnostics": [], "triggerKind": 1, "isRetrigger": false },
        });
        self.request(&format!("textDocument/{method}"), params)
    }

    /// Asks at the end of the first place where some text stands.
    fn ask(&mut self, method: &str, after: &str) -> Value {
        self.ask_at(method, self.text.find(after).unwrap() + after.len())
    }
}

/// Each as `file:line:column`, from 0.
fn places(locations: &Value) -> Vec<String> {
    let one = |it: &Value| {
        let start = &it["range"]["start"];
        format!(
            "{}:{}:{}",
            &it["uri"].as_str().unwrap().rsplit('/').next().unwrap()[..4],
            start["line"],
            start["character"]
        )
    };
    locations.as_array().map_or_else(|| vec![one(locations)], |all| all.iter().map(one).collect())
}

#[test]
fn diagnostics_follow_the_buffer_and_bring_fixes() {
    let mut editor = Editor::open("main é.hlsl", MAIN);
    assert_eq!(editor.edit(MAIN), json!([]));
    let found = editor.edit(&MAIN.replace("exposure", "exposur"));
    assert_eq!(
        found[0]["range"],
        json!({ "start": { "line": 9, "character": 44 }, "end": { "line": 9, "character": 51 } })
    );
    assert_eq!(editor.ask("codeAction", "exposur")[0]["edit"]["changes"][&editor.uri][0]["newText"], "exposure");
    assert_eq!(editor.edit(&MAIN.replace("CBV(b3), ", ""))[0]["code"], "H0703");
    let inside = editor.edit(&MAIN.replace("typedef int Quality;", ""));
    assert_eq!(places(&inside[0]["relatedInformation"][0]["location"]), ["ligh:2:44"]);
}

#[test]
fn a_header_is_checked_as_its_includer_sees_it() {
    let mut editor = Editor::open("inc/light.hlsli", HEADER);
    assert_eq!(editor.edit(HEADER), json!([]));
    assert_eq!(places(&editor.ask("definition", "Quality")), ["main:0:12"]);
}

#[test]
fn a_file_outside_the_manifest_needs_no_entry_point() {
    assert_eq!(
        Editor::open("new.hlsl", "").edit("[[vk::binding(1)]] Buffer b; float16_t f() { return 1; }"),
        json!([])
    );
}

#[test]
fn names_lead_to_definitions_and_uses() {
    let mut editor = Editor::open("main é.hlsl", MAIN);
    for (after, place) in [
        ("= dim", "ligh:4:6"),
        ("TWICE", "ligh:0:8"),
        ("sun.range", "ligh:2:37"),
        ("\"light", "ligh:0:0"),
        ("::Film", "main:3:35"),
        ("::map", "main:3:67"),
        ("* level", "main:9:26"),
    ] {
        assert_eq!(places(&editor.ask("definition", after)), [place], "{after}");
    }
    assert_eq!(places(&editor.ask("references", "exposure")), ["ligh:3:55", "main:9:44", "othe:2:34"]);
    assert_eq!(editor.ask("rename", "exposure")["changes"].as_object().unwrap().len(), 3);
    assert_eq!(editor.ask("rename", ".Sample"), "only what the source declares can be renamed");
    let symbols = editor.ask("documentSymbol", "");
    let names: Vec<_> = symbols.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["Quality", "picture", "filter", "tone", "Mode", "Flat", "Film", "map", "main"]);
    let tokens = editor.ask("semanticTokens/full", "");
    assert!(
        tokens["data"].as_array().unwrap().chunks(5).any(|it| it[1..4] == [0, "float unused;".len(), 12]),
        "the inactive line"
    );
}

#[test]
fn hover_shows_values_and_layouts() {
    let mut editor = Editor::open("inc/light.hlsli", HEADER);
    for (after, words) in [
        ("int factor", "static const int factor = 2"),
        ("TWICE", "#define TWICE(x) ((x) * factor)"),
        ("exposure", "- DXIL: offset 20, size 4, padding 8; in Scene, register 3, space 0\n- SPIR-V: offset 32"),
        ("colour", "- Metal: offset 0, size 12, padding 4"),
    ] {
        let shown = editor.ask("hover", after)["contents"]["value"].clone();
        assert!(shown.as_str().unwrap().contains(words), "{shown}");
    }
}

#[test]
fn half_typed_code_is_completed() {
    let mut editor = Editor::open("main é.hlsl", MAIN);
    for (old, typed, offered, absent) in [
        ("level += tone::map(sun.range.x);", "level += dim(sun.", "range", "main"),
        ("level += tone::map(sun.range.x);", "sun.range.", "xy", "z"),
        ("level += tone::map(sun.range.x);", "if (st", "step", "unused"),
        ("return picture.Sample(filter, at) * level;", "return ", "level", "value"),
        ("return picture.Sample(filter, at) * level;", "picture.Ga", "GatherRed", "Store"),
        ("return picture.Sample(filter, at) * level;", "tone::", "Film", "lerp"),
        ("SV_Target {", "SV_", "SV_Depth", "lerp"),
        ("[RootSignature(", "[num", "numthreads", "lerp"),
        ("StaticSampler(s0)", "Stat", "StaticSampler", "lerp"),
        ("light.hlsli\"", "", "light.hlsli", "lerp"),
    ] {
        editor.edit(&MAIN.replace(old, typed));
        let items = editor.ask_at("completion", MAIN.find(old).unwrap() + typed.len());
        let has = |label: &str| items.as_array().unwrap().iter().any(|it| it["label"] == label);
        assert!(has(offered) && !has(absent), "{typed}");
    }
    editor.edit(&MAIN.replace("rest);", ""));
    let help = editor.ask("signatureHelp", "exposure), ");
    assert_eq!(
        (&help["signatures"][0]["label"], &help["activeParameter"]),
        (&json!("float dim(float value, out float rest)"), &json!(1))
    );
}

#[test]
fn no_request_at_any_place_of_a_half_typed_file_fails() {
    let methods = [
        "completion",
        "signatureHelp",
        "hover",
        "definition",
        "references",
        "rename",
        "codeAction",
        "documentSymbol",
        "inlayHint",
        "semanticTokens/full",
    ];
    for (name, text) in [("main é.hlsl", MAIN), ("inc/light.hlsli", HEADER)] {
        let mut editor = Editor::open(name, text);
        for (offset, _) in text.char_indices() {
            let line_end = offset + text[offset..].find('\n').unwrap();
            for typed in [text[..offset].into(), [&text[..offset], &text[line_end..]].concat()] {
                assert!(!editor.edit(&typed).to_string().contains("H0006"), "{typed}");
                methods.iter().for_each(|method| drop(editor.ask_at(method, offset)));
            }
        }
    }
}

#[test]
fn neovim_drives_the_server() {
    let editor = Editor::open("main é.hlsl", MAIN);
    editor.folder.write("drive.lua", include_str!("drive.lua"));
    editor.folder.tool("nvim", &["--headless", "--clean", "-n", "main é.hlsl", "-c", "luafile drive.lua"]);
}

#[test]
fn a_manifest_has_its_response_files_beside_it() {
    let mut editor = Editor::open("inc/b.hlsl", "");
    editor.folder.write("inc/shaders.toml", "flags = ['@flags']\n[[shader]]\nsource = 'b.hlsl'\nprofile = 'ps_6_0'");
    editor.folder.write("inc/flags", "-DRED=1");
    assert_eq!(editor.edit("float main() : SV_Target { return RED; }"), json!([]));
}

#[cfg(any(windows, target_os = "macos"))]
#[test]
fn a_header_is_one_file_in_any_letter_case() {
    let mut editor = Editor::open("main é.hlsl", MAIN);
    editor.folder.write("other.hlsl", OTHER.replace("light.hlsli", "Light.HLSLI"));
    assert_eq!(editor.ask("rename", "exposure")["changes"].as_object().unwrap().len(), 3);
}

#[test]
fn hints_name_parameters_and_offsets() {
    let labels = |editor: &mut Editor| {
        let hints = editor.ask_at("inlayHint", editor.text.len());
        let one = |it: &Value| {
            format!("{}:{} {}", it["position"]["line"], it["position"]["character"], it["label"].as_str().unwrap())
        };
        hints.as_array().unwrap().iter().map(one).collect::<Vec<_>>()
    };
    assert_eq!(labels(&mut Editor::open("main é.hlsl", MAIN)), ["9:38 value:"]);
    let offsets = labels(&mut Editor::open("inc/light.hlsli", HEADER));
    assert_eq!(offsets[..2], ["2:29 offset 0", "2:43 offset 16"]);
    assert_eq!(offsets[4], "3:64 offset 20");
}
