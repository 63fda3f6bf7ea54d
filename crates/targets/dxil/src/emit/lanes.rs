//! Moves between LLVM's vectors and their scalars.
//!
//! Every value is known by its scalars. Those of a vector are `extractelement`s, which die unused when the next
//! operation finds the vector again.

use super::code::{Code, Scalars};
use bitcode::{Constant, Op, Type, TypeKind, Value};

impl Code {
    /// A scalar type, or a vector of it if `value` is a vector.
    #[inline]
    pub fn like(&mut self, scalar: Type, value: Value) -> Type {
        match self.module.lanes(self.ty(value)) {
            Some(len) => self.module.ty(TypeKind::Vector(scalar, len)),
            None => scalar,
        }
    }

    /// A constant, in every lane if `like` is a vector.
    #[inline]
    pub fn widen(&mut self, constant: Value, like: Value) -> Value {
        match self.module.lanes(self.ty(like)) {
            Some(len) => self.gather(&vec![constant; len as usize]),
            None => constant,
        }
    }

    pub fn spread(&mut self, vector: Value) -> Scalars {
        let TypeKind::Vector(scalar, len) = *self.module.kind(self.ty(vector)) else { return [vector][..].into() };
        let lane = |at: u32| match self.module.constant_of(vector) {
            Some(Constant::Aggregate(lanes)) => lanes[at as usize],
            Some(Constant::Zero) => self.module.bits(scalar, 0),
            Some(_) => self.undef(scalar),
            None => {
                let at = self.int(at);
                self.pure(Op::ExtractElement, scalar, &[vector, at])
            }
        };
        (0..len).map(lane).collect()
    }

    /// The vector that a scalar was taken from, and where.
    fn source(&self, scalar: Value) -> Option<(Value, u64)> {
        let (Op::ExtractElement, &[vector, at]) = self.made_by(scalar)? else { return None };
        Some((vector, self.bits(at)?))
    }

    /// The vector that has exactly these scalars, if there is one already.
    pub fn whole(&self, scalars: &[Value]) -> Option<Value> {
        let (vector, _) = self.source(scalars[0])?;
        let is_in_order = scalars.iter().zip(0..).all(|(&scalar, at)| self.source(scalar) == Some((vector, at)));
        (is_in_order && self.module.lanes(self.ty(vector)) == Some(scalars.len() as u32)).then_some(vector)
    }

    /// Whether a vector of these scalars takes two instructions at most.
    pub fn is_near(&self, scalars: &[Value]) -> bool {
        self.are_constant(scalars) || is_splat(scalars) || self.only_source(scalars).is_some()
    }

    pub fn are_constant(&self, scalars: &[Value]) -> bool {
        scalars.iter().all(|scalar| matches!(scalar, Value::Constant(_)))
    }

    fn only_source(&self, scalars: &[Value]) -> Option<Value> {
        let (vector, _) = self.source(scalars[0])?;
        scalars.iter().all(|&scalar| self.source(scalar).is_some_and(|it| it.0 == vector)).then_some(vector)
    }

    /// Makes a vector. An undefined scalar is zero in it.
    pub fn gather(&mut self, scalars: &[Value]) -> Value {
        if let Some(vector) = self.whole(scalars) {
            return vector;
        }
        let ty = self.module.ty(TypeKind::Vector(self.ty(scalars[0]), scalars.len() as u32));
        if self.has_vectors && !self.are_constant(scalars) {
            if let Some(vector) = self.only_source(scalars) {
                let picks: Vec<u64> = scalars.iter().filter_map(|&scalar| Some(self.source(scalar)?.1)).collect();
                return self.shuffle(vector, ty, &picks);
            }
            if is_splat(scalars) {
                let first = [self.undef(ty), scalars[0], self.int(0)];
                let first = self.pure(Op::InsertElement, ty, &first);
                return self.shuffle(first, ty, &vec![0; scalars.len()]);
            }
        }
        let (mut vector, is_held) = self.nearest(ty, scalars);
        for (at, &scalar) in (0..).zip(scalars).filter(|it| !is_held[it.0 as usize]) {
            let scalar = if self.is_undef(scalar) { self.module.bits(self.ty(scalar), 0) } else { scalar };
            let at = self.int(at);
            vector = self.pure(Op::InsertElement, ty, &[vector, scalar, at]);
        }
        vector
    }

    /// The vector that has most of these scalars in their places, and which those are.
    fn nearest(&mut self, ty: Type, scalars: &[Value]) -> (Value, Vec<bool>) {
        let held_by = |vector: Value| {
            let is_held = |(at, &scalar)| self.source(scalar) == Some((vector, at));
            (vector, (0..).zip(scalars).map(is_held).collect::<Vec<_>>())
        };
        let count = |is_held: &[bool]| is_held.iter().filter(|&&it| it).count();
        let ends = [scalars[0], scalars[scalars.len() - 1]].into_iter().filter_map(|scalar| self.source(scalar));
        let made = ends.filter(|it| self.ty(it.0) == ty).map(|it| held_by(it.0)).max_by_key(|it| count(&it.1));
        let is_constant: Vec<bool> = scalars.iter().map(|scalar| matches!(scalar, Value::Constant(_))).collect();
        match made {
            Some(made) if count(&made.1) > count(&is_constant) => made,
            _ if count(&is_constant) == 0 => (self.undef(ty), is_constant),
            _ => {
                let bits: Vec<u64> = scalars.iter().map(|&scalar| self.bits(scalar).unwrap_or(0)).collect();
                (self.module.vector(ty, &bits), is_constant)
            }
        }
    }

    fn shuffle(&mut self, vector: Value, ty: Type, picks: &[u64]) -> Value {
        let mask = self.module.ty(TypeKind::Vector(Type::I32, picks.len() as u32));
        let args = [vector, self.undef(self.ty(vector)), self.module.vector(mask, picks)];
        self.pure(Op::Shuffle, ty, &args)
    }
}

fn is_splat(scalars: &[Value]) -> bool {
    scalars.iter().all(|&scalar| scalar == scalars[0])
}
