//! `hlslc run` for a pixel shader, alone or after a vertex shader.

use interp::{Draw, Drawn, Target};
use ir::{GlobalId, Module, Space, SystemValue};

use super::bind::{Bound, MOST_BYTES, has_extension};
use super::{Session, numbers, picture, show, values};
use crate::files::{Product, read};
use crate::output::print;
use crate::{Result, failure};

/// Without `--viewport` or a texture to go by.
const USUAL_SIDE: u32 = 256;
const MOST_CORNERS: u64 = 1 << 26;

pub fn run(session: &mut Session, pixel_shader: &driver::Lowered) -> Result<bool> {
    let vertex_shader = session.arguments.vertex.clone().map(|it| session.lower_vertex(&it));
    let (Some(pixel), None | Some(Some(_))) =
        (&pixel_shader.module, vertex_shader.as_ref().map(|it| it.module.as_ref()))
    else {
        return Ok(false);
    };
    let vertex = vertex_shader.as_ref().and_then(|it| it.module.as_ref());
    let (arguments, first) = (&session.arguments, vertex.unwrap_or(pixel));
    let saves = arguments.save.iter().map(|(name, path)| (name.as_str(), path)).filter(|it| is_target(it.0));
    let saves: Vec<_> = saves.chain(arguments.out.iter().map(|path| ("SV_Target", path))).collect();
    let traced = arguments.pixel.map(|[x, y, _]| [x, y]);
    if saves.is_empty() && traced.is_none() {
        return Err(failure("a pixel shader needs --out for its picture, or --pixel for one pixel's values"));
    }

    let is_foreign = |other: Option<&Module>, name: &str| {
        attribute(first, name).is_some() || other.is_some_and(|other| Bound::knows(other, name))
    };
    let mut bound = Bound::new(pixel, session.dispatch(), arguments, &|name| is_foreign(vertex, name))?;
    let bind_first = |module| Bound::new(module, session.dispatch(), arguments, &|name| is_foreign(Some(pixel), name));
    let mut bound_first = vertex.map(bind_first).transpose()?;
    let mut draw = Draw {
        size: viewport(session, &bound)?,
        instances: arguments.instances.unwrap_or(1),
        tests_depth: arguments.depth_test,
        only_traced: saves.is_empty(),
        traced,
        ..Draw::default()
    };
    if let Some([x, y]) = traced.filter(|it| it[0] >= draw.size[0] || it[1] >= draw.size[1]) {
        return Err(failure(format!("the pixel {x},{y} is outside the {}x{} picture", draw.size[0], draw.size[1])));
    }
    set_vertices(session, first, &mut draw)?;

    let drawn = interp::draw(bound_first.as_mut().map(Bound::shader), bound.shader(), &draw);
    print(
        [
            &*drawn.vertex.printed,
            &drawn.pixel.printed,
            &show::trace(pixel_shader, &drawn.pixel),
            &traced_outputs(&drawn, &draw),
        ]
        .concat(),
    )?;
    let mut products = saves.iter().map(|&(name, path)| save(&drawn, name, path)).collect::<Result<Vec<_>>>()?;
    products.extend(bound.products(arguments, is_target)?);
    session.inputs.save_all(&products, &session.line)?;
    let is_first_sound = vertex_shader.as_ref().is_none_or(|it| session.report(it, &drawn.vertex));
    Ok(session.report(pixel_shader, &drawn.pixel) && is_first_sound)
}

fn is_target(name: &str) -> bool {
    name.to_ascii_uppercase().starts_with("SV_")
}

fn viewport(session: &Session, bound: &Bound) -> Result<[u32; 2]> {
    let pictures = bound.resources.iter().filter(|it| it.1.image.size[1] > 1).min_by_key(|it| *it.0);
    let usual = pictures.map_or([USUAL_SIDE; 3], |it| it.1.image.size);
    let [width, height, _] = session.arguments.viewport.unwrap_or(usual);
    match u64::from(width) * u64::from(height) {
        count if count == 0 || count > MOST_BYTES as u64 / 32 => {
            Err(failure(format!("a picture has from 1 to {} pixels", MOST_BYTES / 32)))
        }
        _ => Ok([width, height]),
    }
}

