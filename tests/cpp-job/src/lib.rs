//! Replaces the template's job in a test: counts anagrams with the help of a C++ library.

use hadoop_jni::{Job, Output, Result};

unsafe extern "C" {
    fn sort_letters(word: *mut u8, length: usize) -> bool;
}

fn anagrams(_offset: i64, line: &str, out: &mut Output<&str, i64>) -> Result<()> {
    for word in line.split_whitespace() {
        let mut letters = word.as_bytes().to_vec();
        // SAFETY: it touches only `length` bytes of `word`, and lets no exception escape.
        if unsafe { sort_letters(letters.as_mut_ptr(), letters.len()) } {
            out.emit(str::from_utf8(&letters)?, 1)?;
        }
    }
    Ok(())
}

hadoop_jni::export! {
    job "anagrams" => Job::map(anagrams).fold(|sum, n| *sum += n),
}
