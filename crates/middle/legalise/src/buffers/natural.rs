//! The type whose natural layout in a language has the bytes that Direct3D gives another type.

use std::rc::Rc;

use base::{HashMap, OrderBy};
use ir::{Field, Object, Scalar, Struct, Ty, TypeKind, Types};
use layout::{Layouts, Rule};

use super::Language;
use super::shape::{Form, Member, Shape};
use crate::Lacks;

const REGISTER: u32 = 16;

/// A type in a place. Without a rule there is no memory, and only the order of matrices counts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Placed {
    ty: Ty,
    row_major: bool,
    rule: Option<Rule>,
    /// What every such place is aligned to.
    align: u32,
    /// Whether another follows it in an array.
    is_element: bool,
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
        self.shape(types, Placed { ty, row_major: object.row_major, rule, align: REGISTER, is_element: false })
    }

    /// Of a variable that is to be as tight as in Direct3D, so that the same amount fits.
    pub fn of_shared(&mut self, types: &mut Types, ty: Ty) -> Option<Rc<Shape>> {
        let placed = Placed { ty, row_major: true, rule: Some(Rule::Scalar), align: REGISTER, is_element: true };
        Some(self.element(types, placed)?.0)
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
            Rc::new(if it.ty == placed.ty && !it.has_columns() { Shape { form: Form::Same, ..it } } else { it })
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
            Language::Metal => false,
        };
        if rule.is_some() && (is_lacking || ty.columns() > 4) {
            return None;
        }
        let (size, natural) = (scalar.bytes() * ty.columns(), scalar.bytes() * ty.columns().next_power_of_two());
        let (ty, size, align) = match (natural <= align || rule.is_none(), self.language) {
            (true, Language::Metal) => (ty.with_component(scalar), natural, natural),
            (true, _) => (ty.with_component(scalar), size, natural),
            (false, Language::Metal) => {
                (types.strided(Ty::scalar(scalar), ty.columns(), scalar.bytes()), size, scalar.bytes())
            }
            (false, _) => (types.array(Ty::scalar(scalar), ty.columns()), size, scalar.bytes()),
        };
        Some(Shape::sized(ty, Form::Number, size, align))
    }

    /// The shape of each of a row of values, and their stride.
    fn element(&mut self, types: &mut Types, placed: Placed) -> Option<(Rc<Shape>, u32)> {
        let Some(rule) = placed.rule else { return Some((self.shape(types, placed)?, 0)) };
        let stride = self.layouts.stride(types, placed.ty, placed.row_major, rule);
        let inner =
            self.shape(types, Placed { align: common_alignment(placed.align, stride), is_element: true, ..placed })?;
        let is_number = placed.ty.is_numeric() && !placed.ty.is_matrix();
        if rule == Rule::Registers && is_number && !inner.ty.is_numeric() && self.language != Language::Metal {
            return None;
        }
        if inner.size.next_multiple_of(self.rounded(inner.align, rule)) == stride && stride > 0 {
            return Some((inner, stride));
        }
        if is_number && inner.ty.is_numeric() && inner.ty.component().bytes() * 4 == stride {
            let ty = Ty::vector(inner.ty.component(), 4);
            return Some((Rc::new(Shape::sized(ty, Form::Number, stride, stride)), stride));
        }
        let mut packer = Packer::new(Some(self.language).filter(|&it| it == Language::Metal && stride > 0)?);
        packer.add("value".to_owned(), &inner);
        packer.reach(types, stride, inner.align)?;
        let Packer { fields, align, .. } = packer;
        let padded = || types.add_struct(Struct { name: "Padded".into(), fields });
        let ty = *self.structs.entry((Ty::VOID, vec![inner.ty])).or_insert_with(padded);
        Some((Rc::new(Shape::sized(ty, Form::Wrapped(inner), stride, align)), stride))
    }

    /// The alignment of an array or struct.
    fn rounded(&self, align: u32, rule: Rule) -> u32 {
        if self.language == Language::Glsl && rule == Rule::Registers { align.max(REGISTER) } else { align }
    }

    fn array(&mut self, types: &mut Types, element: Placed, len: u32) -> Option<Shape> {
        let (inner, stride) = self.element(types, element)?;
        let align = element.rule.map_or(1, |rule| self.rounded(inner.align, rule));
        let is_aligned = element.rule != Some(Rule::Registers) || element.align == REGISTER;
        is_aligned
            .then(|| Shape::sized(types.array(inner.ty, len), Form::Array(inner), stride.saturating_mul(len), align))
    }

    fn matrix(&mut self, types: &mut Types, placed: Placed) -> Option<Shape> {
        let by_vectors = if placed.row_major { placed.ty } else { placed.ty.transposed() };
        let vector = types.member(by_vectors, 0);
        let vectors = match (by_vectors.rows(), self.language) {
            // A lone vector need not start a register.
            (1, Language::Metal) => {
                let inner = self.shape(types, Placed { ty: vector, ..placed })?;
                let (ty, size, align) = (types.array(inner.ty, 1), inner.size, inner.align);
                Shape::sized(ty, Form::Array(inner), size, align)
            }
            (count, _) => self.array(types, Placed { ty: vector, ..placed }, count)?,
        };
        let Shape { ty, form: Form::Array(inner), size, align, .. } = vectors else { return None };
        // Metal spells any other matrix as this array of rows.
        let is_rows =
            self.language == Language::Metal && (placed.row_major || placed.ty.rows() * placed.ty.columns() == 1);
        let is_proper = (by_vectors.is_proper_matrix() || is_rows) && inner.ty == vector;
        let form = Form::Vectors { inner, are_columns: !placed.row_major && !is_rows };
        Some(Shape::sized(if is_proper { by_vectors } else { ty }, form, size, align))
    }

    fn structure(&mut self, types: &mut Types, placed: Placed) -> Option<Shape> {
        let Struct { name, fields: own } = types.as_struct(placed.ty)?.clone();
        let (offsets, stride) = placed.rule.map_or((vec![0; own.len()], 0), |rule| {
            (self.layouts.offsets(types, placed.ty, rule).to_vec(), self.layouts.stride(types, placed.ty, false, rule))
        });
        let mut order: Vec<usize> = (0..own.len()).collect();
        order.order_by(|&index| offsets[index]);
        let (mut packer, mut members) = (Packer::new(self.language), vec![None; own.len()]);
        let is_metal = self.language == Language::Metal;
        for (turn, &index) in order.iter().enumerate() {
            let (field, offset) = (&own[index], offsets[index]);
            if types.leaf_count(field.ty) == 0 || types.as_object(types.innermost(field.ty).0).is_some() {
                let shape = Rc::new(Shape::new(field.ty, Form::Same));
                members[index] = Some(Member { fields: 0..0, offset: None, shape });
                continue;
            }
            let (ty, row_major, mut align) =
                (field.ty, field.row_major, common_alignment(placed.align, offset | stride));
            let room = order.get(turn + 1).map_or(stride, |&next| offsets[next]).saturating_sub(offset);
            // Metal's vector of three takes the room of four.
            let is_vector = ty.is_numeric() && Rule::Registers.vectors(ty, row_major).is_none();
            let len = if is_vector { types.leaf_count(ty) as u32 } else { 0 };
            if is_metal && is_vector && room < len.next_power_of_two() * ty.component().bytes() {
                align = ty.component().bytes();
            }
            let placed = Placed { ty, row_major, align, is_element: false, ..placed };
            let mut shape = self.shape(types, placed)?;
            if is_metal && offset < packer.end {
                packer.fields.last_mut()?.in_padding.push((field.name.clone(), offset));
                members[index] = Some(Member { fields: 0..0, offset: Some(offset), shape });
                continue;
            }
            // In a block the elements of an array take a register each, so the components become fields.
            let is_split =
                !is_metal && placed.rule == Some(Rule::Registers) && ty.is_vector() && !shape.ty.is_numeric();
            if is_split {
                shape = self.shape(types, Placed { ty: Ty::scalar(ty.component()), ..placed })?;
            }
            if placed.rule.is_some() {
                packer.reach(types, offset, shape.align)?;
            }
            let (first, count) = (packer.fields.len() as u32, if is_split { field.ty.columns() } else { 1 });
            for letter in ["_x", "_y", "_z", "_w"].iter().take(count as usize) {
                packer.add(format!("{}{}", field.name, if is_split { letter } else { "" }), &shape);
            }
            members[index] = Some(Member { fields: first..first + count, offset: None, shape });
        }
        // Metal wants a buffer as long as its struct, so that gets no padding which it can do without.
        let size =
            if is_metal && !placed.is_element { packer.end.checked_next_multiple_of(packer.align)? } else { stride };
        if let Some(rule) = placed.rule {
            packer.align = self.rounded(packer.align, rule);
            packer.reach(types, size, packer.align)?;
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
        Some(Shape::sized(ty, Form::Struct(members), size, align))
    }
}

