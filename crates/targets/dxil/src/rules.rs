//! What the validator refuses of the code that is left once dead scalars are gone.

use base::{Result, bail, error};
use ir::{Entry, Module, Stage};

use crate::Options;
use crate::emit::Fact;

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

pub fn check_quads<'a>(entry: &Entry, mut facts: impl Iterator<Item = &'a Fact>) -> Result<()> {
    if entry.stage.has_thread_groups()
        && entry.quads().is_none()
        && let Some(&Fact::Calls(_, span)) = facts.find(|it| matches!(it, Fact::Calls(op, _) if op.takes_derivatives()))
    {
        let error = error!(Direct3D, span, "this takes derivatives, and the thread group does not divide into quads");
        return Err(error.note("a group must be a row of a multiple of 4 threads, or have even sizes along x and y"));
    }
    Ok(())
}
