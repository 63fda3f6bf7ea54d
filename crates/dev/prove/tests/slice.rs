//! A quick slice of the random programs.

use hlslc_prove::{Bench, Host, Runner, folding, program, reduce};

fn main() {
    let bench = Bench::start();
    let reduced = reduce("a;\nif (x)\n{\nb;\nfault;\n}\nc;\n", |text| text.contains("fault"));
    assert_eq!(reduced, "fault;\n");

    damaged_files_do_not_crash();

    let dxil = if cfg!(feature = "dxil-spirv") { 60 } else { 0 };
    let slices = [
        (Runner::Optimised, Host::Driver, 400),
        (Runner::Spirv, Host::Driver, 60),
        (Runner::Dxil, Host::Driver, dxil),
        (Runner::Dxbc, Host::Driver, dxil.min(12)),
        (Runner::Dxbc, Host::Listing, 100),
        (Runner::Dxil, Host::Listing, 6),
        (Runner::named("dxc").unwrap(), Host::Listing, 3),
        (Runner::Metal, Host::Driver, 6),
        (Runner::Glsl, Host::Driver, 12),
        (Runner::Wgsl, Host::Driver, 12),
    ];
    for (runner, host, count) in slices {
        let step = if host == Host::Listing { 3 } else { 1 };
        match (0..).step_by(step).take(count).try_for_each(|seed| {
            let runners = std::slice::from_ref(&runner);
            bench.compare_on(&program(seed, &Runner::lacks(runners)), seed, runners, host).map_err(|it| (seed, it.1))
        }) {
            Err((_, why)) if why.contains("missing") && std::env::var_os("CI").is_none() => {
                eprintln!("WARNING: {runner:?} DID NOT RUN: {why}")
            }
            outcome => assert_eq!(outcome, Ok(()), "{runner:?}"),
        }
    }
    match folding::check(&bench) {
        Err(why) if why.starts_with("missing") && std::env::var_os("CI").is_none() => {
            eprintln!("WARNING: FOLDING WAS NOT CHECKED: {why}")
        }
        faults => assert_eq!(faults, Ok(Vec::new())),
    }
}

fn damaged_files_do_not_crash() {
    let (compiler, tests) = (hlslc::Compiler::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests"));
    let topics = std::fs::read_dir(tests).unwrap().filter_map(|topic| std::fs::read_dir(topic.unwrap().path()).ok());
    for path in topics.flatten().map(|file| file.unwrap().path()).filter(|path| path.is_file()) {
        for (seed, target) in (0..).zip([hlslc::Target::Dxil, hlslc::Target::SpirV, hlslc::Target::Metal]) {
            let options = hlslc::Options::new(target, "cs_6_6");
            assert_eq!(hlslc_prove::damage::crashes(&compiler, &path, &options, seed), [], "{}", path.display());
        }
    }
}
