//! A signature as the container holds it.

use container::PutWords;
use ir::{Domain, Scalar, SystemValue};

use super::{Side, Signatures, order};
use crate::Options;

impl Signatures {
    /// The `ISG1`, `OSG1` or `PSG1` part.
    pub fn part(&self, side: Side, is_read: bool, domain: Option<Domain>, options: &Options) -> Vec<u8> {
        const RECORD_BYTES: usize = 32;
        let elements = &self.sides[side as usize];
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
            let ty = element.stored_type(options);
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
}

/// The `D3D_NAME` of a row.
fn system_name(system: SystemValue, domain: Option<Domain>, row: u32) -> u32 {
    use SystemValue::*;
    const NAMES: [(SystemValue, u32); 20] = [
        (Position, 1),
        (ClipDistance, 2),
        (CullDistance, 3),
        (RenderTargetArrayIndex, 4),
        (ViewportArrayIndex, 5),
        (VertexId, 6),
        (PrimitiveId, 7),
        (InstanceId, 8),
        (IsFrontFace, 9),
        (SampleIndex, 10),
        (Barycentrics, 23),
        (ShadingRate, 24),
        (CullPrimitive, 25),
        (Target, 64),
        (Depth, 65),
        (Coverage, 66),
        (DepthGreaterEqual, 67),
        (DepthLessEqual, 68),
        (StencilRef, 69),
        (InnerCoverage, 70),
    ];
    match (system, domain) {
        (TessFactor, Some(Domain::Quad)) => 11,
        (InsideTessFactor, Some(Domain::Quad)) => 12,
        (TessFactor, Some(Domain::Triangle)) => 13,
        (InsideTessFactor, Some(Domain::Triangle)) => 14,
        (TessFactor, _) => 16 - row.min(1),
        _ => NAMES.iter().find(|name| name.0 == system).map_or(0, |name| name.1),
    }
}
