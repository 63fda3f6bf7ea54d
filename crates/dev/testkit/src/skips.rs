//! Counts the cases that a target or its runner cannot do, and holds them to the list in `skipped.txt`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::Result;

const HEADING: &str =
    "# Cases that a target or its runner cannot do. With CI set, any other skip fails; UPDATE=1 rewrites this.\n";

pub struct Skips {
    file: PathBuf,
    /// Reasons by case. Nothing if the folder has no list.
    listed: Option<BTreeMap<String, String>>,
    /// Each case that was judged, with its reason if it was skipped.
    seen: Mutex<BTreeMap<String, Option<String>>>,
}

impl Skips {
    pub fn read(folder: &Path) -> Self {
        let file = folder.join("skipped.txt");
        let rows = |text: String| {
            let rows = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '));
            rows.map(|(case, reason)| (case.to_owned(), reason.to_owned())).collect()
        };
        Self { listed: std::fs::read_to_string(&file).ok().map(rows), file, seen: Mutex::default() }
    }

    pub fn allows(&self, case: &str) -> bool {
        self.listed.as_ref().is_none_or(|listed| listed.contains_key(case))
    }

    pub fn record(&self, case: &str, reason: Option<&str>) -> Result<()> {
        let first_line = reason.map(|reason| reason.lines().next().unwrap_or_default().to_owned());
        self.seen.lock()?.insert(case.to_owned(), first_line);
        Ok(())
    }

    /// How many were skipped for each target, and how that differs from the list.
    pub fn summary(&self) -> Result<String> {
        let (mut counts, mut unlisted, mut stale) = (BTreeMap::<&str, usize>::new(), 0, 0);
        let seen = self.seen.lock()?;
        for (case, reason) in seen.iter() {
            let is_listed = self.listed.as_ref().map(|listed| listed.contains_key(case));
            unlisted += usize::from(reason.is_some() && is_listed == Some(false));
            stale += usize::from(reason.is_none() && is_listed == Some(true));
            if reason.is_some() {
                let variant = case.rsplit("::").next().unwrap_or_default();
                *counts.entry(variant.split('-').next().unwrap_or_default()).or_default() += 1;
            }
        }
        let mut text: String = counts.iter().map(|(target, count)| format!("{count} skipped for {target}\n")).collect();
        if unlisted + stale > 0 {
            text += &format!("skipped.txt lacks {unlisted} of them and has {stale} that ran; UPDATE=1 rewrites it\n");
        }
        Ok(text)
    }

    /// Cases that did not run keep their rows, if they still exist.
    pub fn write(&self, exists: impl Fn(&str) -> bool) -> Result<()> {
        let mut rows = self.listed.clone().unwrap_or_default();
        rows.retain(|case, _| exists(case));
        for (case, reason) in self.seen.lock()?.iter() {
            match reason {
                Some(reason) => rows.insert(case.clone(), reason.clone()),
                None => rows.remove(case),
            };
        }
        let lines: String = rows.iter().map(|(case, reason)| format!("{case} {reason}\n")).collect();
        Ok(std::fs::write(&self.file, format!("{HEADING}{lines}"))?)
    }
}

#[test]
fn the_list_follows_the_cases_that_ran() {
    let folder = tempfile::tempdir().unwrap();
    let list = "a::glsl-O3 old\nb::glsl-O3 kept\ngone::wgsl-O3 old\n";
    std::fs::write(folder.path().join("skipped.txt"), list).unwrap();
    let skips = Skips::read(folder.path());
    assert!(skips.allows("b::glsl-O3") && !skips.allows("c::wgsl-Od"));
    skips.record("a::glsl-O3", None).unwrap();
    skips.record("c::wgsl-Od", Some("new\nmore")).unwrap();
    assert!(skips.summary().unwrap().starts_with("1 skipped for wgsl\nskipped.txt lacks 1 of them and has 1 that ran"));
    skips.write(|case| !case.starts_with("gone")).unwrap();
    assert_eq!(std::fs::read_to_string(&skips.file).unwrap(), format!("{HEADING}b::glsl-O3 kept\nc::wgsl-Od new\n"));
}
