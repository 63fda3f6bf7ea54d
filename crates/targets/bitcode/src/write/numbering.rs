//! Finds what a module uses, and numbers it. The validator refuses unused declarations.

use crate::debug::{Debug, Record};
use crate::{Body, Constant, Linkage, Metadata, Module, Type, Value};

const UNUSED: u32 = u32::MAX;

pub struct Numbering {
    /// Each type after its parts.
    pub types: Vec<Type>,
    pub globals: Vec<u32>,
    pub functions: Vec<u32>,
    pub constants: Vec<u32>,
    type_ids: Vec<u32>,
    global_ids: Vec<u32>,
    function_ids: Vec<u32>,
    constant_ids: Vec<u32>,
}

fn is_element(module: &Module, value: Value) -> bool {
    matches!(module.constant_of(value), Some(Constant::Element(_)))
}

impl Numbering {
    pub fn new(module: &Module) -> Self {
        let mut it = Self {
            types: Vec::with_capacity(module.types.items.len()),
            globals: vec![],
            functions: Vec::with_capacity(module.functions.len()),
            constants: Vec::with_capacity(module.constants.items.len()),
            type_ids: vec![UNUSED; module.types.items.len()],
            global_ids: vec![UNUSED; module.globals.len()],
            function_ids: vec![UNUSED; module.functions.len()],
            constant_ids: vec![UNUSED; module.constants.items.len()],
        };
        for (id, function) in module.functions.iter().enumerate() {
            let Some(body) = &function.body else { continue };
            it.mark(module, Value::Function(id as u32));
            for inst in &body.insts {
                it.mark_type(module, inst.ty);
                body.operands[inst.args].iter().for_each(|&arg| it.mark(module, arg));
            }
            body.attachments.iter().for_each(|(_, _, node)| it.mark_metadata(module, node));
        }
        for (id, _) in (0..).zip(&module.globals).filter(|(_, global)| global.linkage == Linkage::Appending) {
            it.mark(module, Value::Global(id));
        }
        module.debug.iter().for_each(|debug| it.mark_debug(module, debug));
        module.named.iter().flat_map(|(_, nodes)| nodes).for_each(|node| it.mark_metadata(module, node));

        // LLVM lists this type in every module, and vkd3d reads no metadata without it.
        it.mark_type(module, Type::METADATA);
        // As in DXC, an element's address belongs to the functions that use it; vkd3d reads it nowhere else.
        let described = module.debug.iter().flat_map(|debug| &debug.records);
        let described: base::HashSet<_> = described
            .filter_map(|record| if let &Record::Value(value) = record { Some(value) } else { None })
            .collect();
        it.constants.retain(|&id| !is_element(module, Value::Constant(id)) || described.contains(&Value::Constant(id)));
        // Scalars come first, so that aggregates need no forward reference, and by type, to switch types seldom.
        let key = |&id: &u32| u64::from(module.constants.items[id as usize].0.0) << 32 | u64::from(id);
        let mut keys: Vec<u64> = it.constants.iter().map(key).collect();
        keys.sort_unstable();
        it.constants = keys.into_iter().map(|key| key as u32).collect();
        it.globals.sort_unstable();
        it.functions.sort_unstable();
        let mut next = 0..;
        for (used, ids) in [
            (&it.globals, &mut it.global_ids),
            (&it.functions, &mut it.function_ids),
            (&it.constants, &mut it.constant_ids),
        ] {
            used.iter().zip(&mut next).for_each(|(&id, number)| ids[id as usize] = number);
        }
        it
    }

