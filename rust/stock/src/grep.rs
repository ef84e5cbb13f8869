//! Counts the matches of the regular expression in the setting `grep.pattern`.

use hadoop_jni::{Context, Output, Result, Setup, Text};
use regex::bytes::Regex;

pub struct Grep {
    pattern: Regex,
}

impl Setup for Grep {
    fn setup(context: &Context) -> Result<Self> {
        let pattern = context.setting("grep.pattern")?.ok_or("set -D grep.pattern=REGEX")?;
        Ok(Self { pattern })
    }
}

impl Grep {
    pub fn map(&mut self, _offset: i64, line: &Text, out: &mut Output<&Text, i64>) -> Result<()> {
        self.pattern
            .find_iter(line.without_bom())
            .try_for_each(|found| out.emit(Text::new(found.as_bytes()), 1))
    }
}
