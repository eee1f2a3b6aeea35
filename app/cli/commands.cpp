#include "app/cli/commands.h"

#include <fmt/format.h>

#include "core/base/wording.h"
#include "core/learn/spec/settings.h"

namespace tailscope::cli {

void addDatasetArgument(CLI::App& command, DatasetRef& dataset) {
    addParsedOption(command, "DATASET", dataset, DatasetRef::parse,
                    "NAME for its latest version, or NAME@N")
        ->required();
}

CLI::Option* addRunArgument(CLI::App& command, std::string& run) {
    return command.add_option("RUN", run, "A run's id, a prefix of it, or latest");
}

void addSplitOption(CLI::App& command, std::optional<Split>& split,
                    const std::string& description) {
    command.add_option_function<std::string>(
        "--split",
        [&split](const std::string& name) {
            split = parseSplit(name);
            if (!split) throw InputError(unknownChoice("split", name, {"train", "dev", "test"}));
        },
        description);
}

void addSetting(CLI::App& command, RunSpec& spec, const std::string& name) {
    command
        .add_option_function<std::string>(
            "--" + name,
            [&spec, name](const std::string& value) { applySetting(spec, name, value); },
            settingNamed(name).describe())
        ->type_name("VALUE");
}

void addPairsOption(CLI::App& command, const std::string& flag, const std::string& example,
                    const std::function<void(const std::string&, const std::string&)>& take,
                    const std::string& description) {
    const auto takeAll = [=](const std::vector<std::string>& pairs) {
        for (const std::string& pair : pairs) {
            const std::size_t equals = pair.find('=');
            if (equals == std::string::npos)
                throw InputError(fmt::format("Write {} {}.", flag, example));
            take(pair.substr(0, equals), pair.substr(equals + 1));
        }
    };
    command.add_option_function<std::vector<std::string>>(flag, takeAll, description)
        ->allow_extra_args(false);
}

void addForceFlag(CLI::App& command, Console& console) {
    command.add_flag("--force", console.force, "Write even if that overwrites existing work");
}

void addPrecisionOption(CLI::App& app, Precision& precision) {
    app.add_option_function<std::string>(
           "--precision",
           [&precision](const std::string& name) {
               precision = name == "int8" ? Precision::Int8 : Precision::Fp32;
           },
           "int8 makes a pretrained encoder several times as fast. Default: fp32")
        ->check(CLI::IsMember({"fp32", "int8"}));
}

void addEncodingOption(CLI::App& command, std::string& encoding) {
    command.add_option("--encoding", encoding,
                       "The encoding of a file that is not UTF-8, such as windows-1250");
}

void addReadOptions(CLI::App& command, ReadOptions& options) {
    command.add_option("--format", options.format,
                       "The file format. Default: detected from the content");
    addEncodingOption(command, options.encoding);
    command.add_option("--text-column", options.textColumn, "A table's column of utterances");
    command.add_option("--intent-column", options.intentColumn, "A table's column of intents");
    addPairsOption(
        command, "--column", "FIELD=NAME, as in count=Hits",
        [&options](const std::string& field, const std::string& name) {
            options.columns[field] = name;
        },
        "FIELD=NAME: the column that holds id, slots, split, count, segment, program or "
        "confidence");
    command.add_option("--sheet,--language", options.part,
                       "A workbook's sheet, or an export's language");
    command.add_option(
        "--label-map", options.labelMap,
        "Rename labels: a table of old and new, OLD=NEW, or collapse (faq/hours becomes faq)");
}

}  // namespace tailscope::cli
