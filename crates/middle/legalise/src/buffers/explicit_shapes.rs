//! The types that SPIR-V stores, which state their offsets and strides, and have uints for bools.

use std::rc::Rc;

use base::HashMap;
use ir::{Field, Module, Opaque, Scalar, SpirvOperand, Struct, Ty, TypeKind};
use layout::{Layouts, Rule};

use super::shape::{Form, Member, Shape};

/// What SPIR-V says of the stored types, beside the strides of their arrays.
#[derive(Default)]
pub struct Stored {
    /// For each stored struct, where its fields lie.
    pub members: HashMap<Ty, Vec<Placement>>,
    /// The structs that stand for a physical pointer, each with what it points to.
    pub pointees: HashMap<Ty, Ty>,
    /// What an object that is no resource holds: a node's record, or the contents of a buffer in an inline type.
    pub contents: HashMap<Ty, Ty>,
}

#[derive(Clone, Copy)]
pub struct Placement {
    pub offset: u32,
    /// Of a field that is one of SPIR-V's matrices, or an array of them.
    pub matrix_stride: Option<u32>,
}

/// How the matrices in a place lie.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Order {
    Columns,
    Rows,
    /// As an array of rows. Unlike a matrix, an array lets the next member use its last padding.
    ArrayOfRows,
}

impl Order {
    pub fn of(row_major: bool) -> Order {
        if row_major { Order::Rows } else { Order::Columns }
    }
}

pub struct Shapes {
    pub stored: Stored,
    /// Of what a device address leads to.
    pub physical: Rule,
    /// Whether SPIR-V can copy between types that differ only in their layout.
    recasts: bool,
    layouts: Layouts,
    known: HashMap<(Ty, Option<Rule>, Option<Order>), Rc<Shape>>,
    wrapped: HashMap<(Ty, Rule, Order), Rc<Shape>>,
    /// Pointers whose pointees have no shape yet, since those may hold them.
    pending: Vec<(Ty, Ty)>,
}

impl Shapes {
    pub fn new(physical: Rule, recasts: bool) -> Self {
        let (stored, layouts, known, wrapped, pending) = Default::default();
        Shapes { stored, physical, recasts, layouts, known, wrapped, pending }
    }

    pub fn finish(mut self, module: &mut Module) -> Stored {
        while let Some((pointer, pointee)) = self.pending.pop() {
            let pointee = self.root(module, pointee, self.physical, Order::Columns).ty;
            self.stored.pointees.insert(pointer, pointee);
        }
        self.stored
    }

    /// Of all that a variable or address leads to. A matrix has its layout only as a field, so it gets a struct.
    pub fn root(&mut self, module: &mut Module, ty: Ty, rule: Rule, order: Order) -> Rc<Shape> {
        let inner = self.shape(module, ty, Some(rule), order);
        let matrix_stride @ Some(_) = matrix_stride(module, inner.ty, rule, order) else { return inner };
        let wrapped = self.wrapped.entry((ty, rule, order)).or_insert_with(|| {
            let fields = vec![Field { row_major: order != Order::Columns, ..Field::new("", inner.ty) }];
            let wrapper = module.types.add_struct(Struct { name: String::new(), fields });
            self.stored.members.insert(wrapper, vec![Placement { offset: 0, matrix_stride }]);
            Rc::new(Shape::new(wrapper, Form::Wrapped(inner)))
        });
        wrapped.clone()
    }

    /// Without a rule there is no layout, as in a stage variable.
    pub fn shape(&mut self, module: &mut Module, ty: Ty, rule: Option<Rule>, order: Order) -> Rc<Shape> {
        let key = (ty, rule, module.types.innermost(ty).0.is_matrix().then_some(order));
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let shape = match module.types.kind(ty) {
            TypeKind::Scalar(Scalar::Bool) | TypeKind::Vector(Scalar::Bool, _) => {
                Shape::new(ty.with_component(Scalar::U32), Form::Number)
            }
            TypeKind::Matrix(..) => self.matrix(module, ty, rule, order),
            TypeKind::Array(element, len) => {
                let stride =
                    rule.map(|rule| self.layouts.stride(&module.types, element, order != Order::Columns, rule));
                // A stride of zero is invalid, even between empty structs.
                let stride = stride.map_or(0, |stride| if stride == 0 { 16 } else { stride });
                let inner = self.shape(module, element, rule, order);
                let (stored, is_alike) = (module.types.strided(inner.ty, len, stride), self.is_alike(&inner));
                Shape { is_alike, ..Shape::new(stored, Form::Array(inner)) }
            }
            TypeKind::Struct(definition) if let (Some(_), Some(&pointee)) = (rule, module.spirv.pointers.get(&ty)) => {
                if rule != Some(self.physical) {
                    return self.shape(module, ty, Some(self.physical), order);
                }
                let pointer = module.types.add_struct(definition.clone());
                self.pending.push((pointer, pointee));
                Shape::new(pointer, Form::Address)
            }
            TypeKind::Struct(_) => self.structure(module, ty, rule),
            TypeKind::Opaque(opaque) if let Some(rule) = rule => self.opaque(module, opaque, rule, order),
            _ => Shape::new(ty, Form::Same),
        };
        let shape = if shape.ty == ty { Shape::new(ty, Form::Same) } else { shape };
        self.known.entry(key).insert_entry(Rc::new(shape)).get().clone()
    }

