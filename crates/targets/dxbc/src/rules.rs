//! The limits of shader models 4 and 5, which only show once dead code is gone.

use base::{Result, bail};
use bind::registers::UNBOUNDED;
use bind::signature::Side;
use ir::{Dim, Model, ObjectKind, Origin, Profile, Stage, SystemValue, Target};
use rootsig::Class;

use crate::Shader;
use crate::bindings::Binding;
use crate::code::{Code, Instruction};
use crate::opcode::{File, Opcode};

/// Temporary and indexable ones together.
const REGISTERS: u64 = 4096;
const NESTING: u32 = 64;
const MODEL_4_THREADS: u32 = 768;

pub fn check(shader: &Shader) -> Result<()> {
    shader.phases.iter().try_for_each(|code| check_code(shader, code))?;
    shader.bindings.all.iter().try_for_each(|binding| check_binding(shader, binding))?;
    check_signatures(shader)?;
    validate::direct3d::outputs(shader.entry, &shader.signatures, Target::Dxbc)?;
    check_stage(shader)
}

fn needs(shader: &Shader, needed: Model, span: base::Span, what: std::fmt::Arguments) -> Result<()> {
    if shader.options.model < needed {
        bail!(Availability, span, "{what} needs shader model {}.{}", needed.0, needed.1);
    }
    Ok(())
}

fn check_code(shader: &Shader, code: &Code) -> Result<()> {
    let (stage, mut depth) = (shader.entry.stage, 0);
    for &Instruction { opcode, span, .. } in &code.instructions {
        needs(shader, opcode.since(), span, format_args!("this operation, '{}',", opcode.name()))?;
        if opcode.needs_pixel_stage() && stage != Stage::Pixel {
            bail!(Availability, span, "a {} shader cannot use this operation, '{}'", stage.name(), opcode.name());
        }
        depth += u32::from(matches!(opcode, Opcode::If | Opcode::Loop | Opcode::Switch));
        depth -= u32::from(matches!(opcode, Opcode::EndIf | Opcode::EndLoop | Opcode::EndSwitch));
        if depth > NESTING {
            bail!(Direct3D, span, "branches and loops are nested more than {NESTING} deep");
        }
    }
    let count = code.arrays.iter().chain([&code.registers]).map(|&rows| u64::from(rows)).sum::<u64>();
    if count > REGISTERS {
        bail!(Direct3D, shader.entry.span, "the shader needs {count} temporary registers; the limit is {REGISTERS}");
    }
    for (instruction, place, component) in code.fixed_words() {
        let span = instruction.span;
        match place.file {
            File::Coverage | File::InnerCoverage | File::GeometryInstance => {
                needs(shader, Model(5, 0), span, format_args!("this input"))?
            }
            File::DomainLocation if component > 1 && shader.entry.modes.domain != Some(ir::Domain::Triangle) => {
                bail!(Direct3D, span, "only a triangle's SV_DomainLocation has three components")
            }
            File::Shared if stage != Stage::Compute => {
                bail!(Direct3D, span, "this {} shader has no group-shared memory", stage.name())
            }
            File::Shared if shader.options.model < Model(5, 0) => {
                let index = code.places.of(instruction.operands[1].words[0]).map(|it| it.file);
                let is_own = instruction.opcode == Opcode::StoreStructured && index == Some(File::GroupIndex);
                if !is_own && instruction.opcode != Opcode::LoadStructured {
                    bail!(
                        Availability,
                        span,
                        "before shader model 5.0, group-shared memory is an array that is written only at SV_GroupIndex"
                    );
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn check_binding(shader: &Shader, binding: &Binding) -> Result<()> {
    let (resource, object, bytes) = (&shader.module.resources[binding.resource], binding.object, binding.bytes);
    let (name, span, stage, model) = (&resource.name, resource.span, shader.entry.stage, shader.options.model);
    let is_view = binding.class == Class::Uav;
    validate::direct3d::slot(shader.module, binding, Some(Profile { stage, model }))?;
    let needed = match object.kind {
        _ if resource.origin == Origin::Heap => Model(6, 6),
        _ if binding.space != 0 || binding.count == UNBOUNDED => Model(5, 1),
        _ if is_view && (stage != Stage::Compute || binding.is_typed() || resource.uses_counter) => Model(5, 0),
        ObjectKind::Texture(Dim::CubeArray) => Model(4, 1),
        _ if binding.is_multisampled() && object.count == 0 => Model(4, 1),
        _ => Model(4, 0),
    };
    needs(shader, needed, span, format_args!("'{name}', as it is declared,"))?;
    let slots = [128, if model < Model(5, 0) { 1 } else { 64 }, 14, 16][binding.class as usize];
    if model < Model(5, 1) && binding.first.saturating_add(binding.used_count()) > slots {
        bail!(
            Register,
            span,
            "'{name}' lies past the last register of this shader model, {}{}",
            binding.class.letter(),
            slots - 1
        );
    } else if object.is_structured() && bytes == 0 {
        bail!(Direct3D, span, "an element of '{name}' has no bytes");
    }
    Ok(())
}

fn check_signatures(shader: &Shader) -> Result<()> {
    use SystemValue::*;
    let (stage, model) = (shader.entry.stage, shader.options.model);
    for (side, elements) in [Side::Input, Side::Output, Side::Patch].into_iter().zip(&shader.signatures.sides) {
        let is_narrow =
            model == Model(4, 0) && (stage == Stage::Vertex || stage == Stage::Geometry && side == Side::Input);
        for it in elements {
            let needed = match it.system {
                Barycentrics | ShadingRate | CullPrimitive => Model(6, 1),
                _ if it.scalar.bits() == 16 => Model(6, 2),
                DepthGreaterEqual | DepthLessEqual | StencilRef => Model(5, 0),
                _ if it.stream > 0 => Model(5, 0),
                SampleIndex | Coverage => Model(4, 1),
                _ if is_narrow && it.place.is_some_and(|place| place.0 + it.indices.len() as u32 > 16) => Model(4, 1),
                _ => Model(4, 0),
            };
            needs(shader, needed, it.span, format_args!("'{}{}' here", it.name, it.indices[0]))?;
        }
    }
    Ok(())
}

fn check_stage(shader: &Shader) -> Result<()> {
    let (modes, span, model) = (&shader.entry.modes, shader.entry.span, shader.options.model);
    let shared: u64 =
        shader.storage.shared.iter().map(|it| u64::from(it.bytes) * u64::from(it.count.unwrap_or(1))).sum();
    validate::direct3d::shared_memory(shared, Some(shader.entry), model, span)?;
    let [x, y, z] = modes.threads;
    match shader.entry.stage {
        Stage::Geometry if modes.instances > 1 || modes.input_primitive.is_none() => {
            needs(shader, Model(5, 0), span, format_args!("a geometry shader with instances or patches"))
        }
        Stage::Compute if z > 1 || x * y > MODEL_4_THREADS => {
            needs(shader, Model(5, 0), span, format_args!("a group of this size"))
        }
        Stage::Pixel if modes.early_depth_stencil => {
            needs(shader, Model(5, 0), span, format_args!("'earlydepthstencil'"))
        }
        _ => Ok(()),
    }
}
