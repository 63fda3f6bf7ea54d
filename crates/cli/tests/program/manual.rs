//! The examples and links of the README and `docs/`. The crate `hlslc` compiles their Rust as doc tests.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Folder;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

struct Page {
    path: PathBuf,
    /// The lines outside fenced blocks.
    prose: Vec<String>,
    /// Each fenced block's language and text.
    blocks: Vec<(String, String)>,
}

impl Page {
    fn read(path: PathBuf) -> Page {
        let text = fs::read_to_string(&path).unwrap();
        let mut page = Page { path, prose: Vec::new(), blocks: Vec::new() };
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            match line.strip_prefix("```") {
                Some(language) => {
                    let body = lines.by_ref().take_while(|line| *line != "```").flat_map(|line| [line, "\n"]);
                    page.blocks.push((language.to_owned(), body.collect()));
                }
                None => page.prose.push(line.to_owned()),
            }
        }
        page
    }

    fn blocks_in<'a>(&'a self, language: &'a str) -> impl Iterator<Item = &'a str> {
        self.blocks.iter().filter(move |block| block.0 == language).map(|block| block.1.as_str())
    }

    /// Whether GitHub gives this anchor to one of the headings.
    fn has_anchor(&self, anchor: &str) -> bool {
        let is_kept = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
        self.prose.iter().filter(|line| line.starts_with('#')).any(|heading| {
            let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
            words.chars().filter(is_kept).eq(anchor.chars())
        })
    }
}

/// The files of a folder and its subfolders, without what a build has left there.
fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let sources = paths.filter(|path| !["build", "target", ".hlslc-cache"].iter().any(|name| path.ends_with(name)));
    sources.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn pages() -> impl Iterator<Item = Page> {
    let top = ["README.md", "CONTRIBUTING.md", "CHANGELOG.md"].map(|name| Path::new(ROOT).join(name));
    let paths = top.into_iter().chain(files(&Path::new(ROOT).join("docs")));
    paths.filter(|path| path.extension().is_some_and(|it| it == "md")).map(Page::read)
}

/// A stand-in for the root of a fresh clone.
fn with_examples() -> Folder {
    let folder = Folder::new();
    for file in files(&Path::new(ROOT).join("examples")) {
        let copy = folder.0.path().join(file.strip_prefix(ROOT).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
    folder
}

/// Runs a line without quotes, which must succeed, and gives its output followed by its messages.
fn run(folder: &Folder, page: &Page, line: &str) -> String {
    let words: Vec<_> = line.split_whitespace().skip(1).take_while(|word| *word != "#").collect();
    let (status, output, messages) = folder.run(&words.join(" "));
    assert_eq!(status, 0, "{}: {line}\n{output}{messages}", page.path.display());
    output + &messages
}

/// A line of `...` in `shown` stands for any number of lines.
fn is_shown(printed: &[&str], shown: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| is_shown(&printed[skipped..], rest)),
        [line, rest @ ..] => printed.first() == Some(line) && is_shown(&printed[1..], rest),
    }
}

#[test]
fn each_command_succeeds_and_prints_what_is_shown() {
    let mut count = 0;
    for page in pages() {
        let mut commands: Vec<(&str, Option<Vec<&str>>)> = Vec::new();
        for (language, text) in &page.blocks {
            for line in text.lines() {
                match (language.as_str(), line.strip_prefix("$ ")) {
                    ("sh", _) => commands.push((line, None)),
                    ("console", Some(command)) => commands.push((command, Some(Vec::new()))),
                    ("console", None) => commands.last_mut().unwrap().1.as_mut().unwrap().push(line),
                    _ => {}
                }
            }
        }
        // A page's commands may read what its earlier ones wrote.
        let folder = std::cell::LazyCell::new(with_examples);
        for (line, shown) in commands.into_iter().filter(|command| command.0.starts_with("hlslc ")) {
            let printed = run(&folder, &page, line);
            let lines: Vec<_> = printed.lines().collect();
            assert!(shown.is_none_or(|it| is_shown(&lines, &it)), "{}: {line}\n{printed}", page.path.display());
            count += 1;
        }
    }
    assert_ne!(count, 0);
}

#[test]
fn each_manifest_builds_in_the_folder_of_examples() {
    let mut count = 0;
    for page in pages() {
        for manifest in page.blocks_in("toml").filter(|text| !text.contains("[language-server.")) {
            let folder = with_examples();
            folder.write("examples/shaders.toml", manifest);
            run(&folder, &page, "hlslc build examples");
            assert_ne!(fs::read_dir(folder.path("examples/build")).unwrap().count(), 0);
            count += 1;
        }
    }
    assert_ne!(count, 0);
}

#[test]
fn each_shader_compiles_and_is_taken_from_an_example() {
    let examples = files(&Path::new(ROOT).join("examples"));
    let texts: Vec<_> = examples.iter().filter_map(|path| fs::read_to_string(path).ok()).collect();
    let mut count = 0;
    for page in pages() {
        for shader in page.blocks_in("hlsl") {
            run(&Folder::with(&[("a.hlsl", shader)]), &page, "hlslc -T lib_6_8 a.hlsl -Fo a.dxil");
            let is_in_an_example = texts.iter().any(|text| text.replace("\r\n", "\n").contains(shader));
            assert!(is_in_an_example, "{}: no file in examples/ has\n{shader}", page.path.display());
            count += 1;
        }
    }
    assert_ne!(count, 0);
}

#[test]
fn each_relative_link_leads_to_a_file_and_a_heading() {
    let (mut count, mut broken) = (0, Vec::new());
    for page in pages() {
        let links = page.prose.iter().flat_map(|line| line.split("](").skip(1)).filter_map(|it| it.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let path = if file.is_empty() { page.path.clone() } else { page.path.parent().unwrap().join(file) };
            let is_there = path.exists() && (anchor.is_empty() || Page::read(path).has_anchor(anchor));
            if !is_there {
                broken.push(format!("{}: {link}", page.path.display()));
            }
            count += 1;
        }
    }
    assert!(count != 0 && broken.is_empty(), "{broken:#?}");
}
