//! HLSL's types. Numbers are spelled in the bits of a [`Type`]; the rest are interned.

use base::{Interner, Journal, JournalMap, Span, Symbol};
use ir::{Access, ObjectKind, Topology};
use syntax::ast::Modifiers;

use crate::scope::ScopeId;
use crate::template::TemplateId;
use crate::{Attributes, Details, Elem};

base::ids! {
    pub struct RecordId;
    pub struct EnumId;
}

/// A type with its qualifiers. An array carries those of its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(u32);

const TABLE: u32 = 1 << 22;
const BARE: u32 = TABLE | INDEX;
const INDEX: u32 = (1 << 20) - 1;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Qualifiers: u32 {
        const CONST = 1 << 24;
        const ROW_MAJOR = 1 << 25;
        const COLUMN_MAJOR = 1 << 26;
        const SNORM = 1 << 27;
        const UNORM = 1 << 28;
        const COHERENT = 1 << 29;
        const REORDER_COHERENT = 1 << 21;
        const PRECISE = 1 << 23;
        /// What `decltype` gives for a place. It only makes the type another one to templates.
        const REFERENCE = 1 << 20;
        /// With 16-bit types, the minimum-precision ones are those, yet overload apart.
        const WAS_MIN_16 = 1 << 30;
        const WAS_MIN_10 = 1 << 31;
    }
}

impl Type {
    pub const VOID: Type = Type(TABLE);
    pub(crate) const ERROR: Type = Type(TABLE | 1);
    pub const STRING: Type = Type(TABLE | 2);
    /// What a descriptor heap gives, until it is converted to an object.
    pub const HEAP_RESOURCE: Type = Type(TABLE | 3);
    pub const HEAP_SAMPLER: Type = Type(TABLE | 4);
    pub const BOOL: Type = Type::scalar(Elem::Bool);
    pub const INT: Type = Type::scalar(Elem::I32);
    pub const UINT: Type = Type::scalar(Elem::U32);
    pub const FLOAT: Type = Type::scalar(Elem::F32);

    #[inline]
    pub const fn scalar(elem: Elem) -> Type {
        Type(elem as u32)
    }

    #[inline]
    pub const fn vector(elem: Elem, len: u32) -> Type {
        Type(elem as u32 | len << 8)
    }

    /// A scalar when `len` is 1.
    pub(crate) const fn scalar_or_vector(elem: Elem, len: u32) -> Type {
        Type::vector(elem, if len == 1 { 0 } else { len })
    }

    pub const fn matrix(elem: Elem, rows: u32, columns: u32) -> Type {
        Type(elem as u32 | rows << 5 | columns << 8)
    }

    #[inline]
    pub fn bare(self) -> Type {
        Type(self.0 & BARE)
    }

    #[inline]
    pub fn qualifiers(self) -> Qualifiers {
        Qualifiers::from_bits_truncate(self.0)
    }

    #[inline]
    pub fn has(self, qualifiers: Qualifiers) -> bool {
        self.0 & qualifiers.bits() != 0
    }

    #[inline]
    pub(crate) fn with(self, qualifiers: Qualifiers) -> Type {
        Type(self.0 | qualifiers.bits())
    }

    pub(crate) fn without(self, qualifiers: Qualifiers) -> Type {
        Type(self.0 & !qualifiers.bits())
    }

    #[inline]
    pub fn is_numeric(self) -> bool {
        self.0 & TABLE == 0
    }

    #[inline]
    pub fn is_scalar(self) -> bool {
        self.0 & BARE < 32
    }

    #[inline]
    pub fn is_vector(self) -> bool {
        self.is_numeric() && !self.is_scalar() && !self.is_matrix()
    }

    #[inline]
    pub fn is_matrix(self) -> bool {
        self.is_numeric() && self.0 & 7 << 5 != 0
    }

    /// This and the measures below are for numeric types.
    #[inline]
    pub fn elem(self) -> Elem {
        Elem::ALL[(self.0 as usize & 31).min(Elem::ALL.len() - 1)]
    }

    #[inline]
    pub fn rows(self) -> u32 {
        (self.0 >> 5 & 7).max(1)
    }

    #[inline]
    pub fn columns(self) -> u32 {
        (self.0 >> 8 & 0x7ff).max(1)
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.rows() * self.columns()
    }

    #[inline]
    pub fn with_elem(self, elem: Elem) -> Type {
        Type(self.0 & BARE & !31 | elem as u32)
    }

