//! Lists of values: in an argument, a text file or a CSV file. An empty place is an error, since the values after it
//! would move up.

use crate::{Result, failure};

/// A value's text, and where a file has it.
pub struct Value {
    pub text: String,
    place: Option<(u64, usize)>,
}

impl Value {
    pub fn explain(&self, problem: &str) -> Box<hlslc::Diagnostic> {
        let Some((line, cell)) = self.place else { return failure(problem) };
        let is_other_table =
            self.text.contains([';', '\t', ' ', '|']) && self.text.contains(|it: char| it.is_numeric());
        let advice = match () {
            _ if is_other_table => "; a cell holds one value, and commas stand between cells",
            _ if self.text.contains(',') => "; a number has a decimal point and no commas",
            _ if line == 1 && self.text.starts_with(char::is_alphabetic) => "; the file must have no headings",
            _ => "",
        };
        failure(format!("line {line}, cell {cell}: {problem}{advice}"))
    }
}

/// Commas or blanks stand between the values.
pub fn from_text(text: &str) -> Result<Vec<Value>> {
    let mut values = Vec::new();
    for (number, line) in (1..).zip(with_plain_endings(text).lines()) {
        // A spreadsheet saves text with a tab after each cell.
        let is_tabbed = !line.contains(',');
        let line = line.trim_start().trim_end_matches([',', ' ', '\t']);
        for (cell, words) in (1..).zip(line.split(if is_tabbed { '\t' } else { ',' })).filter(|_| !line.is_empty()) {
            if words.trim().is_empty() {
                return Err(empty(number, cell));
            }
            values
                .extend(words.split_whitespace().map(|word| Value { text: word.into(), place: Some((number, cell)) }));
        }
    }
    Ok(values)
}

/// Cells count row by row. Empty ones may stand to the right of the table, and after its last value.
pub fn from_csv(text: &str) -> Result<Vec<Value>> {
    let text = with_plain_endings(text);
    let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
    let rows: Vec<_> = reader.records().collect::<csv::Result<_>>().map_err(|why| failure(why.to_string()))?;
    let filled =
        |row: &csv::StringRecord| (0..row.len()).rfind(|&at| !row[at].trim().is_empty()).map_or(0, |at| at + 1);
    let width = rows.iter().map(filled).max().unwrap_or(0);
    let (mut values, mut first_gap) = (Vec::new(), None);
    for row in &rows {
        // The reader passes over blank lines, which in a table of one column are its empty cells.
        let (first_line, start) = row.position().map_or((1, 0), |it| (it.line(), it.byte() as usize));
        let line = first_line + text[start..].bytes().take_while(|&it| it == b'\n').count() as u64;
        if width == 1 && line > first_line {
            first_gap.get_or_insert((first_line, 1));
        }
        for (cell, text) in (1..=width).zip(row.iter().map(str::trim)) {
            match (text, first_gap) {
                ("", _) => _ = first_gap.get_or_insert((line, cell)),
                (_, Some((line, cell))) => return Err(empty(line, cell)),
                _ => values.push(Value { text: text.into(), place: Some((line, cell)) }),
            }
        }
    }
    Ok(values)
}

pub fn from_argument(text: &str) -> Result<Vec<Value>> {
    Ok(from_text(text)?.into_iter().map(|value| Value { place: None, ..value }).collect())
}

fn with_plain_endings(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn empty(line: u64, cell: usize) -> Box<hlslc::Diagnostic> {
    failure(format!("line {line}, cell {cell} is empty; give it a value"))
}
