//! A name's declaration, and where it lies on each target.

use std::collections::BTreeSet;

use hlslc::Target;
use hlslc::reflection::{Reflection, Resource, Struct};
use lsp_types::{Hover, HoverContents, HoverParams, MarkupContent, MarkupKind};
use sema::Storage;
use sema::survey::{Item, Mention};

use crate::unit::{Choice, TARGETS, Unit};
use crate::view::View;
use crate::{Answer, Question};

/// Stands in for an entry point that is not known, or that a target refuses.
const EMPTY_ENTRY: &str = "\n[numthreads(1, 1, 1)] void hlslc_empty_entry() {}\n";

pub fn hover(question @ &Question { view, offset, .. }: &Question, _: HoverParams) -> Answer<Hover> {
    let analysis = &view.analysis;
    let (code, table) = match view.mention_at(offset) {
        Some(it) => {
            (analysis.program.describe(it.item, view.name(it), &analysis.context.names).text, placements(question, it))
        }
        None => match macro_text(view, offset) {
            Some(text) => (text, String::new()),
            None => return Ok(None),
        },
    };
    let markup = MarkupContent { kind: MarkupKind::Markdown, value: format!("```hlsl\n{code}\n```\n{table}") };
    Ok(Some(Hover { contents: HoverContents::Markup(markup), range: None }))
}

fn macro_text(view: &View, offset: usize) -> Option<String> {
    let (definition, sources) = (view.macro_at(offset)?, &view.analysis.context.sources);
    let ((file, start), (_, end)) = (sources.place(definition.span.start)?, sources.place(definition.body_span.end)?);
    Some(format!("#define {}", sources.source(file).text().get(start as usize..end as usize)?))
}

/// The struct or the constant buffer that holds a member or a uniform.
pub fn owner_of<'a>(view: &'a View, mention: &Mention) -> Option<&'a str> {
    let (program, names) = (&view.analysis.program, &view.analysis.context.names);
    match mention.item {
        Item::Field(record, _) => Some(&names[program.types.records[record].name]),
        Item::Variable(id) if program.variables[id].storage == Storage::Uniform => {
            let block = program.blocks.values().find(|block| block.members.contains(&id));
            Some(block.map_or("$Globals", |block| &names[block.name.symbol]))
        }
        _ => None,
    }
}

/// Each layout that an owner has. A struct can lie differently in two kinds of buffer.
pub fn layouts<'a>(reflection: &'a Reflection, owner: &str, mention: &Mention) -> Vec<&'a Struct> {
    if matches!(mention.item, Item::Field(..)) {
        return reflection.structs.iter().filter(|it| it.name == owner).collect();
    }
    let blocks = reflection.resources.iter().filter(|it| it.name == owner);
    blocks.filter_map(|it| reflection.structs.get(it.contents.as_ref()?.struct_index?)).collect()
}

fn placements(question @ &Question { project, view, .. }: &Question, mention: &Mention) -> String {
    let Some(owner) = owner_of(view, mention) else { return String::new() };
    let (name, is_field) = (view.name(mention), matches!(mention.item, Item::Field(..)));
    let (source, mut rows) = (view.unit.source_path(), String::new());
    let workspace = project.workspace(Some(&source));
    let built: Vec<_> = workspace.units_of(&source).iter().map(|it| it.options.target).collect();
    for (target, [key, title, _]) in TARGETS {
        // A target that is built has flags of its own.
        let mut unit = match built.contains(&target) {
            true => {
                Unit::clone(&workspace.unit_like(&source, &Choice { target: key.into(), ..view.unit.choice.clone() }))
            }
            false if target == Target::Dxbc => continue,
            false => view.unit.with_target(target),
        };
        unit.options.native_16_bit |= view.unit.options.native_16_bit && !unit.is_listed;
        let Some(reflection) = reflect(question, &unit) else { continue };
        let resource = |name: &str| reflection.resources.iter().find(|it| it.name == name).filter(|_| !is_field);
        let place = resource(owner).map_or(String::new(), |block| format!("; in {owner}, {}", binding(block, target)));
        let facts: BTreeSet<String> = match resource(name) {
            Some(own) => [binding(own, target)].into(),
            None => {
                layouts(&reflection, owner, mention).iter().filter_map(|it| Some(member(it, name)? + &place)).collect()
            }
        };
        rows.extend(facts.iter().map(|fact| format!("- {title}: {fact}\n")));
    }
    rows
}

pub fn reflect(&Question { project, .. }: &Question, unit: &Unit) -> Option<Reflection> {
    let mut options = unit.options.clone().with_reflection(true);
    options.listing = false;
    let compile = |options: &hlslc::Options, extra: &str| {
        let mut read = |name: &str| {
            let text = base::Source::decode(&project.read(&unit.path(name))?);
            Ok([text.text(), if name == unit.source { extra } else { "" }].concat().into_bytes())
        };
        project.compiler.compile(&unit.source, options, &mut read).reflection
    };
    unit.has_entry().then(|| compile(&options, "")).flatten().or_else(|| {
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
        (None, Target::Dxil | Target::Dxbc) if let Some(register) = &resource.register => {
            format!("register {register}")
        }
        (None, _) => "no slot".into(),
    }
}
