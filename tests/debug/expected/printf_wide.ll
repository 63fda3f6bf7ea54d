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
; shader hash: 60746570771f0911b5641f17a844a71d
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
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; In                                texture  struct         r/o      T0             t0     1
; hlslc_printf                          UAV    byte         r/w      U0             u7     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%dx.types.splitdouble = type { i32, i32 }
%dx.types.Dimensions = type { i32, i32, i32, i32 }
%"class.StructuredBuffer<int>" = type { i32 }
%struct.RWByteAddressBuffer = type { i32 }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)  ; CreateHandle
  %2 = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %1, i32 0, i32 0, i8 1, i32 4)  ; RawBufferLoad
  %3 = extractvalue %dx.types.ResRet.i32 %2, 0
  %4 = sitofp i32 %3 to half
  %5 = fmul fast half %4, 0xH3800
  %6 = trunc i32 %3 to i16
  %7 = sitofp i32 %3 to double
  %8 = fdiv fast double %7, 7.000000e+00
  %9 = add i32 %3, 43
  %10 = sext i32 %9 to i64
  %11 = and i64 %10, 63
  %12 = shl i64 1, %11
  %13 = sext i32 %3 to i64
  %14 = shl i64 %13, 32
  %15 = ashr i64 %14, 32
  %16 = trunc i64 %14 to i32
  %17 = trunc i64 %15 to i32
  %18 = lshr i64 %12, 32
  %19 = trunc i64 %12 to i32
  %20 = trunc i64 %18 to i32
  %21 = call %dx.types.splitdouble @dx.op.splitDouble.f64(i32 102, double %8)  ; SplitDouble
  %22 = extractvalue %dx.types.splitdouble %21, 0
  %23 = extractvalue %dx.types.splitdouble %21, 1
  %24 = sext i16 %6 to i32
  %25 = fpext half %5 to float
  %26 = bitcast float %25 to i32
  %27 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 7, i1 false)  ; CreateHandle
  %28 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %27, i32 0, i32 0, i32 undef, i32 undef, i32 10)  ; AtomicBinOp
  %29 = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle %27, i32 undef)  ; GetDimensions
  %30 = extractvalue %dx.types.Dimensions %29, 0
  %31 = add i32 %28, 1
  %32 = lshr i32 %30, 2
  %33 = icmp ult i32 %31, %32
  br i1 %33, label %34, label %49

; <label>:34
  %35 = shl i32 %31, 2
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %27, i32 %35, i32 undef, i32 10, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
  %36 = sub i32 %32, %31
  %37 = icmp ule i32 10, %36
  br i1 %37, label %38, label %48

; <label>:38
  %39 = add i32 %35, 4
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %27, i32 %39, i32 undef, i32 1939929169, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
  %40 = add i32 %35, 8
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %27, i32 %40, i32 undef, i32 %16, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
  %41 = add i32 %35, 12
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %27, i32 %41, i32 undef, i32 %17, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
  %42 = add i32 %35, 16
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %27, i32 %42, i32 undef, i32 %19, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
  %43 = add i32 %35, 20
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %27, i32 %43, i32 undef, i32 %20, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
  %44 = add i32 %35, 24
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %27, i32 %44, i32 undef, i32 %22, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
  %45 = add i32 %35, 28
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %27, i32 %45, i32 undef, i32 %23, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
  %46 = add i32 %35, 32
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %27, i32 %46, i32 undef, i32 %24, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
  %47 = add i32 %35, 36
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %27, i32 %47, i32 undef, i32 %26, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
  br label %48

; <label>:48
  br label %49

; <label>:49
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #0

declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32) #0

declare %dx.types.splitdouble @dx.op.splitDouble.f64(i32, double) #1

declare i32 @dx.op.atomicBinOp.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32) #2

declare %dx.types.Dimensions @dx.op.getDimensions(i32, %dx.types.Handle, i32) #0

declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32) #2

attributes #0 = { nounwind readonly }
attributes #1 = { nounwind readnone }
attributes #2 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!9}
!dx.entryPoints = !{!12}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 2}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 2}
!4 = !{i32 1, i32 4}
!5 = !{i32 0, %"class.StructuredBuffer<int>"* undef, !"In", i32 0, i32 0, i32 1, i32 12, i32 0, !4}
!6 = !{!5}
!7 = !{i32 0, %struct.RWByteAddressBuffer* undef, !"hlslc_printf", i32 0, i32 7, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!8 = !{!7}
!9 = !{!6, !8, null, null}
!10 = !{i32 1, i32 1, i32 1}
!11 = !{i32 0, i64 9437300, i32 4, !10}
!12 = !{void ()* @main, !"main", null, !9, !11}
