//! `ID3D11ShaderReflectionType`. Without class linkage, no type has a base or an interface.

use std::ptr;
use std::rc::Rc;

use com::{Narrow, Out, Part, Status, Strings, Table, Text};
use dxbc::parts::definitions;

/// `D3D11_SHADER_TYPE_DESC`
#[repr(C)]
#[derive(Clone, Copy)]
struct Description {
    /// The class, the scalar, and the counts of rows, columns, elements and members.
    shape: [u32; 6],
    offset: u32,
    name: Text,
}

#[derive(Clone)]
pub struct Type {
    description: Description,
    members: Rc<[(String, Text, Part<Type>)]>,
}

#[derive(Default)]
pub struct Types(Vec<Type>);

const TABLE: Table =
    bare_table![describe, member, member_named, member_name, is_equal, none, none, interfaces, interface, is_equal, no];

pub static INVALID: Part<Type> = Part::new(TABLE, None);

impl Types {
    pub fn new(records: &[definitions::Type], strings: &mut Strings) -> Types {
        let mut types = Types::default();
        for it in records {
            let member =
                |it: &definitions::Member| (it.name.clone(), strings.add(&it.name), types.at(it.ty, it.offset));
            let members: Rc<[_]> = it.members.iter().map(member).collect();
            let shape = [it.class, it.scalar, it.rows, it.columns, it.elements, members.len() as u16].map(u32::from);
            let name = if it.name.is_empty() { ptr::null() } else { strings.add(&it.name) };
            types.0.push(Type { description: Description { shape, offset: 0, name }, members });
        }
        types
    }

    pub fn at(&self, index: usize, offset: u32) -> Part<Type> {
        let mut ty = self.0[index].clone();
        ty.description.offset = offset;
        Part::new(TABLE, Some(ty))
    }
}

impl Drop for Types {
    /// Structs go before their members, so that no chain of them is dropped by recursion.
    fn drop(&mut self) {
        self.0.reverse();
    }
}

fn members(this: &Part<Type>) -> &[(String, Text, Part<Type>)] {
    this.get().map_or(&[], |it| &it.members)
}

extern "system" fn describe(this: &Part<Type>, out: Out<Description>) -> Status {
    out.set_or(this.get().map(|it| it.description))
}

extern "system" fn member(this: &Part<Type>, index: u32) -> &Part<Type> {
    members(this).get(index as usize).map_or(&INVALID, |it| &it.2)
}

extern "system" fn member_named(this: &Part<Type>, name: Narrow) -> &Part<Type> {
    name.text().and_then(|name| members(this).iter().find(|it| it.0 == name)).map_or(&INVALID, |it| &it.2)
}

extern "system" fn member_name(this: &Part<Type>, index: u32) -> Text {
    members(this).get(index as usize).map_or(ptr::null(), |it| it.1)
}

extern "system" fn is_equal(this: &Part<Type>, other: Option<&Part<Type>>) -> Status {
    match (this.get(), other.map(Part::get)) {
        (Ok(this), Some(Ok(other))) if Rc::ptr_eq(&this.members, &other.members) => Status::OK,
        (Ok(_), Some(_)) => Status::FALSE,
        _ => Status::FAIL,
    }
}

extern "system" fn none(_: &Part<Type>) -> Option<&Part<Type>> {
    None
}

extern "system" fn interfaces(_: &Part<Type>) -> u32 {
    0
}

extern "system" fn interface(_: &Part<Type>, _: u32) -> &Part<Type> {
    &INVALID
}

extern "system" fn no(_: &Part<Type>, _: Option<&Part<Type>>) -> Status {
    Status::FALSE
}
