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

template <typename Function, typename Indices, typename... Operands>
struct Lanewise;

template <typename Function, std::size_t... Index, typename... Operands>
struct Lanewise<Function, std::index_sequence<Index...>, Operands...> {
  using Returned = std::remove_cvref_t<std::invoke_result_t<Function, const Operands &...>>;
  using Result = std::conditional_t<sizeof(Returned) < 4, U32, Returned>;

  /// Without a mask, this becomes a few vector instructions.
  [[gnu::target("arch=x86-64-v3")]] static void onAllLanes(Lanes<Result> &result,
                                                           const Lanes<Operands> &...operands) {
#pragma clang loop vectorize(assume_safety)
    for (int lane = 0; lane < warpSize; ++lane)
      result[lane] = Function()(operands[lane]...);
  }

  static void run(Warp &warp, const Op &op, Mask lanes) {
    Lanes<Result> &result = warp.at<Result>(op.result);
    if (warp.isDense(lanes))
      onAllLanes(result, warp.at<Operands>(op.operands[Index])...);
    else
      for (const int lane : LanesOf{lanes})
        result[lane] = Function()(warp.at<Operands>(op.operands[Index])[lane]...);
  }
};

} // namespace lowtune::emulator
