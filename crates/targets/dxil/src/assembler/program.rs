//! Reads a module's metadata back into what the container's parts are written from.

use base::{HashMap, Result, Span, bail, error};
use bind::direct3d::Slot;
use ir::{Access, Dim, Model, Object, ObjectKind, Origin, Profile, ResourceId, Scalar, Stage, Ty};
use rootsig::Class;

use super::{entries, facts};
use crate::emit::Defined;
use crate::flags::Flags;
use crate::metadata::tags::{entry as tag, view};
use crate::resources::{Binding, Resources};
use crate::{Options, Program};
use bitcode::Item;
use bitcode::{Constant, TypeKind, Value};

/// In the order of `dx.resources`.
const CLASSES: [Class; 4] = [Class::Srv, Class::Uav, Class::Cbv, Class::Sampler];

fn flags(code: &bitcode::Module) -> Flags {
    Flags::from_bits_retain(Item::first(code, "dx.entryPoints").at(4).tagged(tag::FLAGS).wide().unwrap_or(0))
}

pub fn options(code: &bitcode::Module) -> Result<Options> {
    let (model, flags) = (Item::first(code, "dx.shaderModel"), flags(code));
    let stage = Stage::ALL.iter().find(|stage| !stage.prefix().is_empty() && stage.prefix() == model.at(0).text());
    let (Some(&stage), [_, 6, minor @ 0..16]) = (stage, model.numbers()) else {
        bail!(Container, Span::NONE, "the listing's 'dx.shaderModel' names no profile");
    };
    // Version 0.0 asks for no validation, and so for the current formats.
    let validator = Some(Item::first(code, "dx.valver").numbers().into()).filter(|&it| it != (0, 0));
    Ok(Options {
        profile: Profile { stage, model: Model(6, minor as u8) },
        validator: validator.unwrap_or((1, minor.max(8))),
        skips_validation: true,
        native_16_bit: code.has_native_16_bit(),
        unoptimised: flags.contains(Flags::UNOPTIMISED),
        packs_tightly: false,
        auto_binding_space: None,
        reserves_unused: false,
        all_resources_bound: flags.contains(Flags::ALL_BOUND),
        resources_may_alias: !flags.contains(Flags::NO_ALIASING),
        denormals: None,
        avoids_branches: None,
        root_signature_version: rootsig::Version::default(),
        strips_root_signature: true,
        strips_reflection: true,
    })
}

/// `module` gets the entry points and the names of the resources.
pub fn read<'a>(
    code: bitcode::Module,
    module: &'a mut ir::Module,
    options: &Options,
) -> Result<(Program<'a>, &'a ir::Module)> {
    let (mut bindings, mut symbols) = (Vec::new(), HashMap::default());
    for (class, records) in CLASSES.into_iter().zip(Item::first(&code, "dx.resources").items()) {
        for record in records.items() {
            let id =
                module.resources.push(ir::Resource::new(record.at(2).text(), Ty::VOID, Origin::Variable, Span::NONE));
            let wrong =
                || error!(Container, Span::NONE, "the record of the resource '{}' is wrong", record.at(2).text());
            bindings.push(binding(id, class, record).ok_or_else(wrong)?);
            symbols.extend(record.at(1).value().map(|symbol| (root(&code, symbol), id)));
        }
    }
    let is_library = options.profile.stage == Stage::Library;
    let records: Vec<Item> = Item::named(&code, "dx.entryPoints").skip(is_library.into()).collect();
    if !is_library && records.len() != 1 {
        bail!(Container, Span::NONE, "the listing's 'dx.entryPoints' must name one function");
    }
    module.entries = records.iter().map(|&record| entries::entry(record, options)).collect::<Result<_>>()?;
    let (module, flags) = (&*module, flags(&code));
    let shader = |(&record, entry)| entries::shader(record, entry, flags, options);
    let shaders: Vec<_> = records.iter().zip(&module.entries).map(shader).collect::<Result<_>>()?;

    let stages = shaders.iter().flat_map(|shader| shader.functions.iter().map(|&id| (id, shader.entry.stage)));
    let (stages, mut functions) = (HashMap::from_iter(stages), Vec::new());
    for (id, function) in (0..).zip(&code.functions).filter(|_| is_library) {
        let Some(body) = &function.body else { continue };
        functions.push(Defined {
            function: id,
            source: ir::FunctionId(0),
            stage: stages.get(&id).copied().unwrap_or(Stage::Library),
            shared_bytes: code.shared_bytes(body),
            facts: facts::of(&code, body, &symbols, &mut bindings)?,
        });
    }
    let (resources, (symbols, declared, structs)) = (Resources::of(bindings), Default::default());
    Ok((Program { code, resources, symbols, functions, declared, structs, shaders, flags }, module))
}

/// The global that a constant points into.
pub fn root(code: &bitcode::Module, value: Value) -> Value {
    match code.constant_of(value) {
        Some(Constant::Cast(global)) => *global,
        Some(Constant::Element(path)) => root(code, path[0]),
        _ => value,
    }
}

/// `kind` is DXIL's number. It has no register yet.
pub fn plain_binding(resource: ResourceId, class: Class, kind: u32, components: u32) -> Option<Binding> {
    use {Dim::*, ObjectKind::*};
    let textures = [D1, D2, D2Ms, D3, Cube, D1Array, D2Array, D2MsArray, CubeArray].map(Texture);
    let others =
        [TypedBuffer, RawBuffer, StructuredBuffer, ConstantBuffer, Sampler, TextureBuffer, AccelerationStructure];
    let mut kinds = textures.into_iter().chain(others).chain([D2, D2Array].map(Feedback));
    let access = if class == Class::Uav { Access::ReadWrite } else { Access::Read };
    let element = Ty::vector(Scalar::F32, components.clamp(1, 4));
    let object = Object::new(kinds.nth(kind.checked_sub(1)? as usize)?, access, element);
    Some(Binding::plain(Slot::plain(resource, object, class)))
}

fn binding(resource: ResourceId, class: Class, record: Item) -> Option<Binding> {
    const CONSTANT_BUFFER: u32 = 13;
    const SAMPLER: u32 = 14;
    let (code, [id, _, _, space, first, count, kind, coherent, counter, ordered]) = (record.0, record.numbers());
    let whole = code.inner(code.type_of_constant(record.at(1).value()?));
    let is_array = |&ty: &bitcode::Type| matches!(code.kind(ty), TypeKind::Array(..));
    let one = std::iter::successors(Some(whole), |ty| is_array(ty).then(|| code.inner(*ty))).last()?;
    let texel = code.parts(one).first().map(|&ty| code.kind(ty));
    let components = if let Some(&TypeKind::Vector(_, len)) = texel { len } else { 1 };
    let kind = [kind, kind, CONSTANT_BUFFER, SAMPLER][class as usize];
    let mut it = plain_binding(resource, class, kind, components).filter(|_| count > 0)?;
    it.slot = Slot { id, space, first, count, is_array: is_array(&whole), ..it.slot };
    if class == Class::Uav {
        let tags = record.at(10);
        (it.is_coherent, it.has_counter) = (coherent != 0, counter != 0);
        it.slot.object.access = if ordered != 0 { Access::RasterizerOrdered } else { Access::ReadWrite };
        it.has_wide_atomics = tags.tagged(view::WIDE_ATOMICS).number() != 0;
        it.is_reorder_coherent = tags.tagged(view::REORDER_COHERENT).number() != 0;
    }
    Some(it)
}
