//! The optional features that a shader needs of a device, and the flags that its program declares.

use bind::signature::{Element, Side};
use ir::{Access, Model, Norm, ObjectKind, Stage, SystemValue};
use rootsig::Class;

use crate::Shader;
use crate::code::Code;
use crate::opcode::{File, Kind, Opcode};

bitflags::bitflags! {
    /// The `SFI0` part.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Features: u32 {
        const DOUBLES = 1;
        const BUFFERS_IN_MODEL_4 = 1 << 1;
        const VIEWS_AT_EVERY_STAGE = 1 << 2;
        const MANY_VIEWS = 1 << 3;
        const MINIMUM_PRECISION = 1 << 4;
        const DOUBLE_EXTENSIONS = 1 << 5;
        const SHADER_EXTENSIONS = 1 << 6;
        const TILED_RESOURCES = 1 << 8;
        const STENCIL_REF = 1 << 9;
        const INNER_COVERAGE = 1 << 10;
        const TYPED_LOADS = 1 << 11;
        const ORDERED_VIEWS = 1 << 12;
        const EARLY_ARRAY_INDEX = 1 << 13;
    }
}

/// Those that Direct3D 11.0 has.
const FIRST_VIEWS: u32 = 8;

impl Features {
    pub fn of(shader: &Shader) -> Features {
        use Opcode::*;
        let (stage, model, views) = (shader.entry.stage, shader.options.model, || shader.bindings.of_class(Class::Uav));
        let mut it = Features::empty();
        for opcode in shader.instructions().map(|it| it.opcode) {
            it |= match opcode {
                DDiv | DFma | DoubleToInt | DoubleToUint | IntToDouble | UintToDouble => {
                    Self::DOUBLES | Self::DOUBLE_EXTENSIONS
                }
                _ if opcode.kind() == Kind::Double => Self::DOUBLES,
                _ if opcode.has_status() || opcode == IsMapped => Self::TILED_RESOURCES,
                Msad => Self::SHADER_EXTENSIONS,
                _ => continue,
            };
        }
        for (instruction, place, _) in shader.phases.iter().flat_map(Code::fixed_words) {
            if place.file == File::View && instruction.opcode.without_status() == LoadTyped {
                let object = shader.bindings.get(place.id).object;
                it |= if object.element.is_scalar() && object.norm == Norm::None {
                    Self::empty()
                } else {
                    Self::TYPED_LOADS
                };
            }
            it |= if place.file == File::InnerCoverage { Self::INNER_COVERAGE } else { Self::empty() };
        }
        let has_buffers =
            shader.bindings.all.iter().any(|it| it.object.is_structured() || it.object.kind == ObjectKind::RawBuffer);
        it.set(Self::BUFFERS_IN_MODEL_4, has_buffers && model < Model(5, 0) && stage != Stage::Compute);
        it.set(Self::VIEWS_AT_EVERY_STAGE, views().next().is_some() && !matches!(stage, Stage::Pixel | Stage::Compute));
        let slots = match model {
            Model(5, 1) => views().fold(0, |sum: u32, it| sum.saturating_add(it.count)),
            _ => views().map(|it| it.first + it.used_count()).max().unwrap_or(0),
        };
        it.set(Self::MANY_VIEWS, slots > FIRST_VIEWS);
        it.set(Self::ORDERED_VIEWS, views().any(|it| it.object.access == Access::RasterizerOrdered));

        let signatures = &shader.signatures;
        it.set(
            Self::MINIMUM_PRECISION,
            signatures.sides.iter().flatten().any(|it: &Element| it.scalar.is_min_precision()),
        );
        it.set(Self::STENCIL_REF, signatures.has(Side::Output, &[SystemValue::StencilRef]));
        let has_index =
            |side| signatures.has(side, &[SystemValue::RenderTargetArrayIndex, SystemValue::ViewportArrayIndex]);
        let side = if stage == Stage::Geometry { Side::Input } else { Side::Output };
        it.set(Self::EARLY_ARRAY_INDEX, has_index(side));
        it
    }

    /// The value of `dcl_globalFlags`. Model 4.0 declares none unless it must.
    pub fn global_flags(self, shader: &Shader) -> u32 {
        let (options, entry) = (shader.options, shader.entry);
        let is_declared = options.model > Model(4, 0) || entry.stage == Stage::Compute || !self.is_empty();
        let flags = [
            !options.strict_ieee,
            self.contains(Self::DOUBLES),
            entry.modes.early_depth_stencil && entry.stage == Stage::Pixel,
            self.contains(Self::BUFFERS_IN_MODEL_4),
            options.unoptimised && options.model >= Model(5, 0),
            self.contains(Self::MINIMUM_PRECISION),
            self.contains(Self::DOUBLE_EXTENSIONS),
            self.contains(Self::SHADER_EXTENSIONS),
            options.all_resources_bound && options.model >= Model(5, 1),
        ];
        flags.iter().rfold(0, |bits, &flag| bits << 1 | u32::from(flag && is_declared))
    }
}
