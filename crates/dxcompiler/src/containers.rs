//! `IDxcContainerReflection` and `IDxcContainerBuilder`.

use std::sync::Mutex;

use base::OrderBy;
use dxil::container::{self, Container, Tag};

use crate::blob::{self, Blob};
use crate::com::{Class, Com, Guid, Lent, Out, Result, Status, Table, This, guarded, guid, locked};
use crate::result::{Outcome, kind};
use crate::{reflection, validator};

/// The blob that is loaded.
#[derive(Default)]
pub struct Reader(Mutex<Option<Com>>);

impl Class for Reader {
    const FACES: &[(&[Guid], Table)] = &[(
        &[guid(0xd2c21b26_8350_4bdc_976a_331ce6f4c54c)],
        table![load, part_count, part_kind, part_content, find_part, part_reflection],
    )];
}

impl Reader {
    fn with<T>(&self, read: impl FnOnce(&Com, Container) -> Result<T>) -> Result<T> {
        let blob = locked(&self.0).clone().ok_or(Status::NOT_LOADED)?;
        guarded(|| read(&blob, Container::read(blob::bytes_of(&blob)).map_err(|_| Status::BAD_CONTAINER)?))
    }
}

extern "system" fn load(this: This<Reader>, blob: Lent) -> Status {
    let unpacked =
        |blob: &Com| container::pdb::read(blob::bytes_of(blob)).map_or_else(|| blob.clone(), |it| Blob::of(it, 0));
    let blob = blob.as_deref().map(unpacked);
    if blob.as_ref().is_some_and(|blob| Container::read(blob::bytes_of(blob)).is_err()) {
        return Status::INVALID_ARGUMENT;
    }
    *locked(&this.0) = blob;
    Status::OK
}

extern "system" fn part_count(this: This<Reader>, out: Out<u32>) -> Status {
    out.set_or(this.with(|_, it| Ok(it.parts.len() as u32)))
}

extern "system" fn part_kind(this: This<Reader>, index: u32, out: Out<u32>) -> Status {
    out.set_or(this.with(|_, it| Ok(u32::from_le_bytes(it.parts.get(index as usize).ok_or(Status::BOUNDS)?.0))))
}

extern "system" fn part_content(this: This<Reader>, index: u32, out: Out<Option<Com>>) -> Status {
    out.give(this.with(|blob, it| Ok(blob::part_of(blob, &it.parts.get(index as usize).ok_or(Status::BOUNDS)?.1, 0))))
}

extern "system" fn find_part(this: This<Reader>, tag: u32, out: Out<u32>) -> Status {
    let position = |it: Container| it.parts.iter().position(|part| part.0 == tag.to_le_bytes());
    out.set_or(this.with(|_, it| Ok(position(it).ok_or(Status::NOT_FOUND)? as u32)))
}

extern "system" fn part_reflection(this: This<Reader>, index: u32, interface: &Guid, out: Out<Option<Com>>) -> Status {
    out.give(this.with(|blob, it| match it.parts.get(index as usize).ok_or(Status::BOUNDS)?.0 {
        tag if reflection::PROGRAMS.contains(&tag) => reflection::create(blob::bytes_of(blob))?.query(interface),
        _ => Err(Status::NOT_IMPLEMENTED),
    }))
}

#[derive(Default)]
pub struct Builder(Mutex<Container<'static>>);

impl Class for Builder {
    const FACES: &[(&[Guid], Table)] =
        &[(&[guid(0x334b1f50_2292_4b35_99a1_25588d8c17fe)], table![start, add_part, remove_part, serialize])];
}

/// The parts that the code does not depend on.
const OPTIONAL: [Tag; 5] = [
    container::DEBUG_PROGRAM,
    container::DEBUG_NAME,
    container::ROOT_SIGNATURE,
    container::PRIVATE,
    container::REFLECTION,
];

fn optional(tag: u32) -> Result<Tag> {
    Some(tag.to_le_bytes()).filter(|tag| OPTIONAL.contains(tag)).ok_or(Status::INVALID_ARGUMENT)
}

extern "system" fn start(this: This<Builder>, blob: Lent) -> Status {
    Status::of(blob::required(&blob).and_then(|blob| {
        let read = Container::read(blob::bytes_of(blob)).map_err(|_| Status::INVALID_ARGUMENT)?;
        locked(&this.0).parts = read.parts.into_iter().map(|(tag, data)| (tag, data.into_owned().into())).collect();
        Ok(())
    }))
}

extern "system" fn add_part(this: This<Builder>, tag: u32, data: Lent) -> Status {
    Status::of(optional(tag).and_then(|tag| {
        let mut it = locked(&this.0);
        if tag == container::PRIVATE {
            it.move_ir_aside();
        }
        if it.get(tag).is_some() {
            return Err(Status::DUPLICATE_PART);
        }
        it.set(tag, blob::bytes_of(blob::required(&data)?).to_vec());
        // Private data may have any length, so nothing may follow it.
        it.parts.order_by(|part| part.0 == container::PRIVATE);
        Ok(())
    }))
}

extern "system" fn remove_part(this: This<Builder>, tag: u32) -> Status {
    Status::of(optional(tag).and_then(|tag| {
        let mut it = locked(&this.0);
        it.get(tag).ok_or(Status::MISSING_PART)?;
        it.remove(tag);
        Ok(())
    }))
}

extern "system" fn serialize(this: This<Builder>, out: Out<Option<Com>>) -> Status {
    out.give(guarded(|| {
        let it = locked(&this.0);
        let bytes = it.write();
        Ok(Com::new(match it.get(container::ROOT_SIGNATURE).map(|_| validator::check(&bytes, true)) {
            Some(Err(refusal)) => refusal,
            _ => Outcome::new(Status::OK, kind::OBJECT, "").with(Blob::of(bytes, 0)),
        }))
    }))
}
