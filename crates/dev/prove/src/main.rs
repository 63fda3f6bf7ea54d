//! Runs random programs, checks constant folding, or compiles damaged files.

use std::collections::BTreeMap;
use std::process::ExitCode;

use hlslc_prove::{Bench, Runner, folding, program, reduce};

const USAGE: &str = "\
usage: hlslc-prove FIRST COUNT [RUNNER...]    compares random programs, and shrinks those that disagree
       hlslc-prove show SEED [RUNNER...]      prints a program
       hlslc-prove file FILE SEED [RUNNER...] compares a program on a seed's inputs, and keeps its code here
       hlslc-prove shrink SEED RUNNER         shrinks a program that disagrees, even by another tool's fault
       hlslc-prove folding
       hlslc-prove damage SUITE
A runner is optimised, spirv, dxil, dxbc, metal, glsl, wgsl, dxc or dxc=PROGRAM.
A program leaves out what a runner lacks.";

fn main() -> ExitCode {
    let (bench, words) = (Bench::start(), std::env::args().skip(1).collect::<Vec<_>>());
    let outcome = obey(bench, &words.iter().map(String::as_str).collect::<Vec<_>>());
    if outcome.is_none() {
        eprintln!("{USAGE}");
    }
    ExitCode::from(u8::from(outcome != Some(true)))
}

/// Whether all is well, or nothing if the words are no command.
fn obey(mut bench: Bench, words: &[&str]) -> Option<bool> {
    let runners = |names: &[&str]| names.iter().map(|it| Runner::named(it)).collect::<Option<Vec<_>>>();
    let faults = match words {
        ["damage", folder] => return Some(hlslc_prove::damage::suite(folder) == 0),
        ["folding"] => folding::check(&bench).expect("the shaders run"),
        ["show", seed, names @ ..] => {
            print!("{}", program(seed.parse().ok()?, &Runner::lacks(&runners(names)?)));
            Vec::new()
        }
        ["file", path, seed, names @ ..] => {
            let (source, seed) = (std::fs::read_to_string(path).ok()?, seed.parse().ok()?);
            bench.keep = Some(".".into());
            let fault = |(runner, host)| {
                let (runner, why) = bench.compare_on(&source, seed, &[runner], host).err()?;
                Some(format!("{runner:?} on {host:?}: {why}"))
            };
            runners(names)?.into_iter().flat_map(Runner::variants).filter_map(fault).collect()
        }
        ["shrink", seed, name] => {
            let (seed, runners) = (seed.parse().ok()?, runners(&[name])?);
            let source = program(seed, &Runner::lacks(&runners));
            let fault = bench.compare(&source, seed, &runners).err();
            fault.iter().for_each(|(runner, why)| keep_small(&bench, &source, seed, runner, why));
            fault.into_iter().map(|it| it.1).collect()
        }
        [first, count, names @ ..] => {
            return Some(hunt(&bench, first.parse().ok()?, count.parse().ok()?, &runners(names)?));
        }
        _ => return None,
    };
    faults.iter().for_each(|fault| println!("{fault}"));
    Some(faults.is_empty())
}

fn hunt(bench: &Bench, first: u64, count: u64, runners: &[Runner]) -> bool {
    let (mut agreeing, mut faults, mut excused) = (0, 0, BTreeMap::<_, u64>::new());
    for seed in first..first + count {
        let (source, mut left, mut agrees) = (program(seed, &Runner::lacks(runners)), runners, true);
        while let Err((runner, why)) = bench.compare(&source, seed, left) {
            agrees = false;
            let Some(excuse) = bench.excuse(&source, seed, &runner, &why) else {
                faults += 1;
                println!("seed {seed}: {runner:?}: {why}");
                keep_small(bench, &source, seed, &runner, &why);
                break;
            };
            let gist = why.lines().find(|it| it.contains(": error: ")).or(why.lines().next()).unwrap_or_default();
            println!("seed {seed} set aside: {runner:?}: {excuse} ({gist})");
            *excused.entry(excuse).or_default() += 1;
            left = left.splitn(2, |it| *it == runner).nth(1).unwrap_or_default();
        }
        agreeing += u64::from(agrees);
    }
    excused.iter().for_each(|(excuse, count)| println!("{count} set aside: {excuse}"));
    println!("{agreeing} of {count} programs agree");
    faults == 0
}

fn keep_small(bench: &Bench, source: &str, seed: u64, runner: &Runner, why: &str) {
    let is_alike = |text: &str| {
        let outcome = bench.compare(text, seed, std::slice::from_ref(runner));
        outcome.is_err_and(|it| it.0 == *runner && it.1.get(..8) == why.get(..8))
    };
    let small = if std::env::var_os("KEEP_WHOLE").is_some() { source.into() } else { reduce(source, is_alike) };
    std::fs::write(format!("seed-{seed}.hlsl"), small).expect("the working folder can be written");
}
