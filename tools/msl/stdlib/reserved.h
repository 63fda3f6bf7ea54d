// Names that Metal has and the stand-in does not implement. Declaring them makes a shader's own
// use of one ambiguous, as it would be for Apple's compiler.

namespace metal {

template <class...> struct array_ref;
template <class...> struct imageblock;
template <class...> struct numeric_limits;
template <class...> struct uniform;
template <class...> struct extent;
template <class...> struct rank;
template <class T> T&& forward(T&);
template <class T> T&& move(T&);
#if __METAL_VERSION__ >= 210
struct command_buffer;
struct compute_command;
struct render_command;
enum class primitive_type;
#endif
#if __METAL_VERSION__ >= 230
template <class...> struct simdgroup_matrix;
template <class...> struct visible_function_table;
namespace raytracing {
template <class...> struct intersection_function_table;
template <class...> struct intersection_result;
template <class...> struct intersector;
}  // namespace raytracing
#endif

}  // namespace metal

typedef struct __reserved complex, imaginary, llong, ullong, quad, quad2, quad3, quad4;

#if __METAL_VERSION__ >= 310
struct bfloat;
#endif
