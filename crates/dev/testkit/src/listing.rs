//! Runs DXIL from its listing with `tools/dxil-run`, which needs neither the translator nor a driver.

use crate::{Resource, Result, tools};

pub fn run(listing: &str, resources: &[Resource]) -> Result<Vec<Resource>> {
    let (mut command, scratch) = (tools::script("dxil-run")?, tempfile::tempdir()?);
    let path = |resource: &Resource| scratch.path().join(resource.register.to_string());
    std::fs::write(scratch.path().join("listing"), listing)?;
    resources.iter().try_for_each(|it| std::fs::write(path(it), &it.elements[0].bytes))?;
    let finished = tools::run(command.arg(scratch.path().join("listing")).args(resources.iter().map(path)))?;
    ensure!(finished.status.success(), "dxil-run: {}", finished.stderr);
    let read_back = |mut resource: Resource| {
        resource.elements[0].bytes = std::fs::read(path(&resource))?;
        Ok(resource)
    };
    resources.iter().filter(|it| it.is_writable()).cloned().map(read_back).collect()
}
