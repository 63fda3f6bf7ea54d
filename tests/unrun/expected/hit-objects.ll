; shader hash: 224b362145e922b4e508d740ee56e46a
;
; Buffer Definitions:
;
; Resource bind info for Out
; {
;
;   float3 $Element;                                  ; Offset:    0 Size:    12
;
; }
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; Scene                             texture     i32         ras      T0 t4294967295,space4294967295     1
; Out                                   UAV  struct         r/w      U0 u4294967295,space4294967295     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%struct.Payload = type { float }
%struct.Mark = type { float }
%dx.types.Handle = type { i8* }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.HitObject = type { i8* }
%struct.RaytracingAccelerationStructure = type { i32 }
%"class.RWStructuredBuffer<vector<float, 3> >" = type { <3 x float> }

@"\01?Scene@@3URaytracingAccelerationStructure@@A" = external constant %dx.types.Handle, align 4

@"\01?Out@@3V?$RWStructuredBuffer@V?$vector@M$02@@@@A" = external constant %dx.types.Handle, align 4

define void @"\01?generate@@YAXXZ"() {
  %1 = alloca %struct.Payload, align 4
  %2 = alloca %struct.Mark, align 4
  %3 = call i32 @dx.op.allocateRayQuery(i32 178, i32 0)  ; AllocateRayQuery
  %4 = load %dx.types.Handle, %dx.types.Handle* @"\01?Scene@@3URaytracingAccelerationStructure@@A", align 4
  %5 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %4)  ; CreateHandleForLib
  %6 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %5, %dx.types.ResourceProperties { i32 16, i32 0 })  ; AnnotateHandle
  call void @dx.op.rayQuery_TraceRayInline(i32 179, i32 %3, %dx.types.Handle %6, i32 0, i32 255, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00)  ; QueryTrace
  %7 = getelementptr inbounds %struct.Payload, %struct.Payload* %1, i32 0, i32 0
  store float 0.000000e+00, float* %7, align 4
  %8 = call %dx.types.HitObject @dx.op.hitObject_TraceRay.struct.Payload(i32 262, %dx.types.Handle %6, i32 0, i32 255, i32 0, i32 0, i32 0, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, %struct.Payload* %1)  ; HitTrace
  %9 = load float, float* %7, align 4
  %10 = call %dx.types.HitObject @dx.op.hitObject_FromRayQuery(i32 263, i32 %3)  ; HitFromQuery
  call void @dx.op.maybeReorderThread(i32 268, %dx.types.HitObject %10, i32 0, i32 0)  ; Reorder
  %11 = getelementptr inbounds %struct.Mark, %struct.Mark* %2, i32 0, i32 0
  store float 1.000000e+00, float* %11, align 4
  %12 = call %dx.types.HitObject @dx.op.hitObject_FromRayQueryWithAttrs.struct.Mark(i32 264, i32 %3, i32 1, %struct.Mark* %2)  ; HitFromQueryWithAttributes
  call void @dx.op.maybeReorderThread(i32 268, %dx.types.HitObject %12, i32 3, i32 2)  ; Reorder
  %13 = call %dx.types.HitObject @dx.op.hitObject_MakeMiss(i32 265, i32 0, i32 1, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00)  ; HitMiss
  %14 = call i1 @dx.op.hitObject_StateScalar.i1(i32 269, %dx.types.HitObject %13)  ; HitIsMiss
  %15 = uitofp i1 %14 to float
  %16 = load %dx.types.Handle, %dx.types.Handle* @"\01?Out@@3V?$RWStructuredBuffer@V?$vector@M$02@@@@A", align 4
  %17 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %16)  ; CreateHandleForLib
  %18 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %17, %dx.types.ResourceProperties { i32 4108, i32 12 })  ; AnnotateHandle
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 0, i32 0, float %15, float %15, float %15, float undef, i8 7, i32 4)  ; RawBufferStore
  %19 = call %dx.types.HitObject @dx.op.hitObject_MakeNop(i32 266)  ; HitNop
  %20 = call i1 @dx.op.hitObject_StateScalar.i1(i32 271, %dx.types.HitObject %19)  ; HitIsNop
  %21 = uitofp i1 %20 to float
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 1, i32 0, float %21, float %21, float %21, float undef, i8 7, i32 4)  ; RawBufferStore
  store float %9, float* %7, align 4
  call void @dx.op.hitObject_Invoke.struct.Payload(i32 267, %dx.types.HitObject %8, %struct.Payload* %1)  ; HitInvoke
  %22 = load float, float* %7, align 4
  call void @dx.op.maybeReorderThread(i32 268, %dx.types.HitObject %19, i32 1, i32 1)  ; Reorder
  %23 = call i1 @dx.op.hitObject_StateScalar.i1(i32 269, %dx.types.HitObject %8)  ; HitIsMiss
  %24 = uitofp i1 %23 to float
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 2, i32 0, float %24, float %24, float %24, float undef, i8 7, i32 4)  ; RawBufferStore
  %25 = call i1 @dx.op.hitObject_StateScalar.i1(i32 270, %dx.types.HitObject %8)  ; HitIsHit
  %26 = uitofp i1 %25 to float
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 3, i32 0, float %26, float %26, float %26, float undef, i8 7, i32 4)  ; RawBufferStore
  %27 = call i1 @dx.op.hitObject_StateScalar.i1(i32 271, %dx.types.HitObject %8)  ; HitIsNop
  %28 = uitofp i1 %27 to float
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 4, i32 0, float %28, float %28, float %28, float undef, i8 7, i32 4)  ; RawBufferStore
  %29 = call i32 @dx.op.hitObject_StateScalar.i32(i32 272, %dx.types.HitObject %8)  ; HitFlags
  %30 = uitofp i32 %29 to float
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 5, i32 0, float %30, float %30, float %30, float undef, i8 7, i32 4)  ; RawBufferStore
  %31 = call float @dx.op.hitObject_StateScalar.f32(i32 273, %dx.types.HitObject %8)  ; HitTMin
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 6, i32 0, float %31, float %31, float %31, float undef, i8 7, i32 4)  ; RawBufferStore
  %32 = call float @dx.op.hitObject_StateScalar.f32(i32 274, %dx.types.HitObject %8)  ; HitT
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 7, i32 0, float %32, float %32, float %32, float undef, i8 7, i32 4)  ; RawBufferStore
  %33 = call float @dx.op.hitObject_StateVector.f32(i32 275, %dx.types.HitObject %8, i32 0)  ; HitWorldOrigin
  %34 = call float @dx.op.hitObject_StateVector.f32(i32 275, %dx.types.HitObject %8, i32 1)  ; HitWorldOrigin
  %35 = call float @dx.op.hitObject_StateVector.f32(i32 275, %dx.types.HitObject %8, i32 2)  ; HitWorldOrigin
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 8, i32 0, float %33, float %34, float %35, float undef, i8 7, i32 4)  ; RawBufferStore
  %36 = call float @dx.op.hitObject_StateVector.f32(i32 276, %dx.types.HitObject %8, i32 0)  ; HitWorldDirection
  %37 = call float @dx.op.hitObject_StateVector.f32(i32 276, %dx.types.HitObject %8, i32 1)  ; HitWorldDirection
  %38 = call float @dx.op.hitObject_StateVector.f32(i32 276, %dx.types.HitObject %8, i32 2)  ; HitWorldDirection
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 9, i32 0, float %36, float %37, float %38, float undef, i8 7, i32 4)  ; RawBufferStore
  %39 = call float @dx.op.hitObject_StateVector.f32(i32 277, %dx.types.HitObject %8, i32 0)  ; HitObjectOrigin
  %40 = call float @dx.op.hitObject_StateVector.f32(i32 277, %dx.types.HitObject %8, i32 1)  ; HitObjectOrigin
  %41 = call float @dx.op.hitObject_StateVector.f32(i32 277, %dx.types.HitObject %8, i32 2)  ; HitObjectOrigin
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 10, i32 0, float %39, float %40, float %41, float undef, i8 7, i32 4)  ; RawBufferStore
  %42 = call float @dx.op.hitObject_StateVector.f32(i32 278, %dx.types.HitObject %8, i32 0)  ; HitObjectDirection
  %43 = call float @dx.op.hitObject_StateVector.f32(i32 278, %dx.types.HitObject %8, i32 1)  ; HitObjectDirection
  %44 = call float @dx.op.hitObject_StateVector.f32(i32 278, %dx.types.HitObject %8, i32 2)  ; HitObjectDirection
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 11, i32 0, float %42, float %43, float %44, float undef, i8 7, i32 4)  ; RawBufferStore
  %45 = call float @dx.op.hitObject_StateMatrix.f32(i32 279, %dx.types.HitObject %8, i32 0, i32 3)  ; HitObjectToWorld
  %46 = call float @dx.op.hitObject_StateMatrix.f32(i32 279, %dx.types.HitObject %8, i32 1, i32 0)  ; HitObjectToWorld
  %47 = call float @dx.op.hitObject_StateMatrix.f32(i32 279, %dx.types.HitObject %8, i32 1, i32 1)  ; HitObjectToWorld
  %48 = call float @dx.op.hitObject_StateMatrix.f32(i32 279, %dx.types.HitObject %8, i32 1, i32 2)  ; HitObjectToWorld
  %49 = call float @dx.op.hitObject_StateMatrix.f32(i32 279, %dx.types.HitObject %8, i32 1, i32 3)  ; HitObjectToWorld
  %50 = call float @dx.op.hitObject_StateMatrix.f32(i32 279, %dx.types.HitObject %8, i32 2, i32 3)  ; HitObjectToWorld
  %51 = fadd fast float %45, %46
  %52 = fadd fast float %49, %47
  %53 = fadd fast float %50, %48
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 12, i32 0, float %51, float %52, float %53, float undef, i8 7, i32 4)  ; RawBufferStore
  %54 = call float @dx.op.hitObject_StateMatrix.f32(i32 280, %dx.types.HitObject %8, i32 0, i32 3)  ; HitWorldToObject
  %55 = call float @dx.op.hitObject_StateMatrix.f32(i32 280, %dx.types.HitObject %8, i32 1, i32 0)  ; HitWorldToObject
  %56 = call float @dx.op.hitObject_StateMatrix.f32(i32 280, %dx.types.HitObject %8, i32 1, i32 1)  ; HitWorldToObject
  %57 = call float @dx.op.hitObject_StateMatrix.f32(i32 280, %dx.types.HitObject %8, i32 1, i32 2)  ; HitWorldToObject
  %58 = call float @dx.op.hitObject_StateMatrix.f32(i32 280, %dx.types.HitObject %8, i32 1, i32 3)  ; HitWorldToObject
  %59 = call float @dx.op.hitObject_StateMatrix.f32(i32 280, %dx.types.HitObject %8, i32 2, i32 3)  ; HitWorldToObject
  %60 = fadd fast float %54, %55
  %61 = fadd fast float %58, %56
  %62 = fadd fast float %59, %57
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 13, i32 0, float %60, float %61, float %62, float undef, i8 7, i32 4)  ; RawBufferStore
  %63 = call i32 @dx.op.hitObject_StateScalar.i32(i32 281, %dx.types.HitObject %8)  ; HitGeometryIndex
  %64 = uitofp i32 %63 to float
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 14, i32 0, float %64, float %64, float %64, float undef, i8 7, i32 4)  ; RawBufferStore
  %65 = call i32 @dx.op.hitObject_StateScalar.i32(i32 282, %dx.types.HitObject %8)  ; HitInstanceIndex
  %66 = uitofp i32 %65 to float
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 15, i32 0, float %66, float %66, float %66, float undef, i8 7, i32 4)  ; RawBufferStore
  %67 = call i32 @dx.op.hitObject_StateScalar.i32(i32 283, %dx.types.HitObject %8)  ; HitInstanceId
  %68 = uitofp i32 %67 to float
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 16, i32 0, float %68, float %68, float %68, float undef, i8 7, i32 4)  ; RawBufferStore
  %69 = call i32 @dx.op.hitObject_StateScalar.i32(i32 284, %dx.types.HitObject %8)  ; HitPrimitiveIndex
  %70 = uitofp i32 %69 to float
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 17, i32 0, float %70, float %70, float %70, float undef, i8 7, i32 4)  ; RawBufferStore
  %71 = call i32 @dx.op.hitObject_StateScalar.i32(i32 285, %dx.types.HitObject %8)  ; HitHitKind
  %72 = uitofp i32 %71 to float
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 18, i32 0, float %72, float %72, float %72, float undef, i8 7, i32 4)  ; RawBufferStore
  %73 = call i32 @dx.op.hitObject_StateScalar.i32(i32 286, %dx.types.HitObject %8)  ; HitTableIndex
  %74 = uitofp i32 %73 to float
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 19, i32 0, float %74, float %74, float %74, float undef, i8 7, i32 4)  ; RawBufferStore
  %75 = call %dx.types.HitObject @dx.op.hitObject_SetShaderTableIndex(i32 287, %dx.types.HitObject %8, i32 2)  ; HitWithTableIndex
  %76 = call i32 @dx.op.hitObject_LoadLocalRootTableConstant(i32 288, %dx.types.HitObject %75, i32 4)  ; HitConstant
  %77 = uitofp i32 %76 to float
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 20, i32 0, float %77, float %77, float %77, float undef, i8 7, i32 4)  ; RawBufferStore
  store float 0.000000e+00, float* %11, align 4
  call void @dx.op.hitObject_Attributes.struct.Mark(i32 289, %dx.types.HitObject %75, %struct.Mark* %2)  ; HitAttributes
  %78 = load float, float* %11, align 4
  %79 = fadd fast float %78, %22
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %18, i32 21, i32 0, float %79, float %79, float %79, float undef, i8 7, i32 4)  ; RawBufferStore
  ret void
}

