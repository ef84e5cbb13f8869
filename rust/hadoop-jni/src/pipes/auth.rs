//! Parent and child show each other that they hold the job's secret.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use sha1::Sha1;
use sha2::Sha256;

use crate::Result;

const WRONG_DIGEST: &str = "authentication failed: the parent's digest does not match the secret";

/// Checks the parent's `digest` of its `challenge`, and returns the child's digest of that digest.
pub fn respond(secret: &[u8], digest: &str, challenge: &str) -> Result<String> {
    let tag = BASE64_STANDARD.decode(digest).map_err(|_| WRONG_DIGEST)?;
    // The settings come later, so only the length tells the algorithm.
    match tag.len() {
        20 => respond_with::<Hmac<Sha1>>(secret, &tag, digest, challenge),
        32 => respond_with::<Hmac<Sha256>>(secret, &tag, digest, challenge),
        _ => Err("authentication failed: the digest is neither HmacSHA1 nor HmacSHA256".into()),
    }
}

fn respond_with<M: Mac + KeyInit + Clone>(
    secret: &[u8],
    tag: &[u8],
    digest: &str,
    challenge: &str,
) -> Result<String> {
    let keyed = M::new_from_slice(secret)?;
    keyed.clone().chain_update(challenge).verify_slice(tag).map_err(|_| WRONG_DIGEST)?;
    Ok(BASE64_STANDARD.encode(keyed.chain_update(digest).finalize().into_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_as_hadoop_expects() {
        for (digest, answer) in [
            ("MHxWA2D78V7KtaeCmQUv5oowLXo=", "pKxGLywEc1J8Y9YNcYo5b8/i2Nk="),
            (
                "VRJKKH6N3FipfrPupjSk0xhUKNVS3horW9SVETVauro=",
                "3ASAio0qJfJmN7twUnL2owPvGv1aMJqfiUJ+XY0OBbM=",
            ),
        ] {
            assert_eq!(respond(b"secret", digest, "1234").unwrap(), answer);
            assert!(respond(b"secret\n", digest, "1234").is_err());
            assert!(respond(b"secret", digest, "1235").is_err());
        }
        assert!(respond(b"secret", "", "1234").is_err());
    }
}
