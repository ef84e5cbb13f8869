//! An inner join of two tab-separated inputs on their first column.
//!
//! A key's left rows are sorted first and kept in memory. Its right rows stream past them.

use hadoop_jni::{Output, Pairs, Result, Text, TextBuf};

/// The first column, and the side that the row came from.
type Key<'a> = (&'a Text, bool);

const LEFT: bool = false;
const RIGHT: bool = true;

pub fn left(_offset: i64, line: &Text, out: &mut Output<Key, &Text>) -> Result<()> {
    tag(line, LEFT, out)
}

pub fn right(_offset: i64, line: &Text, out: &mut Output<Key, &Text>) -> Result<()> {
    tag(line, RIGHT, out)
}

fn tag(line: &Text, side: bool, out: &mut Output<Key, &Text>) -> Result<()> {
    let (key, row) = line.split_once(b'\t').unwrap_or((line, Text::new("")));
    // Like SQL's NULL, an empty key matches nothing. That covers blank lines.
    if key.is_empty() { Ok(()) } else { out.emit((key, side), row) }
}

#[derive(Default)]
pub struct Joiner {
    left_rows: Vec<TextBuf>,
    joined: TextBuf,
}

impl Joiner {
    pub fn reduce(
        &mut self,
        (key, _): Key,
        rows: &mut Pairs<Key, &Text>,
        out: &mut Output<&Text, &Text>,
    ) -> Result<()> {
        self.left_rows.clear();
        while let Some(((_, side), row)) = rows.next() {
            if side == LEFT {
                self.left_rows.push(row.to_owned());
                continue;
            }
            for left in &self.left_rows {
                self.joined.clear();
                self.joined.extend_from_slice(left);
                self.joined.push(b'\t');
                self.joined.extend_from_slice(row);
                out.emit(key, self.joined.as_text())?;
            }
        }
        Ok(())
    }
}
