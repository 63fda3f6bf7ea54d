//! `[clipplanes]`, which gives a vertex shader a clip distance for each plane.

use ir::{Global, GlobalId, Interpretation, Op, Point, Space, StageVariable, SystemValue, Ty, Value};
use sema::{AttributeKind, Elem, ExprId, FunctionId, Type};

use crate::Lowerer;
use crate::entry::Port;

impl Lowerer<'_> {
    /// Writes the distances if `value`, which goes to `port`, holds the position.
    pub fn clip_planes(&mut self, function: FunctionId, port: &Port, value: Value, interface: &mut Vec<GlobalId>) {
        let attributes = &self.program.functions[function].details.attributes;
        let planes =
            attributes.get(AttributeKind::ClipPlanes).filter(|_| self.options.rules.contains(sema::Rules::CLIP_PLANES));
        let Some(planes) = planes else { return };
        let global = match port {
            Port::Leaf(global) | Port::Legacy(global, _) | Port::Alias(global, _) => *global,
            Port::Parts(_, parts) => {
                return (0..).zip(parts).for_each(|(index, part)| {
                    let member = self.b.extract(value, index);
                    self.clip_planes(function, part, member, interface)
                });
            }
        };
        let is_position = |it: &&StageVariable| (it.system, it.point) == (SystemValue::Position, Point::VertexOut);
        let Some(position) = self.b.globals[global].io.as_deref().filter(is_position).cloned() else { return };
        let (system, value) = (SystemValue::ClipDistance, self.b.convert(value, ir::Scalar::F32));
        // FXC makes one output of each four.
        for (index, group) in (0..).zip(planes.numbers.chunks(if self.options.dialect.fxc { 4 } else { 1 })) {
            let distance = |&plane: &u32| {
                let plane = self.value_for_plane(ExprId(plane));
                self.b.emit(Op::Dot, Ty::FLOAT, &[value, plane], 0)
            };
            let distances: ir::Values = group.iter().map(distance).collect();
            let ty = Ty::vector(ir::Scalar::F32, distances.len() as u32);
            let variable = StageVariable {
                semantic: system.name().into(),
                index,
                spelling: format!("{}{index}", system.name()),
                system,
                interpretation: Interpretation::ClipCull,
                interpolation: Default::default(),
                is_first_field: false,
                is_coarse: false,
                inherits: false,
                ..position.clone()
            };
            let output = Global::new("clip_distance", ty, Space::Output, planes.span);
            let output = self.b.globals.push(Global { io: Some(Box::new(variable)), ..output });
            interface.push(output);
            let (pointer, distance) = (self.b.global_pointer(output), self.b.construct(ty, &distances));
            self.b.store(pointer, distance);
        }
    }

    fn value_for_plane(&mut self, plane: ExprId) -> Value {
        let value = self.value(plane);
        self.convert(value, self.program.ty(plane), Type::vector(Elem::F32, 4))
    }
}
