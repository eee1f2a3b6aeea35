#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/base/error.h"
#include "core/base/scratch_folder.h"
#include "core/data/dataset.h"

namespace tailscope::test {

class TemporaryFolder : public ScratchFolder {
public:
    /// Creates a file in the folder and returns its path.
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;
};

/// A row from "fly to [Oslo](city)".
Example example(std::string_view markedText, std::string intent, Split split = Split::Train,
                std::int64_t count = 1);

/// With ids assigned.
DatasetPtr datasetOf(std::vector<Example> examples);

/// A path in the checkout, and one of the built programs.
std::filesystem::path sourcePath(std::string_view name);
std::filesystem::path programPath(std::string_view name);

/// The folders that TAILSCOPE_DATA and TAILSCOPE_EXPECTED name; empty when they are not set.
std::filesystem::path corpora();
std::filesystem::path expectedAnswers();

/// Matches a callable that throws InputError with `text` in its message.
inline auto refusedWith(const std::string& text) {
    return ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(text));
}

}  // namespace tailscope::test

/// Starts a test that reads `corpora()` or `expectedAnswers()`. `.ci/run` fails on any skip.
#define TAILSCOPE_NEEDS_CORPORA()                                                             \
    if (::tailscope::test::corpora().empty() || ::tailscope::test::expectedAnswers().empty()) \
    GTEST_SKIP() << "Set TAILSCOPE_DATA and TAILSCOPE_EXPECTED to run this test."
