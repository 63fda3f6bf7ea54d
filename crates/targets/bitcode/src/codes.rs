//! The numbers of LLVM 3.7's blocks and records.

pub mod block {
    pub const MODULE: u32 = 8;
    pub const ATTRIBUTE_LISTS: u32 = 9;
    pub const ATTRIBUTE_GROUPS: u32 = 10;
    pub const CONSTANTS: u32 = 11;
    pub const FUNCTION: u32 = 12;
    pub const SYMBOLS: u32 = 14;
    pub const METADATA: u32 = 15;
    pub const ATTACHMENTS: u32 = 16;
    pub const TYPES: u32 = 17;
}

/// Record codes, by the block they belong to.
pub mod code {
    pub const VERSION: u32 = 1;
    pub const TRIPLE: u32 = 2;
    pub const DATA_LAYOUT: u32 = 3;
    pub const GLOBAL: u32 = 7;
    pub const FUNCTION: u32 = 8;

    pub const ATTRIBUTE_LIST: u32 = 2;
    pub const ATTRIBUTE_GROUP: u32 = 3;

    pub const TYPE_COUNT: u32 = 1;
    pub const TYPE_VOID: u32 = 2;
    pub const TYPE_FLOAT: u32 = 3;
    pub const TYPE_DOUBLE: u32 = 4;
    pub const TYPE_INTEGER: u32 = 7;
    pub const TYPE_POINTER: u32 = 8;
    pub const TYPE_HALF: u32 = 10;
    pub const TYPE_ARRAY: u32 = 11;
    pub const TYPE_VECTOR: u32 = 12;
    pub const TYPE_METADATA: u32 = 16;
    pub const TYPE_LITERAL_STRUCT: u32 = 18;
    pub const TYPE_NAME: u32 = 19;
    pub const TYPE_NAMED_STRUCT: u32 = 20;
    pub const TYPE_FUNCTION: u32 = 21;

    pub const SET_TYPE: u32 = 1;
    pub const NULL: u32 = 2;
    pub const UNDEF: u32 = 3;
    pub const INTEGER: u32 = 4;
    pub const FLOAT: u32 = 6;
    pub const AGGREGATE: u32 = 7;
    pub const CONSTANT_CAST: u32 = 11;
    pub const UNCHECKED_ELEMENT: u32 = 12;
    pub const CONSTANT_ELEMENT: u32 = 20;
    pub const DATA: u32 = 22;

    pub const TEXT: u32 = 1;
    pub const VALUE: u32 = 2;
    pub const NODE: u32 = 3;
    pub const NAME: u32 = 4;
    pub const DISTINCT_NODE: u32 = 5;
    pub const KIND: u32 = 6;
    pub const NAMED_NODE: u32 = 10;
    pub const ATTACHMENT: u32 = 11;
    pub const DEBUG_LOCATION: u32 = 7;
    pub const SUBRANGE: u32 = 13;
    pub const BASIC_TYPE: u32 = 15;
    pub const FILE: u32 = 16;
    pub const DERIVED_TYPE: u32 = 17;
    pub const COMPOSITE_TYPE: u32 = 18;
    pub const SUBROUTINE_TYPE: u32 = 19;
    pub const COMPILE_UNIT: u32 = 20;
    pub const SUBPROGRAM: u32 = 21;
    pub const LEXICAL_BLOCK: u32 = 22;
    pub const TEMPLATE_TYPE: u32 = 25;
    pub const TEMPLATE_VALUE: u32 = 26;
    pub const LOCAL_VARIABLE: u32 = 28;
    pub const EXPRESSION: u32 = 29;

    pub const SYMBOL: u32 = 1;

    pub const BLOCK_COUNT: u32 = 1;
    pub const BINARY: u32 = 2;
    pub const CAST: u32 = 3;
    pub const EXTRACT_ELEMENT: u32 = 6;
    pub const INSERT_ELEMENT: u32 = 7;
    pub const SHUFFLE: u32 = 8;
    pub const RETURN: u32 = 10;
    pub const BRANCH: u32 = 11;
    pub const SWITCH: u32 = 12;
    pub const UNREACHABLE: u32 = 15;
    pub const PHI: u32 = 16;
    pub const ALLOCA: u32 = 19;
    pub const LOAD: u32 = 20;
    pub const EXTRACT_VALUE: u32 = 26;
    pub const COMPARE: u32 = 28;
    pub const SELECT: u32 = 29;
    pub const SAME_LOCATION: u32 = 33;
    pub const CALL: u32 = 34;
    pub const LOCATION: u32 = 35;
    pub const ATOMIC: u32 = 38;
    pub const ELEMENT: u32 = 43;
    pub const STORE: u32 = 44;
    pub const COMPARE_EXCHANGE: u32 = 46;
}
