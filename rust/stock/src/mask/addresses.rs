//! Finds e-mail addresses, also where a URL, JSON or HTML has escaped them.

use std::ops::Range;

use hadoop_jni::Result;
use memchr::{memchr2, memchr3};
use regex::bytes::Regex;

const AT: &str = r"(?:@|＠|%40|%2540|\\u0040|&\#0?64;|&\#x40;)";
/// Scripts with no spaces between words. A name is wholly in these or has none of them.
const UNSPACED: &str = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]";
/// A letter beyond ASCII: escaped for JSON, escaped for a URL, or in Latin-1.
const ENCODED: &str = r"\\u[0-9a-fA-F]{4}|%[89a-fA-F][0-9a-fA-F]|(?-u:[\xC0-\xFF]+[a-zA-Z0-9-])";

pub struct Addresses {
    address: Regex,
}

impl Addresses {
    pub fn new() -> Result<Self> {
        let letter = format!(r"(?:[\p{{L}}\p{{M}}\p{{N}}_--{UNSPACED}]|{ENCODED})");
        let address = format!(
            r#"(?x)
            (?: \\* (?:{letter}|[%+]) (?:{letter}|[.%+'’&\#$!*~^-])* (?-u:[\xC0-\xFF])*
              | {UNSPACED}+
              | "[a-zA-Z0-9][a-zA-Z0-9\ ._-]*" )
            {AT}
            (?: (?: (?:{letter}|{UNSPACED}|-)+ (?-u:[\xC0-\xFF])* (?:\.|%2[eE]) )+
                (?: xn--[a-z0-9-]+ | [a-zA-Z][a-zA-Z0-9]* | [\p{{L}}\p{{M}}]+ )
              | [0-9]+(?:\.[0-9]+){{3}}
              | \[ (?:IPv6:)? [0-9a-fA-F:.]+ \] )"#
        );
        Ok(Self { address: Regex::new(&address)? })
    }

    pub fn find(&self, line: &[u8], mut found: impl FnMut(Range<usize>)) {
        // Most lines lack the first byte of every form of @, and that is much quicker to see.
        if memchr3(b'@', b'%', b'\\', line).or_else(|| memchr2(b'&', 0xEF, line)).is_some() {
            self.address.find_iter(line).for_each(|address| found(address.range()));
        }
    }
}
