#pragma once

#include <string>
#include <vector>

#include "core/text/ngrams.h"

namespace tailscope {

/// A pretrained encoder's sentence embeddings for a data set's rows.
struct SentenceEmbeddings {
    std::string encoder = "tiny";  ///< The default, `tiny`, has no embeddings.
    std::size_t width = 0;
    std::vector<float> values;  ///< One vector for each distinct text, concatenated.
    std::vector<std::size_t> textOfRow;
};

/// One feature set for the rows: unit-length vectors, as input to a linear model.
struct RowFeatures {
    std::size_t count = 0;
    std::vector<std::vector<Feature>> ofText;
    std::vector<std::size_t> textOfRow;

    [[nodiscard]] const std::vector<Feature>& of(std::size_t row) const {
        return ofText[textOfRow[row]];
    }
};

/// Centres the embeddings, since otherwise all of BERT's point in nearly the same direction.
RowFeatures featuresOf(const SentenceEmbeddings& embeddings);

}  // namespace tailscope
