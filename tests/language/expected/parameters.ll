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
; shader hash: 5e935bc651c269bbb2115c140327a560
;
; Buffer Definitions:
;
; Resource bind info for Out
; {
;
;   int $Element;                                     ; Offset:    0 Size:     4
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
%"class.RWStructuredBuffer<int>" = type { i32 }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 0, i32 0, i32 1, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 1, i32 0, i32 2, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 2, i32 0, i32 3, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 3, i32 0, i32 1, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 4, i32 0, i32 20, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 5, i32 0, i32 10, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 6, i32 0, i32 2, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 7, i32 0, i32 9, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #0

declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #1

attributes #0 = { nounwind readonly }
attributes #1 = { nounwind }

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
!4 = !{i32 1, i32 4}
!5 = !{i32 0, %"class.RWStructuredBuffer<int>"* undef, !"Out", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !4}
!6 = !{!5}
!7 = !{null, !6, null, null}
!8 = !{i32 1, i32 1, i32 1}
!9 = !{i32 0, i64 16, i32 4, !8}
!10 = !{void ()* @main, !"main", null, !7, !9}
