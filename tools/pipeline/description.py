"""A pipeline file of LLVM's offload-test-suite, with three more keys.

Draw: {Vertices: 3, Instances: 1, Attributes: {0: BUFFER}, Targets: {0: BUFFER}}   takes a file for each stage
Counters: [2]   in a buffer, where its counters start
Boxes: 1        in an acceleration structure, whose buffer msl/stdlib/raytracing.h describes
"""

from pathlib import Path

from .buffers import Buffer, Node, check, encode
from .errors import Missing, Unsupported


class Pipeline:
    def __init__(self, path: Path):
        try:
            import yaml
        except ImportError as error:
            raise Missing("PyYAML is missing; run tools/install-test-tools") from error
        # Every scalar stays text, because its meaning depends on its buffer's format.
        try:
            self.node: Node = yaml.load(path.read_text(), yaml.CBaseLoader)
        except yaml.YAMLError as error:
            raise Unsupported(f"a pipeline file that is not YAML: {error}") from error
        self.buffers = {node["Name"]: Buffer(node) for node in self.node.get("Buffers") or []}
        self.samplers: dict[str, Node] = {node["Name"]: node for node in self.node.get("Samplers", [])}
        self.resources: list[Node] = [it for table in self.node.get("DescriptorSets", []) for it in table["Resources"]]
        self.groups = [int(it) for it in self.node.get("DispatchParameters", {}).get("DispatchGroupCount", [1, 1, 1])]

    def push_constants(self) -> bytes:
        values = self.node["PushConstants"][0]["Values"]
        return b"".join(encode(it["Format"], text) for it in values for text in it["Data"])

    def finish(self) -> None:
        """Prints the buffers and checks the results."""
        print("---\nBuffers:\n" + "".join(map(str, self.buffers.values())) + "...")
        for buffer in self.buffers.values():
            buffer.check_end()
        for result in self.node.get("Results", []):
            check(result, self.buffers)


def register_class(resource: Node) -> str:
    kind = resource["Kind"]
    return "u" if kind.startswith("RW") else "b" if kind == "ConstantBuffer" else "s" if "Sampler" in kind else "t"


def register(resource: Node) -> tuple[str, int, int]:
    """Its class, index and space."""
    place = resource["DirectXBinding"]
    return register_class(resource), int(place["Register"]), int(place["Space"])
