//! Each row of the tables of intrinsics must be called by a shader under `tests/` whose values are checked.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use driver::{Analysis, Depth};
use hlslc::{Compiler, Options};
use sema::intrinsic::{self, How, Intrinsic};
use sema::survey::Item;
use testkit::{Case, Target};

/// No runner can execute what these files call, so it is enough that their output is validated and read.
const ONLY_VALIDATED: &str = "unrun";

fn shaders() -> Vec<PathBuf> {
    let topics = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests")).unwrap();
    let files = topics.filter_map(|topic| std::fs::read_dir(topic.unwrap().path()).ok()).flatten();
    files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "hlsl")).collect()
}

fn counts(case: &Case) -> bool {
    let is_unrun = case.path.parent().is_some_and(|folder| folder.ends_with(ONLY_VALIDATED));
    let test = &case.test;
    !test.is_refused() && if is_unrun { !test.needles.is_empty() } else { test.runs() && test.cannot_run.is_none() }
}

/// The rows that the checker chooses for a file's calls.
fn rows_called(compiler: &Compiler, path: &Path) -> Vec<*const Intrinsic> {
    let Some(case) = Case::all_of(path, &Target::ALL).unwrap().into_iter().find(counts) else { return Vec::new() };
    let entry = case.test.entries.last().unwrap();
    let flags = [case.flags(), vec![format!("-T{}", entry.profile), format!("-E{}", entry.name)]].concat();
    let options = Options::default().with_flags(&flags).unwrap();
    let analysis =
        Analysis::new(compiler, path.to_str().unwrap(), &options, &Depth::Check, &mut |it| std::fs::read(it));
    let row = |item| if let Item::Intrinsic(row, _) = item { Some(std::ptr::from_ref(row)) } else { None };
    analysis.survey.mentions.iter().filter_map(|mention| row(mention.item)).collect()
}

#[test]
fn every_intrinsic_and_method_has_a_test() {
    let compiler = Compiler::new();
    let called: HashSet<_> = shaders().iter().flat_map(|path| rows_called(&compiler, path)).collect();
    let untested = intrinsic::rows().filter(|&row| !called.contains(&std::ptr::from_ref(row)));
    let untested: Vec<(&str, How)> = untested.map(|row| (row.name, row.how)).collect();
    assert!(untested.is_empty(), "{} of {} rows have no test: {untested:?}", untested.len(), intrinsic::rows().count());
}
