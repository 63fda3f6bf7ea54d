//! Statements. Every loop has a counter that nothing else writes.

use super::expr::{BOOL, UINT, convert};
use super::types::{Base, Number, Ty};
use super::{Feature, Generator};

const WAVES: &[&str] = &[
    "WaveActiveSum($)",
    "WaveActiveMax($)",
    "WaveActiveBitXor($)",
    "WavePrefixSum($)",
    "WaveReadLaneFirst($)",
    "WaveActiveBallot($ & 1).x",
    "WavePrefixCountBits($ & 1)",
];

impl Generator {
    pub fn statement(&mut self) {
        let (may_nest, is_pure) = (self.depth < 4, self.function.as_ref().is_some_and(|it| it.is_pure));
        if self.has_group_statements && self.function.is_none() && self.depth == 1 && self.chance(20) {
            return self.group_statement();
        }
        match self.random.u32(..24) {
            0..4 => self.variable(),
            4..7 if may_nest => {
                let head = format!("{}if ({})", self.one_of(&["", "", "[branch] ", "[flatten] "]), self.expr(BOOL, 2));
                self.block(head, "", Self::body);
                if self.chance(50) {
                    self.block("else", "", Self::body);
                }
            }
            7..10 if may_nest && self.breakables.len() < 2 => self.repeat(),
            10 if may_nest => self.switch(),
            11..14 if !is_pure && !self.functions.is_empty() => self.call(),
            14 if !is_pure => self.line_of("hash = hash * 31 + $;"),
            // Only here is it sure which lanes run together on every target.
            15 if self.function.is_none() && self.breakables.is_empty() && !self.without.contains(&Feature::Waves) => {
                let wave = self.one_of(WAVES);
                self.line_of(&format!("hash = hash * 31 + {wave};"));
            }
            16 if !is_pure => {
                self.line_of("words.Store2(lane * 16 + ($ & 4), uint2($, words.Load(lane * 16 + ($ & 4))));")
            }
            17 if !is_pure && self.chance(50) => self.line_of("words.InterlockedAdd(512 + ($ & 12), $);"),
            18 => {
                let (ring, ty) = (self.name(), self.number());
                let line = format!("Ring<{ty}, 3> {ring} = (Ring<{ty}, 3>)1; {ring}.put($, {});", self.expr(ty, 1));
                self.line_of(&line);
                self.declare(format!("{ring}.get(lane)"), Ty::Number(ty), false);
            }
            _ => self.assignment(),
        }
    }

    /// Each `$` is a uint.
    pub fn line_of(&mut self, pattern: &str) {
        let line = pattern.split('$').map(str::to_owned).reduce(|text, piece| text + &self.expr(UINT, 1) + &piece);
        self.line(line.unwrap_or_default());
    }

    fn variable(&mut self) {
        let (ty, name) = (self.ty(), self.name());
        let value = self.initializer(&ty, 2);
        self.line(format!("{} = {value};", ty.declare(&name)));
        self.declare(name, ty, true);
    }

    fn assignment(&mut self) {
        let writable: Vec<_> = self.variables.iter().filter(|it| it.is_writable).cloned().collect();
        let Some(variable) = self.random.choice(&writable) else { return self.variable() };
        let twin = writable
            .iter()
            .find(|it| it.ty == variable.ty && it.name != variable.name && !it.is_wild && !variable.is_wild);
        let (target, ty) = self.part(variable);
        let line = match (self.random.u32(..8), twin) {
            (0, Some(twin)) => format!("exchange({}, {});", variable.name, twin.name),
            (1, _) if let Some(value) = self.value(&variable.ty, 2) => format!("{} = {value};", variable.name),
            (2..5, _) if ty.base == Base::Uint => {
                format!("{target} {}= {};", self.one_of(&["+", "-", "*", "^", "|", "<<"]), self.expr(ty, 2))
            }
            (5, _) if ty.base == Base::Uint => format!("{target}++;"),
            _ => format!("{target} = {};", self.expr(ty, 2)),
        };
        self.line(line);
    }

