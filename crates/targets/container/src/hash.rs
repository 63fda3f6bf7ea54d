//! The two digests of a container.

use md5::{Digest, Md5};

const BLOCK: usize = 64;
const MD5_START: [u32; 4] = [0x6745_2301, 0xEFCD_AB89, 0x98BA_DCFE, 0x1032_5476];

/// The `HASH` part's digest, by which tools know a shader: plain MD5 of the bitcode.
pub fn shader_hash(bitcode: &[u8]) -> [u8; 16] {
    Md5::digest(bitcode).into()
}

/// The container hash of hlsl-specs INF-0004: MD5's rounds, but the last block starts with the bit count and
/// ends with a word derived from it.
pub(crate) fn signature(data: &[u8]) -> [u8; 16] {
    let (whole, rest) = data.as_chunks::<BLOCK>();
    let bits = (data.len() as u32).wrapping_mul(8);
    let mut tail = [[0; BLOCK]; 2];
    let (used, start) = if rest.len() < BLOCK - 8 { (1, 4) } else { (2, 0) };
    tail[0][start..][..rest.len()].copy_from_slice(rest);
    tail[0][start + rest.len()] = 0x80;
    tail[used - 1][..4].copy_from_slice(&bits.to_le_bytes());
    tail[used - 1][BLOCK - 4..].copy_from_slice(&(bits >> 2 | 1).to_le_bytes());

    let mut state = MD5_START;
    md5::block_api::compress(&mut state, whole);
    md5::block_api::compress(&mut state, &tail[..used]);
    std::array::from_fn(|at| state[at / 4].to_le_bytes()[at % 4])
}
