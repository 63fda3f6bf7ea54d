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
; shader hash: f72eb3ffe3c458f0220124949cc05d93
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

@table.1.0 = internal constant [6 x i32] [i32 2, i32 3, i32 5, i32 7, i32 11, i32 13], align 4

define void @main() {
  %1 = alloca [8 x i32], align 4
  %2 = alloca [8 x i32], align 4
  %3 = getelementptr inbounds [8 x i32], [8 x i32]* %1, i32 0, i32 0
  store i32 1, i32* %3, align 4
  %4 = getelementptr inbounds [8 x i32], [8 x i32]* %1, i32 0, i32 1
  store i32 1, i32* %4, align 4
  %5 = getelementptr inbounds [8 x i32], [8 x i32]* %1, i32 0, i32 2
  store i32 1, i32* %5, align 4
  %6 = getelementptr inbounds [8 x i32], [8 x i32]* %1, i32 0, i32 3
  store i32 1, i32* %6, align 4
  %7 = getelementptr inbounds [8 x i32], [8 x i32]* %1, i32 0, i32 4
  store i32 1, i32* %7, align 4
  %8 = getelementptr inbounds [8 x i32], [8 x i32]* %1, i32 0, i32 5
  store i32 1, i32* %8, align 4
  %9 = getelementptr inbounds [8 x i32], [8 x i32]* %1, i32 0, i32 6
  store i32 1, i32* %9, align 4
  %10 = getelementptr inbounds [8 x i32], [8 x i32]* %1, i32 0, i32 7
  store i32 1, i32* %10, align 4
  br label %11

; <label>:11
  %12 = phi i32 [ 0, %0 ], [ %22, %19 ]
  %13 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)  ; CreateHandle
  %14 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %13, i32 2, i32 0)  ; BufferLoad
  %15 = extractvalue %dx.types.ResRet.i32 %14, 0
  %16 = add i32 %15, 1
  %17 = icmp ult i32 %12, %16
  br i1 %17, label %19, label %18

; <label>:18
  br label %23

; <label>:19
  %20 = mul i32 %12, 10
  %21 = getelementptr inbounds [8 x i32], [8 x i32]* %1, i32 0, i32 %12
  store i32 %20, i32* %21, align 4
  %22 = add i32 %12, 1
  br label %11

; <label>:23
  %24 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)  ; CreateHandle
  %25 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %24, i32 1, i32 0)  ; BufferLoad
  %26 = extractvalue %dx.types.ResRet.i32 %25, 0
  %27 = getelementptr inbounds [8 x i32], [8 x i32]* %1, i32 0, i32 %26
  %28 = load i32, i32* %27, align 4
  %29 = add i32 %28, 1
  store i32 %29, i32* %27, align 4
  %30 = sub i32 %26, 1
  %31 = icmp eq i32 %30, 0
  %32 = select i1 %31, i32 9, i32 1
  %33 = icmp eq i32 %30, 1
  %34 = select i1 %33, i32 8, i32 1
  %35 = select i1 %33, i32 9, i32 1
  %36 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %24, i32 0, i32 0)  ; BufferLoad
  %37 = extractvalue %dx.types.ResRet.i32 %36, 0
  %38 = getelementptr inbounds [8 x i32], [8 x i32]* %1, i32 0, i32 %37
  %39 = load i32, i32* %38, align 4
  %40 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %40, i32 0, i32 0, i32 %39, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  %41 = load i32, i32* %27, align 4
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %40, i32 1, i32 0, i32 %41, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  %42 = select i1 %33, i32 %35, i32 %34
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %40, i32 2, i32 0, i32 %42, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  %43 = getelementptr inbounds [6 x i32], [6 x i32]* @table.1.0, i32 0, i32 %37
  %44 = load i32, i32* %43, align 4
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %40, i32 3, i32 0, i32 %44, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %40, i32 4, i32 0, i32 6, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %40, i32 5, i32 0, i32 %32, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  %45 = load i32, i32* %3, align 4
  %46 = load i32, i32* %4, align 4
  %47 = load i32, i32* %5, align 4
  %48 = load i32, i32* %6, align 4
  %49 = load i32, i32* %7, align 4
  %50 = load i32, i32* %8, align 4
  %51 = load i32, i32* %9, align 4
  %52 = load i32, i32* %10, align 4
  %53 = getelementptr inbounds [8 x i32], [8 x i32]* %2, i32 0, i32 0
  store i32 %45, i32* %53, align 4
  %54 = getelementptr inbounds [8 x i32], [8 x i32]* %2, i32 0, i32 1
  store i32 %46, i32* %54, align 4
  %55 = getelementptr inbounds [8 x i32], [8 x i32]* %2, i32 0, i32 2
  store i32 %47, i32* %55, align 4
  %56 = getelementptr inbounds [8 x i32], [8 x i32]* %2, i32 0, i32 3
  store i32 %48, i32* %56, align 4
  %57 = getelementptr inbounds [8 x i32], [8 x i32]* %2, i32 0, i32 4
  store i32 %49, i32* %57, align 4
  %58 = getelementptr inbounds [8 x i32], [8 x i32]* %2, i32 0, i32 5
  store i32 %50, i32* %58, align 4
  %59 = getelementptr inbounds [8 x i32], [8 x i32]* %2, i32 0, i32 6
  store i32 %51, i32* %59, align 4
  %60 = getelementptr inbounds [8 x i32], [8 x i32]* %2, i32 0, i32 7
  store i32 %52, i32* %60, align 4
  %61 = sub i32 %37, 1
  %62 = getelementptr inbounds [8 x i32], [8 x i32]* %1, i32 0, i32 %61
  store i32 35, i32* %62, align 4
  %63 = getelementptr inbounds [8 x i32], [8 x i32]* %2, i32 0, i32 %61
  %64 = load i32, i32* %63, align 4
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %40, i32 6, i32 0, i32 %64, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
  %65 = load i32, i32* %7, align 4
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %40, i32 7, i32 0, i32 %65, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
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
!10 = !{i32 1, i32 1, i32 1}
!11 = !{i32 0, i64 16, i32 4, !10}
!12 = !{void ()* @main, !"main", null, !9, !11}
