//! Expressions: literals, names, and the dispatch to the rest.

use base::{Result, Span, Symbol, bail, error, limits};
use ir::fold;
use syntax::Leniency;
use syntax::Version;
use syntax::ast::{self, ExprKind as Syntax, Name, Segment, TemplateArg};
use syntax::literal::{self, FloatSuffix, Number};

use crate::builtin::Builtin;
use crate::scope::{Entity, Want};
use crate::{Checker, Elem, Expr, ExprId, ExprKind, Qualifiers, Storage, Type, VariableId, follow_on};

impl Checker<'_> {
    #[inline]
    pub fn add(&mut self, kind: ExprKind, ty: Type, span: Span) -> ExprId {
        self.exprs.push(Expr { kind, ty, span })
    }

    pub fn span(&self, expr: ExprId) -> Span {
        self.exprs[expr].span
    }

    pub fn expr(&mut self, id: ast::ExprId) -> Result<ExprId> {
        let ast::Expr { kind, span } = self.ast.exprs[id];
        match kind {
            Syntax::Name(symbol) => {
                let name = Name { symbol, span };
                let entity = self.lookup(name, None, Want::Anything)?;
                self.entity_value(entity, Segment { name, args: None })
            }
            Syntax::Number(spelling) => {
                let (elem, bits) = self.number(spelling, span)?;
                let number = self.add(ExprKind::Const(bits), Type::scalar(elem), span);
                self.numbers.push(number);
                Ok(number)
            }
            _ => self.nested(span, |c| c.compound(id, kind, span)),
        }
    }

    /// An expression that decides which code runs.
    pub fn deciding(&mut self, id: ast::ExprId) -> Result<ExprId> {
        let value = self.expr(id)?;
        self.body.may_be_dead = self.body.may_be_dead || self.constant(value).is_some();
        Ok(value)
    }

    fn compound(&mut self, id: ast::ExprId, kind: Syntax, span: Span) -> Result<ExprId> {
        match kind {
            Syntax::Char(spelling) => {
                if literal::characters(self.text(spelling)).count() != 1 {
                    bail!(BadToken, span, "a character literal must hold one character");
                }
                let bits = literal::character(self.text(spelling)).into();
                Ok(self.add(ExprKind::Const(bits), Type::scalar(Elem::LiteralInt), span))
            }
            Syntax::Bool(value) => Ok(self.add(ExprKind::Const(value.into()), Type::BOOL, span)),
            Syntax::String(tokens) => {
                for token in &self.ast.strings[tokens] {
                    let spelling = self.text(token.symbol);
                    let is_bad = |it: &(char, std::ops::Range<usize>)| {
                        it.0 > '\u{ff}' && spelling[it.1.clone()].starts_with('\\') && spelling[it.1.clone()].is_ascii()
                    };
                    if let Some((_, bytes)) =
                        literal::characters(spelling).find(is_bad).filter(|_| !self.allows(Leniency::WideEscapes))
                    {
                        bail!(BadToken, token.span(), "the escape '{}' does not name a byte", &spelling[bytes]);
                    }
                }
                let text = self.joined_string(tokens).text;
                self.strings.push(text);
                Ok(self.add(ExprKind::String(self.strings.len() as u32 - 1), Type::STRING, span))
            }
            Syntax::Path(path) => {
                let (scope, last) = self.split_path(path)?;
                let entity = self.lookup(last.name, scope, Want::Anything)?;
                self.entity_value(entity, last)
            }
            Syntax::This => self.this(span),
            Syntax::Type(_) => bail!(NameKind, span, "a type is not a value"),
            Syntax::Unary(op, operand) => {
                let operand = self.expr(operand)?;
                self.unary(op, operand, span)
            }
            Syntax::Binary(op, left, right) => {
                let is_logical = matches!(op, ast::BinaryOp::LogicalAnd | ast::BinaryOp::LogicalOr);
                let (left, right) =
                    (if is_logical { self.deciding(left)? } else { self.expr(left)? }, self.expr(right)?);
                if !matches!(op, ast::BinaryOp::Mul | ast::BinaryOp::Add | ast::BinaryOp::Sub) {
                    self.warn_of_precedence(id, [left, right]);
                }
                self.binary(op, left, right, span)
            }
            Syntax::Assign(op, target, value) => {
                let target = self.expr(target)?;
                self.assign(op, target, value, span)
            }
            Syntax::Conditional(written, yes, no) => {
                let (condition, yes, no) = (self.deciding(written)?, self.expr(yes)?, self.expr(no)?);
                self.warn_of_choice(written, condition, span);
                self.conditional(condition, yes, no, span)
            }
            Syntax::Comma(first, second) => {
                let (first, second) = (self.expr(first)?, self.expr(second)?);
                let first = self.settle(first);
                Ok(self.add(ExprKind::Comma(first, second), self.ty(second), span))
            }
            Syntax::Cast(ty, operand) => {
                let ty = self.resolve(ty)?;
                if matches!(self.ast.exprs[operand].kind, Syntax::List(_)) && self.allows(Leniency::ListsAsValues) {
                    return self.initializer(operand, ty);
                }
                let operand = self.expr(operand)?;
                self.cast(operand, ty, span)
            }
            Syntax::Call(callee, args) => self.call(callee, args, span),
            Syntax::Index(base, index) => self.subscript(base, index, span),
            Syntax::Member(object, name) => {
                let object = self.expr(object)?;
                self.member(object, None, name, span)
            }
            Syntax::MemberPath(object, path) => {
                let object = self.expr(object)?;
                let (scope, last) = self.member_path(object, path)?;
                self.member(object, scope, last.name, span)
            }
            Syntax::Sizeof(operand) => self.size_of(operand, span),
            Syntax::List(_) => bail!(Initializer, span, "a list in braces can only initialize a variable"),
            Syntax::Effect => bail!(Initializer, span, "this can only initialize an object of an effect"),
            Syntax::Name(_) | Syntax::Number(_) => Err(follow_on()),
        }
    }

    fn number(&mut self, spelling: Symbol, span: Span) -> Result<(Elem, u64)> {
        if let Some(&known) = self.literals.get(&spelling) {
            return Ok(known);
        }
        let has_literal_types = !self.since(Version::V202x);
        let known = match literal::number(self.text(spelling)).map_err(|why| error!(BadToken, span, "{why}"))? {
            Number::Int { value, decimal, unsigned, longs } if self.allows(Leniency::NarrowLiterals) => {
                match (unsigned, longs) {
                    (false, 0) if value >> 32 != 0 => bail!(BadToken, span, "this number does not fit in 32 bits"),
                    (false, 0) if decimal => (Elem::LiteralInt, value as i32 as u64),
                    (false, 1..) => (Elem::I32, fold::truncate(ir::Scalar::I32, value)),
                    _ => (Elem::U32, fold::truncate(ir::Scalar::U32, value)),
                }
            }
            Number::Int { value, unsigned: false, longs: 0, .. } if has_literal_types => (Elem::LiteralInt, value),
            Number::Int { value, decimal, unsigned, longs } => {
                // Before HLSL 202x one `l` widens nothing, and it makes a number that is not decimal unsigned.
                let is_plain_long =
                    longs == 1 && has_literal_types && !self.allows(Leniency::WideLongs) && value >> 32 == 0;
                if is_plain_long {
                    return Ok((if unsigned || !decimal { Elem::U32 } else { Elem::I32 }, value));
                }
                let long = longs > 0;
                let candidates = [
                    (Elem::I32, !unsigned && !long && value <= i32::MAX as u64),
                    (Elem::U32, (unsigned || !decimal) && !long && value <= u32::MAX.into()),
                    (Elem::I64, !unsigned && value <= i64::MAX as u64),
                ];
                (candidates.iter().find(|it| it.1).map_or(Elem::U64, |it| it.0), value)
            }
            Number::Float { value, suffix } => {
                let elem = match suffix {
                    FloatSuffix::None if has_literal_types => Elem::LiteralFloat,
                    FloatSuffix::Half | FloatSuffix::Sized(16) if self.options.native_16_bit => Elem::F16,
                    FloatSuffix::Sized(16) => bail!(BadToken, span, "the suffix 'f16' needs -enable-16bit-types"),
                    FloatSuffix::Half if !has_literal_types => self.half(),
                    FloatSuffix::Double | FloatSuffix::Sized(64) => Elem::F64,
                    _ => Elem::F32,
                };
                let bits = fold::from_float(elem.scalar(), value);
                let kept = fold::to_float(elem.scalar(), bits);
                if kept.is_infinite() && !self.text(spelling).contains('#') || kept == 0.0 && value != 0.0 {
                    let problem = base::warning!(LiteralRange, span, "a '{}' holds this number as {kept}", elem.name());
                    self.warn_once(problem);
                    return Ok((elem, bits));
                }
                (elem, bits)
            }
        };
        self.literals.insert(spelling, known);
        Ok(known)
    }

    /// A string literal that is indexed or passed to a function is an array of its bytes and a zero.
    pub fn as_characters(&mut self, value: ExprId) -> Result<ExprId> {
        let Expr { kind: ExprKind::String(index), span, .. } = self.exprs[value] else { return Ok(value) };
        let bytes: Vec<u8> = self.strings[index as usize].bytes().chain([0]).collect();
        let ty = self.array_of(Type::INT, bytes.len() as u32, span)?;
        self.check_value_size(ty, span)?;
        let character = |byte: u8| self.add(ExprKind::Const((byte as i8 as u32).into()), Type::INT, span);
        let characters: Vec<_> = bytes.into_iter().map(character).collect();
        let list = self.expr_lists.add(&characters);
        Ok(self.add(ExprKind::Construct(list), ty.with(Qualifiers::CONST), span))
    }

    pub fn this(&mut self, span: Span) -> Result<ExprId> {
        let ty = self.this_type().ok_or_else(|| error!(NameKind, span, "there is no 'this' outside a method"))?;
        Ok(self.add(ExprKind::This, ty, span))
    }

    #[inline]
    pub fn entity_value(&mut self, entity: Entity, segment: Segment) -> Result<ExprId> {
        let Name { symbol, span } = segment.name;
        match entity {
            Entity::Variable(id) => self.variable_value(id, span),
            Entity::Constant(ty, bits) => Ok(self.add(ExprKind::Const(bits), ty.bare(), span)),
            Entity::Field(record, index) if self.this_type().is_some() => {
                let this = self.this(span)?;
                self.field_of(this, record, index, span)
            }
            Entity::Field(..) => bail!(NameKind, span, "the field '{}' needs an object", self.text(symbol)),
            Entity::Template(template) if let Entity::Variable(id) = self.instance(template, segment)? => {
                self.variable_value(id, span)
            }
            Entity::Functions(_) => bail!(NameKind, span, "the function '{}' must be called", self.text(symbol)),
            Entity::Error => Err(follow_on()),
            Entity::Builtin(Builtin::LinearAlgebra) => Err(self.linear_algebra(span)),
            Entity::Builtin(Builtin::Heap(_)) => bail!(NameKind, span, "a descriptor heap can only be indexed"),
            _ => bail!(NameKind, span, "'{}' is not a value", self.text(symbol)),
        }
    }

    #[inline]
    fn variable_value(&mut self, id: VariableId, span: Span) -> Result<ExprId> {
        if self.body.initializing == Some(id) {
            self.variables[id].is_written = true;
            self.body.has_unset = true;
        }
        let crate::Variable { ty, storage, .. } = self.variables[id];
        if ty == Type::ERROR {
            return Err(follow_on());
        }
        let may_write_uniforms =
            || self.options.dialect.direct3d9 || !self.since(Version::V2017) || self.types.summary(ty).objects;
        let is_const = storage == Storage::SpecConstant
            || ty.bare() == Type::STRING
            || storage == Storage::Uniform && !may_write_uniforms();
        Ok(self.add(ExprKind::Variable(id), if is_const { ty.with(Qualifiers::CONST) } else { ty }, span))
    }

    fn size_of(&mut self, operand: TemplateArg, span: Span) -> Result<ExprId> {
        let ty = match (operand, self.arg_name(operand)?) {
            (_, Some((scope, segment))) => match self.lookup(segment.name, scope, Want::Anything)? {
                Entity::Field(record, index) => self.types.records[record].fields[index as usize].ty,
                entity @ (Entity::Variable(_) | Entity::Constant(..)) => {
                    let value = self.entity_value(entity, segment)?;
                    self.ty(value)
                }
                entity => self.type_named(entity, segment)?,
            },
            (TemplateArg::Type(ty), _) => self.resolve(ty)?,
            (TemplateArg::Expr(expr), _) => self.expr(expr).map(|expr| self.ty(expr))?,
        };
        self.require_complete(ty, span)?;
        if self.types.summary(ty).objects || ty.is_literal() || ty.bare() == Type::STRING {
            bail!(Intangible, span, "'{}' has no size", self.show(ty));
        }
        Ok(self.add(ExprKind::Const(self.types.size_and_alignment(ty).0 & 0xffff_ffff), Type::UINT, span))
    }

    /// Refuses a value too large to take apart.
    pub fn check_value_size(&self, ty: Type, span: Span) -> Result<u64> {
        match self.types.summary(ty).leaves {
            leaves @ ..=limits::VALUE_SCALARS => Ok(leaves),
            _ => bail!(Limit, span, "a value has more than {} scalars", limits::VALUE_SCALARS),
        }
    }
}
