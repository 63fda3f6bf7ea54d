//! The number and the types of each operation's operands.

use crate::{Module, Op, Scalar, Ty, Value};

/// What an instruction should have, if it has something else.
pub fn fault(module: &Module, value: Value) -> Option<&'static str> {
    let inst = &module[value];
    let given: Vec<Ty> = module.args(value).iter().map(|&arg| module.ty(arg)).collect();
    let (holds, wanted) =
        if inst.op.is_componentwise() { componentwise(inst.op, inst.ty, &given) } else { other(module, value, &given) };
    (!holds).then_some(wanted)
}

#[rustfmt::skip]
fn componentwise(op: Op, ty: Ty, given: &[Ty]) -> (bool, &'static str) {
    use Op::*;
    let count = match op {
        Select | Clamp | Mad | Fma | Lerp | Smoothstep => 3,
        Add | Sub | Mul | Div | Rem | And | Or | Xor | Shl | Shr | Eq | Ne | Lt | Le | Gt | Ge | Min | Max | Pow | Atan2
        | Step | MakeDouble => 2,
        _ => 1,
    };
    // One bool may also choose between two objects.
    if op == Select && !ty.is_numeric() {
        return (given == [Ty::BOOL, ty, ty], "a bool, and two values of its type");
    }
    let is_as_long = |it: &Ty| it.is_numeric() && !it.is_matrix() && it.columns() == ty.columns();
    if given.len() != count || !given.iter().chain([&ty]).all(is_as_long) {
        return (false, "its number of scalars or vectors, each as long as its result");
    }
    let (from, to) = (given[0].component(), ty.component());
    let are_alike = given.iter().all(|&it| it == given[0]);
    let is_uniform = are_alike && from == to;
    match op {
        Convert => (true, ""),
        Select => (from == Scalar::Bool && given[1..] == [ty; 2], "bools, and two values of its type"),
        Bitcast => (from.bits() == to.bits(), "an operand as wide as its result"),
        Eq | Ne => (are_alike && to == Scalar::Bool, "operands of one type, and bools as its result"),
        Lt | Le | Gt | Ge => (are_alike && from != Scalar::Bool && to == Scalar::Bool, "numbers of one type, and bools as its result"),
        IsNan | IsInf => (from.is_float() && to == Scalar::Bool, "floats, and bools as its result"),
        CountBits | FirstBitHigh | FirstBitLow => (from.is_integer() && to.is_integer(), "integers"),
        F16ToF32 | MakeDouble => (are_alike && from.is_integer() && to.is_float(), "integers, and floats as its result"),
        F32ToF16 | DoubleLow | DoubleHigh => (from.is_float() && to.is_integer(), "floats, and integers as its result"),
        And | Or | Xor | Not => (is_uniform && !to.is_float(), "integers or bools of its type"),
        Shl | Shr | ReverseBits => (is_uniform && to.is_integer(), "integers of its type"),
        Add | Sub | Mul | Div | Rem | Neg | Abs | Min | Max | Clamp | Sign | Mad => (is_uniform && to != Scalar::Bool, "numbers of its type"),
        _ => (is_uniform && to.is_float(), "floats of its type"),
    }
}

