//! `#pragma` and `_Pragma`. Unknown pragmas are ignored, as consoles and engines have their own.

use base::{Loc, Result, Source, Span, Symbol, bail, warning};

use super::Run;
use crate::token::spell;
use crate::{Leniency, Lexed, Tok, Token, TokenFlags, literal};

/// A change to which warnings are shown, from a place on.
#[derive(Clone, Debug)]
pub struct WarningPragma {
    pub loc: Loc,
    /// How many tokens the preprocessor had given.
    pub tokens_before: usize,
    pub action: WarningAction,
    /// A flag without its `-W`, or one of FXC's numbers.
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarningAction {
    Push,
    Pop,
    Ignore,
    Warn,
    Error,
}

impl WarningAction {
    fn named(word: &str) -> Option<WarningAction> {
        Some(match word {
            "push" => Self::Push,
            "pop" => Self::Pop,
            "ignored" | "disable" => Self::Ignore,
            "warning" | "default" | "once" => Self::Warn,
            "error" | "fatal" => Self::Error,
            _ => return None,
        })
    }
}

impl Run<'_> {
    pub(super) fn pragma_operator(&mut self, call: Span, argument: &[Token]) -> Result<()> {
        let mut expanded = Vec::new();
        self.expand_list(argument, &mut expanded)?;
        let [string @ Token { kind: Tok::String, .. }] = expanded[..] else {
            bail!(MacroCall, call, "_Pragma takes one string literal");
        };
        let lexed = Lexed::new(Source::new(literal::string(self.text(string))));
        let adopt =
            |&token: &Token| self.made(token.kind, token.text(&lexed.names), Token { flags: token.flags, ..string });
        let line: Vec<Token> = lexed.tokens[..lexed.tokens.len() - 1].iter().map(adopt).collect();
        self.pragma(call, &line)
    }

    pub(super) fn pragma(&mut self, span: Span, line: &[Token]) -> Result<()> {
        let names = &self.context.names;
        let words: Vec<String> = line.iter().map(|token| token.text(names).to_owned()).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        match words[..] {
            ["once", ..] => {
                let known = self.file().known;
                self.state.files[known].once = true;
                return Ok(());
            }
            ["pack_matrix", "(", ..] => {
                let mut expanded = Vec::new();
                match self.state.options.dialect.allows(Leniency::VerbatimPacking) {
                    true => expanded.extend_from_slice(&line[2..]),
                    false => self.expand_list(&line[2..], &mut expanded)?,
                }
                match expanded.iter().map(|&token| self.text(token)).collect::<Vec<_>>()[..] {
                    ["row_major", ")", ..] => self.state.packing = TokenFlags::ROW_MAJOR,
                    ["column_major", ")", ..] => self.state.packing = TokenFlags::COLUMN_MAJOR,
                    _ => {}
                }
            }
            ["push_macro", "(", name, ")", ..] => {
                self.note(|| super::replay::Event::Unrepeatable);
                let name = self.context.names.intern(name.trim_matches('"'));
                let number = self.state.index_of(name).map_or(0, |index| index as u32 + 1);
                self.state.saved_macros.push((name, number));
            }
            ["pop_macro", "(", name, ")", ..] => self.pop_macro(self.context.names.get(name.trim_matches('"'))),
            ["message", ..] => {
                let mut expanded = Vec::new();
                self.expand_list(&line[1..], &mut expanded)?;
                let strings = expanded.iter().filter(|token| token.kind == Tok::String);
                let message: String = strings.map(|&token| literal::string(self.text(token))).collect();
                self.context.diagnostics.push(warning!(PragmaMessage, span, "{message}"));
            }
            ["dxc" | "clang" | "GCC", "diagnostic", action, ref flag @ ..] => {
                let name = flag.first().map_or("", |flag| flag.trim_matches('"').trim_start_matches("-W"));
                self.change_warning(span, WarningAction::named(action), name);
            }
            ["warning", "(", ref list @ .., ")"] => self.numbered_warnings(span, list),
            _ => {}
        }
        if self.state.options.keep_pragmas {
            let text = format!("#pragma {}", spell(line, &self.context.names));
            let token = self.made(Tok::Pragma, &text, Token::new(Tok::Pragma, span.start));
            self.output.push(token);
        }
        Ok(())
    }

    fn pop_macro(&mut self, name: Option<Symbol>) {
        self.note(|| super::replay::Event::Unrepeatable);
        if let Some(at) = self.state.saved_macros.iter().rposition(|saved| Some(saved.0) == name) {
            let (name, number) = self.state.saved_macros.remove(at);
            self.state.set_definition(name, number);
        }
    }

    /// FXC's form: `push`, `pop`, or `disable : 3206 3571; error : 4000`.
    fn numbered_warnings(&mut self, span: Span, list: &[&str]) {
        for clause in list.split(|&word| word == ";") {
            match clause {
                [action, ":", numbers @ ..] => {
                    numbers.iter().for_each(|number| self.change_warning(span, WarningAction::named(action), number));
                }
                [action, ..] => self.change_warning(span, WarningAction::named(action), ""),
                [] => {}
            }
        }
    }

    fn change_warning(&mut self, span: Span, action: Option<WarningAction>, name: &str) {
        self.state.warning_pragmas.extend(action.map(|action| WarningPragma {
            loc: span.start,
            tokens_before: self.output.len(),
            action,
            name: name.to_owned(),
        }));
    }
}
