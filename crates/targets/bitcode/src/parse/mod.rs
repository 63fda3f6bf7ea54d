//! Reads a module's text. Anything at the top level may be named before it is defined.

mod constants;
mod function;
mod metadata;
mod tokens;
mod types;

use base::{HashMap, Result};

use self::tokens::{Kind, Token, Tokens};
use self::types::Extent;
use crate::{Access, Global, Linkage, Metadata, Module, Type, Value};

/// Types, constants or metadata inside one another.
const MOST_DEPTH: u32 = base::limits::TYPE_DEPTH + 16;

const LINKAGES: [(&str, Linkage); 4] = [
    ("external", Linkage::External),
    ("internal", Linkage::Internal),
    ("private", Linkage::Internal),
    ("appending", Linkage::Appending),
];

/// Promises about a call, a parameter or a result, which can be dropped.
const PROMISES: [&str; 10] =
    ["fastcc", "noalias", "nocapture", "nonnull", "readnone", "readonly", "returned", "signext", "sret", "zeroext"];

/// The strongest first.
const ACCESSES: [(&str, Access); 5] = [
    ("noreturn", Access::Ends),
    ("noduplicate", Access::Unique),
    ("readnone", Access::None),
    ("readonly", Access::Reads),
    ("nounwind", Access::Writes),
];

/// The attributes that DXIL gives a meaning.
const MODES: [(&str, &str); 4] = [
    ("waveops-include-helper-lanes", ""),
    ("fp32-denorm-mode", "any"),
    ("fp32-denorm-mode", "preserve"),
    ("fp32-denorm-mode", "ftz"),
];

pub struct Parser<'a> {
    pub tokens: Tokens<'a>,
    pub code: Module,
    /// The token after the `=` of each type, numbered node and set of attributes.
    definitions: HashMap<(u8, &'a str), usize>,
    pub types: HashMap<&'a str, Type>,
    pub extents: HashMap<Type, Extent>,
    pub globals: HashMap<&'a str, Value>,
    pub nodes: HashMap<&'a str, Metadata>,
    pub metadata_copied: usize,
    depth: u32,
}

pub fn parse(text: &str) -> Result<Module> {
    let tokens = Tokens::new(text)?;
    let layout = tokens.all.windows(3).find(|it| it[0].is("datalayout")).map_or("", |it| it[2].text);
    let (definitions, types, extents, globals, nodes) = Default::default();
    let code = Module::new(layout.contains("f16:16"));
    let mut parser = Parser { tokens, code, definitions, types, extents, globals, nodes, metadata_copied: 0, depth: 0 };
    parser.module()?;
    Ok(parser.code)
}

impl<'a> Parser<'a> {
    fn module(&mut self) -> Result<()> {
        let starts = self.outline()?;
        let mut declared = Vec::new();
        for pair in starts.windows(2) {
            self.tokens.at = pair[0];
            let first = self.tokens.bump();
            let value = match first.kind {
                Kind::Global => Some(self.global(first)?),
                Kind::Word if first.is("declare") || first.is("define") => Some(self.function_header()?),
                Kind::Node if first.text.parse::<u32>().is_err() => None,
                _ => continue,
            };
            declared.push((first, value, self.tokens.at, pair[1]));
        }
        for (first, value, at, end) in declared {
            self.tokens.at = at;
            match value {
                Some((Value::Global(id), _)) => self.initializer(id)?,
                Some((Value::Function(id), parameters)) if first.is("define") => {
                    self.code.functions[id as usize].body = Some(self.body(id, &parameters)?)
                }
                Some(_) => {}
                None => self.named_metadata(first)?,
            }
            if self.tokens.at != end {
                return Err(self.tokens.unexpected("a declaration"));
            }
        }
        Ok(())
    }

