//! The pools and tables of the `RDAT` part. The validator builds them again and compares bytes, so the order in
//! which things are added matters.

use base::HashMap;
use container::PutWords;

const VERSION: u32 = 0x10;
/// An absent list or record.
pub const NONE: u32 = u32::MAX;

/// The numbers are the format's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    Strings = 1,
    Lists,
    Resources,
    Functions,
    Bytes,
    Subobjects,
    NodeIds,
    PortAttributes,
    NodeAttributes,
    Ports,
    Nodes,
    Elements = 13,
    Vertex,
    Pixel,
    Hull,
    Domain,
    Geometry,
    Compute,
    Mesh,
    Amplification,
}

#[derive(Default)]
pub struct Tables {
    parts: [Vec<u8>; Part::Amplification as usize + 1],
    /// Where each item already is.
    known: HashMap<(Part, Vec<u8>), u32>,
}

impl Tables {
    /// Returns the offset of the item.
    fn add(&mut self, part: Part, bytes: Vec<u8>) -> u32 {
        let data = &mut self.parts[part as usize];
        *self.known.entry((part, bytes)).or_insert_with_key(|(_, bytes)| {
            data.extend(bytes);
            (data.len() - bytes.len()) as u32
        })
    }

    pub fn string(&mut self, text: &str) -> u32 {
        self.add(Part::Strings, text.bytes().chain([0]).collect())
    }

    pub fn bytes(&mut self, bytes: Vec<u8>) -> u32 {
        self.add(Part::Bytes, bytes)
    }

    pub fn list(&mut self, items: &[u32]) -> u32 {
        self.add(Part::Lists, to_bytes(&[&[items.len() as u32], items].concat())) / 4
    }

    pub fn list_if_any(&mut self, items: &[u32]) -> u32 {
        if items.is_empty() { NONE } else { self.list(items) }
    }

    /// Returns the index of the record.
    pub fn record(&mut self, part: Part, words: &[u32]) -> u32 {
        const HEADER_BYTES: u32 = 8;
        let stride = 4 * words.len() as u32;
        if self.parts[part as usize].is_empty() {
            self.parts[part as usize].put_words(&[0, stride]);
        }
        let offset = self.add(part, to_bytes(words));
        let data = &mut self.parts[part as usize];
        let count = (data.len() as u32 - HEADER_BYTES) / stride;
        data[..4].copy_from_slice(&count.to_le_bytes());
        (offset - HEADER_BYTES) / stride
    }

    pub fn finish(mut self) -> Vec<u8> {
        use Part::*;
        #[rustfmt::skip]
        let order = [
            Strings, Resources, Functions, Lists, Bytes, Subobjects, NodeIds, NodeAttributes, PortAttributes, Ports, Nodes,
            Elements, Vertex, Pixel, Hull, Domain, Geometry, Compute, Mesh, Amplification,
        ];
        self.parts.iter_mut().for_each(Vec::pad_to_word);
        let parts = order.map(|part| (part as u32, &self.parts[part as usize]));
        let parts: Vec<_> = parts.into_iter().filter(|part| !part.1.is_empty()).collect();
        let (mut data, mut offset) = (to_bytes(&[VERSION, parts.len() as u32]), 8 + 4 * parts.len());
        for part in &parts {
            data.put_words(&[offset as u32]);
            offset += 8 + part.1.len();
        }
        for (kind, part) in parts {
            data.put_words(&[kind, part.len() as u32]);
            data.extend(part);
        }
        data
    }
}

fn to_bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
