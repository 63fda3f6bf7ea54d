//! Macro expansion.

use std::ops::Range;

use base::{Result, Span, Symbol, bail, error, limits};
use smallvec::SmallVec;

use super::{Macro, MacroKind, Run};
use crate::{Tok, Token, TokenFlags, lexer, literal};

/// The arguments of one call, as ranges of one list.
#[derive(Default)]
struct Arguments {
    tokens: Vec<Token>,
    written: SmallVec<[Range<usize>; 4]>,
    /// Filled on first use.
    expanded: SmallVec<[Option<Range<usize>>; 4]>,
}

impl Run<'_> {
    pub(super) fn spare_list(&mut self) -> Vec<Token> {
        self.scratch.pop().unwrap_or_default()
    }

    pub(super) fn recycle(&mut self, mut list: Vec<Token>) {
        list.clear();
        self.scratch.push(list);
    }

    /// The next token that is not a macro to expand.
    pub(super) fn next_expanded(&mut self) -> Result<Token> {
        let mut flags = TokenFlags::empty();
        loop {
            let mut token = self.next_raw()?;
            token.flags |= std::mem::replace(&mut flags, TokenFlags::EXPANDED);
            let Some(index) = self.macro_at(&mut token) else { return Ok(token) };
            let definition = self.state.macros[index];
            let result = match definition.kind {
                MacroKind::Object => self.substitute(index, token, token.span(), &mut Arguments::default()),
                MacroKind::Line | MacroKind::File | MacroKind::Counter => {
                    return Ok(self.built_in(definition.kind, token));
                }
                MacroKind::HasInclude if !self.in_condition => return Ok(token),
                // A pragma takes effect where its macro's result lands, not while it is an argument.
                MacroKind::Pragma if self.depth > 0 => return Ok(token),
                _ if !self.is_call() => return Ok(token),
                _ => self.call(index, token),
            };
            self.tolerate(result)?;
        }
    }

    /// The macro that a token names. A name inside its own expansion is marked never to expand.
    #[inline]
    fn macro_at(&self, token: &mut Token) -> Option<usize> {
        if !token.kind.is_word() || token.flags.contains(TokenFlags::PAINTED) {
            return None;
        }
        let index = self.state.index_of(token.symbol)?;
        token.flags.set(TokenFlags::PAINTED, self.state.macros[index].expanding);
        Some(index).filter(|_| !token.flags.contains(TokenFlags::PAINTED))
    }

    /// Expands tokens apart from whatever follows them.
    pub(super) fn expand_list(&mut self, tokens: &[Token], expanded: &mut Vec<Token>) -> Result<()> {
        let Some(last) = tokens.last() else { return Ok(()) };
        self.spend(tokens.len(), last.span())?;
        if self.depth >= limits::MACRO_DEPTH {
            bail!(Limit, last.span(), "macro calls are nested more than {} deep", limits::MACRO_DEPTH);
        }
        self.depth += 1;
        self.pending.push(Token::new(Tok::End, last.loc));
        self.pending.extend(tokens.iter().rev());
        loop {
            let token = self.next_expanded()?;
            if token.kind == Tok::End {
                self.depth -= 1;
                return Ok(());
            }
            expanded.push(token);
            if self.in_condition && token.kind == Tok::Ident && self.text(token) == "defined" {
                self.copy_defined_operand(expanded)?;
            }
        }
    }

    /// The operand of `defined` is never expanded.
    fn copy_defined_operand(&mut self, expanded: &mut Vec<Token>) -> Result<()> {
        let mut token = self.next_raw()?;
        if token.kind == Tok::LParen {
            expanded.push(token);
            token = self.next_raw()?;
        }
        token.flags |= TokenFlags::PAINTED;
        if token.kind == Tok::End {
            self.pending.push(token)
        } else {
            expanded.push(token)
        }
        Ok(())
    }

    fn is_call(&mut self) -> bool {
        while let Some(marker) = self.pending.pop_if(|token| token.kind == Tok::EndOfMacro) {
            self.end_macro(marker);
        }
        self.pending.last().copied().unwrap_or_else(|| self.file().peek()).kind == Tok::LParen
    }

    fn call(&mut self, index: usize, name: Token) -> Result<()> {
        let definition = self.state.macros[index];
        let (wanted, variadic) = match definition.kind {
            MacroKind::Function { parameters, variadic } => (parameters as usize, variadic),
            _ => (1, true),
        };
        let mut arguments = Arguments { tokens: self.spare_list(), ..Arguments::default() };
        let close = self.collect(name, if variadic { wanted } else { usize::MAX }, &mut arguments)?;
        let span = name.span().to(close.span());
        if wanted == 0 && arguments.tokens.is_empty() {
            arguments.written.pop();
        } else if variadic && arguments.written.len() == wanted - 1 {
            arguments.written.push(0..0);
        }
        if arguments.written.len() != wanted {
            let (text, given) = (self.text(name), arguments.written.len());
            let problem = error!(MacroCall, span, "macro '{text}' takes {wanted} arguments, but {given} were given");
            return Err(problem.label(definition.span, "the macro is defined here"));
        }
        arguments.expanded.resize(wanted, None);
        match definition.kind {
            MacroKind::Pragma => self.pragma_operator(span, &arguments.tokens)?,
            MacroKind::HasFeature => {
                let has = matches!(arguments.tokens[..], [it] if self.text(it) == "hlsl_vk_buffer_pointer");
                let answer = self.made(Tok::Number, if has { "1" } else { "0" }, name);
                self.pending.push(answer);
            }
            MacroKind::HasInclude => {
                let Some(header) = self.header_name(&arguments.tokens)? else {
                    bail!(MacroCall, span, "__has_include needs \"FILENAME\" or <FILENAME>");
                };
                let found = self.find(&header)?.is_some();
                let answer = self.made(Tok::Number, if found { "1" } else { "0" }, name);
                self.pending.push(answer);
            }
            _ => self.substitute(index, name, span, &mut arguments)?,
        }
        self.recycle(arguments.tokens);
        Ok(())
    }

    /// Reads a call from `(` to `)`, and returns the latter. The `most`th argument takes the rest.
    fn collect(&mut self, name: Token, most: usize, arguments: &mut Arguments) -> Result<Token> {
        self.next_raw()?;
        let (mut depth, mut start) = (0, 0);
        loop {
            let mut token = self.next_raw()?;
            match token.kind {
                Tok::End => {
                    // The end of an argument list being expanded must be seen again; a file's stays.
                    if self.depth > 0 {
                        self.pending.push(token);
                    }
                    bail!(MacroCall, name.span(), "the call of macro '{}' is never closed", self.text(name));
                }
                Tok::RParen if depth == 0 => {
                    arguments.written.push(start..arguments.tokens.len());
                    return Ok(token);
                }
                Tok::Comma if depth == 0 && arguments.written.len() + 1 < most => {
                    arguments.written.push(start..arguments.tokens.len());
                    start = arguments.tokens.len();
                    continue;
                }
                Tok::LParen => depth += 1,
                Tok::RParen => depth -= 1,
                _ => drop(self.macro_at(&mut token)),
            }
            if token.starts_line() {
                token.flags = (token.flags - TokenFlags::LINE_START) | TokenFlags::SPACE_BEFORE;
            }
            arguments.tokens.push(token);
        }
    }

    /// Puts a macro's body, with its arguments, in front of the input.
    fn substitute(&mut self, index: usize, name: Token, call: Span, arguments: &mut Arguments) -> Result<()> {
        let definition = self.state.macros[index];
        let Some(start) = self.context.sources.add_expansion(definition.name, definition.body_span, call) else {
            bail!(Limit, call, "macros expand to more than 1 GiB of text");
        };
        let shift = start.0.wrapping_sub(definition.body_span.start.0);
        let mut result = self.spare_list();
        if definition.plain {
            result.extend(self.state.bodies[definition.body].iter().map(|&it| Token { loc: it.loc.plus(shift), ..it }));
        } else {
            self.fill(&definition, shift, arguments, &mut result)?;
        }
        self.spend(result.len(), call)?;
        if let Some(first) = result.first_mut() {
            first.space_like(name);
        }
        self.state.macros[index].expanding = true;
        self.pending.push(Token { symbol: Symbol(index as u32), ..Token::new(Tok::EndOfMacro, name.loc) });
        self.pending.extend(result.iter().rev());
        self.recycle(result);
        Ok(())
    }

    fn fill(
        &mut self,
        definition: &Macro,
        shift: u32,
        arguments: &mut Arguments,
        result: &mut Vec<Token>,
    ) -> Result<()> {
        let is_variadic =
            |index| definition.kind == MacroKind::Function { parameters: index as u32 + 1, variadic: true };
        let (mut cursors, mut pasting) = (definition.body.indices().peekable(), false);
        // The parentheses that are open, from that of a `__VA_OPT__` on.
        let mut optional = 0;
        while let Some(cursor) = cursors.next() {
            let mut token = self.state.bodies.at(cursor);
            token.loc = token.loc.plus(shift);
            let following = cursors.peek().map_or(token, |&next| self.state.bodies.at(next));
            let first = result.len();
            match token.kind {
                Tok::HashHash => {
                    pasting = true;
                    continue;
                }
                Tok::Ident
                    if let MacroKind::Function { parameters, variadic: true } = definition.kind
                        && following.kind == Tok::LParen
                        && self.text(token) == "__VA_OPT__" =>
                {
                    cursors.next();
                    optional = 1;
                    if !self.expanded_argument(arguments, parameters as usize - 1)?.is_empty() {
                        continue;
                    }
                    while optional > 0
                        && let Some(skipped) = cursors.next().map(|it| self.state.bodies.at(it).kind)
                    {
                        optional += i32::from(skipped == Tok::LParen) - i32::from(skipped == Tok::RParen);
                    }
                    result.push(Token { kind: Tok::Placeholder, ..token });
                }
                Tok::LParen | Tok::RParen if optional > 0 => {
                    optional += if token.kind == Tok::LParen { 1 } else { -1 };
                    if optional == 0 && !pasting {
                        continue;
                    }
                    result.push(if optional == 0 { Token { kind: Tok::Placeholder, ..token } } else { token });
                }
                Tok::Hash if following.kind == Tok::Parameter => {
                    cursors.next();
                    result.push(
                        self.stringize(
                            &arguments.tokens[arguments.written[following.symbol.0 as usize].clone()],
                            token,
                        ),
                    );
                }
                Tok::Parameter => {
                    let (index, beside_paste) = (token.symbol.0 as usize, pasting || following.kind == Tok::HashHash);
                    let range = match beside_paste && !self.state.options.legacy_pasting {
                        true => arguments.written[index].clone(),
                        false => self.expanded_argument(arguments, index)?,
                    };
                    self.spend(range.len(), token.span())?;
                    // `, ## __VA_ARGS__` drops the comma when there are no arguments.
                    if pasting && is_variadic(index) && result.last().is_some_and(|last| last.kind == Tok::Comma) {
                        result.truncate(first - usize::from(range.is_empty()));
                        pasting = false;
                    }
                    result.extend_from_slice(&arguments.tokens[range]);
                    match result.get_mut(first) {
                        Some(head) => head.space_like(token),
                        None if beside_paste => result.push(Token { kind: Tok::Placeholder, ..token }),
                        None => {}
                    }
                }
                _ => result.push(token),
            }
            if std::mem::take(&mut pasting) && first > 0 {
                let right = result.remove(first);
                result[first - 1] = self.paste(result[first - 1], right)?;
            }
        }
        result.retain(|token| token.kind != Tok::Placeholder);
        Ok(())
    }

    fn expanded_argument(&mut self, arguments: &mut Arguments, index: usize) -> Result<Range<usize>> {
        if let Some(range) = &arguments.expanded[index] {
            return Ok(range.clone());
        }
        let mut range = arguments.written[index].clone();
        let written = &arguments.tokens[range.clone()];
        if written.iter().any(|token| token.kind.is_word() && self.state.index_of(token.symbol).is_some()) {
            let mut expanded = self.spare_list();
            self.expand_list(written, &mut expanded)?;
            range = arguments.tokens.len()..arguments.tokens.len() + expanded.len();
            arguments.tokens.extend_from_slice(&expanded);
            self.recycle(expanded);
        }
        Ok(arguments.expanded[index].insert(range).clone())
    }

    fn paste(&mut self, left: Token, right: Token) -> Result<Token> {
        match (left.kind, right.kind) {
            (Tok::Placeholder, _) => return Ok(Token { flags: left.flags, ..right }),
            (_, Tok::Placeholder) => return Ok(left),
            _ => {}
        }
        let text = [self.text(left), self.text(right)].concat();
        self.spend(text.len(), left.span())?;
        let (kind, len) = lexer::scan(&text);
        if len != text.len() || kind == Tok::Unknown {
            bail!(MacroCall, left.span(), "pasting formed '{text}', which is not a token");
        }
        Ok(self.made(if kind == Tok::Ident { Tok::of_word(&text) } else { kind }, &text, left))
    }

    fn stringize(&mut self, tokens: &[Token], hash: Token) -> Token {
        let text = literal::quote(&crate::token::spell(tokens, &self.context.names));
        self.state.work += text.len();
        self.made(Tok::String, &text, hash)
    }

    fn built_in(&mut self, kind: MacroKind, name: Token) -> Token {
        let sources = &self.context.sources;
        let position = sources.position(sources.outermost(name.span()).end);
        let (kind, text) = match kind {
            MacroKind::File => (Tok::String, literal::quote(position.map_or("", |position| position.name))),
            MacroKind::Line => (Tok::Number, position.map_or(0, |position| position.line).to_string()),
            _ => {
                self.note(|| super::replay::Event::Unrepeatable);
                self.state.counter += 1;
                (Tok::Number, (self.state.counter - 1).to_string())
            }
        };
        self.made(kind, &text, name)
    }

    /// A token that is in no file, standing where `model` stands.
    pub(super) fn made(&mut self, kind: Tok, text: &str, model: Token) -> Token {
        let symbol = self.context.names.intern(text);
        self.note(|| super::replay::Event::Pasted(symbol));
        Token { kind, symbol, flags: model.flags & TokenFlags::SPACING, ..model }
    }
}