    /// The type that a literal's becomes when it must be named.
    pub(crate) fn settled(self) -> Type {
        match self.is_literal() {
            true => self.with_elem(if self.elem().is_float() { Elem::F32 } else { Elem::I32 }),
            false => self,
        }
    }

    /// What tells overloads apart.
    pub(crate) fn identity(self) -> Type {
        self.bare().with(self.qualifiers() & (Qualifiers::WAS_MIN_16 | Qualifiers::WAS_MIN_10))
    }

    #[inline]
    pub(crate) fn is_literal(self) -> bool {
        self.is_numeric() && self.elem().is_literal()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Numeric,
    Void,
    Error,
    String,
    Heap,
    /// A length of 0 is not given.
    Array(Type, u32),
    Record(RecordId),
    Enum(EnumId),
    Object(Object),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectClass {
    Resource(ObjectKind, Access),
    InputPatch,
    OutputPatch,
    Stream(Topology),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    pub class: ObjectClass,
    pub element: Type,
    /// Samples, control points or flags.
    pub count: u32,
}

impl Object {
    pub fn kind(self) -> Option<ObjectKind> {
        if let ObjectClass::Resource(kind, _) = self.class { Some(kind) } else { None }
    }

    pub fn is_writable(self) -> bool {
        matches!(self.class, ObjectClass::Resource(_, access) if access != Access::Read)
    }

    pub fn is_patch(self) -> bool {
        matches!(self.class, ObjectClass::InputPatch | ObjectClass::OutputPatch)
    }

    pub fn is_block(self) -> bool {
        matches!(self.kind(), Some(ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer))
    }

    pub fn is_sampler(self) -> bool {
        matches!(self.kind(), Some(ObjectKind::Sampler | ObjectKind::ComparisonSampler))
    }

    pub fn dim(self) -> Option<ir::Dim> {
        ir::Object::new(self.kind()?, Access::Read, ir::Ty::VOID).dim()
    }
}

/// A template's argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arg {
    Type(Type),
    Value(i64),
    Template(TemplateId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Declared,
    Open,
    Complete,
}

#[derive(Clone, Debug)]
pub struct Record {
    pub name: Symbol,
    pub span: Span,
    /// The base class, if any, is the first.
    pub fields: Vec<Field>,
    pub args: Vec<Arg>,
    pub attributes: Attributes,
    /// The namespaces and structs around it, innermost first. Only a library's have them.
    pub path: Vec<Symbol>,
    /// For an instance of one of the templates in `vk`.
    pub vulkan: Option<crate::VulkanTemplate>,
    pub(crate) template: Option<TemplateId>,
    pub(crate) scope: ScopeId,
    pub(crate) progress: Progress,
    pub is_class: bool,
    pub(crate) is_interface: bool,
    pub(crate) is_final: bool,
    /// Whether it was written with a name of its own.
    pub(crate) is_named: bool,
    /// After a bit-field of no width, the next one starts a new integer.
    pub(crate) is_word_closed: bool,
    pub(crate) summary: Summary,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Symbol,
    pub span: Span,
    pub ty: Type,
    pub is_base: bool,
    /// A struct with no name at all, whose members count as the outer struct's.
    pub(crate) is_anonymous: bool,
    /// Its index among the fields that take room; bit-fields share one.
    pub slot: u32,
    /// A bit-field's first bit and width.
    pub bits: Option<(u8, u8)>,
    pub modifiers: Modifiers,
    pub details: Details,
}

#[derive(Clone, Debug)]
pub struct Enum {
    pub name: Symbol,
    pub underlying: Elem,
    pub(crate) is_scoped: bool,
    pub(crate) scope: ScopeId,
    pub values: Vec<u64>,
    /// Of each value.
    pub names: Vec<Symbol>,
}

/// What a type holds, at any depth.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    /// Scalars and objects.
    pub leaves: u64,
    pub objects: bool,
    pub data: bool,
    pub arrays: bool,
    pub(crate) depth: u32,
}

pub struct Types {
    kinds: Vec<TypeKind>,
    known: JournalMap<TypeKind, Type>,
    pub records: Journal<RecordId, Record>,
    pub enums: Journal<EnumId, Enum>,
}

base::rewind_fields!(Types: kinds known records enums);

impl Default for Types {
    fn default() -> Self {
        let kinds = vec![TypeKind::Void, TypeKind::Error, TypeKind::String, TypeKind::Heap, TypeKind::Heap];
        Self { kinds, known: JournalMap::default(), records: Journal::default(), enums: Journal::default() }
    }
}

impl Types {
    pub(crate) fn intern(&mut self, kind: TypeKind) -> Type {
        self.known.get_or_insert_with(kind, || {
            self.kinds.push(kind);
            Type(TABLE | (self.kinds.len() as u32 - 1))
        })
    }

