//! The sections of a module, as words. Nothing here knows the IR.

use base::HashMap;
use spirv::{AddressingModel, Capability, Decoration, MemoryModel, Op};

use crate::{Id, Ids};

/// An instruction's length, its first word included, is 16 bits.
const MOST_OPERANDS: usize = 0xfffe;

#[derive(Default)]
pub struct Section(pub Vec<u32>);

impl Section {
    #[inline]
    pub fn push(&mut self, op: Op, operands: &[u32]) {
        self.push_parts(op as u32, operands, &[]);
    }

    #[inline]
    pub fn push_parts(&mut self, opcode: u32, head: &[u32], tail: &[u32]) {
        // Instructions are too short to be worth a call to `memcpy`.
        let first = ((head.len() + tail.len() + 1) as u32) << 16 | opcode;
        self.0.extend([first].iter().chain(head).chain(tail).copied());
    }

    pub fn push_text(&mut self, op: Op, head: &[u32], text: &str) {
        self.push_parts(op as u32, head, &packed(&text[..text.floor_char_boundary(text_room(head.len()))]));
    }
}

/// The bytes of text that fit in an instruction after some operands.
pub fn text_room(operands: usize) -> usize {
    (MOST_OPERANDS - operands) * 4 - 1
}

pub fn fits(operands: usize) -> bool {
    operands <= MOST_OPERANDS
}

/// A literal string: its bytes, a zero, and padding. A zero inside would end it early, so it becomes a space.
pub fn packed(text: &str) -> Ids {
    let mut words = Ids::from_elem(0, text.len() / 4 + 1);
    for (at, byte) in text.bytes().enumerate() {
        words[at / 4] |= u32::from(if byte == 0 { b' ' } else { byte }) << (at % 4 * 8);
    }
    words
}

#[derive(Default)]
pub struct Assembler {
    last_id: Id,
    capabilities: Vec<u32>,
    extensions: Vec<String>,
    imports: Vec<(String, Id)>,
    interned: HashMap<Ids, Id>,
    pub entry_points: Section,
    pub modes: Section,
    pub sources: Section,
    pub names: Section,
    pub processes: Section,
    pub decorations: Section,
    pub declarations: Section,
    pub functions: Section,
    /// The variables of the function being written, which must come before its `code`.
    pub locals: Section,
    pub code: Section,
}

impl Assembler {
    #[inline]
    pub fn id(&mut self) -> Id {
        self.last_id += 1;
        self.last_id
    }

    pub fn last_id(&self) -> Id {
        self.last_id
    }

    pub fn has_capability(&self, capability: u32) -> bool {
        self.capabilities.contains(&capability)
    }

    /// Returns whether it is new.
    pub fn capability(&mut self, capability: u32) -> bool {
        let is_new = !self.capabilities.contains(&capability);
        self.capabilities.extend(is_new.then_some(capability));
        is_new
    }

    /// Returns whether it is new.
    pub fn extension(&mut self, name: &str) -> bool {
        let is_new = !self.extensions.iter().any(|known| known == name);
        self.extensions.extend(is_new.then(|| name.to_owned()));
        is_new
    }

    pub fn import(&mut self, set: &str) -> Id {
        self.imports.iter().find(|(name, _)| name == set).map(|&(_, id)| id).unwrap_or_else(|| {
            let id = self.id();
            self.imports.push((set.to_owned(), id));
            id
        })
    }

    /// Declares a type, or with `ty` a constant, unless an equal one with the same `tag` exists. Also says if it is new.
    pub fn intern_tagged(&mut self, op: Op, ty: Option<Id>, operands: &[u32], tag: u32) -> (Id, bool) {
        let mut key = Ids::from_slice(&[op as u32, ty.unwrap_or(tag)]);
        key.extend_from_slice(operands);
        if let Some(&id) = self.interned.get(&key) {
            return (id, false);
        }
        let id = self.declare(op, ty, operands);
        self.interned.insert(key, id);
        (id, true)
    }

    pub fn type_of(&mut self, op: Op, operands: &[u32]) -> Id {
        self.intern_tagged(op, None, operands, 0).0
    }

    pub fn constant(&mut self, op: Op, ty: Id, operands: &[u32]) -> Id {
        self.intern_tagged(op, Some(ty), operands, 0).0
    }

    pub fn declare(&mut self, op: Op, ty: Option<Id>, operands: &[u32]) -> Id {
        let id = self.id();
        let head = [ty.unwrap_or(0), id];
        self.declarations.push_parts(op as u32, &head[usize::from(ty.is_none())..], operands);
        id
    }

    pub fn name(&mut self, id: Id, name: &str) {
        if !name.is_empty() {
            self.names.push_text(Op::Name, &[id], name);
        }
    }

    pub fn string(&mut self, text: &str) -> Id {
        let id = self.id();
        self.sources.push_text(Op::String, &[id], text);
        id
    }

    pub fn decorate(&mut self, id: Id, decoration: Decoration, operands: &[u32]) {
        self.decorations.push_parts(Op::Decorate as u32, &[id, decoration as u32], operands);
    }

    pub fn decorate_member(&mut self, id: Id, member: u32, decoration: Decoration, operands: &[u32]) {
        self.decorations.push_parts(Op::MemberDecorate as u32, &[id, member, decoration as u32], operands);
    }

    pub fn finish(self, minor_version: u32) -> Vec<u32> {
        // Generator 0 stands for a tool that Khronos has not registered.
        let mut head = Section(vec![spirv::MAGIC_NUMBER, 1 << 16 | minor_version << 8, 0, self.last_id + 1, 0]);
        self.capabilities.iter().for_each(|&capability| head.push(Op::Capability, &[capability]));
        self.extensions.iter().for_each(|name| head.push_text(Op::Extension, &[], name));
        self.imports.iter().for_each(|(set, id)| head.push_text(Op::ExtInstImport, &[*id], set));
        let has_addresses = self.capabilities.contains(&(Capability::PhysicalStorageBufferAddresses as u32));
        let addressing =
            if has_addresses { AddressingModel::PhysicalStorageBuffer64 } else { AddressingModel::Logical };
        let model = if self.has_capability(Capability::VulkanMemoryModel as u32) {
            MemoryModel::Vulkan
        } else {
            MemoryModel::GLSL450
        };
        head.push(Op::MemoryModel, &[addressing as u32, model as u32]);
        let Assembler { entry_points, modes, sources, names, processes, decorations, declarations, functions, .. } =
            self;
        [head, entry_points, modes, sources, names, processes, decorations, declarations, functions]
            .map(|it| it.0)
            .concat()
    }
}
