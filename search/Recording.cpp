#include "search/Recording.h"

#include "core/Call.h"
#include "core/Error.h"
#include "core/InputFile.h"
#include "search/SummaryRows.h"

#include "llvm/ADT/StringExtras.h"

#include <charconv>
#include <cmath>
#include <map>

namespace lowtune {
namespace {

constexpr std::size_t mostKnobs = 200, mostValues = 1000;

using Cells = std::vector<std::string>;

/// Splits CSV into rows, and knows the line for an error.
class Rows {
public:
  /// The first line decides the separator.
  Rows(llvm::StringRef text, const std::string &path) : rest(text), path(path) {
    const llvm::StringRef first =
        text.ltrim().take_until([](char c) { return c == '\r' || c == '\n'; });
    for (const char *other : {"\t", ";", ","})
      if (first.contains(other))
        separator = other;
    cellEnds = separator + "\r\n";
  }

  /// Skips rows with nothing in them, and drops the blanks around each cell.
  std::optional<Cells> next() {
    while (!rest.empty()) {
      ++number;
      Cells cells{cell()};
      while (rest.consume_front(separator))
        cells.push_back(cell());
      rest.consume_front("\r");
      rest.consume_front("\n");
      if (!llvm::all_of(cells, [](const std::string &text) { return text.empty(); }))
        return cells;
    }
    return std::nullopt;
  }

  int line() const { return number; }

  template <typename... Parts>
  [[noreturn]] void refuse(const Parts &...parts) const {
    throw InputError(concat(path, ":", number, ": ", parts...));
  }

private:
  llvm::StringRef takeUntil(llvm::StringRef stops) {
    const llvm::StringRef taken = rest.take_until([&](char c) { return stops.contains(c); });
    rest = rest.drop_front(taken.size());
    return taken;
  }

  std::string cell() {
    rest = rest.ltrim(separator == "\t" ? " " : " \t");
    if (!rest.starts_with("\""))
      return takeUntil(cellEnds).trim().str();
    std::string text;
    // A doubled quote ends one piece and starts the next.
    for (const char *quote = ""; rest.consume_front("\""); quote = "\"") {
      text += quote + takeUntil("\"\r\n").str();
      if (!rest.consume_front("\""))
        refuse("a quote is not closed on this line");
    }
    if (!takeUntil(cellEnds).trim().empty())
      refuse("a '", separator, "' must follow the quoted cell '", text, "', to part the columns");
    return llvm::StringRef(text).trim().str();
  }

  llvm::StringRef rest;
  const std::string &path;
  std::string separator = ",", cellEnds;
  int number = 0;
};

bool namesTime(llvm::StringRef heading) {
  const std::string lower = heading.lower();
  const auto [what, unit] = llvm::StringRef(lower).split('_');
  return (what == "time" || what == "estimated") &&
         llvm::is_contained({"", "s", "ms", "us", "ns"}, unit);
}

/// Gives the position of the times.
std::size_t checkHeadings(const Cells &headings, const Rows &rows) {
  const auto count = llvm::count_if(headings, namesTime);
  if (count == 0 && headings.front().find('|') != std::string::npos)
    rows.refuse("the columns are not parted by commas, semicolons or tabs; save the file with one "
                "of those, "
                "and points in the times");
  if (count != 1)
    rows.refuse("the first row must name the knobs and one column of times, such as time_ms or "
                "time_us, but has ",
                count, " columns of times");
  if (headings.size() > mostKnobs + 1)
    rows.refuse("there are ", headings.size() - 1, " knobs, and the limit is ", mostKnobs);
  for (const auto [column, heading] : llvm::enumerate(headings)) {
    if (heading.empty())
      rows.refuse("column ", column + 1, " has no name; name it or remove it");
    if (heading.find_first_of(",=") != std::string::npos)
      rows.refuse("the name '", heading, "' has a comma or an equals sign; rename the knob");
    if (llvm::count(headings, heading) > 1)
      rows.refuse("two columns are called '", heading, "'; rename one");
  }
  return llvm::find_if(headings, namesTime) - headings.begin();
}

/// "16.0" and "1.6e+01" are 16, as spreadsheets and NumPy write it. "012" is a word: an order of
/// loops.
KnobValue valueOf(llvm::StringRef text) {
  const auto [whole, fraction] = text.split('.');
  std::int64_t number = 0;
  if (!whole.getAsInteger(10, number) && std::to_string(number) == whole &&
      fraction.trim('0').empty())
    return number;
  if (double real = 0; text.contains_insensitive("e+") && !text.getAsDouble(real) &&
                       real == std::floor(real) && std::abs(real) < 1e15)
    return static_cast<std::int64_t>(real);
  return text.str();
}

std::optional<double> timeOf(const std::string &text, const Rows &rows) {
  if (text.empty())
    return std::nullopt;
  double time = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), time);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(time) || time <= 0)
    rows.refuse("the time '", text,
                "' is not a positive number such as 1.25; leave it empty for a failure");
  return time;
}

