#include "core/hub/catalog.h"

#include "tests/support/http_server.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::SizeIs;

/// With no server, so nothing can be downloaded.
Dataset fromMirror(const std::string& name) {
    return loadCatalogEntry(name, {.mirror = corpora()});
}

std::vector<std::size_t> splitSizes(const Dataset& dataset) {
    return {dataset.rowsOf(Split::Train).size(), dataset.rowsOf(Split::Dev).size(),
            dataset.rowsOf(Split::Test).size()};
}

TEST(Catalog, ListsTheSampleFirst) {
    const auto named = [](const char* name) { return Field(&CatalogEntry::name, name); };
    ASSERT_THAT(catalog(),
                ElementsAre(named("sample"), named("sample-bot"), named("sample-dialogues"),
                            named("snips"), named("top"), named("hwu"), named("banking77"),
                            named("clinc150"), named("hint3-sofmattress"), named("hint3-curekart"),
                            named("smcalflow-small"), named("smcalflow")));
    EXPECT_EQ(catalog()[0].downloadBytes, 0);
    EXPECT_EQ(catalog()[5].downloadBytes, 1'495'084 + 215'590 + 427'527);
}

TEST(Catalog, SuggestsANameForATypo) {
    EXPECT_THAT([] { loadCatalogEntry("snip", {}); }, refusedWith("Did you mean 'snips'?"));
}

TEST(Catalog, TheSampleNeedsNoFiles) {
    const Dataset sample = loadCatalogEntry("sample", {});
    EXPECT_THAT(splitSizes(sample), ::testing::Each(::testing::Gt(200)));
    EXPECT_THAT(sample.intents(), SizeIs(12));
    EXPECT_TRUE(sample.hasSlots());
    EXPECT_THAT(sample.traits.description, HasSubstr("Synthetic"));
}

TEST(Catalog, LoadsSnips) {
    TAILSCOPE_NEEDS_CORPORA();
    const Dataset snips = fromMirror("snips");
    EXPECT_THAT(splitSizes(snips), ElementsAre(13'084, 700, 700));
    EXPECT_THAT(snips.intents(), SizeIs(7));
    EXPECT_THAT(snips.slotTypes(), SizeIs(39));
    EXPECT_THAT(snips.traits.description, HasSubstr("Coucke"));
    EXPECT_FALSE(snips.traits.shuffled);
    EXPECT_FALSE(snips.hasSegments());
}

TEST(Catalog, LoadsTheFlatTreesOfTop) {
    TAILSCOPE_NEEDS_CORPORA();
    const Dataset top = fromMirror("top");
    EXPECT_THAT(splitSizes(top), ElementsAre(17'406, 2'525, 5'086));
    const Example& first = top.examples.at(0);
    EXPECT_EQ(first.intent, "GET_ESTIMATED_DURATION");
    ASSERT_THAT(first.slots, SizeIs(3));
    EXPECT_EQ(first.slots[0].label, "METHOD_TRAVEL");
    EXPECT_EQ(first.slots[0].span, (Span{25, 30}));
    for (const Example& example : top.examples) {
        for (const Slot& slot : example.slots) {
            const std::string_view value = slot.span.of(example.text);
            ASSERT_TRUE(!value.empty() && trimmed(value) == value) << example.text;
        }
    }
}

TEST(Catalog, LoadsHwuWithItsLabelNames) {
    TAILSCOPE_NEEDS_CORPORA();
    const Dataset hwu = fromMirror("hwu");
    EXPECT_THAT(splitSizes(hwu), ElementsAre(18'000, 2'571, 5'144));
    EXPECT_THAT(hwu.intents(), SizeIs(68));
    EXPECT_EQ(hwu.examples.at(2).intent, "datetime_query");
    EXPECT_TRUE(hwu.traits.shuffled);
}

TEST(Catalog, DownloadsTheWordListFromItsOrigin) {
    TAILSCOPE_NEEDS_CORPORA();
    const std::string bytes = loadWordFrequencyFile({.mirror = corpora()});
    const HttpServer server([&bytes](const std::string&) { return HttpReply{.body = bytes}; });
    EXPECT_TRUE(loadWordFrequencyFile({.server = server.url()}) == bytes);
    EXPECT_THAT(server.requests(),
                ElementsAre("/rspeer/wordfreq/912caf64b657478d1dff1138efdc078947d54bb1/"
                            "wordfreq/data/large_en.msgpack.gz"));
}

}  // namespace
}  // namespace tailscope::test
