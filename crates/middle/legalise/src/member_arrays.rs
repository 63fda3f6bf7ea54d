//! DXC binds each element of an array of resources inside a struct or `cbuffer` alone, and only those that are used.

use std::collections::BTreeMap;

use base::HashSet;
use ir::{Module, Op, Resource, ResourceId, Value};

pub fn split(module: &mut Module) {
    let is_member = |it: &Resource| it.is_used && (it.first_member.is_some() || it.block.is_some());
    if !module.resources.values().any(|it| is_member(it) && module.types.as_array(it.ty).is_some()) {
        return;
    }
    let mut handles = Vec::new();
    for function in module.functions.values() {
        module.walk(function.body, &mut |value| handles.extend((module[value].op == Op::Handle).then_some(value)));
    }
    let resource_of = |handle: Value| ResourceId(module[handle].imm as u32);
    let index_of = |handle: Value| module.bits(module.args(handle)[0]).map(|index| index as u32);
    handles.retain(|&handle| is_member(&module.resources[resource_of(handle)]));
    let whole: HashSet<ResourceId> =
        handles.iter().filter(|&&it| index_of(it).is_none()).map(|&it| resource_of(it)).collect();
    let mut users = BTreeMap::<_, Vec<Value>>::new();
    for &handle in &handles {
        let id = resource_of(handle);
        users.entry((id, index_of(handle).filter(|_| !whole.contains(&id)))).or_default().push(handle);
    }
    // Every member is made again, to keep their order.
    for ((id, index), handles) in users {
        let mut resource = Resource { is_used: true, ..module.resources[id].clone() };
        module.resources[id].is_used = false;
        if let Some(index) = index {
            (resource.name, resource.ty) =
                (format!("{}.{index}", resource.name), module.types.innermost(resource.ty).0);
            resource.register = resource.register.map(|(class, first)| (class, first.saturating_add(index)));
        }
        let new = module.resources.push(resource);
        for handle in handles {
            module[handle].imm = new.0.into();
            if index.is_some() {
                module[handle].args = module.lists.add(&[Value::NONE]);
            }
        }
    }
}
