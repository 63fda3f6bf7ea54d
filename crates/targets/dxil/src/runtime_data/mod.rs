//! The `RDAT` part, from which Direct3D learns what a library holds without reading the bitcode.

mod needs;
mod nodes;
mod stages;
mod subobjects;
mod tables;

use std::collections::BTreeSet;

use base::{HashSet, Result};
use ir::{Module, Stage, plain_name};
use rootsig::Class;

use crate::emit::{Defined, Fact};
use crate::resources::Binding;
use crate::{Options, Program};
use needs::Needs;
use tables::{NONE, Part, Tables};

pub fn write(module: &Module, program: &Program, options: &Options) -> Result<Vec<u8>> {
    let mut tables = Tables::default();
    tables.string("");
    let classes = [Class::Cbv, Class::Sampler, Class::Srv, Class::Uav];
    let bindings: Vec<&Binding> = classes.into_iter().flat_map(|class| program.resources.of_class(class)).collect();
    for it in &bindings {
        let flags =
            [it.is_coherent, it.has_counter, it.is_ordered(), false, it.has_wide_atomics, it.is_reorder_coherent];
        let flags = flags.iter().zip(0..).map(|(&flag, bit)| u32::from(flag) << bit).sum();
        let (name, (first, last)) = (tables.string(&module.resources[it.resource].name), it.range());
        tables.record(Part::Resources, &[it.class as u32, it.kind(), it.id, it.space, first, last, name, flags]);
    }
    for function in program.functions.iter().flat_map(imports).collect::<BTreeSet<u32>>() {
        tables.string(&program.code.functions[function as usize].name);
    }
    for defined in &program.functions {
        add_function(&mut tables, program, defined, &bindings, options);
    }
    if options.validator >= (1, 4) {
        module.subobjects.iter().try_for_each(|it| subobjects::add(&mut tables, it, options))?;
    }
    Ok(tables.finish())
}

fn imports(defined: &Defined) -> BTreeSet<u32> {
    defined.facts.iter().filter_map(|fact| if let Fact::Imports(id) = fact { Some(*id) } else { None }).collect()
}

fn add_function(tables: &mut Tables, program: &Program, defined: &Defined, bindings: &[&Binding], options: &Options) {
    let name_of = |function: u32| &program.code.functions[function as usize].name;
    let symbol = name_of(defined.function);
    let names = [tables.string(symbol), tables.string(plain_name(symbol))];
    let used: HashSet<_> =
        defined.facts.iter().filter_map(|fact| if let Fact::Uses(id) = fact { Some(*id) } else { None }).collect();
    let used: Vec<u32> = (0..).zip(bindings).filter(|(_, it)| used.contains(&it.resource)).map(|(at, _)| at).collect();
    let used = tables.list_if_any(&used);
    let imported: Vec<u32> = imports(defined).into_iter().map(|function| tables.string(name_of(function))).collect();
    let imported = tables.list_if_any(&imported);

    let shader = program.shaders.iter().find(|shader| shader.functions[0] == defined.function);
    let size = |at: usize| shader.and_then(|shader| shader.parameter_bytes.get(at).copied()).unwrap_or(0);
    let [least, most, _] = shader.map_or([0; 3], |shader| shader.entry.modes.wave_size);
    let stage = shader.map_or(Stage::Library, |shader| shader.entry.stage);
    let needs = Needs::of(program, defined, stage, [least, most], options);
    let (flags, details) = match shader.map(|shader| (shader, shader.entry.modes.node.as_deref())) {
        Some((shader, Some(node))) => (node.is_program_entry.into(), nodes::add(tables, shader, node)),
        Some((shader, None)) if options.validator > (1, 8) => (stages::flags(shader), stages::add(tables, shader)),
        _ => (0, NONE),
    };
    let record = [
        names[0],
        names[1],
        used,
        imported,
        stage as u32,
        size(0),
        size(1),
        needs.features as u32,
        (needs.features >> 32) as u32,
        needs.stages,
        (stage as u32) << 16 | 0x60 | u32::from(needs.minor),
        least | most.max(least) << 8 | flags << 16,
        details,
    ];
    tables.record(Part::Functions, &record[..if options.validator >= (1, 8) { 13 } else { 11 }]);
}
