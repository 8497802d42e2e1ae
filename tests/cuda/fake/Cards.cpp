#include "tests/cuda/fake/Cards.h"

#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <sys/file.h>
#include <unistd.h>

namespace lowtune::fake {

namespace fs = std::filesystem;

/// Empty where there is none.
static fs::path folderOf(int card) {
  const char *cards = std::getenv("FAKE_CUDA_CARDS");
  const fs::path folder = cards ? fs::path(cards) / std::to_string(card) : fs::path();
  return fs::exists(folder) ? folder : fs::path();
}

std::vector<int> visibleCards() {
  if (folderOf(0).empty())
    return {0};
  const char *visible = std::getenv("CUDA_VISIBLE_DEVICES");
  std::istringstream list(visible ? visible : "0,1,2,3,4,5,6,7");
  std::vector<int> cards;
  for (int card = 0; list >> card && !folderOf(card).empty(); list.ignore())
    cards.push_back(card);
  return cards;
}

bool isLost(int card) {
  const fs::path folder = folderOf(card);
  std::uintmax_t life = 0;
  return !folder.empty() && std::ifstream(folder / "life") >> life &&
         fs::exists(folder / "launches") && fs::file_size(folder / "launches") > life;
}

bool admits(int card, std::size_t module) {
  const fs::path folder = folderOf(card);
  if (folder.empty())
    return true;
  std::ifstream list(folder / "known");
  for (std::size_t known = 0; list >> known;)
    if (known == module)
      return true;
  if (fs::exists(folder / "closed"))
    return false;
  std::ofstream(folder / "known", std::ios::app) << module << '\n';
  return true;
}

LaunchOnCard::LaunchOnCard(int card) {
  const fs::path folder = folderOf(card);
  if (folder.empty())
    return;
  std::ofstream(folder / "launches", std::ios::app) << '.';
  file = open((folder / "launches").c_str(), O_RDONLY | O_CLOEXEC);
  if (flock(file, LOCK_EX | LOCK_NB) != 0)
    std::ofstream(folder / "overlap") << "yes";
}

LaunchOnCard::~LaunchOnCard() {
  if (file >= 0)
    close(file);
}

} // namespace lowtune::fake
