// Two strided views share a byte where a bounded linear equation has a solution. Count forwards
// from the first byte of one and backwards from the last byte of the other; both reach the same
// byte where the steps add up to the distance between those two. For the halves of a 4x6 matrix of
// floats:
//
//   (24 i + 4 j + byte) + (24 i' + 4 j' + byte') = 95     i, i' <= 3; j, j' <= 2; byte, byte' <= 3
//   24 I + B = 95                                         I <= 6, B <= 22, after merging terms
//
// I = 3 leaves 23, which B does not reach, so the halves lie apart.
#include "runtime/library/Overlap.h"

#include <stdlib.h>

enum { MostOverlapSteps = 1 << 22 };

/// `stride` times any number from 0 to `most`.
typedef struct {
  int64_t stride, most;
} Term;

static int byStride(const void *a, const void *b) {
  const int64_t left = ((const Term *)a)->stride, right = ((const Term *)b)->stride;
  return (left > right) - (left < right);
}

/// Returns the new count.
static int addTerms(Term *terms, int count, const LowtuneFootprint *view) {
  for (int d = 0; d < view->layout.rank; ++d)
    if (view->layout.sizes[d] > 1 && view->layout.strides[d] > 0)
      terms[count++] =
          (Term){view->layout.strides[d] * view->elementBytes, view->layout.sizes[d] - 1};
  return count;
}

/// Sorts the terms, and joins each to a smaller one that fills its gaps. Returns the new count.
static int mergeTerms(Term *terms, int count) {
  qsort(terms, count, sizeof *terms, byStride);
  int last = 0;
  for (int i = 1; i < count; ++i) {
    const int64_t ratio = terms[i].stride / terms[last].stride;
    if (terms[i].stride % terms[last].stride == 0 && terms[last].most >= ratio - 1)
      terms[last].most += ratio * terms[i].most;
    else
      terms[++last] = terms[i];
  }
  return last + 1;
}

/// `reach` is the largest sum of the terms. The largest stride leaves the fewest choices.
static bool canAddUpTo(int64_t sum, const Term *terms, int count, int64_t reach, int *steps) {
  if (count == 0 || ++*steps > MostOverlapSteps)
    return true;
  const Term term = terms[count - 1];
  const int64_t rest = reach - term.stride * term.most;
  for (int64_t times = sum > rest ? (sum - rest + term.stride - 1) / term.stride : 0;
       times <= term.most && times * term.stride <= sum; ++times)
    if (canAddUpTo(sum - times * term.stride, terms, count - 1, rest, steps))
      return true;
  return false;
}

__attribute__((noinline)) bool lowtuneShareBytes(const LowtuneFootprint *a,
                                                 const LowtuneFootprint *b, int64_t distance) {
  Term terms[1 + a->layout.rank + b->layout.rank];
  terms[0] = (Term){1, a->elementBytes + b->elementBytes - 2};
  const int count = mergeTerms(terms, addTerms(terms, addTerms(terms, 1, a), b));
  int steps = 0;
  return canAddUpTo(distance + b->bytes - 1, terms, count, a->bytes + b->bytes - 2, &steps);
}

static bool overlap(const LowtuneFootprint *a, const LowtuneFootprint *b, void *const *external) {
  const uintptr_t first = (uintptr_t)external[a->external] + a->start;
  const int64_t distance = (int64_t)((uintptr_t)external[b->external] + b->start - first);
  return distance < a->bytes && distance > -b->bytes && lowtuneShareBytes(a, b, distance);
}

int lowtuneCheckOverlap(const char *function, const LowtuneFootprints *footprints,
                        void *const *external, bool *needsCopies) {
  for (int i = 0; i < footprints->written; ++i) {
    for (int j = i + 1; j < footprints->count; ++j) {
      const LowtuneFootprint *const a = &footprints->all[i], *const b = &footprints->all[j];
      if (!overlap(a, b, external))
        continue;
      if (j < footprints->written || !(a->isValue || b->isValue))
        return lowtuneFail(function, "%s is written, and overlaps %s; give each memory of its own",
                           a->what, b->what);
      *needsCopies = true;
    }
  }
  return 0;
}

bool lowtuneIsOverwritten(const LowtuneFootprints *footprints, const LowtuneFootprint *input,
                          void *const *external) {
  for (int i = 0; i < footprints->written; ++i)
    if (overlap(&footprints->all[i], input, external))
      return true;
  return false;
}
