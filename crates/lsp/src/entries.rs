//! The functions of a file that look like entry points, for a source that no manifest lists.

use ir::Stage;
use sema::{AttributeKind, Details, Function, Mode, Program, Storage, Type};
use serde::Serialize;

use crate::view::View;

#[derive(Serialize)]
pub struct Entry {
    pub name: String,
    /// The start of its profile, such as `ps`.
    pub stage: &'static str,
}

/// The first row whose attributes a function has gives its stage.
const STAGES: [(&[AttributeKind], Stage); 5] = [
    (&[AttributeKind::NumThreads, AttributeKind::OutputTopology], Stage::Mesh),
    (&[AttributeKind::NumThreads], Stage::Compute),
    (&[AttributeKind::MaxVertexCount], Stage::Geometry),
    (&[AttributeKind::PatchConstantFunc], Stage::Hull),
    (&[AttributeKind::Domain], Stage::Domain),
];

/// Of the compile's source, in order.
pub fn of(view: &View) -> Vec<Entry> {
    let source = view.unit.source_path();
    let functions = view.analysis.program.functions.values().filter(|it| it.body.is_some() && it.this.is_none());
    let own = functions.filter(|it| view.place(it.span).is_some_and(|place| place.path == source));
    let entry = |function: &Function| {
        let stage = stage_of(view, function)?.prefix();
        (!stage.is_empty()).then(|| Entry { name: view.analysis.context.names[function.name].into(), stage })
    };
    own.filter_map(entry).collect()
}

fn stage_of(view: &View, function: &Function) -> Option<Stage> {
    let (program, names, attributes) =
        (&view.analysis.program, &view.analysis.context.names, &function.details.attributes);
    if let Some(name) = attributes.text(AttributeKind::Shader) {
        return Stage::ALL.iter().copied().find(|it| it.name() == name);
    }
    if let Some(row) = STAGES.iter().find(|row| row.0.iter().all(|&it| attributes.has(it))) {
        let launches_meshes = view.analysis.survey.mentions.iter().any(|it| {
            let extent = function.extent.start.0..function.extent.end.0;
            view.name(it) == "DispatchMesh" && extent.contains(&it.name.span.start.0)
        });
        return Some(if launches_meshes { Stage::Amplification } else { row.1 })
            .filter(|_| !attributes.has(AttributeKind::Test));
    }
    let params = function.params.iter().map(|&it| &program.variables[it]);
    let outputs = params.filter(|it| it.storage != Storage::Param(Mode::In)).map(|it| (it.ty, &it.details));
    let semantics = outputs.chain([(function.returns, &function.details)]).flat_map(|it| semantics(program, it));
    let semantics: Vec<_> = semantics.map(|it| names[it].to_ascii_lowercase()).collect();
    let has = |start: &str| semantics.iter().any(|it| it.starts_with(start));
    if has("sv_target") || has("sv_depth") { Some(Stage::Pixel) } else { has("sv_position").then_some(Stage::Vertex) }
}

/// Of a variable, or of its struct's members and their bases'.
fn semantics(program: &Program, (ty, details): (Type, &Details)) -> Vec<base::Symbol> {
    let fields = program.types.as_record(ty).into_iter().flat_map(|it| &program.types.records[it].fields);
    let inner = fields.flat_map(|it| match it.is_base {
        true => semantics(program, (it.ty, &it.details)),
        false => Vec::from_iter(it.details.semantic.map(|name| name.symbol)),
    });
    details.semantic.map(|name| name.symbol).into_iter().chain(inner).collect()
}
