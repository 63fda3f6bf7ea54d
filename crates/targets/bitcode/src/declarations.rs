//! Reads back the types and metadata of a module, whichever compiler wrote it.

use crate::codes::{block, code};
use crate::records::{self, Block, unrotated};

/// Parts are positions in [`Declarations::types`], and always earlier ones.
#[derive(Clone, Debug)]
pub enum Type {
    /// With its bits.
    Scalar(u32),
    Pointer(usize),
    Array(usize, u32),
    Vector(usize, u32),
    Struct(String, Vec<usize>),
    Other,
}

#[derive(Clone, Copy)]
struct Value {
    ty: usize,
    number: Option<u64>,
}

enum Item {
    Text(String),
    Value(usize),
    Node(Vec<u64>),
    Other,
}

#[derive(Default)]
pub struct Declarations {
    pub types: Vec<Type>,
    /// Whether 16-bit types take 16 bits.
    pub is_native_16_bit: bool,
    values: Vec<Value>,
    items: Vec<Item>,
    named: Vec<(String, Vec<u64>)>,
}

/// An item of metadata. One that is absent answers every question with nothing.
#[derive(Clone, Copy)]
pub struct Metadata<'a>(&'a Declarations, Option<&'a Item>);

fn text(fields: &[u64]) -> String {
    String::from_utf8_lossy(&fields.iter().map(|&byte| byte as u8).collect::<Vec<_>>()).into_owned()
}

impl Declarations {
    /// From a part that holds a program. `None` if it is damaged.
    pub fn read(part: &[u8]) -> Option<Self> {
        let (module, mut it) = (records::read(part)?, Self::default());
        it.read_types(&module)?;
        for record in &module.records {
            match record.code {
                code::DATA_LAYOUT => it.is_native_16_bit = text(&record.fields).contains("f16:16"),
                code::GLOBAL | code::FUNCTION => {
                    it.types.push(Type::Pointer(it.known(*record.fields.first()?)?));
                    it.values.push(Value { ty: it.types.len() - 1, number: None });
                }
                _ => {}
            }
        }
        it.read_constants(&module)?;
        let mut name = String::new();
        for record in module.records_in(block::METADATA) {
            match record.code {
                code::NAME => name = text(&record.fields),
                code::NAMED_NODE => it.named.push((std::mem::take(&mut name), record.fields.clone())),
                code::KIND => {}
                code::TEXT => it.items.push(Item::Text(text(&record.fields))),
                code::VALUE => it.items.push(Item::Value(*record.fields.get(1)? as usize)),
                code::NODE | code::DISTINCT_NODE => it.items.push(Item::Node(record.fields.clone())),
                _ => it.items.push(Item::Other),
            }
        }
        Some(it)
    }

    fn known(&self, ty: u64) -> Option<usize> {
        Some(ty as usize).filter(|&ty| ty < self.types.len())
    }

    fn read_types(&mut self, module: &Block) -> Option<()> {
        let mut name = String::new();
        for record in module.records_in(block::TYPES) {
            self.types.push(match (record.code, &record.fields[..]) {
                (code::TYPE_COUNT, _) => continue,
                (code::TYPE_NAME, letters) => {
                    name = text(letters);
                    continue;
                }
                (code::TYPE_INTEGER, &[bits]) => Type::Scalar(bits as u32),
                (code::TYPE_HALF, _) => Type::Scalar(16),
                (code::TYPE_FLOAT, _) => Type::Scalar(32),
                (code::TYPE_DOUBLE, _) => Type::Scalar(64),
                (code::TYPE_POINTER, &[to, ..]) => self.known(to).map_or(Type::Other, Type::Pointer),
                (code::TYPE_ARRAY, &[len, of]) => Type::Array(self.known(of)?, len as u32),
                (code::TYPE_VECTOR, &[len, of]) => Type::Vector(self.known(of)?, len as u32),
                (code::TYPE_NAMED_STRUCT | code::TYPE_LITERAL_STRUCT, [_, fields @ ..]) => Type::Struct(
                    std::mem::take(&mut name),
                    fields.iter().map(|&it| self.known(it)).collect::<Option<_>>()?,
                ),
                _ => Type::Other,
            });
        }
        Some(())
    }

