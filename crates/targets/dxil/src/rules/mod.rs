//! What Direct3D refuses, and only shows once dead code is gone.

mod flow;
mod signatures;

use base::{Result, Span, bail, error};
use ir::{Launch, Module, Stage};

use crate::emit::Fact;
use crate::{Options, Shader};

pub fn check_facts(module: &Module, facts: &[Fact], stage: Stage, options: &Options) -> Result<()> {
    let minor = options.profile.model.1;
    let mut directions = base::HashMap::default();
    for fact in facts {
        match *fact {
            Fact::Calls(op, span) => {
                let since =
                    if op.takes_derivatives() && stage.has_thread_groups() { op.since().max(6) } else { op.since() };
                // An export of `lib_6_x` is only ever linked, and is checked then.
                let is_offline = stage == Stage::Library && minor == 15;
                if op.stages() >> stage as u32 & 1 == 0 && !is_offline {
                    bail!(Availability, span, "a {} shader cannot use this operation", stage.name());
                }
                if minor < since {
                    bail!(
                        Availability,
                        span,
                        "in a {} shader, this operation needs shader model 6.{since}",
                        stage.name()
                    );
                }
            }
            Fact::Refused(reason, span) => bail!(Direct3D, span, "{reason}"),
            Fact::Counts(id, is_up, span) => {
                let (was_up, other) = *directions.entry(id).or_insert((is_up, span));
                if was_up != is_up {
                    let error =
                        error!(Direct3D, span, "the counter of '{}' goes both up and down", module.resources[id].name);
                    return Err(error.label(other, "the other way is here"));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

pub fn check_shared_memory(bytes: u64, stage: Stage, stated: Option<u32>, span: Span) -> Result<()> {
    let limit = stated.unwrap_or(if stage == Stage::Mesh { 28 << 10 } else { 32 << 10 }).into();
    if bytes > limit {
        bail!(Direct3D, span, "this uses {bytes} bytes of group-shared memory; the limit is {limit}");
    }
    Ok(())
}

pub fn check_shader<'a>(module: &Module, shader: &Shader, facts: impl Iterator<Item = &'a Fact>) -> Result<()> {
    check_group(shader, facts)?;
    signatures::check(shader)?;
    flow::check(module, shader.entry)
}

fn check_group<'a>(shader: &Shader, mut facts: impl Iterator<Item = &'a Fact>) -> Result<()> {
    let (entry, bytes, stage) = (shader.entry, shader.shared_bytes, shader.entry.stage);
    let is_lone_thread = entry.modes.node.as_ref().is_some_and(|node| node.launch == Launch::Thread);

    if bytes > 0 && (!stage.has_thread_groups() || is_lone_thread) {
        bail!(Direct3D, entry.span, "this {} shader has no group-shared memory", stage.name());
    }

    let [x, y, z] = entry.modes.threads;
    let has_quads = if (y, z) == (1, 1) { x % 4 == 0 } else { x % 2 == 0 && y % 2 == 0 };
    if stage.has_thread_groups()
        && (is_lone_thread || !has_quads)
        && let Some(&Fact::Calls(_, span)) = facts.find(|it| matches!(it, Fact::Calls(op, _) if op.takes_derivatives()))
    {
        let error = error!(Direct3D, span, "this takes derivatives, and the thread group does not divide into quads");
        return Err(error.note("a group must be a row of a multiple of 4 threads, or have even sizes along x and y"));
    }
    Ok(())
}
