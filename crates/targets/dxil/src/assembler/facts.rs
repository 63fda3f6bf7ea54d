//! What a library's function does with resources and other functions, read from its code.

use base::{HashMap, Result, Span, bail};
use ir::ResourceId;
use rootsig::Class;

use super::program::{plain_binding, root};
use crate::emit::Fact;
use crate::ops::Dx;
use crate::resources::Binding;
use bitcode::{Body, Constant, Module, Op, Type, Value};

/// `symbols` has the resource of each global. What comes from a heap is added to `bindings`.
pub fn of(
    code: &Module,
    body: &Body,
    symbols: &HashMap<Value, ResourceId>,
    bindings: &mut Vec<Binding>,
) -> Result<Vec<Fact>> {
    // The resource that each instruction points to, holds or is a handle of.
    let (mut held, mut facts) = (Vec::<Option<ResourceId>>::with_capacity(body.insts.len()), Vec::new());
    for inst in &body.insts {
        let (operands, call) = (&body.operands[inst.args], Dx::called_by(code, body, inst));
        if let Some((op, _)) = call.filter(|(op, args)| args.len() < least_operands(*op)) {
            bail!(Container, Span::NONE, "a call of {op:?} has too few operands");
        }
        let mut resource = match call.map_or(operands, |call| call.1).first() {
            Some(&Value::Inst(id)) => held.get(id as usize).copied().flatten(),
            first => first.and_then(|&it| symbols.get(&root(code, it)).copied()),
        };
        match (inst.op, call) {
            (_, Some((Dx::AnnotateHandle, &[_, properties, ..]))) if resource.is_none() => {
                let binding = from_heap(code, properties, ResourceId(bindings.len() as u32));
                resource = binding.as_ref().map(|it| it.resource);
                bindings.extend(binding);
            }
            (_, Some((Dx::TextureLoad | Dx::BufferLoad, _))) => {
                facts.extend(resource.filter(|id| bindings[id.0 as usize].is_typed()).map(Fact::LoadsTexels))
            }
            (_, Some((Dx::AtomicBinOp | Dx::AtomicCompareExchange, _))) if inst.ty == Type::I64 => {
                facts.extend(resource.map(Fact::WideAtomic))
            }
            (Op::Call, None) if let Value::Function(id) = operands[0] => {
                let callee = &code.functions[id as usize];
                let is_import = callee.body.is_none() && !callee.is_operation && !callee.name.starts_with("llvm.");
                facts.extend(is_import.then_some(Fact::Imports(id)));
            }
            _ => {}
        }
        let passes_it_on = matches!(inst.op, Op::Element | Op::Load | Op::Cast(_))
            || matches!(call, Some((Dx::CreateHandleForLib | Dx::AnnotateHandle, _)));
        held.push(resource.filter(|_| passes_it_on));
        facts.extend(resource.map(Fact::Uses));
    }
    Ok(facts)
}

/// As many as the flags are worked out from.
fn least_operands(op: Dx) -> usize {
    use Dx::*;
    match op {
        Sample | SampleBias | SampleGrad | SampleLevel => 9,
        SampleCmp | SampleCmpBias | SampleCmpGrad | SampleCmpLevelZero => 9,
        TextureLoad => 5,
        CreateHandleFromHeap | BarrierByMemoryType | BarrierByMemoryHandle | BarrierByNodeRecords => 2,
        Barrier => 1,
        _ => 0,
    }
}

fn from_heap(code: &Module, properties: Value, id: ResourceId) -> Option<Binding> {
    const IS_UAV: u64 = 1 << 12;
    let Constant::Aggregate(words) = code.constant_of(properties)? else { return None };
    let (first, second) = (code.bits_of(*words.first()?)?, code.bits_of(*words.get(1)?)?);
    let class = if first & IS_UAV != 0 { Class::Uav } else { Class::Srv };
    let mut binding = plain_binding(id, class, first as u32 & 255, second as u32 >> 8 & 255)?;
    binding.slot.is_from_heap = true;
    Some(binding)
}
