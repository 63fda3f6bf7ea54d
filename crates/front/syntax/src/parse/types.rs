//! Types, qualified names and template arguments.

use base::{List, Result, bail, error, warning};
use smallvec::SmallVec;

use super::{NameKind, Parse};
use crate::Leniency;
use crate::ast::{ExprId, Modifiers, Name, Path, Segment, TemplateArg, Type, TypeId, TypeKind};
use crate::{Tok, TokenFlags, Version};

/// What may follow a name decides whether a `<` after it opens template arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PathPlace {
    Type,
    Expr,
    Member,
}

/// The modifiers that get a warning when they are repeated.
const ONCE: Modifiers = Modifiers::CONST
    .union(Modifiers::STATIC)
    .union(Modifiers::ROW_MAJOR)
    .union(Modifiers::COLUMN_MAJOR)
    .union(Modifiers::PRECISE);

impl Parse<'_> {
    /// Whether the token can only begin a type or declaration.
    pub(super) fn at_type_keyword(&self) -> bool {
        self.at_modifier() || (Tok::Struct..=Tok::Auto).contains(&self.kind())
    }

    #[inline]
    fn at_modifier(&self) -> bool {
        let (kind, next) = (self.kind(), self.ahead(1));
        let begins_function = || self.ahead(2) == Tok::LParen && self.dialect.allows(Leniency::ModifiersAsTypes);
        kind.is_modifier() && (!self.is_name(kind) || next.is_word() && !begins_function() || next == Tok::ColonColon)
    }

    #[inline]
    pub(super) fn modifiers(&mut self) -> Modifiers {
        let mut modifiers = Modifiers::empty();
        while self.at_modifier() {
            let keyword = self.bump();
            let repeated = modifiers & Modifiers::of(keyword.kind) & (Modifiers::IN | Modifiers::OUT);
            if !repeated.is_empty() && !self.dialect.allows(Leniency::LooseModifiers) {
                self.report(error!(Modifier, keyword.span(), "this parameter is already '{}'", repeated.keyword()));
            } else if modifiers.intersects(Modifiers::of(keyword.kind) & ONCE)
                && !self.dialect.allows(Leniency::LooseModifiers)
            {
                self.report(warning!(RepeatedModifier, keyword.span(), "'{}' is repeated", keyword.kind.text()));
            }
            modifiers |= Modifiers::of(keyword.kind);
        }
        modifiers
    }

    /// Modifiers and a type, as before the names of a declaration.
    pub(super) fn specifier(&mut self, mut modifiers: Modifiers) -> Result<TypeId> {
        modifiers |= self.modifiers();
        let token = self.token();
        let kind = self.type_kind()?;
        let span = self.since(token.span());
        while self.kind() == Tok::Const || self.at_modifier() && self.is_name(self.ahead(1)) {
            modifiers |= Modifiers::of(self.bump().kind);
        }
        if !(self.in_template_args && self.dialect.allows(Leniency::TypedefOrientation)) {
            modifiers.set(Modifiers::PRAGMA_ROW_MAJOR, token.flags.contains(TokenFlags::ROW_MAJOR));
            modifiers.set(Modifiers::PRAGMA_COLUMN_MAJOR, token.flags.contains(TokenFlags::COLUMN_MAJOR));
        }
        Ok(self.ast.types.push(Type { kind, modifiers, span }))
    }

    fn type_kind(&mut self) -> Result<TypeKind> {
        Ok(match self.kind() {
            Tok::Ident if !matches!(self.ahead(1), Tok::Less | Tok::ColonColon) => TypeKind::Name(self.bump().symbol),
            Tok::Struct | Tok::Class | Tok::Interface => TypeKind::Record(self.nested(Self::record)?),
            Tok::Enum => TypeKind::Enum(self.enumeration()?),
            Tok::Unsigned => {
                self.bump();
                let has_type = self.kind() == Tok::Ident && self.kind_of_name().is_type();
                TypeKind::Unsigned(has_type.then(|| self.nested(|p| p.specifier(Modifiers::empty()))).transpose()?)
            }
            Tok::Decltype => {
                self.bump();
                let expr = self.parenthesized()?;
                TypeKind::Decltype(expr, self.tokens[self.at.index - 2].kind == Tok::RParen)
            }
            Tok::Auto => {
                let span = self.bump().span();
                self.require(Version::V202x, span, "'auto'");
                TypeKind::Auto
            }
            kind if self.is_name(kind) || matches!(kind, Tok::Typename | Tok::ColonColon) => {
                let (has_keyword, first) = (self.eat(Tok::Typename), self.at.index);
                let path = self.path(PathPlace::Type)?;
                if has_keyword {
                    self.require_template_keyword(first, path);
                }
                TypeKind::Path(path)
            }
            _ => return Err(self.expected("a type")),
        })
    }

    /// A type without a name, as in a cast.
    pub(super) fn type_id(&mut self) -> Result<TypeId> {
        let element = self.specifier(Modifiers::empty())?;
        if self.kind() != Tok::LBracket {
            return Ok(element);
        }
        let kind = TypeKind::Array(element, self.dimensions()?);
        let span = self.since(self.ast.types[element].span);
        Ok(self.ast.types.push(Type { kind, modifiers: Modifiers::empty(), span }))
    }

    #[inline]
    pub(super) fn dimensions(&mut self) -> Result<List<Option<ExprId>>> {
        let mut sizes = SmallVec::<[_; 4]>::new();
        while self.kind() == Tok::LBracket && self.ahead(1) != Tok::LBracket {
            self.bump();
            sizes.push((self.kind() != Tok::RBracket).then(|| self.bracketed(Self::expression)).transpose()?);
            self.expect(Tok::RBracket)?;
        }
        Ok(self.ast.dimensions.add(&sizes))
    }

    pub(super) fn kind_of_name(&mut self) -> NameKind {
        self.names.unqualified(self.token().symbol, &self.context.names)
    }

    /// Whether a type, as parsed, is known to be one rather than a value.
    pub(super) fn is_known_type(&mut self, ty: TypeId) -> bool {
        let ty = self.ast.types[ty];
        let (name, qualified) = match ty.kind {
            _ if !(ty.modifiers - Modifiers::PRAGMAS).is_empty() => return true,
            TypeKind::Name(name) => (name, false),
            TypeKind::Path(path) => {
                let segments = &self.ast.segments[path.segments];
                (segments[segments.len() - 1].name.symbol, path.global || segments.len() > 1)
            }
            TypeKind::Array(element, _) => return self.is_known_type(element),
            _ => return true,
        };
        self.kind_of(name, qualified).is_type()
    }

    fn kind_of(&mut self, name: base::Symbol, qualified: bool) -> NameKind {
        let text = &self.context.names;
        if qualified { self.names.qualified(name, text) } else { self.names.unqualified(name, text) }
    }

    pub(super) fn path(&mut self, place: PathPlace) -> Result<Path> {
        let global = self.eat(Tok::ColonColon);
        let mut segments = SmallVec::<[_; 4]>::new();
        loop {
            let forced = self.eat(Tok::Template);
            let name = if self.kind() == Tok::Operator { self.operator_name()? } else { self.name()? };
            let args = match self.kind() {
                Tok::Less if forced || place == PathPlace::Type => Some(self.template_args()?),
                Tok::Less => self.likely_template_args(name, global || !segments.is_empty(), place)?,
                _ => None,
            };
            segments.push(Segment { name, args });
            // In `T ::name`, the `::` begins the next name.
            if self.kind() != Tok::ColonColon || place == PathPlace::Type && self.is_built_in_before_space(name) {
                return Ok(Path { global, segments: self.ast.segments.add(&segments) });
            }
            self.bump();
        }
    }

    /// In `typename A<T>::B<U>`, nothing says that `B` is a template until `T` is known, unless `A` is being defined.
    fn require_template_keyword(&mut self, first: usize, path: Path) {
        let [.., Segment { name: owner, args: Some(_) }, Segment { name, args: Some(_) }] =
            self.ast.segments[path.segments]
        else {
            return;
        };
        let len = self.tokens[first..self.at.index].iter().take_while(|it| it.loc != name.span.start).count();
        let before = &self.tokens[first..first + len];
        if before.last().is_some_and(|it| it.kind == Tok::ColonColon)
            && before.iter().any(|it| it.kind == Tok::Ident && self.template_params.contains(&it.symbol))
            && !self.owners.contains(&owner.symbol)
        {
            let text = &self.context.names[name.symbol];
            self.report(error!(Template, name.span, "write 'template {text}' for a template inside a dependent type"));
        }
    }

    fn is_built_in_before_space(&self, name: Name) -> bool {
        self.token().is_spaced() && matches!(&self.context.names[name.symbol], "void" | "int" | "float" | "bool")
    }

    fn likely_template_args(
        &mut self,
        name: Name,
        qualified: bool,
        place: PathPlace,
    ) -> Result<Option<List<TemplateArg>>> {
        let is_template = self.kind_of(name.symbol, qualified || place == PathPlace::Member).is_template();
        let next = self.tokens[self.at.index + 1];
        // A member template may be declared after its use. No comparison has a type on its right.
        let before_type = next.kind == Tok::Ident
            && matches!(self.ahead(2), Tok::Greater | Tok::Comma)
            && self.kind_of(next.symbol, false).is_type();
        let is_call =
            self.ahead(2) == Tok::Greater && self.ahead(3) == Tok::LParen && self.dialect.version >= Version::V2021;
        if !(is_template || before_type || is_call && self.names.is_unknown(name.symbol)) {
            return Ok(None);
        }
        self.attempt(|p| {
            let args = p.template_args()?;
            Ok(Some(args).filter(|_| !p.is_name(p.kind()) && !matches!(p.kind(), Tok::Number | Tok::Bang | Tok::Tilde)))
        })
    }

    /// `operator+`, `operator[]` or `operator()`, as one name.
    fn operator_name(&mut self) -> Result<Name> {
        let start = self.bump().span();
        self.require(Version::V2021, start, "operator overloading");
        let mark = match (self.kind(), self.ahead(1)) {
            (Tok::LParen, Tok::RParen) => "()",
            (Tok::LBracket, Tok::RBracket) => "[]",
            (kind, _) if (Tok::Plus..=Tok::ShrEq).contains(&kind) || matches!(kind, Tok::Comma | Tok::Arrow) => {
                kind.text()
            }
            (kind, _) if kind.is_word() && kind != Tok::Reserved => {
                bail!(NotHlsl, start, "conversion operator overloading is not allowed")
            }
            _ => return Err(self.expected("an operator")),
        };
        self.skip(if matches!(mark, "()" | "[]") { 2 } else { 1 });
        Ok(Name { symbol: self.context.names.intern(&format!("operator{mark}")), span: self.since(start) })
    }

    pub(super) fn template_args(&mut self) -> Result<List<TemplateArg>> {
        let start = self.at.index;
        if !self.known_args.contains_key(&start) {
            let outer = std::mem::replace(&mut self.in_template_args, true);
            let args = self.nested(Self::new_template_args);
            self.in_template_args = outer;
            self.known_args.insert(start, args.map(|args| (args, self.at)));
        }
        let (args, end) = self.known_args[&start].clone()?;
        self.at = end;
        Ok(args)
    }

    fn new_template_args(&mut self) -> Result<List<TemplateArg>> {
        self.expect(Tok::Less)?;
        let mut args = SmallVec::<[_; 4]>::new();
        while !self.at_closing_angle() {
            if !args.is_empty() {
                self.expect(Tok::Comma)?;
            }
            args.push(self.type_or_expr(|p| p.kind() == Tok::Comma || p.at_closing_angle(), Self::conditional)?);
        }
        self.close_angle()?;
        Ok(self.ast.template_args.add(&args))
    }

    pub(super) fn at_closing_angle(&self) -> bool {
        matches!(self.kind(), Tok::Greater | Tok::Shr)
    }

    pub(super) fn close_angle(&mut self) -> Result<()> {
        if self.kind() != Tok::Shr {
            return self.expect(Tok::Greater);
        }
        if self.dialect.version < Version::V202x && !self.dialect.allows(Leniency::JoinedAngles) {
            let mut problem = error!(LanguageVersion, self.span(), "before HLSL 202x, write '> >' for '>>'");
            problem.fix = Some("> >".into());
            self.report(problem);
        }
        self.at.kind = Tok::Greater;
        Ok(())
    }

    /// A type if one stands here and `is_end` holds after it, and otherwise an expression.
    pub(super) fn type_or_expr(
        &mut self,
        is_end: fn(&Self) -> bool,
        expr: fn(&mut Self) -> Result<ExprId>,
    ) -> Result<TemplateArg> {
        let certain = self.at_type_keyword();
        if certain || self.is_name(self.kind()) || self.kind() == Tok::ColonColon {
            let ty = self.attempt(|p| {
                // A comparison is not a template's arguments.
                if !certain && p.ahead(1) == Tok::Less && !p.kind_of_name().is_template() {
                    return Ok(None);
                }
                let ty = p.type_id()?;
                Ok(Some(ty).filter(|&ty| is_end(p) && (certain || p.is_known_type(ty))))
            })?;
            if let Some(ty) = ty {
                return Ok(TemplateArg::Type(ty));
            }
        }
        expr(self).map(TemplateArg::Expr)
    }
}
