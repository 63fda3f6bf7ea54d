//! Constant, structured and raw buffers, as bytes.

use base::Result;
use ir::{Module, Object, ObjectKind, Op, Origin, ResourceId, Scalar, Ty, TypeKind, Types, Value};
use layout::{Layouts, Rule};

use crate::memory::Pointer;
use crate::value::{UNDEFINED, Val};
use crate::{Contents, Descriptor, Machine};

#[derive(Clone, Copy, Debug)]
pub struct Address {
    descriptor: Descriptor,
    offset: u64,
    rule: Rule,
    row_major: bool,
    /// Between the components of a row of a column-major matrix.
    step: Option<u32>,
}

impl Address {
    fn start(module: &Module, descriptor: Descriptor, object: Object) -> Address {
        Address {
            descriptor,
            offset: 0,
            rule: rule_of(module, descriptor.0, object),
            row_major: object.row_major,
            step: None,
        }
    }

    pub fn member(mut self, types: &Types, layouts: &mut Layouts, ty: Ty, index: u32) -> Address {
        let stride = match types.kind(ty) {
            TypeKind::Struct(definition) => {
                self.offset += u64::from(layouts.offsets(types, ty, self.rule)[index as usize]);
                let rule = if self.rule == Rule::DxilBlock { Rule::Dxil } else { self.rule };
                return Address { rule, row_major: definition.fields[index as usize].row_major, ..self };
            }
            TypeKind::Array(element, _) => layouts.stride(types, element, self.row_major, self.rule),
            TypeKind::Matrix(scalar, rows, columns) => {
                let len = if self.row_major { columns } else { rows };
                let apart = self.rule.vectors(ty, self.row_major).map_or(len * scalar.bytes(), |it| it.stride);
                self.step = (!self.row_major).then_some(apart);
                if self.row_major { apart } else { scalar.bytes() }
            }
            _ => self.step.unwrap_or(ty.component().bytes()),
        };
        Address { offset: self.offset.saturating_add(u64::from(index) * u64::from(stride)), ..self }
    }
}

/// The layout of a buffer's contents.
pub fn rule_of(module: &Module, id: ResourceId, object: Object) -> Rule {
    match object.kind {
        _ if matches!(module.resources[id].origin, Origin::Block | Origin::Globals) => Rule::DxilBlock,
        ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer => Rule::Dxil,
        _ => Rule::Scalar,
    }
}

/// A scalar in a buffer.
pub struct Leaf {
    pub offset: usize,
    pub scalar: Scalar,
}

/// The scalars of a buffer's block or first element, in the order of an initializer list.
pub fn leaves(module: &Module, id: ResourceId, object: Object) -> Vec<Leaf> {
    let (types, mut layouts, mut leaves) = (&module.types, Layouts::default(), Vec::new());
    let mut open = vec![(Address::start(module, (id, 0), object), object.element)];
    while let Some((address, ty)) = open.pop() {
        leaves.extend(ty.is_scalar().then(|| Leaf { offset: address.offset as usize, scalar: ty.component() }));
        open.extend(
            (0..types.member_count(ty))
                .rev()
                .map(|index| (address.member(types, &mut layouts, ty, index), types.member(ty, index))),
        );
    }
    leaves
}

impl Machine<'_> {
    pub fn contents(&mut self, descriptor: Descriptor) -> &mut Contents {
        self.resources.entry(descriptor).or_default()
    }

    pub fn object(&self, handle: Value) -> Object {
        self.module.types.as_object(self.module.ty(handle)).expect("the operand is an object")
    }

    pub fn stride(&mut self, object: Object) -> u32 {
        self.layouts.stride(&self.module.types, object.element, object.row_major, Rule::Scalar)
    }

    pub fn buffer_operation(&mut self, value: Value, lane: u32) -> Result<Val> {
        let (module, inst) = (self.module, &self.module[value]);
        let args = module.args(value);
        let (descriptor, object) = (self.descriptor(args[0], lane)?, self.object(args[0]));
        let start = Address {
            offset: args.get(1).map_or(0, |&offset| self.scalar(offset, lane)),
            ..Address::start(module, descriptor, object)
        };
        let component =
            |ty: Ty, index: u32| Address { offset: start.offset + u64::from(index * ty.component().bytes()), ..start };
        Ok(match inst.op {
            Op::Contents | Op::RawAddress => Pointer::Buffer(start).into(),
            Op::Stride => self.stride(object).into(),
            Op::RawLoad => {
                Val::build(inst.ty, |index| Val::Bits(self.read(component(inst.ty, index), inst.ty.component(), lane)))
            }
            Op::RawStore => {
                let (ty, stored) = (module.ty(args[2]), self.get(args[2], lane));
                (0..ty.columns())
                    .for_each(|index| self.write(component(ty, index), ty.component(), stored.member(index), lane));
                UNDEFINED
            }
            op => {
                let counter = &mut self.contents(descriptor).counter;
                let old =
                    std::mem::replace(counter, counter.wrapping_add_signed(if op == Op::Increment { 1 } else { -1 }));
                if op == Op::Increment { old } else { *counter }.into()
            }
        })
    }

    fn bytes(&mut self, address: Address, scalar: Scalar, lane: u32) -> &mut [u8] {
        let (Address { descriptor, offset, .. }, module) = (address, self.module);
        let (size, end) = (self.contents(descriptor).bytes.len(), offset.saturating_add(scalar.bytes().into()));
        if end > size as u64 {
            self.out_of_bounds(
                lane,
                format_args!("byte {offset} is outside '{}', which has {size}", module.resources[descriptor.0].name),
            );
            return &mut [];
        }
        &mut self.contents(descriptor).bytes[offset as usize..end as usize]
    }

    pub fn read(&mut self, address: Address, scalar: Scalar, lane: u32) -> u64 {
        let bits = self.bytes(address, scalar, lane).iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
        if scalar == Scalar::Bool { (bits != 0).into() } else { bits }
    }

    pub fn write(&mut self, address: Address, scalar: Scalar, value: &Val, lane: u32) {
        let bits = self.observe(value, lane).to_le_bytes();
        self.bytes(address, scalar, lane).iter_mut().zip(bits).for_each(|(byte, new)| *byte = new);
    }
}
