//! Raw buffers, sizes and counters.

use ir::{ObjectKind, Op, Scalar, Ty, Value, view};
use layout::Rule;
use source::{Expr, Language, Level, letters, list};

use crate::Writer;
use crate::needs::Need;

/// A load or store of one type in the raw buffers of one address space.
#[derive(Clone, Copy, Debug)]
struct Access {
    ty: Ty,
    space: &'static str,
    stores: bool,
}

impl Access {
    /// C++ lets a compiler assume that numbers of two types never overlap. So a buffer that is written holds only
    /// uints, and bytes, which may overlap anything.
    fn carrier(self) -> Option<String> {
        let (scalar, len) = (self.ty.component(), self.ty.columns());
        let (unit, count) = match scalar.bits() {
            16 if self.space != "const device" => ("uchar", 2 * len),
            16 => ("ushort", len),
            bits => ("uint", bits / 32 * len),
        };
        match count {
            1 => Some(unit.to_owned()),
            2..=4 => Some(format!("{unit}{count}")),
            _ => None,
        }
    }
}

impl Writer<'_> {
    pub(crate) fn raw_access(&mut self, value: Value) -> Expr {
        let it: view::RawAccess = self.module.view(value);
        let ty = self.module.ty(it.stored.unwrap_or(value));
        let access = Access { ty, space: self.space(it.buffer), stores: it.stored.is_some() };
        let mut arguments = vec![self.handle(it.buffer)];
        arguments.extend(self.options.checks_bounds().then(|| self.pick(it.buffer, Need::Size)));
        arguments.push(self.index(it.offset).expr());
        arguments.extend(it.stored.map(|stored| self.operand(stored)));
        Expr::call(&self.accessor(access), arguments)
    }

    /// The function for an access. Each component that lies outside the buffer reads as zero, and is not written.
    fn accessor(&mut self, access: Access) -> String {
        let Access { ty, space, stores } = access;
        let name = self.ty(ty);
        let wish = format!("{}_{name}", if stores { "store" } else { "load" });
        self.declare(format!("{access:?}"), &wish, |w, function| {
            let (is_checked, bytes) = (w.options.checks_bounds(), ty.columns() * ty.component().bytes());
            let size = if is_checked { "size, " } else { "" };
            let is_inside = format!("size >= {bytes} && at <= size - {bytes}");
            let mut lines = Vec::new();
            match w.whole_access(access) {
                Some(whole) if is_checked && stores => lines.push(format!("if ({is_inside}) return void({whole});")),
                Some(whole) if is_checked => lines.push(format!("if ({is_inside}) return {whole};")),
                Some(whole) => lines.push(format!("{}{whole};", if stores { "" } else { "return " })),
                None => {}
            }
            if ty.is_scalar() && is_checked && !stores {
                lines.push(format!("return {};", w.zero(ty)));
            } else if ty.is_vector() && (is_checked || lines.is_empty()) {
                let one = w.accessor(Access { ty: Ty::scalar(ty.component()), ..access });
                let parts = (0..ty.columns()).map(|index| {
                    let step = index * ty.component().bytes();
                    let at = if step == 0 { "at".to_owned() } else { format!("addsat(at, {step}u)") };
                    let value = if stores { format!(", value.{}", letters(index, 1)) } else { String::new() };
                    format!("{one}(buffer, {size}{at}{value})")
                });
                if stores {
                    lines.extend(parts.map(|part| part + ";"));
                } else {
                    lines.push(format!("return {name}({});", list(parts)));
                }
            }
            let (returns, value) =
                if stores { ("void", format!(", {name} value")) } else { (&name[..], String::new()) };
            let (size, body) = (if is_checked { "uint size, " } else { "" }, lines.join("\n    "));
            format!("static {returns} {function}({space} char* buffer, {size}uint at{value}) {{\n    {body}\n}}\n")
        })
    }

    /// An access of all components at once, unless they are too many bytes for one vector.
    fn whole_access(&mut self, access: Access) -> Option<Expr> {
        let (carrier, ty) = (access.carrier()?, access.ty);
        let is_vector = carrier.ends_with(|last: char| last.is_ascii_digit());
        let stored = if is_vector { format!("packed_{carrier}") } else { carrier.clone() };
        let place = Expr::new(format!("*({} {stored}*)(buffer + at)", access.space), Level::Prefix);
        let whole = ty.with_component(crate::storage::stored_scalar(ty.component()));
        let name = self.ty(whole);
        let cast =
            |to: &str, expr: Expr| if name == carrier { expr } else { Expr::call(&format!("as_type<{to}>"), [expr]) };
        if access.stores {
            let bits = cast(&carrier, self.convert(Expr::atom("value"), ty, whole.component()));
            return Some(Expr::new(format!("{place} = {bits}"), Level::Choice));
        }
        let bits = if is_vector { Expr::call(&carrier, [place]) } else { place };
        Some(self.convert(cast(&name, bits), whole, ty.component()))
    }

    pub(crate) fn count(&mut self, value: Value) -> Expr {
        let arguments = [self.pick(self.module.args(value)[0], Need::Counter), Expr::atom("1u, memory_order_relaxed")];
        if self.module[value].op == Op::Increment {
            return Expr::call("atomic_fetch_add_explicit", arguments);
        }
        Expr::binary(&Expr::call("atomic_fetch_sub_explicit", arguments), "-", &Expr::atom("1u"))
    }

    pub(crate) fn stride(&mut self, buffer: Value) -> Expr {
        let object = self.module.object(buffer);
        let stride = self.storage.layouts.stride(&self.module.types, object.element, object.row_major, Rule::Scalar);
        self.number(Scalar::U32, stride.max(1).into())
    }

    pub(crate) fn buffer_size(&mut self, buffer: Value) -> Expr {
        let bytes = self.pick(buffer, Need::Size);
        match self.module.object(buffer).kind {
            ObjectKind::RawBuffer | ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer => bytes,
            _ => Expr::binary(&bytes, "/", &self.stride(buffer)),
        }
    }
}
