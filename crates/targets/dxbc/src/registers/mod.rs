//! From temporaries of one word to registers of four.

mod assign;
mod coalesce;
mod groups;
mod liveness;
mod operands;
mod tidy;
mod vectorise;

use self::groups::Groups;
use crate::code::Code;

pub fn allocate(code: &mut Code) {
    let mut groups = Groups::default();
    operands::gather(code, &mut groups);
    vectorise::run(code, &mut groups);
    let mut ranges = liveness::ranges(code);
    let aliases = coalesce::run(code, &mut groups, &mut ranges);
    assign::run(code, &groups, &ranges, &aliases);
    tidy::run(code);
}
