; shader hash: cb23370a905c518e0c919e25905bcc5f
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
; Scene                             texture     i32         ras      T0             t0     1
; Out                                   UAV  struct         r/w      U0             u0     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%struct.Payload = type { <4 x float> }
%struct.RaytracingAccelerationStructure = type { i32 }
%dx.types.Handle = type { i8* }
%"class.RWStructuredBuffer<vector<float, 4> >" = type { <4 x float> }
%struct.BuiltInTriangleIntersectionAttributes = type { <2 x float> }
%struct.Mark = type { float }

@"\01?Scene@@3URaytracingAccelerationStructure@@A" = external constant %struct.RaytracingAccelerationStructure, align 4

@"\01?Out@@3V?$RWStructuredBuffer@V?$vector@M$03@@@@A" = external constant %"class.RWStructuredBuffer<vector<float, 4> >", align 4

define void @"\01?generate@@YAXXZ"() {
  %1 = alloca %struct.Payload, align 4
  %2 = call i32 @dx.op.dispatchRaysIndex.i32(i32 145, i8 0)  ; DispatchRaysIndex
  %3 = uitofp i32 %2 to float
  %4 = fadd fast float %3, 2.500000e-01
  %5 = getelementptr inbounds %struct.Payload, %struct.Payload* %1, i32 0, i32 0
  store <4 x float> zeroinitializer, <4 x float>* %5, align 4
  %6 = load %struct.RaytracingAccelerationStructure, %struct.RaytracingAccelerationStructure* @"\01?Scene@@3URaytracingAccelerationStructure@@A", align 4
  %7 = call %dx.types.Handle @dx.op.createHandleForLib.struct.RaytracingAccelerationStructure(i32 160, %struct.RaytracingAccelerationStructure %6)  ; CreateHandleForLib
  call void @dx.op.traceRay.struct.Payload(i32 157, %dx.types.Handle %7, i32 0, i32 255, i32 0, i32 0, i32 0, float %4, float 5.000000e-01, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 1.000000e+00, float 1.000000e+02, %struct.Payload* %1)  ; TraceRay
  %8 = load <4 x float>, <4 x float>* %5, align 4
  %9 = extractelement <4 x float> %8, i32 0
  %10 = extractelement <4 x float> %8, i32 1
  %11 = extractelement <4 x float> %8, i32 2
  %12 = extractelement <4 x float> %8, i32 3
  %13 = load %"class.RWStructuredBuffer<vector<float, 4> >", %"class.RWStructuredBuffer<vector<float, 4> >"* @"\01?Out@@3V?$RWStructuredBuffer@V?$vector@M$03@@@@A", align 4
  %14 = call %dx.types.Handle @"dx.op.createHandleForLib.class.RWStructuredBuffer<vector<float, 4> >"(i32 160, %"class.RWStructuredBuffer<vector<float, 4> >" %13)
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %14, i32 %2, i32 0, float %9, float %10, float %11, float %12, i8 15, i32 4)  ; RawBufferStore
  ret void
}

declare i32 @dx.op.dispatchRaysIndex.i32(i32, i8) #0

declare %dx.types.Handle @dx.op.createHandleForLib.struct.RaytracingAccelerationStructure(i32, %struct.RaytracingAccelerationStructure) #1

declare void @dx.op.traceRay.struct.Payload(i32, %dx.types.Handle, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, %struct.Payload*) #2

declare %dx.types.Handle @"dx.op.createHandleForLib.class.RWStructuredBuffer<vector<float, 4> >"(i32, %"class.RWStructuredBuffer<vector<float, 4> >") #1

declare void @dx.op.rawBufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8, i32) #2

define void @"\01?skip_second@@YAXUPayload@@UBuiltInTriangleIntersectionAttributes@@@Z"(%struct.Payload*, %struct.BuiltInTriangleIntersectionAttributes*) {
  %3 = call i32 @dx.op.primitiveIndex.i32(i32 161)  ; PrimitiveIndex
  %4 = icmp eq i32 %3, 1
  br i1 %4, label %5, label %6

; <label>:5
  call void @dx.op.ignoreHit(i32 155)  ; IgnoreHit
  unreachable

; <label>:6
  ret void
}

declare i32 @dx.op.primitiveIndex.i32(i32) #0

declare void @dx.op.ignoreHit(i32) #3

