//! Work graphs: the handles of a node's inputs and outputs, and their records.

use base::{Result, bail};
use ir::{NodeKind, NodePort, ObjectKind, Op, Ty};
use smallvec::smallvec;

use super::Emitter;
use super::code::{Record, Scalars};
use crate::ops::Dx;
use crate::resources::component_type;
use bitcode::{Type, Value};

/// An input or output, as DXIL describes it.
#[derive(Clone, Copy, Default)]
pub struct Port {
    pub flags: u32,
    /// Of its record; 0 if it has none.
    pub bytes: u32,
    pub alignment: u32,
    /// The offset, component type and component count of the record's `SV_DispatchGrid`.
    pub grid: Option<[u32; 3]>,
}

mod flag {
    pub const INPUT: u32 = 1;
    pub const OUTPUT: u32 = 2;
    pub const WRITABLE: u32 = 4;
    pub const EMPTY: u32 = 8;
    pub const ARRAY: u32 = 0x10;
    pub const THREAD: u32 = 0x20;
    pub const GROUP: u32 = 0x40;
    pub const TRACKS_SHARING: u32 = 0x100;
    pub const COHERENT: u32 = 0x200;
}

fn flags_of(kind: NodeKind, is_writable: bool) -> u32 {
    use flag::*;
    let own = match kind {
        NodeKind::DispatchInput => INPUT | THREAD | GROUP,
        NodeKind::GroupInput => INPUT | GROUP,
        NodeKind::ThreadInput => INPUT | THREAD,
        NodeKind::EmptyInput => INPUT | EMPTY,
        NodeKind::Output => OUTPUT,
        NodeKind::OutputArray => OUTPUT | ARRAY,
        NodeKind::EmptyOutput => OUTPUT | EMPTY,
        NodeKind::EmptyOutputArray => OUTPUT | EMPTY | ARRAY,
        NodeKind::GroupRecords => OUTPUT | GROUP,
        NodeKind::ThreadRecords => OUTPUT | THREAD,
    };
    own | if is_writable { WRITABLE } else { 0 }
}

impl Emitter<'_> {
    pub(super) fn describe_port(&mut self, port: &NodePort) -> Port {
        let object = self.ir.types.as_object(port.ty).expect("a port is an object");
        let flags = flags_of(port.kind, object.is_writable())
            | if port.tracks_sharing { flag::TRACKS_SHARING } else { 0 }
            | if port.is_coherent { flag::COHERENT } else { 0 };
        if object.element == Ty::VOID {
            return Port { flags, ..Port::default() };
        }
        let (mut grid, mut offset) = (object.element, 0);
        for &field in &port.grid_field {
            let outer = self.memory_type(grid);
            offset += self.c.module.offset(outer, field as usize) as u32;
            grid = self.ir.types.member(grid, field);
        }
        let (scalar, count) = (self.ir.types.innermost(grid).0.component(), self.ir.types.leaf_count(grid) as u32);
        let record = self.memory_type(object.element);
        Port {
            flags,
            bytes: self.c.module.size(record) as u32,
            alignment: self.c.module.alignment(record),
            grid: (!port.grid_field.is_empty()).then_some([offset, component_type(scalar), count]),
        }
    }

    pub(super) fn node(&mut self, value: ir::Value) -> Result<Scalars> {
        let (inst, args) = (self.ir[value], self.ir.args(value));
        let (op, result, last) = match inst.op {
            Op::NodePort => {
                let is_input = |port: &&Port| port.flags & flag::INPUT != 0;
                let (earlier, own) = (&self.ports[..inst.imm as usize], &self.ports[inst.imm as usize]);
                let index = earlier.iter().filter(|it| is_input(it) == is_input(&own)).count() as u32;
                let op = if is_input(&own) { Dx::CreateNodeInput } else { Dx::CreateNodeOutput };
                (op, None, Some(self.c.int(index)))
            }
            Op::NodeAt => (Dx::IndexNode, None, None),
            Op::NodeAllocate => {
                let is_per_thread = self.ir.object(value).kind == ObjectKind::Node(NodeKind::ThreadRecords);
                (Dx::AllocateNodeRecords, None, Some(self.c.truth(is_per_thread)))
            }
            Op::NodeIncrement => (Dx::IncrementOutputCount, Some(Type::VOID), Some(self.c.truth(inst.imm == 1))),
            Op::NodeComplete => (Dx::OutputComplete, Some(Type::VOID), None),
            Op::NodeCount => (Dx::InputRecordCount, Some(Type::I32), None),
            Op::NodeIsValid => (Dx::NodeOutputIsValid, Some(Type::I1), None),
            Op::NodeFinishSharing => (Dx::FinishedSharing, Some(Type::I1), None),
            Op::NodeRecursionLevels => (Dx::RemainingRecursionLevels, Some(Type::I32), None),
            _ => return self.not_implemented(value),
        };
        let operands: Scalars = args.iter().map(|&arg| self.scalar(arg)).chain(last).collect();
        Ok(smallvec![match result {
            Some(result) => self.call(op, Type::VOID, result, &operands),
            None => self.node_handle(value, op, &operands)?,
        }])
    }

    /// Makes the handle that `value` stands for, and says what it is a handle of.
    fn node_handle(&mut self, value: ir::Value, op: Dx, operands: &[Value]) -> Result<Value> {
        let mut origin = value;
        while matches!(self.ir[origin].op, Op::NodeAt | Op::NodeAllocate) {
            origin = self.ir.args(origin)[0];
        }
        let (object, is_port) = (self.ir.object(value), self.ir[origin].op == Op::NodePort);
        let (ObjectKind::Node(kind), true) = (object.kind, is_port) else {
            bail!(ResourceChoice, self.span, "which output this is must be known when compiling");
        };
        let port = self.ports[self.ir[origin].imm as usize];
        let flags = flags_of(kind, object.is_writable()) | port.flags & (flag::TRACKS_SHARING | flag::COHERENT);
        let (record, properties, annotate) = match kind.is_output() {
            true => (Record::Node, Record::NodeProperties, Dx::AnnotateNode),
            false => (Record::NodeRecords, Record::NodeRecordProperties, Dx::AnnotateNodeRecords),
        };
        let (ty, fields) = (self.c.record(record), [self.c.int(flags), self.c.int(port.bytes)]);
        let operands = [self.call(op, Type::VOID, ty, operands), self.record_constant(properties, &fields)];
        Ok(self.c.call(annotate, Type::VOID, ty, &operands))
    }
}
