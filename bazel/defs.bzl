"""Rules for hlslc. Each shader is one action with all its inputs declared, so it can run and be cached remotely."""

HlslInfo = provider("Headers, and where to look for them.", fields = ["headers", "folders"])

_TARGETS = {
    "dxil": ([], "dxil"),
    "spirv": (["-spirv"], "spv"),
    "msl": (["-msl"], "metal"),
    "glsl": (["-glsl"], "glsl"),
    "wgsl": (["-wgsl"], "wgsl"),
}

_COMMON = {
    "hdrs": attr.label_list(allow_files = True),
    "includes": attr.string_list(doc = "Folders to search, relative to the package."),
    "deps": attr.label_list(providers = [HlslInfo]),
}

def _gather(ctx):
    deps = [dep[HlslInfo] for dep in ctx.attr.deps]
    folders = [
        "/".join([part for part in (root, ctx.label.workspace_root, ctx.label.package, folder) if part])
        for folder in ctx.attr.includes
        for root in ("", ctx.bin_dir.path)
    ]
    return HlslInfo(
        headers = depset(ctx.files.hdrs, transitive = [dep.headers for dep in deps]),
        folders = depset(folders, transitive = [dep.folders for dep in deps], order = "preorder"),
    )

def _library(ctx):
    return [_gather(ctx)]

def _shader(ctx):
    info = _gather(ctx)
    flags, extension = _TARGETS[ctx.attr.target]
    output = ctx.actions.declare_file(ctx.label.name + "." + extension)
    args = ctx.actions.args()
    args.add_all(flags + ["-T", ctx.attr.profile, "-E", ctx.attr.entry] + ctx.attr.flags)
    args.add_all(ctx.attr.defines, before_each = "-D")
    args.add_all(info.folders, before_each = "-I")
    args.add_all(["-Fo", output, ctx.file.src])
    ctx.actions.run(
        executable = ctx.executable._compiler,
        arguments = [args],
        inputs = depset([ctx.file.src], transitive = [info.headers]),
        outputs = [output],
        mnemonic = "HlslCompile",
    )
    return [DefaultInfo(files = depset([output]))]

hlsl_library = rule(_library, attrs = _COMMON)

hlsl_shader = rule(_shader, attrs = _COMMON | {
    "src": attr.label(allow_single_file = True, mandatory = True),
    "profile": attr.string(mandatory = True),
    "entry": attr.string(default = "main"),
    "target": attr.string(default = "dxil", values = _TARGETS.keys()),
    "defines": attr.string_list(),
    "flags": attr.string_list(),
    "_compiler": attr.label(default = "//:compiler", allow_files = True, executable = True, cfg = "exec"),
})
