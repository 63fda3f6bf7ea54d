// No driver here reorders threads. Each line names the opcode that DXIL's specification gives its call.
//@ targets dxil spirv
//@ lib_6_9
//@ spirv flags -fspv-target-env=vulkan1.3
//@ spirv has OpReorderThreadWithHitObjectEXT
//@ spirv has OpHitObjectTraceRayEXT
//@ spirv has OpHitObjectRecordFromQueryEXT
//@ spirv has OpHitObjectRecordMissEXT
//@ spirv has OpHitObjectRecordEmptyEXT
//@ spirv has OpHitObjectExecuteShaderEXT
//@ spirv has OpHitObjectIsMissEXT
//@ spirv has OpHitObjectIsHitEXT
//@ spirv has OpHitObjectIsEmptyEXT
//@ spirv has OpHitObjectGetRayFlagsEXT
//@ spirv has OpHitObjectGetRayTMinEXT
//@ spirv has OpHitObjectGetRayTMaxEXT
//@ spirv has OpHitObjectGetWorldRayOriginEXT
//@ spirv has OpHitObjectGetWorldRayDirectionEXT
//@ spirv has OpHitObjectGetObjectRayOriginEXT
//@ spirv has OpHitObjectGetObjectRayDirectionEXT
//@ spirv has OpHitObjectGetObjectToWorldEXT
//@ spirv has OpHitObjectGetWorldToObjectEXT
//@ spirv has OpHitObjectGetGeometryIndexEXT
//@ spirv has OpHitObjectGetInstanceIdEXT
//@ spirv has OpHitObjectGetInstanceCustomIndexEXT
//@ spirv has OpHitObjectGetPrimitiveIndexEXT
//@ spirv has OpHitObjectGetHitKindEXT
//@ spirv has OpHitObjectGetShaderBindingTableRecordIndexEXT
//@ spirv has OpHitObjectSetShaderBindingTableRecordIndexEXT
//@ spirv has OpHitObjectGetShaderRecordBufferHandleEXT
//@ spirv has OpHitObjectGetAttributesEXT
//@ dxil snapshot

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

    dx::HitObject hit = dx::HitObject::TraceRay(Scene, 0, 0xff, 0, 0, 0, ray, payload);      //@ dxil has (i32 262,
    dx::MaybeReorderThread(dx::HitObject::FromRayQuery(query));                              //@ dxil has (i32 263,
    dx::MaybeReorderThread(dx::HitObject::FromRayQuery(query, 1, mark), 3, 2);               //@ dxil has (i32 264,
    put(dx::HitObject::MakeMiss(0, 1, ray).IsMiss());                                        //@ dxil has (i32 265,
    put(dx::HitObject::MakeNop().IsNop());                                                   //@ dxil has (i32 266)
    dx::HitObject::Invoke(hit, payload);                                                     //@ dxil has (i32 267,
    dx::MaybeReorderThread(1, 1);                                                            //@ dxil has (i32 268,
    put(hit.IsMiss());                                                                       //@ dxil has (i32 269,
    put(hit.IsHit());                                                                        //@ dxil has (i32 270,
    put(hit.IsNop());                                                                        //@ dxil has (i32 271,
    put(hit.GetRayFlags());                                                                  //@ dxil has (i32 272,
    put(hit.GetRayTMin());                                                                   //@ dxil has (i32 273,
    put(hit.GetRayTCurrent());                                                               //@ dxil has (i32 274,
    put(hit.GetWorldRayOrigin());                                                            //@ dxil has (i32 275,
    put(hit.GetWorldRayDirection());                                                         //@ dxil has (i32 276,
    put(hit.GetObjectRayOrigin());                                                           //@ dxil has (i32 277,
    put(hit.GetObjectRayDirection());                                                        //@ dxil has (i32 278,
    put(hit.GetObjectToWorld3x4()[1].xyz + hit.GetObjectToWorld4x3()[3]);                    //@ dxil has (i32 279,
    put(hit.GetWorldToObject3x4()[1].xyz + hit.GetWorldToObject4x3()[3]);                    //@ dxil has (i32 280,
    put(hit.GetGeometryIndex());                                                             //@ dxil has (i32 281,
    put(hit.GetInstanceIndex());                                                             //@ dxil has (i32 282,
    put(hit.GetInstanceID());                                                                //@ dxil has (i32 283,
    put(hit.GetPrimitiveIndex());                                                            //@ dxil has (i32 284,
    put(hit.GetHitKind());                                                                   //@ dxil has (i32 285,
    put(hit.GetShaderTableIndex());                                                          //@ dxil has (i32 286,
    hit.SetShaderTableIndex(2);                                                              //@ dxil has (i32 287,
    put(hit.LoadLocalRootTableConstant(4));                                                  //@ dxil has (i32 288,
    hit.GetAttributes(mark);                                                                 //@ dxil has (i32 289,
    put(mark.value + payload.value);
}