    pub(crate) fn is_full(&self) -> bool {
        self.kinds.len() > INDEX as usize / 4 * 3
    }

    pub(crate) fn array(&mut self, element: Type, len: u32) -> Type {
        self.intern(TypeKind::Array(element.bare(), len)).with(element.qualifiers())
    }

    #[inline]
    pub fn kind(&self, ty: Type) -> TypeKind {
        if ty.is_numeric() { TypeKind::Numeric } else { self.kinds[(ty.0 & INDEX) as usize] }
    }

    pub fn as_array(&self, ty: Type) -> Option<(Type, u32)> {
        let TypeKind::Array(element, len) = self.kind(ty) else { return None };
        Some((element.with(ty.qualifiers()), len))
    }

    pub fn as_record(&self, ty: Type) -> Option<RecordId> {
        if let TypeKind::Record(record) = self.kind(ty) { Some(record) } else { None }
    }

    pub fn as_object(&self, ty: Type) -> Option<Object> {
        if let TypeKind::Object(object) = self.kind(ty) { Some(object) } else { None }
    }

    /// The type itself, or the element of an array of any rank.
    pub fn innermost(&self, mut ty: Type) -> Type {
        while let Some((element, _)) = self.as_array(ty) {
            ty = element;
        }
        ty
    }

    /// An enumeration's integer type; any other type itself.
    #[inline]
    pub fn underlying(&self, ty: Type) -> Type {
        if let TypeKind::Enum(id) = self.kind(ty) { Type::scalar(self.enums[id].underlying) } else { ty }
    }

    pub fn base(&self, ty: Type) -> Option<Type> {
        self.records[self.as_record(ty)?].fields.first().filter(|field| field.is_base).map(|field| field.ty)
    }

    /// The base or anonymous member through which a struct has the members of `record`.
    pub(crate) fn field_towards(&self, ty: Type, record: RecordId) -> Option<(u32, &Field)> {
        let leads_there = |ty| self.as_record(ty) == Some(record) || self.field_towards(ty, record).is_some();
        let mut fields = (0..).zip(&self.records[self.as_record(ty)?].fields);
        fields.find(|(_, it)| (it.is_base || it.is_anonymous) && leads_there(it.ty))
    }

    pub(crate) fn derives_from(&self, ty: Type, base: Type) -> bool {
        std::iter::successors(self.base(ty), |&ty| self.base(ty)).any(|ancestor| ancestor.bare() == base.bare())
    }

    pub fn summary(&self, ty: Type) -> Summary {
        let leaves = |leaves, objects: bool| Summary { leaves, objects, data: !objects, ..Summary::default() };
        match self.kind(ty) {
            TypeKind::Numeric => leaves(ty.count().into(), false),
            TypeKind::Record(record) => self.records[record].summary,
            TypeKind::Array(element, len) => {
                let each = self.summary(element);
                Summary { leaves: each.leaves.saturating_mul(len.into()), arrays: true, depth: each.depth + 1, ..each }
            }
            TypeKind::Object(object) => {
                let depth = self.summary(object.element).depth + 1;
                Summary { arrays: object.is_patch(), depth, ..leaves(1, true) }
            }
            TypeKind::Heap => leaves(1, true),
            _ => leaves(1, false),
        }
    }

    /// Calls `visit` with each run of equal scalars or objects, in order.
    pub(crate) fn for_each_leaf(&self, ty: Type, visit: &mut impl FnMut(Type, u64)) {
        match self.kind(ty) {
            TypeKind::Numeric => visit(Type::scalar(ty.elem()), ty.count().into()),
            TypeKind::Record(id) => self.records[id].fields.iter().for_each(|it| self.for_each_leaf(it.ty, visit)),
            TypeKind::Array(..) if self.summary(ty).leaves == 0 => {}
            TypeKind::Array(element, _) if element.is_numeric() => {
                visit(Type::scalar(element.elem()), self.summary(ty).leaves)
            }
            TypeKind::Array(element, len) => (0..len).for_each(|_| self.for_each_leaf(element, visit)),
            _ => visit(self.underlying(ty).bare(), 1),
        }
    }

