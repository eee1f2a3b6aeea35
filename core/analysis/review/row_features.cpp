#include "core/analysis/review/row_features.h"

#include <algorithm>
#include <cmath>

namespace tailscope {

RowFeatures featuresOf(const SentenceEmbeddings& embeddings) {
    const std::size_t width = embeddings.width;
    const std::size_t texts = embeddings.values.size() / width;
    std::vector<float> mean(width);
    for (std::size_t at = 0; at < embeddings.values.size(); ++at) {
        mean[at % width] += embeddings.values[at] / static_cast<float>(texts);
    }
    RowFeatures features{width, std::vector<std::vector<Feature>>(texts), embeddings.textOfRow};
    for (std::size_t text = 0; text < texts; ++text) {
        std::vector<Feature>& own = features.ofText[text];
        own.reserve(width);
        float squares = 0;
        for (std::size_t unit = 0; unit < width; ++unit) {
            const float value = embeddings.values[text * width + unit] - mean[unit];
            own.push_back({static_cast<std::int32_t>(unit), value});
            squares += value * value;
        }
        const float scale = 1 / std::max(std::sqrt(squares), 1e-6F);
        for (Feature& feature : own) feature.weight *= scale;
    }
    return features;
}

}  // namespace tailscope
