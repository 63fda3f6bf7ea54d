//! The function around an entry point, which moves stage variables to and from its parameters.

use ir::{
    Entry, Global, GlobalId, Hint, Interpretation, Op, Point, Space, Stage, StageVariable, SystemValue, Ty, Value,
    Values,
};
use sema::{Binding, EntryPoint, Io, Mode, Signature, Type, VariableId};

use crate::Lowerer;
use crate::place::Place;
use crate::types::decorations;

/// A parameter or result, as the globals that it is made of.
#[derive(Clone)]
pub enum Port {
    Leaf(GlobalId),
    /// Direct3D 9's `VPOS` or `VFACE`, with the type that the shader gives it.
    Legacy(GlobalId, Ty),
    /// An input that an earlier one declares with another type.
    Alias(GlobalId, Ty),
    Parts(Ty, Vec<Port>),
}

/// A geometry shader's output.
pub struct Stream {
    ty: Type,
    port: Port,
    index: u32,
}

/// What the two functions of one entry point share.
#[derive(Default)]
struct Interface {
    globals: Vec<GlobalId>,
    /// How many control points a hull shader writes.
    control_points: u32,
    /// In a patch constant function whose control points match by position: the variables that it has not yet met.
    unmatched: Vec<GlobalId>,
}

impl Lowerer<'_> {
    pub fn entry_point(&mut self, entry: &EntryPoint, initializer: ir::FunctionId) {
        let source = &self.program.functions[entry.main.function];
        let control_points = if entry.stage == Stage::Hull { entry.modes.output_control_points.max(1) } else { 0 };
        let mut interface = Interface { control_points, ..Interface::default() };
        let function = self.wrapper(&entry.main, initializer, &mut interface);
        if self.options.dialect.allows(syntax::Leniency::ArraysAsPatches) {
            interface.unmatched.clone_from(&interface.globals);
        }
        let patch_function = entry.patch.as_ref().map(|patch| self.wrapper(patch, initializer, &mut interface));
        let mangled = if self.options.profile.stage == Stage::Library {
            self.mangled(entry.main.function)
        } else {
            String::new()
        };
        let mut modes = entry.modes.clone();
        for (&param, binding) in source.params.iter().zip(&entry.main.params) {
            if let (&Binding::Node(port), Some(node)) = (binding, &mut modes.node) {
                node.ports[port].ty = self.ty(self.program.variables[param].ty);
            }
        }
        // A test is known by its full name.
        let outer = source.path.iter().filter(|_| self.options.runs_tests);
        self.b.entries.push(Entry {
            name: outer.fold(self.names[source.name].into(), |name, &it| format!("{}::{name}", &self.names[it])),
            mangled,
            stage: entry.stage,
            function,
            patch_function,
            interface: interface.globals,
            modes,
            span: source.span,
        });
    }

    fn wrapper(
        &mut self,
        signature: &Signature,
        initializer: ir::FunctionId,
        interface: &mut Interface,
    ) -> ir::FunctionId {
        let source = &self.program.functions[signature.function];
        let (mark, mut args, mut outputs) = (self.b.open(), Values::new(), Vec::new());
        self.b.span = source.span;
        self.b.push(Op::Call, Ty::VOID, &[], initializer.0.into());
        let result = signature.result.as_ref().map(|io| self.output_port(io, interface));
        for (&param, binding) in source.params.iter().zip(&signature.params) {
            args.push(self.entry_argument(param, binding, interface, &mut outputs));
        }
        let (callee, returns) = (self.function(signature.function), self.ty(source.returns));
        self.b.span = source.span;
        let returned = self.b.push(Op::Call, returns, &args, callee.0.into());
        let outputs: Vec<_> = outputs.into_iter().map(|(port, pointer)| (port, self.b.load(pointer))).collect();
        for (port, value) in result.map(|port| (port, returned)).into_iter().chain(outputs) {
            let is_control_point = self.first_variable(&port).is_some_and(|it| it.is_arrayed);
            let index = is_control_point.then(|| self.control_point_id(interface));
            self.write_port(&port, index, value);
            self.clip_planes(signature.function, &port, value, &mut interface.globals);
        }
        self.b.push(Op::Return, Ty::VOID, &[], 0);
        let body = self.b.close(mark);
        let is_library = self.options.profile.stage == Stage::Library;
        let mangled = if is_library { self.mangled(signature.function) } else { String::new() };
        self.b.functions.push(ir::Function {
            body,
            mangled,
            ..ir::Function::new(&self.names[source.name], Ty::VOID, source.span)
        })
    }

    /// `outputs` gathers the variables that are to be written to ports after the call.
    fn entry_argument(
        &mut self,
        param: VariableId,
        binding: &Binding,
        interface: &mut Interface,
        outputs: &mut Vec<(Port, Value)>,
    ) -> Value {
        let variable = &self.program.variables[param];
        let ty = self.ty(variable.ty);
        self.b.span = variable.span;
        let pointer = match binding {
            Binding::Stage { input, output, count } => {
                let input = input.as_ref().map(|io| self.port(io, Space::Input, *count, interface));
                let input = input.map(|port| self.port_pointer(&port, *count));
                match (input, output) {
                    (Some(input), None) if self.mode(param) == Mode::In => input,
                    _ => {
                        let copy = self.b.var(ty);
                        input.map(|input| self.b.load(input)).into_iter().for_each(|value| self.b.store(copy, value));
                        outputs.extend(output.as_ref().map(|io| (self.output_port(io, interface), copy)));
                        copy
                    }
                }
            }
            Binding::Mixed(io, uniform) => {
                let (port, resources) = (self.port(io, Space::Input, None, interface), self.variable(*uniform));
                let value = self.mixed_input(&port, resources, variable.ty);
                self.temporary(value)
            }
            Binding::MeshOutput(io, count) => {
                let port = self.port(io, Space::Output, Some(*count), interface);
                self.port_pointer(&port, Some(*count))
            }
            Binding::Stream(io, index) => {
                let stream = Stream {
                    ty: variable.ty.bare(),
                    port: self.port(io, Space::Output, None, interface),
                    index: *index,
                };
                let number = self.b.uint(self.streams.len() as u32);
                self.streams.push(stream);
                self.temporary(number)
            }
            Binding::Global(space) => {
                let global = self.b.globals.push(Global::new(&self.names[variable.name], ty, *space, variable.span));
                interface.globals.push(global);
                self.b.global_pointer(global)
            }
            Binding::Node(port) => {
                let object = self.b.push(Op::NodePort, ty, &[], *port as u64);
                self.temporary(object)
            }
            Binding::Uniform(uniform) => {
                let place = self.variable(*uniform);
                self.pointer_to(&place).unwrap_or_else(|| {
                    let value = self.load(&place);
                    self.temporary(value)
                })
            }
        };
        if self.is_by_pointer(param) { pointer } else { self.b.load(pointer) }
    }

    /// An input whose numbers come from a port, and whose resources from a uniform.
    fn mixed_input(&mut self, port: &Port, resources: Place, ty: Type) -> Value {
        let types = &self.program.types;
        let (Port::Parts(lowered, parts), true) = (port, types.summary(ty).objects) else {
            let pointer = self.port_pointer(port, None);
            return self.b.load(pointer);
        };
        if parts.is_empty() {
            return self.load(&resources);
        }
        let member = |(at, part): (u32, &Port)| {
            let (place, ty) = match types.as_record(ty) {
                Some(id) => (self.field_place(resources.clone(), ty, at), types.records[id].fields[at as usize].ty),
                None => {
                    let index = self.b.uint(at);
                    (self.element_place(resources.clone(), index), types.as_array(ty).map_or(ty, |it| it.0))
                }
            };
            self.mixed_input(part, place, ty)
        };
        let members: Values = (0..).zip(parts).map(member).collect();
        self.b.construct(*lowered, &members)
    }

    fn output_port(&mut self, io: &Io, interface: &mut Interface) -> Port {
        let is_control_point = first_leaf(io).is_some_and(|variable| variable.is_arrayed);
        self.port(io, Space::Output, is_control_point.then_some(interface.control_points), interface)
    }

    fn port(&mut self, io: &Io, space: Space, count: Option<u32>, interface: &mut Interface) -> Port {
        match io {
            Io::Parts(ty, parts) => {
                let ports: Vec<_> = parts.iter().map(|part| self.port(part, space, count, interface)).collect();
                if self.program.types.as_array(*ty).is_some() {
                    ports.iter().skip(1).for_each(|later| self.continue_port(&ports[0], later));
                }
                Port::Parts(self.ty(*ty), ports)
            }
            Io::Leaf { name, ty, span, variable, attributes } => {
                self.note_requirements(attributes);
                let ty = self.ty(*ty);
                let ty = count.map_or(ty, |count| self.b.types.array(ty, count));
                let mut variable = variable.clone();
                variable.is_precise |= space == Space::Output && self.is_asked_precise(&variable);
                let global = Global {
                    io: Some(variable.clone()),
                    decorations: decorations(attributes),
                    ..Global::new(name, ty, space, *span)
                };
                let modern = match variable.system {
                    _ if variable.point != Point::PixelIn || !ty.is_numeric() => ty,
                    SystemValue::Position => Ty::vector(ty.component(), 4),
                    SystemValue::IsFrontFace if ty.component().is_float() && self.options.dialect.direct3d9 => Ty::BOOL,
                    _ => ty,
                };
                let global = self.stage_variable(Global { ty: modern, ..global }, interface);
                match self.b.globals[global].ty {
                    _ if modern != ty => Port::Legacy(global, ty),
                    declared if declared != ty => Port::Alias(global, ty),
                    _ => Port::Leaf(global),
                }
            }
        }
    }

    fn is_asked_precise(&self, output: &StageVariable) -> bool {
        self.options.precise_outputs.iter().any(|asked| {
            let name = asked.trim_end_matches(|it: char| it.is_ascii_digit());
            name.eq_ignore_ascii_case(&output.semantic) && asked[name.len()..].parse().unwrap_or(0) == output.index
        })
    }

    fn continue_port(&mut self, first: &Port, later: &Port) {
        match (first, later) {
            (&Port::Leaf(first), &Port::Leaf(later)) if first != later => {
                self.b.globals[later].continues = self.b.globals[first].continues.or(Some(first))
            }
            (Port::Parts(_, first), Port::Parts(_, later)) => {
                first.iter().zip(later).for_each(|(first, later)| self.continue_port(first, later))
            }
            _ => {}
        }
    }

    /// Adds a stage variable, unless it is one that the entry point already has and is only read here.
    fn stage_variable(&mut self, global: Global, interface: &mut Interface) -> GlobalId {
        let shares = self.options.dialect.allows(syntax::Leniency::SharedSemantics);
        let point = |it: &StageVariable| if it.point == Point::PatchIn { Point::HullIn } else { it.point };
        let is_counterpart = |&other: &GlobalId| {
            let other = &self.b.globals[other];
            other.ty == global.ty
                && global.io.as_ref().zip(other.io.as_ref()).is_some_and(|(a, b)| {
                    a.is_arrayed && a.point == b.point && a.semantic.eq_ignore_ascii_case(&b.semantic)
                })
        };
        if let Some(at) = interface.unmatched.iter().position(is_counterpart) {
            return interface.unmatched.remove(at);
        }
        let is_same = |other: &Global| match (&global.io, &other.io) {
            (Some(a), Some(b)) if global.space == Space::Input && !a.semantic.is_empty() => {
                let is_attribute = a.point == Point::VertexIn && a.interpretation == Interpretation::Arbitrary;
                let leaves = |it: &Global| self.b.types.leaf_count(it.ty);
                let is_alias = shares && other.space == Space::Input && leaves(other) == leaves(&global);
                (is_alias || other.ty == global.ty && !is_attribute)
                    && (point(a), a.index) == (point(b), b.index)
                    && a.semantic.eq_ignore_ascii_case(&b.semantic)
            }
            _ => false,
        };
        interface.globals.iter().copied().find(|&other| is_same(&self.b.globals[other])).unwrap_or_else(|| {
            if global.space == Space::Input
                && global.io.as_ref().is_some_and(|it| it.point == Point::HullControlPointOut)
            {
                self.not_implemented("an OutputPatch member that the hull shader does not write with that type");
            }
            let id = self.b.globals.push(global);
            interface.globals.push(id);
            id
        })
    }

    fn first_variable(&self, port: &Port) -> Option<&StageVariable> {
        match port {
            Port::Leaf(global) | Port::Legacy(global, _) | Port::Alias(global, _) => {
                self.b.globals[*global].io.as_deref()
            }
            Port::Parts(_, parts) => parts.iter().find_map(|part| self.first_variable(part)),
        }
    }

    fn control_point_id(&mut self, interface: &mut Interface) -> Value {
        let system = SystemValue::OutputControlPointId;
        let declared = interface
            .globals
            .iter()
            .copied()
            .find(|&it| self.b.globals[it].io.as_ref().is_some_and(|io| io.system == system));
        let global = declared.unwrap_or_else(|| {
            let variable = StageVariable::new(system.name(), 0, Point::HullIn);
            let global = Global {
                io: Some(Box::new(variable)),
                ..Global::new("control_point", Ty::UINT, Space::Input, self.b.span)
            };
            self.stage_variable(global, interface)
        });
        let pointer = self.b.global_pointer(global);
        let id = self.b.load(pointer);
        self.b.convert(id, ir::Scalar::U32)
    }

    fn port_pointer(&mut self, port: &Port, count: Option<u32>) -> Value {
        match port {
            Port::Leaf(global) => self.b.global_pointer(*global),
            &Port::Alias(global, ty) => {
                let pointer = self.b.global_pointer(global);
                let mut scalars = vec![self.b.load(pointer)];
                let value = refill(&mut self.b, ty, &mut scalars);
                self.temporary(value)
            }
            &Port::Legacy(global, ty) => {
                let pointer = self.b.global_pointer(global);
                let modern = self.b.load(pointer);
                let value = if self.b.ty(modern) == Ty::BOOL {
                    let (front, back) = (self.b.number(ty, 1.0), self.b.number(ty, -1.0));
                    self.b.select(modern, front, back)
                } else {
                    self.b.build(ty, |b, index| b.extract(modern, index.min(3)))
                };
                self.temporary(value)
            }
            Port::Parts(ty, parts) => {
                let parts: Values = parts.iter().map(|part| self.port_pointer(part, count)).collect();
                let ty = count.map_or(*ty, |count| self.b.types.array(*ty, count));
                self.b.push(Op::Bundle, ty.pointer(), &parts, count.is_some().into())
            }
        }
    }

    fn write_port(&mut self, port: &Port, control_point: Option<Value>, value: Value) {
        match port {
            Port::Leaf(global) | Port::Legacy(global, _) | Port::Alias(global, _) => {
                let is_precise = self.first_variable(port).is_some_and(|it| it.is_precise);
                let (pointer, value) = (self.b.global_pointer(*global), self.precise_if(is_precise, value));
                let pointer = control_point.map_or(pointer, |index| self.b.element(pointer, index));
                self.b.store(pointer, value);
            }
            Port::Parts(_, parts) => {
                for (index, part) in (0..).zip(parts) {
                    let member = self.b.extract(value, index);
                    self.write_port(part, control_point, member);
                }
            }
        }
    }

    /// Appends a vertex to the stream that `number` names, or with no vertex, ends its strip.
    pub fn stream(&mut self, ty: Type, number: Value, vertex: Option<Value>) {
        let candidates: Vec<_> = (0..self.streams.len()).filter(|&index| self.streams[index].ty == ty.bare()).collect();
        for &candidate in &candidates {
            let (port, index) = (self.streams[candidate].port.clone(), self.streams[candidate].index);
            let own = self.b.uint(candidate as u32);
            let is_it = self.b.compare(Op::Eq, if candidates.len() == 1 { own } else { number }, own);
            self.branch(is_it, Hint::None, |l, truth| {
                if truth {
                    vertex.into_iter().for_each(|vertex| l.write_port(&port, None, vertex));
                    l.b.push(if vertex.is_some() { Op::EmitVertex } else { Op::CutStrip }, Ty::VOID, &[], index.into());
                }
            });
        }
    }
}

/// A value made of the scalars of others, the next of which is last.
fn refill(b: &mut ir::Builder, ty: Ty, others: &mut Vec<Value>) -> Value {
    if !ty.is_scalar() {
        return b.build(ty, |b, at| refill(b, b.types.member(ty, at), others));
    }
    while let Some(next) = others.pop() {
        if b.ty(next).is_scalar() {
            return b.convert(next, ty.component());
        }
        others.extend((0..b.types.member_count(b.ty(next))).rev().map(|at| b.extract(next, at)));
    }
    b.zero(ty)
}

fn first_leaf(io: &Io) -> Option<&StageVariable> {
    match io {
        Io::Leaf { variable, .. } => Some(variable),
        Io::Parts(_, parts) => parts.iter().find_map(first_leaf),
    }
}
