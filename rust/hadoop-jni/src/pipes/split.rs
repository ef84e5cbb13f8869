//! Tells which of a job's inputs a split belongs to: the run names one path for each, in order.

use super::settings::Settings;
use crate::engine::steps::Steps;
use crate::{Result, Writable};

const INPUT_PATHS: &str = "mapreduce.input.fileinputformat.inputdir";

pub struct FileSplit<'a> {
    pub file: &'a str,
    pub start: i64,
}

impl<'a> FileSplit<'a> {
    /// `None` for a split of any other class.
    pub fn parse(mut split: &'a [u8]) -> Option<Self> {
        let (file, start) = (<&str>::read(&mut split).ok()?, i64::read(&mut split).ok()?);
        (split.len() == size_of::<i64>()).then_some(Self { file, start })
    }
}

pub fn input_name(job: &Steps, file: Option<&str>, settings: &Settings) -> Result<&'static str> {
    let names = Vec::from_iter(job.mappers.iter().map(|mapper| mapper.input));
    match names[..] {
        [] => return Err("it has no mapper; name a Java one with -map".into()),
        [only] => return Ok(only),
        _ => {}
    }
    let paths = unescaped_list(&settings.get(INPUT_PATHS)?.unwrap_or_default());
    if paths.len() != names.len() {
        return Err(format!("it needs one input path for each of {names:?}, not {paths:?}").into());
    }
    let file = file.ok_or("with several inputs, the input format must make plain FileSplits")?;
    let default = settings.word("fs.defaultFS")?.unwrap_or_default();
    match owners(&paths, file, &default)[..] {
        [only] => Ok(names[only]),
        _ => Err(format!("{file} must belong to exactly one of the inputs {paths:?}").into()),
    }
}

/// The indexes of the globs that hold `file`.
fn owners(globs: &[String], file: &str, default_file_system: &str) -> Vec<usize> {
    let (default, file) = (Uri::parse(default_file_system), Uri::parse(file));
    let glob = |index: usize| Uri::parse(&globs[index]);
    let mut owners = Vec::from_iter((0..globs.len()).filter(|&at| holds(glob(at).path, file.path)));
    // A file system may name its files by another host than it was given, so this comes last.
    if owners.len() > 1 {
        owners.retain(|&at| glob(at).file_system(&default) == file.file_system(&default));
    }
    owners
}

/// Whether the glob matches the file or a folder above it.
fn holds(glob: &str, file: &str) -> bool {
    let folders = file.match_indices('/').map(|(end, _)| &file[..end.max(1)]);
    folders.chain([file]).any(|path| fast_glob::glob_match(glob, path))
}

/// A Hadoop path as it prints itself, with nothing escaped. A part that is left out is empty.
struct Uri<'a> {
    scheme: &'a str,
    authority: &'a str,
    path: &'a str,
}

impl<'a> Uri<'a> {
    fn parse(text: &'a str) -> Self {
        let (scheme, rest) =
            text.find(":/").map_or(("", text), |at| (&text[..at], &text[at + 1..]));
        let (authority, path) = rest
            .strip_prefix("//")
            .map_or(("", rest), |rest| rest.find('/').map_or((rest, "/"), |at| rest.split_at(at)));
        Self { scheme, authority, path }
    }

    /// The same text for the ways to write one file system: with its defaults, or without them.
    fn file_system(&self, default: &Self) -> String {
        let is_default = self.authority.is_empty() && ["", default.scheme].contains(&self.scheme);
        let Self { scheme, authority, .. } = if is_default { default } else { self };
        format!("{scheme}://{}", authority.trim_end_matches(":8020")).to_lowercase()
    }
}

/// Splits at commas. A backslash makes the next character stand for itself.
fn unescaped_list(list: &str) -> Vec<String> {
    let (mut items, mut item, mut characters) = (Vec::new(), String::new(), list.chars());
    while let Some(character) = characters.next() {
        match character {
            ',' => items.push(std::mem::take(&mut item)),
            '\\' => item.extend(characters.next()),
            _ => item.push(character),
        }
    }
    items.push(item);
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_hadoops_globs() {
        let paths = unescaped_list(r"hdfs:/in/{a\,b}*,file:/logs\\[1\\],hdfs://name/in/c");
        let owners = |file| owners(&paths, file, "hdfs://name");
        assert_eq!(owners("hdfs://name:8020/in/b2/deep/part-0"), [0]);
        assert_eq!(owners("file:/logs[1]/x"), [1]);
        assert_eq!(owners("hdfs://name:8020/in/c"), [2]);
        assert_eq!(owners("hdfs://name:8020/in/cc/part-0"), [0; 0]);
        assert_eq!(owners("file:/logs1/x"), [0; 0]);
    }

    #[test]
    fn one_path_may_be_on_several_file_systems() {
        let paths = unescaped_list("hdfs:/in,hdfs://b/in,hdfs://b:9000/in,file:/in,s3a://b/in");
        let files = ["hdfs://a:8020", "hdfs://B:8020", "hdfs://b:9000", "file:", "s3a://b"];
        for (index, file_system) in files.into_iter().enumerate() {
            assert_eq!(owners(&paths, &format!("{file_system}/in/x"), "hdfs://a/"), [index]);
        }
        let overlapping = unescaped_list("hdfs://a/in,hdfs://a:8020/in/x");
        assert_eq!(owners(&overlapping, "hdfs://a:8020/in/x", "file:///"), [0, 1]);
    }
}
