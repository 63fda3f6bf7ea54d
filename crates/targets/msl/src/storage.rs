//! Metal types with Direct3D's byte layout.
//!
//! Where a value's own type already lies right, a buffer uses it. Otherwise a struct gets a twin with packed vectors
//! and padding, and a function to convert each way.

use std::rc::Rc;

use base::{HashMap, OrderBy, limits};
use ir::{GlobalId, Scalar, Space, Struct, Ty, TypeKind};
use layout::{Layout, Layouts, Rule};
use source::{Expr, Level};

use crate::Writer;
use crate::memory::{Index, Place};
use crate::types::{flattened, is_native_matrix};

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

/// What has been worked out of each type.
#[derive(Default)]
pub struct Storage {
    pub layouts: Layouts,
    pub struct_names: HashMap<(Ty, Form), String>,
    pub field_names: HashMap<Ty, Rc<[String]>>,
    naturals: HashMap<(Ty, Rule, bool), Option<Layout>>,
    members: HashMap<(Ty, Form), Rc<[Member]>>,
}

/// How a struct's twin holds a field.
#[derive(Clone, Copy)]
struct Member {
    form: Form,
    offset: u32,
    /// It lies in the padding of the one before, where Metal can put no member, so it is reached by its offset.
    is_hidden: bool,
}

fn common_alignment(align: u32, bytes: u32) -> u32 {
    1 << (align | bytes).trailing_zeros()
}

pub fn stored_scalar(scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::Bool => Scalar::U32,
        Scalar::MinF16 => Scalar::F32,
        _ => scalar,
    }
}

