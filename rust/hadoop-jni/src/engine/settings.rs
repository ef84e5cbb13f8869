//! Which settings are Hadoop's own.

/// The settings that begin so act in Java, where a running task cannot change them.
const HADOOPS_PREFIXES: [&str; 8] =
    ["mapreduce.", "mapred.", "textinputformat.", "io.", "fs.", "dfs.", "yarn.", "hadoop."];

pub fn is_hadoops(name: &str) -> bool {
    HADOOPS_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}
