//! The protocol's rules for a server's life, its URIs and its positions.

use super::*;

#[test]
fn the_exit_status_says_whether_a_shutdown_came_first() {
    for (shuts_down, status) in [(true, 0), (false, 1)] {
        let mut editor = Editor::open("new.hlsl", "");
        if shuts_down {
            assert_eq!(editor.request("shutdown", json!(null)), json!(null));
            assert_eq!(editor.ask("hover", ""), "only exit may follow shutdown");
        }
        editor.tell("exit", json!(null));
        assert_eq!(editor.server.wait().unwrap().code(), Some(status));
    }
}

#[test]
fn requests_out_of_order_or_of_the_wrong_shape_get_errors() {
    let mut editor = Editor::start(Folder::new());
    assert_eq!(editor.request("shutdown", json!(null)), "initialize must come first");
    assert_eq!(editor.request("initialize", json!({}))["serverInfo"]["name"], "hlslc");
    assert_eq!(editor.request("initialize", json!({})), "initialize may be sent only once");
    assert_eq!(editor.request("textDocument/hover", json!({})), "missing field `textDocument`");
}

#[test]
fn closing_clears_diagnostics_under_the_editors_own_uri() {
    let mut editor = Editor::open("%61+b.hlsl", "wrong");
    editor.tell("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri } }));
    assert_eq!(editor.published(), json!([]));
}

#[test]
fn a_byte_order_mark_is_a_column_if_the_editor_sends_it() {
    let mut editor = Editor::open("new.hlsl", "");
    assert_eq!(editor.edit("\u{feff}static int a = b;")[0]["range"]["start"]["character"], 16);
}

#[test]
fn only_the_kinds_of_action_that_are_asked_for_are_given() {
    let mut editor = Editor::open("new.hlsl", "static int colour, a = color;");
    let range = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 0, "character": 0 } });
    for (only, first) in
        [("quickfix", Some("quickfix")), ("source", Some("source.hlslc.output")), ("sour", None), ("refactor", None)]
    {
        let context = json!({ "diagnostics": [], "only": [only] });
        let params = json!({ "textDocument": { "uri": editor.uri }, "range": range, "context": context });
        let found = editor.request("textDocument/codeAction", params);
        assert_eq!(found[0]["kind"].as_str(), first);
        assert!(found.as_array().unwrap().iter().all(|it| it["kind"].as_str().unwrap().starts_with(only)));
    }
}
