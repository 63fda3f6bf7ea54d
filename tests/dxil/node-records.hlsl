// How a graph's nodes and records are described. The validator compares the run-time data with the metadata.
//@ targets dxil
//@ lib_6_8
//@ snapshot
struct Work { float scale; uint2 groups : SV_DispatchGrid; };
struct Piece { float2x2 turn; };
RWBuffer<float> Out;

[Shader("node")] [NodeLaunch("broadcasting")] [NodeIsProgramEntry] [NodeLocalRootArgumentsTableIndex(2)]
[NodeMaxDispatchGrid(8, 2, 1)] [NumThreads(4, 1, 1)]
void split(DispatchNodeInputRecord<Work> work,
           [MaxRecords(4)] [NodeArraySize(3)] [AllowSparseNodes] NodeOutputArray<Piece> pieces) {
    ThreadNodeOutputRecords<Piece> piece = pieces[1].GetThreadNodeOutputRecords(1);
    piece.Get().turn = float2x2(work.Get().scale, 2, 3, 4);
    piece.OutputComplete();
}

[Shader("node")] [NodeLaunch("thread")] [NodeID("pieces", 1)] [NodeMaxRecursionDepth(2)]
void again(ThreadNodeInputRecord<Piece> piece) { Out[0] = piece.Get().turn[0][1]; }
