//! Each pass has a file in `passes`: IR, and after a line `; becomes`, what the pass makes of it.
//!
//! `UPDATE=1 cargo test -p hlslc-legalise` rewrites the second part. A first line `; lacks A | B` sets `Options::lacks`.

use hlslc_legalise::{Lacks, Options, Pass};
use ir::{Model, Module};
use layout::Family;

const DIVIDER: &str = "\n; becomes\n";

fn check(pass: Pass) -> Result<(), String> {
    let path = format!("{}/tests/passes/{pass:?}.ir", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).map_err(|why| why.to_string())?;
    let given = text.split(DIVIDER).next().unwrap_or_default();
    let lacks = given.lines().find_map(|line| line.strip_prefix("; lacks ")).unwrap_or_default();
    let lacks: Lacks = bitflags::parser::from_str(lacks).map_err(|why| why.to_string())?;

    let mut module: Module = given.parse()?;
    module.verify_all().map_err(|fault| fault.message)?;
    let before = module.to_string();
    pass.run(
        &mut module,
        &Options { model: Model(6, 0), is_library: false, checks_bounds: true, lacks, layout: Family::DirectX },
    )
    .map_err(|fault| fault.message)?;
    if module.to_string() == before {
        return Err("the pass changes nothing here".into());
    }
    let whole = format!("{given}{DIVIDER}{module}");
    if std::env::var_os("UPDATE").is_some() {
        return std::fs::write(&path, whole).map_err(|why| why.to_string());
    }
    if text == whole { Ok(()) } else { Err(format!("it now gives\n{module}")) }
}

#[test]
fn each_pass_gives_what_its_file_says() {
    let faults: Vec<_> =
        Pass::ALL.iter().filter_map(|&pass| Some(format!("{pass:?}: {}", check(pass).err()?))).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
