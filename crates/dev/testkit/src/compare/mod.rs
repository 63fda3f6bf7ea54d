//! Gives the pixel and compute shaders of two compilers the same inputs, and compares what they write or cost.

mod cost;
mod inputs;
mod linking;
mod module;
mod outcome;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use inputs::Setup;
use outcome::Outcome;

use crate::{Error, Lab, Result, Shader, Stage, Target, tools};

const USAGE: &str = "usage: compare results|cost|listings HLSLC DXC JOBS [TEXT]\n       compare linking HLSLC results|cost PAIRS [TEXT]";

pub fn main() -> ExitCode {
    let lab = Lab::start();
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [mode, ours, reference, jobs, filter @ ..] = &words[..] else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };
    let run = || {
        let (folder, rows) = (std::path::absolute(jobs)?.with_file_name(""), std::fs::read_to_string(jobs)?);
        let rows = rows.lines().filter(|row| filter.iter().all(|text| row.contains(text)));
        if mode == "linking" {
            return Ok(linking::run(
                &lab,
                &std::path::absolute(ours)?,
                &folder,
                &Vec::from_iter(rows),
                reference == "cost",
            ));
        }
        let bench = Bench { lab, ours: std::path::absolute(ours)?, reference: std::path::absolute(reference)?, folder };
        let jobs: Vec<_> = rows
            .filter_map(|row| Some((row, shlex::split(row)?)))
            .filter_map(|(row, flags)| Some((row, stage_of(&flags)?, flags)))
            .collect();
        match mode.as_str() {
            "results" => Ok(bench.results(&jobs)),
            "cost" => Ok(bench.costs(&jobs)),
            "listings" => bench.listings(&jobs),
            _ => Err(failed!("{USAGE}")),
        }
    };
    run().unwrap_or_else(|error: Error| {
        eprintln!("{error}");
        ExitCode::from(2)
    })
}

/// A row of the list, its stage, and its words.
type Row<'a> = (&'a str, Stage, Vec<String>);

fn stage_of(flags: &[String]) -> Option<Stage> {
    flags.iter().find_map(|flag| match flag.trim_start_matches("-T").get(..5)? {
        "ps_6_" => Some(Stage::Pixel),
        "cs_6_" => Some(Stage::Compute),
        _ => None,
    })
}

/// The reference and the driver are slow, so their answers can be kept between runs.
fn cached(key: impl Hash, extension: &str, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
    let Some(folder) = std::env::var_os("HLSLC_REFERENCE_CACHE") else { return make() };
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    let path = Path::new(&folder).join(format!("{:x}.{extension}", hasher.finish()));
    std::fs::read(&path).or_else(|_| {
        let bytes = make()?;
        std::fs::write(&path, &bytes)?;
        Ok(bytes)
    })
}

struct Bench {
    lab: Lab,
    ours: PathBuf,
    reference: PathBuf,
    folder: PathBuf,
}

impl Bench {
    fn results(&self, rows: &[Row]) -> ExitCode {
        let mut counts = BTreeMap::<&str, u32>::new();
        for row in rows {
            let outcome = self.outcome(row).unwrap_or_else(|error| Outcome::NotRun(error.to_string()));
            *counts.entry(outcome.title()).or_default() += 1;
            if let Outcome::Differs(why) | Outcome::Strays(why) | Outcome::NotRun(why) = &outcome {
                println!("{}: {}\n    {}", outcome.title(), why.lines().next().unwrap_or_default(), row.0);
            }
        }
        counts.iter().for_each(|(title, count)| println!("{count:6}  {title}"));
        ExitCode::from(u8::from(counts.contains_key(Outcome::Differs(String::new()).title())))
    }

    fn outcome(&self, row: &Row) -> Result<Outcome> {
        let (setup, [reference, ours]) = self.prepare(row)?;
        let mut runs = Vec::new();
        for seed in [1, 2] {
            let job = setup.job(seed);
            if !job.resources.iter().any(crate::Resource::is_writable) {
                return Ok(Outcome::Constant);
            }
            let wanted = match self.lab.run(Target::Spirv, &reference, &job) {
                Err(_) if !runs.is_empty() => break,
                wanted => wanted?,
            };
            match self.lab.run(Target::Spirv, &ours, &job) {
                Ok(found) => runs.push(outcome::Run { given: job.resources, wanted, found }),
                Err(error) => return Ok(Outcome::Differs(error.to_string())),
            }
        }
        Ok(outcome::judge(&setup, &runs))
    }

    /// The reference's pipeline, then ours.
    fn prepare(&self, (_, stage, flags): &Row) -> Result<(Setup, [Vec<Shader>; 2])> {
        let reference = cached((&self.reference, &self.folder, flags), "spv", || {
            Ok(self.compile(&self.reference, flags).unwrap_or_default())
        })?;
        ensure!(!reference.is_empty(), "the reference refuses it");
        let mut codes = [reference, self.compile(&self.ours, flags)?];
        let setup = Setup::fitting(*stage, &mut codes)?;
        let mut first = Vec::new();
        if *stage == Stage::Pixel {
            let source = tempfile::NamedTempFile::new()?;
            std::fs::write(&source, setup.vertex_shader())?;
            let flags = ["-spirv", "-T", "vs_6_0", &source.path().to_string_lossy()].map(str::to_owned);
            first.push(Shader { stage: Stage::Vertex, entry: "main".into(), code: self.compile(&self.ours, &flags)? });
        }
        let pipelines = codes
            .map(|code| [first.clone(), vec![Shader { stage: *stage, entry: setup.entry.clone(), code }]].concat());
        Ok((setup, pipelines))
    }

    fn compile(&self, program: &Path, flags: &[String]) -> Result<Vec<u8>> {
        let scratch = tempfile::tempdir()?;
        let (mut command, output) = (Command::new(program), scratch.path().join("out.spv"));
        let finished = tools::run(command.current_dir(&self.folder).arg("-Fo").arg(&output).args(flags))?;
        ensure!(finished.status.success(), "{}", finished.stderr);
        Ok(std::fs::read(output)?)
    }
}
