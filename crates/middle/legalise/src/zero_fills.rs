//! A target that stores one scalar at a time clears a long array in a loop.

use ir::{Builder, Hint, Module, Op, Region, Space, Ty, Value};

const UNROLLED_SCALARS: u64 = 32;

pub fn roll(module: &mut Module, body: Region) -> Region {
    let is_long_fill = |module: &Module, value: Value| {
        matches!((module[value].op, module.args(value)), (Op::Store, &[pointer, zero])
            if module[zero].op == Op::Zero && module[pointer].space == Space::Function && is_long(module, module.ty(zero)))
    };
    if !module.any(body, &|value| is_long_fill(module, value)) {
        return body;
    }
    module.rewrite(body, |b, value| {
        is_long_fill(b, value).then(|| {
            clear(b, b.args(value)[0]);
            Value::NONE
        })
    })
}

fn is_long(module: &Module, ty: Ty) -> bool {
    !ty.is_numeric() && module.types.leaf_count(ty) > UNROLLED_SCALARS
}

fn clear(b: &mut Builder, pointer: Value) {
    let ty = b.ty(pointer).pointee();
    if !is_long(b, ty) {
        let zero = b.zero(ty);
        return b.store(pointer, zero);
    }
    let Some((_, len)) = b.types.as_array(ty) else {
        return (0..b.types.member_count(ty)).for_each(|index| {
            let field = b.member_pointer(pointer, index);
            clear(b, field);
        });
    };
    count(b, len, |b, index| {
        let element = b.element(pointer, index);
        clear(b, element);
    });
}

/// A loop from 0 to a length, which is at least 1.
pub fn count(b: &mut Builder, len: u32, fill: impl FnOnce(&mut Builder, Value)) {
    let (id, index) = (b.begin(Hint::None), b.add(Op::Param, Ty::UINT, &[], 0));
    b.constructs[id].params = b.lists.add(&[index]);
    let [first, step, len] = [0, 1, len].map(|number| b.uint(number));
    let mark = b.open();
    fill(b, index);
    let next = b.same(Op::Add, &[index, step]);
    let is_done = b.compare(Op::Eq, next, len);
    b.when(is_done, |b| b.exit(id, &[]));
    let body = b.close_with(mark, &[next]);
    b.finish(Op::Loop, id, &[first], &[body], &[]);
}
