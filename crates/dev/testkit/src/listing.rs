//! Runs DXIL from its listing with `tools/dxil-run`, which needs neither the translator nor a driver.

use crate::{Register, Resource, Result, tools};

pub fn run(listing: &str, resources: &[Resource]) -> Result<Vec<Resource>> {
    let (mut command, scratch) = (tools::script("dxil-run")?, tempfile::tempdir()?);
    // The elements of a resource array take consecutive registers.
    let path = |first: Register, at: usize| {
        scratch.path().join(Register { index: first.index + at as u32, ..first }.to_string())
    };
    std::fs::write(scratch.path().join("listing"), listing)?;
    command.arg(scratch.path().join("listing"));
    for resource in resources {
        for (at, element) in resource.elements.iter().enumerate() {
            std::fs::write(path(resource.register, at), &element.bytes)?;
            command.arg(path(resource.register, at));
        }
    }
    let finished = tools::run(&mut command)?;
    ensure!(finished.status.success(), "dxil-run: {}", finished.stderr);
    let read_back = |mut resource: Resource| {
        for (at, element) in resource.elements.iter_mut().enumerate() {
            element.bytes = std::fs::read(path(resource.register, at))?;
        }
        Ok(resource)
    };
    resources.iter().filter(|it| it.is_writable()).cloned().map(read_back).collect()
}
