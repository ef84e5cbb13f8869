//! Splits Chinese text, which has no spaces, into words.

use hadoop_jni::{Result, Results};
use jieba_rs::Jieba;

/// The dictionary is loaded once, when Java opens the function.
fn segment(jieba: &mut Jieba, line: &str, words: &mut Results<&str>) -> Result<()> {
    let guess_unknown_words = true;
    jieba
        .cut(line, guess_unknown_words)
        .into_iter()
        .filter(|token| token.word.chars().any(char::is_alphanumeric))
        .try_for_each(|token| words.emit(token.word))
}

hadoop_jni::export! {
    function "segment" => segment,
}

#[cfg(test)]
mod tests {
    use hadoop_jni::{Result, TextBuf, testing};

    #[test]
    fn finds_words_drops_punctuation_and_refuses_gbk() -> Result<()> {
        let mut segment = testing::function(crate::exports(), "segment")?;
        let words = segment.stream::<String>("我来到北京清华大学， Hadoop！")?;
        assert_eq!(words, ["我", "来到", "北京", "清华大学", "Hadoop"]);

        let refusal = segment.stream::<String>(TextBuf::from(b"\xD6\xD0\xCE\xC4")).unwrap_err();
        assert!(refusal.to_string().contains("not UTF-8"), "{refusal}");
        Ok(())
    }
}