const KnobValue absent = std::string();

struct ValueOrder {
  bool operator()(const KnobValue &a, const KnobValue &b) const {
    return a == absent || b == absent ? b != absent : a < b;
  }
};
/// The values of a column, each with its number in the order of appearance.
using Column = std::map<KnobValue, int, ValueOrder>;

void sortValues(Recording &recording, const std::vector<Column> &columns) {
  for (std::size_t k = 0; k < columns.size(); ++k) {
    std::vector<KnobValue> &values = recording.knobs[k].values;
    std::vector<int> places(columns[k].size());
    for (const auto &[value, appearance] : columns[k]) {
      places[appearance] = static_cast<int>(values.size());
      values.push_back(value);
    }
    for (Config &config : recording.configs)
      config.choices[k] = places[config.choices[k]];
  }
}

/// With the values that only they had.
void dropRows(Recording &recording, const std::vector<std::size_t> &dropped) {
  Recording rest{.knobs = recording.knobs, .estimated = recording.estimated};
  std::vector<Column> columns(rest.knobs.size());
  for (auto [row, config, time] : llvm::enumerate(recording.configs, recording.times)) {
    if (std::ranges::binary_search(dropped, row))
      continue;
    for (auto [choice, knob, column] : llvm::zip_equal(config.choices, rest.knobs, columns))
      choice =
          column.try_emplace(knob.values[choice], static_cast<int>(column.size())).first->second;
    rest.configs.push_back(std::move(config));
    rest.times.push_back(time);
  }
  for (Knob &knob : rest.knobs)
    knob.values.clear();
  sortValues(rest, columns);
  recording = std::move(rest);
}

std::string quoted(llvm::StringRef text) {
  if (text.find_first_of("\",\r\n") == llvm::StringRef::npos)
    return text.str();
  return "\"" + llvm::join(llvm::to_vector(llvm::split(text, '"')), "\"\"") + "\"";
}

} // namespace

