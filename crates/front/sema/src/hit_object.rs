//! The namespace `dx`, and the objects that last only as long as a shader runs.

use base::{Result, Span, bail};
use ir::{Access, NodeKind, ObjectKind};
use syntax::ast::Name;

use crate::builtin::Builtin;
use crate::scope::{Entity, ScopeId};
use crate::{Checker, Object, ObjectClass, Type, TypeKind};

impl Object {
    pub fn is_hit_object(self) -> bool {
        self.kind() == Some(ObjectKind::HitObject)
    }

    pub fn node(self) -> Option<NodeKind> {
        if let ObjectKind::Node(kind) = self.kind()? { Some(kind) } else { None }
    }
}

impl Checker<'_> {
    /// Its members are really declared, so that `using namespace` finds them.
    pub fn dx_namespace(&mut self) -> Entity {
        let hit = Entity::Type(self.made_object(ObjectKind::HitObject, Type::VOID));
        let function = Entity::Builtin(Builtin::Function);
        for (name, entity) in [("HitObject", hit), ("MaybeReorderThread", function), ("IsDebuggerPresent", function)] {
            let symbol = self.context.names.intern(name);
            self.scopes.set(ScopeId::DX, Name { symbol, span: Span::NONE }, entity);
        }
        Entity::Namespace(ScopeId::DX)
    }

    /// The type of an object that an intrinsic makes.
    pub fn made_object(&mut self, kind: ObjectKind, element: Type) -> Type {
        let is_read_only = matches!(kind, ObjectKind::HitObject | ObjectKind::Node(NodeKind::EmptyOutput));
        let class = ObjectClass::Resource(kind, if is_read_only { Access::Read } else { Access::ReadWrite });
        self.types.intern(TypeKind::Object(Object { class, element, count: 0 }))
    }

    /// The application cannot provide a query, a hit object or a node's records.
    pub fn refuse_transient(&self, ty: Type, span: Span) -> Result<()> {
        let inner = self.types.innermost(ty);
        match self.types.kind(inner) {
            TypeKind::Record(id) if self.types.summary(inner).objects => {
                self.types.records[id].fields.iter().try_for_each(|field| self.refuse_transient(field.ty, span))
            }
            TypeKind::Object(it)
                if it.is_hit_object()
                    || it.node().is_some()
                    || matches!(it.kind(), Some(ObjectKind::RayQuery | ObjectKind::LinearMatrix)) =>
            {
                bail!(Intangible, span, "a global that holds a '{}' must be static", self.show(inner))
            }
            _ => Ok(()),
        }
    }
}
