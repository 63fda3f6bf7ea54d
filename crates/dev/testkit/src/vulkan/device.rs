//! Opens lavapipe with every feature that a shader can ask for.

use std::ffi::CStr;

use ash::vk;

use super::heaps;
use crate::{Error, Result, tools};

/// Stays open until the process ends.
pub struct Gpu {
    _entry: ash::Entry,
    pub(super) instance: ash::Instance,
    pub(super) physical: vk::PhysicalDevice,
    pub(super) device: ash::Device,
    pub(super) queue: vk::Queue,
}

/// Extensions that shaders can use and that have no feature to switch on.
const PLAIN_EXTENSIONS: [&CStr; 3] =
    [vk::KHR_DEFERRED_HOST_OPERATIONS_NAME, vk::EXT_SHADER_STENCIL_EXPORT_NAME, vk::EXT_POST_DEPTH_COVERAGE_NAME];

impl Gpu {
    pub fn open() -> Result<Self> {
        tools::driver().ok_or_else(|| tools::missing("lavapipe"))?;
        let entry = unsafe { ash::Entry::load() }.map_err(tools::missing)?;
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let instance =
            unsafe { entry.create_instance(&vk::InstanceCreateInfo::default().application_info(&application), None) };
        let instance = instance.map_err(|error| tools::missing(format!("a lavapipe that loads ({error})")))?;
        let is_recent =
            |&it: &_| unsafe { instance.get_physical_device_properties(it) }.api_version >= vk::API_VERSION_1_3;
        let physical = unsafe { instance.enumerate_physical_devices() }?.into_iter().find(is_recent);
        let physical = physical.ok_or_else(|| tools::missing("a lavapipe with Vulkan 1.3"))?;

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
            // The extension is newer than `ash`; its structure is the older one's.
            c"VK_KHR_compute_shader_derivatives" => PhysicalDeviceComputeShaderDerivativesFeaturesNV,
        }
        let mut newer = heaps::EXTENSIONS.map(|(name, ty)| (name, heaps::Structure::new(ty, [vk::FALSE; 2])));
        for (name, more) in newer.iter_mut().filter(|it| offers(it.0)) {
            extensions.push(name);
            features = features.push_next(more);
        }
        unsafe { instance.get_physical_device_features2(physical, &mut features) };

        // lavapipe has one family of queues and one type of memory, and they do everything.
        let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
        let names: Vec<_> = extensions.iter().map(|name| name.as_ptr()).collect();
        let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_extension_names(&names);
        let device = unsafe { instance.create_device(physical, &info.push_next(&mut features), None) }?;
        let queue = unsafe { device.get_device_queue(0, 0) };
        Ok(Self { _entry: entry, instance, physical, device, queue })
    }

    pub(super) fn require_format(&self, format: vk::Format, usage: vk::FormatFeatureFlags) -> Result<()> {
        let offered = unsafe { self.instance.get_physical_device_format_properties(self.physical, format) };
        match (offered.optimal_tiling_features | offered.buffer_features).contains(usage) {
            true => Ok(()),
            false => Err(Error::Failed(format!("lavapipe cannot use the format {format:?} for {usage:?}"))),
        }
    }
}
