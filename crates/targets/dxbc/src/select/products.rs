//! Products of vectors and matrices of floats: dot products, or sums of scaled vectors, as the matrix lies.

use ir::{Op, Value};
use smallvec::SmallVec;

use super::Selector;
use crate::code::{Operand, Role, Word, Words};
use crate::opcode::Opcode;

/// A matrix as its rows, or as its columns.
type Lines = SmallVec<[Words; 4]>;

impl Selector<'_> {
    pub fn product(&mut self, value: Value) -> Words {
        let args = self.ir.args(value);
        let (left, right, right_ty) = (self.floats(args[0]), self.floats(args[1]), self.ir.ty(args[1]));
        if self.ir[value].op == Op::Dot {
            return [self.dot(&left, &right)][..].into();
        }
        let rows: Lines = left.chunks(self.ir.ty(args[0]).columns() as usize).map(Words::from).collect();
        let inner: Lines =
            right.chunks(if right_ty.is_matrix() { right_ty.columns() as usize } else { 1 }).map(Words::from).collect();
        let (columns, left_columns) = (transposed(&inner), transposed(&rows));
        let (height, width, depth) = (rows.len(), columns.len(), inner.len());

        // Each way's instructions, and then one more for each time that a line must be brought together.
        let by_dots = height * width + self.scatter(&rows) + self.scatter(&columns);
        let by_rows = height * (depth + self.scatter(&inner));
        let by_columns = width * (depth + self.scatter(&left_columns));
        if by_dots <= by_rows.min(by_columns) {
            (0..height * width).map(|at| self.dot(&rows[at / width], &columns[at % width])).collect()
        } else if by_rows <= by_columns {
            rows.iter().flat_map(|weights| self.weighted_sum(weights, &inner)).collect()
        } else {
            let result: Lines = columns.iter().map(|weights| self.weighted_sum(weights, &left_columns)).collect();
            transposed(&result).into_iter().flatten().collect()
        }
    }

    /// How many more registers than lines there are.
    fn scatter(&self, lines: &[Words]) -> usize {
        let home = |word: &Word| (word.shape(), word.temp().and_then(|temp| self.writers[temp]));
        lines.iter().map(|line| line.windows(2).filter(|pair| home(&pair[0]) != home(&pair[1])).count()).sum()
    }

    fn dot(&mut self, a: &[Word], b: &[Word]) -> Word {
        let counts = |&(x, y): &(Word, Word)| self.is_precise || x != Word::ZERO && y != Word::ZERO;
        let (a, b): (Words, Words) = a.iter().copied().zip(b.iter().copied()).filter(counts).unzip();
        match a.len() {
            0 => Word::ZERO,
            1 => self.map(Opcode::Mul, &[&a, &b])[0],
            len => {
                let opcode = [Opcode::Dot2, Opcode::Dot3, Opcode::Dot4][len - 2];
                self.produce(opcode, 1, [a, b].map(|words| Operand { role: Role::Vector, words }))[0]
            }
        }
    }

    fn weighted_sum(&mut self, weights: &[Word], lines: &[Words]) -> Words {
        let mut sum = Words::new();
        for (&weight, line) in weights.iter().zip(lines) {
            let term = self.map(Opcode::Mul, &[&Words::from_elem(weight, line.len()), line]);
            sum = if sum.is_empty() { term } else { self.map(Opcode::Add, &[&term, &sum]) };
        }
        sum
    }
}

fn transposed(lines: &[Words]) -> Lines {
    (0..lines[0].len()).map(|at| lines.iter().map(|line| line[at]).collect()).collect()
}
