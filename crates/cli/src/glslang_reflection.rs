//! Reflection in the words of glslang's `-q`.

use hlslc::reflection::{Reflection, Resource, ResourceKind, Type};

/// In the order of glslang's bits.
const STAGES: [&str; 6] = ["vertex", "hull", "domain", "geometry", "pixel", "compute"];
/// OpenGL's numbers for a scalar, and for a vector of two, which those of three and four follow.
const NUMBERS: [(&str, u32, u32); 8] = [
    ("int", 0x1404, 0x8b53),
    ("uint", 0x1405, 0x8dc6),
    ("bool", 0x8b56, 0x8b57),
    ("double", 0x140a, 0x8ffc),
    ("int64_t", 0x140e, 0x8fe9),
    ("uint64_t", 0x140f, 0x8ff5),
    ("float16_t", 0x8ff8, 0x8ff9),
    ("float", 0x1406, 0x8b50),
];
/// For a matrix of floats, by its rows and columns from two.
const MATRICES: [[u32; 3]; 3] = [[0x8b5a, 0x8b65, 0x8b66], [0x8b67, 0x8b5b, 0x8b68], [0x8b69, 0x8b6a, 0x8b5c]];
/// For a texture of floats, ints and uints, and for an image of floats. Those of ints and uints are 11 and 22 further.
const TEXTURES: [(&str, [u32; 3], u32); 10] = [
    ("1D", [0x8b5d, 0x8dc9, 0x8dd1], 0x904c),
    ("2D", [0x8b5e, 0x8dca, 0x8dd2], 0x904d),
    ("3D", [0x8b5f, 0x8dcb, 0x8dd3], 0x904e),
    ("Cube", [0x8b60, 0x8dcc, 0x8dd4], 0x9050),
    ("", [0x8dc2, 0x8dd0, 0x8dd8], 0x9051),
    ("1DArray", [0x8dc0, 0x8dce, 0x8dd6], 0x9052),
    ("2DArray", [0x8dc1, 0x8dcf, 0x8dd7], 0x9053),
    ("CubeArray", [0x900c, 0x900e, 0x900f], 0x9054),
    ("2DMS", [0x9108, 0x9109, 0x910a], 0x9055),
    ("2DMSArray", [0x910b, 0x910c, 0x910d], 0x9056),
];

struct Report<'a> {
    reflection: &'a Reflection,
    stages: u32,
    uniforms: String,
    blocks: Vec<String>,
}

pub fn text(reflection: &Reflection) -> String {
    let Some(entry) = reflection.entry_points.first() else { return String::new() };
    let stages = STAGES.iter().position(|&it| it == entry.stage).map_or(0, |bit| 1 << bit);
    let mut report = Report { reflection, stages, uniforms: String::new(), blocks: Vec::new() };
    reflection.resources.iter().filter(|it| it.is_used).for_each(|it| report.resource(it));
    // Only the two ends of the pipeline are listed.
    let [inputs, outputs] = [("vertex", &entry.inputs), ("pixel", &entry.outputs)].map(|(stage, variables)| {
        let listed = variables.iter().filter(|it| it.is_used && entry.stage == stage);
        let name = |path: &str| match path.strip_prefix(&entry.name) {
            Some(field) if field.is_empty() || field.starts_with('.') => format!("@entryPointOutput{field}"),
            _ => path.to_owned(),
        };
        listed.map(|it| report.line(&name(&it.name), 0, spelled(&it.type_name), 1, 0, -1) + "\n").collect::<String>()
    });
    let sizes = "XYZ".chars().zip(entry.thread_group_size.into_iter().flatten()).filter(|it| it.1 > 1);
    let sizes: String = sizes.map(|(axis, size)| format!("Local size {axis}: {size}\n")).collect();
    let sections = [
        ("Uniform", report.uniforms),
        ("Uniform block", report.blocks.concat()),
        ("Buffer variable", String::new()),
        ("Buffer block", String::new()),
        ("Pipeline input", inputs),
        ("Pipeline output", outputs),
    ];
    sections.map(|(title, lines)| format!("{title} reflection:\n{lines}\n")).concat() + &sizes
}

