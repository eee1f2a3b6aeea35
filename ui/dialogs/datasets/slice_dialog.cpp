#include "ui/dialogs/datasets/slice_dialog.h"

#include <QBoxLayout>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "core/analysis/findings/tails.h"
#include "core/base/wording.h"
#include "ui/dialogs/job_dialog.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/widgets/example_table.h"
#include "ui/widgets/fields.h"
#include "ui/widgets/open_choice.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

using Columns = std::map<std::string, std::vector<std::string>>;

/// Adds the choices after the "Any" item. `chosen` is listed even if this version lacks it.
void offerChoices(QComboBox* box, const std::vector<std::string>& choices,
                  const std::string& chosen) {
    for (const std::string& choice : choices) {
        if (choice != chosen) box->addItem(qt(choice), qt(choice));
    }
    if (chosen.empty()) return;
    const int place = 1 + static_cast<int>(std::ranges::count_if(
                              choices, [&chosen](const auto& each) { return each < chosen; }));
    box->insertItem(place, qt(chosen), qt(chosen));
    box->setCurrentIndex(place);
}

std::string chosenIn(const QComboBox* box) {
    return box->currentData().toString().toStdString();
}

std::optional<int> numberIn(const QSpinBox* box) {
    return box->value() > 0 ? std::optional(box->value()) : std::nullopt;
}

QString describeCounts(const Listing& listing) {
    std::map<Split, std::int64_t> counts;
    for (const std::size_t row : listing.rows) ++counts[listing.dataset->examples[row].split];
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [split, count] : counts) {
        parts.push_back(withCommas(count) + ' ' + std::string(nameOf(split)));
    }
    if (parts.empty()) return "No row is in this slice";
    return qt(counted(std::ssize(listing.rows), "row") + ": " + joined(parts, ", "));
}

class SliceDialog : public JobDialog {
public:
    SliceDialog(Shell& shell, QWidget* parent, const Slice& slice)
        : JobDialog(shell, parent, slice.name.empty() ? "New slice" : "Edit a slice"),
          data_(shell.state().data()),
          oldName_(slice.name),
          found_(slice) {
        fillFields(slice);
        QWidget* length = panel(row({{least_, 1}, label("to", "muted"), {most_, 1}}, 8));
        length->setAccessibleName("Words");
        for (QWidget* field : std::initializer_list<QWidget*>{name_, text_, label_, slot_, length,
                                                              segment_, column_, value_}) {
            addField(fields_, field);
        }
        fields_->setRowVisible(slot_, slot_->count() > 1);
        fields_->setRowVisible(segment_, data_->hasSegments || slice.segment != Segment::None);
        fields_->setRowVisible(column_, column_->count() > 1);
        QPushButton* remover = button("Remove this slice", [this] { remove(); }, "link", "close");
        QWidget* side = panel(column({fields_, spring, row({remover, spring})}));
        remover->setHidden(oldName_.empty());
        side->setFixedSize(320, 440);
        count_->setAccessibleName("Rows in the slice");
        QWidget* sheet = card(column({count_, {rows_, 1}}, 8), 16, 12);
        sheet->setFixedSize(760, 440);
        setContent(
            "A row must meet every condition that is set. The slice is then scored and "
            "compared like a segment, on every version of " +
                qt(data_->dataset->ref.name) + '.',
            row({side, sheet}, 18), "Save");

        const auto update = [this] { count(); };
        connect(text_, &QLineEdit::textChanged, this, update);
        connect(value_, &QComboBox::editTextChanged, this, update);
        for (QSpinBox* box : {least_, most_}) connect(box, &QSpinBox::valueChanged, this, update);
        for (QComboBox* box : {label_, slot_, segment_}) {
            connect(box, &QComboBox::activated, this, update);
        }
        connect(column_, &QComboBox::activated, this, [this] {
            offerValues();
            value_->setCurrentIndex(0);
            count();
        });
        findColumns();
        offerValues();
        count();
        name_->setFocus();
    }

protected:
    void submit() override {
        Slice slice = conditions();
        slice.name = name_->text().trimmed().toStdString();
        if (slice.name.empty()) slice.name = describe(slice);
        change("Save the slice " + qt(slice.name),
               [slice, old = oldName_, dataset = data_->dataset](Workspace& workspace) {
                   validate(slice, *dataset);
                   const std::string& owner = dataset->ref.name;
                   if (slice.name != old &&
                       std::ranges::count(workspace.slices(owner), slice.name, &Slice::name) > 0) {
                       throw InputError("There is already a slice named '" + slice.name +
                                        "'. Choose another name.");
                   }
                   workspace.saveSlice(owner, slice);
                   if (!old.empty() && old != slice.name) workspace.removeSlice(owner, old);
               });
    }

private:
    void fillFields(const Slice& slice) {
        const Profile& profile = data_->profile;
        name_->setText(qt(slice.name));
        text_->setText(qt(slice.text));
        offerChoices(label_, profile.intents.empty() ? profile.functions : profile.intents,
                     slice.label);
        offerChoices(slot_, profile.slotTypes, slice.slotType);
        offerChoices(column_, {}, slice.column);
        value_->setEditText(qt(slice.value));
        least_->setValue(slice.minWords.value_or(0));
        most_->setValue(slice.maxWords.value_or(0));
        if (slice.segment != Segment::None) segment_->setCurrentText(qt(nameOf(slice.segment)));
    }

