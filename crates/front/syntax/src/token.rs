//! Tokens, and the tables of keywords and punctuation.

use base::{Interner, Loc, Span, Symbol};

macro_rules! tokens {
    (keywords { $($keyword:ident $spelling:literal $(| $other:literal)*,)* } marks { $($mark:ident $text:literal,)* }) => {
        /// The kinds up to `Char` have their spelling interned, and those before `Number` are words.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Tok {
            Ident,
            $($keyword,)*
            Number,
            String,
            /// A stray character, or the start of a literal or comment that never ends.
            Unknown,
            /// A `#pragma` line, kept only for `-P`.
            Pragma,
            Char,
            $($mark,)*
            /// A `#` that begins a line.
            Directive,
            /// In a macro's body: a parameter, by its index.
            Parameter,
            /// Among pending tokens: the end of the named macro's expansion.
            EndOfMacro,
            /// An empty argument beside `##`.
            Placeholder,
            End,
        }

        impl Tok {
            pub const KEYWORDS: &[&str] = &[$($spelling,)*];

            pub(crate) fn of_word(word: &str) -> Tok {
                match word {
                    $($spelling $(| $other)* => Tok::$keyword,)*
                    _ => Tok::Ident,
                }
            }

            pub fn text(self) -> &'static str {
                match self {
                    $(Tok::$keyword => $spelling,)*
                    $(Tok::$mark => $text,)*
                    Tok::Directive => "#",
                    _ => "",
                }
            }
        }
    };
}

tokens! {
    keywords {
        // Modifiers that may also be names.
        Center "center", GloballyCoherent "globallycoherent", ReorderCoherent "reordercoherent", Precise "precise",
        Sample "sample", Indices "indices", Vertices "vertices", Primitives "primitives", Payload "payload",
        // Modifiers that only glslang takes as names.
        Point "point", Line "line", LineAdj "lineadj", Triangle "triangle", TriangleAdj "triangleadj", Linear "linear",
        // The other modifiers.
        Centroid "centroid", NoInterpolation "nointerpolation", NoPerspective "noperspective",
        ColumnMajor "column_major", RowMajor "row_major", In "in", Out "out", InOut "inout", Uniform "uniform",
        Shared "shared", GroupShared "groupshared", SNorm "snorm", UNorm "unorm", Const "const", Static "static",
        Extern "extern", Inline "inline", Volatile "volatile", Export "export", Typedef "typedef",
        // What else can begin a type.
        Struct "struct", Class "class", Interface "interface", Enum "enum", Unsigned "unsigned", Typename "typename",
        Decltype "decltype" | "__decltype", Auto "auto",

        Break "break", Case "case", CBuffer "cbuffer", Continue "continue", Default "default", Discard "discard",
        Do "do", Else "else", False "false", For "for", If "if", Namespace "namespace", Operator "operator",
        PackOffset "packoffset", Register "register", Return "return", SamplerState "sampler_state", Sizeof "sizeof",
        StaticAssert "_Static_assert", Switch "switch", TBuffer "tbuffer",
        Technique "technique" | "Technique" | "technique10" | "technique11",
        Template "template", This "this", True "true", Using "using", While "while",
        Reserved "goto" | "asm" | "catch" | "char" | "const_cast" | "delete" | "dynamic_cast" | "explicit" | "friend"
            | "long" | "mutable" | "new" | "private" | "protected" | "public" | "reinterpret_cast" | "short" | "signed"
            | "static_cast" | "throw" | "try" | "typeid" | "union" | "virtual",
    }
    marks {
        LParen "(", RParen ")", LBracket "[", RBracket "]", LBrace "{", RBrace "}", Comma ",", Semi ";", Colon ":",
        ColonColon "::", Dot ".", Ellipsis "...", Question "?", Arrow "->", Hash "#", HashHash "##",
        Plus "+", Minus "-", Star "*", Slash "/", Percent "%", Amp "&", Pipe "|", Caret "^", Tilde "~", Bang "!",
        Shl "<<", Shr ">>", AmpAmp "&&", PipePipe "||", PlusPlus "++", MinusMinus "--",
        Less "<", Greater ">", LessEq "<=", GreaterEq ">=", EqEq "==", BangEq "!=",
        Eq "=", PlusEq "+=", MinusEq "-=", StarEq "*=", SlashEq "/=", PercentEq "%=", AmpEq "&=", PipeEq "|=",
        CaretEq "^=", ShlEq "<<=", ShrEq ">>=",
    }
}

impl Tok {
    /// An identifier or a keyword, which are the same to the preprocessor.
    #[inline]
    pub fn is_word(self) -> bool {
        self < Tok::Number
    }

    #[inline]
    pub fn has_symbol(self) -> bool {
        self <= Tok::Char
    }

    #[inline]
    pub(crate) fn is_modifier(self) -> bool {
        (Tok::Center..=Tok::Typedef).contains(&self)
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct TokenFlags: u8 {
        const LINE_START = 1;
        const SPACE_BEFORE = 2;
        /// Met inside its own macro, so never expanded.
        const PAINTED = 4;
        /// The `#pragma pack_matrix` in force.
        const ROW_MAJOR = 8;
        const COLUMN_MAJOR = 16;
        /// From a macro or its arguments, or just after one that is empty.
        const EXPANDED = 32;
        const SPACING = Self::LINE_START.bits() | Self::SPACE_BEFORE.bits();
    }
}

/// In this order, all but the place can be compared as one word.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Token {
    pub kind: Tok,
    pub flags: TokenFlags,
    /// Bytes in the source, capped: only carets depend on it.
    pub len: u16,
    pub symbol: Symbol,
    pub loc: Loc,
}

const _: () = assert!(size_of::<Token>() == 12);

impl Token {
    #[inline]
    pub fn is_expanded(self) -> bool {
        self.flags.contains(TokenFlags::EXPANDED)
    }

    pub(crate) fn new(kind: Tok, loc: Loc) -> Token {
        Token { kind, flags: TokenFlags::empty(), len: 0, symbol: Symbol(0), loc }
    }

    #[inline]
    pub fn span(self) -> Span {
        Span::new(self.loc, self.len.into())
    }

    #[inline]
    pub fn text(self, names: &Interner) -> &str {
        if self.kind.has_symbol() { &names[self.symbol] } else { self.kind.text() }
    }

    #[inline]
    pub(crate) fn starts_line(self) -> bool {
        self.flags.contains(TokenFlags::LINE_START)
    }

    pub(crate) fn is_spaced(self) -> bool {
        self.flags.intersects(TokenFlags::SPACING)
    }

    #[inline]
    pub(crate) fn space_like(&mut self, model: Token) {
        self.flags = (self.flags - TokenFlags::SPACING) | (model.flags & TokenFlags::SPACING);
    }
}

/// The tokens as text, with one space wherever the source had any.
pub(crate) fn spell(tokens: &[Token], names: &Interner) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.is_spaced() && !text.is_empty() {
            text.push(' ');
        }
        text += token.text(names);
    }
    text
}
