//! The templates in `vk`: buffer pointers, and types spelled in SPIR-V's own terms. Their instances are structs.

use base::{List, Result, Span, Symbol, bail};
use syntax::ast::{self, Name, Segment};

use crate::Rules;
use crate::attribute::Subject;
use crate::scope::Entity;
use crate::{Arg, AttributeKind, Attributes, Checker, Elem, ExprId, ExprKind, Qualifiers, Record, Summary, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VulkanTemplate {
    /// The pointee and an alignment, or 0. Its one field is the address.
    BufferPointer,
    /// An opcode, a size, an alignment, and operands.
    SpirvType,
    /// An opcode and operands.
    SpirvOpaqueType,
    IntegralConstant,
    Literal,
    /// The number that a `vk::ext_type_def` function defines.
    ExtType,
    /// Another name for its argument.
    ExtResultId,
}

impl VulkanTemplate {
    pub(crate) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "BufferPointer" => Self::BufferPointer,
            "SpirvType" => Self::SpirvType,
            "SpirvOpaqueType" => Self::SpirvOpaqueType,
            "integral_constant" => Self::IntegralConstant,
            "Literal" => Self::Literal,
            "ext_type" => Self::ExtType,
            "ext_result_id" => Self::ExtResultId,
            _ => return None,
        })
    }
}

impl Record {
    /// Whether it is a SPIR-V type, which has no fields and yet holds a value.
    pub fn is_opaque(&self) -> bool {
        use VulkanTemplate::*;
        matches!(self.vulkan, Some(SpirvType | SpirvOpaqueType | ExtType))
    }

    /// The size and alignment that a `vk::SpirvType` states.
    pub fn spirv_layout(&self) -> Option<(u64, u64)> {
        match (self.vulkan?, &self.args[..]) {
            (VulkanTemplate::SpirvType, &[_, Arg::Value(size), Arg::Value(align), ..]) => {
                Some(((size as u32).into(), (align as u32).max(1).into()))
            }
            _ => None,
        }
    }
}

/// Whether a variable is one of the module's, in the class that it names, wherever it is declared.
pub fn has_own_storage_class(attributes: &Attributes) -> bool {
    const FUNCTION: u32 = 7;
    attributes.number(AttributeKind::StorageClass).is_some_and(|class| class != FUNCTION)
}

