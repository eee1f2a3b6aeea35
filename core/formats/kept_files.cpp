#include "core/formats/kept_files.h"

#include <algorithm>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/json.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

fs::path confined(const fs::path& name) {
    fs::path inside;
    for (const fs::path& part : name.lexically_normal().relative_path()) {
        if (!part.empty() && part != "." && part != "..") inside /= part;
    }
    return inside.empty() ? "nlu" : inside;
}

}  // namespace

std::string keepFiles(std::vector<KeptFile> files) {
    if (files.empty()) return {};
    Json json;
    for (KeptFile& file : files) {
        Json& kept = json["kept_files"].emplace_back(Json{{"name", file.name.generic_string()},
                                                          {"format", file.format},
                                                          {"split", nameOf(file.split)},
                                                          {"encoding", file.encoding},
                                                          {"bom", file.hasByteOrderMark}});
        kept["text"] = std::move(file.text);
    }
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::vector<KeptFile> keptFiles(const std::string& extra) {
    std::vector<KeptFile> files;
    if (!extra.starts_with(R"({"kept_files":)")) return files;
    Json json = readJson(extra);
    for (Json& kept : json.at("kept_files")) {
        addKeptFile(
            files, {.name = confined(kept.at("name").get<std::string>()),
                    .format = kept.at("format").get<std::string>(),
                    .split = parseSplit(kept.at("split").get<std::string>()).value_or(Split::Train),
                    .encoding = kept.at("encoding").get<std::string>(),
                    .hasByteOrderMark = kept.at("bom").get<bool>(),
                    .text = std::move(kept.at("text").get_ref<std::string&>())});
    }
    return files;
}

void addKeptFile(std::vector<KeptFile>& files, KeptFile file) {
    const fs::path wanted = file.name;
    for (int number = 2; std::ranges::count(files, file.name, &KeptFile::name) > 0; ++number) {
        file.name.replace_filename(
            fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
    }
    files.push_back(std::move(file));
}

}  // namespace tailscope
