//! Draws triangles. Pixels run as quads, in which those outside the triangle are helpers.

use base::{HashMap, Result};
use ir::{GlobalId, Interpolation, Module, Scalar, Space, StageVariable, SystemValue, Ty, Types, fold};

use crate::raster::{Sample, Triangle};
use crate::trace::{flatten, has_nan};
use crate::value::{UNDEFINED, Val};
use crate::vertices::{self, BATCH, Vertex, float, number, stage_variables};
use crate::{Dispatch, Image, Machine, Outcome, Place, Resources};

/// A module with one entry point, and what it is given. Of the dispatch, the groups and the thread do not count.
pub struct Shader<'a> {
    pub module: &'a Module,
    pub dispatch: &'a Dispatch,
    pub resources: &'a mut Resources,
}

#[derive(Clone, Debug, Default)]
pub struct Draw {
    pub size: [u32; 2],
    /// The vertex at each corner of each triangle.
    pub indices: Vec<u32>,
    pub instances: u32,
    /// The bits of the first stage's inputs, vertex by vertex.
    pub attributes: HashMap<GlobalId, Vec<u64>>,
    /// Keeps a pixel only if it is as near as all before it.
    pub tests_depth: bool,
    pub traced: Option<[u32; 2]>,
    /// Leaves out every quad but that of the traced pixel.
    pub only_traced: bool,
}

pub struct Drawn {
    /// Each of the pixel shader's outputs. They start as zeros.
    pub targets: Vec<Target>,
    pub vertex: Outcome,
    pub pixel: Outcome,
    /// How often the traced pixel ran.
    pub traced_runs: u32,
}

pub struct Target {
    pub semantic: String,
    pub index: u32,
    pub texel: Ty,
    pub image: Image,
}

/// Without a vertex shader, one triangle covers the picture.
pub fn draw(vertex: Option<Shader>, pixel: Shader, draw: &Draw) -> Drawn {
    let module = pixel.module;
    let mut machine = Machine::new(module, &module.entries[0], pixel.dispatch, pixel.resources, [2, BATCH / 2, 1]);
    machine.helpers = vec![false; BATCH as usize];
    let depths = vec![1.0; if draw.tests_depth { draw.size[0] as usize * draw.size[1] as usize } else { 0 }];
    let mut it = Painter { machine, draw, targets: targets(module, draw.size), depths, traced_runs: 0 };
    let mut first =
        vertex.map(|it| Machine::new(it.module, &it.module.entries[0], it.dispatch, it.resources, [BATCH, 1, 1]));
    let painted = match &mut first {
        Some(first) => it.paint_all(first),
        None => it.paint(&vertices::full_screen(module, draw), 0),
    };
    it.machine.outcome.findings.extend(painted.err().map(|fatal| *fatal));
    let vertex = first.map(|it| it.outcome).unwrap_or_default();
    Drawn { targets: it.targets, vertex, pixel: it.machine.outcome, traced_runs: it.traced_runs }
}

/// An array of outputs is a target for each element.
fn targets(module: &Module, [width, height]: [u32; 2]) -> Vec<Target> {
    let mut all = Vec::new();
    for (_, global, io) in stage_variables(module, Space::Output) {
        let (leaf, count) = module.types.innermost(global.ty);
        let semantic = if io.system == SystemValue::Arbitrary { &io.semantic } else { io.system.name() };
        all.extend((0..count * leaf.rows().max(1)).map(|at| Target {
            semantic: semantic.into(),
            index: io.index + at,
            texel: Ty::vector(leaf.component(), leaf.columns().min(4)),
            image: Image {
                size: [width, height, 1],
                levels: 1,
                texels: vec![[0; 4]; width as usize * height as usize],
            },
        }));
    }
    all
}

struct Painter<'a> {
    machine: Machine<'a>,
    draw: &'a Draw,
    targets: Vec<Target>,
    depths: Vec<f32>,
    traced_runs: u32,
}

