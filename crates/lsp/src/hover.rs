//! A name's declaration, and where it lies on each target.

use std::collections::BTreeSet;

use hlslc::Target;
use hlslc::reflection::{Reflection, Resource, Struct};
use sema::Storage;
use sema::survey::{Item, Mention};
use serde_json::{Value, json};

use crate::view::View;
use crate::{Answer, Question};

const TARGETS: [(Target, &str); 5] = [
    (Target::Dxil, "DXIL"),
    (Target::SpirV, "SPIR-V"),
    (Target::Metal, "Metal"),
    (Target::Glsl, "GLSL"),
    (Target::Wgsl, "WGSL"),
];
/// Stands in for an entry point that is not known, or that a target refuses.
const EMPTY_ENTRY: &str = "\n[numthreads(1, 1, 1)] void hlslc_empty_entry() {}\n";

pub fn hover(question @ &Question { view, offset, .. }: &Question) -> Answer {
    let analysis = &view.analysis;
    let (code, table) = match view.mention_at(offset) {
        Some(it) => {
            (analysis.program.describe(it.item, view.name(it), &analysis.context.names).text, placements(question, it))
        }
        None => match macro_text(view, offset) {
            Some(text) => (text, String::new()),
            None => return Ok(Value::Null),
        },
    };
    Ok(json!({ "contents": { "kind": "markdown", "value": format!("```hlsl\n{code}\n```\n{table}") } }))
}

fn macro_text(view: &View, offset: usize) -> Option<String> {
    let (definition, sources) = (view.macro_at(offset)?, &view.analysis.context.sources);
    let ((file, start), (_, end)) = (sources.place(definition.span.start)?, sources.place(definition.body_span.end)?);
    Some(format!("#define {}", sources.source(file).text().get(start as usize..end as usize)?))
}

fn placements(question: &Question, mention: &Mention) -> String {
    let (program, names) = (&question.view.analysis.program, &question.view.analysis.context.names);
    let owner = match mention.item {
        Item::Field(record, _) => &names[program.types.records[record].name],
        Item::Variable(id) if program.variables[id].storage == Storage::Uniform => {
            let block = program.blocks.values().find(|block| block.members.contains(&id));
            block.map_or("$Globals", |block| &names[block.name.symbol])
        }
        _ => return String::new(),
    };
    let (name, is_field, mut rows) =
        (question.view.name(mention), matches!(mention.item, Item::Field(..)), String::new());
    for (target, title) in TARGETS {
        let Some(reflection) = reflect(question, target) else { continue };
        let resource = |name: &str| reflection.resources.iter().find(|it| it.name == name);
        let facts: BTreeSet<String> = match (is_field, resource(name), resource(owner)) {
            (true, ..) => {
                reflection.structs.iter().filter(|it| it.name == owner).filter_map(|it| member(it, name)).collect()
            }
            (_, Some(own), _) => [binding(own, target)].into(),
            (_, _, Some(block)) => {
                let layout = block.contents.as_ref().and_then(|it| member(&reflection.structs[it.struct_index?], name));
                layout.map(|layout| format!("{layout}; in {owner}, {}", binding(block, target))).into_iter().collect()
            }
            _ => BTreeSet::new(),
        };
        rows.extend(facts.iter().map(|fact| format!("- {title}: {fact}\n")));
    }
    rows
}

fn reflect(&Question { project, view, .. }: &Question, target: Target) -> Option<Reflection> {
    let (unit, mut options) = (&view.unit, view.unit.options.clone().with_reflection(true));
    options.target = target;
    let compile = |options: &hlslc::Options, extra: &str| {
        let mut read = |name: &str| {
            let text = base::Source::decode(&project.read(&unit.path(name))?);
            Ok([text.text(), if name == unit.source { extra } else { "" }].concat().into_bytes())
        };
        project.compiler.compile(&unit.source, options, &mut read).reflection
    };
    unit.is_listed.then(|| compile(&options, "")).flatten().or_else(|| {
        options.profile = format!("cs_{}", options.profile.split_once('_')?.1);
        compile(&options.with_entry("hlslc_empty_entry"), EMPTY_ENTRY)
    })
}

fn member(owner: &Struct, name: &str) -> Option<String> {
    let member = owner.members.iter().find(|it| it.name == name)?;
    let next = owner.members.iter().map(|it| it.offset).filter(|&offset| offset > member.offset).min();
    let padding = next.unwrap_or(owner.size).saturating_sub(member.offset + member.ty.size);
    Some(format!("offset {}, size {}, padding {padding}", member.offset, member.ty.size))
}

fn binding(resource: &Resource, target: Target) -> String {
    match (&resource.slot, target) {
        (Some(slot), Target::SpirV) => format!("set {}, binding {}", slot.space, slot.index),
        (Some(slot), Target::Metal) => format!("slot {}", slot.index),
        (Some(slot), Target::Glsl) => format!("binding {}", slot.index),
        (Some(slot), Target::Wgsl) => format!("group {}, binding {}", slot.space, slot.index),
        (Some(slot), _) => format!("register {}, space {}", slot.index, slot.space),
        (None, Target::Dxil) if let Some(register) = &resource.register => format!("register {register}"),
        (None, _) => "no slot".into(),
    }
}
