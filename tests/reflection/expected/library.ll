; shader hash: 0693f0e92b463fa6e95448d4012ca2df
;
; Buffer Definitions:
;
; cbuffer Sky
; {
;
;   struct hostlayout.Sky
;   {
;
;       float4 Colour;                                ; Offset:    0
;       float Unused;                                 ; Offset:   16
;
;   } Sky;                                            ; Offset:    0 Size:    20
;
; }
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; Sky                               cbuffer      NA          NA     CB0            cb1     1
; Target                                UAV     f32          2d      U0      u3,space2     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%struct.Payload = type { <4 x float> }
%Sky = type { <4 x float>, float }
%dx.types.Handle = type { i8* }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%"class.RWTexture2D<vector<float, 4> >" = type { <4 x float> }

@Sky = external constant %Sky, align 4

@"\01?Target@@3V?$RWTexture2D@V?$vector@M$03@@@@A" = external constant %"class.RWTexture2D<vector<float, 4> >", align 4

define void @"\01?miss@@YAXUPayload@@@Z"(%struct.Payload*) {
  %2 = load %Sky, %Sky* @Sky, align 4
  %3 = call %dx.types.Handle @dx.op.createHandleForLib.Sky(i32 160, %Sky %2)  ; CreateHandleForLib
  %4 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %3, i32 0)  ; CBufferLoadLegacy
  %5 = extractvalue %dx.types.CBufRet.f32 %4, 0
  %6 = extractvalue %dx.types.CBufRet.f32 %4, 1
  %7 = extractvalue %dx.types.CBufRet.f32 %4, 2
  %8 = extractvalue %dx.types.CBufRet.f32 %4, 3
  %9 = getelementptr inbounds %struct.Payload, %struct.Payload* %0, i32 0, i32 0
  %10 = insertelement <4 x float> undef, float %5, i32 0
  %11 = insertelement <4 x float> %10, float %6, i32 1
  %12 = insertelement <4 x float> %11, float %7, i32 2
  %13 = insertelement <4 x float> %12, float %8, i32 3
  store <4 x float> %13, <4 x float>* %9, align 4
  ret void
}

declare %dx.types.Handle @dx.op.createHandleForLib.Sky(i32, %Sky) #0

declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32) #0

define void @"\01?clear@@YAXV?$vector@I$01@@@Z"(<2 x i32>) #1 {
  %2 = extractelement <2 x i32> %0, i32 0
  %3 = extractelement <2 x i32> %0, i32 1
  %4 = load %"class.RWTexture2D<vector<float, 4> >", %"class.RWTexture2D<vector<float, 4> >"* @"\01?Target@@3V?$RWTexture2D@V?$vector@M$03@@@@A", align 4
  %5 = call %dx.types.Handle @"dx.op.createHandleForLib.class.RWTexture2D<vector<float, 4> >"(i32 160, %"class.RWTexture2D<vector<float, 4> >" %4)
  call void @dx.op.textureStore.f32(i32 67, %dx.types.Handle %5, i32 %2, i32 %3, i32 undef, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, i8 15)  ; TextureStore
  ret void
}

declare %dx.types.Handle @"dx.op.createHandleForLib.class.RWTexture2D<vector<float, 4> >"(i32, %"class.RWTexture2D<vector<float, 4> >") #0

declare void @dx.op.textureStore.f32(i32, %dx.types.Handle, i32, i32, i32, float, float, float, float, i8) #1

attributes #0 = { nounwind readonly }
attributes #1 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!9}
!dx.typeAnnotations = !{!16}
!dx.entryPoints = !{!17, !20}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 3}
!2 = !{i32 1, i32 8}
!3 = !{!"lib", i32 6, i32 3}
!4 = !{i32 0, i32 9}
!5 = !{i32 0, %"class.RWTexture2D<vector<float, 4> >"* @"\01?Target@@3V?$RWTexture2D@V?$vector@M$03@@@@A", !"Target", i32 2, i32 3, i32 1, i32 2, i1 false, i1 false, i1 false, !4}
!6 = !{!5}
!7 = !{i32 0, %Sky* @Sky, !"Sky", i32 0, i32 1, i32 1, i32 20, null}
!8 = !{!7}
!9 = !{null, !6, !8, null}
!10 = !{}
!11 = !{i32 1, !10, !10}
!12 = !{i32 2, !10, !10}
!13 = !{!11, !12}
!14 = !{i32 0, !10, !10}
!15 = !{!11, !14}
!16 = !{i32 1, void (%struct.Payload*)* @"\01?miss@@YAXUPayload@@@Z", !13, void (<2 x i32>)* @"\01?clear@@YAXV?$vector@I$01@@@Z", !15}
!17 = !{null, !"", null, !9, null}
!18 = !{i32 0}
!19 = !{i32 8, i32 11, i32 6, i32 16, i32 5, !18}
!20 = !{void (%struct.Payload*)* @"\01?miss@@YAXUPayload@@@Z", !"\01?miss@@YAXUPayload@@@Z", null, null, !19}
