//! Rules about a whole entry point. Most are Direct3D's alone.

use base::{Span, error};
use ir::{Domain, Interpolation, Interpretation, Point, Stage, StageVariable, SystemValue, Topology};
use syntax::Leniency;

use crate::{AttributeKind, Binding, Checker, Elem, EntryPoint, Io, Mode, ObjectClass, Signature, Type};

/// The attributes that are errors on other stages.
const STAGE_ATTRIBUTES: &[(AttributeKind, &[Stage])] = &[
    (AttributeKind::NumThreads, &[Stage::Compute, Stage::Mesh, Stage::Amplification, Stage::Node]),
    (AttributeKind::EarlyDepthStencil, &[Stage::Pixel]),
    (AttributeKind::MaxVertexCount, &[Stage::Geometry]),
    (AttributeKind::Instance, &[Stage::Geometry]),
    (AttributeKind::Domain, &[Stage::Hull, Stage::Domain]),
    (AttributeKind::MaxTessFactor, &[Stage::Hull]),
    (AttributeKind::OutputControlPoints, &[Stage::Hull]),
    (AttributeKind::PatchConstantFunc, &[Stage::Hull]),
];

struct Leaf<'a> {
    variable: &'a StageVariable,
    ty: Type,
    span: Span,
}

fn gather<'a>(io: &'a Io, leaves: &mut Vec<Leaf<'a>>) {
    match io {
        Io::Leaf { ty, span, variable, .. } => leaves.push(Leaf { variable, ty: *ty, span: *span }),
        Io::Parts(_, parts) => parts.iter().for_each(|part| gather(part, leaves)),
    }
}

fn leaves_of(signature: &Signature) -> Vec<Leaf<'_>> {
    let ports = signature.params.iter().flat_map(|binding| match binding {
        Binding::Stage { input, output, .. } => [input.as_ref(), output.as_ref()],
        Binding::Mixed(io, _) | Binding::MeshOutput(io, _) | Binding::Stream(io, _) => [Some(io), None],
        _ => [None, None],
    });
    let mut leaves = Vec::new();
    ports.flatten().chain(&signature.result).for_each(|io| gather(io, &mut leaves));
    leaves
}

