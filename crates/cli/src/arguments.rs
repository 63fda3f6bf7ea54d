//! Splitting a command's own options from the compiler's flags.

use crate::{Result, failure};

/// An option's name, its value and its help. A name that ends with `=` takes a value, after that sign or in the next word.
pub type OptionRow = [&'static str; 3];

pub struct Arguments {
    /// Each name with its value, in order.
    own: Vec<(&'static str, String)>,
    pub rest: Vec<String>,
}

impl Arguments {
    pub fn split(words: &[String], options: &[OptionRow]) -> Result<Arguments> {
        let (mut split, mut words) = (Arguments { own: Vec::new(), rest: Vec::new() }, words.iter());
        while let Some(word) = words.next() {
            let short = word.split_at_checked(2).filter(|it| it.0 == "-j" && !it.1.is_empty());
            let (head, joined) =
                word.split_once('=').or(short).map_or((&**word, None), |(head, value)| (head, Some(value)));
            let Some([name, ..]) = options.iter().find(|it| it[0].trim_end_matches('=') == head) else {
                split.rest.push(word.clone());
                continue;
            };
            if joined.is_some() && !name.ends_with('=') {
                return Err(failure(format!("{head} takes no value")));
            }
            let value =
                if name.ends_with('=') { joined.or_else(|| words.next().map(String::as_str)) } else { Some("") };
            split.own.push((
                name.trim_end_matches('='),
                value.ok_or_else(|| failure(format!("{head} needs a value")))?.to_owned(),
            ));
        }
        Ok(split)
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.own.iter().filter(move |it| it.0 == name).map(|it| &*it.1)
    }

    pub fn last(&self, name: &str) -> Option<&str> {
        self.all(name).last()
    }

    pub fn number<T: std::str::FromStr>(&self, name: &str) -> Result<Option<T>> {
        self.last(name)
            .map(|text| text.parse().map_err(|_| failure(format!("{name} takes a whole number, not '{text}'"))))
            .transpose()
    }
}
