//! Metal types with Direct3D's byte layout.
//!
//! Where a value's own type already lies right, a buffer uses it. Otherwise a struct gets a twin with packed vectors
//! and padding, and a function to convert each way.

use base::{OrderBy, limits};
use ir::{Scalar, Struct, Ty, TypeKind};
use layout::{Layout, Rule};

use crate::Writer;
use crate::expr::{Expr, Level};
use crate::types::{field_names, flattened, is_native_matrix};

const REGISTER: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Value,
    /// A column-major matrix, as Metal's matrix of the transposed shape.
    Transposed,
    /// `align` is what every place of this form is aligned to.
    Packed {
        rule: Rule,
        row_major: bool,
        align: u32,
    },
}

/// How a struct's twin holds a field.
#[derive(Clone, Copy)]
pub struct Member {
    pub form: Form,
    pub offset: u32,
    /// It lies in the padding of the one before, where Metal can put no member, so it is reached by its offset.
    pub is_hidden: bool,
}

fn common_alignment(align: u32, bytes: u32) -> u32 {
    1 << (align | bytes).trailing_zeros()
}

fn stored_scalar(scalar: Scalar) -> Scalar {
    if scalar == Scalar::Bool { Scalar::U32 } else { scalar }
}

impl Writer<'_> {
    /// The form of a buffer's element, or of its one block.
    pub(crate) fn root_form(&mut self, ty: Ty, rule: Rule, row_major: bool) -> Form {
        let stride = self.layouts.stride(&self.module.types, ty, row_major, rule);
        self.settle(ty, rule, row_major, common_alignment(REGISTER, stride), stride)
    }

    /// The simplest form for a place with this alignment and `room`.
    fn settle(&mut self, ty: Ty, rule: Rule, row_major: bool, align: u32, room: u32) -> Form {
        let fits = |layout: Option<Layout>| layout.is_some_and(|it| it.align <= align && it.size <= room);
        if fits(self.natural(ty, rule, row_major)) {
            Form::Value
        } else if is_native_matrix(ty) && !row_major && fits(self.natural(ty.transposed(), rule, true)) {
            Form::Transposed
        } else {
            Form::Packed { rule, row_major: row_major && self.module.types.innermost(ty).0.is_matrix(), align }
        }
    }

    /// The layout of a value's own type, if everything in it is where Direct3D puts it.
    fn natural(&mut self, ty: Ty, rule: Rule, row_major: bool) -> Option<Layout> {
        if let Some(&known) = self.naturals.get(&(ty, rule, row_major)) {
            return known;
        }
        let layout = self.find_natural(ty, rule, row_major);
        self.naturals.insert((ty, rule, row_major), layout);
        layout
    }

    fn find_natural(&mut self, ty: Ty, rule: Rule, row_major: bool) -> Option<Layout> {
        let types = &self.module.types;
        let repeated = |one: Layout, count: u32, stride| {
            (one.size == stride).then(|| Layout { size: stride.saturating_mul(count), ..one })
        };
        match (types.kind(ty), rule.vectors(ty, row_major)) {
            (TypeKind::Array(element, len), _) => repeated(
                self.natural(element, rule, row_major)?,
                len,
                self.layouts.stride(types, element, row_major, rule),
            ),
            (TypeKind::Struct(definition), _) => {
                let mut whole = Layout { size: 0, align: 1 };
                for (index, field) in definition.fields.iter().enumerate() {
                    let layout = self.natural(field.ty, rule, field.row_major)?;
                    let offset = whole.size.checked_next_multiple_of(layout.align)?;
                    (offset == self.layouts.offsets(types, ty, rule)[index]).then_some(())?;
                    whole = Layout { size: offset.checked_add(layout.size)?, align: whole.align.max(layout.align) };
                }
                Some(Layout { size: whole.size.checked_next_multiple_of(whole.align)?, ..whole })
                    .filter(|it| it.size > 0)
            }
            _ if !ty.is_numeric() || ty.component() == Scalar::Bool => None,
            (_, Some(vectors)) if row_major && vectors.len > 1 => {
                repeated(self.natural(types.member(ty, 0), rule, false)?, vectors.count, vectors.stride)
            }
            (_, Some(_)) => None,
            (_, None) => {
                let size = ty.component().bytes() * flattened(ty).columns().next_power_of_two();
                Some(Layout { size, align: size })
            }
        }
    }

    /// The form of an array's elements, and whether each is wrapped to fill whole registers.
    pub(crate) fn element_form(&mut self, element: Ty, form: Form) -> (Form, bool) {
        let Form::Packed { rule, row_major, align } = form else { return (form, false) };
        let stride = self.layouts.stride(&self.module.types, element, row_major, rule);
        let form = self.settle(element, rule, row_major, common_alignment(align, stride), stride);
        (form, self.size_of(element, form, rule, row_major) < stride)
    }

    /// Metal's `sizeof`.
    fn size_of(&mut self, ty: Ty, form: Form, rule: Rule, row_major: bool) -> u32 {
        let types = &self.module.types;
        match form {
            Form::Value => self.natural(ty, rule, row_major).map_or(0, |layout| layout.size),
            _ if ty.is_numeric() && rule.vectors(ty, row_major).is_none() => {
                self.layouts.of(types, ty, row_major, rule).size
            }
            _ => self.layouts.stride(types, ty, row_major, rule),
        }
    }

    pub(crate) fn members(&mut self, ty: Ty, definition: &Struct, form: Form) -> Vec<Member> {
        let mut members = vec![Member { form, offset: 0, is_hidden: false }; definition.fields.len()];
        let Form::Packed { rule, align, .. } = form else { return members };
        let types = &self.module.types;
        let (offsets, size) =
            (self.layouts.offsets(types, ty, rule).to_vec(), self.layouts.stride(types, ty, false, rule));
        let mut order: Vec<usize> = (0..members.len()).collect();
        order.order_by(|&index| offsets[index]);
        let mut end = 0;
        for (at, &index) in order.iter().enumerate() {
            let (field, offset) = (&definition.fields[index], offsets[index]);
            let room = order.get(at + 1).map_or(size, |&next| offsets[next]).saturating_sub(offset);
            let form = self.settle(field.ty, rule, field.row_major, common_alignment(align, offset | size), room);
            let own = self.size_of(field.ty, form, rule, field.row_major);
            members[index] = Member { form, offset, is_hidden: offset < end || own == 0 };
            end = if members[index].is_hidden { end } else { offset.saturating_add(own) };
        }
        members
    }

    /// The array of vectors that holds a packed matrix: the type of one, their number, and whether they are columns.
    pub(crate) fn vectors_of(ty: Ty, form: Form) -> Option<(Ty, u32, bool)> {
        match form {
            Form::Value => None,
            Form::Transposed => Some((Ty::vector(ty.component(), ty.rows()), ty.columns(), true)),
            Form::Packed { rule, row_major, .. } => {
                rule.vectors(ty, row_major).map(|it| (Ty::vector(ty.component(), it.len), it.count, !row_major))
            }
        }
    }

    /// Element `index` of a stored array, or vector `index` of a stored matrix.
    pub(crate) fn stored_element(&mut self, array: &Expr, element: Ty, form: Form, index: &Expr) -> (Expr, Form) {
        let (form, is_wrapped) =
            if form == Form::Transposed { (Form::Value, false) } else { self.element_form(element, form) };
        (if is_wrapped { array.at(index).dot("value") } else { array.at(index) }, form)
    }

    pub(crate) fn stored_field(&mut self, whole: &Expr, space: &str, (ty, member): (Ty, Member), name: &str) -> Expr {
        if !member.is_hidden {
            return whole.dot(name);
        }
        let (stored, address) = (self.stored(ty, member.form), Expr::prefix("&", whole));
        Expr::new(format!("*({space} {stored}*)(({space} char*){address} + {})", member.offset), Level::Prefix)
    }

    /// The Metal type of a form.
    pub(crate) fn stored(&mut self, ty: Ty, form: Form) -> String {
        let module = self.module;
        let (element, count) = match (form, module.types.kind(ty), Self::vectors_of(ty, form)) {
            (Form::Value, ..) => return self.ty(ty),
            (Form::Transposed, ..) => return self.ty(ty.transposed()),
            (Form::Packed { rule, .. }, TypeKind::Struct(definition), _) => {
                return self.twin(ty, definition, form, rule);
            }
            (_, TypeKind::Array(element, count), _) | (_, _, Some((element, count, _))) => (element, count),
            _ if !ty.is_numeric() => return self.ty(ty),
            _ => {
                let vector = flattened(ty).with_component(stored_scalar(ty.component()));
                return format!("{}{}", if vector.is_scalar() { "" } else { "packed_" }, self.ty(vector));
            }
        };
        let (form, is_wrapped) = self.element_form(element, form);
        let element = self.stored(element, form);
        if !is_wrapped {
            return format!("array<{element}, {count}>");
        }
        let padded = self.helper("Padded", "template <typename T> struct alignas(16) $ {\n    T value;\n};\n");
        format!("array<{padded}<{element}>, {count}>")
    }

    fn twin(&mut self, ty: Ty, definition: &Struct, form: Form, rule: Rule) -> String {
        if let Some(name) = self.types.get(&(ty, form)) {
            return name.clone();
        }
        let names = field_names(definition);
        let mut members: Vec<_> =
            self.members(ty, definition, form).into_iter().zip(&definition.fields).zip(&names).collect();
        members.order_by(|((member, _), _)| member.offset);
        let (mut text, mut end) = (String::new(), 0);
        let padding = |from: u32, to: u32| {
            if to > from { format!("    char _pad{from}[{}];\n", to - from) } else { String::new() }
        };
        for ((member, field), name) in members {
            let stored = self.stored(field.ty, member.form);
            if member.is_hidden {
                text += &format!("    // {stored} {name} is at byte {}\n", member.offset);
            } else {
                text += &format!("{}    {stored} {name};\n", padding(end, member.offset));
                end = member.offset.saturating_add(self.size_of(field.ty, member.form, rule, field.row_major));
            }
        }
        text += &padding(end, self.layouts.stride(&self.module.types, ty, false, rule));
        // Twins that differ only in what they may assume of their place are often the same.
        let wish = format!("{}_packed", definition.name);
        let name = self.declare(format!("{ty:?}{text}"), &wish, |_, name| format!("struct {name} {{\n{text}}};\n"));
        self.types.insert((ty, form), name.clone());
        name
    }

    /// The value at a place in the address space `space`.
    pub(crate) fn unpack(&mut self, place: Expr, ty: Ty, form: Form, space: &'static str) -> Expr {
        match form {
            Form::Value => place,
            Form::Transposed => Expr::view("transpose", place),
            _ if ty.is_numeric() && Self::vectors_of(ty, form).is_none() => Expr::call(&self.ty(ty), [place]),
            _ => Expr::call(&self.converter(ty, form, space, false), [place]),
        }
    }

    /// The statement that stores a value.
    pub(crate) fn pack(&mut self, place: &Expr, ty: Ty, form: Form, space: &'static str, value: &Expr) -> String {
        match form {
            Form::Value => format!("{place} = {value};"),
            Form::Transposed => format!("{place} = transpose({value});"),
            _ if !ty.is_numeric() || Self::vectors_of(ty, form).is_some() => {
                format!("{}({place}, {value});", self.converter(ty, form, space, true))
            }
            _ if ty.component() == Scalar::Bool => {
                format!("{place} = {}({value});", self.ty(ty.with_component(Scalar::U32)))
            }
            _ => format!("{place} = {value};"),
        }
    }

    /// The function that loads or stores a packed matrix, array or struct.
    fn converter(&mut self, ty: Ty, form: Form, space: &'static str, stores: bool) -> String {
        let (stored, plain) = (self.stored(ty, form), self.ty(ty));
        let wish = format!("{}_{}", if stores { "store" } else { "load" }, plain.trim_start_matches("array<"));
        self.declare(format!("{stores} {space} {stored} {ty:?} {form:?}"), &wish, |w, name| {
            let lines: String = w.conversion(ty, form, space, stores).iter().map(|line| format!("    {line}\n")).collect();
            let reads = if space == "constant" { "" } else { "const " };
            match stores {
                true => format!("static void {name}({space} {stored}& stored, {plain} value) {{\n{lines}}}\n"),
                false => format!(
                    "static {plain} {name}({reads}{} {stored}& stored) {{\n    {plain} value;\n{lines}    return value;\n}}\n",
                    space.trim_start_matches("const ")
                ),
            }
        })
    }

    /// The statements that copy between `stored` and `value`.
    fn conversion(&mut self, ty: Ty, form: Form, space: &'static str, stores: bool) -> Vec<String> {
        let module = self.module;
        let (stored, value) = (Expr::atom("stored"), Expr::atom("value"));
        let space = match space {
            "device" if !stores => "const device",
            "coherent(device) device" if !stores => "const coherent(device) device",
            space => space,
        };
        let copy = |w: &mut Self, (place, form): (Expr, Form), ty: Ty, part: Expr| match stores {
            true => w.pack(&place, ty, form, space, &part),
            false => format!("{part} = {};", w.unpack(place, ty, form, space)),
        };
        if module.types.leaf_count(ty) > limits::VALUE_SCALARS {
            self.fail(
                base::Code::Limit,
                format_args!("more than {} scalars are copied at once", limits::VALUE_SCALARS),
            );
        }
        match (module.types.kind(ty), Self::vectors_of(ty, form)) {
            (TypeKind::Struct(definition), _) => {
                let members = self.members(ty, definition, form).into_iter().zip(&definition.fields);
                (members.zip(field_names(definition)))
                    .map(|((member, field), name)| {
                        let place = self.stored_field(&stored, space, (field.ty, member), &name);
                        copy(self, (place, member.form), field.ty, value.dot(&name))
                    })
                    .collect()
            }
            (TypeKind::Array(element, len), _) => {
                let index = Expr::atom("i");
                let place = self.stored_element(&stored, element, form, &index);
                vec![format!("for (int i = 0; i < {len}; i++) {}", copy(self, place, element, value.at(&index)))]
            }
            (_, vectors) => {
                let (vector, count, are_columns) = vectors.expect("only an aggregate has a converter");
                let mut lines = Vec::new();
                for outer in 0..count {
                    let (place, form) = self.stored_element(&stored, vector, form, &Expr::atom(outer.to_string()));
                    if !are_columns {
                        lines.push(copy(self, (place, form), vector, self.member(&value, ty, outer)));
                        continue;
                    }
                    for row in 0..vector.columns() {
                        let part = self.member(&self.member(&value, ty, row), module.types.member(ty, 0), outer);
                        lines.push(copy(
                            self,
                            (self.member(&place, vector, row), Form::Value),
                            Ty::scalar(ty.component()),
                            part,
                        ));
                    }
                }
                lines
            }
        }
    }
}
