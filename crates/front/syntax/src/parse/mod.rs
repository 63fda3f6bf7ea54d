//! Tokens to syntax tree. The parser reports what it cannot read, skips it, and always gives a tree.

mod attribute;
mod decl;
mod effect;
mod expr;
mod names;
mod stmt;
mod types;

use std::ops::Range;

use base::{Context, Diagnostic, HashMap, List, Result, Span, Symbol, bail, error, limits};

pub use self::names::NameKind;
use self::names::Names;
use crate::Leniency;
use crate::ast::{Ast, DeclId, Name, TemplateArg};
use crate::{Dialect, Tok, Token, Version};

/// What one parse leaves for the next.
pub struct Parser {
    pub dialect: Dialect,
    names: Names,
}

base::rewind_fields!(Parser: names; except dialect);

impl Parser {
    /// How many tokens past its end may decide how a declaration is read.
    pub const LOOKAHEAD: usize = 4;

    /// `built_in` says which undeclared names are types or templates.
    pub fn new(dialect: Dialect, built_in: fn(&str) -> NameKind) -> Self {
        Self { dialect, names: Names::new(built_in) }
    }

    /// Adds the declarations in `tokens`, which end with [`Tok::End`], to the tree, and lists the top-level ones.
    pub fn parse(&mut self, tokens: &[Token], ast: &mut Ast, context: &mut Context) -> Vec<DeclId> {
        ast.exprs.reserve(tokens.len() / 2);
        ast.stmts.reserve(tokens.len() / 10);
        ast.types.reserve(tokens.len() / 10);
        let mut decls = Vec::new();
        self.parse_part(tokens, 0..tokens.len(), &mut decls, ast, context);
        decls
    }

    /// Like `parse`, for the declarations that start within a range. Returns where the last one ends.
    pub fn parse_part(
        &mut self,
        tokens: &[Token],
        part: Range<usize>,
        decls: &mut Vec<DeclId>,
        ast: &mut Ast,
        context: &mut Context,
    ) -> usize {
        let mut parse = Parse {
            tokens,
            at: Cursor::new(tokens, part.start),
            empty: context.names.intern(""),
            ast,
            context,
            dialect: self.dialect,
            names: &mut self.names,
            depth: 0,
            chain: 0,
            in_template_args: false,
            under_template: false,
            in_record: false,
            template_params: Vec::new(),
            owners: Vec::new(),
            free_names: Vec::new(),
            may_inherit: false,
            known_args: HashMap::default(),
        };
        while parse.at.index < part.end && parse.kind() != Tok::End {
            if parse.kind() == Tok::RBrace {
                parse.report(error!(Syntax, parse.span(), "this '}}' closes nothing"));
                parse.bump();
            } else {
                decls.extend(parse.next_declaration());
            }
        }
        parse.at.index
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Cursor {
    index: usize,
    /// That of the token, or `>` once the first half of a `>>` has been taken.
    kind: Tok,
}

impl Cursor {
    #[inline]
    fn new(tokens: &[Token], index: usize) -> Cursor {
        Cursor { index, kind: tokens[index].kind }
    }
}

struct Parse<'a> {
    tokens: &'a [Token],
    at: Cursor,
    ast: &'a mut Ast,
    context: &'a mut Context,
    dialect: Dialect,
    names: &'a mut Names,
    empty: Symbol,
    depth: u32,
    /// Open links of `else if`, `a = b = c` and `a ? b : c ? d : e`.
    chain: u32,
    /// A `>` closes the list instead of comparing.
    in_template_args: bool,
    /// Whether the function about to be declared is a template, and so may call its own instances.
    under_template: bool,
    in_record: bool,
    /// The parameters of the open templates, and the structs whose members are being defined.
    template_params: Vec<Symbol>,
    owners: Vec<Symbol>,
    /// Of the open templates, and whether a base or `using` may declare them out of the parser's sight.
    free_names: Vec<crate::ast::FreeName>,
    may_inherit: bool,
    /// What was found at each `<` tried as template arguments, so that backtracking stays linear.
    known_args: HashMap<usize, Result<(List<TemplateArg>, Cursor)>>,
}

impl Parse<'_> {
    #[inline]
    fn token(&self) -> Token {
        self.tokens[self.at.index]
    }

    #[inline]
    fn kind(&self) -> Tok {
        self.at.kind
    }

    /// The tokens must be known to be there.
    fn skip(&mut self, count: usize) {
        self.at = Cursor::new(self.tokens, self.at.index + count);
    }

    #[inline]
    fn ahead(&self, count: usize) -> Tok {
        self.tokens.get(self.at.index + count).map_or(Tok::End, |token| token.kind)
    }

    #[inline]
    fn span(&self) -> Span {
        self.token().span()
    }

