//! Finds the output that feeds each input of the next stage.

use base::{Diagnostic, error};
use ir::{GlobalId, Module, Scalar, Space, Stage, SystemValue, Ty};

use crate::varyings::{self, Varying};

/// An error that belongs at an input of the next stage. Its label is in this one.
pub struct Mismatch {
    pub input: GlobalId,
    pub problem: Box<Diagnostic>,
}

/// `None` stands for a system value that the hardware makes.
pub(crate) fn find_sources(
    module: &Module,
    inputs: &[Varying],
    next: Stage,
    heeds_locations: bool,
) -> Result<Vec<Option<GlobalId>>, Vec<Mismatch>> {
    let outputs = varyings::declared(module, Space::Output);
    let mut it = Matcher { module, outputs: &outputs, next, heeds_locations, latest: [None; 2] };
    let (mut sources, mut mismatches) = (Vec::new(), Vec::new());
    for input in inputs {
        match it.source_of(input) {
            Ok(source) => sources.push(source),
            Err(problem) => mismatches.push(Mismatch { input: input.id, problem }),
        }
    }
    if mismatches.is_empty() { Ok(sources) } else { Err(mismatches) }
}

struct Matcher<'a> {
    module: &'a Module,
    outputs: &'a [Varying],
    next: Stage,
    heeds_locations: bool,
    /// The position of the last output that was matched, among those for a vertex and those for a patch.
    latest: [Option<usize>; 2],
}

impl Matcher<'_> {
    fn source_of(&mut self, input: &Varying) -> base::Result<Option<GlobalId>> {
        use SystemValue::{ClipDistance, CullDistance, Position};
        let module = self.module;
        let (entry, name, reader) = (&module.entries[0], &input.spelling, self.next.name());
        let (writer, none) = (entry.stage.name(), base::Span::NONE);
        let span = |output: &Varying| module.globals[output.id].span;
        let find = |test: &dyn Fn(&Varying) -> bool| {
            self.outputs.iter().position(|it| it.is_per_patch == input.is_per_patch && test(it))
        };
        let named = find(&|it| (&it.semantic, it.index) == (&input.semantic, input.index));
        let named = named.or_else(|| find(&|it| input.system == Some(Position) && it.system == input.system));
        let is_located = self.heeds_locations && input.system.is_none() && input.location.is_some();
        let located = find(&|it| is_located && it.system.is_none() && it.location == input.location);
        let Some(at) = named.or(located) else {
            if !matches!(input.system, None | Some(Position | ClipDistance | CullDistance)) {
                return Ok(None);
            }
            let problem = error!(Varying, none, "the {reader} shader takes '{name}', which the {writer} shader lacks");
            let own = || self.outputs.iter().filter(|it| it.system.is_none());
            let near = own().rfind(|it| it.semantic == input.semantic).or_else(|| {
                let near = base::closest(&input.semantic, own().map(|it| &*it.semantic))?;
                own().find(|it| it.semantic == near)
            });
            return Err(match near {
                Some(near) => problem.label(span(near), format!("it writes '{}' here", near.spelling)),
                None => problem.label(entry.span, format!("the {writer} shader is here")),
            });
        };
        let output = &self.outputs[at];
        if input.system.is_some() {
            return Ok(Some(output.id));
        }
        let declared_here = format!("the {writer} shader writes '{}' here", output.spelling);
        if !have_one_type(input, output) {
            let (wanted, given) = (input.type_name(module), output.type_name(module));
            let problem = error!(
                Varying,
                none, "'{name}' is '{wanted}' in the {reader} shader, but '{given}' in the {writer} shader"
            );
            return Err(problem.label(span(output), declared_here));
        }
        if let (true, Some(wanted), Some(given)) = (is_located, input.location, output.location) {
            if wanted == given {
                return Ok(Some(output.id));
            }
            let problem = error!(
                Varying,
                none, "'{name}' has location {wanted} in the {reader} shader, but {given} in the {writer} shader"
            );
            return Err(problem.label(span(output), declared_here));
        }
        // A mesh shader's vertices and primitives are two lists, which a pixel shader may mix.
        let is_ordered = entry.stage != Stage::Mesh && (input.location.is_none() || output.location.is_none());
        match self.latest[usize::from(input.is_per_patch)].replace(at) {
            Some(earlier) if is_ordered && earlier > at => {
                let other = &self.outputs[earlier].spelling;
                let problem = error!(
                    Varying,
                    none, "'{name}' comes after '{other}' in the {reader} shader, but before it in the {writer} shader"
                );
                Err(problem.label(span(output), declared_here))
            }
            _ => Ok(Some(output.id)),
        }
    }
}

/// An input may take only the first components of a vector, and may have another minimum precision.
fn have_one_type(input: &Varying, output: &Varying) -> bool {
    let full = |ty: Ty| if ty.component() == Scalar::Bool { ty } else { ty.with_component(ty.component().stored()) };
    let (wanted, given) = (full(input.leaf), full(output.leaf));
    let is_start = input.is_row() && output.is_row() && wanted.component() == given.component();
    (wanted, input.length) == (given, output.length) || is_start && wanted.columns() < given.columns()
}
