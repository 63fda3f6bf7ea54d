//! The effect of every flag, as `flags/effects.txt` lists it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::Folder;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/program/flags");

struct Row {
    /// Without its dash, and with any values.
    flag: String,
    rest: String,
    effects: Vec<String>,
}

fn rows() -> Vec<Row> {
    let row = |line: &str| {
        let mut cells = line.split(" | ").map(|cell| cell.trim().to_owned());
        let (flag, rest) = (cells.next().unwrap()[1..].to_owned(), cells.next().unwrap());
        Row { flag, rest, effects: cells.collect() }
    };
    let table = fs::read_to_string(Path::new(FOLDER).join("effects.txt")).unwrap();
    table.lines().filter(|line| line.starts_with('-')).map(row).collect()
}

impl Row {
    /// The flag's spellings, and what follows its name.
    fn names(&self) -> (&'static [&'static str], &str) {
        let fitting = options::flag_names().filter_map(|names| {
            Some((names, names.iter().filter_map(|name| self.flag.strip_prefix(name)).min_by_key(|rest| rest.len())?))
        });
        fitting.min_by_key(|(_, rest)| rest.len()).unwrap_or_else(|| panic!("-{} is no flag", self.flag))
    }

    fn holds(effect: &str, with: &str, without: &str) -> bool {
        let has = |output: &str, text: &str| {
            output
                .lines()
                .any(|line| text.split("...").try_fold(line, |rest, it| Some(rest.split_once(it)?.1)).is_some())
        };
        match effect.split_at(1) {
            ("+", text) => has(with, text) && !has(without, text),
            ("-", text) => !has(with, text) && has(without, text) && with.starts_with("status 0"),
            ("=", "") => with == without && with.starts_with("status 0"),
            _ => panic!("'{effect}' is no effect"),
        }
    }
}

fn files(folder: &Folder) -> BTreeMap<String, Vec<u8>> {
    let paths = fs::read_dir(folder.path("")).unwrap().map(|it| it.unwrap().path());
    paths.filter_map(|it| Some((it.file_name()?.to_str()?.to_owned(), fs::read(&it).ok()?))).collect()
}

/// The exit status, what is printed, and each new file after its name. The files are then removed.
fn observe(folder: &Folder, inputs: &BTreeMap<String, Vec<u8>>, arguments: &str) -> String {
    let (status, stdout, stderr) = folder.run(arguments);
    let mut output = format!("status {status}\n{stdout}{stderr}");
    for (name, bytes) in files(folder).into_iter().filter(|it| !inputs.contains_key(&it.0)) {
        let spell = |&byte: &u8| match byte {
            b' ' | b'\n' => " ".to_owned(),
            _ if byte.is_ascii_graphic() => char::from(byte).into(),
            _ => format!("\\x{byte:02x}"),
        };
        output += &format!("\n{name}: {}", bytes.iter().map(spell).collect::<String>());
        fs::remove_file(folder.path(&name)).unwrap();
    }
    // SPIR-V's listing has numbers, which rows need not know.
    let names = output.lines().filter_map(|line| line.strip_prefix("OpName ")?.split_once(' '));
    let names: BTreeMap<_, _> = names.map(|(id, name)| (id, format!("%{}", name.trim_matches('"')))).collect();
    let named = |word| names.get(word).map_or(word, String::as_str);
    output.lines().map(|line| line.split_whitespace().map(named).collect::<Vec<_>>().join(" ") + "\n").collect()
}

#[test]
fn every_flag_has_a_row() {
    let tested: Vec<_> = rows().iter().filter(|row| !row.effects.is_empty()).map(|row| row.names().0).collect();
    let untested: Vec<_> =
        options::flag_names().filter(|names| !tested.contains(names)).map(|names| names[0]).collect();
    assert!(untested.is_empty(), "flags/effects.txt lacks {untested:?}");
}

#[test]
fn every_flag_has_its_effect_under_each_name() {
    let folder = Folder::new();
    for file in fs::read_dir(FOLDER).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path("").join(file.file_name())).unwrap();
    }
    for arguments in [
        "-Tps_6_0 pixel.hlsl -rootsig-define SIGNATURE -setprivate private.txt -Fo signed.dxil -Frs covering.rs",
        "-Trootsig_1_1 pixel.hlsl -E EMPTY -Fo empty.rs",
        "-Tps_6_0 pixel.hlsl -Fo plain.dxil",
        "-Tps_6_0 pixel.hlsl -Zi -Qembed_debug -Fo debug.dxil -Fd debug.pdb",
        "-Tlib_6_3 library.hlsl -Fo library.dxil",
    ] {
        let (status, _, messages) = folder.run(arguments);
        assert_eq!(status, 0, "{arguments}: {messages}");
    }
    let (inputs, mut faults) = (files(&folder), Vec::new());
    for row in rows() {
        let (without, (names, values)) = (observe(&folder, &inputs, &row.rest), row.names());
        for name in names {
            let arguments = format!("{} -{name}{values}", row.rest);
            let with = observe(&folder, &inputs, &arguments);
            let broken = row.effects.iter().filter(|effect| !Row::holds(effect, &with, &without));
            faults.extend(broken.map(|effect| format!("hlslc {arguments}: {effect}")));
        }
    }
    assert!(faults.is_empty(), "these effects are missing:\n{}", faults.join("\n"));
}
