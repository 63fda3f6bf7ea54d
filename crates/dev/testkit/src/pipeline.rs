//! Writes a job as a pipeline file of offload-test-suite, and reads the buffers that a runner prints.

use std::fmt::Write;

use crate::test::{decode, encode};
use crate::{Class, Element, Error, Job, Kind, Resource, Result, Scalar, Shader, Shape, Stage, Work};

pub fn describe(shaders: &[Shader], job: &Job) -> Result<String> {
    let mut out = "---\nShaders:\n".to_owned();
    for shader in shaders {
        writeln!(out, "  - Stage: {:?}\n    Entry: {}", shader.stage, shader.entry)?;
        if !job.specializations.is_empty() {
            out += "    SpecializationConstants:\n";
        }
        for constant in &job.specializations {
            let (id, kind, value) =
                (constant.id, format_name(constant.scalar), spell(constant.scalar, &constant.bytes));
            writeln!(out, "      - ConstantID: {id}\n        Type: {kind}\n        Value: {value}")?;
        }
    }
    if let Work::Dispatch(groups) = job.work {
        writeln!(out, "DispatchParameters:\n  DispatchGroupCount: {groups:?}")?;
    }
    if shaders.iter().any(|shader| matches!(shader.stage, Stage::Vertex | Stage::Pixel)) {
        let (vertices, instances) =
            if let Work::Draw { vertices, instances } = job.work { (vertices, instances) } else { (0, 0) };
        let named = |class| {
            let each = job.resources.iter().filter(|it| it.register.class == class);
            each.map(|it| format!("{}: {}", it.register.index, name(it))).collect::<Vec<_>>().join(", ")
        };
        writeln!(out, "Draw:\n  Vertices: {vertices}\n  Instances: {instances}")?;
        writeln!(out, "  Attributes: {{{}}}\n  Targets: {{{}}}", named(Class::Vertex), named(Class::Target))?;
    }
    if !job.push_constants.is_empty() {
        out += "PushConstants:\n  - Stage: Compute\n    Values:\n      - Format: UInt32\n        Offset: 0\n";
        writeln!(out, "        Data: [ {} ]", spell(Scalar::U32, &job.push_constants))?;
    }
    let (samplers, buffers): (Vec<_>, Vec<_>) = job.resources.iter().partition(|it| it.kind == Kind::Sampler);
    out += "Buffers:\n";
    buffers.iter().try_for_each(|buffer| describe_buffer(&mut out, buffer))?;
    if !samplers.is_empty() {
        out += "Samplers:\n";
    }
    samplers.iter().try_for_each(|sampler| describe_sampler(&mut out, sampler))?;
    let bound: Vec<_> = job.resources.iter().filter(|it| Class::REGISTERS.contains(&it.register.class)).collect();
    if !bound.is_empty() {
        out += "DescriptorSets:\n  - Resources:\n";
    }
    for resource in bound {
        let register = resource.register;
        writeln!(out, "    - Name: {}\n      Kind: {}", name(resource), kind_name(resource))?;
        if let Kind::Scene { boxes } = resource.kind {
            writeln!(out, "      Boxes: {boxes}")?;
        }
        if resource.elements.iter().any(|element| element.counter.is_some()) {
            out += "      HasCounter: true\n";
        }
        writeln!(
            out,
            "      DirectXBinding:\n        Register: {}\n        Space: {}",
            register.index, register.space
        )?;
    }
    Ok(out + "...\n")
}

fn describe_buffer(out: &mut String, resource: &Resource) -> Result<()> {
    let scalar = carrier(resource);
    writeln!(out, "  - Name: {}\n    Format: {}", name(resource), format_name(scalar))?;
    writeln!(
        out,
        "    Counters: {:?}",
        resource.elements.iter().map(|it| it.counter.unwrap_or(0)).collect::<Vec<_>>()
    )?;
    if has_texels(resource) {
        writeln!(out, "    Channels: {}", resource.format.channels)?;
    }
    if let Kind::Texture(_) = resource.kind {
        let ([width, height, depth], mips) = (resource.extent.size, resource.extent.mips);
        let depth = depth * resource.extent.layers;
        writeln!(out, "    OutputProps: {{ Width: {width}, Height: {height}, Depth: {depth}, MipLevels: {mips} }}")?;
    }
    if let [element] = &resource.elements[..] {
        return Ok(writeln!(out, "    Data: [ {} ]", spell(scalar, &element.bytes))?);
    }
    writeln!(out, "    ArraySize: {}\n    Data:", resource.elements.len())?;
    Ok(resource.elements.iter().try_for_each(|it| writeln!(out, "      - [ {} ]", spell(scalar, &it.bytes)))?)
}

