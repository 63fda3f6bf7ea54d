//! The table of flags, in DXC's spellings. A row without help is accepted but not listed.

use bind::{RegisterBinding, Shift, Slot};
use layout::Family;
use spirv_writer::Environment;
use syntax::Version;

use self::Action::{Ignore, Parse, Set, Unbuilt};
use self::Form::{Joined, Several, Switch, Value};
use crate::options::Goal;
use crate::{CommandLine, DiagnosticFormat, Request, Target};
use dxil::container::Edit;

pub struct Flag {
    pub names: &'static [&'static str],
    pub form: Form,
    pub help: &'static str,
    pub action: Action,
}

/// How a flag takes its values, and what help calls them.
#[derive(Clone, Copy)]
pub enum Form {
    Switch,
    /// One value, joined to the name or in the next argument.
    Value(&'static str),
    Joined(&'static str),
    Several(&'static str),
}

impl Form {
    pub fn placeholders(self) -> &'static str {
        match self {
            Switch => "",
            Value(text) | Joined(text) | Several(text) => text,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Action {
    Set(fn(&mut CommandLine, &str)),
    Parse(fn(&mut CommandLine, &[&str]) -> Result<(), String>),
    /// It asks for what happens anyway, or for something that no output shows.
    Ignore,
    /// It would change the output and is not built, so it is an error.
    Unbuilt,
}

const fn flag(names: &'static [&'static str], form: Form, help: &'static str, action: Action) -> Flag {
    Flag { names, form, help, action }
}

pub static SECTIONS: &[(&str, &[Flag])] = &[
    ("What to compile", INPUT),
    ("Output", OUTPUT),
    ("Language and optimisation", LANGUAGE),
    ("Diagnostics", DIAGNOSTICS),
    ("SPIR-V", SPIRV),
    ("DXIL", DXIL),
    ("Metal", METAL),
    ("GLSL and WGSL", WEB),
    ("The program", PROGRAM),
];

#[rustfmt::skip]
const INPUT: &[Flag] = &[
    flag(&["T"], Value("<profile>"), "Stage and shader model, such as ps_6_0", Set(|c, v| c.options.profile = v.into())),
    flag(&["E"], Value("<name>"), "Entry point; main by default", Set(|c, v| c.options.entry = Some(v.into()))),
    flag(&["D"], Value("<name[=text]>"), "Define a macro", Set(define)),
    flag(&["U"], Value("<name>"), "Undefine a macro", Set(|c, v| c.options.undefines.push(v.into()))),
    flag(&["I"], Value("<folder>"), "Search a folder for includes", Set(|c, v| c.options.include_folders.push(v.into()))),
    flag(&["include"], Value("<file>"), "Include a file before the input", Set(|c, v| c.options.forced_includes.push(v.into()))),
    flag(&["spirv"], Switch, "Write SPIR-V instead of DXIL", Set(|c, _| c.options.target = Target::SpirV)),
    flag(&["dxbc"], Switch, "Write DXBC, for shader models 4.0 to 5.1, instead of DXIL", Set(|c, _| c.options.target = Target::Dxbc)),
    flag(&["msl"], Switch, "Write Metal Shading Language instead of DXIL", Set(|c, _| c.options.target = Target::Metal)),
    flag(&["glsl"], Switch, "Write GLSL instead of DXIL", Set(|c, _| c.options.target = Target::Glsl)),
    flag(&["wgsl"], Switch, "Write WGSL instead of DXIL", Set(|c, _| c.options.target = Target::Wgsl)),
    flag(&["metal", "ignore-line-directives", "ast-dump", "ast-dump-implicit", "Odump", "print-before-all", "print-after-all",
           "fspv-print-all", "preserve-intermediate-values", "skip-serialization"], Switch, "", Unbuilt),
    flag(&["print-before", "print-after", "external", "external-fn"], Value("<name>"), "", Unbuilt),
    flag(&["verify"], Joined("<prefixes>"), "", Unbuilt),
    flag(&["link"], Switch, "Link DXIL libraries, which the input lists with ; between them", Set(|c, _| c.options.direct3d.links_libraries = true)),
    flag(&["recompile"], Switch, "Compile the source in a container's or a PDB's debug information, with its flags", Set(|c, _| c.options.direct3d.recompiles = true)),
    flag(&["dumpbin"], Switch, "Read a DXIL or DXBC container instead of source", Set(|c, _| edit(c, Edit::Strip))),
];

#[rustfmt::skip]
const OUTPUT: &[Flag] = &[
    flag(&["Fo"], Value("<file>"), "Write the code; without an output flag, a listing is printed", Set(|c, v| c.code_file = Some(v.into()))),
    flag(&["Fc"], Value("<file>"), "Write a listing", Set(|c, v| (c.text_file, c.options.listing) = (Some(v.into()), true))),
    flag(&["Fh"], Value("<file>"), "Write the code as a C array", Set(|c, v| c.header_file = Some(v.into()))),
    flag(&["Vn"], Value("<name>"), "Name that array; g_<entry> by default", Set(|c, v| c.header_variable = Some(v.into()))),
    flag(&["reflect"], Value("<file>"), "Write the shader's interface as JSON", Set(|c, v| (c.reflection_file, c.options.reflection) = (Some(v.into()), true))),
    flag(&["Fe"], Value("<file>"), "Write the diagnostics to a file", Set(|c, v| c.diagnostics_file = Some(v.into()))),
    flag(&["P", "Po"], Switch, "Only preprocess, to the input's name with .i; -Po is the same", Set(|c, _| c.options.goal = Goal::Preprocessed)),
    flag(&["Fi"], Value("<file>"), "Write the preprocessed source there instead", Set(|c, v| c.preprocessed_file = Some(v.into()))),
    flag(&["M"], Switch, "Print a Make rule of the files read", Set(|c, _| c.print_dependencies = true)),
    flag(&["MD"], Switch, "Write that rule to the output's name plus .d", Set(|c, _| c.wants_dependency_file = true)),
    flag(&["MF"], Value("<file>"), "Write that rule to a file", Set(|c, v| c.dependency_file = Some(v.into()))),
    flag(&["H", "Vi"], Switch, "Print the included files", Set(|c, _| c.print_includes = true)),
    flag(&["fcgl"], Switch, "Print the IR before and after optimisation", Set(|c, _| c.options.goal = Goal::Ir)),
    flag(&["Zi"], Switch, "Add debug information", Set(|c, _| c.options.debug_info = true)),
    flag(&["fdebug-prefix-map=", "ffile-prefix-map="], Joined("<old=new>"), "Replace the start of each path in debug information",
        Parse(|c, v| v[0].split_once('=').map(|(old, new)| c.options.path_map.push((old.into(), new.into()))).ok_or("it needs old=new".into()))),
    flag(&["printf"], Switch, "Make printf and assert write to a buffer, which 'hlslc printf' reads", Set(|c, _| _ = c.options.printf.get_or_insert(None))),
    flag(&["printf-register"], Several("<index> <space>"), "The same, with the buffer at this u register",
        Parse(|c, v| slot(v).map(|at| c.options.printf = Some(Some((at.binding, at.set)))))),
    flag(&["Zs"], Switch, "Make debug information for a PDB alone", Set(|c, _| c.options.direct3d.pdb_only = true)),
    flag(&["Fd"], Value("<file>"), "Write the PDB to a file, or under its hash to a folder/", Set(|c, v| c.pdb_file = Some(v.into()))),
    flag(&["Qembed_debug"], Switch, "Keep debug information in the container", Set(|c, _| c.options.direct3d.embed_debug = Some(true))),
    flag(&["Qstrip_debug"], Switch, "Leave it out of the container", Set(|c, _| c.options.direct3d.embed_debug = Some(false))),
    flag(&["Qpdb_in_private"], Switch, "", Set(|c, _| c.options.direct3d.pdb_in_private = true)),
    flag(&["Zss"], Switch, "Hash the source as well as the code", Set(|c, _| c.options.direct3d.hash_source = true)),
    flag(&["Zsb"], Switch, "Hash only the code", Set(|c, _| c.options.direct3d.hash_source = false)),
    flag(&["Fre"], Value("<file>"), "Write the part that Direct3D's reflection reads", Set(|c, v| c.reflection_part_file = Some(v.into()))),
    flag(&["Frs"], Value("<file>"), "Write the root signature", Set(|c, v| c.root_signature_file = Some(v.into()))),
    flag(&["Fsh"], Value("<file>"), "Write the shader's hash", Set(|c, v| c.hash_file = Some(v.into()))),
    flag(&["encoding"], Value("<name>"), "", Parse(encoding)),
    flag(&["Qstrip_reflect_from_dxil", "Qsource_in_debug_module", "Cc", "Ni", "No", "Lx"], Switch, "", Ignore),
];

#[rustfmt::skip]
const LANGUAGE: &[Flag] = &[
    flag(&["HV"], Value("<year>"), "Language version: 2015, 2016, 2017, 2018, 2021 (the default) or 202x", Parse(|c, v| choice(v[0], VERSIONS).map(|version| c.options.dialect.version = version))),
    flag(&["dialect"], Value("<name>"), "Also accept what glslang or hlslparser accepts", Parse(dialect)),
    flag(&["fhlsl-strict-availability"], Switch, "Check the shader model and stage in unreachable code too", Set(|c, _| c.options.strict_availability = true)),
    flag(&["enable-16bit-types"], Switch, "Make half and the min16 types 16 bits wide", Set(|c, _| c.options.native_16_bit = true)),
    flag(&["Zpr"], Switch, "Store matrices row by row", Set(|c, _| c.options.row_major = true)),
    flag(&["Zpc"], Switch, "Store matrices column by column (the default)", Ignore),
    flag(&["Gec"], Switch, "Accept Direct3D 9's syntax", Set(|c, _| c.options.dialect.direct3d9 = true)),
    flag(&["Ges"], Switch, "", Ignore),
    flag(&["Gis"], Switch, "Keep to IEEE arithmetic, as if everything were precise", Set(|c, _| c.options.strict_ieee = true)),
    flag(&["precise-output"], Value("<semantic>"), "Compute one output as if it were precise", Set(|c, v| c.options.precise_outputs.push(v.into()))),
    flag(&["flegacy-macro-expansion"], Switch, "Expand the operands of ## first, as FXC does", Set(|c, _| c.options.legacy_pasting = true)),
    flag(&["Od", "O0"], Switch, "Optimise only as far as legal code needs", Set(|c, _| c.options.unoptimised = true)),
    flag(&["O3", "O1", "O2", "O4"], Switch, "Optimise (the default); -O1, -O2 and -O4 are the same", Set(|c, _| c.options.unoptimised = false)),
    flag(&["auto-binding-space"], Value("<space>"), "Space or set of resources without a register",
        Parse(|c, v| number(v[0]).map(|space| c.options.auto_binding_space = Some(space)))),
    flag(&["pack-optimized", "pack_optimized"], Switch, "Pack stage variables tightly", Set(|c, _| c.options.pack_optimised = true)),
    flag(&["pack-prefix-stable", "pack_prefix_stable"], Switch, "", Ignore),
    flag(&["Vd"], Switch, "Allow what only the target's validator refuses, and leave DXIL unsigned", Set(|c, _| (c.options.spirv.any_layout, c.options.direct3d.skip_validation) = (true, true))),
    flag(&["ffinite-math-only"], Switch, "Promise that no float is a NaN, which simplifies min, max and clamp", Set(|c, _| c.options.finite_math = true)),
    flag(&["fno-finite-math-only"], Switch, "", Set(|c, _| c.options.finite_math = false)),
    flag(&["enable-lifetime-markers", "disable-lifetime-markers",
           "enable_unbounded_descriptor_tables", "fdisable-loc-tracking", "fnew-inlining-behavior",
           "force-zero-store-lifetimes"], Switch, "", Ignore),
    flag(&["opt-disable", "opt-enable"], Value("<name>"), "", Ignore),
    // Only a compiler with a vendor's extensions has semantic defines.
    flag(&["ignore-semdef", "override-semdef"], Value("<name>"), "", Ignore),
    flag(&["ignore-opt-semdefs"], Switch, "", Ignore),
    flag(&["select-validator"], Value("<name>"), "", Parse(|_, v| word(v[0], &["auto", "internal", "external"]).map(drop))),
    flag(&["memdep-block-scan-limit"], Value("<count>"), "", Parse(|_, v| number(v[0]).map(drop))),
    flag(&["opt-select"], Several("<name> <value>"), "", Ignore),
];

#[rustfmt::skip]
const DIAGNOSTICS: &[Flag] = &[
    flag(&["WX", "Werror"], Switch, "Treat warnings as errors", Set(|c, _| c.options.warnings.are_errors = true)),
    flag(&["W"], Joined("<[no-|error=|no-error=]name>"), "Control one warning", Set(|c, v| c.options.warnings.flags.push(v.into()))),
    flag(&["all-warnings"], Switch, "", Set(|c, _| c.options.warnings.flags.push("all".into()))),
    flag(&["no-warnings", "w"], Switch, "Show no warnings", Set(|c, _| c.options.warnings.silent = true)),
    flag(&["fcolor-diagnostics", "fdiagnostics-color"], Switch, "Use colours even without a terminal", Set(|c, _| c.colour = Some(true))),
    flag(&["fno-color-diagnostics", "fno-diagnostics-color"], Switch, "Use no colours", Set(|c, _| c.colour = Some(false))),
    flag(&["fdiagnostics-show-option", "fno-diagnostics-show-option", "Qunused-arguments"], Switch, "", Ignore),
    flag(&["fdiagnostics-format="], Joined("<name>"), "human (the default), clang, msvc, fxc or json", Parse(|c, v| choice(v[0], DiagnosticFormat::NAMED).map(|format| c.diagnostic_format = format))),
    flag(&["ferror-limit="], Joined("<count>"), "", Parse(|_, v| number(v[0]).map(drop))),
];

#[rustfmt::skip]
const SPIRV: &[Flag] = &[
    flag(&["fspv-target-env="], Joined("<name>"), "vulkan1.0 (the default), 1.1, 1.1spirv1.4, 1.2, 1.3 or universal1.5",
        Parse(|c, v| choice(v[0], Environment::NAMED).map(|environment| c.options.spirv.environment = environment))),
    flag(&["fspv-extension="], Joined("<name>"), "Allow only the extensions so named; KHR stands for all of Khronos's", Parse(extension)),
    flag(&["fspv-entrypoint-name="], Joined("<name>"), "Name the entry point in the module", Set(|c, v| c.options.spirv.entry_name = (!v.is_empty()).then(|| v.into()))),
    flag(&["fspv-debug="], Joined("<what>"), "Add debug information: file, source, line, tool, or with variables vulkan or vulkan-with-source", Parse(spirv_debug)),
    flag(&["fspv-reflect"], Switch, "Record semantics, resource types and counters", Set(|c, _| c.options.spirv.reflect = true)),
    flag(&["fspv-preserve-bindings"], Switch, "Keep unused resources", Set(|c, _| c.options.spirv.preserve_bindings = true)),
    flag(&["fspv-preserve-interface"], Switch, "Keep unused stage inputs", Set(|c, _| c.options.spirv.preserve_interface = true)),
    flag(&["fspv-flatten-resource-arrays"], Switch, "Give each element of a resource array its own binding", Set(|c, _| c.options.spirv.bindings.flatten_arrays = true)),
    flag(&["fspv-use-unknown-image-format"], Switch, "Do not infer the formats of storage images", Set(|c, _| c.options.spirv.unknown_image_format = true)),
    flag(&["fspv-use-legacy-buffer-matrix-order"], Switch, "Read matrices in byte buffers row by row", Set(|c, _| c.options.raw_row_major = true)),
    flag(&["fspv-enable-maximal-reconvergence"], Switch, "Ask for maximal reconvergence", Set(|c, _| c.options.spirv.maximal_reconvergence = true)),
    flag(&["fspv-use-vulkan-memory-model"], Switch, "Use the Vulkan memory model", Set(|c, _| c.options.spirv.memory_model = true)),
    flag(&["fspv-use-descriptor-heap"], Switch, "Take the two heaps from SPV_EXT_descriptor_heap", Set(|c, _| c.options.spirv.bindings.native_heaps = true)),
    flag(&["fspv-reduce-load-size", "fspv-fix-func-call-arguments", "fspv-use-emulated-heap"], Switch, "", Ignore),
    flag(&["fspv-max-id"], Value("<id>"), "", Parse(|_, v| u64::from_str_radix(v[0], 16).map(drop).map_err(|_| format!("'{}' is not a hexadecimal number", v[0])))),
    flag(&["Oconfig="], Joined("<passes>"), "", Ignore),
    flag(&["fvk-use-dx-layout"], Switch, "Lay out buffers as Direct3D does", Set(|c, _| c.options.spirv.layout = Family::DirectX)),
    flag(&["fvk-use-gl-layout"], Switch, "Lay out buffers by strict std140 and std430", Set(|c, _| c.options.spirv.layout = Family::OpenGl)),
    flag(&["fvk-use-scalar-layout"], Switch, "Align each member to its scalars", Set(scalar_layout)),
    flag(&["fvk-b-shift"], Several("<shift> <space>"), "Add to the bindings of b registers in a space, or in all", Parse(|c, v| shift('b', v).map(|it| c.options.spirv.bindings.shifts.push(it)))),
    flag(&["fvk-t-shift"], Several("<shift> <space>"), "The same for t registers", Parse(|c, v| shift('t', v).map(|it| c.options.spirv.bindings.shifts.push(it)))),
    flag(&["fvk-s-shift"], Several("<shift> <space>"), "The same for s registers", Parse(|c, v| shift('s', v).map(|it| c.options.spirv.bindings.shifts.push(it)))),
    flag(&["fvk-u-shift"], Several("<shift> <space>"), "The same for u registers", Parse(|c, v| shift('u', v).map(|it| c.options.spirv.bindings.shifts.push(it)))),
    flag(&["fvk-auto-shift-bindings"], Switch, "Also shift resources without a register", Set(|c, _| c.options.spirv.bindings.shift_automatic = true)),
    flag(&["fvk-bind-register", "vkbr"], Several("<register> <space> <binding> <set>"), "Place one register", Parse(|c, v| register_binding(v).map(|it| c.options.spirv.bindings.registers.push(it)))),
    flag(&["fvk-bind-globals"], Several("<binding> <set>"), "Place $Globals", Parse(|c, v| slot(v).map(|at| c.options.spirv.bindings.globals = Some(at)))),
    flag(&["fvk-bind-resource-heap"], Several("<binding> <set>"), "Place ResourceDescriptorHeap", Parse(|c, v| slot(v).map(|at| c.options.spirv.bindings.resource_heap = Some(at)))),
    flag(&["fvk-bind-sampler-heap"], Several("<binding> <set>"), "Place SamplerDescriptorHeap", Parse(|c, v| slot(v).map(|at| c.options.spirv.bindings.sampler_heap = Some(at)))),
    flag(&["fvk-bind-counter-heap"], Several("<binding> <set>"), "Place the counters of the heap's buffers", Parse(|c, v| slot(v).map(|at| c.options.spirv.bindings.counter_heap = Some(at)))),
    flag(&["fvk-stage-io-order="], Joined("<order>"), "Number locations in decl (the default) or alpha order",
        Parse(|c, v| choice(v[0], &[("decl", false), ("alpha", true)]).map(|alpha| c.options.spirv.alphabetical_locations = alpha))),
    flag(&["fvk-invert-y"], Switch, "Negate the y of SV_Position when writing it", Set(|c, _| c.options.spirv.invert_y = true)),
    flag(&["fvk-use-dx-position-w"], Switch, "Read SV_Position's w as Direct3D gives it", Set(|c, _| c.options.spirv.direct3d_position_w = true)),
    flag(&["fvk-support-nonzero-base-instance"], Switch, "Count SV_InstanceID from 0 in every draw", Set(|c, _| c.options.spirv.subtract_base_instance = true)),
    flag(&["fvk-support-nonzero-base-vertex"], Switch, "Count SV_VertexID from 0 in every draw", Set(|c, _| c.options.spirv.subtract_base_vertex = true)),
];

#[rustfmt::skip]
const DXIL: &[Flag] = &[
    flag(&["validator-version"], Value("<major.minor>"), "Validator version to write for", Parse(validator_version)),
    flag(&["rootsig-define"], Value("<macro>"), "Take the root signature from a macro", Set(|c, v| c.options.direct3d.root_signature_macro = Some(v.into()))),
    flag(&["force-rootsig-ver", "force_rootsig_ver"], Value("<profile>"), "rootsig_1_0 or rootsig_1_1",
        Parse(|c, v| choice(v[0], ROOT_SIGNATURES).map(|it| c.options.direct3d.root_signature_version = it))),
    flag(&["Qstrip_rootsignature"], Switch, "Leave the root signature out", Set(|c, _| c.options.direct3d.strip_root_signature = true)),
    flag(&["Qstrip_reflect"], Switch, "Leave the types of buffers out", Set(|c, _| c.options.direct3d.strip_reflection = true)),
    flag(&["Qkeep_reflect_in_dxil"], Switch, "Keep them in spite of that", Set(|c, _| c.options.direct3d.keep_reflection = true)),
    flag(&["all-resources-bound", "all_resources_bound"], Switch, "Promise that every resource is bound", Set(|c, _| c.options.direct3d.all_resources_bound = true)),
    flag(&["res-may-alias", "res_may_alias"], Switch, "Assume that UAVs may overlap", Set(|c, _| c.options.direct3d.resources_may_alias = true)),
    flag(&["flegacy-resource-reservation"], Switch, "Reserve the registers of unused resources", Set(|c, _| c.options.direct3d.legacy_reservation = true)),
    flag(&["denorm"], Value("<mode>"), "any, preserve or ftz", Parse(|c, v| choice(v[0], ir::Denormals::NAMED).map(|it| c.options.denormals = Some(it)))),
    flag(&["Gfa"], Switch, "Hint that branches should be flattened", Set(|c, _| c.options.direct3d.avoid_branches = Some(true))),
    flag(&["Gfp"], Switch, "Hint that branches should be kept", Set(|c, _| c.options.direct3d.avoid_branches = Some(false))),
    flag(&["exports"], Value("<names>"), "", Set(|c, v| c.options.direct3d.exports.push(v.into()))),
    flag(&["export-shaders-only"], Switch, "", Set(|c, _| c.options.direct3d.export_shaders_only = true)),
    flag(&["default-linkage"], Value("<linkage>"), "",
        Parse(|c, v| choice(v[0], &[("internal", false), ("external", true)]).map(|it| c.options.direct3d.external_linkage = Some(it)))),
    flag(&["enable-payload-qualifiers"], Switch, "", Set(|c, _| c.options.direct3d.payload_qualifiers = Some(true))),
    flag(&["disable-payload-qualifiers"], Switch, "", Set(|c, _| c.options.direct3d.payload_qualifiers = Some(false))),
    flag(&["no-legacy-cbuf-layout", "not_use_legacy_cbuf_load"], Switch, "", Ignore),
    flag(&["extractrootsignature"], Switch, "Write only the root signature of a container", Set(|c, _| edit(c, Edit::ExtractRootSignature))),
    flag(&["setrootsignature"], Value("<file>"), "Put a root signature into a container", Set(|c, v| edit(c, Edit::SetRootSignature(v.into())))),
    flag(&["verifyrootsignature"], Value("<file>"), "Check that a root signature covers a container", Set(|c, v| edit(c, Edit::VerifyRootSignature(v.into())))),
    flag(&["setprivate"], Value("<file>"), "Put a file's bytes into the container", Set(|c, v| c.options.direct3d.private_file = Some(v.into()))),
    flag(&["getprivate"], Value("<file>"), "Write those bytes from the input container", Set(|c, v| {
        (c.options.goal, c.options.direct3d.edit, c.code_file) = (Goal::Container, Edit::ExtractPrivate, Some(v.into()))
    })),
    flag(&["Qstrip_priv"], Switch, "Leave those bytes out", Set(|c, _| c.options.direct3d.strip_private = true)),
    flag(&["import-binding-table"], Value("<file>"), "Take registers from a table of ResourceName, Binding and Space", Set(|c, v| c.options.direct3d.binding_table_file = Some(v.into()))),
    flag(&["binding-table-define"], Value("<macro>"), "Take that table from a macro", Set(|c, v| c.options.direct3d.binding_table_macro = Some(v.into()))),
    flag(&["linkable"], Switch, "Let -link take a library of nothing but ray tracing or node shaders", Set(|c, _| c.options.direct3d.is_linkable = true)),
    flag(&["copy-version"], Value("<file>"), "Copy the compiler version of one of DXC's libraries or PDBs, for DXC's linker", Set(|c, v| c.options.direct3d.version_file = Some(v.into()))),
];

#[rustfmt::skip]
const METAL: &[Flag] = &[
    flag(&["msl-version"], Value("<version>"), "The newest Metal allowed, from 2.0 to 3.2 (the default)",
        Parse(|c, v| choice(v[0], msl::Version::NAMED).map(|version| c.options.metal.version = version))),
    flag(&["msl-b-shift"], Several("<shift> <space>"), "Put the b registers of a space, or of all, at their numbers plus this", Parse(|c, v| shift('b', v).map(|it| c.options.metal.slots.shifts.push(it)))),
    flag(&["msl-t-shift"], Several("<shift> <space>"), "The same for t registers", Parse(|c, v| shift('t', v).map(|it| c.options.metal.slots.shifts.push(it)))),
    flag(&["msl-s-shift"], Several("<shift> <space>"), "The same for s registers", Parse(|c, v| shift('s', v).map(|it| c.options.metal.slots.shifts.push(it)))),
    flag(&["msl-u-shift"], Several("<shift> <space>"), "The same for u registers", Parse(|c, v| shift('u', v).map(|it| c.options.metal.slots.shifts.push(it)))),
    flag(&["msl-bind-register"], Several("<register> <space> <slot>"), "Place one register",
        Parse(|c, v| register_binding(&[v[0], v[1], v[2], "0"]).map(|it| c.options.metal.slots.registers.push(it)))),
    flag(&["msl-entrypoint-name="], Joined("<name>"), "Name the function; the entry point's own name by default, and main0 for main", Set(|c, v| c.options.metal.entry_name = (!v.is_empty()).then(|| v.into()))),
    flag(&["msl-no-bounds-checks"], Switch, "Leave accesses outside a buffer or texture undefined", Set(|c, _| c.options.metal.skips_bounds_checks = true)),
    flag(&["msl-ios"], Switch, "Go by the versions in which iOS got each feature", Set(|c, _| c.options.metal.is_ios = true)),
    flag(&["msl-tessellated"], Value("<indices>"), "Write a vertex shader as the kernel before a hull shader; its indices are none, uint16 or uint32",
        Parse(|c, v| choice(v[0], msl::Indices::NAMED).map(|it| c.options.metal.tessellated = Some(it)))),
    flag(&["msl-argument-buffers"], Switch, "Put the resources of each space in one argument buffer", Set(|c, _| c.options.metal.slots.argument_buffers = true)),
    flag(&["msl-sdl-bindings"], Switch, "Number slots as SDL's GPU API does, and check no bounds", Set(|c, _| c.options.metal.slots.sdl_order = true)),
];

#[rustfmt::skip]
const WEB: &[Flag] = &[
    flag(&["glsl-version"], Value("<version>"), "100es, 300es, 310es, 320es, 110, 140, 150, 330, or 400 to 460 (the default)",
        Parse(|c, v| choice(v[0], glsl::Version::NAMED).map(|version| c.options.glsl.version = version))),
    flag(&["glsl-fix-clip-range"], Switch, "Move the z of SV_Position to OpenGL's range, -w to w", Set(|c, _| c.options.glsl.fixes_clip_range = true)),
    flag(&["glsl-flip-y"], Switch, "Negate the y of SV_Position when writing it", Set(|c, _| c.options.glsl.flips_y = true)),
    flag(&["glsl-shared-slots"], Switch, "Give a resource one slot and name in every stage", Set(|c, _| c.options.glsl.shares_slots = true)),
    flag(&["glsl-io-blocks"], Switch, "Put varyings in blocks, to link with geometry and tessellation shaders", Set(|c, _| c.options.glsl.io_blocks = true)),
    flag(&["glsl-tessellation"], Several("<partitioning> <topology>"), "For a domain shader, its hull shader's attributes",
        Parse(|c, v| choice(v[0], PARTITIONINGS).and_then(|it| Ok((it, choice(v[1], TOPOLOGIES)?))).map(|it| c.options.glsl.tessellation = Some(it)))),
    flag(&["wgsl-b-shift"], Several("<shift> <space>"), "Add to the bindings of b registers in a space, or in all; 0 by default", Parse(|c, v| shift('b', v).map(|it| c.options.wgsl.shifts.push(it)))),
    flag(&["wgsl-t-shift"], Several("<shift> <space>"), "The same for t registers; 100 by default", Parse(|c, v| shift('t', v).map(|it| c.options.wgsl.shifts.push(it)))),
    flag(&["wgsl-s-shift"], Several("<shift> <space>"), "The same for s registers; 300 by default", Parse(|c, v| shift('s', v).map(|it| c.options.wgsl.shifts.push(it)))),
    flag(&["wgsl-u-shift"], Several("<shift> <space>"), "The same for u registers; 400 by default", Parse(|c, v| shift('u', v).map(|it| c.options.wgsl.shifts.push(it)))),
    flag(&["no-bounds-checks"], Switch, "Leave accesses outside a buffer or texture to the driver", Set(|c, _| (c.options.skips_bounds_checks, c.options.metal.skips_bounds_checks) = (true, true))),
];

const PARTITIONINGS: &[(&str, ir::Partitioning)] = {
    use ir::Partitioning::*;
    &[("integer", Integer), ("fractional_odd", FractionalOdd), ("fractional_even", FractionalEven)]
};

const TOPOLOGIES: &[(&str, ir::Topology)] = {
    use ir::Topology::*;
    &[("point", Point), ("line", Line), ("triangle_cw", TriangleCw), ("triangle_ccw", TriangleCcw)]
};

#[rustfmt::skip]
const PROGRAM: &[Flag] = &[
    flag(&["timings", "ftime-report"], Switch, "Print the time of each phase", Set(|c, _| c.print_timings = true)),
    flag(&["ftime-trace"], Switch, "Print it as JSON for a trace viewer", Set(|c, _| c.trace_file = Some("-".into()))),
    flag(&["ftime-trace="], Joined("<file>"), "Write that to a file", Set(|c, v| c.trace_file = Some(v.into()))),
    flag(&["ftime-trace-granularity="], Joined("<microseconds>"), "", Parse(|_, v| number(v[0]).map(drop))),
    flag(&["help", "?", "h", "help-hidden"], Switch, "Print this list", Set(|c, _| c.request = Request::Help)),
    flag(&["version"], Switch, "Print the version", Set(|c, _| c.request = Request::Version)),
    flag(&["nologo", "verbose", "v", "disable-exception-handling"], Switch, "", Ignore),
];

const VERSIONS: &[(&str, Version)] = &[
    ("2015", Version::V2015),
    ("2016", Version::V2016),
    ("2017", Version::V2017),
    ("2018", Version::V2018),
    ("2021", Version::V2021),
    ("202x", Version::V202x),
];

pub const ROOT_SIGNATURES: &[(&str, dxil::rootsig::Version)] = {
    use dxil::rootsig::Version::*;
    &[("rootsig_1_0", V1_0), ("rootsig_1_1", V1_1), ("rootsig_1_2", V1_2)]
};

/// What `-fspv-extension` may name: those that the writer uses, and the others that DXC knows.
const EXTENSIONS: &str = "KHR SPV_AMDX_shader_enqueue SPV_AMD_shader_early_and_late_fragment_tests
    SPV_EXT_demote_to_helper_invocation SPV_EXT_descriptor_heap SPV_EXT_descriptor_indexing
    SPV_EXT_fragment_fully_covered SPV_EXT_fragment_invocation_density SPV_EXT_fragment_shader_interlock
    SPV_EXT_mesh_shader SPV_EXT_shader_atomic_float_add SPV_EXT_shader_image_int64 SPV_EXT_shader_stencil_export
    SPV_EXT_shader_invocation_reorder
    SPV_EXT_shader_viewport_index_layer SPV_GOOGLE_hlsl_functionality1 SPV_GOOGLE_user_type SPV_KHR_16bit_storage
    SPV_KHR_compute_shader_derivatives SPV_KHR_cooperative_matrix SPV_KHR_device_group SPV_KHR_float_controls
    SPV_KHR_fragment_shader_barycentric SPV_KHR_fragment_shading_rate SPV_KHR_maximal_reconvergence SPV_KHR_multiview
    SPV_KHR_non_semantic_info SPV_KHR_physical_storage_buffer SPV_KHR_post_depth_coverage SPV_KHR_quad_control
    SPV_KHR_ray_query SPV_KHR_ray_tracing SPV_KHR_shader_clock SPV_KHR_shader_draw_parameters SPV_KHR_untyped_pointers
    SPV_KHR_variable_pointers SPV_KHR_vulkan_memory_model SPV_NV_compute_shader_derivatives SPV_NV_mesh_shader
    SPV_NV_ray_tracing SPV_NV_shader_subgroup_partitioned SPV_NV_viewport_array2";

/// The spellings of each flag, listed or not.
pub fn flag_names() -> impl Iterator<Item = &'static [&'static str]> {
    SECTIONS.iter().flat_map(|(_, flags)| *flags).map(|flag| flag.names)
}

pub fn choice<T: Copy>(value: &str, choices: &[(&str, T)]) -> Result<T, String> {
    choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(value)).map(|&(_, it)| it).ok_or_else(|| {
        format!("'{value}' is not one of {}", choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", "))
    })
}

/// The word of a list that a value spells in either case.
pub fn word(value: &str, words: &[&str]) -> Result<String, String> {
    choice(value, &words.iter().map(|&it| (it, it)).collect::<Vec<_>>()).map(String::from)
}

pub fn number(value: &str) -> Result<u32, String> {
    value.parse().map_err(|_| format!("'{value}' is not a whole number from 0 to {}", u32::MAX))
}

fn slot(values: &[&str]) -> Result<Slot, String> {
    Ok(Slot { binding: number(values[0])?, set: number(values[1])? })
}

/// As in DXC, either of the other layouts wins.
fn scalar_layout(line: &mut CommandLine, _: &str) {
    if !matches!(line.options.spirv.layout, Family::DirectX | Family::OpenGl) {
        line.options.spirv.layout = Family::Scalar;
    }
}

fn edit(line: &mut CommandLine, edit: Edit) {
    line.options.goal = Goal::Container;
    if !matches!(edit, Edit::Strip) {
        line.options.direct3d.edit = edit;
    }
}

pub fn define(line: &mut CommandLine, definition: &str) {
    let (name, text) = definition.split_once('=').unwrap_or((definition, "1"));
    line.options.defines.push((name.to_owned(), text.to_owned()));
}

fn shift(class: char, values: &[&str]) -> Result<Shift, String> {
    let space = if values[1].eq_ignore_ascii_case("all") { None } else { Some(number(values[1])?) };
    Ok(Shift { class, space, by: number(values[0])? })
}

fn register_binding(values: &[&str]) -> Result<RegisterBinding, String> {
    let register = values[0].to_ascii_lowercase();
    let (Some(class), Some(index)) = (register.chars().next(), register.strip_prefix(['b', 't', 's', 'u'])) else {
        return Err(format!("'{}' is not a register such as t3", values[0]));
    };
    Ok(RegisterBinding { class, index: number(index)?, space: number(values[1])?, slot: slot(&values[2..])? })
}

fn dialect(line: &mut CommandLine, values: &[&str]) -> Result<(), String> {
    let options = &mut line.options;
    if choice(values[0], &[("glslang", true), ("hlslparser", false)])? {
        (options.dialect.glslang, options.dialect.version, options.legacy_pasting) = (true, Version::V2018, true);
    } else {
        (options.dialect.hlslparser, options.native_16_bit) = (true, true);
    }
    Ok(())
}

fn extension(line: &mut CommandLine, values: &[&str]) -> Result<(), String> {
    if !EXTENSIONS.split_whitespace().any(|known| known == values[0]) {
        let near = base::closest(values[0], EXTENSIONS.split_whitespace());
        let hint = near.map(|near| format!("; did you mean '{near}'?")).unwrap_or_default();
        return Err(format!("'{}' is not a known SPIR-V extension{hint}", values[0]));
    }
    line.options.spirv.extensions.push(values[0].to_owned());
    Ok(())
}

pub fn spirv_debug(line: &mut CommandLine, values: &[&str]) -> Result<(), String> {
    let debug = &mut line.options.spirv.debug;
    match values[0] {
        "file" => debug.file = true,
        "source" => (debug.file, debug.source) = (true, true),
        "line" => (debug.file, debug.source, debug.lines) = (true, true, true),
        "tool" => debug.tool = true,
        "vulkan" | "rich" => (debug.file, debug.lines, debug.variables) = (true, true, true),
        "vulkan-with-source" | "rich-with-source" => {
            (debug.file, debug.source, debug.lines, debug.variables) = (true, true, true, true)
        }
        other => return Err(format!("'{other}' is not one of file, source, line, tool, vulkan, vulkan-with-source")),
    }
    Ok(())
}

fn validator_version(line: &mut CommandLine, values: &[&str]) -> Result<(), String> {
    let (major, minor) = values[0].split_once('.').ok_or_else(|| format!("'{}' is not like 1.8", values[0]))?;
    let version = (number(major)?, number(minor)?);
    if !matches!(version, (0, 0) | (1, 0..=10)) {
        return Err(format!("'{}' is neither 0.0 nor from 1.0 to 1.10", values[0]));
    }
    line.options.direct3d.validator_version = Some(version);
    Ok(())
}

fn encoding(_: &mut CommandLine, values: &[&str]) -> Result<(), String> {
    match word(values[0], &["utf8", "utf16", "utf32", "wide"])?.as_str() {
        "utf8" => Ok(()),
        other => Err(format!("writing text as {other} is not implemented")),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_extension_of_the_writer_can_be_named() {
        let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../targets/spirv/src")).unwrap();
        let text: String = files.filter_map(|file| std::fs::read_to_string(file.unwrap().path()).ok()).collect();
        let names: Vec<_> = text.split('"').filter(|it| it.starts_with("SPV_") && !it.ends_with('_')).collect();
        assert!(!names.is_empty());
        for name in names {
            assert!(super::EXTENSIONS.split_whitespace().any(|it| it == name), "EXTENSIONS lacks {name}");
        }
    }
}
