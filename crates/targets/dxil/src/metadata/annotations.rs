//! What LLVM's types leave out: the direction of parameters, and which stages touch a payload's fields.

use ir::Stage;

use super::Describer;
use bitcode::{Metadata, TypeKind, Value};

impl Describer<'_> {
    pub(super) fn annotate(&mut self) {
        let structs = self.reflector.as_mut().map(|it| std::mem::take(&mut it.annotations)).unwrap_or_default();
        let functions = if self.options.profile.stage == Stage::Library { self.function_annotations() } else { vec![] };
        let kinds = (0..).zip([structs, functions]).filter(|(_, items)| !items.is_empty());
        let nodes: Vec<_> =
            kinds.map(|(kind, items)| Metadata::Node([self.int(kind)].into_iter().chain(items).collect())).collect();
        self.module.named.extend((!nodes.is_empty()).then_some(("dx.typeAnnotations", nodes)));
        self.annotate_payloads();
    }

    /// Says of each function's result and parameters whether they are in, out or both.
    fn function_annotations(&mut self) -> Vec<Metadata> {
        const OUT: u32 = 1;
        const IN_OUT: u32 = 2;
        let sources: base::HashMap<u32, ir::FunctionId> = self.declared.iter().map(|(&id, &own)| (own, id)).collect();
        let mut items = Vec::new();
        for id in 0..self.module.functions.len() as u32 {
            let function = &self.module.functions[id as usize];
            let TypeKind::Function(_, parameters) = self.module.kind(function.ty) else { continue };
            if function.is_operation {
                continue;
            }
            let mut ways = vec![if sources.contains_key(&id) { OUT } else { IN_OUT }; 1 + parameters.len()];
            let passing = sources.get(&id).map_or(&[][..], |&source| &self.ir.functions[source].passing);
            for (way, passing) in ways.iter_mut().rev().zip(passing.iter().rev().skip(1)) {
                *way = u32::from(passing.is_written) << u32::from(passing.is_read);
            }
            ways[0] = OUT;
            let way = |way| Metadata::Node(vec![self.int(way), Metadata::Node(vec![]), Metadata::Node(vec![])]);
            items.extend([Metadata::Value(Value::Function(id)), Metadata::Node(ways.into_iter().map(way).collect())]);
        }
        items
    }

    fn annotate_payloads(&mut self) {
        let mut items = vec![self.int(0)];
        for &(ty, made) in self.structs {
            let fields = self.ir.types.as_struct(ty).map_or(&[][..], |it| &it.fields);
            if fields.iter().any(|field| field.payload_access.is_some()) {
                let fields = fields.iter().map(|it| Metadata::Node(self.ints(&[0, access_mask(it)]))).collect();
                items.extend([Metadata::Value(self.module.undef(made)), Metadata::Node(fields)]);
            }
        }
        if items.len() > 1 && self.options.validator >= (1, 6) {
            self.name("dx.dxrPayloadAnnotations", items);
        }
    }
}

/// Four bits for each stage, of which the first two say that it reads and that it writes.
fn access_mask(field: &ir::Field) -> u32 {
    let (read, written) = field.payload_access.unwrap_or_default();
    (0..4).map(|stage| u32::from(read >> stage & 1 | (written >> stage & 1) << 1) << (4 * stage)).sum()
}
