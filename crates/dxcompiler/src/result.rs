//! `IDxcResult`, and the older `IDxcOperationResult` that it starts with.

use crate::blob::{self, Blob, WIDE_BLOB};
use crate::com::{Class, Com, Guid, Out, Status, Table, This, guid};

/// `DXC_OUT_KIND`
pub mod kind {
    pub const OBJECT: u32 = 1;
    pub const ERRORS: u32 = 2;
    pub const PDB: u32 = 3;
    pub const SHADER_HASH: u32 = 4;
    pub const DISASSEMBLY: u32 = 5;
    pub const HLSL: u32 = 6;
    pub const TEXT: u32 = 7;
    pub const REFLECTION: u32 = 8;
    pub const ROOT_SIGNATURE: u32 = 9;
    pub const REMARKS: u32 = 11;
}

pub struct Outcome {
    status: Status,
    primary: u32,
    /// Each with its kind and the name of its file.
    outputs: Vec<(u32, Com, Option<String>)>,
}

impl Outcome {
    pub fn new(status: Status, primary: u32, messages: &str) -> Self {
        Self { status, primary, outputs: vec![(kind::ERRORS, Blob::utf8(messages), None)] }
    }

    pub fn add(&mut self, kind: u32, blob: Com, name: Option<String>) {
        self.outputs.insert(self.outputs.partition_point(|it| it.0 < kind), (kind, blob, name));
    }

    pub fn with(mut self, blob: Com) -> Self {
        self.add(self.primary, blob, None);
        self
    }

    pub fn find(&self, kind: u32) -> Option<&(u32, Com, Option<String>)> {
        self.outputs.iter().find(|output| output.0 == kind)
    }
}

impl Class for Outcome {
    const FACES: &[(&[Guid], Table)] = &[(
        &[guid(0xcedb484a_d4e9_445a_b991_ca21ca157dc2), guid(0x58346cda_dde7_4497_9461_6f87af5e0659)],
        table![status, result, errors, has_output, output, output_count, output_kind, primary_kind],
    )];
}

extern "system" fn status(this: This<Outcome>, out: Out<Status>) -> Status {
    out.set(this.status)
}

/// After a failure it is empty.
extern "system" fn result(this: This<Outcome>, out: Out<Option<Com>>) -> Status {
    out.set(Some(this.find(this.primary).map_or_else(|| Blob::of(Vec::new(), 0), |output| output.1.clone())))
}

extern "system" fn errors(this: This<Outcome>, out: Out<Option<Com>>) -> Status {
    out.set(this.find(kind::ERRORS).map(|output| output.1.clone()))
}

extern "system" fn has_output(this: This<Outcome>, kind: u32) -> u32 {
    this.find(kind).is_some().into()
}

extern "system" fn output(
    this: This<Outcome>,
    kind: u32,
    interface: &Guid,
    out: Out<Option<Com>>,
    name: Out<Option<Com>>,
) -> Status {
    let output = this.find(kind);
    name.set(output.and_then(|output| output.2.as_deref()).map(Blob::wide));
    out.give(output.ok_or(Status::INVALID_ARGUMENT).and_then(|(_, blob, _)| match *interface {
        WIDE_BLOB if blob::code_page_of(blob) != 0 => Ok(Blob::wide(&String::from_utf8_lossy(&blob::text_of(blob)))),
        _ => blob.query(interface),
    }))
}

extern "system" fn output_count(this: This<Outcome>) -> u32 {
    this.outputs.len() as u32
}

extern "system" fn output_kind(this: This<Outcome>, index: u32) -> u32 {
    this.outputs.get(index as usize).map_or(0, |output| output.0)
}

extern "system" fn primary_kind(this: This<Outcome>) -> u32 {
    this.primary
}
