#include "core/learn/model.h"

#include <format>

#include <nlohmann/json.hpp>

#include "core/learn/tag_lattice.h"

namespace tailscope {
namespace {

constexpr int modelFormat = 1;
constexpr std::size_t tokensPerBatch = 1024;

}  // namespace

Model::Model(const RunSpec& spec, const Dataset& dataset, const Rows& training)
    : methodName_(spec.method),
      encoderName_(spec.encoder),
      labels_(LabelSpace::of(dataset, training)),
      cutter_(WordCutter::learn(dataset, training)),
      parameters_(spec.seed) {
    std::vector<Sentence> sentences;
    sentences.reserve(training.size());
    for (const std::size_t row : training) sentences.push_back(tagged(dataset.examples[row]));
    vocabulary_ = learnVocabulary(encoderName_, sentences);
    method_ = makeMethod(methodName_, {parameters_, *vocabulary_, labels_});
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
    vocabulary_ = loadVocabulary(encoderName_, file);
    method_ = makeMethod(methodName_, {parameters_, *vocabulary_, labels_});
    copyAll(file.tensors, parameters_.weights());
}

void Model::save(const std::filesystem::path& path) const {
    const nlohmann::json about{{"format", modelFormat},           {"method", methodName_},
                               {"encoder", encoderName_},         {"intents", labels_.intents},
                               {"slot_types", labels_.slotTypes}, {"prefixes", cutter_.prefixes},
                               {"suffixes", cutter_.suffixes}};
    TensorFile file{parameters_.weights(), {{"tailscope", about.dump()}}};
    vocabulary_->save(file);
    file.write(path);
}

Input Model::read(std::string_view text) const {
    return vocabulary_->read({text, cutter_.cut(text)});
}

Sentence Model::tagged(const Example& example) const {
    Sentence sentence{example.text, cutter_.cut(example.text)};
    sentence.tags = labels_.tagsOf(example.slots, sentence.tokens);
    return sentence;
}

std::pair<Input, Target> Model::readLabelled(const Example& example) const {
    const Sentence sentence = tagged(example);
    return {vocabulary_->read(sentence),
            {labels_.intentNumber(example.intent), sentence.tags, example.segment}};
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
