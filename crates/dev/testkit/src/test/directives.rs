//! Finds the `//@` comments of a file and builds the test from them.

use super::values::{self, Reader, Word, number};
use super::{Entry, Needle, Test, look_up, messages, resource};
use crate::{Result, Scalar, Specialization, Stage, Target, Work};

const STAGES: &[(&str, Stage)] = &[
    ("cs", Stage::Compute),
    ("vs", Stage::Vertex),
    ("hs", Stage::Hull),
    ("ds", Stage::Domain),
    ("gs", Stage::Geometry),
    ("ps", Stage::Pixel),
    ("as", Stage::Amplification),
    ("ms", Stage::Mesh),
    ("lib", Stage::Library),
    ("rootsig", Stage::Compute),
];

impl Stage {
    pub(crate) fn of_profile(profile: &str) -> Option<Stage> {
        look_up(STAGES, profile.split_once('_')?.0)
    }
}

struct Directive<'a> {
    /// The source text before the comment.
    code: &'a str,
    /// The text after `//@` and after each `//@+` that continues it, with their lines.
    pieces: Vec<Word<'a>>,
}

pub fn parse(text: &str, target: Target) -> Result<Option<Test>> {
    let mut test = Test::default();
    let mut directives = scan(text, target, &mut test)?;
    directives.retain_mut(|directive| directive.take_targets(target));
    // Flags go first, because they decide what `half` means.
    directives.sort_by_key(|directive| directive.split().0 != "flags");
    let mut is_for_target = true;
    for directive in &directives {
        let line = directive.pieces[0].0;
        is_for_target &= apply(directive, target, &mut test).map_err(|error| failed!("{line}: {error}"))?;
    }
    if test.entries.is_empty() {
        test.entries.push(Entry { profile: "cs_6_0".into(), stage: Stage::Compute, name: "main".into() });
    }
    ensure!(test.runs() || test.job.resources.is_empty(), "1: the test binds resources but has no '->'");
    Ok(is_for_target.then_some(test))
}

/// Returns the directives, and adds the announced diagnostics to the test.
fn scan<'a>(text: &'a str, target: Target, test: &mut Test) -> Result<Vec<Directive<'a>>> {
    let mut directives = Vec::<Directive>::new();
    for (line, text) in (1..).zip(text.lines()) {
        let mut comments = text.split("//");
        let code = comments.next().unwrap_or_default();
        for comment in comments {
            if let Some(more) = comment.strip_prefix("@+") {
                let last = directives.last_mut().ok_or_else(|| failed!("{line}: '//@+' continues nothing"))?;
                last.pieces.push((line, more));
            } else if let Some(text) = comment.strip_prefix('@') {
                directives.push(Directive { code, pieces: vec![(line, text)] });
            } else if let Some(message) =
                messages::announced(comment, Some(line), target).map_err(|error| failed!("{line}: {error}"))?
            {
                test.messages.get_or_insert_default().push(message);
            }
        }
    }
    Ok(directives)
}

