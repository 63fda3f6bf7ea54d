//! Kinds of texture that a target lacks, as kinds that it has.

use ir::view::{self, View};
use ir::{Builder, Dim, Module, Object, ObjectKind, Op, Scalar, Ty, Value, Values};

/// Changes the kind of some resources. `adapt` sees each instruction on one of them, with the kind that it had.
fn change_kind(
    module: &mut Module,
    new_kind: impl Fn(ObjectKind) -> Option<ObjectKind>,
    mut adapt: impl FnMut(&mut Builder, Value, Object) -> Option<Value>,
) {
    let mut before = base::HashMap::default();
    for id in module.resources.keys() {
        let object = module.object_of(id);
        if let Some(kind) = new_kind(object.kind) {
            let one = module.types.object(Object { kind, ..object });
            module.resources[id].ty = module.array_length(id).map_or(one, |count| module.types.array(one, count));
            before.insert(id, (object, one));
        }
    }
    if before.is_empty() {
        return;
    }
    crate::each_body(module, |module, body| {
        module.rewrite(body, |b, value| {
            if let Some(id) = b.resource_of(value) {
                b[value].ty = before.get(&id)?.1;
                return None;
            }
            adapt(b, value, before.get(&b.resource_of(*b.args(value).first()?)?)?.0)
        })
    });
}

/// A texture of one dimension becomes one of two, a single texel high.
pub fn widen_lines(module: &mut Module) {
    let wider =
        |dim| [(Dim::D1, Dim::D2), (Dim::D1Array, Dim::D2Array)].into_iter().find(|it| it.0 == dim).map(|it| it.1);
    let new_kind = |kind| match kind {
        ObjectKind::Texture(dim) => wider(dim).map(ObjectKind::Texture),
        ObjectKind::SampledTexture(dim) => wider(dim).map(ObjectKind::SampledTexture),
        _ => None,
    };
    change_kind(module, new_kind, |b, value, _| {
        let (inst, mut operands) = (b[value], Values::from_slice(b.args(value)));
        match inst.op {
            Op::Size => {
                b[value].ty = Ty::vector(Scalar::U32, inst.ty.columns() + 1);
                b.adopt(value);
                return Some(b.swizzle(value, &[0, 2][..inst.ty.columns() as usize]));
            }
            Op::Sample | Op::SampleAt => {
                let it = view::Sample::read(&operands);
                let [ddx, ddy, offset] = [it.ddx, it.ddy, it.offset].map(|it| it.map(|it| with_row(b, it, 0.0)));
                operands =
                    view::Sample { coordinates: with_row(b, it.coordinates, 0.5), ddx, ddy, offset, ..it }.operands();
            }
            Op::LevelOfDetail => operands[2] = with_row(b, operands[2], 0.5),
            Op::TexelLoad => {
                let it = view::TexelLoad::read(&operands);
                let [coordinates, offset] = [it.coordinates, it.offset].map(|it| it.map(|it| with_row(b, it, 0.0)));
                operands = view::TexelLoad { coordinates, offset, ..it }.operands();
            }
            Op::TexelStore | Op::TexelAddress => operands[1] = with_row(b, operands[1], 0.0),
            _ => {}
        }
        b[value].args = b.lists.add(&operands);
        None
    });
}

fn with_row(b: &mut Builder, coordinates: Value, row: f64) -> Value {
    let ty = b.ty(coordinates);
    let row = b.number(Ty::scalar(ty.component()), row);
    b.build(Ty::vector(ty.component(), ty.columns() + 1), |b, axis| {
        if axis == 1 { row } else { b.extract(coordinates, axis / 2) }
    })
}

/// A typed buffer becomes a structured one of its elements, as if its view had their format.
pub fn structure_typed_buffers(module: &mut Module) {
    let new_kind = |kind| (kind == ObjectKind::TypedBuffer).then_some(ObjectKind::StructuredBuffer);
    change_kind(module, new_kind, |b, value, object| {
        let (op, args) = (b[value].op, Values::from_slice(b.args(value)));
        matches!(op, Op::TexelLoad | Op::TexelStore | Op::TexelAddress).then(|| {
            let array = b.types.array(object.element, 0);
            let elements = b.push(Op::Contents, array.pointer(), &args[..1], 0);
            let element = b.element(elements, args[1]);
            match op {
                Op::TexelLoad => b.load(element),
                Op::TexelStore => b.push(Op::Store, Ty::VOID, &[element, args[2]], 0),
                _ => element,
            }
        })
    });
}
