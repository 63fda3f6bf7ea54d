//! Expressions.

use base::{List, Result, Span, bail};
use smallvec::SmallVec;

use super::Parse;
use super::types::PathPlace;
use crate::ast::{BinaryOp, Expr, ExprId, ExprKind, Modifiers, Name, TemplateArg, TypeId, UnaryOp};
use crate::{Leniency, Tok};

impl Parse<'_> {
    #[inline]
    pub(super) fn add_expr(&mut self, kind: ExprKind, start: Span) -> ExprId {
        let span = self.since(start);
        self.ast.exprs.push(Expr { kind, span })
    }

    pub(super) fn expression(&mut self) -> Result<ExprId> {
        let start = self.span();
        let mut left = self.assignment()?;
        while self.eat(Tok::Comma) {
            let right = self.assignment()?;
            left = self.add_expr(ExprKind::Comma(left, right), start);
        }
        Ok(left)
    }

    pub(super) fn parenthesized(&mut self) -> Result<ExprId> {
        self.expect(Tok::LParen)?;
        let inner = self.bracketed(Self::expression)?;
        self.expect(Tok::RParen).map(|()| inner)
    }

    pub(super) fn assignment(&mut self) -> Result<ExprId> {
        let start = self.span();
        let left = self.conditional()?;
        let op = BinaryOp::of_assignment(self.kind());
        if op.is_none() && self.kind() != Tok::Eq {
            return Ok(left);
        }
        self.bump();
        let right = self.chained(Self::initializer)?;
        Ok(self.add_expr(ExprKind::Assign(op, left, right), start))
    }

    /// An expression, or a list in braces.
    pub(super) fn initializer(&mut self) -> Result<ExprId> {
        let start = self.span();
        if !self.eat(Tok::LBrace) {
            return self.assignment();
        }
        let items = self.bracketed(|p| p.list_until(Tok::RBrace))?;
        Ok(self.add_expr(ExprKind::List(items), start))
    }

    /// The arguments of a call or the items of a list, with the closing bracket.
    pub(super) fn list_until(&mut self, close: Tok) -> Result<List<ExprId>> {
        let mut items = SmallVec::<[_; 16]>::new();
        let mut more = self.kind() != close;
        while more {
            let may_be_effect = close == Tok::RBrace && self.dialect.allows(Leniency::WholeEffects);
            let effect = if may_be_effect { self.effect_item()? } else { None };
            items.push(effect.map_or_else(|| self.initializer(), Ok)?);
            more = self.eat(Tok::Comma) && (close != Tok::RBrace || self.kind() != close);
        }
        self.expect(close)?;
        Ok(self.ast.expr_lists.add(&items))
    }

    #[inline]
    pub(super) fn conditional(&mut self) -> Result<ExprId> {
        let start = self.span();
        let condition = self.binary(0)?;
        if !self.eat(Tok::Question) {
            return Ok(condition);
        }
        let then = self.nested(Self::expression)?;
        self.expect(Tok::Colon)?;
        let otherwise = self.chained(Self::assignment)?;
        Ok(self.add_expr(ExprKind::Conditional(condition, then, otherwise), start))
    }

    fn binary(&mut self, above: u8) -> Result<ExprId> {
        let start = self.span();
        let mut left = self.unary()?;
        while let Some((op, precedence)) = BinaryOp::of(self.kind()) {
            if precedence <= above || self.in_template_args && self.at_closing_angle() {
                break;
            }
            let (mark, right) = (self.bump(), self.binary(precedence)?);
            left = self.add_expr(ExprKind::Binary(op, left, right), start);
            if matches!(op, BinaryOp::Or | BinaryOp::LogicalOr) && mark.is_expanded() {
                self.ast.from_macros.push(left);
            }
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<ExprId> {
        let start = self.span();
        let op = match self.kind() {
            Tok::Plus => UnaryOp::Plus,
            Tok::Minus => UnaryOp::Minus,
            Tok::Bang => UnaryOp::Not,
            Tok::Tilde => UnaryOp::Complement,
            kind @ (Tok::PlusPlus | Tok::MinusMinus) => {
                UnaryOp::Step { increment: kind == Tok::PlusPlus, postfix: false }
            }
            Tok::Star | Tok::Amp => bail!(NotHlsl, start, "HLSL has no pointers, so no unary '{}'", self.kind().text()),
            Tok::Sizeof => return self.size_of(),
            Tok::LParen if let Some(ty) = self.cast_type()? => {
                let operand = self.nested(|p| if p.kind() == Tok::LBrace { p.initializer() } else { p.unary() })?;
                return Ok(self.add_expr(ExprKind::Cast(ty, operand), start));
            }
            _ => return self.postfix(),
        };
        self.bump();
        let operand = self.nested(Self::unary)?;
        Ok(self.add_expr(ExprKind::Unary(op, operand), start))
    }

    /// Takes `(T)` if it is a cast.
    fn cast_type(&mut self) -> Result<Option<TypeId>> {
        let first = self.tokens[self.at.index + 1];
        let may_be_type = match (first.kind, self.ahead(2)) {
            (Tok::Ident, Tok::RParen | Tok::ColonColon | Tok::Const) => true,
            (Tok::Ident, Tok::Less | Tok::LBracket) => {
                self.names.unqualified(first.symbol, &self.context.names).is_type()
            }
            (kind, _) => kind.is_modifier() || (Tok::Struct..=Tok::Auto).contains(&kind) || kind == Tok::ColonColon,
        };
        if !may_be_type {
            return Ok(None);
        }
        self.attempt(|p| {
            p.bump();
            let certain = p.at_type_keyword();
            let ty = p.bracketed(Self::type_id)?;
            if !p.eat(Tok::RParen) {
                return Ok(None);
            }
            let is_cast = match p.kind() {
                Tok::LParen
                | Tok::LBrace
                | Tok::Plus
                | Tok::Minus
                | Tok::PlusPlus
                | Tok::MinusMinus
                | Tok::ColonColon => certain || p.is_known_type(ty),
                Tok::Number | Tok::Char | Tok::String | Tok::Bang | Tok::Tilde => true,
                kind => kind.is_word(),
            };
            Ok(is_cast.then_some(ty))
        })
    }

    fn size_of(&mut self) -> Result<ExprId> {
        let start = self.bump().span();
        let ty = self.attempt(|p| {
            p.expect(Tok::LParen)?;
            let operand =
                p.bracketed(|p| p.type_or_expr(|p| p.kind() == Tok::RParen, |p| Err(p.expected("a type"))))?;
            p.expect(Tok::RParen).map(|()| Some(operand))
        })?;
        let operand = match ty {
            Some(ty) => ty,
            None => TemplateArg::Expr(self.nested(Self::unary)?),
        };
        Ok(self.add_expr(ExprKind::Sizeof(operand), start))
    }

    fn postfix(&mut self) -> Result<ExprId> {
        let start = self.span();
        let mut value = self.primary()?;
        loop {
            let kind = match self.kind() {
                Tok::Dot => {
                    self.bump();
                    self.member(value)?
                }
                Tok::LParen => {
                    self.bump();
                    // The types of its arguments may lead to a function that is declared later, or in their namespace.
                    if self.kind() != Tok::RParen && (self.kind(), self.ahead(1)) != (Tok::Number, Tok::RParen) {
                        self.free_names.pop_if(|it| it.name.span == self.ast.exprs[value].span);
                    }
                    ExprKind::Call(value, self.bracketed(|p| p.list_until(Tok::RParen))?)
                }
                Tok::LBracket => {
                    self.bump();
                    let index = self.bracketed(Self::expression)?;
                    self.expect(Tok::RBracket)?;
                    ExprKind::Index(value, index)
                }
                Tok::PlusPlus | Tok::MinusMinus => ExprKind::Unary(
                    UnaryOp::Step { increment: self.bump().kind == Tok::PlusPlus, postfix: true },
                    value,
                ),
                Tok::Arrow => bail!(NotHlsl, self.span(), "HLSL has no pointers, so no '->'"),
                _ => return Ok(value),
            };
            value = self.add_expr(kind, start);
        }
    }

    fn member(&mut self, object: ExprId) -> Result<ExprKind> {
        let is_name = self.is_name(self.kind());
        if is_name && !matches!(self.ahead(1), Tok::Less | Tok::ColonColon) {
            return Ok(ExprKind::Member(object, self.take_name()));
        }
        if !is_name && !matches!(self.kind(), Tok::Template | Tok::Operator) {
            // The tree keeps the object, which an editor asks about while the name is being typed.
            self.report(self.expected("a member's name"));
            let end = self.since(Span::NONE).end;
            return Ok(ExprKind::Member(object, Name { symbol: self.empty, span: Span { start: end, end } }));
        }
        let path = self.path(PathPlace::Member)?;
        Ok(match self.ast.segments[path.segments] {
            [only] if only.args.is_none() => ExprKind::Member(object, only.name),
            _ => ExprKind::MemberPath(object, path),
        })
    }

    #[inline]
    fn primary(&mut self) -> Result<ExprId> {
        let token = self.token();
        let kind = match self.kind() {
            kind if self.is_name(kind) && !matches!(self.ahead(1), Tok::Less | Tok::ColonColon) => {
                self.note_use(Name { symbol: token.symbol, span: token.span() }, false);
                ExprKind::Name(token.symbol)
            }
            Tok::Number => ExprKind::Number(token.symbol),
            Tok::Char => ExprKind::Char(token.symbol),
            Tok::True | Tok::False => ExprKind::Bool(token.kind == Tok::True),
            Tok::This => ExprKind::This,
            Tok::LParen => return self.parenthesized(),
            _ => return self.long_primary().map(|kind| self.add_expr(kind, token.span())),
        };
        self.bump();
        Ok(self.ast.exprs.push(Expr { kind, span: token.span() }))
    }

    fn long_primary(&mut self) -> Result<ExprKind> {
        Ok(match self.kind() {
            Tok::String => {
                let first = self.at.index;
                while self.eat(Tok::String) {}
                ExprKind::String(self.ast.strings.add(&self.tokens[first..self.at.index]))
            }
            Tok::Unsigned | Tok::Typename | Tok::Decltype | Tok::SNorm | Tok::UNorm => {
                ExprKind::Type(self.specifier(Modifiers::empty())?)
            }
            kind if self.is_name(kind) || matches!(kind, Tok::ColonColon | Tok::Operator) => {
                let path = self.path(PathPlace::Expr)?;
                match self.ast.segments[path.segments] {
                    [only] if only.args.is_none() && !path.global => ExprKind::Name(only.name.symbol),
                    _ => ExprKind::Path(path),
                }
            }
            _ => return Err(self.expected("an expression")),
        })
    }
}