/// The fields of a stored struct so far.
struct Packer {
    language: Language,
    fields: Vec<Field>,
    end: u32,
    align: u32,
}

impl Packer {
    fn new(language: Language) -> Self {
        Packer { language, fields: Vec::new(), end: 0, align: 1 }
    }

    /// Pads until the next place with this alignment is at an offset.
    fn reach(&mut self, types: &mut Types, offset: u32, align: u32) -> Option<()> {
        /// A wider gap costs less as words than as text.
        const MOST_PADDING: u32 = 1024;
        let has_arrays = self.language == Language::Metal;
        offset.checked_sub(self.end).filter(|&gap| gap <= MOST_PADDING || has_arrays)?;
        while self.end.next_multiple_of(align) < offset {
            let (ty, size) = match offset - self.end {
                gap @ 8.. if has_arrays && self.end.is_multiple_of(4) && self.align >= 4 => {
                    (types.array(Ty::UINT, gap / 4), gap & !3)
                }
                gap @ 4.. if has_arrays && self.align < 4 => (types.array(Ty::scalar(Scalar::U16), gap / 2), gap),
                16.. if self.end.is_multiple_of(16) && self.align >= 16 => (Ty::vector(Scalar::U32, 4), 16),
                4.. if self.end.is_multiple_of(4) => (Ty::UINT, 4),
                _ => (Ty::scalar(Scalar::F16), 2),
            };
            let align = if ty.is_numeric() { size } else { 1 };
            self.add(format!("pad{}", self.end), &Shape::sized(ty, Form::Same, size, align));
        }
        self.end = Some(self.end.next_multiple_of(align)).filter(|&end| end == offset)?;
        Some(())
    }

    fn add(&mut self, name: String, shape: &Shape) {
        self.fields.push(Field::new(name, shape.ty));
        (self.end, self.align) = (self.end.saturating_add(shape.size), self.align.max(shape.align));
    }
}
