//! Statements.

use base::{Result, Span, bail, warning};
use smallvec::SmallVec;

use super::Parse;
use crate::Leniency;
use crate::Tok;
use crate::ast::{Condition, DeclKind, Expr, ExprKind, Modifiers, Stmt, StmtId, StmtKind};

impl Parse<'_> {
    fn add_stmt(&mut self, kind: StmtKind, start: Span) -> StmtId {
        let span = self.since(start);
        self.ast.stmts.push(Stmt { kind, span })
    }

    pub(super) fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mark = self.names.open_scope();
        let result = parse(self);
        self.names.close_scope(mark);
        result
    }

    pub(super) fn block(&mut self) -> Result<StmtId> {
        let open = self.span();
        self.expect(Tok::LBrace)?;
        let mark = self.names.open_scope();
        let mut statements = SmallVec::<[_; 32]>::new();
        while !matches!(self.kind(), Tok::RBrace | Tok::End) {
            let (first, start) = (self.at.index, self.span());
            statements.push(self.statement().unwrap_or_else(|problem| {
                self.recover(first, problem);
                self.add_stmt(StmtKind::Error, start)
            }));
        }
        self.names.close_scope(mark);
        self.close_brace(open);
        let statements = self.ast.stmt_lists.add(&statements);
        Ok(self.add_stmt(StmtKind::Block(statements), open))
    }

    /// The body of an `if`, loop or `switch`. Labels before it join it in a block.
    fn body(&mut self) -> Result<StmtId> {
        let start = self.span();
        let mut statements = SmallVec::<[_; 2]>::new();
        while statements.last().is_none_or(|&last| matches!(self.ast.stmts[last], Stmt { kind: StmtKind::Case(_), .. }))
        {
            statements.push(self.nested(|p| if p.kind() == Tok::LBrace { p.block() } else { p.statement() })?);
        }
        if let [only] = statements[..] {
            return Ok(only);
        }
        let statements = self.ast.stmt_lists.add(&statements);
        Ok(self.add_stmt(StmtKind::Block(statements), start))
    }

    fn statement(&mut self) -> Result<StmtId> {
        let start = self.span();
        let kind = match self.kind() {
            Tok::LBrace => return self.nested(Self::block),
            Tok::LBracket => self.attributed()?,
            Tok::If => self.scoped(Self::if_statement)?,
            Tok::For => self.for_statement()?,
            Tok::While => {
                self.scoped(|p| Ok(StmtKind::While { condition: p.head()?, body: p.body_of(Tok::While)? }))?
            }
            Tok::Switch => {
                self.scoped(|p| Ok(StmtKind::Switch { selector: p.head()?, body: p.body_of(Tok::Switch)? }))?
            }
            Tok::Do => self.do_statement()?,
            Tok::Case | Tok::Default => {
                let value = (self.bump().kind == Tok::Case).then(|| self.conditional()).transpose()?;
                self.expect(Tok::Colon)?;
                if self.kind() == Tok::RBrace && !self.dialect.allows(Leniency::LooseSyntax) {
                    self.report(base::error!(NotHlsl, start, "a label needs a statement after it; add 'break;'"));
                }
                StmtKind::Case(value)
            }
            Tok::Break | Tok::Continue | Tok::Discard | Tok::Return => {
                let kind = match self.bump().kind {
                    Tok::Break => StmtKind::Break,
                    Tok::Continue => StmtKind::Continue,
                    Tok::Discard => StmtKind::Discard,
                    _ if self.kind() == Tok::LBrace => StmtKind::Return(Some(self.initializer()?)),
                    _ => StmtKind::Return((self.kind() != Tok::Semi).then(|| self.expression()).transpose()?),
                };
                self.semicolon().map(|()| kind)?
            }
            Tok::Ident if self.ahead(1) == Tok::Colon => bail!(NotHlsl, start, "HLSL has no labels"),
            _ => self.simple_statement()?,
        };
        Ok(self.add_stmt(kind, start))
    }

    /// A declaration, an expression or nothing, with its `;`.
    fn simple_statement(&mut self) -> Result<StmtKind> {
        if self.eat(Tok::Semi) {
            return Ok(StmtKind::Empty);
        }
        if self.at_declaration()? {
            return self.declaration().map(StmtKind::Decl);
        }
        let value = self.expression()?;
        self.semicolon().map(|()| StmtKind::Expr(value))
    }

    fn attributed(&mut self) -> Result<StmtKind> {
        let start = self.at;
        let attributes = self.attributes()?;
        if self.at_declaration()? {
            self.at = start;
            return self.declaration().map(StmtKind::Decl);
        }
        Ok(StmtKind::Attributed(attributes, self.statement()?))
    }

    fn at_declaration(&mut self) -> Result<bool> {
        let (kind, next) = (self.kind(), self.ahead(1));
        if self.at_type_keyword() {
            return Ok(true);
        }
        if !self.is_name(kind) && kind != Tok::ColonColon {
            return Ok(matches!(
                kind,
                Tok::Using | Tok::StaticAssert | Tok::Template | Tok::Namespace | Tok::CBuffer | Tok::TBuffer
            ));
        }
        match next {
            _ if kind == Tok::ColonColon => {}
            Tok::ColonColon => {}
            Tok::Less if self.kind_of_name().is_type() => {}
            Tok::LParen => return Ok(self.is_word("static_assert")),
            Tok::Semi => return Ok(self.kind_of_name().is_type()),
            Tok::LBracket => return Ok(self.ahead(2) == Tok::LBracket),
            Tok::Star | Tok::Amp => return Ok(self.kind_of_name().is_type()),
            _ => return Ok(next <= Tok::Typedef),
        }
        let start = self.at;
        let found = self.attempt(|p| p.specifier(Modifiers::empty()).map(|_| p.is_name(p.kind()).then_some(())))?;
        self.at = start;
        Ok(found.is_some())
    }

    /// A keyword and its condition in parentheses.
    fn head(&mut self) -> Result<Condition> {
        self.bump();
        self.expect(Tok::LParen)?;
        let condition = self.condition()?;
        self.expect(Tok::RParen).map(|()| condition)
    }

    fn condition(&mut self) -> Result<Condition> {
        if !self.at_declaration()? {
            return self.plain_condition();
        }
        let start = self.span();
        let ty = self.specifier(Modifiers::empty())?;
        let declarator = self.named_declarator(ty)?;
        if declarator.init.is_none() {
            return Err(self.expected("'='"));
        }
        let declarators = self.ast.declarators.add(&[declarator]);
        let declaration = self.add_decl(DeclKind::Variables { attributes: base::List::EMPTY, ty, declarators }, start);
        let value =
            self.ast.exprs.push(Expr { kind: ExprKind::Name(declarator.name.symbol), span: declarator.name.span });
        Ok(Condition { declaration: Some(declaration), value, parenthesis: None })
    }

    fn plain_condition(&mut self) -> Result<Condition> {
        let (first, value) = (self.token(), self.expression()?);
        let parenthesis = Some(first).filter(|it| it.loc != self.ast.exprs[value].span.start);
        Ok(Condition { declaration: None, value, parenthesis })
    }

    /// Warns of a `;` that ends a statement where its body seems to start.
    fn body_of(&mut self, keyword: Tok) -> Result<StmtId> {
        let token = self.token();
        if token.kind == Tok::Semi && !token.starts_line() && !token.is_expanded() {
            let next = self.tokens[self.at.index + 1];
            let is_suspect = match keyword {
                Tok::For | Tok::While => {
                    next.kind == Tok::LBrace || !next.starts_line() && next.kind != Tok::RBrace && !next.is_expanded()
                }
                _ => next.kind != Tok::Else,
            };
            if is_suspect {
                self.report(warning!(
                    EmptyBody,
                    token.span(),
                    "this ';' is the whole body of the '{}'",
                    keyword.text()
                ));
            }
        }
        self.body()
    }

    /// The last branch of an `if` with an `else` that a statement ends in.
    fn trailing_else(&self, mut stmt: StmtId) -> Option<Span> {
        loop {
            stmt = match self.ast.stmts[stmt].kind {
                StmtKind::If { otherwise, .. } => return Some(self.ast.stmts[otherwise?].span),
                StmtKind::For { body, .. } | StmtKind::While { body, .. } | StmtKind::Attributed(_, body) => body,
                _ => return None,
            };
        }
    }

    fn if_statement(&mut self) -> Result<StmtKind> {
        let (condition, then) = (self.head()?, self.body_of(Tok::If)?);
        let otherwise = match self.eat(Tok::Else) {
            true if matches!(self.kind(), Tok::If | Tok::LBracket) => Some(self.chained(Self::statement)?),
            true => Some(self.body()?),
            false => None,
        };
        if otherwise.is_none()
            && let Some(span) = self.trailing_else(then)
        {
            self.report(warning!(DanglingElse, span, "this 'else' belongs to the nearest 'if'; add braces"));
        }
        Ok(StmtKind::If { condition, then, otherwise })
    }

    fn for_statement(&mut self) -> Result<StmtKind> {
        self.bump();
        self.expect(Tok::LParen)?;
        let start = self.span();
        let init = self.simple_statement().map(|kind| self.add_stmt(kind, start))?;
        let condition = (self.kind() != Tok::Semi).then(|| self.condition()).transpose()?;
        self.expect(Tok::Semi)?;
        let step = (self.kind() != Tok::RParen).then(|| self.expression()).transpose()?;
        self.expect(Tok::RParen)?;
        Ok(StmtKind::For { init, condition, step, body: self.body_of(Tok::For)? })
    }

    fn do_statement(&mut self) -> Result<StmtKind> {
        self.bump();
        let body = self.body()?;
        self.expect(Tok::While)?;
        self.expect(Tok::LParen)?;
        let condition = self.plain_condition()?;
        self.expect(Tok::RParen)?;
        self.semicolon().map(|()| StmtKind::Do { body, condition })
    }
}
