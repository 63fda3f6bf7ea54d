//! Reads a function's instructions.

use base::{HashMap, Result};
use smallvec::{SmallVec, smallvec};

use super::constants::wrong_type;
use super::tokens::{Kind, Token};
use super::{Parser, undefined};
use crate::{Atomic, Binary, Body, Cast, Compare, Constant, Inst, Op, Type, TypeKind, Value};

#[rustfmt::skip]
const BINARIES: [(&str, Binary); 18] = {
    use Binary::*;
    [
        ("fadd", Add), ("fsub", Sub), ("fmul", Mul), ("fdiv", SDiv), ("frem", SRem), ("add", Add), ("sub", Sub),
        ("mul", Mul), ("udiv", UDiv), ("sdiv", SDiv), ("urem", URem), ("srem", SRem), ("shl", Shl), ("lshr", LShr),
        ("ashr", AShr), ("and", And), ("or", Or), ("xor", Xor),
    ]
};

#[rustfmt::skip]
const CASTS: [(&str, Cast); 10] = {
    use Cast::*;
    [
        ("trunc", Trunc), ("zext", ZExt), ("sext", SExt), ("fptoui", FpToUi), ("fptosi", FpToSi), ("uitofp", UiToFp),
        ("sitofp", SiToFp), ("fptrunc", FpTrunc), ("fpext", FpExt), ("bitcast", Bitcast),
    ]
};

#[rustfmt::skip]
const FLOAT_TESTS: [(&str, Compare); 14] = {
    use Compare::*;
    [
        ("oeq", Oeq), ("ogt", Ogt), ("oge", Oge), ("olt", Olt), ("ole", Ole), ("one", One), ("ord", Ord), ("uno", Uno),
        ("ueq", Ueq), ("ugt", FloatUgt), ("uge", FloatUge), ("ult", FloatUlt), ("ule", FloatUle), ("une", Une),
    ]
};

#[rustfmt::skip]
const INTEGER_TESTS: [(&str, Compare); 10] = {
    use Compare::*;
    [
        ("eq", Eq), ("ne", Ne), ("ugt", Ugt), ("uge", Uge), ("ult", Ult), ("ule", Ule), ("sgt", Sgt), ("sge", Sge),
        ("slt", Slt), ("sle", Sle),
    ]
};

#[rustfmt::skip]
const ATOMICS: [(&str, Atomic); 9] = {
    use Atomic::*;
    [
        ("xchg", Exchange), ("add", Add), ("and", And), ("or", Or), ("xor", Xor), ("max", Max), ("min", Min),
        ("umax", UMax), ("umin", UMin),
    ]
};

/// What an optimiser may assume. Only `fast` is kept.
const LIBERTIES: [&str; 9] = ["fast", "nuw", "nsw", "exact", "nnan", "ninf", "nsz", "arcp", "inbounds"];

type Operands = SmallVec<[Value; 12]>;