    /// The type of each scalar and object, in order.
    pub(crate) fn leaves(&self, ty: Type) -> Vec<Type> {
        let mut all = Vec::new();
        self.for_each_leaf(ty, &mut |leaf, count| all.extend(std::iter::repeat_n(leaf, count as usize)));
        all
    }

    /// The size and alignment that `sizeof` and raw buffers use.
    pub fn size_and_alignment(&self, ty: Type) -> (u64, u64) {
        let ty = self.underlying(ty);
        match self.kind(ty) {
            TypeKind::Array(element, len) => {
                let (size, alignment) = self.size_and_alignment(element);
                (size * u64::from(len), alignment)
            }
            TypeKind::Record(record) if let Some(layout) = self.records[record].spirv_layout() => layout,
            TypeKind::Record(record) => {
                let (end, alignment) = self.place_fields(record, |_| {});
                (end.next_multiple_of(alignment), alignment)
            }
            _ => {
                let bytes = u64::from(ty.elem().scalar().bytes());
                (bytes * u64::from(ty.count()), bytes)
            }
        }
    }

    /// Calls `place` with the offset of each slot, and returns the end of the last and the alignment.
    pub fn place_fields(&self, record: RecordId, mut place: impl FnMut(u64)) -> (u64, u64) {
        let (mut end, mut widest) = (0u64, 1);
        for field in self.records[record].slots() {
            let (size, alignment) = self.size_and_alignment(field.ty);
            place(end.next_multiple_of(alignment));
            (end, widest) = (end.next_multiple_of(alignment) + size, widest.max(alignment));
        }
        (end, widest)
    }

    pub fn name(&self, ty: Type, names: &Interner) -> String {
        self.name_within(ty, names, 4)
    }

    fn name_within(&self, ty: Type, names: &Interner, depth: u32) -> String {
        let inner = |ty| if depth == 0 { "...".into() } else { self.name_within(ty, names, depth - 1) };
        let or_anonymous = |name| Some(&names[name]).filter(|name| !name.is_empty()).unwrap_or("anon");
        match self.kind(ty) {
            TypeKind::Numeric if ty.is_matrix() => format!("{}{}x{}", ty.elem().name(), ty.rows(), ty.columns()),
            TypeKind::Numeric if ty.columns() > 4 => format!("vector<{}, {}>", ty.elem().name(), ty.columns()),
            TypeKind::Numeric if ty.is_vector() => format!("{}{}", ty.elem().name(), ty.columns()),
            TypeKind::Numeric => ty.elem().name().into(),
            TypeKind::Void => "void".into(),
            TypeKind::Error => "?".into(),
            TypeKind::String => "string".into(),
            TypeKind::Heap => "heap descriptor".into(),
            TypeKind::Array(..) => {
                let levels = std::iter::successors(self.as_array(ty), |&(element, _)| self.as_array(element));
                let lens = levels.map(|(_, len)| if len == 0 { "[]".into() } else { format!("[{len}]") });
                inner(self.innermost(ty)) + &lens.collect::<String>()
            }
            TypeKind::Enum(id) => or_anonymous(self.enums[id].name).into(),
            TypeKind::Record(id) => {
                let record = &self.records[id];
                let args = record.args.iter().map(|arg| match *arg {
                    Arg::Type(ty) => inner(ty),
                    Arg::Value(value) => value.to_string(),
                    Arg::Template(_) => "template".into(),
                });
                let args = args.collect::<Vec<_>>().join(", ");
                or_anonymous(record.name).to_owned() + &if args.is_empty() { args } else { format!("<{args}>") }
            }
            TypeKind::Object(object) if object.element == Type::VOID => object.class.name(),
            TypeKind::Object(Object { class, element, count: count @ 1.. }) => {
                format!("{}<{}, {count}>", class.name(), inner(element))
            }
            TypeKind::Object(object) => format!("{}<{}>", object.class.name(), inner(object.element)),
        }
    }
}

impl Record {
    /// The first field of each slot.
    pub fn slots(&self) -> impl Iterator<Item = &Field> {
        self.fields.chunk_by(|a, b| a.slot == b.slot).map(|sharing| &sharing[0])
    }
}
