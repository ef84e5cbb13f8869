//! An inner join of two tab-separated inputs on their first column.
//!
//! A key's left rows are sorted first and kept in memory. Its right rows stream past them.

use hadoop_jni::{Context, Output, Pairs, Result, Setup, Text, TextBuf};

use crate::tsv;

/// The first column, and the side that the row came from.
type Key<'a> = (&'a Text, bool);

const LEFT: bool = false;
const RIGHT: bool = true;

const VERBATIM: &str = "join.verbatim";

pub struct Rows {
    is_verbatim: bool,
    unquoted: TextBuf,
}

impl Setup for Rows {
    fn setup(context: &Context) -> Result<Self> {
        Ok(Self {
            is_verbatim: context.setting(VERBATIM)?.unwrap_or(false),
            unquoted: TextBuf::default(),
        })
    }
}

impl Rows {
    pub fn left(&mut self, _offset: i64, line: &Text, out: &mut Output<Key, &Text>) -> Result<()> {
        self.tag(line, LEFT, out)
    }

    pub fn right(&mut self, _offset: i64, line: &Text, out: &mut Output<Key, &Text>) -> Result<()> {
        self.tag(line, RIGHT, out)
    }

    fn tag(&mut self, line: &Text, side: bool, out: &mut Output<Key, &Text>) -> Result<()> {
        let line = line.without_bom();
        let (key, row) = if self.is_verbatim {
            line.split_once(b'\t').unwrap_or((line, Text::new("")))
        } else {
            tsv::split_key(line, &mut self.unquoted).map_err(refusal)?
        };
        // Hive, MySQL and PostgreSQL write NULL as \N. It matches nothing, nor does a blank line.
        if key.is_empty() || key == r"\N" { Ok(()) } else { out.emit((key, side), row) }
    }
}

fn refusal(cause: &str) -> String {
    format!("{cause}. If the data is meant as it stands, set -D {VERBATIM}=true")
}

pub struct Joiner {
    is_verbatim: bool,
    left_rows: Vec<TextBuf>,
    joined: TextBuf,
}

impl Setup for Joiner {
    fn setup(context: &Context) -> Result<Self> {
        let is_verbatim = context.setting(VERBATIM)?.unwrap_or(false);
        Ok(Self { is_verbatim, left_rows: Vec::new(), joined: TextBuf::default() })
    }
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
                if key == "NULL" && !self.is_verbatim {
                    return Err(refusal(
                        r"both inputs have the key NULL; write a missing key as \N",
                    )
                    .into());
                }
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
