#include "core/learn/traffic/utterance_index.h"

#include <cmath>
#include <numeric>

#include "core/analysis/findings/text_index.h"
#include "core/analysis/frequency/traffic_sample.h"
#include "core/base/ranges.h"
#include "core/learn/nn/tensor/products.h"
#include "core/learn/traffic/vectors.h"

namespace tailscope {
namespace {

constexpr std::size_t mostAnchors = 20'000;
constexpr std::size_t anchorsKeptForTraining = 4000;
constexpr std::int64_t neighbourCount = 20;

/// Joins the communities that are closely linked and point the same way, the closest first. One
/// with training rows never joins one without, which may be a missing intent beside a known one.
void joinAlike(const LinkGraph& graph, const Tensor& anchors, std::size_t logAnchors,
               double leastCosine, std::vector<std::uint32_t>& communityOf) {
    constexpr double leastLink = 0.03;
    while (true) {
        const LinkGraph links = contracted(graph, communityOf);
        const std::vector<double> volumes = transformed(links, totalWeight);
        const Tensor centres = unitRows(at::zeros({std::ssize(links), anchors.size(1)})
                                            .index_add_(0, positionsOf(communityOf), anchors));
        std::vector<bool> isTrained(links.size());
        for (const std::uint32_t community : std::span(communityOf).subspan(logAnchors))
            isTrained[community] = true;

        std::vector<std::tuple<double, std::uint32_t, std::uint32_t>> pairs;
        for (std::uint32_t one = 0; one < links.size(); ++one) {
            for (const auto [other, weight] : links[one]) {
                const double link = weight / std::sqrt(volumes[one] * volumes[other]);
                if (one < other && link >= leastLink && isTrained[one] == isTrained[other] &&
                    centres[one].dot(centres[other]).item<double>() >= leastCosine)
                    pairs.emplace_back(link, one, other);
            }
        }
        if (pairs.empty()) return;
        std::ranges::sort(pairs, std::greater());
        std::vector<bool> isJoined(links.size());
        for (const auto& [link, one, other] : pairs) {
            if (isJoined[one] || isJoined[other]) continue;
            isJoined[one] = isJoined[other] = true;
            std::ranges::replace(communityOf, other, one);
        }
        renumber(communityOf);
    }
}

std::vector<std::uint32_t> nearestRows(const Tensor& points, const Tensor& centres) {
    constexpr std::int64_t pointsAtOnce = 4096;
    std::vector<std::uint32_t> nearest;
    for (const Tensor& some : points.split(pointsAtOnce)) {
        const Tensor best = product(some, centres.t()).argmax(1);
        std::ranges::copy(elementsOf<const std::int64_t>(best), std::back_inserter(nearest));
    }
    return nearest;
}

/// The rows' first two principal components, by subspace iteration.
std::vector<Position> principalPlane(const Tensor& rows) {
    const Tensor centred = rows - rows.mean(0);
    const Tensor covariance = product(centred.t(), centred);
    Tensor axes = at::arange(2 * rows.size(1), at::kFloat).square().sin().view({-1, 2});
    for (int step = 0; step < 40; ++step) axes = std::get<0>(at::linalg_qr(covariance.mm(axes)));
    const Tensor plane = centred.mm(axes).contiguous();
    return transformed(firstIndices(rows.size(0)), [all = elementsOf(plane)](std::int64_t row) {
        return Position{all[2 * row], all[2 * row + 1]};
    });
}

}  // namespace

UtteranceIndex::UtteranceIndex(DatasetPtr log, DatasetPtr labelled, std::string encoder,
                               const Task& task)
    : log_(std::move(log)), labelled_(std::move(labelled)), encoder_(std::move(encoder)) {
    choosePoints();
    if (points_.empty()) return;
    Points all(points_.size());
    std::iota(all.begin(), all.end(), 0);
    const std::vector<std::string> texts = textsOf(all);
    const Tensor embeddings = logEmbeddings(encoder_, texts, task.part(0, 0.7));
    const auto anchors = static_cast<std::int64_t>(graph_.size);
    task.advance("Finding similar utterances", 0.7);
    Vectors vectors{
        embeddings,
        DenseSpace(std::span(texts).first(anchors),
                   embeddings.defined() ? embeddings.slice(0, 0, anchors) : Tensor(), task)};
    vectors.dense = vectors.space.of(texts, embeddings, task);
    graph_ = nearestNeighbours(vectors.dense.slice(0, 0, anchors), neighbourCount,
                               task.part(0.75, 0.95));
    findCommunities(vectors, task);
    vectors_ = std::make_shared<const Vectors>(std::move(vectors));
}

void UtteranceIndex::choosePoints() {
    const Rows ofLog = sampleByTraffic(*log_, mostRows);
    std::vector<bool> isTraining(labelled_->examples.size());
    for (const std::size_t row : TrainingWordings(*labelled_).rows) isTraining[row] = true;
    Rows ofLabelled = sampleByTraffic(*labelled_, mostRows);
    const auto others =
        std::ranges::stable_partition(ofLabelled, [&](std::size_t row) { return isTraining[row]; });
    // Held-out rows are on the map, but never shape the topics.
    std::size_t training = ofLabelled.size() - others.size();
    if (training + ofLog.size() == 0) training = ofLabelled.size();

    const std::size_t logAnchors =
        std::min(ofLog.size(), mostAnchors - std::min(training, anchorsKeptForTraining));
    training = std::min(training, mostAnchors - logAnchors);
    const auto add = [this](bool inLog, std::span<const std::size_t> rows) {
        for (const std::size_t row : rows) points_.push_back({inLog, row});
    };
    add(true, std::span(ofLog).first(logAnchors));
    add(false, std::span(ofLabelled).first(training));
    graph_.size = points_.size();
    add(true, std::span(ofLog).subspan(logAnchors));
    add(false, std::span(ofLabelled).subspan(training));
}

void UtteranceIndex::findCommunities(Vectors& vectors, const Task& task) {
    const Tensor anchors = vectors.dense.slice(0, 0, static_cast<std::int64_t>(graph_.size));
    const std::size_t logAnchors = logPoints(true).size();
    // Chosen on Banking77's and CLINC150's training rows. A missing intent must be told from the
    // known ones beside it, which takes a finer grain than a first set of intents does.
    const bool hasTraining = logAnchors < graph_.size;
    const double grain = hasTraining ? 0.28 : 0.1;
    const LinkGraph links = linksOf(graph_);
    std::vector<std::uint32_t> communityOf =
        louvain(links, std::max(1.0, grain * std::sqrt(graph_.size)), task);
    joinAlike(links, anchors, logAnchors, hasTraining && vectors.embeddings.defined() ? 0.8 : 0.7,
              communityOf);

    communities_ = std::ranges::max(communityOf) + 1;
    vectors.centres = unitRows(at::zeros({static_cast<std::int64_t>(communities_), anchors.size(1)})
                                   .index_add_(0, positionsOf(communityOf), anchors));
    const std::vector<std::uint32_t> nearest = nearestRows(vectors.dense, vectors.centres);
    const auto width = static_cast<std::size_t>(anchors.size(1));
    const float* own = dataOf(vectors.dense);
    for (std::size_t at = 0; at < points_.size(); ++at, own += width) {
        Point& point = points_[at];
        point.nearestCentre = nearest[at];
        point.community = at < graph_.size ? communityOf[at] : nearest[at];
        point.typicality = std::transform_reduce(
            own, own + width, dataOf(vectors.centres) + point.community * width, 0.0F);
    }
}

std::vector<std::string> UtteranceIndex::textsOf(const Points& points) const {
    return transformed(points, [this](std::size_t point) { return example(point).text; });
}

Points UtteranceIndex::logPoints(bool onlyAnchors) const {
    Points all;
    for (std::size_t at = 0; at < (onlyAnchors ? graph_.size : points_.size()); ++at) {
        if (points_[at].inLog) all.push_back(at);
    }
    return all;
}

std::vector<std::uint32_t> UtteranceIndex::nearestCentres(const std::vector<std::string>& texts,
                                                          const Task& task) const {
    if (texts.empty() || !vectors_) return {};
    return nearestRows(vectors_->space.of(texts, logEmbeddings(encoder_, texts, task), task),
                       vectors_->centres);
}

Points UtteranceIndex::search(const std::string& text, std::size_t most, const Task& task) const {
    constexpr float leastCosine = 0.2F;
    if (!vectors_) return {};
    const Tensor query =
        vectors_->space.of({&text, 1}, sentenceEmbeddings(encoder_, {&text, 1}, task), task);
    const auto [cosines, nearest] = vectors_->dense.mv(query[0]).topk(
        static_cast<std::int64_t>(std::min(most, points_.size())));
    const auto found = elementsOf<const std::int64_t>(nearest).first(
        (cosines >= leastCosine).sum().item<std::int64_t>());
    return {found.begin(), found.end()};
}

std::vector<Position> UtteranceIndex::layOut(const Task& task) const {
    if (!vectors_) return {};
    const Tensor& dense = vectors_->dense;
    std::vector<Position> positions = umap(
        graph_, principalPlane(dense.slice(0, 0, static_cast<std::int64_t>(graph_.size))), task);
    positions.resize(points_.size());

    // A point that is no anchor lies beside the nearest anchor of its community.
    std::vector<Points> anchors(communities_);
    std::vector<Points> others(communities_);
    for (std::size_t at = 0; at < points_.size(); ++at)
        (at < graph_.size ? anchors : others)[points_[at].community].push_back(at);
    Random random(1);
    for (std::size_t community = 0; community < communities_; ++community) {
        task.throwIfStopped();
        if (others[community].empty()) continue;
        const std::vector<std::uint32_t> nearest =
            nearestRows(dense.index_select(0, positionsOf(others[community])),
                        dense.index_select(0, positionsOf(anchors[community])));
        for (std::size_t at = 0; at < nearest.size(); ++at) {
            constexpr double spread = 0.15;
            const Position anchor = positions[anchors[community][nearest[at]]];
            positions[others[community][at]] = {
                anchor.x + static_cast<float>(spread * random.normal()),
                anchor.y + static_cast<float>(spread * random.normal())};
        }
    }
    return positions;
}

}  // namespace tailscope
