//! `IDxcPdbUtils2`, and the older `IDxcPdbUtils`, which gives the same answers as `BSTR`s.

use std::ffi::c_void;
use std::sync::Mutex;

use dxil::container::{self, Container};
use dxil::sources::Sources;
use hlslc::CommandLine;

use crate::blob::{self, Blob};
use crate::com::{
    Class, Com, Guid, Lent, Out, Result, Status, Table, This, basic_string, guarded, guid, locked, task_memory,
};
use crate::compiler::handler_path;
use crate::text::{self, UTF8, Unit};
use crate::validator::{VERSION_INFO, VERSION_INFO_3};

#[derive(Default)]
pub struct Reader(Mutex<Loaded>);

#[derive(Default)]
struct Loaded {
    sources: Vec<String>,
    /// By the constants below.
    lists: [Vec<String>; 4],
    texts: [String; 4],
    pairs: Vec<(String, String)>,
    hash: Option<Vec<u8>>,
    version: Option<Vec<u8>>,
    is_full: bool,
}

const SOURCE_NAMES: usize = 0;
const FLAGS: usize = 1;
const ARGUMENTS: usize = 2;
const DEFINES: usize = 3;

const PROFILE: usize = 0;
const ENTRY: usize = 1;
const MAIN_FILE: usize = 2;
const NAME: usize = 3;

type WideBlob = Option<Com>;
type Basic = *mut Unit;

/// How an interface gives text. An empty one is a null pointer.
trait Answer {
    fn of(text: &str) -> Self;
}

impl Answer for WideBlob {
    fn of(text: &str) -> Self {
        (!text.is_empty()).then(|| Blob::wide(text))
    }
}

impl Answer for Basic {
    fn of(text: &str) -> Self {
        if text.is_empty() { std::ptr::null_mut() } else { basic_string(&text::wide(text)) }
    }
}

impl Class for Reader {
    #[rustfmt::skip]
    const FACES: &[(&[Guid], Table)] = &[
        (&[guid(0x4315d938_f369_4f93_95a2_252017cc3807)], table![
            load, count::<SOURCE_NAMES>, source, item::<SOURCE_NAMES, WideBlob>, zero, library,
            count::<FLAGS>, item::<FLAGS, WideBlob>, count::<ARGUMENTS>, item::<ARGUMENTS, WideBlob>,
            pair_count, pair::<WideBlob>, count::<DEFINES>, item::<DEFINES, WideBlob>,
            text::<PROFILE, WideBlob>, text::<ENTRY, WideBlob>, text::<MAIN_FILE, WideBlob>, hash, text::<NAME, WideBlob>,
            version_info, zero, nothing, nothing, is_full, is_reference,
        ]),
        // DXC no longer implements the methods that compile again.
        (&[guid(0xe6c9647e_9d6a_4c3b_b94c_524b5a6c343d)], table![
            load, count::<SOURCE_NAMES>, source, item::<SOURCE_NAMES, Basic>,
            count::<FLAGS>, item::<FLAGS, Basic>, count::<ARGUMENTS>, item::<ARGUMENTS, Basic>,
            pair_count, pair::<Basic>, count::<DEFINES>, item::<DEFINES, Basic>,
            text::<PROFILE, Basic>, text::<ENTRY, Basic>, text::<MAIN_FILE, Basic>, hash, text::<NAME, Basic>,
            is_full, retired, version_info, retired, retired, override_arguments, retired,
        ]),
    ];
}

impl Loaded {
    /// From a PDB, a container, or the contents of its `ILDB` part.
    fn read(bytes: &[u8]) -> Result<Self> {
        let unpacked = container::pdb::read(bytes);
        let lone = Container { parts: vec![(container::DEBUG_PROGRAM, bytes.into())] };
        let whole = Container::read(unpacked.as_deref().unwrap_or(bytes));
        let status = if whole.is_ok() { Status::FAIL } else { Status::INVALID_ARGUMENT };
        let parts = whole.unwrap_or(lone);
        let Sources { files, main_file, arguments, profile, entry, .. } = Sources::read(&parts).map_err(|_| status)?;
        let name = parts.get(container::DEBUG_NAME).and_then(|part| strings(part.get(4..)?).next());
        let (names, sources) = files.into_iter().map(|(name, text)| (handler_path(&name), text)).unzip();
        let entry = if entry.is_empty() && !main_file.is_empty() { "main".into() } else { entry };
        let main_file = if main_file.is_empty() { main_file } else { handler_path(&main_file) };
        let mut it = Loaded {
            sources,
            lists: [names, Vec::new(), Vec::new(), Vec::new()],
            texts: [profile, entry, main_file, name.unwrap_or_default()],
            pairs: CommandLine::pairs(&arguments),
            hash: parts.get(container::SHADER_HASH).map(<[u8]>::to_vec),
            version: parts.get(container::COMPILER_VERSION).map(<[u8]>::to_vec),
            is_full: parts.get(container::DEBUG_PROGRAM).is_some(),
        };
        for (name, value) in &it.pairs {
            let words = [format!("-{name}"), value.clone()].into_iter().filter(|word| !matches!(&**word, "" | "-"));
            it.lists[ARGUMENTS].extend(words.clone());
            match &**name {
                "E" => it.texts[ENTRY].clone_from(value),
                "T" => it.texts[PROFILE].clone_from(value),
                "D" => it.lists[DEFINES].push(value.clone()),
                _ => it.lists[FLAGS].extend(words),
            }
        }
        Ok(it)
    }
}

