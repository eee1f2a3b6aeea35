#include "core/workbench/cluster/slurm_settings.h"

#include <fmt/format.h>
#include <regex>

#include "core/base/error.h"
#include "core/base/wording.h"

namespace tailscope {
namespace {

std::string checked(const std::string& key, const std::string& value, const char* pattern,
                    const char* example) {
    if (value.size() < 200 && std::regex_match(value, std::regex(pattern))) return value;
    throw InputError(
        fmt::format("'{}' is no value for {}. Write it like {}.", value, key, example));
}

int wholeNumber(const std::string& key, const std::string& value) {
    return std::stoi(checked(key, value, R"(\d{1,9})", "20"));
}

}  // namespace

std::string SlurmSettings::clusters() const {
    std::string names;
    for (const std::string& option : options) {
        if (option.starts_with("--clusters=") || option.starts_with("--cluster="))
            names = option.substr(option.find('=') + 1);
    }
    return names;
}

void SlurmSettings::set(const std::string& key, const std::string& value) {
    if (key == "partition") {
        partition = checked(key, value, R"(\S+)", "gpu");
    } else if (key == "account") {
        account = checked(key, value, R"(\S+)", "nlu");
    } else if (key == "time") {
        time = checked(key, value, R"((\d+-)?\d+(:\d+){0,2})", "90, 1:30:00 or 2-00:00:00");
    } else if (key == "memory" || key == "mem") {
        memory = checked(key, value, R"(\d+([KMGTkmgt][Bb]?)?)", "8G");
    } else if (key == "gpus") {
        gpus = checked(key, value, R"(([\w.-]+:)?\d+)", "1 or a100:1");
    } else if (key == "throttle") {
        throttle = wholeNumber(key, value);
    } else if (key == "array-limit") {
        arrayLimit = wholeNumber(key, value);
    } else if (key == "options") {
        options.push_back(checked(key, value, "--.+", "--qos=high"));
    } else if (key == "setup") {
        setup.push_back(value);
    } else {
        throw InputError(unknownChoice("Slurm setting", key,
                                       {"partition", "account", "time", "memory", "gpus",
                                        "throttle", "array-limit", "options", "setup"}));
    }
}

}  // namespace tailscope
