struct [raypayload] Payload { float value : read(caller) : write(miss); };

[shader("miss")] void missed(inout Payload payload) { payload.value = 1; }
export float twice(float x) { return x * 2; }
float thrice(float x) { return x * 3; }
