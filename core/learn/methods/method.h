#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/learn/encoders/encoder.h"
#include "core/learn/label_space.h"

namespace tailscope {

/// What a training row should give.
struct Target {
    int intent = 0;
    std::vector<int> tags;  ///< One for each token.
    Segment segment = Segment::None;
};

struct Batch {
    Inputs inputs;
    std::vector<const Target*> targets;
};

/// Where training is.
struct Step {
    Random random;    ///< This step's own, for dropout and the like.
    double progress;  ///< From 0 to 1 over the run.
};

struct Logits {
    Tensor intents;  ///< A row for each input.
    Tensor tags;     ///< A row for each token, packed. Undefined without slots.
};

/// What a method builds itself from.
struct Materials {
    Parameters& parameters;
    const Vocabulary& vocabulary;
    const LabelSpace& labels;

    [[nodiscard]] std::unique_ptr<Encoder> encoder(const std::string& name = "encoder") const {
        return vocabulary.makeEncoder(parameters, name, labels.hasSlots());
    }
};

/// A way of putting heads on an encoder and of training them. The loop does all the rest.
class Method {
public:
    virtual ~Method() = default;

    /// The loss of each row.
    virtual Tensor losses(const Batch& batch, Step& step) = 0;

    [[nodiscard]] virtual Logits predict(const Inputs& inputs, const Packing& packing) const = 0;
};

/// By the method's name in a spec; methods.cpp has the table.
std::unique_ptr<Method> makeMethod(const std::string& name, const Materials& materials);

std::unique_ptr<Method> makeAggregate(const Materials& materials);

}  // namespace tailscope
