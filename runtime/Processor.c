#include "runtime/Processor.h"

#include <cpuid.h>
#include <stdbool.h>
#include <string.h>

/// Where CPUID answers. AVX10 has a version number in place of a bit for each feature.
enum Answer { EAX, EBX, ECX, EDX, AVX10_VERSION };

/// The bits of XCR0 that say that the system saves a set of registers when it switches threads.
enum SavedRegisters { XMM = 0, YMM = 0x6, ZMM = 0xe6, APX = 1 << 19 };

struct Feature {
  const char *name;
  unsigned leaf, subleaf;
  enum Answer answer;
  unsigned bit;
  unsigned saved;
};

#define LOWTUNE_FEATURE(name, leaf, subleaf, answer, bit, saved)                                   \
  {name, leaf, subleaf, answer, bit, saved},
static const struct Feature features[] = {LOWTUNE_PROCESSOR_FEATURES(LOWTUNE_FEATURE)};
#undef LOWTUNE_FEATURE

/// 0 for a leaf that the processor lacks.
static unsigned askCpuid(unsigned leaf, unsigned subleaf, enum Answer answer) {
  unsigned answers[4] = {0};
  __get_cpuid_count(leaf, subleaf, &answers[EAX], &answers[EBX], &answers[ECX], &answers[EDX]);
  return answers[answer];
}

static unsigned savedRegisters(void) {
  // XGETBV itself is an illegal instruction unless the system has switched it on.
  if (!(askCpuid(1, 0, ECX) & bit_OSXSAVE))
    return 0;
  unsigned low = 0, high = 0;
  __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
}

static bool isPresent(const struct Feature *feature) {
  if (feature->answer == AVX10_VERSION)
    return (askCpuid(feature->leaf, feature->subleaf, EBX) & 0xff) >= feature->bit;
  return askCpuid(feature->leaf, feature->subleaf, feature->answer) >> feature->bit & 1;
}

static bool hasWord(const char *words, const char *word) {
  const size_t length = strlen(word);
  for (const char *at = strstr(words, word); at; at = strstr(at + 1, word))
    if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
      return true;
  return false;
}

const char *lowtuneMissingFeature(const char *required) {
  const unsigned saved = savedRegisters();
  for (size_t i = 0; i < sizeof features / sizeof *features; ++i) {
    const struct Feature *feature = &features[i];
    if (hasWord(required, feature->name) &&
        ((saved & feature->saved) != feature->saved || !isPresent(feature)))
      return feature->name;
  }
  return NULL;
}
