//! Parent and child show each other that they hold the job's secret.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::digest::Digest;
use hmac::digest::common::BlockSizeUser;
use hmac::{KeyInit, Mac, SimpleHmac};

use crate::Result;

const WRONG_DIGEST: &str = "authentication failed: the parent's digest does not match the secret \
    under any HMAC of MD5, SHA-1, SHA-2 or SHA-3";

type Responder = fn(&[u8], &[u8], &str, &str) -> Option<String>;

/// The JDK's HMACs, any of which `hadoop.security.secret-manager.key-generator.algorithm` may name.
const ALGORITHMS: [Responder; 12] = [
    respond_with::<sha1::Sha1>,
    respond_with::<md5::Md5>,
    respond_with::<sha2::Sha224>,
    respond_with::<sha2::Sha256>,
    respond_with::<sha2::Sha384>,
    respond_with::<sha2::Sha512>,
    respond_with::<sha2::Sha512_224>,
    respond_with::<sha2::Sha512_256>,
    respond_with::<sha3::Sha3_224>,
    respond_with::<sha3::Sha3_256>,
    respond_with::<sha3::Sha3_384>,
    respond_with::<sha3::Sha3_512>,
];

/// Checks the parent's `digest` of its `challenge`, and returns the child's digest of that digest.
pub fn respond(secret: &[u8], digest: &str, challenge: &str) -> Result<String> {
    let tag = BASE64_STANDARD.decode(digest).map_err(|_| WRONG_DIGEST)?;
    // The settings come later, so the algorithm is the one that gives this digest.
    let answer = ALGORITHMS.iter().find_map(|respond| respond(secret, &tag, digest, challenge));
    Ok(answer.ok_or(WRONG_DIGEST)?)
}

fn respond_with<Hash: Digest + BlockSizeUser + Clone>(
    secret: &[u8],
    tag: &[u8],
    digest: &str,
    challenge: &str,
) -> Option<String> {
    let keyed = SimpleHmac::<Hash>::new_from_slice(secret).ok()?;
    keyed.clone().chain_update(challenge).verify_slice(tag).ok()?;
    Some(BASE64_STANDARD.encode(keyed.chain_update(digest).finalize().into_bytes()))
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
