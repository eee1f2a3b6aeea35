#include "core/analysis/review/out_of_fold.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

TEST(SentenceEmbeddings, TellWhatSharedLettersCannot) {
    // No two texts have a letter in common. Even rows mean one thing, and odd ones another.
    std::vector<Example> rows;
    SentenceEmbeddings embeddings{"made-up", 2};
    for (std::size_t row = 0; row < 60; ++row) {
        const std::string character{'\xe4', '\xb8', static_cast<char>(0x80 + row)};
        rows.push_back(example(character, row % 2 == 0 ? "even" : "odd"));
        embeddings.values.push_back(row % 2 == 0 ? 1 : -1);
        embeddings.values.push_back(static_cast<float>(row) / 100);
        embeddings.textOfRow.push_back(row);
    }
    rows[20].intent = "odd";
    const DatasetPtr dataset = datasetOf(rows);

    const OutOfFoldPredictions with(dataset, {}, embeddings);
    EXPECT_EQ(with.encoder(), "made-up");
    for (std::size_t row = 0; row < rows.size(); ++row) {
        EXPECT_EQ(with.labelErrorScore(row) > 0, row == 20) << row;
    }
    EXPECT_NEAR(with.on(20).confidence + with.on(20).ownConfidence, 1, 1e-5);
    EXPECT_EQ(with.similar(0, {.name = "odd"}).at(0).row, 20U);

    const OutOfFoldPredictions without(dataset);
    EXPECT_EQ(without.encoder(), "tiny");
    EXPECT_EQ(without.similar(0, {.name = "odd"}).at(0).similarity, 0);
}

}  // namespace
}  // namespace tailscope::test
