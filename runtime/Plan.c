#include "runtime/Plan.h"

#include "runtime/Status.h"

typedef struct {
  const LowtuneOperand *operands;
  uint64_t *frame;
  LowtuneExecutor *executor;
} Walk;

static int walkSteps(const Walk *walk, const LowtuneStep *step, const LowtuneStep *end);

static inline uint64_t valueOf(const Walk *walk, LowtuneOperand operand) {
  return (operand.slot == LowtuneNoSlot ? 0 : walk->frame[operand.slot]) + operand.offset;
}

static int readBound(const Walk *walk, const LowtuneBound *bound, int64_t *value) {
  *value = bound->constant;
  if (bound->address.slot == LowtuneNoSlot)
    return 0;
  return walk->executor->read(walk->executor, valueOf(walk, bound->address), value);
}

static inline int walkLaunch(const Walk *walk, const LowtuneStep *step) {
  const int count = step->launch.bufferCount + step->launch.counterCount;
  uint64_t values[count + 1]; // C has no empty arrays.
  for (int i = 0; i < count; ++i)
    values[i] = valueOf(walk, walk->operands[step->launch.firstOperand + i]);
  return walk->executor->launch(walk->executor, step, values);
}

static int walkBody(const Walk *walk, const LowtuneStep *step) {
  return walkSteps(walk, step + 1, step + 1 + step->bodySteps);
}

// Loops stay out of line, which keeps the walk over a plan that has none short.

__attribute__((noinline)) static int walkFor(const Walk *walk, const LowtuneStep *step) {
  int64_t counter, end;
  LOWTUNE_TRY(readBound(walk, &step->loop.begin, &counter));
  LOWTUNE_TRY(readBound(walk, &step->loop.end, &end));
  for (; counter < end; ++counter) {
    walk->frame[step->loop.counterSlot] = counter;
    LOWTUNE_TRY(walkBody(walk, step));
  }
  return 0;
}

__attribute__((noinline)) static int walkWhile(const Walk *walk, const LowtuneStep *step) {
  for (;;) {
    int64_t again;
    LOWTUNE_TRY(readBound(walk, &step->condition, &again));
    if (again == 0)
      return 0;
    LOWTUNE_TRY(walkBody(walk, step));
  }
}

static int walkSteps(const Walk *walk, const LowtuneStep *step, const LowtuneStep *end) {
  for (; step != end; step += 1 + step->bodySteps) {
    switch (step->kind) {
    case LowtuneLaunchStep:
      LOWTUNE_TRY(walkLaunch(walk, step));
      break;
    case LowtuneForStep:
      LOWTUNE_TRY(walkFor(walk, step));
      break;
    case LowtuneWhileStep:
      LOWTUNE_TRY(walkWhile(walk, step));
      break;
    }
  }
  return 0;
}

int lowtuneWalk(const LowtunePlan *plan, LowtunePhase phase, uint64_t *frame,
                LowtuneExecutor *executor) {
  const Walk walk = {.operands = plan->operands, .frame = frame, .executor = executor};
  const int begin = phase == LowtuneCall ? plan->preparationSteps : 0;
  const int end = phase == LowtuneCall ? plan->stepCount : plan->preparationSteps;
  return begin == end ? 0 : walkSteps(&walk, plan->steps + begin, plan->steps + end);
}
