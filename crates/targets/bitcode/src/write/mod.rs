//! Writes a module as LLVM 3.7 bitcode.

mod bitstream;
mod body;
mod metadata;
mod numbering;

use smallvec::SmallVec;

use self::bitstream::{Abbreviation, Bitstream, Field};
use self::numbering::Numbering;
use crate::codes::{block, code};
use crate::debug::Location;
use crate::{Access, Constant, Function, Module, Type, TypeKind, signed};

impl Module {
    pub fn bitcode(&self) -> Vec<u8> {
        let numbering = Numbering::new(self);
        let insts: usize = self.functions.iter().flat_map(|it| &it.body).map(|body| body.insts.len()).sum();
        let mut writer = Writer {
            module: self,
            numbering,
            out: Bitstream::with_capacity(1024 + 2 * insts),
            attributes: vec![],

            metadata_count: 0,
            location: None,
        };
        writer.out.fixed(u32::from_le_bytes(*b"BC\xC0\xDE"), 32);
        writer.out.enter(block::MODULE);
        writer.out.record(code::VERSION, &[1]);
        writer.attributes();
        writer.types();
        writer.declarations();
        writer.constants(&writer.numbering.constants.clone());
        let attached = writer.metadata();
        writer.symbols();
        let mut attached = attached.into_iter();
        for (id, body) in (0..).zip(&self.functions).filter_map(|(id, function)| Some((id, function.body.as_ref()?))) {
            writer.body(body, self.debug.as_ref().and_then(|debug| debug.functions.get(&id)), &mut attached);
        }
        writer.out.leave();
        writer.out.finish()
    }
}

struct Writer<'a> {
    module: &'a Module,
    numbering: Numbering,
    out: Bitstream,
    /// One function for each distinct set of attributes.
    attributes: Vec<&'a Function>,

    metadata_count: u64,
    /// That of the last instruction.
    location: Option<Location>,
}

fn characters(text: &str) -> impl Iterator<Item = u64> {
    text.bytes().map(u64::from)
}

fn text(text: &str) -> Vec<u64> {
    characters(text).collect()
}

/// The sign goes in the lowest bit.
fn rotated(value: i64) -> u64 {
    value.unsigned_abs() << 1 | u64::from(value < 0)
}

impl<'a> Writer<'a> {
    /// The number of a function's attribute list; 0 is none.
    fn attributes_of(&self, function: &Function) -> u64 {
        let same = |other: &&Function| other.access == function.access && other.attributes == function.attributes;
        self.attributes.iter().position(same).map_or(0, |at| at as u64 + 1)
    }

    fn attributes(&mut self) {
        const NO_DUPLICATE: u64 = 12;
        const NO_RETURN: u64 = 17;
        const NO_UNWIND: u64 = 18;
        const READ_NONE: u64 = 20;
        const READ_ONLY: u64 = 21;
        const WHOLE_FUNCTION: u64 = u32::MAX as u64;
        const TEXT_PAIR: u64 = 4;

        for at in 0..self.numbering.functions.len() {
            let function = &self.module.functions[self.numbering.functions[at] as usize];
            if (function.access.is_some() || !function.attributes.is_empty()) && self.attributes_of(function) == 0 {
                self.attributes.push(function);
            }
        }
        if self.attributes.is_empty() {
            return;
        }
        self.out.enter(block::ATTRIBUTE_GROUPS);
        for (function, id) in self.attributes.iter().zip(1..) {
            let keys: &[u64] = match function.access {
                None => &[],
                Some(Access::None) => &[NO_UNWIND, READ_NONE],
                Some(Access::Reads) => &[NO_UNWIND, READ_ONLY],
                Some(Access::Writes) => &[NO_UNWIND],
                Some(Access::Unique) => &[NO_DUPLICATE, NO_UNWIND],
                Some(Access::Ends) => &[NO_RETURN, NO_UNWIND],
            };
            let mut record = vec![id, WHOLE_FUNCTION];
            record.extend(keys.iter().flat_map(|&key| [0, key]));
            for (key, value) in &function.attributes {
                record.push(TEXT_PAIR);
                record.extend(characters(key).chain([0]).chain(characters(value)).chain([0]));
            }
            self.out.record(code::ATTRIBUTE_GROUP, &record);
        }
        self.out.leave();
        self.out.enter(block::ATTRIBUTE_LISTS);
        (1..=self.attributes.len() as u64).for_each(|id| self.out.record(code::ATTRIBUTE_LIST, &[id]));
        self.out.leave();
    }

    fn define_text(&mut self, code: u32) -> Abbreviation<3> {
        self.out.define([Field::Literal(code.into()), Field::Array, Field::Fixed(8)])
    }