struct Reader<'p, 'a> {
    parser: &'p mut Parser<'a>,
    body: Body,
    /// A value or block without a name has the next number.
    names: HashMap<String, Value>,
    next_number: u32,
    /// Each with the token that first names it.
    blocks: HashMap<String, (u32, Token<'a>)>,
    /// The operands of phis: instruction, position, name.
    later: Vec<(usize, usize, Token<'a>)>,
    is_fast: bool,
}

impl<'a> Parser<'a> {
    pub fn body(&mut self, id: u32, parameters: &[Option<&str>]) -> Result<Body> {
        self.tokens.expect("{")?;
        let types = self.code.parts(self.code.functions[id as usize].ty);
        let (body, names, blocks, later) = Default::default();
        let mut it = Reader { parser: self, body, names, next_number: 0, blocks, later, is_fast: false };
        // The entry block's label is first in the body, and is numbered after the parameters.
        it.push(Op::Label, Type::VOID, &[Value::Block(0)]);
        for (&ty, &name) in types[1..].iter().zip(parameters) {
            let value = it.push(Op::Parameter, ty, &[]);
            it.define(name, value)?;
        }
        it.label()?;
        loop {
            while !it.instruction(types[0])? {}
            if it.parser.tokens.eat("}") {
                return it.finish();
            }
            let block = it.label()?;
            it.push(Op::Label, Type::VOID, &[block]);
        }
    }
}

impl<'a> Reader<'_, 'a> {
    fn push(&mut self, op: Op, ty: Type, args: &[Value]) -> Value {
        let args = self.body.operands.add(args);
        self.body.insts.push(Inst { op, precise: !self.is_fast, ty, args });
        Value::Inst(self.body.insts.len() as u32 - 1)
    }

    fn next_name(&mut self, name: Option<&str>) -> String {
        let name = name.map_or_else(|| self.next_number.to_string(), str::to_owned);
        self.next_number = name.parse().map_or(self.next_number, |number: u32| number.saturating_add(1));
        name
    }

    fn define(&mut self, name: Option<&str>, value: Value) -> Result<()> {
        let name = self.next_name(name);
        match self.names.insert(name.clone(), value) {
            Some(_) => Err(self.parser.tokens.peek().error(format_args!("'{name}' is defined twice, before this"))),
            None => Ok(()),
        }
    }

    fn block(&mut self, name: String, token: Token<'a>) -> Value {
        let next = self.blocks.len() as u32;
        Value::Block(self.blocks.entry(name).or_insert((next, token)).0)
    }

    fn label(&mut self) -> Result<Value> {
        let token = self.parser.tokens.peek();
        let name = (token.kind == Kind::Label).then(|| self.parser.tokens.bump().text);
        let name = self.next_name(name);
        let block = self.block(name.clone(), token);
        self.define(Some(&name), block).map(|()| block)
    }

    fn finish(mut self) -> Result<Body> {
        let missing = self.blocks.iter().filter(|(name, it)| self.names.get(*name) != Some(&Value::Block(it.0)));
        if let Some((_, &(_, token))) = missing.min_by_key(|it| it.1.0) {
            return Err(undefined(token));
        }
        for (at, position, name) in self.later {
            let (phi, value) = (self.body.insts[at], *self.names.get(name.text).ok_or_else(|| undefined(name))?);
            if self.parser.code.type_of(&self.body, value) != phi.ty {
                return Err(wrong_type(name));
            }
            self.body.operands[phi.args][position] = value;
        }
        self.body.blocks = self.blocks.len() as u32;
        Ok(self.body)
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        self.parser.tokens.expect(text)
    }

    fn pick<T: Copy>(&mut self, table: &[(&str, T)]) -> Result<T> {
        let token = self.parser.tokens.peek();
        self.parser.tokens.choice(table).ok_or_else(|| token.unbuilt(format_args!("'{}'", token.text)))
    }

    fn ty(&self, value: Value) -> Type {
        self.parser.code.type_of(&self.body, value)
    }

    fn value(&mut self, ty: Type) -> Result<Value> {
        let token = self.parser.tokens.peek();
        let value = match token.kind {
            Kind::Local => {
                let later = || token.error(format_args!("'{}' is not defined on an earlier line", token.text));
                *self.names.get(self.parser.tokens.bump().text).ok_or_else(later)?
            }
            _ if self.parser.tokens.eat("getelementptr") => {
                self.parser.tokens.eat("inbounds");
                self.expect("(")?;
                self.parser.ty()?;
                self.expect(",")?;
                let path = self.parser.list(")", Parser::typed_constant)?;
                let ty = self.element_type(token, &path)?;
                self.parser.code.constant(ty, Constant::Element(path.into()))
            }
            _ => self.parser.constant(ty)?,
        };
        if self.ty(value) == ty { Ok(value) } else { Err(wrong_type(token)) }
    }

    fn typed(&mut self) -> Result<Value> {
        let ty = self.parser.sized_type()?;
        self.parser.skip_promises()?;
        self.value(ty)
    }

    /// Operands with their types, and commas between them.
    fn operands(&mut self, count: usize) -> Result<Operands> {
        (0..count).map(|at| if at == 0 { self.typed() } else { self.expect(",").and_then(|()| self.typed()) }).collect()
    }

    /// Two operands after one type.
    fn pair(&mut self) -> Result<Operands> {
        let first = self.typed()?;
        self.expect(",")?;
        Ok(smallvec![first, self.value(self.ty(first))?])
    }

    fn target(&mut self) -> Result<Value> {
        let token = self.parser.tokens.of_kind(Kind::Local, "a label")?;
        Ok(self.block(token.text.to_owned(), token))
    }

    fn labelled(&mut self) -> Result<Value> {
        self.expect(",")?;
        self.expect("label")?;
        self.target()
    }

    /// Whether a comma leads to another operand, and not to an alignment or metadata.
    fn has_more(&mut self) -> bool {
        let after = self.parser.tokens.ahead(1);
        after.kind != Kind::Node && !after.is("align") && self.parser.tokens.eat(",")
    }

    /// A scalar type, or a vector of it if `shape` is a vector.
    fn like(&mut self, scalar: Type, shape: Type) -> Type {
        match *self.parser.code.kind(shape) {
            TypeKind::Vector(_, len) => self.parser.code.ty(TypeKind::Vector(scalar, len)),
            _ => scalar,
        }
    }

    fn member(&self, ty: Type, index: Option<u64>) -> Option<Type> {
        match self.parser.code.kind(ty) {
            TypeKind::Struct(_, fields) => fields.get(index? as usize).copied(),
            TypeKind::Array(element, _) | TypeKind::Vector(element, _) => Some(*element),
            _ => None,
        }
    }

    fn element_type(&mut self, token: Token, path: &[Value]) -> Result<Type> {
        let wrong = || token.error("the indices do not fit the pointer's type");
        let [pointer, _, indices @ ..] = path else { return Err(wrong()) };
        let TypeKind::Pointer(whole, space) = *self.parser.code.kind(self.ty(*pointer)) else { return Err(wrong()) };
        let part = indices.iter().try_fold(whole, |ty, &index| self.member(ty, self.parser.code.bits_of(index)));
        self.parser.pointer(part.ok_or_else(wrong)?, space)
    }

    /// Says whether it ends its block.
    fn instruction(&mut self, returns: Type) -> Result<bool> {
        let tokens = &mut self.parser.tokens;
        let name = (tokens.peek().kind == Kind::Local).then(|| tokens.bump().text);
        name.map_or(Ok(()), |_| tokens.expect("="))?;
        tokens.eat("tail");
        let word = tokens.of_kind(Kind::Word, "an instruction")?;
        self.is_fast = tokens.eat_all(&LIBERTIES, "fast");
        let (op, ty, args) = self.operation(word)?;
        self.parser.skip_alignment()?;
        if !self.fits(op, ty, &args, returns) {
            return Err(word.error(format_args!("the operands do not fit '{}'", word.text)));
        }
        let value = self.push(op, ty, &args);
        if ty != Type::VOID {
            self.define(name, value)?;
        }
        while self.parser.tokens.eat(",") {
            let at = self.body.insts.len() as u32 - 1;
            self.body.attachments.extend(self.parser.attachment()?.map(|(kind, node)| (at, kind, node)));
        }
        Ok(matches!(op, Op::Branch | Op::Switch | Op::Return | Op::Unreachable))
    }

    /// Bitcode leaves out the types that follow from other operands, so a wrong one would go unseen.
    fn fits(&self, op: Op, ty: Type, args: &[Value], returns: Type) -> bool {
        let code = &self.parser.code;
        let points_to = |pointer, to| matches!(*code.kind(self.ty(pointer)), TypeKind::Pointer(it, _) if it == to);
        match (op, args) {
            (Op::Select, &[_, a, b]) | (Op::Shuffle, &[a, b, _]) => self.ty(a) == self.ty(b),
            (Op::InsertElement, &[vector, element, _]) => code.inner(self.ty(vector)) == self.ty(element),
            (Op::Load, &[pointer]) => points_to(pointer, ty),
            (Op::Store | Op::Atomic(_) | Op::CompareExchange, &[pointer, ref values @ ..]) => {
                values.iter().all(|&value| points_to(pointer, self.ty(value)))
            }
            (Op::Call, &[Value::Function(callee), ref values @ ..]) => {
                let types = [ty].into_iter().chain(values.iter().map(|&value| self.ty(value)));
                types.eq(code.parts(code.functions[callee as usize].ty))
            }
            (Op::Call, _) => false,
            (Op::Alloca, &[count]) => code.bits_of(count).is_some(),
            (Op::Branch, &[condition, _, _]) => self.ty(condition) == Type::I1,
            (Op::Switch, &[selector, ref rest @ ..]) => {
                rest.iter().skip(1).step_by(2).all(|&case| self.ty(case) == self.ty(selector))
            }
            (Op::Return, _) => args.first().map_or(Type::VOID, |&value| self.ty(value)) == returns,
            _ => true,
        }
    }

    fn operation(&mut self, word: Token<'a>) -> Result<(Op, Type, Operands)> {
        Ok(match word.text {
            text if let Some(&(_, op)) = BINARIES.iter().find(|it| it.0 == text) => {
                let args = self.pair()?;
                (Op::Binary(op), self.ty(args[0]), args)
            }
            text if let Some(&(_, op)) = CASTS.iter().find(|it| it.0 == text) => {
                let args = self.operands(1)?;
                self.expect("to")?;
                (Op::Cast(op), self.parser.sized_type()?, args)
            }
            "icmp" | "fcmp" => {
                let test = self.pick(if word.text == "icmp" { &INTEGER_TESTS } else { &FLOAT_TESTS })?;
                let args = self.pair()?;
                (Op::Compare(test), self.like(Type::I1, self.ty(args[0])), args)
            }
            "select" => self.operands(3).map(|args| (Op::Select, self.ty(args[1]), args))?,
            "extractvalue" => {
                let args = self.operands(1)?;
                self.expect(",")?;
                let index: u8 = self.parser.tokens.number()?;
                let ty = self.member(self.ty(args[0]), Some(index.into()));
                (Op::ExtractValue(index), ty.ok_or_else(|| word.error("there is no such member"))?, args)
            }
            "extractelement" => {
                self.operands(2).map(|args| (Op::ExtractElement, self.parser.code.inner(self.ty(args[0])), args))?
            }
            "insertelement" => self.operands(3).map(|args| (Op::InsertElement, self.ty(args[0]), args))?,
            "shufflevector" => {
                let args = self.operands(3)?;
                (Op::Shuffle, self.like(self.parser.code.inner(self.ty(args[0])), self.ty(args[2])), args)
            }
            "phi" => self.phi()?,
            "call" => self.call()?,
            "br" | "switch" | "ret" | "unreachable" => {
                self.terminator(word).map(|(op, args)| (op, Type::VOID, args))?
            }
            _ => self.memory(word)?,
        })
    }

    fn memory(&mut self, word: Token) -> Result<(Op, Type, Operands)> {
        if self.parser.tokens.peek().is("volatile") {
            return Err(word.unbuilt("'volatile'"));
        }
        Ok(match word.text {
            "alloca" => {
                let ty = self.parser.sized_type()?;
                let count = if self.has_more() { self.typed()? } else { self.parser.code.int(1) };
                (Op::Alloca, self.parser.pointer(ty, 0)?, smallvec![count])
            }
            "getelementptr" => {
                let (_, mut path) = (self.parser.ty()?, Operands::new());
                while self.has_more() {
                    path.push(self.typed()?);
                }
                (Op::Element, self.element_type(word, &path)?, path)
            }
            "load" => {
                let ty = self.parser.sized_type()?;
                self.expect(",")?;
                (Op::Load, ty, self.operands(1)?)
            }
            "store" => self.operands(2).map(|args| (Op::Store, Type::VOID, smallvec![args[1], args[0]]))?,
            "atomicrmw" => {
                let (op, args) = (self.pick(&ATOMICS)?, self.operands(2)?);
                self.expect("seq_cst")?;
                (Op::Atomic(op), self.ty(args[1]), args)
            }
            "cmpxchg" => {
                let args = self.operands(3)?;
                (0..2).try_for_each(|_| self.expect("seq_cst"))?;
                let fields = [self.ty(args[1]), Type::I1];
                (Op::CompareExchange, self.parser.code.structure("", &fields), args)
            }
            text => return Err(word.unbuilt(format_args!("the instruction '{text}'"))),
        })
    }

    fn phi(&mut self) -> Result<(Op, Type, Operands)> {
        let (ty, mut args) = (self.parser.sized_type()?, Operands::new());
        while args.is_empty() || self.has_more() {
            self.expect("[")?;
            let value = match self.parser.tokens.peek().kind {
                Kind::Local => {
                    self.later.push((self.body.insts.len(), args.len(), self.parser.tokens.bump()));
                    self.parser.code.undef(ty)
                }
                _ => self.value(ty)?,
            };
            self.expect(",")?;
            args.extend([value, self.target()?]);
            self.expect("]")?;
        }
        Ok((Op::Phi, ty, args))
    }

    fn call(&mut self) -> Result<(Op, Type, Operands)> {
        self.parser.skip_promises()?;
        let (ty, name) = (self.parser.ty()?, self.parser.tokens.of_kind(Kind::Global, "a function")?);
        let mut args: Operands = smallvec![*self.parser.globals.get(name.text).ok_or_else(|| undefined(name))?];
        self.expect("(")?;
        while !self.parser.tokens.eat(")") {
            if args.len() > 1 {
                self.expect(",")?;
            }
            args.push(self.typed()?);
        }
        self.parser.tokens.at += usize::from(self.parser.tokens.peek().kind == Kind::Attributes);
        Ok((Op::Call, ty, args))
    }

    fn terminator(&mut self, word: Token) -> Result<(Op, Operands)> {
        Ok(match word.text {
            "br" if self.parser.tokens.eat("label") => (Op::Branch, smallvec![self.target()?]),
            "br" => (Op::Branch, smallvec![self.typed()?, self.labelled()?, self.labelled()?]),
            "switch" => {
                let mut args: Operands = smallvec![self.typed()?, self.labelled()?];
                self.expect("[")?;
                while !self.parser.tokens.eat("]") {
                    args.extend([self.parser.typed_constant()?, self.labelled()?]);
                }
                (Op::Switch, args)
            }
            "ret" if self.parser.tokens.eat("void") => (Op::Return, Operands::new()),
            "ret" => (Op::Return, self.operands(1)?),
            _ => (Op::Unreachable, Operands::new()),
        })
    }
}