define void @"\01?hit_triangle@@YAXUPayload@@UBuiltInTriangleIntersectionAttributes@@@Z"(%struct.Payload*, %struct.BuiltInTriangleIntersectionAttributes*) {
  %3 = getelementptr inbounds %struct.BuiltInTriangleIntersectionAttributes, %struct.BuiltInTriangleIntersectionAttributes* %1, i32 0, i32 0
  %4 = load <2 x float>, <2 x float>* %3, align 4
  %5 = extractelement <2 x float> %4, i32 0
  %6 = extractelement <2 x float> %4, i32 1
  %7 = call float @dx.op.rayTCurrent.f32(i32 154)  ; RayTCurrent
  %8 = call i32 @dx.op.instanceID.i32(i32 141)  ; InstanceId
  %9 = uitofp i32 %8 to float
  %10 = getelementptr inbounds %struct.Payload, %struct.Payload* %0, i32 0, i32 0
  %11 = insertelement <4 x float> undef, float %7, i32 0
  %12 = insertelement <4 x float> %11, float %5, i32 1
  %13 = insertelement <4 x float> %12, float %6, i32 2
  %14 = insertelement <4 x float> %13, float %9, i32 3
  store <4 x float> %14, <4 x float>* %10, align 4
  ret void
}

declare float @dx.op.rayTCurrent.f32(i32) #1

declare i32 @dx.op.instanceID.i32(i32) #0

define void @"\01?intersect@@YAXXZ"() {
  %1 = alloca %struct.Mark, align 4
  %2 = getelementptr inbounds %struct.Mark, %struct.Mark* %1, i32 0, i32 0
  store float 3.000000e+00, float* %2, align 4
  %3 = call i1 @dx.op.reportHit.struct.Mark(i32 158, float 4.500000e+00, i32 3, %struct.Mark* %1)  ; ReportHit
  ret void
}

declare i1 @dx.op.reportHit.struct.Mark(i32, float, i32, %struct.Mark*) #2

define void @"\01?hit_box@@YAXUPayload@@UMark@@@Z"(%struct.Payload*, %struct.Mark*) {
  %3 = alloca %struct.Mark, align 4
  %4 = getelementptr inbounds %struct.Mark, %struct.Mark* %1, i32 0, i32 0
  %5 = load float, float* %4, align 4
  %6 = getelementptr inbounds %struct.Mark, %struct.Mark* %3, i32 0, i32 0
  store float %5, float* %6, align 4
  call void @dx.op.callShader.struct.Mark(i32 159, i32 0, %struct.Mark* %3)  ; CallShader
  %7 = load float, float* %6, align 4
  %8 = call float @dx.op.rayTCurrent.f32(i32 154)  ; RayTCurrent
  %9 = call i32 @dx.op.hitKind.i32(i32 143)  ; HitKind
  %10 = uitofp i32 %9 to float
  %11 = call i32 @dx.op.instanceID.i32(i32 141)  ; InstanceId
  %12 = uitofp i32 %11 to float
  %13 = getelementptr inbounds %struct.Payload, %struct.Payload* %0, i32 0, i32 0
  %14 = insertelement <4 x float> undef, float %8, i32 0
  %15 = insertelement <4 x float> %14, float %7, i32 1
  %16 = insertelement <4 x float> %15, float %10, i32 2
  %17 = insertelement <4 x float> %16, float %12, i32 3
  store <4 x float> %17, <4 x float>* %13, align 4
  ret void
}

declare void @dx.op.callShader.struct.Mark(i32, i32, %struct.Mark*) #2

declare i32 @dx.op.hitKind.i32(i32) #0

define void @"\01?square@@YAXUMark@@@Z"(%struct.Mark*) {
  %2 = getelementptr inbounds %struct.Mark, %struct.Mark* %0, i32 0, i32 0
  %3 = load float, float* %2, align 4
  %4 = fmul fast float %3, %3
  store float %4, float* %2, align 4
  ret void
}

define void @"\01?miss@@YAXUPayload@@@Z"(%struct.Payload*) {
  %2 = call float @dx.op.worldRayOrigin.f32(i32 147, i8 0)  ; WorldRayOrigin
  %3 = getelementptr inbounds %struct.Payload, %struct.Payload* %0, i32 0, i32 0
  %4 = insertelement <4 x float> <float -1.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00>, float %2, i32 1
  store <4 x float> %4, <4 x float>* %3, align 4
  ret void
}

