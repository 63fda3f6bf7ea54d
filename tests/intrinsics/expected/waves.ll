;
; Input signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
;
;
; Output signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
;
; shader hash: ca6ad9f2c290597007f14a05b2624d36
;
; Buffer Definitions:
;
; Resource bind info for Out
; {
;
;   uint4 $Element;                                   ; Offset:    0 Size:    16
;
; }
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; Out                                   UAV  struct         r/w      U0             u0     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%"class.RWStructuredBuffer<vector<unsigned int, 4> >" = type { i32 }

define void @main() {
  %1 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)  ; FlattenedThreadIdInGroup
  %2 = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %1, i8 0, i8 1)  ; WaveActiveOp
  %3 = call i32 @dx.op.wavePrefixOp.i32(i32 121, i32 %1, i8 0, i8 1)  ; WavePrefixOp
  %4 = icmp ugt i32 %1, 1
  %5 = call i32 @dx.op.waveAllOp(i32 135, i1 %4)  ; WaveAllBitCount
  %6 = xor i32 %1, 1
  %7 = call i32 @dx.op.waveReadLaneAt.i32(i32 117, i32 %1, i32 %6)  ; WaveReadLaneAt
  %8 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %8, i32 %1, i32 0, i32 %2, i32 %3, i32 %5, i32 %7, i8 15)  ; BufferStore
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0

declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8) #1

declare i32 @dx.op.wavePrefixOp.i32(i32, i32, i8, i8) #1

declare i32 @dx.op.waveAllOp(i32, i1) #1

declare i32 @dx.op.waveReadLaneAt.i32(i32, i32, i32) #1

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #2

declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #1

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }
attributes #2 = { nounwind readonly }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!7}
!dx.entryPoints = !{!10}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{i32 1, i32 16}
!5 = !{i32 0, %"class.RWStructuredBuffer<vector<unsigned int, 4> >"* undef, !"Out", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !4}
!6 = !{!5}
!7 = !{null, !6, null, null}
!8 = !{i32 4, i32 1, i32 1}
!9 = !{i32 0, i64 524304, i32 4, !8}
!10 = !{void ()* @main, !"main", null, !7, !9}
