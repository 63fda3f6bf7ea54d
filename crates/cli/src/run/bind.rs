//! Filling resources from the command line.

use interp::{Address, Contents, Descriptor, Dispatch, Image, Leaf, Resources};
use ir::{Module, Object, ObjectKind, Ty};

use super::arguments::Arguments;
use super::member::Member;
use super::values::{self, Value};
use super::{numbers, picture};
use crate::files::read;
use crate::{Result, failure};

/// Of one resource.
pub const MOST_BYTES: usize = 1 << 30;
/// Of a block or an element.
const MOST_SCALARS: u64 = 1 << 22;

const ADDRESSES: [(&str, Address); 5] = [
    ("clamp", Address::Clamp),
    ("repeat", Address::Repeat),
    ("mirror", Address::Mirror),
    ("mirror-once", Address::MirrorOnce),
    ("border", Address::Border),
];
/// The bits of each one's index say whether it holds for less, equal and greater.
const COMPARISONS: [&str; 8] =
    ["never", "less", "equal", "less-equal", "greater", "not-equal", "greater-equal", "always"];

pub struct Bound<'a> {
    pub module: &'a Module,
    pub dispatch: Dispatch,
    pub resources: Resources,
}

/// A resource, and how its contents are laid out.
pub struct Shape {
    pub descriptor: Descriptor,
    pub object: Object,
    /// Its block, element or texel.
    pub element: Ty,
    pub leaves: Vec<Leaf>,
    pub stride: usize,
}

impl Shape {
    pub fn has_texels(&self) -> bool {
        self.object.dim().is_some() || self.object.kind == ObjectKind::TypedBuffer
    }

    pub fn is_block(&self) -> bool {
        matches!(self.object.kind, ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer)
    }

    /// Refuses an option that would have no effect.
    pub fn takes(&self, option: &str) -> Result<()> {
        use ObjectKind::*;
        let (kind, dim) = (self.object.kind, self.object.dim());
        let is_sampler = matches!(kind, Sampler | ComparisonSampler);
        let (fits, wanted) = match option {
            "--levels" | "--samples" => (dim.is_some(), "a texture"),
            "--counter" => (matches!(kind, StructuredBuffer | AppendBuffer | ConsumeBuffer), "a structured buffer"),
            "--sampler" => (is_sampler || matches!(kind, SampledTexture(_)), "a sampler"),
            _ => (!is_sampler, "a buffer or a texture"),
        };
        if fits { Ok(()) } else { Err(failure(format!("it is not {wanted}"))) }
    }
}

impl<'a> Bound<'a> {
    /// An option may name what this shader lacks, if that `is_foreign`.
    pub fn new(
        module: &'a Module,
        dispatch: Dispatch,
        arguments: &Arguments,
        is_foreign: &dyn Fn(&str) -> bool,
    ) -> Result<Self> {
        let mut bound = Bound { module, dispatch, resources: Resources::default() };
        let Arguments { size, levels, samples, set, counter, sampler, .. } = arguments;
        // A block starts as zeros, and a buffer that is written has an element for each thread.
        let threads = module.entries.iter().map(|it| it.modes.threads).max().unwrap_or([1; 3]);
        let threads = [0, 1, 2].map(|axis| threads[axis].saturating_mul(bound.dispatch.groups[axis]));
        for (id, resource) in module.resources.iter() {
            let shape = bound.shape((id, 0))?;
            let is_given = size.iter().chain(set).any(|it| it.0.split('[').next() == Some(&resource.name));
            if shape.is_block() {
                (0..module.types.innermost(resource.ty).1.min(1024))
                    .try_for_each(|index| bound.resize(&bound.shape((id, index))?, [1; 3], None))?;
            } else if shape.object.is_writable() && !is_given && module.types.as_array(resource.ty).is_none() {
                bound.resize(&shape, threads, None)?;
            }
        }
        let options = ["--size", "--levels", "--samples", "--set", "--counter", "--sampler"];
        for (option, assignments) in options.into_iter().zip([size, levels, samples, set, counter, sampler]) {
            for (name, text) in assignments {
                if is_foreign(name) && !Bound::knows(module, name) {
                    continue;
                }
                bound.apply(option, name, text).map_err(|why| failure(format!("{option} {name}: {}", why.message)))?;
            }
        }
        Ok(bound)
    }

