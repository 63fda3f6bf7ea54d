//! Waiting for a source to change.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{Event, RecursiveMode, Watcher};

use super::sources::{Listed, hash};
use crate::paths::{MOST_LINKS, fold_case, has_hard_links, link_target};

/// An editor saves a file in several steps, so a build waits for a quiet moment, but no longer than the second figure.
const QUIET: Duration = Duration::from_millis(40);
const LONGEST_WAIT: Duration = Duration::from_millis(500);

pub fn until_changed(files: &[Listed]) -> notify::Result<()> {
    let (sender, events) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender)?;
    loop {
        // Folders and links may have been made since the last round.
        let places = Places::new(files);
        for path in &places.watched {
            watcher
                .watch(path, RecursiveMode::NonRecursive)
                .or_else(|why| if path.exists() { Err(why) } else { Ok(()) })?;
        }
        // This also sees an edit made during the build.
        if files.iter().any(|(path, digest)| fs::read(path).ok().map(|bytes| hash(&bytes)) != *digest) {
            return Ok(());
        }
        places.wait(&events);
    }
}

/// Where a change can alter what some paths lead to.
#[derive(Default)]
struct Places {
    /// Mostly folders, because saving often replaces a file.
    watched: BTreeSet<PathBuf>,
    /// Of the files, and of the folders and links on the way to them.
    names: HashSet<String>,
    seen: HashSet<PathBuf>,
}

impl Places {
    fn new(files: &[Listed]) -> Places {
        let mut places = Places::default();
        files.iter().for_each(|(path, _)| places.add(&Path::new(".").join(path), 0));
        places
    }

    fn add(&mut self, path: &Path, links: usize) {
        if links == MOST_LINKS || !self.seen.insert(path.into()) {
            return;
        }
        // An edit under its other name is no event in this folder. Windows watches only folders.
        if cfg!(unix) && fs::metadata(path).is_ok_and(|it| it.is_file() && has_hard_links(path, &it)) {
            self.watched.extend(fs::canonicalize(path));
        }
        self.watched.extend(path.ancestors().skip(1).find(|it| it.is_dir()).and_then(|it| fs::canonicalize(it).ok()));
        for step in path.ancestors() {
            self.names.extend(name_of(step));
            if let Some(target) = link_target(step) {
                self.watched.extend(step.parent().and_then(|it| fs::canonicalize(it).ok()));
                let rest = path.strip_prefix(step).into_iter().flatten();
                return self.add(&target.iter().chain(rest).collect::<PathBuf>(), links + 1);
            }
        }
    }

    fn matters(&self, event: &notify::Result<Event>) -> bool {
        let Ok(event) = event else { return true };
        let is_known = |path: &PathBuf| name_of(path).is_some_and(|name| self.names.contains(&name));
        event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(is_known)
    }

    fn wait(&self, events: &Receiver<notify::Result<Event>>) {
        _ = events.iter().find(|event| self.matters(event));
        let (latest, mut end) = (Instant::now() + LONGEST_WAIT, Instant::now() + QUIET);
        while let Some(Ok(event)) = end.checked_duration_since(Instant::now()).map(|left| events.recv_timeout(left)) {
            if self.matters(&event) {
                end = latest.min(Instant::now() + QUIET);
            }
        }
    }
}

fn name_of(path: &Path) -> Option<String> {
    path.file_name().map(|name| fold_case(name.as_ref()))
}
