//! Whole conversations with a scripted parent. Real Hadoop is the parent in tests/jobs.

use std::io::{self, Cursor, Read};
use std::sync::{Arc, Mutex};

use super::downlink::*;
use super::uplink::*;
use super::*;
use crate::data::vint;
use crate::engine::context::lock;
use crate::{Format, Job, Output, Text, Values, Writable, with_cleanup};

/// Sends each line's length, with the line.
fn lengths(_: i64, line: &Text, out: &mut Output<i32, (i64, &Text)>) -> Result<()> {
    out.emit(line.len() as i32, (1, line))
}

fn count(length: i32, lines: &mut Values<(i64, &Text)>, out: &mut Output<i32, f64>) -> Result<()> {
    let mut total = 0.0;
    while let Some((weight, _)) = lines.next() {
        total += weight as f64;
    }
    out.context().count("Test", "GROUPS", 1)?;
    out.emit(length, total)
}

fn exports() -> Exports {
    let job = || Job::map(lengths).reduce(count);
    fn keep(
        _: &mut (),
        _: i32,
        _: &mut Values<(i64, &Text)>,
        _: &mut Output<i32, i32>,
    ) -> Result<()> {
        Ok(())
    }
    let total = with_cleanup(keep, |_: &mut (), out: &mut Output<i32, i32>| out.emit(0, 0));
    let tally = |_: &mut (), out: &mut Output<i32, i32>| out.context().count("Test", "TASKS", 1);
    Exports::default()
        .job("lengths", job())
        .job("tally", Job::map(lengths).reduce(with_cleanup(keep, tally)))
        .job("total", Job::map(lengths).reduce(total))
        .job("map-only", job().map_only())
        .job("binary-in", job().reads(Format::SequenceFile))
        .job("binary-out", job().writes(Format::SequenceFile))
        .job("whole", job().reads_whole_files())
}

#[derive(Clone, Default)]
struct Script(Vec<u8>);

impl Script {
    fn with(mut self, numbers: &[i64], fields: &[&[u8]]) -> Self {
        numbers.iter().for_each(|&number| vint::write(number, &mut self.0));
        fields.iter().for_each(|field| Text::new(field).write(&mut self.0).unwrap());
        self
    }

    /// The start of a task of `hadoop pipes`, with more settings as `name=value`.
    fn start(settings: &[&str]) -> Self {
        let classic = ["mapreduce.pipes.isjavarecordwriter=true", "mapreduce.job.reduces=2"];
        let words = classic.iter().chain(settings).flat_map(|setting| setting.split('='));
        let words = Vec::from_iter(words.map(str::as_bytes));
        Self::default()
            .with(&[AUTHENTICATION_REQ], &[b"MHxWA2D78V7KtaeCmQUv5oowLXo=", b"1234"])
            .with(&[START, 0, SET_JOB_CONF, words.len() as i64], &words)
    }

    fn map(self, lines: &[&[u8]]) -> Self {
        let split = [b"\x08file:/in".as_slice(), &[0; 16]].concat();
        let start = self.with(&[RUN_MAP], &[&split]).with(&[2, 1], &[]);
        let start = start.with(&[SET_INPUT_TYPES], &[i64::CLASS, String::CLASS].map(str::as_bytes));
        let all =
            lines.iter().fold(start, |script, line| script.with(&[MAP_ITEM], &[&[0; 8], line]));
        all.with(&[CLOSE], &[])
    }

    fn reduce(self, keys: &[&[u8]]) -> Self {
        let group = |script: Self, key: &&[u8]| {
            let script = script.with(&[REDUCE_KEY], &[key]);
            script.with(&[REDUCE_VALUE], &[ONE_AB]).with(&[REDUCE_VALUE], &[ONE_AB])
        };
        keys.iter().fold(self.with(&[RUN_REDUCE, 0, 1], &[]), group).with(&[CLOSE], &[])
    }

    /// What the child sent, and how it ended. It reads at most `chunk` bytes at a time.
    fn play(&self, program: &str, chunk: usize) -> (Vec<u8>, Result<()>) {
        let (sent, uplink) = (Sent::default(), Uplink::default());
        uplink.connect(sent.clone());
        let downlink = Downlink::new(Trickle(Cursor::new(self.0.clone()), chunk));
        let outcome = serve(exports(), program, b"secret", downlink, &uplink);
        (lock(&sent.0).clone(), outcome)
    }

    #[track_caller]
    fn assert_sends(&self, program: &str, expected: &Self) {
        let (sent, outcome) = self.play(program, 1);
        outcome.unwrap();
        assert!(memchr::memmem::find(&sent, &expected.0).is_some(), "{}", sent.escape_ascii());
        assert_eq!(sent.last(), Some(&DONE));
    }

    #[track_caller]
    fn assert_fails(&self, program: &str, reason: &str) {
        let message = self.play(program, 64).1.unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

/// The tuple `(1, "ab")`, and the ordered form of `2i32`.
const ONE_AB: &[u8] = b"\x80\0\0\0\0\0\0\x01ab\0\0";
const TWO: &[u8] = b"\x80\0\0\x02";

struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(self.1 as u64).read(buffer)
    }
}

#[derive(Clone, Default)]
struct Sent(Arc<Mutex<Vec<u8>>>);

