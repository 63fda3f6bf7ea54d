//! Work graphs: the types of a node's inputs and outputs, and the attributes of its entry point.

use base::{Result, Span, bail, error};
use ir::{Access, Launch, Model, Modes, Node, NodeId, NodeKind, NodePort, ObjectKind, Stage, SystemValue};
use syntax::ast::Name;

use crate::Rules;
use crate::{
    Attribute, AttributeKind, Checker, Elem, ExprId, ExprKind, FunctionId, Object, ObjectClass, Qualifiers, Type,
    Variable, VariableId,
};

const fn class(kind: NodeKind, access: Access) -> ObjectClass {
    ObjectClass::Resource(ObjectKind::Node(kind), access)
}

pub const OBJECTS: &[(&str, ObjectClass)] = &[
    ("DispatchNodeInputRecord", class(NodeKind::DispatchInput, Access::Read)),
    ("RWDispatchNodeInputRecord", class(NodeKind::DispatchInput, Access::ReadWrite)),
    ("GroupNodeInputRecords", class(NodeKind::GroupInput, Access::Read)),
    ("RWGroupNodeInputRecords", class(NodeKind::GroupInput, Access::ReadWrite)),
    ("ThreadNodeInputRecord", class(NodeKind::ThreadInput, Access::Read)),
    ("RWThreadNodeInputRecord", class(NodeKind::ThreadInput, Access::ReadWrite)),
    ("EmptyNodeInput", class(NodeKind::EmptyInput, Access::Read)),
    ("NodeOutput", class(NodeKind::Output, Access::ReadWrite)),
    ("NodeOutputArray", class(NodeKind::OutputArray, Access::ReadWrite)),
    ("EmptyNodeOutput", class(NodeKind::EmptyOutput, Access::Read)),
    ("EmptyNodeOutputArray", class(NodeKind::EmptyOutputArray, Access::Read)),
    ("GroupNodeOutputRecords", class(NodeKind::GroupRecords, Access::ReadWrite)),
    ("ThreadNodeOutputRecords", class(NodeKind::ThreadRecords, Access::ReadWrite)),
];

const LAUNCHES: &[(&str, Launch)] =
    &[("broadcasting", Launch::Broadcasting), ("coalescing", Launch::Coalescing), ("thread", Launch::Thread)];

const MOST_RECURSION: u32 = 32;

fn launch_name(launch: Launch) -> &'static str {
    LAUNCHES[launch as usize - 1].0
}

fn node_id(attribute: &Attribute) -> NodeId {
    NodeId { name: attribute.text().into(), index: attribute.numbers.first().copied().unwrap_or(0) }
}

fn grid(attribute: &Attribute, launch: Launch) -> Result<[u32; 3]> {
    let (name, grid) = (attribute.kind.name(), [0, 1, 2].map(|axis| attribute.numbers[axis]));
    if launch != Launch::Broadcasting {
        bail!(Attribute, attribute.span, "'{name}' applies only to a broadcasting node");
    }
    if grid.iter().any(|size| !(1..1 << 16).contains(size)) || grid.map(u64::from).iter().product::<u64>() >= 1 << 24 {
        bail!(Attribute, attribute.span, "'{name}' takes sizes from 1 to 65535, whose product is below 2^24");
    }
    Ok(grid)
}

