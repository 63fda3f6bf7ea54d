; shader hash: 0d191f77f79f25b218b1cc2dab2e7198
;
; Buffer Definitions:
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"


define void @shade() {
  %1 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)  ; LoadInput
  %2 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 undef)  ; LoadInput
  %3 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 2, i32 undef)  ; LoadInput
  %4 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 3, i32 undef)  ; LoadInput
  %5 = fmul fast float %1, 2.000000e+00
  %6 = fmul fast float %2, 2.000000e+00
  %7 = fmul fast float %3, 2.000000e+00
  %8 = fmul fast float %4, 2.000000e+00
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %5)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %6)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %7)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %8)  ; StoreOutput
  ret void
}

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0

declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #1

define <4 x float> @"\01?shade@@YA?AV?$vector@M$03@@V1@@Z"(<4 x float>) #1 {
  %2 = extractelement <4 x float> %0, i32 0
  %3 = extractelement <4 x float> %0, i32 1
  %4 = extractelement <4 x float> %0, i32 2
  %5 = extractelement <4 x float> %0, i32 3
  %6 = fmul fast float %2, 2.000000e+00
  %7 = fmul fast float %3, 2.000000e+00
  %8 = fmul fast float %4, 2.000000e+00
  %9 = fmul fast float %5, 2.000000e+00
  %10 = insertelement <4 x float> undef, float %6, i32 0
  %11 = insertelement <4 x float> %10, float %7, i32 1
  %12 = insertelement <4 x float> %11, float %8, i32 2
  %13 = insertelement <4 x float> %12, float %9, i32 3
  ret <4 x float> %13
}

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.typeAnnotations = !{!9}
!dx.entryPoints = !{!10, !19}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 3}
!2 = !{i32 1, i32 8}
!3 = !{!"lib", i32 6, i32 3}
!4 = !{}
!5 = !{i32 1, !4, !4}
!6 = !{!5}
!7 = !{i32 0, !4, !4}
!8 = !{!5, !7}
!9 = !{i32 1, void ()* @shade, !6, <4 x float> (<4 x float>)* @"\01?shade@@YA?AV?$vector@M$03@@V1@@Z", !8}
!10 = !{null, !"", null, null, null}
!11 = !{i32 0}
!12 = !{i32 3, i32 15}
!13 = !{i32 0, !"COLOR", i8 9, i8 0, !11, i8 2, i32 1, i8 4, i32 0, i8 0, !12}
!14 = !{!13}
!15 = !{i32 0, !"SV_Target", i8 9, i8 16, !11, i8 0, i32 1, i8 4, i32 0, i8 0, !12}
!16 = !{!15}
!17 = !{!14, !16, null}
!18 = !{i32 8, i32 0, i32 5, !11}
!19 = !{void ()* @shade, !"shade", !17, null, !18}
