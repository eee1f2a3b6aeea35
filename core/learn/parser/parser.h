#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/base/task.h"
#include "core/data/example.h"

namespace tailscope {

class ParserModel;

/// To parse all of dev takes as long as an epoch, so the curve is of so many rows of it.
inline constexpr std::size_t parserCurveRows = 1000;

struct Parse {
    std::string program;    ///< Lispress, which without constraints may not parse.
    double confidence = 0;  ///< Its probability.
};

struct SearchSettings {
    int beam = 5;
    int wanted = 1;  ///< The most parses to give.
    /// Only well-formed programs, with their variables bound and arguments that fit their
    /// functions.
    bool isConstrained = true;
};

/// A trained parser, loaded from its weights file. Several threads may parse with one at once.
class Parser {
public:
    /// As `Predictor`'s.
    explicit Parser(const std::filesystem::path& weights, int threads = 0);

    /// Those that it was trained with.
    [[nodiscard]] SearchSettings settings() const;

    /// For each turn at least one parse, best first. It reads a row's text and context.
    [[nodiscard]] std::vector<std::vector<Parse>> parse(const std::vector<Example>& turns,
                                                        const SearchSettings& settings,
                                                        const Task& task = {}) const;

private:
    std::shared_ptr<ParserModel> model_;
    int threads_;
};

/// The user's turn after an exchange, of which either half may be blank.
Example typedTurn(const std::string& previous, const std::string& reply, std::string text);

/// Whether a weights file, or a folder that `saveModelFolder` wrote, holds a parser.
bool holdsParser(const std::filesystem::path& weights);

}  // namespace tailscope
