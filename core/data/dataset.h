#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/data/example.h"

namespace tailscope {

/// Indices into a data set's `examples`. Statistics carry their rows, so the window can list them.
using Rows = std::vector<std::size_t>;

/// NAME, which means the latest version, or NAME@N.
struct DatasetRef {
    std::string name;
    int version = 0;  ///< From 1; 0 means the latest.

    /// Throws InputError when what follows the @ is not a version.
    static DatasetRef parse(std::string_view text);
    [[nodiscard]] std::string toString() const;
    auto operator<=>(const DatasetRef&) const = default;
};

/// A row that a review changed, added or removed, and that the source files may not reflect yet. It
/// stores only hashes, so that a deleted text cannot be recovered from it.
struct RowEdit {
    struct State {
        std::uint64_t text = 0;
        std::uint64_t row = 0;  ///< A hash of the text, the split and the labels.

        bool operator==(const State&) const = default;
    };

    std::string id;  ///< Empty for a row that was removed.
    bool isAdded = false;
    std::vector<State> earlier;  ///< Oldest first.

    bool operator==(const RowEdit&) const = default;
};

/// Rows that were imported from consecutive lines of one file.
struct SourceLines {
    std::string file;  ///< Without its folder.
    std::size_t line = 0;
    std::size_t row = 0;
    std::size_t rows = 0;
    std::uint64_t texts = 0;  ///< Their hash, which shows whether they are still in these places.

    void add(const Example& example);
    bool operator==(const SourceLines&) const = default;
};

/// Properties of a data set as a whole.
struct DatasetTraits {
    std::string description;  ///< Origin, licence and credit.
    std::string frequencies;  ///< Where head, body and tail come from, in a sentence.
    std::string outOfScope;   ///< The intent that means "none of the others", if there is one.
    bool shuffled = false;    ///< The stored order is already random, so growth splits can use it.
    std::string extra;
    std::vector<RowEdit> edits;
    std::vector<SourceLines> lines;  ///< Only for rows with columns of their own, and not for all.

    bool operator==(const DatasetTraits&) const = default;
};

/// One version of a data set. Once stored it never changes; an edit makes the next version.
struct Dataset {
    DatasetRef ref;    ///< Set by the workspace.
    std::string hash;  ///< Its `contentHash`, set by the workspace.
    DatasetTraits traits;
    std::vector<Example> examples;
    std::shared_ptr<const Dataset> whole;  ///< Set by `withHoldOut`: the data as it is stored.

    /// In stored order, without the `Original` segment.
    [[nodiscard]] Rows rowsOf(Split split) const;
    [[nodiscard]] Rows labelledRowsOf(Split split) const;
    [[nodiscard]] bool hasSlots() const;
    [[nodiscard]] bool hasSegments() const;
    [[nodiscard]] bool hasPrograms() const;

    /// Sorted.
    [[nodiscard]] std::vector<std::string> intents() const;
    [[nodiscard]] std::vector<std::string> slotTypes() const;
    [[nodiscard]] std::vector<std::string> functions() const;
};

using DatasetPtr = std::shared_ptr<const Dataset>;

/// Gives an id to each row that lacks one, derived from its split, its text and the number of such
/// duplicates before it. Labels are not used, so fixing a file's labels keeps its ids. Throws
/// InputError if two rows have the same id.
void assignIds(std::vector<Example>& examples);

/// An error about a row, with its file and line if they are known, or else with its id.
InputError errorAt(const Dataset& dataset, std::size_t row, const std::string& problem);

/// SHA-256 of everything that training and scoring read.
std::string contentHash(const Dataset& dataset);

/// The rows that share one normalised text.
struct Utterance {
    std::string text;  ///< Normalised.
    Rows rows;
    std::int64_t count = 0;  ///< The sum over those rows.
};

/// In order of first appearance.
std::vector<Utterance> groupByUtterance(const Dataset& dataset, const Rows& rows);

}  // namespace tailscope
