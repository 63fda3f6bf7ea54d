//! The input, output and patch constant signatures.

use base::OrderBy;
pub use bind::signature::Side;
use bind::signature::system_name;
use container::{Container, Tag};
use ir::{Stage, SystemValue};

use super::bytes::{self, PartWriter};
use crate::Shader;
use crate::declarations::Inputs;
use crate::opcode::File;
use crate::select::precision;

/// The register of what has none.
pub const NO_REGISTER: u32 = u32::MAX;
/// The first `D3D_NAME` that a part leaves out, because the semantic tells it.
const FIRST_IMPLIED: u32 = 64;

/// One row of an element.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub stream: u32,
    pub name: String,
    pub index: u32,
    /// A `D3D_NAME`.
    pub system: u32,
    /// 1 for uint, 2 for int and 3 for float.
    pub component: u32,
    pub register: u32,
    pub mask: u8,
    /// The components that an input has read, or that an output never has written.
    pub usage: u8,
    pub precision: u32,
}

/// For each side: the tag of plain records, of those with a stream, and of those with a precision too.
const TAGS: [[Tag; 3]; 3] =
    [[*b"ISGN", *b"ISG5", *b"ISG1"], [*b"OSGN", *b"OSG5", *b"OSG1"], [*b"PCSG", *b"PSG5", *b"PSG1"]];

pub fn tags(side: Side) -> [Tag; 3] {
    TAGS[side as usize]
}

pub(crate) fn of(shader: &Shader, side: Side) -> Vec<Parameter> {
    let (stage, domain) = (shader.entry.stage, shader.entry.modes.domain);
    let files: &[File] = match side {
        Side::Input => &[File::Input, File::InputPoint],
        Side::Patch if stage == Stage::Domain => &[File::PatchConstant],
        _ => &[],
    };
    let phases = shader.phases.iter().filter(|_| !files.is_empty());
    let inputs: Vec<Inputs> = phases.map(|code| Inputs::of(code, &shader.signatures)).collect();
    let read = |file, row| inputs.iter().filter_map(|it| it.masks.get(&(file, row))).fold(0, |all, mask| all | mask);
    let mut all = Vec::new();
    for element in &shader.signatures.sides[side as usize] {
        let mask = ((1 << element.columns) - 1) << element.place.map_or(0, |place| place.1);
        for (at, &index) in (0..).zip(&element.indices) {
            let register = element.place.map_or(NO_REGISTER, |place| place.0 + at);
            let usage = match files {
                [] => !mask & 15,
                _ if register == NO_REGISTER => read(File::Primitive, 0),
                _ => files.iter().fold(0, |all, &file| all | read(file, register)) & mask,
            };
            let scalar = element.scalar;
            all.push((
                element.inherits,
                Parameter {
                    stream: element.stream,
                    name: element.name.clone(),
                    index,
                    system: system_name(element.system, domain, at),
                    component: if scalar.is_float() { 3 } else { 1 + u32::from(scalar.is_signed()) },
                    register,
                    mask: mask as u8,
                    usage: usage as u8,
                    precision: precision(element).into(),
                },
            ));
        }
    }
    all.order_by(|(_, it)| (it.stream, it.register, it.mask));
    // FXC lists as one the fields of a struct that share its semantic and a register.
    all.dedup_by(|(inherits, later), (inherited, first)| {
        let is_same = *inherits
            && *inherited
            && (later.stream, later.register, &later.name) == (first.stream, first.register, &first.name);
        if is_same {
            (first.mask, first.usage) = (
                first.mask | later.mask,
                if files.is_empty() { first.usage & later.usage } else { first.usage | later.usage },
            );
        }
        is_same
    });
    all.into_iter().map(|it| it.1).collect()
}

/// Which of a record's eight words each form has.
const FIELDS: [std::ops::Range<usize>; 3] = [1..7, 0..7, 0..8];

pub fn write(parameters: &[Parameter], side: Side, has_streams: bool, has_precision: bool) -> (Tag, Vec<u8>) {
    let (form, mut part) = (if has_precision { 2 } else { usize::from(has_streams) }, PartWriter::default());
    part.add(&[parameters.len() as u32, 8]);
    let table = part.reserve(parameters.len() * FIELDS[form].len());
    for (at, it) in parameters.iter().enumerate() {
        let (system, masks) =
            (if it.system < FIRST_IMPLIED { it.system } else { 0 }, u32::from(it.mask) | u32::from(it.usage) << 8);
        let record =
            [it.stream, part.string(&it.name), it.index, system, it.component, it.register, masks, it.precision];
        part.fill(table, at, &record[FIELDS[form].clone()]);
    }
    (tags(side)[form], part.finish())
}

/// Empty if the container has no such part, and `None` if it is damaged.
pub fn read(container: &Container, side: Side) -> Option<Vec<Parameter>> {
    let mut forms = tags(side).into_iter().zip(FIELDS);
    let Some((part, fields)) = forms.find_map(|(tag, fields)| Some((container.get(tag)?, fields))) else {
        return Some(Vec::new());
    };
    let parameter = |words: Vec<u32>| {
        let mut record = [0; 8];
        record[fields.clone()].copy_from_slice(&words);
        let [stream, name, index, system, component, register, masks, precision] = record;
        let name = bytes::string(part, name)?;
        let implied = SystemValue::named(&name).map(|it| system_name(it, None, 0)).filter(|&it| it >= FIRST_IMPLIED);
        let [mask, usage, ..] = masks.to_le_bytes();
        Some(Parameter {
            stream,
            name,
            index,
            system: implied.unwrap_or(system),
            component,
            register,
            mask,
            usage,
            precision,
        })
    };
    bytes::records(part, bytes::word(part, 4)?, bytes::word(part, 0)?, fields.len())?.map(parameter).collect()
}
