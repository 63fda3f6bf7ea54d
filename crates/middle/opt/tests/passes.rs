//! Each file in `passes` has IR, and after a line `; becomes`, what the optimiser makes of it for SPIR-V.
//!
//! Its name starts with the pass that it shows. `UPDATE=1 cargo test -p hlslc-opt` rewrites the second part.

use std::path::Path;

use hlslc_opt::{Policy, optimise};
use ir::{Module, Target};

const DIVIDER: &str = "\n; becomes\n";

fn optimised(text: &str, policy: &Policy) -> Result<String, String> {
    let mut module: Module = text.parse()?;
    module.verify_all().map_err(|fault| fault.message)?;
    module.has_precise = text.contains("Precise(");
    optimise(&mut module, policy, &mut base::Diagnostics::default());
    module.verify_all().map_err(|fault| fault.message)?;
    Ok(module.to_string())
}

fn check(path: &Path) -> Result<(), String> {
    let text = std::fs::read_to_string(path).map_err(|why| why.to_string())?;
    let (given, policy) = (text.split(DIVIDER).next().unwrap_or_default(), Policy::new(Target::Spirv, true, false));
    let without = match path.file_name().and_then(|name| name.to_str()?.split('-').next()) {
        Some("schedule") => Policy { schedules: false, ..policy },
        Some("hoist") => Policy { hoists_loads: false, ..policy },
        _ => return Err("its name starts with no pass".into()),
    };
    let found = optimised(given, &policy)?;
    if found == optimised(given, &without)? {
        return Err("the pass changes nothing here".into());
    }
    let whole = format!("{given}{DIVIDER}{found}");
    if std::env::var_os("UPDATE").is_some() {
        return std::fs::write(path, whole).map_err(|why| why.to_string());
    }
    if text == whole { Ok(()) } else { Err(format!("it now gives\n{found}")) }
}

#[test]
fn each_file_becomes_what_it_says() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/passes")).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    let faults: Vec<_> =
        paths.filter_map(|path| Some(format!("{}: {}", path.display(), check(&path).err()?))).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
