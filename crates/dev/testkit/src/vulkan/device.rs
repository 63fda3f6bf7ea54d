//! Opens the device with every feature that a shader can ask for.

use std::ffi::CStr;

use ash::vk;

use super::{Module, heaps, reflect};
use crate::{Error, Result, tools};

/// Stays open until the process ends.
pub struct Gpu {
    _entry: ash::Entry,
    pub(super) instance: ash::Instance,
    pub(super) physical: vk::PhysicalDevice,
    pub(super) device: ash::Device,
    pub(super) queue: vk::Queue,
    pub(super) queue_family: u32,
    extensions: Vec<&'static CStr>,
}

/// Extensions that shaders can use and that have no feature to switch on.
const PLAIN_EXTENSIONS: [&CStr; 4] = [
    vk::KHR_DEFERRED_HOST_OPERATIONS_NAME,
    vk::EXT_SHADER_STENCIL_EXPORT_NAME,
    vk::EXT_POST_DEPTH_COVERAGE_NAME,
    vk::NV_SHADER_SUBGROUP_PARTITIONED_NAME,
];

/// The extension is newer than `ash`.
const COMPUTE_DERIVATIVES: &CStr = c"VK_KHR_compute_shader_derivatives";

/// SPIR-V's extensions that Vulkan 1.3 leaves optional, each with the one that admits it.
const ADMITTED_BY: [(&str, &CStr); 17] = [
    ("SPV_EXT_descriptor_heap", heaps::EXTENSIONS[1].0),
    ("SPV_EXT_fragment_shader_interlock", vk::EXT_FRAGMENT_SHADER_INTERLOCK_NAME),
    ("SPV_EXT_mesh_shader", vk::EXT_MESH_SHADER_NAME),
    ("SPV_EXT_shader_atomic_float_add", vk::EXT_SHADER_ATOMIC_FLOAT_NAME),
    ("SPV_EXT_shader_image_int64", vk::EXT_SHADER_IMAGE_ATOMIC_INT64_NAME),
    ("SPV_EXT_shader_stencil_export", vk::EXT_SHADER_STENCIL_EXPORT_NAME),
    ("SPV_KHR_compute_shader_derivatives", COMPUTE_DERIVATIVES),
    ("SPV_KHR_fragment_shader_barycentric", vk::KHR_FRAGMENT_SHADER_BARYCENTRIC_NAME),
    ("SPV_KHR_fragment_shading_rate", vk::KHR_FRAGMENT_SHADING_RATE_NAME),
    ("SPV_KHR_maximal_reconvergence", vk::KHR_SHADER_MAXIMAL_RECONVERGENCE_NAME),
    ("SPV_KHR_post_depth_coverage", vk::EXT_POST_DEPTH_COVERAGE_NAME),
    ("SPV_KHR_quad_control", vk::KHR_SHADER_QUAD_CONTROL_NAME),
    ("SPV_KHR_ray_query", vk::KHR_RAY_QUERY_NAME),
    ("SPV_KHR_ray_tracing", vk::KHR_RAY_TRACING_PIPELINE_NAME),
    ("SPV_KHR_shader_clock", vk::KHR_SHADER_CLOCK_NAME),
    ("SPV_KHR_untyped_pointers", heaps::EXTENSIONS[0].0),
    ("SPV_NV_shader_subgroup_partitioned", vk::NV_SHADER_SUBGROUP_PARTITIONED_NAME),
];

