//! Builds the stages of a test as one pipeline.

use std::process::Command;

use crate::{Case, Compiler, Result, Shader, Target, tools};

impl Case {
    pub(crate) fn link(&self, compiler: &Compiler) -> Result<Vec<Shader>> {
        let (scratch, entries) = (tempfile::tempdir()?, &self.test.entries);
        let (target, extension) = match self.target {
            Target::Spirv => ("spirv", "spv"),
            Target::Metal => ("msl", "metal"),
            other => (other.name(), other.name()),
        };
        let stages = entries
            .iter()
            .map(|it| format!("{{ source = {:?}, entry = {:?}, profile = {:?} }}", self.path, it.name, it.profile));
        let (stages, flags) = (stages.collect::<Vec<_>>().join(", "), [compiler.flags.clone(), self.flags()].concat());
        let manifest =
            format!("targets = [{target:?}]\nflags = {flags:?}\n[[pipeline]]\nname = \"p\"\nstages = [{stages}]\n");
        std::fs::write(scratch.path().join("shaders.toml"), manifest)?;
        let finished =
            tools::run(Command::new(&compiler.program).args(["build", "--no-cache", "-j1"]).arg(scratch.path()))?;
        ensure!(finished.status.success(), "the stages do not link\n{}", finished.stderr);
        let shader = |entry: &crate::Entry| {
            let code = std::fs::read(scratch.path().join(format!("build/p.{}.{extension}", &entry.profile[..2])))?;
            Ok(Shader { stage: entry.stage, entry: entry.name.clone(), code })
        };
        entries.iter().map(shader).collect()
    }
}
