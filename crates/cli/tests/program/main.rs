//! The program as a build script meets it: files, exit statuses and messages.

mod bindgen;
mod build;
mod dialects;
mod draw;
mod editor;
mod files;
mod flags;
mod fxc;
mod includes;
mod limits;
mod link;
mod manual;
mod messages;
mod order;
mod pipelines;
mod reuse;
mod run;
mod watch;

use std::fs;
use std::process::Command;

use tempfile::TempDir;

const SHADER: &str = "#include \"inc\\colour.hlsli\"\nfloat4 main() : SV_Target { return COLOUR; }\n";
const FLAGS: &str = "-spirv -T ps_6_0";

struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        fs::create_dir(folder.0.path().join("inc")).unwrap();
        folder.write("inc/colour.hlsli", "#define COLOUR float4(1, 0, 0, 1)\n");
        folder.write("a.hlsl", SHADER);
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder::new();
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("HLSLC_CACHE");
        command
    }

    /// Runs an outside tool, which must succeed. Outside CI it may be missing, and then the answer is `false`.
    fn tool(&self, program: &str, arguments: &[&str]) -> bool {
        match self.command(program).args(arguments).env("HLSLC", env!("CARGO_BIN_EXE_hlslc")).output() {
            Ok(done) if done.status.success() => true,
            Ok(done) => panic!("{program}: {}", String::from_utf8_lossy(&done.stderr)),
            Err(why) if std::env::var_os("CI").is_some() => panic!("cannot start {program}: {why}"),
            // The test harness hides what `eprintln!` writes.
            Err(_) => {
                _ = std::io::Write::write_all(
                    &mut std::io::stderr(),
                    format!("WARNING: {program} IS MISSING, so a test was skipped\n").as_bytes(),
                );
                false
            }
        }
    }

    /// The exit status, standard output and standard error.
    fn run(&self, arguments: &str) -> (i32, String, String) {
        let done = self.command(env!("CARGO_BIN_EXE_hlslc")).args(arguments.split(' ')).output().unwrap();
        (done.status.code().unwrap(), String::from_utf8(done.stdout).unwrap(), String::from_utf8(done.stderr).unwrap())
    }
}

#[test]
fn a_compile_writes_each_output_and_says_nothing() {
    let folder = Folder::new();
    let done = folder.run(&format!("{FLAGS} a.hlsl -Fo a.spv -Fc a.txt -Fh a.h -Vn red -MD"));
    assert_eq!(done, (0, String::new(), String::new()));
    assert_eq!(folder.read("a.spv")[..4], [3, 2, 0x23, 7]);
    assert!(String::from_utf8(folder.read("a.txt")).unwrap().contains("OpEntryPoint Fragment"));
    assert!(folder.read("a.h").starts_with(b"const unsigned char red[] = {\n  0x03, 0x02, 0x23, 0x07,"));
    assert_eq!(folder.read("a.spv.d"), b"a.spv: a.hlsl \\\n inc/colour.hlsli\n");
}

#[test]
fn a_failed_compile_names_its_place_and_keeps_the_old_output() {
    let folder = Folder::new();
    folder.write("a.hlsl", "float4 main() : SV_Target {\n    return missing;\n}\n");
    folder.write("a.spv", "old");
    let (status, _, messages) = folder.run(&format!("{FLAGS} a.hlsl -Fo a.spv"));
    assert_eq!(status, 1);
    assert!(messages.starts_with("a.hlsl:2:12: error: "), "{messages}");
    assert!(messages.ends_with("[H0300]\n    return missing;\n           ^~~~~~~\n"), "{messages}");
    assert_eq!(folder.read("a.spv"), b"old");
}

