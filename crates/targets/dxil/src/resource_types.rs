//! The variables that resources stand for, named and typed as DXC's are.
//!
//! Its linker joins resources by these names and types, and engines that edit a listing tell resources by the names.

use base::HashMap;
use bind::registers::UNBOUNDED;
use ir::{Dim, Object, ObjectKind, Origin, Scalar, Ty, TypeKind};

use crate::emit::scalar_type;
use crate::resources::Binding;
use bitcode::Type;

/// The types of a resource and its variable.
#[derive(Clone, Debug, Default)]
pub struct Names {
    pub class: String,
    /// Empty outside a library.
    pub symbol: String,
    /// Whether DXC replaces its type with one that is laid out as the buffer is.
    pub is_laid_out: bool,
}

/// An operation's overload is named after its type, so in a library different types get different names.
pub fn name_all(module: &ir::Module, bindings: &mut [Binding], is_library: bool) {
    let mut namesakes = HashMap::<String, Vec<(Ty, bool)>>::default();
    for binding in bindings {
        let (resource, object) = (&module.resources[binding.resource], binding.object);
        // Without 16-bit types, only the symbol still tells a half from a float.
        let is_half = module.symbols.resources.get(&binding.resource).is_some_and(|it| it.contains("$halff@"));
        let mut class = if object.is_block() { resource.name.clone() } else { class_name(module, object, is_half) };
        if !is_library {
            binding.names.class = class;
            continue;
        }
        let (others, own) = (namesakes.entry(class.clone()).or_default(), (object.element, object.row_major));
        let turn = others.iter().position(|&it| it == own).unwrap_or(others.len());
        others.extend((turn == others.len()).then_some(own));
        class += &if turn == 0 { String::new() } else { format!(".{turn}") };
        let is_laid_out = (object.is_block() || object.is_structured()) && needs_layout(module, object.element);
        let symbol = match module.symbols.resources.get(&binding.resource) {
            _ if object.is_block() => &class,
            symbol => symbol.unwrap_or(&resource.name),
        };
        binding.names = match is_laid_out {
            true => Names { symbol: format!("{symbol}_legacy"), class: format!("hostlayout.{class}"), is_laid_out },
            false => Names { symbol: symbol.clone(), class, is_laid_out },
        };
    }
}

fn needs_layout(module: &ir::Module, ty: Ty) -> bool {
    match module.types.kind(module.types.innermost(ty).0) {
        TypeKind::Struct(definition) => definition.fields.iter().any(|field| needs_layout(module, field.ty)),
        TypeKind::Scalar(scalar) | TypeKind::Vector(scalar, _) => scalar.is_min_precision(),
        kind => matches!(kind, TypeKind::Matrix(..)),
    }
}

fn class_name(module: &ir::Module, object: Object, is_half: bool) -> String {
    let element = spelled(module, object.element, is_half);
    let arguments = match object.kind {
        ObjectKind::Feedback(_) => object.count.to_string(),
        _ if object.element == Ty::VOID => return format!("struct.{}", object.name()),
        _ if object.dim().is_some_and(Dim::is_multisampled) => format!("{element}, {}", object.count),
        _ => element,
    };
    let gap = if arguments.ends_with('>') { " " } else { "" };
    format!("class.{}<{arguments}{gap}>", object.name())
}

/// As C++ would.
fn spelled(module: &ir::Module, ty: Ty, is_half: bool) -> String {
    let scalar = match ty.component() {
        _ if is_half => "half",
        Scalar::U32 => "unsigned int",
        Scalar::I16 => "short",
        Scalar::U16 => "unsigned short",
        Scalar::I64 => "long long",
        Scalar::U64 => "unsigned long long",
        scalar => scalar.name(),
    };
    match module.types.kind(ty) {
        TypeKind::Vector(_, len) => format!("vector<{scalar}, {len}>"),
        TypeKind::Matrix(_, rows, columns) => format!("matrix<{scalar}, {rows}, {columns}>"),
        TypeKind::Array(element, len) => format!("{} [{len}]", spelled(module, element, is_half)),
        TypeKind::Struct(_) => struct_name(module, ty).split_once('.').unwrap_or_default().1.to_owned(),
        _ => scalar.to_owned(),
    }
}

