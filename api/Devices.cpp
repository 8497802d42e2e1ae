#include "api/Devices.h"

#include "core/Error.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace lowtune {

Devices parseDevices(const std::string &text) {
  Devices devices;
  if (llvm::StringRef(text).trim() == "all")
    return devices;
  for (const llvm::StringRef word : llvm::split(text, ','))
    if (int &ordinal = devices.ordinals.emplace_back();
        word.trim().getAsInteger(10, ordinal) || ordinal < 0)
      throw InputError(
          concat("--devices takes 'all', or the numbers of GPUs as in 0,2, not '", text, "'"));
  return devices;
}

std::vector<Card> chooseCards(const std::optional<Devices> &devices, const GpuProbe &probe) {
  if (!devices)
    return llvm::ArrayRef(probe.cards).take_front().vec();
  if (probe.cards.empty())
    throw InputError(
        concat("--devices names GPUs, and there is no usable GPU (", probe.problem, ")"));
  std::string visible;
  for (const Card &card : probe.cards)
    visible += concat("\n  ", card.ordinal, "  ", card.name);
  std::vector<Card> cards = devices->ordinals.empty() ? probe.cards : std::vector<Card>();
  for (const int ordinal : devices->ordinals) {
    if (ordinal < 0 || ordinal >= std::ssize(probe.cards))
      throw InputError(
          concat("--devices: there is no GPU ", ordinal,
                 "; those that CUDA_VISIBLE_DEVICES leaves are numbered from 0:", visible));
    if (llvm::none_of(cards, [&](const Card &card) { return card.ordinal == ordinal; }))
      cards.push_back(probe.cards[ordinal]);
  }
  if (llvm::any_of(cards, [&](const Card &card) { return card.name != cards.front().name; }))
    throw InputError("--devices: times from different models of GPU cannot be compared; name cards "
                     "of one model, and start a tuner for each model:" +
                     visible);
  return cards;
}

} // namespace lowtune
