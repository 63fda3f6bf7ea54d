//! `ID3D11ShaderReflectionConstantBuffer` and its variables.

use com::{Narrow, Out, Part, Status, Strings, Table, Text};
use dxbc::parts::definitions;

use super::types::{self, Type, Types};

/// `D3D11_SHADER_BUFFER_DESC`: the name, the kind, how many variables, the size and the flags.
#[repr(C)]
#[derive(Clone, Copy)]
struct BufferDescription(Text, [u32; 4]);

/// `D3D11_SHADER_VARIABLE_DESC`
#[repr(C)]
struct VariableDescription {
    name: Text,
    offset: u32,
    size: u32,
    flags: u32,
    default: *const u32,
    objects: [u32; 4],
}

pub struct Buffer {
    pub name: String,
    description: BufferDescription,
    variables: Vec<Part<Variable>>,
}

pub struct Variable {
    record: definitions::Variable,
    name: Text,
    ty: Part<Type>,
    buffer: *const Part<Buffer>,
}

const BUFFER_TABLE: Table = bare_table![describe_buffer, variable, variable_named];
const VARIABLE_TABLE: Table = bare_table![describe_variable, type_of, buffer_of, interface_slot];

pub static INVALID_BUFFER: Part<Buffer> = Part::new(BUFFER_TABLE, None);
pub static INVALID_VARIABLE: Part<Variable> = Part::new(VARIABLE_TABLE, None);

pub fn read(record: &definitions::Buffer, types: &Types, strings: &mut Strings) -> Box<Part<Buffer>> {
    let mut buffer = Box::new(Part::new(BUFFER_TABLE, None));
    let words = [record.kind, record.variables.len() as u32, record.size, record.flags];
    let (description, owner) = (BufferDescription(strings.add(&record.name), words), &raw const *buffer);
    let variable = |it: &definitions::Variable| {
        let value = Variable { record: it.clone(), name: strings.add(&it.name), ty: types.at(it.ty, 0), buffer: owner };
        Part::new(VARIABLE_TABLE, Some(value))
    };
    let variables = record.variables.iter().map(variable).collect();
    buffer.value = Some(Buffer { name: record.name.clone(), description, variables });
    buffer
}

fn variables(this: &Part<Buffer>) -> &[Part<Variable>] {
    this.get().map_or(&[], |it| &it.variables)
}

pub fn find_variable<'a>(buffer: &'a Part<Buffer>, name: &Narrow) -> Option<&'a Part<Variable>> {
    let name = name.text()?;
    variables(buffer).iter().find(|it| it.get().is_ok_and(|it| it.record.name == name))
}

extern "system" fn describe_buffer(this: &Part<Buffer>, out: Out<BufferDescription>) -> Status {
    out.set_or(this.get().map(|it| it.description))
}

extern "system" fn variable(this: &Part<Buffer>, index: u32) -> &Part<Variable> {
    variables(this).get(index as usize).unwrap_or(&INVALID_VARIABLE)
}

extern "system" fn variable_named(this: &Part<Buffer>, name: Narrow) -> &Part<Variable> {
    find_variable(this, &name).unwrap_or(&INVALID_VARIABLE)
}

extern "system" fn describe_variable(this: &Part<Variable>, out: Out<VariableDescription>) -> Status {
    out.set_or(this.get().map(|Variable { record, name, .. }| VariableDescription {
        name: *name,
        offset: record.offset,
        size: record.size,
        flags: record.flags,
        default: record.default.as_ref().map_or(std::ptr::null(), Vec::as_ptr),
        objects: record.objects,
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
