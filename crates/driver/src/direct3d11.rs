//! DXBC, with the root signature and the parts that the options ask for.

use base::{Result, Span, bail, warning};
use dxil::container::root_signature;
use dxil::rootsig::{RootSignature, Shader, Visibility};
use ir::{Model, Module};

use crate::{Diagnostic, Job};

impl Job<'_> {
    pub(crate) fn write_dxbc(&mut self, module: &Module, model: Model) -> Result<()> {
        let (options, direct3d, entry) = (self.options, &self.options.direct3d, &module.entries[0]);
        if options.wants_pdb() && (direct3d.pdb_path.is_some() || direct3d.embed_debug != Some(false)) {
            let problem = warning!(
                NotImplemented,
                Span::NONE,
                "debug information is not implemented for DXBC, so none is written"
            );
            self.context.diagnostics.push(problem);
        }
        let own = dxbc::Options {
            model,
            unoptimised: options.unoptimised,
            strict_ieee: options.strict_ieee,
            all_resources_bound: direct3d.all_resources_bound,
            has_split_samplers: options.dialect.direct3d9,
        };
        let dxbc::Output { mut container, placements, bindings } = dxbc::write(module, &own)?;
        if let Some(text) = self.root_signature.as_ref().or(entry.modes.root_signature.as_ref()) {
            let visibility = Visibility::of(entry.stage);
            let needs = Shader { visibility, bindings, uses_resource_heap: false, uses_sampler_heap: false };
            let signature = RootSignature::of_entry(text, direct3d.root_signature_version, Some(&needs), entry.span)?;
            self.output.root_signature = Some(root_signature::package(&signature.to_bytes()));
            if !direct3d.strip_root_signature {
                container.set(dxil::container::ROOT_SIGNATURE, signature.to_bytes());
            }
        }
        if direct3d.strip_reflection {
            [dxbc::parts::DEFINITIONS, dxbc::parts::STATISTICS].into_iter().for_each(|tag| container.remove(tag));
        }
        self.placements = placements;
        let bytes = container.write();
        self.clock.end_phase("write");
        self.set_container(bytes)
    }
}

/// What a root signature must offer the shader in a container of either kind.
pub(crate) fn needs(container: &[u8]) -> Result<Shader> {
    let Some(program) = dxbc::parts::program(&dxil::container::Container::read(container)?) else {
        return dxil::needs(container);
    };
    let Some((stage, bindings)) = dxbc::parts::needs::of(&program) else {
        bail!(Container, Span::NONE, "the container's code is damaged");
    };
    let visibility = Visibility::of(stage);
    Ok(Shader { visibility, bindings, uses_resource_heap: false, uses_sampler_heap: false })
}

/// A DXBC container as text.
#[expect(clippy::result_large_err, reason = "called once a compile")]
pub fn dxbc_listing(container: &[u8]) -> std::result::Result<String, Diagnostic> {
    dxbc::listing(container).map_err(|it| Diagnostic::unplaced(it.code, it.message))
}
