//! The sources and the command line that debug information holds, whichever compiler wrote it.

use base::{Result, Span, error, limits};
use container::{Container, word};
use ir::Stage;

use bitcode::declarations::{Declarations, Metadata};

#[derive(Default)]
pub struct Sources {
    /// Each name and text.
    pub files: Vec<(String, String)>,
    pub main_file: String,
    /// Without the main file.
    pub arguments: Vec<String>,
    /// Each as `name=value`, whether or not the arguments have it.
    pub defines: Vec<String>,
    /// These two are empty if only the arguments have them.
    pub profile: String,
    pub entry: String,
}

impl Sources {
    /// Gives no files if the container has no debug information.
    pub fn read(parts: &Container) -> Result<Self> {
        let read = match (parts.get(container::SOURCES), parts.get(container::DEBUG_PROGRAM)) {
            (Some(part), _) => Self::of_part(part),
            (None, Some(part)) => Declarations::read(part).map(|module| Self::of_module(&module)),
            (None, None) => Some(Self::default()),
        };
        read.ok_or_else(|| error!(Container, Span::NONE, "the container's debug information cannot be read"))
    }

    fn of_module(module: &Declarations) -> Self {
        let texts = |node: Metadata| node.items().map(|it| it.text().to_owned()).collect();
        let file = |it: Metadata| (it.at(0).text().to_owned(), it.at(1).text().to_owned());
        let model = module.first("dx.shaderModel");
        let minor = Some(model.at(2).number()).filter(|&it| it != 15).map_or("x".into(), |it| it.to_string());
        let is_library = model.at(0).text() == Stage::Library.prefix();
        Self {
            files: module.named("dx.source.contents").map(file).collect(),
            main_file: module.first("dx.source.mainFileName").at(0).text().to_owned(),
            arguments: texts(module.first("dx.source.args")),
            defines: texts(module.first("dx.source.defines")),
            profile: format!("{}_{}_{minor}", model.at(0).text(), model.at(1).number()),
            entry: if is_library { "" } else { module.first("dx.entryPoints").at(1).text() }.to_owned(),
        }
    }

    /// DXC's `SRCI` part: sections, each of which starts with its size, and ends its header with its kind.
    fn of_part(part: &[u8]) -> Option<Self> {
        const CONTENTS: u32 = 0;
        const NAMES: u32 = 1;
        const ARGUMENTS: u32 = 2;
        let (mut it, mut names, mut contents) = (Self::default(), Vec::new(), Vec::new());
        for section in sized(part.get(8..)?, word(part, 4)? >> 16)? {
            let body = section.get(8..)?;
            match word(section, 4)? >> 16 {
                NAMES => names = strings(body.get(10..)?, word(body, 4)?, 16)?,
                CONTENTS => {
                    let mut entries = body.get(20..)?.get(..word(body, 8)? as usize)?.to_vec();
                    if word(body, 4)? >> 16 != 0 {
                        entries =
                            miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&entries, 4 * limits::FILE_BYTES)
                                .ok()?;
                    }
                    contents = strings(&entries, word(body, 16)?, 12)?;
                }
                ARGUMENTS => {
                    let all = String::from_utf8_lossy(body.get(12..)?.get(..word(body, 4)? as usize)?);
                    let all: Vec<_> = all.split('\0').collect();
                    all.as_chunks()
                        .0
                        .iter()
                        .take(word(body, 8)? as usize)
                        .for_each(|&[name, value]| it.add_flag(name, value));
                }
                _ => {}
            }
        }
        it.main_file = names.first()?.clone();
        it.files = names.into_iter().zip(contents).collect();
        Some(it)
    }

    fn add_flag(&mut self, name: &str, value: &str) {
        match name {
            "" | "<input>" => {}
            _ if value.is_empty() || name == "W" || name.ends_with('=') => {
                self.arguments.push(format!("-{name}{value}"))
            }
            _ => self.arguments.extend([format!("-{name}"), value.to_owned()]),
        }
    }
}

/// Records that start with their sizes.
fn sized(mut bytes: &[u8], count: u32) -> Option<Vec<&[u8]>> {
    (0..count)
        .map(|_| word(bytes, 0).filter(|&size| size >= 8).and_then(|size| bytes.split_off(..size as usize)))
        .collect()
}

/// Such records, each with the size of its text, counting a final zero, in its third word.
fn strings(bytes: &[u8], count: u32, header_bytes: usize) -> Option<Vec<String>> {
    let text = |record: &[u8]| {
        let text = record.get(header_bytes..)?.get(..word(record, 8)?.checked_sub(1)? as usize)?;
        Some(String::from_utf8_lossy(text).into_owned())
    };
    sized(bytes, count)?.into_iter().map(text).collect()
}
