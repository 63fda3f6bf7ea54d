//! `ID3D11ShaderReflection` and `ID3D12ShaderReflection` of DXBC, whichever compiler wrote it.
//!
//! The two differ only in the description of a binding. Everything is read when the object is made.

mod buffers;
mod types;

use com::{Class, Com, Guid, Narrow, Out, Part, Result, Several, Status, Strings, Table, Text, This, guarded, guid};
use container::Container;
use dxbc::parts::definitions::Definitions;
use dxbc::parts::signature::{self, Parameter, Side};
use dxbc::parts::statistics::{Count, Statistics};
use dxbc::{Opcode, parts};

use self::buffers::{Buffer, Variable};
use self::types::Types;
use crate::blob::Given;

/// The bit of the required features that a container uses for something else.
const EARLY_DEPTH_STENCIL: u32 = 2;

const MANY_VIEWS: u32 = 8;

/// `D3D11_SHADER_DESC`
#[repr(C)]
struct Description {
    version: u32,
    creator: Text,
    flags: u32,
    /// Of buffers, bindings, inputs and outputs.
    counts: [u32; 4],
    statistics: [u32; 22],
    patch_constants: u32,
    later_statistics: [u32; 8],
}

/// `D3D11_SHADER_INPUT_BIND_DESC`, or with two more words Direct3D 12's.
#[repr(C)]
struct BindingDescription<const WORDS: usize>(Text, [u32; WORDS]);

/// `D3D11_SIGNATURE_PARAMETER_DESC`
#[repr(C)]
#[derive(Clone, Copy)]
struct ParameterDescription {
    name: Text,
    index: u32,
    register: u32,
    system: u32,
    component: u32,
    masks: [u8; 2],
    stream: u32,
    precision: u32,
}

struct Shader {
    version: u32,
    creator: Text,
    flags: u32,
    required: u32,
    threads: [u32; 3],
    statistics: Statistics,
    bindings: Vec<(String, Text, [u32; 9])>,
    signatures: Vec<Vec<ParameterDescription>>,
    #[expect(clippy::vec_box, reason = "variables point back to their buffers")]
    buffers: Vec<Box<Part<Buffer>>>,
    _types: Types,
    _strings: Strings,
}

impl Shader {
    fn read(container: &Container) -> Option<Shader> {
        let (tokens, mut strings) = (parts::program(container).unwrap_or_default(), Strings::default());
        let definitions = match container.get(parts::DEFINITIONS) {
            Some(part) => Some(Definitions::read(part)?),
            None => None,
        };
        let (mut types, mut bindings, mut buffers) = (Types::default(), Vec::new(), Vec::new());
        if let Some(definitions) = &definitions {
            types = Types::new(&definitions.types, &mut strings);
            buffers.extend(definitions.buffers.iter().map(|it| buffers::read(it, &types, &mut strings)));
            bindings.extend(definitions.bindings.iter().map(|it| {
                let words =
                    [it.kind, it.first, it.count, it.flags, it.return_type, it.dimension, it.samples, it.space, it.id];
                (it.name.clone(), strings.add(&it.name), words)
            }));
        }
        let mut describe = |it: Parameter| ParameterDescription {
            name: strings.add(&it.name),
            index: it.index,
            register: it.register,
            system: it.system,
            component: it.component,
            masks: [it.mask, it.usage],
            stream: it.stream,
            precision: it.precision,
        };
        let side = |side| Some(signature::read(container, side)?.into_iter().map(&mut describe).collect());
        let signatures = [Side::Input, Side::Output, Side::Patch].into_iter().map(side).collect::<Option<_>>()?;
        let group = dxbc::instructions(&tokens).find(|it| it[0] & 0x7ff == Opcode::DclThreads as u32);
        let is_early = dxbc::forces_early_depth(&tokens);
        Some(Shader {
            version: tokens.first().copied().unwrap_or(u32::MAX),
            creator: definitions.as_ref().map_or(std::ptr::null(), |it| strings.add(&it.creator)),
            flags: definitions.map_or(0, |it| it.flags),
            required: parts::features(container) & !EARLY_DEPTH_STENCIL | (u32::from(is_early) * EARLY_DEPTH_STENCIL),
            threads: group.and_then(|it| it[1..].try_into().ok()).unwrap_or_default(),
            statistics: Statistics::read(container),
            bindings,
            signatures,
            buffers,
            _types: types,
            _strings: strings,
        })
    }

    fn binding<const WORDS: usize>(&self, index: Option<usize>) -> Result<BindingDescription<WORDS>> {
        let (_, name, words) = index.and_then(|it| self.bindings.get(it)).ok_or(Status::INVALID_ARGUMENT)?;
        Ok(BindingDescription(*name, std::array::from_fn(|at| words[at])))
    }
}

