//! Checks the bounds of a raw buffer for a target that can access a whole vector at any offset. Each component that lies
//! outside reads as zero, and is not written.

use base::HashMap;
use ir::view::{RawAccess, View};
use ir::{Builder, FunctionId, Module, Op, Scalar, Ty, Value, Values};

/// The widest access, in units of a buffer's words or bytes.
const MOST_UNITS: u32 = 4;

/// Also takes apart what is too wide for one access.
pub fn rewrite(module: &mut Module, checks_bounds: bool) {
    let mut it = Accessors { checks_bounds, functions: HashMap::default() };
    let is_access = |module: &Module, value: Value| matches!(module[value].op, Op::RawLoad | Op::RawStore);
    crate::each_body(module, |module, body| {
        if !module.any(body, &|value| is_access(module, value)) {
            return body;
        }
        module.rewrite(body, |b, value| {
            let access: RawAccess = is_access(b, value).then(|| b.view(value))?;
            let (offset, ty) = (b.convert(access.offset, Scalar::U32), b.ty(access.stored.unwrap_or(value)));
            Some(it.access(b, RawAccess { offset, ..access }, ty).unwrap_or(Value::NONE))
        })
    });
}

struct Accessors {
    checks_bounds: bool,
    /// By the resource, the type, and whether they store.
    functions: HashMap<(ir::ResourceId, Ty, bool), FunctionId>,
}

impl Accessors {
    fn access(&mut self, b: &mut Builder, it: RawAccess, ty: Ty) -> Option<Value> {
        // The writer refuses a resource that is chosen at run time.
        let Some(id) = b.resource_of(it.buffer).filter(|_| self.checks_bounds) else {
            return if is_whole(b, it, ty) { unchecked(b, it, ty) } else { self.components(b, it, ty) };
        };
        let (key, element) = ((id, ty, it.stored.is_some()), Some(b.args(it.buffer)[0]).filter(|it| it.is_some()));
        let function = self.functions.get(&key).copied().unwrap_or_else(|| {
            let verb = if it.stored.is_some() { "store" } else { "load" };
            let name = format!("{verb}_{}_{}", b.resources[id].name, b.type_name(ty));
            let parameters =
                [element.map(|_| ("index", Ty::UINT)), Some(("at", Ty::UINT)), it.stored.map(|_| ("value", ty))];
            crate::define(b, name, &parameters.into_iter().flatten().collect::<Vec<_>>(), |b, params| {
                let (index, rest) = params.split_at(element.is_some().into());
                let index = index.first().copied().unwrap_or(Value::NONE);
                let buffer = b.push(Op::Handle, b.ty(it.buffer), &[index], id.0.into());
                self.checked(b, RawAccess { buffer, offset: rest[0], stored: rest.get(1).copied(), element: None }, ty)
            })
        });
        self.functions.insert(key, function);
        let operands: Values = [element, Some(it.offset), it.stored].into_iter().flatten().collect();
        Some(crate::call(b, function, &operands)).filter(|_| it.stored.is_none())
    }

    fn checked(&mut self, b: &mut Builder, it: RawAccess, ty: Ty) -> Option<Value> {
        if !is_whole(b, it, ty) {
            return self.components(b, it, ty);
        }
        // Asked for twice, the size needs no variable.
        let [size, again] = [(); 2].map(|()| b.push(Op::Size, Ty::UINT, &[it.buffer], 1));
        let bytes = b.uint(ty.columns() * ty.component().bytes());
        let last = b.same(Op::Sub, &[again, bytes]);
        let tests = [b.compare(Op::Ge, size, bytes), b.compare(Op::Le, it.offset, last)];
        let is_inside = b.same(Op::And, &tests);
        b.branch(is_inside, |b, is_inside| match is_inside {
            true => unchecked(b, it, ty),
            false if ty.is_vector() => self.components(b, it, ty),
            false => it.stored.is_none().then(|| b.zero(ty)),
        })
    }

    fn components(&mut self, b: &mut Builder, it: RawAccess, ty: Ty) -> Option<Value> {
        let component = |index: u32| {
            let (step, mut offset) = (index * ty.component().bytes(), it.offset);
            if step > 0 && self.checks_bounds {
                // The sum must not wrap around into the buffer.
                let most = b.uint(u32::MAX - step);
                offset = b.same(Op::Min, &[offset, most]);
            }
            let (offset, stored) =
                (super::offsets::plus(b, Some(offset), step), it.stored.map(|it| b.extract(it, index)));
            self.access(b, RawAccess { offset, stored, ..it }, Ty::scalar(ty.component()))
        };
        let loaded: Values = (0..ty.columns()).filter_map(component).collect();
        it.stored.is_none().then(|| b.construct(ty, &loaded))
    }
}

/// 16-bit numbers go as bytes in a buffer that is written.
fn is_whole(module: &Module, it: RawAccess, ty: Ty) -> bool {
    let unit = if ty.component().bits() > 16 { 4 } else { 2 - u32::from(module.object(it.buffer).is_writable()) };
    ty.columns() * ty.component().bytes() <= MOST_UNITS * unit
}

fn unchecked(b: &mut Builder, it: RawAccess, ty: Ty) -> Option<Value> {
    let scalar = ty.component().stored();
    let Some(stored) = it.stored.map(|value| b.convert(value, scalar)) else {
        let loaded = b.push(Op::RawLoad, ty.with_component(scalar), &it.operands(), 0);
        return Some(b.convert(loaded, ty.component()));
    };
    b.push(Op::RawStore, Ty::VOID, &RawAccess { stored: Some(stored), ..it }.operands(), 0);
    None
}
