//! Work graphs, under `SPV_AMDX_shader_enqueue`.
//!
//! Each port of a node has a payload array type of its own, whose decorations say where its records go.

use base::OrderBy;
use ir::{Launch, Node, NodePort, Op, Ty, Value};
use spirv::{BuiltIn, Decoration, ExecutionMode as Mode, Op as Spv, Scope, StorageClass};

use crate::instruction::NOTHING;
use crate::memory::Place;
use crate::{Id, Ids, Writer};

const CLASS: StorageClass = StorageClass::NodePayloadAMDX;

/// The type of a port's records, and the variable of an input.
#[derive(Clone, Copy, Default)]
pub struct Payloads {
    ty: Id,
    variable: Id,
}

impl Writer<'_> {
    pub(crate) fn declare_node(&mut self, node: &Node) {
        self.entry.payloads = vec![Payloads::default(); node.ports.len()];
        let outputs: Vec<usize> = (0..node.ports.len()).filter(|&at| node.ports[at].kind.is_output()).collect();
        // A decoration can name only what is declared before its target.
        let mut order: Vec<usize> = (0..node.ports.len()).collect();
        order.order_by(|&at| node.ports[at].shares_with.is_some());
        for at in order {
            let port = &node.ports[at];
            let shared = port
                .shares_with
                .and_then(|other| outputs.get(other as usize))
                .map(|&other| self.entry.payloads[other].ty);
            let ty = self.payload_type(port, node.launch, shared.filter(|&ty| ty != 0));
            self.entry.payloads[at].ty = ty;
            if port.kind.is_input() {
                self.entry.payloads[at].variable = self.variable(CLASS, ty, None, &port.name);
                self.touch(self.entry.payloads[at].variable, CLASS);
            }
        }
    }

    fn payload_type(&mut self, port: &NodePort, launch: Launch, shared: Option<Id>) -> Id {
        let record = self.record_type(port);
        let mut decorations = Vec::new();
        if port.kind.is_output() {
            decorations.push((Decoration::PayloadNodeNameAMDX, self.node_name(&port.id.name)));
            decorations
                .extend((port.id.index > 0).then(|| (Decoration::PayloadNodeBaseIndexAMDX, self.uint(port.id.index))));
            let is_bounded = (1..u32::MAX).contains(&port.array_size);
            decorations.extend(is_bounded.then(|| (Decoration::PayloadNodeArraySizeAMDX, self.uint(port.array_size))));
        }
        match shared {
            Some(other) => decorations.push((Decoration::NodeSharesPayloadLimitsWithAMDX, other)),
            None if port.kind.is_input() && launch == Launch::Broadcasting => {}
            None => decorations.push((Decoration::NodeMaxPayloadsAMDX, self.uint(port.max_records.max(1)))),
        }
        let ty = self.out.declare(Spv::TypeNodePayloadArrayAMDX, None, &[record]);
        for (decoration, operand) in decorations {
            self.out.decorations.push(Spv::DecorateId, &[ty, decoration as u32, operand]);
        }
        if port.is_sparse {
            self.out.decorate(ty, Decoration::PayloadNodeSparseArrayAMDX, &[]);
        }
        ty
    }

    fn record_type(&mut self, port: &NodePort) -> Id {
        let types = &self.module.types;
        let Some(record) = self.stored.contents.get(&port.ty).copied().filter(|&it| it != Ty::VOID) else {
            return self.out.type_of(Spv::TypeStruct, &[]);
        };
        let id = self.ty(record);
        if port.tracks_sharing && self.marked.insert((id, Decoration::TrackFinishWritingAMDX)) {
            self.out.decorate(id, Decoration::TrackFinishWritingAMDX, &[]);
        }
        if let [path @ .., field] = &port.grid_field[..] {
            let owner = self.ty(path.iter().fold(record, |ty, &index| types.member(ty, index)));
            if self.marked.insert((owner, Decoration::PayloadDispatchIndirectAMDX)) {
                self.out.decorate_member(owner, *field, Decoration::PayloadDispatchIndirectAMDX, &[]);
            }
        }
        id
    }

    fn node_name(&mut self, name: &str) -> Id {
        self.out.type_of(Spv::ConstantStringAMDX, &crate::assembler::packed(name))
    }

    pub(crate) fn node_modes(&mut self, node: &Node) {
        if node.launch != Launch::Broadcasting {
            self.mode(Mode::CoalescingAMDX, &[]);
        }
        let mut modes = vec![(
            Mode::IsApiEntryAMDX,
            Ids::from_slice(&[self.scalar(ir::Scalar::Bool, node.is_program_entry.into())]),
        )];
        for (mode, numbers) in [
            (Mode::ShaderIndexAMDX, &[node.id.index][..]),
            (Mode::MaxNodeRecursionAMDX, (node.max_recursion > 0).then_some(node.max_recursion).as_slice()),
            (Mode::StaticNumWorkgroupsAMDX, node.grid.as_slice().as_flattened()),
            (Mode::MaxNumWorkgroupsAMDX, node.max_grid.as_slice().as_flattened()),
        ] {
            modes.extend((!numbers.is_empty()).then(|| (mode, numbers.iter().map(|&it| self.uint(it)).collect())));
        }
        if let Some(other) = &node.shares_input_of {
            modes.push((
                Mode::SharesInputWithAMDX,
                Ids::from_slice(&[self.node_name(&other.name), self.uint(other.index)]),
            ));
        }
        for (mode, operands) in modes {
            self.out.modes.push_parts(Spv::ExecutionModeId as u32, &[self.entry.function, mode as u32], &operands);
        }
    }

    /// The port that an object belongs to, and for an output which node of its array.
    fn payloads(&mut self, object: Value) -> (Payloads, Id) {
        let (inst, args) = (&self.module[object], self.module.args(object));
        match inst.op {
            Op::NodePort => (self.entry.payloads[inst.imm as usize], self.uint(0)),
            Op::NodeAt => (self.payloads(args[0]).0, self.value(args[1])),
            Op::NodeAllocate => (Payloads { variable: self.value(object), ..self.payloads(args[0]).0 }, NOTHING),
            _ => (Payloads::default(), self.not_implemented("a node's input or output as the parameter of an export")),
        }
    }

    pub(crate) fn records(&mut self, object: Value) -> Place {
        Place::new(self.payloads(object).0.variable, CLASS, Ty::VOID)
    }

    pub(crate) fn node_operation(&mut self, value: Value) -> Id {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let (port, index) = match inst.op {
            Op::NodePort | Op::NodeAt => return NOTHING,
            Op::NodeRecursionLevels => return self.read_built_in(BuiltIn::RemainingRecursionLevelsAMDX, Ty::UINT),
            _ => self.payloads(args[0]),
        };
        match inst.op {
            Op::NodeCount => op!(self, NodePayloadArrayLengthAMDX, inst.ty, port.variable),
            // The validator takes no type as an operand, so a value of the type names it.
            Op::NodeIsValid => {
                op!(self, IsNodePayloadValidAMDX, inst.ty, self.out.constant(Spv::Undef, port.ty, &[]), index)
            }
            Op::NodeFinishSharing => op!(self, FinishWritingNodePayloadAMDX, inst.ty, port.variable),
            Op::NodeComplete => effect!(self, EnqueueNodePayloadsAMDX, port.variable),
            _ => {
                let is_threads = inst.imm == 1
                    || module
                        .types
                        .as_object(inst.ty)
                        .is_some_and(|it| it.kind == ir::ObjectKind::Node(ir::NodeKind::ThreadRecords));
                let scope = self.uint(if is_threads { Scope::Invocation } else { Scope::Workgroup } as u32);
                let (pointer, count) = (self.pointer_type(CLASS, port.ty), self.value(args[1]));
                let records = self.op_as(Spv::AllocateNodePayloadsAMDX, pointer, &[scope, count, index]);
                if inst.op == Op::NodeAllocate { records } else { effect!(self, EnqueueNodePayloadsAMDX, records) }
            }
        }
    }
}