    /// From `start` to the last token taken.
    #[inline]
    fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.at.index.saturating_sub(1)].span())
    }

    #[inline]
    fn bump(&mut self) -> Token {
        let token = self.token();
        self.at = Cursor::new(self.tokens, self.at.index + usize::from(token.kind != Tok::End));
        token
    }

    #[inline]
    fn eat(&mut self, kind: Tok) -> bool {
        self.kind() == kind && self.bump().kind != Tok::End
    }

    #[inline]
    fn expect(&mut self, kind: Tok) -> Result<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.expected(&format!("'{}'", kind.text()))) }
    }

    /// A `;` left off the end of a line is reported, and parsing goes on as if it were there.
    fn semicolon(&mut self) -> Result<()> {
        if self.eat(Tok::Semi) {
            return Ok(());
        }
        if matches!(self.kind(), Tok::Unknown | Tok::Reserved) {
            return Err(self.expected("';'"));
        }
        let end = self.since(Span::NONE).end;
        let mut problem = error!(Syntax, Span { start: end, end }, "expected ';'");
        problem.fix = Some(";".into());
        if !self.token().starts_line() && self.kind() != Tok::RBrace {
            return Err(problem);
        }
        self.report(problem);
        Ok(())
    }

    #[cold]
    fn expected(&self, what: &str) -> Box<Diagnostic> {
        let (span, text) = (self.span(), self.token().text(&self.context.names));
        match (self.kind(), text.chars().next()) {
            (Tok::Reserved, _) => error!(NotHlsl, span, "'{text}' is a reserved keyword in HLSL"),
            (Tok::Unknown, Some('/')) => error!(BadToken, span, "this comment is never closed"),
            (Tok::Unknown, Some(quote @ ('"' | '\''))) => {
                error!(BadToken, span, "missing terminating {quote} character")
            }
            (Tok::Unknown, Some('\u{fffd}')) => {
                error!(BadToken, span, "a byte that is not UTF-8 is outside a comment; save the file as UTF-8")
            }
            (Tok::Unknown, _) => error!(BadToken, span, "stray '{}' in the program", text.escape_debug()),
            (Tok::End, _) => error!(Syntax, span, "expected {what}, but the file ends"),
            _ => error!(Syntax, span, "expected {what}, found '{text}'"),
        }
    }

    fn report(&mut self, diagnostic: Box<Diagnostic>) {
        let is_final = diagnostic.code == base::Code::Limit;
        self.context.diagnostics.push(diagnostic);
        if is_final || self.context.diagnostics.is_full() {
            self.abandon(self.at.index, self.tokens.len() - 1);
        }
    }

    fn require(&mut self, version: Version, span: Span, feature: &str) {
        if self.dialect.version < version {
            let year = if version == Version::V202x { "202x".into() } else { (version as u32).to_string() };
            self.report(error!(LanguageVersion, span, "{feature} needs HLSL {year}; use -HV {year}"));
        }
    }

    #[inline]
    fn is_name(&self, kind: Tok) -> bool {
        kind <= Tok::Payload
            || self.dialect.allows(Leniency::KeywordsAsNames)
                && (kind <= Tok::Linear || matches!(kind, Tok::Export | Tok::Technique))
    }

    fn is_word(&self, word: &str) -> bool {
        self.kind() == Tok::Ident && self.context.names[self.token().symbol] == *word
    }

    #[inline]
    fn take_name(&mut self) -> Name {
        let token = self.bump();
        Name { symbol: token.symbol, span: token.span() }
    }

    #[inline]
    fn name(&mut self) -> Result<Name> {
        if self.is_name(self.kind()) { Ok(self.take_name()) } else { Err(self.expected("a name")) }
    }

    #[inline]
    fn note_use(&mut self, name: Name, is_type: bool) {
        if !self.template_params.is_empty() && self.names.is_unknown(name.symbol) {
            self.free_names.push(crate::ast::FreeName { name, is_type });
        }
    }

    fn optional_name(&mut self) -> Name {
        if self.is_name(self.kind()) { self.take_name() } else { Name { symbol: self.empty, span: self.span() } }
    }

    #[inline]
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= limits::NESTING {
            bail!(Limit, self.span(), "the code is nested more than {} deep", limits::NESTING);
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    #[inline]
    fn chained<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.chain >= limits::TREE_DEPTH {
            bail!(Limit, self.span(), "the chain has more than {} links", limits::TREE_DEPTH);
        }
        self.chain += 1;
        let result = parse(self);
        self.chain -= 1;
        result
    }

    /// Parses inside brackets, where `>` is an operator again.
    #[inline]
    fn bracketed<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.in_template_args, false);
        let result = self.nested(parse);
        self.in_template_args = outer;
        result
    }

    /// Tries a parse, and goes back if it fails or gives `None`.
    fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<Option<T>>) -> Result<Option<T>> {
        let start = self.at;
        match parse(self) {
            Err(problem) if problem.code == base::Code::Limit => Err(problem),
            Ok(Some(parsed)) => Ok(Some(parsed)),
            _ => {
                self.at = start;
                Ok(None)
            }
        }
    }

    /// After an error in what began at token `start`, moves past its `;` or its block.
    fn recover(&mut self, start: usize, problem: Box<Diagnostic>) {
        let (failed_at, mut end, mut braces, mut brackets) = (self.at.index, start, 0, 0);
        let is_for = self.tokens[start].kind == Tok::For;
        loop {
            let kind = self.tokens[end].kind;
            match kind {
                Tok::End => break,
                Tok::RBrace if braces == 0 => break,
                Tok::LBrace => braces += 1,
                Tok::RBrace => braces -= 1,
                Tok::LParen => brackets += 1,
                Tok::RParen => brackets -= 1,
                _ => {}
            }
            end += 1;
            let closes = kind == Tok::RBrace || kind == Tok::Semi && !(is_for && brackets > 0);
            if closes && braces == 0 && end > failed_at && self.tokens[end].kind != Tok::Else {
                break;
            }
        }
        self.abandon(start, end.max(failed_at));
        self.report(problem);
    }

    fn abandon(&mut self, start: usize, end: usize) {
        let words = self.tokens[start..end].iter().filter(|token| token.kind <= Tok::Payload);
        self.ast.unparsed_words.extend(words.map(|token| token.symbol));
        self.at = Cursor::new(self.tokens, end);
    }

    /// Takes a `}`. If the file ends first, what was read so far still counts.
    fn close_brace(&mut self, open: Span) {
        if !self.eat(Tok::RBrace) && !self.context.diagnostics.has_errors() {
            self.report(self.expected("'}'").label(open, "to match this '{'"));
        }
    }
}
