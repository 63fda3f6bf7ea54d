//! One compile's part in a pipeline.

use base::{HashMap, Span};
use ir::{Claim, GlobalId, Module, Origin, Owner, ResourceId};
use link::{Identity, Request, Varying};
use report::Location;

use crate::{Diagnostic, Job, Target};

/// What the first compile of a stage finds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub inputs: Vec<Varying>,
    pub places: HashMap<GlobalId, Option<Location>>,
    pub requests: Vec<Request>,
    /// Each with the input of the next stage that it belongs at.
    pub mismatches: Vec<(GlobalId, Diagnostic)>,
}

impl Job<'_> {
    /// Joins a module as lowered to its neighbours. One that does not fit the next stage stays as it is.
    pub(crate) fn join_stages(&mut self, module: &mut Module) {
        let heeds_locations = matches!(self.options.target, Target::SpirV | Target::Wgsl);
        if let Some(Err(mismatches)) = self.options.link.as_ref().map(|it| it.apply(module, heeds_locations)) {
            let resolved = mismatches.into_iter().map(|it| (it.input, self.resolve(*it.problem)));
            self.output.findings.mismatches = resolved.collect();
        }
    }

    /// Notes what an optimised module reads.
    pub(crate) fn note_inputs(&mut self, module: &Module) {
        let inputs = link::inputs(module);
        let mut place = |span: Span| self.resolve(*base::error!(Varying, span, "")).location;
        let places = inputs.iter().map(|it| (it.id, place(module.globals[it.id].span))).collect();
        self.output.findings.places = places;
        self.output.findings.inputs = inputs;
    }

    /// Notes the slots that the writer has taken.
    pub(crate) fn note_claims(&mut self, module: &Module) {
        let mut claims = std::mem::take(&mut self.placements.claims);
        if matches!(self.options.target, Target::Dxil | Target::Dxbc) {
            let claim = |(id, resource): (ResourceId, &ir::Resource)| {
                let count = Some(module.types.innermost(resource.ty).1).filter(|&it| it > 0).unwrap_or(u32::MAX);
                let plain = Claim::new(Owner::Resource(id), self.placements.resources[id]?, count);
                Some(Claim { table: module.object_of(id).class(), ..plain })
            };
            claims.extend(module.resources.iter().filter_map(claim));
        }
        self.output.findings.requests = claims.into_iter().map(|claim| self.request(module, claim)).collect();
    }

    fn request(&self, module: &Module, claim: Claim) -> Request {
        let (id, role) = match claim.owner {
            Owner::Resource(id) => (id, String::new()),
            Owner::Element((id, index)) => (id, format!("{index:?}")),
            Owner::Counter((id, index)) => (id, format!("counter {index:?}")),
            Owner::Pair((id, index), sampler) => {
                (id, format!("{index:?} {:?}", sampler.map(|it| (&module.resources[it.0].name, it.1))))
            }
            Owner::Added(hash) => {
                return Request::new(
                    claim,
                    Identity { name: "a buffer that hlslc adds".into(), details: hash.to_string() },
                );
            }
        };
        let (resource, object) = (&module.resources[id], module.object_of(id));
        let identity = match resource.origin {
            // Every view of a heap has one slot, as has a texture with the sampler that Vulkan combines it with.
            Origin::Heap => Identity { name: resource.name.clone(), details: role },
            _ if resource.is_combined && self.options.target == Target::SpirV => {
                Identity { name: String::new(), details: format!("combined {}", claim.first) }
            }
            _ => {
                let details = format!("{role} {:?}", (object.kind, object.access, resource.register, resource.space));
                Identity { name: resource.name.clone(), details }
            }
        };
        let contents = module.types.as_struct(object.element).filter(|_| object.is_block());
        let first_member = contents.map(|it| it.fields.first().map(|field| field.name.clone()).unwrap_or_default());
        let is_own = matches!(claim.owner, Owner::Resource(_));
        let is_placed = if is_own { resource.binding.is_some() } else { resource.counter_binding.is_some() };
        let is_fixed = match self.options.target {
            Target::Dxil | Target::Dxbc => resource.register.is_some(),
            Target::SpirV => is_placed || is_own && !self.options.spirv.bindings.registers.is_empty(),
            Target::Wgsl => is_placed && !resource.is_combined,
            Target::Metal => is_own && self.options.metal.slots.places(resource),
            _ => false,
        };
        let is_counter = matches!(claim.owner, Owner::Counter(_));
        Request {
            block: self.output.dependencies.first().cloned().zip(first_member),
            is_fixed,
            keeps_number: !is_counter && resource.register.is_some_and(|it| it.1 == claim.first),
            has_register: !is_counter && resource.register.is_some(),
            is_used: resource.is_used,
            ..Request::new(claim, identity)
        }
    }
}
