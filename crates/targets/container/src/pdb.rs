//! Shader PDB files: Microsoft's multi-stream format, with a container in its sixth stream.

use crate::PutWords;

const MAGIC: &[u8; 32] = b"Microsoft C/C++ MSF 7.00\r\n\x1aDS\0\0\0";
const BLOCK_BYTES: usize = 512;
/// After the header and two maps of free blocks, the list of the directory's blocks.
const LIST_BLOCK: usize = 3;
const CONTAINER_STREAM: usize = 5;
const VERSION: u32 = 20000404;

fn blocks(bytes: usize) -> usize {
    bytes.div_ceil(BLOCK_BYTES)
}

/// A debugger matches the file to its shader by `hash`.
pub fn write(container: &[u8], hash: [u8; 16]) -> Vec<u8> {
    let mut identity = Vec::new();
    identity.put_words(&[VERSION, 0, 1]);
    identity.extend(hash);
    // An empty table of named streams, with room for one.
    identity.put_words(&[0, 0, 1, 0, 0, 0, 0]);
    let streams: [&[u8]; CONTAINER_STREAM + 1] = [&[], &identity, &[], &[], &[], container];

    let data_blocks: usize = streams.iter().map(|stream| blocks(stream.len())).sum();
    let directory_bytes = 4 * (1 + streams.len() + data_blocks);
    let first_of_directory = LIST_BLOCK + blocks(4 * blocks(directory_bytes));
    let first_of_data = first_of_directory + blocks(directory_bytes);
    let words = |words: &mut dyn Iterator<Item = usize>| words.flat_map(|word| (word as u32).to_le_bytes()).collect();

    let header = [BLOCK_BYTES, 1, first_of_data + data_blocks, directory_bytes, 0, LIST_BLOCK];
    let mut out: Vec<u8> = words(&mut header.into_iter());
    out.splice(..0, *MAGIC);
    out.resize(LIST_BLOCK * BLOCK_BYTES, 0);
    let list = words(&mut (first_of_directory..first_of_data));
    let sizes = [streams.len()].into_iter().chain(streams.iter().map(|stream| stream.len()));
    let directory = words(&mut sizes.chain(first_of_data..first_of_data + data_blocks));
    for piece in [&list[..], &directory].into_iter().chain(streams) {
        out.extend(piece);
        out.resize(out.len().next_multiple_of(BLOCK_BYTES), 0);
    }
    out
}

/// The container in a file, unless it is not a whole shader PDB.
pub fn read(file: &[u8]) -> Option<Vec<u8>> {
    let words = |bytes: &[u8]| -> Vec<usize> {
        bytes.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it) as usize).collect()
    };
    let &[block_bytes @ (4..), _, _, directory_bytes, _, list_block] = &words(file.strip_prefix(MAGIC)?.get(..24)?)[..]
    else {
        return None;
    };
    let gather = |blocks: &[usize], len: usize| {
        let blocks = blocks.get(..len.div_ceil(block_bytes)).filter(|_| len <= file.len())?;
        let blocks: Option<Vec<&[u8]>> = blocks.iter().map(|&at| file.chunks(block_bytes).nth(at)).collect();
        Some(blocks?.concat().get(..len)?.to_vec())
    };
    let list = file.get(list_block.checked_mul(block_bytes)?..)?.get(..4 * directory_bytes.div_ceil(block_bytes))?;
    let directory = words(&gather(&words(list), directory_bytes)?);
    let (sizes, lists) = directory.get(1..)?.split_at_checked(directory[0])?;
    let earlier: usize = sizes.get(..CONTAINER_STREAM)?.iter().map(|size| size.div_ceil(block_bytes)).sum();
    gather(lists.get(earlier..)?, *sizes.get(CONTAINER_STREAM)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_container_of_many_blocks_comes_back() {
        let container: Vec<u8> = (0..100_001u32).map(|at| (at % 251) as u8).collect();
        let file = write(&container, [7; 16]);
        assert_eq!(read(&file), Some(container));
        assert_eq!(read(&file[..file.len() / 2]), None);
    }
}
