//! The job's settings, which Hadoop sends with `${...}` unexpanded.

use std::collections::HashMap;
use std::env;
use std::ops::Range;

use crate::Result;

/// As in Hadoop's `Configuration`.
const MOST_SUBSTITUTIONS: usize = 20;

/// The settings that begin so act in Java, where a child cannot change them.
const HADOOPS_PREFIXES: [&str; 8] =
    ["mapreduce.", "mapred.", "textinputformat.", "io.", "fs.", "dfs.", "yarn.", "hadoop."];

pub fn is_hadoops(name: &str) -> bool {
    HADOOPS_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

pub struct Settings(HashMap<String, String>);

impl Settings {
    pub fn new(entries: Vec<(String, String)>) -> Self {
        Self(HashMap::from_iter(entries))
    }

    /// Adds those of a job's own settings that only Rust reads, where the run has none.
    pub fn with_defaults(mut self, defaults: &[(&str, String)]) -> Self {
        for (name, value) in defaults.iter().rev().filter(|(name, _)| !is_hadoops(name)) {
            self.0.entry((*name).to_owned()).or_insert_with(|| value.clone());
        }
        self
    }

    pub fn get(&self, name: &str) -> Result<Option<String>> {
        self.0.get(name).map(|value| self.expand(value)).transpose()
    }

    /// A class name or the like, without white space around it.
    pub fn word(&self, name: &str) -> Result<Option<String>> {
        Ok(self.get(name)?.map(|value| value.trim().to_owned()))
    }

    pub fn is_true(&self, name: &str) -> Result<bool> {
        Ok(self.word(name)?.is_some_and(|value| value.eq_ignore_ascii_case("true")))
    }

    /// Like Hadoop, stops at the first variable that is unbound or refers to itself.
    pub fn expand(&self, value: &str) -> Result<String> {
        let mut text = value.to_owned();
        for _ in 0..MOST_SUBSTITUTIONS {
            let Some(place) = first_variable(&text) else { return Ok(text) };
            let reference = &text[place.clone()];
            match self.variable(&reference[2..reference.len() - 1]) {
                Some(bound) if !bound.contains(reference) => text.replace_range(place, &bound),
                _ => return Ok(text),
            }
        }
        Err(format!("{value} needs {MOST_SUBSTITUTIONS} or more substitutions").into())
    }

    fn variable(&self, name: &str) -> Option<String> {
        let outside = match name.strip_prefix("env.") {
            Some(spec) => environment(spec),
            // Hadoop looks among the JVM's system properties, of which its defaults use this one.
            None if name == "user.name" => env::var("USER").ok(),
            None => None,
        };
        outside.or_else(|| self.0.get(name).cloned())
    }

    /// The memory of a fold table. On YARN the child shares its container with the JVM, so it takes
    /// at most half of what the heap and the user leave, as `org.jni.task.MemoryBudget` does.
    pub fn fold_budget(&self, is_in_container: bool) -> Result<usize> {
        let mut megabytes = self.number("mapreduce.task.io.sort.mb")?.unwrap_or(100.0);
        if is_in_container {
            let reserved = self.number("rust.memory.reserve.mb")?.unwrap_or(0.0);
            megabytes = megabytes.min(((self.megabytes_beside_heap()? - reserved) / 2.0).max(16.0));
        }
        Ok((megabytes.clamp(1.0, 2047.0) as usize) << 20)
    }

    /// Hadoop derives the heap from the container, or the container from the heap.
    fn megabytes_beside_heap(&self) -> Result<f64> {
        let ratio = self.number("mapreduce.job.heap.memory-mb.ratio")?.unwrap_or(0.8);
        let options = self.get("mapreduce.map.java.opts")?.or(self.get("mapred.child.java.opts")?);
        let heap = options.as_deref().and_then(heap_megabytes);
        let container = self.number("mapreduce.map.memory.mb")?.filter(|&size| size > 0.0);
        let container = container.or(heap.map(|heap| heap / ratio)).unwrap_or(1024.0);
        Ok(container - heap.unwrap_or(container * ratio))
    }

    fn number(&self, name: &str) -> Result<Option<f64>> {
        let number = self.word(name)?.map(|value| value.parse()).transpose();
        Ok(number.map_err(|cause| format!("setting {name}: {cause}"))?)
    }
}

/// The first `${name}` whose name has no `$`, `}` or space.
fn first_variable(text: &str) -> Option<Range<usize>> {
    text.match_indices("${").find_map(|(start, _)| {
        let name = &text[start + 2..];
        let length = name.find(['$', '}', ' '])?;
        (length > 0 && name[length..].starts_with('}')).then_some(start..start + length + 3)
    })
}

/// `NAME`, `NAME-if unset` or `NAME:-if unset or empty`.
fn environment(spec: &str) -> Option<String> {
    let Some((name, fallback)) = spec.split_once('-') else { return env::var(spec).ok() };
    let value = match name.strip_suffix(':') {
        Some(name) => env::var(name).ok().filter(|value| !value.is_empty()),
        None => env::var(name).ok(),
    };
    Some(value.unwrap_or_else(|| fallback.to_owned()))
}

fn heap_megabytes(java_options: &str) -> Option<f64> {
    let size = java_options.split_whitespace().rev().find_map(|word| word.strip_prefix("-Xmx"))?;
    let digits = size.trim_end_matches(char::is_alphabetic);
    let unit =
        ["", "k", "m", "g"].iter().position(|u| size[digits.len()..].eq_ignore_ascii_case(u));
    Some(digits.parse::<f64>().ok()? * 1024f64.powi(unit? as i32 - 2))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(entries: &[(&str, &str)]) -> Settings {
        Settings::new(entries.iter().map(|&(name, value)| (name.into(), value.into())).collect())
    }

    #[test]
    fn expands_as_hadoop_does() {
        let known = settings(&[
            ("a", "x"),
            ("x.y", "${a}${a}"),
            ("self", "<${self}>"),
            ("ping", "${pong}"),
            ("pong", "${ping}"),
        ]);
        for (value, expanded) in [
            ("${a}/${${a}.y}", "x/xx"),
            ("${a} ${unbound} ${a}", "x ${unbound} ${a}"),
            ("${} ${a b} $a ${a", "${} ${a b} $a ${a"),
            ("${self}", "${self}"),
            ("${env.CARGO_PKG_NAME:-other}", "hadoop-jni"),
            ("${env.NO_SUCH_NAME-a-b}${env.NO_SUCH_NAME:-}", "a-b"),
        ] {
            assert_eq!(known.expand(value).unwrap(), expanded);
        }
        assert!(known.get("ping").is_err());
    }

    #[test]
    fn a_jobs_own_settings_yield_to_the_runs_and_never_pose_as_hadoops() {
        let own = [("a", "job"), ("b", "first"), ("b", "last"), ("mapreduce.c", "job")];
        let all = settings(&[("a", "run")]).with_defaults(&own.map(|(n, v)| (n, v.into())));
        let found = ["a", "b", "mapreduce.c"].map(|name| all.get(name).unwrap());
        assert_eq!(found, [Some("run".into()), Some("last".into()), None]);
    }

    #[test]
    fn the_fold_table_fits_beside_the_heap() {
        let budget = |entries: &[_]| settings(entries).fold_budget(true).unwrap() >> 20;
        let (container, options) = ("mapreduce.map.memory.mb", "mapreduce.map.java.opts");
        assert_eq!(budget(&[(container, "-1")]), 100);
        assert_eq!(budget(&[(container, "512")]), 51);
        assert_eq!(budget(&[(options, "-Xmx1g -Xmx400m")]), 50);
        assert_eq!(budget(&[(container, "1024"), (options, "-Xmx1G")]), 16);
        assert_eq!(budget(&[("rust.memory.reserve.mb", "100")]), 52);
        assert_eq!(settings(&[(container, "512")]).fold_budget(false).unwrap(), 100 << 20);
    }
}