    fn read_constants(&mut self, module: &Block) -> Option<()> {
        let mut ty = self.types.iter().position(|ty| matches!(ty, Type::Scalar(32))).unwrap_or(0);
        for record in module.records_in(block::CONSTANTS) {
            let number = match (record.code, &record.fields[..]) {
                (code::SET_TYPE, &[new]) => {
                    ty = self.known(new)?;
                    continue;
                }
                (code::NULL, _) => Some(0),
                (code::INTEGER, &[number]) => Some(unrotated(number) as u64),
                _ => None,
            };
            self.values.push(Value { ty, number });
        }
        Some(())
    }

    /// That of each struct: its size in a constant buffer, and then a list for each field.
    pub fn annotations(&self) -> base::HashMap<usize, Metadata<'_>> {
        let lists = self.named("dx.typeAnnotations").filter(|list| list.at(0).wide() == Some(0));
        let pairs = lists.flat_map(|list| list.items().skip(1).step_by(2).zip(list.items().skip(2).step_by(2)));
        pairs.filter_map(|(ty, annotation)| Some((ty.ty()?, annotation))).collect()
    }

    /// The size and alignment of each type, when it is packed as in a structured buffer.
    pub fn extents(&self) -> Vec<(u32, u32)> {
        let aligned = |size: u32, alignment| size.checked_next_multiple_of(alignment).unwrap_or(size);
        let mut extents = Vec::<(u32, u32)>::with_capacity(self.types.len());
        for ty in &self.types {
            extents.push(match *ty {
                Type::Scalar(16) if self.is_native_16_bit => (2, 2),
                Type::Scalar(64) => (8, 8),
                Type::Array(of, len) | Type::Vector(of, len) => (extents[of].0.saturating_mul(len), extents[of].1),
                Type::Struct(_, ref fields) => {
                    let fields = || fields.iter().map(|&field| extents[field]);
                    let end = fields().fold(0, |end, (size, alignment)| aligned(end, alignment).saturating_add(size));
                    let alignment = fields().map(|field| field.1).max().unwrap_or(1);
                    (aligned(end, alignment), alignment)
                }
                _ => (4, 4),
            });
        }
        extents
    }

    /// What is inside any pointers and arrays, and the lengths of those arrays.
    pub fn innermost(&self, mut ty: usize) -> (usize, Vec<u32>) {
        let mut lengths = Vec::new();
        while let Type::Pointer(inner) | Type::Array(inner, _) = self.types[ty] {
            lengths.extend(if let Type::Array(_, len) = self.types[ty] { Some(len) } else { None });
            ty = inner;
        }
        (ty, lengths)
    }

    /// The nodes that have a name.
    pub fn named(&self, name: &str) -> impl Iterator<Item = Metadata<'_>> {
        let ids = self.named.iter().find(|it| it.0 == name).map_or(&[][..], |it| &it.1);
        ids.iter().map(|&id| Metadata(self, self.items.get(id as usize)))
    }

    pub fn first(&self, name: &str) -> Metadata<'_> {
        self.named(name).next().unwrap_or(Metadata(self, None))
    }
}

impl<'a> Metadata<'a> {
    pub fn items(self) -> impl Iterator<Item = Self> + Clone {
        let ids = if let Some(Item::Node(ids)) = self.1 { &ids[..] } else { &[] };
        ids.iter().map(move |id| Metadata(self.0, id.checked_sub(1).and_then(|id| self.0.items.get(id as usize))))
    }

    pub fn at(self, index: usize) -> Self {
        self.items().nth(index).unwrap_or(Metadata(self.0, None))
    }

    /// Of a list of tags, each followed by its value.
    pub fn pairs(self) -> impl Iterator<Item = (Self, Self)> {
        self.items().step_by(2).zip(self.items().skip(1).step_by(2))
    }

    pub fn tagged(self, tag: u32) -> Self {
        self.pairs().find(|pair| pair.0.wide() == Some(tag.into())).map_or(Metadata(self.0, None), |pair| pair.1)
    }

    pub fn exists(self) -> bool {
        self.1.is_some()
    }

    pub fn text(self) -> &'a str {
        if let Some(Item::Text(text)) = self.1 { text } else { "" }
    }

    fn value(self) -> Option<&'a Value> {
        if let Item::Value(id) = self.1? { self.0.values.get(*id) } else { None }
    }

    pub fn wide(self) -> Option<u64> {
        self.value()?.number
    }

    pub fn number(self) -> u32 {
        self.wide().unwrap_or(0) as u32
    }

    pub fn ty(self) -> Option<usize> {
        Some(self.value()?.ty).filter(|&ty| ty < self.0.types.len())
    }
}