    void findColumns() {
        (new Requests(this))
            ->ask([dataset = data_->dataset](const Task& /*task*/) { return columnsOf(*dataset); },
                  [this](const Columns& columns) {
                      columns_ = columns;
                      for (const auto& [name, values] : columns) {
                          if (column_->findData(qt(name)) < 0) column_->addItem(qt(name), qt(name));
                      }
                      fields_->setRowVisible(column_, column_->count() > 1);
                      offerValues();
                  });
    }

    void offerValues() {
        value_->offer(columns_[chosenIn(column_)]);
        fields_->setRowVisible(value_, column_->currentIndex() > 0);
    }

    /// The slice that the form describes, without a name.
    [[nodiscard]] Slice conditions() const {
        return {
            .text = text_->text().trimmed().toStdString(),
            .label = chosenIn(label_),
            .slotType = chosenIn(slot_),
            .minWords = numberIn(least_),
            .maxWords = numberIn(most_),
            .column = chosenIn(column_),
            .value = column_->currentIndex() > 0 ? value_->value() : "",
            .segment = parseSegment(segment_->currentText().toStdString()).value_or(Segment::None),
            .phrase = found_.phrase,
            .ids = found_.ids};
    }

    void count() {
        const Slice slice = conditions();
        setReady(slice != Slice());
        name_->setPlaceholderText(qt(describe(slice)));
        requests_->ask(
            [dataset = data_->dataset, slice](const Task& task) {
                const auto rows = std::make_shared<const Listing>(
                    select(listAll(dataset), {.only = inSlice(slice)}, task));
                return std::pair(rows, describeCounts(*rows));
            },
            [this](const auto& answer) {
                rows_->setListing(answer.first);
                count_->setText(answer.second);
            });
    }

    void remove() {
        change("Remove the slice " + qt(oldName_),
               [owner = data_->dataset->ref.name, name = oldName_](Workspace& workspace) {
                   workspace.removeSlice(owner, name);
               });
    }

    void change(const QString& title, std::function<void(Workspace&)> write) {
        start({.title = title,
               .work = [&state = shell().state(), write = std::move(write)](Workspace& workspace,
                                                                            const Task& /*task*/) {
                   write(workspace);
                   return [&state] { state.reload(); };
               }});
    }

    std::shared_ptr<const LoadedDataset> data_;
    std::string oldName_;
    Slice found_;  ///< For the conditions that only a finding sets.
    Columns columns_;
    QFormLayout* fields_ = form();
    QLineEdit* name_ = lineEdit("Name");
    QLineEdit* text_ = lineEdit("Has the text", "In any case");
    QComboBox* label_ = narrowBox("Label", {"Any"});
    QComboBox* slot_ = narrowBox("Has the slot", {"Any"});
    QSpinBox* least_ =
        numberBox<QSpinBox>("Fewest words", "The minimum number of words.", 0, 100000, "Any");
    QSpinBox* most_ =
        numberBox<QSpinBox>("Most words", "The maximum number of words.", 0, 100000, "Any");
    QComboBox* segment_ = narrowBox("Segment", {"Any", "head", "body", "tail"});
    QComboBox* column_ = narrowBox("Column", {"Any"});
    OpenChoice* value_ = new OpenChoice("Holds", "Nothing");
    QLabel* count_ = shortLabel({}, "heading");
    ExampleTable* rows_ = new ExampleTable("Slice");
    Requests* requests_ = new Requests(this);
};

}  // namespace

void openSliceDialog(Shell& shell, QWidget* parent, const Slice& slice) {
    (new SliceDialog(shell, parent, slice))->open();
}

Cell sliceCell(const Slice& slice) {
    return {.text = qt(slice.name),
            .tooltip = qt(slice.name + ": " +
                          (slice.tail.empty() ? describe(slice) : explainTail(slice)))};
}

Cell editCell(Shell& shell, QWidget* parent, const Slice& slice) {
    return {.text = "Edit…",
            .tooltip = "Change, rename or remove this slice.",
            .open = [&shell, parent, slice] { openSliceDialog(shell, parent, slice); }};
}

}  // namespace tailscope::ui
