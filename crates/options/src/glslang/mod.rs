//! glslang's and glslc's command lines.

mod flags;
mod glslc;
