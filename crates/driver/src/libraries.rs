//! DXIL libraries: the IR that they carry, and linking them.

use base::{Result, Span, bail, error};
use dxil::container::{self, Container};
use dxil::rootsig::Version;
use ir::{Model, Module, Profile, Stage};

use crate::direct3d::read;
use crate::files::Loader;
use crate::{Goal, Job, Target, profile};

/// The npm package, which a page has to download, leaves the linker out.
pub(crate) const CAN_LINK: bool = cfg!(all(feature = "dxil", not(target_family = "wasm")));

/// What `lib_6_x` stands for.
const OFFLINE: Model = Model(6, 15);

impl Job<'_> {
    /// A library that Direct3D runs as it is, and that needs no other, goes without.
    pub(crate) fn ir_to_carry(&self, module: &Module, profile: Profile) -> Option<linker::Writer> {
        let (options, direct3d) = (self.options, &self.options.direct3d);
        let is_for_linking = direct3d.is_linkable
            || profile.model == OFFLINE
            || module.entries.is_empty()
            || module.entries.iter().any(|entry| !entry.stage.prefix().is_empty())
            || module.functions.values().any(|function| function.is_exported || function.body.is_empty());
        let settings = linker::Settings {
            native_16_bit: options.native_16_bit,
            strict_ieee: options.strict_ieee,
            denormals: options.denormals,
            all_resources_bound: direct3d.all_resources_bound,
            resources_may_alias: direct3d.resources_may_alias,
            packs_tightly: options.pack_optimised,
            root_signature_version: Some(direct3d.root_signature_version)
                .filter(|&it| it != Version::default())
                .map(|it| it as u32),
        };
        (CAN_LINK && is_for_linking && !direct3d.strip_private).then(|| linker::Writer::new(module, settings))
    }

    pub(crate) fn link_files(&mut self, list: &str, loader: &mut Loader) -> Result<()> {
        let names: Vec<&str> = list.split(';').filter(|name| !name.is_empty()).collect();
        self.output.dependencies = names.iter().map(|&name| name.to_owned()).collect();
        if self.options.goal == Goal::Dependencies {
            return Ok(());
        }
        let files: Vec<Vec<u8>> = names.iter().map(|name| read(loader, name)).collect::<Result<_>>()?;
        self.link(&Vec::from_iter(names.into_iter().zip(files.iter().map(Vec::as_slice))), loader)
    }

    pub(crate) fn link(&mut self, files: &[(&str, &[u8])], loader: &mut Loader) -> Result<()> {
        let (mut options, direct3d) = (self.options.clone(), &self.options.direct3d);
        if !CAN_LINK {
            bail!(NotImplemented, Span::NONE, "linking is not implemented in this build of hlslc");
        }
        let unbuilt = [
            (options.target != Target::Dxil, "for any target but DXIL"),
            (options.wants_pdb(), "with debug information"),
            (direct3d.binding_table_file.is_some(), "with a binding table"),
            (direct3d.root_signature_macro.is_some() || direct3d.binding_table_macro.is_some(), "with a macro's text"),
        ];
        if let Some((_, what)) = unbuilt.into_iter().find(|it| it.0) {
            bail!(NotImplemented, Span::NONE, "linking {what} is not implemented");
        }
        let containers: Vec<Container> =
            files.iter().map(|&(name, bytes)| library(name, bytes)).collect::<Result<_>>()?;
        let libraries = files.iter().zip(&containers).map(|(file, parts)| ir_of(file.0, parts));
        let linker::Linked { mut module, settings } =
            linker::link(&libraries.collect::<Result<Vec<_>>>()?, profile::parse(&options)?, options.entry_name())?;
        options.native_16_bit = settings.native_16_bit;
        options.strict_ieee |= settings.strict_ieee;
        options.denormals = options.denormals.or(settings.denormals);
        options.direct3d.all_resources_bound |= settings.all_resources_bound;
        options.direct3d.resources_may_alias |= settings.resources_may_alias;
        options.pack_optimised |= settings.packs_tightly;
        let version =
            [Version::V1_0, Version::V1_2].into_iter().find(|&it| settings.root_signature_version == Some(it as u32));
        options.direct3d.root_signature_version = version.unwrap_or(direct3d.root_signature_version);
        let profile = profile::parse(&options)?;
        check_model(&module, profile)?;
        self.clock.end_phase("link");

        let mut job = Job::new(&options);
        job.output = std::mem::take(&mut self.output);
        // Looking for these optimises the module once more. Each library's compile has them, with their places.
        job.context.diagnostics.mute([base::Code::Portability]);
        let written = job.back_end(&mut module, profile);
        job.context.diagnostics.take(written);
        // The places of instructions are in no source.
        for problem in job.context.diagnostics.as_mut_slice() {
            (problem.span, problem.labels, problem.fix) = (Span::NONE, Vec::new(), None);
        }
        (self.output, self.context) = (job.output, job.context);
        self.clock.timings.extend(job.clock.timings);
        self.add_parts(loader)
    }
}

fn library<'a>(name: &str, bytes: &'a [u8]) -> Result<Container<'a>> {
    let parts = Container::read(bytes).ok().filter(|parts| parts.get(container::RUNTIME_DATA).is_some());
    parts.ok_or_else(|| {
        error!(Link, Span::NONE, "'{name}' is not a DXIL library; compile it with a profile such as lib_6_3")
    })
}

fn ir_of<'a>(name: &'a str, parts: &'a Container) -> Result<linker::Library<'a>> {
    let Some(ir) = parts.ir() else {
        bail!(
            NotImplemented,
            Span::NONE,
            "linking a library without hlslc's IR is not implemented; compile '{name}' with hlslc, with -linkable and \
             without -Qstrip_priv"
        );
    };
    linker::Library::read(name, &ir[container::IR_MAGIC.len()..])
}

/// A library may be of a later shader model than what is linked from it. The writer checks the operations.
fn check_model(module: &Module, profile: Profile) -> Result<()> {
    for entry in &module.entries {
        let [least, most, _] = entry.modes.wave_size;
        let asked = [
            (entry.stage.is_ray_tracing(), entry.stage.name(), 3),
            (entry.stage == Stage::Node, entry.stage.name(), 8),
            (least != 0, "WaveSize", if most != 0 { 8 } else { 6 }),
            (entry.modes.shared_limit.is_some(), "GroupSharedLimit", 10),
        ];
        let variables = entry.interface.iter().filter_map(|&id| module.globals[id].io.as_deref());
        let mut needs = asked.into_iter().chain(variables.map(|it| (true, it.system.name(), it.system.since().1)));
        if let Some((_, what, minor)) = needs.find(|it| it.0 && profile.model.1 < it.2) {
            bail!(Availability, Span::NONE, "'{what}' on '{}' needs shader model 6.{minor}", entry.name);
        }
    }
    Ok(())
}
