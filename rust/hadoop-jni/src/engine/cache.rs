//! Hadoop's distributed cache, as a task's settings list it.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::host::Host;
use crate::Result;

/// The settings that list where the entries of a kind came from, and where their copies are.
fn lists(kind: &str) -> [String; 2] {
    ["", "local."].map(|place| format!("mapreduce.job.cache.{place}{kind}"))
}

/// The local copy of a file or archive, by its name or `#link`.
pub fn find(host: &dyn Host, name: &str) -> Result<PathBuf> {
    let mut names = Vec::new();
    for [sources, copies] in ["files", "archives"].map(lists) {
        let sources = host.setting(&sources)?.unwrap_or_default();
        let copies = host.setting(&copies)?.unwrap_or_default();
        let mut links = Vec::from_iter(sources.split_terminator(',').map(link));
        // Local mode gives URIs, copies a link only once, and does not name the copy after it.
        if copies.starts_with("file:") {
            let mut seen = HashSet::new();
            links.retain(|link| seen.insert(link.clone()));
        }
        let mut pairs = links.iter().zip(copies.split_terminator(','));
        if let Some((_, copy)) = pairs.find(|(link, _)| *link == name) {
            return Ok(copy.strip_prefix("file:").map_or(copy.into(), decode).into_owned().into());
        }
        names.extend(links);
    }
    Err(format!("the distributed cache has no {name:?}, only {names:?}; ship it with -files")
        .into())
}

/// What to append to which setting, for [`find`] to know a local file as `name`.
pub fn entries(name: &str, file: &Path) -> [(String, String); 2] {
    let encode = |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
    let [sources, copies] = lists("files");
    let copy = encode(&file.to_string_lossy());
    [(sources, format!("#{},", encode(name))), (copies, format!("file:{copy},"))]
}

fn link(uri: &str) -> String {
    decode(uri.split_once('#').or(uri.rsplit_once('/')).map_or(uri, |(_, link)| link)).into_owned()
}

fn decode(uri_part: &str) -> Cow<'_, str> {
    percent_decode_str(uri_part).decode_utf8_lossy()
}
