//! `ID3D12LibraryReflection` and its functions, which the `RDAT` part lists.

use std::ffi::{CStr, CString, c_void};
use std::sync::Arc;

use base::OrderBy;
use dxil::declarations::Declarations;
use dxil::tags::entry as tag;

use super::buffers::{self, Buffer, Variable};
use super::resources::{Binding, Resources};
use super::shader::requirements;
use super::{Part, Text, word};
use crate::com::{Bool, Class, Guid, Out, Status, Table, This, guid};
use crate::text::Narrow;

const STRINGS: u32 = 1;
const LISTS: u32 = 2;
const FUNCTIONS: u32 = 4;
/// What a function says of itself to its callers, beside what it needs of the device.
const USES_DERIVATIVES: u64 = 1 << 40;

/// `D3D12_LIBRARY_DESC`
#[repr(C)]
struct LibraryDescription {
    creator: Text,
    flags: u32,
    functions: u32,
}

/// `D3D12_FUNCTION_DESC`
#[repr(C)]
struct FunctionDescription {
    version: u32,
    creator: Text,
    flags: u32,
    buffers: u32,
    bindings: u32,
    /// Counts of instructions, and a feature level.
    counts: [u32; 22],
    requires: u64,
    name: Text,
    /// What only Direct3D 11's linker knew.
    parameters: u32,
    linkage: [Bool; 3],
}

pub struct Library {
    /// In the order of their symbols.
    functions: Vec<Part<Function>>,
}

struct Function {
    name: CString,
    version: u32,
    requires: u64,
    /// Positions among all of the library's.
    bindings: Vec<usize>,
    buffers: Vec<usize>,
    all: Arc<Resources>,
}

fn part(data: &[u8], kind: u32) -> &[u8] {
    let starts = (0..word(data, 1).unwrap_or(0) as usize).map_while(|at| data.get(word(data, 2 + at)? as usize..));
    let found =
        starts.filter(|start| word(start, 0) == Some(kind)).find_map(|it| it.get(8..)?.get(..word(it, 1)? as usize));
    found.unwrap_or(&[])
}

impl Library {
    pub fn read(module: &Declarations, data: &[u8], version: u32) -> Option<Self> {
        #[expect(clippy::arc_with_non_send_sync, reason = "any thread may release the library")]
        let all = Arc::new(Resources::read(module)?);
        let [strings, lists, table] = [STRINGS, LISTS, FUNCTIONS].map(|kind| part(data, kind));
        let function = |record: &[u8]| {
            let name = CStr::from_bytes_until_nul(strings.get(word(record, 0)? as usize..)?).ok()?;
            let list = word(record, 2)? as usize;
            let used = (1..=word(lists, list).unwrap_or(0) as usize).map(|at| Some(word(lists, list + at)? as usize));
            let bindings: Vec<usize> = used.collect::<Option<_>>()?;
            let features = u64::from(word(record, 7)?) | u64::from(word(record, 8)?) << 32;
            let entry = module.named("dx.entryPoints").skip(1).find(|it| it.at(1).text().as_bytes() == name.to_bytes());
            Some(Function {
                name: name.into(),
                version: word(record, 4)? << 16 | version & 0xffff,
                requires: requirements(
                    features & !USES_DERIVATIVES,
                    entry.unwrap_or(module.first("")).at(4).tagged(tag::FLAGS),
                ),
                buffers: bindings.iter().filter_map(|&at| all.bindings.get(at)?.1).collect(),
                bindings,
                all: all.clone(),
            })
        };
        let records = table.get(8..).unwrap_or(&[]).chunks_exact(word(table, 1).unwrap_or(0).max(1) as usize);
        let mut functions: Vec<Function> = records.map(function).collect::<Option<_>>()?;
        functions.order_by(|it| it.name.clone());
        Some(Self { functions: functions.into_iter().map(|it| Part::new(FUNCTION_TABLE, Some(it))).collect() })
    }
}

impl Class for Library {
    const FACES: &[(&[Guid], Table)] =
        &[(&[guid(0x8e349d19_54db_4a56_9dc9_119d87bdb804)], table![describe_library, function])];
}

extern "system" fn describe_library(this: This<Library>, out: Out<LibraryDescription>) -> Status {
    out.set(LibraryDescription { creator: std::ptr::null(), flags: 0, functions: this.functions.len() as u32 })
}

extern "system" fn function(this: This<'_, Library>, index: u32) -> &Part<Function> {
    this.functions.get(index as usize).unwrap_or(&INVALID_FUNCTION)
}

const FUNCTION_TABLE: Table =
    bare_table![describe, buffer, buffer_named, binding, variable_named, binding_named, parameter];

static INVALID_FUNCTION: Part<Function> = Part::new(FUNCTION_TABLE, None);
static INVALID_PARAMETER: Part<()> = Part::new(bare_table![describe_parameter], None);

extern "system" fn describe(this: &Part<Function>, out: Out<FunctionDescription>) -> Status {
    out.set_or(this.get().map(|it| FunctionDescription {
        version: it.version,
        creator: std::ptr::null(),
        flags: 0,
        buffers: it.buffers.len() as u32,
        bindings: it.bindings.len() as u32,
        counts: [0; 22],
        requires: it.requires,
        name: it.name.as_ptr(),
        parameters: 0,
        linkage: [0; 3],
    }))
}

extern "system" fn buffer(this: &Part<Function>, index: u32) -> &Part<Buffer> {
    this.get().map_or(&buffers::INVALID_BUFFER, |it| it.all.buffer(it.buffers.get(index as usize).copied()))
}

extern "system" fn buffer_named(this: &Part<Function>, name: Narrow) -> &Part<Buffer> {
    this.get().map_or(&buffers::INVALID_BUFFER, |it| it.all.buffer_named(name))
}

extern "system" fn binding(this: &Part<Function>, index: u32, out: Out<Binding>) -> Status {
    out.set_or(
        this.get().and_then(|it| it.all.binding(*it.bindings.get(index as usize).ok_or(Status::INVALID_ARGUMENT)?)),
    )
}

extern "system" fn variable_named(this: &Part<Function>, name: Narrow) -> &Part<Variable> {
    this.get().map_or(&buffers::INVALID_VARIABLE, |it| it.all.variable_named(name))
}

extern "system" fn binding_named(this: &Part<Function>, name: Narrow, out: Out<Binding>) -> Status {
    out.set_or(this.get().and_then(|it| it.all.binding_named(name)))
}

/// DXIL does not describe parameters.
extern "system" fn parameter(_: &Part<Function>, _: i32) -> &Part<()> {
    &INVALID_PARAMETER
}

extern "system" fn describe_parameter(_: &Part<()>, _: *mut c_void) -> Status {
    Status::FAIL
}