    fn body(&mut self) {
        (0..self.random.u32(1..3)).for_each(|_| self.statement());
        match self.random.u32(..8) {
            0 if self.function.is_some() => self.leave(),
            1 | 2 if !self.breakables.is_empty() => self.line("break;"),
            3 if self.breakables.contains(&true) => self.line("continue;"),
            _ => {}
        }
    }

    pub fn leave(&mut self) {
        let value = self.function.clone().and_then(|it| self.value(&it.returns, 2));
        self.line(format!("return {};", value.unwrap_or_default()));
    }

    fn repeat(&mut self) {
        let (counter, is_fixed) = (self.name(), self.chance(50));
        let bound = if is_fixed { self.random.u32(..4).to_string() } else { format!("({} & 3)", self.expr(UINT, 1)) };
        let hint = self.one_of(&["", "[loop] ", if is_fixed { "[unroll] " } else { "" }]);
        let (head, tail) = match self.random.u32(..4) {
            0 => (format!("uint {counter} = 0; do"), format!(" while (++{counter} < {bound});")),
            1 => (format!("uint {counter} = 0; while ({counter}++ < {bound})"), String::new()),
            _ => (format!("{hint}for (uint {counter} = 0; {counter} < {bound}; {counter}++)"), String::new()),
        };
        self.breakables.push(true);
        self.block(head, &tail, |it| {
            it.declare(counter, Ty::Number(UINT), false);
            it.statement();
            it.body();
        });
        self.breakables.pop();
    }

    fn switch(&mut self) {
        let (head, mut labels) =
            (format!("switch ({} % 4)", self.expr(UINT, 1)), ["case 0:", "case 1:", "case 2: case 3:", "default:"]);
        self.random.shuffle(&mut labels);
        self.breakables.push(false);
        self.block(head, "", |it| {
            labels[..it.random.usize(1..=4)].iter().for_each(|label| it.block(label, "", Self::body))
        });
        self.breakables.pop();
    }

    /// An output may also be an input, or a static variable that the callee uses. Two outputs never share a variable.
    fn call(&mut self) {
        let index = self.random.usize(..self.functions.len());
        let (function, mut args) = (self.functions[index].clone(), Vec::new());
        for (mode, ty) in &function.params {
            let is_free = |it: &&super::Variable| {
                it.is_writable && !it.is_wild && it.ty == *ty && (*mode == "in" || !args.contains(&it.name))
            };
            let fitting: Vec<_> = self.variables.iter().filter(is_free).map(|it| it.name.clone()).collect();
            let passed = if *mode == "in" && self.chance(70) { self.value(ty, 1) } else { self.random.choice(fitting) };
            args.push(passed.unwrap_or_else(|| {
                let (name, value) = (self.name(), self.initializer(ty, 1));
                self.line(format!("{} = {value};", ty.declare(&name)));
                self.declare(name.clone(), ty.clone(), true);
                name
            }));
        }
        let result = self.name();
        self.line(format!("{} = f{index}({});", function.returns.declare(&result), args.join(", ")));
        self.declare(result, function.returns, true);
    }

    /// Folds every scalar of a value into the hash.
    pub fn mix(&mut self, text: &str, ty: &Ty) {
        match ty {
            Ty::Struct(index) => self.structs[*index]
                .clone()
                .iter()
                .enumerate()
                .for_each(|(at, field)| self.mix(&format!("{text}.m{at}"), field)),
            Ty::Array(element, len) => (0..*len).for_each(|at| self.mix(&format!("{text}[{at}]"), element)),
            Ty::Number(ty @ Number { rows: 1.., .. }) => {
                (0..ty.rows).for_each(|row| self.mix(&format!("{text}[{row}]"), &Ty::Number(Number { rows: 0, ..*ty })))
            }
            Ty::Number(ty) => {
                let uints = ty.with(Base::Uint);
                self.line(format!(
                    "hash = hash * 31 + dot({}, ({uints})uint4(1, 3, 5, 7));",
                    convert(text, *ty, uints)
                ));
            }
        }
    }
}
