//! Gives a port of Vulkan's type to each system value that is declared with another, or whose value differs.

use base::{Diagnostics, HashMap, Result, bail};
use ir::{GlobalId, Module, Point, Space, Ty};
use legalise::explicit::{self, Stored};
use legalise::stage_io::{self, Adjust, Form, Kind, Variable};
use spirv::BuiltIn;

use crate::Options;
use crate::built_ins::{Shape, built_in_of};

/// The port that stands for each such variable.
pub type StandIns = HashMap<GlobalId, GlobalId>;

/// Also gives what lies in memory its stored type.
pub fn connect(module: &mut Module, options: &Options, diagnostics: &mut Diagnostics) -> (StandIns, Stored) {
    let (mut stand_ins, mut located) = (StandIns::default(), Vec::new());
    for entry in 0..module.entries.len() {
        let variables = stage_io::variables(module, &module.entries[entry]);
        let mut absent = Vec::new();
        let wires = stage_io::adapt(module, &variables, diagnostics, &mut |_, it, _| {
            located.extend(built_in_of(it.io).is_none().then_some(it.id));
            form(it, options).inspect(|form| absent.extend(matches!(form, Form::Absent).then_some(it.id)))
        });
        module.entries[entry].interface.retain(|id| !absent.contains(id));
        stand_ins.extend(wires.iter().map(|it| (it.variable, it.port.global)));
    }
    if options.uses_nvidia_meshes() && module.globals.values().any(|it| it.space == Space::TaskPayload) {
        located.extend(legalise::split_payloads(module, options.layout.storage()));
    }
    let (layout, recasts) = (options.layout, options.environment.minor_version() >= 4);
    let storing = explicit::Options { layout, recasts, keeps_unused: options.preserve_bindings };
    let stored = explicit::store(module, storing, &located, &mut stand_ins);
    (stand_ins, stored)
}

fn form(it: &Variable, options: &Options) -> Result<Form> {
    let (span, is_nvidia) = (it.global.span, options.uses_nvidia_meshes());
    let Some((built_in, Shape(leaf, len))) = built_in_of(it.io) else {
        return Ok(if it.io.is_indices && is_nvidia { Form::Array(Ty::UINT, it.scalars) } else { Form::Same });
    };
    let is_drawn = !it.is_input() && it.io.point != Point::HullControlPointOut;
    let adjust = match built_in {
        // A primitive that reaches a pixel shader was not culled.
        BuiltIn::CullPrimitiveEXT if it.is_input() => return Ok(Form::Absent),
        BuiltIn::CullPrimitiveEXT if is_nvidia => {
            bail!(Vulkan, span, "SV_CullPrimitive needs SPV_EXT_mesh_shader, and -fspv-target-env=vulkan1.2 or later")
        }
        BuiltIn::ClipDistance | BuiltIn::CullDistance => return Ok(Form::Distances),
        _ if it.scalars > leaf.columns().max(len) => {
            bail!(Semantic, span, "'{}' has more components than Vulkan's {built_in:?}", it.io.spelling)
        }
        _ if len > 0 => return Ok(Form::Array(leaf, len)),
        BuiltIn::Position if options.invert_y && is_drawn => Adjust::Position { flips_y: true, widens_z: false },
        BuiltIn::FragCoord if options.direct3d_position_w => Adjust::PixelPosition { sample: None },
        BuiltIn::InstanceIndex if options.subtract_base_instance => Adjust::Subtract("SV_StartInstanceLocation"),
        BuiltIn::VertexIndex if options.subtract_base_vertex => Adjust::Subtract("SV_StartVertexLocation"),
        _ if leaf == it.ty => return Ok(Form::Same),
        _ => Adjust::None,
    };
    Ok(Form::Whole(Kind::System(""), leaf, adjust))
}
