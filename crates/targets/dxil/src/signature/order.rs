//! The order of a signature's records.
//!
//! The validator sorts the records itself and compares bytes. Records can tie, and Microsoft's C++ library, which the
//! Windows validator is built with, keeps ties in order only up to 32 records. Past that, its three-way partition
//! decides, so the same exchanges are made here.

use std::cmp::Ordering;

use base::OrderBy;

pub type Record = [u32; 8];

const STABLE_RECORDS: usize = 32;
/// From this many records on, the pivot is a median of nine.
const NINTHER_RECORDS: usize = 42;

/// A record's stream, row and name.
fn key(record: &Record) -> [u32; 3] {
    [record[0], record[5], record[1]]
}

pub fn sort(records: &mut [Record]) {
    if records.len() <= STABLE_RECORDS {
        return records.order_by(key);
    }
    let (start, end) = partition(records);
    sort(&mut records[..start]);
    sort(&mut records[end..]);
}

/// Leaves an estimate of the median in the middle.
fn place_pivot(records: &mut [Record]) {
    let (middle, last, step) = (records.len() / 2, records.len() - 1, records.len() / 8);
    let nine = [step, middle, last - step].map(|centre| [centre - step, centre, centre + step]);
    let triples: &[[usize; 3]] = match records.len() < NINTHER_RECORDS {
        true => &[[0, middle, last]],
        false => &[nine[0], nine[1], nine[2], [step, middle, last - step]],
    };
    for &[a, b, c] in triples {
        for (low, high) in [(a, b), (b, c), (a, b)] {
            if key(&records[high]) < key(&records[low]) {
                records.swap(low, high);
            }
        }
    }
}

/// Grows a band of records that equal the pivot outwards from the middle, and returns its bounds.
fn partition(records: &mut [Record]) -> (usize, usize) {
    place_pivot(records);
    let (len, middle) = (records.len(), records.len() / 2);
    let pivot = key(&records[middle]);
    let side = |record: &Record| key(record).cmp(&pivot);
    let (mut start, mut end) = (middle, middle + 1);
    // What lies in `low..start` is smaller, and in `end..high` greater.
    let (mut low, mut high) = (start, end);
    loop {
        if high < len && side(&records[high]) != Ordering::Less {
            if side(&records[high]) == Ordering::Equal {
                records.swap(end, high);
                end += 1;
            }
            high += 1;
        } else if low > 0 && side(&records[low - 1]) != Ordering::Greater {
            low -= 1;
            if side(&records[low]) == Ordering::Equal {
                start -= 1;
                records.swap(start, low);
            }
        } else if low > 0 && high < len {
            records.swap(low - 1, high);
            (low, high) = (low - 1, high + 1);
        } else if high < len {
            records.swap(start, end);
            records.swap(start, if end == high { start } else { high });
            (start, end, high) = (start + 1, end + 1, high + 1);
        } else if low > 0 {
            (low, start, end) = (low - 1, start - 1, end - 1);
            records.swap(low, start);
            records.swap(start, end);
        } else {
            return (start, end);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sorts_any_length_and_keeps_every_record() {
        for len in 0..130 {
            let mut records: Vec<Record> = (0..len).map(|at| [0, 8, at, 0, 0, at * 37 % 29, 0, 0]).collect();
            sort(&mut records);
            assert!(records.is_sorted_by_key(key));
            let mut indices: Vec<u32> = records.iter().map(|record| record[2]).collect();
            assert!(len as usize > STABLE_RECORDS || records.is_sorted_by_key(|record| (record[5], record[2])));
            indices.sort_unstable();
            assert!(indices.into_iter().eq(0..len));
        }
    }
}
