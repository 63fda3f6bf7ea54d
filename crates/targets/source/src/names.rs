//! Names that are valid in a language and clash with nothing.

use base::{HashMap, HashSet};

/// The names in one scope, each with the last number tried after it.
#[derive(Default)]
pub struct Scope {
    taken: HashMap<String, u32>,
    /// What `leave` restores.
    changes: Vec<(String, Option<u32>)>,
}

impl Scope {
    /// The name, numbered if this scope or `is_elsewhere` has it.
    pub fn add(&mut self, name: String, is_elsewhere: impl Fn(&str) -> bool) -> String {
        let (mut candidate, mut number) = (name.clone(), self.taken.get(&name).copied().unwrap_or(0));
        while self.taken.contains_key(&candidate) || is_elsewhere(&candidate) {
            number += 1;
            candidate = format!("{}_{number}", name.trim_end_matches('_'));
        }
        if number > 0 {
            self.changes.push((candidate.clone(), self.taken.insert(candidate.clone(), 0)));
        }
        self.changes.push((name.clone(), self.taken.insert(name, number)));
        candidate
    }

    /// Opens a block. The mark goes to `leave`.
    pub(crate) fn enter(&self) -> usize {
        self.changes.len()
    }

    pub(crate) fn leave(&mut self, mark: usize) {
        for (name, before) in self.changes.drain(mark..).rev() {
            match before {
                Some(number) => self.taken.insert(name, number),
                None => self.taken.remove(&name),
            };
        }
    }
}

/// No local has the name of a global, whichever of the two is named first.
pub struct Names {
    /// Makes any text an identifier that the language leaves free.
    identifier: fn(&str) -> String,
    globals: Scope,
    locals: HashSet<String>,
}

impl Names {
    pub fn new(identifier: fn(&str) -> String) -> Names {
        Names { identifier, globals: Scope::default(), locals: HashSet::default() }
    }

    pub fn global(&mut self, wish: &str) -> String {
        self.globals.add((self.identifier)(wish), |name| self.locals.contains(name))
    }

    /// Whether a global can have exactly this name.
    pub fn is_free(&self, name: &str) -> bool {
        (self.identifier)(name) == name && !self.globals.taken.contains_key(name) && !self.locals.contains(name)
    }

    pub(crate) fn local(&mut self, scope: &mut Scope, wish: &str) -> String {
        let name = scope.add((self.identifier)(wish), |name| self.globals.taken.contains_key(name));
        self.locals.insert(name.clone());
        name
    }
}

/// The words that a language takes for itself.
pub struct Reserved {
    /// Each with whether it is a keyword.
    words: HashMap<&'static str, bool>,
    prefixes: Vec<&'static str>,
}

impl Reserved {
    /// Each list has spaces between its words. Further names of the library start with one of the `prefixes`.
    pub fn new(keywords: &'static str, library: &'static str, prefixes: &'static str) -> Reserved {
        let words = |text: &'static str, is_keyword| text.split(' ').map(move |word| (word, is_keyword));
        let words = words(keywords, true).chain(words(library, false)).collect();
        Reserved { words, prefixes: prefixes.split(' ').collect() }
    }

    pub fn is_keyword(&self, name: &str) -> bool {
        self.words.get(name) == Some(&true)
    }

    /// Whether it is a keyword, or a name in the library.
    pub fn has_word(&self, name: &str) -> bool {
        self.words.contains_key(name)
    }

    pub fn has_prefix_of(&self, name: &str) -> bool {
        self.prefixes.iter().any(|prefix| name.starts_with(prefix))
    }
}

/// Letters and digits, with single underscores between them, and a letter first.
pub fn plain_name(wanted: &str) -> String {
    let pieces = wanted.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|piece| !piece.is_empty());
    let name = pieces.collect::<Vec<_>>().join("_");
    if name.starts_with(|first: char| first.is_ascii_alphabetic()) { name } else { format!("v_{name}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_free_again_after_its_block_but_never_for_a_global() {
        let (mut names, mut scope) = (Names::new(str::to_owned), Scope::default());
        assert_eq!(names.global("light"), "light");
        assert_eq!(names.local(&mut scope, "light"), "light_1");
        for _ in 0..2 {
            let mark = scope.enter();
            assert_eq!([(); 2].map(|()| names.local(&mut scope, "i")), ["i", "i_1"]);
            scope.leave(mark);
        }
        assert_eq!(names.global("i"), "i_2");
    }
}
