#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/base/task.h"
#include "core/data/example.h"

namespace tailscope {

class ParserModel;

/// Parsing all of dev takes as long as an epoch, so the learning curve uses at most this many rows.
inline constexpr std::size_t parserCurveRows = 1000;

struct Parse {
    std::string program;    ///< Lispress, which without constraints may not parse.
    double confidence = 0;  ///< Its probability.
};

struct SearchSettings {
    int beam = 5;
    int wanted = 1;  ///< The n of the n-best list.
    /// Only well-formed programs, with their variables bound and arguments that fit their
    /// functions.
    bool isConstrained = true;
};

/// A trained parser, loaded from its weights file. Several threads may parse with one at once.
class Parser {
public:
    /// Loads a model as `Predictor` does.
    explicit Parser(const std::filesystem::path& weights, int threads = 0);

    /// The search settings of the run that trained it.
    [[nodiscard]] SearchSettings settings() const;

    /// Returns at least one parse per turn, best first. It reads a row's text and context.
    [[nodiscard]] std::vector<std::vector<Parse>> parse(const std::vector<Example>& turns,
                                                        const SearchSettings& settings,
                                                        const Task& task = {}) const;

private:
    std::shared_ptr<ParserModel> model_;
    int threads_;
};

/// Makes a row from a user turn and the exchange before it. `previous` and `reply` may be blank.
Example typedTurn(const std::string& previous, const std::string& reply, std::string text);

/// Whether a weights file, or a folder that `saveModelFolder` wrote, holds a parser.
bool holdsParser(const std::filesystem::path& weights);

}  // namespace tailscope
