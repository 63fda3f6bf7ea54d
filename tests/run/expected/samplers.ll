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
; shader hash: 8003dcf2321fb1ebd22f08b6f6a8004c
;
; Buffer Definitions:
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; Smooth                            sampler      NA          NA      S0             s0     1
; Tiled                             sampler      NA          NA      S1             s1     1
; Framed                            sampler      NA          NA      S2             s2     1
; Nearer                            sampler      NA          NA      S3             s3     1
; Ramp                              texture     f32          2d      T0             t0     1
; Out                                   UAV     f32          2d      U0             u0     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%"class.Texture2D<float>" = type { float }
%"class.RWTexture2D<vector<float, 4> >" = type { <4 x float> }
%struct.SamplerState = type { i32 }
%struct.SamplerComparisonState = type { i32 }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)  ; CreateHandle
  %2 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 0, i32 0, i1 false)  ; CreateHandle
  %3 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %1, %dx.types.Handle %2, float 5.000000e-01, float 5.000000e-01, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00)  ; SampleLevel
  %4 = extractvalue %dx.types.ResRet.f32 %3, 0
  %5 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %1, %dx.types.Handle %2, float 1.250000e+00, float 5.000000e-01, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00)  ; SampleLevel
  %6 = extractvalue %dx.types.ResRet.f32 %5, 0
  %7 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 1, i32 1, i1 false)  ; CreateHandle
  %8 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %1, %dx.types.Handle %7, float 1.250000e+00, float 5.000000e-01, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00)  ; SampleLevel
  %9 = extractvalue %dx.types.ResRet.f32 %8, 0
  %10 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 2, i32 2, i1 false)  ; CreateHandle
  %11 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %1, %dx.types.Handle %10, float 1.250000e+00, float 5.000000e-01, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00)  ; SampleLevel
  %12 = extractvalue %dx.types.ResRet.f32 %11, 0
  %13 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle
  call void @dx.op.textureStore.f32(i32 67, %dx.types.Handle %13, i32 0, i32 0, i32 undef, float %4, float %6, float %9, float %12, i8 15)  ; TextureStore
  %14 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 3, i32 3, i1 false)  ; CreateHandle
  %15 = call %dx.types.ResRet.f32 @dx.op.sampleCmpLevelZero.f32(i32 65, %dx.types.Handle %1, %dx.types.Handle %14, float 2.500000e-01, float 5.000000e-01, float undef, float undef, i32 0, i32 0, i32 undef, float 5.000000e-01)  ; SampleCmpLevelZero
  %16 = extractvalue %dx.types.ResRet.f32 %15, 0
  %17 = call %dx.types.ResRet.f32 @dx.op.sampleCmpLevelZero.f32(i32 65, %dx.types.Handle %1, %dx.types.Handle %14, float 7.500000e-01, float 5.000000e-01, float undef, float undef, i32 0, i32 0, i32 undef, float 5.000000e-01)  ; SampleCmpLevelZero
  %18 = extractvalue %dx.types.ResRet.f32 %17, 0
  call void @dx.op.textureStore.f32(i32 67, %dx.types.Handle %13, i32 1, i32 0, i32 undef, float %16, float %18, float 0.000000e+00, float 0.000000e+00, i8 15)  ; TextureStore
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #0

declare %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float) #0

declare void @dx.op.textureStore.f32(i32, %dx.types.Handle, i32, i32, i32, float, float, float, float, i8) #1

declare %dx.types.ResRet.f32 @dx.op.sampleCmpLevelZero.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float) #0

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
!5 = !{i32 0, %"class.Texture2D<float>"* undef, !"Ramp", i32 0, i32 0, i32 1, i32 2, i32 0, !4}
!6 = !{!5}
!7 = !{i32 0, %"class.RWTexture2D<vector<float, 4> >"* undef, !"Out", i32 0, i32 0, i32 1, i32 2, i1 false, i1 false, i1 false, !4}
!8 = !{!7}
!9 = !{i32 0, %struct.SamplerState* undef, !"Smooth", i32 0, i32 0, i32 1, i32 0, null}
!10 = !{i32 1, %struct.SamplerState* undef, !"Tiled", i32 0, i32 1, i32 1, i32 0, null}
!11 = !{i32 2, %struct.SamplerState* undef, !"Framed", i32 0, i32 2, i32 1, i32 0, null}
!12 = !{i32 3, %struct.SamplerComparisonState* undef, !"Nearer", i32 0, i32 3, i32 1, i32 1, null}
!13 = !{!9, !10, !11, !12}
!14 = !{!6, !8, null, !13}
!15 = !{i32 1, i32 1, i32 1}
!16 = !{i32 4, !15}
!17 = !{void ()* @main, !"main", null, !14, !16}
