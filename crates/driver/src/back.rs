//! From the IR to a target's code.

use base::{Result, Span, bail, error};
use bind::glslang::Mapping;
use ir::{Module, Profile};
use spirv_writer::DebugInfo;

use crate::Goal;
use crate::{Job, Target};

impl Job<'_> {
    pub(crate) fn back_end(&mut self, module: &mut Module, profile: Profile) -> Result<()> {
        let options = self.options;
        self.show_ir("as lowered", module);
        if let Some(register) = options.printf {
            self.messages = printf::to_buffer(module, register, &self.context.sources)?;
        }
        self.join_stages(module);
        lint::portability(module, options.spirv.layout, &mut self.context.diagnostics);
        let glslang = options.glslang.as_ref().map(|mapping| (mapping, Mapping::live_resources(module)));
        let is_text = matches!(options.target, Target::Metal | Target::Glsl | Target::Wgsl);
        let hints =
            is_text.then(|| source::prepare(module, (options.target == Target::Wgsl).then_some(wgsl::needs_entry)));
        let carried = if options.target == Target::Dxil { self.prepare_dxil(module, profile)? } else { None };
        let legal = self.legal_options(profile);
        legalise::before_optimiser(module, options.target.into(), &legal)?;
        let mut policy = opt::Policy::new(options.target.into(), !options.unoptimised, options.strict_ieee);
        policy.wants_fixed_handles = legal.model < ir::Model(5, 1);
        let kept = if options.mirrors_source() { legalise::keepable_functions(module) } else { Vec::new() };
        kept.iter().for_each(|&id| module.functions[id].no_inline = true);
        opt::optimise(module, &policy, &mut self.context.diagnostics);
        let mut added = 0..0;
        if !self.failed() {
            if options.link.is_some() {
                self.note_inputs(module);
            }
            if options.reflection {
                self.used_fields = crate::reflection::usage::used_fields(module);
            }
            let declared = module.globals.len();
            legalise::after_optimiser(module, options.target.into(), &legal)?;
            added = declared..module.globals.len();
            if matches!(options.target, Target::Dxil | Target::Dxbc) {
                validate::direct3d::operations(module, legal.model)?;
            }
        }
        // The driver may inline these as it likes.
        kept.iter().for_each(|&id| module.functions[id].no_inline = false);
        self.clock.end_phase("optimise");
        self.show_ir("optimised", module);
        if self.failed() || options.goal == Goal::Ir {
            return Ok(());
        }
        if let Some((mapping, live)) = glslang {
            mapping.apply(module, &live, !options.spirv.unknown_image_format);
        }
        match options.target {
            Target::SpirV if cfg!(feature = "spirv") => self.write_spirv(module, profile)?,
            Target::Dxil if cfg!(feature = "dxil") => self.write_dxil(module, profile, carried)?,
            Target::Dxbc if cfg!(feature = "dxbc") => self.write_dxbc(module, legal.model)?,
            Target::Metal if cfg!(feature = "msl") => {
                let metal = msl::Options { finite_math: options.finite_math, ..options.metal.clone() };
                let base::Context { sources, diagnostics, .. } = &mut self.context;
                let sources = options.debug_info.then_some(&*sources);
                let text =
                    msl::write(module, &hints.unwrap_or_default(), &metal, sources, diagnostics, &mut self.placements);
                self.set_text(text);
            }
            Target::Glsl if cfg!(feature = "glsl") => {
                let text = glsl::write(
                    module,
                    &hints.unwrap_or_default(),
                    &options.glsl,
                    &mut self.context.diagnostics,
                    &mut self.placements,
                );
                self.set_text(text);
            }
            Target::Wgsl if cfg!(feature = "wgsl") => {
                let text = wgsl::write(
                    module,
                    &hints.unwrap_or_default(),
                    &options.wgsl,
                    &mut self.context.diagnostics,
                    &mut self.placements,
                );
                self.set_text(text);
            }
            target => bail!(CommandLine, Span::NONE, "this build of hlslc leaves out the feature for {target:?}"),
        }
        if options.link.is_some() && !self.failed() {
            self.note_claims(module);
        }
        if options.reflection && !self.failed() {
            // The system values that the legaliser asks for are not the shader's.
            module.entries.iter_mut().for_each(|it| it.interface.retain(|id| !added.contains(&(id.0 as usize))));
            self.output.reflection = Some(self.reflect(module));
        }
        Ok(())
    }

    fn set_text(&mut self, text: String) {
        self.output.text = self.options.listing.then(|| text.clone());
        self.output.code = Some(text.into_bytes());
        self.clock.end_phase("write");
    }

    fn legal_options(&self, profile: Profile) -> legalise::Options {
        use legalise::Lacks;
        let options = self.options;
        let lacks = match options.target {
            Target::Metal => options.metal.lacks(),
            Target::SpirV => options.spirv.lacks(),
            Target::Glsl => options.glsl.version.lacks(),
            Target::Wgsl => wgsl::LACKS,
            _ => Lacks::empty(),
        };
        // A check compares unsigned numbers. WebGL 1 clamps each index itself.
        let can_check = !options.skips_bounds_checks && !lacks.contains(Lacks::UNSIGNED);
        let checks_bounds = if options.target == Target::Metal { options.metal.checks_bounds() } else { can_check };
        let layout = if options.target == Target::SpirV { options.spirv.layout } else { layout::Family::DirectX };
        let (model, is_library) =
            (crate::profile::written(options, profile).model, profile.stage == ir::Stage::Library);
        legalise::Options { model, is_library, checks_bounds, lacks, layout }
    }

    fn show_ir(&mut self, title: &str, module: &Module) {
        if self.options.goal == Goal::Ir {
            *self.output.text.get_or_insert_default() += &format!("; {title}\n{module}\n");
        }
    }

    fn write_spirv(&mut self, module: &mut Module, profile: Profile) -> Result<()> {
        let options = self.options;

        let mut spirv = options.spirv.clone();
        spirv.bindings.default_set = options.auto_binding_space.unwrap_or(0);
        spirv.pack_locations = options.pack_optimised;
        spirv.strict_ieee = options.strict_ieee;
        spirv.finite_math = options.finite_math;
        spirv.denormals = options.denormals.unwrap_or_default();
        // DXC removes unused variables only as an optimisation.
        spirv.preserve_bindings |= options.unoptimised;
        spirv.preserve_interface |= options.unoptimised;
        if options.debug_info && spirv.debug == DebugInfo::default() {
            spirv.debug = DebugInfo { file: true, source: true, lines: true, tool: true, variables: false };
        }
        if spirv.debug.variables {
            spirv.arguments = options.direct3d.arguments.iter().flat_map(|it| [" ", it]).collect();
        }
        let words = spirv_writer::write(
            module,
            profile.model,
            &spirv,
            &self.context.sources,
            &mut self.context.diagnostics,
            &mut self.placements,
        );
        self.output.code = Some(words.iter().flat_map(|word| word.to_le_bytes()).collect());
        self.clock.end_phase("write");
        if options.listing && !self.failed() {
            let listing = spirv_writer::disassemble(&words);
            self.output.text =
                Some(listing.map_err(|why| error!(Vulkan, Span::NONE, "the module cannot be listed: {why}"))?);
        }
        Ok(())
    }
}
