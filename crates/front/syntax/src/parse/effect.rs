//! Effect-era syntax: annotations in angle brackets, state blocks, techniques and passes.

use base::{Result, Span, warning};

use super::{Cursor, Parse};
use crate::Leniency;
use crate::Tok;
use crate::ast::{Compiled, Effect, ExprId, ExprKind, Name};
use crate::token::spell;

impl Parse<'_> {
    fn warn_of_effect(&mut self, span: Span, what: &str) {
        if !self.dialect.allows(Leniency::NoLints) {
            self.report(warning!(EffectsSyntax, span, "{what} ignored: effect syntax is deprecated"));
        }
    }

    /// The annotations and states after a variable, if it has any.
    pub(super) fn variable_effects(&mut self, name: Name) -> Result<()> {
        let mut effect = Effect { name: self.context.names[name.symbol].to_owned(), ..Effect::default() };
        if self.kind() == Tok::Less {
            self.warn_of_effect(self.span(), "annotations");
            effect.annotations = self.effect_annotations()?;
        }
        if self.kind() == Tok::Eq && self.ahead(1) == Tok::SamplerState {
            self.skip(2);
            if self.kind() != Tok::LBrace {
                return Err(self.expected("'{'"));
            }
        }
        if self.kind() == Tok::LBrace {
            self.warn_of_effect(self.span(), "state block");
            effect.states = self.states()?;
            if matches!(self.kind(), Tok::Eq | Tok::Colon) && !self.dialect.allows(Leniency::LooseSyntax) {
                return Err(self.expected("';'"));
            }
        }
        self.ast.effects.push(effect);
        Ok(())
    }

    #[inline]
    pub(super) fn at_effect_value(&self) -> bool {
        let first = usize::from(self.kind() == Tok::LBrace);
        let word = || self.tokens[self.at.index + first].text(&self.context.names);
        match (self.ahead(first), self.ahead(first + 1)) {
            (Tok::Ident, Tok::Ident) => matches!(word(), "compile" | "compile_fragment"),
            (Tok::Ident | Tok::Reserved, Tok::LBrace) => matches!(word(), "asm" | "stateblock_state"),
            (kind, _) => kind == Tok::SamplerState && (first == 0 || self.dialect.allows(Leniency::LooseSyntax)),
        }
    }

    /// An initializer that only the effects framework reads. The states of an array of samplers are none at all.
    pub(super) fn effect_value(&mut self) -> Result<Option<ExprId>> {
        let (start, is_states) = (self.span(), self.ahead(1) == Tok::SamplerState);
        self.text_until(&[Tok::Semi, Tok::Comma])?;
        Ok((!is_states).then(|| self.add_expr(ExprKind::Effect, start)))
    }

    /// An item of an initializer that only the effects framework reads.
    pub(super) fn effect_item(&mut self) -> Result<Option<ExprId>> {
        let (start, is_call) = (self.span(), self.ahead(1) == Tok::LParen);
        if self.kind() == Tok::LBrace || !(self.at_effect_value() || is_call && self.is_word("CompileShader")) {
            return Ok(None);
        }
        self.text_until(&[Tok::Comma, Tok::RBrace])?;
        Ok(Some(self.add_expr(ExprKind::Effect, start)))
    }

    #[inline]
    pub(super) fn at_effect_block(&self, keyword: &str) -> bool {
        self.dialect.allows(Leniency::WholeEffects)
            && self.token().text(&self.context.names).eq_ignore_ascii_case(keyword)
            && [self.ahead(1), self.ahead(2)].iter().any(|it| matches!(it, Tok::LBrace | Tok::Less))
    }

    /// `fxgroup name { techniques }`
    pub(super) fn group(&mut self) -> Result<()> {
        self.effect_head()?;
        self.expect(Tok::LBrace)?;
        while self.kind() == Tok::Technique || self.at_effect_block("technique") {
            self.technique()?;
            self.eat(Tok::Semi);
        }
        self.expect(Tok::RBrace)
    }

    pub(super) fn at_pipeline(&self) -> bool {
        (self.ahead(1) == Tok::LBrace || self.ahead(2) == Tok::LBrace) && self.is_word("pipeline")
    }

    /// hlslparser's `pipeline name { states }`, which is a technique of one pass.
    pub(super) fn pipeline(&mut self) -> Result<()> {
        let head = self.effect_head()?;
        let pass = Effect { states: self.states()?, ..head.clone() };
        self.ast.effects.push(Effect { is_technique: true, passes: vec![pass], ..head });
        Ok(())
    }

    pub(super) fn technique(&mut self) -> Result<()> {
        self.warn_of_effect(self.span(), "technique");
        let mut technique = Effect { is_technique: true, ..self.effect_head()? };
        self.expect(Tok::LBrace)?;
        while !self.eat(Tok::RBrace) {
            if self.is_word("pass") || self.is_word("Pass") {
                let head = self.effect_head()?;
                let first = self.at;
                let states = self.states()?;
                technique.passes.push(Effect { states, shaders: self.shaders_since(first)?, ..head });
            } else {
                self.text_until(&[Tok::Semi, Tok::RBrace])?;
                self.eat(Tok::Semi);
            }
        }
        self.ast.effects.push(technique);
        Ok(())
    }

    /// Reads a pass again for the shaders that it compiles. Its states were taken as text, so nothing here is an error.
    fn shaders_since(&mut self, first: Cursor) -> Result<Vec<Compiled>> {
        let (end, mut shaders) = (std::mem::replace(&mut self.at, first), Vec::new());
        while self.at.index < end.index {
            let is_call = self.is_word("CompileShader");
            let is_compile = is_call || self.is_word("compile");
            self.bump();
            if is_compile {
                shaders.extend(self.attempt(|p| p.compiled(is_call).map(Some))?);
            }
        }
        self.at = end;
        Ok(shaders)
    }

    fn compiled(&mut self, is_call: bool) -> Result<Compiled> {
        self.eat(Tok::LParen);
        let profile = self.name()?;
        if is_call {
            self.expect(Tok::Comma)?;
        }
        let function = self.name()?;
        self.expect(Tok::LParen)?;
        let arguments = self.bracketed(|p| p.list_until(Tok::RParen))?;
        let [profile_text, function_text] = [profile, function].map(|it| self.context.names[it.symbol].to_owned());
        Ok(Compiled { profile: profile_text, function: function_text, arguments, span: function.span })
    }

    /// A keyword, an optional name and optional annotations.
    fn effect_head(&mut self) -> Result<Effect> {
        self.bump();
        let name = self.optional_name().symbol;
        let annotations = if self.kind() == Tok::Less { self.effect_annotations()? } else { Vec::new() };
        Ok(Effect { name: self.context.names[name].to_owned(), annotations, ..Effect::default() })
    }

    /// `< string name = "value"; >`
    fn effect_annotations(&mut self) -> Result<Vec<[String; 3]>> {
        self.bump();
        let mut annotations = Vec::new();
        while !self.eat(Tok::Greater) {
            if self.eat(Tok::Semi) {
                continue;
            }
            let first = self.at.index;
            self.specifier(Default::default())?;
            let ty = spell(&self.tokens[first..self.at.index], &self.context.names);
            let name = self.text_until(&[Tok::Eq, Tok::Semi, Tok::Less, Tok::Greater])?;
            if self.kind() == Tok::Less {
                self.nested(Self::effect_annotations)?;
            }
            let value = if self.eat(Tok::Eq) { self.text_until(&[Tok::Semi, Tok::Greater])? } else { String::new() };
            annotations.push([ty, name, value]);
        }
        Ok(annotations)
    }

    /// `{ Name = value; Call(arguments); }`
    fn states(&mut self) -> Result<Vec<[String; 2]>> {
        self.expect(Tok::LBrace)?;
        let mut states = Vec::new();
        while !self.eat(Tok::RBrace) {
            let name = self.text_until(&[Tok::Eq, Tok::LParen, Tok::Semi, Tok::RBrace])?;
            self.eat(Tok::Eq);
            let value = self.text_until(&[Tok::Semi, Tok::RBrace])?;
            self.eat(Tok::Semi);
            states.extend((!name.is_empty()).then_some([name, value]));
        }
        Ok(states)
    }

    /// The text up to one of `ends` that is outside brackets.
    fn text_until(&mut self, ends: &[Tok]) -> Result<String> {
        let (first, mut depth) = (self.at.index, 0u32);
        while depth > 0 || !ends.contains(&self.kind()) {
            match self.kind() {
                Tok::LParen | Tok::LBrace => depth += 1,
                Tok::Less if self.tokens[self.at.index - 1].kind == Tok::Ident && self.ahead(2) == Tok::Comma => {
                    depth += 1
                }
                Tok::RParen | Tok::RBrace if depth > 0 => depth -= 1,
                Tok::Greater if depth > 0 && self.ahead(1) == Tok::LParen => depth -= 1,
                Tok::End | Tok::RBrace => return Err(self.expected("';'")),
                _ => {}
            }
            self.bump();
        }
        Ok(spell(&self.tokens[first..self.at.index], &self.context.names))
    }
}
