//! Buffers, group-shared memory, indexable arrays and the immediate constant buffer.
//!
//! The legaliser has made each access a `RawLoad`, `RawStore` or `RawAddress`.

use base::{HashMap, HashSet, Result, bail};
use ir::{Atomic, Fence, Flags, GlobalId, Model, Op, Region, ResourceId, Space, Stage, Value, view};
use layout::{Layouts, Rule};

use super::Selector;
use crate::code::{Index, Instruction, Operand, Place, PlaceId, Role, Word, Words};
use crate::constants;
use crate::opcode::{File, Opcode, Reads, controls};

const REGISTER: u32 = 16;
/// In the immediate constant buffer, and in one array.
const MOST_ROWS: usize = 4096;

/// A variable in group-shared memory.
pub struct Shared {
    pub global: GlobalId,
    /// Of one element.
    pub bytes: u32,
    /// `None` for what is no array.
    pub count: Option<u32>,
}

/// The memory that all phases of a shader have in common.
#[derive(Default)]
pub struct Storage {
    pub layouts: Layouts,
    /// The immediate constant buffer, and the first row of each global in it.
    pub table: Vec<u32>,
    tables: HashMap<GlobalId, u32>,
    pub shared: Vec<Shared>,
    /// The byte offsets at which texture buffers are read.
    pub texture_buffer_reads: Vec<(ResourceId, u32)>,
}

