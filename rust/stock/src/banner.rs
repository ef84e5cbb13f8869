//! Sorts lines, with a banner beside each.

use hadoop_jni::{Output, Result, Text};

const BANNER: &str = "***************************This is JNITest!!***************************";

pub fn decorate(_offset: i64, line: &Text, out: &mut Output<&Text, &str>) -> Result<()> {
    out.emit(line, BANNER)
}
