//! `libdxcompiler`: hlslc behind the COM interfaces of DXC's library.
//!
//! Each method is a function whose parameters have types that say what COM promises of them, so that the unsafe
//! code stays in those types. The order of a table is that of the interface in `dxcapi.h` or `d3d12shader.h`.

#[macro_use]
extern crate com;

mod arguments;
mod assembler;
mod blob;
mod compiler;
mod containers;
mod linker;
mod pdb;
mod reflection;
mod result;
mod text;
mod utils;
mod validator;
#[cfg(windows)]
mod windows;

use com::{Com, Guid, Out, Status, guid};

const CLASSES: [(Guid, fn() -> Com); 9] = [
    (guid(0x73e22d93_e6ce_47f3_b5bf_f0664f39c1b0), || Com::new(compiler::Compiler)),
    (guid(0x6245d6af_66e0_48fd_80b4_4d271796748c), || Com::new(utils::Utils)),
    (guid(0x8ca3e215_f728_4cf3_8cdd_88af917587a1), || Com::new(validator::Validator)),
    (guid(0x3e56ae82_224d_470f_a1a1_fe3016ee9f9d), || Com::new(arguments::Arguments::default())),
    (guid(0xb9f54489_55b8_400c_ba3a_1675e4728b91), || Com::new(containers::Reader::default())),
    (guid(0x94134294_411f_4574_b4d0_8741e25240d2), || Com::new(containers::Builder::default())),
    (guid(0xef6a8087_b0ea_4d56_9e45_d07e1a8b7806), || Com::new(linker::Linker::default())),
    (guid(0xd728db68_f903_4f80_94cd_dccf76ec7151), || Com::new(assembler::Assembler)),
    (guid(0x54621dfb_f2ce_457e_ae8c_ec355faeec7c), || Com::new(pdb::Reader::default())),
];

#[unsafe(no_mangle)]
extern "system" fn DxcCreateInstance(class: &Guid, interface: &Guid, out: Out<Option<Com>>) -> Status {
    let class = CLASSES.iter().find(|it| it.0 == *class).ok_or(Status::NO_INTERFACE);
    out.give(class.and_then(|class| class.1().query(interface)))
}

/// The allocator is not used.
#[unsafe(no_mangle)]
extern "system" fn DxcCreateInstance2(_: com::Lent, class: &Guid, interface: &Guid, out: Out<Option<Com>>) -> Status {
    DxcCreateInstance(class, interface, out)
}
