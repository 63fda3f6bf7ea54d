use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::Folder;

/// Only so that a missed edit fails instead of hanging.
const PATIENCE: Duration = Duration::from_secs(60);
const ROWS: &str = "-Tps_6_0 -Fi out.i -P @flags b.hlsl";

struct Watcher {
    child: Child,
    lines: Receiver<String>,
}

impl Watcher {
    fn start(folder: &Folder) -> Watcher {
        let mut command = folder.command(env!("CARGO_BIN_EXE_hlslc"));
        let mut child =
            command.args(["build", "--watch", "--jobs-file", "rows"]).stderr(Stdio::piped()).spawn().unwrap();
        let (messages, (sender, lines)) = (BufReader::new(child.stderr.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || messages.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Watcher { child, lines }
    }

    /// Then lets the watcher settle, so that it must hear of the next edit and cannot just come upon it.
    fn wait_for(&self, folder: &Folder, words: &str) {
        while !fs::read_to_string(folder.path("out.i")).is_ok_and(|text| text.contains(words)) {
            self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no build gave '{words}'"));
        }
        std::thread::sleep(Duration::from_millis(200));
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn project() -> Folder {
    Folder::with(&[("rows", ROWS), ("flags", "-DFLAG=first"), ("b.hlsl", "FLAG\n#include \"header\""), ("header", "")])
}

#[test]
fn a_source_or_a_response_file_is_followed_beside_a_busy_log() {
    let folder = project();
    let watcher = Watcher::start(&folder);
    let (_alive, ended) = mpsc::channel::<()>();
    let log = folder.path("log");
    std::thread::spawn(move || {
        while ended.recv_timeout(Duration::from_millis(2)) == Err(mpsc::RecvTimeoutError::Timeout) {
            _ = fs::write(&log, "busy");
        }
    });
    watcher.wait_for(&folder, "first");
    folder.write("new", "FLAG renamed");
    fs::rename(folder.path("new"), folder.path("b.hlsl")).unwrap();
    watcher.wait_for(&folder, "first renamed");
    folder.write("flags", "-DFLAG=second");
    watcher.wait_for(&folder, "second renamed");
}

#[cfg(unix)]
#[test]
fn links_are_followed() {
    use std::os::unix::fs::symlink;

    let (folder, elsewhere) = (project(), Folder::with(&[("colour.hlsli", "relinked")]));
    let link = |target: std::path::PathBuf, name: std::path::PathBuf| {
        _ = fs::remove_file(&name);
        symlink(target, name).unwrap();
    };
    link("inc".into(), elsewhere.path("current"));
    link(elsewhere.path("current/colour.hlsli"), folder.path("header"));
    let other = Folder::new();
    fs::hard_link(folder.path("flags"), other.path("flags")).unwrap();
    let watcher = Watcher::start(&folder);
    watcher.wait_for(&folder, "first");
    elsewhere.write("inc/colour.hlsli", "edited");
    watcher.wait_for(&folder, "edited");
    link(".".into(), elsewhere.path("current"));
    watcher.wait_for(&folder, "relinked");
    if cfg!(target_os = "linux") {
        other.write("flags", "-DFLAG=second");
        watcher.wait_for(&folder, "second");
    }
}
