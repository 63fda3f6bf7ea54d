//! Capabilities, and the extensions and versions that they need.

use base::Code;
use spirv::Capability;

use crate::Writer;

/// In no version of SPIR-V itself.
pub const NEVER: u32 = u32::MAX;

/// The extension that holds a capability, and the minor version from which it is not needed.
fn source(capability: Capability) -> Option<(&'static str, u32)> {
    use Capability::*;
    Some(match capability {
        DrawParameters => ("SPV_KHR_shader_draw_parameters", 3),
        MultiView => ("SPV_KHR_multiview", 3),
        DeviceGroup => ("SPV_KHR_device_group", 3),
        StorageBuffer16BitAccess
        | UniformAndStorageBuffer16BitAccess
        | StoragePushConstant16
        | StorageInputOutput16 => ("SPV_KHR_16bit_storage", 3),
        DenormPreserve | DenormFlushToZero | SignedZeroInfNanPreserve => ("SPV_KHR_float_controls", 4),
        ShaderNonUniform | RuntimeDescriptorArray => ("SPV_EXT_descriptor_indexing", 5),
        PhysicalStorageBufferAddresses => ("SPV_KHR_physical_storage_buffer", 5),
        DemoteToHelperInvocation => ("SPV_EXT_demote_to_helper_invocation", 6),
        ShaderViewportIndexLayerEXT => ("SPV_EXT_shader_viewport_index_layer", NEVER),
        ShaderViewportMaskNV => ("SPV_NV_viewport_array2", NEVER),
        StencilExportEXT => ("SPV_EXT_shader_stencil_export", NEVER),
        SampleMaskPostDepthCoverage => ("SPV_KHR_post_depth_coverage", NEVER),
        FragmentFullyCoveredEXT => ("SPV_EXT_fragment_fully_covered", NEVER),
        FragmentBarycentricKHR => ("SPV_KHR_fragment_shader_barycentric", NEVER),
        FragmentShadingRateKHR => ("SPV_KHR_fragment_shading_rate", NEVER),
        FragmentShaderPixelInterlockEXT | FragmentShaderSampleInterlockEXT | FragmentShaderShadingRateInterlockEXT => {
            ("SPV_EXT_fragment_shader_interlock", NEVER)
        }
        Int64ImageEXT => ("SPV_EXT_shader_image_int64", NEVER),
        AtomicFloat32AddEXT => ("SPV_EXT_shader_atomic_float_add", NEVER),
        ShaderClockKHR => ("SPV_KHR_shader_clock", NEVER),
        QuadControlKHR => ("SPV_KHR_quad_control", NEVER),
        GroupNonUniformPartitionedEXT => ("SPV_NV_shader_subgroup_partitioned", NEVER),
        MeshShadingEXT => ("SPV_EXT_mesh_shader", NEVER),
        MeshShadingNV => ("SPV_NV_mesh_shader", NEVER),
        RayTracingKHR => ("SPV_KHR_ray_tracing", NEVER),
        RayQueryKHR => ("SPV_KHR_ray_query", NEVER),
        ShaderEnqueueAMDX => ("SPV_AMDX_shader_enqueue", NEVER),
        RayTracingNV => ("SPV_NV_ray_tracing", NEVER),
        ShaderInvocationReorderEXT => ("SPV_EXT_shader_invocation_reorder", NEVER),
        DescriptorHeapEXT => ("SPV_EXT_descriptor_heap", NEVER),
        VulkanMemoryModel => ("SPV_KHR_vulkan_memory_model", 5),
        VariablePointers | VariablePointersStorageBuffer => ("SPV_KHR_variable_pointers", 3),
        _ => return None,
    })
}

impl Writer<'_> {
    pub(crate) fn require(&mut self, capability: Capability) {
        if !self.out.capability(capability as u32) {
            return;
        }
        match capability {
            Capability::GroupNonUniform => self.require_version(3, "wave and quad operations", "vulkan1.1"),
            Capability::DescriptorHeapEXT => {
                self.require_version(3, "the heaps of -fspv-use-descriptor-heap", "vulkan1.1")
            }
            Capability::MeshShadingEXT => self.require_version(4, "mesh shaders", "vulkan1.2"),
            Capability::RayTracingKHR => self.require_version(4, "ray tracing shaders", "vulkan1.2"),
            Capability::ShaderEnqueueAMDX => self.require_version(4, "node shaders", "vulkan1.3"),
            _ => {}
        }
        if let Some((extension, core)) = source(capability) {
            self.require_extension(extension, core);
        }
    }

    /// Makes sure of one of the capabilities that enable something that the source spells in SPIR-V's own terms.
    pub(crate) fn require_any(&mut self, choices: &[Capability]) {
        if !choices.iter().any(|&choice| self.out.has_capability(choice as u32)) {
            choices.iter().find(|&&choice| choice != Capability::Kernel).into_iter().for_each(|&it| self.require(it));
        }
    }

    fn require_version(&mut self, version: u32, what: &str, environment: &str) {
        if self.version() < version {
            self.fail(Code::Vulkan, format_args!("{what} need -fspv-target-env={environment} or later"));
        }
    }

    pub(crate) fn require_extension(&mut self, name: &str, core: u32) {
        if self.version() < core && self.out.extension(name) && !self.options.allows(name) {
            self.fail(Code::Vulkan, format_args!("this needs {name}, which the -fspv-extension flags leave out"));
        }
    }
}
