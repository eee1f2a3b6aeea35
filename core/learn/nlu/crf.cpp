#include "core/learn/nlu/crf.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tailscope {
namespace {

constexpr double leastWeight = 1e-30;

constexpr bool continues(std::size_t tag) {
    return tag != 0 && tag % 2 == 0;
}

}  // namespace

double marginalise(std::span<float> weights, std::size_t tags) {
    const std::size_t tokens = weights.size() / tags;
    const auto weight = [&](std::size_t token, std::size_t tag) {
        return weights[token * tags + tag] + leastWeight;
    };

    // Each token's forward sums are scaled to add up to 1. The first row is the state before the
    // sentence, in which no slot is open.
    std::vector<double> forward((tokens + 1) * tags);
    std::vector<double> scales(tokens);
    double logSum = 0;
    for (std::size_t token = 0; token < tokens; ++token) {
        const double* before = &forward[token * tags];
        double* now = &forward[(token + 1) * tags];
        double sum = now[0] = weight(token, 0);
        for (std::size_t begins = 1; begins < tags; begins += 2) {
            now[begins] = weight(token, begins);
            now[begins + 1] = weight(token, begins + 1) * (before[begins] + before[begins + 1]);
            sum += now[begins] + now[begins + 1];
        }
        scales[token] = 1 / sum;
        for (std::size_t tag = 0; tag < tags; ++tag) now[tag] *= scales[token];
        logSum += std::log(sum);
    }

    std::vector<double> backward(tags, 1);
    std::vector<double> onward(tags);
    for (std::size_t token = tokens; token-- > 0;) {
        for (std::size_t tag = 0; tag < tags; ++tag) {
            onward[tag] = weight(token, tag) * backward[tag] * scales[token];
            weights[token * tags + tag] =
                static_cast<float>(forward[(token + 1) * tags + tag] * backward[tag]);
        }
        double fromAnyTag = onward[0];
        for (std::size_t begins = 1; begins < tags; begins += 2) fromAnyTag += onward[begins];
        backward[0] = fromAnyTag;
        for (std::size_t begins = 1; begins < tags; begins += 2) {
            backward[begins] = backward[begins + 1] = fromAnyTag + onward[begins + 1];
        }
    }
    return logSum;
}

std::vector<int> bestTags(std::span<const float> scores, std::size_t tags) {
    const std::size_t tokens = scores.size() / tags;
    std::vector<float> best((tokens + 1) * tags, -std::numeric_limits<float>::infinity());
    best[0] = 0;
    const auto bestOf = [&](std::size_t row, std::size_t firstTag, std::size_t count) {
        const float* first = &best[row * tags];
        return std::max_element(first + firstTag, first + firstTag + count) - first;
    };
    for (std::size_t token = 0; token < tokens; ++token) {
        const float* before = &best[token * tags];
        const float fromAnyTag = before[bestOf(token, 0, tags)];
        for (std::size_t tag = 0; tag < tags; ++tag) {
            best[(token + 1) * tags + tag] =
                scores[token * tags + tag] +
                (continues(tag) ? std::max(before[tag - 1], before[tag]) : fromAnyTag);
        }
    }
    std::vector<int> path(tokens);
    std::size_t tag = 0;
    for (std::size_t token = tokens; token > 0; --token) {
        tag = continues(tag) ? bestOf(token, tag - 1, 2) : bestOf(token, 0, tags);
        path[token - 1] = static_cast<int>(tag);
    }
    return path;
}

}  // namespace tailscope
