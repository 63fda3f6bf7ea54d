//! Atomic operations on buffers, group-shared memory and textures.

use ir::{Atomic, Op, Scalar, Ty, Value, view};
use source::{Expr, Language, Speller};

use crate::Writer;

/// Metal's exchange may fail for no reason, so it is tried until it works or finds another value.
const COMPARE_EXCHANGE: &str = "\
template <typename Pointer, typename T>
static T $(Pointer object, T compare, T value) {
    T found = compare;
    while (found == compare && !atomic_compare_exchange_weak_explicit(object, &found, value, memory_order_relaxed, memory_order_relaxed)) {
    }
    return found;
}
";

const TEXEL_COMPARE_EXCHANGE: &str = "\
template <typename Texture, typename T, typename... At>
static T $(Texture texture, T compare, T value, At... at) {
    vec<T, 4> found(compare);
    while (found.x == compare && !texture.atomic_compare_exchange_weak(at..., &found, vec<T, 4>(value))) {
    }
    return found.x;
}
";

/// In the order of `Atomic`.
const NAMES: [&str; 7] = ["fetch_add", "fetch_and", "fetch_or", "fetch_xor", "fetch_min", "fetch_max", "exchange"];

impl Writer<'_> {
    /// `is_read` says that the old value is used.
    pub(crate) fn atomic(&mut self, value: Value, is_read: bool) -> Expr {
        let module = self.module;
        let (inst, it) = (&module[value], module.view::<view::Atomic>(value));
        let (kind, scalar) = (Atomic::from_imm(inst.imm), inst.ty.component());
        let mut name = NAMES.get(kind as usize).copied();
        if scalar.bits() == 64 {
            self.unit.check(validate::metal::wide_atomic(module, value, is_read, &mut self.versions));
            name = Some(if kind == Atomic::Min { "min" } else { "max" });
        }

        // Floats are exchanged as their bits, and a texture's own type decides for it.
        let is_texel = module[it.pointer].op == Op::TexelAddress;
        let working = match () {
            _ if is_texel => module.object(module.args(it.pointer)[0]).element.component(),
            _ if scalar.is_float() => Scalar::U32,
            _ => scalar,
        };
        let given = it.compare.into_iter().chain([it.value]).map(|operand| {
            let expr = self.operand(operand);
            self.bitcast(expr, inst.ty, Ty::scalar(working))
        });
        let values = given.collect();
        let old = if is_texel {
            self.on_texel(it.pointer, name, working, values)
        } else {
            self.on_memory(it.pointer, name, working, values)
        };
        if !is_read {
            return old;
        }
        let old = if is_texel && name.is_some() { old.dot("x") } else { old };
        self.bitcast(old, Ty::scalar(working), inst.ty)
    }

    /// Without a name, it compares and exchanges.
    fn on_texel(&mut self, pointer: Value, name: Option<&str>, scalar: Scalar, values: Vec<Expr>) -> Expr {
        let target = self.module.args(pointer);
        let (texture, at) = (self.handle(target[0]), self.texel_coordinates(target[0], target[1]));
        let Some(name) = name else {
            let helper = self.helper("compare_exchange_texel", TEXEL_COMPARE_EXCHANGE);
            return Expr::call(&helper, [vec![texture], values, at].concat());
        };
        let texel = Expr::call(&self.ty(Ty::vector(scalar, 4)), values);
        texture.method(&format!("atomic_{name}"), at.into_iter().chain([texel]))
    }

    fn on_memory(&mut self, pointer: Value, name: Option<&str>, scalar: Scalar, values: Vec<Expr>) -> Expr {
        let atomic = format!("atomic_{}", self.scalar_name(scalar));
        let object = self.address_as(pointer, &atomic);
        match name {
            Some(name) => {
                let arguments = [vec![object], values, vec![Expr::atom("memory_order_relaxed")]].concat();
                Expr::call(&format!("atomic_{name}_explicit"), arguments)
            }
            None => Expr::call(&self.helper("compare_exchange", COMPARE_EXCHANGE), [vec![object], values].concat()),
        }
    }
}
