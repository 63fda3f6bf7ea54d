//! A struct as Rust or C spells it.

use super::Language;
use super::names::Scope;
use super::structs::Field;

pub fn preamble(language: Language) -> &'static str {
    match language {
        Language::Rust => "// Written by hlslc.\n",
        Language::C => {
            "// Written by hlslc.\n#pragma once\n#include <assert.h>\n#include <stddef.h>\n#include <stdint.h>\n"
        }
    }
}

/// Its fields leave no gaps.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Definition {
    pub name: String,
    pub size: u32,
    pub is_packed: bool,
    pub fields: Vec<Field>,
}

impl Definition {
    pub fn rust(&self) -> String {
        let &Definition { ref name, size, is_packed, ref fields } = self;
        let (mut body, mut methods, mut scope) = (String::new(), String::new(), Scope::of_members(Language::Rust));
        let mut checks = format!("const _: () = assert!(size_of::<{name}>() == {size});\n");
        for field @ Field { name: member, offset, .. } in fields {
            let ty = field.lengths.iter().rfold(field.element.name.clone(), |ty, len| format!("[{ty}; {len}]"));
            body += &format!("    pub {member}: {ty},\n");
            if !field.is_padding {
                checks += &format!("const _: () = assert!(core::mem::offset_of!({name}, {member}) == {offset});\n");
            }
            methods += &accessors(field, &mut scope);
        }
        if !methods.is_empty() {
            methods = format!("#[allow(dead_code, non_snake_case)]\nimpl {name} {{\n{methods}}}\n");
        }
        let packed = if is_packed { ", packed" } else { "" };
        let allow = "#[allow(dead_code, non_camel_case_types, non_snake_case)]";
        format!(
            "\n#[repr(C{packed})]\n#[derive(Clone, Copy)]\n{allow}\npub struct {name} {{\n{body}}}\n{methods}{checks}"
        )
    }

    pub fn c(&self) -> String {
        let &Definition { ref name, size, is_packed, ref fields } = self;
        let check = |what: String, bytes| format!("static_assert({what} == {bytes}, \"the shader's layout\");\n");
        let (mut body, mut checks) = (String::new(), check(format!("sizeof({name})"), size));
        for field @ Field { name: member, element, .. } in fields {
            if !field.bit_fields.is_empty() {
                body += &c_bit_fields(field);
                continue;
            }
            // With the tag, C++ lets a member have the name of a struct.
            let tag = if element.definition.is_some() { "struct " } else { "" };
            let lengths: String = field.lengths.iter().map(|len| format!("[{len}]")).collect();
            body += &format!("    {tag}{} {member}{lengths};\n", element.name);
            if !field.is_padding {
                checks += &check(format!("offsetof({name}, {member})"), field.offset);
            }
        }
        let (push, pop) = if is_packed { ("#pragma pack(push, 1)\n", "#pragma pack(pop)\n") } else { ("", "") };
        let text = format!("{push}typedef struct {name} {{\n{body}}} {name};\n{pop}{checks}");
        // Two headers may both have the struct. If they disagree about it, the guards differ and the compiler says so.
        let step = |hash: u32, byte: u8| hash.wrapping_mul(31).wrapping_add(byte.into());
        let guard = format!("HLSLC_{name}_{:08X}", text.bytes().fold(0, step));
        format!("\n#ifndef {guard}\n#define {guard}\n{text}#endif\n")
    }
}

/// A getter and a setter for each bit-field of a word.
fn accessors(word: &Field, scope: &mut Scope) -> String {
    let (member, word_type, bits, mut text) = (&word.name, &word.element.name, word.element.size * 8, String::new());
    for field in &word.bit_fields {
        let (getter, setter) = (scope.take(&field.name), scope.take(&format!("set_{}", field.name)));
        let (ty, first) = (format!("{}{bits}", if field.is_signed { 'i' } else { 'u' }), field.first_bit);
        let (above, spare, mask) =
            (bits - first - field.width, bits - field.width, u64::MAX >> (64 - field.width) << first);
        text += &format!(
            "    pub const fn {getter}(&self) -> {ty} {{
        ((self.{member} as {ty}) << {above}) >> {spare}
    }}
    pub const fn {setter}(&mut self, value: {ty}) {{
        let mask = {mask:#x}_u{bits} as {word_type};
        self.{member} = (self.{member} & !mask) | (((value as {word_type}) << {first}) & mask);
    }}\n"
        );
    }
    text
}

/// Every bit of the word is declared, so that no compiler packs the next member into it.
fn c_bit_fields(word: &Field) -> String {
    let (bits, mut next, mut text) = (word.element.size * 8, 0, String::new());
    let unused = |width: u32| if width > 0 { format!("    uint{bits}_t : {width};\n") } else { String::new() };
    for field in &word.bit_fields {
        let sign = if field.is_signed { "" } else { "u" };
        text += &format!("{}    {sign}int{bits}_t {} : {};\n", unused(field.first_bit - next), field.name, field.width);
        next = field.first_bit + field.width;
    }
    text + &unused(bits - next)
}
