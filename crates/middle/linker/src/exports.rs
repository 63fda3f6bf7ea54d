//! `-exports` and `-export-shaders-only`, which choose and rename what a library shows.

use base::{HashSet, Result, Span, bail};
use ir::{Module, plain_name};

/// One item of the flag: `name`, or `first,second=name`.
struct Export<'a> {
    /// A function's name or symbol.
    source: &'a str,
    names: Vec<&'a str>,
    is_found: bool,
}

/// A command line spells a symbol's first character `\01`.
fn bare(name: &str) -> &str {
    name.find('?').map_or(name, |start| &name[start..])
}

fn parse(lists: &[String]) -> Vec<Export<'_>> {
    let items = lists.iter().flat_map(|list| list.split(';')).map(str::trim).filter(|item| !item.is_empty());
    items
        .map(|item| {
            let (names, source) = item.split_once('=').unwrap_or((item, item));
            Export { source: bare(source), names: names.split(',').map(bare).collect(), is_found: false }
        })
        .collect()
}

/// The names of the functions that the flag mentions.
pub fn mentioned(lists: &[String]) -> Vec<String> {
    let name = |it: &Export| it.source.trim_start_matches('?').split('@').next().unwrap_or_default().to_owned();
    parse(lists).iter().map(name).collect()
}

/// The symbols under which a function is to be seen.
fn symbols_of(exports: &mut [Export], symbol: &str) -> Vec<String> {
    let (plain, mut symbols) = (plain_name(symbol), Vec::new());
    let is_named_in_full = exports.iter().any(|it| it.source == bare(symbol));
    for export in exports.iter_mut().filter(|it| it.source == if is_named_in_full { bare(symbol) } else { plain }) {
        export.is_found = true;
        for name in &export.names {
            let new = if name.starts_with('?') { format!("\u{1}{name}") } else { symbol.replacen(plain, name, 1) };
            symbols.extend((!symbols.contains(&new)).then_some(new));
        }
    }
    symbols
}

/// Runs before the optimiser, so that what is left out binds no resources.
pub fn select(module: &mut Module, lists: &[String], shaders_only: bool) -> Result<()> {
    let mut exports = parse(lists);
    let shown: Vec<_> = module.functions.keys().filter(|&id| module.functions[id].is_exported).collect();
    for id in shown.into_iter().filter(|&id| Some(id) != module.constructor && (shaders_only || !lists.is_empty())) {
        module.functions[id].is_exported = false;
        for mangled in symbols_of(&mut exports, &module.functions[id].mangled).into_iter().filter(|_| !shaders_only) {
            let copy = ir::Function { mangled, is_exported: true, ..module.functions[id].clone() };
            module.functions.push(copy);
        }
    }
    if lists.is_empty() {
        return Ok(());
    }
    for entry in std::mem::take(&mut module.entries) {
        for symbol in symbols_of(&mut exports, if entry.stage.is_ray_tracing() { &entry.mangled } else { &entry.name })
        {
            module.entries.push(ir::Entry { name: plain_name(&symbol).into(), mangled: symbol, ..entry.clone() });
        }
    }
    if let Some(missing) = exports.iter().find(|it| !it.is_found) {
        bail!(Export, Span::NONE, "-exports names '{}', which the library does not define", missing.source);
    }
    let functions = module.functions.values().filter(|it| it.is_exported).map(|it| (&it.mangled, it.span));
    let mut seen = HashSet::default();
    match functions.chain(module.entries.iter().map(|it| (&it.mangled, it.span))).find(|it| !seen.insert(it.0)) {
        Some((symbol, _)) => {
            bail!(Export, Span::NONE, "-exports gives two functions the name '{}'", plain_name(symbol))
        }
        None => Ok(()),
    }
}