/// Returns whether the test may still be for this target.
fn apply(directive: &Directive, target: Target, test: &mut Test) -> Result<bool> {
    let (name, rest) = directive.split();
    let text = rest.iter().map(|&(_, text)| text.trim()).collect::<Vec<_>>().join(" ");
    let words = words(&rest);
    match (name, Stage::of_profile(name)) {
        (_, Some(stage)) => {
            ensure!(words.len() <= 1, "a profile takes one entry point");
            test.entries.push(Entry {
                profile: name.into(),
                stage,
                name: words.first().map_or("main", |it| it.1).into(),
            });
        }
        ("targets", _) => {
            let named = |&(_, word): &Word| Target::named(word).ok_or_else(|| failed!("'{word}' is not a target"));
            ensure!(!words.is_empty(), "'targets' lists none");
            return Ok(words.iter().map(named).collect::<Result<Vec<_>>>()?.contains(&target));
        }
        ("fxc", _) => {
            test.is_fxc = true;
            return Ok(target == Target::Dxbc);
        }
        ("flags", _) => test.flags.extend(shlex::split(&text).ok_or_else(|| failed!("a quote is not closed"))?),
        ("has" | "lacks", _) => {
            ensure!(!text.is_empty(), "'{name}' needs text");
            test.needles.push(Needle { text, wanted: name == "has" });
        }
        ("cannot-run", _) => {
            ensure!(!text.is_empty(), "'{name}' needs a reason");
            test.cannot_run = Some(text);
        }
        ("prints", _) => test.prints.push(text),
        ("snapshot", _) => test.has_snapshot = true,
        ("quiet", _) => _ = test.messages.get_or_insert_default(),
        ("error:" | "warning:", _) => {
            test.messages.get_or_insert_default().extend(messages::announced(&format!("{name} {text}"), None, target)?);
        }
        ("dispatch", _) => test.job.work = Work::Dispatch(grid(words.iter().map(|it| it.1))?),
        ("draw", _) => {
            let [vertices, instances, _] = grid(words.iter().map(|it| it.1))?;
            test.job.work = Work::Draw { vertices, instances };
        }
        ("trace", _) => test.job.work = Work::Trace(grid(words.iter().map(|it| it.1))?),
        ("address", _) => {
            test.job.addresses.push(resource::register(&[&text]).ok_or_else(|| failed!("expected a register"))?)
        }
        ("push", _) => test.job.push_constants = values::bytes_of(&Reader::new(Scalar::U32).list(&words)?),
        ("spec", _) => test.job.specializations.push(specialization(&words)?),
        _ if directive.code.contains("register") => {
            resource::add(directive.code, &self::words(&directive.pieces), test)?
        }
        _ => {
            let mut pieces = directive.pieces.clone();
            let (declaration, data) =
                pieces[0].1.split_once(':').ok_or_else(|| failed!("unknown directive '{name}'"))?;
            pieces[0].1 = data;
            resource::add(declaration, &self::words(&pieces), test)?;
        }
    }
    Ok(true)
}

fn specialization(words: &[Word]) -> Result<Specialization> {
    let (&(_, id), rest) = words.split_first().ok_or_else(|| failed!("'spec' needs an id and a value"))?;
    let values = Reader::new(Scalar::U32).list(rest)?;
    ensure!(values.len() == 1, "'spec' takes one value");
    Ok(Specialization { id: number(id)?, scalar: values[0].scalar, bytes: values::bytes_of(&values) })
}

/// One to three lengths, filled up with ones.
pub fn grid<'a>(lengths: impl Iterator<Item = &'a str>) -> Result<[u32; 3]> {
    let lengths: Vec<u32> = lengths.map(number).collect::<Result<_>>()?;
    ensure!((1..=3).contains(&lengths.len()) && !lengths.contains(&0), "expected one to three lengths above 0");
    Ok([0, 1, 2].map(|axis| lengths.get(axis).copied().unwrap_or(1)))
}

/// Splits at spaces and commas, around `(`, `)` and `|`, and before `*`.
fn words<'a>(pieces: &[Word<'a>]) -> Vec<Word<'a>> {
    let mut words = Vec::new();
    for &(line, text) in pieces {
        for mut run in text.split([' ', '\t', ',']) {
            while !run.is_empty() {
                let next = run.match_indices(['(', ')', '|', '*']).map(|(at, _)| at).find(|&at| at > 0);
                let end = if run.starts_with(['(', ')', '|']) { 1 } else { next.unwrap_or(run.len()) };
                words.push((line, &run[..end]));
                run = &run[end..];
            }
        }
    }
    words
}

impl<'a> Directive<'a> {
    /// The first word, and the pieces without it.
    fn split(&self) -> (&'a str, Vec<Word<'a>>) {
        let (mut rest, text) = (self.pieces.clone(), self.pieces[0].1.trim());
        let name;
        (name, rest[0].1) = text.split_once([' ', '\t']).unwrap_or((text, ""));
        (name, rest)
    }

    /// Removes the names of targets from the front, and says whether the directive is for this one.
    fn take_targets(&mut self, target: Target) -> bool {
        let mut named = Vec::new();
        while let (name, rest) = self.split()
            && let Some(one) = Target::named(name)
        {
            named.push(one);
            self.pieces = rest;
        }
        named.is_empty() || named.contains(&target)
    }
}
