; shader hash: eb00ab76db3cb61689d45449cffbe4af
;
; Buffer Definitions:
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; Out                                   UAV     f32         buf      U0 u4294967295,space4294967295     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.NodeRecordHandle = type { i8* }
%dx.types.NodeRecordInfo = type { i32, i32 }
%dx.types.NodeHandle = type { i8* }
%dx.types.NodeInfo = type { i32, i32 }
%struct.Work = type { float, [2 x i32] }
%struct.Piece = type { [4 x float] }
%dx.types.Handle = type { i8* }
%dx.types.ResourceProperties = type { i32, i32 }
%"class.RWBuffer<float>" = type { float }

@"\01?Out@@3V?$RWBuffer@M@@A" = external constant %dx.types.Handle, align 4

define void @split() {
  %1 = call %dx.types.NodeRecordHandle @dx.op.createNodeInputRecordHandle(i32 250, i32 0)  ; CreateNodeInput
  %2 = call %dx.types.NodeRecordHandle @dx.op.annotateNodeRecordHandle(i32 251, %dx.types.NodeRecordHandle %1, %dx.types.NodeRecordInfo { i32 97, i32 12 })  ; AnnotateNodeRecords
  %3 = call %dx.types.NodeHandle @dx.op.createNodeOutputHandle(i32 247, i32 0)  ; CreateNodeOutput
  %4 = call %dx.types.NodeHandle @dx.op.annotateNodeHandle(i32 249, %dx.types.NodeHandle %3, %dx.types.NodeInfo { i32 22, i32 16 })  ; AnnotateNode
  %5 = call %dx.types.NodeHandle @dx.op.indexNodeHandle(i32 248, %dx.types.NodeHandle %4, i32 1)  ; IndexNode
  %6 = call %dx.types.NodeHandle @dx.op.annotateNodeHandle(i32 249, %dx.types.NodeHandle %5, %dx.types.NodeInfo { i32 6, i32 16 })  ; AnnotateNode
  %7 = call %dx.types.NodeRecordHandle @dx.op.allocateNodeOutputRecords(i32 238, %dx.types.NodeHandle %6, i32 1, i1 true)  ; AllocateNodeRecords
  %8 = call %dx.types.NodeRecordHandle @dx.op.annotateNodeRecordHandle(i32 251, %dx.types.NodeRecordHandle %7, %dx.types.NodeRecordInfo { i32 38, i32 16 })  ; AnnotateNodeRecords
  %9 = call %struct.Work addrspace(6)* @dx.op.getNodeRecordPtr.struct.Work(i32 239, %dx.types.NodeRecordHandle %2, i32 0)  ; NodeRecordPointer
  %10 = getelementptr inbounds %struct.Work, %struct.Work addrspace(6)* %9, i32 0, i32 0
  %11 = load float, float addrspace(6)* %10, align 4
  %12 = call %struct.Piece addrspace(6)* @dx.op.getNodeRecordPtr.struct.Piece(i32 239, %dx.types.NodeRecordHandle %8, i32 0)  ; NodeRecordPointer
  %13 = getelementptr inbounds %struct.Piece, %struct.Piece addrspace(6)* %12, i32 0, i32 0, i32 0
  store float %11, float addrspace(6)* %13, align 4
  %14 = getelementptr inbounds %struct.Piece, %struct.Piece addrspace(6)* %12, i32 0, i32 0, i32 2
  store float 2.000000e+00, float addrspace(6)* %14, align 4
  %15 = getelementptr inbounds %struct.Piece, %struct.Piece addrspace(6)* %12, i32 0, i32 0, i32 1
  store float 3.000000e+00, float addrspace(6)* %15, align 4
  %16 = getelementptr inbounds %struct.Piece, %struct.Piece addrspace(6)* %12, i32 0, i32 0, i32 3
  store float 4.000000e+00, float addrspace(6)* %16, align 4
  call void @dx.op.outputComplete(i32 241, %dx.types.NodeRecordHandle %8)  ; OutputComplete
  ret void
}

declare %dx.types.NodeRecordHandle @dx.op.createNodeInputRecordHandle(i32, i32) #0

declare %dx.types.NodeRecordHandle @dx.op.annotateNodeRecordHandle(i32, %dx.types.NodeRecordHandle, %dx.types.NodeRecordInfo) #0

declare %dx.types.NodeHandle @dx.op.createNodeOutputHandle(i32, i32) #0

declare %dx.types.NodeHandle @dx.op.annotateNodeHandle(i32, %dx.types.NodeHandle, %dx.types.NodeInfo) #0

