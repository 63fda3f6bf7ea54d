//! C's preprocessor, from lexed files to one list of tokens.

mod condition;
mod directive;
mod expand;
mod include;

mod pragma;
mod print;
mod replay;

use std::sync::Arc;

use base::{Context, FileId, HashMap, List, Loc, Pool, Result, Source, Span, Symbol, bail, error, limits};

pub use self::include::Vocabulary;
pub use self::pragma::{WarningAction, WarningPragma};
pub use self::print::print_tokens;
use crate::{Lexed, Tok, Token, TokenFlags};

/// An `#include`, as a caller's handler is told of it.
pub struct Inclusion<'a> {
    pub spelling: &'a str,
    pub is_angled: bool,
    /// How many files are open.
    pub depth: usize,
}

/// Where included files come from.
pub trait Files {
    /// The file at a path, `None` if there is none, or the reason why it cannot be read.
    fn load(&mut self, path: &str) -> Result<Option<Arc<Lexed>>, String>;

    /// A path that takes the place of the search.
    fn locate(&mut self, _: Inclusion) -> Option<String> {
        None
    }

    /// Whether two paths that loaded equal texts name one file.
    fn is_same(&mut self, first: &str, second: &str) -> bool;

    /// For a path that names no file, one that does and differs only in letter case.
    fn in_other_case(&mut self, path: &str) -> Option<String>;
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PreprocessOptions {
    pub include_folders: Vec<String>,
    /// Expand the operands of `##` before pasting, as FXC does.
    pub legacy_pasting: bool,
    pub dialect: crate::Dialect,
    /// Leave `#pragma` lines in the output, for printing.
    pub keep_pragmas: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Macro {
    pub name: Symbol,
    /// The name in the `#define`.
    pub span: Span,
    /// The whole replacement text.
    pub body_span: Span,
    kind: MacroKind,
    body: List<Token>,
    /// The body has no parameter and no `##`, so it is used as it stands.
    plain: bool,
    expanding: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MacroKind {
    Object,
    /// The count includes the variadic parameter.
    Function {
        parameters: u32,
        variadic: bool,
    },
    Line,
    File,
    Counter,
    Pragma,
    HasInclude,
    HasFeature,
}

const BUILT_IN_MACROS: [(&str, MacroKind); 6] = [
    ("__LINE__", MacroKind::Line),
    ("__FILE__", MacroKind::File),
    ("__COUNTER__", MacroKind::Counter),
    ("_Pragma", MacroKind::Pragma),
    ("__has_include", MacroKind::HasInclude),
    ("__has_feature", MacroKind::HasFeature),
];

/// What one run leaves for the next.
pub struct Preprocessor {
    options: PreprocessOptions,
    /// For each symbol, one more than the index of its definition, or 0.
    defined: Vec<u32>,
    macros: Vec<Macro>,
    bodies: Pool<Token>,
    /// Every path tried, and the index in `files` of what was there.
    paths: HashMap<Arc<str>, Option<usize>>,
    files: Vec<include::KnownFile>,
    pub vocabulary: Vocabulary,
    /// Tokens handled so far.
    work: usize,
    counter: u32,
    packing: TokenFlags,
    saved_macros: Vec<(Symbol, u32)>,
    pub warning_pragmas: Vec<WarningPragma>,
    /// The text of inactive branches, but for those of headers that were replayed.
    pub skipped: Vec<Span>,
    /// Each `#include`'s file name, and the path that it led to.
    pub includes: Vec<(Span, Arc<str>)>,
}

impl Preprocessor {
    /// The vocabulary must have served no names but the context's.
    pub fn new(options: PreprocessOptions, vocabulary: Vocabulary, context: &mut Context) -> Self {
        let mut preprocessor = Self {
            options,
            defined: vec![0; context.names.len()],
            macros: Vec::with_capacity(64),
            bodies: Pool::default(),
            paths: HashMap::default(),
            vocabulary,
            work: 0,
            files: Vec::new(),
            counter: 0,
            packing: TokenFlags::empty(),
            saved_macros: Vec::new(),

            warning_pragmas: Vec::new(),
            skipped: Vec::new(),
            includes: Vec::new(),
        };
        for (name, kind) in BUILT_IN_MACROS {
            let (name, span) = (context.names.intern(name), Span::NONE);
            preprocessor.define(Macro {
                name,
                span,
                body_span: span,
                kind,
                body: List::EMPTY,
                plain: true,
                expanding: false,
            });
        }
        preprocessor
    }

    /// Preprocesses text that is in no file, such as the command line's definitions. The tokens end with [`Tok::End`].
    pub fn run_text(&mut self, name: &str, text: String, files: &mut dyn Files, context: &mut Context) -> Vec<Token> {
        let mut tokens = Vec::new();
        self.run(name, Arc::new(Lexed::new(Source::new(text))), &mut tokens, files, context);
        tokens
    }

    /// Adds to `tokens` what a file gives, and [`Tok::End`]. After a fatal error that is all that they hold.
    pub fn run(
        &mut self,
        name: &str,
        file: Arc<Lexed>,
        tokens: &mut Vec<Token>,
        files: &mut dyn Files,
        context: &mut Context,
    ) {
        tokens.pop_if(|token| token.kind == Tok::End);
        let mut run = Run {
            state: self,
            context,
            files,
            open: Vec::new(),
            conditionals: Vec::new(),
            pending: Vec::new(),
            output: std::mem::take(tokens),
            scratch: Vec::new(),
            depth: 0,

            in_condition: false,
            is_between_tokens: false,
            recordings: Vec::new(),
            events: Vec::new(),
        };
        let known = run.remember(name.into(), file);
        if let Err(fatal) = run.enter(known, name.into(), Span::NONE).and_then(|()| run.read_to_end()) {
            run.context.diagnostics.push(fatal);
            run.output = vec![Token::new(Tok::End, Loc::NONE)];
        }
        *tokens = run.output;
    }

    #[inline]
    fn index_of(&self, name: Symbol) -> Option<usize> {
        (*self.defined.get(name.0 as usize)? as usize).checked_sub(1)
    }

    /// The macro's current definition.
    pub fn definition(&self, name: Symbol) -> Option<&Macro> {
        self.index_of(name).map(|index| &self.macros[index])
    }

    /// Every definition met, in order.
    pub fn definitions(&self) -> &[Macro] {
        &self.macros
    }

    fn define(&mut self, definition: Macro) {
        self.macros.push(definition);
        self.set_definition(definition.name, self.macros.len() as u32);
    }

    fn set_definition(&mut self, name: Symbol, number: u32) {
        if self.defined.len() <= name.0 as usize {
            self.defined.resize(name.0 as usize + 1, 0);
        }
        self.defined[name.0 as usize] = number;
    }
}

/// A file being read.
struct OpenFile {
    /// Its index among the known files.
    known: usize,
    id: FileId,
    start: Loc,
    lexed: Arc<Lexed>,
    symbols: Arc<[Symbol]>,
    next: usize,

    /// How many conditionals were open before it.
    outer_conditionals: usize,
}

impl OpenFile {
    /// A token of the file, with the compile's symbols and locations.
    #[inline]
    fn adopt(&self, token: Token) -> Token {
        Token { symbol: self.symbols[token.symbol.0 as usize], loc: self.start.plus(token.loc.0), ..token }
    }

    fn peek(&self) -> Token {
        self.adopt(self.lexed.tokens[self.next])
    }
}

struct Conditional {
    span: Span,
    /// The index of the token that opened it.
    opened_at: usize,
    taken: bool,
    has_else: bool,
    branches: u32,
}

struct Run<'a> {
    state: &'a mut Preprocessor,
    context: &'a mut Context,
    files: &'a mut dyn Files,
    open: Vec<OpenFile>,
    conditionals: Vec<Conditional>,
    /// Tokens to read before the file's, the next one last.
    pending: Vec<Token>,
    output: Vec<Token>,
    /// Spare lists, so that expanding a macro rarely allocates.
    scratch: Vec<Vec<Token>>,
    depth: u32,

    in_condition: bool,
    /// Whether a directive stands outside every macro's call, so that a header's tokens go straight to the output.
    is_between_tokens: bool,
    recordings: Vec<replay::Recording>,
    events: Vec<replay::Event>,
}

impl Run<'_> {
    fn read_to_end(&mut self) -> Result<()> {
        loop {
            if self.pending.is_empty() {
                self.copy_plain_tokens();
                let token = self.file().peek();
                if token.kind == Tok::Directive {
                    self.file().next += 1;
                    self.is_between_tokens = true;
                    self.directive(token)?;
                    self.is_between_tokens = false;
                    continue;
                }
            }
            let mut token = self.next_expanded()?;
            match token.kind {
                Tok::End if self.open.len() > 1 => {
                    self.leave();
                    self.finish_recording();
                }
                Tok::End => {
                    self.leave();
                    self.output.push(token);
                    return Ok(());
                }
                _ => {
                    token.flags |= self.state.packing;
                    self.output.push(token);
                }
            }
        }
    }

    /// The common case: tokens with no directive among them, and no macro but those that need no second look.
    fn copy_plain_tokens(&mut self) {
        let (Some(file), state) = (self.open.last_mut(), &mut *self.state) else { return };
        let (symbols, start, packing) = (&*file.symbols, file.start, state.packing);
        let adopt = |it: &Token| Token {
            symbol: symbols[it.symbol.0 as usize],
            loc: start.plus(it.loc.0),
            flags: it.flags | packing,
            ..*it
        };
        loop {
            let (rest, defined) = (&file.lexed.tokens[file.next..], &*state.defined);
            let is_macro = |symbol: Symbol| defined.get(symbol.0 as usize).is_some_and(|&number| number != 0);
            let len = rest
                .iter()
                .position(|it| it.kind >= Tok::Directive || is_macro(symbols[it.symbol.0 as usize]))
                .unwrap_or(0);
            self.output.extend(rest[..len].iter().map(adopt));
            file.next += len;
            let name = adopt(&rest[len]);
            let Some(definition @ Macro { kind: MacroKind::Object, plain: true, .. }) = state.definition(name.symbol)
            else {
                return;
            };
            let body = &state.bodies[definition.body];
            if body.is_empty() || body.iter().any(|it| is_macro(it.symbol)) || state.work + body.len() >= limits::TOKENS
            {
                return;
            }
            let Some(first) = self.context.sources.add_expansion(name.symbol, definition.body_span, name.span()) else {
                return;
            };
            let (shift, at) = (first.0.wrapping_sub(definition.body_span.start.0), self.output.len());
            self.output.extend(body.iter().map(|&it| Token {
                loc: it.loc.plus(shift),
                flags: it.flags | packing | TokenFlags::EXPANDED,
                ..it
            }));
            if let Some(head) = self.output.get_mut(at) {
                head.space_like(name);
            }
            (state.work, file.next) = (state.work + body.len() + 1, file.next + 1);
        }
    }

    fn file(&mut self) -> &mut OpenFile {
        self.open.last_mut().expect("a file is open until its end is read")
    }

    /// The next token before expansion. The end of a file is returned until the file is left.
    fn next_raw(&mut self) -> Result<Token> {
        loop {
            match self.pending.pop() {
                Some(token) if token.kind == Tok::EndOfMacro => self.end_macro(token),
                Some(token) => return Ok(Token { flags: token.flags | TokenFlags::EXPANDED, ..token }),
                None => {
                    let file = self.file();
                    let token = file.peek();
                    file.next += usize::from(token.kind != Tok::End);
                    if token.kind != Tok::Directive {
                        return Ok(token);
                    }
                    self.directive(token)?;
                }
            }
        }
    }

    fn end_macro(&mut self, marker: Token) {
        self.state.macros[marker.symbol.0 as usize].expanding = false;
    }

    /// Counts tokens against the limit, which ends runaway macros and includes.
    fn spend(&mut self, tokens: usize, span: Span) -> Result<()> {
        self.state.work += tokens + 1;
        if self.state.work > limits::TOKENS {
            bail!(Limit, span, "the source expands to more than {} tokens", limits::TOKENS);
        }
        Ok(())
    }

    fn leave(&mut self) {
        let Some(file) = self.open.pop() else { return };

        for conditional in self.conditionals.drain(file.outer_conditionals..) {
            self.context.diagnostics.push(error!(Directive, conditional.span, "unterminated conditional directive"));
        }
    }

    fn text(&self, token: Token) -> &str {
        token.text(&self.context.names)
    }
}
