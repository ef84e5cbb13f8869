//! The example jobs on the real engine, with no JVM.

use JNITest::exports;
use hadoop_jni::testing::{self, JobTest};
use hadoop_jni::{Result, TextBuf};

fn job(name: &str) -> JobTest {
    testing::job(exports(), name).unwrap()
}

fn json_stats(lines: &str) -> JobTest {
    job("json-stats").setting("json.group", "shop").setting("json.value", "paid").lines(lines)
}

#[track_caller]
fn assert_fails(test: JobTest, reason: &str) {
    let message = test.run().unwrap_err().to_string();
    assert!(message.contains(reason), "{message}");
}

#[test]
fn grep_counts_each_match() -> Result<()> {
    let grep = job("grep").setting("grep.pattern", "E[0-9]+");
    assert_eq!(grep.lines("E1 E22 E1\n\nno\nE1").run()?.text()?, "E1\t3\nE22\t1\n");
    Ok(())
}

#[test]
fn grep_can_match_bytes_that_are_not_utf8() -> Result<()> {
    let outcome =
        job("grep").setting("grep.pattern", r"(?-u)caf\S").lines(b"caf\xE9 caf\xE9").run()?;
    assert_eq!(outcome.records::<TextBuf, i64>()?, [(b"caf\xE9".into(), 2)]);
    Ok(())
}

#[test]
fn a_missing_or_wrong_setting_is_named() {
    assert_fails(job("grep").lines("a"), "grep.pattern");
    assert_fails(job("grep").setting("grep.pattern", "(").lines("a"), "unclosed group");
    assert_fails(job("json-stats").lines("{}"), "json.group");
}

#[test]
fn json_stats_sums_up_each_group_across_tasks() -> Result<()> {
    let outcome = json_stats(
        r#"{"shop": "caf\u00e9", "paid": 2.5}
           {"paid": -1, "nested": {"shop": "other", "paid": 9}, "shop": "café"}
           {"shop": 7, "paid": 1e3}"#,
    )
    .lines(r#"{"shop": "café", "paid": 4}"#)
    .run()?;
    assert_eq!(outcome.text()?, "7\t1\t1000\t1000\t1000\ncafé\t3\t5.5\t-1\t4\n");
    Ok(())
}

#[test]
fn json_stats_can_group_by_the_field_that_it_sums() -> Result<()> {
    let test = json_stats("{\"paid\": 3}\n{\"paid\": 3}").setting("json.group", "paid");
    assert_eq!(test.run()?.text()?, "3\t2\t6\t3\t3\n");
    Ok(())
}

#[test]
fn json_stats_counts_records_that_lack_a_field() -> Result<()> {
    let outcome = json_stats("{\"shop\": \"a\"}\n \n{\"shop\": null, \"paid\": 1}\n").run()?;
    assert_eq!(outcome.text()?, "");
    assert_eq!(outcome.counter("JSON", "INCOMPLETE_RECORDS"), 2);
    Ok(())
}

#[test]
fn json_stats_refuses_what_it_cannot_sum() {
    assert_fails(json_stats(r#"{"shop": "a", "paid": "12"}"#), "not a number");
    assert_fails(json_stats(r#"{"shop": ["a"], "paid": 1}"#), "not a string");
    assert_fails(json_stats(r#"{"shop": "a", "paid": 1"#), "EOF");
    assert_fails(json_stats(r#"{"shop": "a", "paid": 1}{"shop": "b"}"#), "trailing");
}

#[test]
fn sessions_end_after_a_pause_of_over_half_an_hour() -> Result<()> {
    let log = "a - - [01/Mar/2026:11:00:01 +0000] \"GET /\" 200 1
b - - [01/Mar/2026:10:00:00 -0100] \"GET /[x]\" 200 1

a - - [01/Mar/2026:11:30:00 +0100] \"GET /\" 200 1
a - - [01/Mar/2026:10:00:00 +0000] \"GET /\" 200 1";
    assert_eq!(
        job("sessions").lines(log).run()?.text()?,
        "a\t2026-03-01T10:00:00Z\t1800\t2\n\
         a\t2026-03-01T11:00:01Z\t0\t1\n\
         b\t2026-03-01T11:00:00Z\t0\t1\n"
    );
    Ok(())
}

#[test]
fn sessions_refuses_a_line_without_a_real_time() {
    assert_fails(job("sessions").lines("a - - GET /"), "no [time]");
    assert_fails(job("sessions").lines("a - - [30/Feb/2026:10:00:00 +0000]"), "day");
}

#[test]
fn join_pairs_every_left_row_with_every_right_row() -> Result<()> {
    let left = job("join").input("left").lines("1\tA\n1\tB\n2\tunmatched\n\n\tno key\n4");
    let outcome =
        left.input("right").lines("1\tx\ty\n3\tunmatched\n\n\tno key\n1\tz\n4\tw").run()?;
    let text = outcome.text()?;
    let mut lines: Vec<&str> = text.lines().collect();
    lines.sort_unstable();
    assert_eq!(lines, ["1\tA\tx\ty", "1\tA\tz", "1\tB\tx\ty", "1\tB\tz", "4\t\tw"]);
    Ok(())
}
