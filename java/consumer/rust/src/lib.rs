/// The host of a URL, in lower case. A line that is no URL gives no result.
fn host(url: &str) -> Option<String> {
    let (_scheme, rest) = url.split_once("://")?;
    rest.split(['/', ':', '?', '#']).next().map(str::to_lowercase)
}

hadoop_jni::export! {
    function "host" => host,
}
