#pragma once

#include <filesystem>
#include <string>
#include <unordered_map>

#include "core/base/json.h"
#include "core/learn/nlu/encoders/encoder.h"
#include "core/learn/parser/grammar/grammar.h"

namespace tailscope {

/// A source as a parser reads it.
struct ParserInput {
    parsing::Source source;
    std::vector<std::int64_t> words;    ///< Each word's row; 0 for one that training hardly saw.
    std::vector<std::int64_t> vectors;  ///< Likewise, in the file of word vectors.
    std::vector<Input> turns;           ///< As the pretrained encoder reads them.
};

/// The words that a parser knows, their vectors from a file, and its pretrained encoder's reading
/// of text. The last two it may lack.
class Lexicon {
public:
    Lexicon(std::span<const parsing::TrainingExample> examples,
            const std::filesystem::path& vectors, const EncoderSettings& encoder, const Task& task);
    Lexicon(const Json& saved, const TensorReader& file, const EncoderSettings& encoder);

    /// Adds its tensors to the file, and returns the rest.
    Json save(TensorFile& file) const;

    [[nodiscard]] std::vector<ParserInput> read(std::vector<parsing::Source> sources,
                                                const Task& task) const;

    /// By row, how often training had the word.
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