#[test]
fn every_way_of_saving_a_file_gives_the_same_code() {
    let folder = Folder::new();
    let compile = |bytes: &[u8]| {
        folder.write("a.hlsl", bytes);
        assert_eq!(folder.run(&format!("{FLAGS} a.hlsl -Fo a.spv")).0, 0);
        folder.read("a.spv")
    };
    let utf16: Vec<u8> = format!("\u{feff}{SHADER}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = [b"// caf\xe9\n", SHADER.as_bytes()].concat();
    let clean = compile(SHADER.as_bytes());
    for saved in [format!("\u{feff}{SHADER}").as_bytes(), SHADER.replace('\n', "\r\n").as_bytes(), &utf16, &latin1] {
        assert_eq!(compile(saved), clean);
    }
}

#[test]
fn an_encoding_that_is_not_read_is_named() {
    let folder = Folder::new();
    let marked = format!("\u{feff}{SHADER}");
    let utf32 = |text: &str, order: fn(u32) -> [u8; 4]| text.chars().map(u32::from).flat_map(order).collect::<Vec<_>>();
    let utf16 = |order: fn(u16) -> [u8; 2]| SHADER.encode_utf16().flat_map(order).collect();
    for (bytes, words) in [
        (utf32(&marked, u32::to_le_bytes), "UTF-32"),
        (utf32(&marked, u32::to_be_bytes), "UTF-32"),
        (utf32(SHADER, u32::to_le_bytes), "UTF-32"),
        (utf16(u16::to_le_bytes), "UTF-16 without a byte-order mark"),
        (utf16(u16::to_be_bytes), "UTF-16 without a byte-order mark"),
    ] {
        for file in ["b.hlsl", "inc/colour.hlsli"] {
            folder.write(file, &bytes);
            let (status, _, messages) =
                folder.run(&format!("{FLAGS} {}", if file == "b.hlsl" { file } else { "a.hlsl" }));
            assert!(status == 1 && messages.contains(&format!("'{file}': it is {words}")), "{messages}");
        }
    }
}

#[test]
fn each_mistake_on_the_command_line_gets_one_line() {
    let folder = Folder::new();
    for (arguments, words) in [
        ("-spirv -T ps_6_0 b.hlsl", "cannot read 'b.hlsl'"),
        ("-spirv -T px_6_0 a.hlsl", "'px_6_0' is not a profile"),
        ("-spirv a.hlsl", "no profile"),
        ("-spirv -T ps_6_0", "no input file"),
        ("-spirv -T ps_6_0 a.hlsl -frob", "unknown flag '-frob'"),
        ("-spirv -T ps_6_0 a.hlsl -Fo no/a.spv", "cannot write 'no/a.spv'"),
        ("-T ps_6_0 a.hlsl -spirv -msl", "cannot be used together"),
    ] {
        let (status, _, messages) = folder.run(arguments);
        assert!(status == 1 && messages.lines().count() == 1 && messages.contains(words), "{arguments}: {messages}");
    }
}

#[test]
fn flags_and_pragmas_control_warnings() {
    let folder = Folder::new();
    let compile = |pragma: &str, flags: &str| {
        folder.write("a.hlsl", format!("{pragma}\n#warning careful\nvoid main() {{}}\n"));
        let (status, _, messages) = folder.run(&format!("{FLAGS} a.hlsl -Fo a.spv {flags}"));
        (status, messages.contains("careful"))
    };
    assert_eq!(compile("", ""), (0, true));
    assert_eq!(compile("", "-WX"), (1, true));
    assert_eq!(compile("", "-WX -Wno-#warnings"), (0, false));
    assert_eq!(compile("#pragma dxc diagnostic ignored \"-W#warnings\"", "-WX"), (0, false));
}

#[test]
fn warning_names_have_groups_and_unknown_ones_are_pointed_out() {
    let folder = Folder::with(&[("a.hlsl", "float main(int k : K) : SV_Target { float f; return f + (k | k & 1); }")]);
    let compile = |flags: &str| {
        let (status, _, messages) = folder.run(&format!("-Tps_6_0 a.hlsl -Fo a {flags}"));
        (status, ["H0424", "H0419", "H0008", "H0005"].map(|code| messages.contains(code)))
    };
    assert_eq!(compile("-WX"), (1, [true, true, false, false]));
    assert_eq!(compile("-WX -Wno-parentheses -Wshadow"), (0, [false, true, false, false]));
    assert_eq!(compile("-WX -Wno-all -Wno-parenthesis"), (0, [false, false, true, false]));
    assert_eq!(compile("-Werror=uninitialized -Werror=shadow"), (1, [true, true, false, true]));
}

#[test]
fn preprocessing_needs_no_profile_and_reads_response_files() {
    let folder = Folder::new();
    folder.write("b.hlsl", "WORDS\n");
    folder.write("flags.rsp", "# A comment\n-P -Fi - \"-DWORDS=two words\"\n");
    let (status, text, _) = folder.run("@flags.rsp b.hlsl");
    assert_eq!((status, text.as_str()), (0, "#line 1 \"b.hlsl\"\ntwo words\n"));
}

/// `UPDATE=1 cargo test` rewrites the list.
#[test]
fn the_manual_lists_every_flag_as_help_does() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/command-line.md");
    let manual = fs::read_to_string(path).unwrap();
    let (before, rest) = manual.split_once("\nWhat to compile:").unwrap();
    let wanted = [before, &hlslc::CommandLine::help(), &rest[rest.find("```").unwrap()..]].concat();
    if std::env::var_os("UPDATE").is_some() {
        fs::write(path, &wanted).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == wanted, "the flags in docs/command-line.md are out of date");
}

