//! Directive lines: conditionals, definitions, `#line` and `#error`.

use base::{List, Result, Span, Symbol, bail, error, warning};
use smallvec::SmallVec;

use super::{Conditional, Macro, MacroKind, Run};
use crate::token::spell;
use crate::{Tok, Token, TokenFlags, literal};

impl Run<'_> {
    /// Handles the line after a `#`. Only an error that ends the compile is returned.
    pub(super) fn directive(&mut self, hash: Token) -> Result<()> {
        let opened_at = self.file().next - 1;
        let line = self.rest_of_line();
        let result = match line.split_first() {
            Some((&name, rest)) => self.dispatch(hash.span().to(name.span()), opened_at, name, rest),
            None => Ok(()),
        };
        self.recycle(line);
        self.tolerate(result)
    }

    /// Reports an error and goes on, unless what follows would be noise.
    pub(super) fn tolerate(&mut self, result: Result<()>) -> Result<()> {
        use base::Code::{File, Include, Limit};
        match result {
            Err(problem) if !matches!(problem.code, Limit | Include | File) && !self.context.diagnostics.is_full() => {
                self.context.diagnostics.push(problem);
                Ok(())
            }
            other => other,
        }
    }

    fn rest_of_line(&mut self) -> Vec<Token> {
        let mut line = self.spare_list();
        let file = self.file();
        line.extend(file.lexed.tokens[file.next..].iter().take_while(|it| !it.starts_line()).map(|&it| file.adopt(it)));
        file.next += line.len();
        line
    }

    fn dispatch(&mut self, span: Span, opened_at: usize, name: Token, rest: &[Token]) -> Result<()> {
        match self.text(name) {
            "define" => self.define(span, rest),
            "undef" => self.macro_name(span, rest).map(|name| self.set_definition(name.symbol, 0)),
            "include" => self.include(span, rest),
            "if" | "ifdef" | "ifndef" => {
                self.conditionals.push(Conditional { span, opened_at, taken: false, has_else: false, branches: 0 });
                self.branch(span, name, rest)
            }
            "elif" | "else" => self.branch(span, name, rest),
            "endif" => self.end_conditional(span, rest),
            "pragma" => self.pragma(span, rest),
            "line" => self.renumber(span, rest),
            "error" => bail!(ErrorDirective, name.span(), "{}", spell(rest, &self.context.names)),
            "warning" => {
                let message = spell(rest, &self.context.names);
                self.context.diagnostics.push(warning!(WarningDirective, name.span(), "{message}"));
                Ok(())
            }
            _ if name.kind == Tok::Number => self.renumber(span, &[&[name], rest].concat()),
            other => bail!(Directive, name.span(), "invalid preprocessing directive '#{other}'"),
        }
    }

    fn macro_name(&self, directive: Span, line: &[Token]) -> Result<Token> {
        match line.first() {
            Some(&name) if name.kind.is_word() => Ok(name),
            Some(other) => bail!(Directive, other.span(), "a macro name must be an identifier"),
            None => bail!(Directive, directive, "the macro name is missing"),
        }
    }

    fn warn_of_extra(&mut self, extra: Option<&Token>) {
        if let Some(extra) = extra {
            self.context.diagnostics.push(warning!(
                ExtraTokens,
                extra.span(),
                "extra tokens at the end of the directive"
            ));
        }
    }

    fn innermost(&mut self, span: Span, name: &str) -> Result<&mut Conditional> {
        let outer = self.file().outer_conditionals;
        self.conditionals[outer..].last_mut().ok_or_else(|| error!(Directive, span, "#{name} without #if"))
    }

    /// Begins a branch of the innermost conditional, and skips it unless it is the one to take.
    fn branch(&mut self, span: Span, name: Token, rest: &[Token]) -> Result<()> {
        let is_else = name.kind == Tok::Else;
        let conditional = self.innermost(span, if is_else { "else" } else { "elif" })?;
        let (taken, had_else) = (conditional.taken, conditional.has_else);
        conditional.has_else |= is_else;
        conditional.branches += 1;
        let holds = match self.text(name) {
            _ if had_else => Err(error!(Directive, span, "a branch follows #else")),
            _ if taken => Ok(false),
            "else" => Ok(true),
            "if" | "elif" => self.condition(span, rest),
            test => {
                let wanted = test == "ifdef";
                self.warn_of_extra(rest.get(1));
                self.macro_name(span, rest).map(|name| self.state.index_of(name.symbol).is_some() == wanted)
            }
        };
        match holds {
            Ok(true) => self.innermost(span, "else")?.taken = true,
            _ => self.skip_branch(),
        }
        holds.map(drop)
    }

    /// Moves to the directive that ends the current branch.
    fn skip_branch(&mut self) {
        let file = self.file();
        let (tokens, first) = (&file.lexed.tokens, file.next);
        let later = &file.lexed.directives[file.lexed.directives.partition_point(|&at| (at as usize) < first)..];
        let mut depth = 0;
        let ends_branch = |&at: &usize| {
            let name = tokens[at + 1];
            match if name.starts_line() { "" } else { name.text(&file.lexed.names) } {
                "if" | "ifdef" | "ifndef" => depth += 1,
                "elif" | "else" | "endif" if depth == 0 => return true,
                "endif" => depth -= 1,
                _ => {}
            }
            false
        };
        let at = later.iter().map(|&at| at as usize).find(ends_branch).unwrap_or(tokens.len() - 1);
        file.next = at;
        if at > first {
            let skipped = file.adopt(tokens[first]).span().to(file.adopt(tokens[at - 1]).span());
            self.state.skipped.push(skipped);
        }
    }

    fn end_conditional(&mut self, span: Span, rest: &[Token]) -> Result<()> {
        let &mut Conditional { opened_at, branches, .. } = self.innermost(span, "endif")?;
        self.conditionals.pop();
        self.warn_of_extra(rest.first());
        let file = self.file();
        if let [_, test, name, ..] = file.lexed.tokens[..]
            && (opened_at, branches, file.peek().kind) == (0, 1, Tok::End)
            && test.text(&file.lexed.names) == "ifndef"
        {
            let (known, guard) = (file.known, file.adopt(name).symbol);
            self.state.files[known].guard = Some(guard);
        }
        Ok(())
    }

    fn define(&mut self, directive: Span, line: &[Token]) -> Result<()> {
        let name = self.macro_name(directive, line)?;
        if self.text(name) == "defined" {
            bail!(Directive, name.span(), "'defined' cannot be used as a macro name");
        }
        let mut parameters = SmallVec::<[Symbol; 8]>::new();
        let (kind, body) = match line.get(1) {
            Some(open) if open.kind == Tok::LParen && !open.is_spaced() => {
                self.parameters(&line[1..], &mut parameters)?
            }
            _ => (MacroKind::Object, &line[1..]),
        };
        let body_span = body.first().zip(body.last()).map_or(name.span(), |(first, last)| first.span().to(last.span()));
        let body = self.store_body(body, &parameters);
        let tokens = &self.state.bodies[body];
        if let Some(paste) = [tokens.first(), tokens.last()].into_iter().flatten().find(|it| it.kind == Tok::HashHash) {
            bail!(Directive, paste.span(), "'##' cannot be at either end of a macro");
        }
        let is_stray =
            |at: &usize| tokens[*at].kind == Tok::Hash && tokens.get(at + 1).is_none_or(|it| it.kind != Tok::Parameter);
        if let Some(at) = (0..tokens.len()).find(is_stray).filter(|_| kind != MacroKind::Object) {
            bail!(Directive, tokens[at].span(), "'#' is not followed by a macro parameter");
        }
        let plain = !matches!(kind, MacroKind::Function { variadic: true, .. })
            && !tokens.iter().any(|token| matches!(token.kind, Tok::Parameter | Tok::HashHash));
        let essence = |token: &Token| (token.kind, token.kind.is_word() || token.kind.text().is_empty(), token.symbol);
        let same =
            |a: &Token, b: &Token| matches!((essence(a), essence(b)), (a, b) if a.0 == b.0 && (!a.1 || a.2 == b.2));
        if let Some(old) = self.state.definition(name.symbol)
            && (old.kind != kind
                || old.body.len() != body.len()
                || !self.state.bodies[old.body].iter().zip(tokens).all(|(a, b)| same(a, b)))
        {
            let warning = warning!(MacroRedefined, name.span(), "'{}' macro redefined", self.text(name));
            self.context.diagnostics.push(warning.label(old.span, "previous definition is here"));
        }
        self.state.macros.push(Macro {
            name: name.symbol,
            span: name.span(),
            body_span,
            kind,
            body,
            plain,
            expanding: false,
        });
        self.set_definition(name.symbol, self.state.macros.len() as u32);
        Ok(())
    }

    /// Reads a parameter list from its `(`, and returns what follows it.
    fn parameters<'t>(
        &mut self,
        tokens: &'t [Token],
        names: &mut SmallVec<[Symbol; 8]>,
    ) -> Result<(MacroKind, &'t [Token])> {
        let kind_at = |at: usize| tokens.get(at).map_or(Tok::End, |token| token.kind);
        let (mut at, mut variadic) = (1, false);
        while at > 1 || kind_at(at) != Tok::RParen {
            let span = tokens[at.min(tokens.len() - 1)].span();
            match kind_at(at) {
                Tok::Ellipsis => names.push(self.context.names.intern("__VA_ARGS__")),
                kind if kind.is_word() && names.len() < 1024 && !names.contains(&tokens[at].symbol) => {
                    names.push(tokens[at].symbol);
                    at += 1;
                }
                _ => bail!(Directive, span, "expected a new parameter name in the macro's parameter list"),
            }
            variadic = kind_at(at) == Tok::Ellipsis;
            at += usize::from(variadic);
            match kind_at(at) {
                Tok::RParen => break,
                Tok::Comma if !variadic => at += 1,
                _ => bail!(Directive, span, "expected ',' or ')' in the macro's parameter list"),
            }
        }
        Ok((MacroKind::Function { parameters: names.len() as u32, variadic }, &tokens[at + 1..]))
    }

    fn store_body(&mut self, tokens: &[Token], parameters: &[Symbol]) -> List<Token> {
        let body = self.state.bodies.add(tokens);
        for token in self.state.bodies[body].iter_mut().filter(|token| token.kind.is_word()) {
            if let Some(index) = parameters.iter().position(|&name| name == token.symbol) {
                (token.kind, token.symbol) = (Tok::Parameter, Symbol(index as u32));
            }
        }
        if let Some(first) = self.state.bodies[body].first_mut() {
            first.flags -= TokenFlags::SPACE_BEFORE;
        }
        body
    }

    fn renumber(&mut self, directive: Span, line: &[Token]) -> Result<()> {
        let mut tokens = Vec::new();
        self.expand_list(line, &mut tokens)?;
        let Some(number) = tokens.first().and_then(|&token| self.text(token).parse().ok()) else {
            bail!(Directive, directive, "#line needs a line number");
        };
        let name = match tokens.get(1) {
            Some(&name) if name.kind == Tok::String => Some(literal::string(self.text(name)).into()),
            Some(other) => bail!(Directive, other.span(), "#line needs a file name in quotes"),
            None => None,
        };
        self.context.sources.renumber(line.last().map_or(directive.start, |last| last.loc), number, name);
        Ok(())
    }
}
