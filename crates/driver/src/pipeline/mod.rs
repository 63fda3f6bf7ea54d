//! Compiling the stages of a pipeline together.

mod stage;

use std::{fs, io};

use base::Code;
use ir::Stage;
use link::Link;

pub(crate) use self::stage::Findings;
use crate::reflection::PipelineLayout;
use crate::{Bytes, Compiler, Diagnostic, Options, Output, compile_unless, profile};

/// Stages that run together, in any order, and the permutations that share one layout of bindings.
#[derive(Clone, Debug, Default)]
pub struct Pipeline {
    stages: Vec<(String, Options)>,
    permutations: Vec<Vec<(String, String)>>,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PipelineOutput {
    /// For each permutation, each stage in the order given. After an error in any, none has code.
    pub permutations: Vec<Vec<Output>>,
    /// `None` after an error.
    pub layout: Option<PipelineLayout>,
}

impl Pipeline {
    pub fn new() -> Pipeline {
        Pipeline::default()
    }

    pub fn with_stage(mut self, file: impl AsRef<std::path::Path>, options: Options) -> Pipeline {
        self.stages.push((file.as_ref().to_string_lossy().into_owned(), options));
        self
    }

    /// Macros for every stage. Without a call, there is one permutation with none.
    pub fn with_permutation(mut self, defines: &[(&str, &str)]) -> Pipeline {
        self.permutations.push(defines.iter().map(|&(name, text)| (name.into(), text.into())).collect());
        self
    }
}

impl PipelineOutput {
    pub fn succeeded(&self) -> bool {
        self.layout.is_some()
    }

    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.permutations.iter().flatten().flat_map(|output| &output.diagnostics)
    }
}

impl Compiler {
    /// Compiles a pipeline whose files are on disk.
    pub fn compile_pipeline_files(&self, pipeline: &Pipeline) -> PipelineOutput {
        self.compile_pipeline(pipeline, &mut |path| fs::read(path))
    }

    /// Checks that the stages fit, removes and packs their varyings, and gives all one layout. `read` is as for
    /// [`Compiler::compile`].
    pub fn compile_pipeline(&self, pipeline: &Pipeline, read: crate::Read) -> PipelineOutput {
        let read = &mut |path: &str| read(path).map(Bytes::new);
        let with = |defines: &Vec<(String, String)>| {
            let mut stages = pipeline.stages.clone();
            stages.iter_mut().for_each(|stage| stage.1.defines.extend_from_slice(defines));
            survey(self, stages, read)
        };
        let plain = pipeline.permutations.is_empty().then(Vec::new);
        let mut surveys: Vec<_> = pipeline.permutations.iter().chain(&plain).map(with).collect();
        let is_linked = link(&mut surveys);
        let mut finish = |stage: Surveyed| match is_linked {
            true => compile_unless(self, &stage.file, &stage.options.with_reflection(true), read, &mut |_, _| false),
            false => Output { code: None, text: None, reflection: None, ..stage.output },
        };
        let permutations: Vec<Vec<_>> =
            surveys.into_iter().map(|it| it.into_iter().map(&mut finish).collect()).collect();
        let reflections: Option<Vec<_>> = permutations.iter().flatten().map(|it| it.reflection.as_ref()).collect();
        let layout = reflections.filter(|all| !all.is_empty()).map(|all| PipelineLayout::new(&all));
        PipelineOutput { permutations, layout }
    }
}

/// A stage after its first compile. Once `link` has succeeded, its options are those of the second.
pub struct Surveyed {
    pub file: String,
    pub options: Options,
    pub output: Output,
}

