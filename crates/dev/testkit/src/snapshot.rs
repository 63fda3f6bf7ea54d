//! Compares a test's text or listing with the one kept in `expected/` beside it, so that a change shows in review.

use std::path::PathBuf;

use crate::{Case, Compiler, Result, Target, tools};

impl Case {
    /// One of a target's cases stands for it.
    pub(crate) fn has_snapshot(&self) -> bool {
        let is_plain = !self.is_linked && self.level != Some("-Od");
        self.test.has_snapshot && is_plain && self.version.is_none_or(|it| !it.ends_with("es"))
    }

    pub(crate) fn check_snapshot(&self, compiler: &Compiler, should_update: bool) -> Result<()> {
        let mut text = String::new();
        // Debug information holds the path, which must be the same in every checkout.
        let in_folder = Case { path: self.path.file_name().unwrap_or_default().into(), ..self.clone() };
        for entry in &self.test.entries {
            let finished = tools::run(in_folder.command(compiler, entry).current_dir(self.path.with_file_name("")))?;
            ensure!(finished.status.success(), "{}", finished.stderr);
            text += &finished.stdout;
        }
        let path = self.snapshot_path();
        if should_update {
            std::fs::create_dir_all(path.with_file_name(""))?;
            std::fs::write(&path, &text)?;
        }
        // Git may have changed the line endings.
        let kept = std::fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
        let same_lines = kept.lines().zip(text.lines()).take_while(|(old, new)| old == new).count();
        let [old, new] = [&kept, &text].map(|it| it.lines().nth(same_lines).unwrap_or_default());
        ensure!(kept == text, "{}:{} differs; UPDATE=1 rewrites it\n- {old}\n+ {new}", path.display(), same_lines + 1);
        Ok(())
    }

    fn snapshot_path(&self) -> PathBuf {
        let extension = match self.target {
            Target::Spirv => "spvasm",
            Target::Dxil => "ll",
            Target::Dxbc => "asm",
            other => other.name(),
        };
        self.path.with_file_name("expected").join(self.path.file_name().unwrap_or_default()).with_extension(extension)
    }
}
