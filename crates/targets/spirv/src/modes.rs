//! Execution modes: what an entry point's attributes and the flags say of how it runs.

use crate::features::NEVER;
use crate::{Ids, Writer};
use base::Code;
use ir::Denormals;
use ir::{Domain, Entry, Partitioning, Quads, Stage, SystemValue, Topology, Ty};
use spirv::{Capability, ExecutionMode as Mode, Op as Spv};

/// The attributes of a pixel shader that are execution modes.
const PIXEL_MODES: [(&str, Mode); 9] = [
    ("post_depth_coverage", Mode::PostDepthCoverage),
    ("early_and_late_tests", Mode::EarlyAndLateFragmentTestsAMD),
    ("depth_unchanged", Mode::DepthUnchanged),
    ("stencil_ref_unchanged_front", Mode::StencilRefUnchangedFrontAMD),
    ("stencil_ref_greater_equal_front", Mode::StencilRefGreaterFrontAMD),
    ("stencil_ref_less_equal_front", Mode::StencilRefLessFrontAMD),
    ("stencil_ref_unchanged_back", Mode::StencilRefUnchangedBackAMD),
    ("stencil_ref_greater_equal_back", Mode::StencilRefGreaterBackAMD),
    ("stencil_ref_less_equal_back", Mode::StencilRefLessBackAMD),
];