    /// Numbers the constants that belong to one function, from `first`, and returns them.
    pub fn adopt(&mut self, module: &Module, body: &Body, first: u32) -> Vec<u32> {
        let first_shared = self.count() - self.constants.len() as u32;
        let is_shared = |id: u32| {
            let place = self.constant_ids[id as usize].wrapping_sub(first_shared);
            self.constants.get(place as usize) == Some(&id)
        };
        let operands = body.insts.iter().flat_map(|inst| &body.operands[inst.args]);
        let own = operands.filter_map(|&arg| match arg {
            Value::Constant(id) if is_element(module, arg) && !is_shared(id) => Some(id),
            _ => None,
        });
        let mut own: Vec<u32> = if self.globals.is_empty() { Vec::new() } else { own.collect() };
        own.sort_unstable();
        own.dedup();
        own.iter().zip(first..).for_each(|(&id, number)| self.constant_ids[id as usize] = number);
        own
    }

    #[inline(always)]
    fn mark(&mut self, module: &Module, value: Value) {
        if self.is_new(value) {
            self.add(module, value);
        }
    }

    #[inline(always)]
    fn is_new(&self, value: Value) -> bool {
        !matches!(value, Value::Inst(_) | Value::Block(_)) && self.value(value) == UNUSED
    }

    fn add(&mut self, module: &Module, value: Value) {
        let (ids, list, id) = match value {
            Value::Inst(_) | Value::Block(_) => return,
            Value::Constant(id) => (&mut self.constant_ids, &mut self.constants, id),
            Value::Global(id) => (&mut self.global_ids, &mut self.globals, id),
            Value::Function(id) => (&mut self.function_ids, &mut self.functions, id),
        };
        ids[id as usize] = 0;
        list.push(id);
        self.mark_type(module, module.type_of_constant(value));
        if let Some(Constant::Aggregate(parts) | Constant::Element(parts)) = module.constant_of(value) {
            parts.iter().for_each(|&part| self.mark(module, part));
        } else if let Some(&Constant::Cast(global)) = module.constant_of(value) {
            self.mark(module, global);
        } else if let Value::Global(id) = value
            && let Some(initial) = module.globals[id as usize].initial
        {
            self.mark(module, initial);
        }
    }

    fn mark_debug(&mut self, module: &Module, debug: &Debug) {
        for record in &debug.records {
            if let &Record::Value(value) = record {
                self.mark(module, value);
            }
        }
        let functions = (0..module.functions.len() as u32).filter_map(|id| debug.functions.get(&id));
        for note in functions.flat_map(|lines| &lines.notes) {
            note.offset.into_iter().chain([Value::Function(note.callee)]).for_each(|value| self.mark(module, value));
        }
    }

    #[inline(always)]
    fn mark_type(&mut self, module: &Module, ty: Type) {
        if self.type_ids[ty.0 as usize] == UNUSED {
            self.add_type(module, ty);
        }
    }

    fn add_type(&mut self, module: &Module, ty: Type) {
        module.parts(ty).iter().for_each(|&part| self.mark_type(module, part));
        self.type_ids[ty.0 as usize] = self.types.len() as u32;
        self.types.push(ty);
    }

    fn mark_metadata(&mut self, module: &Module, metadata: &Metadata) {
        match metadata {
            Metadata::Null | Metadata::Text(_) => {}
            Metadata::Value(value) => self.mark(module, *value),
            Metadata::Node(items) | Metadata::Distinct(items) => {
                for item in items {
                    match item {
                        Metadata::Value(value) => self.mark(module, *value),
                        _ => self.mark_metadata(module, item),
                    }
                }
            }
        }
    }

    pub fn ty(&self, ty: Type) -> u64 {
        self.type_ids[ty.0 as usize].into()
    }

    /// The number of a value that is not local to a function.
    #[inline]
    pub fn value(&self, value: Value) -> u32 {
        match value {
            Value::Constant(id) => self.constant_ids[id as usize],
            Value::Global(id) => self.global_ids[id as usize],
            Value::Function(id) => self.function_ids[id as usize],
            Value::Inst(_) | Value::Block(_) => UNUSED,
        }
    }

    pub fn count(&self) -> u32 {
        (self.globals.len() + self.functions.len() + self.constants.len()) as u32
    }
}
