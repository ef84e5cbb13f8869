//! Finds bytes in a short stretch of text, with no call and no branch for each byte.

use wide::u8x16;

/// The most that is searched at once.
pub const WINDOW: usize = 64;

/// One bit for each byte of `window` that is among `wanted`, none of which is zero.
#[inline(always)]
pub fn places_of<const N: usize>(wanted: [u8; N], window: &[u8]) -> u64 {
    let in_lane = |lane: &[u8]| {
        let lane: u8x16 = bytemuck::pod_read_unaligned(lane);
        let hits =
            wanted.iter().fold(u8x16::ZERO, |hits, &byte| hits | lane.simd_eq(u8x16::splat(byte)));
        u64::from(hits.to_bitmask())
    };
    let Some(last_lane) = window.len().checked_sub(16) else {
        let mut lane = [0; 16];
        lane[..window.len()].copy_from_slice(window);
        return in_lane(&lane);
    };
    // Lanes that would overrun overlap their neighbour instead.
    (0..WINDOW)
        .step_by(16)
        .map(|at| at.min(last_lane))
        .fold(0, |places, at| places | in_lane(&window[at..at + 16]) << at)
}
