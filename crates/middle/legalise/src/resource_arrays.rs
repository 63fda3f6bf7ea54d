//! Where each element of an array of resources is a variable of its own, a computed index becomes a `switch`.

use ir::{Builder, Flags, Hint, Module, Op, Region, Ty, Value, Values};

/// The writer refuses a computed index into an array of more than `most`, and that of a read whose status is asked for.
pub fn switch_over(module: &mut Module, most: u32) {
    crate::each_body(module, |module, body| {
        if !module.any(body, &|value| choices(module, value, most).is_some()) {
            return body;
        }
        module.rewrite(body, |b, value| {
            let is_link = b.ty(value).is_pointer() || b[value].op == Op::Handle || b[value].op == Op::Status;
            let is_copied = !is_link && !b[value].flags.contains(Flags::SPARSE);
            (is_copied && computed_handle(b, value, most).is_some()).then(|| place(b, value, most))
        })
    });
}

/// How many resources a `Handle` with a computed index may name.
fn choices(module: &Module, handle: Value, most: u32) -> Option<u32> {
    let count = module.types.innermost(module.resources[module.resource_of(handle)?].ty).1;
    let index = module.args(handle)[0];
    (index.is_some() && !module.is_constant(index) && (1..=most).contains(&count)).then_some(count)
}

/// Such a handle among the operands, or at the start of one that is a pointer.
fn computed_handle(module: &Module, value: Value, most: u32) -> Option<(Value, u32)> {
    module.args(value).iter().find_map(|&arg| match choices(module, arg, most) {
        Some(count) => Some((arg, count)),
        None => module.ty(arg).is_pointer().then(|| computed_handle(module, arg, most)).flatten(),
    })
}

fn place(b: &mut Builder, value: Value, most: u32) -> Value {
    let Some((handle, count)) = computed_handle(b, value, most) else {
        b.adopt(value);
        return value;
    };
    let (id, ty, index) = (b.begin(Hint::None), b.ty(value), b.args(handle)[0]);
    let results = usize::from(ty != Ty::VOID);
    let arm = |element| {
        let (mark, element) = (b.open(), b.uint(element));
        let fixed = b.push(Op::Handle, b.ty(handle), &[element], b[handle].imm);
        let copy = copy_with(b, value, handle, fixed);
        let result = place(b, copy, most);
        b.close_with(mark, &[result][..results])
    };
    let arms: Vec<Region> = (0..count).map(arm).collect();
    b.constructs[id].cases = (0..count - 1).map(|element| (element.into(), element)).collect();
    b.finish(Op::Switch, id, &[index], &arms, &[ty][..results]).first().copied().unwrap_or(Value::NONE)
}

/// A copy of an instruction that is in no region yet. The pointers that it takes are made again from the new handle.
fn copy_with(b: &mut Builder, value: Value, old: Value, new: Value) -> Value {
    let mut args = Values::from_slice(b.args(value));
    for arg in &mut args {
        if *arg == old {
            *arg = new;
        } else if b.ty(*arg).is_pointer() && !b.args(*arg).is_empty() {
            *arg = copy_with(b, *arg, old, new);
            b.adopt(*arg);
        }
    }
    let copy = ir::Inst { args: b.lists.add(&args), ..b[value] };
    b.insts.push(copy)
}
