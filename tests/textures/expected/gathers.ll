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
; shader hash: 2ff8dcc4a84ba03d3a75e265c9dc109b
;
; Buffer Definitions:
;
; Resource bind info for Out
; {
;
;   float4 $Element;                                  ; Offset:    0 Size:    16
;
; }
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; Nearest                           sampler      NA          NA      S0             s0     1
; Nearer                            sampler      NA          NA      S1             s1     1
; Colours                           texture     f32          2d      T0             t0     1
; Depths                            texture     f32          2d      T1             t1     1
; Out                                   UAV  struct         r/w      U0             u0     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%"class.Texture2D<vector<float, 4> >" = type { <4 x float> }
%"class.Texture2D<float>" = type { float }
%"class.RWStructuredBuffer<vector<float, 4> >" = type { i32 }
%struct.SamplerState = type { i32 }
%struct.SamplerComparisonState = type { i32 }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)  ; CreateHandle
  %2 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 0, i32 0, i1 false)  ; CreateHandle
  %3 = call %dx.types.ResRet.f32 @dx.op.textureGather.f32(i32 73, %dx.types.Handle %1, %dx.types.Handle %2, float 5.000000e-01, float 5.000000e-01, float undef, float undef, i32 0, i32 0, i32 0)  ; TextureGather
  %4 = extractvalue %dx.types.ResRet.f32 %3, 0
  %5 = extractvalue %dx.types.ResRet.f32 %3, 1
  %6 = extractvalue %dx.types.ResRet.f32 %3, 2
  %7 = extractvalue %dx.types.ResRet.f32 %3, 3
  %8 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %8, i32 0, i32 0, float %4, float %5, float %6, float %7, i8 15)  ; BufferStore
  %9 = call %dx.types.ResRet.f32 @dx.op.textureGather.f32(i32 73, %dx.types.Handle %1, %dx.types.Handle %2, float 5.000000e-01, float 5.000000e-01, float undef, float undef, i32 1, i32 -1, i32 0)  ; TextureGather
  %10 = extractvalue %dx.types.ResRet.f32 %9, 0
  %11 = extractvalue %dx.types.ResRet.f32 %9, 1
  %12 = extractvalue %dx.types.ResRet.f32 %9, 2
  %13 = extractvalue %dx.types.ResRet.f32 %9, 3
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %8, i32 1, i32 0, float %10, float %11, float %12, float %13, i8 15)  ; BufferStore
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %8, i32 2, i32 0, float %4, float %5, float %6, float %7, i8 15)  ; BufferStore
  %14 = call %dx.types.ResRet.f32 @dx.op.textureGather.f32(i32 73, %dx.types.Handle %1, %dx.types.Handle %2, float 5.000000e-01, float 5.000000e-01, float undef, float undef, i32 0, i32 0, i32 1)  ; TextureGather
  %15 = extractvalue %dx.types.ResRet.f32 %14, 0
  %16 = extractvalue %dx.types.ResRet.f32 %14, 1
  %17 = extractvalue %dx.types.ResRet.f32 %14, 2
  %18 = extractvalue %dx.types.ResRet.f32 %14, 3
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %8, i32 3, i32 0, float %15, float %16, float %17, float %18, i8 15)  ; BufferStore
  %19 = call %dx.types.ResRet.f32 @dx.op.textureGather.f32(i32 73, %dx.types.Handle %1, %dx.types.Handle %2, float 5.000000e-01, float 5.000000e-01, float undef, float undef, i32 0, i32 0, i32 2)  ; TextureGather
  %20 = extractvalue %dx.types.ResRet.f32 %19, 0
  %21 = extractvalue %dx.types.ResRet.f32 %19, 1
  %22 = extractvalue %dx.types.ResRet.f32 %19, 2
  %23 = extractvalue %dx.types.ResRet.f32 %19, 3
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %8, i32 4, i32 0, float %20, float %21, float %22, float %23, i8 15)  ; BufferStore
  %24 = call %dx.types.ResRet.f32 @dx.op.textureGather.f32(i32 73, %dx.types.Handle %1, %dx.types.Handle %2, float 5.000000e-01, float 5.000000e-01, float undef, float undef, i32 0, i32 0, i32 3)  ; TextureGather
  %25 = extractvalue %dx.types.ResRet.f32 %24, 0
  %26 = extractvalue %dx.types.ResRet.f32 %24, 1
  %27 = extractvalue %dx.types.ResRet.f32 %24, 2
  %28 = extractvalue %dx.types.ResRet.f32 %24, 3
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %8, i32 5, i32 0, float %25, float %26, float %27, float %28, i8 15)  ; BufferStore
  %29 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 1, i32 1, i1 false)  ; CreateHandle
  %30 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 1, i32 1, i1 false)  ; CreateHandle
  %31 = call %dx.types.ResRet.f32 @dx.op.textureGatherCmp.f32(i32 74, %dx.types.Handle %29, %dx.types.Handle %30, float 5.000000e-01, float 5.000000e-01, float undef, float undef, i32 0, i32 0, i32 0, float 2.500000e-01)  ; TextureGatherCmp
  %32 = extractvalue %dx.types.ResRet.f32 %31, 0
  %33 = extractvalue %dx.types.ResRet.f32 %31, 1
  %34 = extractvalue %dx.types.ResRet.f32 %31, 2
  %35 = extractvalue %dx.types.ResRet.f32 %31, 3
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %8, i32 6, i32 0, float %32, float %33, float %34, float %35, i8 15)  ; BufferStore
  %36 = call %dx.types.ResRet.f32 @dx.op.textureGatherCmp.f32(i32 74, %dx.types.Handle %29, %dx.types.Handle %30, float 5.000000e-01, float 5.000000e-01, float undef, float undef, i32 0, i32 0, i32 0, float 5.000000e-01)  ; TextureGatherCmp
  %37 = extractvalue %dx.types.ResRet.f32 %36, 0
  %38 = extractvalue %dx.types.ResRet.f32 %36, 1
  %39 = extractvalue %dx.types.ResRet.f32 %36, 2
  %40 = extractvalue %dx.types.ResRet.f32 %36, 3
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %8, i32 7, i32 0, float %37, float %38, float %39, float %40, i8 15)  ; BufferStore
  %41 = call %dx.types.ResRet.f32 @dx.op.textureGatherCmp.f32(i32 74, %dx.types.Handle %29, %dx.types.Handle %30, float 5.000000e-01, float 5.000000e-01, float undef, float undef, i32 1, i32 0, i32 0, float 7.500000e-01)  ; TextureGatherCmp
  %42 = extractvalue %dx.types.ResRet.f32 %41, 0
  %43 = extractvalue %dx.types.ResRet.f32 %41, 1
  %44 = extractvalue %dx.types.ResRet.f32 %41, 2
  %45 = extractvalue %dx.types.ResRet.f32 %41, 3
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %8, i32 8, i32 0, float %42, float %43, float %44, float %45, i8 15)  ; BufferStore
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #0

