//! What is written where, and what never is.

use std::fs;

use crate::{Folder, SHADER};

const OUTPUT_FLAGS: [&str; 11] =
    ["-Fo", "-Fc", "-Fh", "-Fe", "-Fre", "-Frs", "-Fsh", "-Zi -Fd", "-reflect", "-MF", "-P -Fi"];
const SIGNED: &str =
    "#include \"inc/colour.hlsli\"\n[RootSignature(\"\")] float4 main() : SV_Target { return COLOUR; }";

/// Each must fail, and leave the file as it was.
fn assert_kept(folder: &Folder, file: &str, arguments: &str) {
    let before = folder.read(file);
    let (status, _, messages) = folder.run(arguments);
    assert!(status == 1 && messages.contains("would replace the input"), "{arguments}: {messages}");
    assert_eq!(folder.read(file), before, "{arguments}");
}

#[test]
fn preprocessing_writes_the_file_after_its_flag() {
    for (arguments, output) in [
        ("a.hlsl /Po out.i", "out.i"),
        ("a.hlsl -P out.i", "out.i"),
        ("-P out.i a.hlsl", "out.i"),
        ("-P a.hlsl", "a.i"),
    ] {
        let folder = Folder::with(&[(output, "old")]);
        assert_eq!(folder.run(arguments), (0, String::new(), String::new()));
        assert!(folder.text("a.hlsl") == SHADER && folder.text(output).contains("float4(1, 0, 0, 1)"), "{arguments}");
    }
}

#[test]
fn preprocessing_two_sources_writes_over_neither() {
    let folder = Folder::with(&[("b.hlsl", "kept")]);
    let (status, _, messages) = folder.run("-P b.hlsl a.hlsl");
    assert!(status == 1 && messages.contains("name the output with -Fi") && folder.text("b.hlsl") == "kept");
}

#[test]
fn a_path_may_have_backslashes_on_any_system() {
    let folder = Folder::with(&[("inc/flags", "-Tps_6_0"), ("b.hlsl", &SHADER.replace("inc\\", ""))]);
    folder.write("rows", r"-Tps_6_0 -I .\inc .\b.hlsl -Fo inc\4");
    for (arguments, outputs) in [
        (r"-Tps_6_0 -I .\inc .\b.hlsl -Fo inc\1 -Zi -Fd inc\1.pdb -MD", &["inc/1", "inc/1.pdb", "inc/1.d"][..]),
        (r"@inc\flags -I inc\ b.hlsl -Fh inc\2", &["inc/2"]),
        (r"glslang -V -S frag -I.\inc .\b.hlsl -o inc\3", &["inc/3"]),
        ("build --jobs-file rows", &["inc/4"]),
    ] {
        let (status, _, messages) = folder.run(arguments);
        assert!(status == 0 && outputs.iter().all(|it| folder.path(it).is_file()), "{arguments}: {messages}");
    }
}

#[cfg(unix)]
#[test]
fn a_name_that_really_has_a_backslash_is_kept() {
    assert_eq!(Folder::with(&[(r"a\b.hlsl", "void main() {}")]).run(r"-Tps_6_0 a\b.hlsl").0, 0);
}

#[cfg(target_os = "linux")]
#[test]
fn an_input_in_another_case_is_named() {
    assert!(Folder::new().run("-Tps_6_0 A.hlsl").2.contains("no such file; 'a.hlsl' differs only in case"));
}

#[test]
fn no_output_replaces_a_file_that_was_read() {
    let folder = Folder::with(&[("a.hlsl", SIGNED), ("flags", "@inner"), ("inner", "-Tps_6_0")]);
    for flag in OUTPUT_FLAGS {
        for file in ["a.hlsl", "inc/colour.hlsli", "flags", "inner"] {
            let line = format!("@flags {flag} {file} a.hlsl");
            assert_kept(&folder, file, &line);
            folder.write("rows", line);
            assert_kept(&folder, file, "build --jobs-file rows");
        }
        folder.write("rows", format!("@flags {flag} rows a.hlsl"));
        assert_kept(&folder, "rows", "build --jobs-file rows");
    }
    folder.write("rows", "-Twrong -Fe a.hlsl a.hlsl");
    ["@rows", "build --jobs-file rows"].into_iter().for_each(|arguments| assert_kept(&folder, "a.hlsl", arguments));
    folder.write("shaders.toml", "[[shader]]\nsource = 'a.hlsl'\nprofile = 'ps_6_0'\nflags = ['-Fh', 'shaders.toml']");
    assert_kept(&folder, "shaders.toml", "build");
    assert!(!folder.path("build/a.main.dxil").exists());
}

