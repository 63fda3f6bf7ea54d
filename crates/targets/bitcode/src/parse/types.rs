//! Reads types.

use base::{Result, limits};

use super::Parser;
use super::tokens::Kind;
use crate::{Type, TypeKind};

const SCALARS: [(&str, Type); 9] = [
    ("i32", Type::I32),
    ("float", Type::F32),
    ("i1", Type::I1),
    ("i8", Type::I8),
    ("void", Type::VOID),
    ("i16", Type::I16),
    ("i64", Type::I64),
    ("half", Type::F16),
    ("double", Type::F64),
];

/// Few enough that a size in bytes cannot overflow.
const MOST_SCALARS: u64 = 1 << 48;

/// Types share their parts, so a short text can spell one that takes for ever to walk.
#[derive(Clone, Copy)]
pub struct Extent {
    parts: u64,
    scalars: u64,
    depth: u32,
}

impl Parser<'_> {
    pub fn ty(&mut self) -> Result<Type> {
        let mut ty = self.nested(Self::plain_type)?;
        loop {
            ty = match self.tokens.peek() {
                token if token.is("*") || token.is("addrspace") => {
                    let space = if self.tokens.eat("addrspace") { self.parenthesised_number()? } else { 0 };
                    self.tokens.expect("*")?;
                    self.pointer(ty, space)?
                }
                token if token.is("(") => {
                    self.tokens.bump();
                    let parameters = self.nested(|it| it.list(")", Self::sized_type))?;
                    self.made(TypeKind::Function(ty, parameters.into()))?
                }
                _ => return Ok(ty),
            };
        }
    }

    /// One that a value can have.
    pub fn sized_type(&mut self) -> Result<Type> {
        let (start, ty) = (self.tokens.peek(), self.ty()?);
        match self.code.kind(ty) {
            TypeKind::Void | TypeKind::Function(..) => Err(start.error("no value can have this type")),
            _ => Ok(ty),
        }
    }

    pub fn pointer(&mut self, to: Type, space: u32) -> Result<Type> {
        self.made(TypeKind::Pointer(to, space))
    }

    fn plain_type(&mut self) -> Result<Type> {
        if let Some(scalar) = self.tokens.choice(&SCALARS) {
            return Ok(scalar);
        }
        let token = self.tokens.bump();
        match token.kind {
            Kind::Local if let Some(&known) = self.types.get(token.text) => Ok(known),
            Kind::Local => {
                let ty = self.at_definition(token, |it| {
                    it.tokens.expect("type")?;
                    it.tokens.expect("{")?;
                    it.structure(&token.unescaped())
                })?;
                Ok(*self.types.entry(token.text).or_insert(ty))
            }
            _ if token.is("{") => self.structure(""),
            _ if token.is("[") || token.is("<") => {
                let len = self.tokens.number()?;
                self.tokens.expect("x")?;
                let (element, is_array) = (self.sized_type()?, token.is("["));
                self.tokens.expect(if is_array { "]" } else { ">" })?;
                self.made(if is_array { TypeKind::Array(element, len) } else { TypeKind::Vector(element, len) })
            }
            _ if token.is("metadata") => Err(token.unbuilt("debug information")),
            _ => Err(token.error(format_args!("expected a type that DXIL has, not '{}'", token.text))),
        }
    }

    fn structure(&mut self, name: &str) -> Result<Type> {
        let fields = self.list("}", Self::sized_type)?;
        self.made(TypeKind::Struct(name.into(), fields.into()))
    }

    fn made(&mut self, kind: TypeKind) -> Result<Type> {
        let copies = if let TypeKind::Array(_, len) | TypeKind::Vector(_, len) = kind { len.into() } else { 1 };
        let ty = self.code.ty(kind);
        if self.extents.contains_key(&ty) {
            return Ok(ty);
        }
        let mut whole = Extent { parts: 1, scalars: 0, depth: 0 };
        for part in self.code.parts(ty) {
            let part = self.extents.get(&part).copied().unwrap_or(Extent { parts: 1, scalars: 1, depth: 0 });
            whole.parts += part.parts;
            whole.scalars = whole.scalars.saturating_add(part.scalars.saturating_mul(copies));
            whole.depth = whole.depth.max(part.depth + 1);
        }
        if whole.parts > limits::VALUE_SCALARS || whole.scalars > MOST_SCALARS || whole.depth > 2 * limits::TYPE_DEPTH {
            return Err(self.tokens.peek().error("the type is too large"));
        }
        self.extents.insert(ty, whole);
        Ok(ty)
    }
}