impl Selector<'_> {
    pub fn memory(&mut self, value: Value) -> Result<Words> {
        let (inst, args) = (self.ir[value], self.ir.args(value));
        match inst.op {
            Op::RawLoad => self.load(value),
            Op::RawStore => self.store(self.ir.view(value)).map(|()| Words::new()),
            Op::Atomic => self.atomic(value),
            Op::Barrier => self.barrier(Fence::from_bits_retain(inst.imm), args).map(|()| Words::new()),
            op => {
                let view = Operand::whole(self.resource(args[0])?);
                Ok(self.produce(if op == Op::Increment { Opcode::Increment } else { Opcode::Decrement }, 1, [view]))
            }
        }
    }

    /// Only a temporary can be added to an index.
    pub fn index(&mut self, word: Word, offset: u32) -> Index {
        match word.bits() {
            Some(bits) => Index::at(offset.wrapping_add(bits)),
            None => {
                let word = self.accept(&[word], Reads::Bits)[0];
                Index { offset, plus: word.temp().or_else(|| self.map(Opcode::Move, &[&[word]])[0].temp()) }
            }
        }
    }

    fn bound_place(&mut self, handle: Value) -> Result<Place> {
        let Some(id) = self.ir.resource_of(handle) else { return self.unexpected(self.ir[handle].op) };
        let (resource, index) = (&self.ir.resources[id], self.ir.args(handle)[0]);
        let file = match self.ir.object_of(id).class() {
            b'b' => File::ConstantBuffer,
            b's' => File::Sampler,
            b'u' => File::View,
            _ => File::Resource,
        };
        let outer = self.index(self.words(index).first().copied().unwrap_or(Word::ZERO), 0);
        let (name, count) = (&resource.name, self.ir.types.innermost(resource.ty).1);
        if outer.plus.is_some() && self.model < Model(5, 1) {
            bail!(Immediate, self.span, "before shader model 5.1, an index into '{name}' must be a constant");
        } else if count > 0 && outer.offset >= count {
            bail!(Subscript, self.span, "'{name}' has no element {}", outer.offset as i32);
        }
        let is_non_uniform = outer.plus.is_some() && self.ir[handle].flags.contains(Flags::NON_UNIFORM);
        Ok(Place { id: id.0, outer: Some(outer), is_non_uniform, ..Place::of(file) })
    }

    pub fn resource(&mut self, handle: Value) -> Result<PlaceId> {
        self.bound_place(handle).map(|place| self.code.places.intern(place))
    }

    /// A buffer, or a variable in group-shared memory.
    fn addressed(&mut self, root: Value) -> Result<PlaceId> {
        if self.ir[root].op != Op::Global {
            return self.resource(root);
        }
        let (global, types) = (GlobalId(self.ir[root].imm as u32), &self.ir.types);
        let Storage { shared, layouts, .. } = &mut *self.storage;
        let id = shared.iter().position(|it| it.global == global).unwrap_or_else(|| {
            let ty = self.ir.globals[global].ty;
            let (element, count) = types.as_array(ty).map_or((ty, None), |it| (it.0, Some(it.1)));
            shared.push(Shared { global, bytes: layouts.stride(types, element, true, Rule::Scalar), count });
            shared.len() - 1
        });
        Ok(self.code.places.intern(Place { id: id as u32, ..Place::of(File::Shared) }))
    }

    /// The element, if there is one, and the byte offset.
    fn address(&mut self, it: view::RawAccess) -> Words {
        it.element.into_iter().chain([it.offset]).flat_map(|part| self.plain(part)).collect()
    }

    fn has_rows(&self, root: Value) -> bool {
        self.ir.types.as_object(self.ir.ty(root)).map_or(self.ir[root].space != Space::Workgroup, ir::Object::is_block)
    }

    fn rows_of(&mut self, root: Value) -> u32 {
        let types = &self.ir.types;
        let (ty, rule) = match self.ir.resource_of(root) {
            Some(id) => (self.ir.object_of(id).element, Rule::Fxc),
            None => (self.ir.ty(root).pointee(), Rule::Registers),
        };
        self.storage.layouts.of(types, ty, true, rule).size.div_ceil(REGISTER)
    }

    /// Row 0 of something that lies in registers, and how many rows it has.
    fn first_row(&mut self, root: Value) -> Result<(Place, u32)> {
        let (inst, rows) = (self.ir[root], self.rows_of(root));
        let place = match (inst.op, inst.space) {
            (Op::Global, Space::Constant) => Place::row(File::Table, self.table(GlobalId(inst.imm as u32), rows)?),
            (Op::Global | Op::Var, _) if rows as usize > MOST_ROWS => {
                bail!(Direct3D, self.span, "this array takes {rows} registers; the limit is {MOST_ROWS}")
            }
            (Op::Global | Op::Var, _) => {
                let id = *self.arrays.entry(root).or_insert_with(|| {
                    self.code.arrays.push(rows);
                    self.code.arrays.len() as u32 - 1
                });
                Place { id, ..Place::row(File::Array, 0) }
            }
            _ => Place { row: Some(Index::at(0)), ..self.bound_place(root)? },
        };
        Ok((place, rows))
    }

    fn table(&mut self, id: GlobalId, rows: u32) -> Result<u32> {
        let (storage, global) = (&mut *self.storage, &self.ir.globals[id]);
        if let Some(known) = storage.tables.get(&id) {
            return Ok(*known);
        }
        let first = storage.table.len() / 4;
        if first + rows as usize > MOST_ROWS {
            bail!(Direct3D, self.span, "the constant tables take more than {MOST_ROWS} registers");
        }
        storage.table.extend(constants::in_registers(
            self.ir,
            &mut storage.layouts,
            global.init,
            true,
            Rule::Registers,
        ));
        storage.table.resize(4 * (first + rows as usize), 0);
        storage.tables.insert(id, first as u32);
        Ok(first as u32)
    }

    /// The words of an access to registers. One that is past the end is unset.
    fn words_in_rows(&mut self, it: view::RawAccess, count: usize) -> Result<Words> {
        let ((first, rows), offset) = (self.first_row(it.buffer)?, self.ir.bits(it.offset).unwrap_or(0) as u32);
        let element = it.element.map_or(Word::ZERO, |element| self.words(element)[0]);
        let word = |at: u32| {
            let byte = offset.wrapping_add(4 * at);
            let row = self.index(element, byte / REGISTER);
            if row.offset >= rows {
                return Word::UNSET;
            }
            let row = Some(Index { offset: row.offset + first.row.map_or(0, |it| it.offset), ..row });
            Word::fixed(self.code.places.intern(Place { row, ..first }), byte % REGISTER / 4)
        };
        Ok((0..count as u32).map(word).collect())
    }

    fn load(&mut self, value: Value) -> Result<Words> {
        let (it, count) = (self.ir.view::<view::RawAccess>(value), self.word_count(self.ir.ty(value)));
        if self.has_rows(it.buffer) {
            let (words, mut loaded) = (self.words_in_rows(it, count)?, Words::new());
            for run in words.chunk_by(|a, b| a.place() == b.place()) {
                loaded.extend(self.load_row(run));
            }
            return Ok(loaded);
        }
        let (place, mut address, mut loaded) = (self.addressed(it.buffer)?, self.address(it), Words::new());
        let opcode = if it.element.is_some() { Opcode::LoadStructured } else { Opcode::LoadRaw };
        while loaded.len() < count {
            let (len, start) = ((count - loaded.len()).min(4), self.advance(&mut address, loaded.len()));
            loaded.extend(self.produce(opcode, len, start.into_iter().chain([components(Role::Parallel, place, len)])));
        }
        Ok(loaded)
    }

    /// The operands of an address, after stepping over one register if any words are `done`.
    fn advance(&mut self, address: &mut Words, done: usize) -> Vec<Operand> {
        if let Some(offset) = address.last_mut().filter(|_| done > 0) {
            *offset = self.map_with(Opcode::IAdd, &[*offset], REGISTER)[0];
        }
        address.iter().map(|&word| Operand::scalar(word)).collect()
    }

    fn load_row(&mut self, words: &[Word]) -> Words {
        let Some(&place) = self.code.places.of(words[0]) else { return Words::from_elem(Word::ZERO, words.len()) };
        match (place.file, place.row) {
            // It may be written again.
            (File::Array, _) => self.produce(Opcode::Move, words.len(), [Operand::new(Role::Parallel, words)]),
            (File::Resource, Some(row)) => {
                let reads = words.iter().map(|it| (ResourceId(place.id), row.offset * REGISTER + 4 * it.component()));
                self.storage.texture_buffer_reads.extend(reads);
                let address = self.map_with(Opcode::IAdd, &[row.plus.map_or(Word::ZERO, Word::from)], row.offset);
                let buffer = self.code.places.intern(Place { row: None, ..place });
                let texel = Operand {
                    role: Role::Parallel,
                    words: words.iter().map(|it| Word::fixed(buffer, it.component())).collect(),
                };
                self.produce(Opcode::Load, words.len(), [Operand::new(Role::Vector, &address), texel])
            }
            _ => words.into(),
        }
    }

    fn store(&mut self, it: view::RawAccess) -> Result<()> {
        let words = self.plain(it.stored.unwrap_or(Value::NONE));
        if self.has_rows(it.buffer) {
            let targets = self.words_in_rows(it, words.len())?;
            self.copy_all(&targets, &words);
            return Ok(());
        }
        let (place, mut address) = (self.addressed(it.buffer)?, self.address(it));
        let opcode = if it.element.is_some() { Opcode::StoreStructured } else { Opcode::StoreRaw };
        for (done, chunk) in words.chunks(4).enumerate() {
            let mut operands = self.advance(&mut address, done);
            operands.insert(0, components(Role::Result, place, chunk.len()));
            operands.push(Operand::new(Role::Parallel, chunk));
            self.push(opcode, operands);
        }
        Ok(())
    }

    /// Skips a target that is unset.
    pub fn copy_all(&mut self, targets: &[Word], words: &[Word]) {
        let pairs = targets.iter().zip(words).filter(|it| *it.0 != Word::UNSET);
        self.code.instructions.extend(pairs.map(|(&to, &from)| Instruction::copy(to, from, self.span)));
    }

    /// Gives the static arrays that stay in memory their first values.
    pub fn initialise_statics(&mut self, body: Region) -> Result<()> {
        let (ir, mut seen, mut roots) = (self.ir, HashSet::default(), Vec::new());
        ir.walk(body, &mut |value| {
            let root = ir.args(value).first().filter(|&&it| ir[it].op == Op::Global && ir[it].space == Space::Private);
            roots.extend(root.filter(|&&it| seen.insert(it)));
        });
        for root in roots {
            let (global, first) = (&ir.globals[GlobalId(ir[root].imm as u32)], self.first_row(root)?.0);
            if !global.init.is_some() {
                continue;
            }
            for (at, bits) in
                (0..).zip(constants::in_registers(ir, &mut self.storage.layouts, global.init, true, Rule::Registers))
            {
                let row = self.code.places.intern(Place { row: Some(Index::at(at / 4)), ..first });
                self.copy_all(&[Word::fixed(row, at % 4)], &[Word::literal(bits)]);
            }
        }
        Ok(())
    }

    fn atomic(&mut self, value: Value) -> Result<Words> {
        use Opcode::*;
        let (inst, it) = (self.ir[value], self.ir.view::<view::Atomic>(value));
        let root = self.ir.args(it.pointer).first().copied().unwrap_or(Value::NONE);
        let address = match self.ir[it.pointer].op {
            Op::TexelAddress => self.plain(self.ir.args(it.pointer)[1]),
            Op::RawAddress if !self.has_rows(root) => self.address(self.ir.view(it.pointer)),
            _ => bail!(Direct3D, self.span, "an atomic operation needs group-shared memory or a writable resource"),
        };
        let opcode = match (Atomic::from_imm(inst.imm), inst.ty.component().is_signed()) {
            (Atomic::Add, _) => FetchAdd,
            (Atomic::And, _) => FetchAnd,
            (Atomic::Or, _) => FetchOr,
            (Atomic::Xor, _) => FetchXor,
            (Atomic::Min, true) => FetchIMin,
            (Atomic::Min, false) => FetchUMin,
            (Atomic::Max, true) => FetchIMax,
            (Atomic::Max, false) => FetchUMax,
            (Atomic::Exchange, _) => Exchange,
            (Atomic::CompareExchange, _) => CompareExchange,
        };
        let role = if address.len() == 1 { Role::Scalar } else { Role::Vector };
        let mut operands = vec![Operand::whole(self.addressed(root)?), Operand { role, words: address }];
        operands
            .extend(it.compare.into_iter().chain([it.value]).map(|operand| Operand::scalar(self.plain(operand)[0])));
        Ok(self.produce(opcode, 1, operands))
    }

    fn barrier(&mut self, fence: Fence, args: &[Value]) -> Result<()> {
        if args.first().is_some_and(|it| it.is_some()) {
            return self.needs_dxil("a barrier on one resource");
        }
        let (has_group, is_global) = (self.entry.stage == Stage::Compute, fence.contains(Fence::DEVICE_SCOPE));
        if !has_group && (!fence.contains(Fence::UAV) || !is_global || fence.contains(Fence::GROUP_SYNC)) {
            bail!(Direct3D, self.span, "this {} shader has no thread group for this barrier", self.entry.stage.name());
        }

        let bits = [
            (fence.contains(Fence::GROUP_SYNC), controls::SYNC_THREADS),
            // The instruction cannot wait without a fence.
            (has_group && (fence.contains(Fence::GROUP_SHARED) || !fence.contains(Fence::UAV)), controls::SYNC_SHARED),
            (fence.contains(Fence::UAV), if is_global { controls::SYNC_ALL_VIEWS } else { controls::SYNC_GROUP_VIEWS }),
        ];
        self.push(Opcode::Sync, Vec::new()).controls = bits.iter().filter(|it| it.0).map(|it| it.1).sum();
        Ok(())
    }
}

/// The first components of a resource.
pub fn components(role: Role, place: PlaceId, count: usize) -> Operand {
    Operand { role, words: (0..count as u32).map(|component| Word::fixed(place, component)).collect() }
}
