//! The job's settings, which Hadoop sends with `${...}` unexpanded.

use std::collections::HashMap;
use std::env;
use std::ops::Range;

use super::uplink::fatal;
use crate::Result;
use crate::engine::budget::{Budget, Container};

/// As in Hadoop's `Configuration`.
const MOST_SUBSTITUTIONS: usize = 20;

/// How the names of the system properties that every task's JVM has begin.
const JVM_PROPERTIES: [&str; 8] =
    ["java.", "os.", "user.", "file.", "line.", "path.", "sun.", "yarn.app.container."];

pub struct Settings(HashMap<String, String>);

impl Settings {
    pub fn new(entries: Vec<(String, String)>) -> Self {
        Self(HashMap::from_iter(entries))
    }

    pub fn get(&self, name: &str) -> Result<Option<String>> {
        self.0.get(name).map(|value| self.expand(value)).transpose()
    }

    /// Like [`get`](Self::get), but refuses a value that Java would have expanded further.
    pub fn for_job(&self, name: &str) -> Result<Option<String>> {
        let Some(value) = self.get(name)? else { return Ok(None) };
        match first_variable(&value).map(|place| &value[place.start + 2..place.end - 1]) {
            Some(variable) if self.is_jvm_property(variable) => Err(fatal(format!(
                "the setting {name} uses the JVM's property {variable}, which `hadoop pipes` does \
                 not pass on; write out its value, or use `hadoop-jni run --pipes`"
            ))),
            _ => Ok(Some(value)),
        }
    }

    fn is_jvm_property(&self, name: &str) -> bool {
        let option = format!("-D{name}=");
        JVM_PROPERTIES.iter().any(|prefix| name.starts_with(prefix))
            || self.0.iter().any(|(key, value)| key.ends_with(".opts") && value.contains(&option))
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

    /// On YARN the child shares its container with the task's JVM.
    pub fn budget(&self, is_in_container: bool) -> Result<Budget> {
        let sort_mb = self.number("mapreduce.task.io.sort.mb")?.unwrap_or(100.0);
        let container = is_in_container.then(|| self.container()).transpose()?;
        Ok(Budget::new(sort_mb as i64, container))
    }

    /// Hadoop derives the heap from the container, or the container from the heap.
    fn container(&self) -> Result<Container> {
        let ratio = self.number("mapreduce.job.heap.memory-mb.ratio")?.unwrap_or(0.8);
        let options = self.get("mapreduce.map.java.opts")?.or(self.get("mapred.child.java.opts")?);
        let heap = options.as_deref().and_then(heap_megabytes);
        let size = self.number("mapreduce.map.memory.mb")?.filter(|&size| size > 0.0);
        let size = size.or(heap.map(|heap| heap / ratio)).unwrap_or(1024.0);
        Ok(Container {
            size_mb: size as i64,
            heap_mb: heap.unwrap_or(size * ratio).ceil() as i64,
            reserved_mb: self.number("rust.memory.reserve.mb")?.unwrap_or(0.0) as i64,
            // Java runs only Hadoop's own code, with a sort buffer of a fixed size.
            heap_may_fill: false,
        })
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
    fn a_property_that_only_the_jvm_has_is_refused() {
        let known = settings(&[
            ("mapreduce.map.java.opts", "-Dzone=north"),
            ("standard", "${java.io.tmpdir}/a"),
            ("given", "${zone}"),
            ("unbound", "Dear ${name}"),
        ]);
        assert!(known.for_job("standard").unwrap_err().to_string().contains("java.io.tmpdir"));
        assert!(known.for_job("given").is_err());
        assert_eq!(known.for_job("unbound").unwrap().unwrap(), "Dear ${name}");
    }

    #[test]
    fn the_fold_table_fits_beside_the_heap() {
        let budget = |entries: &[_]| settings(entries).budget(true).unwrap().total() >> 20;
        let (container, options) = ("mapreduce.map.memory.mb", "mapreduce.map.java.opts");
        assert_eq!(budget(&[(container, "-1")]), 100);
        assert_eq!(budget(&[(container, "512")]), 51);
        assert_eq!(budget(&[(options, "-Xmx1g -Xmx400m")]), 50);
        assert_eq!(budget(&[(container, "1024"), (options, "-Xmx1G")]), 16);
        assert_eq!(budget(&[("rust.memory.reserve.mb", "100")]), 52);
        assert_eq!(settings(&[(container, "512")]).budget(false).unwrap().total(), 100 << 20);
    }
}
