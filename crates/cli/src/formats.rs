//! The small text formats that the program writes.

use std::time::Duration;

use hlslc::CodeFormat;

fn c_name(name: &str) -> String {
    name.replace(|letter: char| !letter.is_alphanumeric() && letter != ':', "_")
}

/// `None` for a format that is not text.
pub fn words(format: CodeFormat, name: &str, code: &[u8]) -> Option<String> {
    let (before, after) = match format {
        CodeFormat::Words => (String::new(), "\n"),
        CodeFormat::BracedWords => ("{".into(), "}\n"),
        CodeFormat::WordArray => (format!("#pragma once\nconst uint32_t {}[] = {{\n", c_name(name)), "\n};\n"),
        _ => return None,
    };
    let words: Vec<_> = code.as_chunks().0.iter().map(|&word| format!("{:#010x}", u32::from_le_bytes(word))).collect();
    Some(before + &words.chunks(8).map(|row| row.join(",")).collect::<Vec<_>>().join(",\n") + after)
}

pub fn c_array(name: &str, bytes: &[u8]) -> String {
    let row = |row: &[u8]| format!(" {}\n", row.iter().map(|byte| format!(" 0x{byte:02x},")).collect::<String>());
    let name = c_name(name);
    format!("const unsigned char {name}[] = {{\n{}}};\n", bytes.chunks(12).map(row).collect::<String>())
}

/// FXC's header: the listing, and then an array of Windows's `BYTE`.
pub fn fxc_array(name: &str, bytes: &[u8], listing: &str) -> String {
    let row = |row: &[u8]| row.iter().map(|byte| format!("{byte:3}")).collect::<Vec<_>>().join(", ");
    let rows: Vec<String> = bytes.chunks(6).map(row).collect();
    format!("#if 0\n{listing}#endif\n\nconst BYTE {}[] =\n{{\n    {}\n}};\n", c_name(name), rows.join(", \n    "))
}

pub fn timings(phases: &[(&str, Duration)]) -> String {
    let total = ("total", phases.iter().map(|&(_, time)| time).sum());
    let row = |&(name, time): &(&str, Duration)| format!("{name:<12}{:>9.3} ms\n", time.as_secs_f64() * 1e3);
    phases.iter().chain([&total]).map(row).collect()
}

/// The same in the format of Chrome's trace viewer, which counts microseconds.
pub fn trace(phases: &[(&str, Duration)]) -> String {
    let mut end = 0;
    let event = |(name, time): &(&str, Duration)| {
        let (start, length) = (end, time.as_micros());
        end += length;
        format!(r#"{{"name": "{name}", "ph": "X", "pid": 1, "tid": 0, "ts": {start}, "dur": {length}}}"#)
    };
    format!("{{\"traceEvents\": [\n{}\n]}}\n", phases.iter().map(event).collect::<Vec<_>>().join(",\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_a_name_in_a_header() {
        assert_eq!(c_array("a;b", &[1, 255]), "const unsigned char a_b[] = {\n  0x01, 0xff,\n};\n");
    }
}