declare %dx.types.ResRet.f32 @dx.op.textureGather.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32) #0

declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8) #1

declare %dx.types.ResRet.f32 @dx.op.textureGatherCmp.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float) #0

attributes #0 = { nounwind readonly }
attributes #1 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!14}
!dx.entryPoints = !{!17}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{i32 0, i32 9}
!5 = !{i32 0, %"class.Texture2D<vector<float, 4> >"* undef, !"Colours", i32 0, i32 0, i32 1, i32 2, i32 0, !4}
!6 = !{i32 1, %"class.Texture2D<float>"* undef, !"Depths", i32 0, i32 1, i32 1, i32 2, i32 0, !4}
!7 = !{!5, !6}
!8 = !{i32 1, i32 16}
!9 = !{i32 0, %"class.RWStructuredBuffer<vector<float, 4> >"* undef, !"Out", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !8}
!10 = !{!9}
!11 = !{i32 0, %struct.SamplerState* undef, !"Nearest", i32 0, i32 0, i32 1, i32 0, null}
!12 = !{i32 1, %struct.SamplerComparisonState* undef, !"Nearer", i32 0, i32 1, i32 1, i32 1, null}
!13 = !{!11, !12}
!14 = !{!7, !10, null, !13}
!15 = !{i32 1, i32 1, i32 1}
!16 = !{i32 0, i64 16, i32 4, !15}
!17 = !{void ()* @main, !"main", null, !14, !16}
