#include "runtime/library/Persistent.h"

#include "runtime/Status.h"
#include "runtime/library/Checks.h"

#include <stdlib.h>
#include <string.h>

static int findValues(const LowtunePersistent *buffer, const LowtuneSafetensors *file,
                      const void **values) {
  *values = buffer->data;
  return buffer->kind == LowtuneWeight
             ? lowtuneFindTensor(file, buffer->name, buffer->type, buffer->bytes, values)
             : 0;
}

int lowtuneCheckWeights(const LowtunePersistents *persistents, const LowtuneSafetensors *file) {
  const void *values;
  for (int i = 0; i < persistents->count; ++i)
    LOWTUNE_TRY(findValues(&persistents->buffers[i], file, &values));
  return 0;
}

static int growStore(const char *function, LowtuneStore *store,
                     const LowtunePersistents *persistents) {
  int32_t count = store->count;
  for (int i = 0; i < persistents->count; ++i)
    if (persistents->buffers[i].number >= count)
      count = persistents->buffers[i].number + 1;
  if (count == store->count)
    return 0;
  LowtunePlace *const places = realloc(store->places, count * sizeof *places);
  if (!places)
    return lowtuneFail(function, "cannot allocate memory on the host");
  memset(places + store->count, 0, (count - store->count) * sizeof *places);
  store->places = places;
  store->count = count;
  return 0;
}

static bool staysInPlace(const LowtunePersistent *buffer, const LowtuneMemory *memory) {
  return memory->isHost && (buffer->kind == LowtuneConstant || buffer->kind == LowtuneWeight);
}

/// All that lack a place get one in a single allocation, which suits huge pages.
static int placeBuffers(LowtuneStore *store, const LowtunePersistents *persistents,
                        LowtuneMemory *memory) {
  const LowtunePersistent *const begin = persistents->buffers, *const end =
                                                                   begin + persistents->count;
  const uint64_t noOffset = UINT64_MAX;
  size_t bytes = 0;
  for (const LowtunePersistent *buffer = begin; buffer != end; ++buffer)
    if (!store->places[buffer->number].isPlaced)
      store->places[buffer->number].address = noOffset;
  for (const LowtunePersistent *buffer = begin; buffer != end; ++buffer) {
    LowtunePlace *const place = &store->places[buffer->number];
    if (place->address != noOffset || staysInPlace(buffer, memory))
      continue;
    place->address = bytes;
    place->startsAllocation = bytes == 0;
    bytes += ((buffer->bytes ? buffer->bytes : 1) + memory->alignment - 1) & -memory->alignment;
  }
  uint64_t start = 0;
  if (bytes > 0)
    LOWTUNE_TRY(memory->allocate(memory, bytes, &start));
  for (const LowtunePersistent *buffer = begin; buffer != end; ++buffer) {
    LowtunePlace *const place = &store->places[buffer->number];
    if (!place->isPlaced)
      place->address += start;
    place->isPlaced = true;
    place->followsWeights = buffer->kind == LowtuneWeight || buffer->kind == LowtunePrepared;
  }
  return 0;
}

static int fillPlace(LowtunePlace *place, const LowtunePersistent *buffer,
                     const LowtuneWeights *weights, LowtuneMemory *memory) {
  const void *values;
  LOWTUNE_TRY(findValues(buffer, weights->file, &values));
  if (staysInPlace(buffer, memory))
    place->address = (uintptr_t)values;
  else if (buffer->bytes > 0)
    LOWTUNE_TRY(memory->copyIn(memory, place->address, values, buffer->bytes));
  place->isFilled = true;
  return 0;
}

/// Runs the steps whose results no other program has left in the store.
static int prepareRest(const char *function, const LowtuneStore *store, const LowtunePlan *plan,
                       const LowtunePersistents *persistents, LowtuneMemory *memory) {
  void *room;
  LOWTUNE_TRY(lowtuneAllocate(function, &room, _Alignof(max_align_t),
                              plan->preparationSteps * sizeof(LowtuneStep)));
  LowtuneStep *const steps = room;
  LowtunePlan rest = *plan;
  rest.steps = steps;
  rest.stepCount = 0;
  for (int i = 0; i < plan->preparationSteps; ++i) {
    const int32_t position = persistents->prepares[i];
    if (position < 0 || !store->places[persistents->buffers[position].number].isFilled)
      steps[rest.stepCount++] = plan->steps[i];
  }
  rest.preparationSteps = rest.stepCount;
  const int status = memory->prepare(memory, &rest);
  free(room);
  return status;
}

int lowtuneFillStore(const char *function, LowtuneStore *store, const LowtunePlan *plan,
                     const LowtunePersistents *persistents, const LowtuneWeights *weights,
                     LowtuneMemory *memory, uint64_t *addresses) {
  if (store->weightsVersion != weights->version)
    for (int i = 0; i < store->count; ++i)
      store->places[i].isFilled &= !store->places[i].followsWeights;
  store->weightsVersion = weights->version;
  LOWTUNE_TRY(growStore(function, store, persistents));
  LOWTUNE_TRY(placeBuffers(store, persistents, memory));
  for (int i = 0; i < persistents->count; ++i) {
    const LowtunePersistent *const buffer = &persistents->buffers[i];
    LowtunePlace *const place = &store->places[buffer->number];
    if (!place->isFilled && buffer->kind != LowtunePrepared)
      LOWTUNE_TRY(fillPlace(place, buffer, weights, memory));
    addresses[i] = place->address;
  }
  LOWTUNE_TRY(prepareRest(function, store, plan, persistents, memory));
  for (int i = 0; i < persistents->count; ++i)
    store->places[persistents->buffers[i].number].isFilled = true;
  return 0;
}

void lowtuneClearStore(LowtuneStore *store, void (*release)(uint64_t address)) {
  for (int i = 0; i < store->count; ++i)
    if (store->places[i].isPlaced && store->places[i].startsAllocation)
      release(store->places[i].address);
  free(store->places);
  *store = (LowtuneStore){0};
}
