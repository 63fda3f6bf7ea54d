//! Gives each atomic operation the type of the memory that it works on.

use ir::view::{self, View};
use ir::{Atomic, Builder, Hint, Module, Op, Region, Ty, Value, Values};

pub fn match_pointers(module: &mut Module, body: Region) -> Region {
    if !module.holds(body, Op::Atomic) {
        return body;
    }
    module.rewrite(body, |b, value| {
        let inst = Some(b[value]).filter(|inst| inst.op == Op::Atomic)?;
        let (it, own) = (b.view::<view::Atomic>(value), inst.ty.component());
        let held = match b[it.pointer].op {
            Op::TexelAddress => b.object(b.args(it.pointer)[0]).element.component().stored(),
            _ => b.ty(it.pointer).pointee().component(),
        };
        if held == own || held.bits() != own.bits() {
            return None;
        }
        let (operand, compare) = (b.bitcast(it.value, held), it.compare.map(|compare| b.bitcast(compare, held)));
        let old = match Atomic::from_imm(inst.imm) {
            Atomic::Min => by_exchange(b, it.pointer, Op::Min, it.value, Ty::scalar(held)),
            Atomic::Max => by_exchange(b, it.pointer, Op::Max, it.value, Ty::scalar(held)),
            Atomic::Add if own.is_float() => by_exchange(b, it.pointer, Op::Add, it.value, Ty::scalar(held)),
            _ => b.push(
                Op::Atomic,
                Ty::scalar(held),
                &view::Atomic { value: operand, compare, ..it }.operands(),
                inst.imm,
            ),
        };
        Some(b.bitcast(old, own))
    })
}

/// Tries until no other thread has come between the read and the write. Gives the old bits.
fn by_exchange(b: &mut Builder, pointer: Value, op: Op, operand: Value, held: Ty) -> Value {
    let (id, expected, guess) = (b.begin(Hint::None), b.add(Op::Param, held, &[], 0), b.zero(held));
    b.constructs[id].params = b.lists.add(&[expected]);
    let mark = b.open();
    let old = b.bitcast(expected, b.ty(operand).component());
    let new = b.same(op, &[old, operand]);
    let operands: Values =
        view::Atomic { pointer, value: b.bitcast(new, held.component()), compare: Some(expected) }.operands();
    let found = b.push(Op::Atomic, held, &operands, Atomic::CompareExchange as u64);
    let has_worked = b.compare(Op::Eq, found, expected);
    b.when(has_worked, |b| b.exit(id, &[found]));
    let body = b.close_with(mark, &[found]);
    b.finish(Op::Loop, id, &[guess], &[body], &[held])[0]
}
