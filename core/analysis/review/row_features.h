#pragma once

#include <string>
#include <vector>

#include "core/text/ngrams.h"

namespace tailscope {

/// What a pretrained encoder makes of a data set's rows.
struct SentenceEmbeddings {
    std::string encoder = "tiny";  ///< Which has no vectors.
    std::size_t width = 0;
    std::vector<float> values;  ///< A vector for each distinct text, end to end.
    std::vector<std::size_t> textOfRow;
};

/// One way to see the rows: features of length 1, for a linear model to read.
struct RowFeatures {
    std::size_t count = 0;
    std::vector<std::vector<Feature>> ofText;
    std::vector<std::size_t> textOfRow;

    [[nodiscard]] const std::vector<Feature>& of(std::size_t row) const {
        return ofText[textOfRow[row]];
    }
};

/// The vectors less their mean, without which all of BERT's point much the same way.
RowFeatures featuresOf(const SentenceEmbeddings& embeddings);

}  // namespace tailscope
