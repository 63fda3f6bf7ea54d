//! Handles to resources, in the forms of each shader model and of libraries.

use base::HashMap;
use ir::{Flags, Origin, ResourceId};
use rootsig::Class;

use super::code::Record;
use super::{Emitter, Fact};
use crate::ops::Dx;
use crate::resource_types::{as_many, resource_type};
use crate::resources::Binding;
use bitcode::{Binary, Constant, Global, Linkage, Metadata, Op, Type, Value};

/// In a library, the global that stands for each resource until it is linked.
pub type Symbols = HashMap<ResourceId, Value>;

impl Emitter<'_> {
    pub(super) fn resource_of(&self, handle: ir::Value) -> ResourceId {
        ResourceId(self.ir[handle].imm as u32)
    }

    pub(super) fn handle(&mut self, value: ir::Value) -> Value {
        let (id, index) = (self.resource_of(value), self.ir.args(value)[0]);
        let ty = self.c.record(Record::Handle);
        let Some(binding) = self.resources.find(id) else { return self.c.undef(ty) };
        // The validator refuses a literal past the end, which only a path that is never taken may hold.
        let index = index.is_some().then(|| self.index(index));
        let index = index
            .map(|it| if self.c.bits(it) >= Some(binding.count.into()) { self.c.int(binding.count - 1) } else { it });
        let varies = self.c.truth(self.ir[value].flags.contains(Flags::NON_UNIFORM));
        let (class, (first, last)) = (self.c.byte(binding.class as u32), binding.range());
        let mut handle = if self.ir.resources[id].origin == Origin::Heap {
            let operands = [self.c.offset(index, 0), self.c.truth(binding.class == Class::Sampler), varies];
            self.call(Dx::CreateHandleFromHeap, Type::VOID, ty, &operands)
        } else if self.options.profile.stage == ir::Stage::Library {
            self.library_handle(binding, index, self.c.bits(varies) == Some(1))
        } else if self.minor() >= Dx::CreateHandleFromBinding.since() {
            let fields = [self.c.int(first), self.c.int(last), self.c.int(binding.space), class];
            let operands = [self.record_constant(Record::Binding, &fields), self.register(index, first), varies];
            self.c.call(Dx::CreateHandleFromBinding, Type::VOID, ty, &operands)
        } else {
            let operands = [class, self.c.int(binding.id), self.register(index, first), varies];
            self.c.call(Dx::CreateHandle, Type::VOID, ty, &operands)
        };
        if self.minor() >= Dx::AnnotateHandle.since() {
            let element = binding.object.element;
            let has_fields = binding.object.is_structured() && self.ir.types.as_struct(element).is_some();
            let alignment = if has_fields {
                self.layouts.of(&self.ir.types, element, false, layout::Rule::Scalar).align
            } else {
                0
            };
            let words = binding.properties(alignment).map(|word| self.c.int(word));
            let properties = self.record_constant(Record::Properties, &words);
            handle = self.c.call(Dx::AnnotateHandle, Type::VOID, ty, &[handle, properties]);
        }
        self.note(handle, Fact::Uses(id));
        handle
    }

    /// A computed one is a sum that nothing else uses, as DXC's is. Engines move a binding by editing its constant.
    fn register(&mut self, index: Option<Value>, first: u32) -> Value {
        let Some(index) = index.filter(|&index| self.c.bits(index).is_none()) else {
            return self.c.offset(index, first);
        };
        let first = self.c.int(first);
        self.c.push(Op::Binary(Binary::Add), Type::I32, &[index, first])
    }

    pub(super) fn record_constant(&mut self, record: Record, fields: &[Value]) -> Value {
        let ty = self.c.record(record);
        let is_zero = fields.iter().all(|&field| self.c.bits(field) == Some(0));
        self.c.module.constant(ty, if is_zero { Constant::Zero } else { Constant::Aggregate(fields.into()) })
    }

    fn library_handle(&mut self, binding: &Binding, index: Option<Value>, varies: bool) -> Value {
        let (handle, module) = (self.c.record(Record::Handle), &mut self.c.module);
        let is_opaque = self.options.profile.model.1 >= Dx::AnnotateHandle.since() && !binding.names.is_laid_out;
        let whole = if is_opaque { as_many(module, handle, binding) } else { resource_type(module, self.ir, binding) };
        let ty = module.inner(whole);
        let mut pointer = *self.symbols.entry(binding.resource).or_insert_with(|| {
            let (name, pointer) = (binding.names.symbol.clone(), module.pointer(whole, 0));
            module.add_global(Global { name, pointer, constant: true, linkage: Linkage::External, initial: None })
        });
        if let Some(index) = index {
            let (args, element) = ([pointer, self.c.int(0), index], self.c.module.pointer(ty, 0));
            pointer = if varies { self.c.push(Op::Element, element, &args) } else { self.c.element(&args) };
        }
        if varies {
            let one = Metadata::Value(self.c.int(1));
            self.c.attach("dx.nonuniform", Metadata::Node(vec![one]));
        }
        let loaded = self.c.pure(Op::Load, ty, &[pointer]);
        self.c.call(Dx::CreateHandleForLib, ty, handle, &[loaded])
    }
}
