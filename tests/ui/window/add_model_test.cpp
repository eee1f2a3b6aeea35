#include <QAbstractButton>
#include <QTest>

#include "core/base/files.h"
#include "core/workbench/runs.h"
#include "tests/support/http_server.h"
#include "tests/support/word_model.h"
#include "tests/ui/window/driver.h"

namespace tailscope::test {
namespace {

class AddAModel : public WindowTest {
protected:
    AddAModel() {
        importFile("bot.csv", wordModelRows());
        click("Train page");
        click("Add a model…");
    }
};

TEST_F(AddAModel, AProgramIsTriedTrainedAndAskedAboutAgainWhenItChanges) {
    folder.write("model.sh", wordModelScript);
    choose("Kind", "A program");
    type("Predict command", "sh missing.sh");
    click("Try it");
    waitForText("The predict command of my_model.yml failed");

    choose("Kind", "A model file");
    type("Model file", QString::fromStdString(folder.write("own.yml", wordModelFile)));
    waitForText("It runs `sh model.sh predict");
    type("Sentence to try", "cancel that");
    click("Try it");
    waitForText("cancel  ·  80.0% sure");
    click("Train it");
    waitUntilIdle();
    const auto run = Workspace(workspacePath()).run("latest");
    EXPECT_EQ(run.scores.at(Split::Test).at(Segment::None).intentAccuracy->value, 0.75);

    folder.write("own.yml", std::string(wordModelFile) + "timeout: 9\n");
    openWindow();
    click("Train page");
    click("Review this model…");
    click("Allow it");
    waitForText("Press Enter to run your model");
    type("Try a sentence", "cancel that");
    QTest::keyClick(find("Try a sentence"), Qt::Key_Return);
    waitForText("80.0%");
}

TEST_F(AddAModel, AServerGetsNothingUntilTheWindowHasSaidHowManyRowsAndWhere) {
    const HttpServer server([](const std::string& /*path*/) {
        return HttpReply{.body = R"({"choices": [{"message": {"content": "cancel"}}]})"};
    });
    choose("Kind", "An OpenAI-compatible chat endpoint");
    type("Address", QString::fromStdString(server.url()));
    type("Model", "any");
    waitForText(QString::fromStdString("This sends 40 test rows to " + server.url()));
    EXPECT_TRUE(server.requests().empty());
    click("Score it");
    waitUntilIdle();
    EXPECT_EQ(server.requests().size(), 40U);
    EXPECT_THAT(readFile(folder / "chat_model.yml"), ::testing::HasSubstr("{intents}"));

    click("Train page");
    type("Try a sentence", "book it");
    waitForText("Enter sends the sentence to");
    click("Train");
    waitUntilIdle();
    click("Compare page");
    clickTab("Routing");
    EXPECT_NE(find("Accuracy if the cheap model hands on what it is unsure of chart"), nullptr);
    EXPECT_EQ(server.requests().size(), 40U);
}

}  // namespace
}  // namespace tailscope::test