    /// Where each declaration starts, and then the end.
    fn outline(&mut self) -> Result<Vec<usize>> {
        let (mut starts, mut depth) = (Vec::new(), 0usize);
        for (at, pair) in self.tokens.all.windows(2).enumerate() {
            let (token, is_defined) = (pair[0], pair[1].is("="));
            let is_start = match token.kind {
                Kind::Local | Kind::Global | Kind::Node | Kind::Attributes => is_defined,
                _ => ["declare", "define", "attributes", "target"].iter().any(|word| token.is(word)),
            };
            if depth == 0 && is_start {
                starts.push(at);
                if is_defined && self.definitions.insert((token.kind as u8, token.text), at + 2).is_some() {
                    return Err(token.error(format_args!("'{}' is defined twice", token.text)));
                }
            }
            depth = (depth + usize::from(token.is("{"))).saturating_sub(token.is("}").into());
        }
        if starts.first() != Some(&0) {
            return Err(self.tokens.unexpected("a declaration"));
        }
        starts.push(self.tokens.all.len() - 1);
        Ok(starts)
    }

    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MOST_DEPTH {
            return Err(self
                .tokens
                .peek()
                .error(format_args!("this is part of itself, or over {MOST_DEPTH} levels deep")));
        }
        self.depth += 1;
        let read = read(self);
        self.depth -= 1;
        read
    }

    /// Reads the definition of a name, and comes back.
    pub fn at_definition<T>(&mut self, name: Token<'a>, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let at = self.definitions.get(&(name.kind as u8, name.text)).ok_or_else(|| undefined(name))?;
        let here = std::mem::replace(&mut self.tokens.at, *at);
        let read = self.nested(read)?;
        self.tokens.at = here;
        Ok(read)
    }

    /// Items with commas between them, and then `close`.
    pub fn list<T>(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.tokens.eat(close) {
            if !items.is_empty() && !self.tokens.eat(",") {
                return Err(self.tokens.unexpected(format_args!("',' or '{close}'")));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn skip_promises(&mut self) -> Result<()> {
        loop {
            self.tokens.eat_all(&PROMISES, "");
            if !self.tokens.eat("dereferenceable") {
                return Ok(());
            }
            self.parenthesised_number()?;
        }
    }

    pub fn parenthesised_number(&mut self) -> Result<u32> {
        self.tokens.expect("(")?;
        let number = self.tokens.number()?;
        self.tokens.expect(")").map(|()| number)
    }

    /// It follows from the type.
    pub fn skip_alignment(&mut self) -> Result<()> {
        if self.tokens.peek().is(",") && self.tokens.ahead(1).is("align") {
            self.tokens.at += 2;
            self.tokens.number::<u32>()?;
        }
        Ok(())
    }

    fn name(&mut self, name: Token<'a>, value: Value) -> Result<Value> {
        match self.globals.insert(name.text, value) {
            Some(_) => Err(name.error(format_args!("'{}' is defined twice", name.text))),
            None => Ok(value),
        }
    }

    /// Stops before any initializer.
    fn global(&mut self, name: Token<'a>) -> Result<(Value, Vec<Option<&'a str>>)> {
        self.tokens.expect("=")?;
        let linkage = self.tokens.choice(&LINKAGES).unwrap_or(Linkage::External);
        self.tokens.eat("unnamed_addr");
        let space = if self.tokens.eat("addrspace") { self.parenthesised_number()? } else { 0 };
        let constant = self.tokens.choice(&[("constant", true), ("global", false)]);
        let constant = constant.ok_or_else(|| self.tokens.unexpected("'global' or 'constant'"))?;
        let ty = self.ty()?;
        let pointer = self.pointer(ty, space)?;
        let global = self.code.add_global(Global { name: name.unescaped(), pointer, constant, linkage, initial: None });
        Ok((self.name(name, global)?, Vec::new()))
    }

    fn initializer(&mut self, id: u32) -> Result<()> {
        let (next, ty) = (self.tokens.peek(), self.code.inner(self.code.globals[id as usize].pointer));
        let is_declaration = self.tokens.ahead(1).is("=") || ["declare", "define", ","].iter().any(|it| next.is(it));
        if !is_declaration && next.kind != Kind::End {
            self.code.globals[id as usize].initial = Some(self.constant(ty)?);
        }
        self.skip_alignment()
    }

    /// Gives the names of the parameters too.
    fn function_header(&mut self) -> Result<(Value, Vec<Option<&'a str>>)> {
        let linkage = self.tokens.choice(&LINKAGES).unwrap_or(Linkage::External);
        self.skip_promises()?;
        let (result, name) = (self.ty()?, self.tokens.of_kind(Kind::Global, "a function's name")?);
        self.tokens.expect("(")?;
        let parameters = self.list(")", |it| {
            let ty = it.sized_type()?;
            it.skip_promises()?;
            Ok((ty, (it.tokens.peek().kind == Kind::Local).then(|| it.tokens.bump().text)))
        })?;
        let (types, names): (Vec<_>, Vec<_>) = parameters.into_iter().unzip();
        let id = self.code.add_function(name.unescaped(), result, &types, None);
        self.code.functions[id as usize].linkage = linkage;
        self.tokens.eat("unnamed_addr");
        if self.tokens.peek().kind == Kind::Attributes {
            let set = self.tokens.bump();
            self.at_definition(set, |it| it.attributes(id))?;
        }
        if self.tokens.eat("align") {
            self.tokens.number::<u32>()?;
        }
        Ok((self.name(name, Value::Function(id))?, names))
    }

    fn attributes(&mut self, id: u32) -> Result<()> {
        self.tokens.expect("{")?;
        let (function, mut words) = (&mut self.code.functions[id as usize], Vec::new());
        while !self.tokens.eat("}") {
            if self.tokens.peek().kind == Kind::End {
                return Err(self.tokens.unexpected("'}'"));
            }
            let key = self.tokens.bump().text;
            let value = if self.tokens.eat("=") { self.tokens.bump().text } else { "" };
            function.attributes.extend(MODES.into_iter().find(|&mode| mode == (key, value)));
            words.push(key);
        }
        function.access = ACCESSES.into_iter().find(|it| words.contains(&it.0)).map(|it| it.1);
        Ok(())
    }
}

pub fn undefined(name: Token) -> Box<base::Diagnostic> {
    name.error(format_args!("'{}' is not defined", name.text))
}
