//! Declarations.

use base::{List, Result, Span, bail};
use smallvec::SmallVec;

use super::attribute::Attributes;
use super::types::PathPlace;
use super::{NameKind, Parse};
use crate::Leniency;
use crate::ast::*;
use crate::{Tok, Version};

impl Parse<'_> {
    pub(super) fn add_decl(&mut self, kind: DeclKind, start: Span) -> DeclId {
        let span = self.since(start);
        self.ast.decls.push(Decl { kind, span })
    }

    /// Declarations up to a `}` or the end.
    fn declarations(&mut self) -> Vec<DeclId> {
        let mut decls = Vec::new();
        while !matches!(self.kind(), Tok::RBrace | Tok::End) {
            decls.extend(self.next_declaration());
        }
        decls
    }

    /// `None` for a stray `;`, or after an error.
    pub(super) fn next_declaration(&mut self) -> Option<DeclId> {
        let first = self.at.index;
        if self.eat(Tok::Semi) {
            return None;
        }
        self.declaration().map_err(|problem| self.recover(first, problem)).ok()
    }

    fn members(&mut self, in_record: bool) -> Result<List<DeclId>> {
        let open = self.span();
        self.expect(Tok::LBrace)?;
        let outer = std::mem::replace(&mut self.in_record, in_record);
        let members = self.bracketed(|p| Ok(p.declarations()));
        self.in_record = outer;
        self.close_brace(open);
        Ok(self.ast.decl_lists.add(&members?))
    }

    pub(super) fn declaration(&mut self) -> Result<DeclId> {
        self.declaration_with(Attributes::new())
    }

    fn declaration_with(&mut self, mut attributes: Attributes) -> Result<DeclId> {
        let start = self.span();
        let modifiers = self.attributes_and_modifiers(&mut attributes)?;
        let kind = match self.kind() {
            Tok::Namespace => self.namespace()?,
            Tok::Template => self.template(attributes)?,
            Tok::Using => self.using()?,
            Tok::CBuffer | Tok::TBuffer => self.buffer(&attributes)?,
            Tok::Technique => self.technique().map(|()| DeclKind::Empty)?,
            Tok::Ident if self.at_effect_block("technique") => self.technique().map(|()| DeclKind::Empty)?,
            Tok::Ident if self.at_effect_block("fxgroup") => self.nested(Self::group).map(|()| DeclKind::Empty)?,
            Tok::Ident if self.dialect.hlslparser && self.at_pipeline() => self.pipeline().map(|()| DeclKind::Empty)?,
            Tok::StaticAssert => self.static_assert()?,
            Tok::Ident if self.ahead(1) == Tok::LParen && self.is_word("static_assert") => self.static_assert()?,
            Tok::Semi if modifiers.is_empty() => self.semicolon().map(|()| DeclKind::Empty)?,
            Tok::Operator => bail!(NotHlsl, self.span(), "conversion operator overloading is not allowed"),
            Tok::Ident | Tok::Tilde
                if self.in_record && (self.kind() == Tok::Tilde || self.ahead(1) == Tok::LParen) =>
            {
                bail!(NotHlsl, self.span(), "HLSL has no constructors or destructors")
            }
            _ => self.typed_declaration(attributes, modifiers)?,
        };
        Ok(self.add_decl(kind, start))
    }

    fn attributes_and_modifiers(&mut self, attributes: &mut Attributes) -> Result<Modifiers> {
        let mut modifiers = Modifiers::empty();
        loop {
            self.more_attributes(attributes)?;
            match self.modifiers() {
                more if more.is_empty() => return Ok(modifiers),
                more => modifiers |= more,
            }
        }
    }

    fn declared_type(&mut self, modifiers: Modifiers) -> Result<TypeId> {
        let ty = self.specifier(modifiers)?;
        if let Type { kind: TypeKind::Name(symbol), span, .. } = self.ast.types[ty] {
            self.note_use(Name { symbol, span }, true);
        }
        Ok(ty)
    }

    /// Variables, typedefs, a function, or a type alone.
    fn typed_declaration(&mut self, mut attributes: Attributes, modifiers: Modifiers) -> Result<DeclKind> {
        let ty = self.declared_type(modifiers)?;
        self.more_attributes(&mut attributes)?;
        let attributes = self.ast.attributes.add(&attributes);
        let mut declarators = SmallVec::<[_; 2]>::new();
        let defines_type = matches!(self.ast.types[ty].kind, TypeKind::Record(_) | TypeKind::Enum(_));
        // After a struct's `}`, two words in a row mean that the `;` is missing.
        let mut more =
            self.kind() != Tok::Semi && !(defines_type && self.token().starts_line() && self.ahead(1).is_word());
        while more {
            let (qualifier, name) = self.declared_name()?;
            if self.kind() == Tok::LParen && declarators.is_empty() && self.at_parameters() {
                return self.functions(attributes, ty, qualifier, name);
            }
            let qualifier = if name.args.is_some() { self.with_last(qualifier, name) } else { qualifier };
            declarators.push(self.declarator(ty, qualifier, name.name)?);
            more = self.eat(Tok::Comma) && !(self.kind() == Tok::Semi && self.dialect.allows(Leniency::LooseLists));
        }
        self.semicolon()?;
        Ok(DeclKind::Variables { attributes, ty, declarators: self.ast.declarators.add(&declarators) })
    }

    /// A variable template's specialisation keeps its own name, with the arguments, at the end of its qualifier.
    fn with_last(&mut self, qualifier: List<Segment>, name: Segment) -> List<Segment> {
        let segments = [&self.ast.segments[qualifier], &[name]].concat();
        self.ast.segments.add(&segments)
    }

    fn at_parameters(&self) -> bool {
        !matches!(self.ahead(1), Tok::Number | Tok::Minus | Tok::True | Tok::False | Tok::String)
    }

    fn declared_name(&mut self) -> Result<(List<Segment>, Segment)> {
        match (self.kind(), self.ahead(1)) {
            (Tok::Star, _) => bail!(NotHlsl, self.span(), "HLSL has no pointers"),
            (Tok::Amp | Tok::AmpAmp, _) => bail!(NotHlsl, self.span(), "HLSL has no references; use 'inout'"),
            (Tok::Colon, _) if self.in_record => Ok((List::EMPTY, Segment { name: self.optional_name(), args: None })),
            (Tok::LParen, Tok::Ident) if self.ahead(2) == Tok::RParen => {
                self.bump();
                let name = self.take_name();
                self.bump();
                Ok((List::EMPTY, Segment { name, args: None }))
            }
            (Tok::Operator | Tok::ColonColon, _) | (_, Tok::ColonColon | Tok::Less) => {
                let segments = self.path(PathPlace::Expr)?.segments;
                Ok((segments.take(segments.len() - 1), self.ast.segments[segments][segments.len() - 1]))
            }
            _ => Ok((List::EMPTY, Segment { name: self.name()?, args: None })),
        }
    }

    pub(super) fn named_declarator(&mut self, ty: TypeId) -> Result<Declarator> {
        let name = self.name()?;
        self.declarator(ty, List::EMPTY, name)
    }

    /// What follows a variable's name.
    fn declarator(&mut self, ty: TypeId, qualifier: List<Segment>, name: Name) -> Result<Declarator> {
        let is_typedef = self.ast.types[ty].modifiers.contains(Modifiers::TYPEDEF);
        if qualifier.is_empty() {
            self.names.declare(
                name.symbol,
                if is_typedef { NameKind::Type } else { NameKind::Value },
                &self.context.names,
            );
        } else {
            self.may_inherit = true;
        }
        let dimensions = self.dimensions()?;
        let (mut annotations, bit_width) = self.annotations()?;
        if matches!(self.kind(), Tok::Less | Tok::LBrace) || self.ahead(1) == Tok::SamplerState {
            self.variable_effects(name)?;
        }
        if self.kind() == Tok::LParen {
            bail!(NotHlsl, self.span(), "HLSL has no constructors; initialize the variable with '='");
        }
        let init = match self.eat(Tok::Eq) {
            true if self.at_effect_value() => self.effect_value()?,
            true => Some(self.initializer()?),
            false => None,
        };
        if self.kind() == Tok::Colon && annotations.is_empty() {
            annotations = self.annotations()?.0;
        }
        Ok(Declarator { name, qualifier, dimensions, annotations, bit_width, init })
    }

    /// A function, or in glslang's dialect several prototypes with one result type.
    fn functions(
        &mut self,
        attributes: List<Attribute>,
        returns: TypeId,
        qualifier: List<Segment>,
        name: Segment,
    ) -> Result<DeclKind> {
        let (mut kind, mut earlier) = (self.function(attributes, returns, qualifier, name)?, Vec::new());
        while self.tokens[self.at.index - 1].kind == Tok::Comma {
            earlier.push(self.add_decl(kind, name.name.span));
            let (qualifier, name) = self.declared_name()?;
            kind = self.function(attributes, returns, qualifier, name)?;
        }
        if earlier.is_empty() {
            return Ok(kind);
        }
        earlier.push(self.add_decl(kind, name.name.span));
        Ok(DeclKind::Namespace { name: None, members: self.ast.decl_lists.add(&earlier) })
    }

    fn function(
        &mut self,
        attributes: List<Attribute>,
        returns: TypeId,
        qualifier: List<Segment>,
        name: Segment,
    ) -> Result<DeclKind> {
        if qualifier.is_empty() {
            self.names.declare_function(
                name.name.symbol,
                std::mem::take(&mut self.under_template),
                &self.context.names,
            );
        }
        self.note_owners(qualifier);
        self.may_inherit |= !qualifier.is_empty();
        let outer = std::mem::replace(&mut self.in_record, false);
        self.names.local_depth += 1;
        let function = self.scoped(|p| {
            let params = p.parameters()?;
            let (dimensions, is_const) = (p.dimensions()?, p.eat(Tok::Const));
            let annotations = p.annotations()?.0;
            let body = match p.kind() {
                Tok::LBrace => Some(p.nested(Self::block)?),
                Tok::Comma if p.dialect.allows(Leniency::LooseLists) => p.expect(Tok::Comma).map(|()| None)?,
                _ => p.semicolon().map(|()| None)?,
            };
            Ok(Function { attributes, returns, dimensions, qualifier, name, params, annotations, is_const, body })
        });
        self.names.local_depth -= 1;
        self.in_record = outer;
        Ok(DeclKind::Function(self.ast.functions.push(function?)))
    }

    fn note_owners(&mut self, path: List<Segment>) {
        if !self.template_params.is_empty() {
            self.owners.extend(self.ast.segments[path].iter().map(|it| it.name.symbol));
        }
    }

    fn parameters(&mut self) -> Result<List<Param>> {
        self.expect(Tok::LParen)?;
        if self.ahead(1) == Tok::RParen && self.is_word("void") {
            self.bump();
        }
        let mut params = SmallVec::<[_; 8]>::new();
        let mut more = self.kind() != Tok::RParen;
        while more {
            if self.kind() == Tok::Ellipsis {
                bail!(NotHlsl, self.span(), "HLSL has no variadic functions");
            }
            let mut attributes = Attributes::new();
            let modifiers = self.attributes_and_modifiers(&mut attributes)?;
            let ty = self.declared_type(modifiers)?;
            let name = match self.kind() {
                Tok::Star | Tok::Amp | Tok::AmpAmp => self.declared_name()?.1.name,
                _ => self.optional_name(),
            };
            let declarator = self.declarator(ty, List::EMPTY, name)?;
            if let Some(default) = declarator.init.map(|init| self.ast.exprs[init])
                && matches!(default.kind, crate::ast::ExprKind::List(_))
                && !self.dialect.allows(Leniency::LooseSyntax)
            {
                self.report(base::error!(NotHlsl, default.span, "a default argument cannot be a list in braces"));
            }
            params.push(Param { attributes: self.ast.attributes.add(&attributes), ty, declarator });
            more = self.eat(Tok::Comma);
        }
        self.expect(Tok::RParen)?;
        Ok(self.ast.params.add(&params))
    }

    pub(super) fn record(&mut self) -> Result<RecordId> {
        let keyword = self.bump();
        let attributes = self.attributes()?;
        let name = (self.is_name(self.kind()) || self.kind() == Tok::ColonColon)
            .then(|| self.path(PathPlace::Type))
            .transpose()?;
        let span = self.since(keyword.span());
        if let Some(&[Segment { name, args: None }]) = name.map(|path| &self.ast.segments[path.segments])
            && self.names.unqualified(name.symbol, &self.context.names) != NameKind::TypeTemplate
        {
            self.names.declare(name.symbol, NameKind::Type, &self.context.names);
        }
        name.inspect(|path| self.note_owners(path.segments));
        self.may_inherit |= self.kind() == Tok::Colon || name.is_some_and(|path| path.segments.len() > 1);
        let is_final =
            matches!(self.ahead(1), Tok::LBrace | Tok::Colon) && self.is_word("final") && self.eat(Tok::Ident);
        let mut bases = SmallVec::<[_; 2]>::new();
        while self.eat(if bases.is_empty() { Tok::Colon } else { Tok::Comma }) {
            bases.push(self.specifier(Modifiers::empty())?);
        }
        let has_body = self.kind() == Tok::LBrace || name.is_none() || !bases.is_empty();
        let members = has_body.then(|| self.scoped(|p| p.members(true))).transpose()?;
        let (is_interface, bases) = (keyword.kind == Tok::Interface, self.ast.type_lists.add(&bases));
        let is_class = keyword.kind == Tok::Class;
        Ok(self.ast.records.push(Record { attributes, is_interface, is_class, is_final, name, bases, members, span }))
    }

    pub(super) fn enumeration(&mut self) -> Result<EnumId> {
        let keyword = self.bump().span();
        self.require(Version::V2017, keyword, "'enum'");
        let scoped = self.eat(Tok::Class) || self.eat(Tok::Struct);
        let name = self.is_name(self.kind()).then(|| self.take_name());
        if let Some(name) = name
            && !scoped
            && !matches!(self.kind(), Tok::LBrace | Tok::Colon)
            && !self.names.unqualified(name.symbol, &self.context.names).is_type()
        {
            bail!(Incomplete, name.span, "an enum cannot be named before it is defined");
        }
        name.inspect(|name| self.names.declare(name.symbol, NameKind::Type, &self.context.names));
        let underlying = self.eat(Tok::Colon).then(|| self.nested(|p| p.specifier(Modifiers::empty()))).transpose()?;
        let enumerators =
            (self.kind() == Tok::LBrace || name.is_none()).then(|| self.enumerators(scoped)).transpose()?;
        Ok(self.ast.enums.push(Enum { name, scoped, underlying, enumerators }))
    }

    fn enumerators(&mut self, scoped: bool) -> Result<List<Enumerator>> {
        self.expect(Tok::LBrace)?;
        let mut enumerators = Vec::new();
        while self.kind() != Tok::RBrace {
            let name = self.name()?;
            if !scoped {
                self.names.declare(name.symbol, NameKind::Value, &self.context.names);
            } else {
                self.names.declared.iter_mut().for_each(|declared| declared.push(name.symbol));
            }
            let value = self.eat(Tok::Eq).then(|| self.bracketed(Self::conditional)).transpose()?;
            enumerators.push(Enumerator { name, value });
            if !self.eat(Tok::Comma) {
                break;
            }
        }
        self.expect(Tok::RBrace)?;
        Ok(self.ast.enumerators.add(&enumerators))
    }

    fn namespace(&mut self) -> Result<DeclKind> {
        self.bump();
        self.namespace_from_name()
    }

    fn namespace_from_name(&mut self) -> Result<DeclKind> {
        let name = self.is_name(self.kind()).then(|| self.take_name());
        let members = match name {
            Some(name) if self.eat(Tok::Eq) => {
                let target = self.path(PathPlace::Type)?;
                return self.semicolon().map(|()| DeclKind::NamespaceAlias { name, target });
            }
            Some(name) if self.eat(Tok::ColonColon) => {
                let inner = self.nested(Self::namespace_from_name).map(|kind| self.add_decl(kind, name.span))?;
                self.ast.decl_lists.add(&[inner])
            }
            _ => self.scoped(|p| p.members(false))?,
        };
        Ok(DeclKind::Namespace { name, members })
    }

    fn using(&mut self) -> Result<DeclKind> {
        self.bump();
        let kind = if self.eat(Tok::Namespace) {
            DeclKind::UsingNamespace(self.path(PathPlace::Type)?)
        } else if matches!(self.ahead(1), Tok::Eq | Tok::LBracket) {
            let (name, attributes) = (self.name()?, self.attributes()?);
            self.expect(Tok::Eq)?;
            let ty = self.type_id()?;
            self.names.declare(name.symbol, NameKind::Type, &self.context.names);
            DeclKind::Alias { attributes, name, ty }
        } else {
            self.eat(Tok::Typename);
            DeclKind::Using(self.path(PathPlace::Type)?)
        };
        self.may_inherit |= !matches!(kind, DeclKind::Alias { .. });
        self.semicolon().map(|()| kind)
    }

    fn buffer(&mut self, attributes: &Attributes) -> Result<DeclKind> {
        let is_texture = self.bump().kind == Tok::TBuffer;
        let name = if self.dialect.allows(Leniency::UnnamedBlocks) { self.optional_name() } else { self.name()? };
        let annotations = self.annotations()?.0;
        let (attributes, members) = (self.ast.attributes.add(attributes), self.members(false)?);
        Ok(DeclKind::Buffer { attributes, is_texture, name, annotations, members })
    }

    fn static_assert(&mut self) -> Result<DeclKind> {
        self.bump();
        self.expect(Tok::LParen)?;
        let condition = self.conditional()?;
        let message = self.eat(Tok::Comma).then(|| self.conditional()).transpose()?;
        self.expect(Tok::RParen)?;
        self.semicolon().map(|()| DeclKind::StaticAssert { condition, message })
    }

    fn template(&mut self, attributes: Attributes) -> Result<DeclKind> {
        let keyword = self.bump().span();
        self.require(Version::V2021, keyword, "'template'");
        if self.kind() != Tok::Less {
            return self.nested(Self::declaration).map(DeclKind::Instantiation);
        }
        let outer = (self.template_params.len(), self.owners.len());
        let is_outermost = self.names.declared.is_none();
        if is_outermost {
            (self.names.declared, self.may_inherit) = (Some(Vec::new()), false);
        }
        let parsed = self.scoped(|p| {
            let params = p.template_params()?;
            p.template_params.extend(p.ast.template_params[params].iter().map(|it| it.name.symbol));
            if matches!(p.kind(), Tok::Struct | Tok::Class) && p.ahead(1) == Tok::Ident && p.ahead(2) != Tok::ColonColon
            {
                p.names.declare(p.tokens[p.at.index + 1].symbol, NameKind::TypeTemplate, &p.context.names);
            }
            p.under_template = !matches!(p.kind(), Tok::Struct | Tok::Class);
            Ok((params, p.nested(|p| p.declaration_with(attributes))?))
        });
        self.template_params.truncate(outer.0);
        self.owners.truncate(outer.1);
        let free_names = if is_outermost { self.take_free_names() } else { List::EMPTY };
        let (params, decl) = parsed?;
        self.under_template = false;
        self.declare_template(decl);
        Ok(DeclKind::Template { params, decl, free_names })
    }

    /// A method may use a member that is declared after it.
    fn take_free_names(&mut self) -> List<FreeName> {
        let declared: base::HashSet<_> = self.names.declared.take().into_iter().flatten().collect();
        let mut names = std::mem::take(&mut self.free_names);
        names.retain(|it| !self.may_inherit && !declared.contains(&it.name.symbol));
        self.ast.free_names.add(&names)
    }

    /// The scope of a template's parameters took its name with it when it closed.
    fn declare_template(&mut self, decl: DeclId) {
        let (name, kind) = match self.ast.decls[decl].kind {
            DeclKind::Function(function) => (self.ast.functions[function].name.name, NameKind::ValueTemplate),
            DeclKind::Alias { name, .. } => (name, NameKind::TypeTemplate),
            DeclKind::Variables { ty, declarators, .. } => {
                match (&self.ast.declarators[declarators], self.ast.types[ty].kind) {
                    ([variable], _) if variable.qualifier.is_empty() => (variable.name, NameKind::ValueTemplate),
                    ([], TypeKind::Record(record)) if let Some(path) = self.ast.records[record].name => {
                        (self.ast.segments[path.segments][0].name, NameKind::TypeTemplate)
                    }
                    _ => return,
                }
            }
            _ => return,
        };
        self.names.declare(name.symbol, kind, &self.context.names);
    }

    fn template_params(&mut self) -> Result<List<TemplateParam>> {
        self.expect(Tok::Less)?;
        let outer = std::mem::replace(&mut self.in_template_args, true);
        self.names.local_depth += 1;
        let params = self.nested(|p| {
            let mut params = SmallVec::<[_; 4]>::new();
            while !p.at_closing_angle() {
                if !params.is_empty() {
                    p.expect(Tok::Comma)?;
                }
                params.push(p.template_param()?);
            }
            p.close_angle().map(|()| p.ast.template_params.add(&params))
        });
        self.names.local_depth -= 1;
        self.in_template_args = outer;
        params
    }

    fn template_param(&mut self) -> Result<TemplateParam> {
        let names_a_type = self.ahead(1) == Tok::ColonColon
            || matches!(self.ahead(2), Tok::ColonColon | Tok::Less) && self.ahead(1) == Tok::Ident;
        let (kind, name_kind) = match self.kind() {
            Tok::Typename | Tok::Class if !names_a_type => {
                self.bump();
                (TemplateParamKind::Type, NameKind::Type)
            }
            Tok::Template => {
                self.bump();
                self.scoped(Self::template_params)?;
                if !self.eat(Tok::Typename) {
                    self.expect(Tok::Class)?;
                }
                (TemplateParamKind::Template, NameKind::TypeTemplate)
            }
            _ => (TemplateParamKind::Value(self.specifier(Modifiers::empty())?), NameKind::Value),
        };
        if self.kind() == Tok::Ellipsis {
            bail!(NotHlsl, self.span(), "HLSL has no variadic templates");
        }
        let name = self.optional_name();
        self.names.declare(name.symbol, name_kind, &self.context.names);
        let default = match kind {
            _ if !self.eat(Tok::Eq) => None,
            TemplateParamKind::Value(_) => Some(TemplateArg::Expr(self.conditional()?)),
            _ => Some(TemplateArg::Type(self.type_id()?)),
        };
        Ok(TemplateParam { name, kind, default })
    }
}
