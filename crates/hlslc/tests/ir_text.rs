//! The IR's text reads back as it was written, for the repository's compute shaders.

use hlslc::{Compiler, Options, Target};

#[test]
fn printed_modules_parse_verify_and_print_alike() {
    let (compiler, mut count) = (Compiler::new(), 0);
    let options = Options::new(Target::SpirV, "cs_6_6").with_flags(["-fcgl", "-fspv-target-env=vulkan1.3"]).unwrap();
    for folder in ["buffers", "control", "intrinsics", "language", "optimiser", "textures"] {
        for file in std::fs::read_dir(format!("{}/../../tests/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
            let (path, is_comment) = (file.unwrap().path(), |line: &&str| line.starts_with(';'));
            let output = compiler.compile_file(&path, &options);
            let Some(text) = output.text.as_ref().filter(|_| output.succeeded()) else { continue };
            for printed in text.split("; optimised") {
                let module: ir::Module = printed.parse().unwrap_or_else(|why| panic!("{}: {why}", path.display()));
                module.verify_all().unwrap_or_else(|fault| panic!("{}: {}", path.display(), fault.message));
                let again = module.to_string();
                let [first, second] =
                    [printed, &again].map(|it| it.lines().filter(|line| !line.is_empty() && !is_comment(line)));
                first.zip(second).for_each(|(first, second)| assert_eq!(first, second, "{}", path.display()));
                count += 1;
            }
        }
    }
    assert!(count > 100, "only {count} modules");
}
