//! `hlslc build`: many shaders, on every core, with nothing done twice.

mod cache;
mod manifest;
mod record;
mod report;
mod sources;
mod watch;
mod worker;

use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use std::sync::{Mutex, PoisonError};
use std::time::Instant;
use std::{env, thread};

use hlslc::Compiler;
use hlslc::internal::hashing_compiler;

use self::cache::Cache;
use self::manifest::Job;
use self::record::Records;
use self::report::Report;
use self::sources::{Sources, hash};
use self::worker::{Outcome, Worker};
use crate::arguments::Arguments;
use crate::{Result, failure, output};

const OPTIONS: &[&str] =
    &["--jobs-file=", "--out=", "--threads=", "-j=", "--cache=", "--cache-size=", "--no-cache", "--watch"];
const CACHE_MEGABYTES: u64 = 1024;

struct Build {
    /// The manifest, or the file of rows.
    list: String,
    has_rows: bool,
    out: Option<String>,
    threads: usize,
    cache: Option<Cache>,
    compiler: Compiler,
}

/// The command line of each shader in a manifest.
pub fn command_lines(manifest: &[u8]) -> std::result::Result<Vec<Vec<String>>, String> {
    let mut jobs = manifest::from_toml(manifest, None)?;
    jobs.dedup_by(|later, first| later.source == first.source);
    Ok(jobs.iter().map(|job| job.words().map(String::from).collect()).collect())
}

pub fn run(words: &[String]) -> Result<bool> {
    let arguments = Arguments::split(words, OPTIONS)?;
    let build = Build::new(&arguments)?;
    if arguments.last("--watch").is_none() {
        return build.once(&Sources::default());
    }
    loop {
        let sources = Sources::default();
        if let Err(problem) = build.once(&sources) {
            output::report(&[*problem], &Default::default());
        }
        watch::until_changed(&sources).map_err(|why| failure(format!("cannot watch the sources: {why}")))?;
    }
}

impl Build {
    /// Moves to the manifest's folder, so that no output depends on where the build was started.
    fn new(arguments: &Arguments) -> Result<Build> {
        let absolute =
            |path: &str| std::path::absolute(path).map_or(path.into(), |it| it.to_string_lossy().into_owned());
        let folder =
            arguments.last("--cache").map(String::from).or(env::var("HLSLC_CACHE").ok()).map(|it| absolute(&it));
        let mut out = arguments.last("--out").map(String::from);
        let list = match (arguments.last("--jobs-file"), &arguments.rest[..]) {
            (Some(rows), []) => rows.to_owned(),
            (None, []) => "shaders.toml".into(),
            (None, [path]) if !path.starts_with('-') => {
                let path = if Path::new(path).is_dir() { Path::new(path).join("shaders.toml") } else { path.into() };
                if let Some(home) = path.parent().filter(|it| !it.as_os_str().is_empty()) {
                    out = out.map(|out| absolute(&out));
                    env::set_current_dir(home)
                        .map_err(|why| failure(format!("cannot read '{}': {why}", path.display())))?;
                }
                path.file_name().unwrap_or_default().to_string_lossy().into_owned()
            }
            (_, rest) => {
                let (word, known) = (
                    rest.iter().find(|it| it.starts_with('-')).unwrap_or(&rest[0]),
                    OPTIONS.join(" ").replace('=', ""),
                );
                return Err(failure(format!("build does not take '{word}'; it takes one manifest, and {known}")));
            }
        };
        let threads = arguments.number::<NonZero<usize>>("--threads")?.or(arguments.number("-j")?);
        let bytes = arguments.number("--cache-size")?.unwrap_or(CACHE_MEGABYTES).saturating_mul(1 << 20);
        let open = || Cache::open(PathBuf::from(folder.as_deref().unwrap_or(".hlslc-cache")), bytes);
        Ok(Build {
            cache: (arguments.last("--no-cache").is_none() && Path::new(&list).exists()).then(open),
            list,
            has_rows: arguments.last("--jobs-file").is_some(),
            out,
            threads: threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get),
            compiler: hashing_compiler(hash),
        })
    }

    fn jobs(&self, sources: &Sources) -> Result<Vec<Job>> {
        let jobs = match sources.get(&self.list).read() {
            Ok(bytes) if self.has_rows => Ok(manifest::from_rows(&bytes, self.out.as_deref())),
            Ok(bytes) => manifest::from_toml(&bytes, self.out.as_deref()),
            Err(why) => Err(why.to_string()),
        };
        jobs.map_err(|why| failure(format!("cannot read '{}': {}", self.list, why.trim_end())))
    }

    fn once(&self, sources: &Sources) -> Result<bool> {
        let (start, jobs, cache) = (Instant::now(), self.jobs(sources)?, self.cache.as_ref());
        let identity = (env::current_exe().map(record::stamp), env::current_dir(), &self.list, &self.out);
        let key = hash(format!("{identity:?}").as_bytes());
        let before: Records = cache.and_then(|cache| cache.get(&key)).unwrap_or_default();
        let (worker, queue) =
            (Worker::new(&self.compiler, cache, sources, &before), Mutex::new((0, jobs.chunk_by(Job::is_sibling))));
        // One thread takes all the entry points of a file, and checks it once.
        let take = || {
            let (taken, groups) = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
            let (first, group) = (*taken, groups.next()?);
            *taken += group.len();
            Some(group.iter().enumerate().map(move |(at, job)| (first + at, job)))
        };
        let (done, bar) =
            (Mutex::new((Report::default(), Records::default())), indicatif::ProgressBar::new(jobs.len() as u64));
        let work = || {
            for (index, job) in std::iter::from_fn(take).flatten() {
                let (command, outcome, record) = worker.build(job);
                let (report, records) = &mut *done.lock().unwrap_or_else(PoisonError::into_inner);
                report.add(index, outcome, &record.messages);
                record.outputs.iter().filter(|_| self.has_rows).for_each(|it| report.add_output(index, &it.0));
                records.shaders.extend((outcome != Outcome::Failed && cache.is_some()).then_some((command, record)));
                bar.inc(1);
            }
        };
        let spawned = thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).map(drop);
            (1..self.threads.min(jobs.len())).try_for_each(spawn).map(|()| work())
        });
        spawned.map_err(|why| failure(format!("cannot start a thread: {why}")))?;
        bar.finish_and_clear();
        let (report, records) = done.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some(cache) = cache.filter(|_| report.count(Outcome::UpToDate) < jobs.len()) {
            cache.put(&key, &Records { files: sources.list(), ..records });
            cache.trim();
        }
        _ = anstream::stderr().write_all(report.text(&jobs, start.elapsed()).as_bytes());
        Ok(report.count(Outcome::Failed) == 0)
    }
}
