//! Puts the parts of a container, and of its PDB, together.

use bind::direct3d::UNPLACED;
use container::{Container, PutWords, root_signature};
use ir::{Profile, Stage};

use crate::signature::Side;
use crate::{DebugOptions, Options, Output, Program, pipeline_state};

/// The parts that are written from the code.
pub struct Modules {
    pub bitcode: Vec<u8>,
    pub reflection: Vec<u8>,
    pub debug_program: Option<Vec<u8>>,
    /// A library's.
    pub runtime_data: Option<Vec<u8>>,
}

pub fn assemble(program: &Program, modules: &Modules, options: &Options, debug: Option<&DebugOptions>) -> Output {
    let Modules { bitcode, reflection, debug_program, runtime_data } = modules;
    let mut parts = Container::default();
    parts.set(container::FEATURES, program.flags.features().to_le_bytes().to_vec());
    let shader = program.shaders.first().filter(|_| runtime_data.is_none());
    if let Some(shader) = shader {
        let signature = |side: Side, is_read| {
            crate::signature::part(&shader.signatures.sides[side as usize], is_read, shader.entry.modes.domain, options)
        };
        parts.set(container::INPUTS, signature(Side::Input, true));
        parts.set(container::OUTPUTS, signature(Side::Output, false));
        if !shader.signatures.sides[Side::Patch as usize].is_empty() {
            parts.set(container::PATCH_CONSTANTS, signature(Side::Patch, shader.entry.stage == Stage::Domain));
        }
        parts.set(container::PIPELINE_STATE, pipeline_state::write(shader, &program.resources, options));
    }
    if let Some(data) = runtime_data {
        parts.set(container::RUNTIME_DATA, data);
    }
    let root_signature = shader.and_then(|shader| shader.root_signature.as_deref());
    if let Some(bytes) = root_signature.filter(|_| !options.strips_root_signature) {
        parts.set(container::ROOT_SIGNATURE, bytes);
    }
    if let Some(part) = debug_program.as_ref().filter(|_| debug.is_some_and(|it| it.embeds)) {
        parts.set(container::DEBUG_PROGRAM, part);
    }
    if !options.strips_reflection {
        parts.set(container::REFLECTION, reflection);
    }
    let hashed = debug_program.as_ref().filter(|_| debug.is_some_and(|it| it.hashes_source));
    let hash = container::shader_hash(hashed.unwrap_or(bitcode));
    let hash_part = [&u32::from(hashed.is_some()).to_le_bytes()[..], &hash].concat();
    let pdb = debug.zip(debug_program.as_ref()).map(|(debug, code)| {
        let name = debug.name.map_or_else(|| format!("{:032x}.pdb", u128::from_be_bytes(hash)), str::to_owned);
        let mut named = [&[0, 0], &(name.len() as u16).to_le_bytes(), name.as_bytes(), &[0]].concat();
        named.pad_to_word();
        parts.set(container::DEBUG_NAME, named.clone());
        let mut own = Container::default();
        own.set(container::DEBUG_NAME, named);
        own.set(container::SHADER_HASH, &hash_part);
        own.set(container::COMPILER_VERSION, compiler_version());
        own.set(container::REFLECTION, reflection);
        own.set(container::DEBUG_PROGRAM, code);
        (name, container::pdb::write(&own.write(), hash))
    });
    if options.validator >= (1, 5) {
        parts.set(container::SHADER_HASH, &hash_part);
    }
    parts.set(container::PROGRAM, program_part(bitcode, options.profile));
    let loose = |tag: container::Tag, part: &[u8]| [&tag, &(part.len() as u32).to_le_bytes(), part].concat();
    let library = runtime_data.as_ref().map_or(vec![], |data| loose(container::RUNTIME_DATA, data));
    let reflection = [loose(container::REFLECTION, reflection), library].concat();
    Output {
        container: parts.write(),
        placements: placements(program),
        root_signature: root_signature.map(root_signature::package),
        reflection,
        pdb,
    }
}

/// For a PDB. A library has none, because DXC's linker refuses one whose version is not its other libraries'.
fn compiler_version() -> Vec<u8> {
    // That of the DXC whose language and shader models these are, and hlslc's as the commit and the custom text.
    let (mut part, strings) = (Vec::new(), [crate::PRODUCER, "\0"].concat().repeat(2));
    part.put_words(&[1 | 9 << 16, 0, 0, strings.len() as u32]);
    part.extend(strings.bytes());
    part.pad_to_word();
    part
}

/// The `DXIL` part: two headers, and the bitcode.
pub fn program_part(bitcode: &[u8], profile: Profile) -> Vec<u8> {
    let (major, minor, len) = (u32::from(profile.model.0), u32::from(profile.model.1), bitcode.len() as u32);
    let mut part = Vec::with_capacity(24 + bitcode.len());
    part.put_words(&[(profile.stage as u32) << 16 | major << 4 | minor, 6 + len / 4]);
    part.put_words(&[u32::from_le_bytes(container::PROGRAM), 1 << 8 | minor, 16, len]);
    part.extend(bitcode);
    part
}

fn placements(program: &Program) -> ir::Placements {
    let mut placements = ir::Placements::default();
    for binding in program.resources.bound() {
        placements.resources[binding.resource] = (binding.first != UNPLACED).then_some((binding.space, binding.first));
    }
    program.shaders.iter().for_each(|shader| shader.signatures.place(&mut placements));
    placements
}
