//! A signature as the container holds it.

mod order;

use bind::signature::system_name;
pub use bind::signature::{Element, Packing, Side, Signatures};
use container::PutWords;
use ir::{Domain, Scalar, SystemValue};

use crate::Options;

/// The `ISG1`, `OSG1` or `PSG1` part.
pub fn part(elements: &[Element], is_read: bool, domain: Option<Domain>, options: &Options) -> Vec<u8> {
    const RECORD_BYTES: usize = 32;
    let count: usize = elements.iter().map(|element| element.indices.len()).sum();
    let (mut names, mut known, mut records) = (Vec::new(), Vec::<(&str, u32)>::new(), Vec::new());
    for element in elements {
        let is_shared = options.validator >= (1, 7) || element.system != SystemValue::Arbitrary;
        let name = known.iter().find(|it| is_shared && it.0 == element.name).map(|it| it.1).unwrap_or_else(|| {
            known.push((&element.name, (8 + RECORD_BYTES * count + names.len()) as u32));
            names.extend(element.name.bytes().chain([0]));
            known[known.len() - 1].1
        });
        let column = element.place.map_or(0, |place| place.1);
        let (mask, used) = (((1 << element.columns) - 1) << column, u32::from(element.used) << column);
        let usage = match (options.validator >= (1, 5), is_read) {
            (true, true) => used,
            (true, false) => !used & 15,
            (false, true) => 0,
            (false, false) => !mask & 255,
        };
        let precision = match element.scalar {
            Scalar::MinF16 => 1,
            Scalar::MinI16 => 4,
            Scalar::MinU16 => 5,
            _ => 0,
        };
        let ty = stored_type(element, options);
        for (at, &index) in (0..).zip(&element.indices) {
            let row = element.place.map_or(u32::MAX, |place| place.0 + at);
            let system = system_name(element.system, domain, at);
            records.push([element.stream, name, index, system, ty, row, mask | usage << 8, precision]);
        }
    }
    order::sort(&mut records);
    let mut part = Vec::new();
    part.put_words(&[count as u32, 8]);
    part.put_words(records.as_flattened());
    part.extend(names);
    if options.validator >= (1, 7) {
        part.pad_to_word();
    }
    part
}

/// DXIL's number for the type of its components in the container.
pub fn stored_type(element: &Element, options: &Options) -> u32 {
    match element.scalar {
        _ if element.norm != ir::Norm::None => 0,
        Scalar::Bool if options.validator < (1, 5) => 0,
        Scalar::Bool | Scalar::U32 | Scalar::U64 => 1,
        Scalar::I32 | Scalar::I64 => 2,
        Scalar::F32 | Scalar::F64 => 3,
        Scalar::U16 | Scalar::MinU16 => 4,
        Scalar::I16 | Scalar::MinI16 => 5,
        Scalar::F16 | Scalar::MinF16 => 6,
    }
}
