//! The sizes past which input is refused. `docs/limits.md` lists them for users.

/// Bytes in one source file.
pub const FILE_BYTES: usize = 64 << 20;
/// Files open inside one another.
pub const INCLUDE_DEPTH: usize = 200;
/// `#include` directives followed in one compile.
pub const INCLUDES: usize = 100_000;
/// Macro calls inside the arguments of macro calls.
pub const MACRO_DEPTH: u32 = 256;
/// Tokens that the preprocessor handles in one compile.
pub const TOKENS: usize = 16 << 20;
/// Brackets, blocks, declarations and prefix operators inside one another.
pub const NESTING: u32 = 256;
/// Levels of a syntax tree, counting each link of `a + b + …` and of `else if`.
pub const TREE_DEPTH: u32 = 4096;
/// Structs and arrays inside one another.
pub const TYPE_DEPTH: u32 = 256;
/// Template instantiations inside one another.
pub const TEMPLATE_DEPTH: u32 = 256;
/// Template instantiations in one compile.
pub const INSTANTIATIONS: usize = 100_000;
/// Scalars in one array or struct.
pub const TYPE_SCALARS: u64 = 1 << 28;
/// Scalars in a value that is built or taken apart one element at a time.
pub const VALUE_SCALARS: u64 = 1 << 20;
/// Copies of an unrolled loop's body, unless `[unroll(n)]` asks for more.
pub const UNROLL_TRIPS: u32 = 1024;
/// The same, where the target cannot keep a loop that is marked `[unroll]`.
pub const FORCED_UNROLL_TRIPS: u32 = 65_536;
/// Calls, branches and loops inside one another once calls are inlined.
pub const INLINED_DEPTH: u32 = 8192;
/// Instructions visited while inlining and unrolling.
pub const INSTRUCTIONS: usize = 16 << 20;
/// Errors reported.
pub const ERRORS: usize = 50;
/// Warnings kept.
pub const WARNINGS: usize = 10_000;
