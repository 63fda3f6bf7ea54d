//! The comments that show each buffer's members and each resource's registers, in DXC's form.

use std::fmt::Write;

use base::HashMap;
use rootsig::Class;

use crate::metadata::tags::{field as tag, view};
use bitcode::declarations::{Declarations, Metadata, Type};

/// By DXIL's numbers.
const KINDS: [&str; 19] = [
    "invalid",
    "1d",
    "2d",
    "2dMS",
    "3d",
    "cube",
    "1darray",
    "2darray",
    "2darrayMS",
    "cubearray",
    "buf",
    "",
    "",
    "",
    "",
    "tbuffer",
    "ras",
    "fbtex2d",
    "fbtex2darray",
];
const RAW_BUFFER: u32 = 11;
const STRUCTURED_BUFFER: u32 = 12;
const TEXTURE_BUFFER: u32 = 15;

/// For each component type: as a format, and in HLSL with 16-bit types and without.
#[rustfmt::skip]
const COMPONENTS: [[&str; 3]; 15] = [
    ["invalid", "unknown", "unknown"], ["i1", "bool", "bool"], ["i16", "int16_t", "min16int"],
    ["u16", "uint16_t", "min16uint"], ["i32", "int", "int"], ["u32", "uint", "uint"], ["i64", "int64_t", "int64_t"],
    ["u64", "uint64_t", "uint64_t"], ["f16", "half", "min16float"], ["f32", "float", "float"],
    ["f64", "double", "double"], ["snorm_f16", "snorm half", "snorm min16float"],
    ["unorm_f16", "unorm half", "unorm min16float"], ["snorm_f32", "snorm float", "snorm float"],
    ["unorm_f32", "unorm float", "unorm float"],
];

/// Types share their parts, so a small module can describe more members than would fit in memory.
const MOST_MEMBERS: u32 = 1 << 16;
const MOST_DEPTH: usize = 64;

pub fn describe(module: &Declarations, out: &mut String) {
    let lists = module.first("dx.resources");
    let classes = [Class::Cbv, Class::Sampler, Class::Srv, Class::Uav];
    let all = || classes.into_iter().flat_map(|class| lists.at(class as usize).items().map(move |it| (class, it)));
    let mut members = Members { module, annotations: module.annotations(), extents: module.extents(), out, count: 0 };
    *members.out += "; Buffer Definitions:\n;\n";
    all().for_each(|(class, record)| members.buffer(class, record));
    *out += ";\n; Resource Bindings:\n;\n";
    *out += "; Name                                 Type  Format         Dim      ID      HLSL Bind  Count\n";
    *out += "; ------------------------------ ---------- ------- ----------- ------- -------------- ------\n";
    all().for_each(|(class, record)| binding(class, record, out));
    *out += ";\n";
}

/// A line break in a name would end the comment.
fn shown(name: Metadata) -> String {
    name.text().escape_debug().to_string()
}

fn tags(class: Class, record: Metadata) -> Metadata {
    record.at(if class == Class::Uav { 10 } else { 8 })
}

fn component(number: u32) -> &'static [&'static str; 3] {
    COMPONENTS.get(number as usize).unwrap_or(&COMPONENTS[0])
}

fn binding(class: Class, record: Metadata, out: &mut String) {
    let [id, space, first, count, kind] = [0, 3, 4, 5, 6].map(|at| record.at(at).number());
    let (ty, prefix) = [("texture", "T"), ("UAV", "U"), ("cbuffer", "CB"), ("sampler", "S")][class as usize];
    let access = match class {
        Class::Uav if record.at(8).number() != 0 => "r/w+cnt",
        Class::Uav => "r/w",
        _ => "r/o",
    };
    let (format, dim) = match (class, kind) {
        (Class::Cbv | Class::Sampler, _) => ("NA", "NA"),
        (_, RAW_BUFFER) => ("byte", access),
        (_, STRUCTURED_BUFFER) => ("struct", access),
        _ => (
            component(tags(class, record).tagged(view::COMPONENT).number())[0],
            *KINDS.get(kind as usize).unwrap_or(&KINDS[0]),
        ),
    };
    let space = if space == 0 { String::new() } else { format!(",space{space}") };
    let (id, place) = (format!("{prefix}{id}"), format!("{}{first}{space}", prefix.to_lowercase()));
    let count = if count == u32::MAX { "unbounded".into() } else { count.to_string() };
    _ = writeln!(out, "; {:<30} {ty:>10} {format:>7} {dim:>11} {id:>7} {place:>14} {count:>5}", shown(record.at(2)));
}