#[rustfmt::skip]
fn other(module: &Module, value: Value, given: &[Ty]) -> (bool, &'static str) {
    use Op::*;
    let (inst, types) = (&module[value], &module.types);
    let (ty, index) = (inst.ty, inst.imm as u32);
    let member = |whole: Ty, index: u32| (index < types.member_count(whole)).then(|| types.member(whole, index));
    let is_index = |it: Ty| it.is_scalar() && it.component().is_integer();
    let is_object = |it: Ty| types.as_object(it).is_some();
    match (inst.op, given) {
        (Construct, _) => {
            let members = (0..types.member_count(ty)).map(|index| types.member(ty, index));
            (members.eq(given.iter().copied()), "one value for each member")
        }
        (Extract, &[whole]) => (member(whole, index) == Some(ty), "a value with a member of its type"),
        (Insert, &[whole, new]) => (whole == ty && member(ty, index) == Some(new), "a value of its type, and a member"),
        (Shuffle, &[whole]) => {
            let are_inside = inst.imm.to_le_bytes()[..4].iter().all(|&pick| u32::from(pick) < whole.columns());
            (whole.is_vector() && ty.is_vector() && whole.component() == ty.component() && are_inside, "a vector with its components")
        }
        (Index, &[whole, at]) => (whole.is_vector() && member(whole, 0) == Some(ty) && is_index(at), "a vector and an index"),
        (InsertAt, &[whole, at, new]) => (whole == ty && member(ty, 0) == Some(new) && is_index(at), "a vector, an index and a component"),
        (NonUniform | Precise | Normalize | WaveReadFirst | WaveReduce | WavePrefix | QuadSwap, &[only]) => (only == ty, "a value of its type"),
        (WaveReadAt | QuadReadAt, &[read, lane]) => (read == ty && is_index(lane), "a value of its type, and a lane"),
        (Any | All, &[bools]) => (bools.component() == Scalar::Bool && ty == Ty::BOOL, "bools"),
        (Dot | Distance, &[a, b]) => (a == b && ty == Ty::scalar(a.component()), "two vectors of its scalar"),
        (Length | Determinant, &[a]) => (ty == Ty::scalar(a.component()), "components of its type"),
        (Cross | Reflect, &[a, b]) => (a == ty && b == ty, "two vectors of its type"),
        (Refract, &[a, b, ratio]) => (a == ty && b == ty && ratio == Ty::scalar(ty.component()), "two vectors and a ratio"),
        (Transpose, &[matrix]) => (matrix.is_matrix() && matrix.transposed() == ty, "a matrix of the other shape"),
        (MatMul, &[a, b]) => (a.columns() == if b.is_matrix() { b.rows() } else { b.columns() }, "factors whose inner sizes agree"),
        (Field, &[whole]) => (whole.is_pointer() && member(whole.pointee(), index).map(Ty::pointer) == Some(ty), "a pointer to a struct with that field"),
        (Element, &[whole, at]) => (whole.is_pointer() && types.member(whole.pointee(), 0).pointer() == ty && is_index(at), "a pointer and an index"),
        (Load, &[pointer]) => (pointer == ty.pointer(), "a pointer to its type"),
        (Store, &[pointer, stored]) => (pointer == stored.pointer(), "a pointer and a value of its type"),
        (Atomic, &[pointer, operand, ..]) => (pointer.is_pointer() && operand == ty, "a pointer and a value of its type"),
        (RawLoad | RawStore | RawAddress, &[buffer, offset, ..]) => ((is_object(buffer) || buffer.is_pointer()) && is_index(offset), "a buffer and an offset"),
        (Sample | SampleAt | Gather | LevelOfDetail, &[texture, _, at, ..]) => (is_object(texture) && at.component().is_float(), "a texture and floats"),
        (Contents | TexelLoad | TexelStore | TexelAddress | Size | Levels | Samples | Stride | Increment | Decrement, &[first, ..]) => (is_object(first), "an object"),
        (If | WaveAny | WaveAll | WaveBallot | WaveCountBits | WavePrefixCountBits | QuadAny | QuadAll, _) => (given == [Ty::BOOL], "a bool"),
        (Switch, &[selector]) => (is_index(selector), "an integer"),
        (Call, _) => {
            let callee = &module.functions[module.callee(value)];
            (callee.returns == ty && callee.params.iter().map(|&param| module.ty(param)).eq(given.iter().copied()), "its callee's types")
        }
        (
            Extract | Insert | Shuffle | Index | InsertAt | NonUniform | Precise | Normalize | WaveReadFirst | WaveReduce
            | WavePrefix | QuadSwap | WaveReadAt | QuadReadAt | Any | All | Dot | Distance | Length | Determinant | Cross
            | Reflect | Refract | Transpose | MatMul | Field | Element | Load | Store | Atomic | RawLoad | RawStore
            | RawAddress | Sample | SampleAt | Gather | LevelOfDetail | Contents | TexelLoad | TexelStore | TexelAddress
            | Size | Levels | Samples | Stride | Increment | Decrement | Switch,
            _,
        ) => (false, "another number of operands"),
        _ => (true, ""),
    }
}
