//! What FXC would say of a shader's resources.

use base::{HashMap, OrderBy};
use bind::registers::UNBOUNDED;
use ir::{Field, Model, Module, ObjectKind, Origin, Scalar, Ty};
use layout::{Layouts, Rule};
use rootsig::Class;

use super::definitions::{
    self, Buffer, Definitions, Member, NO_OBJECTS, SCALARS, Type, USED, USER_PACKED, Variable, class,
};
use crate::bindings::{Binding, Reads};
use crate::{Options, Shader, constants};

const NO_PRESHADER: u32 = 1 << 8;
const SKIP_OPTIMIZATION: u32 = 1 << 2;
const COMPARISON_SAMPLER: u32 = 2;

struct Describer<'a> {
    module: &'a Module,
    options: &'a Options,
    layouts: &'a mut Layouts,
    types: Vec<Type>,
    known: HashMap<(Ty, [bool; 3], Rule), usize>,
}

pub fn definitions(shader: &mut Shader) -> Definitions {
    let (module, options) = (shader.module, shader.options);
    let mut it = Describer {
        module,
        options,
        layouts: &mut shader.storage.layouts,
        types: Vec::new(),
        known: HashMap::default(),
    };
    let mut with_contents: Vec<&Binding> =
        shader.bindings.all.iter().filter(|it| it.object.is_block() || it.object.is_structured()).collect();
    with_contents.order_by(|it| {
        let is_globals = module.resources[it.resource].origin == Origin::Globals;
        (!it.object.is_block(), it.class == rootsig::Class::Uav, !is_globals, it.resource)
    });
    let elements =
        with_contents.into_iter().flat_map(|binding| binding.elements.iter().map(move |element| (binding, element)));
    let buffers = elements.map(|(binding, (&element, reads))| it.buffer(binding, element, reads)).collect();
    Definitions {
        stage: shader.entry.stage,
        model: options.model,
        flags: NO_PRESHADER | if options.unoptimised { SKIP_OPTIMIZATION } else { 0 },
        creator: concat!("hlslc ", env!("CARGO_PKG_VERSION")).into(),
        bindings: shader.bindings.all.iter().flat_map(|binding| it.bindings(binding)).collect(),
        buffers,
        types: it.types,
    }
}