impl Write for Sent {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Write::write(&mut *lock(&self.0), bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn typed_records_are_shuffled_in_order_and_printed_at_the_end() {
    let shuffled = Script::default().with(&[PARTITIONED_OUTPUT.into(), 0], &[TWO, ONE_AB]);
    Script::start(&[]).map(&[b"ab"]).assert_sends("lengths", &shuffled);
    let printed = Script::default().with(&[OUTPUT.into()], &[b"2", b"2.0"]);
    Script::start(&[]).reduce(&[TWO]).assert_sends("lengths", &printed);
}

#[test]
fn a_setting_or_the_programs_name_picks_the_job() {
    let task = |settings| Script::start(settings).map(&[b"ab"]);
    task(&["rust.pipes.job=lengths"]).assert_sends("map-only", &Script::default());
    task(&[])
        .assert_fails("other", "set rust.pipes.job, or name the executable, as one of: lengths,");
    task(&["rust.pipes.job=typo"]).assert_fails("lengths", "no Rust job is named typo");
    let only = Exports::default().job("only", Job::map(lengths));
    assert_eq!(pick_job(only, "other", &Settings::new(Vec::new())).unwrap().name, "only");
}

#[test]
fn java_code_over_encoded_data_is_refused() {
    for setting in [
        "mapreduce.job.output.key.comparator.class=My",
        "mapreduce.job.output.group.comparator.class=My",
        "mapreduce.pipes.partitioner=My",
        "mapreduce.pipes.isjavareducer=true",
        "mapred.combiner.class=My",
    ] {
        let name = setting.split('=').next().unwrap();
        let reason = format!("IntWritable encoded as Text, which the Java code that {name} asks");
        Script::start(&[setting]).map(&[]).assert_fails("lengths", &reason);
    }
    let java_mapper = Script::start(&["mapreduce.pipes.isjavamapper=true"]);
    java_mapper.reduce(&[TWO]).assert_fails("lengths", "isjavamapper");
}

#[test]
fn a_run_that_contradicts_the_job_is_refused() {
    let writer = "mapred.output.format.class=org.apache.hadoop.mapred.SequenceFileOutputFormat";
    for (job, settings, reason) in [
        ("map-only", &[][..], "add -D mapreduce.job.reduces=0"),
        ("binary-in", &[], "add -inputformat org.apache.hadoop.mapred.SequenceFileInputFormat"),
        ("binary-out", &[], "add -writer org.apache.hadoop.mapred.SequenceFileOutputFormat"),
        ("binary-out", &[writer], "IntWritable would be stored as Text"),
        ("whole", &[], "needs `hadoop-jni run --pipes`"),
        ("lengths", &["mapreduce.job.output.key.class=My"], "mapreduce.job.output.key.class is My"),
        ("lengths", &["mapreduce.map.output.key.class=My"], "to be the same as"),
    ] {
        Script::start(settings).map(&[]).assert_fails(job, reason);
    }
    let overruled = Script::start(&["rust.pipes.configured=true"]);
    overruled.map(&[b"ab"]).assert_sends("map-only", &Script::default().with(&[], &[TWO]));
}

#[test]
fn nothing_is_dropped_in_silence() {
    let no_writer = Script::start(&["mapreduce.pipes.isjavarecordwriter=false"]);
    no_writer.clone().map(&[]).assert_fails("lengths", "isjavarecordwriter=true");
    no_writer.reduce(&[TWO]).assert_fails("lengths", "isjavarecordwriter=true");
    let no_reader = Script::start(&[]).with(&[RUN_MAP, 0, 2, 0], &[]);
    no_reader.assert_fails("lengths", "isjavarecordreader=true");
    Script::start(&[]).reduce(&[]).assert_fails("total", "would discard what this reducer emits");
    Script::start(&[]).reduce(&[]).assert_fails("tally", "would lose the 1 added to Test.TASKS");
    Script::start(&[]).map(&[b"\xFF\xFEa\0"]).assert_fails("lengths", "UTF-16");
}

#[test]
fn a_conversation_cut_off_anywhere_fails() {
    for whole in [Script::start(&[]).map(&[b"a", b""]), Script::start(&[]).reduce(&[TWO])] {
        for length in 0..whole.0.len() {
            Script(whole.0[..length].to_vec()).assert_fails("lengths", "closed the connection");
        }
    }
}

#[test]
fn damaged_conversations_end_the_same_however_they_arrive_and_never_panic() {
    let mut random = fastrand::Rng::with_seed(5);
    let start = Script::start(&["a=${b}", "b=${a}"]);
    let wholes = [start.clone().map(&[b"ab", &[b'x'; 200], b""]), start.reduce(&[TWO, TWO])];
    let mut successes = 0;
    for _ in 0..5000 {
        let mut bytes = wholes[random.usize(..2)].0.clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(30..bytes.len());
            let byte = [random.u8(..), random.u8(..11), random.u8(0x80..0x90)][random.usize(..3)];
            let removed = random.usize(..2);
            bytes.splice(at..at + removed, vec![byte; random.usize(..3)]);
        }
        let [whole, trickled] = [usize::MAX, random.usize(1..9)].map(|chunk| {
            let (sent, outcome) = Script(bytes.clone()).play("lengths", chunk);
            assert!(outcome.is_err() || sent.last() == Some(&DONE));
            outcome.map_err(|error| error.to_string())
        });
        assert_eq!(whole, trickled);
        assert!(!format!("{whole:?}").contains("panic"), "{whole:?}");
        successes += usize::from(whole.is_ok());
    }
    assert!((100..4000).contains(&successes), "{successes} runs reached the end");
}