declare i32 @dx.op.allocateRayQuery(i32, i32) #0

declare %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32, %dx.types.Handle) #1

declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties) #2

declare void @dx.op.rayQuery_TraceRayInline(i32, i32, %dx.types.Handle, i32, i32, float, float, float, float, float, float, float, float) #0

declare %dx.types.HitObject @dx.op.hitObject_TraceRay.struct.Payload(i32, %dx.types.Handle, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, %struct.Payload*) #0

declare %dx.types.HitObject @dx.op.hitObject_FromRayQuery(i32, i32) #1

declare void @dx.op.maybeReorderThread(i32, %dx.types.HitObject, i32, i32) #0

declare %dx.types.HitObject @dx.op.hitObject_FromRayQueryWithAttrs.struct.Mark(i32, i32, i32, %struct.Mark*) #1

declare %dx.types.HitObject @dx.op.hitObject_MakeMiss(i32, i32, i32, float, float, float, float, float, float, float, float) #2

declare i1 @dx.op.hitObject_StateScalar.i1(i32, %dx.types.HitObject) #2

declare void @dx.op.rawBufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8, i32) #0

declare %dx.types.HitObject @dx.op.hitObject_MakeNop(i32) #2

declare void @dx.op.hitObject_Invoke.struct.Payload(i32, %dx.types.HitObject, %struct.Payload*) #0

