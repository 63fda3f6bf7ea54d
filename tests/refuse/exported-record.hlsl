// As with a resource, DXIL has no way to pass a node's record to another library.
//@ targets dxil
//@ lib_6_8
struct Item { uint value; };
export uint read(DispatchNodeInputRecord<Item> input) { return input.Get().value; } // error: H0313