struct Members<'a> {
    module: &'a Declarations,
    annotations: HashMap<usize, Metadata<'a>>,
    extents: Vec<(u32, u32)>,
    out: &'a mut String,
    count: u32,
}

/// Where a member lies, and how deep among structs.
#[derive(Clone, Copy)]
struct Place {
    offset: u32,
    depth: usize,
    /// Annotations give the offsets in a constant buffer, even for a structured one.
    is_packed: bool,
}

impl<'a> Members<'a> {
    fn buffer(&mut self, class: Class, record: Metadata<'a>) {
        let (name, kind) = (shown(record.at(2)), record.at(6).number());
        let Some((ty, _)) = record.at(1).ty().map(|ty| self.module.innermost(ty)) else { return };
        let notes = self.annotations.get(&ty).copied();
        let (title, bytes, is_packed) = match (class, kind) {
            (Class::Cbv, bytes) => ("cbuffer", bytes, false),
            (Class::Srv, TEXTURE_BUFFER) => ("tbuffer", notes.map_or(0, |it| it.at(0).number()), false),
            (Class::Srv | Class::Uav, STRUCTURED_BUFFER) => {
                ("Resource bind info for", tags(class, record).tagged(view::STRIDE).number(), true)
            }
            _ => return,
        };
        _ = writeln!(self.out, "; {title} {name}\n; {{\n;");
        let place = Place { offset: 0, depth: 0, is_packed };
        match (notes, &self.module.types[ty]) {
            (Some(notes), Type::Struct(_, fields)) if is_packed && !fields.is_empty() => {
                self.member(fields[0], notes.at(1), "$Element", place)
            }
            (Some(_), _) => self.member(ty, record.at(usize::MAX), &name, place),
            (None, _) => _ = write!(self.out, ";   [{bytes} x i8] (type annotation not present)"),
        }
        _ = notes.map(|_| write!(self.out, " Size: {bytes:>5}"));
        *self.out += "\n;\n; }\n;\n";
    }

    /// It leaves its last line open.
    fn member(&mut self, ty: usize, notes: Metadata, name: &str, place: Place) {
        let ((leaf, mut lengths), matrix) = (self.module.innermost(ty), notes.tagged(tag::MATRIX));
        let scalar = component(notes.tagged(tag::COMPONENT).number())[2 - usize::from(self.module.is_native_16_bit)];
        let indent = " ".repeat(3 + 4 * place.depth);
        let spelled = match &self.module.types[leaf] {
            stored if matrix.exists() => {
                let [rows, columns, order] = [0, 1, 2].map(|at| matrix.at(at).number());
                // The last array holds its vectors, unless there is only the one.
                let is_whole =
                    matches!(stored, Type::Struct(..)) || rows == 1 && columns == 1 && lengths.last() != Some(&1);
                lengths.truncate(lengths.len().saturating_sub((!is_whole).into()));
                format!("{}_major {scalar}{rows}x{columns}", if order == 1 { "row" } else { "column" })
            }
            Type::Struct(own, fields) => {
                _ = writeln!(self.out, ";{indent}struct {}\n;{indent}{{\n;", own.escape_debug());
                self.fields(leaf, fields, place);
                *self.out += ";\n";
                "}".into()
            }
            Type::Vector(_, len) => format!("{scalar}{len}"),
            _ => scalar.into(),
        };
        let lengths: String = lengths.iter().map(|len| format!("[{len}]")).collect();
        _ = write!(self.out, "{:<54}; Offset: {:>4}", format!(";{indent}{spelled} {name}{lengths};"), place.offset);
    }

    fn fields(&mut self, ty: usize, fields: &[usize], place: Place) {
        let Some(&all) = self.annotations.get(&ty).filter(|_| place.depth < MOST_DEPTH) else { return };
        let mut end = 0u32;
        for (&field, notes) in fields.iter().zip(all.items().skip(1)) {
            self.count += 1;
            if self.count > MOST_MEMBERS {
                return;
            }
            let (size, alignment) = self.extents[field];
            let packed = end.checked_next_multiple_of(alignment).unwrap_or(end);
            end = packed.saturating_add(size);
            let offset = if place.is_packed { packed } else { notes.tagged(tag::OFFSET).number() };
            let place = Place { offset: place.offset.saturating_add(offset), depth: place.depth + 1, ..place };
            let bit_field =
                |it: Metadata| format!("{} : {}", shown(it.tagged(tag::NAME)), it.tagged(tag::BIT_WIDTH).number());
            let bit_fields = Vec::from_iter(notes.tagged(tag::BIT_FIELDS).items().map(bit_field)).join(", ");
            self.member(field, notes, &(shown(notes.tagged(tag::NAME)) + &bit_fields), place);
            self.out.push('\n');
        }
    }
}