/// Those that end with zeros.
fn strings(bytes: &[u8]) -> impl Iterator<Item = String> {
    bytes.split(|&byte| byte == 0).map(|text| String::from_utf8_lossy(text).into_owned())
}

extern "system" fn load(this: This<Reader>, blob: Lent) -> Status {
    let Some(blob) = blob.as_deref() else { return Status::POINTER };
    *locked(&this.0) = Loaded::default();
    Status::of(guarded(|| Loaded::read(blob::bytes_of(blob))).map(|loaded| *locked(&this.0) = loaded))
}

extern "system" fn count<const LIST: usize>(this: This<Reader>, out: Out<u32>) -> Status {
    out.set(locked(&this.0).lists[LIST].len() as u32)
}

extern "system" fn item<const LIST: usize, T: Answer>(this: This<Reader>, index: u32, out: Out<T>) -> Status {
    out.set_or(locked(&this.0).lists[LIST].get(index as usize).map(|it| T::of(it)).ok_or(Status::INVALID_ARGUMENT))
}

extern "system" fn text<const TEXT: usize, T: Answer>(this: This<Reader>, out: Out<T>) -> Status {
    out.set(T::of(&locked(&this.0).texts[TEXT]))
}

extern "system" fn source(this: This<Reader>, index: u32, out: Out<Option<Com>>) -> Status {
    let source = locked(&this.0).sources.get(index as usize).cloned();
    out.give(source.map(|text| Blob::of(text.into(), UTF8)).ok_or(Status::INVALID_ARGUMENT))
}

extern "system" fn pair_count(this: This<Reader>, out: Out<u32>) -> Status {
    out.set(locked(&this.0).pairs.len() as u32)
}

extern "system" fn pair<T: Answer>(this: This<Reader>, index: u32, name: Out<T>, value: Out<T>) -> Status {
    match locked(&this.0).pairs.get(index as usize) {
        _ if name.is_nowhere() || value.is_nowhere() => Status::POINTER,
        Some(pair) => (name.set(T::of(&pair.0)), value.set(T::of(&pair.1))).1,
        None => Status::INVALID_ARGUMENT,
    }
}

extern "system" fn hash(this: This<Reader>, out: Out<Option<Com>>) -> Status {
    out.set(locked(&this.0).hash.clone().map(|hash| Blob::of(hash, 0)))
}

extern "system" fn is_full(this: This<Reader>) -> u32 {
    locked(&this.0).is_full.into()
}

/// Whether it only names a PDB.
extern "system" fn is_reference(this: This<Reader>) -> u32 {
    let it = locked(&this.0);
    (it.sources.is_empty() && !it.texts[NAME].is_empty()).into()
}

/// Only a vendor's toolchain writes the PDBs of libraries, an id and data of its own, or a whole container.
extern "system" fn zero(_: This<Reader>, out: Out<u32>) -> Status {
    out.set(0)
}

extern "system" fn nothing(_: This<Reader>, out: Out<Option<Com>>) -> Status {
    out.set(None)
}

extern "system" fn library(_: This<Reader>, _index: u32, _: Out<Option<Com>>, _: Out<Option<Com>>) -> Status {
    Status::INVALID_ARGUMENT
}

extern "system" fn retired(_: This<Reader>, _: *const c_void) -> Status {
    Status::NOT_IMPLEMENTED
}

extern "system" fn override_arguments(_: This<Reader>, _: *const c_void, _count: u32) -> Status {
    Status::NOT_IMPLEMENTED
}

extern "system" fn version_info(this: This<Reader>, out: Out<Option<Com>>) -> Status {
    let version = locked(&this.0).version.clone().filter(|part| part.len() >= Version::HEADER_BYTES);
    out.give(version.map(|part| Com::new(Version(part))).ok_or(Status::FAIL))
}

/// A `VERS` part: a major and a minor of 16 bits, flags, a count of commits, a size, and then two strings.
struct Version(Vec<u8>);

impl Class for Version {
    const FACES: &[(&[Guid], Table)] =
        &[(&VERSION_INFO, table![version, version_flags, commit]), (&[VERSION_INFO_3], table![version_text])];
}

impl Version {
    const HEADER_BYTES: usize = 16;

    fn word(&self, index: usize) -> u32 {
        u32::from_le_bytes(self.0.as_chunks().0[index])
    }

    fn string(&self, index: usize) -> *mut c_void {
        task_memory((strings(&self.0[Self::HEADER_BYTES..]).nth(index).unwrap_or_default() + "\0").as_bytes())
    }
}

extern "system" fn version(this: This<Version>, major: Out<u32>, minor: Out<u32>) -> Status {
    major.set(this.word(0) & 0xffff);
    minor.set(this.word(0) >> 16)
}

extern "system" fn version_flags(this: This<Version>, out: Out<u32>) -> Status {
    out.set(this.word(1))
}

extern "system" fn commit(this: This<Version>, count: Out<u32>, hash: Out<*mut c_void>) -> Status {
    count.set(this.word(2));
    hash.set(this.string(0))
}

extern "system" fn version_text(this: This<Version>, out: Out<*mut c_void>) -> Status {
    out.set(this.string(1))
}
