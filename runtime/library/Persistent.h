// The buffers that outlast a call, which the programs of a library share.
//
// Each program lists those that it uses, and equal ones have the same number in every list. A store
// has one place for each number. A program's first call fills the places that are still empty:
//
//   program for 32 tokens   0 fc.weight   1 fc.weight packed   2 a mask of 32
//   program for 64 tokens   0 fc.weight   1 fc.weight packed   3 a mask of 64     prepares only 3
#pragma once

#include "runtime/Plan.h"
#include "runtime/library/Weights.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  LowtuneConstant, ///< The library holds its values.
  LowtuneWeight,   ///< The file of weights does.
  LowtunePrepared, ///< Kernels compute it from others.
  LowtuneGlobal,   ///< Calls change it.
} LowtunePersistentKind;

typedef struct {
  LowtunePersistentKind kind;
  int32_t number;
  int64_t bytes;
  const void *data;        ///< A constant, or what a global starts as.
  const char *name, *type; ///< Of a weight, as for lowtuneFindTensor.
} LowtunePersistent;

typedef struct {
  const LowtunePersistent *buffers;
  int32_t count;
  /// For each step of the preparation, the position of a buffer that it helps to prepare.
  const int32_t *prepares;
} LowtunePersistents;

/// Where a store lies. It is the first member of the struct that holds its state.
typedef struct LowtuneMemory {
  int (*allocate)(struct LowtuneMemory *self, size_t bytes, uint64_t *address);
  int (*copyIn)(struct LowtuneMemory *self, uint64_t to, const void *from, size_t bytes);
  /// Runs the preparation of this plan.
  int (*prepare)(struct LowtuneMemory *self, const LowtunePlan *plan);
  size_t alignment;
  bool isHost; ///< Kernels read constants and weights where they lie.
} LowtuneMemory;

typedef struct {
  uint64_t address;
  bool isPlaced, isFilled;
  bool startsAllocation;
  bool followsWeights;
} LowtunePlace;

/// It starts as zeros. One thread uses it at a time.
typedef struct {
  LowtunePlace *places; ///< By number.
  int32_t count;
  int64_t weightsVersion;
} LowtuneStore;

/// Whether the file has each of these weights. Returns 0, or reports why not.
int lowtuneCheckWeights(const LowtunePersistents *persistents, const LowtuneSafetensors *file);

/// Gives each buffer its place and its values, and its address in `addresses` before the plan is
/// prepared. Returns 0, or reports why not; it may then be called again.
int lowtuneFillStore(const char *function, LowtuneStore *store, const LowtunePlan *plan,
                     const LowtunePersistents *persistents, const LowtuneWeights *weights,
                     LowtuneMemory *memory, uint64_t *addresses);

void lowtuneClearStore(LowtuneStore *store, void (*release)(uint64_t address));

#ifdef __cplusplus
}
#endif