    fn is_alike(&self, member: &Shape) -> bool {
        self.recasts && (member.is_alike || matches!(member.form, Form::Same))
    }

    fn matrix(&mut self, module: &mut Module, ty: Ty, rule: Option<Rule>, order: Order) -> Shape {
        let spread = rule.and_then(|rule| rule.vectors(ty, order != Order::Columns));
        let Some(vectors) = spread.filter(|_| !ty.is_proper_matrix() || order == Order::ArrayOfRows) else {
            let inner = self.shape(module, module.types.member(ty, 0), rule, order);
            return Shape::new(ty.with_component(inner.ty.component()), Form::Vectors { inner, are_columns: false });
        };
        let inner = self.shape(module, Ty::vector(ty.component(), vectors.len), rule, order);
        let is_alike = self.is_alike(&inner) && order == Order::Rows && vectors.len > 1;
        let stored = module.types.strided(inner.ty, vectors.count, vectors.stride);
        Shape { is_alike, ..Shape::new(stored, Form::Vectors { inner, are_columns: order == Order::Columns }) }
    }

    fn structure(&mut self, module: &mut Module, ty: Ty, rule: Option<Rule>) -> Shape {
        let offsets = rule.map(|rule| self.layouts.offsets(&module.types, ty, rule).to_vec()).unwrap_or_default();
        let Some(Struct { name, fields }) = module.types.as_struct(ty) else { return Shape::new(ty, Form::Same) };
        let copy = |it: &Field| Field {
            row_major: it.row_major,
            decorations: it.decorations.clone(),
            ..Field::new(&it.name, it.ty)
        };
        let mut twin = Struct { name: name.clone(), fields: fields.iter().map(copy).collect() };
        let (mut members, mut placements) = (Vec::with_capacity(fields.len()), Vec::with_capacity(offsets.len()));
        for (index, field) in (0..).zip(&mut twin.fields) {
            let offset = offsets.get(index as usize).copied().unwrap_or(0);
            let is_crowded = rule == Some(Rule::Registers) && self.is_crowded(module, field, offset, &offsets);
            let order = if is_crowded { Order::ArrayOfRows } else { Order::of(field.row_major) };
            // An array has a stride, so one of empty structs would overlap the next field. One element stands for it.
            let leaf = module.types.innermost(field.ty).0;
            let is_void = rule.is_some() && leaf != field.ty && module.types.leaf_count(leaf) == 0;
            let shape = self.shape(module, if is_void { leaf } else { field.ty }, rule, order);
            field.ty = shape.ty;
            placements.extend(
                rule.map(|rule| Placement { offset, matrix_stride: matrix_stride(module, shape.ty, rule, order) }),
            );
            members.push(Member { fields: index..index + u32::from(!is_void), offset: None, shape });
        }
        if rule.is_none() && members.iter().all(|it| matches!(it.shape.form, Form::Same)) {
            return Shape::new(ty, Form::Same);
        }
        let is_alike = members.iter().all(|it| !it.fields.is_empty() && self.is_alike(&it.shape));
        let stored = module.types.add_struct(twin);
        self.stored.members.extend(rule.map(|_| (stored, placements)));
        Shape { is_alike: is_alike && self.recasts, ..Shape::new(stored, Form::Struct(members)) }
    }

    /// Whether another field lies in the padding after a matrix's last row.
    fn is_crowded(&mut self, module: &Module, field: &Field, offset: u32, offsets: &[u32]) -> bool {
        if !field.row_major || !module.types.innermost(field.ty).0.is_proper_matrix() {
            return false;
        }
        let padded = offset..offset.saturating_add(self.layouts.stride(&module.types, field.ty, true, Rule::Registers));
        offsets.iter().filter(|&it| padded.contains(it)).count() > 1
    }

    /// An inline type gives its place's layout to the types inside it, unless it is a pointer.
    fn opaque(&mut self, module: &mut Module, opaque: Opaque, rule: Rule, order: Order) -> Shape {
        let mut definition = module.spirv.types[opaque.index as usize].clone();
        if definition.opcode == super::explicit::TYPE_POINTER
            || !self.store_operands(module, &mut definition.operands, rule, order)
        {
            return Shape::new(module.types.opaque(opaque), Form::Same);
        }
        let stored = module.types.opaque(Opaque { index: module.spirv.types.len() as u32, ..opaque });
        module.spirv.types.push(definition);
        Shape { is_alike: true, ..Shape::new(stored, Form::Number) }
    }

    /// Returns whether any type has changed.
    pub fn store_operands(
        &mut self,
        module: &mut Module,
        operands: &mut [SpirvOperand],
        rule: Rule,
        order: Order,
    ) -> bool {
        let mut has_changed = false;
        for operand in operands {
            if let SpirvOperand::Type(ty) = operand {
                let stored = self.shape(module, *ty, Some(rule), order).ty;
                has_changed |= std::mem::replace(ty, stored) != stored;
            }
        }
        has_changed
    }
}

fn matrix_stride(module: &Module, stored: Ty, rule: Rule, order: Order) -> Option<u32> {
    let leaf = Some(module.types.innermost(stored).0).filter(|leaf| leaf.is_proper_matrix())?;
    Some(rule.vectors(leaf, order != Order::Columns)?.stride)
}
