//! Shrinks a program that has one statement or brace on each line.

/// Ends a line without which the behaviour would be undefined.
pub(crate) const NEEDED: &str = " // needed";

/// Drops lines, blocks and the braces around blocks for as long as `is_wanted` holds.
pub fn reduce(source: &str, is_wanted: impl Fn(&str) -> bool) -> String {
    let mut lines: Vec<&str> = source.lines().collect();
    let text = |lines: &[&str]| lines.iter().flat_map(|line| [line, "\n"]).collect::<String>();
    loop {
        let before = lines.len();
        // Runs of statements first, since most of a program does not matter.
        for len in [16, 4] {
            for at in (0..lines.len()).step_by(len).rev() {
                let end = lines.len().min(at + len);
                let is_statement =
                    |line: &&str| line.starts_with(' ') && line.ends_with(';') && !line.contains("} while");
                let kept = lines[at..end].iter().copied().filter(|line| !is_statement(line));
                let fewer: Vec<_> =
                    lines[..at].iter().copied().chain(kept).chain(lines[end..].iter().copied()).collect();
                if fewer.len() + 1 < lines.len() && is_wanted(&text(&fewer)) {
                    lines = fewer;
                }
            }
        }
        // From the end, so that uses go before their declarations.
        for at in (0..lines.len()).rev() {
            let candidates = match block_end(&lines, at) {
                Some(end) => vec![
                    [&lines[..at], &lines[end + 1..]].concat(),
                    [&lines[..at], &lines[at + 2..end], &lines[end + 1..]].concat(),
                ],
                None if lines[at].ends_with(NEEDED) => Vec::new(),
                None if lines[at].trim().len() > 2 || lines[at].trim().ends_with(';') => {
                    vec![[&lines[..at], &lines[at + 1..]].concat()]
                }
                None => Vec::new(),
            };
            lines = candidates.into_iter().find(|it| is_wanted(&text(it))).unwrap_or(lines);
        }
        if lines.len() == before {
            return text(&lines);
        }
    }
}

/// The line that closes the block after a line, if one follows it.
fn block_end(lines: &[&str], head: usize) -> Option<usize> {
    lines.get(head + 1).filter(|line| line.trim() == "{")?;
    let mut depth = 0;
    (head + 1..lines.len()).find(|&at| {
        depth += i32::from(lines[at].trim() == "{") - i32::from(lines[at].trim().starts_with('}'));
        depth == 0
    })
}