#[test]
fn no_command_replaces_a_file_that_it_read() {
    let compute = "RWBuffer<int> b; [numthreads(1, 1, 1)] void main() {}";
    let folder = Folder::with(&[("c.hlsl", compute), ("b.csv", "1"), ("a.i", ""), ("a.d", ""), ("flags", "-D")]);
    for (file, arguments) in [
        ("a.hlsl", "glslang -V -S frag a.hlsl -o a.hlsl"),
        ("a.hlsl", "glslang -V -S frag a.hlsl --depfile a.hlsl"),
        ("flags", "glslang @flags -V -S frag a.hlsl -o flags"),
        ("a.hlsl", "glslc -fshader-stage=frag -E a.hlsl -o a.hlsl"),
        ("c.hlsl", "run c.hlsl --save b=c.hlsl"),
        ("b.csv", "run c.hlsl --set b=@b.csv --save b=b.csv"),
        ("b.csv", "-Tps_6_0 a.hlsl -setprivate b.csv -Fo b.csv"),
        ("a.i", "-P a.i"),
        ("a.d", "-Tps_6_0 -MD a.d"),
    ] {
        assert_kept(&folder, file, arguments);
    }
    let mut piped = folder.command(env!("CARGO_BIN_EXE_hlslc"));
    piped
        .args("glslang -D -V --stdin -S frag -o a.hlsl".split(' '))
        .stdin(fs::File::open(folder.path("a.hlsl")).unwrap());
    assert!(!piped.output().unwrap().status.success() && folder.text("a.hlsl") == SHADER);
}

#[test]
fn a_file_is_known_under_any_name() {
    let folder = Folder::new();
    fs::hard_link(folder.path("a.hlsl"), folder.path("hard")).unwrap();
    #[cfg(unix)]
    for (target, link) in [("a.hlsl", "soft"), (".", "here")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    let (absolute, links) =
        (folder.path("a.hlsl"), if cfg!(unix) { &["soft", "here/a.hlsl"][..] } else { &["A.HLSL"] });
    for name in ["./a.hlsl", "inc/../a.hlsl", "hard", absolute.to_str().unwrap()].iter().chain(links) {
        for (input, output) in [("a.hlsl", *name), (*name, "a.hlsl")] {
            folder.write("rows", format!("-Tps_6_0 -Fo \"{output}\" \"{input}\""));
            assert_kept(&folder, "a.hlsl", "@rows");
            assert_kept(&folder, "a.hlsl", "build --jobs-file rows");
        }
    }
}

#[test]
fn a_build_does_not_reach_a_source_through_a_folder_that_it_makes() {
    let folder = Folder::with(&[("rows", "-Tps_6_0 -Fo new/../a.hlsl a.hlsl")]);
    assert_kept(&folder, "a.hlsl", "build --jobs-file rows");
}

#[test]
fn only_a_whole_container_is_edited_in_place() {
    let folder = Folder::with(&[("a.hlsl", SIGNED)]);
    assert_eq!(folder.run("-Tps_6_0 a.hlsl -Fo a.dxil -Frs a.rs").0, 0);
    for flags in ["-dumpbin -Fc", "-dumpbin -Fh", "-dumpbin -Frs", "-extractrootsignature -Fo"] {
        assert_kept(&folder, "a.dxil", &format!("a.dxil {flags} a.dxil"));
    }
    assert_kept(&folder, "a.rs", "a.dxil -setrootsignature a.rs -Fo a.rs");
    let whole = folder.read("a.dxil").len();
    assert_eq!(folder.run("-dumpbin a.dxil -Qstrip_rootsignature -Fo a.dxil").0, 0);
    assert!(folder.read("a.dxil").len() < whole);
}

#[test]
fn nothing_is_written_if_one_output_is_refused() {
    let folder = Folder::with(&[("out", "old")]);
    for (flags, words) in
        [("-Fh inc/../out", "two outputs"), ("-Frs signature", "no root signature"), ("-Fc a.hlsl", "the input")]
    {
        let (status, _, messages) = folder.run(&format!("-Tps_6_0 a.hlsl -Fo out {flags}"));
        assert!(status == 1 && messages.contains(words) && folder.text("out") == "old", "{messages}");
    }
    let nowhere = if cfg!(windows) { "NUL" } else { "/dev/null" };
    assert_eq!(folder.run(&format!("-Tps_6_0 a.hlsl -Fo {nowhere} -Fh {nowhere}")).0, 0);
}

#[cfg(unix)]
#[test]
fn a_replaced_output_keeps_its_mode_and_its_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let long = "n".repeat(255);
    for (output, other_name) in [("out", "out"), ("soft", "out"), ("hard", "out"), (&long, &long)] {
        for arguments in ["@rows", "build --jobs-file rows"] {
            let folder = Folder::with(&[(other_name, "old"), ("rows", &format!("-Tps_6_0 -Fo {output} a.hlsl"))]);
            fs::set_permissions(folder.path(other_name), fs::Permissions::from_mode(0o750)).unwrap();
            match output {
                "soft" => symlink("out", folder.path(output)).unwrap(),
                "hard" => fs::hard_link(folder.path("out"), folder.path(output)).unwrap(),
                _ => {}
            }
            assert_eq!(folder.run(arguments).0, 0);
            assert!(folder.read(other_name).starts_with(b"DXBC"), "{output}");
            assert_eq!(fs::metadata(folder.path(output)).unwrap().permissions().mode() & 0o777, 0o750);
        }
    }
}

