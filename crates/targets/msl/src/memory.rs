//! Pointers, loads and stores.

use ir::{GlobalId, Op, Space, Ty, TypeKind, Value};
use source::{Expr, Language, Level, letters};

use crate::Writer;
use crate::needs::{Need, global_space};
use crate::storage::{Form, stored_scalar};
use crate::types::{flattened, is_single_row};

#[derive(Clone)]
pub enum Index {
    Known(u32),
    Computed(Expr),
}

impl Index {
    pub fn expr(&self) -> Expr {
        match self {
            Index::Known(number) => Expr::atom(number.to_string()),
            Index::Computed(expr) => expr.clone(),
        }
    }
}

/// What a pointer of the IR leads to.
#[derive(Clone)]
pub struct Place {
    pub expr: Expr,
    pub ty: Ty,
    pub form: Form,
    pub space: &'static str,
    /// For a row of a matrix that is stored as columns: a column's type, and which row. `expr` is the matrix.
    row: Option<(Ty, Index)>,
    /// For a component: its vector, and which it is.
    within: Option<(Expr, Index)>,
}

impl Place {
    pub fn new(expr: Expr, ty: Ty, form: Form, space: &'static str) -> Place {
        Place { expr, ty, form, space, row: None, within: None }
    }

    /// A pointer of another type to a scalar. No pointer can be taken to a vector's component, so it is counted to.
    pub fn address_as(&self, pointee: &str) -> Expr {
        let whole = self.within.as_ref().map_or(&self.expr, |(vector, _)| vector);
        let start = Expr::new(format!("({} {pointee}*){}", self.space, Expr::prefix("&", whole)), Level::Prefix);
        self.within.as_ref().map_or(start.clone(), |(_, index)| Expr::binary(&start, "+", &index.expr()))
    }

    /// A component of the vector here. Packed vectors have no swizzles before Metal 2.1.
    fn component(self, index: Index) -> Place {
        let (expr, ty) = (self.expr, Ty::scalar(self.ty.component()));
        let member = match index {
            Index::Known(at) if !matches!(self.form, Form::Packed { .. }) => expr.dot(letters(at, 1)),
            _ => expr.at(index.expr()),
        };
        Place { within: Some((expr, index)), ..Place::new(member, ty, self.form, self.space) }
    }
}

