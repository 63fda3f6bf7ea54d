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
; shader hash: fc883950d2067647297772200287dd37
;
; Buffer Definitions:
;
; Resource bind info for Tables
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
; Tables                            texture  struct         r/o      T0             t0     4
; Out                                   UAV  struct         r/w      U0             u0     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%"class.StructuredBuffer<unsigned int>" = type { i32 }
%"class.RWStructuredBuffer<unsigned int>" = type { i32 }

@dx.break.cond = internal constant [1 x i32] zeroinitializer, align 4

define void @main() {
  %1 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)  ; FlattenedThreadIdInGroup
  %2 = call i32 @dx.op.groupId.i32(i32 94, i32 0)  ; GroupId
  %3 = lshr i32 %1, 2
  %4 = add i32 %2, %3
  %5 = urem i32 %1, 3
  br label %6

; <label>:6
  %7 = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %5)  ; WaveReadLaneFirst
  %8 = icmp eq i32 %5, %7
  br i1 %8, label %9, label %18

; <label>:9
  %10 = add i32 %7, 0
  %11 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 %10, i1 false)  ; CreateHandle
  %12 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %11, i32 0, i32 0)  ; BufferLoad
  %13 = extractvalue %dx.types.ResRet.i32 %12, 0
  %14 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.break.cond, i32 0, i32 0), align 4
  %15 = icmp eq i32 %14, 0
  br i1 %15, label %16, label %17

; <label>:16
  br label %19

; <label>:17
  br label %18

; <label>:18
  br label %6

; <label>:19
  br label %20

; <label>:20
  %21 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.break.cond, i32 0, i32 0), align 4
  %22 = icmp eq i32 %21, 0
  br i1 %22, label %23, label %24

; <label>:23
  br label %24

; <label>:24
  br label %25

; <label>:25
  %26 = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %4)  ; WaveReadLaneFirst
  %27 = icmp ne i32 %4, %26
  br i1 %27, label %35, label %28

; <label>:28
  %29 = call i32 @dx.op.waveAllOp(i32 135, i1 true)  ; WaveAllBitCount
  %30 = add i32 %13, %29
  %31 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.break.cond, i32 0, i32 0), align 4
  %32 = icmp eq i32 %31, 0
  br i1 %32, label %33, label %34

; <label>:33
  br label %36

; <label>:34
  br label %35

; <label>:35
  br label %25

; <label>:36
  %37 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %37, i32 %1, i32 0, i32 %30, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0

declare i32 @dx.op.groupId.i32(i32, i32) #0

declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32) #1

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #2

declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32) #2

declare i32 @dx.op.waveAllOp(i32, i1) #1

declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #1

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }
attributes #2 = { nounwind readonly }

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
!5 = !{i32 0, [4 x %"class.StructuredBuffer<unsigned int>"]* undef, !"Tables", i32 0, i32 0, i32 4, i32 12, i32 0, !4}
!6 = !{!5}
!7 = !{i32 0, %"class.RWStructuredBuffer<unsigned int>"* undef, !"Out", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !4}
!8 = !{!7}
!9 = !{!6, !8, null, null}
!10 = !{i32 4, i32 1, i32 1}
!11 = !{i32 0, i64 524304, i32 4, !10}
!12 = !{void ()* @main, !"main", null, !9, !11}
