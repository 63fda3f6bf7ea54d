//! The entry point: its signature, and the comment that tells an application how to run it.

use base::OrderBy;
use ir::{Entry, Stage};
use source::Language;
use validate::metal::Feature;

use crate::Writer;
use crate::arguments::Arguments;
use crate::interface::Wire;
use crate::stage::Side;

impl Writer<'_> {
    /// Declares the interface.
    pub(crate) fn begin_entry(&mut self, entry: &Entry, wires: &[Wire]) {
        // As SPIRV-Cross names it, since `main` is reserved.
        let wish =
            self.options.entry_name.as_deref().unwrap_or(if entry.name == "main" { "main0" } else { &entry.name });
        let name = self.unit.names.global(wish);
        if self.options.entry_name.is_some() && name != wish {
            self.unit.fail(base::Code::Metal, format_args!("'{wish}' cannot name a function in Metal"));
        }
        self.placements.entry_name = Some(name.clone());
        self.ports.entry_name = name;
        self.name_needs();
        self.begin_tessellation(entry);
        self.declare_ports(entry, wires);
    }

    pub(crate) fn finish_entry(&mut self, entry: &Entry) -> String {
        for function in &self.unit.tree.functions {
            if function.id == entry.function {
                self.write_body(function);
            } else if Some(function.id) == entry.patch_function {
                self.end_hull(entry, function);
            } else {
                self.define(function);
            }
        }

        self.unit.span = entry.span;
        let Arguments { mut parameters, mut prologue, mut listing } = self.arguments();
        if let Some(record) = self.declare_record(Side::Input, "in") {
            parameters.insert(0, format!("{record} {} [[stage_in]]", self.ports.record(Side::Input).variable));
        }
        parameters.append(&mut self.ports.parameters);
        let returns = self.declare_record(Side::Output, "out");
        if let Some(record) = &returns {
            let output = self.fill_record(Side::Output);
            prologue.push(format!("{record} {output} = {{}};"));
            self.line(format_args!("return {output};"));
        }
        let attributes = self.entry_attributes(entry);

        let keyword = match entry.stage {
            Stage::Vertex if self.options.tessellated.is_none() => "vertex",
            Stage::Domain => "vertex",
            Stage::Pixel => "fragment",
            Stage::Mesh => "mesh",
            Stage::Amplification => "object",
            _ => "kernel",
        };
        let (name, platform) = (&self.ports.entry_name, if self.options.is_ios { " for iOS" } else { "" });
        let mut text = format!("// Written by hlslc.\n// language: Metal {}{platform}\n", self.versions.oldest);
        text += &format!("// entry: {keyword} {name}\n");
        text.extend(group_size(entry).map(|[x, y, z]| format!("// threads: {x} x {y} x {z}\n")));
        text.extend(self.ports.notes.iter().map(|note| format!("// {note}\n")));
        listing.order_by(|&(table, first, _)| (table, first));
        text.extend(listing.into_iter().map(|(_, _, line)| line));
        text.extend(["\n", if self.options.finite_math { "" } else { crate::precise::KEEP_NANS }]);
        text.extend([
            "#include <metal_stdlib>\nusing namespace metal;\n\n",
            &self.unit.declarations,
            &self.definitions,
        ]);

        text.extend(attributes.iter().map(|attribute| format!("[[{attribute}]]\n")));
        text += &self.unit.directive(entry.span);
        let keyword = if matches!(keyword, "mesh" | "object") { format!("[[{keyword}]]") } else { keyword.to_owned() };
        let parameters: Vec<String> = parameters.iter().map(|parameter| format!("\n    {parameter}")).collect();
        text += &format!("{keyword} {} {name}({})\n{{\n", returns.as_deref().unwrap_or("void"), parameters.join(","));
        text.extend(prologue.iter().map(|line| format!("    {line}\n")));
        text + &self.unit.lines.text + "}\n"
    }

    fn entry_attributes(&mut self, entry: &Entry) -> Vec<String> {
        let mut attributes: Vec<String> = self.ports.attribute.take().into_iter().collect();
        attributes.extend(entry.modes.early_depth_stencil.then(|| "early_fragment_tests".to_owned()));
        // Without it, a function that needs many registers may not run with as many threads as it is written for.
        if let Some([x, y, z]) = group_size(entry)
            && self.versions.prefer(Feature::GroupSizes)
        {
            attributes.push(format!("max_total_threads_per_threadgroup({})", x.saturating_mul(y).saturating_mul(z)));
        }
        attributes
    }

    /// Declares a struct of stage variables, unless it has none, and leaves its fields empty.
    pub(crate) fn declare_record(&mut self, side: Side, suffix: &str) -> Option<String> {
        let fields = std::mem::take(&mut self.ports.record(side).fields);
        (!fields.is_empty()).then(|| self.declare_struct(suffix, &fields))
    }

    /// Writes the statements that complete a struct of outputs, and returns its variable.
    pub(crate) fn fill_record(&mut self, side: Side) -> String {
        let record = std::mem::take(self.ports.record(side));
        record.copies.iter().for_each(|copy| self.line(copy));
        record.variable
    }

    /// Declares a struct that is named after the entry point.
    pub(crate) fn declare_struct(&mut self, suffix: &str, fields: &[String]) -> String {
        let name = self.unit.names.global(&format!("{}_{suffix}", self.ports.entry_name));
        let fields: String = fields.iter().map(|field| format!("    {field}\n")).collect();
        self.unit.declarations += &format!("struct {name} {{\n{fields}}};\n\n");
        name
    }
}

fn group_size(entry: &Entry) -> Option<[u32; 3]> {
    match entry.stage {
        Stage::Hull => Some([entry.modes.output_control_points.max(1), 1, 1]),
        stage => stage.has_thread_groups().then_some(entry.modes.threads),
    }
}