declare i32 @dx.op.hitObject_StateScalar.i32(i32, %dx.types.HitObject) #2

declare float @dx.op.hitObject_StateScalar.f32(i32, %dx.types.HitObject) #2

declare float @dx.op.hitObject_StateVector.f32(i32, %dx.types.HitObject, i32) #2

declare float @dx.op.hitObject_StateMatrix.f32(i32, %dx.types.HitObject, i32, i32) #2

declare %dx.types.HitObject @dx.op.hitObject_SetShaderTableIndex(i32, %dx.types.HitObject, i32) #2

declare i32 @dx.op.hitObject_LoadLocalRootTableConstant(i32, %dx.types.HitObject, i32) #1

declare void @dx.op.hitObject_Attributes.struct.Mark(i32, %dx.types.HitObject, %struct.Mark*) #0

attributes #0 = { nounwind }
attributes #1 = { nounwind readonly }
attributes #2 = { nounwind readnone }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!9}
!dx.typeAnnotations = !{!13}
!dx.dxrPayloadAnnotations = !{!16}
!dx.entryPoints = !{!18, !21}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 9}
!2 = !{!"lib", i32 6, i32 9}
!3 = !{i32 0, i32 4}
!4 = !{i32 0, %struct.RaytracingAccelerationStructure* bitcast (%dx.types.Handle* @"\01?Scene@@3URaytracingAccelerationStructure@@A" to %struct.RaytracingAccelerationStructure*), !"Scene", i32 -1, i32 -1, i32 1, i32 16, i32 0, !3}
!5 = !{!4}
!6 = !{i32 1, i32 12}
!7 = !{i32 0, %"class.RWStructuredBuffer<vector<float, 3> >"* bitcast (%dx.types.Handle* @"\01?Out@@3V?$RWStructuredBuffer@V?$vector@M$02@@@@A" to %"class.RWStructuredBuffer<vector<float, 3> >"*), !"Out", i32 -1, i32 -1, i32 1, i32 12, i1 false, i1 false, i1 false, !6}
!8 = !{!7}
!9 = !{!5, !8, null, null}
!10 = !{}
!11 = !{i32 1, !10, !10}
!12 = !{!11}
!13 = !{i32 1, void ()* @"\01?generate@@YAXXZ", !12}
!14 = !{i32 0, i32 51}
!15 = !{!14}
!16 = !{i32 0, %struct.Payload undef, !15}
!17 = !{i32 0, i64 8623489040}
!18 = !{null, !"", null, !9, !17}
!19 = !{i32 0}
!20 = !{i32 8, i32 7, i32 5, !19}
!21 = !{void ()* @"\01?generate@@YAXXZ", !"\01?generate@@YAXXZ", null, null, !20}
