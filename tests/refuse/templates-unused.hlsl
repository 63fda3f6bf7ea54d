// Faults that are found in a template which nothing instantiates.
//@ ps_6_0

template <typename T> struct Outer {
    template <int N> struct Inner { T value; };
    typename Outer<T>::Inner<0> own;
};
template <typename T> struct User {
    typename Outer<T>::template Inner<0> right;
    typename Outer<T>::Inner<0> wrong; // error: H0309 write 'template Inner'
    enum Later later;                  // error: H0304
};
template <typename T> struct [payload] Ray { T t; }; // error: H0500 raypayload

void main() {}
