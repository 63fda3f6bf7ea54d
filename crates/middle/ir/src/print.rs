//! The text form, for people and for tests.

use std::fmt::{Display, Formatter, Result};

use crate::{GlobalId, Hint, Module, Op, Region, ResourceId, Ty, TypeKind, Value, fold};

impl Module {
    pub fn type_name(&self, ty: Ty) -> String {
        match self.types.kind(ty) {
            TypeKind::Void => "void".into(),
            TypeKind::Scalar(scalar) => scalar.name().into(),
            TypeKind::Vector(scalar, len) => format!("{}{len}", scalar.name()),
            TypeKind::Matrix(scalar, rows, columns) => format!("{}{rows}x{columns}", scalar.name()),
            TypeKind::Array(element, len) => format!("[{len}]{}", self.type_name(element)),
            TypeKind::Struct(definition) => definition.name.clone(),
            TypeKind::Object(it) => format!("{:?}<{:?}, {}>", it.kind, it.access, self.type_name(it.element)),
            TypeKind::Opaque(it) => format!("opaque{}", it.index),
            TypeKind::Pointer(pointee) => format!("*{}", self.type_name(pointee)),
        }
    }

    fn operand(&self, value: Value) -> String {
        let inst = self[value];
        let scalar = inst.ty.component();
        match inst.op {
            Op::None => "_".into(),
            Op::Const if scalar.is_float() => format!("{:?}", fold::to_float(scalar, inst.imm)),
            Op::Const => fold::to_integer(scalar, inst.imm).to_string(),
            Op::Composite => format!("{{{}}}", self.operands(self.args(value))),
            Op::Zero => "zero".into(),
            Op::Undef => "undef".into(),
            Op::Global => format!("@{}", self.globals[GlobalId(inst.imm as u32)].name),
            Op::Resources => format!("@{}", self.resources[ResourceId(inst.imm as u32)].name),
            Op::SpecConstant => format!("@{}", self.spec_constants[inst.imm as usize].name),
            _ => format!("%{}", value.0),
        }
    }

    fn operands(&self, values: &[Value]) -> String {
        values.iter().map(|&value| self.operand(value)).collect::<Vec<_>>().join(", ")
    }

    fn definitions(&self, values: &[Value]) -> String {
        let each = values.iter().map(|&value| format!("%{}: {}", value.0, self.type_name(self.ty(value))));
        each.collect::<Vec<_>>().join(", ")
    }

    fn print_region(&self, f: &mut Formatter, region: Region, indent: usize) -> Result {
        for &value in &self.lists[region] {
            let inst = self[value];
            write!(f, "{:indent$}", "")?;
            if !self.regions(value).is_empty() {
                self.print_construct(f, value, indent)?;
                continue;
            }
            if inst.ty != Ty::VOID {
                write!(f, "{} = ", self.definitions(&[value]))?;
            }
            write!(f, "{:?}", inst.op)?;
            match inst.op {
                Op::Var => write!(f, " {}", self.names[inst.imm as usize])?,
                Op::Handle => write!(f, " @{}", self.resources[ResourceId(inst.imm as u32)].name)?,
                Op::Call => write!(f, " {}", self.functions[crate::FunctionId(inst.imm as u32)].name)?,
                Op::Exit | Op::Extract | Op::Insert | Op::Field => write!(f, " #{}", inst.imm)?,
                _ if inst.imm != 0 => write!(f, " #{:#x}", inst.imm)?,
                _ => {}
            }
            inst.flags.iter_names().try_for_each(|(name, _)| write!(f, " {name}"))?;
            writeln!(f, "({})", self.operands(self.args(value)))?;
        }
        Ok(())
    }

    fn print_construct(&self, f: &mut Formatter, value: Value, indent: usize) -> Result {
        let construct = &self.constructs[self[value].construct()];
        if !construct.results.is_empty() {
            write!(f, "{} = ", self.definitions(&self.lists[construct.results]))?;
        }
        write!(f, "{:?} #{}({})", self[value].op, self[value].imm, self.operands(self.args(value)))?;
        if !construct.params.is_empty() {
            write!(f, " as ({})", self.definitions(&self.lists[construct.params]))?;
        }
        if construct.hint != Hint::None {
            write!(f, " [{:?}]", construct.hint)?;
        }
        for (index, &region) in (0..).zip(&construct.regions) {
            construct.cases.iter().filter(|case| case.1 == index).try_for_each(|case| write!(f, " {}:", case.0))?;
            writeln!(f, " {{")?;
            self.print_region(f, region, indent + 2)?;
            write!(f, "{:indent$}}}", "")?;
        }
        writeln!(f)
    }
}

impl Display for Module {
    fn fmt(&self, f: &mut Formatter) -> Result {
        for resource in self.resources.values() {
            writeln!(f, "resource @{}: {}", resource.name, self.type_name(resource.ty))?;
        }
        for it in self.globals.values() {
            writeln!(f, "{:?} @{}: {} = {}", it.space, it.name, self.type_name(it.ty), self.operand(it.init))?;
        }
        for entry in &self.entries {
            writeln!(f, "entry {} {}", entry.stage.name(), self.functions[entry.function].name)?;
        }
        for function in self.functions.values().filter(|function| !function.body.is_empty()) {
            let (params, returns) = (self.definitions(&function.params), self.type_name(function.returns));
            writeln!(f, "\nfunction {}({params}) -> {returns} {{", function.name)?;
            self.print_region(f, function.body, 2)?;
            writeln!(f, "}}")?;
        }
        Ok(())
    }
}
