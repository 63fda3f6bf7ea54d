//! Where `#include` looks.

use crate::Folder;

fn preprocess(folder: &Folder, source: &str, flags: &[&str]) -> String {
    folder.write("b.hlsl", source);
    let done = folder.command(env!("CARGO_BIN_EXE_hlslc")).args(["-P", "-Fi-", "b.hlsl"]).args(flags).output().unwrap();
    String::from_utf8([done.stdout, done.stderr].concat()).unwrap()
}

#[test]
fn a_place_that_cannot_hold_the_header_is_passed_over() {
    let folder = Folder::with(&[("inc/b.h", "found")]);
    std::fs::create_dir_all(folder.path("decoy/b.h")).unwrap();
    for wrong in ["decoy", "a.hlsl", "C:\\x\"", "C:\\sdk\\*", "a<b", &"n".repeat(300)] {
        let text = preprocess(&folder, "#include <b.h>", &["-I", wrong, "-Iinc"]);
        assert!(text.ends_with("\nfound\n"), "{wrong}: {text}");
    }
}

/// On Windows such a path starts with `\\?\`.
#[test]
fn a_canonical_path_names_an_include_folder() {
    let folder = Folder::with(&[("inc/b.h", "#include \"./../inc/c.h\""), ("inc/c.h", "found")]);
    let root = std::fs::canonicalize(folder.path("inc")).unwrap();
    let text = preprocess(&folder, "#include <../inc/b.h>", &["-I", root.to_str().unwrap()]);
    assert!(text.ends_with("\nfound\n"), "{text}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_header_in_another_case_is_named() {
    let text = preprocess(&Folder::new(), "#include \"INC\\Colour.hlsli\"", &[]);
    assert!(text.contains("file not found; 'inc/colour.hlsli' differs only in case"), "{text}");
    assert!(preprocess(&Folder::new(), "#include \"Inc\"", &[]).contains("file not found ["));
}

#[cfg(windows)]
#[test]
fn a_header_without_a_drive_is_relative() {
    assert!(preprocess(&Folder::with(&[("inc/b.h", "found")]), "#include \"/b.h\"", &["-Iinc"]).ends_with("\nfound\n"));
}

#[cfg(windows)]
#[test]
fn a_message_has_one_kind_of_separator() {
    let text = preprocess(&Folder::with(&[("inc/b.h", "#error")]), "#include <inc/b.h>", &["-I.\\"]);
    assert!(text.contains(r".\inc\b.h:1:"), "{text}");
}
