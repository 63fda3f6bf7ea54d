//! Seeded, typed programs without undefined behaviour. Expressions have no effects, so their order cannot matter.

mod expr;
mod group;
mod stmt;
mod types;

use fastrand::Rng;
use types::{Base, Number, Ty};

use crate::reduce::NEEDED;

/// One wave.
pub const THREADS: u32 = 8;

const PRELUDE: &str = "\
static uint hash = 0;
static uint lane = 0;
template <typename T> T tame(T x) { return x - floor(x * 0.015625) * 64 - 32; }
template <typename T> T pick(bool first, T a, T b) { if (first) return a; return b; }
template <typename T> void exchange(inout T a, inout T b) { T old = a; a = b; b = old; }
template <typename T, uint N> struct Ring { T items[N]; void put(uint at, T item) { items[at % N] = item; } T get(uint at) { return items[at % N]; } };
";

#[derive(Clone)]
struct Variable {
    name: String,
    ty: Ty,
    is_writable: bool,
    /// Whether its integers come from a buffer, and so may be large.
    is_wild: bool,
}

#[derive(Clone)]
struct Function {
    params: Vec<(&'static str, Ty)>,
    returns: Ty,
    /// It writes nothing outside itself, so an expression may call it.
    is_pure: bool,
}

struct Generator {
    random: Rng,
    text: String,
    depth: usize,
    structs: Vec<Vec<Ty>>,
    functions: Vec<Function>,
    variables: Vec<Variable>,
    names: u32,
    /// The one being written; `None` is the entry point.
    function: Option<Function>,
    /// For each open loop or switch, whether it is a loop.
    breakables: Vec<bool>,
    /// `tools/dxil-run` cannot run them, so a third of the programs go without.
    has_group_statements: bool,
    without: Vec<Feature>,
}

/// What some targets, or their runners, lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Waves,
    Precise,
}

pub fn program(seed: u64, without: &[Feature]) -> String {
    let mut it = Generator {
        random: Rng::with_seed(seed),
        has_group_statements: !seed.is_multiple_of(3),
        without: without.to_vec(),
        text: PRELUDE.into(),
        depth: 0,
        structs: Vec::new(),
        functions: Vec::new(),
        variables: vec![Variable {
            name: "lane".into(),
            ty: Ty::Number(Number::vector(Base::Uint, 1)),
            is_writable: false,
            is_wild: false,
        }],
        names: 0,
        function: None,
        breakables: Vec::new(),
    };
    (0..2).for_each(|_| it.structure());
    it.resources();
    for _ in 0..it.random.u32(..3) {
        let (ty, name) = (it.ty(), it.name());
        let value = if it.chance(50) { String::new() } else { format!(" = {}", it.initializer(&ty, 0)) };
        it.line(format!("static {}{value};", ty.declare(&name)));
        it.declare(name, ty, true);
    }
    (0..it.random.u32(..4)).for_each(|_| it.define());
    it.block(format!("[numthreads({THREADS}, 1, 1)] void main(uint thread : SV_GroupIndex)"), "", |it| {
        it.line(format!("lane = thread;{NEEDED}"));
        (0..it.random.u32(4..10)).for_each(|_| it.statement());
        for variable in it.variables.clone().into_iter().filter(|it| it.is_writable && !it.is_wild) {
            it.mix(&variable.name, &variable.ty);
        }
        it.line("hashes[thread] = hash;");
    });
    it.text
}

/// A program's structs and resources, with an entry point that does nothing.
pub fn declarations(program: &str) -> String {
    let head = program.split("struct Pair").next().unwrap_or_default().to_owned();
    // DXC's SPIR-V refuses other matrices in buffers, and all scalars have one size.
    let matrices = ["uint", "int", "bool"].into_iter().flat_map(|base| [(base, 2), (base, 3)]);
    let head =
        matrices.fold(head, |text, (base, rows)| text.replace(&format!("{base}{rows}x"), &format!("float{rows}x")));
    head + "[numthreads(1, 1, 1)] void main() {}\n"
}

impl Generator {
    fn chance(&mut self, percent: u32) -> bool {
        self.random.u32(..100) < percent
    }

    fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())].clone()
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("v{}", self.names)
    }

    fn declare(&mut self, name: String, ty: Ty, is_writable: bool) {
        self.variables.push(Variable { name, ty, is_writable, is_wild: false });
    }

    fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend([&"    ".repeat(self.depth), line.as_ref(), "\n"]);
    }

    fn block(&mut self, head: impl AsRef<str>, tail: &str, fill: impl FnOnce(&mut Self)) {
        self.line(head);
        self.line("{");
        let outer = self.variables.len();
        self.depth += 1;
        fill(self);
        self.depth -= 1;
        self.variables.truncate(outer);
        self.line(format!("}}{tail}"));
    }

    fn number(&mut self) -> Number {
        let base = self.one_of(&[Base::Float, Base::Float, Base::Int, Base::Int, Base::Uint, Base::Uint, Base::Bool]);
        match self.random.u32(..10) {
            0..4 => Number::vector(base, 1),
            4..8 => Number::vector(base, self.random.u32(2..=4)),
            _ => Number {
                base: self.one_of(&[Base::Float, Base::Float, base]),
                rows: self.random.u32(2..=3),
                columns: self.random.u32(2..=4),
            },
        }
    }

    fn ty(&mut self) -> Ty {
        let element = if self.chance(15) && !self.structs.is_empty() {
            Ty::Struct(self.random.usize(..self.structs.len()))
        } else {
            Ty::Number(self.number())
        };
        if self.chance(15) { Ty::Array(element.into(), self.random.u32(1..4)) } else { element }
    }

    fn members(&mut self, head: String, prefix: &str) -> Vec<Ty> {
        let fields: Vec<_> = (0..self.random.u32(1..5)).map(|_| self.ty()).collect();
        self.block(head, ";", |it| {
            for (index, field) in fields.iter().enumerate() {
                let order = if field.is_matrix() { it.one_of(&["", "row_major ", "column_major "]) } else { "" };
                it.line(format!("{order}{};", field.declare(&format!("{prefix}{index}"))));
            }
        });
        fields
    }

    fn structure(&mut self) {
        let fields = self.members(format!("struct S{}", self.structs.len()), "m");
        self.structs.push(fields);
    }

    fn resources(&mut self) {
        let constants = self.members("cbuffer Constants : register(b0)".into(), "c");
        self.line("StructuredBuffer<S0> left : register(t0);\nStructuredBuffer<S0> right : register(t1);\nByteAddressBuffer raw : register(t2);");
        self.line("RWStructuredBuffer<uint> hashes : register(u0);\nRWStructuredBuffer<S1> own : register(u1);\nRWByteAddressBuffer words : register(u2);");
        self.line(group::DECLARATIONS.trim_end());
        self.line("struct Pair { StructuredBuffer<S0> a, b; uint step; };");
        self.line("S0 fetch(StructuredBuffer<S0> from, uint at) { return from[at % 8]; }");
        self.line("S0 either(uint at) { Pair pair = { left, right, 3 }; if (at & 1) return fetch(pair.a, at); return fetch(pair.b, at + pair.step); }");
        let buffers = [("left[lane]", 0), ("either(lane)", 0), ("raw.Load<S0>(lane * 4)", 0), ("own[lane]", 1)]
            .map(|(name, index)| (name.into(), Ty::Struct(index)));
        for (name, ty) in constants.into_iter().enumerate().map(|(index, ty)| (format!("c{index}"), ty)).chain(buffers)
        {
            self.variables.push(Variable { is_writable: name == "own[lane]", name, ty, is_wild: true });
        }
    }

    fn define(&mut self) {
        let is_pure = self.chance(40);
        let modes: &[_] = if is_pure { &["in"] } else { &["in", "in", "inout", "inout", "out"] };
        let params = (0..self.random.u32(1..4)).map(|_| (self.one_of(modes), self.ty())).collect();
        let function = Function {
            params,
            returns: if self.chance(15) { Ty::Struct(0) } else { Ty::Number(self.number()) },
            is_pure,
        };
        let (names, outer): (Vec<_>, _) =
            (function.params.iter().map(|_| self.name()).collect(), self.variables.clone());
        let params: Vec<_> = function
            .params
            .iter()
            .zip(&names)
            .map(|((mode, ty), name)| format!("{mode} {}", ty.declare(name)))
            .collect();
        self.variables.iter_mut().for_each(|variable| variable.is_writable &= !is_pure);
        self.function = Some(function.clone());
        self.block(
            format!("{}({})", function.returns.declare(&format!("f{}", self.functions.len())), params.join(", ")),
            "",
            |it| {
                for ((mode, ty), name) in function.params.iter().zip(names) {
                    if *mode == "out" {
                        let (first, value) = (it.name(), it.initializer(ty, 1));
                        it.line(format!("{} = {value}; {name} = {first};{NEEDED}", ty.declare(&first)));
                    }
                    it.declare(name, ty.clone(), true);
                }
                (0..it.random.u32(1..4)).for_each(|_| it.statement());
                it.leave();
            },
        );
        (self.variables, self.function) = (outer, None);
        self.functions.push(function);
    }
}
