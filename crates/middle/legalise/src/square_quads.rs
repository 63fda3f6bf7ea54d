//! Elsewhere a quad is four threads in a row. In a group of two dimensions Direct3D's is a square, so there each thread
//! takes the ids of its corner of that square.

use base::{Result, bail};
use ir::{Builder, GlobalId, Module, Op, Scalar, SystemValue, Ty, Value};

pub fn renumber(module: &mut Module) -> Result<()> {
    let [entry] = &module.entries[..] else { return Ok(()) };
    let (width, mut has_quads) = (entry.modes.threads[0], false);
    if entry.quads() != Some(ir::Quads::Squares) {
        return Ok(());
    }
    module.walk_all(&mut |value| has_quads |= module[value].op.needs_quad());
    if !has_quads {
        return Ok(());
    } else if entry.modes.thread_constants != [None; 3] {
        bail!(NotImplemented, entry.span, "quads in a specialized group are not implemented");
    }
    let index = crate::stage_io::system_input(module, 0, "SV_GroupIndex", Ty::UINT);
    crate::each_body(module, |module, body| {
        module.rewrite(body, |b, value| {
            let (pointer, ty) = (*b.args(value).first().filter(|_| b[value].op == Op::Load)?, b.ty(value));
            let root = Some(b[b.root(pointer)]).filter(|root| root.op == Op::Global)?;
            let system = b.globals[GlobalId(root.imm as u32)].io.as_ref()?.system;
            matches!(system, SystemValue::GroupIndex | SystemValue::GroupThreadId | SystemValue::DispatchThreadId)
                .then_some(())?;
            let (given, [x, y], zero) = (b.load(pointer), distance(b, index, width), b.uint(0));
            let all = b.construct(Ty::vector(Scalar::U32, 3), &[x, y, zero]);
            let step = match *b.args(pointer) {
                _ if system == SystemValue::GroupIndex => {
                    let rows = with(b, Op::Mul, y, width);
                    b.same(Op::Add, &[rows, x])
                }
                [_, axis] => b.emit(Op::Index, Ty::UINT, &[all, axis], 0),
                _ => b.swizzle(all, &[0, 1, 2][..ty.columns() as usize]),
            };
            let step = b.convert(step, ty.component());
            Some(b.same(Op::Add, &[given, step]))
        })
    });
    Ok(())
}

/// From a thread's place to its corner, along x and y. Two rows hold the same threads either way.
fn distance(b: &mut Builder, index: Value, width: u32) -> [Value; 2] {
    let index = b.load(index);
    let at = with(b, Op::Rem, index, 2 * width);
    let [quad, half, odd] = [(Op::Shr, 2), (Op::Shr, 1), (Op::And, 1)].map(|(op, number)| with(b, op, at, number));
    let left = with(b, Op::Shl, quad, 1);
    let corner = [b.same(Op::Or, &[left, odd]), with(b, Op::And, half, 1)];
    let own = [Op::Rem, Op::Div].map(|op| with(b, op, at, width));
    [0, 1].map(|axis| b.same(Op::Sub, &[corner[axis], own[axis]]))
}

fn with(b: &mut Builder, op: Op, value: Value, number: u32) -> Value {
    let number = b.uint(number);
    b.same(op, &[value, number])
}
