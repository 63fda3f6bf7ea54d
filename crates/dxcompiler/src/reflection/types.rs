//! `ID3D12ShaderReflectionType`, from LLVM's types and the annotations that say what they were in HLSL.

use std::ffi::{CString, c_void};

use base::HashMap;
use dxil::declarations::{Declarations, Metadata, Type as Llvm};
use dxil::field_tag as tag;

use super::{Part, Strings, Text};
use crate::com::{Out, Status, Table};
use crate::text::Narrow;

/// `D3D_SHADER_VARIABLE_CLASS`
mod class {
    pub const VECTOR: u32 = 1;
    pub const ROWS: u32 = 2;
    pub const COLUMNS: u32 = 3;
    pub const STRUCT: u32 = 5;
    pub const BIT_FIELD: u32 = 8;
}

/// Types share their parts, so a small module can describe more members than would fit in memory.
const MOST_MEMBERS: u32 = 1 << 18;
const MOST_DEPTH: u32 = 64;

/// `D3D12_SHADER_TYPE_DESC`
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Description {
    class: u32,
    base: u32,
    rows: u32,
    columns: u32,
    pub elements: u32,
    members: u32,
    offset: u32,
    name: Text,
}

pub struct Type {
    pub description: Description,
    members: Vec<(CString, Part<Type>)>,
    /// In a constant buffer.
    pub bytes: u32,
}

/// A size and an alignment, when packed as in a structured buffer.
type Extent = (u32, u32);

pub struct Types<'a> {
    pub module: &'a Declarations,
    pub strings: Strings,
    annotations: HashMap<usize, Metadata<'a>>,
    extents: Vec<Extent>,
    made: u32,
}

impl<'a> Types<'a> {
    pub fn new(module: &'a Declarations) -> Self {
        Self {
            module,
            strings: Strings::default(),
            annotations: module.annotations(),
            extents: module.extents(),
            made: 0,
        }
    }

    pub fn size(&self, ty: usize) -> u32 {
        self.extents[ty].0
    }

    /// Where each field ends.
    fn offsets(&self, fields: &[usize]) -> impl Iterator<Item = u32> {
        fields.iter().scan(0, |end, &field| {
            *end = aligned(*end, self.extents[field].1).saturating_add(self.size(field));
            Some(*end)
        })
    }

    /// Each field of a struct, with its annotation.
    pub fn fields(&self, ty: usize) -> Vec<(usize, Metadata<'a>)> {
        match (&self.module.types[ty], self.annotations.get(&ty)) {
            (Llvm::Struct(_, fields), Some(all)) => fields.iter().copied().zip(all.items().skip(1)).collect(),
            _ => Vec::new(),
        }
    }

    /// `by_rows` says that it lies in a constant buffer.
    pub fn read(&mut self, ty: usize, notes: Metadata, offset: u32, by_rows: bool, depth: u32) -> Option<Type> {
        self.made += 1;
        if self.made > MOST_MEMBERS || depth > MOST_DEPTH {
            return None;
        }
        let (leaf, lengths) = self.module.innermost(ty);
        let (base, scalar, scalar_bytes) =
            component(notes.tagged(tag::COMPONENT).number(), self.module.is_native_16_bit);
        let (matrix, declared) = (notes.tagged(tag::MATRIX), notes.tagged(tag::VECTOR).number());
        let stored = if let Llvm::Vector(_, len) = self.module.types[leaf] { len } else { 0 };
        let (class, rows, columns, name) = match self.module.types[leaf] {
            _ if matrix.exists() => {
                let [rows, columns, orientation] = [0, 1, 2].map(|at| matrix.at(at).number());
                (
                    if orientation == 1 { class::ROWS } else { class::COLUMNS },
                    rows,
                    columns,
                    format!("{scalar}{rows}x{columns}"),
                )
            }
            _ if let len @ 1.. = declared.max(stored) => (class::VECTOR, 1, len, format!("{scalar}{len}")),
            Llvm::Struct(ref name, _) => (class::STRUCT, 1, 0, plain_name(name).to_owned()),
            _ => (0, 1, 1, if scalar == "uint" { "dword" } else { scalar }.to_owned()),
        };
        // The last arrays may be the rows or components of a number.
        let own = match self.module.types[leaf] {
            Llvm::Struct(..) => 0,
            _ if matrix.exists() && stored == rows.saturating_mul(columns) && lengths.last() != Some(&1) => 0,
            _ => usize::from(matrix.exists()) + usize::from(stored == 0 && (matrix.exists() || declared > 0)),
        };
        let elements =
            lengths[..lengths.len().saturating_sub(own)].iter().copied().reduce(u32::saturating_mul).unwrap_or(0);
        let name = self.strings.add(&name);
        let description = Description { class, base, rows, columns, elements, members: 0, offset, name };
        let (lines, width) = if class == class::COLUMNS { (columns, rows) } else { (rows, columns) };
        let last = width.saturating_mul(scalar_bytes);
        let bytes = aligned(last, 16)
            .saturating_mul(lines.saturating_mul(elements.max(1)).saturating_sub(1))
            .saturating_add(last);
        let mut it = Type { description, members: Vec::new(), bytes };
        if class == class::STRUCT {
            self.read_members(&mut it, leaf, by_rows, depth)?;
        }
        self.read_bit_fields(&mut it, notes);
        it.description.members = it.members.len() as u32;
        Some(it)
    }