    fn types(&mut self) {
        self.out.enter(block::TYPES);
        let name_record = self.define_text(code::TYPE_NAME);
        let Self { module, numbering, out, .. } = self;
        out.record(code::TYPE_COUNT, &[numbering.types.len() as u64]);
        for &ty in &numbering.types {
            let list = || {
                let mut list = SmallVec::<[u64; 16]>::from_slice(&[0]);
                module.parts(ty).iter().for_each(|&part| list.push(numbering.ty(part)));
                list
            };
            match *module.kind(ty) {
                TypeKind::Void => out.record(code::TYPE_VOID, &[]),
                TypeKind::Metadata => out.record(code::TYPE_METADATA, &[]),
                TypeKind::Int(bits) => out.record(code::TYPE_INTEGER, &[bits.into()]),
                TypeKind::Float(16) => out.record(code::TYPE_HALF, &[]),
                TypeKind::Float(32) => out.record(code::TYPE_FLOAT, &[]),
                TypeKind::Float(_) => out.record(code::TYPE_DOUBLE, &[]),
                TypeKind::Pointer(to, space) => out.record(code::TYPE_POINTER, &[numbering.ty(to), space.into()]),
                TypeKind::Array(of, len) => out.record(code::TYPE_ARRAY, &[len.into(), numbering.ty(of)]),
                TypeKind::Vector(of, len) => out.record(code::TYPE_VECTOR, &[len.into(), numbering.ty(of)]),
                TypeKind::Struct(ref name, _) if name.is_empty() => out.record(code::TYPE_LITERAL_STRUCT, &list()),
                TypeKind::Struct(ref name, _) => {
                    out.short(name_record, []);
                    out.text(name);
                    out.record(code::TYPE_NAMED_STRUCT, &list());
                }
                TypeKind::Function(..) => out.record(code::TYPE_FUNCTION, &list()),
            }
        }
        out.leave();
    }

    fn alignment(&self, ty: Type) -> u64 {
        u64::from(self.module.alignment(ty).ilog2()) + 1
    }

    fn declarations(&mut self) {
        self.out.record(code::TRIPLE, &text("dxil-ms-dx"));
        let data_layout = match self.module.has_native_16_bit() {
            true => "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64",
            false => "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64",
        };
        self.out.record(code::DATA_LAYOUT, &text(data_layout));
        for &id in &self.numbering.globals {
            let global = &self.module.globals[id as usize];
            let TypeKind::Pointer(ty, space) = *self.module.kind(global.pointer) else { continue };
            let flags = u64::from(space) << 2 | 2 | u64::from(global.constant);
            let initial = global.initial.map_or(0, |value| u64::from(self.numbering.value(value)) + 1);
            let linkage = global.linkage as u64;
            let record = [self.numbering.ty(ty), flags, initial, linkage, self.alignment(ty), 0];
            self.out.record(code::GLOBAL, &record);
        }
        for &id in &self.numbering.functions {
            let function = &self.module.functions[id as usize];
            let mut record = [0; 15];
            record[..5].copy_from_slice(&[
                self.numbering.ty(function.ty),
                0,
                function.body.is_none().into(),
                function.linkage as u64,
                self.attributes_of(function),
            ]);
            self.out.record(code::FUNCTION, &record);
        }
    }

    fn constants(&mut self, ids: &[u32]) {
        let Self { module, numbering, out, .. } = self;
        out.enter(block::CONSTANTS);
        let integer = out.define([Field::Literal(code::INTEGER.into()), Field::Vbr(8)]);
        let mut current = None;
        for &id in ids {
            let (ty, constant) = &module.constants.items[id as usize];
            if current.replace(*ty) != Some(*ty) {
                out.record(code::SET_TYPE, &[numbering.ty(*ty)]);
            }
            match constant {
                Constant::Undef => out.record(code::UNDEF, &[]),
                Constant::Zero | Constant::Bits(0) => out.record(code::NULL, &[]),
                Constant::Bits(bits) if ty.is_float() => out.record(code::FLOAT, &[*bits]),
                Constant::Bits(bits) => out.short(integer, [rotated(signed(*ty, *bits))]),
                Constant::Data(items) => out.record(code::DATA, items),
                Constant::Element(parts) => {
                    let mut record = vec![numbering.ty(module.inner(module.type_of_constant(parts[0])))];
                    for &part in parts.iter() {
                        record.extend([numbering.ty(module.type_of_constant(part)), numbering.value(part).into()]);
                    }
                    out.record(code::CONSTANT_ELEMENT, &record);
                }
                Constant::Cast(global) => {
                    let ty = numbering.ty(module.type_of_constant(*global));
                    out.record(
                        code::CONSTANT_CAST,
                        &[crate::Cast::Bitcast as u64, ty, numbering.value(*global).into()],
                    );
                }
                Constant::Aggregate(parts) => {
                    let ids: Vec<u64> = parts.iter().map(|&part| numbering.value(part).into()).collect();
                    out.record(code::AGGREGATE, &ids);
                }
            }
        }
        out.leave();
    }

    fn symbols(&mut self) {
        let Self { module, numbering, out, .. } = self;
        out.enter(block::SYMBOLS);
        let symbol = out.define([Field::Literal(code::SYMBOL.into()), Field::Vbr(8), Field::Array, Field::Fixed(8)]);
        let globals = numbering.globals.iter().map(|&id| &module.globals[id as usize].name);
        let functions = numbering.functions.iter().map(|&id| &module.functions[id as usize].name);
        for (name, id) in globals.chain(functions).zip(0..) {
            out.short(symbol, [id]);
            out.text(name);
        }
        out.leave();
    }
}
