//! DXIL, root signatures, and the work on containers that needs no source.

use base::{Result, Span, bail, error};
use dxil::container::{self, Container};
use dxil::rootsig::{RootSignature, Version};
use dxil::{Edited, root_signature};
use ir::{Module, Profile, RootSignatureText};
use syntax::{Preprocessor, Tok};

use crate::Goal;
use crate::direct3d11::needs;
use crate::files::Loader;
use crate::{Diagnostic, Job, Target};

/// The validator that DXC's releases of 2024 carry. Direct3D accepts what any validator wrote.
const VALIDATOR: (u32, u32) = (1, 8);

fn read(loader: &mut Loader, path: &str) -> Result<Vec<u8>> {
    (loader.read)(path)
        .map(std::sync::Arc::unwrap_or_clone)
        .map_err(|why| error!(File, Span::NONE, "cannot read '{path}': {why}"))
}

impl Job<'_> {
    /// Expands the macro that the options name as the root signature, once the source is preprocessed.
    pub(crate) fn read_root_signature_macro(
        &mut self,
        preprocessor: &mut Preprocessor,
        loader: &mut Loader,
    ) -> Result<()> {
        let options = self.options;
        let entry = options.root_signature_profile().map(|_| options.entry_name());
        let Some(name) = options.direct3d.root_signature_macro.as_deref().or(entry) else { return Ok(()) };
        let mut tokens = preprocessor.run_text("<command line>", name.to_owned(), loader, &mut self.context);
        tokens.pop();
        let mut source = RootSignatureText::default();
        if matches!(tokens[..], [only] if only.text(&self.context.names) == name) {
            if entry.is_none() {
                // DXC then keeps whatever the entry point's attribute says.
                return Ok(());
            }
            bail!(RootSignatureSyntax, Span::NONE, "the root signature's macro, '{name}', is not defined");
        }
        for token in tokens {
            // The literal's own place says more than the command line that expanded it.
            source
                .pieces
                .push((source.text.len(), Span::new(self.context.sources.spelling(token.loc), token.len.into())));
            let text = token.text(&self.context.names);
            // Quotes are optional.
            source.text += &if token.kind == Tok::String { syntax::literal::string(text) } else { text.to_owned() };
        }
        self.root_signature = Some(source);
        Ok(())
    }

    pub(crate) fn write_root_signature(&mut self, version: Version) -> Result<()> {
        let signature = root_signature::parse(&self.root_signature.take().unwrap_or_default(), version)?;
        self.set_container(root_signature::package(&signature.to_bytes()))
    }

    pub(crate) fn write_dxil(&mut self, module: &mut Module, profile: Profile) -> Result<()> {
        let (options, direct3d) = (self.options, &self.options.direct3d);
        if let Some(source) = self.root_signature.take() {
            module.entries.iter_mut().for_each(|entry| entry.modes.root_signature = Some(source.clone()));
        }
        let needed = (1, u32::from(profile.model.1));
        // Version 0.0 asks for no validation, and so for the current formats.
        let validator = direct3d.validator_version.filter(|&it| it != (0, 0)).unwrap_or(VALIDATOR.max(needed));
        if validator < needed {
            bail!(Profile, Span::NONE, "{profile} needs validator version 1.{} or later", needed.1);
        }
        if options.denormals.is_some() && profile.model.1 < 2 {
            bail!(Profile, Span::NONE, "-denorm needs shader model 6.2");
        }
        let main_file = &options.remap(self.output.dependencies.first().map_or("", String::as_str));
        let debug = options.wants_pdb().then(|| dxil::DebugOptions {
            sources: &self.context.sources,
            main_file,
            arguments: &direct3d.arguments,
            defines: options.defines.iter().map(|(name, value)| format!("{name}={value}")).collect(),
            embeds: direct3d.embed_debug.unwrap_or(direct3d.pdb_path.is_none() && !direct3d.pdb_only),
            name: direct3d.pdb_path.as_deref().filter(|path| !path.ends_with(['/', '\\'])),
            hashes_source: direct3d.hash_source,
        });
        let written = dxil::write(
            module,
            &dxil::Options {
                profile,
                validator,
                skips_validation: direct3d.skip_validation,
                native_16_bit: options.native_16_bit,
                unoptimised: options.unoptimised,
                packs_tightly: options.pack_optimised,
                auto_binding_space: options.auto_binding_space,
                reserves_unused: direct3d.legacy_reservation
                    || crate::profile::older_model(options).is_some_and(|model| model < ir::Model(5, 1)),
                all_resources_bound: direct3d.all_resources_bound,
                resources_may_alias: direct3d.resources_may_alias,
                denormals: options.denormals.map(ir::Denormals::name),
                avoids_branches: direct3d.avoid_branches,
                root_signature_version: direct3d.root_signature_version,
                strips_root_signature: direct3d.strip_root_signature,
                strips_reflection: direct3d.strip_reflection && !direct3d.keep_reflection,
            },
            debug.as_ref(),
        )?;
        self.clock.end_phase("write");
        self.output.root_signature = written.root_signature;
        (self.output.reflection_part, self.output.pdb) = (Some(written.reflection), written.pdb);
        self.placements = written.placements;
        self.set_container(written.container)
    }

    pub(crate) fn set_container(&mut self, container: Vec<u8>) -> Result<()> {
        if self.options.listing {
            let is_dxbc = cfg!(feature = "dxbc") && dxbc::parts::program(&Container::read(&container)?).is_some();
            self.output.text = Some(if is_dxbc { dxbc::listing(&container) } else { dxil::listing(&container) }?);
        }
        self.output.shader_hash = Container::read(&container)?.get(container::SHADER_HASH).map(<[u8]>::to_vec);
        self.keep_container(container);
        Ok(())
    }

    fn keep_container(&mut self, mut container: Vec<u8>) {
        if self.options.direct3d.skip_validation
            && self.options.goal != Goal::Container
            && self.options.target != Target::Dxbc
        {
            container::unsign(&mut container);
        }
        self.output.code = Some(container);
    }

    pub(crate) fn add_private_part(&mut self, loader: &mut Loader) -> Result<()> {
        let path = self
            .options
            .direct3d
            .private_file
            .as_deref()
            .filter(|_| matches!(self.options.target, Target::Dxil | Target::Dxbc));
        let (Some(path), Some(code)) = (path, &self.output.code) else { return Ok(()) };
        let mut parts = Container::read(code)?;
        parts.set(container::PRIVATE, read(loader, path)?);
        self.keep_container(parts.write());
        self.output.dependencies.push(path.into());
        Ok(())
    }

    pub(crate) fn edit_container(&mut self, name: &str, loader: &mut Loader) -> Result<()> {
        let direct3d = &self.options.direct3d;
        let asked = [
            (container::ROOT_SIGNATURE, direct3d.strip_root_signature),
            (container::REFLECTION, direct3d.strip_reflection),
            (dxbc::parts::DEFINITIONS, direct3d.strip_reflection),
            (container::DEBUG_PROGRAM, direct3d.embed_debug == Some(false)),
            (container::PRIVATE, direct3d.strip_private),
        ];
        let stripped: Vec<_> = asked.iter().filter(|part| part.1).map(|part| part.0).collect();
        let input = read(loader, name)?;
        self.output.dependencies = vec![name.to_owned()];
        match direct3d.edit.apply(input, &stripped, &mut |path| read(loader, path), needs)? {
            Edited::Container(container, root_signature) => {
                self.output.root_signature = root_signature;
                self.set_container(container)?;
                self.add_private_part(loader)?;
            }
            Edited::Bytes(bytes) => self.output.code = Some(bytes),
            Edited::Nothing => {}
        }
        Ok(())
    }
}

/// The root signature in a DXIL container, as a macro that compiles back to the same bytes.
#[expect(clippy::result_large_err, reason = "called once a run")]
pub fn root_signature_text(container: &[u8]) -> std::result::Result<String, Diagnostic> {
    root_signature::extract(container)
        .map(|it| it.to_define("ROOT_SIGNATURE"))
        .map_err(|it| Diagnostic::unplaced(it.code, it.message))
}

/// A small root signature that covers the shaders in all the DXIL containers, as a macro.
#[expect(clippy::result_large_err, reason = "called once a run")]
pub fn propose_root_signature(containers: &[Vec<u8>]) -> std::result::Result<String, Diagnostic> {
    let shaders: Result<Vec<_>> = containers.iter().map(|container| needs(container)).collect();
    let shaders = shaders.map_err(|it| Diagnostic::unplaced(it.code, it.message))?;
    Ok(RootSignature::propose(&shaders, Version::default()).to_define("ROOT_SIGNATURE"))
}