impl Checker<'_> {
    pub fn check_stage_rules(&mut self, entry: &EntryPoint) {
        if self.allows(Leniency::AnyStage) {
            return;
        }
        let function = &self.functions[entry.main.function];
        let (span, attributes) = (function.span, function.details.attributes.clone());
        for (kind, stages) in STAGE_ATTRIBUTES.iter().filter(|it| !it.1.contains(&entry.stage)) {
            if let Some(attribute) = attributes.get(*kind) {
                self.direct3d_refuses(error!(
                    Attribute,
                    attribute.span,
                    "'{}' is for a {} shader",
                    kind.name(),
                    stages[0].name()
                ));
            }
        }
        if let Some(name) = self.functions[entry.main.function].details.semantic
            && entry.stage == Stage::Vertex
            && !self.options.dialect.direct3d9
            && ["POSITION", "POSITION0"].iter().any(|it| it.eq_ignore_ascii_case(self.text(name.symbol)))
        {
            self.warn_once(base::warning!(
                OlderSemantic,
                name.span,
                "'POSITION' is no system value; use 'SV_Position', or -Gec"
            ));
        }
        let mut leaves = leaves_of(&entry.main);
        leaves.extend(entry.patch.iter().flat_map(leaves_of));
        leaves.iter().for_each(|leaf| self.check_leaf(leaf, entry, span));
        self.check_patches(entry);
        let is_position =
            |it: &Leaf| it.variable.system == SystemValue::Position && it.variable.point != Point::VertexIn;
        if attributes.has(AttributeKind::ClipPlanes) && !leaves.iter().any(is_position) {
            self.direct3d_refuses(error!(EntryPoint, span, "'clipplanes' needs an SV_Position output"));
        }
        if let Some(patch) = &entry.patch {
            self.check_patch_inputs(&entry.main, patch);
        }
        if let Some(why) = broken_rule(entry, &leaves) {
            self.direct3d_refuses(error!(EntryPoint, span, "{why}"));
        }
    }

    fn check_leaf(&mut self, leaf: &Leaf, entry: &EntryPoint, function: Span) {
        let (variable, inner) = (leaf.variable, self.types.underlying(self.types.innermost(leaf.ty)));
        let is_interpolated = !(variable.interpolation - Interpolation::FLAT).is_empty();
        let (scalars, is_system) =
            (self.types.summary(leaf.ty).leaves, variable.interpretation != Interpretation::Arbitrary);
        let [edges, insides, axes] = match entry.modes.domain {
            Some(Domain::Isoline) => [2, 0, 2],
            Some(Domain::Triangle) => [3, 1, 3],
            _ => [4, 2, 2],
        };
        let why = match variable.system {
            _ if variable.point == Point::MeshPrimitiveOut && is_interpolated => {
                let problem =
                    error!(Interpolation, function, "a mesh shader's primitive outputs are never interpolated");
                return self.direct3d_refuses(problem.label(leaf.span, "this one asks to be"));
            }
            _ if variable.is_indices && inner.elem() != Elem::U32 => "indices must be uints".into(),
            _ if variable.point == Point::PixelIn
                && is_interpolated
                && inner.elem().is_integer()
                && variable.interpretation != Interpretation::NotInSignature =>
            {
                "an integer can only be 'nointerpolation'".into()
            }
            _ if !is_system => return,
            SystemValue::VertexId | SystemValue::InstanceId
                if !matches!(inner.elem(), Elem::U32 | Elem::U16 | Elem::Min16Uint)
                    && variable.point == Point::VertexIn =>
            {
                format!("'{}' must be a uint", variable.system.name())
            }
            SystemValue::Target if inner.is_matrix() && inner.count() > inner.rows().max(inner.columns()) => {
                "a render target cannot be a matrix".into()
            }
            SystemValue::Barycentrics if variable.interpolation.contains(Interpolation::FLAT) => {
                "barycentrics cannot be 'nointerpolation'".into()
            }
            SystemValue::TessFactor if scalars != edges => format!("this domain has {edges} edge factors"),
            SystemValue::InsideTessFactor if scalars != insides => format!("this domain has {insides} inside factors"),
            SystemValue::DomainLocation if scalars > axes + 1 => format!("this domain has {axes} coordinates"),
            _ => return,
        };
        self.direct3d_refuses(error!(Semantic, leaf.span, "{why}"));
    }

    /// A patch constant function reads its control points through the hull shader's signature.
    fn check_patch_inputs(&mut self, hull: &Signature, patch: &Signature) {
        let (own, is_point) = (leaves_of(hull), |it: &&Leaf| it.variable.point == Point::HullControlPointIn);
        let is_same =
            |a: &StageVariable, b: &StageVariable| a.semantic.eq_ignore_ascii_case(&b.semantic) && a.index == b.index;
        let is_foreign = |leaf: &&Leaf| !own.iter().filter(is_point).any(|it| is_same(it.variable, leaf.variable));
        if let Some(leaf) = leaves_of(patch).iter().filter(is_point).find(is_foreign) {
            let (span, name) = (self.functions[patch.function].span, &leaf.variable.spelling);
            self.direct3d_refuses(error!(
                EntryPoint,
                span, "this function reads '{name}', which is no input of its hull shader"
            ));
        }
    }

    /// A patch is only read, and both halves of a hull shader see the same number of control points.
    fn check_patches(&mut self, entry: &EntryPoint) {
        let patches = |c: &Self, signature: &Signature| -> Vec<_> {
            let params = c.functions[signature.function].params.iter();
            params
                .filter_map(|&param| {
                    Some((param, c.types.as_object(c.variables[param].ty).filter(|it| it.is_patch())?))
                })
                .collect()
        };
        let own = patches(self, &entry.main);
        let inputs = own.iter().find(|it| it.1.class == ObjectClass::InputPatch).map(|it| it.1.count);
        for (param, patch) in entry.patch.iter().flat_map(|it| patches(self, it)).collect::<Vec<_>>() {
            let wanted =
                if patch.class == ObjectClass::InputPatch { inputs } else { Some(entry.modes.output_control_points) };
            if let Some(wanted) = wanted.filter(|&it| it != patch.count && it > 0) {
                self.report(error!(
                    EntryPoint,
                    self.variables[param].span, "the hull shader has {wanted} control points here, not {}", patch.count
                ));
            }
        }
        for (param, _) in own {
            if self.mode(param) != Mode::In {
                self.direct3d_refuses(error!(
                    EntryPoint,
                    self.variables[param].span, "a patch must be an 'in' parameter"
                ));
            }
        }
    }
}

fn broken_rule(entry: &EntryPoint, leaves: &[Leaf]) -> Option<&'static str> {
    use SystemValue::*;
    let modes = &entry.modes;
    let of = |systems: &'static [SystemValue]| {
        leaves.iter().map(|it| it.variable).filter(move |it| systems.contains(&it.system))
    };
    let perspectives: Vec<_> =
        of(&[Barycentrics]).map(|it| it.interpolation.contains(Interpolation::NO_PERSPECTIVE)).collect();
    let (is_isoline, is_line) = (modes.domain == Some(Domain::Isoline), modes.output_topology == Some(Topology::Line));
    Some(match entry.stage {
        Stage::Pixel if of(&[Depth, DepthLessEqual, DepthGreaterEqual]).count() > 1 => {
            "a pixel shader writes one kind of depth"
        }
        Stage::Pixel if matches!(perspectives[..], [a, b] if a == b) => {
            "one of two barycentrics must be 'noperspective'"
        }
        Stage::Geometry if modes.instances == 0 => "a geometry shader has between 1 and 32 instances",
        Stage::Geometry if modes.streams == 0 && modes.max_vertices > 0 => {
            "a geometry shader needs a stream to write to"
        }
        Stage::Geometry if modes.streams > 1 && modes.output_topology != Some(Topology::Point) => {
            "several streams must all be of points"
        }
        Stage::Hull if modes.domain.is_none() || modes.partitioning.is_none() => {
            "a hull shader needs the attributes 'domain' and 'partitioning'"
        }
        Stage::Hull if modes.output_topology != Some(Topology::Point) && is_isoline != is_line => {
            "isolines give lines, and other domains give triangles"
        }
        Stage::Hull if modes.max_tess_factor.is_some_and(|it| !(1.0..=64.0).contains(&f32::from_bits(it))) => {
            "'maxtessfactor' must be between 1 and 64"
        }
        Stage::Hull if of(&[TessFactor]).count() == 0 || !is_isoline && of(&[InsideTessFactor]).count() == 0 => {
            "the patch constant function must write each tessellation factor of the domain"
        }
        _ => return None,
    })
}
