#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "core/base/files.h"
#include "core/formats/formats.h"
#include "core/workbench/review/reviews.h"
#include "tests/ui/window/driver.h"

namespace tailscope::test {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;

class Import : public WindowTest {
protected:
    /// Waits until the preview matches the form.
    void awaitPreview() {
        find<QPushButton>("Import");
        waitUntilIdle();
    }

    static std::string hintOf(const QString& field) {
        return find<QComboBox>(field)->lineEdit()->placeholderText().toStdString();
    }

    [[nodiscard]] const Dataset& selected() const {
        return *window->shell().state().data()->dataset;
    }
};

TEST_F(Import, ShowsWhatWasFoundAndEveryWarningBeforeAnythingIsStored) {
    drop({folder.write("bot.csv", "Utterance;Category\ncaf\xe9 bitte;order\nstop;halt\n")});
    waitForText("line 2: this is not valid UTF-8");
    choose("Encoding", "windows-1252");
    type("Out-of-scope intent", "other");
    awaitPreview();
    EXPECT_THAT(find<QComboBox>("Format")->currentText().toStdString(), HasSubstr("CSV"));
    EXPECT_THAT(hintOf("Text column"), HasSubstr("Utterance"));
    EXPECT_THAT(columnOf(cellsOf("Preview"), 0), ElementsAre("café bitte", "stop"));
    EXPECT_THAT(find<QLabel>("Warnings")->text().toStdString(),
                HasSubstr("No row is out of scope"));
    EXPECT_TRUE(shows("2 rows (2 train), with 2 intents."));
    click("Cancel");
    EXPECT_THAT(Workspace(workspacePath()).versions(), IsEmpty());
}

TEST_F(Import, ColumnsLabelsAndTheNameCanBeChanged) {
    drop({folder.write("bot.csv",
                       "said,old,new,fold\nwhen open,a,faq/hours,test\nblah,b,none,dev\n")});
    EXPECT_THAT(find<QLabel>("Error")->text().toStdString(),
                AllOf(HasSubstr("“Text column”"), Not(HasSubstr("--"))));
    type("Text column", "said");
    awaitPreview();
    choose("Intent column", "new");
    click("Other columns");
    choose("Split column", "fold");
    type("Label map", "collapse");
    awaitPreview();
    choose("Out-of-scope intent", "none");
    type("Name", "mine");
    click("Import");
    waitUntilIdle();
    EXPECT_EQ(selected().ref.toString(), "mine@1");
    EXPECT_EQ(selected().traits.outOfScope, "none");
    EXPECT_THAT(cellsOf("Examples"), ElementsAre(ElementsAre("when open", "faq", "test", "1"),
                                                 ElementsAre("blah", "none", "dev", "1")));
}

TEST_F(Import, TakesFilesAndFoldersTogether) {
    std::filesystem::create_directory(folder / "test");
    folder.write("test/seq.in", "fly to Oslo\n");
    folder.write("test/seq.out", "O O B-city\n");
    folder.write("test/label", "fly\n");
    drop({folder.write("train.csv", "text,intent\nstop,halt\n"), folder / "test"});
    waitForText("2 rows (1 train, 1 test), with 2 intents and 1 slot type.");
    clickTab("Files (2)");
    EXPECT_THAT(columnOf(cellsOf("Files read"), 1), ::testing::UnorderedElementsAre("csv", "seq"));
}

TEST_F(Import, TheSameFileAgainIsAnUpdateThatSaysWhatChangesAndKeepsIds) {
    importFile("bot.csv", "text,intent\nplay jazz,music\ncall mum,call\nstop,halt\n");
    const std::string id = selected().examples[1].id;
    drop({folder.write("bot.csv", "text,intent\nplay jazz,music\ncall mum,phone\ngo,start\n")});
    waitForText("Against bot@1: 1 relabelled, 1 removed and 1 added.");
    EXPECT_THAT(cellsOf("Changes to be"),
                Contains(ElementsAre("relabelled", "call mum", "call → phone", "train")));
    choose("That name exists", "Append");
    waitForText("Against bot@1: 3 added.");
    choose("That name exists", "Update");
    click("Import");
    waitUntilIdle();
    EXPECT_EQ(selected().ref.toString(), "bot@2");
    ASSERT_THAT(selected().examples, SizeIs(3));
    EXPECT_EQ(selected().examples[1].id, id);
}

TEST_F(Import, ABadNameIsRefusedInTheDialog) {
    drop({folder.write("bot.csv", "text,intent\nstop,halt\n")});
    type("Name", "a@b");
    click("Import");
    EXPECT_THAT(find<QLabel>("Error")->text().toStdString(), HasSubstr("a@b"));
    type("Name", "ab");
    click("Import");
    waitUntilIdle();
    EXPECT_EQ(selected().ref.name, "ab");
}

TEST_F(Import, EveryFormatThatExportsIsOfferedAndReadsBack) {
    importFile("bot.csv", "text,intent\nplay jazz,music\ncall mum,call\n");
    for (const FormatInfo& format : formatTable()) {
        if (!format.exports || format.name == "smcalflow") continue;
        const auto output = folder / ("out-" + format.name + format.extension);
        click("Export…");
        choose("Format", QString::fromStdString(format.title));
        click("Save as…");
        pickFile(output);
        waitForText(QString::fromStdString("Export to " + output.filename().string()));
        waitUntilIdle();
        EXPECT_THAT(readExamples({output}, {}).examples, SizeIs(2)) << format.name;
    }
}

TEST_F(Import, ARasaProjectGoesBackAsAFolderOfItsFiles) {
    const std::string greet = "# Ours\nnlu:\n- intent: greet\n  examples: |\n    - hi\n";
    const std::string leave = "nlu:\n- intent: leave\n  examples: |\n    - bye\n";
    for (const char* name : {"data", "out"}) std::filesystem::create_directory(folder / name);
    folder.write("data/greet.yml", greet);
    folder.write("data/leave.yml", leave);
    drop({folder / "data"});
    click("Import");
    waitUntilIdle();
    click("Export…");
    waitForText("Choose the folder that you imported");
    click("Save as…");
    pickFile(folder / "out");
    waitForText("Export to out.");
    EXPECT_EQ(readFile(folder / "out/greet.yml"), greet);
    EXPECT_EQ(readFile(folder / "out/leave.yml"), leave);
}

TEST_F(Import, AnExportIntoTheProjectShowsTheDifferenceFirst) {
    const std::string nlu = "nlu:\n- intent: greet\n  examples: |\n    - hi\n    - hello\n";
    const auto file = folder.write("nlu.yml", nlu);
    drop({file});
    click("Import");
    waitUntilIdle();
    {
        Workspace workspace(workspacePath());
        applyReview(workspace, selected().ref.name,
                    {folder.write("sheet.csv", "id,text,decision\n,good day,greet\n")});
    }
    waitUntil("the new version is listed",
              [this] { return window->shell().state().versions().size() == 2; });
    window->shell().state().select({selected().ref.name, 2});
    waitUntilIdle();
    folder.write("nlu.yml", nlu + "    - typed since\n");
    click("Export…");
    click("Save as…");
    pickFile(file);
    EXPECT_THAT(cellsOf("Changes to the files"), ElementsAre(ElementsAre(HasSubstr("good day"))));
    EXPECT_THAT(readFile(file), Not(HasSubstr("good day")));
    click("Write 1 file");
    waitForText("Export to nlu.yml.");
    EXPECT_THAT(readFile(file), AllOf(HasSubstr("good day"), HasSubstr("typed since")));
}

}  // namespace
}  // namespace tailscope::test
