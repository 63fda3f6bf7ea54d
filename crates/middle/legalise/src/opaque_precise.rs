//! Keeps a driver from reordering or fusing `precise` arithmetic, in a language that cannot ask for that.
//!
//! Each result has its bits flipped by a zero that only the running shader can know to be zero.

use base::Span;
use ir::{Builder, Flags, Global, Module, Op, Scalar, Space, Stage, Ty, Value};

pub fn hide(module: &mut Module) {
    let ([entry], mut has_any) = (&module.entries[..], false) else { return };
    let (function, stage) = (entry.function, entry.stage);
    module.walk_all(&mut |value| has_any |= is_hidden(module, value));
    let (semantic, ty) = match stage {
        Stage::Vertex if has_any => ("SV_VertexID", Ty::UINT),
        Stage::Pixel if has_any => ("SV_Position", Ty::vector(Scalar::F32, 4)),
        Stage::Compute if has_any => ("SV_GroupID", Ty::UINT),
        _ => return,
    };
    let input = crate::stage_io::system_input(module, 0, semantic, ty);
    let variable = Global { is_used: true, ..Global::new("precise_zero", Ty::UINT, Space::Private, Span::NONE) };
    let zero = module.globals.push(variable);
    let zero = module.global_pointer(zero);
    crate::each_body(module, |module, body| {
        module.rewrite(body, |b, value| is_hidden(b, value).then(|| flip(b, value, zero)))
    });

    // No vertex, pixel or group has the number with every bit set.
    let (body, b) = (module.functions[function].body, &mut Builder::new(module));
    let (mark, given) = (b.open(), b.load(input));
    let number = b.extract(given, 0);
    let (bits, last) = (b.bitcast(number, Scalar::U32), b.uint(u32::MAX));
    let never = b.compare(Op::Eq, bits, last);
    let never = b.convert(never, Scalar::U32);
    b.store(zero, never);
    (0..body.len()).for_each(|at| b.adopt(b.lists[body][at]));
    b.functions[function].body = b.close(mark);
}

fn is_hidden(module: &Module, value: Value) -> bool {
    let inst = &module[value];
    inst.flags.contains(Flags::PRECISE)
        && matches!(inst.op, Op::Add | Op::Sub | Op::Mul | Op::Div)
        && !inst.ty.is_matrix()
}

fn flip(b: &mut Builder, value: Value, zero: Value) -> Value {
    let (inst, args) = (b[value], ir::Values::from_slice(b.args(value)));
    let result = b.push(inst.op, inst.ty, &args, 0);
    b[result].flags = inst.flags;
    let (single, zero) = (b.convert(result, Scalar::F32), b.load(zero));
    let (bits, zeros) = (b.bitcast(single, Scalar::U32), b.splat(zero, inst.ty.columns()));
    let bits = b.same(Op::Xor, &[bits, zeros]);
    let single = b.bitcast(bits, Scalar::F32);
    b.convert(single, inst.ty.component())
}
