#include "core/learn/model.h"

#include <format>

#include <nlohmann/json.hpp>

#include "core/learn/recipe.h"
#include "core/learn/tag_lattice.h"

namespace tailscope {
namespace {

constexpr int modelFormat = 1;
constexpr std::size_t tokensPerBatch = 1024;

std::string vocabularyPrefix(std::size_t number) {
    return std::format("vocabulary{}.", number);
}

}  // namespace

Model::Model(const RunSpec& spec, const Dataset& dataset, const Rows& training, const Task& task)
    : methodName_(spec.method),
      encoderName_(spec.encoder),
      labels_(LabelSpace::of(dataset, training)),
      cutter_(WordCutter::learn(dataset, training)),
      parameters_(spec.seed) {
    const MethodKind& kind = methodNamed(methodName_);
    if (kind.needsSegments && labels_.segments.size() < 2) {
        throw InputError(std::format(
            "The method {} learns from head, body and tail, and the training rows of {} have none. "
            "Run `enrich` first, or choose Make head, body and tail on the Data page.",
            methodName_, dataset.ref.name));
    }
    std::vector<std::vector<Sentence>> sentences(kind.vocabularyPerSegment ? labels_.segments.size()
                                                                           : 1);
    for (const std::size_t row : training) {
        const Example& example = dataset.examples[row];
        sentences[kind.vocabularyPerSegment ? labels_.segmentNumber(example) : 0].push_back(
            tagged(example));
    }
    for (const std::vector<Sentence>& own : sentences)
        vocabularies_.push_back(learnVocabulary(encoderName_, own, task));
    method_ = kind.make({parameters_, vocabularies_, labels_, transportOf(spec)});
}

Model::Model(const TensorFile& file) : parameters_(0) {
    const auto about = nlohmann::json::parse(file.metadata.at("tailscope"));
    if (about.at("format") > modelFormat) {
        throw Error("This model is from a newer Tailscope. Update Tailscope to use it.");
    }
    about.at("method").get_to(methodName_);
    about.at("encoder").get_to(encoderName_);
    about.at("intents").get_to(labels_.intents);
    about.at("slot_types").get_to(labels_.slotTypes);
    about.at("prefixes").get_to(cutter_.prefixes);
    about.at("suffixes").get_to(cutter_.suffixes);
    about.at("segments").get_to(labels_.segments);
    const MethodKind& kind = methodNamed(methodName_);
    while (vocabularies_.size() < (kind.vocabularyPerSegment ? labels_.segments.size() : 1)) {
        vocabularies_.push_back(
            loadVocabulary(encoderName_, file.under(vocabularyPrefix(vocabularies_.size()))));
    }
    method_ = kind.make({parameters_, vocabularies_, labels_});
    copyAll(file.tensors, parameters_.weights());
}

void Model::save(const std::filesystem::path& path) const {
    const nlohmann::json about{{"format", modelFormat},           {"method", methodName_},
                               {"encoder", encoderName_},         {"intents", labels_.intents},
                               {"slot_types", labels_.slotTypes}, {"prefixes", cutter_.prefixes},
                               {"suffixes", cutter_.suffixes},    {"segments", labels_.segments}};
    TensorFile file{parameters_.weights(), {{"tailscope", about.dump()}}};
    for (std::size_t at = 0; at < vocabularies_.size(); ++at)
        file.add(vocabularyPrefix(at), vocabularies_[at]->save());
    file.write(path);
}

Input Model::read(std::string_view text) const {
    return read(Sentence{text, cutter_.cut(text)});
}

Input Model::read(const Sentence& sentence) const {
    if (vocabularies_.size() == 1) return vocabularies_.front()->read(sentence);
    Input input{.tokens = sentence.tokens};
    for (const auto& vocabulary : vocabularies_)
        input.bySegment.push_back(vocabulary->read(sentence));
    return input;
}

Sentence Model::tagged(const Example& example) const {
    Sentence sentence{example.text, cutter_.cut(example.text)};
    sentence.tags = labels_.tagsOf(example.slots, sentence.tokens);
    return sentence;
}

std::pair<Input, Target> Model::readLabelled(const Example& example) const {
    const Sentence sentence = tagged(example);
    return {read(sentence),
            {labels_.intentNumber(example.intent), sentence.tags, labels_.segmentNumber(example)}};
}

std::vector<Reading> Model::predict(std::span<const Input> inputs, const Task& task) const {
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
        predictBatch(std::exchange(batch, {}), readings);
        tokens = 0;
    }
    return readings;
}

void Model::predictBatch(const Inputs& inputs, std::vector<Reading>& readings) const {
    const Packing packing(inputs);
    const Logits logits = method_->predict(inputs, packing);
    const std::int64_t guesses = std::min<std::int64_t>(3, logits.intents.size(1));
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
        reading.slots = labels_.slotsOf(bestTags(scores, tags), inputs[row]->tokens);
    }
}

}  // namespace tailscope
