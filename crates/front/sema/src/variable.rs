//! Variables: local, static, group-shared and uniform.

use base::{List, Result, bail, warning};
use ir::ObjectKind;
use syntax::Leniency;
use syntax::ast::{self, Declarator, Modifiers};

use crate::Rules;
use crate::attribute::Subject;
use crate::builtin::Builtin;
use crate::scope::{Entity, Want};
use crate::{
    AttributeKind, Attributes, Checker, ExprKind, ObjectClass, Qualifiers, StmtKind, Storage, Type, Uniform, Variable,
    VariableId, follow_on,
};

/// What only parameters can have.
pub const PARAM_MODIFIERS: Modifiers =
    Modifiers::IN.union(Modifiers::OUT).union(Modifiers::PRIMITIVE).union(Modifiers::MESH);

impl Checker<'_> {
    /// Variables, fields or typedefs that share a type.
    pub fn variables(&mut self, attributes: List<ast::Attribute>, id: ast::TypeId, declarators: List<Declarator>) {
        let ast::Type { kind, modifiers, .. } = self.ast.types[id];
        // Such a local does nothing until it is used.
        if let (ast::TypeKind::Name(name), [only @ Declarator { init: None, .. }]) =
            (kind, &self.ast.declarators[declarators])
            && self.body.function.is_some()
            && let Some(entity @ Entity::Builtin(Builtin::LinearAlgebra)) = self.find(name, Want::Type)
        {
            return self.declare(only.name, entity);
        }
        let ty = match kind {
            ast::TypeKind::Auto => Ok(None),
            ast::TypeKind::Record(record) if declarators.is_empty() => self.lone_record(record).map(Some),
            _ => self.resolve(id).map(Some),
        };
        let ty = self.attempt(ty);
        let record = self.scopes.all[self.scope].record.filter(|_| self.body.function.is_none());
        let subject = match record {
            _ if modifiers.contains(Modifiers::TYPEDEF) => Subject::TYPEDEF,
            _ if declarators.is_empty() => Subject::RECORD,
            _ if self.body.function.is_some() => Subject::LOCAL,
            Some(_) if !modifiers.contains(Modifiers::STATIC) => Subject::FIELD,
            _ => Subject::GLOBAL,
        };
        let attributes = self.attributes(attributes, subject);
        if declarators.is_empty() && matches!(kind, ast::TypeKind::Name(_)) {
            self.warn_once(warning!(EmptyDeclaration, self.ast.types[id].span, "this declares nothing"));
        }
        if let ast::TypeKind::Record(id) = kind
            && declarators.is_empty()
            && let ast::Record { name: None, span, .. } = self.ast.records[id]
            && !modifiers.contains(Modifiers::TYPEDEF)
        {
            match (record, ty.flatten()) {
                (Some(record), Some(ty)) => self.anonymous_field(record, ty, span),
                (None, _) if !self.allows(Leniency::UnnamedStructs) => {
                    self.report(base::error!(Declaration, span, "this struct needs a name or a variable"))
                }
                _ => {}
            }
        }
        for declarator in &self.ast.declarators[declarators] {
            let ty = ty.map(|ty| ty.map(|ty| self.with_inferred_shape(ty, declarator.name.span)));
            let declared = match (ty, record) {
                (None, _) => Err(follow_on()),
                (Some(Some(ty)), _) if subject == Subject::TYPEDEF => {
                    let refused = PARAM_MODIFIERS | Modifiers::INTERPOLATION | Modifiers::STATIC | Modifiers::EXTERN;
                    let refused = refused | Modifiers::GROUPSHARED | Modifiers::UNIFORM;
                    self.require_for(ty, &attributes);
                    self.refuse_modifiers(modifiers, refused, "a typedef", declarator.name.span)
                        .and_then(|()| self.typedef(ty, declarator))
                }
                (Some(Some(ty)), Some(record)) if subject == Subject::FIELD => {
                    self.field(record, ty, modifiers, &attributes, declarator)
                }
                (Some(ty), _) => self.variable(ty, modifiers, &attributes, declarator).map(drop),
            };
            if self.attempt(declared).is_none() && self.declared_here(declarator.name.symbol, Want::Anything).is_none()
            {
                self.declare(declarator.name, Entity::Error);
            }
        }
    }

    /// `ty` is `None` for `auto`.
    pub fn variable(
        &mut self,
        ty: Option<Type>,
        modifiers: Modifiers,
        attributes: &Attributes,
        declarator: &Declarator,
    ) -> Result<VariableId> {
        let Declarator { name, dimensions, annotations, init, .. } = *declarator;
        let (is_local, span) = (self.body.function.is_some(), name.span);
        let (ty, value) = match (ty, init) {
            (Some(ty), _) => (self.with_dimensions(ty.settled(), dimensions, span)?, None),
            (None, Some(init)) if dimensions.is_empty() => {
                let value = self.expr(init)?;
                let value = self.settle(value);
                (self.qualify(self.ty(value).bare(), modifiers, span)?, Some(value))
            }
            (None, _) => bail!(Declaration, span, "a variable of type 'auto' needs an initializer, and is no array"),
        };
        if !declarator.qualifier.is_empty() {
            return self.define_static_member(ty, declarator);
        }
        let storage = self.storage(modifiers, attributes, ty, declarator)?;
        let ty = match self.types.as_object(ty) {
            Some(patch)
                if patch.is_patch() && storage == Storage::Uniform && self.allows(Leniency::PatchesAsArrays) =>
            {
                self.array_of(patch.element, patch.count, span)?
            }
            _ => ty,
        };

        if !is_local
            && self.options.profile.model >= ir::Model(6, 6)
            && self.scope == crate::ScopeId::GLOBAL
            && matches!(self.text(name.symbol), "ResourceDescriptorHeap" | "SamplerDescriptorHeap")
            && self.follows(Rules::SHADER_MODELS)
        {
            bail!(Redefinition, span, "'{}' is built in from shader model 6.6", self.text(name.symbol));
        }
        let is_unsized = self.types.as_array(ty).is_some_and(|(_, len)| len == 0);
        let is_unbounded = storage == Storage::Uniform && self.types.summary(ty).objects;
        if !(is_unsized && (init.is_some() || is_unbounded || self.enclosing_record().is_some() && !is_local)) {
            self.require_complete(ty, span)?;
        }
        if self.types.as_record(self.types.innermost(ty)).is_some_and(|id| self.types.records[id].is_interface) {
            if self.allows(Leniency::ClassLinkage) {
                bail!(
                    NotImplemented,
                    span,
                    "class linkage, which a variable of an interface's type needs, is not implemented"
                );
            }
            bail!(InvalidType, span, "a variable cannot be of an interface's type");
        }
        if init.is_some() && !is_local && !self.allows(Leniency::InitialisedGlobals) {
            if self.enclosing_record().is_some() && !ty.has(Qualifiers::CONST) {
                bail!(Declaration, span, "a static member with an initializer must be const");
            }
            if storage == Storage::Uniform
                && self.block.is_none()
                && ty.is_numeric()
                && !self.follows(Rules::DEFAULT_VALUES)
                || storage == Storage::GroupShared && self.follows(Rules::DIRECT3D_LIMITS)
            {
                self.report(warning!(
                    IgnoredInitializer,
                    span,
                    "the initializer is ignored, because this variable is not static"
                ));
            }
        }
        let details = self.details(attributes, annotations, if is_local { Subject::LOCAL } else { Subject::GLOBAL });
        let path = match !is_local && self.options.profile.stage == ir::Stage::Library {
            true => self.scopes.outward(self.scope).filter_map(|scope| self.scopes.all[scope].name).collect(),
            false => Box::default(),
        };
        let variable = Variable {
            name: name.symbol,
            span,
            ty,
            storage,
            modifiers,
            init: value,
            value: None,
            is_written: false,
            is_atomic: false,
            path,
            details,
        };
        self.check_builtin_direction(&variable.details.attributes)?;
        let id = self.variables.push(variable);
        self.declare(name, Entity::Variable(id));
        if let (Some(init), None) = (init, value)
            && !self.is_effect_state(ty)
            && !(storage == Storage::Uniform && !self.types.innermost(ty).is_numeric() && self.is_for_effects(init))
        {
            self.initialize(id, init)?;
        }
        self.subobject(id, init)?;
        self.check_for_fxc(id, init.is_some());
        match storage {
            Storage::Uniform => self.uniform(id)?,
            Storage::SpecConstant => self.spec_constant(id)?,
            // DXC leaves room for it in the buffer that it is declared in.
            Storage::GroupShared if let Some(block) = self.block => {
                let room = Variable { storage: Storage::Uniform, init: None, ..self.variables[id].clone() };
                let room = self.variables.push(room);
                self.blocks[block].members.push(room);
            }
            _ if is_local => {
                self.body.has_unset |= init.is_none();
                self.variables[id].init.inspect(|&value| self.warn_of_order(value, 0));
                let stmt = self.add_stmt(StmtKind::Declare(id), span);
                self.body.stmts.push(stmt);
            }
            _ => {}
        }
        Ok(id)
    }

    fn storage(
        &self,
        modifiers: Modifiers,
        attributes: &Attributes,
        ty: Type,
        declarator: &Declarator,
    ) -> Result<Storage> {
        let (span, is_static) = (declarator.name.span, modifiers.contains(Modifiers::STATIC));
        let refused = PARAM_MODIFIERS | Modifiers::INLINE | Modifiers::INTERPOLATION;
        if crate::vulkan::has_own_storage_class(attributes) {
            return Ok(Storage::Builtin);
        }
        if self.body.function.is_some() {
            let refused = refused | Modifiers::GROUPSHARED | Modifiers::UNIFORM | Modifiers::EXTERN | Modifiers::SHARED;
            self.refuse_modifiers(modifiers, refused | Modifiers::EXPORT, "a local variable", span)?;
            if self.types.innermost(ty).bare() == Type::STRING && !self.allows(Leniency::LooseModifiers) {
                bail!(InvalidType, span, "a string can only be a global variable");
            }
            return Ok(if is_static { Storage::Static } else { Storage::Local });
        }
        self.refuse_modifiers(modifiers, refused | Modifiers::VOLATILE, "a global variable", span)?;
        if is_static || modifiers.contains(Modifiers::GROUPSHARED) {
            self.refuse_modifiers(modifiers, Modifiers::UNIFORM, "a static or groupshared variable", span)?;
        }
        if is_static {
            self.refuse_modifiers(modifiers, Modifiers::EXTERN | Modifiers::EXPORT, "a static variable", span)?;
        }
        let is_constant = ty.has(Qualifiers::CONST) && declarator.init.is_some();
        Ok(match () {
            _ if attributes.has(AttributeKind::ConstantId) && is_static && !self.allows(Leniency::LooseModifiers) => {
                bail!(Attribute, span, "a specialization constant cannot be static")
            }
            _ if attributes.has(AttributeKind::ConstantId) => Storage::SpecConstant,
            _ if attributes.has(AttributeKind::BuiltinInput) || attributes.has(AttributeKind::BuiltinOutput) => {
                let is_input = attributes.has(AttributeKind::BuiltinInput);
                if !is_static
                    || is_input && (!ty.has(Qualifiers::CONST) || attributes.has(AttributeKind::BuiltinOutput))
                {
                    bail!(Attribute, span, "a built-in input must be 'static const', and a built-in output 'static'");
                }
                Storage::Builtin
            }
            _ if modifiers.contains(Modifiers::GROUPSHARED) && self.types.summary(ty).objects => {
                bail!(Intangible, span, "'{}' holds an object, so it cannot be groupshared", self.show(ty))
            }
            _ if modifiers.contains(Modifiers::GROUPSHARED) => Storage::GroupShared,
            _ if is_static
                && matches!(
                    self.types.as_object(ty).and_then(|it| it.kind()),
                    Some(ObjectKind::SubpassInput | ObjectKind::SubpassInputMs)
                ) =>
            {
                bail!(Modifier, span, "a subpass input cannot be static")
            }
            _ if self.allows(Leniency::LastStorage) && !self.types.summary(ty).objects && self.block.is_some() => {
                Storage::Uniform
            }
            _ if self.allows(Leniency::LastStorage)
                && !self.types.summary(ty).objects
                && ty.has(Qualifiers::CONST)
                && !modifiers.contains(Modifiers::UNIFORM) =>
            {
                Storage::Static
            }
            _ if is_static || ty.bare() == Type::STRING || self.is_effect_state(ty) => Storage::Static,
            _ if is_constant && self.allows(Leniency::StaticConstGlobals) => Storage::Static,
            _ => Storage::Uniform,
        })
    }

    pub(crate) fn initialize(&mut self, id: VariableId, init: ast::ExprId) -> Result<()> {
        let (ty, first, first_call) = (self.variables[id].ty, self.exprs.len(), self.global_uses.calls.len());
        // A variable that its own initializer reads needs a place.
        self.body.initializing = Some(id);
        let value = self.initializer(init, ty);
        self.body.initializing = None;
        let value = value.inspect_err(|_| self.variables[id].ty = Type::ERROR)?;
        self.variables[id].ty = self.ty(value).bare().with(ty.qualifiers());
        self.variables[id].init = Some(value);
        if ty.has(Qualifiers::CONST) && matches!(self.variables[id].storage, Storage::Local | Storage::Static) {
            self.variables[id].value = self.constant(value).map(|scalars| scalars.into_boxed_slice());
        }
        let may_have_effects = |expr: &crate::Expr| match expr.kind {
            ExprKind::Intrinsic(row, _) => row.has_effects(),
            kind => matches!(kind, ExprKind::Call(..) | ExprKind::Assign(..) | ExprKind::Update { .. }),
        };
        let is_global = self.variables[id].storage == Storage::Static && self.body.function.is_none();
        if is_global {
            self.program.static_calls.extend_from_slice(&self.program.global_uses.calls[first_call..]);
        }
        if is_global
            && !ty.has(Qualifiers::CONST)
            && self.exprs.values().as_slice()[first..].iter().any(may_have_effects)
        {
            self.eager_statics.push(id);
        }
        Ok(())
    }

    /// `static const int S::x = 1;`
    pub fn define_static_member(&mut self, ty: Type, declarator: &Declarator) -> Result<VariableId> {
        let scope = self.qualifier(false, &self.ast.segments[declarator.qualifier])?;
        let name = declarator.name;
        let Entity::Variable(id) = self.lookup(name, scope, Want::Anything)? else {
            bail!(Declaration, name.span, "'{}' is not a static member", self.text(name.symbol));
        };
        let declared = &self.variables[id];
        let is_other = self.types.innermost(declared.ty).bare() != self.types.innermost(ty).bare();
        if is_other || declared.init.is_some() && declarator.init.is_some() {
            return Err(self.redefinition(name, declared.span));
        }
        if let (Some(init), Some(scope)) = (declarator.init, scope) {
            self.variables[id].ty = ty;
            // Under `template`, the current scope already lies inside the struct's.
            let scope = if self.scopes.all[self.scope].in_template { self.scope } else { scope };
            self.within(scope, |c| c.initialize(id, init))?;
        }
        Ok(id)
    }

    fn spec_constant(&mut self, id: VariableId) -> Result<()> {
        let Variable { ty, init, span, .. } = self.variables[id];
        if !self.types.underlying(ty).is_scalar() || init.is_none_or(|init| self.constant(init).is_none()) {
            bail!(Attribute, span, "a specialization constant must be a scalar with a constant initializer");
        }
        self.uniforms.push(Uniform::Variable(id));
        Ok(())
    }

    /// A shader ignores the initializer of a uniform, but an application may start from it.
    fn note_default(&mut self, id: VariableId) {
        let Variable { ty, init: Some(init), .. } = self.variables[id] else { return };
        let number = |(leaf, bits): (Type, u64)| match self.types.underlying(leaf).elem().scalar() {
            scalar if scalar.is_float() => ir::fold::to_float(scalar, bits),
            scalar => ir::fold::to_integer(scalar, bits) as f64,
        };
        let numbers = self.constant(init).map(|all| self.types.leaves(ty).into_iter().zip(all).map(number).collect());
        self.program.defaults.extend(numbers.map(|numbers| (id, numbers)));
    }

    fn uniform(&mut self, id: VariableId) -> Result<()> {
        self.note_default(id);
        let Variable { ty, span, ref details, .. } = self.variables[id];
        let (details, object) = (details.clone(), self.types.as_object(self.types.innermost(ty)));
        let has = |kind| details.attributes.has(kind);
        let kind = match object.map(|object| object.class) {
            Some(ObjectClass::Resource(kind, access))
                if !matches!(
                    kind,
                    ObjectKind::RayQuery | ObjectKind::HitObject | ObjectKind::LinearMatrix | ObjectKind::Node(_)
                ) =>
            {
                self.check_register_class(&details, ir::Object::new(kind, access, ir::Ty::VOID).class());
                Some(kind)
            }
            Some(_) => bail!(Intangible, span, "a global '{}' must be static", self.show(ty)),
            None => {
                self.refuse_transient(ty, span)?;
                self.refuse_long_vectors(ty, span)?;
                self.check_data_register(id)?;
                None
            }
        };
        let is_subpass = matches!(kind, Some(ObjectKind::SubpassInput | ObjectKind::SubpassInputMs));
        if !is_subpass && has(AttributeKind::InputAttachmentIndex) {
            bail!(Attribute, span, "'vk::input_attachment_index' applies only to a subpass input");
        }
        if let Some(binding) = details.attributes.get(AttributeKind::Binding)
            && !self.types.summary(ty).objects
            && !self.allows(Leniency::MisplacedAttributes)
        {
            bail!(Attribute, binding.span, "plain data lies in a constant buffer, so it has no binding of its own");
        }
        if let (Some(format), Some(object)) = (details.attributes.text(AttributeKind::ImageFormat), object) {
            match self.check_image_format(format, object.element, span) {
                Err(mut problem) if self.allows(Leniency::MisplacedAttributes) => {
                    problem.severity = base::Severity::Warning;
                    self.report(problem);
                }
                checked => checked?,
            }
        }
        let counted = [ObjectKind::StructuredBuffer, ObjectKind::AppendBuffer, ObjectKind::ConsumeBuffer];
        let has_counter = kind.is_some_and(|it| counted.contains(&it)) && object.is_some_and(|it| it.is_writable());
        if has(AttributeKind::CounterBinding) && !has_counter {
            bail!(Attribute, span, "'vk::counter_binding' applies only to a buffer that has a counter");
        }
        let blocks = [AttributeKind::PushConstant, AttributeKind::ShaderRecordExt, AttributeKind::ShaderRecordNv];
        if let Some(span) = blocks.into_iter().find_map(|kind| Some(details.attributes.get(kind)?.span)) {
            let is_block = kind == Some(ObjectKind::ConstantBuffer) && self.types.as_array(ty).is_none();
            if !is_block && self.types.as_record(ty).is_none_or(|it| self.types.records[it].vulkan.is_some()) {
                bail!(Attribute, span, "a push constant or shader record must be one struct");
            }
        }
        if self.allows(Leniency::QualifiedUniforms) {
            let outer = std::iter::successors(Some(self.scope), |&it| self.scopes.all[it].parent);
            let own = self.text(self.variables[id].name).to_owned();
            let name = outer
                .filter_map(|it| self.scopes.all[it].name)
                .fold(own, |name, it| format!("{}::{name}", self.text(it)));
            self.variables[id].name = self.context.names.intern(&name);
        }
        match self.block {
            Some(block) => self.blocks[block].members.push(id),
            None => self.uniforms.push(Uniform::Variable(id)),
        }
        Ok(())
    }

    fn check_image_format(&self, format: &str, texel: Type, span: base::Span) -> Result<()> {
        let scalar = texel.elem().scalar();
        let fits = match (format.ends_with("ui"), format.ends_with('i')) {
            _ if format == "unknown" || !texel.is_numeric() => true,
            (_, false) => scalar.is_float(),
            (is_unsigned, _) => {
                !scalar.is_float()
                    && scalar.is_signed() != is_unsigned
                    && format.starts_with("r64") == (scalar.bits() == 64)
            }
        };
        if !fits {
            bail!(Attribute, span, "the format '{format}' does not hold a '{}'", self.show(texel));
        }
        Ok(())
    }
}
