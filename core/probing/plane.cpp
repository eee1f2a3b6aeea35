#include "core/probing/plane.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "core/base/random.h"

namespace tailscope {
namespace {

constexpr int iterations = 100;

using Vectors = std::vector<std::span<float>>;

float dot(std::span<const float> a, std::span<const float> b) {
    return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0F);
}

void addTo(std::span<float> sum, float share, std::span<const float> part) {
    for (std::size_t at = 0; at < sum.size(); ++at) sum[at] += share * part[at];
}

/// By power iteration. All zeros when the rows are.
std::vector<float> widestDirection(const Vectors& rows, std::size_t width) {
    Random random(1);
    std::vector<float> direction(width);
    for (float& value : direction) value = static_cast<float>(random.normal());
    for (int turn = 0; turn < iterations; ++turn) {
        std::vector<float> next(width);
        for (const auto row : rows) addTo(next, dot(row, direction), row);
        const float length = std::max(std::sqrt(dot(next, next)), 1e-20F);
        for (std::size_t at = 0; at < width; ++at) direction[at] = next[at] / length;
    }
    return direction;
}

}  // namespace

std::vector<std::array<float, 2>> onPrincipalPlane(TextVectors vectors) {
    Vectors rows;
    for (std::size_t at = 0; at < vectors.values.size(); at += vectors.width) {
        rows.push_back(std::span(vectors.values).subspan(at, vectors.width));
    }
    std::vector<float> mean(vectors.width);
    for (const auto row : rows) addTo(mean, 1 / static_cast<float>(rows.size()), row);
    for (const auto row : rows) addTo(row, -1, mean);

    std::vector<std::array<float, 2>> plane(rows.size());
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const std::vector<float> direction = widestDirection(rows, vectors.width);
        for (std::size_t at = 0; at < rows.size(); ++at) {
            plane[at].at(axis) = dot(rows[at], direction);
            addTo(rows[at], -plane[at].at(axis), direction);
        }
    }
    return plane;
}

}  // namespace tailscope
