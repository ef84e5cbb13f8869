//! Reads a line of a tab-separated table, and tells when it is from another kind of table.

use hadoop_jni::{Text, TextBuf};
use memchr::memchr;

/// The first column without padding, and the rest. The error is why the line cannot be read.
pub fn split_key<'a>(
    mut line: &'a Text,
    unquoted: &'a mut TextBuf,
) -> Result<(&'a Text, &'a Text), &'static str> {
    if memchr(b'"', line).is_some() {
        check_separator(line)?;
        if line.split(b'\t').any(opens_quote) {
            return Err(
                "a quoted field does not end in its column: it may hold a tab or a line break",
            );
        }
        if line.starts_with(b"\"") {
            line = unquote(line, unquoted)?;
        }
    }
    match line.iter().position(|&byte| byte == b'\t') {
        Some(tab) => Ok((Text::new(line[..tab].trim_ascii()), Text::new(&line[tab + 1..]))),
        None => check_separator(line).map(|()| (line.trim(), Text::new(""))),
    }
}

/// A line without a tab must be a single column.
fn check_separator(line: &Text) -> Result<(), &'static str> {
    if line.contains(&b'\t') {
        return Ok(());
    }
    let separators = [
        (b'\x01', "the line is separated by Ctrl-A, not by tabs"),
        (b';', "the line is separated by semicolons, not by tabs"),
        (b'|', "the line is separated by bars, not by tabs"),
        (b',', "the line is separated by commas, not by tabs"),
        (b' ', "the line is separated by spaces, not by tabs"),
    ];
    separators
        .iter()
        .find(|(byte, _)| line.trim().contains(byte))
        .map_or(Ok(()), |(_, cause)| Err(cause))
}

fn opens_quote(field: &Text) -> bool {
    field.starts_with(b"\"") && field.iter().filter(|&&byte| byte == b'"').count() % 2 == 1
}

/// Takes the quotes off each quoted field, in which `""` stands for a quote.
fn unquote<'a>(line: &Text, plain: &'a mut TextBuf) -> Result<&'a Text, &'static str> {
    plain.clear();
    for field in line.split(b'\t') {
        match &**field {
            [b'"', inner @ .., b'"'] => {
                let mut bytes = inner.iter();
                while let Some(&byte) = bytes.next() {
                    if byte == b'"' && bytes.next() != Some(&b'"') {
                        return Err("a quote inside a quoted field is not doubled");
                    }
                    plain.push(byte);
                }
            }
            bare => plain.extend_from_slice(bare),
        }
        plain.push(b'\t');
    }
    plain.pop();
    Ok(plain.as_text())
}
