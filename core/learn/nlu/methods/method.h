#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/learn/nlu/encoders/encoder.h"
#include "core/learn/nlu/label_space.h"
#include "core/learn/spec/choice_table.h"
#include "core/learn/spec/hyperparameters.h"
#include "core/learn/spec/recipe.h"
#include "core/learn/train/step.h"

namespace tailscope {

/// The gold labels of a training row.
struct Target {
    int intent = 0;
    std::vector<int> tags;  ///< One for each token.
    int segment = 0;        ///< A position in `LabelSpace::domains`.
};

struct Batch {
    Inputs inputs;
    std::vector<const Target*> targets;

    /// Each row's segment number.
    [[nodiscard]] Tensor segments() const;
    /// These two cover only the segments present in the batch.
    [[nodiscard]] std::map<int, std::vector<std::int64_t>> rowsBySegment() const;
    [[nodiscard]] std::vector<std::pair<int, int>> segmentPairs() const;

    [[nodiscard]] Batch only(const std::vector<std::int64_t>& rows) const;
};

struct Logits {
    Tensor intents;  ///< A row for each input.
    Tensor tags;     ///< A row for each token, packed. Undefined without slots.
};

/// The arguments of a method's constructor.
struct MethodContext {
    Parameters& parameters;
    /// One vocabulary, or one per segment under `MethodKind::vocabularyPerSegment`.
    const std::vector<std::unique_ptr<Vocabulary>>& vocabularies;
    const LabelSpace& labels;
    Hyperparameters hyperparameters;

    [[nodiscard]] std::unique_ptr<Encoder> encoder(const std::string& name = "encoder",
                                                   std::size_t vocabulary = 0) const {
        return vocabularies[vocabulary]->makeEncoder(parameters, name, labels.hasSlots());
    }
};

class Masks;

/// A training method: its encoders, its heads and its loss.
class Method {
public:
    virtual ~Method() = default;

    virtual Loss loss(const Batch& batch, Step& step) = 0;

    [[nodiscard]] virtual Logits predict(const Inputs& inputs, const Packing& packing) const = 0;

    /// Encodes without dropout, and before any mask or head.
    [[nodiscard]] virtual Encoding encode(const Inputs& inputs, const Packing& packing) const = 0;

    virtual Masks* masks() { return nullptr; }

    /// The tensors, besides the model's parameters, that a checkpoint must save and restore.
    [[nodiscard]] virtual TensorMap trainingState() const { return {}; }
};

/// A row of the table in methods.cpp.
struct MethodKind {
    ChoiceText choice;
    std::unique_ptr<Method> (*make)(const MethodContext&);
    bool needsSegments = true;
    bool vocabularyPerSegment = false;
};

/// Throws InputError for an unknown name.
const MethodKind& methodNamed(const std::string& name);

std::unique_ptr<Method> makeAggregate(const MethodContext& context);
std::unique_ptr<Method> makePerSegment(const MethodContext& context);
std::unique_ptr<Method> makeMultihead(const MethodContext& context);
std::unique_ptr<Method> makeDmg(const MethodContext& context);
std::unique_ptr<Method> makeDmgPlusPlus(const MethodContext& context);
std::unique_ptr<Method> makeTransport(const MethodContext& context);
std::unique_ptr<Method> makeCombined(const MethodContext& context);

}  // namespace tailscope
