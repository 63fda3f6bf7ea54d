; Buffer Definitions:
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; State                             sampler      NA          NA      S0 s4294967295,space4294967295     1
; Image                             texture     f32          2d      T0 t4294967295,space4294967295     1
; Typed                                 UAV     f32         buf      U0 u4294967295,space4294967295     1
; Many                                  UAV     f32         buf      U1 u4294967295,space4294967295     9
; Words                                 UAV    byte         r/w      U2 u4294967295,space4294967295     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%"class.Texture2D<vector<float, 4> >::mips_type" = type { i32 }
%"class.Texture2D<vector<float, 4> >" = type { <4 x float>, %"class.Texture2D<vector<float, 4> >::mips_type" }
%dx.types.Handle = type { i8* }
%struct.SamplerState = type { i32 }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%"class.RWBuffer<vector<float, 4> >" = type { <4 x float> }
%struct.RWByteAddressBuffer = type { i32 }

@"\01?Image@@3V?$Texture2D@V?$vector@M$03@@@@A" = external constant %"class.Texture2D<vector<float, 4> >", align 4

@"\01?State@@3USamplerState@@A" = external constant %struct.SamplerState, align 4

@"\01?Typed@@3V?$RWBuffer@V?$vector@M$03@@@@A" = external constant %"class.RWBuffer<vector<float, 4> >", align 4

@"\01?Many@@3PAV?$RWBuffer@V?$vector@M$03@@@@A" = external constant [9 x %"class.RWBuffer<vector<float, 4> >"], align 4

@Shared.0.0 = addrspace(3) global [4 x i32] undef, align 4

@"\01?Words@@3URWByteAddressBuffer@@A" = external constant %struct.RWByteAddressBuffer, align 4

define void @"\01?rays@@YAXXZ"() {
  ret void
}

define float @"\01?plain@@YAMM@Z"(float) #0 {
  ret float %0
}

define float @"\01?derivative@@YAMM@Z"(float) #0 {
  %2 = call float @dx.op.unary.f32(i32 83, float %0)  ; DerivCoarseX
  ret float %2
}

declare float @dx.op.unary.f32(i32, float) #1

define <4 x float> @"\01?clamped@@YA?AV?$vector@M$03@@V?$vector@M$01@@@Z"(<2 x float>) #0 {
  %2 = extractelement <2 x float> %0, i32 0
  %3 = extractelement <2 x float> %0, i32 1
  %4 = load %"class.Texture2D<vector<float, 4> >", %"class.Texture2D<vector<float, 4> >"* @"\01?Image@@3V?$Texture2D@V?$vector@M$03@@@@A", align 4
  %5 = call %dx.types.Handle @"dx.op.createHandleForLib.class.Texture2D<vector<float, 4> >"(i32 160, %"class.Texture2D<vector<float, 4> >" %4)
  %6 = load %struct.SamplerState, %struct.SamplerState* @"\01?State@@3USamplerState@@A", align 4
  %7 = call %dx.types.Handle @dx.op.createHandleForLib.struct.SamplerState(i32 160, %struct.SamplerState %6)  ; CreateHandleForLib
  %8 = call %dx.types.ResRet.f32 @dx.op.sample.f32(i32 60, %dx.types.Handle %5, %dx.types.Handle %7, float %2, float %3, float undef, float undef, i32 0, i32 0, i32 undef, float %2)  ; Sample
  %9 = extractvalue %dx.types.ResRet.f32 %8, 0
  %10 = extractvalue %dx.types.ResRet.f32 %8, 1
  %11 = extractvalue %dx.types.ResRet.f32 %8, 2
  %12 = extractvalue %dx.types.ResRet.f32 %8, 3
  %13 = insertelement <4 x float> undef, float %9, i32 0
  %14 = insertelement <4 x float> %13, float %10, i32 1
  %15 = insertelement <4 x float> %14, float %11, i32 2
  %16 = insertelement <4 x float> %15, float %12, i32 3
  ret <4 x float> %16
}

declare %dx.types.Handle @"dx.op.createHandleForLib.class.Texture2D<vector<float, 4> >"(i32, %"class.Texture2D<vector<float, 4> >") #2

