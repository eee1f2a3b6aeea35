#include "core/workbench/models/model_description.h"

#include <algorithm>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/formats/format.h"
#include "core/io/bad_row.h"
#include "core/io/yaml/yaml_tree.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

const std::vector<std::string> programKeys{"train", "predict", "format", "train-timeout",
                                           "timeout"};
const std::vector<std::string> rasaKeys{"api",      "url",     "key-variable",
                                        "parallel", "retries", "timeout"};
const std::vector<std::string> chatKeys{"api",     "url",   "key-variable", "parallel", "retries",
                                        "timeout", "model", "prompt",       "examples", "options"};

std::string wordIn(const YamlNode& value) {
    if (!value.isScalar())
        throw BadRow("one value is needed here. Put {rows} and the like in quotes.");
    return value.text;
}

double numberIn(const YamlNode& value, double least, double most) {
    const Json number = tryReadJson(wordIn(value));
    if (!number.is_number() || number < least || number > most)
        throw BadRow(fmt::format("write a number from {} to {}.", least, most));
    return number;
}

std::vector<std::string> commandIn(const YamlNode& value) {
    if (value.kind != YamlNode::Kind::List || value.children.empty())
        throw BadRow(
            "a command is a list of words, such as [python3, my_model.py]. No shell is used.");
    return transformed(value.children, wordIn);
}

/// No message repeats the value, which may be a key.
std::string addressIn(const YamlNode& value) {
    const std::string url = wordIn(value);
    if (!url.starts_with("http://") && !url.starts_with("https://"))
        throw BadRow("the url must start with http:// or https://.");
    const std::string folded = foldCase(url);
    if (folded.find('@') < folded.find('/', 8) || folded.find("token=") != std::string::npos ||
        folded.find("key=") != std::string::npos)
        throw BadRow(
            "the url holds a key or a password. Put it in an environment variable, and name that "
            "with key-variable.");
    return url;
}

std::string variableIn(const YamlNode& value) {
    const std::string name = wordIn(value);
    const auto isOfName = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; };
    const bool looksRandom = name.size() > 30 && std::ranges::any_of(name, [](unsigned char byte) {
                                 return std::islower(byte) != 0;
                             });
    if (!std::ranges::all_of(name, isOfName) || looksRandom)
        throw BadRow(
            "key-variable is the name of an environment variable, such as MY_KEY, and never the "
            "key.");
    return name;
}

void takeEntry(ModelDescription& model, const std::string& key, const YamlNode& value) {
    if (key == "train") model.train = commandIn(value);
    if (key == "predict") model.predict = commandIn(value);
    if (key == "format") model.format = exportFormat(wordIn(value)).info.name;
    if (key == "train-timeout") model.trainTimeout = numberIn(value, 0.1, 1e7);
    if (key == "timeout") model.timeout = numberIn(value, 0.1, 1e5);
    if (key == "url") model.url = addressIn(value);
    if (key == "model") model.model = wordIn(value);
    if (key == "key-variable") model.keyVariable = variableIn(value);
    if (key == "prompt") model.prompt = wordIn(value);
    if (key == "examples") model.examples = static_cast<int>(numberIn(value, 0, 200));
    if (key == "parallel") model.parallel = static_cast<int>(numberIn(value, 1, 64));
    if (key == "retries") model.retries = static_cast<int>(numberIn(value, 0, 20));
    if (key != "options") return;
    if (value.kind != YamlNode::Kind::Map)
        throw BadRow("options is a mapping, such as {temperature: 1}.");
    model.options = value.toJson().dump();
}

}  // namespace

ModelDescription ModelDescription::read(const fs::path& file) {
    if (std::error_code ignored;
        !fs::is_regular_file(file, ignored) || fs::file_size(file) > 1'000'000)
        throw InputError(fmt::format("There is no model file at {}.", file.string()));
    return parse(file, readTextFile(file).text);
}

ModelDescription ModelDescription::parse(const fs::path& file, std::string text) {
    const std::vector<YamlNode> documents = readYaml({file, text});
    ModelDescription model{fs::weakly_canonical(fs::absolute(file)), std::move(text)};
    std::size_t line = 1;
    try {
        const YamlNode* api = documents.empty() ? nullptr : documents[0].find("api");
        if (documents.size() != 1 || (api == nullptr && documents[0].find("predict") == nullptr))
            throw BadRow("a model file has a predict command, or an api and a url.");
        if (api != nullptr) model.api = foldCase(wordIn(*api));
        if (api != nullptr && model.api != "rasa" && model.api != "openai")
            throw BadRow(unknownChoice("api", model.api, {"rasa", "openai"}));
        const auto& keys =
            api == nullptr ? programKeys : (model.api == "rasa" ? rasaKeys : chatKeys);
        const std::vector<YamlNode>& entries = documents[0].children;
        for (std::size_t at = 0; at + 1 < entries.size(); at += 2) {
            line = entries[at].line;
            std::string key = foldCase(entries[at].text);
            std::ranges::replace(key, '_', '-');
            if (std::ranges::count(keys, key) == 0) throw BadRow(unknownChoice("key", key, keys));
            takeEntry(model, key, entries[at + 1]);
        }
        if (api != nullptr && model.url.empty()) throw BadRow("the server's url is missing.");
        if (model.api == "openai" && model.model.empty())
            throw BadRow("the name of the model is missing. Write model: NAME.");
    } catch (const InputError& problem) {
        throw InputError(file, line, problem.what());
    }
    return model;
}

std::string ModelDescription::toYaml() const {
    std::string yaml;
    const auto add = [&yaml](const char* key, const auto& value) {
        if (!value.empty()) yaml += fmt::format("{}: {}\n", key, Json(value).dump());
    };
    add("train", train);
    add("predict", predict);
    add("api", api);
    add("url", url);
    add("model", model);
    add("key-variable", keyVariable);
    if (api == "openai") add("prompt", prompt);
    return yaml;
}

std::string ModelDescription::describe() const {
    if (!api.empty()) {
        return fmt::format("It sends text to {}{}.", url,
                           keyVariable.empty() ? "" : ", with the key in " + keyVariable);
    }
    return fmt::format("It runs `{}`{} in {}.", joined(predict, " "),
                       train.empty() ? "" : " and `" + joined(train, " ") + '`',
                       file.parent_path().string());
}

std::string ModelDescription::fingerprint() const {
    constexpr std::uintmax_t largestScript = 10'000'000;
    Sha256 digest;
    digest.add(text);
    for (const auto* command : {&train, &predict}) {
        for (const std::string& word : *command) {
            std::error_code ignored;
            if (const fs::path path = file.parent_path() / word;
                fs::file_size(path, ignored) < largestScript)
                digest.add(sha256(readFile(path)));
        }
    }
    return digest.finish().substr(0, 16);
}

bool isModelFile(const std::string& name) {
    std::error_code ignored;
    return fs::is_regular_file(name, ignored) || name.ends_with(".yml") || name.ends_with(".yaml");
}

}  // namespace tailscope
