#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/analysis/metrics/model_inspection.h"
#include "core/learn/review/out_of_fold.h"
#include "core/learn/train/estimate.h"
#include "core/store/workspace.h"

// An encoder's download size and training time, and the uses of a pretrained one without training.

namespace tailscope {

struct EncoderCost {
    std::string encoder;
    bool needsDownload = false;
    /// 0 if none is needed; absent if the size is unknown.
    std::optional<std::int64_t> downloadBytes;
    std::optional<double> seconds;  ///< Of one run.
    std::string tune;               ///< How the run would use it.
    std::string problem;            ///< Why there is no estimate, if it was refused.

    /// "92 MB to download", "downloaded", "no download".
    [[nodiscard]] std::string describeDownload() const;
};

/// Neither uses the network. The second times a few steps, and gives no time for a model whose
/// config is unknown until it is downloaded.
EncoderCost costOf(const std::string& encoder);
EncoderCost costOf(const RunSpec& spec, TimeEstimator& estimator, const Task& task = {});

/// "few-shot", "fine-tuned", and so on; empty for the network of `tiny`.
std::string describeTune(const EncoderCost& cost);

/// "about 40 s": rounded to the precision that an estimate has.
std::string describeTimeEstimate(double seconds);

/// "It first downloads all-MiniLM-L6-v2 (92 MB).", or empty when these runs need nothing.
std::string describeDownloads(const std::vector<RunSpec>& specs);

/// Predicts from n-grams and the embeddings of `encoder`. `tiny` means n-grams alone, and "" means
/// an encoder that is already downloaded, if any. Only a named encoder is downloaded.
OutOfFoldPredictions predictOutOfFold(Workspace& workspace, const DatasetPtr& dataset,
                                      const std::string& encoder, const Task& task = {});

/// The encoder that tells how near a data set's texts are; `tiny` for n-grams. It is never one that
/// must be downloaded, and one that no run of the data set uses is taken only for small data.
std::string encoderAtHand(Workspace& workspace, const Dataset& dataset);

/// The run's encoder if it is a pretrained one, and else as for `predictOutOfFold`.
std::string encoderForTraffic(Workspace& workspace, const std::optional<Run>& run,
                              const Dataset& log, const Dataset& labelled);

}  // namespace tailscope
