//! Turns a long chain of `else if` or `?:` into a row of branches that each leave a scope. Compilers of text limit how
//! deeply it nests.

use ir::{Builder, ConstructId, Module, Op, Region, Ty, Value, Values};

const NESTED_LINKS: usize = 16;

pub fn flatten(module: &mut Module, body: Region) -> Region {
    region(&mut Builder::new(module), body);
    body
}

fn region(b: &mut Builder, region: Region) {
    for cursor in region.indices() {
        let value = b.lists.at(cursor);
        let links = std::iter::successors(next_link(b, value), |&(_, link)| next_link(b, link));
        if links.take(NESTED_LINKS).count() == NESTED_LINKS {
            make_scope(b, value);
        }
        (0..b.regions(value).len()).for_each(|at| self::region(b, b.regions(value)[at]));
    }
}

/// The arm of a branch that ends with another branch, and that branch.
fn next_link(module: &Module, branch: Value) -> Option<(usize, Value)> {
    let arms = if module[branch].op == Op::If { module.regions(branch) } else { &[] };
    arms.iter().enumerate().rev().find_map(|(at, &arm)| match module.lists[arm] {
        [.., inner, last] if module[inner].op == Op::If && module[last].op == Op::Yield => Some((at, inner)),
        _ => None,
    })
}

fn make_scope(b: &mut Builder, head: Value) {
    let scope = b[head].construct();
    // The scope's results, in terms of those of the current link.
    let mut outputs = Values::from_slice(&b.lists[b.constructs[scope].results]);
    let (mark, mut link) = (b.open(), head);
    loop {
        let next = next_link(b, link);
        let goes_on = next.map_or(1, |(arm, _)| arm);
        let (rest, leaving) = (b.regions(link)[goes_on], b.regions(link)[1 - goes_on]);
        b.stand_for(link);
        leave_by(b, link, leaving, goes_on, scope, &outputs);

        let end = b.final_yield(rest);
        let kept = rest.len() - usize::from(end.is_some()) - usize::from(next.is_some());
        rest.take(kept).indices().for_each(|cursor| b.adopt(b.lists.at(cursor)));
        outputs = end.map(|end| given(b, link, end, &outputs)).unwrap_or_default();
        let Some((_, inner)) = next else { break };
        link = inner;
    }
    b.constructs[scope].regions = [b.close_with(mark, &outputs)].into_iter().collect();
    (b[head].op, b[head].args) = (Op::Scope, Region::EMPTY);
}

/// Appends a branch that has only one arm of a link.
fn leave_by(b: &mut Builder, link: Value, arm: Region, empty_arm: usize, scope: ConstructId, outputs: &[Value]) {
    if let Some(end) = b.final_yield(arm) {
        let values = given(b, link, end, outputs);
        (b[end].op, b[end].imm, b[end].args) = (Op::Exit, scope.0.into(), b.lists.add(&values));
    }
    let (hint, mark) = (b.constructs[b[link].construct()].hint, b.open());
    b.push(Op::Yield, Ty::VOID, &[], 0);
    let mut arms = [arm; 2];
    arms[empty_arm] = b.close(mark);
    let (id, condition) = (b.begin(hint), b.args(link)[0]);
    b.finish(Op::If, id, &[condition], &arms, &[]);
}

/// Values, with what one `Yield` gives in the place of a link's results.
fn given(module: &Module, link: Value, end: Value, values: &[Value]) -> Values {
    let results = &module.lists[module.constructs[module[link].construct()].results];
    let is_result =
        |value: Value| module[value].op == Op::Result && results.get(module[value].imm as usize) == Some(&value);
    values
        .iter()
        .map(|&value| if is_result(value) { module.args(end)[module[value].imm as usize] } else { value })
        .collect()
}
