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
; shader hash: 7ba5820f7b5ffdf22ba132e1a94ad814
;
; Buffer Definitions:
;
; Resource bind info for First
; {
;
;   int $Element;                                     ; Offset:    0 Size:     4
;
; }
;
; Resource bind info for Second
; {
;
;   int $Element;                                     ; Offset:    0 Size:     4
;
; }
;
; Resource bind info for Third
; {
;
;   int $Element;                                     ; Offset:    0 Size:     4
;
; }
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
; First                             texture  struct         r/o      T0             t0     1
; Second                            texture  struct         r/o      T1             t1     1
; Third                             texture  struct         r/o      T2             t2     1
; Out                                   UAV  struct         r/w      U0             u0     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%"class.StructuredBuffer<int>" = type { i32 }
%"class.RWStructuredBuffer<int>" = type { i32 }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)  ; CreateHandle
  %2 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 0, i32 0)  ; BufferLoad
  %3 = extractvalue %dx.types.ResRet.i32 %2, 0
  %4 = icmp sgt i32 %3, 50
  br i1 %4, label %18, label %5

; <label>:5
  %6 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 1, i32 1, i1 false)  ; CreateHandle
  %7 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %6, i32 0, i32 0)  ; BufferLoad
  %8 = extractvalue %dx.types.ResRet.i32 %7, 0
  %9 = add i32 %3, %8
  %10 = icmp sgt i32 %9, 50
  br i1 %10, label %16, label %11

; <label>:11
  %12 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 2, i32 2, i1 false)  ; CreateHandle
  %13 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %12, i32 0, i32 0)  ; BufferLoad
  %14 = extractvalue %dx.types.ResRet.i32 %13, 0
  %15 = add i32 %9, %14
  br label %16

; <label>:16
  %17 = phi i32 [ %9, %5 ], [ %15, %11 ]
  br label %18

; <label>:18
  %19 = phi i32 [ %3, %0 ], [ %17, %16 ]
  %20 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %20, i32 0, i32 0, i32 %19, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  %21 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 1, i32 1, i1 false)  ; CreateHandle
  %22 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %21, i32 0, i32 0)  ; BufferLoad
  %23 = extractvalue %dx.types.ResRet.i32 %22, 0
  %24 = add i32 %3, %23
  %25 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 2, i32 2, i1 false)  ; CreateHandle
  %26 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %25, i32 0, i32 0)  ; BufferLoad
  %27 = extractvalue %dx.types.ResRet.i32 %26, 0
  %28 = add i32 %24, %27
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %20, i32 1, i32 0, i32 %28, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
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
!dx.resources = !{!11}
!dx.entryPoints = !{!14}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{i32 1, i32 4}
!5 = !{i32 0, %"class.StructuredBuffer<int>"* undef, !"First", i32 0, i32 0, i32 1, i32 12, i32 0, !4}
!6 = !{i32 1, %"class.StructuredBuffer<int>"* undef, !"Second", i32 0, i32 1, i32 1, i32 12, i32 0, !4}
!7 = !{i32 2, %"class.StructuredBuffer<int>"* undef, !"Third", i32 0, i32 2, i32 1, i32 12, i32 0, !4}
!8 = !{!5, !6, !7}
!9 = !{i32 0, %"class.RWStructuredBuffer<int>"* undef, !"Out", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !4}
!10 = !{!9}
!11 = !{!8, !10, null, null}
!12 = !{i32 1, i32 1, i32 1}
!13 = !{i32 0, i64 16, i32 4, !12}
!14 = !{void ()* @main, !"main", null, !11, !13}