declare %dx.types.Handle @dx.op.createHandleForLib.struct.SamplerState(i32, %struct.SamplerState) #2

declare %dx.types.ResRet.f32 @dx.op.sample.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float) #2

define <4 x float> @"\01?typed@@YA?AV?$vector@M$03@@I@Z"(i32) #0 {
  %2 = load %"class.RWBuffer<vector<float, 4> >", %"class.RWBuffer<vector<float, 4> >"* @"\01?Typed@@3V?$RWBuffer@V?$vector@M$03@@@@A", align 4
  %3 = call %dx.types.Handle @"dx.op.createHandleForLib.class.RWBuffer<vector<float, 4> >"(i32 160, %"class.RWBuffer<vector<float, 4> >" %2)
  %4 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %3, i32 %0, i32 undef)  ; BufferLoad
  %5 = extractvalue %dx.types.ResRet.f32 %4, 0
  %6 = extractvalue %dx.types.ResRet.f32 %4, 1
  %7 = extractvalue %dx.types.ResRet.f32 %4, 2
  %8 = extractvalue %dx.types.ResRet.f32 %4, 3
  %9 = insertelement <4 x float> undef, float %5, i32 0
  %10 = insertelement <4 x float> %9, float %6, i32 1
  %11 = insertelement <4 x float> %10, float %7, i32 2
  %12 = insertelement <4 x float> %11, float %8, i32 3
  ret <4 x float> %12
}

declare %dx.types.Handle @"dx.op.createHandleForLib.class.RWBuffer<vector<float, 4> >"(i32, %"class.RWBuffer<vector<float, 4> >") #2

declare %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32, %dx.types.Handle, i32, i32) #2

define <4 x float> @"\01?typed_in_array@@YA?AV?$vector@M$03@@I@Z"(i32) #0 {
  %2 = getelementptr inbounds [9 x %"class.RWBuffer<vector<float, 4> >"], [9 x %"class.RWBuffer<vector<float, 4> >"]* @"\01?Many@@3PAV?$RWBuffer@V?$vector@M$03@@@@A", i32 0, i32 %0
  %3 = load %"class.RWBuffer<vector<float, 4> >", %"class.RWBuffer<vector<float, 4> >"* %2, align 4
  %4 = call %dx.types.Handle @"dx.op.createHandleForLib.class.RWBuffer<vector<float, 4> >"(i32 160, %"class.RWBuffer<vector<float, 4> >" %3)
  %5 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %4, i32 0, i32 undef)  ; BufferLoad
  %6 = extractvalue %dx.types.ResRet.f32 %5, 0
  %7 = extractvalue %dx.types.ResRet.f32 %5, 1
  %8 = extractvalue %dx.types.ResRet.f32 %5, 2
  %9 = extractvalue %dx.types.ResRet.f32 %5, 3
  %10 = insertelement <4 x float> undef, float %6, i32 0
  %11 = insertelement <4 x float> %10, float %7, i32 1
  %12 = insertelement <4 x float> %11, float %8, i32 2
  %13 = insertelement <4 x float> %12, float %9, i32 3
  ret <4 x float> %13
}

define i32 @"\01?in_group@@YAII@Z"(i32) #0 {
  %2 = getelementptr [4 x i32], [4 x i32] addrspace(3)* @Shared.0.0, i32 0, i32 %0
  %3 = load i32, i32 addrspace(3)* %2, align 4
  ret i32 %3
}

define void @"\01?fence@@YAXXZ"() #0 {
  call void @dx.op.barrier(i32 80, i32 2)  ; Barrier
  ret void
}

declare void @dx.op.barrier(i32, i32) #3

define void @"\01?wait@@YAXXZ"() #0 {
  call void @dx.op.barrier(i32 80, i32 9)  ; Barrier
  ret void
}