impl Checker<'_> {
    pub fn check_node_record(&self, ty: Type, span: Span) -> Result<()> {
        if self.types.as_record(ty).is_none() || self.types.summary(ty).leaves == 0 {
            bail!(InvalidType, span, "a node's record must be a struct that is not empty, not '{}'", self.show(ty));
        }
        self.refuse_long_vectors(ty, span)
    }

    /// `records.Get()` and `records.Get(index)`.
    pub fn get_record(&mut self, base: ExprId, name: Name, args: &[ExprId], span: Span) -> Result<Option<ExprId>> {
        let object = self.types.as_object(self.ty(base)).filter(|it| it.node().is_some_and(NodeKind::holds_records));
        let Some(object) = object.filter(|_| self.text(name.symbol) == "Get") else { return Ok(None) };
        let index = match *args {
            [] => self.add(ExprKind::Const(0), Type::UINT, span),
            [index] if !has_one_record(object) => self.convert(index, Type::UINT)?,
            _ => return Err(self.no_overload(name, args, span)),
        };
        Ok(Some(self.record_at(base, object, index, span)))
    }

    fn record_at(&mut self, base: ExprId, object: Object, index: ExprId, span: Span) -> ExprId {
        let record = if object.is_writable() { object.element } else { object.element.with(Qualifiers::CONST) };
        let all = self.types.array(record, 0);
        let all = self.add(ExprKind::Contents(base), all, span);
        self.add(ExprKind::Index(all, index), record, span)
    }

    pub fn node_subscript(&mut self, base: ExprId, object: Object, index: ExprId, span: Span) -> Result<ExprId> {
        let output = match object.node() {
            Some(NodeKind::OutputArray) => NodeKind::Output,
            Some(NodeKind::EmptyOutputArray) => NodeKind::EmptyOutput,
            Some(kind) if kind.holds_records() && !has_one_record(object) => {
                return Ok(self.record_at(base, object, index, span));
            }
            _ => bail!(Subscript, span, "'{}' has no subscript", self.show(self.ty(base))),
        };
        let (ty, args) =
            (self.made_object(ObjectKind::Node(output), object.element), self.expr_lists.add(&[base, index]));
        Ok(self.add(ExprKind::Intrinsic(&crate::intrinsic::NODE_AT, args), ty, span))
    }

    fn node_kind(&self, param: VariableId) -> Option<NodeKind> {
        self.types.as_object(self.types.innermost(self.variables[param].ty))?.node()
    }

    /// Which of a node's ports a parameter is, if it is one.
    pub fn node_port_index(&self, function: FunctionId, param: VariableId, stage: Stage) -> Result<Option<usize>> {
        let Some(kind) = self.node_kind(param) else { return Ok(None) };
        let Variable { ty, span, .. } = self.variables[param];
        if stage != Stage::Node || !kind.is_input() && !kind.is_output() {
            bail!(EntryPoint, span, "a {} entry point cannot take a '{}'", stage.name(), self.show(ty));
        }
        let earlier = self.functions[function].params.iter().take_while(|&&other| other != param);
        Ok(Some(earlier.filter(|&&other| self.node_kind(other).is_some()).count()))
    }

    pub fn node(&self, id: FunctionId, modes: &Modes) -> Result<Box<Node>> {
        let function = &self.functions[id];
        let (attributes, span) = (&function.details.attributes, function.span);
        let launch = attributes.get(AttributeKind::NodeLaunch).map(|it| crate::entry::named(it, LAUNCHES));
        let launch = launch.transpose()?.unwrap_or(Launch::Broadcasting);
        if self.follows(Rules::SHADER_MODELS) && self.options.profile.model < Model(6, 8) {
            bail!(Availability, span, "node shaders need shader model 6.8");
        }
        match attributes.get(AttributeKind::NumThreads) {
            Some(threads) if launch == Launch::Thread && modes.threads != [1; 3] => {
                bail!(Attribute, threads.span, "a thread node's group has one thread")
            }
            None if launch != Launch::Thread => {
                bail!(EntryPoint, span, "a {} node needs the attribute 'numthreads'", launch_name(launch))
            }
            _ => {}
        }
        let grid_of = |kind| attributes.get(kind).map(|attribute| grid(attribute, launch)).transpose();
        let own_id = || NodeId { name: self.text(function.name).into(), index: 0 };
        let mut node = Node {
            launch,
            id: attributes.get(AttributeKind::NodeId).map_or_else(own_id, node_id),
            is_program_entry: attributes.has(AttributeKind::NodeIsProgramEntry),
            table_index: attributes.number(AttributeKind::NodeTableIndex),
            shares_input_of: attributes.get(AttributeKind::NodeShareInputOf).map(node_id),
            grid: grid_of(AttributeKind::NodeDispatchGrid)?,
            max_grid: grid_of(AttributeKind::NodeMaxDispatchGrid)?,
            max_recursion: attributes.number(AttributeKind::NodeMaxRecursionDepth).unwrap_or(0),
            ports: Vec::new(),
        };
        if let Some(depth) =
            attributes.get(AttributeKind::NodeMaxRecursionDepth).filter(|it| it.numbers[0] > MOST_RECURSION)
        {
            bail!(Attribute, depth.span, "a node can recurse at most {MOST_RECURSION} deep");
        }
        if launch == Launch::Broadcasting && node.grid.or(node.max_grid).is_none() {
            bail!(EntryPoint, span, "a broadcasting node needs [NodeDispatchGrid] or [NodeMaxDispatchGrid]");
        }
        for &param in &function.params {
            self.check_node_param(param, launch)?;
            let Some(kind) = self.node_kind(param) else { continue };
            if kind.is_input() && node.ports.iter().any(|port| port.kind.is_input()) {
                bail!(EntryPoint, self.variables[param].span, "a node has at most one input");
            }
            node.ports.push(self.node_port(id, param, kind)?);
        }
        if node.max_grid.is_some() && !node.ports.iter().any(|it| it.kind.is_input() && !it.grid_field.is_empty()) {
            bail!(EntryPoint, span, "[NodeMaxDispatchGrid] needs an input record with an SV_DispatchGrid field");
        }
        Ok(Box::new(node))
    }

    /// Whether a parameter and its attributes suit the way that the node is launched.
    fn check_node_param(&self, param: VariableId, launch: Launch) -> Result<()> {
        use NodeKind::*;
        let (variable, kind, name) = (&self.variables[param], self.node_kind(param), launch_name(launch));
        let (is_output, is_array) = (kind.is_some_and(NodeKind::is_output), kind.is_some_and(NodeKind::is_array));
        let needed = match kind {
            Some(_) if self.types.as_array(variable.ty).is_some() => {
                bail!(EntryPoint, variable.span, "a node's inputs and outputs cannot be arrays; use 'NodeOutputArray'")
            }
            Some(DispatchInput) => Launch::Broadcasting,
            Some(GroupInput | EmptyInput) => Launch::Coalescing,
            Some(ThreadInput) => Launch::Thread,
            _ => launch,
        };
        if needed != launch {
            bail!(EntryPoint, variable.span, "a {name} node cannot take a '{}'", self.show(variable.ty));
        }
        for attribute in &variable.details.attributes.0 {
            let (fits, subject) = match attribute.kind {
                AttributeKind::MaxRecords => (
                    is_output || kind.is_some() && launch == Launch::Coalescing,
                    "an output or a coalescing node's input",
                ),
                AttributeKind::MaxRecordsSharedWith | AttributeKind::AllowSparseNodes => (is_output, "an output"),
                AttributeKind::NodeArraySize | AttributeKind::UnboundedSparseNodes => (is_array, "an array of outputs"),
                _ => continue,
            };
            if !fits {
                bail!(Attribute, attribute.span, "'{}' applies only to {subject}", attribute.kind.name());
            }
        }
        let Some(semantic) = variable.details.semantic else { return Ok(()) };
        let text = self.text(semantic.symbol);
        let fits = match SystemValue::named(crate::signature::split_index(text).0) {
            Some(SystemValue::DispatchThreadId | SystemValue::GroupId) => launch == Launch::Broadcasting,
            Some(SystemValue::GroupIndex | SystemValue::GroupThreadId) => launch != Launch::Thread,
            _ => true,
        };
        if !fits {
            bail!(Semantic, semantic.span, "a {name} node has no '{text}'");
        }
        Ok(())
    }

    fn node_port(&self, function: FunctionId, param: VariableId, kind: NodeKind) -> Result<NodePort> {
        let variable = &self.variables[param];
        let (attributes, name) = (&variable.details.attributes, self.text(variable.name));
        let object = self.types.as_object(variable.ty).ok_or_else(crate::follow_on)?;
        let record = self.types.as_record(object.element).map(|id| &self.types.records[id]);
        let tracks_sharing = record.is_some_and(|it| it.attributes.has(AttributeKind::NodeTrackSharing));
        if tracks_sharing && kind.is_input() && !(kind == NodeKind::DispatchInput && object.is_writable()) {
            bail!(
                EntryPoint,
                variable.span,
                "a [NodeTrackRWInputSharing] input must be an 'RWDispatchNodeInputRecord'"
            );
        }
        let is_unbounded = attributes.has(AttributeKind::UnboundedSparseNodes);
        if let Some(size) =
            attributes.get(AttributeKind::NodeArraySize).filter(|it| is_unbounded && it.numbers[0] != u32::MAX)
        {
            bail!(Attribute, size.span, "an array of [UnboundedSparseNodes] has no size");
        }
        let shares_with = attributes.get(AttributeKind::MaxRecordsSharedWith).map(|attribute| {
            let params = self.functions[function].params.iter();
            let mut outputs = params.filter(|&&it| self.node_kind(it).is_some_and(NodeKind::is_output));
            let found = outputs.position(|&it| it != param && self.text(self.variables[it].name) == attribute.text());
            found.ok_or_else(|| error!(Attribute, attribute.span, "'{}' is not another output", attribute.text()))
        });
        let mut grid_field = Vec::new();
        self.find_grid(object.element, &mut Vec::new(), &mut grid_field)?;
        Ok(NodePort {
            name: name.into(),
            kind,
            ty: ir::Ty::VOID,
            id: attributes.get(AttributeKind::NodeId).map_or_else(|| NodeId { name: name.into(), index: 0 }, node_id),
            max_records: attributes.number(AttributeKind::MaxRecords).unwrap_or(0),
            shares_with: shares_with.transpose()?.map(|index| index as u32),
            array_size: if is_unbounded {
                u32::MAX
            } else {
                attributes.number(AttributeKind::NodeArraySize).unwrap_or(0)
            },
            is_sparse: is_unbounded || attributes.has(AttributeKind::AllowSparseNodes),
            is_coherent: variable.ty.has(Qualifiers::COHERENT),
            tracks_sharing,
            grid_field,
        })
    }

    /// Sets `found` to the fields that lead to the `SV_DispatchGrid` in a type, which lies at `path`.
    fn find_grid(&self, ty: Type, path: &mut Vec<u32>, found: &mut Vec<u32>) -> Result<()> {
        let Some(record) = self.types.as_record(ty) else { return Ok(()) };
        for field in &self.types.records[record].fields {
            path.push(field.slot);
            let is_grid = |name: &Name| self.text(name.symbol).eq_ignore_ascii_case("SV_DispatchGrid");
            if let Some(semantic) = field.details.semantic.filter(is_grid) {
                let inner = self.types.as_array(field.ty).map_or(field.ty, |array| array.0);
                let is_unsigned =
                    inner.is_numeric() && !inner.is_matrix() && matches!(inner.elem(), Elem::U32 | Elem::U16);
                if !found.is_empty() {
                    bail!(DuplicateSemantic, semantic.span, "a record has only one SV_DispatchGrid");
                }
                if !is_unsigned || self.types.summary(field.ty).leaves > 3 {
                    bail!(Semantic, semantic.span, "SV_DispatchGrid must be one to three uints of 16 or 32 bits");
                }
                found.clone_from(path);
            }
            self.find_grid(field.ty, path, found)?;
            path.pop();
        }
        Ok(())
    }
}

fn has_one_record(object: Object) -> bool {
    matches!(object.node(), Some(NodeKind::DispatchInput | NodeKind::ThreadInput))
}
