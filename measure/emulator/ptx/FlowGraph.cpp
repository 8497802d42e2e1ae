#include "measure/emulator/ptx/FlowGraph.h"

#include "core/Error.h"

#include <algorithm>
#include <limits>
#include <map>

namespace lowtune::ptx {
namespace {

std::size_t labelOf(const Instruction &instruction, std::size_t operand) {
  if (operand >= instruction.operands.size() ||
      instruction.operands[operand].kind != Operand::Kind::Label)
    throw VariantFailure(FailureKind::CompileError,
                         concat("line ", instruction.line, " of the PTX jumps to no label"));
  return instruction.operands[operand].index;
}

/// Where control can go after the instruction, as indices into the body.
std::vector<std::size_t> targetsOf(const Function &function, std::size_t index) {
  const Instruction &instruction = function.body[index];
  std::vector<std::size_t> targets;
  if (instruction.opcode == "bra")
    targets.push_back(labelOf(instruction, 0));
  if (instruction.opcode == "brx") {
    const Instruction &list = function.body[labelOf(instruction, 1)];
    for (std::size_t i = 0; i < list.operands.size(); ++i)
      targets.push_back(labelOf(list, i));
  }
  if (!isJump(instruction) || instruction.guard)
    targets.push_back(index + 1);
  return targets;
}

std::vector<BasicBlock> blocksAsWritten(const Function &function) {
  std::map<std::size_t, int> starts{{0, 0}};
  for (std::size_t i = 0; i < function.body.size(); ++i)
    if (isJump(function.body[i])) {
      starts[i + 1];
      for (const std::size_t target : targetsOf(function, i))
        starts[target];
    }
  std::vector<BasicBlock> blocks;
  for (auto start = starts.begin(); std::next(start) != starts.end(); ++start) {
    start->second = blocks.size();
    blocks.push_back({.begin = start->first, .end = std::next(start)->first});
  }
  for (BasicBlock &block : blocks)
    for (const std::size_t target : targetsOf(function, block.end - 1))
      block.successors.push_back(starts.at(target));
  return blocks;
}

class Orderer {
public:
  explicit Orderer(std::vector<BasicBlock> written)
      : blocks(std::move(written)), numbers(blocks.size(), unvisited) {}

  std::vector<BasicBlock> run() && {
    place({0}, std::nullopt);
    std::vector<int> positions(blocks.size());
    for (std::size_t i = 0; i < order.size(); ++i)
      positions[order[i]] = i;
    std::vector<BasicBlock> ordered;
    for (const int index : order) {
      BasicBlock &block = ordered.emplace_back(std::move(blocks[index]));
      for (int &successor : block.successors)
        successor = positions[successor];
      if (block.loop)
        block.loop = positions[*block.loop];
    }
    return ordered;
  }

private:
  using Component = std::vector<int>; ///< Its header comes first.
  static constexpr int unvisited = 0, finished = std::numeric_limits<int>::max();

  /// Places the unvisited blocks that `roots` reach.
  void place(const std::vector<int> &roots, std::optional<int> loop) {
    std::vector<Component> components;
    for (const int root : roots)
      if (numbers[root] == unvisited)
        findComponents(root, components);
    for (auto component = components.rbegin(); component != components.rend(); ++component) {
      const int header = component->front();
      const bool isLoop =
          component->size() > 1 || std::ranges::count(blocks[header].successors, header) > 0;
      blocks[header].loop = isLoop ? header : loop;
      order.push_back(header);
      if (isLoop)
        placeBody(*component);
    }
  }

  void placeBody(const Component &loop) {
    const int header = loop.front();
    for (const int block : std::span(loop).subspan(1))
      numbers[block] = unvisited;
    place(std::vector(blocks[header].successors), header);

    std::vector<int *> backEdges;
    for (const int block : loop)
      for (int &successor : blocks[block].successors)
        if (successor == header)
          backEdges.push_back(&successor);
    if (backEdges.size() < 2)
      return;
    // Otherwise the lanes on the first back edge would run ahead of the others.
    for (int *successor : backEdges)
      *successor = blocks.size();
    order.push_back(blocks.size());
    blocks.push_back({.successors = {header}, .loop = header});
    numbers.push_back(finished);
  }

  /// Tarjan's algorithm, without recursion, since unrolled code has very long paths. It gives the
  /// components last first.
  void findComponents(int root, std::vector<Component> &components) {
    struct Visit {
      int block, lowest;
      std::size_t nextEdge, stackSize;
    };
    std::vector<Visit> path;
    std::vector<int> stack;
    auto enter = [&](int block) {
      path.push_back({block, numbers[block] = ++count, 0, stack.size()});
      stack.push_back(block);
    };
    for (enter(root); !path.empty();) {
      Visit &visit = path.back();
      if (visit.nextEdge < blocks[visit.block].successors.size()) {
        const int successor = blocks[visit.block].successors[visit.nextEdge++];
        if (numbers[successor] == unvisited)
          enter(successor);
        else
          visit.lowest = std::min(visit.lowest, numbers[successor]);
        continue;
      }
      const Visit done = visit;
      path.pop_back();
      if (done.lowest < numbers[done.block]) {
        path.back().lowest = std::min(path.back().lowest, done.lowest);
        continue;
      }
      for (const int block : components.emplace_back(stack.begin() + done.stackSize, stack.end()))
        numbers[block] = finished;
      stack.resize(done.stackSize);
    }
  }

  std::vector<BasicBlock> blocks;
  std::vector<int> numbers; ///< In the order of their visits.
  std::vector<int> order;
  int count = 0;
};

} // namespace

bool isJump(const Instruction &instruction) {
  const std::string_view opcode = instruction.opcode;
  return opcode == "bra" || opcode == "brx" || opcode == "ret" || opcode == "exit" ||
         opcode == "trap";
}

std::vector<BasicBlock> orderedBlocks(const Function &function) {
  return Orderer(blocksAsWritten(function)).run();
}

} // namespace lowtune::ptx
