// A model for each segment, which sees that segment's rows alone: even its vocabulary is its own.
// Prediction averages their probabilities (Kumar et al. 2022, section 3.3).

#include "core/learn/nlu/methods/heads.h"

namespace tailscope {
namespace {

Inputs asReadBy(std::size_t segment, Inputs inputs) {
    for (const Input*& input : inputs) input = &input->bySegment[segment];
    return inputs;
}

class PerSegment : public Method {
public:
    explicit PerSegment(const MethodContext& context) {
        for (const Domain& domain : context.labels.domains) {
            encoders_.push_back(context.encoder(domain.prefix() + "encoder", encoders_.size()));
            heads_.emplace_back(context, *encoders_.back(), domain.prefix() + "heads");
        }
    }

    Loss loss(const Batch& batch, Step& step) override {
        const std::uint64_t seed = step.random.next();
        Tensor losses = at::zeros({std::ssize(batch.inputs)});
        for (const auto& [segment, rows] : batch.rowsBySegment()) {
            const Batch own = batch.only(rows);
            const Packing packing(own.inputs);
            Random random(seed, segment);
            const Encoding encoding =
                encoders_[segment]->encode(asReadBy(segment, own.inputs), packing, &random);
            losses = losses.index_add(0, tensorOf(rows),
                                      jointLosses(heads_[segment](encoding), own, packing));
        }
        return {losses};
    }

    [[nodiscard]] Logits predict(const Inputs& inputs, const Packing& packing) const override {
        std::vector<Logits> all;
        all.reserve(heads_.size());
        for (const Heads& heads : heads_)
            all.push_back(heads(encodeBy(all.size(), inputs, packing)));
        return meanOfProbabilities(all);
    }

    /// The mean of the models' embeddings, as in section 5.2.1.
    [[nodiscard]] Encoding encode(const Inputs& inputs, const Packing& packing) const override {
        std::vector<Tensor> all;
        while (all.size() < encoders_.size())
            all.push_back(encodeBy(all.size(), inputs, packing).sentences);
        return {at::stack(all).mean(0)};
    }

private:
    [[nodiscard]] Encoding encodeBy(std::size_t segment, const Inputs& inputs,
                                    const Packing& packing) const {
        return encoders_[segment]->encode(asReadBy(segment, inputs), packing, nullptr);
    }

    std::vector<std::unique_ptr<Encoder>> encoders_;
    std::vector<Heads> heads_;
};

}  // namespace

std::unique_ptr<Method> makePerSegment(const MethodContext& context) {
    return std::make_unique<PerSegment>(context);
}

}  // namespace tailscope
