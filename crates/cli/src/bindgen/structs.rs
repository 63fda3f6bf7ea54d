//! Structs with the bytes of buffers, each once however many shaders have it.

use std::collections::{HashMap, HashSet};

use hlslc::reflection::{BitField, Member, Reflection, ResourceKind, Struct, Type};

use super::print::{self, Definition};
use super::{Language, Scope};
use crate::{Result, failure};

/// As HLSL, Rust and C spell them, with their bytes.
const SCALARS: &[(&str, &str, &str, u32)] = &[
    ("uint", "u32", "uint32_t", 4),
    ("bool", "u32", "uint32_t", 4),
    ("min16uint", "u32", "uint32_t", 4),
    ("int", "i32", "int32_t", 4),
    ("min16int", "i32", "int32_t", 4),
    ("float", "f32", "float", 4),
    ("min16float", "f32", "float", 4),
    ("half", "u16", "uint16_t", 2),
    ("uint16_t", "u16", "uint16_t", 2),
    ("int16_t", "i16", "int16_t", 2),
    ("double", "f64", "double", 8),
    ("uint64_t", "u64", "uint64_t", 8),
    ("int64_t", "i64", "int64_t", 8),
];

/// A target, and the name of a shader's permutation.
type User = (&'static str, String);

pub struct Structs {
    language: Language,
    /// Each comes after those that it holds.
    definitions: Vec<(Definition, Vec<User>)>,
    positions: HashMap<Definition, usize>,
    /// The positions of those whose size matters: all but whole constant buffers.
    exact: HashSet<usize>,
}

impl Structs {
    pub fn new(language: Language) -> Structs {
        Structs { language, definitions: Vec::new(), positions: HashMap::new(), exact: HashSet::new() }
    }

    pub fn add(&mut self, reflection: &Reflection, user: Option<User>) -> Result<()> {
        let (structs, language) = (&reflection.structs, self.language);
        let mut writer = Writer { structs, language, all: self, user, written: HashMap::new() };
        for resource in &reflection.resources {
            let Some(Type { struct_index: Some(index), size, .. }) = resource.contents else { continue };
            let element = writer.declare(index, resource.stride.unwrap_or(size), structs.len())?;
            writer.all.exact.extend(element.definition.filter(|_| resource.kind != ResourceKind::ConstantBuffer));
        }
        Ok(())
    }

    /// Targets pad the end of a constant buffer differently, and the longest struct serves them all. Returns the
    /// positions of the others, which lose their names.
    fn merge_padded(&mut self) -> HashSet<usize> {
        fn members(it: &Definition) -> impl Iterator<Item = &Field> {
            it.fields.iter().filter(|it| !it.is_padding)
        }
        let mut merged = HashSet::new();
        for at in (0..self.definitions.len()).filter(|at| !self.exact.contains(at)) {
            let own = &self.definitions[at].0;
            let all = self.definitions.iter().map(|it| &it.0).enumerate();
            let longer =
                all.filter(|(_, it)| it.name == own.name && it.size > own.size && members(it).eq(members(own)));
            let Some((longest, _)) = longer.max_by_key(|it| it.1.size) else { continue };
            self.definitions[at].0.name.clear();
            let users = std::mem::take(&mut self.definitions[at].1);
            self.definitions[longest].1.extend(users);
            merged.insert(at);
        }
        merged
    }

    pub fn finish(mut self, scope: &mut Scope) -> String {
        let merged = self.merge_padded();
        let kept: Vec<_> = (0..self.definitions.len()).filter(|at| !merged.contains(at)).collect();
        let names: HashMap<_, _> = kept.iter().map(|&at| (at, scope.take(&self.name_of(at)))).collect();
        let mut text = print::preamble(self.language).to_owned();
        for at in kept {
            let (definition, name) = (&mut self.definitions[at].0, &names[&at]);
            definition.name.clone_from(name);
            for Field { element, .. } in &mut definition.fields {
                element.definition.inspect(|at| element.name.clone_from(&names[at]));
            }
            text += &if self.language == Language::Rust { definition.rust() } else { definition.c() };
        }
        text
    }

    /// Where a project has several layouts under one name, none keeps it, so that no code gets the wrong one by chance.
    fn name_of(&self, at: usize) -> String {
        let (own, users) = &self.definitions[at];
        let rivals: Vec<_> = self.definitions.iter().filter(|it| it.0.name == own.name && it.0 != *own).collect();
        let Some((target, shader)) = users.first().filter(|_| !rivals.is_empty()) else { return own.name.clone() };
        let others = || rivals.iter().flat_map(|it| &it.1);
        let mut targets: Vec<_> = users.iter().map(|it| it.0).collect();
        targets.sort_unstable();
        targets.dedup();
        match (others().any(|it| targets.contains(&it.0)), others().any(|it| *it == users[0])) {
            (false, _) => format!("{}_{}", own.name, targets.join("_")),
            // The name of one target would mislead where others have the layout too.
            (true, false) if targets.len() > 1 && others().all(|it| it.1 != *shader) => {
                format!("{}_{shader}", own.name)
            }
            (true, false) => format!("{}_{shader}_{}", own.name, targets.join("_")),
            (true, true) => format!("{}_{shader}_{target}_{}", own.name, own.size),
        }
    }
}

/// The language's name for one of HLSL's scalars.
pub fn scalar_name(hlsl: &str, language: Language) -> Option<&'static str> {
    SCALARS.iter().find(|it| it.0 == hlsl).map(|it| if language == Language::Rust { it.1 } else { it.2 })
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Field {
    pub name: String,
    pub offset: u32,
    pub element: Element,
    pub lengths: Vec<u32>,
    /// In order, and within the element.
    pub bit_fields: Vec<BitField>,
    pub is_padding: bool,
}

impl Field {
    fn new(name: String, offset: u32, element: Element, lengths: Vec<u32>) -> Field {
        Field { name, offset, element, lengths, bit_fields: Vec::new(), is_padding: false }
    }

    fn size(&self) -> u32 {
        self.lengths.iter().fold(self.element.size, |all, &it| all.saturating_mul(it))
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Element {
    /// A struct gets its name last.
    pub name: String,
    pub size: u32,
    pub alignment: u32,
    /// Its position, if it is a struct.
    pub definition: Option<usize>,
}

struct Writer<'a> {
    structs: &'a [Struct],
    language: Language,
    all: &'a mut Structs,
    user: Option<User>,
    /// By index and size: an array's element may be padded.
    written: HashMap<(usize, u32), Element>,
}

impl Writer<'_> {
    /// Writes a struct after those that it holds, which all come before `holder`.
    fn declare(&mut self, index: usize, size: u32, holder: usize) -> Result<Element> {
        if let Some(known) = self.written.get(&(index, size)) {
            return Ok(known.clone());
        }
        let definition =
            self.structs[..holder].get(index).ok_or_else(|| failure("the reflection names a struct out of order"))?;
        let mut members: Vec<_> = definition.members.iter().filter(|it| it.ty.size > 0).collect();
        members.sort_by_key(|it| it.offset);
        let mut fields = Vec::new();
        for (position, member) in members.iter().enumerate() {
            let room = members.get(position + 1).map_or(size, |next| next.offset).saturating_sub(member.offset);
            match member.ty.struct_index {
                Some(inner) => fields.extend(self.struct_fields(member, inner, room, index)?),
                None => fields.push(self.number_field(member, room)?),
            }
        }
        let element = self.define(definition.name.clone(), size, fields)?;
        self.written.insert((index, size), element.clone());
        Ok(element)
    }

    /// Direct3D lets the next member use the padding of an array's last element. Where one does, the last struct is a
    /// field of its own.
    fn struct_fields(&mut self, member: &Member, index: usize, room: u32, holder: usize) -> Result<Vec<Field>> {
        let Member { name, offset, ty, .. } = member;
        let lengths: Vec<_> = ty.dimensions.iter().map(|it| it.length).collect();
        let count = lengths.iter().fold(1u32, |all, &it| all.saturating_mul(it));
        let element = self.declare(index, ty.dimensions.last().map_or(ty.size, |it| it.stride), holder)?;
        let whole = Field::new(name.clone(), *offset, element, lengths);
        if whole.size() <= room {
            return Ok(vec![whole]);
        }
        let (others, last) =
            (Field { lengths: vec![count - 1], ..whole }, self.declare(index, self.structs[index].size, holder)?);
        let last = Field::new(format!("{name}_last"), offset.saturating_add(others.size()), last, Vec::new());
        Ok([others, last].into_iter().filter(|it| it.lengths != [0]).collect())
    }

    /// Where the next member uses the padding, numbers become one flat array.
    fn number_field(&self, member: &Member, room: u32) -> Result<Field> {
        let Member { name, offset, ty, bit_fields, .. } = member;
        let scalar = SCALARS.iter().find(|it| Some(it.0) == ty.scalar.as_deref());
        let &(_, rust, c, bytes) = scalar.ok_or_else(|| failure(format!("'{name}' has an unknown type")))?;
        let mut lengths: Vec<_> = ty.dimensions.iter().map(|it| it.length).collect();
        match ty.matrix_stride {
            Some(stride) => lengths.extend([if ty.is_row_major { ty.rows } else { ty.columns }, stride / bytes]),
            None => {
                let scalars = ty.dimensions.last().map_or(ty.size, |it| it.stride) / bytes;
                lengths.extend((scalars > 1).then_some(scalars));
            }
        }
        let mut field = Field::new(name.clone(), *offset, self.scalar(rust, c, bytes), lengths);
        if field.size() > room {
            field.lengths = vec![ty.size / bytes];
        }
        if !bit_fields.is_empty() {
            let follow =
                |end, it: &BitField| it.first_bit.checked_add(it.width).filter(|_| it.first_bit >= end && it.width > 0);
            let is_word = field.lengths.is_empty() && !rust.starts_with('f');
            if !is_word || bit_fields.iter().try_fold(0, follow).is_none_or(|end| end > bytes * 8) {
                return Err(failure(format!("the bit-fields of '{name}' do not fit in it")));
            }
            (field.name, field.bit_fields) = (format!("bits_{offset}"), bit_fields.clone());
        }
        Ok(field)
    }

    fn scalar(&self, rust: &str, c: &str, bytes: u32) -> Element {
        let name = if self.language == Language::Rust { rust } else { c };
        Element { name: name.into(), size: bytes, alignment: bytes, definition: None }
    }

    fn define(&mut self, name: String, size: u32, mut fields: Vec<Field>) -> Result<Element> {
        let natural = fields.iter().map(|it| it.element.alignment).max().unwrap_or(1);
        let is_packed =
            !size.is_multiple_of(natural) || fields.iter().any(|it| !it.offset.is_multiple_of(it.element.alignment));
        let mut scope = Scope::of_members(self.language);
        for field in &mut fields {
            field.name = scope.take(&field.name);
            // In Rust they are methods, which have names of their own.
            let members = field.bit_fields.iter_mut().filter(|_| self.language == Language::C);
            members.for_each(|it| it.name = scope.take(&it.name));
        }
        let (mut padded, mut end) = (Vec::new(), 0);
        for field in fields.into_iter().map(Some).chain([None]) {
            let offset = field.as_ref().map_or(size, |it| it.offset);
            let gap = offset.checked_sub(end).ok_or_else(|| failure(format!("members of '{name}' overlap")))?;
            if gap > 0 {
                let (name, byte) = (scope.take(&format!("_padding_{end}")), self.scalar("u8", "uint8_t", 1));
                padded.push(Field { is_padding: true, ..Field::new(name, end, byte, vec![gap]) });
            }
            end = offset.saturating_add(field.as_ref().map_or(0, Field::size));
            padded.extend(field);
        }
        self.all.exact.extend(padded.iter().filter_map(|it| it.element.definition));
        let definition = Definition { name, size, is_packed, fields: padded };
        let Structs { definitions, positions, .. } = self.all;
        let at = *positions.entry(definition).or_insert_with_key(|it| {
            definitions.push((it.clone(), Vec::new()));
            definitions.len() - 1
        });
        definitions[at].1.extend(self.user.clone());
        Ok(Element { name: String::new(), size, alignment: if is_packed { 1 } else { natural }, definition: Some(at) })
    }
}
