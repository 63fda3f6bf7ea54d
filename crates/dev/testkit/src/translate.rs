//! Turns DXIL into SPIR-V whose bindings follow the same rule as the compiler's own SPIR-V.

use dxil_spirv::binding::{
    Bindless, CbvVulkanBinding, D3dBinding, ResourceKind, SrvVulkanBinding, UavVulkanBinding, VulkanBinding,
    VulkanDescriptorType,
};
use dxil_spirv::options::ConverterOption;
use dxil_spirv::{Converter, ParsedBlob};

use crate::vulkan::{COUNTERS, Module, stage_flag};
use crate::{Class, Error, Result, Shader};

pub fn modules(shaders: &[Shader]) -> Result<Vec<Module>> {
    if shaders.iter().any(|shader| shader.stage == crate::Stage::Library) {
        return Err(Error::Unsupported("running a DXIL library".into()));
    }
    let module =
        |shader: &Shader| Ok(Module { stage: stage_flag(shader.stage), entry: "main".into(), words: convert(shader)? });
    shaders.iter().map(module).collect::<Result<_>>().map_err(|it| it.map_failure(|it| format!("dxil-spirv: {it}")))
}

fn convert(shader: &Shader) -> Result<Vec<u32>> {
    let _allocator = dxil_spirv::ThreadAllocatorContext::begin();
    let blob = ParsedBlob::parse(&shader.code)?;
    let mut converter = Converter::new(&blob)?;
    for option in [
        ConverterOption::SsboAlignment { alignment: 1 },
        ConverterOption::TypedUavReadWithoutFormat { supported: true },
        ConverterOption::ScalarBlockLayout { supported: true, supports_per_component_robustness: true },
        ConverterOption::ShaderDemoteToHelper { supported: true },
        ConverterOption::ShaderI8Dot { supported: true },
        ConverterOption::StorageInputOutput16Bit { supported: true },
        ConverterOption::ShaderRayTracingPrimitiveCulling { supported: true },
        ConverterOption::ComputeShaderDerivatives { supports_nv: false, supports_khr: true },
    ] {
        converter.add_option(&option)?;
    }
    converter.set_cbv_remapper(|at| place(at, Class::Cbv.binding(0)).map(CbvVulkanBinding::Uniform));
    converter.set_sampler_remapper(|at| place(at, Class::Sampler.binding(0)));
    let (seen, has_tbuffer) = std::sync::mpsc::channel();
    converter.set_srv_remapper(move |at| {
        let _ = seen.send(at.kind == ResourceKind::TBuffer);
        place(at, Class::Srv.binding(0)).map(|it| SrvVulkanBinding { buffer_binding: it, offset_binding: it })
    });
    converter.set_uav_remapper(|at| {
        let (buffer, counter) = (place(&at.binding, Class::Uav.binding(0))?, place(&at.binding, COUNTERS)?);
        let counter_binding = VulkanBinding { descriptor_type: VulkanDescriptorType::TexelBuffer, ..counter };
        Some(UavVulkanBinding { buffer_binding: buffer, counter_binding, offset_binding: buffer })
    });
    let outcome = converter.run();
    if has_tbuffer.try_iter().any(|it| it) {
        return Err(Error::Unsupported("dxil-spirv cannot translate a tbuffer".into()));
    }
    outcome?;
    Ok(converter.compiled_spirv()?)
}

/// Nothing for a register too high to have a binding, which is also how a descriptor heap appears.
fn place(at: &D3dBinding, first_binding: u32) -> Option<VulkanBinding> {
    let untyped = matches!(at.kind, ResourceKind::RawBuffer | ResourceKind::StructuredBuffer);
    (at.register_index < Class::BINDINGS).then(|| VulkanBinding {
        set: at.register_space,
        binding: first_binding + at.register_index,
        root_constant_index: 0,
        bindless: Bindless { heap_root_offset: 0, use_heap: false },
        descriptor_type: if untyped { VulkanDescriptorType::Ssbo } else { VulkanDescriptorType::Identity },
    })
}
