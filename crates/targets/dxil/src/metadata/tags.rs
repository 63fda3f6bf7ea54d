//! The tags in metadata's lists of pairs, for those who write such a list and those who read it.

/// Of an entry point's properties.
pub mod entry {
    pub const FLAGS: u32 = 0;
    pub const GEOMETRY: u32 = 1;
    pub const DOMAIN: u32 = 2;
    pub const HULL: u32 = 3;
    pub const THREADS: u32 = 4;
    pub const AUTO_BINDING_SPACE: u32 = 5;
    pub const RAY_PAYLOAD_BYTES: u32 = 6;
    pub const RAY_ATTRIBUTE_BYTES: u32 = 7;
    pub const STAGE: u32 = 8;
    pub const MESH: u32 = 9;
    pub const AMPLIFICATION: u32 = 10;
    pub const WAVE_SIZE: u32 = 11;
    pub const ROOT_SIGNATURE: u32 = 12;
    pub const LAUNCH: u32 = 13;
    pub const IS_PROGRAM_ENTRY: u32 = 14;
    pub const NODE_ID: u32 = 15;
    pub const ROOT_TABLE_INDEX: u32 = 16;
    pub const SHARES_INPUT_OF: u32 = 17;
    pub const GRID: u32 = 18;
    pub const MAX_RECURSION: u32 = 19;
    pub const NODE_INPUTS: u32 = 20;
    pub const NODE_OUTPUTS: u32 = 21;
    pub const MAX_GRID: u32 = 22;
    pub const WAVE_SIZE_RANGE: u32 = 23;
    pub const SHARED_LIMIT: u32 = 24;
}

/// Of an SRV or a UAV.
pub mod view {
    pub const COMPONENT: u32 = 0;
    pub const STRIDE: u32 = 1;
    pub const FEEDBACK: u32 = 2;
    pub const WIDE_ATOMICS: u32 = 3;
    pub const REORDER_COHERENT: u32 = 4;
}

/// Of an element of a signature.
pub mod element {
    pub const STREAM: u32 = 0;
    pub const INDEXED_COLUMNS: u32 = 2;
    pub const USED_COLUMNS: u32 = 3;
}

/// Of a field's annotation.
pub mod field {
    pub const MATRIX: u32 = 2;
    pub const OFFSET: u32 = 3;
    pub const NAME: u32 = 6;
    pub const COMPONENT: u32 = 7;
    pub const USED: u32 = 9;
    pub const BIT_FIELDS: u32 = 11;
    pub const BIT_WIDTH: u32 = 12;
    pub const VECTOR: u32 = 13;
}

/// Of a node's input or output.
pub mod port {
    pub const OUTPUT_ID: u32 = 0;
    pub const FLAGS: u32 = 1;
    pub const RECORD: u32 = 2;
    pub const MAX_RECORDS: u32 = 3;
    pub const SHARES_MAX_RECORDS: u32 = 4;
    pub const ARRAY_SIZE: u32 = 5;
    pub const IS_SPARSE: u32 = 6;
}

/// Of a node's record.
pub mod record {
    pub const BYTES: u32 = 0;
    pub const GRID: u32 = 1;
    pub const ALIGNMENT: u32 = 2;
}
