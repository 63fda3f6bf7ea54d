//! `d3dcompiler_47`: hlslc behind the functions of FXC's library.
//!
//! The signatures are those of `d3dcompiler.h`, and the order of a table is that of its interface in `d3d11shader.h`.

#[macro_use]
extern crate com;

mod blob;
mod compile;
mod includes;
mod parts;
mod reflection;

/// A program that imports one of these must still load.
macro_rules! unbuilt {
    ($($name:ident($($parameter:ty),*);)*) => {$(
        #[unsafe(no_mangle)]
        extern "system" fn $name($(_: $parameter),*) -> com::Status {
            com::Status::NOT_IMPLEMENTED
        }
    )*};
}

unbuilt! {
    D3DCompressShaders(u32, usize, u32, usize);
    D3DCreateFunctionLinkingGraph(u32, usize);
    D3DCreateLinker(usize);
    D3DDecompressShaders(usize, usize, u32, u32, usize, u32, usize, usize);
    D3DDisassemble10Effect(usize, u32, usize);
    D3DDisassemble11Trace(usize, usize, usize, u32, u32, u32, usize);
    D3DDisassembleRegion(usize, usize, u32, usize, usize, usize, usize, usize);
    D3DGetTraceInstructionOffsets(usize, usize, u32, usize, usize, usize, usize);
    D3DLoadModule(usize, usize, usize);
    D3DReflectLibrary(usize, usize, usize, usize);
}
