//! Subobjects: globals that put a piece of a ray tracing pipeline's state into a library.

use base::{Result, bail};
use ir::{RootSignatureText, Subobject, SubobjectKind};
use syntax::ast;

use crate::{Checker, Elem, ExprId, ExprKind, Type, VariableId};

/// Each with its counts of strings and of numbers.
const KINDS: &[(&str, SubobjectKind, usize, usize)] = &[
    ("StateObjectConfig", SubobjectKind::StateObjectConfig, 0, 1),
    ("GlobalRootSignature", SubobjectKind::GlobalRootSignature, 1, 0),
    ("LocalRootSignature", SubobjectKind::LocalRootSignature, 1, 0),
    ("SubobjectToExportsAssociation", SubobjectKind::Association, 2, 0),
    ("RaytracingShaderConfig", SubobjectKind::ShaderConfig, 0, 2),
    ("RaytracingPipelineConfig", SubobjectKind::PipelineConfig, 0, 1),
    ("RaytracingPipelineConfig1", SubobjectKind::PipelineConfigWithFlags, 0, 2),
    ("TriangleHitGroup", SubobjectKind::TriangleHitGroup, 2, 0),
    ("ProceduralPrimitiveHitGroup", SubobjectKind::ProceduralHitGroup, 3, 0),
];

pub fn is_named(name: &str) -> bool {
    KINDS.iter().any(|kind| kind.0 == name)
}

impl Checker<'_> {
    /// Records a variable if it is a subobject.
    #[inline]
    pub fn subobject(&mut self, id: VariableId, init: Option<ast::ExprId>) -> Result<()> {
        let crate::Variable { ty, span, name, .. } = self.variables[id];
        let Some(record) = self.types.as_record(ty).filter(|_| self.is_effect_state(ty)) else { return Ok(()) };
        let type_name = self.text(self.types.records[record].name);
        let Some(&(type_name, kind, strings, numbers)) = KINDS.iter().find(|it| it.0 == type_name) else {
            return Ok(());
        };
        let Some(ast::ExprKind::List(items)) = init.map(|init| self.ast.exprs[init].kind) else {
            bail!(Declaration, span, "a '{type_name}' needs an initializer in braces");
        };
        let mut it = Subobject { name: self.text(name).into(), kind, strings: vec![], numbers: vec![], span };
        for &item in &self.ast.expr_lists[items] {
            if let ast::ExprKind::String(tokens) = self.ast.exprs[item].kind {
                it.strings.push(self.joined_string(tokens));
                continue;
            }
            let value = self.expr(item)?;
            let ty = self.types.underlying(self.ty(value));
            if ty.is_numeric() && !ty.is_matrix() {
                let converted = self.convert(value, Type::scalar_or_vector(Elem::U32, ty.count()))?;
                let Some(scalars) = self.constant(converted) else {
                    bail!(Declaration, self.span(value), "a subobject's numbers must be constant");
                };
                it.numbers.extend(scalars.iter().map(|&bits| bits as u32));
            } else {
                it.strings.push(self.string_constant(value)?);
            }
        }
        if (it.strings.len(), it.numbers.len()) != (strings, numbers) {
            bail!(Declaration, span, "a '{type_name}' is made of {strings} strings and {numbers} numbers");
        }
        if matches!(
            kind,
            SubobjectKind::Association | SubobjectKind::GlobalRootSignature | SubobjectKind::LocalRootSignature
        ) && it.strings[0].text.is_empty()
        {
            bail!(Declaration, span, "the first string of a '{type_name}' cannot be empty");
        }
        if self.body.function.is_none() {
            self.subobjects.push(it);
        }
        Ok(())
    }

    fn string_constant(&self, mut value: ExprId) -> Result<RootSignatureText> {
        let span = self.span(value);
        while let ExprKind::Variable(id) = self.exprs[value].kind
            && let Some(init) = self.variables[id].init.filter(|&init| init < value)
        {
            value = init;
        }
        let ExprKind::String(index) = self.exprs[value].kind else {
            bail!(Declaration, span, "a subobject is made of constant strings and numbers");
        };
        Ok(RootSignatureText { text: self.strings[index as usize].clone(), pieces: vec![(0, self.span(value))] })
    }
}
