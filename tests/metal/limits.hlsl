//@ targets metal
RWTexture2D<float> Eight[8];
RWTexture2D<float> Ninth; // error: H0605 more than 8 textures

[numthreads(1, 1, 1)]
void main(uint2 at : SV_DispatchThreadID) {
    Eight[at.x][at] += 1;
    Ninth[at] += 1;
}
