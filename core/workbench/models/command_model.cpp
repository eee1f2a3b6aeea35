// A model that is a program: texts in and predictions out, as JSON Lines.

#include <fmt/format.h>
#include <map>

#include <nlohmann/json.hpp>

#include "core/base/process.h"
#include "core/base/scratch_folder.h"
#include "core/base/stopwatch.h"
#include "core/base/wording.h"
#include "core/formats/format.h"
#include "core/io/bad_row.h"
#include "core/io/lines.h"
#include "core/workbench/models/answers.h"
#include "core/workbench/models/own_model.h"

namespace tailscope {
namespace {

using Placeholders = std::map<std::string, std::string>;

/// In one pass, so that a path is never searched for placeholders.
std::string filledIn(std::string_view word, const Placeholders& values) {
    std::string filled;
    while (!word.empty()) {
        const auto found = values.find(std::string(word.substr(0, word.find('}') + 1)));
        filled += found == values.end() ? word.substr(0, 1) : found->second;
        word.remove_prefix(found == values.end() ? 1 : found->first.size());
    }
    return filled;
}

std::string lastWordsOf(std::string_view output) {
    constexpr std::size_t most = 1500;
    output = trimmed(output.substr(output.size() - std::min(output.size(), most)));
    return output.empty() ? "" : " It said:\n" + std::string(output);
}

std::string runCommand(const ModelDescription& model, const char* which,
                       std::vector<std::string> command, const Placeholders& values,
                       ProgramOptions options, const Task& task) {
    for (std::string& word : command) word = filledIn(word, values);
    options.folder = model.file.parent_path();
    Finished finished = runProgram(command, options, task);
    std::string problem;
    if (finished.status != 0) problem = fmt::format("failed with status {}", finished.status);
    if (finished.status == 127) problem = fmt::format("could not run {}", command[0]);
    if (finished.timedOut) {
        problem = fmt::format(
            "wrote nothing for {}, and was ended. If it needs longer, raise {} in that file",
            duration(options.silence),
            which == std::string_view("train") ? "train-timeout" : "timeout");
    }
    if (finished.wroteTooMuch) problem = "wrote far more than was asked for, and was ended";
    if (problem.empty()) return std::move(finished.output);
    throw Error(
        fmt::format("The {} command of {} {}.{}", which, model.file.filename().string(), problem,
                    lastWordsOf(finished.errors.empty() ? finished.output : finished.errors)));
}

class CommandModel : public IntentModel {
public:
    CommandModel(ModelDescription model, std::filesystem::path trained)
        : model_(std::move(model)), trained_(std::move(trained)) {
        if (trained_.empty() && joined(model_.predict, " ").find("{model}") != std::string::npos) {
            throw InputError(fmt::format(
                "The predict command of {} needs a trained {{model}}. Use `train --model` with it.",
                model_.file.filename().string()));
        }
    }

    [[nodiscard]] std::vector<Reading> read(std::span<const std::string> texts, const Task& task,
                                            std::size_t guesses) const override {
        if (texts.empty()) return {};
        task.advance("Waiting for " + model_.file.filename().string());
        const auto count = static_cast<double>(texts.size());
        // A program may read all its input before it writes a line.
        ProgramOptions options{.silence = model_.timeout + model_.timeout * count / 1000,
                               .mostBytes = 1'000'000 + 100'000 * texts.size()};
        for (const std::string& text : texts) {
            // In ASCII, which any locale reads, and with no character that could pass for a line
            // end.
            options.input += Json{{"text", text}}.dump(-1, ' ', true) + '\n';
        }
        const Stopwatch watch;
        const std::string output =
            runCommand(model_, "predict", model_.predict, {{"{model}", trained_}}, options, task);
        const double seconds = watch.seconds();

        const std::string source = "The predict command of " + model_.file.filename().string();
        if (firstInvalidUtf8(output)) throw Error(source + " wrote bytes that are not UTF-8 text.");
        std::vector<std::string> answers;
        LineReader lines(output);
        while (const auto line = lines.next()) {
            if (!trimmed(*line).empty()) answers.emplace_back(*line);
        }
        if (answers.size() != texts.size()) {
            const auto stray = std::ranges::find_if_not(answers, isJson);
            throw Error(fmt::format(
                "{} wrote {} for {}{}. Write one prediction a line, and anything else to standard "
                "error.",
                source, counted(std::ssize(answers), "line"), counted(std::ssize(texts), "text"),
                stray == answers.end() ? "" : ", among them " + shown(*stray)));
        }
        std::vector<Reading> readings = readAnswers(source, texts, answers);
        for (Reading& reading : readings) {
            reading.seconds = seconds / count;
            reading.intents.resize(std::min(reading.intents.size(), guesses));
        }
        return readings;
    }

private:
    ModelDescription model_;
    std::filesystem::path trained_;
};

}  // namespace

IntentModelPtr makeCommandModel(const ModelDescription& model, const ModelContext& context) {
    return std::make_shared<const CommandModel>(
        model, context.trained.empty() ? "" : std::filesystem::absolute(context.trained));
}

void runTraining(const ModelDescription& model, const Dataset& rows,
                 const std::filesystem::path& folder, std::uint64_t seed, const Task& task) {
    const ScratchFolder scratch;
    const std::filesystem::path file =
        scratch / ("train" + exportFormat(model.format).info.extension);
    writeExamples(rows, {model.format, Split::Train}, file, {task.stop});
    std::filesystem::remove_all(folder);
    std::filesystem::create_directories(folder);
    task.advance("Training with " + model.file.filename().string());
    runCommand(model, "train", model.train,
               {{"{rows}", file},
                {"{model}", std::filesystem::absolute(folder)},
                {"{seed}", std::to_string(seed)}},
               {.silence = model.trainTimeout}, task);
}

}  // namespace tailscope
