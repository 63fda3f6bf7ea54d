//! `hlslc build`: many shaders, on every core, with nothing done twice.

mod cache;
mod job;
mod manifest;
mod matrix;
mod outputs;
mod pipelines;
mod record;
mod report;
mod reuse;
mod schedule;
mod sources;
mod summaries;
mod watch;
mod worker;

use std::io::Write;
use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;
use std::{env, thread};

use driver::{hashing_compiler, reserve_stacks};
use hlslc::Compiler;

use self::cache::Cache;
use self::job::Job;
use self::manifest::Project;
use self::outputs::Outputs;
use self::record::Records;
use self::report::Report;
use self::schedule::Schedule;
use self::sources::{Sources, hash};
use self::worker::{Built, Outcome, Worker};
use crate::arguments::{Arguments, OptionRow};
use crate::{Result, failure, output};

pub const OPTIONS: &[OptionRow] = &[
    ["--jobs-file=", "FILE", "Read one command line a row, instead of a manifest"],
    ["--out=", "DIR", "Where outputs go; build by default"],
    ["--threads=", "N", "Compile so many at once; one for each core by default"],
    ["-j=", "N", "The same"],
    ["--cache=", "DIR", "$HLSLC_CACHE by default, or else .hlslc-cache beside the manifest"],
    ["--cache-size=", "MB", "1024 by default"],
    ["--no-cache", "", "Read and write no cache"],
    ["--watch", "", "Build again after each edit"],
];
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

/// The command line of each shader in a manifest, as far as an editor offers them.
pub fn command_lines(manifest: &[u8], folder: &Path) -> std::result::Result<Vec<Vec<String>>, String> {
    let mut jobs = manifest::read(manifest, folder, None)?.jobs;
    const MOST_PERMUTATIONS: usize = 256;
    let mut counts = base::HashMap::default();
    jobs.retain(|job| {
        let count = counts.entry(std::sync::Arc::as_ptr(&job.command)).or_insert(0);
        *count += 1;
        *count <= MOST_PERMUTATIONS
    });
    Ok(jobs.iter().map(|job| job.words().map(String::from).collect()).collect())
}

pub fn run(words: &[String]) -> Result<bool> {
    let arguments = Arguments::split(words, OPTIONS)?;
    let build = Build::new(&arguments)?;
    if arguments.last("--watch").is_none() {
        return build.once(&mut Sources::default());
    }
    loop {
        let mut sources = Sources::default();
        if let Err(problem) = build.once(&mut sources) {
            output::report(&[*problem], &Default::default());
        }
        watch::until_changed(&sources.list_originals())
            .map_err(|why| failure(format!("cannot watch the sources: {why}")))?;
    }
}

