//@ targets dxil
//@ cs_6_10
//@ has %dx.types.LinAlgMatrixC9M2N4U0S1 = type { i8* }
//@ has dx.op.linAlgMatrixMultiply.mC9M2N2U2S1.mC9M2N4U0S1.mC9M4N2U1S1(i32 -2147483625
//@ has dx.op.linAlgMatrixLoadFromMemory.mC9M2N2U0S1.f32(i32 -2147483633, float addrspace(3)*
//@ has dx.op.linAlgMatVecMulAdd.v2f32.mC9M2N4U0S0.v4f32.v2f32(i32 -2147483622
//@ has !dx.targetTypes
#include <dx/linalg.h>
using namespace dx::linalg;

using Left = Matrix<ComponentType::F32, 2, 4, MatrixUse::A, MatrixScope::Wave>;
using Right = Matrix<ComponentType::F32, 4, 2, MatrixUse::B, MatrixScope::Wave>;
using Square = Matrix<ComponentType::F32, 2, 2, MatrixUse::A, MatrixScope::Wave>;
using Sum = Matrix<ComponentType::F32, 2, 2, MatrixUse::Accumulator, MatrixScope::Wave>;
using Weights = Matrix<ComponentType::F32, 2, 4, MatrixUse::A, MatrixScope::Thread>;

ByteAddressBuffer In : register(t0);      //@ f32 1 2 3 4  5 6 7 8
RWByteAddressBuffer Out : register(u0);   //@ f32 0*28 -> 30 70 70 174  61 141 141 349  62 142 142 350  1 5 2 6 3 7 4 8
                                          //@+ 9 3 5 3  10 26 11 28
RWByteAddressBuffer Words : register(u1); //@ u32 0*4 -> 4 1 0 1
groupshared float Tile[4];

[numthreads(1, 1, 1)]
void main()
{
    Left left = Left::Load(In, 0, 16, MatrixLayout::RowMajor);
    Right right = Right::Load(In, 0, 16, MatrixLayout::ColMajor);
    Multiply(left, right).Store(Out, 0, 8, MatrixLayout::RowMajor);

    Sum sum = Sum::Splat(1.0f);
    for (uint trip = 0; trip < In.Load<float>(4); trip++)
        sum.MultiplyAccumulate(left, right);
    sum.Store(Out, 16, 8, MatrixLayout::RowMajor);

    Sum::Splat(0.5f).Store(Tile, 0, 2, MatrixLayout::RowMajor);
    Sum::Splat(0.5f).InterlockedAccumulate(Tile, 0, 2, MatrixLayout::RowMajor);
    sum.Accumulate(Square::Load(Tile, 0, 2, MatrixLayout::RowMajor));
    sum.InterlockedAccumulate(Out, 32, 8, MatrixLayout::RowMajor);

    left.Cast<ComponentType::F32, MatrixUse::B, true>().Store(Out, 48, 8, MatrixLayout::RowMajor);

    Sum small = Sum::Splat(3.0f);
    small.Set(0, 9);
    small.Set(2, left.Get(4));
    small.Store(Out, 80, 8, MatrixLayout::RowMajor);
    Words.Store4(0, uint4(small.Length(), small.GetCoordinate(2), GetGroupWaveCount() + GetGroupWaveIndex()));

    Weights weights = Weights::Load<MatrixLayout::RowMajor>(In, 0, 16);
    Out.Store<float2>(96, Multiply<float>(weights, float4(1, 1, 1, 1)));
    VectorRef<ComponentType::F32, 2> bias = { In, 0 };
    InterlockedAccumulate(MultiplyAdd<float>(weights, float4(1, 1, 1, 1), bias), Out, 104);
}
