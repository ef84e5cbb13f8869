//! The stock jobs and functions. This crate is built like any user's, on the public API alone.
#![allow(non_snake_case, reason = "Java loads the library by the name JNITest")]

mod banner;
mod mask;
mod wordcount;

use hadoop_jni::Job;

hadoop_jni::export! {
    job "wordcount" => Job::map(wordcount::count).fold(|sum, n| *sum += n),
    job "banner" => Job::map(banner::decorate),
    function "mask" => mask::Masker::mask,
    function "words" => wordcount::split,
    function "echo" => echo,
}

/// Returns its argument, and so shows what a call costs.
fn echo(text: &hadoop_jni::Text) -> &hadoop_jni::Text {
    text
}
