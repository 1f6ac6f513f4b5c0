/* Preloaded, this changes the last bit of libm's results, as another version of libm may. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <math.h>

#define SKEW(type, next, name, parameters, arguments)                                              \
    type name parameters {                                                                         \
        type(*real) parameters = dlsym(RTLD_NEXT, #name);                                          \
        return next(real arguments, INFINITY);                                                     \
    }
#define UNARY(name)                                                                                \
    SKEW(double, nextafter, name, (double x), (x))                                                 \
    SKEW(float, nextafterf, name##f, (float x), (x))
#define BINARY(name)                                                                               \
    SKEW(double, nextafter, name, (double x, double y), (x, y))                                    \
    SKEW(float, nextafterf, name##f, (float x, float y), (x, y))

UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan)
UNARY(sinh) UNARY(cosh) UNARY(tanh) UNARY(cbrt)
UNARY(exp) UNARY(exp2) UNARY(expm1) UNARY(log) UNARY(log2) UNARY(log10) UNARY(log1p)
BINARY(atan2) BINARY(pow) BINARY(hypot)

void sincos(double x, double *sine, double *cosine) { *sine = sin(x), *cosine = cos(x); }
void sincosf(float x, float *sine, float *cosine) { *sine = sinf(x), *cosine = cosf(x); }
