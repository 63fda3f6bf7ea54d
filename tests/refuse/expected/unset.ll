;
; Input signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; X                        0   xyzw        0   float
; K                        0   x           1     int
;
;
; Output signature:
;
; Name                 Index   Mask Register  Format
; -------------------- ----- ------ -------- -------
; SV_Target                0   xyzw        0   float
;
; shader hash: 1660f01d923a9a2d7aa81d9e0db8812f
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


define void @main() {
  %1 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)  ; LoadInput
  %2 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 undef)  ; LoadInput
  %3 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 2, i32 undef)  ; LoadInput
  %4 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 3, i32 undef)  ; LoadInput
  %5 = call i32 @dx.op.loadInput.i32(i32 4, i32 1, i32 0, i8 0, i32 undef)  ; LoadInput
  br label %6

; <label>:6
  %7 = phi float [ 0.000000e+00, %0 ], [ %19, %11 ]
  %8 = phi i32 [ 0, %0 ], [ %20, %11 ]
  %9 = icmp slt i32 %8, %5
  br i1 %9, label %11, label %10

; <label>:10
  br label %21

; <label>:11
  %12 = and i32 %8, 3
  %13 = icmp eq i32 %12, 1
  %14 = select i1 %13, float %2, float %1
  %15 = icmp eq i32 %12, 2
  %16 = select i1 %15, float %3, float %14
  %17 = icmp eq i32 %12, 3
  %18 = select i1 %17, float %4, float %16
  %19 = fadd fast float %7, %18
  %20 = add i32 %8, 1
  br label %6

; <label>:21
  %22 = fadd fast float %1, %1
  %23 = fadd fast float %2, %2
  %24 = fadd fast float %22, %1
  %25 = fadd fast float %23, %2
  %26 = fadd fast float %3, %3
  br label %27

; <label>:27
  %28 = phi float [ %24, %21 ], [ %36, %33 ]
  %29 = phi float [ 0.000000e+00, %21 ], [ %37, %33 ]
  %30 = phi i32 [ 0, %21 ], [ %38, %33 ]
  %31 = icmp slt i32 %30, %5
  br i1 %31, label %33, label %32

; <label>:32
  br label %39

; <label>:33
  %34 = icmp sgt i32 %30, 0
  %35 = fadd fast float %29, %28
  %36 = select i1 %34, float %35, float %28
  %37 = sitofp i32 %30 to float
  %38 = add i32 %30, 1
  br label %27

; <label>:39
  %40 = icmp sgt i32 %5, 0
  %41 = select i1 %40, float 1.000000e+00, float 0.000000e+00
  %42 = fadd fast float %28, %7
  %43 = fadd fast float %25, %7
  %44 = fadd fast float %26, %7
  %45 = fadd fast float %4, %7
  %46 = fadd fast float %42, 1.000000e+00
  %47 = fadd fast float %43, 1.000000e+00
  %48 = fadd fast float %44, 1.000000e+00
  %49 = fadd fast float %45, 1.000000e+00
  %50 = fadd fast float %46, 1.000000e+00
  %51 = fadd fast float %47, 1.000000e+00
  %52 = fadd fast float %48, 1.000000e+00
  %53 = fadd fast float %49, 1.000000e+00
  %54 = fadd fast float %50, %41
  %55 = fadd fast float %51, %41
  %56 = fadd fast float %52, %41
  %57 = fadd fast float %53, %41
  %58 = fadd fast float %54, 1.000000e+00
  %59 = fadd fast float %55, 1.000000e+00
  %60 = fadd fast float %56, 1.000000e+00
  %61 = fadd fast float %57, 1.000000e+00
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %58)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %59)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %60)  ; StoreOutput
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %61)  ; StoreOutput
  ret void
}

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0

declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32) #0

declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #1

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.viewIdState = !{!4}
!dx.entryPoints = !{!14}

!0 = !{!"hlslc 0.1.0"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"ps", i32 6, i32 0}
!4 = !{[7 x i32] [i32 5, i32 4, i32 15, i32 15, i32 15, i32 15, i32 15]}
!5 = !{i32 0}
!6 = !{i32 3, i32 15}
!7 = !{i32 0, !"X", i8 9, i8 0, !5, i8 2, i32 1, i8 4, i32 0, i8 0, !6}
!8 = !{i32 3, i32 1}
!9 = !{i32 1, !"K", i8 4, i8 0, !5, i8 1, i32 1, i8 1, i32 1, i8 0, !8}
!10 = !{!7, !9}
!11 = !{i32 0, !"SV_Target", i8 9, i8 16, !5, i8 0, i32 1, i8 4, i32 0, i8 0, !6}
!12 = !{!11}
!13 = !{!10, !12, null}
!14 = !{void ()* @main, !"main", !13, null, null}
