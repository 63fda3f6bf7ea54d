//! Reads a resource's declaration, its contents and what it must hold afterwards.

use super::directives::grid;
use super::values::{self, Reader, Word, number};
use super::{Expected, Test, choose, look_up};
use crate::{Address, Class, Compare, Element, Extent, Format, Kind, Register, Resource, Result, Scalar, Shape};

/// Fills what has only expected values, so that a store of 0 that never happens is seen.
const UNWRITTEN: u8 = 0xcd;

/// Without the prefixes that make a type writable.
const KINDS: &[(&str, Kind)] = &[
    ("cbuffer", Kind::Constant),
    ("ConstantBuffer", Kind::Constant),
    ("tbuffer", Kind::Constant),
    ("TextureBuffer", Kind::Constant),
    ("StructuredBuffer", Kind::Structured),
    ("ByteAddressBuffer", Kind::Raw),
    ("Buffer", Kind::Typed),
    ("Texture1D", Kind::Texture(Shape::D1)),
    ("Texture1DArray", Kind::Texture(Shape::D1Array)),
    ("Texture2D", Kind::Texture(Shape::D2)),
    ("Texture2DArray", Kind::Texture(Shape::D2Array)),
    ("Texture3D", Kind::Texture(Shape::D3)),
    ("TextureCube", Kind::Texture(Shape::Cube)),
    ("TextureCubeArray", Kind::Texture(Shape::CubeArray)),
    ("RaytracingAccelerationStructure", Kind::Scene { boxes: 0 }),
    ("SamplerState", Kind::Sampler),
    ("SamplerComparisonState", Kind::Sampler),
];

const PREFIXES: [&str; 5] = ["RW", "RasterizerOrdered", "Append", "Consume", ""];

/// How HLSL's scalars are stored: by default, and with `-enable-16bit-types`.
const ELEMENTS: &[(&str, [Scalar; 2])] = &[
    ("bool", [Scalar::U32; 2]),
    ("uint", [Scalar::U32; 2]),
    ("int", [Scalar::I32; 2]),
    ("float", [Scalar::F32; 2]),
    ("double", [Scalar::F64; 2]),
    ("half", [Scalar::F32, Scalar::F16]),
    ("min16uint", [Scalar::U32, Scalar::U16]),
    ("min16int", [Scalar::I32, Scalar::I16]),
    ("min16float", [Scalar::F32, Scalar::F16]),
    ("uint16_t", [Scalar::U16; 2]),
    ("int16_t", [Scalar::I16; 2]),
    ("float16_t", [Scalar::F16; 2]),
    ("uint32_t", [Scalar::U32; 2]),
    ("int32_t", [Scalar::I32; 2]),
    ("float32_t", [Scalar::F32; 2]),
    ("uint64_t", [Scalar::U64; 2]),
    ("int64_t", [Scalar::I64; 2]),
    ("float64_t", [Scalar::F64; 2]),
];

const FILTERS: &[(&str, bool)] = &[("nearest", false), ("linear", true)];

const ADDRESSES: &[(&str, Address)] = &[
    ("clamp", Address::Clamp),
    ("repeat", Address::Repeat),
    ("mirror", Address::Mirror),
    ("mirror-once", Address::MirrorOnce),
    ("border", Address::Border),
];

const COMPARISONS: &[(&str, Compare)] = &[
    ("never", Compare::Never),
    ("less", Compare::Less),
    ("equal", Compare::Equal),
    ("less-equal", Compare::LessEqual),
    ("greater", Compare::Greater),
    ("not-equal", Compare::NotEqual),
    ("greater-equal", Compare::GreaterEqual),
    ("always", Compare::Always),
];

pub fn add(declaration: &str, words: &[Word], test: &mut Test) -> Result<()> {
    let mut resource = declare(declaration, test)?;
    let register = resource.register;
    ensure!(test.job.resources.iter().all(|it| it.register != register), "{register} is bound twice");
    let mut sides = words.splitn(2, |word| word.1 == "->");
    let mut reader = Reader::new(resource.format.scalar);
    for block in sides.next().unwrap_or_default().split(|word| word.1 == "|") {
        let (options, data) = separate(block);
        let mut element = Element { bytes: values::bytes_of(&reader.list(&data)?), ..Element::default() };
        options.into_iter().try_for_each(|(key, value)| set(&mut resource, &mut element, key, value))?;
        resource.elements.push(element);
    }
    if let Some(words) = sides.next() {
        ensure!(resource.is_writable(), "a shader cannot write to {register}");
        expect(&mut resource, words, reader, &mut test.expected)?;
    }
    check_sizes(&resource)?;
    test.job.resources.push(resource);
    Ok(())
}

fn declare(declaration: &str, test: &Test) -> Result<Resource> {
    let names: Vec<_> =
        declaration.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty()).collect();
    let kind_of = |name: &str| PREFIXES.iter().find_map(|prefix| look_up(KINDS, name.strip_prefix(prefix)?));
    let kind = names.iter().find_map(|name| kind_of(name)).ok_or_else(|| failed!("no type of resource is named"))?;
    let native_16 = test.flags.iter().any(|flag| flag == "-enable-16bit-types");
    let default = match kind {
        Kind::Typed | Kind::Texture(_) | Kind::Scene { .. } => Format { scalar: Scalar::F32, channels: 4 },
        _ => Format { scalar: Scalar::U32, channels: 1 },
    };
    let format = names.iter().find_map(|name| format_of(name, native_16)).unwrap_or(default);
    let place = names.iter().position(|&name| name == "register").map_or(&names[..], |at| &names[at + 1..]);
    let register = (0..place.len())
        .find_map(|at| register(&place[at..]))
        .ok_or_else(|| failed!("expected a register such as u0"))?;
    Ok(Resource { register, kind, format, extent: Extent::default(), elements: Vec::new() })
}

