#pragma once

#include "core/formats/formats.h"
#include "tests/core/learn/toy_data.h"

namespace tailscope::test {

inline std::filesystem::path writeToyFile(const TemporaryFolder& folder) {
    writeExamples(*datasetOf(toyRows()), {"jsonl"}, folder / "toy.jsonl");
    return folder / "toy.jsonl";
}

}  // namespace tailscope::test
