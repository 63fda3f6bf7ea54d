// No driver here reorders threads. Each line names the opcode that DXIL's specification gives its call.
//@ targets dxil
//@ lib_6_9

RaytracingAccelerationStructure Scene;
RWStructuredBuffer<float3> Out;

struct [raypayload] Payload {
    float value : read(caller, closesthit) : write(caller, closesthit);
};

struct Mark {
    float value;
};

static uint next = 0;
void put(float3 value) { Out[next++] = value; }

[shader("raygeneration")]
void generate() {
    RayDesc ray = (RayDesc)1;
    Payload payload = {0};
    Mark mark = {1};
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(Scene, 0, 0xff, ray);

    dx::HitObject hit = dx::HitObject::TraceRay(Scene, 0, 0xff, 0, 0, 0, ray, payload);      //@ has (i32 262,
    dx::MaybeReorderThread(dx::HitObject::FromRayQuery(query));                              //@ has (i32 263,
    dx::MaybeReorderThread(dx::HitObject::FromRayQuery(query, 1, mark), 3, 2);               //@ has (i32 264,
    put(dx::HitObject::MakeMiss(0, 1, ray).IsMiss());                                        //@ has (i32 265,
    put(dx::HitObject::MakeNop().IsNop());                                                   //@ has (i32 266)
    dx::HitObject::Invoke(hit, payload);                                                     //@ has (i32 267,
    dx::MaybeReorderThread(1, 1);                                                            //@ has (i32 268,
    put(hit.IsMiss());                                                                       //@ has (i32 269,
    put(hit.IsHit());                                                                        //@ has (i32 270,
    put(hit.IsNop());                                                                        //@ has (i32 271,
    put(hit.GetRayFlags());                                                                  //@ has (i32 272,
    put(hit.GetRayTMin());                                                                   //@ has (i32 273,
    put(hit.GetRayTCurrent());                                                               //@ has (i32 274,
    put(hit.GetWorldRayOrigin());                                                            //@ has (i32 275,
    put(hit.GetWorldRayDirection());                                                         //@ has (i32 276,
    put(hit.GetObjectRayOrigin());                                                           //@ has (i32 277,
    put(hit.GetObjectRayDirection());                                                        //@ has (i32 278,
    put(hit.GetObjectToWorld3x4()[1].xyz + hit.GetObjectToWorld4x3()[3]);                    //@ has (i32 279,
    put(hit.GetWorldToObject3x4()[1].xyz + hit.GetWorldToObject4x3()[3]);                    //@ has (i32 280,
    put(hit.GetGeometryIndex());                                                             //@ has (i32 281,
    put(hit.GetInstanceIndex());                                                             //@ has (i32 282,
    put(hit.GetInstanceID());                                                                //@ has (i32 283,
    put(hit.GetPrimitiveIndex());                                                            //@ has (i32 284,
    put(hit.GetHitKind());                                                                   //@ has (i32 285,
    put(hit.GetShaderTableIndex());                                                          //@ has (i32 286,
    hit.SetShaderTableIndex(2);                                                              //@ has (i32 287,
    put(hit.LoadLocalRootTableConstant(4));                                                  //@ has (i32 288,
    hit.GetAttributes(mark);                                                                 //@ has (i32 289,
    put(mark.value + payload.value);
}
