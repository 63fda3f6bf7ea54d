//! The long explanation of each diagnostic code.

const MANUAL: &str = include_str!("../diagnostics.md");

/// What a code such as `H0400` means, with a wrong and a right example, in Markdown.
pub fn explain(code: &str) -> Option<&'static str> {
    let number: u32 = code.trim_start_matches(['H', 'h']).parse().ok()?;
    let section = &MANUAL[MANUAL.find(&format!("## H{number:04}:"))?..];
    Some(section.find("\n## ").map_or(section, |end| &section[..end]))
}

#[cfg(test)]
mod tests {
    use base::Code;

    use crate::{CommandLine, Compiler, Options, Pipeline, Target, explain};
    use driver::Lowered;

    /// The codes that an example gives. Its first line may be a comment with the flags.
    fn codes_of(example: &str) -> Vec<String> {
        let flags = example.strip_prefix("// hlslc ").and_then(|rest| rest.lines().next()).unwrap_or("-T ps_6_0");
        let mut read =
            |path: &str| if path == "a.hlsl" { Ok(example.into()) } else { Err(std::io::ErrorKind::NotFound.into()) };
        if flags == "pipeline" {
            let stage = |it: Pipeline, name| {
                it.with_stage("a.hlsl", Options::new(Target::Dxil, &format!("{name}_6_0")).with_entry(name))
            };
            let output =
                Compiler::new().compile_pipeline(&["vs", "ps"].into_iter().fold(Pipeline::new(), stage), &mut read);
            return output.diagnostics().map(|it| it.code.clone()).collect();
        }
        if flags == "run" {
            let module =
                Lowered::new(&Compiler::new(), "a.hlsl", &Options::new(Target::Dxil, "cs_6_0"), false, &mut read)
                    .module
                    .unwrap();
            let dispatch = interp::Dispatch { traced: Some([0; 3]), ..Default::default() };
            let outcome = interp::run(&module, &module.entries[0], &dispatch, &mut Default::default());
            return outcome.findings.iter().map(|it| it.code.to_string()).collect();
        }
        let diagnostics = match CommandLine::parse(flags.split(' ')) {
            Ok(line) => Compiler::new().compile("a.hlsl", &line.options, &mut read).diagnostics,
            Err(problem) => vec![problem],
        };
        diagnostics.into_iter().map(|it| it.code).collect()
    }

    #[test]
    fn every_code_has_a_wrong_example_that_gives_it_and_a_right_one_that_is_silent() {
        let mut faults = Vec::new();
        for code in Code::ALL.iter().filter(|&&code| code != Code::Internal) {
            let (name, text) = (code.to_string(), explain(&code.to_string()).unwrap_or_default());
            let examples: Vec<_> =
                text.split("```hlsl\n").skip(1).filter_map(|it| it.split("```").next()).map(codes_of).collect();
            let is_titled = text.starts_with(&format!("## {code}: {}\n", code.title()));
            if !is_titled || !matches!(&examples[..], [wrong, right] if wrong.contains(&name) && right.is_empty()) {
                faults.push(format!("{code}: {examples:?}"));
            }
        }
        assert!(faults.is_empty(), "{faults:#?}");
    }

    #[test]
    fn a_panic_becomes_an_internal_error() {
        let output =
            Compiler::new().compile("a.hlsl", &Options::new(Target::SpirV, "ps_6_0"), &mut |_| panic!("broken"));
        assert_eq!(output.diagnostics[0].code, "H0006");
        assert!(explain("H0006").is_some_and(|text| text.contains(Code::Internal.title())));
    }
}
