//! Raw buffers, sizes and counters.

use bind::metal::Part;
use ir::{Op, Value, view};
use source::{Expr, Language, Level, Speller};

use crate::Writer;

impl Writer<'_> {
    /// The legaliser has checked the bounds, and left only what one vector can carry.
    pub(crate) fn on_bytes(&mut self, value: Value) -> Expr {
        let module = self.module;
        if module[value].op == Op::Handle {
            return self.handle(value);
        }
        let it: view::RawAccess = module.view(value);
        let ty = module.ty(it.stored.unwrap_or(value));
        // C++ lets a compiler assume that numbers of two types never overlap. So a buffer that is written holds only
        // uints, and bytes, which may overlap anything.
        let (unit, count) = match ty.component().bits() {
            16 if module.object(it.buffer).is_writable() => ("uchar", 2 * ty.columns()),
            16 => ("ushort", ty.columns()),
            bits => ("uint", bits / 32 * ty.columns()),
        };
        let (carrier, packing) = if count > 1 { (format!("{unit}{count}"), "packed_") } else { (unit.to_owned(), "") };
        let (name, bytes) = (self.ty(ty), Expr::binary(&self.handle(it.buffer), "+", &self.operand(it.offset)));
        let place = Expr::new(format!("*({} {packing}{carrier}*)({bytes})", self.space(it.buffer)), Level::Prefix);
        let cast =
            |to: &str, expr: Expr| if name == carrier { expr } else { Expr::call(&format!("as_type<{to}>"), [expr]) };
        match it.stored {
            Some(stored) => Expr::new(format!("{place} = {}", cast(&carrier, self.operand(stored))), Level::Choice),
            None => cast(&name, if count > 1 { Expr::call(&carrier, [place]) } else { place }),
        }
    }

    pub(crate) fn on_buffer(&mut self, value: Value, is_read: bool) -> Option<Expr> {
        let (module, buffer) = (self.module, self.module.args(value)[0]);
        let mut count =
            |name| Expr::call(name, [self.pick(buffer, Part::Counter), Expr::atom("1u, memory_order_relaxed")]);
        Some(match module[value].op {
            Op::Increment => count("atomic_fetch_add_explicit"),
            Op::Decrement => Expr::binary(&count("atomic_fetch_sub_explicit"), "-", &Expr::atom("1u")),
            Op::Atomic => self.atomic(value, is_read),
            _ => match module.resource_of(buffer).filter(|&id| module.object_of(id).is_structured()) {
                Some(id) => {
                    let stride = Expr::atom(match self.stored_element(id) {
                        ty if ty.is_numeric() => format!("{}u", layout::metal_size(&module.types, ty)),
                        ty => format!("uint(sizeof({}))", self.ty(ty)),
                    });
                    Expr::binary(&self.pick(buffer, Part::Size), "/", &stride)
                }
                None => self.pick(buffer, Part::Size),
            },
        })
    }
}
