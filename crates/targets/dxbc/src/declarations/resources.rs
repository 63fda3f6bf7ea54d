//! The declarations of resources and of group-shared memory.

use bind::registers::range;
use ir::{Access, Model, ObjectKind};
use rootsig::Class;
use smallvec::{SmallVec, smallvec};

use super::Writer;
use crate::bindings::{Binding, Reads};
use crate::opcode::{File, Opcode, controls};
use crate::tokens::Components;

const SAMPLES_SHIFT: u32 = 16;

impl Writer<'_> {
    pub fn resources(&mut self) {
        let bindings = &self.shader.bindings;
        for binding in
            [Class::Cbv, Class::Sampler, Class::Srv, Class::Uav].into_iter().flat_map(|it| bindings.of_class(it))
        {
            binding.elements.iter().for_each(|(&element, reads)| self.resource(binding, element, reads));
        }
    }

    fn resource(&mut self, binding: &Binding, element: u32, reads: &Reads) {
        let (object, is_view) = (binding.object, binding.class == Class::Uav);
        let either = |plain, view| if is_view { view } else { plain };
        let (opcode, mut bits, mut rest): (_, _, SmallVec<[u32; 2]>) = match object.kind {
            ObjectKind::ConstantBuffer => {
                let is_indexed = !reads.indexed_offsets.is_empty() || binding.count > 1 && self.has_ranges();
                let last = reads.offsets.iter().max().map_or(0, |offset| offset / 16);
                let rows = if reads.indexed_offsets.is_empty() { last + 1 } else { binding.bytes.div_ceil(16) };
                (Opcode::DclConstantBuffer, u32::from(is_indexed) << controls::SHIFT, smallvec![rows])
            }
            ObjectKind::Sampler => (Opcode::DclSampler, 0, smallvec![]),
            ObjectKind::ComparisonSampler => (Opcode::DclSampler, 1 << controls::SHIFT, smallvec![]),
            ObjectKind::RawBuffer => (either(Opcode::DclRawResource, Opcode::DclRawView), 0, smallvec![]),
            _ if object.is_structured() => {
                (either(Opcode::DclStructuredResource, Opcode::DclStructuredView), 0, smallvec![binding.bytes])
            }
            _ => {
                let bits = binding.dimension() << controls::SHIFT | (object.count & 127) << SAMPLES_SHIFT;
                (either(Opcode::DclResource, Opcode::DclTypedView), bits, smallvec![binding.return_types()])
            }
        };
        let traits = [
            (self.shader.module.resources[binding.resource].is_coherent, controls::COHERENT),
            (object.access == Access::RasterizerOrdered, controls::ORDERED),
            (binding.has_counter, controls::HAS_COUNTER),
        ];
        bits |= traits.iter().filter(|it| is_view && it.0).map(|it| it.1).sum::<u32>();
        let register = binding.first + element;
        if self.has_ranges() {
            rest.push(binding.space);
            let indices = [binding.id, register, range(register, binding.count).1];
            self.register(opcode, bits, (binding.file(), Components::ALL), &indices, &rest);
        } else if binding.class == Class::Cbv {
            self.register(opcode, bits, (binding.file(), Components::ALL), &[register, rest[0]], &[]);
        } else {
            self.register(opcode, bits, (binding.file(), Components::None), &[register], &rest);
        }
    }

    fn has_ranges(&self) -> bool {
        self.shader.options.model >= Model(5, 1)
    }

    pub fn shared_memory(&mut self) {
        for (id, shared) in (0..).zip(&self.shader.storage.shared) {
            let register = (File::Shared, Components::None);
            match shared.count {
                Some(count) => self.register(Opcode::DclStructuredShared, 0, register, &[id], &[shared.bytes, count]),
                None => self.register(Opcode::DclRawShared, 0, register, &[id], &[shared.bytes]),
            }
        }
    }
}
