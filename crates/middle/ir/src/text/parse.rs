//! Reads the text form. Only tests call it, so it trusts the depth of its input.

use std::fmt::Debug;

use base::{HashMap, Span};

use super::{is_word, word_for};
use crate::*;

type Result<T> = std::result::Result<T, String>;

impl std::str::FromStr for Module {
    type Err = String;

    fn from_str(text: &str) -> Result<Module> {
        let mut module = Module::default();
        let (structs, values, functions, constructs) = Default::default();
        let tokens =
            text.lines().zip(1..).flat_map(|(line, number)| tokens(line).map(move |token| (token, number))).collect();
        let mut it = Parser { b: Builder::new(&mut module), tokens, at: 0, structs, values, functions, constructs };
        it.module()
            .map_err(|why| format!("line {}: {why}", it.tokens.get(it.at.saturating_sub(1)).map_or(0, |it| it.1)))?;
        Ok(module)
    }
}

/// Words and single signs, up to a `;`.
fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line.split(';').next().unwrap_or("");
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?.len_utf8();
        let token;
        (token, rest) = rest.split_at(rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()).max(first));
        Some(token)
    })
}

fn integer(word: &str) -> Result<u64> {
    let parsed = word.strip_prefix("0x").map_or_else(|| word.parse(), |digits| u64::from_str_radix(digits, 16));
    parsed.map_err(|_| format!("'{word}' is not a number"))
}

fn numeric_type(word: &str) -> Option<Ty> {
    Scalar::ALL.iter().find_map(|&scalar| {
        let shape = word.strip_prefix(scalar.name())?;
        match shape.split_once('x') {
            _ if shape.is_empty() => Some(Ty::scalar(scalar)),
            Some((rows, columns)) => Some(Ty::matrix(scalar, rows.parse().ok()?, columns.parse().ok()?)),
            None => Some(Ty::vector(scalar, shape.parse().ok()?)),
        }
    })
}

fn variant<T: Debug>(word: &str, all: impl IntoIterator<Item = T>) -> Result<T> {
    all.into_iter().find(|it| word_for(it) == word).ok_or_else(|| format!("'{word}' means nothing here"))
}

#[rustfmt::skip]
fn object_kinds() -> impl Iterator<Item = ObjectKind> {
    use {Dim::*, NodeKind::*, ObjectKind::*};
    let shaped = [D1, D1Array, D2, D2Array, D2Ms, D2MsArray, D3, Cube, CubeArray].into_iter().flat_map(|dim| [Texture(dim), SampledTexture(dim), Feedback(dim)]);
    let nodes = [DispatchInput, GroupInput, ThreadInput, EmptyInput, Output, OutputArray, EmptyOutput, EmptyOutputArray, GroupRecords, ThreadRecords];
    shaped.chain(nodes.map(ObjectKind::Node)).chain([
        TypedBuffer, RawBuffer, StructuredBuffer, AppendBuffer, ConsumeBuffer, ConstantBuffer, TextureBuffer, Sampler,
        ComparisonSampler, AccelerationStructure, SubpassInput, SubpassInputMs, RayQuery, HitObject, LinearMatrix,
    ])
}

#[rustfmt::skip]
const SPACES: [Space; 12] = {
    use Space::*;
    [Function, Private, Constant, Workgroup, Input, Output, RayPayload, IncomingRayPayload, HitAttribute, CallableData, IncomingCallableData, TaskPayload]
};

#[rustfmt::skip]
const POINTS: [Point; 20] = {
    use Point::*;
    [VertexIn, VertexOut, PatchIn, HullIn, HullControlPointIn, HullControlPointOut, PatchOut, DomainIn, DomainControlPointIn, DomainOut,
     GeometryVertexIn, GeometryIn, GeometryOut, PixelIn, PixelOut, ComputeIn, MeshIn, MeshOut, MeshPrimitiveOut, AmplificationIn]
};

