#include "core/learn/parser/grammar/word_vectors.h"

#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;

class WordVectors : public ::testing::Test {
protected:
    parsing::WordVectors read(std::string_view text, std::size_t common = 100) {
        return parsing::readWordVectors(folder.write("vectors.txt", text), common,
                                        [](const std::string& word) { return word == "lunch"; });
    }

    TemporaryFolder folder;
};

TEST_F(WordVectors, ReadsGloveAndWord2vecAlike) {
    for (const char* text : {"the 1 -2.5\nLunch 3e-1 4\n", "2 2\nthe 1 -2.5 \nLunch 3e-1 4 \n",
                             "\xEF\xBB\xBFthe\t1\t-2.5\r\n\r\nLunch 0.3 4"}) {
        const parsing::WordVectors vectors = read(text);
        EXPECT_EQ(vectors.width, 2U);
        EXPECT_THAT(vectors.words, ElementsAre("the", "lunch"));
        EXPECT_THAT(vectors.values, ElementsAre(1, -2.5, 0.3F, 4));
    }
}

TEST_F(WordVectors, KeepsTheCommonestAndThoseThatAreWanted) {
    const parsing::WordVectors vectors = read("the 1\nThe 2\nof 3\nzebra 4\nlunch 5\n", 2);
    EXPECT_THAT(vectors.words, ElementsAre("the", "of", "lunch"));
    EXPECT_THAT(vectors.values, ElementsAre(1, 3, 5));
}

TEST_F(WordVectors, SkipsAWordWithSpacesInIt) {
    EXPECT_THAT(read("a 1 2\n. . . 3 4\nb 5 6\n").words, ElementsAre("a", "b"));
}

TEST_F(WordVectors, NamesTheLineThatIsWrong) {
    EXPECT_THAT([&] { read("a 1 2\nb 3\n"); }, refusedWith("line 2"));
    EXPECT_THAT([&] { read("a 1 2\nb 3 nan\n"); }, refusedWith("'nan' is not a number"));
    EXPECT_THAT([&] { read("2 300\n"); }, refusedWith("no vectors"));
    EXPECT_THAT([&] { read("just some prose\n"); }, refusedWith("GloVe or word2vec"));
}

}  // namespace
}  // namespace tailscope::test
