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
; shader hash: 2bde2c0bad2aae3f154b9ac75c355f11
;
; Buffer Definitions:
;
; Resource bind info for In
; {
;
;   uint $Element;                                    ; Offset:    0 Size:     4
;
; }
;
; Resource bind info for Out
; {
;
;   uint $Element;                                    ; Offset:    0 Size:     4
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
%"class.StructuredBuffer<unsigned int>" = type { i32 }
%"class.RWStructuredBuffer<unsigned int>" = type { i32 }

define void @main() {
  %1 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)  ; FlattenedThreadIdInGroup
  br label %2

; <label>:2
  %3 = phi i32 [ 0, %0 ], [ %5, %15 ]
  %4 = phi i32 [ 0, %0 ], [ %9, %15 ]
  %5 = add i32 %3, 1
  %6 = and i32 %5, 1
  %7 = icmp eq i32 %6, 0
  %8 = add i32 %4, %5
  %9 = select i1 %7, i32 %4, i32 %8
  %10 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)  ; CreateHandle
  %11 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %10, i32 %1, i32 0)  ; BufferLoad
  %12 = extractvalue %dx.types.ResRet.i32 %11, 0
  %13 = icmp ult i32 %5, %12
  br i1 %13, label %15, label %14

; <label>:14
  br label %16

; <label>:15
  br label %2

; <label>:16
  %17 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %17, i32 %1, i32 0, i32 %9, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #1

declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32) #1

declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #2

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind readonly }
attributes #2 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!9}
!dx.entryPoints = !{!12}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{i32 1, i32 4}
!5 = !{i32 0, %"class.StructuredBuffer<unsigned int>"* undef, !"In", i32 0, i32 0, i32 1, i32 12, i32 0, !4}
!6 = !{!5}
!7 = !{i32 0, %"class.RWStructuredBuffer<unsigned int>"* undef, !"Out", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !4}
!8 = !{!7}
!9 = !{!6, !8, null, null}
!10 = !{i32 3, i32 1, i32 1}
!11 = !{i32 0, i64 16, i32 4, !10}
!12 = !{void ()* @main, !"main", null, !9, !11}
