//! Decides whether two runs wrote the same, word by word.

use super::inputs::Setup;
use crate::{Class, Resource};

/// Of the larger float, or of 1.
const TOLERANCE: f32 = 2e-3;
/// Rounding can carry a value across a branch or into another packed integer, so one word in this many may differ.
const STRAYS: usize = 50;

pub struct Run {
    pub given: Vec<Resource>,
    pub wanted: Vec<Resource>,
    pub found: Vec<Resource>,
}

pub enum Outcome {
    Agrees,
    Strays(String),
    Constant,
    Differs(String),
    NotRun(String),
}

impl Outcome {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Agrees => "agree, and depend on their input",
            Self::Strays(_) => "agree but for one word in 50 or fewer",
            Self::Constant => "agree, whatever the input",
            Self::Differs(_) => "differ",
            Self::NotRun(_) => "not run",
        }
    }
}

pub fn judge(setup: &Setup, runs: &[Run]) -> Outcome {
    let (mut writes, mut strays) = (Vec::new(), None);
    for run in runs {
        let (mut written, mut wrong) = (Vec::new(), Vec::new());
        let given = run.given.iter().filter(|it| it.is_writable());
        for ((given, wanted), found) in given.zip(&run.wanted).zip(&run.found) {
            let register = given.register;
            let (name, channels) = match register.class {
                Class::Target => ("target", setup.targets[&register.index].channels as usize),
                _ => (
                    setup.resources[register.space as usize].2.as_str(),
                    4 - usize::from(setup.unformatted.contains(&register.space)),
                ),
            };
            for (at, ((given, wanted), found)) in words(given).zip(words(wanted)).zip(words(found)).enumerate() {
                if at % 4 < channels && (wanted != given || found != given) {
                    written.push(wanted);
                    wrong.extend((!is_close(wanted, found)).then_some((name, at, wanted, found)));
                }
            }
        }
        if let Some(&(name, at, wanted, found)) = wrong.first() {
            let [wanted, found] = [wanted, found].map(|bits| format!("{bits:#x} ({:e})", f32::from_bits(bits)));
            let why = format!("{} of {} words; {name}[{at}] is {found}, not {wanted}", wrong.len(), written.len());
            if wrong.len() * STRAYS > written.len() {
                return Outcome::Differs(why);
            }
            strays = Some(why);
        }
        written.sort_unstable();
        written.dedup();
        writes.push(written);
    }
    let varies = writes.iter().any(|written| *written != writes[0]);
    strays.map_or(if varies { Outcome::Agrees } else { Outcome::Constant }, Outcome::Strays)
}

fn words(resource: &Resource) -> impl Iterator<Item = u32> {
    resource.elements.iter().flat_map(|it| it.bytes.as_chunks().0).copied().map(u32::from_le_bytes)
}

/// Without `precise`, nothing is promised where the reference gives an infinity or a NaN.
fn is_close(wanted: u32, found: u32) -> bool {
    let (a, b) = (f32::from_bits(wanted), f32::from_bits(found));
    let is_integer = |bits: u32| (bits as i32).unsigned_abs() < 1 << 22;
    match () {
        _ if is_integer(wanted) && is_integer(found) => wanted == found,
        _ if !a.is_finite() => !is_integer(wanted) || !b.is_finite(),
        _ => (a - b).abs() <= TOLERANCE * a.abs().max(b.abs()).max(1.0),
    }
}
