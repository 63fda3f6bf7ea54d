//! The type whose natural layout in a language has the bytes that Direct3D gives another type.

use std::rc::Rc;

use base::{HashMap, OrderBy};
use ir::{Field, Object, Scalar, Struct, Ty, TypeKind, Types};
use layout::{Layouts, Rule};

use super::Language;
use crate::Lacks;

const REGISTER: u32 = 16;

/// How a value is stored.
pub struct Shape {
    pub ty: Ty,
    pub form: Form,
    /// As the language lays it out.
    size: u32,
    align: u32,
}

impl Shape {
    pub fn of_number(ty: Ty) -> Rc<Shape> {
        Rc::new(Shape { ty, form: Form::Number, size: ty.component().bytes(), align: ty.component().bytes() })
    }
}

pub enum Form {
    /// In its own type.
    Same,
    /// A scalar or vector: with another scalar type, as the start of a longer vector, or as an array of scalars.
    Number,
    /// A matrix, as a matrix or an array of its rows or columns.
    Vectors {
        inner: Rc<Shape>,
        are_columns: bool,
    },
    Array(Rc<Shape>),
    Struct(Vec<Member>),
}

/// The stored fields that hold a field: none if it is empty, or one for each component of a vector out of line.
#[derive(Clone)]
pub struct Member {
    pub fields: std::ops::Range<u32>,
    pub shape: Rc<Shape>,
}

/// A type in a place. Without a rule there is no memory, and only the order of matrices counts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Placed {
    ty: Ty,
    row_major: bool,
    rule: Option<Rule>,
    /// What every such place is aligned to.
    align: u32,
}

pub struct Shapes {
    language: Language,
    lacks: Lacks,
    layouts: Layouts,
    known: HashMap<Placed, Option<Rc<Shape>>>,
    /// Places that differ only in their alignment often give one struct.
    structs: HashMap<(Ty, Vec<Ty>), Ty>,
}

fn common_alignment(align: u32, bytes: u32) -> u32 {
    1 << (align | bytes).trailing_zeros()
}

impl Shapes {
    pub fn new(language: Language, lacks: Lacks) -> Self {
        Shapes { language, lacks, layouts: Layouts::default(), known: HashMap::default(), structs: HashMap::default() }
    }

    /// Of a buffer's block or array. `None` if the language cannot say it.
    pub fn of_contents(&mut self, types: &mut Types, object: Object, rule: Option<Rule>) -> Option<Rc<Shape>> {
        let ty = if object.is_block() { object.element } else { types.array(object.element, 0) };
        types.as_struct(ty).map(drop).or(object.is_structured().then_some(()))?;
        self.shape(types, Placed { ty, row_major: object.row_major, rule, align: REGISTER })
    }

    fn shape(&mut self, types: &mut Types, placed: Placed) -> Option<Rc<Shape>> {
        if let Some(known) = self.known.get(&placed) {
            return known.clone();
        }
        let shape = match types.kind(placed.ty) {
            TypeKind::Scalar(_) | TypeKind::Vector(..) => self.number(types, placed),
            TypeKind::Matrix(..) => self.matrix(types, placed),
            TypeKind::Array(element, len) => self.array(types, Placed { ty: element, ..placed }, len),
            TypeKind::Struct(_) => self.structure(types, placed),
            _ => None,
        };
        let settled = |it: Shape| {
            Rc::new(if it.ty == placed.ty && !is_turned(&it) { Shape { form: Form::Same, ..it } } else { it })
        };
        self.known.entry(placed).or_insert(shape.map(settled)).clone()
    }

    fn number(&mut self, types: &mut Types, Placed { ty, rule, align, .. }: Placed) -> Option<Shape> {
        let scalar = if rule.is_some() { ty.component().stored() } else { ty.component() };
        let is_lacking = match self.language {
            Language::Glsl => {
                scalar == Scalar::F64 && self.lacks.contains(Lacks::DOUBLES)
                    || scalar.bits() != 32 && scalar != Scalar::F64
            }
            Language::Wgsl => scalar.bits() != 32 && scalar != Scalar::F16,
        };
        if rule.is_some() && (is_lacking || ty.columns() > 4) {
            return None;
        }
        let (size, natural) = (scalar.bytes() * ty.columns(), scalar.bytes() * ty.columns().next_power_of_two());
        Some(match natural <= align || rule.is_none() {
            true => Shape { ty: ty.with_component(scalar), form: Form::Number, size, align: natural },
            false => Shape {
                ty: types.array(Ty::scalar(scalar), ty.columns()),
                form: Form::Number,
                size,
                align: scalar.bytes(),
            },
        })
    }

    /// The shape of each of a row of values, and their stride.
    fn element(&mut self, types: &mut Types, placed: Placed) -> Option<(Rc<Shape>, u32)> {
        let Some(rule) = placed.rule else { return Some((self.shape(types, placed)?, 0)) };
        let stride = self.layouts.stride(types, placed.ty, placed.row_major, rule);
        let inner = self.shape(types, Placed { align: common_alignment(placed.align, stride), ..placed })?;
        let is_number = placed.ty.is_numeric() && !placed.ty.is_matrix();
        if rule == Rule::Registers && is_number && !inner.ty.is_numeric() {
            return None;
        }
        if inner.size.next_multiple_of(self.rounded(inner.align, rule)) == stride && stride > 0 {
            return Some((inner, stride));
        }
        let wide = inner.ty.is_numeric().then(|| Ty::vector(inner.ty.component(), 4)).filter(|_| is_number)?;
        let fills = wide.component().bytes() * 4 == stride;
        fills.then(|| (Rc::new(Shape { ty: wide, form: Form::Number, size: stride, align: stride }), stride))
    }

