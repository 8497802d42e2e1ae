// A launch plan as data, and the one walk that executes it.
//
// The steps are one array, in which a loop is followed by its body. What is known only in a call
// lies in the slots of a frame: addresses, then one counter for each depth of loop.
//
//   copy(in, t)               0 launch copy    in = slot 0, t = slot 2 + 128
//   for i in [0, *n)          1 for            counter in slot 3, end at slot 1, body of 1 step
//     add(t, i)               2 launch add     t = slot 2 + 128, i = slot 3
//
// Steps and operands hold neither pointers nor padding, so a library stores them byte for byte.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { LowtuneNoSlot = -1 };

/// Stands for `frame[slot] + offset`, or for `offset` alone with LowtuneNoSlot.
typedef struct {
  int64_t slot, offset;
} LowtuneOperand;

/// Its operands are the addresses of its buffers, then the counters of enclosing loops. The
/// parameters of a kernel that a recipe made all count as buffers.
typedef struct {
  int32_t kernel, firstOperand, bufferCount, counterCount;
} LowtuneLaunch;

/// The int64_t at `address`, or `constant` where that has LowtuneNoSlot.
typedef struct {
  int64_t constant;
  LowtuneOperand address;
} LowtuneBound;

/// Counts through [begin, end). The bounds are read once, on entry.
typedef struct {
  int64_t counterSlot;
  LowtuneBound begin, end;
} LowtuneCountedLoop;

typedef enum { LowtuneLaunchStep, LowtuneForStep, LowtuneWhileStep } LowtuneStepKind;

typedef struct {
  LowtuneStepKind kind;
  int32_t bodySteps;       ///< How many of the next steps lie inside this one, at any depth.
  LowtuneLaunch launch;    ///< Of a launch step.
  LowtuneCountedLoop loop; ///< Of a for step.
  LowtuneBound condition;  ///< Of a while step, which repeats until this is 0.
} LowtuneStep;

typedef struct {
  const LowtuneStep *steps;
  const LowtuneOperand *operands;
  int32_t stepCount, operandCount;
  int32_t preparationSteps; ///< The first steps, which depend on constants alone.
  int32_t slotCount;
  int32_t externalCount; ///< The first slots, which hold the addresses of the caller's buffers.
} LowtunePlan;

/// The preparation is needed once, before the first call.
typedef enum { LowtunePreparation, LowtuneCall } LowtunePhase;

/// What a walk drives. It is the first member of the struct that holds its state. Both functions
/// return 0, or another value to end the walk.
typedef struct LowtuneExecutor {
  int (*launch)(struct LowtuneExecutor *self, const LowtuneStep *step, uint64_t *operands);
  int (*read)(struct LowtuneExecutor *self, uint64_t address, int64_t *value);
} LowtuneExecutor;

/// Hears of each launch, once it has ended on the CPU or has been queued for a GPU. It is the first
/// member of the struct that holds its state.
typedef struct LowtuneObserver {
  void (*launched)(struct LowtuneObserver *self, const LowtuneStep *step);
} LowtuneObserver;

/// Gives the executor each launch of the phase in turn. `frame` has the plan's `slotCount` slots,
/// with the addresses filled in. Returns 0, or the value that ended the walk.
int lowtuneWalk(const LowtunePlan *plan, LowtunePhase phase, uint64_t *frame,
                LowtuneExecutor *executor);

#ifdef __cplusplus
}
#endif
