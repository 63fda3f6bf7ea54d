//! Reads constants.

use base::Result;

use super::tokens::{Kind, Token};
use super::{Parser, undefined};
use crate::float_bits;
use crate::{Constant, Type, TypeKind, Value};

impl Parser<'_> {
    pub fn typed_constant(&mut self) -> Result<Value> {
        let ty = self.sized_type()?;
        self.constant(ty)
    }

    pub fn constant(&mut self, ty: Type) -> Result<Value> {
        let token = self.tokens.bump();
        let value = match (token.kind, token.text) {
            (Kind::Global, name) => *self.globals.get(name).ok_or_else(|| undefined(token))?,
            (Kind::Word, "undef") => self.code.undef(ty),
            (Kind::Word, "zeroinitializer" | "null") if ty.bits() == 0 => self.code.constant(ty, Constant::Zero),
            (Kind::Word, "bitcast") => {
                self.tokens.expect("(")?;
                let global = self.nested(Self::typed_constant)?;
                self.tokens.expect("to")?;
                let to = self.sized_type()?;
                self.tokens.expect(")")?;
                let Value::Global(_) = global else {
                    return Err(token.unbuilt("a constant cast of anything but a global"));
                };
                self.code.constant(to, Constant::Cast(global))
            }
            (Kind::Word, "c") if self.tokens.peek().kind == Kind::Text => {
                let bytes: Vec<u64> = self.tokens.bump().bytes().iter().map(|&byte| byte.into()).collect();
                let ty = self.code.ty(TypeKind::Array(Type::I8, bytes.len() as u32));
                self.code.constant(ty, Constant::Data(bytes.into()))
            }
            (Kind::Word, text) if let Some(bits) = scalar(ty, text) => self.code.bits(ty, bits),
            (Kind::Word, text) if [0, 1].iter().any(|&at| self.tokens.ahead(at).is("(")) => {
                return Err(token.unbuilt(format_args!("a constant '{text}' in this place")));
            }
            (Kind::Punctuation, "[") => self.aggregate(token, ty, "]")?,
            (Kind::Punctuation, "<") => self.aggregate(token, ty, ">")?,
            (Kind::Punctuation, "{") => self.aggregate(token, ty, "}")?,
            (_, text) => return Err(token.error(format_args!("'{text}' is not a constant of its type"))),
        };
        if self.code.type_of_constant(value) == ty { Ok(value) } else { Err(wrong_type(token)) }
    }

    fn aggregate(&mut self, open: Token, ty: Type, close: &str) -> Result<Value> {
        let members = self.nested(|it| it.list(close, Self::typed_constant))?;
        let types = members.iter().map(|&member| self.code.type_of_constant(member));
        let fits = match *self.code.kind(ty) {
            TypeKind::Struct(_, ref fields) => types.eq(fields.iter().copied()),
            TypeKind::Array(element, len) | TypeKind::Vector(element, len) => {
                types.eq(std::iter::repeat_n(element, len as usize))
            }
            _ => false,
        };
        if !fits {
            return Err(open.error("the members do not fit the type"));
        }
        let is_table = matches!(self.code.kind(ty), TypeKind::Array(element, _) if element.bits() > 1);
        let numbers = members.iter().map(|&member| self.code.bits_of(member).filter(|_| is_table));
        let constant = match numbers.collect::<Option<_>>() {
            _ if members.is_empty() => Constant::Zero,
            Some(numbers) => Constant::Data(numbers),
            None => Constant::Aggregate(members.into()),
        };
        Ok(self.code.constant(ty, constant))
    }
}

pub fn wrong_type(token: Token) -> Box<base::Diagnostic> {
    token.error(format_args!("'{}' has another type", token.text))
}

/// Its bits. LLVM spells a `float` in hexadecimal as the `double` of the same value.
fn scalar(ty: Type, text: &str) -> Option<u64> {
    let hexadecimal = |prefix| u64::from_str_radix(text.strip_prefix(prefix)?, 16).ok();
    let double = || hexadecimal("0x").or_else(|| text.parse().ok().map(f64::to_bits));
    match (ty, text) {
        _ if ty.bits() == 0 => None,
        (_, "zeroinitializer") | (Type::I1, "false") => Some(0),
        (Type::I1, "true") => Some(1),
        (Type::F16, _) => {
            hexadecimal("0xH").or_else(|| Some(half::f16::from_f64(f64::from_bits(double()?)).to_bits().into()))
        }
        (Type::F32, _) => double().map(|bits| float_bits::narrowed(bits).into()),
        (Type::F64, _) => double(),
        _ => text
            .parse::<i128>()
            .ok()
            .filter(|it| (-1 << (ty.bits() - 1)..1 << ty.bits()).contains(it))
            .map(|it| it as u64),
    }
}
