//! The entry point's signature, and the text as a whole.

use base::HashMap;
use ir::{Entry, Flags, Global, Interpolation, Point, Space, Stage, StageVariable};
use legalise::stage_io::Wire;
use source::{Expr, Function, Functions, Scope, Signature};

use crate::{Writer, names};

/// What the entry point takes, does first, and gives.
#[derive(Default)]
pub struct Ports {
    name: String,
    pub parameters: Vec<String>,
    pub prologue: Vec<String>,
    /// The variable that it returns, and that one's fields.
    output: String,
    fields: Vec<String>,
    notes: String,
}

impl Writer<'_> {
    /// Declares everything global. Says whether WGSL has the stage.
    pub(crate) fn begin_entry(&mut self, entry: &Entry, wires: Vec<Wire>) -> bool {
        if !matches!(entry.stage, Stage::Vertex | Stage::Pixel | Stage::Compute) {
            self.unit.lacks(format_args!("{} shaders", entry.stage.name()));
            return false;
        }
        self.ports.name = self.unit.names.global(&entry.name);
        self.placements.entry_name = Some(self.ports.name.clone());
        if entry.modes.early_depth_stencil {
            self.unit.drops("'earlydepthstencil'");
        }
        self.declare_resources();
        self.declare_globals();
        self.unit.declarations += if self.unit.declarations.is_empty() { "" } else { "\n" };
        self.declare_wires(entry, &wires);
        true
    }

    fn declare_wires(&mut self, entry: &Entry, wires: &[Wire]) {
        let (module, mut scope, mut known) = (self.unit.module, Scope::default(), HashMap::<_, Expr>::default());
        self.ports.output = self.unit.names.global("output");
        let (mut distances, mut is_precise) = (0, false);
        module.walk_all(&mut |value| is_precise |= module[value].flags.contains(Flags::PRECISE));
        for (id, built_in) in wires.iter().map(|it| (it.port.global, it.built_in())) {
            let global = &module.globals[id];
            let Some(io) = global.io.as_deref() else { continue };
            self.unit.span = global.span;
            let (mut ty, wanted) = (self.type_name(global.ty), port_name(entry, global, io));
            let place =
                known.get(&(built_in, global.space)).filter(|_| built_in.is_some()).cloned().unwrap_or_else(|| {
                    let mut attributes =
                        built_in.map_or_else(|| self.location(io, global, wires), |name| format!("@builtin({name})"));
                    match built_in {
                        Some("position") if global.space == Space::Output && (is_precise || io.is_precise) => {
                            attributes += " @invariant"
                        }
                        Some("primitive_index") => _ = self.directives.insert("enable primitive_index"),
                        Some("clip_distances") => {
                            self.directives.insert("enable clip_distances");
                            ty = format!("array<f32, {}>", wires.iter().filter(|it| it.built_in() == built_in).count());
                        }
                        _ => {}
                    }
                    if global.space == Space::Output {
                        let name = scope.add(names::field(&wanted), |_| false);
                        self.ports.fields.push(format!("{attributes} {name}: {ty}"));
                        return Expr::atom(&self.ports.output).dot(&name);
                    }
                    let name = self.unit.names.global(&wanted);
                    self.ports.parameters.push(format!("{attributes} {name}: {ty}"));
                    if let Some(location) = io.location.filter(|_| io.point == Point::VertexIn && built_in.is_none()) {
                        self.ports.notes += &format!(
                            "// attribute({location}) {name}: {}{}\n",
                            source::as_comment(&io.semantic),
                            io.index
                        );
                    }
                    Expr::atom(name)
                });
            known.insert((built_in, global.space), place.clone());
            let is_distance = built_in == Some("clip_distances");
            self.unit.globals.insert(id, if is_distance { place.at(distances) } else { place });
            distances += u32::from(is_distance);
            if distances > 8 {
                self.unit.lacks("room for more than 8 clip distances");
            }
        }
        if self.stage == Stage::Vertex && !known.contains_key(&(Some("position"), Space::Output)) {
            self.ports.fields.push(format!("@builtin(position) {}: vec4f", scope.add("position".into(), |_| false)));
        }
    }

    fn location(&mut self, io: &StageVariable, global: &Global, wires: &[Wire]) -> String {
        let (location, modes) = (format!("@location({})", io.location.unwrap_or(0)), io.interpolation);
        let is_second = |it: &Wire| {
            self.unit.module.globals[it.port.global].io.as_ref().is_some_and(|io| io.blend_index == Some(1))
        };
        let kind = if modes.contains(Interpolation::NO_PERSPECTIVE) { "linear" } else { "perspective" };
        match io.point {
            Point::PixelOut if wires.iter().any(is_second) => {
                self.directives.insert("enable dual_source_blending");
                format!("{location} @blend_src({})", io.blend_index.unwrap_or(0))
            }
            Point::VertexIn | Point::PixelOut => location,
            _ if modes.contains(Interpolation::FLAT) || !global.ty.component().is_float() => {
                location + " @interpolate(flat)"
            }
            _ if modes.contains(Interpolation::SAMPLE) => format!("{location} @interpolate({kind}, sample)"),
            _ if modes.contains(Interpolation::CENTROID) => format!("{location} @interpolate({kind}, centroid)"),
            _ if kind == "linear" => location + " @interpolate(linear)",
            _ => location,
        }
    }

    fn define(&mut self, function: &Function) -> String {
        let (Signature { name, returns, params, body }, mut copies) = (self.write_function(function), String::new());
        // A parameter cannot be assigned.
        let parameter = |(param, name): (ir::Value, &str)| {
            let given = self.unit.tree.is_mutable(param).then(|| self.unit.names.global(&format!("{name}_in")));
            copies.extend(given.iter().map(|given| format!("    var {name} = {given};\n")));
            format!("{}: {}", given.as_deref().unwrap_or(name), self.type_name(self.unit.module.ty(param)))
        };
        let parameters = source::list(params.into_iter().map(parameter));
        let returns = if returns == ir::Ty::VOID { String::new() } else { format!(" -> {}", self.type_name(returns)) };
        format!("fn {name}({parameters}){returns} {{\n{copies}{body}}}\n\n")
    }

    fn group_size(&mut self, entry: &Entry) -> String {
        let (constants, [x, y, z]) = (&self.unit.module.spec_constants, entry.modes.threads);
        self.ports.notes.insert_str(0, &format!("// threads: {x} x {y} x {z}\n"));
        let axis = |(count, id): (u32, Option<u32>)| match constants.iter().position(|it| Some(it.id) == id) {
            Some(index) => format!("u32({})", self.overridable(index)),
            None => count.to_string(),
        };
        format!(
            " @workgroup_size({})",
            source::list(entry.modes.threads.into_iter().zip(entry.modes.thread_constants).map(axis))
        )
    }

    pub(crate) fn finish_entry(&mut self, entry: &Entry) -> String {
        let (mut functions, mut main) = (String::new(), String::new());
        for function in &self.unit.tree.functions {
            if function.id == entry.function {
                main = self.body_text(function)
            } else {
                functions += &self.define(function)
            }
        }
        let (keyword, size) = match entry.stage {
            Stage::Compute => ("compute", self.group_size(entry)),
            stage => (if stage == Stage::Vertex { "vertex" } else { "fragment" }, String::new()),
        };
        let Ports { name, parameters, mut prologue, output, fields, notes } = std::mem::take(&mut self.ports);
        let mut returns = String::new();
        if !fields.is_empty() {
            let record = self.unit.names.global(&format!("{name}_output"));
            functions += &format!("struct {record} {{\n    {},\n}}\n\n", fields.join(",\n    "));
            prologue.push(format!("var {output}: {record};"));
            (returns, main) = (format!(" -> {record}"), format!("{main}    return {output};\n"));
        }
        let mut text = format!("// entry: {keyword} {name}\n{notes}");
        text.extend(self.placements.bindings.iter().map(|binding| source::binding_line(self.unit.module, binding)));
        text.extend(self.directives.iter().rev().flat_map(|directive| [directive, ";\n"]));
        let declarations = self.unit.declarations.trim_end();
        text.extend(["\n", declarations, if declarations.is_empty() { "" } else { "\n\n" }, &functions]);
        let parameters =
            if parameters.len() > 1 { format!("\n    {},\n", parameters.join(",\n    ")) } else { parameters.concat() };
        text += &format!("@{keyword}{size}\nfn {name}({parameters}){returns} {{\n");
        text.extend(prologue.iter().map(|line| format!("    {line}\n")));
        text + &main + "}\n"
    }
}

/// The name of the parameter or field; for the entry point's result, of its semantic.
fn port_name(entry: &Entry, global: &Global, io: &StageVariable) -> String {
    match global.name == entry.name {
        true => io.spelling.to_ascii_lowercase().replace("sv_", "").replace("target", "colour"),
        false => global.name.rsplit('.').next().unwrap_or("").to_owned(),
    }
}
