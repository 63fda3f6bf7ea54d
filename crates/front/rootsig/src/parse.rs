//! Text to clauses. Names may be in any letter case.

use std::ops::Range;

use base::{Diagnostic, Result, Span, bail, closest, error};

use crate::grammar::{Field, Kind, PARAMETERS, ROOT_FLAGS, Syntax};
use crate::{Class, Clause, RootSignature, Version};

pub fn signature(text: &str, version: Version, locate: &dyn Fn(Range<usize>) -> Span) -> Result<RootSignature> {
    let mut parser = Parser { text, token: 0..0, version, locate };
    let mut signature = RootSignature::empty(version);
    let mut has_flags = false;
    parser.advance();
    while !parser.token().is_empty() {
        let span = parser.span();
        if parser.eat("RootFlags") {
            if std::mem::replace(&mut has_flags, true) {
                bail!(RootSignatureSyntax, span, "a root signature has only one RootFlags");
            }
            parser.expect("(")?;
            (signature.flags_span, signature.flags) = (span, parser.value(Syntax::Flags(ROOT_FLAGS), "RootFlags")?);
            parser.expect(")")?;
        } else if parser.at(Kind::StaticSampler.name()) {
            signature.samplers.push(parser.clause(Kind::StaticSampler)?);
        } else if let Some(kind) = PARAMETERS.into_iter().find(|kind| parser.at(kind.name())) {
            signature.parameters.push(parser.clause(kind)?);
        } else {
            let names = PARAMETERS.map(Kind::name).into_iter().chain(["RootFlags", "StaticSampler"]);
            return Err(parser.expected("a root parameter").suggest(closest(parser.token(), names)));
        }
        if !parser.token().is_empty() {
            parser.expect(",")?;
        }
    }
    Ok(signature)
}

struct Parser<'a> {
    text: &'a str,
    token: Range<usize>,
    version: Version,
    locate: &'a dyn Fn(Range<usize>) -> Span,
}

