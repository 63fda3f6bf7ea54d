//! Paths that a script for Windows wrote, on other systems.

use std::path::Path;

use dxil::container::Edit;

use crate::CommandLine;

/// With slashes for backslashes, unless the system reads those or a file really has the name.
pub fn native(path: &str) -> String {
    let is_foreign = !cfg!(windows) && path.contains('\\') && !Path::new(path).exists();
    if is_foreign { path.replace('\\', "/") } else { path.to_owned() }
}

impl CommandLine {
    /// Makes each backslash in a path a separator on any system. For callers whose files are those on disk.
    pub fn with_native_paths(mut self) -> Self {
        let (folders, direct3d) = (&mut self.options.include_folders, &mut self.options.direct3d);
        let edited = match &mut direct3d.edit {
            Edit::SetRootSignature(path) | Edit::VerifyRootSignature(path) => Some(path),
            _ => None,
        };
        let files = [
            &mut self.input,
            &mut self.code_file,
            &mut self.text_file,
            &mut self.header_file,
            &mut self.root_signature_file,
            &mut self.reflection_part_file,
            &mut self.hash_file,
            &mut self.pdb_file,
            &mut self.reflection_file,
            &mut self.diagnostics_file,
            &mut self.dependency_file,
            &mut self.trace_file,
            &mut direct3d.pdb_path,
            &mut direct3d.private_file,
            &mut direct3d.version_file,
            &mut direct3d.binding_table_file,
        ];
        for path in files.into_iter().flatten().chain(folders).chain(edited) {
            *path = native(path);
        }
        self
    }
}
