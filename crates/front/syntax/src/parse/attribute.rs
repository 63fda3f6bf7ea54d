//! Attributes before a declaration or statement, and annotations after a declarator.

use base::{List, Result, bail, error};
use smallvec::SmallVec;

use super::Parse;
use crate::Leniency;
use crate::Tok;
use crate::ast::{Annotation, Attribute, ExprId, Name, Register};

pub(super) type Attributes = SmallVec<[Attribute; 4]>;

impl Parse<'_> {
    pub(super) fn attributes(&mut self) -> Result<List<Attribute>> {
        let mut list = Attributes::new();
        self.more_attributes(&mut list)?;
        Ok(self.ast.attributes.add(&list))
    }

    #[inline]
    pub(super) fn more_attributes(&mut self, list: &mut Attributes) -> Result<()> {
        loop {
            if self.kind() == Tok::LBracket {
                self.bracketed_attributes(list)?;
            } else if self.dialect.allows(Leniency::GlslAttributes)
                && self.ahead(1) == Tok::LParen
                && self.is_word("layout")
            {
                self.layout(list)?;
            } else {
                return Ok(());
            }
        }
    }

    fn bracketed_attributes(&mut self, list: &mut Attributes) -> Result<()> {
        self.bump();
        let is_double = self.eat(Tok::LBracket);
        while self.kind() != Tok::RBracket {
            if self.kind() == Tok::Payload && !is_double {
                bail!(Attribute, self.span(), "'payload' is a keyword; a ray's payload has the attribute 'raypayload'");
            }
            let mut name = self.word()?;
            let scope = self.eat(Tok::ColonColon).then_some(name.symbol);
            if scope.is_some() {
                name = self.word()?;
            }
            let args = if self.eat(Tok::LParen) { self.bracketed(|p| p.list_until(Tok::RParen))? } else { List::EMPTY };
            list.push(Attribute { scope, name, args });
            if self.kind() == Tok::Comma && !is_double && !self.dialect.allows(Leniency::LooseSyntax) {
                self.report(error!(Attribute, self.span(), "each attribute needs brackets of its own"));
            }
            if !self.eat(Tok::Comma) {
                break;
            }
        }
        self.expect(Tok::RBracket)?;
        if is_double { self.expect(Tok::RBracket) } else { Ok(()) }
    }

    fn layout(&mut self, list: &mut Attributes) -> Result<()> {
        let scope = Some(self.bump().symbol);
        self.bump();
        while !self.eat(Tok::RParen) {
            let name = self.word()?;
            let value = self.eat(Tok::Eq).then(|| self.conditional()).transpose()?;
            list.push(Attribute { scope, name, args: self.ast.expr_lists.add(value.as_slice()) });
            self.eat(Tok::Comma);
        }
        Ok(())
    }

    /// A name that may be spelled like a keyword.
    fn word(&mut self) -> Result<Name> {
        if self.kind().is_word() { Ok(self.take_name()) } else { Err(self.expected("a name")) }
    }

    /// Everything that begins with a colon. A bit-field's width is returned apart.
    pub(super) fn annotations(&mut self) -> Result<(List<Annotation>, Option<ExprId>)> {
        let (mut list, mut bit_width) = (SmallVec::<[_; 2]>::new(), None);
        while self.eat(Tok::Colon) {
            let (kind, next) = (self.kind(), self.ahead(1));
            match kind {
                Tok::Register => list.push(Annotation::Register(self.register()?)),
                Tok::PackOffset => list.push(self.pack_offset()?),
                Tok::Ident if next == Tok::LParen && (self.is_word("read") || self.is_word("write")) => {
                    list.push(self.access()?)
                }
                Tok::Ident
                    if next == Tok::LParen
                        && self.dialect.allows(Leniency::GlslAttributes)
                        && self.is_word("layout") =>
                {
                    let mut items = Attributes::new();
                    self.layout(&mut items)?;
                    list.push(Annotation::Layout(self.ast.attributes.add(&items)));
                }
                _ if self.is_name(kind)
                    && (!self.in_record
                        || matches!(
                            next,
                            Tok::Semi | Tok::Comma | Tok::Colon | Tok::RParen | Tok::LBrace | Tok::Eq | Tok::Less
                        )) =>
                {
                    list.push(Annotation::Semantic(self.take_name()));
                }
                _ if self.in_record => bit_width = Some(self.conditional()?),
                _ => return Err(self.expected("a semantic, 'register' or 'packoffset'")),
            }
        }
        if let (Some(width), false) = (bit_width, list.is_empty()) {
            bail!(Declaration, self.ast.exprs[width].span, "a bit-field cannot have a semantic or a register");
        }
        Ok((self.ast.annotations.add(&list), bit_width))
    }

    /// `register(t3)`, `register(t3, space1)`, `register(space1)` or `register(ps_5_0, t3[2])`.
    fn register(&mut self) -> Result<Register> {
        let start = self.bump().span();
        self.expect(Tok::LParen)?;
        let mut register = Register { profile: None, slot: None, offset: None, space: None, span: start };
        let is_loose = self.dialect.allows(Leniency::LooseRegisterNames);
        loop {
            let name = self.word()?;
            let text = &self.context.names[name.symbol];
            let is_space = |word: &str| word == "space" || is_loose && word.eq_ignore_ascii_case("space");
            if let Some((_, digits)) = text.split_at_checked("space".len()).filter(|it| is_space(it.0)) {
                register.space = Some(number_in(digits, name, "space")?);
            } else if text.as_bytes().get(1) == Some(&b's') && register.profile.is_none() && self.kind() == Tok::Comma {
                register.profile = Some(name.symbol);
            } else if self.dialect.allows(Leniency::LooseRegisters)
                && !text.starts_with(|it: char| "bcistu".contains(it.to_ascii_lowercase()))
            {
                self.report(base::warning!(IgnoredAttribute, name.span, "'{text}' is not a register, and is ignored"));
            } else if register.slot.is_none() && register.space.is_none() {
                register.slot = Some(self.slot(name)?);
                if self.eat(Tok::LBracket) {
                    register.offset = Some(self.bracketed(Self::conditional)?);
                    self.expect(Tok::RBracket)?;
                }
            } else {
                bail!(Register, name.span, "expected a space such as 'space1', found '{text}'");
            }
            if !self.eat(Tok::Comma) {
                self.expect(Tok::RParen)?;
                return Ok(Register { span: self.since(start), ..register });
            }
        }
    }

    fn slot(&self, name: Name) -> Result<(u8, u32)> {
        let text = &self.context.names[name.symbol];
        let letter = text.as_bytes()[0].to_ascii_lowercase();
        if !b"bcistu".contains(&letter) {
            bail!(Register, name.span, "'{text}' is not a register: the classes are b, c, i, s, t and u");
        }
        let (rest, is_loose) = (&text[1..], self.dialect.allows(Leniency::LooseRegisterNames));
        let digits = &rest[..rest.bytes().take_while(u8::is_ascii_digit).count()];
        Ok((
            letter,
            match letter {
                _ if rest.is_empty() => 0,
                // No buffer can lie there, and a number ignores its `b` register.
                b'b' if is_loose && digits != rest => u32::MAX,
                _ => number_in(if is_loose { digits } else { rest }, name, "register")?,
            },
        ))
    }

    /// `packoffset(c3)` or `packoffset(c3.y)`.
    fn pack_offset(&mut self) -> Result<Annotation> {
        let start = self.bump().span();
        self.expect(Tok::LParen)?;
        let name = self.word()?;
        let row = match self.context.names[name.symbol].split_at_checked(1) {
            Some(("c" | "C", "")) => 0,
            Some(("c" | "C", digits)) => number_in(digits, name, "register")?,
            _ => bail!(Register, name.span, "packoffset takes a register such as 'c0'"),
        };
        let mut column = 0;
        if self.eat(Tok::Dot) {
            let component = self.word()?;
            let text = &self.context.names[component.symbol];
            let found = ["x", "y", "z", "w", "r", "g", "b", "a"].iter().position(|letter| *letter == text);
            column = found.ok_or_else(|| error!(Register, component.span, "'{text}' is not one component"))? as u32 % 4;
        }
        self.expect(Tok::RParen)?;
        Ok(Annotation::PackOffset { bytes: row.min(1 << 24) * 16 + column * 4, span: self.since(start) })
    }

    fn access(&mut self) -> Result<Annotation> {
        let write = self.is_word("write");
        self.skip(2);
        let mut stages = SmallVec::<[_; 4]>::new();
        while !self.eat(Tok::RParen) {
            if !stages.is_empty() {
                self.expect(Tok::Comma)?;
            }
            stages.push(self.name()?);
        }
        Ok(Annotation::Access { write, stages: self.ast.names.add(&stages) })
    }
}

fn number_in(digits: &str, name: Name, what: &str) -> Result<u32> {
    digits.parse().map_err(|_| error!(Register, name.span, "the {what} number must be a 32-bit integer"))
}
