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
; shader hash: e6357e3fd819d986884b204116bbe4f1
;
; Buffer Definitions:
;
; Resource bind info for In
; {
;
;   int $Element;                                     ; Offset:    0 Size:     4
;
; }
;
; Resource bind info for Out
; {
;
;   int4 $Element;                                    ; Offset:    0 Size:    16
;
; }
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; In                                texture  struct         r/o      T0             t0     1
; Out                                   UAV  struct         r/w      U0             u0     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%"class.StructuredBuffer<int>" = type { i32 }
%"class.RWStructuredBuffer<vector<int, 4> >" = type { i32 }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)  ; CreateHandle
  %2 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 0, i32 0)  ; BufferLoad
  %3 = extractvalue %dx.types.ResRet.i32 %2, 0
  %4 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 1, i32 0)  ; BufferLoad
  %5 = extractvalue %dx.types.ResRet.i32 %4, 0
  %6 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 2, i32 0)  ; BufferLoad
  %7 = extractvalue %dx.types.ResRet.i32 %6, 0
  %8 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 3, i32 0)  ; BufferLoad
  %9 = extractvalue %dx.types.ResRet.i32 %8, 0
  %10 = srem i32 %3, %7
  %11 = srem i32 %5, %9
  %12 = srem i32 %3, %9
  %13 = srem i32 %5, %7
  %14 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %14, i32 0, i32 0, i32 %10, i32 %11, i32 %12, i32 %13, i8 15)  ; BufferStore
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #0

declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32) #0

declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #1

attributes #0 = { nounwind readonly }
attributes #1 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!10}
!dx.entryPoints = !{!13}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{i32 1, i32 4}
!5 = !{i32 0, %"class.StructuredBuffer<int>"* undef, !"In", i32 0, i32 0, i32 1, i32 12, i32 0, !4}
!6 = !{!5}
!7 = !{i32 1, i32 16}
!8 = !{i32 0, %"class.RWStructuredBuffer<vector<int, 4> >"* undef, !"Out", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !7}
!9 = !{!8}
!10 = !{!6, !9, null, null}
!11 = !{i32 1, i32 1, i32 1}
!12 = !{i32 0, i64 16, i32 4, !11}
!13 = !{void ()* @main, !"main", null, !10, !12}