declare float @dx.op.worldRayOrigin.f32(i32, i8) #0

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind readonly }
attributes #2 = { nounwind }
attributes #3 = { noreturn nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!10}
!dx.typeAnnotations = !{!17}
!dx.entryPoints = !{!19, !22, !24, !26, !28, !30, !32, !34}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 5}
!2 = !{i32 1, i32 8}
!3 = !{!"lib", i32 6, i32 5}
!4 = !{i32 0, i32 4}
!5 = !{i32 0, %struct.RaytracingAccelerationStructure* @"\01?Scene@@3URaytracingAccelerationStructure@@A", !"Scene", i32 0, i32 0, i32 1, i32 16, i32 0, !4}
!6 = !{!5}
!7 = !{i32 1, i32 16}
!8 = !{i32 0, %"class.RWStructuredBuffer<vector<float, 4> >"* @"\01?Out@@3V?$RWStructuredBuffer@V?$vector@M$03@@@@A", !"Out", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !7}
!9 = !{!8}
!10 = !{!6, !9, null, null}
!11 = !{}
!12 = !{i32 1, !11, !11}
!13 = !{!12}
!14 = !{i32 2, !11, !11}
!15 = !{!12, !14, !14}
!16 = !{!12, !14}
!17 = !{i32 1, void ()* @"\01?generate@@YAXXZ", !13, void (%struct.Payload*, %struct.BuiltInTriangleIntersectionAttributes*)* @"\01?skip_second@@YAXUPayload@@UBuiltInTriangleIntersectionAttributes@@@Z", !15, void (%struct.Payload*, %struct.BuiltInTriangleIntersectionAttributes*)* @"\01?hit_triangle@@YAXUPayload@@UBuiltInTriangleIntersectionAttributes@@@Z", !15, void ()* @"\01?intersect@@YAXXZ", !13, void (%struct.Payload*, %struct.Mark*)* @"\01?hit_box@@YAXUPayload@@UMark@@@Z", !15, void (%struct.Mark*)* @"\01?square@@YAXUMark@@@Z", !16, void (%struct.Payload*)* @"\01?miss@@YAXUPayload@@@Z", !16}
!18 = !{i32 0, i64 16}
!19 = !{null, !"", null, !10, !18}
!20 = !{i32 0}
!21 = !{i32 8, i32 7, i32 5, !20}
!22 = !{void ()* @"\01?generate@@YAXXZ", !"\01?generate@@YAXXZ", null, null, !21}
!23 = !{i32 8, i32 9, i32 6, i32 16, i32 7, i32 8, i32 5, !20}
!24 = !{void (%struct.Payload*, %struct.BuiltInTriangleIntersectionAttributes*)* @"\01?skip_second@@YAXUPayload@@UBuiltInTriangleIntersectionAttributes@@@Z", !"\01?skip_second@@YAXUPayload@@UBuiltInTriangleIntersectionAttributes@@@Z", null, null, !23}
!25 = !{i32 8, i32 10, i32 6, i32 16, i32 7, i32 8, i32 5, !20}
!26 = !{void (%struct.Payload*, %struct.BuiltInTriangleIntersectionAttributes*)* @"\01?hit_triangle@@YAXUPayload@@UBuiltInTriangleIntersectionAttributes@@@Z", !"\01?hit_triangle@@YAXUPayload@@UBuiltInTriangleIntersectionAttributes@@@Z", null, null, !25}
!27 = !{i32 8, i32 8, i32 5, !20}
!28 = !{void ()* @"\01?intersect@@YAXXZ", !"\01?intersect@@YAXXZ", null, null, !27}
!29 = !{i32 8, i32 10, i32 6, i32 16, i32 7, i32 4, i32 5, !20}
!30 = !{void (%struct.Payload*, %struct.Mark*)* @"\01?hit_box@@YAXUPayload@@UMark@@@Z", !"\01?hit_box@@YAXUPayload@@UMark@@@Z", null, null, !29}
!31 = !{i32 8, i32 12, i32 6, i32 4, i32 5, !20}
!32 = !{void (%struct.Mark*)* @"\01?square@@YAXUMark@@@Z", !"\01?square@@YAXUMark@@@Z", null, null, !31}
!33 = !{i32 8, i32 11, i32 6, i32 16, i32 5, !20}
!34 = !{void (%struct.Payload*)* @"\01?miss@@YAXUPayload@@@Z", !"\01?miss@@YAXUPayload@@@Z", null, null, !33}
