//! Draws pairs of a vertex and a pixel shader as lone compiles and as a pipeline, and compares pictures or costs.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, ExitCode};

use super::inputs::Setup;
use super::outcome::{self, Outcome};
use crate::{Lab, Result, Shader, Stage, Target, tools};

/// Each row holds a vertex shader's flags and file, `|`, and a pixel shader's.
pub fn run(lab: &Lab, program: &Path, folder: &Path, rows: &[&str], wants_cost: bool) -> ExitCode {
    let (mut counts, mut totals) = (BTreeMap::<&str, u32>::new(), [[0; 2]; 4]);
    for row in rows {
        let measure = |(setup, pipelines, varyings): Pair| {
            let (title, figures) = match wants_cost {
                true => ("measured", instructions(lab, &setup, &pipelines)?),
                false => (pictures(lab, &setup, &pipelines, row)?, [[0; 2]; 2]),
            };
            for (total, own) in totals.iter_mut().zip(varyings.into_iter().chain(figures)) {
                *total = [total[0] + own[0], total[1] + own[1]];
            }
            Ok(title)
        };
        let title = prepare(program, folder, row).and_then(measure).unwrap_or_else(|error| {
            println!("not run: {}\n    {row}", error.to_string().lines().next().unwrap_or_default());
            "not run"
        });
        *counts.entry(title).or_default() += 1;
    }
    counts.iter().for_each(|(title, count)| println!("{count:6}  {title}"));
    let titles = ["locations", "components", "vertex instructions", "pixel instructions"];
    titles
        .iter()
        .zip(totals)
        .filter(|it| it.1[0] > 0)
        .for_each(|(title, [lone, linked])| println!("{title}: {lone} -> {linked}"));
    ExitCode::from(u8::from(counts.contains_key(Outcome::Differs(String::new()).title())))
}

/// Also the locations, and the components, that each vertex shader writes.
type Pair = (Setup, [Vec<Shader>; 2], [[u64; 2]; 2]);

fn prepare(program: &Path, folder: &Path, row: &str) -> Result<Pair> {
    let stage = |text: &str| {
        let words = shlex::split(text).unwrap_or_default();
        let after = |flag: &str| words.iter().skip_while(|it| *it != flag).nth(1).cloned();
        let (source, flags) = words.split_last()?;
        let entry = after("-E").unwrap_or("main".into());
        let source = folder.join(source);
        Some((
            format!("{{ source = {source:?}, entry = {entry:?}, profile = {:?}, flags = {flags:?} }}", after("-T")?),
            entry,
        ))
    };
    let stages = row.split_once('|').and_then(|(vertex, pixel)| stage(vertex).zip(stage(pixel)));
    let ((vertex, pixel), scratch) =
        (stages.ok_or_else(|| failed!("a row needs two command lines"))?, tempfile::tempdir()?);
    let stages = format!("stages = [{}, {}]", vertex.0, pixel.0);
    let manifest =
        format!("targets = ['spirv']\n[[shader]]\nname = 'lone'\n{stages}\n[[pipeline]]\nname = 'linked'\n{stages}\n");
    std::fs::write(scratch.path().join("shaders.toml"), manifest)?;
    let finished = tools::run(Command::new(program).args(["build", "--no-cache", "-j1"]).arg(scratch.path()))?;
    ensure!(
        finished.status.success(),
        "{}",
        finished.stderr.lines().find(|it| it.contains("error")).unwrap_or_default()
    );
    let read = |name| std::fs::read(scratch.path().join(format!("build/{name}.spv")));
    let mut codes =
        ["lone.vs", "lone.ps", "linked.vs", "linked.ps"].into_iter().map(read).collect::<Result<Vec<_>, _>>()?;
    let [lone, linked] = [0, 2].map(|at| super::inputs::outputs(&codes[at]));
    let setup = Setup::fitting(Stage::Vertex, &mut codes)?;
    let pipelines = [0, 2].map(|first| {
        let shader =
            |at: usize, stage, entry: &String| Shader { stage, entry: entry.clone(), code: codes[first + at].clone() };
        vec![shader(0, Stage::Vertex, &vertex.1), shader(1, Stage::Pixel, &pixel.1)]
    });
    Ok((setup, pipelines, [[lone.0, linked.0], [lone.1, linked.1]]))
}

fn pictures(lab: &Lab, setup: &Setup, [lone, linked]: &[Vec<Shader>; 2], row: &str) -> Result<&'static str> {
    let mut runs = Vec::new();
    for job in (1..=4).map(|seed| setup.job(seed)) {
        let (wanted, found) = (lab.run(Target::Spirv, lone, &job)?, lab.run(Target::Spirv, linked, &job)?);
        runs.push(outcome::Run { given: job.resources, wanted, found });
    }
    let outcome = outcome::judge(setup, &runs);
    if let Outcome::Differs(why) | Outcome::Strays(why) = &outcome {
        println!("{}: {why}\n    {row}", outcome.title());
    }
    Ok(outcome.title())
}

fn instructions(lab: &Lab, setup: &Setup, pipelines: &[Vec<Shader>; 2]) -> Result<[[u64; 2]; 2]> {
    let (mut counts, job) = ([[0; 2]; 2], setup.job(1));
    for (at, pipeline) in pipelines.iter().enumerate() {
        // The cost is that of the last shader.
        counts[0][at] = lab.cost(&[pipeline[1].clone(), pipeline[0].clone()], &job)?.instructions;
        counts[1][at] = lab.cost(pipeline, &job)?.instructions;
    }
    Ok(counts)
}
