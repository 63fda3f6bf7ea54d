//! The intrinsics whose signatures no row can spell.

use base::{Result, Span, bail};
use ir::{Atomic, ObjectKind};
use syntax::Leniency;
use syntax::ast::Segment;

use super::{Action, Fit, Formula, How, Intrinsic};
use crate::tree::Need;
use crate::{Arg, Checker, Elem, ExprId, ExprKind, Mode, Object, Storage, Type};

impl Fit {
    fn taking(params: &[Type], returns: Type) -> Fit {
        Fit { params: params.iter().map(|&ty| (ty, Mode::In)).collect(), returns }
    }

    /// Adds an output, if the call has an argument for it.
    fn with_output(mut self, ty: Type, args: &[ExprId]) -> Fit {
        self.params.extend((args.len() > self.params.len()).then_some((ty, Mode::Out)));
        self
    }
}

impl Checker<'_> {
    pub(super) fn select(&mut self, test: ExprId, yes: ExprId, no: ExprId, span: Span) -> Result<ExprId> {
        if self.types.as_object(self.ty(yes)).is_some_and(Object::is_sampler) {
            return self.conditional(test, yes, no, span);
        }
        let [test, yes, no] = [test, yes, no].map(|arg| self.see_through(arg));
        self.choice(test, yes, no, false, span)
    }

    pub(super) fn fit_special(
        &mut self,
        row: &Intrinsic,
        owner: Option<Object>,
        segment: Segment,
        args: &[ExprId],
    ) -> Result<Option<Fit>> {
        let explicit = match self.template_args(segment.args.unwrap_or_default())?[..] {
            [] => None,
            [_] if !self.since(syntax::Version::V2018) => {
                bail!(LanguageVersion, segment.name.span, "a type after '{}' needs HLSL 2018", row.name)
            }
            [Arg::Type(ty)] if row.how == How::Action(Action::LinearAlgebra) => return self.fit_as_given(ty, args),
            [Arg::Type(ty)] => Some(self.plain_data(ty, segment.name.span)?),
            _ => return Ok(None),
        };
        let address = Type::scalar(Elem::U64);
        Ok(match (row.how, args) {
            (How::Formula(formula), _) => self.fit_matrices(row, formula, args),
            (How::Atomic(atomic), &[first, ..]) => self.fit_atomic(row, atomic, owner.is_some(), first, args)?,
            (How::Action(Action::Dimensions), _) => owner.and_then(|owner| self.fit_dimensions(owner, args)),
            (How::Action(Action::RawLoad), _) => {
                Some(Fit::taking(&[Type::UINT], explicit.unwrap_or(Type::UINT)).with_output(Type::UINT, args))
            }
            (How::Action(Action::RawStore), &[_, value]) if self.allows(Leniency::WordStores) => {
                (self.types.summary(self.ty(value)).leaves == 1).then(|| Fit::taking(&[Type::UINT; 2], Type::VOID))
            }
            (How::Action(Action::RawStore), &[_, value]) => {
                Some(Fit::taking(&[Type::UINT, self.stored_type(explicit, value)?], Type::VOID))
            }
            (How::Action(Action::AddressLoad), [_, alignment @ ..]) => {
                self.require_constants(alignment)?;
                Some(Fit::taking(&[address, Type::UINT][..args.len().min(2)], explicit.unwrap_or(Type::UINT)))
            }
            (How::Action(Action::AddressStore), [_, value, alignment @ ..]) => {
                self.require_constants(alignment)?;
                Some(Fit::taking(
                    &[address, self.stored_type(explicit, *value)?, Type::UINT][..args.len().min(3)],
                    Type::VOID,
                ))
            }
            (How::Action(Action::ExecutionMode | Action::ExecutionModeId), [_, ..]) => {
                self.require_constants(args)?;
                Some(Fit::taking(&vec![Type::UINT; args.len()], Type::VOID))
            }
            (How::Action(Action::Barrier), &[first, _]) => {
                let has_memory = |it: Object| it.node().map_or(it.is_writable(), ir::NodeKind::holds_records);
                let is_object = self.types.as_object(self.ty(first)).is_some_and(has_memory);
                Some(Fit::taking(&[if is_object { self.ty(first) } else { Type::UINT }, Type::UINT], Type::VOID))
            }
            (How::Action(Action::Printf), [format, values @ ..]) if self.ty(*format).bare() == Type::STRING => {
                let number = |&value| {
                    Some(self.types.underlying(self.ty(value)))
                        .filter(|ty| ty.is_numeric())
                        .map(|ty| ty.with_elem(if ty.is_literal() { self.settled_elem(value) } else { ty.elem() }))
                };
                let types: Option<Vec<_>> =
                    std::iter::once(Some(Type::STRING)).chain(values.iter().map(number)).collect();
                types.map(|types| Fit::taking(&types, Type::VOID))
            }
            _ => None,
        })
    }

    /// A constant, and then arguments that keep their types. An array is passed by reference.
    fn fit_as_given(&mut self, returns: Type, args: &[ExprId]) -> Result<Option<Fit>> {
        let Some((&number, rest)) = args.split_first() else { return Ok(None) };
        self.require_constants(&[number])?;
        let mut fit = Fit::taking(&[Type::UINT], returns);
        for &arg in rest {
            let settled = self.settle(arg);
            let ty = self.ty(settled).bare();
            if self.types.as_record(self.types.innermost(ty)).is_some() || ty.is_matrix() {
                return Ok(None);
            }
            fit.params.push((ty, if self.types.as_array(ty).is_some() { Mode::InOut } else { Mode::In }));
        }
        Ok(Some(fit))
    }

    fn require_constants(&self, args: &[ExprId]) -> Result<()> {
        args.iter().try_for_each(|&arg| self.integer_value(arg).map(drop))
    }

    fn plain_data(&mut self, ty: Type, span: Span) -> Result<Type> {
        self.require_complete(ty, span)?;
        self.check_value_size(ty, span)?;
        if self.types.summary(ty).objects || ty.bare() == Type::STRING {
            bail!(Intangible, span, "'{}' is not plain data, so it cannot be in a buffer", self.show(ty));
        }
        Ok(ty.without(crate::Qualifiers::CONST))
    }

    fn stored_type(&mut self, explicit: Option<Type>, value: ExprId) -> Result<Type> {
        let settled = self.settle(value);
        let settled = if self.types.as_object(self.ty(value)).is_some() { self.see_through(value) } else { settled };
        explicit.map_or_else(|| self.plain_data(self.ty(settled), self.span(value)), Ok)
    }

    fn fit_matrices(&self, row: &Intrinsic, formula: Formula, args: &[ExprId]) -> Option<Fit> {
        let elem = self.generic_elem(row.class, args.iter().copied())?;
        let shape = |index: usize| Some(self.types.underlying(self.ty(*args.get(index)?)).with_elem(elem));
        let (a, scalar) = (shape(0)?, Type::scalar(elem));
        let (vector, matrix) = (|len| Type::vector(elem, len), |rows, columns| Type::matrix(elem, rows, columns));
        Some(match formula {
            Formula::Transpose | Formula::Determinant
                if a.is_vector() && !self.allows(Leniency::LooseIntrinsicShapes) =>
            {
                return None;
            }
            Formula::Transpose => Fit::taking(&[matrix(a.rows(), a.columns())], matrix(a.columns(), a.rows())),
            Formula::Determinant => {
                Fit::taking(&[matrix(a.rows().min(a.columns()), a.rows().min(a.columns()))], scalar)
            }
            _ => {
                let b = shape(1)?;
                let inner = a.columns().min(if b.is_matrix() { b.rows() } else { b.columns() });
                match (a.is_matrix(), b.is_matrix()) {
                    _ if a.is_scalar() => Fit::taking(&[a, b], b),
                    _ if b.is_scalar() => Fit::taking(&[a, b], a),
                    (false, false) if inner == 1 && self.allows(Leniency::LooseIntrinsicShapes) => {
                        let longer = vector(a.columns().max(b.columns()));
                        Fit::taking(&[longer, longer], scalar)
                    }
                    (false, false) => Fit::taking(&[vector(inner), vector(inner)], scalar),
                    (false, true) => Fit::taking(&[vector(inner), matrix(inner, b.columns())], vector(b.columns())),
                    (true, false) => Fit::taking(&[matrix(a.rows(), inner), vector(inner)], vector(a.rows())),
                    (true, true) => Fit::taking(
                        &[matrix(a.rows(), inner), matrix(inner, b.columns())],
                        matrix(a.rows(), b.columns()),
                    ),
                }
            }
        })
    }

    fn fit_atomic(
        &mut self,
        row: &Intrinsic,
        atomic: Atomic,
        is_raw: bool,
        first: ExprId,
        args: &[ExprId],
    ) -> Result<Option<Fit>> {
        let is_float = row.name.contains("Float");
        let elem = if is_raw {
            // As in DXC, only an unsigned value, or a 32-bit literal that is not negative, compares as unsigned.
            let is_signed = args.get(1).is_some_and(|&value| match (self.ty(value).elem(), self.exprs[value].kind) {
                (Elem::LiteralInt, _) if row.name.ends_with("64") => true,
                (Elem::LiteralInt, crate::ExprKind::Const(bits)) => (bits as i64) < 0,
                (Elem::LiteralInt, _) => false,
                (elem, _) => !elem.scalar().is_integer() || elem.scalar().is_signed(),
            });
            match (row.name.ends_with("64"), is_signed && matches!(atomic, Atomic::Min | Atomic::Max)) {
                _ if is_float => Elem::F32,
                (true, is_signed) => [Elem::U64, Elem::I64][usize::from(is_signed)],
                (false, is_signed) => [Elem::U32, Elem::I32][usize::from(is_signed)],
            }
        } else {
            let ty = self.types.underlying(self.ty(first));
            let is_allowed = match ty.elem() {
                Elem::F32 if atomic == Atomic::Add && self.allows(Leniency::IntegerIntrinsicArguments) => true,
                Elem::F32 | Elem::Half | Elem::MediumHalf => is_float || atomic == Atomic::Exchange,
                elem => matches!(elem, Elem::I32 | Elem::U32 | Elem::I64 | Elem::U64) && !is_float,
            };
            if !ty.is_numeric()
                || ty.count() > 1
                || !ty.is_scalar() && !self.allows(Leniency::VectorsAsScalars)
                || !is_allowed
            {
                return Ok(None);
            }
            self.atomic_destination(first)?;
            ty.elem()
        };
        let mut fit = Fit::taking(&[Type::UINT, Type::scalar(elem), Type::scalar(elem)], Type::VOID);
        fit.params.truncate(2 + usize::from(atomic == Atomic::CompareExchange));
        if !is_raw {
            fit.params[0] = (self.ty(first), Mode::Reference);
        }
        if row.name.contains("Exchange") || args.len() > fit.params.len() && !row.name.contains("Store") {
            fit.params.push((Type::scalar(elem), Mode::Out));
        }
        Ok(Some(fit))
    }

    /// A float operand of an integer atomic is signed for a minimum or maximum, and otherwise unsigned.
    pub(super) fn atomic_operand(&mut self, atomic: Atomic, value: ExprId, to: Type) -> ExprId {
        let from = self.ty(value);
        if !(from.is_numeric()
            && from.elem().is_float()
            && to.elem().is_integer()
            && !self.allows(Leniency::LooseIntrinsicTypes))
        {
            return value;
        }
        let signed = if to.elem().scalar().bits() == 64 { Elem::I64 } else { Elem::I32 };
        let elem = if matches!(atomic, Atomic::Min | Atomic::Max) { signed } else { signed.unsigned() };
        self.converted(value, from.with_elem(elem))
    }

    fn atomic_destination(&mut self, target: ExprId) -> Result<()> {
        self.write_to(target)?;
        self.mark_atomic(target);
        let is_bit_field = matches!(self.exprs[target].kind, ExprKind::Field(object, index)
            if self.types.as_record(self.ty(object)).is_some_and(|id| self.types.records[id].fields[index as usize].bits.is_some()));
        let is_shared = match self.exprs[self.root(target)] {
            crate::Expr { kind: ExprKind::Variable(id), .. } => {
                !matches!(self.variables[id].storage, Storage::Local | Storage::Static | Storage::Param(Mode::In))
            }
            crate::Expr { kind: ExprKind::Texel(..), ty, .. } => ty.count() == 1,
            _ => true,
        };
        if !is_shared || is_bit_field {
            bail!(
                Argument,
                self.span(target),
                "an atomic's target must be a whole scalar in groupshared memory or a UAV"
            );
        }
        Ok(())
    }

    fn fit_dimensions(&self, object: Object, args: &[ExprId]) -> Option<Fit> {
        let count = match (object.dim(), object.kind()?) {
            (Some(dim), _) => dim.sizes() + u32::from(dim.is_multisampled()),
            (_, ObjectKind::TypedBuffer | ObjectKind::RawBuffer) => 1,
            _ => 2,
        } as usize;
        let has_levels = object.dim().is_some_and(|dim| !dim.is_multisampled()) && !object.is_writable();
        let takes_level = has_levels && args.len() == count + 2;
        let mut fit = Fit::taking(&[Type::UINT][..usize::from(takes_level)], Type::VOID);
        fit.params.extend(std::iter::repeat_n((Type::UINT, Mode::Out), count + usize::from(takes_level)));
        Some(fit)
    }

    /// What a call that fits its row can still get wrong.
    pub(super) fn check_arguments(
        &mut self,
        row: &Intrinsic,
        owner: Option<Object>,
        fit: &Fit,
        args: &[ExprId],
        span: Span,
    ) -> Result<()> {
        if self.options.strict_availability {
            self.note_availability(row.name, span);
        }
        let number = |index: usize| args.get(index).and_then(|&arg| self.integer_value(arg).ok());

        match row.how {
            How::Texture(ir::Op::Sample | ir::Op::SampleAt, _)
                if row.name.starts_with("SampleCmp")
                    && owner.is_some_and(|it| it.element.is_numeric() && !it.element.elem().is_float())
                    && !self.allows(Leniency::IntegerIntrinsicArguments) =>
            {
                bail!(Argument, span, "'{}' needs a texture of floats", row.name)
            }
            How::Op(ir::Op::AttributeAtSample | ir::Op::AttributeCentroid | ir::Op::AttributeSnapped, _) if matches!(self.exprs[args[0]].kind, ExprKind::Construct(list) if self.expr_lists[list].iter().any(|&it| self.constant(it).is_some())) =>
            {
                bail!(Argument, span, "'{}' takes only the shader's inputs", row.name)
            }
            How::Formula(Formula::AddUint64) if fit.returns.count() % 2 == 1 => {
                bail!(Argument, span, "'AddUint64' takes uint2 or uint4")
            }
            How::Action(Action::AddressLoad | Action::AddressStore)
                if args.len() > 1 + usize::from(fit.returns == Type::VOID)
                    && !number(args.len() - 1).is_some_and(|it| it > 0 && (it as u64).is_power_of_two()) =>
            {
                bail!(Argument, span, "an alignment must be a power of two")
            }
            How::Action(Action::Barrier) => {
                let scopes = if self.options.profile.model >= ir::Model(6, 9) { 15 } else { 7 };
                if number(0).is_some_and(|it| it & !15 != 0) || number(1).is_some_and(|it| it & !scopes != 0) {
                    bail!(Argument, span, "these are not flags that 'Barrier' takes");
                }
                let names_records = number(0).is_some_and(|it| it != 15 && it & 12 != 0);
                self.uses().needs.push(Need {
                    name: row.name,
                    minor: 8,
                    stages: if names_records { &[ir::Stage::Node] } else { &[] },
                    span,
                });
            }
            How::Action(Action::TraceRayInline) if let (Some(flags), Some(query)) = (number(1), owner) => {
                self.check_query_flags(flags as u32, query.count >> 16, span)?
            }
            How::Action(Action::TraceRay) => self.check_payload(args[args.len() - 1])?,
            _ => {}
        }
        Ok(())
    }
}