impl Checker<'_> {
    pub fn vulkan_type(&mut self, template: VulkanTemplate, name: Symbol, args: &[Arg], span: Span) -> Result<Type> {
        use Arg::{Type as Of, Value};
        use VulkanTemplate::*;
        if !self.follows(Rules::VULKAN_TYPES) {
            bail!(NotImplemented, span, "'vk::{}' is not implemented for {}", self.text(name), self.destination().name);
        }
        let are_types = |operands: &[Arg]| operands.iter().all(|it| matches!(it, Of(_)));
        let args = match (template, args) {
            (ExtResultId, &[Of(ty)]) => return Ok(ty),
            (BufferPointer, &[Of(ty), ..]) if self.types.summary(ty).objects || ty.bare() == Type::VOID => {
                bail!(Intangible, span, "'{}' is not plain data, so it has no address", self.show(ty))
            }
            (BufferPointer, &[Of(ty)]) => &[Of(ty), Value(0)],
            (BufferPointer, &[Of(_), Value(align)]) if align == 0 || (align as u32).is_power_of_two() => args,
            (SpirvType, [Value(_), Value(_), Value(_), operands @ ..]) if are_types(operands) => args,
            (SpirvOpaqueType, [Value(_), operands @ ..]) if are_types(operands) => args,
            (IntegralConstant, &[Of(ty), Value(_)]) if self.types.underlying(ty).is_scalar() => args,
            (Literal, &[Of(ty)]) if self.vulkan_args(ty, IntegralConstant).is_some() => args,
            (Literal, _) => bail!(Template, span, "the argument of 'vk::Literal' must be a 'vk::integral_constant'"),
            (ExtType, [Value(_)]) => args,
            _ => bail!(Template, span, "wrong template arguments for 'vk::{}'", self.text(name)),
        };
        if let Some(&known) = self.vulkan_types.get(&(name, args.to_vec())) {
            return Ok(known);
        }
        let address = [("address", Type::scalar(Elem::U64))];
        let ty = self.plain_struct(name, if template == BufferPointer { &address } else { &[] });
        self.vulkan_types.insert((name, args.to_vec()), ty);
        let depth = args.iter().map(|arg| if let Of(ty) = *arg { self.types.summary(ty).depth } else { 0 }).max();
        let value = Name { symbol: self.context.names.intern("value"), span };
        let Some(id) = self.types.as_record(ty) else { return Ok(ty) };
        let record = &mut self.types.records[id];
        (record.vulkan, record.args, record.span) = (Some(template), args.to_vec(), span);
        if record.is_opaque() {
            record.summary = Summary { leaves: 1, data: true, ..record.summary };
        }
        record.summary.depth = depth.unwrap_or(0) + 1;
        if let (IntegralConstant, &[Of(of), Value(number)]) = (template, args) {
            let (scope, scalar) = (record.scope, self.types.underlying(of).elem().scalar());
            let bits = ir::fold::convert(ir::Scalar::I64, scalar, number as u64);
            self.scopes.set(scope, value, Entity::Constant(of.bare(), bits));
        }
        self.check_size(ty, span).map(|()| ty)
    }

    /// The arguments of a type, if it is an instance of the template.
    pub fn vulkan_args(&self, ty: Type, template: VulkanTemplate) -> Option<&[Arg]> {
        let record = &self.types.records[self.types.as_record(ty)?];
        (record.vulkan == Some(template)).then_some(&record.args)
    }

    /// `pointer.Get()`, if that is what a method call is.
    pub fn dereference(&mut self, pointer: ExprId, name: Name, args: &[ExprId], span: Span) -> Option<Result<ExprId>> {
        let &[Arg::Type(pointee), _] = self.vulkan_args(self.ty(pointer), VulkanTemplate::BufferPointer)? else {
            return None;
        };
        (self.text(name.symbol) == "Get" && args.is_empty()).then(|| {
            self.require_complete(pointee, span)?;
            Ok(self.add(ExprKind::Contents(pointer), pointee, span))
        })
    }

    /// `vk::static_pointer_cast`, which goes only to a base, and `vk::reinterpret_pointer_cast`.
    pub fn pointer_cast(&mut self, segment: Segment, args: &[ExprId], span: Span) -> Result<ExprId> {
        let pointee = |c: &Self, ty| match c.vulkan_args(ty, VulkanTemplate::BufferPointer) {
            Some(&[Arg::Type(pointee), _]) => Some(pointee),
            _ => None,
        };
        let (wanted, name) =
            (self.template_args(segment.args.unwrap_or_default())?, self.context.names.intern("BufferPointer"));
        let ty = self.vulkan_type(VulkanTemplate::BufferPointer, name, &wanted, span)?;
        let from = if let [only] = *args { pointee(self, self.ty(only)) } else { None };
        let fits = |(from, to): (Type, Type)| match self.text(segment.name.symbol) {
            "static_pointer_cast" => from.bare() == to.bare() || self.types.derives_from(from, to),
            other => other == "reinterpret_pointer_cast",
        };
        if !from.zip(pointee(self, ty)).is_some_and(fits) {
            return Err(self.no_overload(segment.name, args, span));
        }
        self.cast(args[0], ty.without(Qualifiers::CONST), span)
    }

    /// One of SPIR-V's built-in variables is an input or an output, however often it is declared.
    pub fn check_builtin_direction(&self, attributes: &Attributes) -> Result<()> {
        use AttributeKind::{BuiltinInput, BuiltinOutput};
        for (own, other) in [(BuiltinInput, BuiltinOutput), (BuiltinOutput, BuiltinInput)] {
            if let Some(it) = attributes.get(own)
                && self
                    .variables
                    .values()
                    .any(|earlier| earlier.details.attributes.number(other) == Some(it.numbers[0]))
            {
                bail!(Attribute, it.span, "the built-in {} cannot be both an input and an output", it.numbers[0]);
            }
        }
        Ok(())
    }

    /// The type in `using Name [[attributes]] = Type;`.
    pub fn aliased(&mut self, attributes: List<ast::Attribute>, ty: ast::TypeId) -> Result<Type> {
        let (ty, attributes) = (self.resolve(ty)?, self.attributes(attributes, Subject::TYPEDEF));
        self.require_for(ty, &attributes);
        Ok(ty)
    }

    /// Keeps the capabilities and extensions of an alias: with its type if that is SPIR-V's, or else for the module.
    pub fn require_for(&mut self, ty: Type, attributes: &Attributes) {
        let kept = match self.types.as_record(ty).filter(|&id| self.types.records[id].is_opaque()) {
            Some(id) => &mut self.program.types.records[id].attributes.0,
            None => &mut self.program.requirements,
        };
        kept.extend_from_slice(&attributes.0);
    }
}
