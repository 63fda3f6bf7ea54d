//! Types. Only those that the legaliser makes for buffers say anything of offsets, which depend on a layout rule.

use base::{HashMap, Span};

use crate::Decoration;

macro_rules! scalars {
    ($($scalar:ident $name:literal $bits:literal,)*) => {
        /// Minimum-precision types are stored, and folded, in 32 bits.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Scalar {
            $($scalar,)*
        }

        impl Scalar {
            pub const ALL: &[Scalar] = &[$(Scalar::$scalar,)*];

            pub fn name(self) -> &'static str {
                (const { &[$($name,)*] })[self as usize]
            }

            /// Its width in a buffer.
            #[inline]
            pub fn bits(self) -> u32 {
                [$($bits,)*][self as usize]
            }
        }
    };
}

scalars! {
    Bool "bool" 32,
    I16 "int16_t" 16, I32 "int" 32, I64 "int64_t" 64, MinI16 "min16int" 32,
    U16 "uint16_t" 16, U32 "uint" 32, U64 "uint64_t" 64, MinU16 "min16uint" 32,
    F16 "half" 16, F32 "float" 32, F64 "double" 64, MinF16 "min16float" 32,
}

impl Scalar {
    #[inline]
    pub fn is_float(self) -> bool {
        self as u8 >= Scalar::F16 as u8
    }

    #[inline]
    pub fn is_integer(self) -> bool {
        self != Scalar::Bool && !self.is_float()
    }

    #[inline]
    pub fn is_signed(self) -> bool {
        matches!(self, Scalar::I16 | Scalar::I32 | Scalar::I64 | Scalar::MinI16)
    }

    pub fn is_min_precision(self) -> bool {
        matches!(self, Scalar::MinI16 | Scalar::MinU16 | Scalar::MinF16)
    }

    /// The type in which it lies in a buffer.
    pub fn stored(self) -> Scalar {
        match self {
            Scalar::MinI16 => Scalar::I32,
            Scalar::MinU16 | Scalar::Bool => Scalar::U32,
            Scalar::MinF16 => Scalar::F32,
            _ => self,
        }
    }

    pub fn bytes(self) -> u32 {
        self.bits() / 8
    }
}

/// A type, or a pointer to one. Scalars, vectors and matrices are spelled in the bits; the rest index [`Types`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ty(u32);

const POINTER: u32 = 1 << 31;
const TABLE: u32 = 1 << 30;

impl Ty {
    pub const VOID: Ty = Ty(0);
    pub const BOOL: Ty = Ty::scalar(Scalar::Bool);
    pub const INT: Ty = Ty::scalar(Scalar::I32);
    pub const UINT: Ty = Ty::scalar(Scalar::U32);
    pub const FLOAT: Ty = Ty::scalar(Scalar::F32);

    #[inline]
    pub const fn scalar(scalar: Scalar) -> Ty {
        Ty::vector(scalar, 1)
    }

    /// A vector of one is a scalar.
    #[inline]
    pub const fn vector(scalar: Scalar, len: u32) -> Ty {
        Ty(scalar as u32 | len << 8)
    }

    /// A matrix is a sequence of rows, even when it has one row or one column.
    #[inline]
    pub const fn matrix(scalar: Scalar, rows: u32, columns: u32) -> Ty {
        Ty(scalar as u32 | rows << 4 | columns << 8)
    }

    #[inline]
    pub fn pointer(self) -> Ty {
        Ty(self.0 | POINTER)
    }

    /// What a pointer points to; any other type itself.
    #[inline]
    pub fn pointee(self) -> Ty {
        Ty(self.0 & !POINTER)
    }

    #[inline]
    pub fn is_pointer(self) -> bool {
        self.0 & POINTER != 0
    }

    /// A scalar, vector or matrix.
    #[inline]
    pub fn is_numeric(self) -> bool {
        self.0 != 0 && self.0 < TABLE
    }

    #[inline]
    pub fn is_scalar(self) -> bool {
        self.0 >> 4 == 1 << 4
    }

    #[inline]
    pub fn is_vector(self) -> bool {
        self.is_numeric() && self.rows() == 0 && self.columns() > 1
    }

    /// A vector of more than four components.
    #[inline]
    pub fn is_long_vector(self) -> bool {
        self.is_numeric() && self.columns() > 4
    }

    #[inline]
    pub fn is_matrix(self) -> bool {
        self.is_numeric() && self.rows() > 0
    }

    /// The scalar of a numeric type.
    #[inline]
    pub fn component(self) -> Scalar {
        Scalar::ALL[(self.0 as usize & 15).min(Scalar::ALL.len() - 1)]
    }

