//! Checks what a test's shaders print through a buffer.

use std::process::Command;

use crate::{Case, Class, Compiler, Resource, Result, tools};

impl Case {
    /// The buffer is the test's last `u` register. Threads print in any order.
    pub(crate) fn check_prints(&self, compiler: &Compiler, results: &[Resource]) -> Result<()> {
        if self.test.prints.is_empty() {
            return Ok(());
        }
        let buffer = results.iter().filter(|it| it.register.class == Class::Uav).max_by_key(|it| it.register.index);
        let (scratch, buffer) =
            (tempfile::tempdir()?, buffer.ok_or_else(|| failed!("the test has no buffer to print to"))?);
        let mut files = vec![scratch.path().join("buffer")];
        std::fs::write(&files[0], &buffer.elements[0].bytes)?;
        for entry in &self.test.entries {
            let json = files.push_mut(scratch.path().join(&entry.name));
            tools::run(self.command(compiler, entry).arg("--reflect").arg(json))?;
        }
        let finished = tools::run(Command::new(&compiler.program).arg("printf").args(files))?;
        let text = finished.stdout.replace(&format!("{}:", self.path.display()), "line ");
        let (mut found, mut wanted) =
            (Vec::from_iter(text.lines()), Vec::from_iter(self.test.prints.iter().map(String::as_str)));
        found.sort_unstable();
        wanted.sort_unstable();
        ensure!(found == wanted, "it prints\n{text}{}", finished.stderr);
        Ok(())
    }
}
