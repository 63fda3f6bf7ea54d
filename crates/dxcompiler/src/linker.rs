//! `IDxcLinker`

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Mutex;

use dxil::container::Container;
use hlslc::CommandLine;

use crate::com::{Class, Com, Guid, Lent, Out, Several, Status, Table, This, guarded, guid, locked};
use crate::compiler::{SHARED, outcome};
use crate::result::{Outcome, kind};
use crate::text::Wide;
use crate::{arguments, blob};

/// The libraries by name.
#[derive(Default)]
pub struct Linker(Mutex<HashMap<String, Com>>);

impl Class for Linker {
    const FACES: &[(&[Guid], Table)] = &[(&[guid(0xf1b5be2a_62dd_4327_a1c2_42ac1e1e78e6)], table![register, link])];
}

/// A library that cannot be linked is taken too, since only `Link` can say why.
extern "system" fn register(this: This<Linker>, name: Wide, library: Lent) -> Status {
    let (Some(name), Some(library)) = (name.text(), library.as_deref()) else { return Status::INVALID_ARGUMENT };
    match (Container::read(blob::bytes_of(library)), locked(&this.0).entry(name)) {
        (Err(_), _) => Status::BAD_CONTAINER,
        (_, Entry::Occupied(_)) => Status::INVALID_ARGUMENT,
        (_, Entry::Vacant(slot)) => (slot.insert(library.clone()), Status::OK).1,
    }
}

extern "system" fn link(
    this: This<Linker>,
    entry: Wide,
    profile: Wide,
    names: Several<Wide>,
    name_count: u32,
    arguments: Several<Wide>,
    count: u32,
    out: Out<Option<Com>>,
) -> Status {
    out.give(guarded(|| {
        let names = arguments::words(names, name_count);
        if names.is_empty() || profile.text().is_none() {
            return Err(Status::INVALID_ARGUMENT);
        }
        let failure = |status, message: String| Ok(Com::new(Outcome::new(status, kind::OBJECT, &message)));
        let words = [arguments::words(arguments, count), arguments::entry_and_profile(entry, profile)].concat();
        let mut line = match CommandLine::parse(&words) {
            Ok(line) => line,
            Err(problem) => return failure(Status::INVALID_ARGUMENT, problem.to_string()),
        };
        line.set_called_as_library();
        let blobs = Result::<Vec<Com>, _>::from_iter(names.iter().map(|it| locked(&this.0).get(it).cloned().ok_or(it)));
        let blobs = match blobs {
            Ok(blobs) => blobs,
            Err(name) => return failure(Status::FAIL, format!("error: no library is registered as '{name}'\n")),
        };
        let libraries = Vec::from_iter(names.iter().map(String::as_str).zip(blobs.iter().map(blob::bytes_of)));
        Ok(Com::new(outcome(SHARED.link(&libraries, &line.options), "", line)))
    }))
}
