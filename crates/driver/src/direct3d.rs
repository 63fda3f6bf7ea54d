//! DXIL, root signatures, and the work on containers that needs no source.

use base::{Result, Span, bail, error};
use dxil::container::{self, Container};
use dxil::container::{Edited, root_signature};
use dxil::rootsig::{RootSignature, Version};
use ir::{Module, Profile, RootSignatureText};
use syntax::{Preprocessor, Tok};

use crate::Goal;
use crate::direct3d11::needs;
use crate::files::Loader;
use crate::{Diagnostic, Job, Target};

/// The validator that DXC's releases of 2024 carry. Direct3D accepts what any validator wrote.
const VALIDATOR: (u32, u32) = (1, 8);

pub(crate) fn read(loader: &mut Loader, path: &str) -> Result<Vec<u8>> {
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
        self.root_signature = self.macro_text(name, preprocessor, loader);
        // For a shader, DXC then keeps whatever the entry point's attribute says.
        if self.root_signature.is_none() && entry.is_some() {
            bail!(RootSignatureSyntax, Span::NONE, "the root signature's macro, '{name}', is not defined");
        }
        Ok(())
    }

    /// `None` if it is not defined.
    pub(crate) fn macro_text(
        &mut self,
        name: &str,
        preprocessor: &mut Preprocessor,
        loader: &mut Loader,
    ) -> Option<RootSignatureText> {
        let mut tokens = preprocessor.run_text("<command line>", name.to_owned(), loader, &mut self.context);
        tokens.pop();
        let mut source = RootSignatureText::default();
        if matches!(tokens[..], [only] if only.text(&self.context.names) == name) {
            return None;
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
        Some(source)
    }

    pub(crate) fn write_root_signature(&mut self, version: Version) -> Result<()> {
        let signature = RootSignature::of_source(&self.root_signature.take().unwrap_or_default(), version)?;
        self.set_container(root_signature::package(&signature.to_bytes()))
    }

    /// What the flags change before the optimiser. Gives the IR, if the container is to carry it.
    pub(crate) fn prepare_dxil(&mut self, module: &mut Module, profile: Profile) -> Result<Option<linker::Writer>> {
        if let Some(source) = self.root_signature.take() {
            module.entries.iter_mut().for_each(|entry| entry.modes.root_signature = Some(source.clone()));
        }
        self.binding_table.apply(module);
        if profile.stage != ir::Stage::Library {
            return Ok(None);
        }
        linker::exports::select(module, &self.options.direct3d.exports, self.options.direct3d.export_shaders_only)?;
        Ok(self.ir_to_carry(module, profile))
    }

    pub(crate) fn write_dxil(
        &mut self,
        module: &mut Module,
        profile: Profile,
        carried: Option<linker::Writer>,
    ) -> Result<()> {
        let (options, direct3d) = (self.options, &self.options.direct3d);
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
        let mut written = dxil::write(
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
        let ir = carried.filter(|_| crate::libraries::CAN_LINK).and_then(|it| it.finish(&written.placements));
        let pdb = written.pdb.as_ref().filter(|_| direct3d.pdb_in_private);
        if ir.is_some() || pdb.is_some() {
            let mut parts = Container::read(&written.container)?;
            ir.inspect(|ir| parts.set(container::PRIVATE, [container::IR_MAGIC, &ir[..]].concat()));
            pdb.inspect(|pdb| parts.set_private(&pdb.1));
            written.container = parts.write();
        }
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

    /// Those that the flags take from other files.
    pub(crate) fn add_parts(&mut self, loader: &mut Loader) -> Result<()> {
        let (private, version) = (&self.options.direct3d.private_file, &self.options.direct3d.version_file);
        let is_wanted =
            matches!(self.options.target, Target::Dxil | Target::Dxbc) && (private.is_some() || version.is_some());
        let Some(code) = self.output.code.as_ref().filter(|_| is_wanted) else { return Ok(()) };
        let mut parts = Container::read(code)?;
        if let Some(path) = version {
            if parts.get(container::RUNTIME_DATA).is_none() {
                bail!(CommandLine, Span::NONE, "-copy-version is for libraries, since no shader may have that part");
            }
            let file = read(loader, path)?;
            let file = container::pdb::read(&file).unwrap_or(file);
            let part = Container::read(&file)?.get(container::COMPILER_VERSION).map(<[u8]>::to_vec);
            parts.remove(container::COMPILER_VERSION);
            let part = part.ok_or_else(|| error!(Container, Span::NONE, "'{path}' has no compiler version"))?;
            parts.parts.insert(1, (container::COMPILER_VERSION, part.into()));
        }
        if let Some(path) = private {
            parts.set_private(read(loader, path)?);
        }
        self.keep_container(parts.write());
        self.output.dependencies.extend([private, version].into_iter().flatten().cloned());
        Ok(())
    }

    pub(crate) fn edit_container(&mut self, name: &str, loader: &mut Loader) -> Result<()> {
        let direct3d = &self.options.direct3d;
        let input = read(loader, name)?;
        let carries_ir = Container::read(&input).is_ok_and(|parts| parts.ir().is_some());
        let asked = [
            (container::ROOT_SIGNATURE, direct3d.strip_root_signature),
            (container::REFLECTION, direct3d.strip_reflection),
            (dxbc::parts::DEFINITIONS, direct3d.strip_reflection && !carries_ir),
            (container::DEBUG_PROGRAM, direct3d.embed_debug == Some(false)),
            (container::PRIVATE, direct3d.strip_private),
        ];
        let stripped: Vec<_> = asked.iter().filter(|part| part.1).map(|part| part.0).collect();
        self.output.dependencies = vec![name.to_owned()];
        match direct3d.edit.apply(input, &stripped, &mut |path| read(loader, path), needs)? {
            Edited::Container(container, root_signature) => {
                self.output.root_signature = root_signature;
                self.set_container(container)?;
                self.add_parts(loader)?;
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
