//! Fields, swizzles and subscripts, and which of them can be written.

use base::{Result, Span, bail, closest, error};
use ir::{Model, ObjectKind};
use syntax::Leniency;
use syntax::Version;
use syntax::ast::{self, Name, Path, Segment};

use crate::Rules;
use crate::builtin::Builtin;
use crate::intrinsic::LENGTH;
use crate::scope::{Entity, ScopeId, Want};
use crate::{Checker, Elem, ExprId, ExprKind, Object, Picks, Qualifiers, RecordId, Storage, Type, TypeKind, follow_on};

impl Checker<'_> {
    /// A constant buffer stands for its block, and an enum for its number.
    #[inline]
    pub fn see_through(&mut self, expr: ExprId) -> ExprId {
        let (ty, span) = (self.ty(expr), self.span(expr));
        match self.types.kind(ty) {
            TypeKind::Object(object) if object.is_block() => {
                self.add(ExprKind::Contents(expr), object.element.with(Qualifiers::CONST), span)
            }
            TypeKind::Enum(_) => self.converted(expr, self.types.underlying(ty)),
            _ => expr,
        }
    }

    /// The scope and the name in `object.Base::name`.
    pub fn member_path(&mut self, object: ExprId, path: Path) -> Result<(Option<ScopeId>, Segment)> {
        let own = self.types.as_record(self.ty(object)).map(|record| self.types.records[record].scope);
        let first = self.ast.segments[path.segments][0].name.symbol;
        match own.filter(|&own| path.segments.len() > 1 && self.scopes.find(own, first, Want::Type).is_some()) {
            Some(own) => self.within(own, |c| c.split_path(path)),
            None => self.split_path(path),
        }
    }

    /// What a name means in the struct of an object.
    pub fn find_member(&mut self, object: ExprId, scope: Option<ScopeId>, name: Name) -> Result<Entity> {
        let ty = self.ty(object);
        self.require_complete(ty, name.span)?;
        let scope = scope.map_or_else(|| self.scope_of(ty, name.span), Ok)?;
        self.lookup(name, Some(scope), Want::Anything)
    }

    pub fn member(&mut self, object: ExprId, scope: Option<ScopeId>, name: Name, span: Span) -> Result<ExprId> {
        let object = self.see_through(object);
        let ty = self.ty(object);
        match (self.types.kind(ty), self.text(name.symbol)) {
            (_, "") => Err(follow_on()),
            (TypeKind::Numeric, _) => self.swizzle(object, name, span),
            (TypeKind::Record(_), _) => match self.find_member(object, scope, name)? {
                Entity::Field(record, index) => self.field_of(object, record, index, span),
                entity => self.entity_value(entity, Segment { name, args: None }),
            },
            (TypeKind::Array(_, len @ 1..), "Length") if !self.since(Version::V2017) => {
                Ok(self.add(ExprKind::Const(len.into()), Type::UINT, span))
            }
            (TypeKind::Object(patch), "Length") if patch.is_patch() => {
                Ok(self.add(ExprKind::Const(patch.count.into()), Type::UINT, span))
            }
            (TypeKind::Object(it), "Length") if self.allows(Leniency::ResourceLengths) && LENGTH.applies_to(it) => {
                let (ty, args) = (
                    Type::scalar_or_vector(Elem::U32, it.dim().map_or(1, ir::Dim::sizes)),
                    self.expr_lists.add(&[object]),
                );
                Ok(self.add(ExprKind::Intrinsic(&LENGTH, args), ty, span))
            }
            (_, text) => bail!(NoMember, name.span, "no member named '{text}' in '{}'", self.show(ty)),
        }
    }

    /// The part of an object that is the given struct.
    pub fn as_base(&mut self, mut object: ExprId, record: RecordId, span: Span) -> Result<ExprId> {
        while self.types.as_record(self.ty(object)) != Some(record) {
            let ty = self.ty(object);
            let (index, part) = self
                .types
                .field_towards(ty, record)
                .map(|(index, field)| (index, field.ty))
                .ok_or_else(|| error!(NoMember, span, "this is not a member of '{}'", self.show(ty)))?;
            object = self.add(ExprKind::Field(object, index), part.with(ty.qualifiers() & Qualifiers::CONST), span);
        }
        Ok(object)
    }

    pub fn field_of(&mut self, object: ExprId, record: RecordId, index: u32, span: Span) -> Result<ExprId> {
        let object = self.as_base(object, record, span)?;
        let ty = self.types.records[record].fields[index as usize].ty;
        Ok(self.add(ExprKind::Field(object, index), ty.with(self.ty(object).qualifiers() & Qualifiers::CONST), span))
    }

    fn swizzle(&mut self, object: ExprId, name: Name, span: Span) -> Result<ExprId> {
        let (ty, text) = (self.ty(object), self.text(name.symbol));
        let picks = if ty.is_matrix() { matrix_picks(text.as_bytes()) } else { vector_picks(text.as_bytes()) };
        let Some(picks) = picks else {
            let problem = error!(Swizzle, name.span, "'{text}' is not a swizzle of '{}'", self.show(ty));
            return Err(problem.suggest(closest(text, ["xyzw", "xyz", "rgba", "rgb"])));
        };
        let is_inside = |&pick: &u8| u32::from(pick) % 4 < ty.columns() && u32::from(pick) / 4 < ty.rows();
        if !picks.as_slice().iter().all(is_inside) || ty.columns() > 4 {
            bail!(Swizzle, name.span, "the swizzle '{text}' is out of bounds for '{}'", self.show(ty));
        }
        let result = Type::scalar_or_vector(ty.elem(), picks.len.into()).with(ty.qualifiers() & Qualifiers::CONST);
        Ok(self.add(ExprKind::Swizzle(object, picks), result, span))
    }

    pub fn subscript(&mut self, base: ast::ExprId, index: ast::ExprId, span: Span) -> Result<ExprId> {
        let base = match self.ast.exprs[base].kind {
            ast::ExprKind::Name(name)
                if let Some(Entity::Builtin(Builtin::Heap(ty))) = self.find(name, Want::Anything) =>
            {
                if self.options.profile.model < Model(6, 6) && self.follows(Rules::SHADER_MODELS) {
                    bail!(Availability, span, "descriptor heaps need shader model 6.6");
                }
                let index = self.index_as(index, Type::UINT)?;
                return Ok(self.add(ExprKind::Heap(index), ty, span));
            }
            // `texture.mips[level][coordinates]`
            ast::ExprKind::Index(inner, level)
                if let ast::Expr { kind: ast::ExprKind::Member(texture, name), span: inner_span } =
                    self.ast.exprs[inner]
                    && matches!(self.text(name.symbol), "mips" | "sample") =>
            {
                let texture = self.expr(texture)?;
                let wants_samples = self.text(name.symbol) == "sample";
                let has_it = |it: &Object| {
                    it.dim().is_some_and(|dim| {
                        dim.is_multisampled() == wants_samples && (wants_samples || !it.is_writable())
                    })
                };
                if let Some(object) = self.types.as_object(self.ty(texture)).filter(has_it) {
                    let level = self.index_as(level, Type::UINT)?;
                    return self.texel(texture, object, index, Some(level), span);
                }
                let member = self.member(texture, None, name, inner_span)?;
                self.element(member, level, self.ast.exprs[base].span)?
            }
            ast::ExprKind::String(_) => self.expr(base).and_then(|text| self.as_characters(text))?,
            _ => self.expr(base)?,
        };
        self.element(base, index, span)
    }

    fn index_as(&mut self, index: ast::ExprId, ty: Type) -> Result<ExprId> {
        let index = self.expr(index)?;
        self.convert(index, ty)
    }

    fn texel(
        &mut self,
        texture: ExprId,
        object: Object,
        index: ast::ExprId,
        level: Option<ExprId>,
        span: Span,
    ) -> Result<ExprId> {
        if object.dim().is_some_and(ir::Dim::is_cube) {
            bail!(Subscript, span, "a cube texture has no subscript");
        }
        let wanted = Type::scalar_or_vector(Elem::U32, object.dim().map_or(1, ir::Dim::coordinates));
        let index = self.expr(index)?;
        if self.ty(index).is_vector()
            && self.ty(index).count() > wanted.count()
            && !self.allows(Leniency::VectorsAsScalars)
        {
            let (wanted, given) = (self.show(wanted), self.show(self.ty(index)));
            bail!(Subscript, self.span(index), "this index must be a '{wanted}', not a '{given}'");
        }
        let index = self.convert(index, wanted)?;
        let ty = if object.is_writable() { object.element } else { object.element.with(Qualifiers::CONST) };
        Ok(self.add(ExprKind::Texel(texture, index, level), ty, span))
    }

    fn element(&mut self, mut base: ExprId, index: ast::ExprId, span: Span) -> Result<ExprId> {
        let ty = self.ty(base);
        let constness = ty.qualifiers() & Qualifiers::CONST;
        let (element, len) = match self.types.kind(ty) {
            TypeKind::Array(element, len) => (element.with(ty.qualifiers()), len),
            TypeKind::Numeric if ty.is_matrix() => (Type::vector(ty.elem(), ty.columns()).with(constness), ty.rows()),
            TypeKind::Numeric if ty.is_vector() => (Type::scalar(ty.elem()).with(constness), ty.columns()),
            TypeKind::Object(object) if object.node().is_some() => {
                let index = self.index_as(index, Type::UINT)?;
                return self.node_subscript(base, object, index, span);
            }
            TypeKind::Object(patch) if patch.is_patch() => (patch.element.with(Qualifiers::CONST), patch.count),
            TypeKind::Object(object) if object.kind() == Some(ObjectKind::StructuredBuffer) => {
                let element =
                    if object.is_writable() { object.element } else { object.element.with(Qualifiers::CONST) };
                let elements = self.types.array(element, 0);
                base = self.add(ExprKind::Contents(base), elements, span);
                (element, 0)
            }
            TypeKind::Object(object)
                if matches!(
                    object.kind(),
                    Some(ObjectKind::Texture(_) | ObjectKind::SampledTexture(_) | ObjectKind::TypedBuffer)
                ) =>
            {
                return self.texel(base, object, index, None, span);
            }
            _ => {
                let index = self.expr(index)?;
                let overloaded = self.overloaded("[]", &[base, index], span)?;
                return overloaded.ok_or_else(|| error!(Subscript, span, "'{}' has no subscript", self.show(ty)));
            }
        };
        let index = self.expr(index)?;
        let index = self.see_through(index);
        let written = self.ty(index);
        let is_buffer = matches!(self.exprs[base].kind, ExprKind::Contents(_));
        if !written.is_numeric() || written.count() > 1 && !is_buffer && self.types.as_array(ty).is_some() {
            bail!(Subscript, self.span(index), "an index must be an integer, not '{}'", self.show(written));
        }
        self.check_bounds(index, ty, len)?;
        let index = self.narrowed(index, if written.elem() == Elem::I32 { Type::INT } else { Type::UINT });
        Ok(self.add(ExprKind::Index(base, index), element, span))
    }

    fn check_bounds(&mut self, index: ExprId, ty: Type, len: u32) -> Result<()> {
        let is_plain = matches!(self.exprs[index].kind, ExprKind::Const(_) | ExprKind::Variable(_));
        let elem = self.ty(index).elem();
        let Some(&[bits]) =
            (is_plain && len > 0 && elem.is_integer()).then(|| self.constant(index)).flatten().as_deref()
        else {
            return Ok(());
        };
        let (number, span) = (ir::fold::to_integer(elem.scalar(), bits), self.span(index));
        // An array of one may stand for a longer one at the end of a buffer.
        if (0..len.into()).contains(&number) || len == 1 && number > 0 && !ty.is_numeric() {
            return Ok(());
        }
        let is_run = !self.body.may_be_dead && !self.scopes.all[self.scope].in_template;
        let is_literal = matches!(self.exprs[index].kind, ExprKind::Const(_));
        if ty.is_vector() && is_literal
            || (is_run || number < 0 && is_literal) && (ty.is_vector() || self.since(Version::V2017)) && !ty.is_matrix()
        {
            bail!(Subscript, span, "the index {number} is out of bounds for '{}'", self.show(ty));
        }
        if is_run {
            self.report(base::warning!(ArrayBounds, span, "the index {number} is past the end of '{}'", self.show(ty)));
        }
        Ok(())
    }

    /// Checks that an expression can be written to, and records that it is.
    pub fn write_to(&mut self, target: ExprId) -> Result<()> {
        let span = self.span(target);
        if self.ty(target).has(Qualifiers::CONST) {
            bail!(NotAssignable, span, "this is constant, so it cannot be written to");
        }
        let mut part = target;
        while let ExprKind::Swizzle(inner, _) | ExprKind::Index(inner, _) = self.exprs[part].kind {
            if let ExprKind::Swizzle(_, picks) = self.exprs[part].kind
                && (1..picks.as_slice().len()).any(|index| picks.picks[..index].contains(&picks.picks[index]))
            {
                bail!(NotAssignable, span, "a swizzle that repeats a component cannot be written to");
            }
            part = inner;
        }
        if let (ExprKind::Construct(parts), true) = (self.exprs[target].kind, self.options.dialect.direct3d9) {
            return self.write_to_parts(parts);
        }
        // A cast that only drops scalars names the ones that it keeps.
        if let ExprKind::Convert(whole) = self.exprs[self.root(target)].kind
            && (self.is_view(self.root(target), whole)
                || self.allows(Leniency::CastsAsPlaces)
                    && self.narrows_number(self.root(target), whole)
                    && self.ty(self.root(target)).elem() == self.ty(whole).elem())
        {
            return self.write_to(whole);
        }
        if !self.may_change(target) {
            bail!(NotAssignable, span, "this is not a variable, so it cannot be written to");
        }
        if let (ExprKind::This, Some(function)) = (self.exprs[self.root(target)].kind, self.body.function) {
            self.functions[function].writes_this = true;
        }
        Ok(())
    }

    /// In DXC a method writes through `const`, to its object and to its outputs. This allows that for a function's own
    /// variables, unless their value is known.
    pub fn cast_away_const(&mut self, target: ExprId) {
        if let ExprKind::Variable(id) = self.exprs[self.root(target)].kind
            && let crate::Variable { storage: Storage::Local | Storage::Param(crate::Mode::In), value: None, .. } =
                self.variables[id]
            && self.ty(target).has(Qualifiers::CONST)
        {
            self.exprs[target].ty = self.ty(target).without(Qualifiers::CONST);
        }
    }

    /// Records that what an expression is part of needs a place. False if it has none.
    pub fn may_change(&mut self, target: ExprId) -> bool {
        match self.exprs[self.root(target)].kind {
            ExprKind::Variable(id) if self.variables[id].is_written => {}
            ExprKind::Variable(id) => self.variables[id].is_written = true,
            ExprKind::This | ExprKind::Contents(_) | ExprKind::Texel(..) => {}
            _ => return false,
        }
        true
    }

    pub fn is_uniform(&self, expr: ExprId) -> bool {
        matches!(self.exprs[self.root(expr)].kind, ExprKind::Variable(id) if self.variables[id].storage == Storage::Uniform)
    }
}

fn vector_picks(text: &[u8]) -> Option<Picks> {
    let letters = if b"xyzw".contains(text.first()?) { b"xyzw" } else { b"rgba" };
    let mut picks = Picks { picks: [0; 4], len: text.len().try_into().ok()? };
    for (index, letter) in text.iter().enumerate() {
        *picks.picks.get_mut(index)? = letters.iter().position(|it| it == letter)? as u8;
    }
    Some(picks)
}

/// `_m00_m11` counts from 0, and `_11_22` from 1.
fn matrix_picks(text: &[u8]) -> Option<Picks> {
    let (prefix, first): (&[u8], _) = if text.starts_with(b"_m") { (b"_m", b'0') } else { (b"_", b'1') };
    let mut picks = Picks { picks: [0; 4], len: 0 };
    for part in text.chunks(prefix.len() + 2) {
        let &[row, column] = part.strip_prefix(prefix)? else { return None };
        let digit = |it: u8| it.checked_sub(first).filter(|&it| it < 4);
        *picks.picks.get_mut(usize::from(picks.len))? = digit(row)? * 4 + digit(column)?;
        picks.len += 1;
    }
    Some(picks)
}