declare %dx.types.NodeHandle @dx.op.indexNodeHandle(i32, %dx.types.NodeHandle, i32) #0

declare %dx.types.NodeRecordHandle @dx.op.allocateNodeOutputRecords(i32, %dx.types.NodeHandle, i32, i1) #1

declare %struct.Work addrspace(6)* @dx.op.getNodeRecordPtr.struct.Work(i32, %dx.types.NodeRecordHandle, i32) #0

declare %struct.Piece addrspace(6)* @dx.op.getNodeRecordPtr.struct.Piece(i32, %dx.types.NodeRecordHandle, i32) #0

declare void @dx.op.outputComplete(i32, %dx.types.NodeRecordHandle) #1

define void @again() {
  %1 = call %dx.types.NodeRecordHandle @dx.op.createNodeInputRecordHandle(i32 250, i32 0)  ; CreateNodeInput
  %2 = call %dx.types.NodeRecordHandle @dx.op.annotateNodeRecordHandle(i32 251, %dx.types.NodeRecordHandle %1, %dx.types.NodeRecordInfo { i32 33, i32 16 })  ; AnnotateNodeRecords
  %3 = call %struct.Piece addrspace(6)* @dx.op.getNodeRecordPtr.struct.Piece(i32 239, %dx.types.NodeRecordHandle %2, i32 0)  ; NodeRecordPointer
  %4 = getelementptr inbounds %struct.Piece, %struct.Piece addrspace(6)* %3, i32 0, i32 0, i32 2
  %5 = load float, float addrspace(6)* %4, align 4
  %6 = load %dx.types.Handle, %dx.types.Handle* @"\01?Out@@3V?$RWBuffer@M@@A", align 4
  %7 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %6)  ; CreateHandleForLib
  %8 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %7, %dx.types.ResourceProperties { i32 4106, i32 265 })  ; AnnotateHandle
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %8, i32 0, i32 undef, float %5, float %5, float %5, float %5, i8 15)  ; BufferStore
  ret void
}

declare %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32, %dx.types.Handle) #2

declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties) #0

declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8) #1

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }
attributes #2 = { nounwind readonly }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!6}
!dx.typeAnnotations = !{!10}
!dx.entryPoints = !{!12, !26, !32}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 8}
!2 = !{!"lib", i32 6, i32 8}
!3 = !{i32 0, i32 9}
!4 = !{i32 0, %"class.RWBuffer<float>"* bitcast (%dx.types.Handle* @"\01?Out@@3V?$RWBuffer@M@@A" to %"class.RWBuffer<float>"*), !"Out", i32 -1, i32 -1, i32 1, i32 10, i1 false, i1 false, i1 false, !3}
!5 = !{!4}
!6 = !{null, !5, null, null}
!7 = !{}
!8 = !{i32 1, !7, !7}
!9 = !{!8}
!10 = !{i32 1, void ()* @split, !9, void ()* @again, !9}
!11 = !{i32 0, i64 8589934592}
!12 = !{null, !"", null, !6, !11}
!13 = !{i32 0}
!14 = !{!"split", i32 0}
!15 = !{i32 8, i32 2, i32 1}
!16 = !{i32 4, i32 5, i32 2}
!17 = !{i32 0, i32 12, i32 1, !16, i32 2, i32 4}
!18 = !{i32 1, i32 97, i32 2, !17}
!19 = !{!18}
!20 = !{i32 0, i32 16, i32 2, i32 4}
!21 = !{!"pieces", i32 0}
!22 = !{i32 1, i32 22, i32 2, !20, i32 3, i32 4, i32 5, i32 3, i32 6, i1 true, i32 0, !21}
!23 = !{!22}
!24 = !{i32 4, i32 1, i32 1}
!25 = !{i32 8, i32 15, i32 5, !13, i32 13, i32 1, i32 14, i1 true, i32 15, !14, i32 16, i32 2, i32 22, !15, i32 20, !19, i32 21, !23, i32 4, !24}
!26 = !{void ()* @split, !"split", null, null, !25}
!27 = !{!"pieces", i32 1}
!28 = !{i32 1, i32 33, i32 2, !20}
!29 = !{!28}
!30 = !{i32 1, i32 1, i32 1}
!31 = !{i32 8, i32 15, i32 5, !13, i32 13, i32 3, i32 15, !27, i32 16, i32 -1, i32 19, i32 2, i32 20, !29, i32 4, !30}
!32 = !{void ()* @again, !"again", null, null, !31}