impl Describer<'_> {
    /// The name of a resource, or of one element of it.
    fn name(&self, binding: &Binding, element: Option<u32>) -> String {
        let resource = &self.module.resources[binding.resource];
        let whole = [".image", ".state"]
            .iter()
            .find_map(|half| resource.name.strip_suffix(half).filter(|_| self.options.has_split_samplers));
        let mut parts = whole.unwrap_or(&resource.name).split('.');
        let mut name = parts.next().unwrap_or_default().to_owned();
        name.extend(parts.map(|it| {
            if it.starts_with(|first: char| first.is_ascii_digit()) { format!("[{it}]") } else { format!(".{it}") }
        }));
        let (types, mut ty) = (&self.module.types, resource.ty);
        while let Some(((inner, len), element)) = types.as_array(ty).zip(element) {
            name += &format!("[{}]", element / types.innermost(inner).1.max(1) % len.max(1));
            ty = inner;
        }
        name
    }

    /// Model 5.0 lists each element of an array that is used.
    fn bindings(&self, binding: &Binding) -> Vec<definitions::Binding> {
        let (object, is_view, model) = (binding.object, binding.class == Class::Uav, self.options.model);
        let kind = match object.kind {
            ObjectKind::ConstantBuffer => 0,
            ObjectKind::TextureBuffer => 1,
            ObjectKind::Sampler | ObjectKind::ComparisonSampler => 3,
            ObjectKind::StructuredBuffer if binding.has_counter && (binding.count == 1 || model < Model(5, 1)) => 11,
            ObjectKind::StructuredBuffer => 5 + u32::from(is_view),
            ObjectKind::RawBuffer => 7 + u32::from(is_view),
            ObjectKind::AppendBuffer => 9,
            ObjectKind::ConsumeBuffer => 10,
            _ => 2 + 2 * u32::from(is_view),
        };
        let mut it = definitions::Binding {
            kind,
            first: binding.first,
            count: 1,
            space: binding.space,
            id: binding.id,
            ..Default::default()
        };
        it.flags = if binding.is_placed && model < Model(5, 1) { USER_PACKED } else { 0 };
        it.flags |= if object.kind == ObjectKind::ComparisonSampler { COMPARISON_SAMPLER } else { 0 };
        if !object.is_block() && !object.is_sampler() {
            (it.return_type, it.dimension) =
                (binding.return_types() & 15, object.dim().map_or(1, |dim| dim as u32 + 2));
            it.samples = binding.bytes;
        }
        if binding.is_typed() {
            let words = object.element.columns() * object.element.component().bits().div_ceil(32);
            it.flags |= (words.min(4) - 1) << 2;
            it.samples = if binding.is_multisampled() { object.count } else { u32::MAX };
        }
        let named = |element| definitions::Binding { name: self.name(binding, element), ..it.clone() };
        match model {
            Model(5, 0) => binding
                .elements
                .keys()
                .map(|&at| definitions::Binding { first: it.first + at, ..named(Some(at)) })
                .collect(),
            Model(5, _) => vec![definitions::Binding {
                count: if binding.count == UNBOUNDED && binding.class != Class::Cbv { 0 } else { binding.count },
                ..named(None)
            }],
            _ => vec![definitions::Binding { count: binding.used_count(), ..named(None) }],
        }
    }

    fn buffer(&mut self, binding: &Binding, element: u32, reads: &Reads) -> Buffer {
        let (module, object) = (self.module, binding.object);
        let resource = &module.resources[binding.resource];
        let only = |name: &str| Field { row_major: object.row_major, ..Field::new(name, object.element) };
        if object.is_structured() {
            let variable = Variable { flags: USED, ..self.variable(&only("$Element"), 0, Rule::Scalar, reads) };
            return Buffer {
                name: self.name(binding, Some(element)),
                kind: 3,
                size: binding.bytes,
                flags: 0,
                variables: vec![variable],
            };
        }
        let name = self.name(binding, Some(element).filter(|_| self.options.model < Model(5, 1)));
        let variables = match (resource.origin, module.types.as_struct(object.element)) {
            (Origin::Block | Origin::Globals, Some(block)) => {
                let offsets = self.layouts.offsets(&module.types, object.element, Rule::Fxc).to_vec();
                let filled = block.fields.iter().zip(offsets).filter(|it| module.types.leaf_count(it.0.ty) > 0);
                filled.map(|(field, offset)| self.variable(field, offset, Rule::Fxc, reads)).collect()
            }
            _ => vec![self.variable(&only(&resource.name), 0, Rule::Fxc, reads)],
        };
        let kind = u32::from(object.kind == ObjectKind::TextureBuffer);
        Buffer { name, kind, size: binding.bytes.next_multiple_of(16), flags: 0, variables }
    }

    fn variable(&mut self, field: &Field, offset: u32, rule: Rule, reads: &Reads) -> Variable {
        let size = self.layouts.of(&self.module.types, field.ty, field.row_major, rule).size;
        let is_used = reads.offsets.iter().any(|read| read.wrapping_sub(offset) < size);
        let default = field
            .default
            .is_some()
            .then(|| constants::in_registers(self.module, self.layouts, field.default, field.row_major, rule));
        let flags = if is_used { USED } else { 0 };
        Variable {
            name: field.name.clone(),
            offset,
            size,
            flags,
            ty: self.ty(field, rule),
            default,
            objects: NO_OBJECTS,
        }
    }

    fn ty(&mut self, field: &Field, rule: Rule) -> usize {
        let (types, key) =
            (&self.module.types, (field.ty, [field.row_major, field.is_short_vector, field.is_coarse], rule));
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let (leaf, count) = types.innermost(field.ty);
        let mut it = match types.as_struct(leaf) {
            Some(definition) => {
                let offsets = self.layouts.offsets(types, leaf, rule).to_vec();

                let member = |(field, offset): (&Field, u32)| {
                    let name = if field.is_base { "$super" } else { &field.name };
                    Member { name: name.into(), ty: self.ty(field, rule), offset }
                };
                let (name, columns) = (definition.name.clone(), types.leaf_count(leaf) as u16);
                Type {
                    name,
                    class: class::STRUCT,
                    rows: 1,
                    columns,
                    members: definition.fields.iter().zip(offsets).map(member).collect(),
                    ..Type::default()
                }
            }
            None => number(leaf, field),
        };
        it.elements = if count == 1 { 0 } else { count as u16 };
        self.types.push(it);
        self.known.insert(key, self.types.len() - 1);
        self.types.len() - 1
    }
}

fn number(ty: Ty, field: &Field) -> Type {
    let (scalar, rows, columns) = (ty.component(), ty.rows() as u16, ty.columns() as u16);
    let stem = match scalar {
        Scalar::MinF16 if field.is_coarse => "min10float",
        Scalar::MinI16 if field.is_coarse => "min12int",
        _ => scalar.name(),
    };
    let (class, name) = match () {
        _ if rows > 0 => {
            (if field.row_major { class::ROWS } else { class::COLUMNS }, format!("{stem}{rows}x{columns}"))
        }
        _ if columns > 1 || field.is_short_vector => (class::VECTOR, format!("{stem}{columns}")),
        _ => (class::SCALAR, if scalar == Scalar::U32 { "dword" } else { stem }.into()),
    };
    let scalar = SCALARS.iter().find(|it| it.1 == stem).map_or(0, |it| it.0);
    Type { name, class, scalar, rows: rows.max(1), columns, ..Type::default() }
}
