//! Names for what a compile will give: one once it is preprocessed, and one for its code once it is lowered.

use base::Interner;
use syntax::Token;

use crate::IsKnown;
use crate::Job;
use crate::files::Loader;

pub type Digest = [u8; 32];
/// A cryptographic hash, which the caller brings.
pub type Hash = fn(&[u8]) -> Digest;

/// What a compile asks of a caller that keeps outputs, in this order.
pub enum Query<'a> {
    /// With the text of the files, the fingerprint decides the whole output. Unless the code `records_files`, it does
    /// so by itself, but for the places that diagnostics name.
    Tokens { files: &'a [String], records_files: bool },
    /// The fingerprint decides all but the diagnostics so far, which the compile gives whatever the answer.
    Code,
    /// No question: nothing was diagnosed after `Code`, so the output may be kept under that fingerprint.
    IsSilent,
}

/// Tokens from one kept digest to the next.
const BLOCK: usize = 2048;

/// The digests of a stream's first blocks, each with those before it.
#[derive(Default)]
pub(crate) struct Digests(Vec<Digest>);

impl Digests {
    /// Drops those that depend on more than the first tokens.
    pub fn keep_for(&mut self, tokens: usize) {
        self.0.truncate(tokens / BLOCK);
    }

    fn of(&mut self, tokens: &[Token], names: &Interner, hash: Hash) -> Digest {
        let (blocks, rest) = tokens.as_chunks::<BLOCK>();
        let mut digest = self.0.last().copied().unwrap_or_default();
        for block in &blocks[self.0.len()..] {
            digest = extend(digest, block, names, hash);
            self.0.push(digest);
        }
        extend(digest, rest, names, hash)
    }
}

fn extend(before: Digest, tokens: &[Token], names: &Interner, hash: Hash) -> Digest {
    let mut bytes = Vec::with_capacity(32 + tokens.len() * 8);
    bytes.extend(before);
    for token in tokens {
        // Some warnings are not given inside a macro.
        bytes.extend([token.kind as u8, token.flags.bits() << 1 | u8::from(token.loc.in_macro())]);
        if token.kind.has_symbol() {
            bytes.extend_from_slice(names[token.symbol].as_bytes());
            // No text holds this byte.
            bytes.push(0xff);
        }
    }
    hash(&bytes)
}

impl Job<'_> {
    /// Asks the caller whether it has this compile's output.
    pub(crate) fn is_known(&self, digests: &mut Digests, loader: &Loader, ask: IsKnown) -> bool {
        let digest = loader.compiler.hash.map(|hash| digests.of(&self.tokens, &self.context.names, hash));
        // Direct3D 9's dialect has no stream, so its variables' names follow the places in the files.
        let records_files = self.options.records_sources() || self.options.dialect.direct3d9;
        let query = Query::Tokens { files: &self.output.dependencies, records_files };
        digest.and_then(|it| self.fingerprint(it)).is_some_and(|it| ask(query, &it))
    }

    /// The same for the code of a module as lowered, which holds only what the entry points reach.
    pub(crate) fn is_code_known(&self, module: &ir::Module, loader: &Loader, ask: IsKnown) -> bool {
        let has_debug = self.options.records_sources() || self.options.mirrors_source();
        let Some(hash) = loader.compiler.hash.filter(|_| !has_debug) else { return false };
        let names_by_place = crate::targets::rules(self.options.target.into()).contains(sema::Rules::SOURCE_NAMES);
        let (Some(settings), Some(bytes)) = (self.settings(), module.describe(names_by_place)) else { return false };
        let reflected = (&self.effects, &self.default_values, &self.enums);
        ask(Query::Code, &format!("{settings}{:?}", (hash(&bytes), reflected, self.context.diagnostics.muted())))
    }

    fn fingerprint(&self, tokens: Digest) -> Option<String> {
        let order = |loc| self.context.sources.reading_order(loc);
        // A pragma's place follows from the count of tokens, so that a comment moves none. That fails inside the call of
        // a macro, and against the preprocessor's own warnings.
        let place = |it: &syntax::WarningPragma| {
            let is_in_call = self.tokens.get(it.tokens_before).is_some_and(|next| order(next.loc) < order(it.loc));
            (is_in_call || it.loc.in_macro() || !self.context.diagnostics.as_slice().is_empty()).then(|| order(it.loc))
        };
        let pragmas: Vec<_> =
            self.warning_pragmas.iter().map(|it| (place(it), it.tokens_before, it.action, &it.name)).collect();
        let warnings: Vec<_> =
            self.context.diagnostics.as_slice().iter().map(|it| (order(it.span.start), &it.message)).collect();
        Some(format!("{}{:?}", self.settings()?, (tokens, pragmas, warnings)))
    }

    /// `None` if the output depends on a file that is not source.
    fn settings(&self) -> Option<String> {
        let mut options = self.options.clone();
        if !options.records_sources() {
            options.defines.clear();
        }
        let signature = self.root_signature.as_ref().map(|it| &it.text);
        let is_closed = options.direct3d.private_file.is_none() && options.direct3d.version_file.is_none();
        is_closed.then(|| format!("{:?}", (&options, signature, &self.binding_table)))
    }
}