    /// The length of a vector or of a matrix's row; 1 for a scalar.
    #[inline]
    pub fn columns(self) -> u32 {
        self.0 >> 8 & 0xfff
    }

    /// 0 for a scalar or vector.
    #[inline]
    pub fn rows(self) -> u32 {
        self.0 >> 4 & 15
    }

    /// The numeric type of the same shape.
    #[inline]
    pub fn with_component(self, scalar: Scalar) -> Ty {
        Ty(self.0 & !15 | scalar as u32)
    }

    /// A matrix that shading languages have: of floats, with two or more rows and columns.
    pub fn is_proper_matrix(self) -> bool {
        self.is_matrix() && self.rows() > 1 && self.columns() > 1 && self.component().is_float()
    }

    /// The matrix with rows for columns.
    pub fn transposed(self) -> Ty {
        Ty::matrix(self.component(), self.columns(), self.rows())
    }
}

#[derive(Clone, Copy, Debug)]
pub enum TypeKind<'a> {
    Void,
    Scalar(Scalar),
    Vector(Scalar, u32),
    /// Rows, then columns.
    Matrix(Scalar, u32, u32),
    /// A length of 0 is unbounded.
    Array(Ty, u32),
    Struct(&'a Struct),
    Object(Object),
    Opaque(Opaque),
    Pointer(Ty),
}

/// A type that the source spells in SPIR-V's own terms. Its values can only be copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Opaque {
    /// Into `Module::spirv.types`.
    pub index: u32,
    pub size: u32,
    pub align: u32,
    /// Whether its variables must stay in memory, because SPIR-V cannot load one.
    pub is_immovable: bool,
}

/// A base class is the first field. Bit-fields are already packed into integer fields.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Struct {
    pub name: String,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Field {
    pub name: String,
    pub ty: Ty,
    /// How the matrix, or array of matrices, lies in a buffer, in HLSL's terms.
    pub row_major: bool,
    pub is_base: bool,
    /// Whether it is declared as a vector of one component, or an array of them. Only reflection tells.
    pub is_short_vector: bool,
    /// Whether it was declared `min10float` or `min12int`, which only FXC's reflection tells from 16 bits.
    pub is_coarse: bool,
    /// Whether Direct3D starts a register after it, as it does for a struct or array of resources, which takes no room.
    pub ends_register: bool,
    /// The name and width of each bit-field that it holds, lowest first.
    pub bit_fields: Vec<(String, u8)>,
    /// In a stored type: the name and offset of each member that lies in its padding, and so is no field.
    pub in_padding: Vec<(String, u32)>,
    /// Bytes, from `packoffset` or `register(cN)`.
    pub pack_offset: Option<u32>,
    /// Bytes, from `vk::offset`.
    pub vk_offset: Option<u32>,
    /// A uniform's constant initialiser, where the target's reflection reports it.
    pub default: crate::Value,
    /// The stages that read and that write a ray payload's field, a bit each: caller, closest hit, miss, any hit.
    pub payload_access: Option<(u8, u8)>,
    pub decorations: Vec<Decoration>,
    /// The enum that it is declared as, or that its elements are. Only reflection tells, as of the attributes.
    pub enum_name: Option<String>,
    pub user_attributes: Vec<UserAttribute>,
    pub span: Span,
}

/// An attribute that the compiler does not know: its name, and then the text of each argument.
pub type UserAttribute = Vec<String>;

impl Field {
    pub fn new(name: impl Into<String>, ty: Ty) -> Self {
        let (name, decorations, span) = (name.into(), Vec::new(), Span::NONE);
        Self {
            name,
            ty,
            row_major: false,
            is_base: false,
            is_short_vector: false,
            is_coarse: false,
            ends_register: false,
            in_padding: Vec::new(),
            bit_fields: Vec::new(),
            pack_offset: None,
            vk_offset: None,
            default: crate::Value::NONE,
            payload_access: None,
            enum_name: None,
            user_attributes: Vec::new(),
            decorations,
            span,
        }
    }
}

/// The shape of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dim {
    D1,
    D1Array,
    D2,
    D2Array,
    D2Ms,
    D2MsArray,
    D3,
    Cube,
    CubeArray,
}

