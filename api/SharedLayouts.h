// Lets the programs of one library keep a single packed copy of each weight.
//
// A config decides how a product's weight is packed, so the winners of two shapes may each want a
// copy. The first task to pack a weight settles its layout. A later one starts from that task's
// config, and takes over each knob of its own winner that leaves the packing as it is:
//
//   for 128 tokens    panel_vectors=4 block_rows=6 depth_tile=384
//   for 32, alone     panel_vectors=2 block_rows=4 depth_tile=192
//   for 32, sharing   panel_vectors=4 block_rows=4 depth_tile=192
#pragma once

#include "api/Tryouts.h"

namespace lowtune {

struct PackedLayout {
  std::string weight; ///< Its name.
  std::string config;
  std::vector<std::string> preparations; ///< From preparationsOf.
};

class SharedLayouts {
public:
  /// Changes those choices that are free, and gives the layouts that they add.
  std::vector<PackedLayout> conform(const Program &program, const Target &target,
                                    std::vector<Choice> &choices, Tryouts &tryouts) const;
  void add(std::span<const PackedLayout> layouts);

private:
  std::map<std::string, PackedLayout> byWeight;
};

} // namespace lowtune