Recording parseRecording(std::string_view text, const std::string &path) {
  llvm::StringRef contents = text;
  contents.consume_front("\xEF\xBB\xBF");
  if (contents.contains('\0'))
    throw InputError(concat(path, " is not text in UTF-8; save it as CSV in that encoding"));
  Rows rows(contents, path);
  Cells headings = rows.next().value_or(Cells());
  if (headings == Cells{"sep=", ""}) // Excel's way to name the separator.
    headings = rows.next().value_or(Cells());
  if (headings.empty())
    throw InputError(
        concat(path, " is empty; it needs a row of names, then a row for each config"));
  // NumPy writes the names as a comment.
  if (llvm::StringRef first = headings.front(); first.consume_front("# "))
    headings.front() = first.trim().str();
  const std::size_t saved = headings.size();
  while (headings.back().empty())
    headings.pop_back();
  const std::size_t timeColumn = checkHeadings(headings, rows);

  Recording recording{
      .estimated = llvm::StringRef(headings[timeColumn]).starts_with_insensitive("estimated")};
  for (const std::string &heading : headings)
    if (!namesTime(heading))
      recording.knobs.push_back({heading, {}, {}});
  if (recording.knobs.empty())
    rows.refuse("there is no knob; each needs a column beside the times");
  std::vector<Column> columns(recording.knobs.size());
  std::vector<int> lineOfRow;
  while (std::optional<Cells> cells = rows.next()) {
    // Only where the headings have them too: a decimal comma also makes one cell more.
    while (cells->size() > headings.size() && cells->size() <= saved && cells->back().empty())
      cells->pop_back();
    if (cells->size() != headings.size())
      rows.refuse("this row has ", cells->size(), " cells, and the first has ", headings.size());
    recording.times.push_back(timeOf((*cells)[timeColumn], rows));
    cells->erase(cells->begin() + timeColumn);
    Config config;
    for (const auto [k, cell] : llvm::enumerate(*cells)) {
      if (cell.find(',') != std::string::npos)
        rows.refuse("the value '", cell, "' of ", recording.knobs[k].name,
                    " has a comma; write it without");
      const int next = static_cast<int>(columns[k].size());
      config.choices.push_back(columns[k].try_emplace(valueOf(cell), next).first->second);
      if (columns[k].size() > mostValues)
        rows.refuse(recording.knobs[k].name, " has more than ", mostValues,
                    " values, which is the limit; remove columns that are not knobs");
    }
    recording.configs.push_back(std::move(config));
    lineOfRow.push_back(rows.line());
  }
  sortValues(recording, columns);
  const std::vector<std::size_t> summaries = findSummaryRows(recording);
  ConfigMap<int> lines;
  for (const auto [row, config, line] : llvm::enumerate(recording.configs, lineOfRow)) {
    if (std::ranges::binary_search(summaries, row))
      note(
          concat(path, ":", line, ": this row sums up the others, so it is not taken for a config"),
          Note::Level::Warning);
    else if (const auto [first, added] = lines.try_emplace(config, line); !added)
      throw InputError(concat(path, ":", line, ": this config is also on line ", first->second,
                              "; keep one of the two"));
  }
  if (!summaries.empty())
    dropRows(recording, summaries);
  if (recording.configs.empty())
    rows.refuse("no config follows the names of the columns");
  return recording;
}

Recording readRecording(const std::string &path) {
  return parseRecording(readInputFile(path, 256 * mebibyte)->getBuffer(), path);
}

std::string printRecording(const Prior &trials, bool estimated) {
  std::vector<llvm::StringRef> names;
  std::vector<std::map<llvm::StringRef, llvm::StringRef>> rows;
  for (const PriorTrial &trial : trials) {
    auto &row = rows.emplace_back();
    for (llvm::StringRef setting : llvm::split(trial.config, ',')) {
      const auto [name, value] = setting.split('=');
      row[name] = value;
      if (!name.empty() && !llvm::is_contained(names, name))
        names.push_back(name);
    }
  }
  std::string text;
  for (llvm::StringRef name : names)
    text += quoted(name) + ",";
  text += estimated ? "estimated_us\n" : "time_us\n";
  for (auto [row, trial] : llvm::zip(rows, trials)) {
    for (llvm::StringRef name : names)
      text += quoted(row[name]) + ",";
    text += trial.time ? concat(*trial.time, "\n") : "\n";
  }
  return text;
}

Prior priorOf(const Recording &recording) {
  std::vector<Cells> settings;
  for (const Knob &knob : recording.knobs) {
    settings.emplace_back();
    for (const KnobValue &value : knob.values)
      settings.back().push_back(value == absent ? "" : knob.name + "=" + toString(value));
  }
  Prior prior;
  for (const auto [config, time] : llvm::zip(recording.configs, recording.times)) {
    std::string line;
    for (const auto [k, choice] : llvm::enumerate(config.choices))
      if (const std::string &setting = settings[k][choice]; !setting.empty())
        line.append(line.empty() ? "" : ",").append(setting);
    prior.push_back({std::move(line), time});
  }
  return prior;
}

} // namespace lowtune