impl Dim {
    /// As in `Texture2DArray`.
    pub fn name(self) -> &'static str {
        ["1D", "1DArray", "2D", "2DArray", "2DMS", "2DMSArray", "3D", "Cube", "CubeArray"][self as usize]
    }

    /// The coordinates, without the array layer.
    pub fn axes(self) -> u32 {
        [1, 1, 2, 2, 2, 2, 3, 3, 3][self as usize]
    }

    pub fn coordinates(self) -> u32 {
        self.axes() + u32::from(self.is_array())
    }

    /// The components of its `Size`.
    pub fn sizes(self) -> u32 {
        self.coordinates() - u32::from(self.is_cube())
    }

    pub fn is_array(self) -> bool {
        matches!(self, Dim::D1Array | Dim::D2Array | Dim::D2MsArray | Dim::CubeArray)
    }

    pub fn is_multisampled(self) -> bool {
        matches!(self, Dim::D2Ms | Dim::D2MsArray)
    }

    pub fn is_cube(self) -> bool {
        matches!(self, Dim::Cube | Dim::CubeArray)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectKind {
    Texture(Dim),
    /// A texture with its sampler. Sampling it takes no sampler operand.
    SampledTexture(Dim),
    /// Its `count` is 0 for the minimum mip and 1 for the mip region.
    Feedback(Dim),
    TypedBuffer,
    RawBuffer,
    StructuredBuffer,
    AppendBuffer,
    ConsumeBuffer,
    ConstantBuffer,
    TextureBuffer,
    Sampler,
    ComparisonSampler,
    AccelerationStructure,
    SubpassInput,
    SubpassInputMs,
    /// Its `count` holds the ray flags, and above bit 16 the query flags.
    RayQuery,
    /// `dx::HitObject`. It is a value: operations give a new one.
    HitObject,
    /// A matrix of `dx/linalg.h`, which is a value too. Its `count` is a [`LinearMatrix`].
    LinearMatrix,
    Node(crate::NodeKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    Read,
    ReadWrite,
    RasterizerOrdered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Norm {
    None,
    Signed,
    Unsigned,
}

/// An intangible type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    pub kind: ObjectKind,
    pub access: Access,
    /// A texel (always a scalar or vector), an element or a block; void when there is none.
    pub element: Ty,
    pub norm: Norm,
    /// For an element that is a matrix.
    pub row_major: bool,
    /// A multisampled texture's declared sample count.
    pub count: u32,
    /// Its texels are `half` without 16-bit types, which is a float but implies a 16-bit format.
    pub is_half: bool,
}

impl Object {
    pub const fn new(kind: ObjectKind, access: Access, element: Ty) -> Self {
        Self { kind, access, element, norm: Norm::None, row_major: false, count: 0, is_half: false }
    }

    pub fn is_writable(self) -> bool {
        self.access != Access::Read
    }

    /// HLSL's, without template arguments.
    pub fn name(self) -> String {
        let (kind, has_prefix) = match self.kind {
            ObjectKind::Texture(_) => ("Texture", true),
            ObjectKind::SampledTexture(_) => ("SampledTexture", false),
            ObjectKind::Feedback(_) => ("FeedbackTexture", false),
            ObjectKind::TypedBuffer => ("Buffer", true),
            ObjectKind::RawBuffer => ("ByteAddressBuffer", true),
            ObjectKind::StructuredBuffer => ("StructuredBuffer", true),
            ObjectKind::AppendBuffer => ("AppendStructuredBuffer", false),
            ObjectKind::ConsumeBuffer => ("ConsumeStructuredBuffer", false),
            ObjectKind::Sampler => ("SamplerState", false),
            ObjectKind::ComparisonSampler => ("SamplerComparisonState", false),
            ObjectKind::AccelerationStructure => ("RaytracingAccelerationStructure", false),
            kind => return format!("{kind:?}"),
        };
        let prefix = if has_prefix { ["", "RW", "RasterizerOrdered"][self.access as usize] } else { "" };
        [prefix, kind, self.dim().map_or("", Dim::name)].concat()
    }

    /// The 32-bit scalar in which GLSL and WGSL hand over a texture's components.
    pub fn texel_scalar(self) -> Scalar {
        match self.element.component() {
            scalar if scalar.is_float() => Scalar::F32,
            scalar if scalar.is_signed() => Scalar::I32,
            _ => Scalar::U32,
        }
    }

    /// Vulkan has no format for doubles, or for two 64-bit integers. As in Direct3D, each number then lies in two uints.
    pub fn has_words_in_vulkan(self) -> bool {
        let shape = self.element.is_numeric().then(|| (self.element.component(), self.element.columns()));
        matches!(shape, Some((Scalar::F64, 1 | 2) | (Scalar::I64 | Scalar::U64, 2)))
    }

    /// Of a ray query: the ray flags that its type declares, and the query flags.
    pub fn query_flags(self) -> (u32, u32) {
        (self.count & 0xffff, self.count >> 16)
    }

    pub fn is_sampler(self) -> bool {
        matches!(self.kind, ObjectKind::Sampler | ObjectKind::ComparisonSampler)
    }

    /// Whether its contents are an array of elements.
    pub fn is_structured(self) -> bool {
        matches!(self.kind, ObjectKind::StructuredBuffer | ObjectKind::AppendBuffer | ObjectKind::ConsumeBuffer)
    }

    /// Whether its contents are one block, laid out by registers.
    pub fn is_block(self) -> bool {
        matches!(self.kind, ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer)
    }

    pub fn dim(self) -> Option<Dim> {
        match self.kind {
            ObjectKind::Texture(dim) | ObjectKind::SampledTexture(dim) | ObjectKind::Feedback(dim) => Some(dim),
            _ => None,
        }
    }

    /// The letter of its register class.
    pub fn class(self) -> u8 {
        match self.kind {
            ObjectKind::ConstantBuffer => b'b',
            _ if self.is_sampler() => b's',
            _ if self.is_writable() => b'u',
            _ => b't',
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Entry {
    /// With its stride, or 0.
    Array(Ty, u32, u32),
    Struct(u32),
    Opaque(Opaque),
    Object(Object),
}

#[derive(Clone, Default)]
pub struct Types {
    /// Whether the source was compiled with 16-bit types, and so without minimum precision.
    pub has_native_16_bit: bool,
    /// Each with whether it holds an object.
    entries: Vec<(Entry, bool)>,
    structs: Vec<Struct>,
    known: HashMap<Entry, Ty>,
    /// The structs that stand for a `vk::BufferPointer`, and so lie in a buffer as their one scalar.
    pub addresses: Vec<Ty>,
}

impl std::hash::Hash for Types {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        let Types { has_native_16_bit, entries, structs, known: _, addresses } = self;
        (has_native_16_bit, entries, structs, addresses).hash(state);
    }
}

impl Types {
    pub fn array(&mut self, element: Ty, len: u32) -> Ty {
        self.strided(element, len, 0)
    }

    /// A stored array whose elements are so many bytes apart, which is another type than the plain one. To Metal, such an
    /// array of scalars is a packed vector.
    pub fn strided(&mut self, element: Ty, len: u32, stride: u32) -> Ty {
        self.intern(Entry::Array(element, len, stride), self.holds_object(element))
    }

    /// 0 for any type but one from [`Types::strided`].
    pub fn stride(&self, ty: Ty) -> u32 {
        match self.entries.get(ty.0.wrapping_sub(TABLE) as usize) {
            Some(&(Entry::Array(_, _, stride), _)) => stride,
            _ => 0,
        }
    }

    pub fn object(&mut self, object: Object) -> Ty {
        self.intern(Entry::Object(object), true)
    }

    pub fn opaque(&mut self, opaque: Opaque) -> Ty {
        self.intern(Entry::Opaque(opaque), false)
    }

    /// Each call makes a distinct type.
    pub fn add_struct(&mut self, definition: Struct) -> Ty {
        let holds_object = definition.fields.iter().any(|field| self.holds_object(field.ty));
        self.structs.push(definition);
        self.intern(Entry::Struct(self.structs.len() as u32 - 1), holds_object)
    }

    fn intern(&mut self, entry: Entry, holds_object: bool) -> Ty {
        *self.known.entry(entry).or_insert_with(|| {
            self.entries.push((entry, holds_object));
            Ty(TABLE | (self.entries.len() as u32 - 1))
        })
    }

    #[inline]
    pub fn kind(&self, ty: Ty) -> TypeKind<'_> {
        match ty.0 {
            0 => TypeKind::Void,
            POINTER.. => TypeKind::Pointer(ty.pointee()),
            TABLE.. => match self.entries[(ty.0 - TABLE) as usize].0 {
                Entry::Array(element, len, _) => TypeKind::Array(element, len),
                Entry::Struct(index) => TypeKind::Struct(&self.structs[index as usize]),
                Entry::Object(object) => TypeKind::Object(object),
                Entry::Opaque(opaque) => TypeKind::Opaque(opaque),
            },
            _ if ty.rows() > 0 => TypeKind::Matrix(ty.component(), ty.rows(), ty.columns()),
            _ if ty.columns() > 1 => TypeKind::Vector(ty.component(), ty.columns()),
            _ => TypeKind::Scalar(ty.component()),
        }
    }

    /// Whether the type, or what it points to, is or contains an object.
    #[inline]
    pub fn holds_object(&self, ty: Ty) -> bool {
        ty.0 & TABLE != 0 && self.entries[(ty.pointee().0 - TABLE) as usize].1
    }

    pub fn as_object(&self, ty: Ty) -> Option<Object> {
        if let TypeKind::Object(object) = self.kind(ty) { Some(object) } else { None }
    }

    pub fn as_struct(&self, ty: Ty) -> Option<&Struct> {
        if let TypeKind::Struct(definition) = self.kind(ty) { Some(definition) } else { None }
    }

    /// Empty for anything but a struct.
    pub fn fields_mut(&mut self, ty: Ty) -> &mut [Field] {
        match self.entries.get(ty.0.wrapping_sub(TABLE) as usize) {
            Some(&(Entry::Struct(index), _)) => &mut self.structs[index as usize].fields,
            _ => &mut [],
        }
    }

    pub fn as_array(&self, ty: Ty) -> Option<(Ty, u32)> {
        if let TypeKind::Array(element, len) = self.kind(ty) { Some((element, len)) } else { None }
    }

    /// The innermost element of an array of arrays, and how many there are (0 if unbounded).
    pub fn innermost(&self, mut ty: Ty) -> (Ty, u32) {
        let mut count = 1u32;
        while let Some((element, len)) = self.as_array(ty) {
            (ty, count) = (element, count.saturating_mul(len));
        }
        (ty, count)
    }

    /// How many components, rows, elements or fields it has; 0 for anything else.
    #[inline]
    pub fn member_count(&self, ty: Ty) -> u32 {
        match self.kind(ty) {
            TypeKind::Vector(_, count) | TypeKind::Matrix(_, count, _) | TypeKind::Array(_, count) => count,
            TypeKind::Struct(definition) => definition.fields.len() as u32,
            _ => 0,
        }
    }

    #[inline]
    pub fn member(&self, ty: Ty, index: u32) -> Ty {
        match self.kind(ty) {
            TypeKind::Vector(scalar, _) => Ty::scalar(scalar),
            TypeKind::Matrix(scalar, _, columns) => Ty::vector(scalar, columns),
            TypeKind::Array(element, _) => element,
            TypeKind::Struct(definition) => definition.fields[index as usize].ty,
            _ => ty,
        }
    }

    /// The way from a type to one of its scalars or objects: each type that holds it, with the index of the next.
    pub fn steps_to(&self, mut ty: Ty, mut leaf: u64) -> impl Iterator<Item = (Ty, u32)> {
        std::iter::from_fn(move || {
            let mut index = 0;
            if let Some(definition) = self.as_struct(ty) {
                while let Some(rest) = leaf.checked_sub(self.leaf_count(definition.fields.get(index as usize)?.ty)) {
                    (index, leaf) = (index + 1, rest);
                }
            } else {
                let each = self.leaf_count(self.member(ty, 0));
                index = u32::try_from(leaf.checked_div(each)?).ok().filter(|&it| it < self.member_count(ty))?;
                leaf %= each;
            }
            let whole = ty;
            ty = self.member(whole, index);
            Some((whole, index))
        })
    }

    /// How many scalars and objects it holds.
    pub fn leaf_count(&self, ty: Ty) -> u64 {
        match self.kind(ty) {
            TypeKind::Struct(definition) => definition.fields.iter().map(|field| self.leaf_count(field.ty)).sum(),
            TypeKind::Array(element, len) => self.leaf_count(element).saturating_mul(len.into()),
            _ if ty.is_numeric() => u64::from(ty.rows().max(1) * ty.columns()),
            _ => 1,
        }
    }
}

/// The component type, rows, columns, use and scope of a matrix of `dx/linalg.h`, in DXIL's numbers.
#[derive(Clone, Copy)]
pub struct LinearMatrix(pub u32);

impl LinearMatrix {
    /// The bits of each number, from the lowest.
    const WIDTHS: [u32; 5] = [5, 11, 12, 2, 2];

    pub fn new(numbers: [i64; 5]) -> Option<Self> {
        let add = |packed: u32, (number, width): (i64, u32)| {
            (0..1 << width).contains(&number).then_some(packed << width | number as u32)
        };
        numbers.into_iter().zip(Self::WIDTHS).rev().try_fold(0, add).map(Self)
    }

    pub fn numbers(self) -> [u32; 5] {
        let mut rest = self.0;
        Self::WIDTHS.map(|width| {
            let number = rest & ((1 << width) - 1);
            rest >>= width;
            number
        })
    }
}