fn describe_sampler(out: &mut String, resource: &Resource) -> Result<()> {
    let [Element { sampler, .. }] = &resource.elements[..] else {
        return Err(Error::Unsupported("a pipeline file cannot hold an array of samplers".into()));
    };
    let filter = if sampler.linear { "Linear" } else { "Nearest" };
    writeln!(out, "  - Name: {}\n    Address: {:?}", name(resource), sampler.address)?;
    writeln!(out, "    MinFilter: {filter}\n    MagFilter: {filter}")?;
    if let Some(compare) = sampler.compare {
        writeln!(out, "    Kind: SamplerComparison\n    ComparisonOp: {compare:?}")?;
    }
    Ok(())
}

/// Finds a resource's contents among the buffers that the runner printed.
pub fn read_back(resource: &Resource, report: &str) -> Result<Resource> {
    let name = name(resource);
    let section = report.split("Name:").find(|section| section.split_whitespace().next() == Some(&name));
    let section = section.ok_or_else(|| failed!("the runner did not print {name}"))?;
    // A value ends at the next key or with the document.
    let words_of = |key: &str| {
        let rest = section.split_once(key).map_or("", |(_, rest)| rest);
        let words = rest.split(|c: char| c.is_whitespace() || "[],".contains(c));
        words.filter(|word| !matches!(*word, "" | "-")).take_while(|word| !word.ends_with(':') && *word != "...")
    };
    let (scalar, mut resource) = (carrier(resource), resource.clone());
    let (mut values, mut counters) = (words_of("Data:"), words_of("Counter:").chain(words_of("Counters:")));
    for element in &mut resource.elements {
        for chunk in element.bytes.chunks_mut(scalar.size()) {
            let word = values.next().ok_or_else(|| failed!("the runner printed too few values for {name}"))?;
            chunk.copy_from_slice(&encode(scalar, word)?.to_le_bytes()[..chunk.len()]);
        }
        element.counter = counters.next().map(str::parse).transpose()?;
    }
    Ok(resource)
}

fn name(resource: &Resource) -> String {
    resource.register.to_string().replace(' ', "_")
}

fn has_texels(resource: &Resource) -> bool {
    matches!(resource.kind, Kind::Typed | Kind::Texture(_))
}

/// The type as which a resource's bytes are written. Integers keep every bit.
fn carrier(resource: &Resource) -> Scalar {
    match resource.elements.iter().all(|element| element.bytes.len().is_multiple_of(4)) {
        _ if has_texels(resource) => resource.format.scalar,
        true => Scalar::U32,
        false => Scalar::U16,
    }
}

fn spell(scalar: Scalar, bytes: &[u8]) -> String {
    let spell_one = |bytes: &[u8]| match scalar {
        Scalar::F16 => format!("{:#x}", u16::from_le_bytes([bytes[0], bytes[1]])),
        _ => decode(scalar, bytes),
    };
    bytes.chunks(scalar.size()).map(spell_one).collect::<Vec<_>>().join(", ")
}

fn format_name(scalar: Scalar) -> String {
    let family = match scalar {
        _ if scalar.is_float() => "Float",
        _ if scalar.is_signed() => "Int",
        _ => "UInt",
    };
    format!("{family}{}", scalar.size() * 8)
}

fn kind_name(resource: &Resource) -> String {
    let name = match resource.kind {
        Kind::Constant if resource.register.class == Class::Cbv => "ConstantBuffer",
        Kind::Constant | Kind::Structured => "StructuredBuffer",
        Kind::Raw => "ByteAddressBuffer",
        Kind::Typed => "Buffer",
        Kind::Texture(Shape::D1) => "Texture1D",
        Kind::Texture(Shape::D1Array) => "Texture1DArray",
        Kind::Texture(Shape::D2) => "Texture2D",
        Kind::Texture(Shape::D2Array) => "Texture2DArray",
        Kind::Texture(Shape::D3) => "Texture3D",
        Kind::Texture(Shape::Cube) => "TextureCube",
        Kind::Texture(Shape::CubeArray) => "TextureCubeArray",
        Kind::Sampler => "Sampler",
        Kind::Scene { .. } => "AccelerationStructure",
    };
    format!("{}{name}", if resource.register.class == Class::Uav { "RW" } else { "" })
}