/// Compiles the stages of one permutation, from the last to the first.
pub fn survey(
    compiler: &Compiler,
    stages: Vec<(String, Options)>,
    read: &mut dyn FnMut(&str) -> io::Result<Bytes>,
) -> Vec<Surveyed> {
    let mut all: Vec<_> =
        stages.into_iter().map(|(file, options)| Surveyed { file, options, output: Output::default() }).collect();
    let order = match running_order(&all) {
        Ok(order) => order,
        Err(problem) => {
            all[0].output.diagnostics.push(*problem);
            return all;
        }
    };
    let mut next: Option<(usize, Stage)> = None;
    for (position, &(at, stage)) in order.iter().enumerate().rev() {
        let wanted = next.map(|(next, stage)| (stage, all[next].output.findings.inputs.clone()));
        let Surveyed { file, options, output } = &mut all[at];
        fit_options(options, &order[position + 1..], &order);
        options.link = Some(Link { next: wanted, ..Link::default() });
        *output = compile_unless(compiler, file, options, read, &mut |_, _| false);
        (output.code, output.text, output.pdb, output.reflection) = (None, None, None, None);
        if let (Some(link), Some(before)) = (&mut options.link, position.checked_sub(1)) {
            link.previous = Some((order[before].1, output.findings.inputs.clone()));
        }
        let (is_sound, mismatches) = (output.succeeded(), std::mem::take(&mut output.findings.mismatches));
        for (input, mut problem) in mismatches {
            let Some(reader) = next.map(|next| &mut all[next.0].output) else { break };
            problem.location = reader.findings.places.get(&input).cloned().flatten();
            reader.diagnostics.push(problem);
        }
        next = is_sound.then_some((at, stage));
    }
    all
}

/// The position and the stage of each.
fn running_order(all: &[Surveyed]) -> Result<Vec<(usize, Stage)>, Box<Diagnostic>> {
    use Stage::*;
    const ORDER: [Stage; 7] = [Vertex, Hull, Domain, Geometry, Amplification, Mesh, Pixel];
    let mut order = Vec::new();
    for (at, stage) in all.iter().enumerate() {
        let profile = profile::parse(&stage.options).map_err(|it| Diagnostic::unplaced(it.code, it.message))?;
        order.push((at, profile.stage));
    }
    order.sort_by_key(|it| ORDER.iter().position(|&stage| stage == it.1));
    let stages: Vec<Stage> = order.iter().map(|it| it.1).collect();
    let problem = match stages.strip_suffix(&[Pixel]).unwrap_or(&stages) {
        _ if all.iter().any(|it| it.options.target != all[0].options.target) => "they have several targets".into(),
        [] | [Vertex] | [Vertex, Geometry] | [Vertex, Hull, Domain] | [Vertex, Hull, Domain, Geometry] => {
            return Ok(order);
        }
        [Mesh] | [Amplification, Mesh] => return Ok(order),
        [Compute | Library] if stages.len() == 1 => return Ok(order),
        _ => format!("they are {}", stages.iter().map(|it| it.name()).collect::<Vec<_>>().join(", ")),
    };
    Err(Diagnostic::unplaced(Code::Profile, format!("these shaders cannot run as one pipeline: {problem}")).into())
}

/// Sets what a lone stage must be told of the others.
fn fit_options(options: &mut Options, later: &[(usize, Stage)], all: &[(usize, Stage)]) {
    options.glsl.io_blocks |= all.iter().any(|it| matches!(it.1, Stage::Hull | Stage::Geometry));
    // That would move what both sides have in common, and it is packed already.
    options.pack_optimised = false;
    if later.iter().any(|it| matches!(it.1, Stage::Domain | Stage::Geometry)) {
        (options.spirv.invert_y, options.glsl.flips_y, options.glsl.fixes_clip_range) = (false, false, false);
    }
    if later.first().is_none_or(|it| it.1 != Stage::Hull) {
        options.metal.tessellated = None;
    }
}

/// Gives the permutations of a pipeline their slots. Says whether all are free of errors.
pub fn link(permutations: &mut [Vec<Surveyed>]) -> bool {
    let mut stages: Vec<_> = permutations.iter_mut().flatten().collect();
    if !stages.iter().all(|stage| stage.output.succeeded()) {
        return false;
    }
    let requests: Vec<_> = stages.iter().flat_map(|stage| &stage.output.findings.requests).collect();
    let mut slots = match link::assign(&requests) {
        Ok(slots) => slots.into_iter(),
        Err(request) => {
            let (name, limit) = (&request.identity.name, request.claim.limit);
            let message =
                format!("with all of the pipeline's stages and permutations, '{name}' does not fit in {limit} slots");
            stages[0].output.diagnostics.push(Diagnostic::unplaced(Code::Register, message));
            return false;
        }
    };
    for Surveyed { options, output, .. } in stages {
        let owners = std::mem::take(&mut output.findings).requests.into_iter().map(|it| it.claim.owner);
        options.link.get_or_insert_default().pins = owners.zip(&mut slots).collect();
    }
    true
}
