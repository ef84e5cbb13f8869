use hadoop_jni::{Job, Output, Result, Text};

/// The mapper. It gets each line of the input, and emits a 1 for each hashtag in it.
fn hashtags(_offset: i64, line: &Text, out: &mut Output<&Text, i64>) -> Result<()> {
    for word in line.words().filter(|word| word.starts_with(b"#")) {
        out.emit(Text::new(&word.to_ascii_lowercase()), 1)?;
    }
    Ok(())
}

/// A function that Java calls for each record, through `RustFunction`.
fn shout(line: &str) -> String {
    line.to_uppercase()
}

hadoop_jni::export! {
    job "myjob" => Job::map(hashtags).fold(|sum, n| *sum += n),
    function "shout" => shout,
}

#[cfg(test)]
mod tests {
    use super::exports;
    use hadoop_jni::{Result, testing};

    #[test]
    fn counts_hashtags() -> Result<()> {
        let job = testing::job(exports(), "myjob")?;
        let outcome = job.lines("#Rust on #hadoop\n#rust").run()?;
        assert_eq!(outcome.text()?, "#hadoop\t1\n#rust\t2\n");
        Ok(())
    }

    #[test]
    fn shouts() -> Result<()> {
        let mut shout = testing::function(exports(), "shout")?;
        assert_eq!(shout.apply("hello")?, Some(String::from("HELLO")));
        Ok(())
    }
}