impl Report<'_> {
    fn line(&self, name: &str, offset: i64, ty: u32, size: u32, index: i64, binding: i64) -> String {
        let stages = self.stages;
        format!("{name}: offset {offset}, type {ty:x}, size {size}, index {index}, binding {binding}, stages {stages}")
    }

    fn resource(&mut self, resource: &Resource) {
        use ResourceKind::*;
        let binding = resource.slot.as_ref().map_or(-1, |slot| slot.index.into());
        let name = if resource.name == "$Globals" { "$Global" } else { &resource.name };
        let contents = resource.contents.clone().unwrap_or_default();
        let (size, members) = match resource.kind {
            StructuredBuffer | RawBuffer => {
                self.member(&format!("{name}.@data"), 0, &contents, resource.stride.or(Some(4)));
                (resource.stride.unwrap_or(4), 1)
            }
            ConstantBuffer | TextureBuffer | PushConstants | ShaderRecord => {
                let block = contents.struct_index.map(|index| &self.reflection.structs[index]);
                // The members of a `cbuffer` have no prefix.
                let prefix = if block.is_some_and(|it| it.name == resource.name) { "" } else { name };
                self.member(prefix, 0, &contents, None);
                let members = block.map_or(&[][..], |it| &it.members);
                (members.iter().map(|it| it.offset + it.ty.size).max().unwrap_or(0), self.leaves(&contents))
            }
            _ => {
                let line = self.line(name, -1, opaque(resource, &contents), resource.count.max(1), -1, binding);
                return self.uniforms.extend([&line, "\n"]);
            }
        };
        let line = self.line(name, -1, u32::MAX, size, self.blocks.len() as i64, binding);
        self.blocks.push(format!("{line}, numMembers {members}\n"));
    }

    fn leaves(&self, ty: &Type) -> usize {
        let members = ty.struct_index.map(|index| &self.reflection.structs[index].members);
        members.map_or(1, |members| members.iter().map(|it| self.leaves(&it.ty)).sum())
    }

    /// `endless` is the stride of a structured buffer's elements.
    fn member(&mut self, name: &str, offset: u32, ty: &Type, endless: Option<u32>) {
        let Some(index) = ty.struct_index else {
            let array = endless.map(|stride| (0, stride)).or(ty.dimensions.first().map(|it| (it.length, it.stride)));
            let number = number(ty.scalar.as_deref().unwrap_or("uint"), ty.rows, ty.columns);
            let line = self.line(name, offset.into(), number, array.map_or(1, |it| it.0), self.blocks.len() as i64, -1);
            let stride =
                array.map(|it| format!(", arrayStride {0}, topLevelArrayStride {0}", it.1)).unwrap_or_default();
            return self.uniforms.extend([&line, &stride, "\n"]);
        };
        let prefix = [name, &"[0]".repeat(ty.dimensions.len()), if name.is_empty() { "" } else { "." }].concat();
        for member in self.reflection.structs[index].members.iter().filter(|it| it.is_used != Some(false)) {
            self.member(&format!("{prefix}{}", member.name), offset + member.offset, &member.ty, None);
        }
    }
}

fn number(scalar: &str, rows: u32, columns: u32) -> u32 {
    let (_, one, two) = *NUMBERS.iter().find(|it| it.0 == scalar).unwrap_or(&NUMBERS[NUMBERS.len() - 1]);
    match (rows, columns) {
        (2..=4, 2..=4) => MATRICES[rows as usize - 2][columns as usize - 2],
        _ => rows.max(columns).checked_sub(2).map_or(one, |more| two + more),
    }
}

/// The number of a type such as `float3` or `float4x4`.
fn spelled(name: &str) -> u32 {
    let name = name.split('[').next().unwrap_or(name);
    let scalar = name.trim_end_matches(['x', '1', '2', '3', '4']);
    let mut sizes = name[scalar.len()..].rsplit('x').map(|it| it.parse().unwrap_or(1));
    let columns = sizes.next().unwrap_or(1);
    number(scalar, sizes.next().unwrap_or(0), columns)
}

fn opaque(resource: &Resource, texel: &Type) -> u32 {
    let scalar = texel.scalar.as_deref().unwrap_or_default();
    let kind = usize::from(scalar.contains("int")) + usize::from(scalar.contains("uint"));
    let row = TEXTURES.iter().find(|it| it.0 == resource.shape.as_deref().unwrap_or_default());
    let row = row.filter(|_| resource.contents.is_some());
    row.map_or(0, |it| if resource.is_writable { it.2 + 11 * kind as u32 } else { it.1[kind] })
}
