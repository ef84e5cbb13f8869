//! Small jobs that each time one feature. scripts/bench checks them against their Java twins.

use std::time::{Duration, Instant};

use hadoop_jni::{Format, Job, NamedOutput, Output, Result, Text};

const KEY_LENGTH: usize = 10;
const ERRORS: NamedOutput<(), &Text> = NamedOutput::new("errors");

fn split_key(_offset: i64, line: &Text, out: &mut Output<&Text, &Text>) -> Result<()> {
    let (key, rest) = line.split_at_checked(KEY_LENGTH).ok_or("the line is shorter than a key")?;
    out.emit(Text::new(key), Text::new(rest))
}

fn keep(key: &Text, value: &Text, out: &mut Output<&Text, &Text>) -> Result<()> {
    out.emit(key, value)
}

/// Keys start with one of the 64 characters from '0' on.
fn by_range(key: &Text, reducers: usize) -> usize {
    usize::from(key[0] - b'0') * reducers / 64
}

fn word_total(file: &[u8]) -> Result<i64> {
    Ok(Text::new(file).words().count().try_into()?)
}

fn words_in_file(path: &Text, file: &[u8], out: &mut Output<&Text, i64>) -> Result<()> {
    out.emit(path.split(b'/').next_back().unwrap_or(path), word_total(file)?)
}

fn set_errors_apart(_offset: i64, line: &Text, out: &mut Output<(), &Text>) -> Result<()> {
    let status = line.words().nth(8).ok_or("the line has no status")?;
    if status[0] >= b'4' { out.emit_to(&ERRORS, (), line) } else { out.emit((), line) }
}

/// Keeps a core busy for 20 s in a split of 125 MB.
fn count_slowly(_offset: i64, line: &Text, out: &mut Output<i64, i64>) -> Result<()> {
    let (start, bytes) = (Instant::now(), u32::try_from(line.len())? + 1);
    while start.elapsed() < Duration::from_nanos(160) * bytes {}
    out.emit(bytes.into(), 1)
}

hadoop_jni::export! {
    job "slow" => Job::map(count_slowly).fold(|sum, n| *sum += n),
    job "sort" => Job::map(split_key),
    job "range-sort" => Job::map(split_key).partition(by_range),
    job "sequence-sort" => Job::map(keep).reads(Format::SequenceFile).writes(Format::SequenceFile),
    job "file-words" => Job::map(words_in_file).reads_whole_files(),
    job "split-log" => Job::map(set_errors_apart).map_only(),
    function "word-total" => word_total,
}
