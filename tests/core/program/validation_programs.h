#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/io/file_tree.h"
#include "core/io/lines.h"
#include "core/program/reader.h"

namespace tailscope::test {

struct ValidationProgram {
    Program program;
    std::string canonical;  ///< As the official scorer gives it.
};

/// From lispress-canonical.jsonl.gz in this folder.
inline std::vector<ValidationProgram> validationPrograms(const std::filesystem::path& folder) {
    const std::string text = FileTree().bytes(folder / "lispress-canonical.jsonl.gz");
    std::vector<ValidationProgram> programs;
    LineReader lines(text);
    while (const auto line = lines.next()) {
        const auto row = nlohmann::json::parse(*line);
        programs.push_back(
            {readProgram(row.at("program").get<std::string>()), row.at("canonical")});
    }
    return programs;
}

}  // namespace tailscope::test
