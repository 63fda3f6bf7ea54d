//! Ray queries.

use ir::{Op, RayValue, Value, view};

use crate::Writer;
use source::{Expr, Language};
use validate::metal::Feature;

/// Direct3D's ray flags as Metal's parameters.
const PARAMETERS: &str = "\
static raytracing::intersection_params $(uint flags) {
    using namespace raytracing;
    intersection_params params;
    if (flags & 0x003) params.force_opacity(flags & 0x001 ? forced_opacity::opaque : forced_opacity::non_opaque);
    if (flags & 0x004) params.accept_any_intersection(true);
    if (flags & 0x030) params.set_triangle_cull_mode(flags & 0x010 ? triangle_cull_mode::back : triangle_cull_mode::front);
    if (flags & 0x0c0) params.set_opacity_cull_mode(flags & 0x040 ? opacity_cull_mode::opaque : opacity_cull_mode::non_opaque);
    if (flags & 0x300) params.set_geometry_cull_mode(flags & 0x100 ? geometry_cull_mode::triangle : geometry_cull_mode::bounding_box);
    return params;
}
";

const QUERY: &str = "raytracing::intersection_query<raytracing::instancing, raytracing::triangle_data>";

/// The query's method, where `*` is `candidate` or `committed`.
fn getter(value: RayValue, is_committed: bool) -> Option<&'static str> {
    Some(match value {
        RayValue::TMin => "get_ray_min_distance",
        RayValue::T if is_committed => "get_committed_distance",
        RayValue::T => "get_candidate_triangle_distance",
        RayValue::WorldOrigin => "get_world_space_ray_origin",
        RayValue::WorldDirection => "get_world_space_ray_direction",
        RayValue::ObjectOrigin => "get_*_ray_origin",
        RayValue::ObjectDirection => "get_*_ray_direction",
        RayValue::ObjectToWorld => "get_*_object_to_world_transform",
        RayValue::WorldToObject => "get_*_world_to_object_transform",
        RayValue::InstanceId => "get_*_user_instance_id",
        RayValue::InstanceIndex => "get_*_instance_id",
        RayValue::GeometryIndex => "get_*_geometry_id",
        RayValue::PrimitiveIndex => "get_*_primitive_id",
        RayValue::Status => "get_*_intersection_type",
        RayValue::NonOpaque => "is_candidate_non_opaque_bounding_box",
        RayValue::FrontFace => "is_*_triangle_front_facing",
        RayValue::Barycentrics => "get_*_triangle_barycentric_coord",
        _ => return None,
    })
}

impl Writer<'_> {
    /// Metal's query forgets the ray's flags, so a shader that reads them keeps them beside it.
    pub(crate) fn query_type(&mut self) -> String {
        self.require(Feature::RayQueries);
        if !self.survey.reads_ray_flags {
            return QUERY.to_owned();
        }
        self.helper("RayQuery", &format!("struct $ {{\n    {QUERY} query;\n    uint flags;\n}};\n"))
    }

    pub(crate) fn on_query(&mut self, value: Value) -> Expr {
        let (inst, args) = (&self.module[value], self.module.args(value));
        let held = self.operand(args[0]);
        let query = if self.survey.reads_ray_flags { held.dot("query") } else { held.clone() };
        match inst.op {
            Op::RayQueryTrace => {
                let it: view::RayQueryTrace = self.module.view(value);
                let mut flags = self.operand(it.flags);
                if self.survey.reads_ray_flags {
                    flags = Expr::atom(format!("{} = {flags}", held.dot("flags")));
                }
                let ray = Expr::call("raytracing::ray", self.operands(&[it.origin, it.direction, it.t_min, it.t_max]));
                let mask = Expr::binary(&self.operand(it.mask), "&", &Expr::atom("0xffu"));
                let parameters = Expr::call(&self.helper("ray_parameters", PARAMETERS), [flags]);
                query.method("reset", [ray, self.handle(it.structure), mask, parameters])
            }
            Op::RayQueryProceed => query.get("next"),
            Op::RayQueryAbort => query.get("abort"),
            Op::RayQueryCommitTriangle => query.get("commit_triangle_intersection"),
            Op::RayQueryCommitProcedural => query.method("commit_bounding_box_intersection", self.operands(&args[1..])),
            _ if inst.imm == RayValue::Flags as u64 => held.dot("flags"),
            _ => self.ray_value(&query, RayValue::from_imm(inst.imm), inst.op == Op::RayCommitted),
        }
    }

    fn ray_value(&mut self, query: &Expr, which: RayValue, is_committed: bool) -> Expr {
        let Some(name) = getter(which, is_committed) else {
            return self.unit.not_implemented(format_args!("reading a ray query's {which:?}"));
        };
        let read = query.get(&name.replace('*', if is_committed { "committed" } else { "candidate" }));
        match which {
            RayValue::ObjectToWorld | RayValue::WorldToObject => Expr::call("transpose", [read]),
            RayValue::Status if is_committed => Expr::call("uint", [read]),
            RayValue::Status => Expr::atom(format!("uint({read} == raytracing::intersection_type::bounding_box)")),
            _ => read,
        }
    }
}
