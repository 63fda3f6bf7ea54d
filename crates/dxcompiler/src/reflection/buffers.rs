//! `ID3D12ShaderReflectionConstantBuffer` and its variables. Structured and texture buffers count among them.

use std::ffi::{CString, c_void};
use std::ptr;

use dxil::declarations::Metadata;
use dxil::field_tag as tag;

use super::types::{self, Type, Types, aligned, name_of};
use super::{Part, Text};
use crate::com::{Out, Status, Table};
use crate::text::Narrow;

/// `D3D_CBUFFER_TYPE`
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Constant = 0,
    Texture = 1,
    Structured = 3,
}

const USED: u32 = 2;

/// `D3D12_SHADER_BUFFER_DESC`
#[repr(C)]
struct BufferDescription {
    name: Text,
    kind: u32,
    variables: u32,
    bytes: u32,
    flags: u32,
}

/// `D3D12_SHADER_VARIABLE_DESC`
#[repr(C)]
struct VariableDescription {
    name: Text,
    offset: u32,
    bytes: u32,
    flags: u32,
    default: *const c_void,
    /// The first and the count, of textures and then of samplers.
    slots: [u32; 4],
}

pub struct Buffer {
    pub name: CString,
    pub kind: Kind,
    bytes: u32,
    variables: Vec<Part<Variable>>,
}

pub struct Variable {
    name: CString,
    offset: u32,
    bytes: u32,
    is_used: bool,
    ty: Part<Type>,
    kind: Kind,
    buffer: *const Part<Buffer>,
}

const BUFFER_TABLE: Table = bare_table![describe_buffer, variable, variable_named];
const VARIABLE_TABLE: Table = bare_table![describe_variable, type_of, buffer_of, interface_slot];

pub static INVALID_BUFFER: Part<Buffer> = Part::new(BUFFER_TABLE, None);
pub static INVALID_VARIABLE: Part<Variable> = Part::new(VARIABLE_TABLE, None);

/// From a resource's metadata. It is boxed because its variables point back to it.
pub fn read(types: &mut Types, resource: Metadata, kind: Kind) -> Option<Box<Part<Buffer>>> {
    let mut buffer = Box::new(Part::new(BUFFER_TABLE, None));
    let (whole, lengths) = types.module.innermost(resource.at(1).ty()?);
    let (mut fields, is_structured) = (types.fields(whole), kind == Kind::Structured);
    fields.truncate(if is_structured { 1 } else { usize::MAX });
    let mut variables = Vec::new();
    for &(field, notes) in &fields {
        let mut ty = types.read(field, notes, 0, !is_structured, 0)?;
        if kind == Kind::Constant && !lengths.is_empty() {
            ty.description.elements = 1;
        }
        variables.push(Variable {
            name: if is_structured { c"$Element".into() } else { name_of(notes) },
            offset: if is_structured { 0 } else { notes.tagged(tag::OFFSET).number() },
            bytes: if is_structured { types.size(whole) } else { ty.bytes },
            is_used: fields.len() == 1 || notes.tagged(tag::USED).number() != 0,
            ty: ty.into(),
            kind,
            buffer: &raw const *buffer,
        });
    }
    let bytes = match kind {
        Kind::Constant => aligned(resource.at(6).number(), 16),
        Kind::Texture => aligned(variables.iter().map(|it| it.offset.saturating_add(it.bytes)).max().unwrap_or(0), 16),
        Kind::Structured => types.size(whole),
    };
    let name =
        CString::new(resource.at(2).text().to_owned() + &"[0]".repeat(if is_structured { lengths.len() } else { 0 }));
    let variables = variables.into_iter().map(|it| Part::new(VARIABLE_TABLE, Some(it))).collect();
    buffer.value = Some(Buffer { name: name.ok()?, kind, bytes, variables });
    Some(buffer)
}

fn variables(this: &Part<Buffer>) -> &[Part<Variable>] {
    this.get().map_or(&[], |it| &it.variables)
}

pub fn find_variable<'a>(buffer: &'a Part<Buffer>, name: &Narrow) -> Option<&'a Part<Variable>> {
    variables(buffer).iter().find(|it| it.get().is_ok_and(|it| Some(&*it.name) == name.get()))
}

extern "system" fn describe_buffer(this: &Part<Buffer>, out: Out<BufferDescription>) -> Status {
    out.set_or(this.get().map(|it| BufferDescription {
        name: it.name.as_ptr(),
        kind: it.kind as u32,
        variables: it.variables.len() as u32,
        bytes: it.bytes,
        flags: 0,
    }))
}

extern "system" fn variable(this: &Part<Buffer>, index: u32) -> &Part<Variable> {
    variables(this).get(index as usize).unwrap_or(&INVALID_VARIABLE)
}

extern "system" fn variable_named(this: &Part<Buffer>, name: Narrow) -> &Part<Variable> {
    find_variable(this, &name).unwrap_or(&INVALID_VARIABLE)
}

extern "system" fn describe_variable(this: &Part<Variable>, out: Out<VariableDescription>) -> Status {
    out.set_or(this.get().map(|it| VariableDescription {
        name: it.name.as_ptr(),
        offset: it.offset,
        bytes: it.bytes,
        flags: USED * u32::from(it.is_used),
        default: ptr::null(),
        slots: if it.kind == Kind::Constant { [0; 4] } else { [u32::MAX, 0, u32::MAX, 0] },
    }))
}

extern "system" fn type_of(this: &Part<Variable>) -> &Part<Type> {
    this.get().map_or(&types::INVALID, |it| &it.ty)
}

extern "system" fn buffer_of(this: &Part<Variable>) -> *const Part<Buffer> {
    this.get().map_or(&raw const INVALID_BUFFER, |it| it.buffer)
}

extern "system" fn interface_slot(_: &Part<Variable>, _: u32) -> u32 {
    u32::MAX
}
