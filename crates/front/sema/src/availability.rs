//! What intrinsics need, for `-fhlsl-strict-availability`. Without that flag the writers decide, once dead code is gone.

use base::Span;
use ir::Stage::{self, *};

use crate::Checker;
use crate::tree::Need;

const QUADS: &[Stage] = &[Pixel, Compute, Mesh, Amplification, Node];
const GROUPS: &[Stage] = &[Compute, Mesh, Amplification, Node];
const TRACERS: &[Stage] = &[RayGeneration, ClosestHit, Miss];

/// Names, or with `*` their starts; the least shader model 6; and the stages, none meaning any.
#[rustfmt::skip]
const NEEDS: &[(&[&str], u8, &[Stage])] = &[
    (&["SampleCmpBias"], 8, QUADS),
    (&["SampleCmpGrad"], 8, &[]),
    (&["SampleCmpLevel", "GatherRaw"], 7, &[]),
    (&["QuadAny", "QuadAll"], 7, QUADS),
    (&["ddx*", "ddy*", "fwidth", "Sample", "SampleBias", "SampleCmp", "CalculateLevelOfDetail*", "Quad*"], 0, QUADS),
    (&["clip", "EvaluateAttribute*", "GetRenderTarget*"], 0, &[Pixel]),
    (&["GetAttributeAtVertex"], 1, &[Pixel]),
    (&["GroupMemoryBarrier*", "AllMemoryBarrier*", "DeviceMemoryBarrierWithGroupSync"], 0, GROUPS),
    (&["dot2add", "dot4add*"], 4, &[]),
    (&["WaveMatch", "WaveMultiPrefix*", "WriteSamplerFeedback*", "TraceRayInline", "GeometryIndex"], 5, &[]),
    (&["SetMeshOutputCounts"], 5, &[Mesh]),
    (&["DispatchMesh"], 5, &[Amplification]),
    (&["IsHelperLane", "pack_*", "unpack_*"], 6, &[]),
    (&["TraceRay"], 3, TRACERS),
    (&["ReportHit"], 3, &[Intersection]),
    (&["IgnoreHit", "AcceptHitAndEndSearch"], 3, &[AnyHit]),
];

impl Checker<'_> {
    pub fn note_availability(&mut self, name: &'static str, span: Span) {
        let fits = |pattern: &&str| pattern.strip_suffix('*').map_or(*pattern == name, |start| name.starts_with(start));
        if let Some(&(_, minor, stages)) = NEEDS.iter().find(|row| row.0.iter().any(fits)) {
            self.uses().needs.push(Need { name, minor, stages, span });
        }
    }
}