    fn read_members(&mut self, it: &mut Type, ty: usize, by_rows: bool, depth: u32) -> Option<()> {
        let fields = self.fields(ty);
        let ends: Vec<u32> = self.offsets(&fields.iter().map(|field| field.0).collect::<Vec<_>>()).collect();
        for ((field, notes), end) in fields.into_iter().zip(ends) {
            let offset = if by_rows { notes.tagged(tag::OFFSET).number() } else { end - self.size(field).min(end) };
            let member = self.read(field, notes, offset, by_rows, depth + 1)?;
            let Description { rows, columns, elements, .. } = member.description;
            let scalars = columns.saturating_mul(rows).saturating_mul(elements.max(1));
            it.description.columns = it.description.columns.saturating_add(scalars);
            it.bytes = offset.saturating_add(member.bytes);
            it.members.push((name_of(notes), member.into()));
        }
        it.bytes =
            aligned(it.bytes, 16).saturating_mul(it.description.elements.saturating_sub(1)).saturating_add(it.bytes);
        Some(())
    }

    fn read_bit_fields(&mut self, it: &mut Type, notes: Metadata) {
        let mut offset = 0u32;
        for field in notes.tagged(tag::BIT_FIELDS).items() {
            let columns = field.tagged(tag::BIT_WIDTH).number();
            let description = Description { class: class::BIT_FIELD, columns, offset, ..it.description };
            it.members.push((name_of(field), Type { description, members: Vec::new(), bytes: 0 }.into()));
            offset = offset.saturating_add(columns);
        }
    }
}

pub fn aligned(size: u32, alignment: u32) -> u32 {
    size.checked_next_multiple_of(alignment).unwrap_or(size)
}

pub fn name_of(notes: Metadata) -> CString {
    CString::new(notes.tagged(tag::NAME).text()).unwrap_or_default()
}

fn plain_name(name: &str) -> &str {
    ["dx.alignment.legacy.", "hostlayout.", "struct.", "class."]
        .iter()
        .fold(name, |name, prefix| name.trim_start_matches(prefix))
}

/// The `D3D_SHADER_VARIABLE_TYPE`, name and size of one of DXIL's component types.
fn component(ty: u32, is_native: bool) -> (u32, &'static str, u32) {
    match (ty, is_native) {
        (1, _) => (1, "bool", 4),
        (2, false) => (56, "min16int", 4),
        (2, true) => (58, "int16_t", 2),
        (3, false) => (57, "min16uint", 4),
        (3, true) => (59, "uint16_t", 2),
        (4, _) => (2, "int", 4),
        (5, _) => (19, "uint", 4),
        (6, _) => (61, "int64_t", 8),
        (7, _) => (62, "uint64_t", 8),
        (8 | 11 | 12, false) => (54, "min16float", 4),
        (8 | 11 | 12, true) => (60, "float16_t", 2),
        (9 | 13 | 14, _) => (3, "float", 4),
        (10 | 15 | 16, _) => (39, "double", 8),
        _ => (0, "", 4),
    }
}

/// HLSL has no interfaces any more, and DXC does not compare types.
const TABLE: Table = bare_table![describe, member, member_named, member_name, no, none, none, zero, none_at, no, no];

pub static INVALID: Part<Type> = Part::new(TABLE, None);

impl From<Type> for Part<Type> {
    fn from(ty: Type) -> Self {
        Part::new(TABLE, Some(ty))
    }
}

fn members(this: &Part<Type>) -> &[(CString, Part<Type>)] {
    this.get().map_or(&[], |it| &it.members)
}

extern "system" fn describe(this: &Part<Type>, out: Out<Description>) -> Status {
    out.set_or(this.get().map(|it| it.description))
}

extern "system" fn member(this: &Part<Type>, index: u32) -> &Part<Type> {
    members(this).get(index as usize).map_or(&INVALID, |member| &member.1)
}

extern "system" fn member_named(this: &Part<Type>, name: Narrow) -> Option<&Part<Type>> {
    members(this).iter().find(|member| Some(&*member.0) == name.get()).map(|member| &member.1)
}

extern "system" fn member_name(this: &Part<Type>, index: u32) -> Text {
    members(this).get(index as usize).map_or(std::ptr::null(), |member| member.0.as_ptr())
}

extern "system" fn no(_: &Part<Type>, _: *const c_void) -> Status {
    Status::FALSE
}

extern "system" fn none(_: &Part<Type>) -> Option<&Part<Type>> {
    None
}

extern "system" fn none_at(_: &Part<Type>, _: u32) -> Option<&Part<Type>> {
    None
}

pub extern "system" fn zero(_: *const c_void) -> u32 {
    0
}