impl<'a> Parser<'a> {
    fn token(&self) -> &'a str {
        &self.text[self.token.clone()]
    }

    fn span(&self) -> Span {
        if !self.token.is_empty() {
            return (self.locate)(self.token.clone());
        }
        // The end of the text is shown at its last character.
        (self.locate)(self.text.trim_end().char_indices().next_back().map_or(0..0, |(at, it)| at..at + it.len_utf8()))
    }

    fn advance(&mut self) {
        let rest = self.text.as_bytes()[self.token.end..].trim_ascii_start();
        let ends = |byte: &u8| matches!(byte, b'\t'..=b'\r' | b' ' | b',' | b'=' | b'|' | b'(' | b')');
        let start = self.text.len() - rest.len();
        self.token = start..start + rest.iter().position(ends).map_or(rest.len(), |len| len.max(1));
    }

    #[inline]
    fn at(&self, word: &str) -> bool {
        self.token.len() == word.len() && self.text.as_bytes()[self.token.clone()].eq_ignore_ascii_case(word.as_bytes())
    }

    #[inline]
    fn eat(&mut self, word: &str) -> bool {
        self.at(word).then(|| self.advance()).is_some()
    }

    fn expect(&mut self, word: &str) -> Result<()> {
        if self.eat(word) { Ok(()) } else { Err(self.expected(&format!("'{word}'"))) }
    }

    fn expected(&self, what: &str) -> Box<Diagnostic> {
        match self.token() {
            "" => error!(RootSignatureSyntax, self.span(), "expected {what}, but the root signature ends here"),
            found => error!(RootSignatureSyntax, self.span(), "expected {what} in the root signature, found '{found}'"),
        }
    }

    fn clause(&mut self, kind: Kind) -> Result<Clause> {
        let mut clause = Clause { span: self.span(), ..Clause::new(kind, []) };
        self.advance();
        self.expect("(")?;
        loop {
            match Class::ALL.map(Kind::Range).into_iter().find(|range| kind == Kind::Table && self.at(range.name())) {
                Some(range) => clause.ranges.push(self.clause(range)?),
                None => self.field(&mut clause)?,
            }
            if self.eat(")") {
                break;
            }
            if !self.eat(",") {
                return Err(self.expected("',' or ')'"));
            }
        }
        for field in [Field::Register, Field::Words] {
            if kind.fields().contains(&field) && clause.find(field).is_none() {
                bail!(RootSignatureSyntax, clause.span, "this {} needs its {}", kind.name(), field.info().name);
            }
        }
        Ok(clause)
    }

    fn field(&mut self, clause: &mut Clause) -> Result<()> {
        let (kind, span, token) = (clause.kind, self.span(), self.token());
        let is_register = Class::ALL.iter().any(|class| token.as_bytes().first() == Some(&(class.letter() as u8)));
        let register = is_register.then(|| token[1..].parse::<u32>().ok()).flatten();
        let is_named = |field: &&Field| match field {
            Field::Register => register.is_some(),
            _ => self.at(field.info().name),
        };
        let Some(&field) = kind.fields().iter().find(is_named) else {
            let names = kind.fields().iter().map(|field| field.info().name);
            return Err(self.expected(&format!("a parameter of {}", kind.name())).suggest(closest(token, names)));
        };
        let info = field.info();
        if let Some(&(_, _, first)) = clause.find(field) {
            return Err(error!(RootSignatureSyntax, span, "'{}' is given twice", info.name).label(first, "first here"));
        }
        if self.version < info.since {
            let minor = info.since as u32 - 1;
            bail!(
                RootSignatureValue,
                span,
                "'{}' of {} needs root signature version 1.{minor}",
                info.name,
                kind.name()
            );
        }
        self.advance();
        if let Some(register) = register {
            let letter = kind.class().letter();
            if !token.starts_with(letter) {
                bail!(RootSignatureValue, span, "{} takes a '{letter}' register, not '{token}'", kind.name());
            }
            clause.given.push((field, register, span));
            return Ok(());
        }
        self.expect("=")?;
        let span = self.span();
        clause.given.push((field, self.value(info.syntax, info.name)?, span));
        Ok(())
    }

    fn value(&mut self, syntax: Syntax, name: &str) -> Result<u32> {
        let is_flags = matches!(syntax, Syntax::Flags(_));
        if is_flags && self.eat("0") {
            return Ok(0);
        }
        let mut bits = self.single_value(syntax, name)?;
        while is_flags && self.eat("|") {
            bits |= self.single_value(syntax, name)?;
        }
        Ok(bits)
    }

    fn single_value(&mut self, syntax: Syntax, name: &str) -> Result<u32> {
        let token = self.token();
        let number = match syntax {
            Syntax::Number(_) => token.parse().ok(),
            Syntax::Float => {
                let value = token.strip_suffix(['f', 'F']).unwrap_or(token).parse::<f64>().ok();
                value.map(|value| value as f32).filter(|value| value.is_finite()).map(f32::to_bits)
            }
            _ => None,
        };
        let is_token = |&(prefix, word, _): &(&str, &str, u32)| {
            let parts = token.as_bytes().split_at_checked(prefix.len()).filter(|parts| parts.1.len() == word.len());
            parts.is_some_and(|(head, tail)| {
                tail.eq_ignore_ascii_case(word.as_bytes()) && head.eq_ignore_ascii_case(prefix.as_bytes())
            })
        };
        let Some(value) = number.or_else(|| syntax.names().find(is_token).map(|name| name.2)) else {
            let names: Vec<String> = syntax.names().map(|(prefix, word, _)| [prefix, word].concat()).collect();
            let nearest = closest(token, names.iter().map(String::as_str));
            return Err(self.expected(&format!("a value for '{name}'")).suggest(nearest));
        };
        self.advance();
        Ok(value)
    }
}
