#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tailscope {

/// A model file: how to reach a team's own model. Reading one runs nothing.
struct ModelDescription {
    std::filesystem::path file;  ///< Absolute.
    std::string text;

    // A program.
    std::vector<std::string> train;
    std::vector<std::string> predict;
    std::string format = "jsonl";
    double trainTimeout = 86'400;

    // A server.
    std::string api;
    std::string url;
    std::string model;
    std::string keyVariable;
    std::string prompt = defaultPrompt;
    std::string options = "{}";  ///< JSON, to merge into each chat request.
    int examples = 8;
    int parallel = 4;
    int retries = 5;

    double timeout = 60;

    static constexpr auto defaultPrompt =
        "You route a user's message to an intent. The intents are:\n{intents}\n"
        "Answer with the name of one intent, and nothing else.";

    /// Both throw InputError, with the line.
    static ModelDescription read(const std::filesystem::path& file);
    static ModelDescription parse(const std::filesystem::path& file, std::string text);

    /// The text of a file with these commands, or this server.
    [[nodiscard]] std::string toYaml() const;
    /// "It runs: python3 model.py", or "It sends text to http://localhost:5005."
    [[nodiscard]] std::string describe() const;
    /// Changes with the file, and with each file that a command names, such as its script.
    [[nodiscard]] std::string fingerprint() const;
};

/// Whether the name is that of a model file, and not of a Transformers classifier.
bool isModelFile(const std::string& name);

}  // namespace tailscope
