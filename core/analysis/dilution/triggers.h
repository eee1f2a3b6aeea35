#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/task.h"
#include "core/data/dataset.h"

// A trigger is a word or a phrase. It matches whole words, in any case, in a row's own text.

namespace tailscope {

using Triggers = std::vector<std::string>;

/// From "radio, FM": normalised, each once. Throws InputError for one that has no word in it.
Triggers parseTriggers(std::string_view commaSeparated);

/// The triggers from Table 3 of "When More Data Hurts"; empty for a symbol that it does not study.
Triggers paperTriggers(std::string_view symbol);

/// The spans of the triggers in a text, in order and without overlaps.
std::vector<Span> findTriggers(std::string_view text, const Triggers& triggers);

/// The tokenised rows of a data set, so that any set of triggers can be matched quickly.
class WordIndex {
public:
    using Word = std::uint32_t;

    explicit WordIndex(DatasetPtr dataset, const Task& task = {});

    [[nodiscard]] const Dataset& dataset() const { return *dataset_; }

    /// For each row of the data set, whether it has one of the triggers.
    [[nodiscard]] std::vector<bool> match(const Triggers& triggers) const;

    [[nodiscard]] std::span<const Word> wordsOf(std::size_t row) const {
        return {words_.data() + starts_[row], words_.data() + starts_[row + 1]};
    }
    [[nodiscard]] std::size_t vocabularySize() const { return spellings_.size(); }
    [[nodiscard]] const std::string& spelling(Word word) const { return spellings_[word]; }

private:
    DatasetPtr dataset_;
    std::unordered_map<std::string, Word> numbers_;
    std::vector<std::string> spellings_;
    std::vector<Word> words_;
    std::vector<std::size_t> starts_;
};

}  // namespace tailscope
