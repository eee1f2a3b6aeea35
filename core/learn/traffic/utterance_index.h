#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/analysis/dilution/symbol.h"
#include "core/analysis/traffic/communities.h"
#include "core/analysis/traffic/umap.h"
#include "core/data/dataset.h"

namespace tailscope {

/// Positions in an `UtteranceIndex`.
using Points = std::vector<std::size_t>;

/// The few-shot learner's two best intents for one utterance.
struct Guess {
    std::string intent;  ///< Empty if there is nothing to learn from.
    std::string runnerUp;
    float score = 0;
    float margin = 0;  ///< Between the two best answers, of which declining may be one.
    double confidence = 0;
    bool isSure = false;  ///< The confidence reaches the learner's own threshold.
};

/// The utterances of a log and of a labelled data set in one space, linked to their nearest
/// neighbours and divided into communities. The graph has a sample of them, the anchors, which come
/// first. The others join the nearest community, so the cost is linear. The object is immutable.
class UtteranceIndex {
public:
    /// More utterances than this in either source are sampled, by traffic.
    static constexpr std::size_t mostRows = 100'000;

    struct Point {
        bool inLog = false;
        std::size_t row = 0;
        std::uint32_t community = 0;
        /// The community with the nearest centre, which differs from the above only for an anchor.
        std::uint32_t nearestCentre = 0;
        float typicality = 0;  ///< The cosine to its community's centre.
    };

    /// Either data set may have no rows. `tiny` means n-grams alone. It may download the encoder.
    UtteranceIndex(DatasetPtr log, DatasetPtr labelled, std::string encoder, const Task& task = {});

    [[nodiscard]] const DatasetPtr& log() const { return log_; }
    [[nodiscard]] const DatasetPtr& labelled() const { return labelled_; }
    [[nodiscard]] const std::string& encoder() const { return encoder_; }

    [[nodiscard]] const std::vector<Point>& points() const { return points_; }
    [[nodiscard]] const Example& example(std::size_t point) const {
        return (points_[point].inLog ? log_ : labelled_)->examples[points_[point].row];
    }
    /// The log's points, or only those that are anchors.
    [[nodiscard]] Points logPoints(bool onlyAnchors = false) const;

    /// The anchors are rows of the log, and training rows.
    [[nodiscard]] const NeighbourGraph& graph() const { return graph_; }
    [[nodiscard]] std::size_t communities() const { return communities_; }

    /// For each of some other texts, the community with the nearest centre.
    [[nodiscard]] std::vector<std::uint32_t> nearestCentres(const std::vector<std::string>& texts,
                                                            const Task& task = {}) const;

    /// The points that are nearest to the text, nearest first.
    [[nodiscard]] Points search(const std::string& text, std::size_t most,
                                const Task& task = {}) const;

    /// Each point's position on the map.
    [[nodiscard]] std::vector<Position> layOut(const Task& task = {}) const;

    /// The few-shot learner's guesses, after it has learned the training rows and `taught`.
    [[nodiscard]] std::vector<Guess> guess(const std::vector<Example>& taught, const Points& points,
                                           const Task& task = {}) const;

    /// Its scores for an intent or a slot type, which one of those rows must have.
    [[nodiscard]] std::vector<float> scoreSymbol(const Symbol& symbol,
                                                 const std::vector<Example>& taught,
                                                 const Points& points, const Task& task = {}) const;

private:
    struct Vectors;

    void choosePoints();
    void findCommunities(Vectors& vectors, const Task& task);
    [[nodiscard]] std::vector<std::string> textsOf(const Points& points) const;

    DatasetPtr log_;
    DatasetPtr labelled_;
    std::string encoder_;
    std::vector<Point> points_;
    NeighbourGraph graph_;
    std::size_t communities_ = 0;
    std::shared_ptr<const Vectors> vectors_;
};

using IndexPtr = std::shared_ptr<const UtteranceIndex>;

}  // namespace tailscope