macro_rules! methods {
    ($words:literal) => {
        table![
            describe,
            buffer,
            buffer_named,
            binding::<$words>,
            parameter::<{ Side::Input as usize }>,
            parameter::<{ Side::Output as usize }>,
            parameter::<{ Side::Patch as usize }>,
            variable_named,
            binding_named::<$words>,
            statistic::<{ Count::Moves as usize }>,
            statistic::<{ Count::Choices as usize }>,
            statistic::<{ Count::Conversions as usize }>,
            statistic::<{ Count::Bitwise as usize }>,
            statistic::<{ Count::InputPrimitive as usize }>,
            statistic::<{ Count::IsPerSample as usize }>,
            interface_slots,
            feature_level,
            thread_group,
            required,
        ]
    };
}

impl Class for Shader {
    const FACES: &[(&[Guid], Table)] = &[
        (&[guid(0x8d536ca1_0cca_4956_a837_786963755584)], methods!(7)),
        (&[guid(0x5a58797d_a72c_478d_8ba2_efc6b0efe88e)], methods!(9)),
    ];
}

#[unsafe(no_mangle)]
extern "system" fn D3DReflect(code: Several<u8>, len: usize, interface: &Guid, out: Given) -> Status {
    out.give(guarded(|| Com::new(Shader::read(&crate::parts::read(&code, len)?).ok_or(Status::FAIL)?).query(interface)))
}

extern "system" fn describe(this: This<Shader>, out: Out<Description>) -> Status {
    use Count::*;
    #[rustfmt::skip]
    let statistics = [
        Instructions, Temps, ArrayRows, Definitions, Declarations, Samples, Loads, Comparisons, Biased, Gradients,
        Float, Int, Uint, StaticFlow, DynamicFlow, Macros, ArrayInstructions, Cuts, Emits, OutputTopology,
        MaxVertices, InputPrimitive,
    ];
    let later = [Instances, ControlPoints, TessellatedPrimitive, Partitioning, Domain, Barriers, Atomics, Stores];
    let count = |side: Side| this.signatures[side as usize].len();
    out.set(Description {
        version: this.version,
        creator: this.creator,
        flags: this.flags,
        counts: [this.buffers.len(), this.bindings.len(), count(Side::Input), count(Side::Output)].map(|it| it as u32),
        statistics: statistics.map(|it| this.statistics[it]),
        patch_constants: count(Side::Patch) as u32,
        later_statistics: later.map(|it| this.statistics[it]),
    })
}

extern "system" fn buffer(this: This<'_, Shader>, index: u32) -> &Part<Buffer> {
    this.buffers.get(index as usize).map_or(&buffers::INVALID_BUFFER, |it| it)
}

extern "system" fn buffer_named(this: This<'_, Shader>, name: Narrow) -> &Part<Buffer> {
    let name = name.text();
    let found = this.buffers.iter().find(|it| it.get().is_ok_and(|it| Some(&it.name) == name.as_ref()));
    found.map_or(&buffers::INVALID_BUFFER, |it| it)
}

extern "system" fn variable_named(this: This<'_, Shader>, name: Narrow) -> &Part<Variable> {
    this.buffers.iter().find_map(|it| buffers::find_variable(it, &name)).unwrap_or(&buffers::INVALID_VARIABLE)
}

extern "system" fn binding<const N: usize>(this: This<Shader>, index: u32, out: Out<BindingDescription<N>>) -> Status {
    out.set_or(this.binding(Some(index as usize)))
}

extern "system" fn binding_named<const N: usize>(
    this: This<Shader>,
    name: Narrow,
    out: Out<BindingDescription<N>>,
) -> Status {
    out.set_or(this.binding(name.text().and_then(|name| this.bindings.iter().position(|it| it.0 == name))))
}

extern "system" fn parameter<const SIDE: usize>(
    this: This<Shader>,
    index: u32,
    out: Out<ParameterDescription>,
) -> Status {
    out.set_or(this.signatures[SIDE].get(index as usize).copied().ok_or(Status::INVALID_ARGUMENT))
}

extern "system" fn statistic<const AT: usize>(this: This<Shader>) -> u32 {
    this.statistics.0[AT]
}

extern "system" fn interface_slots(_: This<Shader>) -> u32 {
    0
}

extern "system" fn feature_level(this: This<Shader>, out: Out<u32>) -> Status {
    out.set(match this.version & 255 {
        0x40 => 0xa000,
        0x41 => 0xa100,
        _ if this.required & MANY_VIEWS != 0 => 0xb100,
        _ => 0xb000,
    })
}

extern "system" fn thread_group(this: This<Shader>, x: Out<u32>, y: Out<u32>, z: Out<u32>) -> u32 {
    [x, y, z].into_iter().zip(this.threads).for_each(|(out, count)| _ = out.set(count));
    this.threads.into_iter().fold(1, u32::wrapping_mul)
}

extern "system" fn required(this: This<Shader>) -> u64 {
    this.required.into()
}
