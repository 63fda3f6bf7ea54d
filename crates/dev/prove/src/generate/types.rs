//! The types of generated programs.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    /// Always whole, and at most 32 in size, so that every order of operations gives one result.
    Float,
    /// Always under 1024 in size, so that nothing overflows.
    Int,
    Uint,
    Bool,
}

/// A scalar, vector or matrix. `rows` is 0 for anything but a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub base: Base,
    pub rows: u32,
    pub columns: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ty {
    Number(Number),
    Struct(usize),
    Array(Box<Ty>, u32),
}

impl Number {
    pub const fn vector(base: Base, columns: u32) -> Number {
        Number { base, rows: 0, columns }
    }

    pub fn with(self, base: Base) -> Number {
        Number { base, ..self }
    }

    pub fn count(self) -> u32 {
        self.rows.max(1) * self.columns
    }
}

impl std::fmt::Display for Number {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let base = ["float", "int", "uint", "bool"][self.base as usize];
        match (self.rows, self.columns) {
            (0, 1) => write!(f, "{base}"),
            (0, columns) => write!(f, "{base}{columns}"),
            (rows, columns) => write!(f, "{base}{rows}x{columns}"),
        }
    }
}

impl Ty {
    pub fn declare(&self, name: &str) -> String {
        match self {
            Ty::Number(number) => format!("{number} {name}"),
            Ty::Struct(index) => format!("S{index} {name}"),
            Ty::Array(element, len) => element.declare(&format!("{name}[{len}]")),
        }
    }

    pub fn is_matrix(&self) -> bool {
        match self {
            Ty::Number(number) => number.rows > 0,
            Ty::Array(element, _) => element.is_matrix(),
            Ty::Struct(_) => false,
        }
    }
}
