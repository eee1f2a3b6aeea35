#include "core/learn/exchange/classifier.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/base/ranges.h"
#include "core/base/stopwatch.h"
#include "core/data/intent_set.h"
#include "core/formats/bio.h"
#include "core/hub/models.h"
#include "core/io/json/json_path.h"
#include "core/io/json/json_text.h"
#include "core/learn/nn/transformer/pieces.h"
#include "core/learn/nn/transformer/pretrained.h"
#include "core/learn/nn/transformer/transformer.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/spec/resolve.h"
#include "core/text/words.h"

namespace tailscope {
namespace {

/// What config.json says of the head.
struct HeadConfig {
    std::vector<std::string> labels;
    bool tagsTokens = false;
    bool isMultiLabel = false;
    bool poolsMean = false;

    HeadConfig(const std::string& name, const Task& task) {
        const Json config = tryReadJson(readFile(fetchModelConfig(name, task)));
        const std::string kind = stringOrJson(valueAt(config, "architectures.0"));
        tagsTokens = kind.ends_with("ForTokenClassification");
        if (!tagsTokens && !kind.ends_with("ForSequenceClassification")) {
            throw InputError(
                fmt::format("{} is not a fine-tuned classifier of sequences or tokens. To train "
                            "one on it, name it with --encoder.",
                            name));
        }
        const Json& names = memberOf(config, "id2label");
        for (std::size_t at = 0; at < names.size(); ++at)
            labels.push_back(cleanLabel(stringMemberOf(names, std::to_string(at).c_str())));
        if (names.is_null())
            labels = {"LABEL_0", "LABEL_1"};  // The library leaves its default out.
        if (labels.size() < 2 || std::ranges::count(labels, "") > 0)
            throw InputError(fmt::format(
                "The id2label in the config.json of {} does not name two or more labels from 0 up.",
                name));
        isMultiLabel = memberOf(config, "problem_type") == "multi_label_classification";
        poolsMean = memberOf(config, "classifier_pooling") == "mean";
    }
};

class Classifier : public IntentModel {
public:
    Classifier(const std::string& name, const Task& task, Precision precision)
        : head_(name, task),
          model_(name, task),
          compute_{.device = deviceNamed(resolveEncoder({.encoder = name}).device),
                   .int8 = precision == Precision::Int8},
          embeddings_(model_.config(), model_.embeddings(), compute_.device),
          stack_(model_.config(), model_.layers(0, model_.config().layers), compute_) {
        const std::int64_t width = model_.config().width;
        const bool isModern = model_.config().isModern();
        if (!head_.tagsTokens || isModern) pooler_ = model_.linear(names().pooler, width, width);
        if (isModern) norm_ = model_.norm("head.norm", width);
        classifier_ = model_.linear(head_.tagsTokens ? "classifier" : names().classifier, width,
                                    std::ssize(head_.labels));
        if (const auto slots = model_.folder() / "slots";
            !head_.tagsTokens && exists(slots / "config.json"))
            tagger_ = loadClassifier(slots, task, precision);
    }

    [[nodiscard]] std::vector<Reading> read(std::span<const std::string> texts, const Task& task,
                                            std::size_t guesses) const override {
        constexpr std::size_t subwordsAtOnce = 768;
        useThreads(defaultThreads());
        const at::NoGradGuard noGradients;
        const Stopwatch watch;
        std::vector<Reading> readings;
        while (readings.size() < texts.size()) {
            task.advance("Predicting",
                         static_cast<double>(readings.size()) / static_cast<double>(texts.size()));
            std::vector<Input> inputs;
            Sequences batch;
            for (const std::string& text : texts.subspan(readings.size())) {
                inputs.push_back(tokenizeInput(model_.tokenizer(), {text, splitTokens(text)},
                                               model_.config().longest, false));
                batch.add(inputs.back().ids);
                if (batch.ids.size() >= subwordsAtOnce) break;
            }
            const Tensor logits = logitsOf(batch);
            for (std::int64_t at = 0; at < batch.texts(); ++at) {
                readings.push_back(
                    head_.tagsTokens
                        ? tag(inputs[at], logits.narrow(0, batch.starts[at], batch.length(at)))
                        : classify(logits[at], guesses));
            }
        }
        std::vector<Reading> tagged =
            tagger_ ? tagger_->read(texts, {task.stop}, 1) : std::vector<Reading>();
        for (std::size_t at = 0; at < readings.size(); ++at) {
            readings[at].seconds = watch.seconds() / static_cast<double>(texts.size());
            readings[at].hasSlots = head_.tagsTokens || tagger_;
            if (tagger_) readings[at].slots = std::move(tagged[at].slots);
        }
        return readings;
    }

private:
    [[nodiscard]] const HeadNames& names() const {
        return familyNamed(model_.config().family).head;
    }

