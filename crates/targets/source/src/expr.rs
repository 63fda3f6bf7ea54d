//! Expressions as text, with the parentheses that they need.

use std::fmt::{self, Display, Write};

use ir::{Op, Scalar};

/// How tightly an expression binds, tightest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Also a name or a literal.
    Postfix,
    Prefix,
    Product,
    Sum,
    Comparison,
    /// Shifts and bitwise operators, whose precedence nobody remembers.
    Bits,
    Logic,
    Choice,
}

#[derive(Clone, Debug)]
pub struct Expr {
    text: String,
    level: Level,
}

impl Expr {
    pub fn new(text: impl Into<String>, level: Level) -> Expr {
        Expr { text: text.into(), level }
    }

    /// Text that needs no parentheses anywhere.
    pub fn atom(text: impl Into<String>) -> Expr {
        Expr::new(text, Level::Postfix)
    }

    pub fn call<T: Display>(function: &str, arguments: impl IntoIterator<Item = T>) -> Expr {
        Expr::atom(format!("{function}({})", list(arguments)))
    }

    pub fn prefix(operator: &str, operand: &Expr) -> Expr {
        Expr::new(format!("{operator}{}", operand.within(Level::Postfix)), Level::Prefix)
    }

    pub fn binary(left: &Expr, operator: &str, right: &Expr) -> Expr {
        let (level, on_left, on_right) = match operator {
            "*" | "/" | "%" => (Level::Product, Level::Product, Level::Prefix),
            "+" | "-" => (Level::Sum, Level::Sum, Level::Product),
            "&" | "|" | "^" | "<<" | ">>" => (Level::Bits, Level::Prefix, Level::Prefix),
            "&&" | "||" => (Level::Logic, Level::Comparison, Level::Comparison),
            _ => (Level::Comparison, Level::Sum, Level::Sum),
        };
        Expr::new(format!("{} {operator} {}", left.within(on_left), right.within(on_right)), level)
    }

    pub fn choice(condition: &Expr, yes: &Expr, no: &Expr) -> Expr {
        let (condition, yes) = (condition.within(Level::Logic), yes.within(Level::Logic));
        Expr::new(format!("{condition} ? {yes} : {no}"), Level::Choice)
    }

    /// A member or swizzle.
    pub fn dot(&self, member: &str) -> Expr {
        Expr::atom(format!("{}.{member}", self.within(Level::Postfix)))
    }

    pub fn at(&self, index: impl Display) -> Expr {
        Expr::atom(format!("{}[{index}]", self.within(Level::Postfix)))
    }

    pub fn method<T: Display>(&self, name: &str, arguments: impl IntoIterator<Item = T>) -> Expr {
        Expr::call(&self.dot(name).text, arguments)
    }

    /// A method without arguments.
    pub fn get(&self, name: &str) -> Expr {
        self.method(name, [""; 0])
    }

    /// The text, in parentheses if it binds less tightly than `loosest`.
    pub fn within(&self, loosest: Level) -> impl Display {
        fmt::from_fn(move |f| if self.level > loosest { write!(f, "({self})") } else { self.fmt(f) })
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        _ = write!(text, "{}{item}", if index > 0 { ", " } else { "" });
    }
    text
}

/// The letters of the components from `first` on.
pub fn letters(first: u32, len: u32) -> &'static str {
    "xyzw".get(first as usize..(first + len) as usize).unwrap_or("x")
}

#[rustfmt::skip]
const OPERATORS: [(Op, &str); 16] = [
    (Op::Add, "+"), (Op::Sub, "-"), (Op::Mul, "*"), (Op::Div, "/"), (Op::Rem, "%"),
    (Op::And, "&"), (Op::Or, "|"), (Op::Xor, "^"), (Op::Shl, "<<"), (Op::Shr, ">>"),
    (Op::Eq, "=="), (Op::Ne, "!="), (Op::Lt, "<"), (Op::Le, "<="), (Op::Gt, ">"), (Op::Ge, ">="),
];
const LOGICAL_OPERATORS: [(Op, &str); 3] = [(Op::And, "&&"), (Op::Or, "||"), (Op::Xor, "!=")];

/// C's binary operator for an operation on a type of scalar.
pub fn symbol(op: Op, scalar: Scalar) -> Option<&'static str> {
    let logical = if scalar == Scalar::Bool { &LOGICAL_OPERATORS[..] } else { &[] };
    logical.iter().chain(&OPERATORS).find(|it| it.0 == op).map(|it| it.1)
}

/// A number as it is written, which binds less tightly if it is negative.
pub fn literal(text: String) -> Expr {
    let level = if text.starts_with('-') { Level::Prefix } else { Level::Postfix };
    Expr::new(text, level)
}

/// A uint, in hexadecimal if it looks like a mask.
pub fn uint_text(bits: u64) -> String {
    if bits > 0xffff || bits > 254 && (bits + 1).is_power_of_two() { format!("{bits:#x}u") } else { format!("{bits}u") }
}
