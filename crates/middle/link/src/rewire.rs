//! Gives one side of a stage the variables of a plan. Those that go become locals, which the optimiser then removes
//! with the code that only fed them.

use base::{HashMap, OrderBy};
use ir::{Builder, FunctionId, Global, GlobalId, Module, Op, Point, Space, Stage, StageVariable, Value};

use crate::packing::{Pack, Plan};
use crate::varyings::{self, POINT_SIZE, Varying};

const SEMANTIC: &str = "HLSLC_PACKED";

/// `globals` has this module's variable for each of the inputs.
pub fn apply(module: &mut Module, space: Space, inputs: &[Varying], globals: &[Option<GlobalId>], plan: &Plan) {
    let declared = varyings::declared(module, space);
    let mut order = Vec::new();
    for (index, pack) in (0..).zip(&plan.packs) {
        let members = pack.components.iter().filter_map(|it| globals[it.0]).collect::<Vec<_>>();
        order.push(add_pack(module, index, pack, &members));
    }
    let mut wires = Wires { space, globals, packs: plan.packs.iter().cloned().zip(order.clone()).collect() };

    // Direct3D matches stages by register, so what both declare comes first, alike and in one order.
    let mut system: Vec<usize> = (0..inputs.len()).filter(|&at| inputs[at].system.is_some()).collect();
    system.order_by(|&at| (rank(&inputs[at]), inputs[at].index));
    for (at, mut id) in plan.whole.iter().chain(&system).filter_map(|&at| Some((at, globals[at]?))) {
        let (input, own) = (&inputs[at], module.globals[id].ty);
        if input.system.is_none() && input.is_row() && own.is_numeric() && own != input.leaf {
            let components = (0..input.leaf.columns()).map(|component| (at, component)).collect();
            let converted = Pack { ty: input.leaf, interpolation: input.interpolation, components };
            id = add_pack(module, 0, &converted, &[id]);
            wires.packs.push((converted, id));
        }
        let global = &mut module.globals[id];
        let Some(io) = global.io.as_deref_mut() else { continue };
        if input.system.is_none() {
            (io.semantic, io.index, io.spelling) = (input.semantic.clone(), input.index, input.spelling.clone());
            (io.location, global.continues) = (None, None);
        }
        if io.point != Point::MeshPrimitiveOut {
            io.interpolation = input.interpolation;
        }
        (io.is_first_field, io.inherits) = (true, false);
        order.push(id);
    }

    let is_removed = |it: &&Varying| it.system.is_none() && !order.contains(&it.id) && it.semantic != POINT_SIZE;
    let removed: Vec<GlobalId> = declared.iter().filter(is_removed).map(|it| it.id).collect();
    let interface = &mut module.entries[0].interface;
    interface.retain(|id| !removed.contains(id) && !order.contains(id));
    for &id in interface.iter().filter(|id| declared.iter().any(|it| it.id == **id)) {
        module.globals[id].io.iter_mut().for_each(|io| io.location = None);
    }
    let first = interface.iter().position(|&id| module.globals[id].space == space).unwrap_or(interface.len());
    interface.splice(first..first, order);

    module.functions.keys().for_each(|function| wires.localise(module, function, &removed));
    for id in removed {
        (module.globals[id].io, module.globals[id].space) = (None, Space::Private);
    }
}

/// Those that the earlier stage must write come before those that the hardware may make.
fn rank(input: &Varying) -> (bool, u32) {
    use ir::SystemValue::{ClipDistance, CullDistance, Position};
    let system = input.system.unwrap_or(Position);
    (!matches!(system, Position | ClipDistance | CullDistance), system as u32)
}

fn add_pack(module: &mut Module, index: u32, pack: &Pack, members: &[GlobalId]) -> GlobalId {
    let mut names: Vec<&str> = members.iter().filter_map(|&id| module.globals[id].name.rsplit('.').next()).collect();
    names.dedup();
    let first = &module.globals[members[0]];
    let point = first.io.as_ref().map_or(Point::PixelIn, |io| io.point);
    let io = StageVariable {
        spelling: format!("{SEMANTIC}{index}"),
        interpolation: pack.interpolation,
        is_first_field: true,
        ..StageVariable::new(SEMANTIC, index, point)
    };
    let global = Global { io: Some(Box::new(io)), ..Global::new(names.join("_"), pack.ty, first.space, first.span) };
    module.globals.push(global)
}

struct Wires<'a> {
    space: Space,
    globals: &'a [Option<GlobalId>],
    packs: Vec<(Pack, GlobalId)>,
}

type Locals = HashMap<GlobalId, Value>;

impl Wires<'_> {
    fn localise(&self, module: &mut Module, function: FunctionId, removed: &[GlobalId]) {
        let global_of = |module: &Module, value: Value| module.global_at(value).filter(|id| removed.contains(id));
        let body = module.functions[function].body;
        if !module.any(body, &|user| module.args(user).iter().any(|&arg| global_of(module, arg).is_some())) {
            return;
        }
        let ends_vertex = if module.entries[0].stage == Stage::Geometry { Op::EmitVertex } else { Op::Return };
        let mut locals = Locals::default();
        module.functions[function].body = module.rewrite(body, |b, value| {
            if locals.is_empty() {
                locals.extend(removed.iter().map(|&id| (id, b.var(b.globals[id].ty))));
                if self.space == Space::Input {
                    self.unpack(b, &locals);
                }
            }
            let inst = b[value];
            for at in 0..inst.args.len() {
                if let Some(id) = global_of(b, b.lists[inst.args][at]) {
                    b.lists[inst.args][at] = locals[&id];
                }
            }
            if matches!(inst.op, Op::Field | Op::Element | Op::Bundle) && !inst.args.is_empty() {
                b[value].space = b[b.args(value)[0]].space;
            }
            if self.space == Space::Output && inst.op == ends_vertex && inst.imm == 0 {
                self.pack(b, &locals);
            }
            None
        });
    }

    fn unpack(&self, b: &mut Builder, locals: &Locals) {
        for &(ref pack, id) in &self.packs {
            let pointer = b.global_pointer(id);
            let packed = b.load(pointer);
            for (at, &(input, component)) in (0..).zip(&pack.components) {
                let Some(local) = self.globals[input].and_then(|id| locals.get(&id)) else { continue };
                let (pointer, value) = (b.member_pointer(*local, component), b.extract(packed, at));
                b.store(pointer, value);
            }
        }
    }

    fn pack(&self, b: &mut Builder, locals: &Locals) {
        for &(ref pack, id) in &self.packs {
            let packed = b.build(pack.ty, |b, at| {
                let (input, component) = pack.components[at as usize];
                let output = self.globals[input].expect("each of the user's inputs has an output");
                let pointer = locals.get(&output).copied().unwrap_or_else(|| b.global_pointer(output));
                let whole = b.load(pointer);
                let scalar = b.extract(whole, component);
                b.convert(scalar, pack.ty.component())
            });
            let pointer = b.global_pointer(id);
            b.store(pointer, packed);
        }
    }
}
