//! DXIL, root signatures, and the work on containers that needs no source.

use base::{Result, Span, bail, error};
use dxil::container::{self, Container};
use dxil::root_signature;
use dxil::rootsig::{RootSignature, Version};
use ir::{Module, Profile, RootSignatureText};
use syntax::{Preprocessor, Tok};

use crate::files::Loader;
use crate::options::Goal;
use crate::{Diagnostic, Job, Options, Target};

/// The validator that DXC's releases of 2024 carry. Direct3D accepts what any validator wrote.
const VALIDATOR: (u32, u32) = (1, 8);

/// What to do with a container that is the input.
#[derive(Clone, Debug, Default)]
pub(crate) enum Edit {
    #[default]
    None,
    ExtractRootSignature,
    /// With the file that holds it.
    SetRootSignature(String),
    VerifyRootSignature(String),
    ExtractPrivate,
}

fn version_named(name: &str) -> Option<Version> {
    let versions = [("rootsig_1_0", Version::V1_0), ("rootsig_1_1", Version::V1_1), ("rootsig_1_2", Version::V1_2)];
    versions.into_iter().find(|version| version.0.eq_ignore_ascii_case(name)).map(|version| version.1)
}

fn read(loader: &mut Loader, path: &str) -> Result<Vec<u8>> {
    (loader.read)(path)
        .map(std::sync::Arc::unwrap_or_clone)
        .map_err(|why| error!(File, Span::NONE, "cannot read '{path}': {why}"))
}

impl Options {
    pub(crate) fn wants_pdb(&self) -> bool {
        self.debug_info || self.direct3d.pdb_only
    }

    /// The version, if the profile asks for a root signature alone.
    pub(crate) fn root_signature_profile(&self) -> Option<Version> {
        version_named(&self.profile)
    }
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
        let root_signature_version = match direct3d.root_signature_version.as_deref() {
            Some(name) => version_named(name)
                .ok_or_else(|| error!(CommandLine, Span::NONE, "'{name}' is not a root signature version"))?,
            None => Version::default(),
        };
        let denormals = match direct3d.denormals.as_deref() {
            Some(_) if profile.model.1 < 2 => bail!(Profile, Span::NONE, "-denorm needs shader model 6.2"),
            mode => ["any", "preserve", "ftz"].into_iter().find(|&known| Some(known) == mode),
        };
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
                denormals,
                avoids_branches: direct3d.avoid_branches,
                root_signature_version,
                strips_root_signature: direct3d.strip_root_signature,
                strips_reflection: direct3d.strip_reflection,
            },
            debug.as_ref(),
        )?;
        self.clock.end_phase("write");
        self.output.root_signature = written.root_signature;
        (self.output.reflection_part, self.output.pdb) = (Some(written.reflection), written.pdb);
        self.placements = written.placements;
        self.set_container(written.container)
    }

    fn set_container(&mut self, container: Vec<u8>) -> Result<()> {
        self.output.text = self.options.listing.then(|| dxil::listing(&container)).transpose()?;
        self.output.shader_hash = Container::read(&container)?.get(container::SHADER_HASH).map(<[u8]>::to_vec);
        self.keep_container(container);
        Ok(())
    }

    fn keep_container(&mut self, mut container: Vec<u8>) {
        if self.options.direct3d.skip_validation && self.options.goal != Goal::Container {
            container::unsign(&mut container);
        }
        self.output.code = Some(container);
    }

    pub(crate) fn add_private_part(&mut self, loader: &mut Loader) -> Result<()> {
        let path = self.options.direct3d.private_file.as_deref().filter(|_| self.options.target == Target::Dxil);
        let (Some(path), Some(code)) = (path, &self.output.code) else { return Ok(()) };
        let mut parts = Container::read(code)?;
        parts.set(container::PRIVATE, read(loader, path)?);
        self.keep_container(parts.write());
        self.output.dependencies.push(path.into());
        Ok(())
    }

    pub(crate) fn edit_container(&mut self, name: &str, loader: &mut Loader) -> Result<()> {
        let (container, direct3d) = (read(loader, name)?, &self.options.direct3d);
        let container = container::pdb::read(&container).unwrap_or(container);
        self.output.dependencies = vec![name.to_owned()];
        let container = match &direct3d.edit {
            Edit::ExtractRootSignature => root_signature::package(&root_signature::extract(&container)?.to_bytes()),
            Edit::SetRootSignature(path) => {
                root_signature::replace(&container, Some(&root_signature::extract(&read(loader, path)?)?))?
            }
            Edit::VerifyRootSignature(path) => {
                return root_signature::extract(&read(loader, path)?)?
                    .check_covers(&root_signature::needs(&container)?, Span::NONE);
            }
            Edit::None => {
                let own = root_signature::extract(&container).ok();
                self.output.root_signature = own.map(|signature| root_signature::package(&signature.to_bytes()));
                let mut parts = Container::read(&container)?;
                let stripped = [
                    (container::ROOT_SIGNATURE, direct3d.strip_root_signature),
                    (container::REFLECTION, direct3d.strip_reflection),
                    (container::DEBUG_PROGRAM, direct3d.embed_debug == Some(false)),
                    (container::PRIVATE, direct3d.strip_private),
                ];
                parts.parts.retain(|part| !stripped.contains(&(part.0, true)));
                parts.write()
            }
            Edit::ExtractPrivate => {
                let private = Container::read(&container)?.get(container::PRIVATE).map(<[u8]>::to_vec);
                self.output.code =
                    Some(private.ok_or_else(|| error!(Container, Span::NONE, "the container has no private data"))?);
                return Ok(());
            }
        };
        self.set_container(container)?;
        self.add_private_part(loader)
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
    let shaders: Result<Vec<_>> = containers.iter().map(|container| root_signature::needs(container)).collect();
    let shaders = shaders.map_err(|it| Diagnostic::unplaced(it.code, it.message))?;
    Ok(RootSignature::propose(&shaders, Version::default()).to_define("ROOT_SIGNATURE"))
}
