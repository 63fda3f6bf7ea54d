//! The permutations of a shader's defines.

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(untagged, expecting = "a matrix holds booleans, whole numbers and strings")]
pub enum Choice {
    /// Whether the macro is defined.
    Defined(bool),
    Number(i64),
    Text(String),
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "one value or a list of them")]
pub enum OneOrMore<T> {
    One(T),
    More(Vec<T>),
}

impl<T> OneOrMore<T> {
    pub fn as_slice(&self) -> &[T] {
        match self {
            OneOrMore::One(only) => std::slice::from_ref(only),
            OneOrMore::More(all) => all,
        }
    }
}

/// It leaves out each permutation in which all of these defines have one of their values.
pub type Exclusion = BTreeMap<String, OneOrMore<Choice>>;

/// The choices of each define. In the numbers of the permutations, the last define changes fastest.
#[derive(Clone, Default, Deserialize)]
pub struct Matrix(pub BTreeMap<String, Vec<Choice>>);

pub struct Permutation {
    pub number: u32,
    /// Flags, each closed by a zero.
    pub defines: String,
    /// What it adds to a file's name.
    pub suffix: String,
}

impl Choice {
    pub fn text(&self) -> String {
        match self {
            Choice::Defined(truth) => truth.to_string(),
            Choice::Number(number) => number.to_string(),
            Choice::Text(text) => text.clone(),
        }
    }
}

impl Matrix {
    pub fn len(&self) -> usize {
        self.0.values().map(Vec::len).fold(1, usize::saturating_mul)
    }

    /// The position of each define's choice.
    pub fn choices(&self, mut number: usize) -> Vec<usize> {
        let mut positions = vec![0; self.0.len()];
        for (position, choices) in positions.iter_mut().zip(self.0.values()).rev() {
            (*position, number) = (number % choices.len(), number / choices.len());
        }
        positions
    }

    pub fn permutation(&self, number: u32) -> Permutation {
        let mut it = Permutation { number, defines: String::new(), suffix: String::new() };
        for ((name, choices), position) in self.0.iter().zip(self.choices(number as usize)) {
            let define = match &choices[position] {
                Choice::Defined(false) => continue,
                Choice::Defined(true) => name.clone(),
                other => format!("{name}={}", other.text()),
            };
            it.suffix += &format!(".{}", define.replace(|it: char| !it.is_alphanumeric() && !"=_-+".contains(it), "_"));
            it.defines += &format!("-D{define}\0");
        }
        it
    }

    pub fn permutations(&self, exclusions: &[Exclusion]) -> Result<Vec<Permutation>, String> {
        // Each as the position of a define with those of its choices.
        let locate = |(name, wanted): (&String, &OneOrMore<Choice>)| {
            let axis = self
                .0
                .keys()
                .position(|it| it == name)
                .ok_or(format!("'exclude' names '{name}', which the matrix lacks"))?;
            let find = |wanted: &Choice| {
                let position = self.0[name].iter().position(|it| it == wanted);
                position.ok_or(format!("'exclude' gives '{name}' the value {}, which the matrix lacks", wanted.text()))
            };
            Ok((axis, wanted.as_slice().iter().map(find).collect::<Result<Vec<_>, _>>()?))
        };
        let rules =
            exclusions.iter().map(|it| it.iter().map(locate).collect()).collect::<Result<Vec<Vec<_>>, String>>()?;
        let is_kept = |&number: &usize| {
            let chosen = self.choices(number);
            !rules.iter().any(|rule| rule.iter().all(|(axis, positions)| positions.contains(&chosen[*axis])))
        };
        let kept: Vec<_> = (0..self.len()).filter(is_kept).map(|number| self.permutation(number as u32)).collect();
        if kept.is_empty() { Err("'exclude' leaves no permutation".into()) } else { Ok(kept) }
    }
}
