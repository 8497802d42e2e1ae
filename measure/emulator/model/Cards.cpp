#include "measure/emulator/model/Cards.h"

#include <array>

namespace lowtune::emulator {
namespace {

// The sizes, boost clocks and peak rates are NVIDIA's. GeForce cards sum f16 products in f32 at
// half rate. From Hopper on mma.sync does not reach the peak, and its rate here is a round figure.
// The latencies were measured by RRZE-HPC/gpu-benches on an A100, an L40 and a GH200; the other
// cards have those of their nearest relative.
constexpr std::array<Card, 15> cards{{
    {"T4", 75, 40, 1.59, 320, 4, 96, 64, 2, 512, 64, 16, 206, 552},
    {"RTX 2080 Ti", 75, 68, 1.545, 616, 5.5, 96, 64, 2, 256, 64, 16, 206, 552},
    {"Titan RTX", 75, 72, 1.77, 672, 6, 96, 64, 2, 512, 64, 16, 206, 552},
    {"A100 SXM 80GB", 80, 108, 1.41, 2039, 40, 192, 64, 32, 1024, 128, 32, 206, 552},
    {"A100 PCIe", 80, 108, 1.41, 1555, 40, 192, 64, 32, 1024, 128, 32, 206, 552},
    {"RTX A6000", 86, 84, 1.8, 768, 6, 128, 128, 2, 512, 128, 16, 206, 552},
    {"RTX A4000", 86, 48, 1.56, 448, 4, 128, 128, 2, 512, 128, 16, 206, 552},
    {"RTX 3090", 86, 82, 1.695, 936, 6, 128, 128, 2, 256, 128, 16, 206, 552},
    {"L40S", 89, 142, 2.52, 864, 96, 128, 128, 2, 512, 128, 16, 274, 625},
    {"RTX 4090", 89, 128, 2.52, 1008, 72, 128, 128, 2, 256, 128, 16, 274, 625},
    {"H100 SXM", 90, 132, 1.98, 3350, 50, 256, 128, 64, 1400, 128, 32, 280, 686},
    {"H100 PCIe", 90, 114, 1.755, 2000, 50, 256, 128, 64, 1400, 128, 32, 280, 686},
    {"H200", 90, 132, 1.98, 4800, 50, 256, 128, 64, 1400, 128, 32, 280, 686},
    {"B200", 100, 148, 1.965, 8000, 126, 256, 128, 64, 2048, 128, 32, 280, 686},
    {"RTX 5090", 120, 170, 2.41, 1792, 96, 128, 128, 2, 256, 128, 16, 274, 625},
}};

} // namespace

std::span<const Card> knownCards() { return cards; }

const Card &cardFor(int sm) {
  const Card *nearest = cards.data();
  for (const Card &card : cards)
    if (card.sm <= sm && card.sm > nearest->sm)
      nearest = &card;
  return *nearest;
}

} // namespace lowtune::emulator
