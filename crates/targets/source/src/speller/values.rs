//! Constants, composites, places and conversions.

use ir::{Op, Scalar, Ty, TypeKind, Value};

use super::Speller;
use crate::{Expr, Language, letters};

pub trait Values<'a>: Speller<'a> {
    /// Declares something once, and returns its name. `text` gets the name, and may declare what it uses.
    fn declare(&mut self, key: String, wanted: &str, text: impl FnOnce(&mut Self, &str) -> String) -> String {
        if let Some(name) = self.unit().declared.get(&key) {
            return name.clone();
        }
        let name = self.unit_mut().names.global(wanted);
        let text = text(self, &name);
        let unit = self.unit_mut();
        unit.declarations += &text;
        unit.declared.insert(key, name.clone());
        name
    }

    /// An empty struct gets a field, since GLSL and WGSL allow it none.
    fn struct_name(&mut self, ty: Ty) -> String {
        let Some(definition) = self.module().types.as_struct(ty) else { return self.ty(ty) };
        if let Some(name) = self.unit().structs.get(&ty) {
            return name.clone();
        }
        let (names, name) = (self.unit_mut().field_names(ty), self.unit_mut().names.global(&definition.name));
        let fields: Vec<_> =
            definition.fields.iter().zip(&names[..]).map(|(field, name)| (field.ty, name.as_str())).collect();
        let text = self.struct_text(&name, if fields.is_empty() { &[(Ty::INT, "unused")] } else { &fields });
        for (field, host) in definition.fields.iter().zip(&names[..]) {
            for (member, offset) in &field.in_padding {
                self.unit_mut().declarations +=
                    &format!("// {member} is at byte {offset}, in the padding of {host}.\n");
            }
        }
        self.unit_mut().declarations += &text;
        self.unit_mut().structs.insert(ty, name.clone());
        name
    }

    fn member_of(&mut self, whole: &Expr, ty: Ty, index: u32) -> Expr {
        match self.module().types.kind(ty) {
            TypeKind::Scalar(_) => whole.clone(),
            TypeKind::Vector(..) => whole.dot(letters(index, 1)),
            TypeKind::Struct(_) => whole.dot(&self.unit_mut().field_names(ty)[index as usize]),
            _ => self.subscript(whole, ty, Expr::atom(index.to_string())),
        }
    }

    fn constant(&mut self, value: Value) -> Expr {
        let (module, inst) = (self.module(), &self.module()[value]);
        match inst.op {
            Op::Const => self.number(inst.ty.component(), inst.imm),
            Op::Composite => {
                let count = if module.splat_of(value).is_some() { 1 } else { inst.args.len() };
                let members = module.args(value)[..count].iter().map(|&member| self.constant(member)).collect();
                self.construct(inst.ty, members)
            }
            _ => self.zero(inst.ty),
        }
    }

    fn composite(&mut self, value: Value) -> Expr {
        let module = self.module();
        let (inst, args) = (&module[value], module.args(value));
        let (ty, index) = (inst.ty, inst.imm as u32);
        let members = match inst.op {
            Op::Construct if module.splat_of(value).is_some() => self.operands(&args[..1]),
            Op::Construct if ty.is_vector() => match <[Expr; 1]>::try_from(self.components(args)) {
                Ok([swizzle]) => return swizzle,
                Err(parts) => parts,
            },
            Op::Construct => self.operands(args),
            Op::Index => return self.operand(args[0]).at(self.index(args[1], module.ty(args[0]))),
            Op::Extract if module.ty(args[0]).is_vector() => return self.swizzle(args[0], &[index as u8]),
            Op::Extract => {
                let whole = self.operand(args[0]);
                return self.member_of(&whole, module.ty(args[0]), index);
            }
            Op::Shuffle => return self.swizzle(args[0], &inst.imm.to_le_bytes()[..ty.columns() as usize]),
            // The tree leaves only an `Insert` at either end of a vector.
            _ => {
                let (rest, new) = (
                    self.operand(args[0]).dot(letters(u32::from(index == 0), ty.columns() - 1)),
                    self.operand(args[1]),
                );
                if index == 0 { vec![new, rest] } else { vec![rest, new] }
            }
        };
        self.construct(ty, members)
    }

    /// A swizzle of a swizzle is one.
    fn swizzle(&mut self, vector: Value, picks: &[u8]) -> Expr {
        let (module, inst) = (self.module(), &self.module()[vector]);
        if inst.op == Op::Shuffle && self.tree().is_inline(vector) {
            let inner: Vec<u8> = picks.iter().map(|&pick| inst.imm.to_le_bytes()[usize::from(pick)]).collect();
            return self.swizzle(module.args(vector)[0], &inner);
        }
        self.operand(vector).dot(&picks.iter().map(|&pick| letters(pick.into(), 1)).collect::<String>())
    }

