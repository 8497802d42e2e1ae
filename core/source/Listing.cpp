#include "core/source/Listing.h"

#include <map>
#include <set>

namespace lowtune::source {
namespace {

/// What a region inherits from those around it.
struct Scope {
  int values = 0, arguments = 0, clashes = 0;
  std::set<std::string> hinted;

  std::string nameFor(const std::string &hint) {
    if (hint.empty())
      return std::to_string(values++);
    std::string name = hint;
    while (!hinted.insert(name).second)
      name = hint + "_" + std::to_string(clashes++);
    return name;
  }
};

class Printer {
public:
  std::string printFunction(const Text &function) {
    nameRegionsIn(function, {});
    print(function, 0);
    return out + '\n';
  }

private:
  void nameRegionsIn(const Text &text, const Scope &outer) {
    for (const Text::Piece &piece : text.pieces)
      if (const auto *region = std::get_if<RegionPtr>(&piece))
        name(**region, outer);
      else if (const auto *inner = std::get_if<TextPtr>(&piece))
        nameRegionsIn(**inner, outer);
  }

  void name(const Region &region, Scope scope) {
    for (const Value argument : region.arguments)
      names[argument.id] = "%arg" + std::to_string(scope.arguments++);
    for (const Line &line : region.lines)
      if (line.result != Value())
        names[line.result.id] = "%" + scope.nameFor(line.hint);
    for (const Line &line : region.lines)
      nameRegionsIn(line.text, scope);
  }

  void print(const Text &text, std::size_t indent) {
    for (const Text::Piece &piece : text.pieces) {
      if (const auto *words = std::get_if<std::string>(&piece))
        out += *words;
      else if (const auto *value = std::get_if<Value>(&piece))
        out += names.at(value->id);
      else if (const auto *inner = std::get_if<TextPtr>(&piece))
        print(**inner, indent);
      else
        print(*std::get<RegionPtr>(piece), indent);
    }
  }

  void print(const Region &region, std::size_t indent) {
    out += "{\n";
    for (const Line &line : region.lines) {
      out.append(indent + 2, ' ');
      if (line.result != Value())
        out += names.at(line.result.id) + " = ";
      print(line.text, indent + 2);
      out += '\n';
    }
    out.append(indent, ' ').append("}");
  }

  std::map<int, std::string> names;
  std::string out;
};

} // namespace

void Text::append(std::string_view words) { pieces.emplace_back(std::string(words)); }
void Text::append(std::int64_t number) { pieces.emplace_back(std::to_string(number)); }
void Text::append(Value value) { pieces.emplace_back(value); }
void Text::append(const RegionPtr &region) { pieces.emplace_back(region); }
void Text::append(const Text &text) { pieces.emplace_back(std::make_shared<const Text>(text)); }

std::string print(const Text &function) { return Printer().printFunction(function); }

} // namespace lowtune::source
