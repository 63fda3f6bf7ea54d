//! Pointers, loads and stores.

use ir::{GlobalId, Op, Space, Stage, Value};
use source::{Expr, Language, Level, Speller, Values};

use crate::Writer;
use crate::needs::Need;

impl Writer<'_> {
    pub(crate) fn variable_at(&mut self, pointer: Value) -> Expr {
        let (module, args) = (self.module, self.module.args(pointer));
        match module[pointer].op {
            Op::Global => self.global(GlobalId(module[pointer].imm as u32)),
            // One block of an array of them is a pointer.
            Op::Contents if module.object(args[0]).is_block() && module.args(args[0]).iter().any(|it| it.is_some()) => {
                Expr::prefix("*", &self.handle(args[0]))
            }
            Op::Contents => self.handle(args[0]),
            Op::RawAddress => {
                let pointee = self.ty(module.ty(pointer).pointee());
                Expr::new(format!("*{}", self.address_as(pointer, &pointee)), Level::Prefix)
            }
            _ => self.unit.tree.name(pointer).map_or_else(|| self.refuse("addressing of buffers"), Expr::atom),
        }
    }

    pub(crate) fn global(&mut self, id: GlobalId) -> Expr {
        let global = &self.module.globals[id];
        match global.space {
            Space::Output if self.stage == Stage::Mesh => self.need(Need::Global(id)),
            Space::Workgroup | Space::Private | Space::TaskPayload => self.need(Need::Global(id)),
            Space::Input | Space::Output if let Some(port) = self.unit.globals.get(&id) => port.clone(),
            Space::Input | Space::Output => self.refuse("a stage variable without a semantic"),
            Space::Constant => {
                let wish = if global.name.is_empty() { "table" } else { &global.name };
                Expr::atom(self.declare(format!("{id:?}"), wish, |w, name| {
                    let initial = if global.init.is_some() { w.constant(global.init) } else { w.zero(global.ty) };
                    format!("constant {} {name} = {initial};\n\n", w.ty(global.ty))
                }))
            }
            _ => self.refuse("ray tracing by a pipeline"),
        }
    }

    /// A control point's value.
    pub(crate) fn unnested_place(&mut self, pointer: Value) -> Option<Expr> {
        let &[whole, index] = self.module.args(pointer) else { return None };
        Some(self.points_at(whole)?.at(&self.index(index, self.module.ty(whole).pointee())))
    }

    /// The address space of a pointer, or of what a handle leads to.
    pub(crate) fn space(&self, pointer: Value) -> &'static str {
        let (module, root) = (self.module, self.module.root(pointer));
        match (module[root].op, module.global_at(root)) {
            (Op::Contents | Op::RawAddress, _) => self.space(module.args(root)[0]),
            (Op::Handle, _) => self.space_of(ir::ResourceId(module[root].imm as u32)),
            (_, Some(id)) => self.global_space(id),
            _ => "thread",
        }
    }

    /// A pointer of another type to the same place. None can be taken to a vector's component, so it is counted to.
    pub(crate) fn address_as(&mut self, pointer: Value, pointee: &str) -> Expr {
        let (module, space, args) = (self.module, self.space(pointer), self.module.args(pointer));
        let cast = |pointee: &str, to: Expr| {
            Expr::new(format!("({space} {pointee}*){}", to.within(Level::Prefix)), Level::Prefix)
        };
        if module[pointer].op == Op::RawAddress {
            let is_buffer = !module.ty(args[0]).is_pointer();
            let bytes = if is_buffer { self.handle(args[0]) } else { self.address_as(args[0], "char") };
            return cast(pointee, Expr::binary(&bytes, "+", &self.operand(args[1])));
        } else if let Some((vector, index)) = self.component_at(pointer) {
            return Expr::binary(&self.address_as(vector, pointee), "+", &index);
        }
        cast(pointee, Expr::prefix("&", &self.place(pointer)))
    }

    /// The vector, packed or not, that a pointer leads into, and the index there.
    fn component_at(&mut self, pointer: Value) -> Option<(Value, Expr)> {
        let &[vector, index] = self.module.args(pointer) else { return None };
        let ty = self.module.ty(vector).pointee();
        (ty.is_vector() || self.module.types.stride(ty) > 0).then(|| (vector, self.index(index, ty)))
    }

    pub(crate) fn load_from(&mut self, pointer: Value) -> Expr {
        let Some(points) = self.points_at(pointer) else { return self.place(pointer) };
        let ty = self.module.ty(pointer).pointee();
        let each = (0..self.module.types.member_count(ty)).map(|at| points.at(&Expr::atom(at.to_string())));
        self.construct(ty, each.collect())
    }

    pub(crate) fn store_to(&mut self, pointer: Value, value: Expr) -> Expr {
        // Metal may write a whole vector for one component, and so undo another thread's write.
        let place = match (self.space(pointer) != "thread").then(|| self.component_at(pointer)).flatten() {
            Some((vector, index)) => {
                let scalar = self.ty(self.module.ty(pointer).pointee());
                self.address_as(vector, &scalar).at(index)
            }
            None => self.place(pointer),
        };
        Expr::new(format!("{place} = {value}"), Level::Choice)
    }
}
