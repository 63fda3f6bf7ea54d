//! A library's functions pass numbers by value and everything else by pointer, as DXC's do.

use base::{HashMap, Result, bail};
use ir::{Builder, Function, FunctionId, Module, Op, Passing, Region, Ty, Value, Values};

use super::access::{Memory, Place};
use super::{Storer, check_size, holds_resource};

/// The parameters and the result that each function was declared with.
pub struct Signatures(HashMap<FunctionId, (Vec<Value>, Ty)>);

impl Signatures {
    pub fn is_changed(&self, id: FunctionId) -> bool {
        self.0.contains_key(&id)
    }
}

fn is_by_value(ty: Ty) -> bool {
    ty.is_numeric() || ty == Ty::VOID
}

/// Gives the functions that other libraries see their new signatures. A result goes through a first parameter.
pub fn declare(module: &mut Module) -> Result<Signatures> {
    let mut seen: Vec<FunctionId> =
        module.functions.keys().filter(|&id| is_defined_export(&module.functions[id])).collect();
    module.walk_all(&mut |value| seen.extend((module[value].op == Op::Call).then(|| module.callee(value))));
    let mut old = HashMap::default();
    for id in seen {
        let Function { params, returns, name, span, .. } = &module.functions[id];
        let mut types = params.iter().map(|&param| module.ty(param)).chain([*returns]);
        if types.clone().any(|ty| holds_resource(&module.types, ty)) {
            bail!(Export, *span, "'{name}' cannot take or return a resource, since other libraries see it");
        } else if old.contains_key(&id) || types.all(is_by_value) {
            continue;
        }
        let (mut params, returns) = (params.clone(), *returns);
        old.insert(id, (params.clone(), returns));
        if !is_by_value(returns) {
            params.insert(0, module.add(Op::Param, returns.pointer(), &[], 0));
            let function = &mut module.functions[id];
            let row_major = function.passing.last().is_some_and(|it| it.row_major);
            function.passing.insert(0, Passing { is_read: false, is_written: true, row_major });
            function.returns = Ty::VOID;
        }
        for (at, param) in (0..).zip(&mut params) {
            let ty = module.ty(*param);
            if !is_by_value(ty) && !ty.is_pointer() {
                *param = module.add(Op::Param, ty.pointer(), &[], at);
            }
            module[*param].imm = at;
        }
        module.functions[id].params = params;
    }
    Ok(Signatures(old))
}

fn is_defined_export(function: &Function) -> bool {
    function.is_exported && !function.body.is_empty()
}

impl Storer {
    /// The body of a function, after a load of each parameter that now comes by pointer.
    pub(super) fn begin_function(&mut self, module: &mut Module, id: FunctionId, signatures: &Signatures) -> Region {
        let Function { params, passing, body, span, .. } = module.functions[id].clone();
        let Some((declared, _)) = signatures.0.get(&id).filter(|_| !body.is_empty()) else { return body };
        for (&param, passing) in params.iter().zip(passing).filter(|it| module.ty(*it.0).is_pointer()) {
            let place = Place::new(Memory::Struct(param), module.ty(param).pointee(), passing.row_major);
            self.places.insert(param, place);
        }
        let mut all = Vec::new();
        for (&old, &new) in declared.iter().zip(&params[params.len() - declared.len()..]).filter(|it| it.0 != it.1) {
            module[old] = ir::Inst { op: Op::Load, args: module.lists.add(&[new]), imm: 0, span, ..module[old] };
            all.push(old);
        }
        all.extend(&module.lists[body]);
        module.lists.add(&all)
    }

    pub(super) fn leave(&mut self, b: &mut Builder, value: Value, id: FunctionId, all: &Signatures) -> Option<Value> {
        let result = *b.args(value).first().filter(|_| all.0.get(&id).is_some_and(|it| !is_by_value(it.1)))?;
        let place = self.places[&b.functions[id].params[0]];
        self.store(b, &place, result);
        Some(b.push(Op::Return, Ty::VOID, &[], 0))
    }

    /// The callee gets copies, laid out as it declares. It may overwrite even one that is an input.
    pub(super) fn call(&mut self, b: &mut Builder, value: Value, all: &Signatures) -> Result<Option<Value>> {
        let (id, ty, given) = (b.callee(value), b.ty(value), Values::from_slice(b.args(value)));
        if !all.is_changed(id) {
            return Ok(None);
        }
        let (passing, mut args, mut lent) = (b.functions[id].passing.clone(), Values::new(), Vec::new());
        let result = (!is_by_value(ty)).then(|| self.whole_local(b, ty, passing[0].row_major));
        args.extend(result.map(pointer_to));
        for (&arg, passing) in given.iter().zip(&passing[args.len()..]) {
            if is_by_value(b.ty(arg)) {
                args.push(arg);
                continue;
            }
            check_size(b, b.ty(arg).pointee())?;
            let copy = self.whole_local(b, b.ty(arg).pointee(), passing.row_major);
            let own = b.ty(arg).is_pointer().then(|| self.place(b, arg)).transpose()?;
            if own.is_none() || passing.is_read {
                let passed = own.map_or(arg, |own| self.load(b, &own));
                self.store(b, &copy, passed);
            }
            args.push(pointer_to(copy));
            lent.extend(own.filter(|_| passing.is_written).map(|own| (copy, own)));
        }
        let call = b.push(Op::Call, b.functions[id].returns, &args, id.0.into());
        for (copy, own) in lent {
            let changed = self.load(b, &copy);
            self.store(b, &own, changed);
        }
        check_size(b, ty)?;
        Ok(Some(result.map_or(call, |result| self.load(b, &result))))
    }
}

fn pointer_to(place: Place) -> Value {
    let Memory::Struct(pointer) = place.memory else { unreachable!("a copy stays whole") };
    pointer
}
