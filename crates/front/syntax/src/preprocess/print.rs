//! Preprocessed tokens as text that compiles to the same code and reports the same lines.

use base::{Context, Position};

use crate::{Tok, Token, lexer, literal};

/// A gap of more lines than this becomes a `#line`.
const MOST_BLANK_LINES: u32 = 8;

pub fn print_tokens(tokens: &[Token], context: &Context) -> String {
    let (mut text, mut name, mut line, mut previous) = (String::new(), "", 0u32, "");
    for &token in tokens.iter().filter(|token| token.kind != Tok::End) {
        let spelling = token.text(&context.names);
        let needs_own_line = token.kind == Tok::Pragma || previous.starts_with("#pragma");
        let position =
            context.sources.position(token.loc).filter(|_| token.starts_line() || needs_own_line || text.is_empty());
        if let Some(Position { name: new_name, line: new_line, column }) = position {
            match new_line.checked_sub(line).filter(|gap| new_name == name && (1..=MOST_BLANK_LINES).contains(gap)) {
                Some(gap) => text += &"\n".repeat(gap as usize),
                None => {
                    let gap = if text.is_empty() { "" } else { "\n" };
                    text += &format!("{gap}#line {new_line} {}\n", literal::quote(new_name));
                }
            }
            (name, line) = (new_name, new_line);
            text += &" ".repeat(column.min(200) as usize - 1);
        } else if token.is_spaced() || would_join(previous, spelling) {
            text.push(' ');
        }
        text += spelling;
        previous = spelling;
    }
    text + "\n"
}

fn would_join(left: &str, right: &str) -> bool {
    let joined = [left, right].concat();
    !left.is_empty() && (lexer::scan(&joined).1 != left.len() || joined.starts_with("//"))
}
