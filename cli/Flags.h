// The options of a command. This keeps CLI11, which is slow to compile, in one file.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
} // namespace CLI

namespace lowtune::cli {

/// A name without a dash is that of a positional argument. Whatever a flag is bound to must outlive
/// the parsing.
class Flags {
public:
  using Take = std::function<void(const std::string &)>;

  class Flag {
  public:
    explicit Flag(CLI::Option *option) : option(option) {}
    Flag required() const;
    Flag notEmpty() const;
    Flag oneOf(const std::vector<std::string> &words) const;
    /// Each value is split at commas.
    Flag separatedByCommas() const;
    /// Each use takes one value, and leaves the words after it alone.
    Flag oneAtATime() const;
    /// These name flags that were added before.
    Flag excludes(std::initializer_list<const char *> names) const;
    Flag needs(const char *name) const;

  private:
    CLI::Option *option;
  };

  /// Those of the program itself.
  Flags(const std::string &name, const std::string &purpose, const std::string &version,
        const std::string &footer);
  Flags subcommand(const std::string &name, const std::string &purpose,
                   const std::string &footer) const;

  Flag add(const std::string &name, const char *type, const std::string &help,
           const Take &take) const;
  /// It may be given several times, and `take` gets each value.
  Flag addMany(const std::string &name, const char *type, const std::string &help,
               const Take &take) const;
  Flag toggle(const std::string &name, bool &to, const std::string &help) const;
  Flag flag(const char *name) const;

  template <typename Text>
  Flag text(const std::string &name, const char *type, Text &to, const std::string &help) const {
    return add(name, type, help, [&to](const std::string &value) { to = value; });
  }

  Flag list(const std::string &name, const char *type, std::vector<std::string> &to,
            const std::string &help) const;

  /// From 1 to `most`.
  template <typename Integer>
  Flag count(const std::string &name, Integer &to, std::int64_t most,
             const std::string &help) const {
    return add(name, "N", help, [&to, name, most](const std::string &value) {
      to = parseWhole(name, value, 1, most);
    });
  }

  /// The words stand for the enumerators, in order.
  template <typename Enum, typename Holder>
  Flag choice(const std::string &name, Holder &to, const std::vector<std::string> &words,
              const std::string &help) const {
    return add(name, "", help,
               [&to, words](const std::string &word) {
                 to = static_cast<Enum>(std::ranges::find(words, word) - words.begin());
               })
        .oneOf(words);
  }

  /// False where it has answered --help or --version. Throws InputError.
  bool parse(int argc, const char *const *argv) const;
  /// Gives every flag its value again.
  void parseAgain() const;

  bool isGiven(const char *name) const;
  /// Whether this is the innermost subcommand that was named.
  bool isChosen() const;
  std::string help() const;

  /// CLI11 would read "010" as octal and "-1" as the largest unsigned number.
  static std::int64_t parseWhole(const std::string &flag, const std::string &text,
                                 std::int64_t least, std::int64_t most);

private:
  struct Parser;
  Flags(std::shared_ptr<Parser> parser, CLI::App *app) : parser(std::move(parser)), app(app) {}

  std::shared_ptr<Parser> parser;
  CLI::App *app;
};

} // namespace lowtune::cli
