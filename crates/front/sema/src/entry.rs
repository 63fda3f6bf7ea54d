//! Finding the entry points and exports, and reading the attributes that say how they run.

use base::{Result, Span, bail, closest, error};
use ir::{Domain, Model, Modes, Partitioning, Stage, Topology};
use syntax::Leniency;
use syntax::ast::Modifiers;

use crate::Rules;
use crate::scope::ScopeId;
use crate::{Attribute, AttributeKind, Attributes, Checker, EntryPoint, FunctionId, follow_on};

const DOMAINS: &[(&str, Domain)] = &[("tri", Domain::Triangle), ("quad", Domain::Quad), ("isoline", Domain::Isoline)];

const PARTITIONINGS: &[(&str, Partitioning)] = &[
    ("integer", Partitioning::Integer),
    ("pow2", Partitioning::Pow2),
    ("fractional_odd", Partitioning::FractionalOdd),
    ("fractional_even", Partitioning::FractionalEven),
];

const HULL_TOPOLOGIES: &[(&str, Topology)] = &[
    ("point", Topology::Point),
    ("line", Topology::Line),
    ("triangle_cw", Topology::TriangleCw),
    ("triangle_ccw", Topology::TriangleCcw),
];

const MESH_TOPOLOGIES: &[(&str, Topology)] =
    &[("point", Topology::Point), ("line", Topology::Line), ("triangle", Topology::Triangle)];

/// In a DXIL library, the first of these that a function has makes it an entry point even without `[shader]`.
const IMPLIED_STAGES: &[(AttributeKind, Stage)] = &[
    (AttributeKind::MaxVertexCount, Stage::Geometry),
    (AttributeKind::PatchConstantFunc, Stage::Hull),
    (AttributeKind::Domain, Stage::Domain),
    (AttributeKind::ClipPlanes, Stage::Vertex),
    (AttributeKind::EarlyDepthStencil, Stage::Pixel),
];

fn required(stage: Stage) -> &'static [AttributeKind] {
    use AttributeKind::*;
    match stage {
        Stage::Compute | Stage::Amplification => &[NumThreads],
        Stage::Mesh => &[NumThreads, OutputTopology],
        Stage::Geometry => &[MaxVertexCount],
        Stage::Hull => &[PatchConstantFunc, OutputControlPoints, OutputTopology],
        Stage::Domain => &[Domain],
        _ => &[],
    }
}

pub(crate) fn named<T: Copy>(attribute: &Attribute, names: &[(&str, T)]) -> Result<T> {
    let found = names.iter().find(|it| it.0.eq_ignore_ascii_case(attribute.text()));
    found.map(|it| it.1).ok_or_else(|| {
        let names: Vec<_> = names.iter().map(|it| it.0).collect();
        error!(Attribute, attribute.span, "'{}' takes one of: {}", attribute.kind.name(), names.join(", "))
    })
}