impl Gpu {
    pub fn open() -> Result<Self> {
        tools::driver().ok_or_else(|| tools::missing("lavapipe"))?;
        let entry = unsafe { ash::Entry::load() }.map_err(tools::missing)?;
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let instance =
            unsafe { entry.create_instance(&vk::InstanceCreateInfo::default().application_info(&application), None) };
        let instance = instance.map_err(|error| tools::missing(format!("a Vulkan driver that loads ({error})")))?;
        let is_recent =
            |&it: &_| unsafe { instance.get_physical_device_properties(it) }.api_version >= vk::API_VERSION_1_3;
        let physical = unsafe { instance.enumerate_physical_devices() }?.into_iter().find(is_recent);
        let physical = physical.ok_or_else(|| tools::missing("a driver with Vulkan 1.3"))?;

        let offered = unsafe { instance.enumerate_device_extension_properties(physical) }?;
        let offers = |name: &CStr| offered.iter().any(|it| it.extension_name_as_c_str() == Ok(name));
        let mut extensions: Vec<_> = PLAIN_EXTENSIONS.into_iter().filter(|name| offers(name)).collect();
        let (mut v11, mut v12, mut v13): (
            vk::PhysicalDeviceVulkan11Features,
            vk::PhysicalDeviceVulkan12Features,
            vk::PhysicalDeviceVulkan13Features,
        ) = Default::default();
        let mut features =
            vk::PhysicalDeviceFeatures2::default().push_next(&mut v11).push_next(&mut v12).push_next(&mut v13);
        macro_rules! optional {
            ($($name:expr => $features:ident,)*) => {$(
                let mut more = vk::$features::default();
                if offers($name) {
                    extensions.push($name);
                    features = features.push_next(&mut more);
                }
            )*};
        }
        optional! {
            vk::EXT_ROBUSTNESS2_NAME => PhysicalDeviceRobustness2FeaturesEXT,
            vk::EXT_SHADER_ATOMIC_FLOAT_NAME => PhysicalDeviceShaderAtomicFloatFeaturesEXT,
            vk::EXT_SHADER_IMAGE_ATOMIC_INT64_NAME => PhysicalDeviceShaderImageAtomicInt64FeaturesEXT,
            vk::EXT_FRAGMENT_SHADER_INTERLOCK_NAME => PhysicalDeviceFragmentShaderInterlockFeaturesEXT,
            vk::EXT_MESH_SHADER_NAME => PhysicalDeviceMeshShaderFeaturesEXT,
            vk::KHR_SHADER_CLOCK_NAME => PhysicalDeviceShaderClockFeaturesKHR,
            vk::KHR_SHADER_MAXIMAL_RECONVERGENCE_NAME => PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR,
            vk::KHR_SHADER_QUAD_CONTROL_NAME => PhysicalDeviceShaderQuadControlFeaturesKHR,
            vk::KHR_ACCELERATION_STRUCTURE_NAME => PhysicalDeviceAccelerationStructureFeaturesKHR,
            vk::KHR_MAINTENANCE5_NAME => PhysicalDeviceMaintenance5FeaturesKHR,
            vk::KHR_RAY_QUERY_NAME => PhysicalDeviceRayQueryFeaturesKHR,
            vk::KHR_RAY_TRACING_PIPELINE_NAME => PhysicalDeviceRayTracingPipelineFeaturesKHR,
            vk::KHR_PIPELINE_EXECUTABLE_PROPERTIES_NAME => PhysicalDevicePipelineExecutablePropertiesFeaturesKHR,
            vk::KHR_FRAGMENT_SHADER_BARYCENTRIC_NAME => PhysicalDeviceFragmentShaderBarycentricFeaturesKHR,
            vk::KHR_FRAGMENT_SHADING_RATE_NAME => PhysicalDeviceFragmentShadingRateFeaturesKHR,
            // It has the structure of NVIDIA's older extension.
            COMPUTE_DERIVATIVES => PhysicalDeviceComputeShaderDerivativesFeaturesNV,
        }
        let mut newer = heaps::EXTENSIONS.map(|(name, ty)| (name, heaps::Structure::new(ty, [vk::FALSE; 2])));
        for (name, more) in newer.iter_mut().filter(|it| offers(it.0)) {
            extensions.push(name);
            features = features.push_next(more);
        }
        unsafe { instance.get_physical_device_features2(physical, &mut features) };

        let families = unsafe { instance.get_physical_device_queue_family_properties(physical) };
        let work = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
        let queue_family = families.iter().position(|it| it.queue_flags.contains(work));
        let queue_family = queue_family.ok_or_else(|| failed!("the device has no queue that draws"))? as u32;
        let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(queue_family).queue_priorities(&[1.0])];
        let names: Vec<_> = extensions.iter().map(|name| name.as_ptr()).collect();
        let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_extension_names(&names);
        let device = unsafe { instance.create_device(physical, &info.push_next(&mut features), None) }?;
        let queue = unsafe { device.get_device_queue(queue_family, 0) };
        Ok(Self { _entry: entry, instance, physical, device, queue, queue_family, extensions })
    }

    pub(super) fn has(&self, extension: &CStr) -> bool {
        self.extensions.contains(&extension)
    }

    /// A driver may do anything with a module whose extensions it lacks.
    pub(super) fn require_extensions(&self, module: &Module) -> Result<()> {
        let declared = reflect::instructions(&module.words).filter(|it| it.0 == spirv::Op::Extension);
        let mut needed = declared.filter_map(|(_, name)| ADMITTED_BY.iter().find(|it| it.0 == reflect::text(name)));
        match needed.find(|it| !self.has(it.1)) {
            Some((_, name)) => Err(Error::Unsupported(format!("the driver lacks {}", name.to_string_lossy()))),
            None => Ok(()),
        }
    }

    /// The first of the allowed types that has these properties.
    pub(super) fn memory_type(&self, allowed: u32, wanted: vk::MemoryPropertyFlags) -> Result<u32> {
        let offered = unsafe { self.instance.get_physical_device_memory_properties(self.physical) };
        let mut types = (0..).zip(offered.memory_types_as_slice());
        let found = types.find(|(index, it)| allowed >> index & 1 == 1 && it.property_flags.contains(wanted));
        found.map(|it| it.0).ok_or_else(|| failed!("the device has no {wanted:?} memory for a resource"))
    }

    pub(super) fn require_format(&self, format: vk::Format, usage: vk::FormatFeatureFlags) -> Result<()> {
        let offered = unsafe { self.instance.get_physical_device_format_properties(self.physical, format) };
        match (offered.optimal_tiling_features | offered.buffer_features).contains(usage) {
            true => Ok(()),
            false => Err(Error::Unsupported(format!("the driver cannot use the format {format:?} for {usage:?}"))),
        }
    }
}
