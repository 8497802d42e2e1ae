// Vector code for the boxes of a polyhedral schedule. A box takes one of four forms:
//
//   form      loops, outermost first        vectors along    register block
//   product   column, row, depth            the column       rows x vectors; see BoxProduct.h
//   dot       row, depth                    the depth        rows x vectors
//   axpy      column, depth                 the column       vectors
//   map       row, column                   the column       rows x vectors
//
// The depth is the last loop of the box's chain. Other loops stand outside these.
#pragma once

#include "core/Target.h"
#include "core/polyhedral/Box.h"

namespace lowtune::ir {

struct BoxBlocking {
  int64_t vectorBytes = 1; ///< One that is no more than an element leaves the code scalar.
  int64_t rows = 1, vectors = 1;
  int64_t depth = 1;      ///< Of a packed panel.
  bool isAligned = false; ///< Whether vectors along a row start where its stores are aligned.
  bool gathers = false;   ///< Whether a map takes vectors even if it has to scatter or gather them.

  int64_t lanesOf(Scalar element) const {
    return std::clamp<int64_t>(vectorBytes / byteSize(element), 1, 32);
  }
};

class BoxKernels : public polyhedral::BoxScheduler {
public:
  /// `main` is for products and dots, `maps` for the rest.
  BoxKernels(BoxBlocking main, BoxBlocking maps, Symbols &symbols)
      : main(main), maps(maps), symbols(symbols) {}

  std::vector<int> order(const polyhedral::Box &box) const override;
  Block write(polyhedral::Box box) const override;

private:
  BoxBlocking main, maps;
  Symbols &symbols;
};

} // namespace lowtune::ir
