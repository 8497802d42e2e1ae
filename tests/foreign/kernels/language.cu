// Calls, control flow, variables and parameters.
#include "kernel.cuh"

#include <cassert>
#include <cstdio>

/// Sorts rows of 12 in a local array.
KERNEL insertion_sort(int *x) {
  int row[12];
  x += threadInGrid() * 12;
  for (int i = 0; i < 12; ++i) {
    int j = i;
    for (; j > 0 && row[j - 1] > x[i]; --j)
      row[j] = row[j - 1];
    row[j] = x[i];
  }
  memcpy(x, row, sizeof row);
}

__device__ __noinline__ int fibonacci(int n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}
MAP(recursion, int, int, fibonacci(a & 7))

/// Each level has an array of its own, and hands the next a pointer to it.
__device__ __noinline__ int descend(const int *above, int depth) {
  int own[] = {above[1], above[2], above[0] + depth};
  return depth == 0 ? own[0] : descend(own, depth - 1) + own[depth % 3];
}
MAP(recursion_with_arrays, int, int, [&] {
  int top[] = {a, b, c};
  return descend(top, a & 3);
}())

__device__ __noinline__ int add(int a, int b) { return a + b; }
__device__ __noinline__ int subtract(int a, int b) { return a - b; }
__device__ __noinline__ int multiply(int a, int b) { return a * b; }
__device__ int (*operations[])(int, int) = {add, subtract, multiply};
MAP(function_pointer, int, int, operations[unsigned(c) % 3](a, b))

struct Shape {
  __device__ virtual int area() const = 0;
};
struct Square : Shape {
  int side;
  __device__ int area() const override { return side * side; }
};
struct Rectangle : Shape {
  int width, height;
  __device__ int area() const override { return width * height; }
};
__device__ __noinline__ int areaOf(const Shape &shape) { return shape.area(); }
MAP(virtual_call, int, int, [&] {
  Square square;
  Rectangle rectangle;
  square.side = rectangle.width = a;
  rectangle.height = b;
  return c > 0 ? areaOf(square) : areaOf(rectangle);
}())

__device__ int choose(int a, int b, int choice) {
  switch (choice) {
  case 0:
    return a + b;
  case 1:
    return a - b;
  case 2:
    return a * b;
  case 3:
    return a & b;
  case 4:
    return a | b;
  case 5:
    return a ^ b;
  case 6:
    return min(a, b);
  case 7:
    return max(a, b);
  case 8:
    return a >> 2;
  case 9:
    return abs(b);
  default:
    return -1;
  }
}
MAP(switch_table, int, int, choose(a, b, c & 15))

MAP(collatz, int, int, [&] {
  int steps = 0;
  for (long long n = abs(a) + 1; n != 1; ++steps)
    n = n % 2 ? 3 * n + 1 : n / 2;
  return steps;
}())

__constant__ float weights[4] = {0.5f, -2, 8, 0.25f};
__constant__ struct {
  char tag;
  double scale;
  short offsets[2];
} settings = {'x', 1.5, {-7, 300}};
__device__ int primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
__device__ int *laterPrimes = &primes[4];
MAP(constants, double, int,
    weights[a & 3] * settings.scale + settings.offsets[b & 1] + settings.tag)
MAP(initialised_pointer, int, int, laterPrimes[a & 3] + "lowtune"[b & 7])

__device__ int launches;
KERNEL count_launches(int *count) { *count = ++launches; }

struct Record {
  signed char tag;
  double weight;
  short counts[3];
  float2 point;
};

__device__ __noinline__ Record advance(Record record, signed char step, bool flips) {
  record.tag += step;
  record.weight *= 2;
  record.counts[(step + 30) % 3] = step;
  if (flips)
    record.point = {record.point.y, record.point.x};
  return record;
}

KERNEL struct_by_value(Record *out, signed char first, Record record) {
  out[threadIdx.x] = advance(record, first + threadIdx.x, threadIdx.x % 2);
}

__device__ __noinline__ int elementOf(const short *array, int i) { return array[i]; }

/// One function reads from five address spaces.
KERNEL generic_pointers(int *out, const short *global, const __grid_constant__ Record record) {
  __shared__ short shared[3];
  short local[3] = {short(-global[0]), short(-global[1]), short(-global[2])};
  int i = threadIdx.x;
  shared[i] = 2 * global[i];
  __syncthreads();
  const short *arrays[] = {global, shared, local, record.counts, settings.offsets};
  for (int j = 0; j < 5; ++j)
    out[j * 3 + i] = elementOf(arrays[j], j == 4 ? i % 2 : 2 - i);
  out[15 + i] = __isGlobal(arrays[i]) + 2 * __isShared(arrays[i]) + 4 * __isLocal(arrays[i]);
}

/// Two arrays in dynamic shared memory, beside a static one.
KERNEL dynamic_shared(double *y, const double *x) {
  extern __shared__ double doubles[];
  __shared__ char signs[64];
  float *floats = reinterpret_cast<float *>(doubles + blockDim.x);
  int i = threadIdx.x, j = blockDim.x - 1 - i;
  floats[i] = doubles[i] = x[i];
  signs[i] = x[i] > 0;
  __syncthreads();
  y[i] = doubles[j] - floats[j] + signs[j];
}

KERNEL coordinates(uchar4 *out) {
  int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  unsigned lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  out[block * blockDim.x * blockDim.y * blockDim.z + thread] =
      make_uchar4(block, thread, lane, gridDim.z);
}

KERNEL cache_hints(float4 *y, const float4 *x) {
  int i = threadInGrid();
  asm volatile("prefetch.global.L2 [%0];" ::"l"(x + i));
  __stcs(y + i, {__ldg(x + i).w, __ldcs(x + i).z, __ldlu(x + i).y, __ldcv(x + i).x});
}

KERNEL waits_for_the_clock(long long *elapsed) {
  long long start = clock64();
  while ((*elapsed = clock64() - start) < 1000) {
  }
}

KERNEL print(int *count, double value) {
  *count = printf("%d %5.2f %s %llx %c|%-4u|%%\n", -3, value, "text", 1ull << 40, 'z', 7u);
}

KERNEL assert_positive(const int *x) { assert(x[threadIdx.x] > 0); }