impl Writer<'_> {
    pub(crate) fn mode(&mut self, mode: Mode, operands: &[u32]) {
        self.out.modes.push_parts(Spv::ExecutionMode as u32, &[self.entry.function, mode as u32], operands);
    }

    fn group_size(&mut self, modes: &ir::Modes) {
        let threads = modes.threads.map(|len| len.max(1));
        if modes.thread_constants == [None; 3] {
            return self.mode(Mode::LocalSize, &threads);
        }
        let ids = [0, 1, 2].map(|axis| {
            match self.module.spec_constants.iter().position(|it| Some(it.id) == modes.thread_constants[axis]) {
                Some(index) => {
                    (self.spec_constant(index), self.module.ty(self.module.spec_constants[index].default) == Ty::UINT)
                }
                None => (self.uint(threads[axis]), true),
            }
        });
        // `LocalSizeId` is a feature of Vulkan 1.3. The older way holds for the whole module.
        if self.version() >= 6 {
            let head = [self.entry.function, Mode::LocalSizeId as u32];
            return self.out.modes.push_parts(Spv::ExecutionModeId as u32, &head, &ids.map(|it| it.0));
        }
        if self.module.entries.len() > 1 {
            self.fail(Code::Vulkan, format_args!("a library needs Vulkan 1.3 to specialize a group's size"));
        }
        let (uint, zero, ty) = (self.ty(Ty::UINT), self.uint(0), self.ty(Ty::vector(ir::Scalar::U32, 3)));
        let ids = ids.map(|(id, is_uint)| match is_uint {
            true => id,
            false => self.out.declare(Spv::SpecConstantOp, Some(uint), &[Spv::IAdd as u32, id, zero]),
        });
        let size = self.out.declare(Spv::SpecConstantComposite, Some(ty), &ids);
        self.out.decorate(size, spirv::Decoration::BuiltIn, &[spirv::BuiltIn::WorkgroupSize as u32]);
        self.mode(Mode::LocalSize, &threads);
    }

    pub(crate) fn stage_modes(&mut self, entry: &Entry) {
        let modes = &entry.modes;
        if entry.stage.has_thread_groups() {
            self.group_size(modes);
        }
        let domain = modes.domain.map(|domain| match domain {
            Domain::Isoline => Mode::Isolines,
            Domain::Triangle => Mode::Triangles,
            Domain::Quad => Mode::Quads,
        });
        let by_corners = |choices: [Mode; 3]| match modes.output_topology {
            Some(Topology::Point) => choices[0],
            Some(Topology::Line) => choices[1],
            _ => choices[2],
        };
        let flags = match entry.stage {
            Stage::Pixel => return self.pixel_modes(entry),
            Stage::Domain if !self.options.is_glslang => [domain, None, None],
            Stage::Hull | Stage::Domain => {
                if entry.stage == Stage::Hull {
                    self.mode(Mode::OutputVertices, &[modes.output_control_points]);
                }
                let spacing = modes.partitioning.map(|partitioning| match partitioning {
                    Partitioning::FractionalOdd => Mode::SpacingFractionalOdd,
                    Partitioning::FractionalEven => Mode::SpacingFractionalEven,
                    Partitioning::Integer | Partitioning::Pow2 => Mode::SpacingEqual,
                });
                if modes.partitioning == Some(Partitioning::Pow2) {
                    self.lacks("pow2 partitioning");
                }
                let order = match modes.output_topology {
                    Some(Topology::Point) => Some(Mode::PointMode),
                    Some(Topology::TriangleCw) => Some(Mode::VertexOrderCw),
                    Some(Topology::TriangleCcw) => Some(Mode::VertexOrderCcw),
                    _ => None,
                };
                [domain, spacing, order]
            }
            Stage::Geometry => {
                self.mode(Mode::OutputVertices, &[modes.max_vertices]);
                self.mode(Mode::Invocations, &[modes.instances.max(1)]);
                let input = match modes.input_primitive {
                    Some(Topology::Line) => Mode::InputLines,
                    Some(Topology::LineAdjacency) => Mode::InputLinesAdjacency,
                    Some(Topology::Triangle) => Mode::Triangles,
                    Some(Topology::TriangleAdjacency) => Mode::InputTrianglesAdjacency,
                    _ => Mode::InputPoints,
                };
                [
                    Some(input),
                    Some(by_corners([Mode::OutputPoints, Mode::OutputLineStrip, Mode::OutputTriangleStrip])),
                    None,
                ]
            }
            Stage::Mesh => {
                // Vulkan wants room for one, even where a shader declares no outputs.
                self.mode(Mode::OutputVertices, &[modes.max_vertices.max(1)]);
                self.mode(Mode::OutputPrimitivesEXT, &[modes.max_primitives.max(1)]);
                [Some(by_corners([Mode::OutputPoints, Mode::OutputLinesEXT, Mode::OutputTrianglesEXT])), None, None]
            }
            _ => return,
        };
        flags.into_iter().flatten().for_each(|mode| self.mode(mode, &[]));
    }

    fn pixel_modes(&mut self, entry: &Entry) {
        let module = self.module;
        let has = |system| {
            entry.interface.iter().any(|&id| module.globals[id].io.as_ref().is_some_and(|io| io.system == system))
        };
        let (at_least, at_most) = (has(SystemValue::DepthGreaterEqual), has(SystemValue::DepthLessEqual));
        let flags = [
            (true, Mode::OriginUpperLeft),
            (entry.modes.early_depth_stencil, Mode::EarlyFragmentTests),
            (at_least || at_most || has(SystemValue::Depth), Mode::DepthReplacing),
            (at_least, Mode::DepthGreater),
            (at_most, Mode::DepthLess),
        ];
        flags.into_iter().filter(|&(is_set, _)| is_set).for_each(|(_, mode)| self.mode(mode, &[]));
        for (_, mode) in PIXEL_MODES.into_iter().filter(|(name, _)| entry.modes.vulkan.contains(name)) {
            match mode {
                Mode::DepthUnchanged => {}
                Mode::PostDepthCoverage => self.require(Capability::SampleMaskPostDepthCoverage),
                Mode::EarlyAndLateFragmentTestsAMD => {
                    self.require_extension("SPV_AMD_shader_early_and_late_fragment_tests", NEVER)
                }
                _ => {
                    self.require(Capability::StencilExportEXT);
                    self.require_extension("SPV_AMD_shader_early_and_late_fragment_tests", NEVER);
                }
            }
            self.mode(mode, &[]);
        }
        if self.entry.is_interlocked {
            let (capability, mode) = if has(SystemValue::SampleIndex) {
                (Capability::FragmentShaderSampleInterlockEXT, Mode::SampleInterlockOrderedEXT)
            } else if has(SystemValue::ShadingRate) {
                (Capability::FragmentShaderShadingRateInterlockEXT, Mode::ShadingRateInterlockOrderedEXT)
            } else {
                (Capability::FragmentShaderPixelInterlockEXT, Mode::PixelInterlockOrderedEXT)
            };
            self.require(capability);
            self.mode(mode, &[]);
        }
    }

    pub(crate) fn common_modes(&mut self, entry: &Entry) {
        let includes_helpers = entry.modes.wave_ops_include_helper_lanes && entry.stage == Stage::Pixel;
        if self.options.maximal_reconvergence || includes_helpers {
            self.require_extension("SPV_KHR_maximal_reconvergence", NEVER);
            self.mode(Mode::MaximallyReconvergesKHR, &[]);
        }
        if includes_helpers {
            self.require(Capability::QuadControlKHR);
            self.mode(Mode::RequireFullQuadsKHR, &[]);
        }
        for (is_set, capability, mode) in [
            (self.options.strict_ieee, Capability::SignedZeroInfNanPreserve, Mode::SignedZeroInfNanPreserve),
            (self.options.denormals == Denormals::Preserve, Capability::DenormPreserve, Mode::DenormPreserve),
            (self.options.denormals == Denormals::Flush, Capability::DenormFlushToZero, Mode::DenormFlushToZero),
        ] {
            if is_set {
                self.require(capability);
                self.mode(mode, &[32]);
            }
        }
        for (words, are_ids) in &self.module.spirv.execution_modes {
            if let Some(mode) = words.first().and_then(|&mode| Mode::from_u32(mode)) {
                self.require_any(&rspirv::dr::Operand::ExecutionMode(mode).required_capabilities());
            }
            let operand = |(at, &word): (usize, &u32)| if *are_ids && at > 0 { self.uint(word) } else { word };
            let words: Ids = words.iter().enumerate().map(operand).collect();
            let op = if *are_ids { Spv::ExecutionModeId } else { Spv::ExecutionMode };
            self.out.modes.push_parts(op as u32, &[self.entry.function], &words);
        }
        let (khronos, nvidia) = ("SPV_KHR_compute_shader_derivatives", "SPV_NV_compute_shader_derivatives");
        // The mode also says which lanes make a quad.
        let shapes_quads = self.entry.has_quads
            && entry.stage == Stage::Compute
            && (self.options.allows(khronos) || self.options.allows(nvidia));
        if let Some(quads) = entry.quads().filter(|_| self.entry.has_derivatives || shapes_quads) {
            let (capability, mode) = match quads {
                Quads::Rows => (Capability::ComputeDerivativeGroupLinearKHR, Mode::DerivativeGroupLinearKHR),
                Quads::Squares => (Capability::ComputeDerivativeGroupQuadsKHR, Mode::DerivativeGroupQuadsKHR),
            };
            self.require_extension(
                if self.options.asks_for(nvidia) && !self.options.asks_for(khronos) { nvidia } else { khronos },
                NEVER,
            );
            self.require(capability);
            self.mode(mode, &[]);
        }
    }
}
