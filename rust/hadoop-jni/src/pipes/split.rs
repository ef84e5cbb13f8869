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
    let mut owners = names.iter().zip(&paths).filter(|(_, path)| holds(path, file));
    match (owners.next(), owners.next()) {
        (Some((name, _)), None) => Ok(name),
        _ => Err(format!("{file} must belong to exactly one of the inputs {paths:?}").into()),
    }
}

/// Whether the glob matches the file or a folder above it.
fn holds(glob: &str, file: &str) -> bool {
    let (glob, file) = (without_file_system(glob), without_file_system(file));
    let folders = file.match_indices('/').map(|(end, _)| &file[..end.max(1)]);
    folders.chain([file]).any(|path| fast_glob::glob_match(glob, path))
}

/// A split spells out the host and port, which the user's path may leave out.
fn without_file_system(uri: &str) -> &str {
    let path = uri.split_once(":/").map_or(uri, |(scheme, _)| &uri[scheme.len() + 1..]);
    path.strip_prefix("//").map_or(path, |rest| rest.find('/').map_or("/", |at| &rest[at..]))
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
        let owners = |file| Vec::from_iter((0..3).filter(|&index| holds(&paths[index], file)));
        assert_eq!(owners("hdfs://name:8020/in/b2/deep/part-0"), [0]);
        assert_eq!(owners("file:/logs[1]/x"), [1]);
        assert_eq!(owners("hdfs://name:8020/in/c"), [2]);
        assert_eq!(owners("hdfs://name:8020/in/cc/part-0"), [0; 0]);
        assert_eq!(owners("file:/logs1/x"), [0; 0]);
    }
}