    /// Whether an option can have this name.
    pub fn knows(module: &Module, name: &str) -> bool {
        let bound = Bound { module, dispatch: Dispatch::default(), resources: Resources::default() };
        bound.named(name).is_ok()
            || Member::find(&bound, name).is_some()
            || module.spec_constants.iter().any(|it| it.name == name)
    }

    pub fn shader(&mut self) -> interp::Shader<'_> {
        interp::Shader { module: self.module, dispatch: &self.dispatch, resources: &mut self.resources }
    }

    pub fn shape(&self, descriptor: Descriptor) -> Result<Shape> {
        let (module, resource) = (self.module, &self.module.resources[descriptor.0]);
        let object = module
            .types
            .as_object(module.types.innermost(resource.ty).0)
            .filter(|it| module.types.leaf_count(it.element) <= MOST_SCALARS);
        let mut object = object
            .ok_or_else(|| failure(format!("'{}' holds more than {MOST_SCALARS} scalars at a time", resource.name)))?;
        object.element = if object.element == Ty::VOID { Ty::UINT } else { object.element };
        let rule = interp::rule_of(module, descriptor.0, object);
        let stride = layout::Layouts::default().stride(&module.types, object.element, object.row_major, rule) as usize;
        Ok(Shape {
            descriptor,
            object,
            element: object.element,
            leaves: interp::leaves(module, descriptor.0, object),
            stride: stride.max(1),
        })
    }

    /// `name`, or `name[2]` in an array.
    pub fn named(&self, name: &str) -> Result<Shape> {
        let indexed = name
            .strip_suffix(']')
            .and_then(|it| it.split_once('['))
            .and_then(|(name, index)| Some((name, index.parse().ok()?)));
        let (name, index) = indexed.unwrap_or((name, 0));
        let Some((id, _)) = self.module.resources.iter().find(|it| it.1.name == name) else {
            let module = self.module;
            let blocks = module.resources.keys().filter_map(|id| self.shape((id, 0)).ok()).filter(Shape::is_block);
            let members = blocks.filter_map(|it| module.types.as_struct(it.element)).flat_map(|it| &it.fields);
            let names = module.resources.values().map(|it| &*it.name).chain(members.map(|it| &*it.name));
            let near = base::closest(name, names.chain(module.spec_constants.iter().map(|it| &*it.name)));
            return Err(failure(format!(
                "the shader has no '{name}'{}",
                near.map(|it| format!("; did you mean '{it}'?")).unwrap_or_default()
            )));
        };
        match self.module.types.innermost(self.module.resources[id].ty).1 {
            count if count > 0 && index >= count => Err(failure(format!("'{name}' has no resource at index {index}"))),
            _ => self.shape((id, index)),
        }
    }

    fn contents(&mut self, shape: &Shape) -> &mut Contents {
        self.resources.entry(shape.descriptor).or_default()
    }

    /// Without `levels`, it has one, or the samples that its type declares.
    fn resize(&mut self, shape: &Shape, mut size: [u32; 3], levels: Option<u32>) -> Result<()> {
        let levels = levels.unwrap_or(shape.object.count.max(1));
        if shape.object.dim().is_none() {
            size = [size.iter().fold(1, |all: u32, &it| all.saturating_mul(it)), 1, 1];
        }
        let mut image = Image { size, levels, texels: Vec::new() };
        let count = image.texels_before(shape.object.dim(), levels.min(32));
        if count.saturating_mul(if shape.has_texels() { 32 } else { shape.stride }) > MOST_BYTES || levels > 32 {
            return Err(failure(format!("a resource can take at most {} MiB, and have 32 levels", MOST_BYTES >> 20)));
        }
        if shape.has_texels() {
            image.texels = vec![[0; 4]; count];
            self.contents(shape).image = image;
        } else {
            self.contents(shape).bytes.resize(count * shape.stride, 0);
        }
        Ok(())
    }

    fn apply(&mut self, option: &str, name: &str, text: &str) -> Result<()> {
        let shape = match self.named(name) {
            Err(unknown) if option == "--set" => return self.set_constant(name, text).ok_or(unknown)?,
            shape => shape?,
        };
        shape.takes(option)?;
        let number = || numbers::parse(ir::Scalar::U32, text).map(|bits| bits as u32);
        match option {
            "--size" => self.resize(&shape, numbers::extent(text).map_err(failure)?, None),
            "--levels" | "--samples" => number().and_then(|levels| {
                let size = self.contents(&shape).image.size;
                self.resize(&shape, size, Some(levels))
            }),
            "--counter" => number().map(|count| self.contents(&shape).counter = count),
            "--sampler" => text.split(',').try_for_each(|word| {
                let sampler = &mut self.contents(&shape).sampler;
                match (ADDRESSES.iter().find(|it| it.0 == word), COMPARISONS.iter().position(|&it| it == word)) {
                    (Some(address), _) => sampler.address = address.1,
                    (_, Some(bits)) => sampler.compare = [0, 1, 2].map(|bit| bits >> bit & 1 != 0),
                    _ if word == "linear" || word == "point" => sampler.is_linear = word == "linear",
                    _ => return Err(failure(format!("'{word}' is not a filter, an address mode or a comparison"))),
                }
                Ok(())
            }),
            _ => match text.strip_prefix('@') {
                Some(path) => self.load(&shape, path),
                None => self.fill(&shape, &values::from_argument(text)?),
            },
        }
    }

    /// A part of a buffer, or a specialisation constant. `None` if there is none of that name.
    fn set_constant(&mut self, name: &str, text: &str) -> Option<Result<()>> {
        let module = self.module;
        if let Some(constant) = module.spec_constants.iter().find(|it| it.name == name) {
            let bits = numbers::parse(module.ty(constant.default).component(), text);
            return Some(bits.map(|bits| self.dispatch.constants.push((constant.id, bits))));
        }
        let member = Member::find(self, name)?;
        Some(self.set_member(&member, text))
    }

    /// The rest of the buffer stays as it is.
    fn set_member(&mut self, Member { shape, element, leaves }: &Member, text: &str) -> Result<()> {
        let words = match text.strip_prefix('@') {
            Some(path) => listed_in(path, &read(path)?, leaves.len())
                .ok_or_else(|| failure("a part of a buffer takes its values from a .txt or .csv file"))?,
            None => values::from_argument(text),
        }?;
        if words.len() > leaves.len() {
            return Err(failure(format!("it holds {} values, not {}", leaves.len(), words.len())));
        }
        let start = (*element as usize).saturating_mul(shape.stride);
        if start.saturating_add(shape.stride) > MOST_BYTES {
            return Err(failure(format!("a resource can take at most {} MiB", MOST_BYTES >> 20)));
        }
        let bytes = &mut self.contents(shape).bytes;
        bytes.resize(bytes.len().max(start + shape.stride), 0);
        store(&mut bytes[start..], &shape.leaves[leaves.clone()], &words)
    }

    /// The values go to the scalars of one element after another.
    fn fill(&mut self, shape: &Shape, words: &[Value]) -> Result<()> {
        let leaves = &shape.leaves;
        if leaves.is_empty() || shape.is_block() && words.len() > leaves.len() {
            return Err(failure(format!("it holds {} values, not {}", leaves.len(), words.len())));
        }
        let mut bytes = if shape.is_block() { std::mem::take(&mut self.contents(shape).bytes) } else { Vec::new() };
        bytes.resize(words.len().div_ceil(leaves.len()).max(1) * shape.stride, 0);
        for (element, words) in bytes.chunks_mut(shape.stride).zip(words.chunks(leaves.len())) {
            store(element, leaves, words)?;
        }
        self.copy(shape, &bytes)
    }

    fn load(&mut self, shape: &Shape, path: &str) -> Result<()> {
        let bytes = read(path)?;
        match listed_in(path, &bytes, shape.leaves.len()) {
            Some(values) => self.fill(shape, &values?),
            None if shape.has_texels() && has_extension(path, "png") => {
                let image = picture::decode(&bytes, shape.element.component());
                self.paste(shape, image.map_err(|why| failure(format!("cannot read '{path}': {why}")))?)
            }
            None => self.copy(shape, &bytes),
        }
    }

    /// A picture is the first level, with any layers one below another. A flat texture takes its size.
    fn paste(&mut self, shape: &Shape, picture: Image) -> Result<()> {
        let (image, [width, height, _]) = (&mut self.contents(shape).image, picture.size);
        if image.levels > 0 && [image.size[0], image.size[1].saturating_mul(image.size[2])] == [width, height] {
            image.texels[..picture.texels.len()].copy_from_slice(&picture.texels);
            picture::fill_levels(image, shape.object.dim(), shape.element.component());
        } else if shape.object.dim().is_some_and(ir::Dim::is_cube) {
            let faces = height / width.max(1);
            if height != faces * width || faces == 0 || faces % 6 != 0 {
                return Err(failure(format!(
                    "the picture is {width}x{height}; a cube takes six squares, one below another"
                )));
            }
            *image = Image { size: [width, width, faces], ..picture };
        } else if image.levels <= 1 && image.size[2] <= 1 {
            *image = picture;
        } else {
            return Err(failure(format!(
                "the picture is {width}x{height}; for levels or layers, --size must match it"
            )));
        }
        Ok(())
    }

    /// Puts bytes at the start of a resource. One without a size takes theirs.
    fn copy(&mut self, shape: &Shape, bytes: &[u8]) -> Result<()> {
        if !shape.has_texels() {
            let own = &mut self.contents(shape).bytes;
            own.resize(own.len().max(bytes.len()), 0);
            own[..bytes.len()].copy_from_slice(bytes);
            return Ok(());
        }
        let count = bytes.len().div_ceil(shape.stride);
        if self.contents(shape).image.levels == 0 {
            self.resize(shape, [count.try_into().unwrap_or(u32::MAX), 1, 1], None)?;
        }
        let texels = &mut self.contents(shape).image.texels;
        if count > texels.len() {
            return Err(failure(format!("it holds {} texels, not {count}", texels.len())));
        }
        for (texel, bytes) in texels.iter_mut().zip(bytes.chunks(shape.stride)) {
            texel
                .iter_mut()
                .zip(bytes.chunks(shape.leaves[0].scalar.bytes() as usize))
                .for_each(|(channel, it)| *channel = numbers::from_bytes(it));
        }
        Ok(())
    }
}

fn store(element: &mut [u8], leaves: &[Leaf], words: &[Value]) -> Result<()> {
    for (leaf, word) in leaves.iter().zip(words) {
        let bits = numbers::parse(leaf.scalar, &word.text).map_err(|why| word.explain(&why.message))?;
        let size = leaf.scalar.bytes() as usize;
        element[leaf.offset..][..size].copy_from_slice(&bits.to_le_bytes()[..size]);
    }
    Ok(())
}

pub fn has_extension(path: &str, extension: &str) -> bool {
    std::path::Path::new(path).extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// The values of a file, if it is of a kind that lists them. `scalars` is the number in one element.
fn listed_in(path: &str, bytes: &[u8], scalars: usize) -> Option<Result<Vec<Value>>> {
    let parse = match () {
        _ if has_extension(path, "csv") => values::from_csv,
        _ if has_extension(path, "txt") => values::from_text,
        _ => return None,
    };
    Some(match parse(base::Source::decode(bytes).text(), scalars) {
        Ok(values) if values.is_empty() => Err(failure(format!("'{path}' holds no values"))),
        parsed => parsed,
    })
}
