//! The counts of instructions that Direct3D's reflection reports.

use crate::ops::Dx;
use bitcode::{Metadata, Module, Op, Type};

pub fn describe(code: &mut Module) {
    let mut counts = std::collections::BTreeMap::from([("floats", 0), ("insts", 0), ("ints", 0)]);
    for body in code.functions.iter().filter_map(|function| function.body.as_ref()) {
        let (mut floats, mut ints, mut total) = (0, 0, 0);
        for inst in body.insts.iter().filter(|inst| !matches!(inst.op, Op::Label | Op::Parameter)) {
            total += 1;
            match inst.op {
                Op::Binary(_) if code.lane_type(inst.ty).is_float() => floats += 1,
                Op::Binary(_) => ints += 1,
                Op::Branch | Op::Switch if inst.args.len() > 1 => *counts.entry("branches").or_default() += 1,
                Op::Atomic(_) | Op::CompareExchange => *counts.entry("atomic").or_default() += 1,
                _ if let Some(name) = Dx::called_by(code, body, inst).and_then(|call| kind(call.0)) => {
                    *counts.entry(name).or_default() += 1
                }
                _ => {}
            }
        }
        for (name, count) in [("floats", floats), ("insts", total), ("ints", ints)] {
            *counts.entry(name).or_default() += count;
        }
    }
    let pairs = counts
        .into_iter()
        .map(|(name, count)| [Metadata::Text(name.into()), Metadata::Value(code.bits(Type::I32, count))]);
    let node = Metadata::Node(pairs.flatten().collect());
    code.named.push(("dx.counters", vec![node]));
}

fn kind(op: Dx) -> Option<&'static str> {
    use Dx::*;
    Some(match op {
        Sample | SampleLevel | TextureGather | TextureGatherRaw => "tex_norm",
        SampleBias => "tex_bias",
        SampleGrad => "tex_grad",
        SampleCmp | SampleCmpLevelZero | SampleCmpLevel | SampleCmpBias | SampleCmpGrad | TextureGatherCmp => "tex_cmp",
        TextureLoad | BufferLoad | RawBufferLoad | RawBufferVectorLoad => "tex_load",
        TextureStore | TextureStoreSample | BufferStore | RawBufferStore | RawBufferVectorStore => "tex_store",
        AtomicBinOp | AtomicCompareExchange | BufferUpdateCounter => "atomic",
        Barrier | BarrierByMemoryType | BarrierByMemoryHandle | BarrierByNodeRecords => "barrier",
        EmitStream => "gs_emit",
        CutStream => "gs_cut",
        _ => return None,
    })
}
