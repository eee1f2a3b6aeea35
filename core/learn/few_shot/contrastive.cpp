// The loss of prototypical networks (Snell et al. 2017), with a memory bank in place of episodes.
// An intent's prototype is the mean direction of its examples' latest embeddings, and an example is
// left out of its own. So every batch is contrasted with all the intents, at the cost of one pass.

#include "core/learn/few_shot/contrastive.h"

#include "core/base/ranges.h"

namespace tailscope {
namespace {

class PrototypeLoss : public Trainable {
public:
    PrototypeLoss(SentenceEncoder& encoder, const LabelledTexts& examples, const Tensor& embeddings,
                  const Task& task)
        : encoder_(encoder),
          inputs_(encoder.read(examples.texts, {task.stop})),
          labels_(tensorOf(examples.labels)),
          labelCount_(examples.labelCount()),
          bank_(embeddings.clone()) {}

    Parameters& parameters() override { return encoder_.parameters(); }
    TensorMap trainingState() override { return {{"bank", bank_}}; }

    Loss loss(std::span<const std::size_t> rows, Step& step) override {
        constexpr double inverseTemperature = 12;
        const auto unit = [](const Tensor& all) {
            return all / all.norm(2, 1, true).clamp_min(1e-6);
        };
        const Tensor chosen = tensorOf(Indices(rows.begin(), rows.end()));
        const Tensor labels = labels_.index_select(0, chosen);
        const Tensor sums = at::zeros({labelCount_, bank_.size(1)}).index_add_(0, labels_, bank_);
        const Tensor ownPrototypes =
            unit(sums.index_select(0, labels) - bank_.index_select(0, chosen));

        const Tensor embeddings = encoder_.encode(
            transformed(rows, [this](std::size_t row) { return &std::as_const(inputs_)[row]; }),
            &step.random);
        const Tensor cosines =
            embeddings.mm(unit(sums).t())
                .scatter(1, labels.unsqueeze(1), (embeddings * ownPrototypes).sum(1, true));
        bank_.index_copy_(0, chosen, embeddings.detach());
        return {
            at::cross_entropy_loss(inverseTemperature * cosines, labels, {}, at::Reduction::None)};
    }

private:
    SentenceEncoder& encoder_;
    std::vector<Input> inputs_;
    Tensor labels_;
    std::int64_t labelCount_;
    Tensor bank_;
};

}  // namespace

LoopResult tuneContrastively(SentenceEncoder& encoder, const LabelledTexts& examples,
                             const Tensor& embeddings, const RunSpec& spec,
                             const LoopOptions& options, const Task& task) {
    PrototypeLoss prototypes(encoder, examples, embeddings, task);
    LossWeighting mean;
    return fit(prototypes, contrastiveSchedule(spec, examples.texts.size()), mean, spec.seed,
               options, task);
}

}  // namespace tailscope