    /// A row for each subword or for each text.
    [[nodiscard]] Tensor logitsOf(const Sequences& batch) const {
        const TransformerConfig& config = model_.config();
        Tensor rows = stack_(embeddings_(batch, nullptr), batch, nullptr).cpu();
        const bool poolsMean = head_.poolsMean && config.isModern();
        if (!head_.tagsTokens)
            rows = Pooling{poolsMean ? Pooling::Mode::Mean : Pooling::Mode::First}(rows, batch);
        if (pooler_.weight.defined()) rows = at::addmm(pooler_.bias, rows, pooler_.weight);
        if (config.isModern()) {
            rows = at::layer_norm(at::gelu(rows), {config.width}, norm_.weight, norm_.bias,
                                  config.epsilon);
        } else if (!head_.tagsTokens) {
            rows = names().hasRelu ? rows.relu() : rows.tanh();
        }
        rows = at::addmm(classifier_.bias, rows, classifier_.weight);
        if (!rows.isfinite().all().item<bool>())
            throw Error(fmt::format("The model in {} gives values that are not numbers.",
                                    model_.folder().string()));
        return rows;
    }

    [[nodiscard]] Reading classify(const Tensor& logits, std::size_t guesses) const {
        const Tensor all = head_.isMultiLabel ? logits.sigmoid() : logits.softmax(0);
        const std::size_t count =
            head_.isMultiLabel ? head_.labels.size() : std::min(guesses, head_.labels.size());
        const auto [chances, labels] = all.topk(static_cast<std::int64_t>(count));
        Reading reading;
        for (const std::int64_t label : elementsOf<const std::int64_t>(labels))
            reading.intents.push_back(
                {head_.labels[label], elementsOf(chances)[reading.intents.size()]});
        if (!head_.isMultiLabel) return reading;
        // The set of the labels that are likelier than not, and the chance of its weakest.
        reading.declined = reading.intents[0].confidence < 0.5;
        reading.intents.resize(std::max<std::int64_t>(1, (all >= 0.5).sum().item<std::int64_t>()));
        reading.intents = {{joinIntents(transformed(reading.intents, &IntentGuess::intent)),
                            reading.intents.back().confidence}};
        return reading;
    }

    /// A word takes the tag of its first subword.
    [[nodiscard]] Reading tag(const Input& input, const Tensor& logits) const {
        const Tensor best = logits.argmax(1);
        const auto tags = transformed(input.firstPieces, [&](std::int32_t piece) -> std::string {
            if (piece + 1 == std::ssize(input.ids)) return "O";
            const std::string& label = head_.labels[elementsOf<const std::int64_t>(best)[piece]];
            return isTag(label) ? label : "I-" + label;
        });
        return {.intents = {{"", 1}},
                .slots = slotsFromTags(input.tokens,
                                       std::vector<std::string_view>(tags.begin(), tags.end())),
                .hasIntent = false,
                .hasConfidence = false};
    }

    HeadConfig head_;
    Pretrained model_;
    Compute compute_;
    Embeddings embeddings_;
    Stack stack_;
    Affine pooler_;
    Affine norm_;
    Affine classifier_;
    IntentModelPtr tagger_;
};

}  // namespace

IntentModelPtr loadClassifier(const std::string& name, const Task& task, Precision precision) {
    if (TransformerConfig::read(fetchModelConfig(name, task), name).isCausal())
        throw InputError(name +
                         " is a language model. Serve it, and name its address in a model file.");
    return std::make_shared<const Classifier>(name, task, precision);
}

}  // namespace tailscope
