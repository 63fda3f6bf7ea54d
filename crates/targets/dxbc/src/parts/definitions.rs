//! The `RDEF` part: bindings, and the variables of buffers. The numbers are those of Direct3D's reflection.

use base::HashMap;
use ir::{Model, Stage};

use super::bytes::{self, PartWriter};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definitions {
    pub stage: Stage,
    pub model: Model,
    /// The `D3DCOMPILE_` flags.
    pub flags: u32,
    pub creator: String,
    pub bindings: Vec<Binding>,
    pub buffers: Vec<Buffer>,
    /// A struct comes after the types of its members.
    pub types: Vec<Type>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Binding {
    pub name: String,
    /// A `D3D_SHADER_INPUT_TYPE`.
    pub kind: u32,
    pub return_type: u32,
    pub dimension: u32,
    /// Or the stride of a structured buffer.
    pub samples: u32,
    pub first: u32,
    /// 0 if unbounded.
    pub count: u32,
    pub flags: u32,
    pub space: u32,
    pub id: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Buffer {
    pub name: String,
    /// A `D3D_CBUFFER_TYPE`.
    pub kind: u32,
    pub size: u32,
    pub flags: u32,
    pub variables: Vec<Variable>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    pub offset: u32,
    pub size: u32,
    pub flags: u32,
    /// Into [`Definitions::types`].
    pub ty: usize,
    pub default: Option<Vec<u32>>,
    /// The first texture and how many there are, and the same for samplers.
    pub objects: [u32; 4],
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Type {
    /// Empty in model 4.
    pub name: String,
    /// A `D3D_SHADER_VARIABLE_CLASS`, and a `D3D_SHADER_VARIABLE_TYPE`.
    pub class: u16,
    pub scalar: u16,
    pub rows: u16,
    pub columns: u16,
    /// 0 for what is no array.
    pub elements: u16,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    pub name: String,
    pub ty: usize,
    pub offset: u32,
}

pub mod class {
    pub const SCALAR: u16 = 0;
    pub const VECTOR: u16 = 1;
    pub const ROWS: u16 = 2;
    pub const COLUMNS: u16 = 3;
    pub const STRUCT: u16 = 5;
}

/// Each `D3D_SHADER_VARIABLE_TYPE` that is a number, and its name.
#[rustfmt::skip]
pub const SCALARS: [(u16, &str); 10] = [
    (1, "bool"), (2, "int"), (3, "float"), (19, "uint"), (39, "double"),
    (53, "min10float"), (54, "min16float"), (55, "min12int"), (56, "min16int"), (57, "min16uint"),
];

/// Of a binding, a buffer or a variable.
pub const USER_PACKED: u32 = 1;
pub const USED: u32 = 2;
pub const NO_OBJECTS: [u32; 4] = [u32::MAX, 0, u32::MAX, 0];

/// What stands for each stage in the version, in the order of [`Stage`].
const STAGES: [u32; 6] = [0xffff, 0xfffe, 0x4753, 0x4853, 0x4453, 0x4353];
const BUFFER_WORDS: usize = 6;
const MEMBER_WORDS: usize = 3;

/// The words in the header, a binding, a variable and a type.
fn record_words(model: Model) -> [usize; 4] {
    match model {
        Model(..=4, _) => [7, 8, 6, 4],
        Model(5, 0) => [15, 8, 10, 9],
        _ => [15, 10, 10, 9],
    }
}

fn pair(low: u16, high: u16) -> u32 {
    u32::from(low) | u32::from(high) << 16
}

impl Definitions {
    pub fn to_bytes(&self) -> Vec<u8> {
        let ([header_words, binding_words, variable_words, type_words], mut part) =
            (record_words(self.model), PartWriter::default());
        let (header, bindings) = (part.reserve(header_words), part.reserve(self.bindings.len() * binding_words));
        for (at, it) in self.bindings.iter().enumerate() {
            let name = part.string(&it.name);
            let record = [
                name,
                it.kind,
                it.return_type,
                it.dimension,
                it.samples,
                it.first,
                it.count,
                it.flags,
                it.space,
                it.id,
            ];
            part.fill(bindings, at, &record[..binding_words]);
        }
        let mut types = Vec::with_capacity(self.types.len());
        for it in &self.types {
            let members: Vec<[u32; 3]> =
                it.members.iter().map(|it| [part.string(&it.name), types[it.ty], it.offset]).collect();
            let table = if members.is_empty() { 0 } else { part.add(members.as_flattened()) };
            let name = if self.model < Model(5, 0) { 0 } else { part.string(&it.name) };
            let shape =
                [pair(it.class, it.scalar), pair(it.rows, it.columns), pair(it.elements, members.len() as u16), table];
            types.push(part.add(&[&shape[..], &[0, 0, 0, 0, name]].concat()[..type_words]));
        }
        let buffers = part.reserve(self.buffers.len() * BUFFER_WORDS);
        for (at, buffer) in self.buffers.iter().enumerate() {
            let (name, variables) = (part.string(&buffer.name), part.reserve(buffer.variables.len() * variable_words));
            part.fill(
                buffers,
                at,
                &[name, buffer.variables.len() as u32, variables, buffer.size, buffer.flags, buffer.kind],
            );
            for (at, it) in buffer.variables.iter().enumerate() {
                let (name, default) = (part.string(&it.name), it.default.as_ref().map_or(0, |words| part.add(words)));
                let record = [&[name, it.offset, it.size, it.flags, types[it.ty], default][..], &it.objects].concat();
                part.fill(variables, at, &record[..variable_words]);
            }
        }
        let table = |count: usize, start: u32| [count as u32, if count == 0 { 0 } else { start }];
        let version = STAGES[self.stage as usize] << 16 | u32::from(self.model.0) << 8 | u32::from(self.model.1);
        let magic = u32::from_le_bytes(if self.model > Model(5, 0) { *b"\x13\x13D%" } else { *b"RD11" });
        let sizes = [header_words, BUFFER_WORDS, binding_words, variable_words, type_words, MEMBER_WORDS, 0]
            .map(|words| 4 * words as u32);
        let tables = [table(self.buffers.len(), buffers), table(self.bindings.len(), bindings)];
        let words = [tables.as_flattened(), &[version, self.flags, part.string(&self.creator), magic], &sizes].concat();
        part.fill(header, 0, &words[..header_words]);
        part.finish()
    }

    /// `None` if the part is damaged.
    pub fn read(part: &[u8]) -> Option<Definitions> {
        let header = bytes::records(part, 0, 1, 7)?.next()?;
        let stage = Stage::ALL[STAGES.iter().position(|&it| it == header[4] >> 16)?];
        let model = Model((header[4] >> 8) as u8, header[4] as u8);
        let binding = |mut words: Vec<u32>| {
            // Before model 5.1 a binding is known by its register.
            words.extend([0, words[5]]);
            let [name, kind, return_type, dimension, samples, first, count, flags, space, id] = *words.first_chunk()?;
            Some(Binding {
                name: bytes::string(part, name)?,
                kind,
                return_type,
                dimension,
                samples,
                first,
                count,
                flags,
                space,
                id,
            })
        };
        let bindings =
            bytes::records(part, header[3], header[2], record_words(model)[1])?.map(binding).collect::<Option<_>>()?;
        let mut reader = Reader { part, model, types: Vec::new(), known: HashMap::default(), budget: 16 * part.len() };
        let buffers = bytes::records(part, header[1], header[0], BUFFER_WORDS)?
            .map(|it| reader.buffer(&it))
            .collect::<Option<_>>()?;
        Some(Definitions {
            stage,
            model,
            flags: header[5],
            creator: bytes::string(part, header[6])?,
            bindings,
            buffers,
            types: reader.types,
        })
    }
}

struct Reader<'a> {
    part: &'a [u8],
    model: Model,
    types: Vec<Type>,
    known: HashMap<u32, usize>,
    /// How many more bytes of records may be read. Those of a damaged part can overlap without end.
    budget: usize,
}

impl<'a> Reader<'a> {
    fn records(&mut self, start: u32, count: u32, len: usize) -> Option<impl Iterator<Item = Vec<u32>> + use<'a>> {
        self.budget = self.budget.checked_sub((count as usize).checked_mul(4 * len)?)?;
        bytes::records(self.part, start, count, len)
    }

    fn buffer(&mut self, words: &[u32]) -> Option<Buffer> {
        let [name, count, table, size, flags, kind] = *words.first_chunk()?;
        let variables = self
            .records(table, count, record_words(self.model)[2])?
            .map(|it| self.variable(it))
            .collect::<Option<_>>()?;
        Some(Buffer { name: bytes::string(self.part, name)?, kind, size, flags, variables })
    }

    fn variable(&mut self, mut words: Vec<u32>) -> Option<Variable> {
        words.extend(NO_OBJECTS);
        let (&[name, offset, size, flags, ty, default], objects) = words.split_first_chunk()?;
        let default = if default == 0 { None } else { Some(self.records(default, size / 4, 1)?.flatten().collect()) };
        Some(Variable {
            name: bytes::string(self.part, name)?,
            offset,
            size,
            flags,
            ty: self.ty(ty, 0)?,
            default,
            objects: *objects.first_chunk()?,
        })
    }

    fn ty(&mut self, at: u32, depth: u32) -> Option<usize> {
        if let Some(&known) = self.known.get(&at) {
            return Some(known);
        }
        let words =
            self.records(at, 1, record_words(self.model)[3])?.next().filter(|_| depth <= base::limits::TYPE_DEPTH)?;
        let [(class, scalar), (rows, columns), (elements, count)] =
            [0, 1, 2].map(|at| (words[at] as u16, (words[at] >> 16) as u16));
        let records = self.records(words[3], count.into(), MEMBER_WORDS)?;
        let member = |it: Vec<u32>| {
            Some(Member { name: bytes::string(self.part, it[0])?, ty: self.ty(it[1], depth + 1)?, offset: it[2] })
        };
        let members = records.map(member).collect::<Option<_>>()?;
        let name =
            words.get(8).filter(|&&it| it != 0).map_or(Some(String::new()), |&name| bytes::string(self.part, name))?;
        self.types.push(Type { name, class, scalar, rows, columns, elements, members });
        self.known.insert(at, self.types.len() - 1);
        Some(self.types.len() - 1)
    }
}
