;
; Input signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; AT                       0   xy          0    uint
;
;
; Output signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_Target                0   x           0   float
;
; shader hash: f38f54642135ec169cbe85b839681961
;
; Buffer Definitions:
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; Pair                              texture     f32          2d      T0             t2     2
; Single                            texture     f32          2d      T1             t0     1
; Fixed                             texture     f32          2d      T2             t1     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%"class.Texture2D<vector<float, 4> >" = type { <4 x float> }

define void @main() {
  %1 = call i32 @dx.op.loadInput.i32(i32 4, i32 0, i32 0, i8 0, i32 undef)  ; LoadInput
  %2 = call i32 @dx.op.loadInput.i32(i32 4, i32 0, i32 0, i8 1, i32 undef)  ; LoadInput
  %3 = add i32 %1, 2
  %4 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 %3, i1 false)  ; CreateHandle
  %5 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %4, i32 0, i32 %1, i32 %2, i32 undef, i32 undef, i32 undef, i32 undef)  ; TextureLoad
  %6 = extractvalue %dx.types.ResRet.f32 %5, 0
  %7 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 1, i32 0, i1 false)  ; CreateHandle
  %8 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %7, i32 0, i32 %1, i32 %2, i32 undef, i32 undef, i32 undef, i32 undef)  ; TextureLoad
  %9 = extractvalue %dx.types.ResRet.f32 %8, 0
  %10 = fmul fast float %6, %9
  %11 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 2, i32 1, i1 false)  ; CreateHandle
  %12 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %11, i32 0, i32 %1, i32 %2, i32 undef, i32 undef, i32 undef, i32 undef)  ; TextureLoad
  %13 = extractvalue %dx.types.ResRet.f32 %12, 0
  %14 = fadd fast float %10, %13
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %14)  ; StoreOutput
  ret void
}

declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32) #0

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #1

declare %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32) #1

declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #2

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind readonly }
attributes #2 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!9}
!dx.viewIdState = !{!10}
!dx.entryPoints = !{!19}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"ps", i32 6, i32 0}
!4 = !{i32 0, i32 9}
!5 = !{i32 0, [2 x %"class.Texture2D<vector<float, 4> >"]* undef, !"Pair", i32 0, i32 2, i32 2, i32 2, i32 0, !4}
!6 = !{i32 1, %"class.Texture2D<vector<float, 4> >"* undef, !"Single", i32 0, i32 0, i32 1, i32 2, i32 0, !4}
!7 = !{i32 2, %"class.Texture2D<vector<float, 4> >"* undef, !"Fixed", i32 0, i32 1, i32 1, i32 2, i32 0, !4}
!8 = !{!5, !6, !7}
!9 = !{!8, null, null, null}
!10 = !{[4 x i32] [i32 2, i32 1, i32 1, i32 1]}
!11 = !{i32 0}
!12 = !{i32 3, i32 3}
!13 = !{i32 0, !"AT", i8 5, i8 0, !11, i8 1, i32 1, i8 2, i32 0, i8 0, !12}
!14 = !{!13}
!15 = !{i32 3, i32 1}
!16 = !{i32 0, !"SV_Target", i8 9, i8 16, !11, i8 0, i32 1, i8 1, i32 0, i8 0, !15}
!17 = !{!16}
!18 = !{!14, !17, null}
!19 = !{void ()* @main, !"main", !18, !9, null}