#[test]
fn an_empty_value_leaves_the_next_flag_alone() {
    let manifest = "include = ['']\ndefines = ['']\nflags = ['-I', '', '-spirv']\n[[shader]]\nsource = 'a.hlsl'\nprofile = 'ps_6_0'";
    let folder = Folder::with(&[
        ("flags", "# A comment\r-I \"\" -spirv"),
        ("rows", "-Tps_6_0 -I '' -spirv a.hlsl"),
        ("shaders.toml", manifest),
    ]);
    for (arguments, output) in [
        ("-I  -spirv -Tps_6_0 a.hlsl -Fo 1", "1"),
        ("@flags -Tps_6_0 a.hlsl -Fo 2", "2"),
        ("build --jobs-file rows", "build/a.1.spv"),
        ("build", "build/a.main.dxil"),
    ] {
        let (status, _, messages) = folder.run(arguments);
        assert!(status == 0 && folder.read(output)[..4] == [3, 2, 0x23, 7], "{arguments}: {messages}");
    }
}

#[test]
fn each_output_has_a_depfile_of_its_own() {
    let folder = Folder::with(&[("private", "1")]);
    for flags in ["-spirv -Fo m.ps.spv", "-Fo m.ps.dxil -setprivate private", "-Fh m.ps.h", "-Fi unused"] {
        assert_eq!(folder.run(&format!("-Tps_6_0 a.hlsl -MD {flags}")).0, 0);
    }
    for (depfile, target) in [("m.ps.spv.d", "m.ps.spv"), ("m.ps.h.d", "m.ps.h"), ("a.d", "a.hlsl")] {
        assert_eq!(folder.text(depfile), format!("{target}: a.hlsl \\\n inc/colour.hlsli\n"));
    }
    assert_eq!(folder.text("m.ps.dxil.d"), "m.ps.dxil: a.hlsl \\\n inc/colour.hlsli \\\n private\n");
}

#[test]
fn every_command_answers_help() {
    let folder = Folder::new();
    let help = folder.run("--help").1;
    let rows = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| line.starts_with(' '));
    let commands: Vec<_> = rows.filter_map(|row| row.split_whitespace().next()).collect();
    assert!(commands.contains(&"bindgen"));
    for command in commands {
        let (status, text, _) = folder.run(&format!("{command} --help"));
        assert!(status == 0 && text.contains("Usage: hlslc"), "{command}");
    }
    assert!(folder.run("build --help").1.contains("--jobs-file <FILE>"));
}