#[cfg(unix)]
#[test]
fn an_argument_that_is_not_unicode_names_no_other_file() {
    use std::os::unix::ffi::OsStrExt;

    let (folder, name) = (Folder::new(), std::ffi::OsStr::from_bytes(b"caf\xe9"));
    let done =
        folder.command(env!("CARGO_BIN_EXE_hlslc")).args(["-Tps_6_0", "a.hlsl", "-Fo"]).arg(name).output().unwrap();
    assert!(!done.status.success() && String::from_utf8_lossy(&done.stderr).contains("is not Unicode"));
}

#[cfg(windows)]
#[test]
fn an_output_that_a_game_has_open_is_written() {
    use std::os::windows::fs::OpenOptionsExt;

    // As `fopen` shares a file: for reading and writing, but not for deleting.
    let folder = Folder::with(&[("out", "old")]);
    let _open = fs::File::options().read(true).share_mode(3).open(folder.path("out")).unwrap();
    assert_eq!(folder.run("-Tps_6_0 a.hlsl -Fo out").0, 0);
    assert!(folder.read("out").starts_with(b"DXBC"));
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
}

#[test]
fn a_hard_link_to_an_output_has_the_new_contents() {
    let folder = Folder::with(&[("out", "old")]);
    fs::hard_link(folder.path("out"), folder.path("hard")).unwrap();
    assert_eq!(folder.run("-Tps_6_0 a.hlsl -Fo out").0, 0);
    assert!(folder.read("hard").starts_with(b"DXBC"));
}

#[test]
fn permutations_that_differ_in_case_never_share_a_file() {
    let manifest = "[[shader]]\nsource = 'a.hlsl'\nprofile = 'ps_6_0'\nmatrix.A = ['x', 'X']";
    let folder = Folder::with(&[("shaders.toml", manifest)]);
    let messages = folder.run("build").2;
    match cfg!(any(windows, target_os = "macos")) {
        true => assert!(messages.contains("differ only in case"), "{messages}"),
        false => assert_eq!(fs::read_dir(folder.path("build")).unwrap().count(), 2),
    }
}

/// On Windows such a path starts with `\\?\`.
#[test]
fn a_canonical_path_names_any_file_of_a_build() {
    let folder = Folder::with(&[("shaders.toml", "[[shader]]\nsource = 'a.hlsl'\nprofile = 'ps_6_0'")]);
    let root = fs::canonicalize(folder.path("")).unwrap();
    let mut build = folder.command(env!("CARGO_BIN_EXE_hlslc"));
    build.arg("build").arg(&root).arg("--out").arg(root.join("new").join("out")).arg("--cache").arg(root.join("cache"));
    assert!(build.output().unwrap().status.success() && folder.read("new/out/a.main.dxil").starts_with(b"DXBC"));
    let mut compile = folder.command(env!("CARGO_BIN_EXE_hlslc"));
    compile.arg("-Tps_6_0").arg(root.join("a.hlsl")).arg("-Fo").arg(root.join("a.dxil"));
    assert!(compile.output().unwrap().status.success() && folder.read("a.dxil").starts_with(b"DXBC"));
}
