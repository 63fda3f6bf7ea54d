//! Ray payloads, and which stages may read and write their fields.

use base::{Result, Span, bail, error};

use crate::Rules;
use crate::{AttributeKind, Checker, ExprId, ExprKind, RecordId, Type};

impl Checker<'_> {
    /// Every field of a `[raypayload]` struct says who reads and writes it, unless it is a payload itself.
    pub fn check_payload_fields(&mut self, id: RecordId) {
        for field in self.types.records[id]
            .fields
            .iter()
            .filter(|it| it.details.payload_access.is_some())
            .cloned()
            .collect::<Vec<_>>()
        {
            let checked = self.check_access(&field);
            self.attempt(checked);
        }
        let record = &self.program.types.records[id];
        if !record.attributes.has(AttributeKind::RayPayload) || !self.has_payload_qualifiers() {
            return;
        }
        let lacking = record.fields.iter().find(|it| it.details.payload_access.is_none() && !self.is_payload(it.ty));
        if let Some(field) = lacking {
            let problem = error!(
                Payload,
                record.span,
                "the payload's field '{}' needs 'read' and 'write'",
                self.text(field.name)
            );
            self.report(problem.label(field.span, "this field"));
        }
    }

    /// What a stage writes, a later one must read, and the other way round.
    fn check_access(&self, field: &crate::Field) -> Result<()> {
        const CALLER: u8 = 1;
        const FINISHERS: u8 = 2 | 4;
        const ANY_HIT: u8 = 8;
        let (read, written) = field.details.payload_access.unwrap_or_default();
        let is_unread = written & FINISHERS != 0 && read & CALLER == 0 || written != 0 && read == 0;
        let is_unwritten = read & !CALLER != 0 && written & (CALLER | ANY_HIT) == 0 || read != 0 && written == 0;
        match self.text(field.name) {
            _ if field.details.payload_access.is_none() || !self.follows(Rules::DIRECT3D_LIMITS) => Ok(()),
            name if is_unread => bail!(Payload, field.span, "a stage writes '{name}', but no later one reads it"),
            name if is_unwritten => bail!(Payload, field.span, "a stage reads '{name}', but no earlier one writes it"),
            name if self.is_payload(field.ty) => {
                bail!(Payload, field.span, "'{name}' is a payload, whose own fields say who uses them")
            }
            _ => Ok(()),
        }
    }

    fn is_payload(&self, ty: Type) -> bool {
        self.types.as_record(ty).is_some_and(|id| self.types.records[id].attributes.has(AttributeKind::RayPayload))
    }

    pub fn check_payload(&self, arg: ExprId) -> Result<()> {
        let declared =
            if let ExprKind::Variable(id) = self.exprs[arg].kind { self.variables[id].span } else { self.span(arg) };
        self.check_payload_type(self.ty(arg), declared)
    }

    pub fn check_payload_type(&self, ty: Type, span: Span) -> Result<()> {
        if self.types.summary(ty).objects {
            bail!(Intangible, span, "'{}' holds an object, so it cannot be a payload", self.show(ty));
        }
        if !self.is_payload(ty) && self.has_payload_qualifiers() && self.stage() == ir::Stage::Library {
            bail!(Payload, span, "'{}' is used as a payload, so it needs the attribute [raypayload]", self.show(ty));
        }
        self.refuse_long_vectors(ty, span)
    }
}
