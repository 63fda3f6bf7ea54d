//! Gives a structured buffer that is often accessed a function to load an element, and one to store it. The bounds check
//! and the conversion are then written once.

use base::HashMap;
use ir::{Builder, Element, FunctionId, Module, Op, Scalar, Ty, Value};

/// With fewer, the function costs more text than it saves.
const LEAST_ACCESSES: u32 = 3;

pub fn outline(module: &mut Module) {
    let mut counts = HashMap::<(Element, Op), u32>::default();
    module.walk_all(&mut |value| {
        if let Some((buffer, _)) = element_access(module, value) {
            *counts.entry((buffer, module[value].op)).or_default() += 1;
        }
    });
    counts.retain(|_, &mut count| count >= LEAST_ACCESSES);
    if counts.is_empty() {
        return;
    }
    let mut functions = HashMap::<(Element, Op), FunctionId>::default();
    crate::each_body(module, |module, body| {
        module.rewrite(body, |b, value| {
            let (buffer, handle) = element_access(b, value)?;
            let key = Some((buffer, b[value].op)).filter(|key| counts.contains_key(key))?;
            let function = *functions.entry(key).or_insert_with(|| define(b, handle, buffer, key.1));
            let mut operands = ir::Values::from_slice(b.args(value));
            operands[0] = b.convert(b.args(operands[0])[1], Scalar::U32);
            Some(crate::call(b, function, &operands))
        })
    });
}

/// The buffer and its handle, if the instruction loads or stores a whole element.
fn element_access(module: &Module, value: Value) -> Option<(Element, Value)> {
    let operand_of = |value: Value, op: Op| (module[value].op == op).then(|| module.args(value)[0]);
    let pointer = operand_of(value, Op::Load).or(operand_of(value, Op::Store))?;
    let handle = operand_of(operand_of(pointer, Op::Element)?, Op::Contents)?;
    Some((module.element_of(handle).filter(|_| module.object(handle).is_structured())?, handle))
}

fn define(b: &mut Builder, handle: Value, (id, _): Element, op: Op) -> FunctionId {
    let (element, place) = (b.object(handle).element, b.args(handle)[0]);
    let (verb, count) = if op == Op::Load { ("load", 1) } else { ("store", 2) };
    let name = format!("{verb}_{}", b.resources[id].name);
    crate::define(b, name, &[("index", Ty::UINT), ("value", element)][..count], |b, params| {
        let (buffer, array) = (b.push(Op::Handle, b.ty(handle), &[place], id.0.into()), b.types.array(element, 0));
        let contents = b.push(Op::Contents, array.pointer(), &[buffer], 0);
        let pointer = b.element(contents, params[0]);
        match params.get(1) {
            Some(&stored) => b.store(pointer, stored),
            None => return Some(b.load(pointer)),
        }
        None
    })
}
