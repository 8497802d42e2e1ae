#include "measure/emulator/decode/Decoder.h"

namespace lowtune::emulator {
namespace {

/// `valueOf(warp, lane)` gives a U32 or a U64.
template <typename ValueOf>
Slot compute(Decoder &decoder, ValueOf valueOf) {
  using T = std::invoke_result_t<ValueOf, Warp &, int>;
  const Slot slot = decoder.temporary(sizeof(T) == 8);
  decoder.emit([=](Warp &warp, Mask lanes) {
    for (const int lane : LanesOf{lanes})
      warp.at<T>(slot)[lane] = valueOf(warp, lane);
  });
  return slot;
}

std::optional<Slot> readCoordinate(Decoder &decoder, std::string_view name, char axis) {
  if (axis < 'x' || axis > 'z')
    return std::nullopt;
  const auto member = std::array{&Dim3::x, &Dim3::y, &Dim3::z}[axis - 'x'];
  if (name == "%tid")
    return compute(decoder,
                   [=](Warp &warp, int lane) -> U32 { return warp.threadIds[lane].*member; });
  if (name == "%ctaid")
    return compute(decoder, [=](Warp &warp, int) -> U32 { return warp.machine.blockId.*member; });
  if (name != "%ntid" && name != "%nctaid")
    return std::nullopt;
  const auto extents = name == "%ntid" ? &Kernel::block : &Kernel::grid;
  return compute(decoder, [=](Warp &warp, int) -> U32 {
    return (warp.machine.launch.shape.*extents).*member;
  });
}

} // namespace

std::optional<Slot> readSpecialRegister(Decoder &decoder, std::string_view name) {
  if (const std::size_t dot = name.find('.'); dot != std::string_view::npos)
    return readCoordinate(decoder, name.substr(0, dot), name.back());
  static const std::map<std::string_view, U32 (*)(Warp &, int)> words{
      {"%laneid", [](Warp &, int lane) -> U32 { return lane; }},
      {"%warpid", [](Warp &warp, int) -> U32 { return warp.firstThread / warpSize; }},
      {"%lanemask_eq", [](Warp &, int lane) { return maskOf(lane); }},
      {"%lanemask_lt", [](Warp &, int lane) { return maskOf(lane) - 1; }},
      {"%lanemask_le", [](Warp &, int lane) { return 2 * maskOf(lane) - 1; }},
      {"%lanemask_ge", [](Warp &, int lane) { return -maskOf(lane); }},
      {"%lanemask_gt", [](Warp &, int lane) { return -2 * maskOf(lane); }},
      {"%smid", [](Warp &, int) { return 0U; }},
      {"%nsmid", [](Warp &, int) { return 1U; }},
      {"%dynamic_smem_size",
       [](Warp &warp, int) -> U32 { return warp.machine.launch.shape.dynamicSharedBytes; }}};
  if (const auto found = words.find(name); found != words.end())
    return compute(decoder, found->second);
  if (name != "%clock" && name != "%clock64" && name != "%globaltimer")
    return std::nullopt;
  decoder.emit([](Warp &warp, Mask) { warp.machine.ticks += 1000; });
  return compute(decoder, [](Warp &warp, int) { return warp.machine.ticks; });
}

} // namespace lowtune::emulator
