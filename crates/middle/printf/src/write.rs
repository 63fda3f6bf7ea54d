//! Turns each `printf` and `assert` of a module as lowered into stores to a raw buffer.

use base::{Result, SourceMap, Span, error};
use ir::{Access, Atomic, Builder, Module, Object, ObjectKind, Op, Origin, Resource, Scalar, Ty, Value};

use crate::{HEADER_WORDS, Message};

/// The name of the resource.
pub const BUFFER: &str = "hlslc_printf";

/// `register` is the index and the space of a `u` register. A module without messages gets no buffer.
pub fn to_buffer(module: &mut Module, register: Option<(u32, u32)>, sources: &SourceMap) -> Result<Vec<Message>> {
    let is_message = |inst: &ir::Inst| inst.op == Op::Printf || inst.op == Op::DebugBreak && inst.imm != 0;
    let Some(span) = module.insts.values().find(|inst| is_message(inst)).map(|inst| inst.span) else {
        return Ok(Vec::new());
    };
    let ty = module.types.object(Object::new(ObjectKind::RawBuffer, Access::ReadWrite, Ty::VOID));
    let buffer = module.resources.push(Resource {
        register: register.map(|it| (b'u', it.0)),
        space: register.map(|it| it.1),
        ..Resource::new(BUFFER, ty, Origin::Variable, span)
    });
    let mut messages = Vec::new();
    for id in module.functions.keys() {
        module.functions[id].body = module.rewrite(module.functions[id].body, |b, value| {
            let inst = Some(b[value]).filter(is_message)?;
            let (args, mut words) = (b.args(value).to_vec(), Vec::new());
            let arguments =
                args.iter().map(|&arg| (stored(b.ty(arg).component()), b.types.leaf_count(b.ty(arg)) as u32));
            let message = describe(&b.names[inst.imm as usize], inst.op, arguments.collect(), inst.span, sources);
            args.into_iter().for_each(|arg| split(b, arg, &mut words));
            let handle = b.emit(Op::Handle, ty, &[Value::NONE], buffer.0.into());
            append(b, handle, message.id, &words);
            messages.push((message, inst.span));
            Some(Value::NONE)
        });
    }
    for (message, span) in messages.iter().filter(|it| !it.0.is_assertion) {
        let zeros: Vec<_> = message.arguments.iter().map(|it| (it.0, vec![0])).collect();
        crate::format(&message.format, &zeros).map_err(|why| error!(Argument, *span, "{why}"))?;
    }
    Ok(messages.into_iter().map(|it| it.0).collect())
}

fn describe(format: &str, op: Op, arguments: Vec<(Scalar, u32)>, span: Span, sources: &SourceMap) -> Message {
    let position = sources.position(sources.outermost(span).start);
    let (file, line) = position.map(|it| (it.name.to_owned(), it.line)).unwrap_or_default();
    // FNV-1a, which is the same on every host and in every release.
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let id = format!("{file}:{line}:{format}:{arguments:?}").bytes().fold(0x811c_9dc5, step);
    Message { id, format: format.into(), is_assertion: op == Op::DebugBreak, arguments, file, line }
}

fn stored(scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::F16 => Scalar::F32,
        Scalar::I16 => Scalar::I32,
        Scalar::U16 => Scalar::U32,
        Scalar::Bool => Scalar::Bool,
        _ => scalar.stored(),
    }
}

fn split(b: &mut Builder, value: Value, words: &mut Vec<Value>) {
    let ty = b.ty(value);
    if !ty.is_scalar() {
        return (0..b.types.member_count(ty)).for_each(|at| {
            let member = b.extract(value, at);
            split(b, member, words);
        });
    }
    match stored(ty.component()) {
        Scalar::F64 => words.extend([Op::DoubleLow, Op::DoubleHigh].map(|op| b.emit(op, Ty::UINT, &[value], 0))),
        wide @ (Scalar::I64 | Scalar::U64) => {
            let half = b.constant(wide, 32);
            let high = b.same(Op::Shr, &[value, half]);
            words.extend([value, high].map(|part| b.convert(part, Scalar::U32)));
        }
        scalar => {
            let word = b.convert(value, scalar.stored());
            words.push(b.bitcast(word, Scalar::U32));
        }
    }
}

/// A record that does not fit leaves only its length, by which the reader knows where to stop.
fn append(b: &mut Builder, buffer: Value, id: u32, arguments: &[Value]) {
    let [zero, one, two, id, length] = [0, 1, 2, id, HEADER_WORDS + arguments.len() as u32].map(|it| b.uint(it));
    let counter = b.push(Op::RawAddress, Ty::UINT.pointer(), &[buffer, zero], 0);
    let taken = b.push(Op::Atomic, Ty::UINT, &[counter, length, Value::NONE], Atomic::Add as u64);
    let bytes = b.push(Op::Size, Ty::UINT, &[buffer, Value::NONE], 0);
    let (first, end) = (b.same(Op::Add, &[taken, one]), b.same(Op::Shr, &[bytes, two]));
    let store = |b: &mut Builder, at: u32, word: Value| {
        let (start, skipped) = (b.same(Op::Shl, &[first, two]), b.uint(4 * at));
        let offset = b.same(Op::Add, &[start, skipped]);
        b.push(Op::RawStore, Ty::VOID, &[buffer, offset, word], 0);
    };
    let has_started = b.compare(Op::Lt, first, end);
    b.when(has_started, |b| {
        store(b, 0, length);
        let room = b.same(Op::Sub, &[end, first]);
        let fits = b.compare(Op::Le, length, room);
        b.when(fits, |b| (1..).zip([id].iter().chain(arguments)).for_each(|(at, &word)| store(b, at, word)));
    });
}