impl Writer<'_> {
    /// The form of a buffer's element, or of its one block.
    pub(crate) fn root_form(&mut self, ty: Ty, rule: Rule, row_major: bool) -> Form {
        let stride = self.storage.layouts.stride(&self.module.types, ty, row_major, rule);
        self.settle(ty, rule, row_major, common_alignment(REGISTER, stride), stride)
    }

    /// Group-shared memory and payloads are as tight as in Direct3D, so that the same amount fits.
    pub(crate) fn global_form(&mut self, id: GlobalId) -> Form {
        let global = &self.module.globals[id];
        let is_shared = matches!(global.space, Space::Workgroup | Space::TaskPayload);
        if is_shared { self.root_form(global.ty, Rule::Scalar, true) } else { Form::Value }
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
        if let Some(&known) = self.storage.naturals.get(&(ty, rule, row_major)) {
            return known;
        }
        let layout = self.find_natural(ty, rule, row_major);
        self.storage.naturals.insert((ty, rule, row_major), layout);
        layout
    }

    fn find_natural(&mut self, ty: Ty, rule: Rule, row_major: bool) -> Option<Layout> {
        let types = &self.module.types;
        let repeated = |one: Layout, count: u32, stride| {
            (one.size == stride).then(|| Layout { size: stride.saturating_mul(count), ..one })
        };
        match (types.kind(ty), rule.vectors(ty, row_major)) {
            (TypeKind::Array(element, len), _) => {
                let stride = self.storage.layouts.stride(types, element, row_major, rule);
                repeated(self.natural(element, rule, row_major)?, len, stride)
            }
            (TypeKind::Struct(definition), _) => {
                let mut whole = Layout { size: 0, align: 1 };
                for (index, field) in definition.fields.iter().enumerate() {
                    let layout = self.natural(field.ty, rule, field.row_major)?;
                    let offset = whole.size.checked_next_multiple_of(layout.align)?;
                    (offset == self.storage.layouts.offsets(types, ty, rule)[index]).then_some(())?;
                    whole = Layout { size: offset.checked_add(layout.size)?, align: whole.align.max(layout.align) };
                }
                Some(Layout { size: whole.size.checked_next_multiple_of(whole.align)?, ..whole })
                    .filter(|it| it.size > 0)
            }
            _ if !ty.is_numeric() || stored_scalar(ty.component()) != ty.component() => None,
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
    fn element_form(&mut self, element: Ty, form: Form) -> (Form, bool) {
        let Form::Packed { rule, row_major, align } = form else { return (form, false) };
        let stride = self.storage.layouts.stride(&self.module.types, element, row_major, rule);
        let form = self.settle(element, rule, row_major, common_alignment(align, stride), stride);
        (form, self.size_of(element, form, rule, row_major) < stride)
    }

    /// Metal's `sizeof`.
    fn size_of(&mut self, ty: Ty, form: Form, rule: Rule, row_major: bool) -> u32 {
        let types = &self.module.types;
        match form {
            Form::Value => self.natural(ty, rule, row_major).map_or(0, |layout| layout.size),
            _ if ty.is_numeric() && rule.vectors(ty, row_major).is_none() => {
                self.storage.layouts.of(types, ty, row_major, rule).size
            }
            _ => self.storage.layouts.stride(types, ty, row_major, rule),
        }
    }

    fn members(&mut self, ty: Ty, form: Form, rule: Rule, align: u32) -> Rc<[Member]> {
        if let Some(known) = self.storage.members.get(&(ty, form)) {
            return known.clone();
        }
        let (types, layouts) = (&self.module.types, &mut self.storage.layouts);
        let fields = types.as_struct(ty).map_or(&[][..], |definition| &definition.fields);
        let (offsets, size) = (layouts.offsets(types, ty, rule).to_vec(), layouts.stride(types, ty, false, rule));
        let mut members = vec![Member { form, offset: 0, is_hidden: false }; fields.len()];
        let mut order: Vec<usize> = (0..members.len()).collect();
        order.order_by(|&index| offsets[index]);
        let mut end = 0;
        for (at, &index) in order.iter().enumerate() {
            let (field, offset) = (&fields[index], offsets[index]);
            let room = order.get(at + 1).map_or(size, |&next| offsets[next]).saturating_sub(offset);
            let form = self.settle(field.ty, rule, field.row_major, common_alignment(align, offset | size), room);
            let own = self.size_of(field.ty, form, rule, field.row_major);
            members[index] = Member { form, offset, is_hidden: offset < end || own == 0 };
            end = if members[index].is_hidden { end } else { offset.saturating_add(own) };
        }
        self.storage.members.entry((ty, form)).insert_entry(members.into()).get().clone()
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

    pub(crate) fn stored_field(&mut self, whole: &Place, index: usize) -> (Expr, Form) {
        let named = whole.expr.dot(&self.field_names(whole.ty)[index]);
        let Form::Packed { rule, align, .. } = whole.form else { return (named, Form::Value) };
        let member = self.members(whole.ty, whole.form, rule, align)[index];
        if !member.is_hidden {
            return (named, member.form);
        }
        let stored = self.stored(self.module.types.member(whole.ty, index as u32), member.form);
        let (space, address) = (whole.space, Expr::prefix("&", &whole.expr));
        let cast = format!("*({space} {stored}*)(({space} char*){address} + {})", member.offset);
        (Expr::new(cast, Level::Prefix), member.form)
    }

    /// The Metal type of a form.
    pub(crate) fn stored(&mut self, ty: Ty, form: Form) -> String {
        let module = self.module;
        let (element, count) = match (form, module.types.kind(ty), Self::vectors_of(ty, form)) {
            (Form::Value, ..) => return self.ty(ty),
            (Form::Transposed, ..) => return self.ty(ty.transposed()),
            (Form::Packed { rule, align, .. }, TypeKind::Struct(definition), _) => {
                return self.twin(ty, definition, form, (rule, align));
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

    fn twin(&mut self, ty: Ty, definition: &Struct, form: Form, (rule, align): (Rule, u32)) -> String {
        if let Some(name) = self.storage.struct_names.get(&(ty, form)) {
            return name.clone();
        }
        let (names, members) = (self.field_names(ty), self.members(ty, form, rule, align));
        let mut members: Vec<_> = members.iter().zip(&definition.fields).zip(&names[..]).collect();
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
        text += &padding(end, self.storage.layouts.stride(&self.module.types, ty, false, rule));
        // Twins that differ only in what they may assume of their place are often the same.
        let wish = format!("{}_packed", definition.name);
        let name = self.declare(format!("{ty:?}{text}"), &wish, |_, name| format!("struct {name} {{\n{text}}};\n"));
        self.storage.struct_names.insert((ty, form), name.clone());
        name
    }

    /// The value at a place.
    pub(crate) fn unpack(&mut self, place: Place) -> Expr {
        let Place { expr, ty, form, space, .. } = place;
        match form {
            Form::Value => expr,
            Form::Transposed => Expr::call("transpose", [expr]),
            _ if ty.is_scalar() => self.convert(expr, Ty::scalar(stored_scalar(ty.component())), ty.component()),
            _ if ty.is_numeric() && Self::vectors_of(ty, form).is_none() => {
                let whole = flattened(ty).with_component(stored_scalar(ty.component()));
                let unpacked = Expr::call(&self.ty(whole), [expr]);
                self.convert(unpacked, whole, ty.component())
            }
            _ => Expr::call(&self.converter(ty, form, space, false), [expr]),
        }
    }

    /// The statement that stores a value.
    pub(crate) fn pack(&mut self, place: &Place, value: &Expr) -> String {
        let &Place { ref expr, ty, form, space, .. } = place;
        match form {
            Form::Value => format!("{expr} = {value};"),
            Form::Transposed => format!("{expr} = transpose({value});"),
            _ if !ty.is_numeric() || Self::vectors_of(ty, form).is_some() => {
                format!("{}({expr}, {value});", self.converter(ty, form, space, true))
            }
            _ => format!("{expr} = {};", self.convert(value.clone(), flattened(ty), stored_scalar(ty.component()))),
        }
    }

    /// The function that loads or stores a packed matrix, array or struct.
    fn converter(&mut self, ty: Ty, form: Form, space: &'static str, stores: bool) -> String {
        let (stored, plain) = (self.stored(ty, form), self.ty(ty));
        let wish = format!("{}_{}", if stores { "store" } else { "load" }, plain.trim_start_matches("array<"));
        let space = match space {
            "device" if !stores => "const device",
            "threadgroup" if !stores => "const threadgroup",
            "coherent(device) device" if !stores => "const coherent(device) device",
            space => space,
        };
        self.declare(format!("{stores} {space} {stored} {ty:?} {form:?}"), &wish, |w, name| {
            let lines = w.conversion(Place::new(Expr::atom("stored"), ty, form, space), stores);
            let lines: String = lines.iter().map(|line| format!("    {line}\n")).collect();
            if stores {
                format!("static void {name}({space} {stored}& stored, {plain} value) {{\n{lines}}}\n")
            } else {
                format!("static {plain} {name}({space} {stored}& stored) {{\n    {plain} value;\n{lines}    return value;\n}}\n")
            }
        })
    }

    /// The statements that copy between a place and `value`.
    fn conversion(&mut self, stored: Place, stores: bool) -> Vec<String> {
        let (types, ty, value) = (&self.module.types, stored.ty, Expr::atom("value"));
        if types.leaf_count(ty) > limits::VALUE_SCALARS {
            self.fail(
                base::Code::Limit,
                format_args!("more than {} scalars are copied at once", limits::VALUE_SCALARS),
            );
        }
        let copy = |w: &mut Self, index: Index, part: Expr| {
            let place = w.descend(stored.clone(), index);
            if stores { w.store_to(place, &part) } else { vec![format!("{part} = {};", w.load_from(place))] }
        };
        if let Some((_, len)) = types.as_array(ty) {
            let step = copy(self, Index::Computed(Expr::atom("i")), value.at("i"));
            return vec![format!("for (int i = 0; i < {len}; i++) {}", step.concat())];
        }
        let each = (0..types.member_count(ty)).flat_map(|index| {
            let part = self.member_of(&value, ty, index);
            copy(self, Index::Known(index), part)
        });
        each.collect()
    }
}
