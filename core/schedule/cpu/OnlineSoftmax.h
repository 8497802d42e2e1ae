// What a query keeps while its keys go by, a tile at a time: the peak of the scores so far, the sum
// of their powers, and the values weighted by those. A higher peak scales both sums down.
//
//   scores      peak   sum of powers                  weighted values
//   1 3         3      e^-2 + 1                       e^-2 a + b
//   5 4         5      (e^-2 + 1) e^-2 + 1 + e^-1     (e^-2 a + b) e^-2 + c + e^-1 d
//
// The result is the last column over the one before it.
#pragma once

#include "core/analysis/Attention.h"
#include "core/schedule/cpu/Tiling.h"

namespace lowtune::ir {

/// One query's state in memory: its weighted values, then a vector of partial sums, then the peak
/// in every lane.
class OnlineSoftmax {
public:
  OnlineSoftmax(const Attention &attention, int64_t lanes, Scratch place, Symbols &symbols);

  static int64_t sizeFor(const Attention &attention, int64_t lanes) {
    return roundUp(extentOf(attention.channel), lanes) + 2 * lanes;
  }

  /// exp(x) for x <= 0, times a constant that the final division takes out again.
  static Expr power(const Expr &x);

  Expr values(const Expr &channel) const { return read(channel); }
  Expr sums() const { return read(channels); }
  Expr peak() const { return read(channels + lanes); }
  Store setValues(const Expr &channel, const Expr &value) const { return write(channel, value); }
  Store setSums(const Expr &value) const { return write(channels, value); }
  Store setPeak(const Expr &value) const { return write(channels + lanes, value); }

  /// What the sums are multiplied by when the peak becomes `higher`.
  Expr scaleFor(const Expr &higher) const;

  Block reset() const;
  /// Takes in the state of the same query for other keys.
  Block merge(const OnlineSoftmax &other) const;
  /// Divides, and runs the attention's `after`, in terms of its loops.
  Block finish() const;

private:
  Expr read(const Expr &at) const;
  Store write(const Expr &at, const Expr &value) const {
    return {place.array, place.base + at, value};
  }
  Block forEachVector(int64_t elements, llvm::function_ref<Store(const Expr &first)> body) const;

  const Attention &attention;
  int64_t lanes, channels; ///< The latter in whole vectors.
  Scratch place;
  Symbols &symbols;
};

} // namespace lowtune::ir
