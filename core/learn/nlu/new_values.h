#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/data/dataset.h"

namespace tailscope {

/// Rewrites training rows with slot values that training has not seen, so that a model learns to
/// find a value from the words around it.
///
/// A slot type's novelty is the share of its uses whose value occurs only once: Good and Turing's
/// estimate of the chance that its next value is new. A value is replaced by a made-up one with
/// that chance. So song titles are nearly always new, and ratings from one to five never are.
class NewValues {
public:
    /// `wordMix` is the chance that each word of a made-up value comes from another value.
    NewValues(const Dataset& dataset, const Rows& training, double wordMix);

    /// `row` must be one of the training rows.
    [[nodiscard]] Example variantOf(const Example& row, Random& random) const;

private:
    using Texts = std::vector<std::string>;

    /// The values of one slot type under one intent.
    struct Pool {
        Texts values;
        Texts singletons;  ///< Those that occur once.
        Texts words;       ///< Of the singletons.
        double novelty = 0;
    };

    [[nodiscard]] std::string makeUp(const Pool& pool, Random& random) const;

    double wordMix_;
    std::map<std::pair<std::string, std::string>, Pool> pools_;  ///< By slot type and intent.
    Texts openWords_;  ///< The words of all the pools with many new values.
};

}  // namespace tailscope
