#pragma once

#include <filesystem>
#include <string>
#include <unordered_map>

#include "core/base/json.h"
#include "core/learn/nlu/encoders/encoder.h"
#include "core/learn/parser/grammar/grammar.h"

namespace tailscope {

/// A source prepared for a parser's encoder.
struct ParserInput {
    parsing::Source source;
    std::vector<std::int64_t> words;  ///< Each word's embedding row; 0 for a rare or unknown word.
    std::vector<std::int64_t> vectors;  ///< Each word's row in the pretrained word vectors, or 0.
    std::vector<Input> turns;           ///< The pretrained encoder's input for each turn.
};

/// A parser's input vocabulary, with optional pretrained word vectors and an optional pretrained
/// encoder's vocabulary.
class Lexicon {
public:
    Lexicon(std::span<const parsing::TrainingExample> examples,
            const std::filesystem::path& vectors, const EncoderSettings& encoder, const Task& task);
    Lexicon(const Json& saved, const TensorReader& file, const EncoderSettings& encoder);

    /// Adds its tensors to `file`, and returns everything else as JSON.
    Json save(TensorFile& file) const;

    [[nodiscard]] std::vector<ParserInput> read(std::vector<parsing::Source> sources,
                                                const Task& task) const;

    /// Each word's count in the training set, by row.
    [[nodiscard]] const std::vector<std::int64_t>& counts() const { return counts_; }

    /// In half precision, after a row of zeros. Undefined without a file.
    [[nodiscard]] const Tensor& vectors() const { return vectors_; }

    /// Null for `tiny`.
    [[nodiscard]] const Vocabulary* pretrained() const { return pretrained_.get(); }

private:
    using Index = std::unordered_map<std::string, std::int64_t>;

    Index words_;
    std::vector<std::int64_t> counts_;
    Index vectorRows_;
    Tensor vectors_;
    std::unique_ptr<Vocabulary> pretrained_;
};

}  // namespace tailscope
