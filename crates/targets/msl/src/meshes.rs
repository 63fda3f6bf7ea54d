//! Mesh and object functions.
//!
//! HLSL writes a vertex one member at a time and Metal takes it whole, so the outputs are gathered in threadgroup
//! memory and handed over at the end.

use ir::{Op, Topology, Value};
use source::{Expr, Language, letters};

use crate::Writer;
use crate::needs::{Need, THREAD};
use crate::stage::Side;

impl Writer<'_> {
    /// The legaliser has filled the payload, and lets one thread dispatch. It sets a mesh's counts only at the end.
    pub(crate) fn on_mesh(&mut self, value: Value) -> Option<Expr> {
        let args = self.module.args(value);
        if self.module[value].op == Op::SetMeshCounts {
            let [vertices, primitives] = [0, 1].map(|at| self.operand(args[at]));
            self.hand_over(vertices, primitives);
            return None;
        }
        let groups = Expr::call("uint3", self.operands(&args[..3]));
        Some(self.need(Need::Grid).method("set_threadgroups_per_grid", [groups]))
    }

    fn hand_over(&mut self, vertices: Expr, primitives: Expr) {
        let (module, entry) = (self.module, &self.module.entries[0]);
        let (topology, corners) =
            if entry.modes.output_topology == Some(Topology::Line) { ("line", 2) } else { ("triangle", 3) };
        let (mesh, thread) = (self.unit.names.global("output"), self.need(THREAD));
        let (index, threads) = (self.ports.mesh_index.clone(), entry.modes.threads.iter().product::<u32>());
        let is_indices = |&id: &ir::GlobalId| module.globals[id].io.as_ref().is_some_and(|io| io.is_indices);
        let indices = entry.interface.iter().copied().find(is_indices).map(|id| self.need(Need::Global(id)).at(&index));

        self.line(format_args!("if ({thread} == 0) {mesh}.set_primitive_count({primitives});"));
        let sides = [(Side::Output, "vertex", vertices, None), (Side::Primitive, "primitive", primitives, indices)];
        let [vertex, primitive] = sides.map(|(side, what, count, indices)| {
            self.line(format_args!("for (uint {index} = {thread}; {index} < {count}; {index} += {threads}) {{"));
            self.unit.lines.depth += 1;
            let (record, one) = (self.declare_record(side, what), self.ports.record(side).variable.clone());
            if let Some(record) = &record {
                self.line(format_args!("{record} {one} = {{}};"));
                self.fill_record(side);
                self.line(format_args!("{mesh}.set_{what}({index}, {one});"));
            }
            for (corner, vertex) in (0..corners).filter_map(|at| Some((at, indices.as_ref()?.dot(letters(at, 1))))) {
                self.line(format_args!("{mesh}.set_index({index} * {corners} + {corner}, uchar({vertex}));"));
            }
            self.unit.lines.depth -= 1;
            self.line("}");
            record.unwrap_or("void".to_owned())
        });
        let limits = format!("{}, {}", entry.modes.max_vertices.max(1), entry.modes.max_primitives.max(1));
        self.ports.parameters.push(format!("mesh<{vertex}, {primitive}, {limits}, topology::{topology}> {mesh}"));
    }
}
