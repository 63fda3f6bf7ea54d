//! The stored fields of each record. The lists are exhaustive, so a new field or variant does not build until it is here.

use ir::*;

use crate::items::Reader;
use crate::wire::{Input, Plain, Wire, plain_wires};
use crate::{Contents, Settings, Writer};

/// The fields after `;` mean nothing to DXIL, or are set later, and come back as their defaults.
macro_rules! plain_records {
    ($($name:ident { $($field:ident)* $(; $($skipped:ident)*)? })*) => {$(
        impl Plain for $name {
            fn write(&self, out: &mut Vec<u8>) {
                let $name { $($field,)* $($($skipped: _,)*)? } = self;
                $($field.write(out);)*
            }

            fn read(input: &mut Input) -> Option<Self> {
                Some($name { $($field: Plain::read(input)?,)* $($($skipped: Default::default(),)*)? })
            }
        }
    )*};
}

macro_rules! records {
    ($($name:ident { $($field:ident)* $(; $($skipped:ident)*)? })*) => {$(
        impl Wire for $name {
            fn put(&self, writer: &mut Writer, module: &Module) {
                let $name { $($field,)* $($($skipped: _,)*)? } = self;
                $($field.put(writer, module);)*
            }

            fn take(reader: &mut Reader) -> Option<Self> {
                Some($name { $($field: Wire::take(reader)?,)* $($($skipped: Default::default(),)*)? })
            }
        }
    )*};
}

/// Enums, whose variants may hold one plain value.
macro_rules! choices {
    ($($name:ident { $($variant:ident $(($held:ident))?)* })*) => {$(
        impl Plain for $name {
            fn write(&self, out: &mut Vec<u8>) {
                enum Tag { $($variant),* }
                match self {
                    $($name::$variant $(($held))? => {
                        out.push(Tag::$variant as u8);
                        $($held.write(out);)?
                    })*
                }
            }

            fn read(input: &mut Input) -> Option<Self> {
                enum Tag { $($variant),* }
                let tag = input.number()?;
                $(if tag == Tag::$variant as u64 {
                    $(let $held = Plain::read(input)?;)?
                    return Some($name::$variant $(($held))?);
                })*
                None
            }
        }

        plain_wires!($name);
    )*};
}

/// Enums that list their variants.
macro_rules! listed {
    ($($name:ident)*) => {$(
        impl Plain for $name {
            fn write(&self, out: &mut Vec<u8>) {
                (*self as u32).write(out);
            }

            fn read(input: &mut Input) -> Option<Self> {
                $name::ALL.get(u32::read(input)? as usize).copied()
            }
        }

        plain_wires!($name);
    )*};
}

macro_rules! bit_sets {
    ($($name:ident)*) => {$(
        impl Plain for $name {
            fn write(&self, out: &mut Vec<u8>) {
                self.bits().write(out);
            }

            fn read(input: &mut Input) -> Option<Self> {
                $name::from_bits(Plain::read(input)?)
            }
        }

        plain_wires!($name);
    )*};
}

listed!(Scalar Stage SystemValue);
bit_sets!(Flags Interpolation Quirks);

choices! {
    Access { Read ReadWrite RasterizerOrdered }
    Denormals { Any Preserve Flush }
    Dim { D1 D1Array D2 D2Array D2Ms D2MsArray D3 Cube CubeArray }
    Domain { Isoline Triangle Quad }
    Hint { None Branch Flatten Unroll(count) Loop }
    Interpretation { Forbidden Arbitrary System Generated NotInSignature NotPacked Shadow Target TessFactor ClipCull }
    Launch { Broadcasting Coalescing Thread }
    NodeKind {
        DispatchInput GroupInput ThreadInput EmptyInput Output OutputArray EmptyOutput EmptyOutputArray GroupRecords
        ThreadRecords
    }
    Norm { None Signed Unsigned }
    ObjectKind {
        Texture(dim) SampledTexture(dim) Feedback(dim) TypedBuffer RawBuffer StructuredBuffer AppendBuffer ConsumeBuffer
        ConstantBuffer TextureBuffer Sampler ComparisonSampler AccelerationStructure SubpassInput SubpassInputMs RayQuery
        HitObject LinearMatrix Node(kind)
    }
    Origin { Variable Block Globals PushConstant ShaderRecord Heap }
    Partitioning { Integer Pow2 FractionalOdd FractionalEven }
    Point {
        VertexIn VertexOut PatchIn HullIn HullControlPointIn HullControlPointOut PatchOut DomainIn DomainControlPointIn
        DomainOut GeometryVertexIn GeometryIn GeometryOut PixelIn PixelOut ComputeIn MeshIn MeshOut MeshPrimitiveOut
        AmplificationIn
    }
    Space {
        Function Private Constant Workgroup Input Output ReadBuffer WriteBuffer Resources RayPayload IncomingRayPayload
        HitAttribute CallableData IncomingCallableData TaskPayload
    }
    SubobjectKind {
        StateObjectConfig GlobalRootSignature LocalRootSignature Association ShaderConfig PipelineConfig
        PipelineConfigWithFlags TriangleHitGroup ProceduralHitGroup
    }
    Topology { Point Line Triangle LineAdjacency TriangleAdjacency TriangleCw TriangleCcw }
}

plain_records! {
    Contents {
        settings quirks has_precise has_non_uniform has_constructor initializer loose_uniforms resources exports entries
        subobjects
    }
    NodeId { name index }
    Passing { is_read is_written row_major }
    RootSignatureText { text; pieces }
    Settings {
        native_16_bit strict_ieee denormals all_resources_bound resources_may_alias packs_tightly root_signature_version
    }
    StageVariable {
        semantic index spelling system point interpretation interpolation is_arrayed is_indices is_parameter
        is_first_field is_coarse inherits row_major is_precise norm stream piece; location blend_index builtin
    }
    Subobject { name kind strings numbers span }
}

plain_wires!(NodeId, Passing, RootSignatureText, StageVariable);

records! {
    Entry { name mangled stage function patch_function interface modes span }
    Field {
        name ty row_major is_base is_short_vector is_coarse ends_register bit_fields pack_offset default payload_access
        enum_name user_attributes span; vk_offset decorations in_padding
    }
    Global { name ty space init io continues span; decorations is_used }
    Modes {
        threads wave_size shared_limit early_depth_stencil wave_ops_include_helper_lanes
        input_primitive output_topology max_vertices
        max_primitives instances streams domain partitioning input_control_points output_control_points max_tess_factor
        root_signature node; thread_constants vulkan
    }
    Node { launch id is_program_entry table_index shares_input_of grid max_grid max_recursion ports }
    NodePort { name kind ty id max_records shares_with array_size is_sparse is_coherent tracks_sharing grid_field }
    Object { kind access element norm row_major count is_half }
    Resource {
        name ty origin register space is_coherent is_reorder_coherent user_attributes block span;
        binding counter_binding image_format input_attachment is_combined decorations first_member is_used uses_counter
        stored
    }
    Struct { name fields }
}
