//! Splits an access log into visits per client, by secondary sort.

use std::fmt::Write;

use hadoop_jni::{Context, Output, Pairs, Result, Setup, Text};
use jiff::Timestamp;

/// A client, and the second at which it made a request.
type Request<'a> = (&'a Text, i64);

pub fn map(_offset: i64, line: &Text, out: &mut Output<Request, ()>) -> Result<()> {
    parse(line)?.map_or(Ok(()), |request| out.emit(request, ()))
}

/// Reads `CLIENT - - [10/Oct/2026:13:55:36 -0700] ...`, as Apache httpd and nginx write it.
pub fn parse(line: &Text) -> Result<Option<Request<'_>>> {
    let Some(client) = line.words().next() else { return Ok(None) };
    let (time, _) = line
        .split_once(b'[')
        .and_then(|(_, rest)| rest.split_once(b']'))
        .ok_or("the line has no [time]")?;
    Ok(Some((client, Timestamp::strptime("%d/%b/%Y:%H:%M:%S %z", time)?.as_second())))
}

pub struct Visits {
    longest_pause: i64,
    line: String,
}

impl Setup for Visits {
    fn setup(context: &Context) -> Result<Self> {
        let longest_pause = context.setting("sessions.gap.seconds")?.unwrap_or(30 * 60);
        Ok(Self { longest_pause, line: String::new() })
    }
}

impl Visits {
    /// Gets all of one client's requests, in the order of their times.
    pub fn reduce(
        &mut self,
        (client, first): Request,
        requests: &mut Pairs<Request, ()>,
        out: &mut Output<&Text, &str>,
    ) -> Result<()> {
        let (mut start, mut end, mut count) = (first, first, 0);
        while let Some(((_, time), ())) = requests.next() {
            if time - end > self.longest_pause {
                out.emit(client, self.describe(start, end, count)?)?;
                (start, count) = (time, 0);
            }
            (end, count) = (time, count + 1);
        }
        out.emit(client, self.describe(start, end, count)?)
    }

    fn describe(&mut self, start: i64, end: i64, requests: u64) -> Result<&str> {
        self.line.clear();
        write!(self.line, "{}\t{}\t{requests}", Timestamp::from_second(start)?, end - start)?;
        Ok(&self.line)
    }
}
