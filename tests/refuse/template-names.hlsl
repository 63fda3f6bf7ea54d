// A name that depends on no parameter is looked up even if nothing instantiates its template.
//@ ps_6_0

template <typename T> T value(T t) { return t + missing; }  // error: H0300 'missing'
template <typename T> T call(T t) { return absent(1) + t; } // error: H0300 'absent'
template <typename T> T later(T t) { return declaredLater(t) + t.field + T::constant; }
template <typename T> struct Holder {
    T first() { return second() + member + abs(-1); }
    T second() { return 0; }
    T member;
};
template <typename T> struct Derived : T {
    int get() { return this.inherited; }
};

void main() {}