define i32 @"\01?narrow_atomic@@YAIXZ"() #0 {
  %1 = load %struct.RWByteAddressBuffer, %struct.RWByteAddressBuffer* @"\01?Words@@3URWByteAddressBuffer@@A", align 4
  %2 = call %dx.types.Handle @dx.op.createHandleForLib.struct.RWByteAddressBuffer(i32 160, %struct.RWByteAddressBuffer %1)  ; CreateHandleForLib
  %3 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %2, i32 0, i32 0, i32 undef, i32 undef, i32 1)  ; AtomicBinOp
  ret i32 %3
}

declare %dx.types.Handle @dx.op.createHandleForLib.struct.RWByteAddressBuffer(i32, %struct.RWByteAddressBuffer) #2

declare i32 @dx.op.atomicBinOp.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32) #0

define i64 @"\01?wide_sum@@YA_K_K@Z"(i64) #0 {
  %2 = call i64 @dx.op.waveActiveOp.i64(i32 119, i64 %0, i8 0, i8 1)  ; WaveActiveOp
  ret i64 %2
}

declare i64 @dx.op.waveActiveOp.i64(i32, i64, i8, i8) #0

attributes #0 = { nounwind }
attributes #1 = { nounwind readnone }
attributes #2 = { nounwind readonly }
attributes #3 = { noduplicate nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!13}
!dx.typeAnnotations = !{!19}
!dx.entryPoints = !{!21, !24}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 3}
!2 = !{i32 1, i32 4}
!3 = !{!"lib", i32 6, i32 3}
!4 = !{i32 0, i32 9}
!5 = !{i32 0, %"class.Texture2D<vector<float, 4> >"* @"\01?Image@@3V?$Texture2D@V?$vector@M$03@@@@A", !"Image", i32 -1, i32 -1, i32 1, i32 2, i32 0, !4}
!6 = !{!5}
!7 = !{i32 0, %"class.RWBuffer<vector<float, 4> >"* @"\01?Typed@@3V?$RWBuffer@V?$vector@M$03@@@@A", !"Typed", i32 -1, i32 -1, i32 1, i32 10, i1 false, i1 false, i1 false, !4}
!8 = !{i32 1, [9 x %"class.RWBuffer<vector<float, 4> >"]* @"\01?Many@@3PAV?$RWBuffer@V?$vector@M$03@@@@A", !"Many", i32 -1, i32 -1, i32 9, i32 10, i1 false, i1 false, i1 false, !4}
!9 = !{i32 2, %struct.RWByteAddressBuffer* @"\01?Words@@3URWByteAddressBuffer@@A", !"Words", i32 -1, i32 -1, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!10 = !{!7, !8, !9}
!11 = !{i32 0, %struct.SamplerState* @"\01?State@@3USamplerState@@A", !"State", i32 -1, i32 -1, i32 1, i32 0, null}
!12 = !{!11}
!13 = !{!6, !10, null, !12}
!14 = !{}
!15 = !{i32 1, !14, !14}
!16 = !{!15}
!17 = !{i32 0, !14, !14}
!18 = !{!15, !17}
!19 = !{i32 1, void ()* @"\01?rays@@YAXXZ", !16, float (float)* @"\01?plain@@YAMM@Z", !18, float (float)* @"\01?derivative@@YAMM@Z", !18, <4 x float> (<2 x float>)* @"\01?clamped@@YA?AV?$vector@M$03@@V?$vector@M$01@@@Z", !18, <4 x float> (i32)* @"\01?typed@@YA?AV?$vector@M$03@@I@Z", !18, <4 x float> (i32)* @"\01?typed_in_array@@YA?AV?$vector@M$03@@I@Z", !18, i32 (i32)* @"\01?in_group@@YAII@Z", !18, void ()* @"\01?fence@@YAXXZ", !16, void ()* @"\01?wait@@YAXXZ", !16, i32 ()* @"\01?narrow_atomic@@YAIXZ", !16, i64 (i64)* @"\01?wide_sum@@YA_K_K@Z", !18}
!20 = !{i32 0, i64 1646608}
!21 = !{null, !"", null, !13, !20}
!22 = !{i32 0}
!23 = !{i32 8, i32 7, i32 5, !22}
!24 = !{void ()* @"\01?rays@@YAXXZ", !"\01?rays@@YAXXZ", null, null, !23}
