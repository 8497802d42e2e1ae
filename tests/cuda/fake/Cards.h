// The fake driver's cards, which processes share through files.
//
// FAKE_CUDA_CARDS names a folder with a folder for each card: 0, 1 and so on. Each launch adds a
// byte to the card's file `launches`, and one that meets another makes the file `overlap`. A card
// with a file `life` is lost once it has had more launches than that says. The file `known` lists
// the modules that a card has run, and one with a file `closed` fails the launches of any other.
// Without the variable there is one card.
#pragma once

#include <vector>

namespace lowtune::fake {

/// Those that CUDA_VISIBLE_DEVICES leaves, in its order.
std::vector<int> visibleCards();
bool isLost(int card);
/// Whether a launch from the module with this hash may go ahead.
bool admits(int card, std::size_t module);

class LaunchOnCard {
public:
  explicit LaunchOnCard(int card);
  LaunchOnCard(const LaunchOnCard &) = delete;
  ~LaunchOnCard();

private:
  int file = -1;
};

} // namespace lowtune::fake
