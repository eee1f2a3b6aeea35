#pragma once

#include <string>

#include "core/data/dataset.h"
#include "core/learn/spec/run_spec.h"

// Resolves a spec as the user gave it into the one that is run.

namespace tailscope {

/// What the machine that trains a run has.
struct Hardware {
    bool hasGpu = false;
    bool hasBf16 = false;
    std::string howToGetAGpu;  ///< For the error message.

    static Hardware local();

    /// Throws InputError for a device or a precision that it lacks.
    void check(const RunSpec& spec) const;
};

/// For a pretrained encoder, a parser or the few-shot learner.
int defaultThreads();

/// Fills in the encoder's settings and the threads, and clears what the encoder does not use.
RunSpec resolveEncoder(RunSpec spec, const Hardware& hardware = Hardware::local());

/// Validates the spec, gives a parser to data that has only programs, chooses `tune` if it is not
/// given, and resolves the encoder. Throws InputError.
ResolvedSpec resolveModel(RunSpec spec, const Dataset& dataset,
                          const Hardware& hardware = Hardware::local());

/// Changes when a local file that the spec names changes; empty if it names none.
std::string filesFingerprint(const RunSpec& spec);

}  // namespace tailscope
