//! The checksum by which the command knows that a file is still as it was written. The command includes
//! this file too.

/// FNV-1a, which guards against edits and not against forgery. Saved files hold it, so it must not change.
pub fn checksum(bytes: &[u8]) -> u64 {
    let mut sum: u64 = 0xCBF2_9CE4_8422_2325;
    for &byte in bytes {
        sum = (sum ^ u64::from(byte)).wrapping_mul(0x0000_0100_0000_01B3);
    }
    sum
}
