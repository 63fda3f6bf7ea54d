//! The entry point: its inputs and outputs, the stage's layout, and the text as a whole.

use ir::{
    Domain, Entry, Global, Interpolation, Partitioning, Point, Space, Stage, StageVariable, SystemValue, Topology,
};
use legalise::stage_io::Wire;
use source::{Expr, Function, Functions, Language, Signature};

use crate::Writer;
use crate::interface;
use crate::versions::Feature;

/// The one member of a varying's block.
const MEMBER: &str = "value";

impl Writer<'_> {
    /// Declares everything global. Says whether GLSL has the stage.
    pub(crate) fn begin_entry(&mut self, entry: &Entry, wires: Vec<Wire>) -> bool {
        self.placements.entry_name = Some("main".into());
        let Some(layouts) = self.stage_layouts(entry) else {
            self.unit.lacks(format_args!("{} shaders", entry.stage.name()));
            return false;
        };
        self.unit.declarations.extend(layouts.iter().flat_map(|layout| [layout, ";\n"]));
        // First, since the names of varyings and uniforms link stages.
        self.declare_wires(&wires);
        self.end_paragraph();
        self.declare_resources();
        if !self.has(Feature::UniformBlocks) {
            self.declare_plain_uniforms();
        }
        self.declare_globals();
        self.end_paragraph();
        true
    }

    fn end_paragraph(&mut self) {
        let text = &mut self.unit.declarations;
        text.extend((!text.is_empty() && !text.ends_with("\n\n")).then_some('\n'));
    }

    fn stage_layouts(&mut self, entry: &Entry) -> Option<Vec<String>> {
        let modes = &entry.modes;
        let (feature, layouts) = match entry.stage {
            Stage::Vertex => (None, Vec::new()),
            Stage::Pixel if modes.early_depth_stencil => {
                (Some(Feature::Images), vec!["layout(early_fragment_tests) in".into()])
            }
            Stage::Pixel => (None, Vec::new()),
            Stage::Compute => (Some(Feature::Compute), vec![self.group_size(entry)]),
            Stage::Geometry => (Some(Feature::Geometry), self.primitives(entry)),
            Stage::Hull => (
                Some(Feature::Tessellation),
                vec![format!("layout(vertices = {}) out", modes.output_control_points.max(1))],
            ),
            Stage::Domain => (Some(Feature::Tessellation), vec![self.tessellator(entry)]),
            _ => return None,
        };
        feature.into_iter().for_each(|feature| self.require(feature));
        Some(layouts)
    }

    fn group_size(&mut self, entry: &Entry) -> String {
        let axes = ["x", "y", "z"].into_iter().zip(entry.modes.threads).zip(entry.modes.thread_constants);
        let axes = axes.filter(|&((axis, count), constant)| axis == "x" || count != 1 || constant.is_some()).map(
            |((axis, count), constant)| {
                let Some(name) = constant.map(|id| format!("SPEC_CONSTANT_{id}")) else {
                    return format!("local_size_{axis} = {count}");
                };
                self.unit.declarations += &format!("#ifndef {name}\n#define {name} {count}\n#endif\n");
                format!("local_size_{axis} = {name}")
            },
        );
        format!("layout({}) in", source::list(axes))
    }

    fn primitives(&mut self, entry: &Entry) -> Vec<String> {
        let modes = &entry.modes;
        let names = |topology| match topology {
            Some(Topology::Line) => ("lines", "line_strip"),
            Some(Topology::LineAdjacency) => ("lines_adjacency", "line_strip"),
            Some(Topology::TriangleAdjacency) => ("triangles_adjacency", "triangle_strip"),
            Some(Topology::Point) | None => ("points", "points"),
            Some(_) => ("triangles", "triangle_strip"),
        };
        let instances = (modes.instances > 1).then(|| {
            self.require(Feature::Instances);
            format!(", invocations = {}", modes.instances)
        });
        if modes.streams > 1 {
            self.require(Feature::Streams);
        }
        vec![
            format!("layout({}{}) in", names(modes.input_primitive).0, instances.unwrap_or_default()),
            format!("layout({}, max_vertices = {}) out", names(modes.output_topology).1, modes.max_vertices),
        ]
    }

    fn tessellator(&mut self, entry: &Entry) -> String {
        let Some((partitioning, topology)) =
            self.options.tessellation.or(entry.modes.partitioning.zip(entry.modes.output_topology))
        else {
            let why = "GLSL has the partitioning and topology in the domain shader; give the hull shader's with -glsl-tessellation";
            return self.unit.fail(base::Code::Glsl, format_args!("{why}")).to_string();
        };
        let domain = match entry.modes.domain {
            Some(Domain::Isoline) => "isolines",
            Some(Domain::Quad) => "quads",
            _ => "triangles",
        };
        let spacing = match partitioning {
            Partitioning::Integer => "equal_spacing",
            Partitioning::FractionalOdd => "fractional_odd_spacing",
            Partitioning::FractionalEven => "fractional_even_spacing",
            Partitioning::Pow2 => return self.unit.lacks("pow2 partitioning").to_string(),
        };
        // OpenGL's domain has its origin at the bottom, so the same triangles wind the other way.
        let order = match topology {
            Topology::TriangleCw => ", ccw",
            Topology::TriangleCcw => ", cw",
            Topology::Point => ", point_mode",
            _ => "",
        };
        format!("layout({domain}, {spacing}{order}) in")
    }

    fn declare_wires(&mut self, wires: &[Wire]) {
        // How many elements of each built-in array are taken.
        let (module, mut counts) = (self.unit.module, base::HashMap::<_, u32>::default());
        for wire in wires {
            let (id, global) = (wire.port.global, &module.globals[wire.port.global]);
            let (Some(io), is_input) = (global.io.as_deref(), global.space == Space::Input) else { continue };
            self.unit.span = global.span;
            let built_in = wire.built_in().and_then(|_| interface::built_in(io, self.stage, is_input, self.options));
            let (name, member) = match built_in {
                Some((name, _, feature)) => {
                    feature.into_iter().for_each(|feature| self.require(feature));
                    self.qualify(name, io, global.space);
                    let count = counts.entry((name, io.point)).or_default();
                    if *count == 8 && io.interpretation == ir::Interpretation::ClipCull {
                        self.unit.lacks("room for more than 8 distances");
                    }
                    let name = name.replace('#', &std::mem::replace(count, *count + 1).to_string());
                    if io.is_arrayed {
                        (if is_input { "gl_in" } else { "gl_out" }.into(), Some(name))
                    } else {
                        (name, None)
                    }
                }
                None if interface::is_data(io, self.options) => {
                    if io.location > Some(0) {
                        self.require(Feature::Targets);
                    }
                    (format!("gl_FragData[{}]", io.location.unwrap_or(0)), None)
                }
                None => {
                    let (name, member) = self.varying(global, io);
                    (name, member.map(str::to_owned))
                }
            };
            self.vertex_members.extend(member.map(|member| (id, member)));
            self.unit.globals.insert(id, Expr::atom(name));
        }
    }

    /// Declares a built-in variable again, where it needs a qualifier.
    fn qualify(&mut self, name: &str, io: &StageVariable, space: Space) {
        let bound = [(SystemValue::DepthLessEqual, "less"), (SystemValue::DepthGreaterEqual, "greater")]
            .into_iter()
            .find(|it| it.0 == io.system);
        let module = self.unit.module;
        if let Some((_, bound)) = bound.filter(|_| self.has(Feature::DepthBounds)) {
            self.unit.declarations += &format!("layout(depth_{bound}) out float gl_FragDepth;\n");
        } else if name == "gl_Position"
            && space == Space::Output
            && !io.is_arrayed
            && (io.is_precise || module.insts.values().any(|it| it.flags.contains(ir::Flags::PRECISE)))
        {
            // GLSL 1.10 has no such qualifier.
            self.unit.declarations += if self.options.version.number == 110 { "" } else { "invariant gl_Position;\n" };
        } else if name == "gl_ViewID_OVR" && self.stage == Stage::Vertex {
            self.unit.declarations +=
                "#ifndef VIEW_COUNT\n#define VIEW_COUNT 2\n#endif\nlayout(num_views = VIEW_COUNT) in;\n";
        }
    }

    /// Declares an input or output of the shader's own. Gives its name, and its member if it is an array of blocks.
    fn varying(&mut self, global: &Global, io: &StageVariable) -> (String, Option<&'static str>) {
        let ty = io.vertex_type(&self.unit.module.types, global.ty);
        let (is_input, is_old) = (global.space == Space::Input, !self.has(Feature::Flat));
        let semantic = format!("{}{}", source::as_comment(&io.semantic).to_ascii_uppercase(), io.index);
        if ty.component().bits() == 64 {
            self.unit.lacks("64-bit stage variables");
        } else if !ty.component().is_float() {
            self.require(Feature::Flat);
        }
        let direction = match (io.point, is_old) {
            (Point::VertexIn, true) => "attribute",
            (_, true) => "varying",
            (Point::PatchOut, _) => "patch out",
            (Point::DomainIn, _) => "patch in",
            _ if is_input => "in",
            _ => "out",
        };
        if let (Point::VertexIn | Point::PixelOut, Some(location)) = (io.point, io.location) {
            let (kind, prefix) = if is_input { ("attribute", "a") } else { ("target", "o") };
            let name = self.unit.names.global(&format!("{prefix}_{semantic}"));
            let index = io.blend_index.filter(|&index| index > 0).inspect(|_| self.require(Feature::DualSource));
            let index = index.map(|index| format!(", index = {index}")).unwrap_or_default();
            let layout = if self.has(Feature::Locations) {
                format!("layout(location = {location}{index}) ")
            } else {
                self.notes += &format!("// {kind}({location}) {name}: {semantic}\n");
                String::new()
            };
            let declaration = self.declaration(ty, &name);
            self.unit.declarations += &format!("{layout}{direction} {declaration};\n");
            return (name, None);
        }
        let (qualifiers, name) = (self.interpolation(io, ty), format!("v_{semantic}"));
        if !self.options.io_blocks && matches!(self.stage, Stage::Vertex | Stage::Pixel)
            || direction.starts_with("patch")
        {
            let name =
                self.unit.names.global(&if direction.starts_with("patch") { format!("p_{semantic}") } else { name });
            let declaration = self.declaration(ty, &name);
            self.unit.declarations += &format!("{qualifiers}{direction} {declaration};\n");
            return (name, None);
        }
        self.require(Feature::Blocks);
        let stream = if io.stream > 0 { format!("layout(stream = {}) ", io.stream) } else { String::new() };
        let block = crate::names::identifier(&if io.stream > 0 { format!("{name}_stream{}", io.stream) } else { name });
        let instance = self.unit.names.global(&format!("{direction}_{}", global.name.rsplit('.').next().unwrap_or("")));
        let (member, brackets) = (self.declaration(ty, MEMBER), if io.is_arrayed { "[]" } else { "" });
        self.unit.declarations +=
            &format!("{stream}{direction} {block} {{ {qualifiers}{member}; }} {instance}{brackets};\n");
        if io.is_arrayed { (instance, Some(MEMBER)) } else { (format!("{instance}.{MEMBER}"), None) }
    }

    fn interpolation(&mut self, io: &StageVariable, ty: ir::Ty) -> String {
        let modes = if ty.component().is_float() { io.interpolation } else { Interpolation::FLAT };
        let words = [
            (Interpolation::FLAT, Feature::Flat, "flat "),
            (Interpolation::NO_PERSPECTIVE, Feature::NoPerspective, "noperspective "),
            (Interpolation::SAMPLE, Feature::PerSample, "sample "),
            (Interpolation::CENTROID, Feature::Centroid, "centroid "),
        ];
        let modes = match modes {
            _ if matches!(io.point, Point::PatchOut | Point::DomainIn) => Interpolation::empty(),
            _ if modes.contains(Interpolation::FLAT) => Interpolation::FLAT,
            _ if modes.contains(Interpolation::SAMPLE) => modes - Interpolation::CENTROID,
            _ => modes,
        };
        words.into_iter().filter(|it| modes.contains(it.0)).inspect(|it| self.require(it.1)).map(|it| it.2).collect()
    }

    fn define(&mut self, function: &Function) -> String {
        let Signature { name, returns, params, body } = self.write_function(function);
        let parameter = |(param, name)| {
            let ty = self.unit.module.ty(param);
            let passing = if ty.is_pointer() && self.is_written(function, param) { "inout " } else { "" };
            format!("{passing}{}", self.declaration(ty.pointee(), name))
        };
        let parameters = source::list(params.into_iter().map(parameter));
        self.copies(returns);
        format!("{}{} {name}({parameters}) {{\n{body}}}\n\n", self.precision(returns), self.type_name(returns))
    }

    pub(crate) fn finish_entry(&mut self, entry: &Entry) -> String {
        let (mut functions, mut main) = (String::new(), String::new());
        for function in &self.unit.tree.functions {
            if function.id == entry.function {
                main += &self.body_text(function);
            } else if Some(function.id) == entry.patch_function {
                self.lines().depth = 1;
                main +=
                    &format!("    barrier();\n    if (gl_InvocationID == 0) {{\n{}    }}\n", self.body_text(function));
            } else {
                functions += &self.define(function);
            }
        }
        if self.resources.is_ordered {
            self.require(Feature::Interlock);
            main = format!("    beginInvocationInterlockARB();\n{main}    endInvocationInterlockARB();\n");
        }
        self.end_paragraph();
        let version = self.options.version;
        let mut text =
            format!("#version {}{}\n", version.number, if version.is_es && version.number > 100 { " es" } else { "" });
        text += &self.notes;
        text.extend(self.placements.bindings.iter().map(|binding| source::binding_line(self.unit.module, binding)));
        text.extend(self.extensions.iter().map(|name| format!("#extension {name} : require\n")));
        text.extend(version.is_es.then_some("precision highp float;\nprecision highp int;\n"));
        [&text, "\n", &self.unit.declarations, &functions, "void main() {\n", &main, "}\n"].concat()
    }
}
