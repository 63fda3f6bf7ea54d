//! The arithmetic of `#if`.

use base::{Result, Span, bail, error, limits};

use super::Run;
use crate::ast::BinaryOp;
use crate::literal::{self, Number};
use crate::{Tok, Token};

#[derive(Clone, Copy)]
struct Value {
    bits: i64,
    unsigned: bool,
}

impl From<bool> for Value {
    fn from(holds: bool) -> Value {
        Value { bits: holds.into(), unsigned: false }
    }
}

impl Run<'_> {
    pub(super) fn condition(&mut self, directive: Span, line: &[Token]) -> Result<bool> {
        let mut tokens = self.spare_list();
        self.in_condition = true;
        let expanded = self.expand_list(line, &mut tokens);
        self.in_condition = false;
        expanded?;
        tokens.push(Token::new(Tok::End, line.last().map_or(directive, |last| last.span()).end));
        let mut evaluator = Evaluator { run: self, tokens: &tokens, depth: 0 };
        let value = evaluator.conditional(true)?;
        evaluator.expect(Tok::End, "an operator")?;
        self.recycle(tokens);
        Ok(value.bits != 0)
    }
}

struct Evaluator<'a, 'r> {
    run: &'a Run<'r>,
    /// What is left, closed by [`Tok::End`].
    tokens: &'a [Token],
    depth: u32,
}

impl Evaluator<'_, '_> {
    fn next(&mut self) -> Token {
        let token = self.tokens[0];
        self.tokens = &self.tokens[usize::from(token.kind != Tok::End)..];
        token
    }

    fn eat(&mut self, kind: Tok) -> bool {
        self.tokens[0].kind == kind && self.next().kind == kind
    }

    fn expect(&mut self, kind: Tok, what: &str) -> Result<()> {
        if !self.eat(kind) {
            bail!(Directive, self.tokens[0].span(), "expected {what} in the preprocessor expression");
        }
        Ok(())
    }

    fn nested(&mut self, evaluate: impl FnOnce(&mut Self) -> Result<Value>) -> Result<Value> {
        if self.depth >= limits::NESTING {
            bail!(Limit, self.tokens[0].span(), "the expression is nested more than {} deep", limits::NESTING);
        }
        self.depth += 1;
        let value = evaluate(self);
        self.depth -= 1;
        value
    }

    /// Where `live` is false the result is not used, so dividing by zero is no error.
    fn conditional(&mut self, live: bool) -> Result<Value> {
        let condition = self.binary(0, live)?;
        if !self.eat(Tok::Question) {
            return Ok(condition);
        }
        let holds = condition.bits != 0;
        let first = self.nested(|this| this.conditional(live && holds))?;
        self.expect(Tok::Colon, "':'")?;
        let second = self.nested(|this| this.conditional(live && !holds))?;
        Ok(Value { bits: if holds { first.bits } else { second.bits }, unsigned: first.unsigned || second.unsigned })
    }

    fn binary(&mut self, above: u8, live: bool) -> Result<Value> {
        let mut left = self.unary(live)?;
        while let Some((op, precedence)) =
            BinaryOp::of(self.tokens[0].kind).filter(|&(_, precedence)| precedence > above)
        {
            let span = self.next().span();
            let decided = op == BinaryOp::LogicalAnd && left.bits == 0 || op == BinaryOp::LogicalOr && left.bits != 0;
            let right = self.binary(precedence, live && !decided)?;
            left = match apply(op, left, right) {
                None if live => bail!(Directive, span, "division by zero in the preprocessor expression"),
                result => result.unwrap_or(left),
            };
        }
        Ok(left)
    }

    fn unary(&mut self, live: bool) -> Result<Value> {
        let token = self.next();
        let text = self.run.text(token);
        Ok(match token.kind {
            Tok::Plus | Tok::Minus | Tok::Tilde | Tok::Bang => {
                let operand = self.nested(|this| this.unary(live))?;
                match token.kind {
                    Tok::Minus => Value { bits: operand.bits.wrapping_neg(), ..operand },
                    Tok::Tilde => Value { bits: !operand.bits, ..operand },
                    Tok::Bang => (operand.bits == 0).into(),
                    _ => operand,
                }
            }
            Tok::LParen => {
                let value = self.nested(|this| this.conditional(live))?;
                self.expect(Tok::RParen, "')'")?;
                value
            }
            Tok::Number => match literal::number(text).map_err(|why| error!(BadToken, token.span(), "{why}"))? {
                Number::Int { value, unsigned, .. } => {
                    Value { bits: value as i64, unsigned: unsigned || value > i64::MAX as u64 }
                }
                Number::Float { .. } => {
                    bail!(Directive, token.span(), "floating point literal in a preprocessor expression")
                }
            },
            Tok::Char => Value { bits: literal::character(text).into(), unsigned: false },
            Tok::Ident if text == "defined" => self.defined()?.into(),
            kind if kind.is_word() => (kind == Tok::True).into(),
            _ => bail!(Directive, token.span(), "expected a value in the preprocessor expression"),
        })
    }

    fn defined(&mut self) -> Result<bool> {
        let bracketed = self.eat(Tok::LParen);
        let name = self.next();
        if !name.kind.is_word() {
            bail!(Directive, name.span(), "'defined' needs a macro name");
        }
        if bracketed {
            self.expect(Tok::RParen, "')'")?;
        }
        Ok(self.run.state.index_of(name.symbol).is_some())
    }
}

fn apply(op: BinaryOp, left: Value, right: Value) -> Option<Value> {
    use BinaryOp::*;
    let unsigned = left.unsigned || right.unsigned && !matches!(op, Shl | Shr);
    let widen = |value: Value| if unsigned { i128::from(value.bits as u64) } else { i128::from(value.bits) };
    let (a, b) = (widen(left), widen(right));
    let bits = match op {
        Add => a + b,
        Sub => a - b,
        Mul => a.wrapping_mul(b),
        Div => a.checked_div(b)?,
        Rem => a.checked_rem(b)?,
        And => a & b,
        Or => a | b,
        Xor => a ^ b,
        Shl => a.wrapping_shl(b.clamp(0, 64) as u32),
        Shr => a >> b.clamp(0, 64),
        Lt => return Some((a < b).into()),
        Gt => return Some((a > b).into()),
        Le => return Some((a <= b).into()),
        Ge => return Some((a >= b).into()),
        Eq => return Some((a == b).into()),
        Ne => return Some((a != b).into()),
        LogicalAnd => return Some((a != 0 && b != 0).into()),
        LogicalOr => return Some((a != 0 || b != 0).into()),
    };
    Some(Value { bits: bits as i64, unsigned })
}
