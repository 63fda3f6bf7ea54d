//! The corners of triangles: from a vertex shader, or of one triangle over the whole picture.

use base::{Result, bail};
use ir::{Global, GlobalId, Module, Scalar, Space, StageVariable, SystemValue, fold};

use crate::trace::has_nan;
use crate::{Draw, Machine, Place};

/// Vertices that run together.
pub const BATCH: u32 = 64;

#[derive(Clone, Default)]
pub struct Vertex {
    pub position: [f64; 4],
    pub clip_distances: Vec<f64>,
    /// The scalars of each of the pixel shader's inputs. Empty for one that the rasteriser makes.
    pub varyings: Vec<Vec<(Scalar, u64)>>,
}

/// The entry point's inputs or outputs.
pub fn stage_variables(module: &Module, space: Space) -> Vec<(GlobalId, &Global, &StageVariable)> {
    let own = module.entries[0].interface.iter().map(|&id| (id, &module.globals[id])).filter(|it| it.1.space == space);
    own.filter_map(|(id, global)| Some((id, global, global.io.as_deref()?))).collect()
}

pub fn number((scalar, bits): (Scalar, u64)) -> f64 {
    f64::from_bits(fold::convert(scalar, Scalar::F64, bits))
}

pub fn float(number: f64) -> (Scalar, u64) {
    (Scalar::F64, number.to_bits())
}

/// Texture coordinates run from 0 to 1 over the picture, and colours are white, unless they are given.
pub fn full_screen(pixel: &Module, draw: &Draw) -> Vec<Vertex> {
    let corner = |[u, v]: [f64; 2]| {
        let varying = |(id, global, io): (GlobalId, &Global, &StageVariable)| {
            let (scalar, semantic) = (pixel.types.innermost(global.ty).0.component(), io.semantic.to_ascii_uppercase());
            match draw.attributes.get(&id) {
                Some(given) => given.iter().map(|&bits| (scalar, bits)).collect(),
                None if semantic.starts_with("TEX") || semantic.contains("UV") => vec![float(u), float(v)],
                None if semantic == "COLOR" => vec![float(1.0); 4],
                None => Vec::new(),
            }
        };
        let varyings = stage_variables(pixel, Space::Input).into_iter().map(varying).collect();
        Vertex { position: [2.0 * u - 1.0, 1.0 - 2.0 * v, 0.0, 1.0], clip_distances: Vec::new(), varyings }
    };
    [[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]].map(corner).into()
}

/// The vertex shader's output for each of the pixel shader's inputs.
pub fn sources(vertex: &Module, pixel: &Module) -> Result<Vec<Option<GlobalId>>> {
    let outputs = stage_variables(vertex, Space::Output);
    let source = |(_, global, io): (GlobalId, &Global, &StageVariable)| {
        let is_named = |it: &StageVariable| it.index == io.index && it.semantic.eq_ignore_ascii_case(&io.semantic);
        let is_located = |it: &StageVariable| it.location.is_some() && it.location == io.location;
        match outputs.iter().find(|it| is_located(it.2)).or(outputs.iter().find(|it| is_named(it.2))) {
            None if io.system == SystemValue::Arbitrary => {
                bail!(Varying, global.span, "the pixel shader takes '{}', which the vertex shader lacks", io.spelling)
            }
            found => Ok(found.map(|it| it.0)),
        }
    };
    stage_variables(pixel, Space::Input).into_iter().map(source).collect()
}

impl Machine<'_> {
    /// Runs the vertex shader for up to [`BATCH`] of an instance's vertices.
    pub fn shade_vertices(
        &mut self,
        draw: &Draw,
        ids: &[u32],
        instance: u32,
        sources: &[Option<GlobalId>],
    ) -> Result<Vec<Vertex>> {
        let module = self.module;
        self.begin(Place::Vertices(ids.into(), instance));
        for (id, global, io) in stage_variables(module, Space::Input) {
            let (scalar, count) =
                (module.types.innermost(global.ty).0.component(), module.types.leaf_count(global.ty) as usize);
            let given = draw.attributes.get(&id).map_or(&[][..], Vec::as_slice);
            for (lane, &vertex) in (0..).zip(ids) {
                // One vertex's worth of values holds for all.
                let own =
                    if given.len() == count { Some(given) } else { given.chunks(count.max(1)).nth(vertex as usize) };
                let scalars: Vec<_> = match io.system {
                    SystemValue::VertexId => vec![(Scalar::U32, vertex.into())],
                    SystemValue::InstanceId => vec![(Scalar::U32, instance.into())],
                    _ => own.unwrap_or_default().iter().map(|&bits| (scalar, bits)).collect(),
                };
                self.set_input(id, lane, &scalars);
            }
        }
        self.run_entry(ids.len() as u32)?;
        let outputs = stage_variables(module, Space::Output);
        let vertex = |lane: u32| {
            let numbers = |system| -> Vec<f64> {
                let own = outputs.iter().filter(|it| it.2.system == system);
                own.flat_map(|it| self.output_scalars(it.0, lane)).map(number).collect()
            };
            let (position, clip_distances) = (numbers(SystemValue::Position), numbers(SystemValue::ClipDistance));
            let varyings =
                sources.iter().map(|id| id.map(|id| self.output_scalars(id, lane)).unwrap_or_default()).collect();
            if outputs.iter().any(|it| has_nan(&module.types, it.1.ty, &self.output(it.0, lane))) {
                self.report_nan(lane);
            }
            Vertex { position: position.try_into().unwrap_or_default(), clip_distances, varyings }
        };
        Ok((0..ids.len() as u32).map(vertex).collect())
    }
}
