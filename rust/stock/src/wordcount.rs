//! Words, as Java's `StringTokenizer` splits them.

use hadoop_jni::{Output, Result, Results, Text};

/// The mapper of `wordcount`.
pub fn count(_offset: i64, line: &Text, out: &mut Output<&Text, i64>) -> Result<()> {
    line.words().try_for_each(|word| out.emit(word, 1))
}

/// The function `words`, for a Java mapper.
pub fn split(line: &Text, words: &mut Results<&Text>) -> Result<()> {
    line.words().try_for_each(|word| words.emit(word))
}