    /// The alignment of an array or struct.
    fn rounded(&self, align: u32, rule: Rule) -> u32 {
        if self.language == Language::Glsl && rule == Rule::Registers { align.max(REGISTER) } else { align }
    }

    fn array(&mut self, types: &mut Types, element: Placed, len: u32) -> Option<Shape> {
        let (inner, stride) = self.element(types, element)?;
        let align = element.rule.map_or(1, |rule| self.rounded(inner.align, rule));
        let is_aligned = element.rule != Some(Rule::Registers) || element.align == REGISTER;
        is_aligned.then(|| Shape {
            ty: types.array(inner.ty, len),
            form: Form::Array(inner),
            size: stride.saturating_mul(len),
            align,
        })
    }

    fn matrix(&mut self, types: &mut Types, placed: Placed) -> Option<Shape> {
        let by_vectors = if placed.row_major { placed.ty } else { placed.ty.transposed() };
        let vector = types.member(by_vectors, 0);
        let Shape { ty, form: Form::Array(inner), size, align } =
            self.array(types, Placed { ty: vector, ..placed }, by_vectors.rows())?
        else {
            return None;
        };
        let is_proper = by_vectors.is_proper_matrix() && inner.ty == vector;
        Some(Shape {
            ty: if is_proper { by_vectors } else { ty },
            form: Form::Vectors { inner, are_columns: !placed.row_major },
            size,
            align,
        })
    }

    fn structure(&mut self, types: &mut Types, placed: Placed) -> Option<Shape> {
        let Struct { name, fields: own } = types.as_struct(placed.ty)?.clone();
        let (offsets, stride) = placed.rule.map_or((vec![0; own.len()], 0), |rule| {
            (self.layouts.offsets(types, placed.ty, rule).to_vec(), self.layouts.stride(types, placed.ty, false, rule))
        });
        let mut order: Vec<usize> = (0..own.len()).collect();
        order.order_by(|&index| offsets[index]);
        let (mut packer, mut members) = (Packer { fields: Vec::new(), end: 0, align: 1 }, vec![None; own.len()]);
        for index in order {
            let (field, offset) = (&own[index], offsets[index]);
            if types.leaf_count(field.ty) == 0 || types.as_object(types.innermost(field.ty).0).is_some() {
                let shape = Rc::new(Shape { ty: field.ty, form: Form::Same, size: 0, align: 1 });
                members[index] = Some(Member { fields: 0..0, shape });
                continue;
            }
            let align = common_alignment(placed.align, offset | stride);
            let mut shape = self.shape(types, Placed { ty: field.ty, row_major: field.row_major, align, ..placed })?;
            // In a block the elements of an array take a register each, so the components become fields.
            let is_split = placed.rule == Some(Rule::Registers) && field.ty.is_vector() && !shape.ty.is_numeric();
            if is_split {
                shape = self.shape(types, Placed { ty: Ty::scalar(field.ty.component()), align, ..placed })?;
            }
            if placed.rule.is_some() {
                packer.reach(offset, shape.align)?;
            }
            let (first, count) = (packer.fields.len() as u32, if is_split { field.ty.columns() } else { 1 });
            for letter in ["_x", "_y", "_z", "_w"].iter().take(count as usize) {
                packer.add(format!("{}{}", field.name, if is_split { letter } else { "" }), &shape);
            }
            members[index] = Some(Member { fields: first..first + count, shape });
        }
        if let Some(rule) = placed.rule {
            packer.align = self.rounded(packer.align, rule);
            packer.reach(stride, packer.align)?;
        }
        let members: Vec<Member> = members.into_iter().flatten().collect();
        let is_same = packer.fields.len() == own.len()
            && (0..)
                .zip(&members)
                .all(|(index, it)| it.fields == (index..index + 1) && matches!(it.shape.form, Form::Same));
        let Packer { fields, align, .. } = packer;
        let ty = match is_same {
            true => placed.ty,
            false => *self
                .structs
                .entry((placed.ty, fields.iter().map(|it| it.ty).collect()))
                .or_insert_with(|| types.add_struct(Struct { name: format!("{name}_packed"), fields })),
        };
        Some(Shape { ty, form: Form::Struct(members), size: stride, align })
    }
}

/// Whether it holds a matrix by columns, which for a square one its type does not show.
fn is_turned(shape: &Shape) -> bool {
    match &shape.form {
        Form::Vectors { are_columns, .. } => *are_columns,
        Form::Array(inner) => !matches!(inner.form, Form::Same),
        _ => false,
    }
}

/// The fields of a stored struct so far.
struct Packer {
    fields: Vec<Field>,
    end: u32,
    align: u32,
}

impl Packer {
    /// Pads until the next place with this alignment is at an offset.
    fn reach(&mut self, offset: u32, align: u32) -> Option<()> {
        /// A wider gap costs less as words than as text.
        const MOST_PADDING: u32 = 1024;
        offset.checked_sub(self.end).filter(|&gap| gap <= MOST_PADDING)?;
        while self.end.next_multiple_of(align) < offset {
            let (ty, size) = match offset - self.end {
                16.. if self.end.is_multiple_of(16) && self.align >= 16 => (Ty::vector(Scalar::U32, 4), 16),
                4.. if self.end.is_multiple_of(4) => (Ty::UINT, 4),
                _ => (Ty::scalar(Scalar::F16), 2),
            };
            self.add(format!("pad{}", self.end), &Shape { ty, form: Form::Same, size, align: size });
        }
        self.end = Some(self.end.next_multiple_of(align)).filter(|&end| end == offset)?;
        Some(())
    }

    fn add(&mut self, name: String, shape: &Shape) {
        self.fields.push(Field::new(name, shape.ty));
        (self.end, self.align) = (self.end.saturating_add(shape.size), self.align.max(shape.align));
    }
}
