// Makes an op of a function that takes and gives one lane's values.
#pragma once

#include "measure/emulator/machine/Warp.h"

#include <functional>
#include <utility>

namespace lowtune::emulator {

using U32 = std::uint32_t;
using S32 = std::int32_t;
using U64 = std::uint64_t;
using S64 = std::int64_t;

inline const bool hostHasVectors = (__builtin_cpu_init(), __builtin_cpu_supports("x86-64-v3"));

template <typename Function, typename Indices, typename... Operands>
struct Lanewise;

template <typename Function, std::size_t... Index, typename... Operands>
struct Lanewise<Function, std::index_sequence<Index...>, Operands...> {
  using Returned = std::remove_cvref_t<std::invoke_result_t<Function, const Operands &...>>;
  using Result = std::conditional_t<sizeof(Returned) < 4, U32, Returned>;

  using Bits = std::conditional_t<sizeof(Result) == 8, U64, U32>;

  /// Computes all lanes and keeps some, which becomes a few vector instructions.
  [[gnu::target("arch=x86-64-v3"), gnu::flatten]] static void
  inVectors(Mask lanes, Lanes<Bits> &result, const Lanes<Operands> &...operands) {
    auto valueIn = [&](U32 lane) {
      return std::bit_cast<Bits>(static_cast<Result>(Function()(operands[lane]...)));
    };
    if (lanes == allLanes) {
#pragma clang loop vectorize(assume_safety)
      for (U32 lane = 0; lane < warpSize; ++lane)
        result[lane] = valueIn(lane);
      return;
    }
#pragma clang loop vectorize(assume_safety)
    for (U32 lane = 0; lane < warpSize; ++lane)
      result[lane] ^= (result[lane] ^ valueIn(lane)) & -static_cast<Bits>(lanes >> lane & 1);
  }

  static void inOneLane(Warp &warp, const Op &op, int lane) {
    warp.at<Result>(op.result)[lane] = Function()(warp.at<Operands>(op.operands[Index])[lane]...);
  }

  [[gnu::noinline]] static void inTurn(Warp &warp, const Op &op, Mask lanes) {
    for (const int lane : LanesOf{lanes})
      inOneLane(warp, op, lane);
  }

  static void run(Warp &warp, const Op &op, Mask lanes) {
    if (isOneLane(lanes))
      inOneLane(warp, op, firstLane(lanes));
    else if (hostHasVectors)
      inVectors(lanes, warp.at<Bits>(op.result), warp.at<Operands>(op.operands[Index])...);
    else
      inTurn(warp, op, lanes);
  }
};

} // namespace lowtune::emulator
