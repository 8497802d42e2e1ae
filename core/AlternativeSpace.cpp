#include "core/AlternativeSpace.h"

#include "core/Error.h"

namespace lowtune {
namespace {

// Positions in the space. The values of each knob are in the order of its type's.
enum Position : std::uint8_t {
  FuseAttention,
  JoinProducts,
  Layout,
  JoinDepthwise,
  OwnLoops,
  AsWritten
};

Space makeSpace() {
  const Alternatives usual;
  return {{{"fuse_attention", {"no", "yes"}},
           {"join_products", {"no", "yes"}},
           {"image_layout", {"given", "channels_last", "blocked"}},
           {"join_depthwise", {"no", "yes"}},
           {"own_loops", {"none", "serial", "all"}},
           {"as_written", {"no", "yes"}}},
          {{usual.fuseAttention, usual.joinProducts, static_cast<int>(usual.layout),
            usual.joinDepthwise, static_cast<int>(usual.ownLoops), usual.asWritten}},
          [](const Config &) { return std::nullopt; }};
}

} // namespace

const Space &alternativeSpace() {
  static const Space space = makeSpace();
  return space;
}

Config parseAlternativeConfig(const std::string &line) try {
  return alternativeSpace().parse(line);
} catch (const InputError &error) {
  throw InputError(concat("--alternatives: ", error.what()));
}

Alternatives parseAlternatives(const std::string &line) {
  const std::vector<int> choices = parseAlternativeConfig(line).choices;
  return {.fuseAttention = choices[FuseAttention] != 0,
          .joinProducts = choices[JoinProducts] != 0,
          .joinDepthwise = choices[JoinDepthwise] != 0,
          .layout = static_cast<ImageLayout>(choices[Layout]),
          .ownLoops = static_cast<OwnedLoops>(choices[OwnLoops]),
          .asWritten = choices[AsWritten] != 0};
}

} // namespace lowtune
