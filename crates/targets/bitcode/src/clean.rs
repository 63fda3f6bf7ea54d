//! Puts a finished body in order: needless phis and dead instructions go, and allocas move to the top.

use super::{Access, Body, Inst, Module, Op, Value};

impl Module {
    /// Returns for each old instruction whether it was kept.
    pub fn clean(&self, body: &mut Body) -> Vec<bool> {
        forward_phis(body);
        let live = self.liveness(body);
        let is_early = |inst: &Inst| matches!(inst.op, Op::Parameter | Op::Alloca);
        let early = (1..live.len()).filter(|&at| is_early(&body.insts[at]) && live[at]);
        let mut order = Vec::with_capacity(live.len());
        order.extend([0].into_iter().chain(early));
        let early = order.len();
        for (at, (inst, &is_live)) in body.insts.iter().zip(&live).enumerate().skip(1) {
            if is_live && !is_early(inst) {
                order.push(at);
            }
        }
        let mut numbers = vec![0; body.insts.len()];
        order.iter().zip(0..).for_each(|(&at, number)| numbers[at] = number);
        body.insts = order.iter().map(|&at| body.insts[at]).collect();
        for inst in &body.insts {
            for arg in &mut body.operands[inst.args] {
                if let Value::Inst(id) = arg {
                    *id = numbers[*id as usize];
                }
            }
        }
        if !body.marks.is_empty() {
            let mut kept = order.iter().zip(0..).skip(early).peekable();
            body.marks.retain_mut(|mark| {
                while kept.next_if(|next| *next.0 < mark.at as usize).is_some() {}
                mark.at = kept.peek().map_or(u32::MAX, |next| next.1);
                let Some((_, Value::Inst(id))) = &mut mark.scalar else { return true };
                live[std::mem::replace(id, numbers[*id as usize]) as usize]
            });
        }
        body.attachments.retain(|attachment| live[attachment.0 as usize]);
        body.attachments.iter_mut().for_each(|attachment| attachment.0 = numbers[attachment.0 as usize]);
        live
    }

    fn liveness(&self, body: &Body) -> Vec<bool> {
        // A store to an alloca lives only if the alloca does.
        let alloca_of = |inst: &Inst| {
            let Value::Inst(element) = body.operands[inst.args][0] else { return None };
            match body.args(element).first() {
                Some(&Value::Inst(root)) if body.insts[root as usize].op == Op::Alloca => Some(root as usize),
                _ => None,
            }
        };
        let mut live: Vec<bool> = (body.insts.iter())
            .map(|inst| match (inst.op, body.operands[inst.args].first()) {
                (Op::Call, Some(&Value::Function(callee))) => {
                    !matches!(self.functions[callee as usize].access, Some(Access::None | Access::Reads))
                }
                (Op::Store, _) => alloca_of(inst).is_none(),
                (Op::Label | Op::Parameter | Op::Atomic(_) | Op::CompareExchange, _) => true,
                (op, _) => matches!(op, Op::Branch | Op::Switch | Op::Return | Op::Unreachable),
            })
            .collect();
        let mut pending: Vec<usize> = (0..live.len()).filter(|&at| live[at]).collect();
        let mut stores: Vec<(usize, usize)> = (body.insts.iter().enumerate())
            .filter_map(|(at, inst)| Some((at, (inst.op == Op::Store).then(|| alloca_of(inst))??)))
            .collect();
        while !pending.is_empty() {
            while let Some(at) = pending.pop() {
                for &arg in body.args(at as u32) {
                    if let Value::Inst(id) = arg
                        && !std::mem::replace(&mut live[id as usize], true)
                    {
                        pending.push(id as usize);
                    }
                }
            }
            pending.extend(stores.extract_if(.., |&mut (_, root)| live[root]).map(|store| store.0));
            pending.iter().for_each(|&store| live[store] = true);
        }
        live
    }
}

/// Replaces each phi that can have only one value by that value.
fn forward_phis(body: &mut Body) {
    let mut phis: Vec<u32> = (0..body.insts.len() as u32).filter(|&at| body.insts[at as usize].op == Op::Phi).collect();
    if phis.is_empty() {
        return;
    }
    let mut equal: Vec<Option<Value>> = vec![None; body.insts.len()];
    let resolve = |equal: &[Option<Value>], mut value: Value| {
        while let Value::Inst(id) = value
            && let Some(other) = equal[id as usize]
        {
            value = other;
        }
        value
    };
    let total = phis.len();
    loop {
        let count = phis.len();
        phis.retain(|&phi| {
            let sources = body.args(phi).iter().step_by(2).map(|&value| resolve(&equal, value));
            let mut others = sources.filter(|&value| value != Value::Inst(phi));
            let only = others.next().filter(|&first| others.all(|value| value == first));
            equal[phi as usize] = only;
            only.is_none()
        });
        if phis.len() == count {
            break;
        }
    }
    if phis.len() < total {
        for inst in &body.insts {
            body.operands[inst.args].iter_mut().for_each(|arg| *arg = resolve(&equal, *arg));
        }
        body.marks.iter_mut().flat_map(|mark| &mut mark.scalar).for_each(|it| it.1 = resolve(&equal, it.1));
    }
}
