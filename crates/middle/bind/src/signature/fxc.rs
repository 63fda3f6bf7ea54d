//! FXC's packing. A shader from hlslc and one from FXC must agree on it, since Direct3D 11 links stages by register.

use ir::{Interpretation, SystemValue};

use super::Element;

const ROWS: usize = 32;

/// What was last put into a row, which decides what may follow.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Plain,
    System,
    /// Made by the rasteriser.
    Generated,
    Distance,
}

impl Kind {
    fn of(element: &Element, is_output: bool) -> Kind {
        match (element.system, element.role) {
            (_, Interpretation::ClipCull) => Kind::Distance,
            (SystemValue::IsFrontFace | SystemValue::SampleIndex, _) => Kind::Generated,
            (SystemValue::PrimitiveId, _) if is_output => Kind::Generated,
            (_, Interpretation::TessFactor) => Kind::Plain,
            _ if SystemValue::named(&element.name) == Some(SystemValue::Arbitrary) => Kind::Plain,
            _ => Kind::System,
        }
    }
}

struct Row {
    taken: u32,
    kind: Kind,
    interpolation: u8,
}

/// Each element takes the leftmost room in the rows so far, and of those the highest. Otherwise it begins new ones.
pub fn pack(elements: &mut [&mut Element], is_output: bool) {
    let mut rows = Vec::<Row>::new();
    for element in elements {
        let (kind, height, interpolation) =
            (Kind::of(element, is_output), element.indices.len(), element.interpolation);
        let mask = |column: u32| ((1 << element.columns) - 1) << column;
        let admits = |row: &Row, column| {
            let may_follow = row.kind == kind || kind == Kind::System && row.kind != Kind::Distance;
            may_follow && row.interpolation == interpolation && row.taken & mask(column) == 0
        };
        let fit =
            |column| Some((rows.windows(height).position(|it| it.iter().all(|row| admits(row, column)))?, column));
        let found = (0..=4 - element.columns).filter(|_| !element.starts_row).find_map(fit);
        let (first, column) = found.unwrap_or((rows.len(), 0));
        rows.resize_with(rows.len().max(first + height), || Row { taken: 0, kind, interpolation });
        rows[first..][..height].iter_mut().for_each(|row| (row.taken, row.kind) = (row.taken | mask(column), kind));
        element.set_place(Some((first, column as usize)).filter(|_| first + height <= ROWS));
    }
}
