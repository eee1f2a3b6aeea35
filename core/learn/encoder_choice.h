#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/task.h"
#include "core/learn/run_spec.h"
#include "core/learn/transformer/shape.h"

// What can be known of an encoder without loading it.

namespace tailscope {

/// One of the three that the window offers.
struct PlainEncoder {
    Choice choice;
    std::int64_t downloadBytes = 0;
    Shape shape;  ///< So that its time can be estimated before any download.
};

/// Instant, Balanced and Best.
std::vector<PlainEncoder> plainEncoders();

/// Other models that are known to work, to suggest.
std::vector<Choice> suggestedEncoders();

/// Anything but `tiny` is a Hugging Face model's name, or a folder.
bool isPretrained(const std::string& encoder);

/// "all-MiniLM-L6-v2".
std::string shortNameOf(const std::string& encoder);

/// May download its config.json. Throws InputError.
Shape shapeOf(const std::string& encoder, const Task& task = {});

/// Throws InputError unless it is empty, all, frozen or top:N.
void checkTune(const std::string& tune);

/// The layers that do not learn, over embeddings that do not either; absent when everything does.
/// Throws InputError for a model that cannot be tuned so.
std::optional<std::int64_t> frozenLayersOf(const std::string& tune, const Shape& shape,
                                           const std::string& encoder);

bool hasCuda();

/// Fills in what a spec leaves to this machine, and clears what its encoder has no use for. Throws
/// InputError for a device or a precision that the machine lacks.
RunSpec settleEncoder(RunSpec spec);

/// Of a local folder, what changes with its files; otherwise empty.
std::string encoderFingerprint(const std::string& encoder);

}  // namespace tailscope