impl Writer<'_> {
    pub(crate) fn place(&mut self, pointer: Value) -> Place {
        let module = self.module;
        let (inst, args) = (&module[pointer], module.args(pointer));
        let ty = inst.ty.pointee();
        match inst.op {
            Op::Element if module[args[0]].op == Op::Contents && self.is_structured(module.args(args[0])[0]) => {
                let (buffer, index) = (self.contents(module.args(args[0])[0]), self.index(args[1]));
                Place { expr: buffer.expr.at(index.expr()), ty, ..buffer }
            }
            Op::Element if let Some(points) = self.points_at(args[0]) => {
                Place::new(points.at(&self.index(args[1]).expr()), ty, Form::Value, "device")
            }
            Op::Field | Op::Element => {
                let whole = self.place(args[0]);
                let index = if inst.op == Op::Field { Index::Known(inst.imm as u32) } else { self.index(args[1]) };
                self.descend(whole, index)
            }
            Op::Contents => self.contents(args[0]),
            Op::Global => self.global(GlobalId(inst.imm as u32)),
            _ => {
                let name = self.tree.name(pointer).map(Expr::atom);
                Place::new(
                    name.unwrap_or_else(|| self.not_implemented("a buffer's address")),
                    ty,
                    Form::Value,
                    "thread",
                )
            }
        }
    }

    pub(crate) fn index(&mut self, index: Value) -> Index {
        match self.module.bits(index) {
            Some(bits) => Index::Known(bits as u32),
            None => Index::Computed(self.operand(index)),
        }
    }

    pub(crate) fn global(&mut self, id: GlobalId) -> Place {
        let global = &self.module.globals[id];
        let (expr, space) = match global.space {
            Space::Input => return self.port(id),
            Space::Output if self.ports.stage != Some(ir::Stage::Mesh) => return self.port(id),
            Space::Workgroup | Space::Private | Space::Output | Space::TaskPayload => {
                (self.need(Need::Global(id)), global_space(global.space))
            }
            Space::Constant => {
                let wish = if global.name.is_empty() { "table" } else { &global.name };
                let name = self.declare(format!("{id:?}"), wish, |w, name| {
                    let initial = if global.init.is_some() { w.constant(global.init) } else { w.zero(global.ty) };
                    format!("constant {} {name} = {initial};\n", w.ty(global.ty))
                });
                (Expr::atom(name), "constant")
            }
            _ => (self.not_implemented("a ray tracing pipeline"), "thread"),
        };
        Place::new(expr, global.ty, self.global_form(id), space)
    }

    /// The place of a member.
    pub(crate) fn descend(&mut self, whole: Place, index: Index) -> Place {
        let (module, ty, space) = (self.module, whole.ty, whole.space);
        // A constant index past the end would not compile, and its result is undefined anyway.
        let (index, number) = match index {
            Index::Known(number) => {
                let number = number.min(module.types.member_count(ty).wrapping_sub(1));
                (Index::Known(number), number)
            }
            computed => (computed, 0),
        };
        let member = module.types.member(ty, number);
        match (whole.row.clone(), module.types.kind(ty), Self::vectors_of(ty, whole.form)) {
            (Some((column, row)), ..) => {
                let (expr, form) = self.stored_element(&whole.expr, column, whole.form, &index.expr());
                let column = Place::new(expr, column, form, space);
                if column.ty.is_scalar() { column } else { column.component(row) }
            }
            (_, TypeKind::Struct(_), _) => {
                let (expr, form) = self.stored_field(&whole, number as usize);
                Place::new(expr, member, form, space)
            }
            (_, _, Some((column, _, true))) if member.is_scalar() => {
                let across = Place { ty: member, row: Some((column, index)), ..whole };
                self.descend(across, Index::Known(0))
            }
            (_, _, Some((column, _, true))) => Place { ty: member, row: Some((column, index)), ..whole },
            (_, TypeKind::Array(element, _), _) | (_, _, Some((element, _, false))) => {
                let (expr, form) = self.stored_element(&whole.expr, element, whole.form, &index.expr());
                Place::new(expr, member, form, space)
            }
            _ if is_single_row(ty) => Place { ty: member, ..whole },
            _ if flattened(ty).is_vector() => whole.component(index),
            _ => Place::new(whole.expr.at(index.expr()), member, whole.form, space),
        }
    }

    /// The places of the components of a row that lies across columns.
    fn scatter(&mut self, place: &Place) -> Vec<Place> {
        (0..place.ty.columns()).map(|index| self.descend(place.clone(), Index::Known(index))).collect()
    }

    pub(crate) fn load(&mut self, pointer: Value) -> Expr {
        if let Some(points) = self.points_at(pointer) {
            let ty = self.module.ty(pointer).pointee();
            let each = (0..self.module.types.member_count(ty)).map(|at| points.at(&Index::Known(at).expr()));
            return self.construct(ty, each.collect());
        }
        let place = self.place(pointer);
        self.load_from(place)
    }

    pub(crate) fn load_from(&mut self, place: Place) -> Expr {
        if place.row.is_none() {
            return self.unpack(place);
        }
        let parts = self.scatter(&place).into_iter().map(|part| self.unpack(part)).collect();
        self.construct(place.ty, parts)
    }

    pub(crate) fn store(&mut self, pointer: Value, value: Value) -> Option<Expr> {
        let (place, new) = (self.place(pointer), self.operand(value));
        for statement in self.store_to(place, &new) {
            self.line(statement);
        }
        None
    }

    /// The statements that store a value. One for a row of a matrix spells it for each component.
    pub(crate) fn store_to(&mut self, mut place: Place, value: &Expr) -> Vec<String> {
        if place.row.is_some() {
            let parts = (0..).zip(self.scatter(&place));
            return parts.flat_map(|(index, part)| self.store_to(part, &value.dot(letters(index, 1)))).collect();
        }
        // Metal may write a whole vector for one component, and so undo another thread's write.
        if place.space != "thread"
            && let Some((vector, index)) = place.within.take()
        {
            let scalar = place.ty.component();
            let name = self.scalar_name(if place.form == Form::Value { scalar } else { stored_scalar(scalar) });
            place.expr = Place { expr: vector, ..place.clone() }.address_as(name).at(index.expr());
        }
        vec![self.pack(&place, value)]
    }
}
