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
; shader hash: e101b9fc76e02a7db74834e719c95eed
;
; Buffer Definitions:
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; Pairs                             texture     u32         buf      T0             t0     1
; Sums                                  UAV     u32         buf      U0             u0     1
; Swapped                               UAV     u32          2d      U1             u1     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%dx.types.splitdouble = type { i32, i32 }
%"class.Buffer<vector<double, 2> >" = type { <2 x double> }
%"class.RWBuffer<double>" = type { double }
%"class.RWTexture2D<vector<unsigned long long, 2> >" = type { <2 x i64> }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)  ; CreateHandle
  %2 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 0, i32 undef)  ; BufferLoad
  %3 = extractvalue %dx.types.ResRet.i32 %2, 0
  %4 = extractvalue %dx.types.ResRet.i32 %2, 1
  %5 = extractvalue %dx.types.ResRet.i32 %2, 2
  %6 = extractvalue %dx.types.ResRet.i32 %2, 3
  %7 = call double @dx.op.makeDouble.f64(i32 101, i32 %3, i32 %4)  ; MakeDouble
  %8 = call double @dx.op.makeDouble.f64(i32 101, i32 %5, i32 %6)  ; MakeDouble
  %9 = fadd fast double %7, %8
  %10 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
  %11 = call %dx.types.splitdouble @dx.op.splitDouble.f64(i32 102, double %9)  ; SplitDouble
  %12 = extractvalue %dx.types.splitdouble %11, 0
  %13 = extractvalue %dx.types.splitdouble %11, 1
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %10, i32 0, i32 undef, i32 %12, i32 %13, i32 %12, i32 %13, i8 15)  ; BufferStore
  %14 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 1, i1 false)  ; CreateHandle
  %15 = call %dx.types.ResRet.i32 @dx.op.textureLoad.i32(i32 66, %dx.types.Handle %14, i32 undef, i32 0, i32 0, i32 undef, i32 undef, i32 undef, i32 undef)  ; TextureLoad
  %16 = extractvalue %dx.types.ResRet.i32 %15, 0
  %17 = extractvalue %dx.types.ResRet.i32 %15, 1
  %18 = extractvalue %dx.types.ResRet.i32 %15, 2
  %19 = extractvalue %dx.types.ResRet.i32 %15, 3
  %20 = zext i32 %16 to i64
  %21 = zext i32 %17 to i64
  %22 = shl i64 %21, 32
  %23 = or i64 %22, %20
  %24 = zext i32 %18 to i64
  %25 = zext i32 %19 to i64
  %26 = shl i64 %25, 32
  %27 = or i64 %26, %24
  %28 = add i64 %23, 1
  %29 = lshr i64 %27, 32
  %30 = lshr i64 %28, 32
  %31 = trunc i64 %27 to i32
  %32 = trunc i64 %28 to i32
  %33 = trunc i64 %29 to i32
  %34 = trunc i64 %30 to i32
  call void @dx.op.textureStore.i32(i32 67, %dx.types.Handle %14, i32 0, i32 0, i32 undef, i32 %31, i32 %33, i32 %32, i32 %34, i8 15)  ; TextureStore
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #0

declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32) #0

declare double @dx.op.makeDouble.f64(i32, i32, i32) #1

declare %dx.types.splitdouble @dx.op.splitDouble.f64(i32, double) #1

declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #2

declare %dx.types.ResRet.i32 @dx.op.textureLoad.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32) #0

declare void @dx.op.textureStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32, i8) #2

attributes #0 = { nounwind readonly }
attributes #1 = { nounwind readnone }
attributes #2 = { nounwind }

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
!4 = !{i32 0, i32 5}
!5 = !{i32 0, %"class.Buffer<vector<double, 2> >"* undef, !"Pairs", i32 0, i32 0, i32 1, i32 10, i32 0, !4}
!6 = !{!5}
!7 = !{i32 0, %"class.RWBuffer<double>"* undef, !"Sums", i32 0, i32 0, i32 1, i32 10, i1 false, i1 false, i1 false, !4}
!8 = !{i32 1, %"class.RWTexture2D<vector<unsigned long long, 2> >"* undef, !"Swapped", i32 0, i32 1, i32 1, i32 2, i1 false, i1 false, i1 false, !4}
!9 = !{!7, !8}
!10 = !{!6, !9, null, null}
!11 = !{i32 1, i32 1, i32 1}
!12 = !{i32 0, i64 1056772, i32 4, !11}
!13 = !{void ()* @main, !"main", null, !10, !12}
