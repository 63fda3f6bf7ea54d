//! Work graphs: how a node is launched, and the records that it takes and makes.
//!
//! Each input and output of a node is an object that `Op::NodePort` makes. `Op::Contents` of an object that holds
//! records points to an unbounded array of them.

use crate::Ty;

/// The numbers are DXIL's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Launch {
    Broadcasting = 1,
    Coalescing,
    Thread,
}

/// An object of a work graph. Its element is the record, or void for the empty kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NodeKind {
    DispatchInput,
    GroupInput,
    ThreadInput,
    EmptyInput,
    Output,
    OutputArray,
    EmptyOutput,
    EmptyOutputArray,
    /// Records that the group, or one thread, has allocated from an output.
    GroupRecords,
    ThreadRecords,
}

impl NodeKind {
    pub fn is_input(self) -> bool {
        matches!(self, Self::DispatchInput | Self::GroupInput | Self::ThreadInput | Self::EmptyInput)
    }

    pub fn is_output(self) -> bool {
        matches!(self, Self::Output | Self::EmptyOutput) || self.is_array()
    }

    pub fn is_array(self) -> bool {
        matches!(self, Self::OutputArray | Self::EmptyOutputArray)
    }

    pub fn is_empty(self) -> bool {
        matches!(self, Self::EmptyInput | Self::EmptyOutput | Self::EmptyOutputArray)
    }

    pub fn holds_records(self) -> bool {
        !self.is_output() && !self.is_empty()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeId {
    pub name: String,
    pub index: u32,
}

/// A parameter that is an input or an output.
#[derive(Clone, Debug, Hash)]
pub struct NodePort {
    pub name: String,
    pub kind: NodeKind,
    /// The object. Lowering sets it.
    pub ty: Ty,
    /// The node that an output feeds.
    pub id: NodeId,
    /// 0 when not given.
    pub max_records: u32,
    /// The output, counted among outputs, whose `max_records` this one shares.
    pub shares_with: Option<u32>,
    /// 0 when not given, and `u32::MAX` for no bound.
    pub array_size: u32,
    pub is_sparse: bool,
    pub is_coherent: bool,
    /// Whether the record is `[NodeTrackRWInputSharing]`.
    pub tracks_sharing: bool,
    /// The fields that lead from the record to its `SV_DispatchGrid`; empty if it has none.
    pub grid_field: Vec<u32>,
}

#[derive(Clone, Debug, Hash)]
pub struct Node {
    pub launch: Launch,
    pub id: NodeId,
    pub is_program_entry: bool,
    /// `[NodeLocalRootArgumentsTableIndex]`
    pub table_index: Option<u32>,
    pub shares_input_of: Option<NodeId>,
    pub grid: Option<[u32; 3]>,
    pub max_grid: Option<[u32; 3]>,
    pub max_recursion: u32,
    /// In the order of the parameters.
    pub ports: Vec<NodePort>,
}