impl Build {
    /// Moves to the manifest's folder, so that no output depends on where the build was started.
    fn new(arguments: &Arguments) -> Result<Build> {
        let absolute =
            |path: &str| std::path::absolute(path).map_or(path.into(), |it| it.to_string_lossy().into_owned());
        // An empty name is no name, and `absolute` refuses it.
        let named = [arguments.last("--cache").map(Into::into), env::var_os("HLSLC_CACHE")];
        let folder = named.into_iter().flatten().find_map(|it| std::path::absolute(it).ok());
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
                let word = rest.iter().find(|it| it.starts_with('-')).unwrap_or(&rest[0]);
                return Err(failure(format!("build does not take '{word}'; 'hlslc build --help' lists its options")));
            }
        };
        let threads = arguments.number::<NonZero<usize>>("--threads")?.or(arguments.number("-j")?);
        let bytes = arguments.number("--cache-size")?.unwrap_or(CACHE_MEGABYTES).saturating_mul(1 << 20);
        let open = || Cache::open(folder.unwrap_or(PathBuf::from(".hlslc-cache")), bytes);
        Ok(Build {
            cache: (arguments.last("--no-cache").is_none() && Path::new(&list).exists()).then(open),
            list,
            has_rows: arguments.last("--jobs-file").is_some(),
            out,
            threads: threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get),
            compiler: hashing_compiler(hash),
        })
    }

    /// Also tells `sources` what the jobs write.
    fn project(&self, sources: &mut Sources) -> Result<Project> {
        let project = match sources.get(&self.list, 0, |_| true).and_then(|file| file.read()) {
            Ok(bytes) if self.has_rows => {
                job::from_rows(&bytes, self.out.as_deref()).map(|jobs| Project { jobs, headers: Vec::new() })
            }
            Ok(bytes) => manifest::read(&bytes, Path::new(""), self.out.as_deref()),
            Err(why) => Err(why.to_string()),
        };
        let project = project.map_err(|why| failure(format!("cannot read '{}': {}", self.list, why.trim_end())))?;
        let jobs = &project.jobs;
        sources.outputs = Outputs::new(jobs);
        if let Some(shared) = sources.outputs.rewrites.first().filter(|_| !self.has_rows) {
            let is_main_output = |job: usize| jobs[job].title() == shared.path;
            let advice = match (is_main_output(shared.job), is_main_output(shared.earlier)) {
                (false, _) => "; in a flag, {name} stands for each one's own name",
                (true, false) => "; names that differ only in case are one file here",
                (true, true) => "",
            };
            return Err(failure(format!("two shaders would be written to '{}'{advice}", shared.path)));
        }
        Ok(project)
    }

    fn once(&self, sources: &mut Sources) -> Result<bool> {
        let (start, project, cache) = (Instant::now(), self.project(sources)?, self.cache.as_ref());
        let jobs = &project.jobs;
        let identity = (env::current_exe().map(record::stamp), env::current_dir(), &self.list, &self.out);
        let key = hash(format!("{identity:?}").as_bytes());
        let before: &Records = &cache.and_then(|cache| cache.get(&key)).unwrap_or_default();
        // One thread takes all the entry points of a file, and checks it once.
        let schedule = &Schedule::new(jobs.chunk_by(Job::is_sibling).map(<[Job]>::len));
        let (recent, reflections) = Default::default();
        let worker = Worker { compiler: &self.compiler, cache, sources, before, schedule, recent, reflections };
        let plans = worker.link_pipelines(jobs, self.threads);
        let done = Mutex::new((Report::default(), Records::default(), base::HashMap::default()));
        let bar = indicatif::ProgressBar::new(jobs.len() as u64);
        let write = |index, mut built: Built| {
            worker.write(index, &mut built);
            let (report, records, reflections) = &mut *done.lock().unwrap_or_else(PoisonError::into_inner);
            let has_succeeded = built.outcome != Outcome::Failed;
            report.add(index, built.outcome, &built.record.messages);
            reflections.extend(built.record.reflection.filter(|_| has_succeeded).map(|key| (index, key)));
            records.shaders.extend((has_succeeded && cache.is_some()).then_some((built.command, built.record)));
            bar.inc(1);
            has_succeeded
        };
        on_threads(self.threads.min(jobs.len()), || {
            schedule.work(|index| worker.build(index, &jobs[index], plans.get(&index)), write)
        });
        bar.finish_and_clear();
        let (report, records, reflections) = done.into_inner().unwrap_or_else(PoisonError::into_inner);
        let summarised = worker.write_summaries(&project, &reflections);
        if let Some(cache) = cache.filter(|_| report.count(Outcome::UpToDate) < jobs.len()) {
            cache.put(&key, &Records { files: sources.list(), ..records });
            cache.trim();
        }
        _ = anstream::stderr().write_all(report.text(jobs, start.elapsed()).as_bytes());
        summarised.map(|()| report.count(Outcome::Failed) == 0)
    }
}

/// On this thread, and on as many of the others as the system has room for.
fn on_threads(wanted: usize, work: impl Fn() + Sync) {
    // The others would wait for ever for the job of a thread that has panicked.
    let work = || catch_unwind(AssertUnwindSafe(&work)).unwrap_or_else(|_| std::process::exit(101));
    thread::scope(|scope| {
        _ = (1..reserve_stacks(wanted)).try_for_each(|_| thread::Builder::new().spawn_scoped(scope, work).map(drop));
        work();
    });
}
