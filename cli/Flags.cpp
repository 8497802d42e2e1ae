#include "cli/Flags.h"

#include "core/Error.h"

#include <CLI/CLI.hpp>
#include <charconv>

namespace lowtune::cli {

using Flag = Flags::Flag;

struct Flags::Parser {
  CLI::App program;
  std::vector<const char *> words;

  /// The innermost subcommand that was named, and the words that lead to it.
  std::pair<const CLI::App *, std::string> chosen() const {
    const CLI::App *app = &program;
    std::string path = app->get_name();
    while (!app->get_subcommands().empty()) {
      app = app->get_subcommands().front();
      path += " " + app->get_name();
    }
    return {app, path};
  }
};

Flag Flag::required() const { return Flag(option->required()); }

Flag Flag::notEmpty() const {
  return Flag(
      option->check([](const std::string &text) { return text.empty() ? "it is empty" : ""; }));
}

Flag Flag::oneOf(const std::vector<std::string> &words) const {
  return Flag(option->check(CLI::IsMember(words)));
}

Flag Flag::separatedByCommas() const { return Flag(option->delimiter(',')); }
Flag Flag::oneAtATime() const { return Flag(option->allow_extra_args(false)); }

Flag Flag::excludes(std::initializer_list<const char *> names) const {
  for (const char *name : names)
    option->excludes(name);
  return *this;
}

Flag Flag::needs(const char *name) const { return Flag(option->needs(name)); }

Flags::Flags(const std::string &name, const std::string &purpose, const std::string &version,
             const std::string &footer)
    : parser(std::make_shared<Parser>()), app(&parser->program) {
  app->name(name)->description(purpose)->footer(footer)->require_subcommand(0, 1);
  app->set_version_flag("--version", name + " " + version);
}

Flags Flags::subcommand(const std::string &name, const std::string &purpose,
                        const std::string &footer) const {
  return {parser, app->add_subcommand(name, purpose)->footer(footer)};
}

Flag Flags::add(const std::string &name, const char *type, const std::string &help,
                const Take &take) const {
  return Flag(app->add_option_function<std::string>(name, take, help)->type_name(type));
}

Flag Flags::addMany(const std::string &name, const char *type, const std::string &help,
                    const Take &take) const {
  auto takeAll = [take](const std::vector<std::string> &all) { std::ranges::for_each(all, take); };
  return Flag(
      app->add_option_function<std::vector<std::string>>(name, takeAll, help)->type_name(type));
}

Flag Flags::toggle(const std::string &name, bool &to, const std::string &help) const {
  return Flag(app->add_flag(name, to, help));
}

Flag Flags::flag(const char *name) const { return Flag(app->get_option(name)); }

Flag Flags::list(const std::string &name, const char *type, std::vector<std::string> &to,
                 const std::string &help) const {
  return Flag(app->add_option(name, to, help)->type_name(type));
}

bool Flags::parse(int argc, const char *const *argv) const {
  parser->words.assign(argv, argv + argc);
  try {
    parseAgain();
    return true;
  } catch (const CLI::Success &request) {
    parser->program.exit(request);
    return false;
  } catch (const CLI::ParseError &error) {
    const auto [chosen, path] = parser->chosen();
    const CLI::Option *input = chosen->get_option_no_throw("--input");
    if (input && input->count() > 0 && std::string_view(error.what()) == "FILE is required")
      throw InputError("FILE is required, and goes first, since --input takes every name after it: "
                       "lowtune run FILE --input A.npy ...");
    throw InputError(concat(error.what(), "; see `", path, " --help`"));
  }
}

void Flags::parseAgain() const {
  parser->program.parse(static_cast<int>(parser->words.size()), parser->words.data());
}

bool Flags::isGiven(const char *name) const { return app->count(name) > 0; }
bool Flags::isChosen() const { return parser->chosen().first == app; }
std::string Flags::help() const { return app->help(); }

std::int64_t Flags::parseWhole(const std::string &flag, const std::string &text, std::int64_t least,
                               std::int64_t most) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < least || value > most)
    throw InputError(
        concat(flag, " takes a whole number from ", least, " to ", most, ", not '", text, "'"));
  return value;
}

} // namespace lowtune::cli
