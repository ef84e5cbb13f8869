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

#[test]
fn files_joined_by_cat_give_the_clean_result() -> Result<()> {
    let twice = |line: &str| format!("\u{FEFF}{line}\r\n\u{FEFF}\r\n\u{FEFF}\u{FEFF}{line}\r\n");
    let grep = job("grep").setting("grep.pattern", "^E1").lines(twice("E1"));
    assert_eq!(grep.run()?.text()?, "E1\t2\n");
    assert_eq!(json_stats(&twice(r#"{"shop":"a","paid":2}"#)).run()?.text()?, "a\t2\t4\t2\t2\n");
    let sessions = job("sessions").lines(twice("a - - [01/Mar/2026:10:00:00 +0000]"));
    assert_eq!(sessions.run()?.text()?, "a\t2026-03-01T10:00:00Z\t0\t2\n");
    assert_eq!(join(&twice("1\tA"), "1\tx").run()?.text()?, "1\tA\tx\n1\tA\tx\n");
    Ok(())
}

#[test]
fn json_stats_keeps_each_group_in_one_column() -> Result<()> {
    let lines = r#"{"shop": "a\r\n\tb", "paid": 1}
                   {"sh\u006fp": "a\\n", "paid": 2}"#;
    assert_eq!(json_stats(lines).run()?.text()?, "a\\r\\n\\tb\t1\t1\t1\t1\na\\\\n\t1\t2\t2\t2\n");
    Ok(())
}

#[test]
fn json_stats_ignores_what_other_fields_hold() -> Result<()> {
    let deep = "[".repeat(1000) + &"]".repeat(1000);
    let values = [
        "NaN",
        "-Infinity",
        r#""cut \ud83d""#,
        "\"a\tb\"",
        r#""C:\dir \"},""#,
        r#"{"paid": [NaN, "]"]}"#,
        &deep,
    ];
    for odd in values {
        let line = format!(r#"{{"a": {odd}, "shop": "a", "b": {odd} , "paid": 2, "c": {odd}}}"#);
        assert_eq!(json_stats(&line).run()?.text()?, "a\t1\t2\t2\t2\n");
    }
    let latin_1 = json_stats("").lines(b"{\"\xE9\": \"\xE9\", \"shop\": \"a\", \"paid\": 2}");
    assert_eq!(latin_1.run()?.text()?, "a\t1\t2\t2\t2\n");
    Ok(())
}

#[test]
fn json_stats_refuses_a_cut_line_that_runs_into_the_next() {
    for cut in [r#"{"a": "b"#, r#"{"a": tr"#, r#"{"a": [1, "#] {
        assert_fails(
            json_stats(&format!(r#"{cut}{{"shop": "a", "paid": 1}}"#)),
            "not one JSON object",
        );
    }
}

#[test]
fn json_stats_is_exact() -> Result<()> {
    let zeros = "0".repeat(49);
    let cases = [
        ["1772359200123456789", "1772359200123456801", "3544718400246913590"],
        ["0.1", "0.2", "0.3"],
        ["-0.05", "0.05", "0"],
        ["1772359200.123456788", "1772359200.123456789", "3544718400.246913577"],
        ["18446744073709551615", "18446744073709551616", "36893488147419103231"],
        [&format!("0.{zeros}1"), &format!("1{zeros}"), &format!("1{zeros}.{zeros}1")],
    ];
    for [min, max, sum] in cases {
        let line = |paid| format!(r#"{{"shop": "a", "paid": {paid}}}"#);
        let outcome = json_stats(&line(max)).lines(line(min)).run()?;
        assert_eq!(outcome.text()?, format!("a\t2\t{sum}\t{min}\t{max}\n"));
    }
    assert_fails(json_stats(r#"{"shop": "a", "paid": NaN}"#), "not a number");
    assert_fails(json_stats(r#"{"shop": "a", "paid": 1e999999999}"#), "out of range");
    Ok(())
}

const TIME: &str = "[01/Mar/2026:10:00:00 +0000]";

#[test]
fn sessions_finds_the_client_in_each_layout() -> Result<()> {
    let layouts = [
        "CLIENT - backup[bot] TIME",
        "CLIENT - Anna B, [x] TIME",
        "CLIENT ident anna TIME",
        "CLIENT, 10.0.0.9 - - TIME",
        "CLIENT,10.0.0.9 - - TIME",
        "shop.example:443 CLIENT - - TIME",
        "shop.example CLIENT, 10.0.0.9 - - TIME",
        "10.0.0.9:80 CLIENT - - TIME",
        "CLIENT shop.example - TIME",
        "CLIENT\t-\t-\tTIME",
        "\0\0\0CLIENT - - TIME",
        "TIME CLIENT TLSv1.3",
    ];
    for client in ["192.0.2.1", "2001:db8::1"] {
        let log = layouts.join("\n").replace("CLIENT", client).replace("TIME", TIME);
        let visit = format!("{client}\t2026-03-01T10:00:00Z\t0\t{}\n", layouts.len());
        assert_eq!(job("sessions").lines(log).run()?.text()?, visit);
    }
    Ok(())
}

#[test]
fn sessions_drops_the_port_of_a_client() -> Result<()> {
    let log =
        ["192.0.2.1:5001", "192.0.2.1:5002", "[::1]:5003"].map(|at| format!("{at} - - {TIME}\n"));
    assert_eq!(
        job("sessions").lines(log.concat()).run()?.text()?,
        "192.0.2.1\t2026-03-01T10:00:00Z\t0\t2\n::1\t2026-03-01T10:00:00Z\t0\t1\n"
    );
    Ok(())
}

#[test]
fn sessions_does_not_guess_a_client() {
    let starts = [
        "- - -",
        "10.0.0.9 192.0.2.1 - -",
        "shop.example:443 - -",
        "access.log:192.0.2.1 - -",
        "Mar  1 10:00:00 web nginx: 192.0.2.1 - -",
        "{\"log\":\"192.0.2.1 - -",
        "owner bucket",
        "",
    ];
    for start in starts {
        assert_fails(job("sessions").lines(format!("{start} {TIME} GET")), "the layout is not");
    }
}

fn join(left: &str, right: &str) -> JobTest {
    job("join").input("left").lines(left).input("right").lines(right)
}

#[test]
fn join_matches_no_null() -> Result<()> {
    assert_eq!(join("\\N\tA\n1\t\\N\nNULL\tB", "\\N\tx\n1\ty").run()?.text()?, "1\t\\N\ty\n");
    assert_fails(join("NULL\tA", "NULL\tx"), "the key NULL");
    Ok(())
}

#[test]
fn join_reads_quoted_rows_and_padded_keys() -> Result<()> {
    let outcome = join("\"1\"\t\"a \"\"b\"\"\"\t2\t\"\"", " 1  \t\"x\"\t5\" nail").run()?;
    assert_eq!(outcome.text()?, "1\ta \"b\"\t2\t\t\"x\"\t5\" nail\n");
    Ok(())
}

#[test]
fn join_names_what_is_not_tab_separated() {
    let tables = [
        ("1,A B", "commas"),
        ("\"1\",\"A\"", "commas"),
        ("1;2,5", "semicolons"),
        ("1\u{1}A, B", "Ctrl-A"),
        ("1|A", "bars"),
        ("1   A", "spaces"),
        ("1\t\"A\nB\"\t2", "line break"),
        ("\"1\"\t\"A\tB\"", "a tab"),
    ];
    for (table, cause) in tables {
        assert_fails(join(table, "1\tx"), cause);
        assert_fails(join("1\tx", table), cause);
    }
}

#[test]
fn join_can_take_lines_as_they_stand() -> Result<()> {
    let test = join("a, b\nNULL\t\"A", "a, b\tx\nNULL\ty").setting("join.verbatim", true);
    assert_eq!(test.run()?.text()?, "NULL\t\"A\ty\na, b\t\tx\n");
    Ok(())
}