struct Parser<'a, 'm> {
    b: Builder<'m>,
    /// Each with its line.
    tokens: Vec<(&'a str, u32)>,
    at: usize,
    structs: HashMap<&'a str, Ty>,
    values: HashMap<&'a str, Value>,
    functions: HashMap<&'a str, FunctionId>,
    constructs: HashMap<&'a str, ConstructId>,
}

impl<'a> Parser<'a, '_> {
    fn peek(&self) -> &'a str {
        self.tokens.get(self.at).map_or("", |token| token.0)
    }

    fn next(&mut self) -> Result<&'a str> {
        self.at += 1;
        self.tokens.get(self.at - 1).map(|token| token.0).ok_or_else(|| "the text ends early".into())
    }

    fn eat(&mut self, word: &str) -> bool {
        let is_there = self.peek() == word;
        self.at += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, word: &str) -> Result<()> {
        let found = self.next()?;
        if found == word { Ok(()) } else { Err(format!("expected '{word}', not '{found}'")) }
    }

    fn number(&mut self) -> Result<u32> {
        integer(self.next()?).map(|number| number as u32)
    }

    /// Items in parentheses.
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.expect("(")?;
        let mut items = Vec::new();
        while !self.eat(")") {
            items.push(item(self)?);
            self.eat(",");
        }
        Ok(items)
    }

    fn module(&mut self) -> Result<()> {
        // Functions first, so that they keep their order whichever is called first.
        for at in 1..self.tokens.len() {
            if self.tokens[at - 1].0 == "function" && self.tokens[at].0.starts_with('@') {
                self.function_named(self.tokens[at].0);
            }
        }
        while self.at < self.tokens.len() {
            match self.next()? {
                "struct" => self.definition()?,
                "resource" => self.resource()?,
                "global" => self.global()?,
                "constant" => self.spec_constant()?,
                "variable" => self.variable()?,
                "entry" => self.entry()?,
                "function" => self.function()?,
                word => return Err(format!("'{word}' starts no declaration")),
            }
        }
        Ok(())
    }

    fn ty(&mut self) -> Result<Ty> {
        Ok(match self.next()? {
            "void" => Ty::VOID,
            "*" => self.ty()?.pointer(),
            "[" => {
                let (len, stride) = (self.number()?, self.eat("by").then(|| self.number()).transpose()?);
                self.expect("]")?;
                let element = self.ty()?;
                self.b.types.strided(element, len, stride.unwrap_or(0))
            }
            word if let Some(ty) = numeric_type(word).or(self.structs.get(word).copied()) => ty,
            word if let Some(index) = word.strip_prefix("opaque") => {
                self.b.types.opaque(Opaque { index: integer(index)? as u32, size: 0, align: 1, is_immovable: false })
            }
            word => {
                let kind = variant(word, object_kinds())?;
                self.expect("<")?;
                let access = variant(self.next()?, [Access::Read, Access::ReadWrite, Access::RasterizerOrdered])?;
                let plain = Object::new(kind, access, self.ty()?);
                let object = Object { row_major: self.eat("row_major"), count: self.number()?, ..plain };
                self.expect(">")?;
                self.b.types.object(object)
            }
        })
    }

    fn typed_name(&mut self) -> Result<(&'a str, Ty)> {
        let name = self.next()?;
        self.expect(":")?;
        Ok((name, self.ty()?))
    }

    fn definition(&mut self) -> Result<()> {
        let name = self.next()?;
        let fields = self.list(|it| {
            let (name, ty) = it.typed_name()?;
            let row_major = it.eat("row_major");
            let pack_offset = it.eat("at").then(|| it.number()).transpose()?;
            Ok(Field { row_major, pack_offset, ..Field::new(name, ty) })
        })?;
        let ty = self.b.types.add_struct(Struct { name: name[1..].into(), fields });
        self.structs.insert(name, ty);
        Ok(())
    }

    fn resource(&mut self) -> Result<()> {
        let (name, ty) = self.typed_name()?;
        let resource =
            Resource { is_used: self.eat("used"), ..Resource::new(&name[1..], ty, Origin::Variable, Span::NONE) };
        let id = self.b.resources.push(resource);
        self.b.resources[id].first_member = self.eat("member").then_some(id);
        self.values.insert(name, self.b.resource_pointer(id));
        Ok(())
    }

    fn global(&mut self) -> Result<()> {
        let (space, (name, ty)) = (variant(self.next()?, SPACES)?, self.typed_name()?);
        self.expect("=")?;
        let mut global = Global {
            init: self.operand()?,
            is_used: self.eat("used"),
            ..Global::new(&name[1..], ty, space, Span::NONE)
        };
        if self.eat("is") {
            let plain = StageVariable::new(self.next()?, self.number()?, variant(self.next()?, POINTS)?);
            global.io = Some(Box::new(StageVariable { is_arrayed: self.eat("arrayed"), ..plain }));
        }
        let id = self.b.globals.push(global);
        self.values.insert(name, self.b.global_pointer(id));
        Ok(())
    }

    fn spec_constant(&mut self) -> Result<()> {
        let (name, id, index) = (self.next()?, self.number()?, self.b.spec_constants.len());
        self.expect("=")?;
        let default = self.operand()?;
        self.b.spec_constants.push(SpecConstant { name: name[1..].into(), id, default });
        self.values.insert(name, self.b.spec_constant(index));
        Ok(())
    }

    fn variable(&mut self) -> Result<()> {
        let (key, (name, ty)) = (self.number()? as usize, self.typed_name()?);
        let count = self.b.names.len().max(key + 1);
        self.b.names.resize(count, String::new());
        self.b.names[key] = name.into();
        let variable = crate::debug::Variable { ty, span: Span::NONE, position: 0 };
        self.b.debug.get_or_insert_default().variables.insert(key as u32, variable);
        Ok(())
    }

    fn entry(&mut self) -> Result<()> {
        let word = self.next()?;
        let stage = *Stage::ALL.iter().find(|it| it.name() == word).ok_or_else(|| format!("'{word}' is no stage"))?;
        let modes = Modes { threads: [self.number()?, self.number()?, self.number()?], ..Modes::default() };
        let name = self.next()?;
        let function = self.function_named(name);
        let patch_function = self.eat("then").then(|| self.next()).transpose()?.map(|name| self.function_named(name));
        let interface = self.b.globals.iter().filter(|(_, it)| it.io.is_some()).map(|(id, _)| id).collect();
        let (name, mangled) = (name[1..].into(), String::new());
        self.b.entries.push(Entry {
            name,
            mangled,
            stage,
            function,
            patch_function,
            interface,
            modes,
            span: Span::NONE,
        });
        Ok(())
    }

    fn function_named(&mut self, name: &'a str) -> FunctionId {
        *self
            .functions
            .entry(name)
            .or_insert_with(|| self.b.functions.push(Function::new(&name[1..], Ty::VOID, Span::NONE)))
    }

    fn params(&mut self) -> Result<Vec<Value>> {
        let named = (0..).zip(self.list(Self::typed_name)?);
        Ok(named
            .map(|(index, (name, ty))| {
                *self.values.entry(name).insert_entry(self.b.add(Op::Param, ty, &[], index)).get()
            })
            .collect())
    }

    fn function(&mut self) -> Result<()> {
        let name = self.next()?;
        let (id, params) = (self.function_named(name), self.params()?);
        self.expect(":")?;
        let (returns, no_inline, body) = (self.ty()?, self.eat("noinline"), self.region()?);
        self.b.functions[id] = Function { params, no_inline, body, ..Function::new(&name[1..], returns, Span::NONE) };
        Ok(())
    }

    fn operand(&mut self) -> Result<Value> {
        Ok(match self.next()? {
            "_" => Value::NONE,
            word @ ("true" | "false") => self.b.bool(word == "true"),
            word @ ("zero" | "undef" | "bits" | "of") => {
                let ty = self.ty()?;
                match word {
                    "zero" => self.b.zero(ty),
                    "undef" => self.b.undef(ty),
                    "bits" => integer(self.next()?).map(|bits| self.b.constant(ty.component(), bits))?,
                    _ => self.list(Self::operand).map(|members| self.b.composite(ty, &members))?,
                }
            }
            word if let Some(&value) = self.values.get(word) => value,
            word if let Some(Ok(number)) = word.strip_suffix('u').map(str::parse) => self.b.uint(number),
            word if let Ok(number) = word.parse::<i32>() => self.b.constant(Scalar::I32, number as u64),
            word if let Ok(number) = word.parse::<f32>() => self.b.constant(Scalar::F32, number.to_bits().into()),
            word => return Err(format!("'{word}' is not defined")),
        })
    }

    fn region(&mut self) -> Result<Region> {
        self.expect("{")?;
        let mark = self.b.open();
        while !self.eat("}") {
            self.instruction()?;
        }
        Ok(self.b.close(mark))
    }

    fn instruction(&mut self) -> Result<()> {
        let mut defined = Vec::new();
        while self.peek().starts_with('%') {
            defined.push(self.typed_name()?);
            _ = self.eat(",") || self.eat("=");
        }
        let op = variant(self.next()?, Op::ALL.iter().copied())?;
        let imm = if self.peek() == "(" { 0 } else { self.immediate(op)? };
        let args = self.list(Self::operand)?;
        let mut flags = Flags::empty();
        while let Some(flag) = Flags::from_name(self.peek()) {
            (flags, self.at) = (flags | flag, self.at + 1);
        }
        self.b.has_precise |= op == Op::Precise;
        self.b.has_non_uniform |= op == Op::NonUniform;
        if matches!(op, Op::If | Op::Switch | Op::Loop | Op::Scope) {
            return self.construct(op, ConstructId(imm as u32), &args, &defined);
        }
        let value = self.b.push(op, defined.first().map_or(Ty::VOID, |it| it.1), &args, imm);
        self.b[value].flags = flags;
        self.values.extend(defined.first().map(|it| (it.0, value)));
        Ok(())
    }

    fn immediate(&mut self, op: Op) -> Result<u64> {
        let word = self.next()?;
        let missing = || format!("'{word}' is not defined");
        Ok(match op {
            Op::Var if word == "_" => 0,
            Op::Var => {
                self.b.names.push(word.into());
                self.b.names.len() as u64 - 1
            }
            Op::Handle => self.b[*self.values.get(word).ok_or_else(missing)?].imm,
            Op::Call => self.function_named(word).0.into(),
            Op::Exit => self.constructs.get(word).ok_or_else(missing)?.0.into(),
            Op::If | Op::Switch | Op::Loop | Op::Scope => {
                self.constructs.entry(word).insert_entry(self.b.begin(Hint::None)).get().0.into()
            }
            _ => integer(word)?,
        })
    }

    fn construct(&mut self, op: Op, id: ConstructId, args: &[Value], results: &[(&'a str, Ty)]) -> Result<()> {
        if self.eat("as") {
            let params = self.params()?;
            self.b.constructs[id].params = self.b.lists.add(&params);
        }
        if self.eat("hint") {
            let word = self.next()?;
            let count = word.strip_prefix("Unroll.").map_or(Ok(0), integer)?;
            self.b.constructs[id].hint =
                variant(word, [Hint::Branch, Hint::Flatten, Hint::Loop, Hint::Unroll(count as u32)])?;
        }
        let mut regions = Vec::new();
        while matches!(self.peek(), "{" | "case") {
            while self.eat("case") {
                let bits = integer(self.next()?)?;
                self.b.constructs[id].cases.push((bits, regions.len() as u32));
            }
            regions.push(self.region()?);
        }
        let types: Vec<Ty> = results.iter().map(|it| it.1).collect();
        let made = self.b.finish(op, id, args, &regions, &types);
        self.values.extend(results.iter().map(|it| it.0).zip(made));
        Ok(())
    }
}
