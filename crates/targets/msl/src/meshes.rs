//! Mesh and object functions.
//!
//! HLSL writes a vertex one member at a time and Metal takes it whole, so the outputs are gathered in threadgroup
//! memory and handed over at the end.

use ir::{Entry, Op, Space, Stage, Topology, Value};

use crate::Writer;
use crate::needs::Need;
use crate::stage::Side;
use crate::versions::Feature;
use source::{Expr, Language};

const BARRIER: &str = "threadgroup_barrier(mem_flags::mem_threadgroup);";
const THREAD: Need = Need::BuiltIn("thread_index_in_threadgroup");

impl Writer<'_> {
    pub(crate) fn begin_mesh(&mut self, entry: &Entry) {
        if matches!(entry.stage, Stage::Mesh | Stage::Amplification) {
            self.require(Feature::Meshes);
        }
        if entry.stage == Stage::Mesh {
            let (thread, counts) = (self.need(THREAD), self.need(Need::MeshCounts));
            self.line(format_args!("if ({thread} == 0) {counts} = uint2(0u);"));
            self.line(BARRIER);
        }
    }

    /// The legaliser has filled the payload, and lets one thread dispatch.
    pub(crate) fn on_mesh(&mut self, value: Value) -> Expr {
        let args = self.module.args(value);
        if self.module[value].op == Op::SetMeshCounts {
            return Expr::atom(format!(
                "{} = {}",
                self.need(Need::MeshCounts),
                Expr::call("uint2", self.operands(args))
            ));
        }
        let groups = Expr::call("uint3", self.operands(&args[..3]));
        self.need(Need::Grid).method("set_threadgroups_per_grid", [groups])
    }

    pub(crate) fn end_mesh(&mut self, entry: &Entry) {
        if entry.stage != Stage::Mesh {
            return;
        }
        let (module, modes) = (self.module, &entry.modes);
        let (topology, corners) =
            if modes.output_topology == Some(Topology::Line) { ("line", 2) } else { ("triangle", 3) };
        let (mesh, [thread, counts]) =
            (self.unit.names.global("output"), [THREAD, Need::MeshCounts].map(|it| self.need(it)));
        let (index, threads) = (self.ports.mesh_index.clone(), modes.threads.iter().product::<u32>());
        let [vertex, primitive] = [(Side::Output, "vertex"), (Side::Primitive, "primitive")]
            .map(|(side, suffix)| self.declare_record(side, suffix));
        let types = [&vertex, &primitive].map(|it| it.as_deref().unwrap_or("void")).join(", ");
        let limits = format!("{}, {}", modes.max_vertices.max(1), modes.max_primitives.max(1));
        self.ports.parameters.push(format!("mesh<{types}, {limits}, topology::{topology}> {mesh}"));

        self.line(BARRIER);
        self.line(format_args!("if ({thread} == 0) {mesh}.set_primitive_count({counts}.y);"));
        for (side, record, count, setter) in
            [(Side::Output, vertex, 'x', "vertex"), (Side::Primitive, primitive, 'y', "primitive")]
        {
            self.line(format_args!(
                "for (uint {index} = {thread}; {index} < {counts}.{count}; {index} += {threads}) {{"
            ));
            self.unit.lines.depth += 1;
            if let Some(record) = record {
                let one = std::mem::take(self.ports.record(side));
                self.line(format_args!("{record} {} = {{}};", one.variable));
                one.copies.iter().for_each(|copy| self.line(copy));
                self.line(format_args!("{mesh}.set_{setter}({index}, {});", one.variable));
            }
            let is_indices = |&&id: &&ir::GlobalId| {
                module.globals[id].space == Space::Output
                    && module.globals[id].io.as_ref().is_some_and(|io| io.is_indices)
            };
            if let Some(&indices) = entry.interface.iter().find(is_indices).filter(|_| side == Side::Primitive) {
                let indices = self.need(Need::Global(indices));
                for (corner, letter) in ('x'..='z').enumerate().take(corners) {
                    self.line(format_args!(
                        "{mesh}.set_index({index} * {corners} + {corner}, uchar({indices}[{index}].{letter}));"
                    ));
                }
            }
            self.unit.lines.depth -= 1;
            self.line("}");
        }
    }
}
