//! How serialized keys are ordered.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::Result;
use crate::data::class::Class;

type Rewrite = dyn Fn(&[u8], &mut Vec<u8>) -> Result<()> + Send + Sync;

/// The order of a class that the engine knows, on keys that may first be rewritten as that class.
#[derive(Clone)]
pub struct Order {
    pub(super) class: Class,
    rewrite: Option<Arc<Rewrite>>,
}

impl Order {
    pub fn of_class(class: Class) -> Self {
        Self { class, rewrite: None }
    }

    /// The order of a function that appends, for a key, bytes whose unsigned order is that of the keys.
    pub fn by(
        sort_key: impl Fn(&[u8], &mut Vec<u8>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self { class: Class::Bytes, rewrite: Some(Arc::new(sort_key)) }
    }

    pub fn compare(&self, a: &[u8], b: &[u8]) -> Result<Ordering> {
        Ok(self
            .class
            .compare(self.as_class(a, &mut Vec::new())?, self.as_class(b, &mut Vec::new())?))
    }

    pub(super) fn rewrites(&self) -> bool {
        self.rewrite.is_some()
    }

    /// The key as [`class`](Self::class) orders it. A rewritten one is left in `scratch`.
    #[inline(always)]
    pub(super) fn as_class<'a>(&self, key: &'a [u8], scratch: &'a mut Vec<u8>) -> Result<&'a [u8]> {
        let Some(rewrite) = &self.rewrite else { return Ok(key) };
        scratch.clear();
        // The place of a BytesWritable's length, which its order skips.
        scratch.extend_from_slice(&[0; 4]);
        rewrite(key, scratch).map(|()| &scratch[..])
    }
}
