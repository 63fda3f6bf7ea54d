//! Places the elements of a signature in rows of four components, where Direct3D's other stages expect them.

use base::OrderBy;
use ir::Interpretation;

use super::Element;

const ROWS: usize = 32;
/// Clip and cull distances share at most this many rows.
const DISTANCE_ROWS: usize = 2;

/// The size and kind of something to place.
#[derive(Clone, Copy)]
struct Block {
    rows: usize,
    columns: usize,
    role: Interpretation,
    /// What all in a row must share: the interpolation mode and whether components are 16 bits wide.
    format: (u8, bool),
}

impl Block {
    fn of(element: &Element) -> Self {
        let format = (element.interpolation, element.scalar.bits() == 16);
        Self { rows: element.indices.len(), columns: element.columns as usize, role: element.role, format }
    }

    /// Within a row, lower ranks lie to the left.
    fn rank(self) -> u8 {
        match self.role {
            Interpretation::Arbitrary => 0,
            Interpretation::Generated => 2,
            _ => 1,
        }
    }

    /// Whether its row `at` is indexed together with the row above (1) and the row below (2).
    fn links(self, at: usize) -> u8 {
        u8::from(at > 0) | u8::from(at + 1 < self.rows) << 1
    }
}

#[derive(Clone, Copy, Default)]
struct Row {
    ranks: [Option<u8>; 4],
    format: Option<(u8, bool)>,
    links: u8,
    /// Whether it holds a system value, so that its links cannot grow.
    is_fixed: bool,
}

impl Row {
    fn admits(&self, block: Block, at: usize, column: usize) -> bool {
        let links = block.links(at);
        let links_fit = match block.role {
            Interpretation::System | Interpretation::Generated => self.links == 0,
            Interpretation::TessFactor => self.links & !links == 0,
            _ => true,
        };
        let (left, rest) = self.ranks.split_at(column);
        let (own, right) = rest.split_at(block.columns);
        links_fit
            && (!self.is_fixed || links & !self.links == 0)
            && self
                .format
                .is_none_or(|(mode, is_narrow)| (mode == 0 || mode == block.format.0) && is_narrow == block.format.1)
            && own.iter().all(Option::is_none)
            && left.iter().flatten().all(|&rank| rank <= block.rank())
            && right.iter().flatten().all(|&rank| rank >= block.rank())
    }
}

struct Grid(Vec<Row>);

impl Grid {
    fn new(rows: usize) -> Self {
        Self(vec![Row::default(); rows])
    }

    /// The first free place at or after `from`, row by row.
    fn find(&self, block: Block, from: (usize, usize)) -> Option<(usize, usize)> {
        let rows = from.0..(self.0.len() + 1).saturating_sub(block.rows);
        rows.flat_map(|row| (from.1..5usize.saturating_sub(block.columns)).map(move |column| (row, column)))
            .find(|&(row, column)| (0..block.rows).all(|at| self.0[row + at].admits(block, at, column)))
    }

    fn take(&mut self, block: Block, from: (usize, usize)) -> Option<(usize, usize)> {
        let (first, column) = self.find(block, from)?;
        for (at, row) in self.0[first..][..block.rows].iter_mut().enumerate() {
            row.ranks[column..][..block.columns].fill(Some(block.rank()));
            row.format = Some(block.format);
            row.links |= block.links(at);
            row.is_fixed |= !matches!(block.role, Interpretation::Arbitrary | Interpretation::ClipCull);
        }
        Some((first, column))
    }

    fn place(&mut self, element: &mut Element, first_row: usize) {
        let block = Block::of(element);
        // An array of tessellation factors keeps to the last column, out of the way.
        let column = if block.role == Interpretation::TessFactor && block.rows > 1 { 3 } else { 0 };
        element.set_place(self.take(block, (first_row, column)));
    }
}

/// In order of declaration, so that a stage may declare only the first few elements of the stage before.
pub fn stable(elements: &mut [&mut Element]) {
    let (mut grid, mut distances) = (Grid::new(ROWS), Grid::new(DISTANCE_ROWS));
    // The whole rows set aside for distances.
    let mut reserved: Vec<usize> = Vec::new();
    for element in elements {
        let block = Block::of(element);
        if block.role != Interpretation::ClipCull {
            grid.place(element, 0);
            continue;
        }
        let Some((row, column)) = distances.take(block, (0, 0)) else { continue };
        let missing = (row + block.rows).saturating_sub(reserved.len());
        if missing > 0 {
            let from = reserved.first().filter(|_| block.rows > 1).map_or(0, |first| first + 1);
            let Some((first, _)) = grid.take(Block { rows: missing, columns: 4, ..block }, (from, 0)) else { continue };
            reserved.extend(first..first + missing);
        }
        if block.rows == 1 || reserved[1] == reserved[0] + 1 {
            element.set_place(Some((reserved[row], column)));
        }
    }
}

/// In as few rows as a greedy search finds. Both stages must then declare the same elements.
pub fn tight(elements: &mut [&mut Element]) {
    let turn = |element: &Element| match element.role {
        Interpretation::Arbitrary | Interpretation::System if element.columns == 4 => 0,
        Interpretation::TessFactor if element.indices.len() > 1 => 1,
        Interpretation::Arbitrary => 2,
        Interpretation::ClipCull => 4,
        Interpretation::Generated => 5,
        _ => 3,
    };
    elements.order_by(|it| (turn(it), it.interpolation, std::cmp::Reverse((it.indices.len(), it.columns))));
    let mut grid = Grid::new(ROWS);
    for group in elements.chunk_by_mut(|a, b| turn(a) == turn(b)) {
        if group[0].role == Interpretation::ClipCull {
            place_distances(&mut grid, group);
        } else {
            group.iter_mut().for_each(|element| grid.place(element, 0));
        }
    }
}

fn place_distances(grid: &mut Grid, elements: &mut [&mut Element]) {
    if elements.iter().any(|element| element.indices.len() > 1) {
        // All of them go into the first two neighbouring rows that have the room.
        let fits = |&row: &usize| {
            let mut trial = Grid(grid.0[row..][..DISTANCE_ROWS].to_vec());
            elements.iter().all(|element| trial.take(Block::of(element), (0, 0)).is_some())
        };
        if let Some(row) = (0..ROWS - 1).find(fits) {
            elements.iter_mut().for_each(|element| grid.place(element, row));
        }
        return;
    }
    // They are packed into two rows of their own, and each of those is then placed as one.
    let mut own = Grid::new(DISTANCE_ROWS);
    let places: Vec<_> = elements.iter().map(|element| own.take(Block::of(element), (0, 0))).collect();
    for row in 0..DISTANCE_ROWS {
        let mut members: Vec<_> = elements
            .iter_mut()
            .zip(&places)
            .filter_map(|(it, place)| Some((it, place.filter(|it| it.0 == row)?.1)))
            .collect();
        let columns = members.iter().map(|member| member.0.columns as usize).sum();
        let Some(first) = members.first() else { continue };
        let start = grid.take(Block { columns, ..Block::of(first.0) }, (0, 0));
        members.iter_mut().for_each(|(it, offset)| it.set_place(start.map(|(row, column)| (row, column + *offset))));
    }
}
