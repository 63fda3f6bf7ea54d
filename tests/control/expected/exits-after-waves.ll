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
; shader hash: d6287ad39fa6308760067347e7ca5cea
;
; Buffer Definitions:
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
; Out                                   UAV  struct         r/w      U0             u0     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%"class.RWStructuredBuffer<unsigned int>" = type { i32 }

@dx.break.cond = internal constant [1 x i32] zeroinitializer, align 4

define void @main() {
  %1 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)  ; FlattenedThreadIdInGroup
  %2 = lshr i32 %1, 1
  br label %3

; <label>:3
  %4 = phi i32 [ 0, %0 ], [ %5, %25 ]
  %5 = add i32 %4, 1
  %6 = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %2)  ; WaveReadLaneFirst
  %7 = icmp eq i32 %2, %6
  br i1 %7, label %8, label %25

; <label>:8
  %9 = call i32 @dx.op.waveAllOp(i32 135, i1 true)  ; WaveAllBitCount
  %10 = icmp ne i32 %2, 0
  br i1 %10, label %11, label %18, !dx.controlflow.hints !0

; <label>:11
  %12 = add i32 %9, 10
  %13 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %13, i32 %1, i32 0, i32 %12, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  %14 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.break.cond, i32 0, i32 0), align 4
  %15 = icmp eq i32 %14, 0
  br i1 %15, label %16, label %17

; <label>:16
  br label %26

; <label>:17
  br label %24

; <label>:18
  %19 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %19, i32 %1, i32 0, i32 %9, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  %20 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.break.cond, i32 0, i32 0), align 4
  %21 = icmp eq i32 %20, 0
  br i1 %21, label %22, label %23

; <label>:22
  br label %26

; <label>:23
  br label %24

; <label>:24
  br label %25

; <label>:25
  br label %3

; <label>:26
  %27 = add i32 %1, 4
  %28 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %28, i32 %27, i32 0, i32 %5, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0

declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32) #1

declare i32 @dx.op.waveAllOp(i32, i1) #1

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #2

declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #1

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }
attributes #2 = { nounwind readonly }

!llvm.ident = !{!1}
!dx.version = !{!2}
!dx.valver = !{!3}
!dx.shaderModel = !{!4}
!dx.resources = !{!8}
!dx.entryPoints = !{!11}

!0 = distinct !{!0, !"dx.controlflow.hints", i32 1}
!1 = !{!"hlslc 0.1.0"}
!2 = !{i32 1, i32 0}
!3 = !{i32 1, i32 8}
!4 = !{!"cs", i32 6, i32 0}
!5 = !{i32 1, i32 4}
!6 = !{i32 0, %"class.RWStructuredBuffer<unsigned int>"* undef, !"Out", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !5}
!7 = !{!6}
!8 = !{null, !7, null, null}
!9 = !{i32 4, i32 1, i32 1}
!10 = !{i32 0, i64 524304, i32 4, !9}
!11 = !{void ()* @main, !"main", null, !8, !10}
