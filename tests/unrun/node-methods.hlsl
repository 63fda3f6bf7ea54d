// No driver here runs work graphs.
//@ targets spirv dxil
//@ lib_6_8
//@ spirv flags -fspv-target-env=vulkan1.3
//@ dxil has allocateNodeOutputRecords(i32 238, ... i32 1, i1 true)
//@ dxil has allocateNodeOutputRecords(i32 238, ... i32 2, i1 false)
//@ dxil has incrementOutputCount(i32 240, ... i32 3, i1 false)
//@ dxil has incrementOutputCount(i32 240, ... i32 1, i1 true)
//@ dxil has outputComplete(i32 241,
//@ dxil has getInputRecordCount(i32 242,
//@ dxil has finishedCrossGroupSharing(i32 243,
//@ dxil has nodeOutputIsValid(i32 252,
//@ dxil has getRemainingRecursionLevels(i32 253)
//@ spirv has OpAllocateNodePayloadsAMDX ... %uint_4 %uint_1 %uint_0
//@ spirv has OpAllocateNodePayloadsAMDX ... %uint_2 %uint_2 %uint_0
//@ spirv has OpEnqueueNodePayloadsAMDX
//@ spirv has OpNodePayloadArrayLengthAMDX
//@ spirv has OpFinishWritingNodePayloadAMDX
//@ spirv has OpIsNodePayloadValidAMDX
//@ spirv has BuiltIn RemainingRecursionLevelsAMDX
//@ spirv snapshot

struct [NodeTrackRWInputSharing] Work {
    uint value;
};

struct Piece {
    uint value;
};

[Shader("node")] [NodeLaunch("broadcasting")] [NodeDispatchGrid(2, 1, 1)] [NumThreads(1, 1, 1)]
void split(globallycoherent RWDispatchNodeInputRecord<Work> work, [MaxRecords(4)] NodeOutput<Piece> gather,
           [MaxRecords(4)] [AllowSparseNodes] EmptyNodeOutput tally) {
    ThreadNodeOutputRecords<Piece> own = gather.GetThreadNodeOutputRecords(1);
    own.Get().value = work.FinishedCrossGroupSharing();
    own.OutputComplete();
    GroupNodeOutputRecords<Piece> both = gather.GetGroupNodeOutputRecords(2);
    both[0].value = tally.IsValid();
    both[1].value = GetRemainingRecursionLevels();
    both.OutputComplete();
    tally.GroupIncrementOutputCount(3);
    tally.ThreadIncrementOutputCount(1);
}

RWStructuredBuffer<uint> Out;

[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(1, 1, 1)]
void gather([MaxRecords(4)] GroupNodeInputRecords<Piece> pieces) { Out[0] = pieces.Count(); }
