#include "core/learn/nlu/model.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/ranges.h"
#include "core/learn/nlu/crf.h"

namespace tailscope {
namespace {

constexpr std::size_t tokensPerBatch = 1024;

std::string vocabularyPrefix(std::size_t number) {
    return fmt::format("vocabulary{}.", number);
}

}  // namespace

Model::Model(const RunSpec& spec, const Dataset& dataset, const Rows& training, const Task& task)
    : methodName_(spec.method),
      hyperparameters_(hyperparametersOf(spec)),
      labels_(LabelSpace::of(dataset, training)),
      encoder_(EncoderSettings::of(spec)),
      splitter_(WordSplitter::learn(dataset, training)),
      parameters_(spec.seed),
      domains_(dataset, training, spec.domains) {
    labels_.domains = domains_.all();
    encoder_.withTokens = labels_.hasSlots();
    const MethodKind& kind = methodNamed(methodName_);
    if (kind.needsSegments && labels_.domains.size() < 2) {
        if (!spec.domains.empty())
            throw InputError(
                fmt::format("The method {} needs two domains to learn from, and the training rows "
                            "have only {}.",
                            methodName_, labels_.domains[0].name));
        throw InputError(fmt::format(
            "The method {} learns from head, body and tail, and the training rows of {} have none. "
            "Run `enrich` first, or choose Make head, body and tail on the Data page.",
            methodName_, dataset.ref.name));
    }
    slotPrior_ = SlotPrior(labels_, dataset, training);
    std::vector<std::vector<Sentence>> sentences(kind.vocabularyPerSegment ? labels_.domains.size()
                                                                           : 1);
    for (const std::size_t row : training) {
        const Example& example = dataset.examples[row];
        sentences[kind.vocabularyPerSegment ? domains_.numberOf(example) : 0].push_back(
            tagged(example));
    }
    for (const std::vector<Sentence>& own : sentences)
        vocabularies_.push_back(learnVocabulary(encoder_, own, task));
    method_ = kind.make({parameters_, vocabularies_, labels_, hyperparameters_});
}

Model::Model(const ModelFile& file, bool int8) : encoder_(file.encoder()), parameters_(0) {
    encoder_.int8 = int8;
    const Json& about = file.about();
    about.at("method").get_to(methodName_);
    about.at("intents").get_to(labels_.intents);
    about.at("slot_types").get_to(labels_.slotTypes);
    about.at("prefixes").get_to(splitter_.prefixes);
    about.at("suffixes").get_to(splitter_.suffixes);
    about.at("segments").get_to(labels_.domains);
    logitBias_ = about.value("leanings", logitBias_);
    if (!logitBias_.empty() && logitBias_.size() != labels_.intents.size())
        throw Error("The saved logit biases do not match the intents.");
    slotPrior_ = SlotPrior(labels_, about.value("slot_prior", Json::array()));
    encoder_.withTokens = labels_.hasSlots();
    const MethodKind& kind = methodNamed(methodName_);
    while (vocabularies_.size() < (kind.vocabularyPerSegment ? labels_.domains.size() : 1)) {
        vocabularies_.push_back(
            loadVocabulary(encoder_, file.tensors().under(vocabularyPrefix(vocabularies_.size()))));
    }
    hyperparameters_ =
        hyperparametersOf({.method = methodName_,
                           .hyperparameters = about.value("hyperparameters", Hyperparameters())});
    method_ = kind.make({parameters_, vocabularies_, labels_, hyperparameters_});
    file.tensors().readInto(parameters_.weights());
}

ModelContents Model::contents() const {
    TensorFile file{parameters_.weights()};
    for (std::size_t at = 0; at < vocabularies_.size(); ++at)
        file.add(vocabularyPrefix(at), vocabularies_[at]->save());
    return {{{"method", methodName_},
             {"hyperparameters", hyperparameters_},
             {"intents", labels_.intents},
             {"slot_types", labels_.slotTypes},
             {"prefixes", splitter_.prefixes},
             {"suffixes", splitter_.suffixes},
             {"segments", labels_.domains},
             {"slot_prior", slotPrior_.toJson()},
             {"leanings", logitBias_}},
            std::move(file),
            encoder_,
            vocabularies_[0]->pretrainedFolder()};
}

std::vector<Input> Model::read(std::span<const std::string> texts, const Task& task) const {
    return readAll(transformed(texts, [this](const std::string& text) { return sentenceOf(text); }),
                   task);
}

std::vector<Input> Model::read(const Dataset& dataset, const Rows& rows, const Task& task) const {
    return readAll(
        transformed(rows,
                    [&](std::size_t row) { return sentenceOf(inputOf(dataset.examples[row])); }),
        task);
}

std::vector<Input> Model::readAll(const std::vector<Sentence>& sentences, const Task& task) const {
    std::vector<Input> all(sentences.size());
    for (const auto& vocabulary : vocabularies_) {
        std::vector<Input> inputs = transformed(sentences, [&](const Sentence& sentence) {
            task.throwIfStopped();
            return vocabulary->read(sentence);
        });
        vocabulary->complete(inputs, task);
        if (vocabularies_.size() == 1) return inputs;
        for (std::size_t at = 0; at < all.size(); ++at) {
            all[at].tokens = inputs[at].tokens;
            all[at].isCutShort = inputs[at].isCutShort;
            all[at].bySegment.push_back(std::move(inputs[at]));
        }
    }
    return all;
}

const std::string& Model::inputOf(const Example& example) const {
    return encoder_.name == vectorsEncoder ? example.extra : example.text;
}

Sentence Model::sentenceOf(const std::string& text) const {
    return {text, encoder_.name == vectorsEncoder ? std::vector<Span>(1) : splitter_.cut(text)};
}

Sentence Model::tagged(const Example& example) const {
    Sentence sentence = sentenceOf(inputOf(example));
    sentence.tags = labels_.tagsOf(example.slots, sentence.tokens);
    return sentence;
}

std::pair<std::vector<Input>, std::vector<Target>> Model::readLabelled(const Dataset& dataset,
                                                                       const Rows& rows,
                                                                       const Task& task) const {
    std::vector<Sentence> sentences;
    std::vector<Target> targets;
    for (const std::size_t row : rows) {
        task.throwIfStopped();
        const Example& example = dataset.examples[row];
        sentences.push_back(tagged(example));
        targets.push_back({labels_.intentNumber(example.intent), sentences.back().tags,
                           domains_.numberOf(example)});
    }
    return {readAll(sentences, task), std::move(targets)};
}

std::vector<Reading> Model::predict(std::span<const Input> inputs, const Task& task,
                                    std::size_t guesses) const {
    const at::NoGradGuard noGradients;
    std::vector<Reading> readings;
    readings.reserve(inputs.size());
    Inputs batch;
    std::size_t tokens = 0;
    for (const Input& input : inputs) {
        batch.push_back(&input);
        tokens += input.tokens.size();
        if (tokens < tokensPerBatch && &input != &inputs.back()) continue;
        task.throwIfStopped();
        predictBatch(std::exchange(batch, {}), guesses, readings);
        tokens = 0;
    }
    return readings;
}

void Model::predictBatch(const Inputs& inputs, std::size_t mostGuesses,
                         std::vector<Reading>& readings) const {
    const Packing packing(inputs);
    Logits logits = method_->predict(inputs, packing);
    if (!logitBias_.empty()) logits.intents = logits.intents + tensorOf(logitBias_);
    const auto guesses = static_cast<std::int64_t>(std::min(mostGuesses, labels_.intents.size()));
    const auto [confidences, intents] = logits.intents.softmax(1).topk(guesses, 1);
    const std::int64_t tags = labels_.tagCount();
    for (std::int64_t row = 0; row < packing.sentences(); ++row) {
        Reading& reading = readings.emplace_back();
        for (std::int64_t at = row * guesses; at < (row + 1) * guesses; ++at) {
            reading.intents.push_back({labels_.intents[elementsOf<std::int64_t>(intents)[at]],
                                       elementsOf(confidences)[at]});
        }
        if (!labels_.hasSlots()) continue;
        const auto scores =
            elementsOf(logits.tags).subspan(packing.begin(row) * tags, packing.length(row) * tags);
        slotPrior_.apply(elementsOf<std::int64_t>(intents)[row * guesses], scores, tags);
        reading.slots = labels_.slotsOf(bestTags(scores, tags), inputs[row]->tokens);
    }
}

}  // namespace tailscope
