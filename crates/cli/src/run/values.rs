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

/// Commas or blanks stand between the values. `scalars` is the number in one element.
pub fn from_text(text: &str, scalars: usize) -> Result<Vec<Value>> {
    let mut values = Vec::new();
    for (number, line) in (1..).zip(with_plain_endings(text).lines()).filter(|it| !it.1.trim().is_empty()) {
        // A spreadsheet saves text with tabs between the cells.
        let cells: Vec<_> = line.trim_start().split(if line.contains(',') { ',' } else { '\t' }).collect();
        let (count, before) = (filled(&cells), values.len());
        for (cell, words) in (1..).zip(&cells[..count]) {
            if words.trim().is_empty() {
                return Err(empty(number, cell));
            }
            values
                .extend(words.split_whitespace().map(|word| Value { text: word.into(), place: Some((number, cell)) }));
        }
        if values.len() - before == count && is_cut_short(count, cells.len(), scalars) {
            return Err(empty(number, count + 1));
        }
    }
    Ok(values)
}

/// Cells count row by row. Empty ones may stand to the right of the table, and after its last value.
pub fn from_csv(text: &str, scalars: usize) -> Result<Vec<Value>> {
    let text = with_plain_endings(text);
    let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
    let rows: Vec<_> = reader.records().collect::<csv::Result<_>>().map_err(|why| failure(why.to_string()))?;
    let width = rows.iter().map(|row| filled(&Vec::from_iter(row))).max().unwrap_or(0);
    let (mut values, mut first_gap) = (Vec::new(), None);
    for row in rows.iter().filter(|row| width == 1 || row.len() > 1 || !row.as_slice().trim().is_empty()) {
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
        let count = filled(&Vec::from_iter(row));
        if [row.len(), width].into_iter().any(|cells| is_cut_short(count, cells, scalars)) {
            first_gap.get_or_insert((line, count + 1));
        }
    }
    Ok(values)
}

pub fn from_argument(text: &str) -> Result<Vec<Value>> {
    Ok(from_text(text, 1)?.into_iter().map(|value| Value { place: None, ..value }).collect())
}

/// The cells up to the last that is not empty.
fn filled(cells: &[&str]) -> usize {
    cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1)
}

/// Whether a row has room for whole elements, and ends within one.
fn is_cut_short(filled: usize, cells: usize, scalars: usize) -> bool {
    cells.is_multiple_of(scalars) && !filled.is_multiple_of(scalars)
}

fn with_plain_endings(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn empty(line: u64, cell: usize) -> Box<hlslc::Diagnostic> {
    failure(format!("line {line}, cell {cell} is empty; give it a value"))
}
