//! Acceleration structures and the ray tracing pipeline.

use ash::khr::{acceleration_structure, ray_tracing_pipeline};
use ash::vk::{self, RayTracingShaderGroupTypeKHR as Group, ShaderStageFlags as Stage};
use spirv::ExecutionModel as Model;

use super::descriptors::Bindings;
use super::session::Session;
use super::{Module, reflect};
use crate::{Job, Result};

const FIRST_INSTANCE_ID: u32 = 100;

impl Session<'_> {
    /// Records the building of a [`Kind::Scene`](crate::Kind::Scene).
    pub fn scene(&self, bytes: &[u8], boxes: u32) -> Result<vk::AccelerationStructureKHR> {
        use vk::{AccelerationStructureGeometryDataKHR as Data, GeometryTypeKHR as Type};
        let at = |bytes| {
            Ok::<_, crate::Error>(vk::DeviceOrHostAddressConstKHR { device_address: self.address(self.buffer(bytes)?) })
        };
        let (corners, bounds) = bytes.split_at(bytes.len() - boxes as usize * 24);
        let mut parts = Vec::new();
        if let count @ 1.. = corners.len() as u32 / 36 {
            let triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
                .vertex_format(vk::Format::R32G32B32_SFLOAT)
                .vertex_data(at(corners)?)
                .vertex_stride(12)
                .max_vertex(count * 3 - 1)
                .index_type(vk::IndexType::NONE_KHR);
            parts.push((0, self.structure(Type::TRIANGLES, Data { triangles }, count)?.1));
        }
        if boxes > 0 {
            let aabbs = vk::AccelerationStructureGeometryAabbsDataKHR::default().data(at(bounds)?).stride(24);
            parts.push((1, self.structure(Type::AABBS, Data { aabbs }, boxes)?.1));
        }
        let mut records = Vec::new();
        for &(number, address) in &parts {
            records.extend((0..12).flat_map(|cell| f32::from(cell % 5 == 0).to_le_bytes()));
            records.extend([0xff << 24 | (FIRST_INSTANCE_ID + number), number].map(u32::to_le_bytes).concat());
            records.extend(address.to_le_bytes());
        }
        let instances = vk::AccelerationStructureGeometryInstancesDataKHR::default().data(at(&records)?);
        Ok(self.structure(Type::INSTANCES, Data { instances }, parts.len() as u32)?.0)
    }

    fn structure(
        &self,
        kind: vk::GeometryTypeKHR,
        data: vk::AccelerationStructureGeometryDataKHR,
        count: u32,
    ) -> Result<(vk::AccelerationStructureKHR, vk::DeviceAddress)> {
        use vk::AccelerationStructureTypeKHR as Level;
        let api = acceleration_structure::Device::new(&self.gpu.instance, self.device);
        let level = if kind == vk::GeometryTypeKHR::INSTANCES { Level::TOP_LEVEL } else { Level::BOTTOM_LEVEL };
        let once = vk::GeometryFlagsKHR::NO_DUPLICATE_ANY_HIT_INVOCATION;
        let geometries =
            [vk::AccelerationStructureGeometryKHR::default().geometry_type(kind).geometry(data).flags(once)];
        let build = vk::AccelerationStructureBuildGeometryInfoKHR::default().ty(level).geometries(&geometries);
        let mut sizes = vk::AccelerationStructureBuildSizesInfoKHR::default();
        unsafe {
            api.get_acceleration_structure_build_sizes(
                vk::AccelerationStructureBuildTypeKHR::DEVICE,
                &build,
                &[count],
                &mut sizes,
            )
        };
        let storage = self.buffer(&vec![0; sizes.acceleration_structure_size as usize])?;
        let scratch = self.buffer(&vec![0; sizes.build_scratch_size.max(4) as usize])?;
        let info = vk::AccelerationStructureCreateInfoKHR::default()
            .ty(level)
            .buffer(storage.handle)
            .size(storage.size as u64);
        let handle = unsafe { api.create_acceleration_structure(&info, None) }?;
        let build = build
            .dst_acceleration_structure(handle)
            .scratch_data(vk::DeviceOrHostAddressKHR { device_address: self.address(scratch) });
        let range = vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count);
        unsafe { api.cmd_build_acceleration_structures(self.commands, &[build], &[&[range]]) };
        self.barrier();
        let info = vk::AccelerationStructureDeviceAddressInfoKHR::default().acceleration_structure(handle);
        let address = unsafe { api.get_acceleration_structure_device_address(&info) };
        self.defer(move || unsafe { api.destroy_acceleration_structure(handle, None) });
        Ok((handle, address))
    }

    /// Miss and callable shaders are numbered in their order. Hit group 0 has the first closest-hit and any-hit
    /// shaders, and group 1 the intersection shader and the last closest-hit shader.
    pub fn trace(&self, libraries: &[Module], job: &Job, bindings: &Bindings, [x, y, z]: [u32; 3]) -> Result<()> {
        let mut modules = Vec::new();
        for library in libraries {
            for (model, entry) in reflect::entry_points(&library.words) {
                let stage = match model {
                    Model::RayGenerationKHR => Stage::RAYGEN_KHR,
                    Model::IntersectionKHR => Stage::INTERSECTION_KHR,
                    Model::AnyHitKHR => Stage::ANY_HIT_KHR,
                    Model::ClosestHitKHR => Stage::CLOSEST_HIT_KHR,
                    Model::MissKHR => Stage::MISS_KHR,
                    Model::CallableKHR => Stage::CALLABLE_KHR,
                    _ => continue,
                };
                modules.push(Module { stage, entry, words: library.words.clone() });
            }
        }
        let all = |stage| (0..).zip(&modules).filter(move |(_, it)| it.stage == stage).map(|(index, _)| index);
        let group = |kind, [general, closest, any, intersection]: [Option<u32>; 4]| {
            let or_none = |index: Option<u32>| index.unwrap_or(vk::SHADER_UNUSED_KHR);
            let info = vk::RayTracingShaderGroupCreateInfoKHR::default().ty(kind).general_shader(or_none(general));
            info.closest_hit_shader(or_none(closest))
                .any_hit_shader(or_none(any))
                .intersection_shader(or_none(intersection))
        };
        let general = |stage| all(stage).map(|index| group(Group::GENERAL, [Some(index), None, None, None])).collect();
        let mut hits = vec![group(
            Group::TRIANGLES_HIT_GROUP,
            [None, all(Stage::CLOSEST_HIT_KHR).next(), all(Stage::ANY_HIT_KHR).next(), None],
        )];
        hits.extend(all(Stage::INTERSECTION_KHR).map(|index| {
            group(Group::PROCEDURAL_HIT_GROUP, [None, all(Stage::CLOSEST_HIT_KHR).last(), None, Some(index)])
        }));
        let tables: [Vec<_>; 4] =
            [general(Stage::RAYGEN_KHR), general(Stage::MISS_KHR), hits, general(Stage::CALLABLE_KHR)];
        ensure!(tables[0].len() == 1, "expected one ray generation shader");

        let (api, groups) = (ray_tracing_pipeline::Device::new(&self.gpu.instance, self.device), tables.concat());
        let pipeline = self.with_stages(&modules, job, |stages| {
            let info = vk::RayTracingPipelineCreateInfoKHR::default().stages(stages).groups(&groups);
            let info = info.max_pipeline_ray_recursion_depth(2).layout(bindings.layout);
            unsafe { api.create_ray_tracing_pipelines(Default::default(), Default::default(), &[info], None) }
        })?;
        self.activate(vk::PipelineBindPoint::RAY_TRACING_KHR, pipeline, bindings);
        // Vulkan fixes the size of a group's handle. Each record holds the push constants after it.
        let (stride, mut first) = (32 + job.push_constants.len().next_multiple_of(32), 0);
        let mut regions = [vk::StridedDeviceAddressRegionKHR::default(); 4];
        for (region, table) in regions.iter_mut().zip(&tables).filter(|(_, table)| !table.is_empty()) {
            let count = table.len() as u32;
            let handles =
                unsafe { api.get_ray_tracing_shader_group_handles(pipeline, first, count, table.len() * 32) }?;
            let record = |handle: &[u8]| [handle, &job.push_constants, &[0; 32]].concat().into_iter().take(stride);
            let records: Vec<u8> = handles.chunks(32).flat_map(record).collect();
            *region = region
                .device_address(self.address(self.buffer(&records)?))
                .stride(stride as u64)
                .size(records.len() as u64);
            first += count;
        }
        let [generation, miss, hit, callable] = &regions;
        unsafe { api.cmd_trace_rays(self.commands, generation, miss, hit, callable, x, y, z) };
        Ok(())
    }
}