fn format_of(name: &str, native_16: bool) -> Option<Format> {
    let stem = name.trim_end_matches(['1', '2', '3', '4', 'x']);
    let channels = name[stem.len()..].chars().next().map_or(Some(1), |first| first.to_digit(10))?;
    Some(Format { scalar: look_up(ELEMENTS, stem)?[usize::from(native_16)], channels })
}

pub fn register(names: &[&str]) -> Option<Register> {
    let first = names.first()?;
    let class = Class::REGISTERS
        .into_iter()
        .chain([Class::Target, Class::Vertex])
        .find(|class| first.starts_with(class.letter()))?;
    let space = names.get(1).and_then(|name| name.strip_prefix("space")).map_or(Ok(0), str::parse).ok()?;
    Some(Register { class, index: first[1..].parse().ok().filter(|&index| index < Class::BINDINGS)?, space })
}

/// The `key=value` words, and the others.
pub fn separate<'a>(words: &[Word<'a>]) -> (Vec<(&'a str, &'a str)>, Vec<Word<'a>>) {
    let options = words.iter().filter_map(|word| word.1.split_once('=')).collect();
    (options, words.iter().filter(|word| !word.1.contains('=')).copied().collect())
}

fn set(resource: &mut Resource, element: &mut Element, key: &str, value: &str) -> Result<()> {
    match (resource.kind, key) {
        (Kind::Structured, "counter") => element.counter = Some(number(value)?),
        (Kind::Texture(_), "mips") => resource.extent.mips = number(value)?,
        (Kind::Texture(shape), "size") => {
            let [x, y, z] = grid(value.split('x'))?;
            (resource.extent.size, resource.extent.layers) = match shape {
                Shape::D1 | Shape::D1Array => ([x, 1, 1], y.saturating_mul(z)),
                Shape::D2 | Shape::D2Array => ([x, y, 1], z),
                Shape::D3 => ([x, y, z], 1),
                Shape::Cube | Shape::CubeArray => ([x, y, 1], z.saturating_mul(6)),
            };
        }
        (Kind::Scene { .. }, "boxes") => resource.kind = Kind::Scene { boxes: number(value)? },
        (Kind::Sampler, "filter") => element.sampler.linear = choose(FILTERS, value)?,
        (Kind::Sampler, "address") => element.sampler.address = choose(ADDRESSES, value)?,
        (Kind::Sampler, "compare") => element.sampler.compare = Some(choose(COMPARISONS, value)?),
        _ => return Err(failed!("'{key}=' does not apply to this resource")),
    }
    Ok(())
}

fn expect(resource: &mut Resource, words: &[Word], mut reader: Reader, expected: &mut Vec<Expected>) -> Result<()> {
    let blocks: Vec<_> = words.split(|word| word.1 == "|").collect();
    if let [only] = &resource.elements[..] {
        resource.elements = vec![only.clone(); blocks.len()];
    }
    ensure!(blocks.len() == resource.elements.len(), "the two sides of '->' have unequal numbers of '|'");
    for (index, (block, element)) in blocks.into_iter().zip(&mut resource.elements).enumerate() {
        let (options, data) = separate(block);
        let counter = match (resource.kind, &options[..]) {
            (_, []) => None,
            (Kind::Structured, [("counter", value)]) => Some(number(value)?),
            _ => return Err(failed!("only a structured buffer's 'counter=' can follow '->'")),
        };
        let values = reader.list(&data)?;
        let size = values::bytes_of(&values).len();
        if element.bytes.is_empty() {
            element.bytes = vec![if resource.register.class == Class::Target { 0 } else { UNWRITTEN }; size];
        }
        ensure!(size == element.bytes.len(), "{} bytes are given but {size} expected", element.bytes.len());
        element.counter = element.counter.or(counter.map(|_| 0));
        expected.push(Expected { register: resource.register, element: index, values, counter });
    }
    Ok(())
}

fn check_sizes(resource: &Resource) -> Result<()> {
    let texel = resource.format.size();
    let extent = resource.extent;
    for size in resource.elements.iter().map(|element| element.bytes.len()) {
        match resource.kind {
            Kind::Sampler => ensure!(size == 0, "a sampler holds no values"),
            Kind::Texture(_) => {
                let most_mips = extent.size.iter().fold(1, |most, length| most.max(length.ilog2() + 1));
                ensure!((1..=most_mips).contains(&extent.mips), "this size allows 1 to {most_mips} mips");
                ensure!(extent.size.iter().all(|&it| it <= 1 << 14) && extent.layers <= 2048, "the size is too large");
                let needed = extent.texels_before(extent.mips) * texel;
                ensure!(size == needed, "'size=' and 'mips=' call for {needed} bytes, but {size} are given");
            }
            Kind::Typed => ensure!(size > 0 && size % texel == 0, "{size} bytes are no whole number of texels"),
            Kind::Scene { boxes } => {
                let triangles = size.checked_sub(boxes as usize * 24).filter(|bytes| bytes.is_multiple_of(36));
                ensure!(triangles.is_some() && size > 0, "expected nine floats a triangle, then six a box");
            }
            _ => ensure!(size > 0, "the buffer is empty"),
        }
    }
    Ok(())
}