impl Checker<'_> {
    pub fn entry_points(&mut self) {
        if self.options.runs_tests {
            for id in self
                .functions
                .keys()
                .filter(|&id| self.functions[id].details.attributes.has(AttributeKind::Test))
                .collect::<Vec<_>>()
            {
                let entry = self.entry_point(id, Stage::Compute, &[]);
                self.attempt(entry);
            }
            return;
        }
        if self.options.profile.stage != Stage::Library {
            let entry = self.main_entry_point();
            self.attempt(entry);
            return;
        }
        for id in self.functions.keys().filter(|&id| self.functions[id].body.is_some()).collect::<Vec<_>>() {
            let function = &self.functions[id];
            let is_hidden = function.modifiers.intersects(Modifiers::STATIC | Modifiers::INLINE)
                || self.scopes.all[function.scope].in_template
                || self.scopes.all[function.scope].record.is_some();
            let is_named = self.options.named_exports.iter().any(|name| name == self.text(function.name));
            if let Some(attribute) = function.details.attributes.get(AttributeKind::Shader) {
                let stages: Vec<_> =
                    Stage::ALL.iter().filter(|&&it| it != Stage::Library).map(|&it| (it.name(), it)).collect();
                let entry = named(attribute, &stages).and_then(|stage| self.entry_point(id, stage, &[]));
                self.attempt(entry);
                // Naming it in `-exports` also shows a graphics or compute shader as the plain function that it is.
                let stage = self.entries.last().filter(|it| it.main.function == id).map(|it| it.stage);
                if is_named && stage.is_some_and(|it| !it.is_ray_tracing() && it != Stage::Node) {
                    self.exports.push(id);
                }
                continue;
            }
            let attributes = &function.details.attributes;
            let implied =
                IMPLIED_STAGES.iter().find(|it| attributes.has(it.0) && self.follows(Rules::LINKED_LIBRARIES));
            if let Some(&(_, stage)) = implied.filter(|_| !is_hidden) {
                let entry = self.entry_point(id, stage, &[]);
                self.attempt(entry);
            } else if function.modifiers.contains(Modifiers::EXPORT)
                || self.options.external_linkage && !is_hidden
                || is_named && !is_hidden
            {
                self.exports.push(id);
            }
            self.warn_of_idle_attributes(id);
        }
        let patch_functions: Vec<_> =
            self.entries.iter().filter_map(|entry| Some(entry.patch.as_ref()?.function)).collect();
        self.exports.retain(|function| !patch_functions.contains(function));
    }

    fn defined_functions(&mut self, name: &str) -> Vec<FunctionId> {
        let name = self.context.names.intern(name);
        let mut functions = self.functions_named(ScopeId::GLOBAL, name);
        functions.retain(|&function| self.functions[function].body.is_some());
        functions
    }

    fn main_entry_point(&mut self) -> Result<()> {
        let name = &self.options.entry;
        let compiled = if self.defined_functions(name).is_empty() { self.compiled_by(name)? } else { None };
        let function = self.only_function(compiled.as_ref().map_or(name, |it| &it.function))?;
        let arguments = compiled.map(|it| self.technique_arguments(function, &it)).transpose()?;
        self.entry_point(function, self.options.profile.stage, &arguments.unwrap_or_default())
    }

    fn only_function(&mut self, name: &str) -> Result<FunctionId> {
        match self.defined_functions(name)[..] {
            [function] => Ok(function),
            [.., last] if self.options.dialect.fxc => Ok(last),
            [first, second, ..] => {
                let problem = error!(EntryPoint, self.functions[second].span, "the entry point '{name}' is overloaded");
                Err(problem.label(self.functions[first].span, "also defined here"))
            }
            [] => {
                let names = self.functions.values().map(|function| self.text(function.name));
                Err(error!(EntryPoint, Span::NONE, "missing entry point definition '{name}'")
                    .suggest(closest(name, names)))
            }
        }
    }

    fn entry_point(&mut self, function: FunctionId, stage: Stage, arguments: &[crate::VariableId]) -> Result<()> {
        let (attributes, span) = (self.functions[function].details.attributes.clone(), self.functions[function].span);
        if let Some(other) =
            attributes.get(AttributeKind::Shader).filter(|it| !it.text().eq_ignore_ascii_case(stage.name()))
        {
            bail!(EntryPoint, other.span, "this attribute conflicts with the profile '{}'", self.options.profile);
        }
        if let Some(earlier) = self
            .entries
            .iter()
            .map(|it| &self.functions[it.main.function])
            .find(|it| it.name == self.functions[function].name && !self.options.runs_tests)
        {
            return Err(self.redefinition(syntax::ast::Name { symbol: earlier.name, span }, earlier.span));
        }
        if let Some(missing) = required(stage).iter().find(|&&kind| !attributes.has(kind))
            && !self.allows(Leniency::MissingStageAttributes)
            && !self.options.runs_tests
        {
            bail!(EntryPoint, span, "a {} entry point needs the attribute '{}'", stage.name(), missing.name());
        }
        let mut modes = self.modes(stage, &attributes)?;
        if stage == Stage::Domain && self.follows(Rules::TESSELLATOR_IN_DOMAIN) {
            (modes.partitioning, modes.output_topology) = self.only_tessellator(modes.domain).unzip();
        }
        modes.node = (stage == Stage::Node).then(|| self.node(function, &modes)).transpose()?;
        let patch = attributes.get(AttributeKind::PatchConstantFunc).filter(|_| stage == Stage::Hull);
        let patch = patch.map(|attribute| self.patch_function(function, attribute)).transpose()?;
        let main =
            self.signature(function, stage, false, arguments, &mut modes).map_err(|problem| match problem.code {
                base::Code::DuplicateSemantic | base::Code::Availability => problem.label(span, "in this entry point"),
                _ => problem,
            })?;
        let patch = patch.map(|patch| self.signature(patch, stage, true, &[], &mut modes)).transpose()?;
        let entry = EntryPoint { stage, main, patch, modes };
        self.check_stage_rules(&entry);
        self.entries.push(entry);
        if self.context.diagnostics.has_errors() { Err(follow_on()) } else { Ok(()) }
    }

    /// What the source's hull shaders for a domain ask of the tessellator, if they agree.
    fn only_tessellator(&self, domain: Option<Domain>) -> Option<(Partitioning, Topology)> {
        let attributes = self.functions.values().map(|it| &it.details.attributes);
        let hulls =
            attributes.filter(|it| it.has(AttributeKind::OutputTopology)).flat_map(|it| self.modes(Stage::Hull, it));
        let mut all = hulls.filter(|it| it.domain == domain).filter_map(|it| it.partitioning.zip(it.output_topology));
        all.next().filter(|&first| all.all(|other| other == first))
    }

    fn patch_function(&mut self, hull: FunctionId, attribute: &Attribute) -> Result<FunctionId> {
        let Some(&patch) = self.defined_functions(attribute.text()).last() else {
            bail!(EntryPoint, attribute.span, "the patch constant function '{}' is not defined", attribute.text());
        };
        if self.follows(Rules::DIRECT3D_LIMITS) && (self.reaches(hull, patch) || self.reaches(patch, hull)) {
            bail!(
                Recursion,
                self.functions[hull].span,
                "a hull shader and its patch constant function cannot call each other"
            );
        }
        Ok(patch)
    }

    fn reaches(&self, from: FunctionId, to: FunctionId) -> bool {
        let (mut open, mut seen) = (vec![from], base::HashSet::default());
        while let Some(function) = open.pop() {
            open.extend(
                self.functions[function].uses.calls.iter().map(|call| call.0).filter(|&callee| seen.insert(callee)),
            );
        }
        seen.contains(&to)
    }

    fn modes(&self, stage: Stage, attributes: &Attributes) -> Result<Modes> {
        let mut modes = Modes { threads: [1; 3], instances: 1, ..Modes::default() };
        for attribute in attributes.0.iter().rev() {
            let within = |most: u32| match attribute.numbers[0] {
                number if number <= most => Ok(number),
                _ => bail!(Attribute, attribute.span, "'{}' can be at most {most}", attribute.kind.name()),
            };
            match attribute.kind {
                AttributeKind::NumThreads if stage.has_thread_groups() => {
                    modes.threads = self.threads(stage, attribute)?;
                    for &(axis, id) in &attribute.spec_constants {
                        let constant = &self.variables[id];
                        if !self.follows(Rules::VULKAN_INTERFACE) && stage != Stage::Compute
                            || constant.ty.elem().scalar().bits() != 32
                        {
                            bail!(NotImplemented, attribute.span, "specializing this group's size is not implemented");
                        }
                        modes.thread_constants[axis] = constant.details.attributes.number(AttributeKind::ConstantId);
                    }
                }
                AttributeKind::WaveSize => modes.wave_size = self.wave_size(stage, attribute)?,
                AttributeKind::GroupSharedLimit => {
                    let is_early = self.follows(Rules::SHADER_MODELS) && self.options.profile.model < Model(6, 10);
                    if is_early || !stage.has_thread_groups() {
                        bail!(Availability, attribute.span, "'GroupSharedLimit' needs thread groups and model 6.10");
                    }
                    modes.shared_limit = Some(within(i32::MAX as u32)?);
                }
                AttributeKind::EarlyDepthStencil => modes.early_depth_stencil = stage == Stage::Pixel,
                AttributeKind::WaveOpsIncludeHelperLanes => modes.wave_ops_include_helper_lanes = true,
                AttributeKind::RootSignature if modes.root_signature.is_some() => {}
                AttributeKind::RootSignature => modes.root_signature = attribute.strings.first().cloned(),
                AttributeKind::MaxVertexCount => modes.max_vertices = within(1024)?,
                AttributeKind::Instance => {
                    modes.instances = within(if self.follows(Rules::DIRECT3D_LIMITS) { 32 } else { u32::MAX })?
                }
                AttributeKind::Domain => modes.domain = Some(named(attribute, DOMAINS)?),
                AttributeKind::Partitioning => modes.partitioning = Some(named(attribute, PARTITIONINGS)?),
                AttributeKind::OutputTopology
                    if stage == Stage::Hull || stage == Stage::Domain && self.allows(Leniency::AnyStage) =>
                {
                    modes.output_topology = Some(named(attribute, HULL_TOPOLOGIES)?)
                }
                AttributeKind::OutputTopology if stage == Stage::Mesh => {
                    modes.output_topology = Some(named(attribute, MESH_TOPOLOGIES)?)
                }
                AttributeKind::OutputControlPoints
                    if attribute.numbers[0] == 0 && !self.allows(Leniency::NoControlPoints) =>
                {
                    bail!(Attribute, attribute.span, "a hull shader needs at least one output control point")
                }
                AttributeKind::OutputControlPoints => modes.output_control_points = within(32)?,
                AttributeKind::MaxTessFactor => modes.max_tess_factor = Some(attribute.numbers[0]),
                AttributeKind::ClipPlanes => self.check_clip_planes(attribute)?,
                kind if attribute.numbers.is_empty() && attribute.strings.is_empty() => {
                    modes.vulkan.extend(kind.name().strip_prefix("vk::"))
                }
                _ => {}
            }
        }
        if stage == Stage::Hull && self.allows(Leniency::MissingStageAttributes) {
            modes.domain = modes.domain.or(match modes.output_topology {
                Some(Topology::Line) => Some(Domain::Isoline),
                Some(Topology::TriangleCw | Topology::TriangleCcw) => Some(Domain::Triangle),
                _ => None,
            });
        }
        Ok(modes)
    }

    fn check_clip_planes(&self, attribute: &Attribute) -> Result<()> {
        let is_plane = |plane| self.is_uniform(plane) && self.ty(plane).is_vector() && self.ty(plane).count() == 4;
        if attribute.numbers.len() > 6
            || !attribute
                .numbers
                .iter()
                .map(|&it| crate::ExprId(it))
                .all(|it| is_plane(it) || matches!(self.exprs[self.root(it)].kind, crate::ExprKind::Contents(_)))
        {
            bail!(Attribute, attribute.span, "'clipplanes' takes up to six float4 constants");
        }
        Ok(())
    }

    fn threads(&self, stage: Stage, attribute: &Attribute) -> Result<[u32; 3]> {
        let threads = [0, 1, 2].map(|axis| attribute.numbers[axis]);
        let most = if matches!(stage, Stage::Compute | Stage::Node) { 1024 } else { 128 };
        let total = threads.iter().fold(1u32, |total, &count| total.saturating_mul(count));
        if total == 0
            || self.follows(Rules::DIRECT3D_LIMITS) && (total > most || threads[2] > 64 && stage == Stage::Compute)
        {
            bail!(Attribute, attribute.span, "a group must have between 1 and {most} threads, and at most 64 along z");
        }
        Ok(threads)
    }

    fn wave_size(&self, stage: Stage, attribute: &Attribute) -> Result<[u32; 3]> {
        let [least, most, preferred] = [0, 1, 2].map(|index| attribute.numbers.get(index).copied().unwrap_or(0));
        let needed = Model(6, if attribute.numbers.len() > 1 { 8 } else { 6 });
        if attribute.numbers.iter().any(|size| !size.is_power_of_two() || !(4..=128).contains(size)) {
            bail!(Attribute, attribute.span, "a wave size must be a power of two between 4 and 128");
        }
        if most != 0 && most < least || preferred != 0 && !(least..=most).contains(&preferred) {
            bail!(Attribute, attribute.span, "wave sizes go minimum, maximum, and then a preferred one between them");
        }
        if self.follows(Rules::SHADER_MODELS)
            && (self.options.profile.model < needed || !matches!(stage, Stage::Compute | Stage::Node))
        {
            bail!(Availability, attribute.span, "this 'WaveSize' needs a compute shader of model 6.{}", needed.1);
        }
        Ok([least, if most == least { 0 } else { most }, if most == least { 0 } else { preferred }])
    }
}