/// The input that has this name or semantic.
fn attribute(module: &Module, name: &str) -> Option<GlobalId> {
    module.entries[0].interface.iter().copied().find(|&id| {
        let global = &module.globals[id];
        let is_named = |io: &ir::StageVariable| {
            let semantics = [
                format!("{}{}", io.semantic, io.index),
                if io.index == 0 { io.semantic.clone() } else { String::new() },
            ];
            semantics.iter().any(|it| it.eq_ignore_ascii_case(name)) || global.name.rsplit('.').next() == Some(name)
        };
        global.space == Space::Input
            && global.io.as_deref().is_some_and(|io| io.system == SystemValue::Arbitrary && is_named(io))
    })
}

/// Values in an argument, or after `@` in a file.
fn list(text: &str, scalars: usize) -> Result<Vec<values::Value>> {
    let Some(path) = text.strip_prefix('@') else { return values::from_argument(text) };
    let parse = if has_extension(path, "csv") { values::from_csv } else { values::from_text };
    parse(base::Source::decode(&read(path)?).text(), scalars)
}

fn parse_all(scalar: ir::Scalar, words: &[values::Value]) -> Result<Vec<u64>> {
    words.iter().map(|word| numbers::parse(scalar, &word.text).map_err(|why| word.explain(&why.message))).collect()
}

fn set_vertices(session: &Session, module: &Module, draw: &mut Draw) -> Result<()> {
    let (arguments, mut most) = (&session.arguments, 3);
    for (name, text) in &arguments.set {
        let Some(id) = attribute(module, name) else { continue };
        let ty = module.globals[id].ty;
        let (scalar, count) = (module.types.innermost(ty).0.component(), module.types.leaf_count(ty) as usize);
        let bits = list(text, count).and_then(|words| parse_all(scalar, &words));
        let bits = bits.map_err(|why| failure(format!("--set {name}: {}", why.message)))?;
        if bits.is_empty() || !bits.len().is_multiple_of(count) {
            return Err(failure(format!(
                "--set {name}: each vertex takes {count} values, and there are {}",
                bits.len()
            )));
        }
        most = most.max(bits.len() / count);
        draw.attributes.insert(id, bits);
    }
    let count = arguments.vertices.unwrap_or(most as u32);
    if u64::from(count) * u64::from(draw.instances) > MOST_CORNERS {
        return Err(failure(format!("a draw has at most {MOST_CORNERS} vertices")));
    }
    draw.indices = match &arguments.indices {
        Some(text) => parse_all(ir::Scalar::U32, &list(text, 1)?)?.into_iter().map(|it| it as u32).collect(),
        None => (0..count).collect(),
    };
    Ok(())
}

fn name_of(target: &Target) -> String {
    if target.semantic == SystemValue::Target.name() {
        format!("{}{}", target.semantic, target.index)
    } else {
        target.semantic.clone()
    }
}

fn traced_outputs(drawn: &Drawn, draw: &Draw) -> String {
    let Some([x, y]) = draw.traced else { return String::new() };
    let line = |target: &Target| {
        let texel = target.image.texels[y as usize * draw.size[0] as usize + x as usize];
        let mut scalars = texel.into_iter().map(|bits| ::printf::number(target.texel.component(), bits));
        format!("{}[{x}, {y}] = {}\n", name_of(target), show::value(&Default::default(), target.texel, &mut scalars))
    };
    if drawn.traced_runs == 0 {
        format!("no triangle covers the pixel {x},{y}\n")
    } else {
        drawn.targets.iter().map(line).collect()
    }
}

fn save(drawn: &Drawn, name: &str, path: &str) -> Result<Product<'static>> {
    let is_named =
        |it: &&Target| [name.to_owned(), format!("{name}0")].iter().any(|own| own.eq_ignore_ascii_case(&name_of(it)));
    let Target { image, texel, .. } =
        drawn.targets.iter().find(is_named).ok_or_else(|| failure(format!("the shader writes no {name}")))?;
    let (channels, size) = (texel.columns() as usize, texel.component().bytes() as usize);
    let bytes = match has_extension(path, "png") {
        true => picture::encode(image, *texel).map_err(|why| failure(format!("'{name}' is not a picture: {why}")))?,
        false => image
            .texels
            .iter()
            .flat_map(|it| &it[..channels])
            .flat_map(|bits| bits.to_le_bytes().into_iter().take(size))
            .collect(),
    };
    Ok((path.into(), bytes.into()))
}