impl Painter<'_> {
    fn paint_all(&mut self, first: &mut Machine) -> Result<()> {
        let (draw, sources) = (self.draw, vertices::sources(first.module, self.machine.module)?);
        let mut ids = draw.indices.clone();
        ids.sort_unstable();
        ids.dedup();
        for instance in 0..draw.instances {
            let batches = ids.chunks(BATCH as usize).map(|ids| first.shade_vertices(draw, ids, instance, &sources));
            let shaded = match batches.collect::<Result<Vec<_>>>() {
                Ok(batches) => batches.concat(),
                Err(fatal) => {
                    first.outcome.findings.push(*fatal);
                    return Ok(());
                }
            };
            for (primitive, corners) in (0..).zip(draw.indices.as_chunks::<3>().0) {
                self.paint(&corners.map(|id| shaded[ids.partition_point(|&it| it < id)].clone()), primitive)?;
            }
        }
        Ok(())
    }

    fn paint(&mut self, corners: &[Vertex], primitive: u32) -> Result<()> {
        let draw = self.draw;
        let Some(triangle) = Triangle::new([0, 1, 2].map(|at| corners[at].position), draw.size) else { return Ok(()) };
        let [columns, rows] = triangle.bounds.clone().map(|range| (range.start & !1..range.end).step_by(2));
        let mut batch = Vec::new();
        for first in rows.flat_map(|y| columns.clone().map(move |x| [x, y])) {
            if draw.only_traced && draw.traced.map(|pixel| pixel.map(|at| at & !1)) != Some(first) {
                continue;
            }
            let quad = [0, 1, 2, 3].map(|at| {
                let pixel = [first[0] + at % 2, first[1] + at / 2];
                let sample = triangle.sample(pixel);
                let is_kept = |plane| blend(sample.perspective, |at| corners[at].clip_distances[plane]) >= 0.0;
                let is_covered = sample.is_covered && (0..corners[0].clip_distances.len()).all(is_kept);
                (pixel, Sample { is_covered, ..sample })
            });
            if quad.iter().any(|it| it.1.is_covered) {
                batch.extend(quad);
            }
            if batch.len() == BATCH as usize {
                self.shade(&std::mem::take(&mut batch), corners, (primitive, triangle.is_front))?;
            }
        }
        self.shade(&batch, corners, (primitive, triangle.is_front))
    }

    fn shade(&mut self, pixels: &[([u32; 2], Sample)], corners: &[Vertex], face: (u32, bool)) -> Result<()> {
        let (module, machine) = (self.machine.module, &mut self.machine);
        machine.begin(Place::Pixels(pixels.iter().map(|it| it.0).collect()));
        machine.traced =
            pixels.iter().position(|it| it.1.is_covered && Some(it.0) == self.draw.traced).map(|at| at as u32);
        self.traced_runs += u32::from(machine.traced.is_some());
        let inputs = stage_variables(module, Space::Input);
        for (lane, (_, sample)) in (0..).zip(pixels) {
            machine.helpers[lane as usize] = !sample.is_covered;
            for (at, &(id, global, io)) in inputs.iter().enumerate() {
                let is_float = module.types.innermost(global.ty).0.component().is_float();
                let given = [0, 1, 2].map(|corner| &corners[corner].varyings[at][..]);
                machine.set_input(id, lane, &input(io, is_float, given, sample, face));
            }
        }
        machine.run_entry(pixels.len() as u32)?;
        let outputs = stage_variables(module, Space::Output);
        for (lane, (pixel, sample)) in (0..).zip(pixels) {
            let is_written = !machine.helpers[lane as usize];
            let is_spoilt =
                is_written && outputs.iter().any(|it| has_nan(&module.types, it.1.ty, &machine.output(it.0, lane)));
            if machine.traced == Some(lane) || is_spoilt && self.draw.traced.is_none() {
                machine.report_nan(lane);
            }
            if !is_written {
                continue;
            }
            let at = pixel[1] as usize * self.draw.size[0] as usize + pixel[0] as usize;
            let own_depth = outputs.iter().find(|it| it.2.system.name().starts_with("SV_Depth"));
            let depth = own_depth.map_or(sample.position[2], |it| number(machine.output_scalars(it.0, lane)[0])) as f32;
            match self.depths.get_mut(at) {
                Some(nearest) if depth > *nearest => continue,
                Some(nearest) => *nearest = depth,
                None => {}
            }
            let mut scalars = outputs.iter().flat_map(|it| machine.output_scalars(it.0, lane));
            for Target { texel, image, .. } in &mut self.targets {
                let channels = image.texels[at].iter_mut().take(texel.columns() as usize);
                channels.zip(&mut scalars).for_each(|(channel, scalar)| *channel = scalar.1);
            }
        }
        Ok(())
    }
}

fn blend(weights: [f64; 3], value_at: impl Fn(usize) -> f64) -> f64 {
    // As a difference, so that equal corners give that very number.
    value_at(0) + (1..3).map(|at| weights[at] * (value_at(at) - value_at(0))).sum::<f64>()
}

fn input(
    io: &StageVariable,
    is_float: bool,
    corners: [&[(Scalar, u64)]; 3],
    sample: &Sample,
    (primitive, is_front): (u32, bool),
) -> Vec<(Scalar, u64)> {
    let weights =
        if io.interpolation.contains(Interpolation::NO_PERSPECTIVE) { sample.linear } else { sample.perspective };
    match io.system {
        SystemValue::Position => sample.position.map(float).into(),
        SystemValue::IsFrontFace => vec![(Scalar::Bool, is_front.into())],
        SystemValue::PrimitiveId => vec![(Scalar::U32, primitive.into())],
        SystemValue::Coverage => vec![(Scalar::U32, sample.is_covered.into())],
        SystemValue::Barycentrics => weights.map(float).into(),
        _ if !is_float || io.interpolation.contains(Interpolation::FLAT) => corners[0].into(),
        _ => (0..corners[0].len()).map(|at| float(blend(weights, |corner| number(corners[corner][at])))).collect(),
    }
}

impl Machine<'_> {
    /// Scalars that are not given are zeros.
    pub(crate) fn set_input(&mut self, id: GlobalId, lane: u32, scalars: &[(Scalar, u64)]) {
        fn build(types: &Types, ty: Ty, scalars: &mut std::slice::Iter<(Scalar, u64)>) -> Val {
            match ty.is_scalar() {
                true => Val::Bits(scalars.next().map_or(0, |&(from, bits)| fold::convert(from, ty.component(), bits))),
                false => Val::Parts(
                    (0..types.member_count(ty)).map(|at| build(types, types.member(ty, at), scalars)).collect(),
                ),
            }
        }
        let Some(&pointer) = self.global_pointers.get(&id) else { return };
        let copies = self.variables.entry(pointer).or_insert_with(|| vec![UNDEFINED; BATCH as usize]);
        copies[lane as usize] = build(&self.module.types, self.module.globals[id].ty, &mut scalars.iter());
    }

    pub(crate) fn output(&self, id: GlobalId, lane: u32) -> Val {
        let copies = self.global_pointers.get(&id).and_then(|pointer| self.variables.get(pointer));
        copies.map_or(UNDEFINED, |copies| copies[lane as usize].clone())
    }

    pub(crate) fn output_scalars(&self, id: GlobalId, lane: u32) -> Vec<(Scalar, u64)> {
        let mut scalars = Vec::new();
        flatten(&self.module.types, self.module.globals[id].ty, &self.output(id, lane), &mut scalars);
        scalars
    }
}