    /// A constant index past the end would not compile. Its result is undefined, or not used.
    fn index(&mut self, index: Value, whole: Ty) -> Expr {
        let last = self.module().types.member_count(whole).wrapping_sub(1).min(i32::MAX as u32);
        match self.module().bits(index) {
            Some(bits) => Expr::atom((bits.min(last.into())).to_string()),
            None => self.operand(index),
        }
    }

    fn place(&mut self, pointer: Value) -> Expr {
        let module = self.module();
        let (inst, args) = (&module[pointer], module.args(pointer));
        if !matches!(inst.op, Op::Field | Op::Element) {
            return self.root(pointer);
        } else if let Some(special) = self.special_place(pointer) {
            return special;
        }
        let (whole, ty) = (self.place(args[0]), module.ty(args[0]).pointee());
        match args.get(1).map(|&index| (index, module.index_in(index, ty))) {
            None => self.member_of(&whole, ty, inst.imm as u32),
            Some((_, Some(known))) => self.member_of(&whole, ty, known),
            Some((index, None)) => {
                let index = self.index(index, ty);
                self.subscript(&whole, ty, index)
            }
        }
    }

    /// The one value in every component of a vector that is spelled where it is used.
    fn splat(&self, value: Value) -> Option<Value> {
        self.module().splat_of(value).filter(|_| self.tree().name(value).is_none())
    }

    fn scalar_if_splat(&mut self, value: Value) -> Expr {
        match self.repeated_component(value) {
            Some(pick) => self.swizzle(self.module().args(value)[0], &[pick]),
            None => self.operand(self.splat(value).unwrap_or(value)),
        }
    }

    /// Which component a swizzle such as `v.yyy` repeats, if it is spelled where it is used.
    fn repeated_component(&self, value: Value) -> Option<u8> {
        let inst = &self.module()[value];
        let picks = inst.imm.to_le_bytes();
        let is_swizzle = inst.op == Op::Shuffle && self.tree().is_inline(value);
        (is_swizzle && picks[..inst.ty.columns() as usize].iter().all(|&pick| pick == picks[0])).then_some(picks[0])
    }

    /// Arithmetic, in which one side of a vector operation may be a scalar.
    fn arithmetic(&mut self, left: Value, symbol: &str, right: Value) -> Expr {
        let is_scalar = self.splat(right).is_some() || self.repeated_component(right).is_some();
        let left = if is_scalar { self.operand(left) } else { self.scalar_if_splat(left) };
        match self.negative_float(self.splat(right).unwrap_or(right)).filter(|_| symbol == "+") {
            Some((scalar, magnitude)) => Expr::binary(&left, "-", &self.number(scalar, magnitude)),
            None => Expr::binary(&left, symbol, &self.scalar_if_splat(right)),
        }
    }

    /// The type and magnitude of a constant below zero.
    fn negative_float(&self, value: Value) -> Option<(Scalar, u64)> {
        let (bits, scalar) = (self.module().bits(value)?, self.module().ty(value).component());
        let sign = 1 << (scalar.bits() - 1);
        (scalar.is_float() && bits & sign != 0).then_some((scalar, bits & !sign))
    }

    fn convert(&mut self, expr: Expr, from: Ty, to: Scalar) -> Expr {
        if self.scalar_name(from.component()) == self.scalar_name(to) {
            return expr;
        }
        Expr::call(&self.ty(from.with_component(to)), [expr])
    }

    fn operand_as(&mut self, value: Value, to: Scalar) -> Expr {
        let (module, ty) = (self.module(), self.module().ty(value));
        if !module.is_constant(value) {
            let operand = self.operand(value);
            return self.convert(operand, ty, to);
        }
        let bits = |index| ir::fold::convert(ty.component(), to, module.component_bits(value, index).unwrap_or(0));
        let mut members: Vec<Expr> = (0..ty.columns() as usize).map(|index| self.number(to, bits(index))).collect();
        if ty.is_scalar() { members.remove(0) } else { self.construct(ty.with_component(to), members) }
    }

    /// The wanted components of four that a texture gives as `scalar`s.
    fn texel_as(&mut self, texel: Expr, scalar: Scalar, wanted: Ty) -> Expr {
        let part = if wanted.columns() < 4 { texel.dot(letters(0, wanted.columns())) } else { texel };
        self.convert(part, wanted.with_component(scalar), wanted.component())
    }

    /// Four `scalar`s for a texture to take.
    fn to_texel(&mut self, value: Value, scalar: Scalar) -> Expr {
        let given = self.operand_as(value, scalar);
        match self.module().ty(value).columns() {
            1 => self.construct(Ty::vector(scalar, 4), vec![given]),
            2 => given.dot("xyyy"),
            3 => given.dot("xyzz"),
            _ => given,
        }
    }
}

impl<'a, T: Speller<'a>> Values<'a> for T {}