pub fn struct_name(module: &ir::Module, ty: Ty) -> String {
    let plain = || format!("struct.{}", module.types.as_struct(ty).map_or("", |it| &it.name));
    module.symbols.structs.get(&ty).map_or_else(plain, String::clone)
}

/// Outside a library only a texel's shape is read from it, so a buffer's members are left out.
pub fn resource_type(code: &mut bitcode::Module, module: &ir::Module, binding: &Binding) -> Type {
    let (object, names) = (binding.object, &binding.names);
    let mut members = Members { code, module, known: HashMap::default() };
    let mut fields = match module.types.as_struct(object.element) {
        _ if binding.is_typed() => {
            let (scalar, len) = (object.element.component(), object.element.columns());
            let scalar = if scalar == Scalar::Bool { Type::I32 } else { scalar_type(scalar) };
            vec![if len == 1 { scalar } else { members.code.ty(bitcode::TypeKind::Vector(scalar, len)) }]
        }
        _ if names.symbol.is_empty() || object.element == Ty::VOID => vec![Type::I32],
        Some(block) if matches!(module.resources[binding.resource].origin, Origin::Block | Origin::Globals) => {
            members.fields(block)
        }
        _ => vec![members.ty(object.element, object.row_major)],
    };
    let helper = match object.kind {
        _ if names.symbol.is_empty() => None,
        ObjectKind::Texture(dim) if dim.is_multisampled() => Some("sample_type"),
        ObjectKind::Texture(dim) if !dim.is_cube() && !object.is_writable() => Some("mips_type"),
        _ => None,
    };
    fields.extend(helper.map(|helper| code.structure(&format!("{}::{helper}", names.class), &[Type::I32])));
    let ty = code.structure(&names.class, &fields);
    as_many(code, ty, binding)
}

pub fn as_many(code: &mut bitcode::Module, ty: Type, binding: &Binding) -> Type {
    let len = if binding.count == UNBOUNDED { 0 } else { binding.count };
    if binding.is_array { code.ty(bitcode::TypeKind::Array(ty, len)) } else { ty }
}

/// The type of a buffer's member. `inner` stands for its innermost element, if that is no plain number.
pub fn laid_out(code: &mut bitcode::Module, types: &ir::Types, ty: Ty, row_major: bool, inner: Option<Type>) -> Type {
    let scalar = scalar_type(ty.component().stored());
    let mut vector = |len| code.ty(bitcode::TypeKind::Vector(scalar, len));
    let (element, len) = match types.kind(ty) {
        TypeKind::Array(element, len) => (laid_out(code, types, element, row_major, inner), len),
        _ if let Some(inner) = inner => return inner,
        TypeKind::Vector(_, len) => return vector(len),
        TypeKind::Matrix(_, rows, columns) if row_major => (vector(columns), rows),
        TypeKind::Matrix(_, rows, columns) => (vector(rows), columns),
        _ => return scalar,
    };
    code.ty(bitcode::TypeKind::Array(element, len))
}

struct Members<'a> {
    code: &'a mut bitcode::Module,
    module: &'a ir::Module,
    known: HashMap<Ty, Type>,
}

impl Members<'_> {
    fn fields(&mut self, definition: &ir::Struct) -> Vec<Type> {
        definition.fields.iter().map(|field| self.ty(field.ty, field.row_major)).collect()
    }

    fn ty(&mut self, ty: Ty, row_major: bool) -> Type {
        let leaf = self.module.types.innermost(ty).0;
        let inner = match (self.known.get(&leaf), self.module.types.as_struct(leaf)) {
            (None, Some(definition)) => {
                let prefix = if needs_layout(self.module, leaf) { "hostlayout." } else { "" };
                let fields = self.fields(definition);
                let made = self.code.structure(&format!("{prefix}{}", struct_name(self.module, leaf)), &fields);
                Some(*self.known.entry(leaf).or_insert(made))
            }
            (known, _) => known.copied(),
        };
        laid_out(self.code, &self.module.types, ty, row_major, inner)
    }
}
