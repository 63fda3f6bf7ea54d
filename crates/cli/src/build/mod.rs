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
use crate::{Result, failure, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// A manifest, or a folder with a shaders.toml
    #[arg(default_value = "shaders.toml")]
    manifest: PathBuf,
    /// Read one command line a row, instead of a manifest
    #[arg(long, value_name = "FILE", conflicts_with = "manifest")]
    jobs_file: Option<String>,
    /// Where outputs go; build by default
    #[arg(long, value_name = "DIR")]
    out: Option<String>,
    /// Compile so many at once; one for each core by default
    #[arg(long, short = 'j', value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// $HLSLC_CACHE by default, or else .hlslc-cache beside the manifest
    #[arg(long, value_name = "DIR")]
    cache: Option<String>,
    /// The most that the cache keeps
    #[arg(long, value_name = "MB", default_value_t = 1024)]
    cache_size: u64,
    /// Read and write no cache
    #[arg(long)]
    no_cache: bool,
    /// Build again after each edit
    #[arg(long)]
    watch: bool,
}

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

pub fn run(arguments: Arguments) -> Result<bool> {
    let build = Build::new(&arguments)?;
    if !arguments.watch {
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
        let named = [arguments.cache.as_ref().map(Into::into), env::var_os("HLSLC_CACHE")];
        let folder = named.into_iter().flatten().find_map(|it| std::path::absolute(it).ok());
        let (mut out, mut path) = (arguments.out.clone(), arguments.manifest.clone());
        if path.is_dir() {
            path.push("shaders.toml");
        }
        if let Some(home) = path.parent().filter(|it| !it.as_os_str().is_empty()) {
            out = out.map(|out| absolute(&out));
            env::set_current_dir(home).map_err(|why| failure(format!("cannot read '{}': {why}", path.display())))?;
        }
        let list = arguments.jobs_file.clone().unwrap_or(path.file_name().unwrap_or_default().to_string_lossy().into());
        let bytes = arguments.cache_size.saturating_mul(1 << 20);
        let open = || Cache::open(folder.unwrap_or(PathBuf::from(".hlslc-cache")), bytes);
        Ok(Build {
            cache: (!arguments.no_cache && Path::new(&list).exists()).then(open),
            list,
            has_rows: arguments.jobs_file.is_some(),
            out,
            threads: arguments.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get),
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
